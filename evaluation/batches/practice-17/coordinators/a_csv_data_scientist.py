# expect: pass
# One tidy table of rows; everything else is a group-by.
import csv
import io
from collections import namedtuple

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

Row = namedtuple("Row", "subtopic claim url date")
SYS = "You are the coordinator of a research project. You design the categories, and subagents collect the data."


def to_csv(rows):
    buf = io.StringIO()
    csv.writer(buf).writerows([Row._fields, *rows])
    return buf.getvalue()


def split_commas(s):
    last = (s.strip().splitlines() or [""])[-1]
    return [x.strip(" .") for x in last.split(",") if x.strip(" .").lower() not in ("", "none")]


def coordinator(topic, client):
    rows, groups, errors = [], [], []

    def run(system, prompt, tools=(), model=SPOKE_MODEL):
        try:
            return run_agent(new_agent(system, prompt, list(tools), model), client)
        except (anthropic.APIError, BadReply) as e:
            errors.append(f"Failed call: {e}")
            return ""

    def subset(g):
        return [r for r in rows if r.subtopic == g]

    def unique_urls(g):
        return sorted({r.url for r in subset(g)})

    def collect(g):
        prompt = f"Study topic: {topic}\nCategory to collect: {g}\nSearch the web and output CSV with the header claim,url,date. One finding per row, all fields in double quotes. Header only if there is no data."
        if subset(g):
            prompt += "\nExisting rows are below. I need rows from other URLs.\n" + to_csv(subset(g))
        for line in run("You collect data from the web.", prompt, [WEB_SEARCH]).splitlines():
            rec = next(csv.reader([line], skipinitialspace=True), [])
            if len(rec) == 3 and rec[1].startswith("http") and Row(g, *rec) not in rows:
                rows.append(Row(g, *rec))

    label = run(
        SYS,
        f"Label the query 0 if it asks for a single fact, or 1 if it is a broad topic. Output only the digit.\nQuery: {topic}",
    )
    min_n, sections = (1 if label.strip().startswith("0") else 2), []
    if min_n == 1:
        groups = [topic]
        collect(topic)
    else:
        groups = list(
            dict.fromkeys(
                split_commas(
                    run(
                        SYS,
                        f"Study topic: {topic}\nGive 5-9 subtopics that span the whole topic, including emerging and disputed areas. Output one comma-separated line of short names (no commas inside a name).",
                        model=HUB_MODEL,
                    )
                )
            )
        ) or [topic]
        for g in groups:
            collect(g)
        for _ in range(2):
            extra = split_commas(
                run(
                    SYS,
                    f"Study topic: {topic}\nSampled so far: {', '.join(groups)}\nWhich areas of the topic are not represented, including emerging and disputed ones? Output one comma-separated line of short names, or the word none.",
                    model=HUB_MODEL,
                )
            )
            groups += [g for g in extra if g.lower() not in map(str.lower, groups)][
                : max(0, 12 - len(groups))
            ]
            n = len(rows)
            for g in groups:
                if len(unique_urls(g)) < 2:
                    collect(g)
            if len(rows) == n:  # converged
                break
        if rows:
            sections.append(
                {
                    "title": "Summary",
                    "sources": [],
                    "text": run(
                        "You summarize datasets in plain prose, using only the rows given.",
                        f"Study topic: {topic}\nSummarize the findings and report conflicting values without averaging them.\n{to_csv(rows)}",
                    ),
                }
            )
    coverage = {
        g: "well-covered" if len(unique_urls(g)) >= min_n else "partial" if subset(g) else "missing"
        for g in groups
    }
    sections += [
        {
            "title": g,
            "text": "\n".join(f"{r.claim} ({r.url}, {r.date})" for r in subset(g)),
            "sources": unique_urls(g),
        }
        for g in groups
        if subset(g)
    ]
    low = [f"{g}: {c}" for g, c in coverage.items() if c != "well-covered"]
    if low or errors:
        sections.append({"title": "Gaps", "text": "\n".join(low + errors), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": 1 - len(low) / len(groups),
    }
