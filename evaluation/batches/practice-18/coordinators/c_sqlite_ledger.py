# expect: pass
# I'm a data engineer, so the coordinator's memory is a database and coverage is a query.
import sqlite3
from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

DDL = """
create table area(name text primary key collate nocase, tries int default 0, error text);
create table fact(area text, claim text, url text, date text, unique(area, claim, url));
create view depth as select name, tries, error, (select count(distinct url) from fact where area = name) n from area order by rowid;
"""
HUB = "You are the coordinator agent in a hub-and-spoke research pipeline."


class Staffing(BaseModel):
    agents_needed: list[Literal["searcher", "synthesizer"]]


class Categories(BaseModel):
    categories: list[str]


class Diff(BaseModel):
    missing_categories: list[str]


class Row(BaseModel):
    finding: str
    source: str
    as_of_date: str


class Rows(BaseModel):
    rows: list[Row]


def coordinator(topic, client):
    db = sqlite3.connect(":memory:")
    db.executescript(DDL)
    q = lambda sql, *a: db.execute(sql, a).fetchall()

    def job(system, prompt, schema=None, tools=(), model=SPOKE_MODEL):
        try:
            return run_agent(new_agent(system, prompt, list(tools), model), client, schema=schema), None
        except (anthropic.APIError, BadReply, ValidationError) as e:
            return None, type(e).__name__

    def register(names):
        for n in names:
            q("insert or ignore into area(name) select ? where (select count(*) from area) < 12", n.strip())

    def dump(name):
        return "\n".join(
            "- %s (%s, %s)" % r for r in q("select claim, url, date from fact where area=?", name)
        )

    def load():
        pending = q("select name, tries from depth where n < 2 and tries < 2")
        for name, tries in pending:
            prompt = f"Project: {topic}\nSubtopic to research: {name}\nReturn one row per finding. source is the URL."
            if tries:
                prompt += f"\nThis is a backfill: we need additional sources.\nExisting findings:\n{dump(name) or '(none)'}"
            res, err = job("You are a web search worker. Do not invent rows.", prompt, Rows, [WEB_SEARCH])
            q("update area set tries=tries+1, error=? where name=?", err, name)
            for r in res.rows if res else []:
                if r.source:
                    q("insert or ignore into fact values(?,?,?,?)", name, r.finding, r.source, r.as_of_date)
        return pending

    staff, _ = job(
        HUB,
        f"Query: {topic}\nSelect the agents this needs. Greeting: none. One fact: searcher only. Broad topic: both.",
        Staffing,
    )
    agents = staff.agents_needed if staff else ["searcher", "synthesizer"]
    sections, need = [], 2
    if not agents:
        sections.append({"title": "Reply", "text": job(HUB, topic)[0] or "OK.", "sources": []})
    elif "synthesizer" not in agents:
        need = 1
        register([topic])
        load()
    else:
        plan, _ = job(
            HUB,
            f"Topic: {topic}\nPartition it into 5 to 10 mutually exclusive, collectively exhaustive categories "
            "(short names). Include emerging and disputed ones.",
            Categories,
            model=HUB_MODEL,
        )
        register(plan.categories if plan and plan.categories else [topic])
        load()
        for _ in range(2):
            done = ", ".join(r[0] for r in q("select name from depth"))
            diff, _ = job(
                HUB,
                f"Topic: {topic}\nCategories researched: {done}\nWhich categories of the topic are missing? "
                "Include emerging and disputed ones.",
                Diff,
                model=HUB_MODEL,
            )
            register(diff.missing_categories if diff else [])
            if not load():
                break
        data = "\n".join(f"{n}\n{dump(n)}" for (n,) in q("select name from depth where n"))
        if data:
            text, err = job(
                "You are a synthesis worker.",
                f"Project: {topic}\nSummarize the findings below and call out conflicting values.\n{data}",
            )
            sections.append({"title": "Summary", "text": text or f"Not available ({err}).", "sources": []})
    coverage, gaps = {}, []
    for name, _, err, n in q("select * from depth"):
        coverage[name] = "well-covered" if n >= need else "partial" if n else "missing"
        if n:
            sections.append(
                {
                    "title": name,
                    "text": dump(name),
                    "sources": [u for (u,) in q("select distinct url from fact where area=?", name)],
                }
            )
        if n < need:
            gaps.append(f"{name}: " + (f"search failed ({err})" if err else f"{n} sources found"))
    if gaps:
        sections.append({"title": "Gaps", "text": "\n".join(gaps), "sources": []})
    db.close()
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": (len(coverage) - len(gaps)) / len(coverage) if coverage else 1.0,
    }
