# expect: pass
"""A business analyst: consulting language, and every reply is a Markdown table."""

import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Section,
    new_agent,
    report_of,
    run_agent,
)

PERSONAS = {
    "manager": "Act as the engagement manager coordinating a team of analysts. You own the issue tree and the quality of the final deliverable.",
    "analyst": "Act as a desk research analyst. Every data point must be traceable to a public source.",
    "writer": "Act as the associate who synthesizes analyst input for senior stakeholders, using that input alone.",
}


def table_body(markdown):
    rows, in_body = [], False
    for line in (markdown or "").splitlines():
        if "|" not in line:
            continue
        if re.fullmatch(r"[\s|:\-]+", line) and "-" in line:
            if in_body and rows:
                rows.pop()  # that was the header of a second table
            in_body = True
        elif in_body:
            rows.append([cell.strip(" *") for cell in line.strip().strip("|").split("|")])
    return rows


def make_table(rows):
    return "| Insight | Source URL | Date |\n|---|---|---|\n" + "\n".join(
        "| " + " | ".join(row) + " |" for row in rows
    )


def coordinator(topic, client, log=None):
    tracker = [] if log is None else log
    workstreams, blocked = {}, {}

    def brief(persona, ask):
        agent = new_agent(
            PERSONAS[persona],
            ask,
            [WEB_SEARCH] if persona == "analyst" else [],
            HUB_MODEL if persona == "manager" else SPOKE_MODEL,
        )
        try:
            output, status = run_agent(agent, client), "delivered"
        except (anthropic.APIError, BadReply) as issue:
            output, status = None, f"blocked: {issue}"
        tracker.append({"owner": persona, "status": status})
        return output

    def source_list(name):
        return sorted({row[1] for row in workstreams[name]})

    def staff(name):
        rows = workstreams[name]
        ask = f"Client question: {topic}\nYour workstream: {name}\nDeliverable: a Markdown table with columns Insight | Source URL | Date. Leave it empty rather than padding it."
        if rows:
            ask += f"\n\nThe current fact base hangs on one source. Please triangulate with net-new sources.\n{make_table(rows)}"
        output = brief("analyst", ask)
        blocked[name], start = output is None, len(rows)
        for cells in table_body(output):
            link = re.search(r"https?://[^\s)\]>]+", cells[1]) if len(cells) >= 3 else None
            if link and (cells[0], link[0], cells[2]) not in rows:
                rows.append((cells[0], link[0], cells[2]))
        return len(rows) - start

    def open_workstreams(ask):
        layout = "\nRespond with a two-column table, Workstream | Rationale, keeping workstream names under five words."
        for cells in table_body(brief("manager", ask + layout)):
            if (
                cells[0].lower() not in ["", "none", "n/a", "-", "—", *map(str.lower, workstreams)]
                and len(workstreams) < 12
            ):
                workstreams[cells[0]] = []

    def sprint():
        with ThreadPoolExecutor(max_workers=5) as team:
            return sum(team.map(staff, [w for w in workstreams if len(source_list(w)) < 2]))

    sizing = brief(
        "manager",
        f"Size this ask: {topic}\nReply with just one of: No work (pleasantry) / Quick answer (single data point) / Full study (broad question).",
    )
    sizing = (sizing or "").lower().strip(" *\n")
    if sizing.startswith("no work"):
        return report_of(
            topic, [Section(title="Reply", text=brief("manager", topic) or "Noted, thanks.")], {}
        )
    full_study = not sizing.startswith("quick")

    if full_study:
        open_workstreams(
            f"Client question: {topic}\nBuild a MECE breakdown with 6-9 workstreams. Capture emerging and contested segments as well as the core."
        )
    if not workstreams:
        workstreams[topic] = []
    sprint()
    if full_study:
        open_workstreams(
            f"Client question: {topic}\nWorkstreams to date: {', '.join(workstreams)}\n"
            "Run a gap analysis against the question: which material segments, emerging or contested included, are not yet staffed? Zero rows is acceptable."
        )
        if sprint():
            sprint()

    deck = [
        Section(title=w, text=make_table(rows), sources=source_list(w))
        for w, rows in workstreams.items()
        if rows
    ]
    if full_study and deck:
        fact_base = "\n\n".join(f"### {page.title}\n{page.text}" for page in deck)
        so_what = brief(
            "writer",
            f"Client question: {topic}\nDraft the executive summary, answer first, and highlight data points that don't reconcile.\n\n{fact_base}",
        )
        deck.insert(0, Section(title="Executive summary", text=so_what or "Not available."))
    rag = {}
    for w in workstreams:
        count = len(source_list(w))
        rag[w] = "missing" if not count else "partial" if count == 1 and full_study else "well-covered"
    risks = [
        f"- {w}: {'research failed' if blocked[w] else 'limited evidence'}"
        for w in rag
        if rag[w] != "well-covered"
    ]
    if risks:
        deck.append(Section(title="Gaps", text="\n".join(risks)))
    return report_of(topic, deck, rag)
