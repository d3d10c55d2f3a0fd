# expect: pass
import csv
import io
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

PM = "You are the project coordinator for a team of research analysts. Deliverables must be complete and sourced."


def to_csv(rows):
    buf = io.StringIO()
    csv.writer(buf, lineterminator="\n").writerows([("claim", "url", "date"), *(r[1:] for r in rows)])
    return buf.getvalue()


def from_csv(area, text):
    for line in text.splitlines():
        cells = [c.strip() for c in next(csv.reader([line], skipinitialspace=True), [])]
        at = next((i for i, c in enumerate(cells) if c.startswith("http")), 0)
        if at:
            yield area, ", ".join(cells[:at]), cells[at], ", ".join(cells[at + 1 :])


def coordinator(topic, client):
    sheet, areas, issues = [], [], {}  # sheet rows: area, claim, url, date

    def run(item, system, prompt, tools=(), model=SPOKE_MODEL):
        issues.pop(item, None)
        try:
            return run_agent(new_agent(system, prompt, list(tools), model), client)
        except (anthropic.APIError, BadReply) as e:
            issues[item] = type(e).__name__
            return ""

    def yes(question):
        return (
            run("intake", PM, f"Request: {topic}\n{question} Answer yes or no.")
            .strip("* \n")
            .lower()
            .startswith("yes")
        )

    def scope(prompt):
        lines = run("scoping", PM, f"Topic: {topic}\n{prompt}", model=HUB_MODEL).strip().splitlines() or [""]
        line = max(reversed(lines), key=lambda s: s.count(";"))
        names = dict.fromkeys(s.strip(" .*") for s in line.split(";"))
        return [s for s in names if s and s.lower() not in ["none", *map(str.lower, areas)]][
            : 12 - len(areas)
        ]

    rows = lambda a: [r for r in sheet if r[0] == a]
    tally = lambda a: len({r[2] for r in rows(a)})

    def pull(area):
        prompt = f"Business question: {topic}\nYour workstream: {area}\nDeliver CSV with the header claim,url,date. Quote every field. No commentary."
        if area in areas:
            prompt += f"\nWe are below the two-source minimum, so add new sources. Current data:\n{to_csv(rows(area))}"
        return list(
            from_csv(area, run(area, "You are a research analyst with web search.", prompt, [WEB_SEARCH]))
        )

    def sprint(todo):
        with ThreadPoolExecutor(5) as pool:
            new = [r for r in dict.fromkeys(sum(pool.map(pull, todo), [])) if r not in sheet]
        sheet.extend(new)
        areas.extend([a for a in todo if a not in areas])
        return new

    if yes("Is this only a greeting or a thank-you?"):
        return report_of(topic, [Section(title="Reply", text=run("reply", PM, topic))], {})
    minimum, summary = 2, ""
    if yes("Can this be answered by looking up a single fact?"):
        minimum = 1
        sprint([topic])
    else:
        sprint(
            scope(
                "List 5 to 10 distinct subtopics covering the full landscape, including emerging and disputed areas. "
                "Short names on one line, separated by semicolons, nothing else."
            )
            or [topic]
        )
        for _ in range(2):
            extra = scope(
                f"In scope today: {'; '.join(areas)}\nWhich major areas are missing, including emerging and disputed ones? "
                "Short names on one line, separated by semicolons, nothing else. Write NONE if there are none."
            )
            if not sprint([a for a in areas if tally(a) < 2] + extra):
                break
        if sheet:
            summary = run(
                "summary",
                "You are a synthesis analyst.",
                f"Business question: {topic}\nWrite an executive summary in prose from "
                f"this data. Flag figures that do not reconcile.\n{to_csv(sheet)}",
            )
    coverage = {
        a: "well-covered" if tally(a) >= minimum else "partial" if tally(a) else "missing" for a in areas
    }
    sections = sections_of(
        summary, {a: [Finding(claim=c, source_url=u, date=d) for _, c, u, d in rows(a)] for a in areas}
    )
    risks = [f"{a}: {tally(a)} source(s)." for a in areas if tally(a) < minimum] + [
        f"{k} failed: {v}." for k, v in issues.items()
    ]
    if risks:
        sections.append(Section(title="Gaps", text="\n".join(risks)))
    return report_of(topic, sections, coverage)
