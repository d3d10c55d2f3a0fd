# expect: pass
"""Pre-sales architect: Markdown prompts with headings, and every answer comes back as a Markdown table."""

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

PERSONAS = {
    "hub": "# Role\nResearch coordinator for a client advisory team.\n# Standard\nFull market view, evidenced, with open issues disclosed.",
    "search": "# Role\nMarket researcher using web search.\n# Standard\nVerifiable public information only.",
    "author": "# Role\nAuthor of client-facing summaries.\n# Standard\nNothing beyond the evidence provided.",
}


def table_rows(markdown):
    rows = []
    for line in markdown.splitlines():
        if not line.lstrip().startswith("|"):
            continue
        cells = [c.strip(" *") for c in line.strip().strip("|").split("|")]
        if all(re.fullmatch(r":?-+:?", c) for c in cells):
            rows = rows[:-1]  # the row above the rule was the header
        else:
            rows.append(cells)
    return rows


def first_column(markdown):
    return [r[0] for r in table_rows(markdown) if r[0].lower() not in ("", "none", "n/a", "-", "—")]


def evidence_from(markdown):
    out = []
    for row in table_rows(markdown):
        if len(row) >= 3 and (url := re.search(r"https?://[^\s)\]>]+", row[1])):
            out.append(Finding(claim=row[0], source_url=url.group(), date=row[2]))
    return out


def evidence_table(items):
    return "\n".join(
        [
            "| Finding | Source URL | Date |",
            "|---|---|---|",
            *(f"| {i.claim} | {i.source_url} | {i.date} |" for i in items),
        ]
    )


def maturity(items):
    distinct = {i.source_url for i in items}
    return "well-covered" if len(distinct) > 1 else "partial" if distinct else "missing"


def coordinator(topic, client, log=None):
    log = log if log is not None else []
    matrix, raid = {}, {}

    def engage(persona, item, model=SPOKE_MODEL, **parts):
        prompt = "\n\n".join(f"## {k.replace('_', ' ')}\n{v}" for k, v in parts.items() if v)
        raid.pop(item, None)
        try:
            answer = run_agent(
                new_agent(PERSONAS[persona], prompt, [WEB_SEARCH] if persona == "search" else [], model),
                client,
            )
        except (anthropic.APIError, BadReply) as issue:
            answer, raid[item] = "", issue.__class__.__name__
        log.append({"persona": persona, "item": item, "issue": raid.get(item)})
        return answer

    def research(segment):
        held = matrix.get(segment, [])
        answer = engage(
            "search",
            segment,
            Client_question=topic,
            Your_subtopic=segment,
            Existing_evidence=held and evidence_table(held),
            Gap=segment in matrix and "Corroboration is lacking. Locate sources beyond any shown here.",
            Output="A Markdown table with the columns Finding, Source URL, Date. Omit the table if no evidence exists.",
        )
        return held + [i for i in evidence_from(answer) if i not in held]

    def sprint(segments):
        names = {s.lower(): s for s in [*segments, *matrix]}
        todo = [s for s in names.values() if maturity(matrix.get(s, [])) != "well-covered"]
        with ThreadPoolExecutor(6) as pool:
            updated = dict(zip(todo, pool.map(research, todo)))
        moved = any(len(v) > len(matrix.get(s, [])) for s, v in updated.items())
        matrix.update(updated)
        return moved

    depth = engage(
        "hub",
        "qualification",
        Client_question=topic,
        Task="Qualify the question. Level 0 is a courtesy message, Level 1 is a single data point, Level 2 is a broad topic.",
        Output="The level number alone.",
    )
    depth = (re.findall(r"\b[012]\b", depth) or ["2"])[0]
    if depth == "0":
        return report_of(
            topic,
            [
                Section(
                    title="Reply",
                    text=engage("hub", "reply", Client_message=topic, Task="Respond courteously."),
                )
            ],
            {},
        )
    headline = ""
    if depth == "1":
        matrix[topic] = research(topic)
        coverage = {topic: "well-covered" if matrix[topic] else "missing"}
    else:
        sprint(
            first_column(
                engage(
                    "hub",
                    "segmentation",
                    HUB_MODEL,
                    Client_question=topic,
                    Task="Segment the topic into six to eight subtopics with no overlap and no white space. Emerging and disputed segments belong in the picture.",
                    Output="A Markdown table with the columns Subtopic (short name), Rationale.",
                )
            )[:9]
            or [topic]
        )
        white_space = first_column(
            engage(
                "hub",
                "gap analysis",
                HUB_MODEL,
                Client_question=topic,
                Researched_so_far=", ".join(matrix),
                Task="Run a gap analysis against the whole topic. Which material areas, emerging or disputed ones among them, have not been researched?",
                Output="A Markdown table with the columns Missing area (short name), Rationale. No table if there are none.",
            )
        )
        if sprint(white_space[:7]):
            sprint([])
        coverage = {s: maturity(v) for s, v in matrix.items()}
        if appendix := "\n\n".join(f"### {s}\n{evidence_table(v)}" for s, v in matrix.items() if v):
            headline = engage(
                "author",
                "summary",
                Client_question=topic,
                Findings=appendix,
                Task="Synthesise the findings into a half-page summary. Highlight where sources diverge.",
            )
    deck = list(sections_of(headline, {s: v for s, v in matrix.items() if v}))
    issues = [f"{s}: {c}" for s, c in coverage.items() if c != "well-covered"] + [
        f"{i}: failed with {e}" for i, e in raid.items()
    ]
    return report_of(
        topic, deck + ([Section(title="Gaps", text="\n".join(issues))] if issues else []), coverage
    )
