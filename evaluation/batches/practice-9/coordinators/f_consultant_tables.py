# expect: pass
"""An ex-consultant founder: context/ask/deliverable prompts, with every answer as a Markdown table."""

import re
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

TEAM = {
    "manager": "You are the engagement manager. You structure the problem, coordinate the associates and pressure-test coverage.",
    "associate": "You are a research associate. You build a fact base from web sources, and every fact is attributed.",
    "partner": "You are the partner. You synthesize the fact base into key takeaways, answer first, and never go beyond the facts supplied.",
}


def table_rows(text):
    rows, in_body = [], False
    for line in text.splitlines():
        if "|" not in line:
            in_body = False
        elif re.fullmatch(r"[\s|:-]+", line):
            in_body = True
        elif in_body:
            rows.append([cell.strip(" *") for cell in line.strip().strip("|").split("|")])
    return rows


def exhibit(facts):
    return "| Fact | Source URL | Date |\n|---|---|---|\n" + "\n".join(
        f"| {f.claim} | {f.source_url} | {f.date} |" for f in facts
    )


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    fact_base, risks = {}, {}

    def staff(who, task, ask, deliverable, model=SPOKE_MODEL):
        brief = (
            f"CONTEXT: The client wants to understand: {topic}\n\nASK: {ask}\n\nDELIVERABLE: {deliverable}"
        )
        try:
            work = run_agent(
                new_agent(TEAM[who], brief, [WEB_SEARCH] if who == "associate" else [], model), client
            )
            risks.pop(task, None)
        except (anthropic.APIError, BadReply) as error:
            work, risks[task] = "", type(error).__name__
        log.append({"who": who, "task": task, "status": risks.get(task, "delivered")})
        return work

    def triangulation(branch):
        return len({f.source_url for f in fact_base[branch]})

    def grow_tree(text):
        for row in table_rows(text)[:12]:
            if row[0].lower() not in {"", "none", "n/a", "-", *(b.lower() for b in fact_base)}:
                fact_base[row[0]] = []

    def deep_dive(branch):
        facts, ask = fact_base[branch], f"Build the fact base on {branch}."
        opening = len(facts)
        if facts:
            ask += f" We already have the facts below from a single source; triangulate with new ones.\n\n{exhibit(facts)}"
        for row in table_rows(
            staff(
                "associate",
                branch,
                ask,
                "A Markdown table with the columns Fact | Source URL | Date. No rows if there is no evidence.",
            )
        ):
            url = re.search(r"https?://[^\s\])>]+", row[1]) if len(row) > 1 else None
            if (
                url
                and (fact := Finding(claim=row[0], source_url=url.group(), date="".join(row[2:3])))
                not in facts
            ):
                facts.append(fact)
        return len(facts) - opening

    def workplan():
        with ThreadPoolExecutor(6) as team:
            return sum(team.map(deep_dive, [b for b in fact_base if triangulation(b) < 2]))

    size = staff(
        "manager",
        "Scoping",
        "Size the request. (A) a pleasantry, no work; (B) a single data point; (C) a broad question needing a full study.",
        "The letter only.",
    )
    letter = re.search(r"\b[ABC]\b", size)
    letter = letter.group() if letter else "C"
    if letter == "A":
        return report_of(
            topic,
            [
                Section(
                    title="Reply", text=staff("manager", "Reply", "Respond to the client.", "One sentence.")
                )
            ],
            {},
        )
    takeaways = ""
    if letter == "B":
        fact_base[topic] = []
        coverage = {topic: "well-covered" if deep_dive(topic) else "missing"}
    else:
        grow_tree(
            staff(
                "manager",
                "Issue tree",
                "Break the question into 6-9 MECE subtopics, including nascent and contested ones.",
                "A Markdown table with the columns Subtopic | Why it matters. Keep subtopic names short.",
                HUB_MODEL,
            )
        )
        if not fact_base:
            fact_base[topic] = []
        workplan()
        for _ in range(2):
            grow_tree(
                staff(
                    "manager",
                    "Pressure test",
                    f"We have covered: {'; '.join(fact_base)}. Identify the white space: major areas of the client's question that we have missed, including nascent and contested ones.",
                    "A Markdown table with the columns Missing subtopic | Why it matters, or the words 'No white space'.",
                    HUB_MODEL,
                )
            )
            if not workplan():
                break
        coverage = {
            b: "well-covered" if triangulation(b) > 1 else "partial" if fact_base[b] else "missing"
            for b in fact_base
        }
        if pack := "\n\n".join(f"{b}\n{exhibit(facts)}" for b, facts in fact_base.items() if facts):
            takeaways = staff(
                "partner",
                "Synthesis",
                f"Synthesize this fact base.\n\n{pack}",
                "An executive summary, then any conflicting data points with both sources.",
            )

    caveats = [f"{b}: evidence is {c}." for b, c in coverage.items() if c != "well-covered"] + [
        f"{t}: not delivered ({r})." for t, r in risks.items()
    ]
    appendix = [Section(title="Gaps", text="\n".join(caveats))] if caveats else []
    return report_of(topic, list(sections_of(takeaways, fact_base)) + appendix, coverage)
