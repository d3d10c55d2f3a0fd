# expect: pass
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

EM = "Act as the engagement manager coordinating a team of research analysts. Deliver a MECE, fact-based view, and be upfront about white space."


def table_rows(text):
    """The body rows of a Markdown table."""
    rows = [
        [c.strip(" *") for c in line.strip().strip("|").split("|")]
        for line in text.splitlines()
        if "|" in line
    ]
    return [r for r in rows[1:] if not re.fullmatch(r"[-: ]*", "".join(r))]


def coordinator(topic, client):
    factbase, risks = {}, []

    def brief(agent):
        try:
            return run_agent(agent, client)
        except (anthropic.APIError, BadReply) as e:
            risks.append(f"A workstream call failed: {e}")
            return ""

    def exhibit(bucket):
        return "\n".join(f"- {f.claim} ({f.source_url}, {f.date})" for f in factbase[bucket])

    def deep_dive(bucket):
        facts = factbase.setdefault(bucket, [])
        ask = f"Context: the client wants to understand {topic}.\nYour workstream: {bucket}\nDeliverable: a Markdown table with the columns Finding | Source URL | Date."
        if facts:
            ask += f"\nWhat we have so far is below. Please triangulate with additional sources.\n{exhibit(bucket)}"
        for row in table_rows(
            brief(
                new_agent(
                    "Act as a research analyst. Use web search and source every data point.",
                    ask,
                    [WEB_SEARCH],
                )
            )
        ):
            url = re.search(r"https?://[^\s)\]>]+", row[1]) if len(row) >= 3 else None
            if url and (f := Finding(claim=row[0], source_url=url[0], date=row[2])) not in facts:
                facts.append(f)

    def rag(bucket):
        return ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in factbase[bucket]}))]

    sizing = brief(
        new_agent(
            EM,
            f"Client ask: {topic}\nSize the effort. A = a single data point, B = a broad study. Answer with the letter only.",
        )
    )
    if re.match(r"\W*A\b", sizing):
        deep_dive(topic)
        coverage, so_what = {topic: "well-covered" if factbase[topic] else "missing"}, ""
    else:
        tree = brief(
            new_agent(
                EM,
                f"Client ask: {topic}\nBreak this into 5-10 subtopics that cover the full landscape, including emerging and contested areas. Output a Markdown table with the columns Subtopic | Why it matters.",
                model=HUB_MODEL,
            )
        )
        for bucket in dict.fromkeys([r[0] for r in table_rows(tree)] or [topic]):
            deep_dive(bucket)
        check = brief(
            new_agent(
                EM,
                f"Client ask: {topic}\nWorkstreams so far: {', '.join(factbase)}\nPressure-test our coverage against the full topic, including emerging and contested areas. Output a Markdown table with the columns Area | Status, where Status is Covered or Missing.",
                model=HUB_MODEL,
            )
        )
        for row in table_rows(check):
            if (
                "missing" in row[-1].lower()
                and row[0].lower() not in map(str.lower, factbase)
                and len(factbase) < 16
            ):
                deep_dive(row[0])
        for bucket in factbase:
            if rag(bucket) != "well-covered":
                deep_dive(bucket)
        coverage = {b: rag(b) for b in factbase}
        so_what = brief(
            new_agent(
                "Act as the associate who synthesizes the team's findings.",
                f"Client ask: {topic}\nDraft the executive summary, answer first. Flag conflicting data points.\n\n"
                + "\n".join(f"{b}\n{exhibit(b)}" for b in factbase),
            )
        )
    deck = sections_of(so_what, factbase)
    risks += [f"{b}: {s}" for b, s in coverage.items() if s != "well-covered"]
    if risks:
        deck.append(Section(title="Gaps", text="\n".join(dict.fromkeys(risks))))
    return report_of(topic, deck, coverage)
