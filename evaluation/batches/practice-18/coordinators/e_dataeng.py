# expect: pass
"""Data engineer: JSON Lines loaded into an in-memory database."""

import json
import sqlite3

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

HUB = "You are the coordinator of a research pipeline. Optimise for completeness and for lineage of every claim."
DDL = """create table dim(name text primary key collate nocase);
create table fact(name, claim, url, date, unique(name, claim, url));
create table runs(task, error);
create view depth as select dim.name, count(distinct url) n from dim left join fact on fact.name = dim.name group by dim.name order by dim.rowid;"""


def records(text):
    for line in text.splitlines():
        try:
            yield json.loads(line[line.index("{") : line.rindex("}") + 1])
        except ValueError:
            pass


def coordinator(topic, client):
    db = sqlite3.connect(":memory:")
    db.executescript(DDL)
    q = lambda sql, *args: db.execute(sql, args).fetchall()
    facts = lambda name: [
        Finding(claim=c, source_url=u, date=d)
        for c, u, d in q("select claim, url, date from fact where name=? order by rowid", name)
    ]
    dump = lambda name: "\n".join(f.model_dump_json() for f in facts(name))

    def run(task, agent):
        try:
            out, error = run_agent(agent, client), None
        except (anthropic.APIError, BadReply) as e:
            out, error = "", repr(e)
        q("insert into runs values(?,?)", task, error)
        return out

    def partition(ask):
        for r in records(
            run(
                "partition",
                new_agent(
                    HUB,
                    f'Topic: {topic}\n{ask} Include emerging and disputed areas.\nEmit JSON Lines, one object per line: {{"subtopic": "<short name>"}}',
                    model=HUB_MODEL,
                ),
            )
        ):
            if r.get("subtopic") and len(q("select 1 from dim")) < 12:
                q("insert or ignore into dim values(?)", str(r["subtopic"]))

    def ingest():
        if not q("select 1 from dim"):
            q("insert into dim values(?)", topic)
        before = db.total_changes - len(q("select 1 from runs"))
        for name, n in q("select * from depth where n < 2"):
            brief = f"Research goal: {topic}\nSubtopic: {name}\nEmit JSON Lines, one finding per line, with the keys claim, source_url and date."
            if n:
                brief += f"\nAlready loaded, one source only. Backfill from other sources:\n{dump(name)}"
            for r in records(
                run(
                    name,
                    new_agent(
                        "You are a web search subagent. Extract facts with provenance.", brief, [WEB_SEARCH]
                    ),
                )
            ):
                if r.get("claim") and str(r.get("source_url")).startswith("http"):
                    q(
                        "insert or ignore into fact values(?,?,?,?)",
                        name,
                        str(r["claim"]),
                        r["source_url"],
                        str(r.get("date") or ""),
                    )
        return db.total_changes - len(q("select 1 from runs")) > before

    route = next(
        records(
            run(
                "route",
                new_agent(
                    HUB,
                    f'Classify the query as "greeting", "single_fact" or "broad". Emit one line of JSON with the key "type".\nQuery: {topic}',
                ),
            )
        ),
        {},
    ).get("type")
    summary, need = "", 1 if route == "single_fact" else 2
    if route == "greeting":
        summary = run("reply", new_agent(HUB, topic))
    elif need == 1:
        ingest()
    else:
        partition("Partition the whole topic into 5 to 8 subtopics.")
        ingest()
        partition(
            "Researched: "
            + ", ".join(n for (n,) in q("select name from dim"))
            + "\nWhich areas of the topic are absent from that list? Emit no rows if none."
        )
        if ingest():
            ingest()
        if body := "\n".join(f"{n}:\n{dump(n)}" for n, _ in q("select * from depth where n > 0")):
            summary = run(
                "rollup",
                new_agent(
                    "You are a synthesis subagent. Use only the input rows.",
                    f"Research goal: {topic}\nWrite a prose summary of these findings and report conflicting values.\n{body}",
                ),
            )
    coverage = {
        name: "well-covered" if n >= need else "partial" if n else "missing"
        for name, n in q("select * from depth")
    }
    sections = sections_of(summary, {n: facts(n) for n in coverage})
    nulls = [f"{n}: {s}" for n, s in coverage.items() if s != "well-covered"] + [
        f"{t} failed: {e}" for t, e in q("select * from runs where error is not null")
    ]
    db.close()
    if nulls:
        sections.append(Section(title="Gaps", text="\n".join(nulls)))
    return report_of(topic, sections, coverage)
