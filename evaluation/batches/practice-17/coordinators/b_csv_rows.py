# expect: pass
"""Findings go in an in-memory sqlite table; coverage is just a GROUP BY."""

import csv
import sqlite3

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

HUB = "Act as the coordinator of a research pipeline. Your output is read by a script, so add no commentary."


def coordinator(topic, client):
    db = sqlite3.connect(":memory:")
    db.executescript("""create table area(name text collate nocase primary key);
        create table fact(area, claim, url, date, unique(area, claim, url));
        create table error(step, kind);""")

    def llm(step, agent):
        try:
            return run_agent(agent, client)
        except (anthropic.APIError, BadReply) as e:
            db.execute("insert into error values (?,?)", (step, type(e).__name__))
            return ""

    def add_areas(text):
        names = [n.strip(' .\n`"') for n in text.split(",")]
        db.executemany(
            "insert or ignore into area values (?)", [(n,) for n in names[:10] if n and n.lower() != "none"]
        )

    def counts():
        return dict(
            db.execute(
                "select name, count(distinct url) from area left join fact on area=name group by name order by area.rowid"
            )
        )

    def facts(area):
        return db.execute("select claim, url, date from fact where area=?", (area,)).fetchall()

    def show(area):
        return "\n".join("%s (%s, %s)" % row for row in facts(area))

    def load(area):
        prompt = f"Project: {topic}\nCollect data on this subtopic: {area}\nReturn CSV with the header claim,url,date. Put double quotes around every claim. Header only if there is no data."
        if facts(area):
            prompt += f"\nRows we have already (we need more, from other sources):\n{show(area)}"
        text = llm(
            area,
            new_agent(
                "Act as a web data collector. Record only what retrieved pages state.", prompt, [WEB_SEARCH]
            ),
        )
        for line in text.splitlines():
            row = next(csv.reader([line], skipinitialspace=True), [])
            if len(row) >= 3 and row[1].startswith("http"):
                db.execute(
                    "insert or ignore into fact values (?,?,?,?)", (area, row[0], row[1].strip(), row[2])
                )

    label = llm(
        "classify",
        new_agent(
            HUB,
            f"Input: {topic}\nOutput 1 if the input is a question about one fact. Output 2 if it is a broad topic. Digit only.",
        ),
    )
    need = 1 if label.strip().startswith("1") else 2
    if need == 2:
        add_areas(
            llm(
                "plan",
                new_agent(
                    HUB,
                    f"Topic: {topic}\nList all the main subtopics (at least five; include emerging and disputed ones) as a single comma-separated line. No commas inside names.",
                    model=HUB_MODEL,
                ),
            )
        )
    if not counts():
        db.execute("insert into area values (?)", (topic,))
    for i in range(3 if need == 2 else 1):
        if i:
            add_areas(
                llm(
                    "review",
                    new_agent(
                        HUB,
                        f"Topic: {topic}\nAlready researched: {', '.join(counts())}\nWhich main areas of the topic are absent from that list (include emerging and disputed ones)? Comma-separated names, or the word none.",
                        model=HUB_MODEL,
                    ),
                )
            )
        before = counts()
        for area, n in before.items():
            if n < need:
                load(area)
        if i and counts() == before:
            break

    final = counts()
    sections = [
        {"title": a, "text": show(a), "sources": sorted({r[1] for r in facts(a)})}
        for a, n in final.items()
        if n
    ]
    if need == 2 and sections:
        body = "\n\n".join(s["title"] + "\n" + s["text"] for s in sections)
        text = llm(
            "summary",
            new_agent(
                "Act as a synthesis analyst.",
                f"Project: {topic}\nCombine the findings below into a short summary and list inconsistencies between sources.\n\n{body}",
            ),
        )
        sections.insert(0, {"title": "Summary", "text": text or "Not available.", "sources": []})
    gaps = [f"{a}: {n} source(s)" for a, n in final.items() if n < need] + [
        "%s failed: %s" % r for r in db.execute("select distinct * from error")
    ]
    db.close()
    if gaps:
        sections.append({"title": "Gaps", "text": "\n".join(gaps), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": {
            a: "well-covered" if n >= need else "partial" if n else "missing" for a, n in final.items()
        },
        "completeness": sum(n >= need for n in final.values()) / len(final),
    }
