# expect: pass
"""A data analyst: CSV into SQLite."""

import csv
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

SYS = "You are coordinating a research data collection. The dataset should represent the whole topic with a source on every row."


def coordinator(topic, client):
    db = sqlite3.connect(":memory:")
    db.execute("create table obs(segment, claim, url, date, unique(segment, claim, url))")
    segments, warnings = [], []
    rows = lambda s: db.execute("select claim, url, date from obs where segment=?", (s,)).fetchall()
    n = lambda s: len({r[1] for r in rows(s)})
    text = lambda s: "\n".join(f"{c} ({u}, {d})" for c, u, d in rows(s))

    def llm(step, *a, **k):
        try:
            return run_agent(new_agent(*a, **k), client).strip()
        except (anthropic.APIError, BadReply) as e:
            warnings.append(f"{step}: {type(e).__name__}")
            return ""

    def collect(s):
        p = f"Study: {topic}\nSegment to research: {s}\nOutput CSV with the header claim,url,date and double quotes around every field. Header only if there is no data."
        if n(s):
            p += f"\nRows we already have (need more sources):\n{text(s)}"
        for line in llm(s, "You collect data points by web search.", p, [WEB_SEARCH]).splitlines():
            r = next(csv.reader([line], skipinitialspace=True), [])
            if len(r) == 3 and r[1].startswith("http"):
                db.execute("insert or ignore into obs values(?,?,?,?)", (s, *r))

    def extend(p):
        last = (llm("segmentation", SYS, f"Study: {topic}\n{p}", model=HUB_MODEL).splitlines() or [""])[-1]
        for s in [x.strip(' ."') for x in last.split(";")][:10]:
            if s and s.lower() not in ["n/a", *map(str.lower, segments)]:
                segments.append(s)
                collect(s)

    simple = llm(
        "routing",
        SYS,
        f"Request: {topic}\nHow broad is this? Reply with a single digit: 1 = one fact, 2 = a multi-part topic.",
    ).startswith("1")
    if not simple:
        extend(
            "Segment the topic into 6-10 exhaustive categories, including emerging and borderline ones. Reply with one line of short names separated by semicolons."
        )
    if not segments:
        segments.append(topic)
        collect(topic)
    summary = ""
    if not simple:
        extend(
            f"Current categories: {'; '.join(segments)}\nWhich categories of the topic are missing, including emerging and borderline ones? One line, separated by semicolons, or N/A."
        )
        for s in segments:
            if n(s) < 2:
                collect(s)
        summary = llm(
            "summary",
            "You summarise datasets without adding to them.",
            f"Study: {topic}\nSummarise the findings and flag inconsistent values.\n"
            + "\n".join(map(text, segments)),
        )
    cov = {
        s: "missing" if not n(s) else "well-covered" if simple or n(s) > 1 else "partial" for s in segments
    }
    out = sections_of(
        summary, {s: [Finding(claim=c, source_url=u, date=d) for c, u, d in rows(s)] for s in segments}
    )
    warnings += [f"{s}: {c}" for s, c in cov.items() if c != "well-covered"]
    db.close()
    return report_of(
        topic, out + ([Section(title="Gaps", text="\n".join(warnings))] if warnings else []), cov
    )
