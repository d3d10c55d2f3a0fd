# expect: pass
"""I think in spreadsheets, so the subagents answer in CSV."""

import csv
import io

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

ROLE = "You coordinate a research team and keep its tracking sheet complete."


def read(text):
    return [
        [c.strip() for c in row]
        for line in text.splitlines()
        if not line.startswith("```")
        for row in csv.reader([line], skipinitialspace=True)
        if row
    ]


def write(rows):
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([("claim", "url", "date"), *rows])
    return out.getvalue()


def coordinator(topic, client):
    tabs, history = {}, []

    def cell(ref, *a, **k):
        try:
            value, err = run_agent(new_agent(*a, **k), client), ""
        except (anthropic.APIError, BadReply) as e:
            value, err = "", type(e).__name__
        history.append((ref, err))
        return value

    def new_tabs(ref, question):
        text = cell(
            ref,
            ROLE,
            f"Topic: {topic}\n{question} Answer with one comma-separated line of short names only (no commas inside a name).",
            model=HUB_MODEL,
        )
        names = [c.rstrip(".") for c in max(read(text), key=len, default=[])]
        return [n for n in dict.fromkeys(names) if n and n.lower() not in ["n/a", *map(str.lower, tabs)]][:12]

    def fill(tab):
        ask = f"Topic: {topic}\nSubtopic: {tab}\nSearch the web and give your findings as CSV with the header claim,url,date. Put double quotes around every field."
        if tab in tabs:
            ask += f"\nThe sheet needs more sources. These rows are already in it:\n{write(tabs[tab])}"
        rows = tabs.setdefault(tab, [])
        got = [
            (", ".join(r[:-2]), r[-2], r[-1])
            for r in read(cell(tab, "You collect data from the web.", ask, [WEB_SEARCH]))
            if len(r) >= 3 and r[-2].startswith("http")
        ]
        got = [r for r in got if r not in rows]
        rows += got
        return len(got)

    def countunique(tab):
        return len({r[1] for r in tabs[tab]})

    score = cell(
        "size",
        ROLE,
        f"Rate this request from 0 to 2, where 0 = only a greeting or thanks, 1 = asks for one fact, 2 = a broad topic. Give the digit only.\nRequest: {topic}",
    )
    score = next((int(c) for c in score if c in "012"), 2)
    summary = cell("reply", ROLE, topic) if score == 0 else ""
    if score == 1:
        fill(topic)
    if score == 2:
        for tab in new_tabs(
            "plan",
            "What are its 5 to 10 separate subtopics? Cover all of it, with emerging and disputed areas.",
        ) or [topic]:
            fill(tab)
        for _ in range(2):
            if not sum(
                map(
                    fill,
                    [t for t in tabs if countunique(t) < 2]
                    + new_tabs(
                        "check",
                        f"Already researched: {', '.join(tabs)}\nWhich major areas of the topic are missing, counting emerging and disputed ones? Write N/A if none.",
                    ),
                )
            ):
                break
        if any(tabs.values()):
            summary = cell(
                "summary",
                "You write summaries of collected findings.",
                f"Topic: {topic}\nSummarise these rows in prose with their URLs. Mention numbers that don't match.\n{write(sum(tabs.values(), []))}",
            )
    status = {
        t: "well-covered" if countunique(t) >= score else "partial" if tabs[t] else "missing" for t in tabs
    }
    sections = sections_of(
        summary, {t: [Finding(claim=c, source_url=u, date=d) for c, u, d in rows] for t, rows in tabs.items()}
    )
    if red := [f"{t}: {s}" for t, s in status.items() if s != "well-covered"] + [
        f"{r} failed: {e}" for r, e in history if e
    ]:
        sections.append(Section(title="Gaps", text="\n".join(red)))
    return report_of(topic, sections, status)
