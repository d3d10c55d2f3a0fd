# expect: pass
"""State lives in SQLite; coverage is a GROUP BY."""

import sqlite3

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

DDL = """create table area(name text primary key collate nocase, tries int default 0);
create table fact(area text, body text, link text, dt text, unique(area, body, link));
create table log(task text, err text);
create view tally as select name, tries, count(distinct link) n from area left join fact on area = name group by name;"""
SYS = "Act as coordinator for a research project. Aim for complete and traceable results."


class Scope(BaseModel):
    single_fact_question: bool
    small_talk: bool


class Dimensions(BaseModel):
    categories: list[str]


class Row(BaseModel):
    fact: str
    link: str
    as_of: str


class Rows(BaseModel):
    rows: list[Row]


def coordinator(topic, client):
    db = sqlite3.connect(":memory:")
    db.executescript(DDL)

    def q(sql, *args):
        return db.execute(sql, args).fetchall()

    def job(task, agent, schema=None):
        out = err = None
        try:
            out = run_agent(agent, client, schema=schema)
        except (anthropic.APIError, BadReply, ValidationError) as e:
            err = type(e).__name__
        q("insert into log values(?,?)", task, err)
        return out

    def dump(area):
        return "\n".join(
            f"{b} ({u}, {d})" for b, u, d in q("select body, link, dt from fact where area=?", area)
        )

    def add_areas(ask):
        d = job("plan", new_agent(SYS, f"Topic: {topic}\n{ask}", model=HUB_MODEL), Dimensions)
        for c in d.categories[:10] if d else []:
            q("insert or ignore into area(name) values(?)", c.strip())

    def load():
        before = q("select count(*) from fact")
        for name, tries in q("select name, tries from tally where n < 2"):
            p = f"Project: {topic}\nCategory to research: {name}\nOne row per fact, with its source link and date."
            if tries:
                p += f"\nBackfill: we need additional distinct sources. Existing rows:\n{dump(name) or '(none)'}"
            got = job(name, new_agent("Act as a web data collector.", p, [WEB_SEARCH]), Rows)
            for r in got.rows if got else []:
                if r.link:
                    q("insert or ignore into fact values(?,?,?,?)", name, r.fact, r.link, r.as_of)
            q("update area set tries = tries + 1 where name=?", name)
        return q("select count(*) from fact") != before

    scope = job("scope", new_agent(SYS, f"Flag what type of request this is.\nRequest: {topic}"), Scope)
    chat = bool(scope and scope.small_talk)
    simple, summary = bool(scope and scope.single_fact_question), "Glad to help." if chat else None
    if not chat:
        if not simple:
            add_areas(
                "Partition it into 5 to 10 MECE categories with short names. Include emerging and borderline ones."
            )
        if not q("select 1 from area"):
            q("insert into area(name) values(?)", topic)
        load()
    if not (chat or simple):
        for _ in range(2):
            add_areas(
                f"Categories researched: {', '.join(n for (n,) in q('select name from area'))}\nReturn only major categories of the topic that are absent from that list, emerging and borderline ones included."
            )
            if not load():
                break
        if facts := "\n".join(dump(a) for (a,) in q("select distinct area from fact")):
            summary = job(
                "summary",
                new_agent(
                    "Act as a synthesis analyst.",
                    f"Project: {topic}\nSummarize the findings below with citations, and call out inconsistent numbers.\n{facts}",
                ),
            )
    cov = {
        a: "well-covered" if n >= 2 - simple else "partial" if n else "missing"
        for a, n in q("select name, n from tally")
    }
    out = [{"title": "Summary", "text": summary, "sources": []}] if summary else []
    out += [
        {
            "title": a,
            "text": dump(a),
            "sources": [u for (u,) in q("select distinct link from fact where area=?", a)],
        }
        for a in cov
        if dump(a)
    ]
    gaps = [f"{a}: {s}" for a, s in cov.items() if s != "well-covered"]
    notes = gaps + [f"{t} failed: {e}" for t, e in q("select distinct * from log where err is not null")]
    if notes:
        out.append({"title": "Gaps", "text": "\n".join(notes), "sources": []})
    db.close()
    return {
        "topic": topic,
        "sections": out,
        "coverage": cov,
        "completeness": 1 - len(gaps) / len(cov) if cov else 0.0,
    }
