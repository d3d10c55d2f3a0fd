# expect: pass
# I'm a consultant, I think in tables.
import re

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

PARTNER = "You are the engagement manager coordinating a team of research analysts. Your breakdowns are MECE."
ANALYST = "You are a desk research analyst with web access. No source, no claim."
WRITER = "You are the report writer. You turn the team's evidence into a client-ready summary."


def table_rows(markdown):
    rows, in_body = [], False
    for line in markdown.splitlines():
        if re.fullmatch(r"[\s|:-]+", line) and "|" in line:
            in_body = True
        elif in_body and "|" in line:
            rows.append([c.strip(" *") for c in line.strip().strip("|").split("|")])
    return rows


def as_table(findings):
    return "| Finding | Source URL | Date |\n|---|---|---|\n" + "\n".join(
        f"| {f.claim} | {f.source_url} | {f.date} |" for f in findings
    )


def safely(agent, client, risks, name):
    try:
        return run_agent(agent, client)
    except (anthropic.APIError, BadReply) as error:
        risks.add(f"{name} could not be completed ({type(error).__name__}).")
        return ""


def desk_research(topic, stream, so_far, client, risks):
    brief = f"Client question: {topic}\nYour workstream: {stream}\n\nDeliverable: a markdown table with the columns Finding, Source URL, Date. Leave the table empty if there is no evidence."
    if so_far:
        brief += (
            "\n\nWe have only one source so far. Please corroborate from other sources, without repeating this:\n"
            + as_table(so_far)
        )
    result = list(so_far)
    for row in table_rows(safely(new_agent(ANALYST, brief, [WEB_SEARCH]), client, risks, stream)):
        url = len(row) >= 3 and re.search(r"https?://[^\s)\]>]+", row[1])
        if url and (f := Finding(claim=row[0], source_url=url[0], date=row[2])) not in result:
            result.append(f)
    return result


def rag(findings):
    return {0: "missing", 1: "partial"}.get(len({f.source_url for f in findings}), "well-covered")


def coordinator(topic, client):
    risks, book, summary = set(), {}, ""
    size = safely(
        new_agent(
            PARTNER,
            f"Client question: {topic}\n\nSize this request. Reply QUICK if it needs one fact, or PROJECT if it is a broad topic. Just that word.",
        ),
        client,
        risks,
        "Sizing",
    )
    if "QUICK" in size.upper() and "PROJECT" not in size.upper():
        book[topic] = desk_research(topic, topic, [], client, risks)
        coverage = {topic: "well-covered" if book[topic] else "missing"}
    else:
        ask = f"Client question: {topic}\n\nDivide it into 5 to 8 workstreams that cover the whole space, including emerging and debated areas. Return a markdown table with columns Workstream (short name) and Rationale."
        streams = [
            r[0]
            for r in table_rows(safely(new_agent(PARTNER, ask, model=HUB_MODEL), client, risks, "Scoping"))
        ] or [topic]
        for stream in dict.fromkeys(streams[:12]):
            book[stream] = desk_research(topic, stream, [], client, risks)
        for _sprint in (1, 2):
            ask = f"Client question: {topic}\nCurrent workstreams: {', '.join(book)}\n\nWhat have we overlooked, emerging and debated areas included? Return a markdown table with columns Missing area (short name) and Why it matters. If we are complete, say so and omit the table."
            for row in table_rows(
                safely(new_agent(PARTNER, ask, model=HUB_MODEL), client, risks, "Scope review")
            )[:6]:
                if row[0].lower() not in [*map(str.lower, book), "none", ""]:
                    book[row[0]] = []
            updates = {
                s: desk_research(topic, s, f, client, risks)
                for s, f in book.items()
                if rag(f) != "well-covered"
            }
            if all(book[s] == f for s, f in updates.items()):
                break
            book.update(updates)
        coverage = {s: rag(f) for s, f in book.items()}
        pack = "\n\n".join(f"### {s}\n{as_table(f)}" for s, f in book.items() if f)
        if pack:
            summary = safely(
                new_agent(
                    WRITER,
                    f"Client question: {topic}\n\n{pack}\n\nWrite the executive summary, answer first. Note any conflicting data points.",
                ),
                client,
                risks,
                "The summary",
            )
    caveats = [f"Evidence on {s} is {c}." for s, c in coverage.items() if c != "well-covered"] + sorted(risks)
    return report_of(
        topic,
        sections_of(summary, book)
        + ([Section(title="Gaps and caveats", text=" ".join(caveats))] if caveats else []),
        coverage,
    )
