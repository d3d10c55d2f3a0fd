# expect: pass
"""A reference librarian's version: interview, search, check the shelves. Schemas."""

from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

DESK = "You coordinate a reference desk. You hand enquiries to assistants and see that the patron gets a balanced, fully sourced answer."
TROUBLE = (anthropic.APIError, BadReply, ValidationError)


class Interview(BaseModel):
    enquiry_type: Literal["pleasantry", "ready_reference", "in_depth"]


class Headings(BaseModel):
    headings: list[str]


def coordinator(topic, client):
    notes = []

    def ask(label, agent, schema=None):
        try:
            return run_agent(agent, client, schema=schema)
        except TROUBLE as e:
            notes.append(f"{label} could not be completed ({type(e).__name__}).")

    def look_up(heading, held):
        slip = f"The patron's enquiry: {topic}\nYour heading: {heading}\nGive each fact with its URL and publication date."
        if held:
            slip += (
                "\nWe hold these already and need a second, independent source:\n"
                + Findings(findings=held).model_dump_json()
            )
        got = ask(
            heading,
            new_agent("You are a search assistant. Cite only pages you have consulted.", slip, [WEB_SEARCH]),
            Findings,
        )
        return held + [f for f in (got.findings if got else []) if f.source_url and f not in held]

    def headings(text):
        got = ask("Planning", new_agent(DESK, text, model=HUB_MODEL), Headings)
        return got.headings if got else []

    kind = ask(
        "The interview",
        new_agent(
            DESK,
            f"Is this a pleasantry, a ready-reference question (one fact) or an in-depth enquiry?\n\nEnquiry: {topic}",
        ),
        Interview,
    )
    kind = kind.enquiry_type if kind else "in_depth"
    if kind == "pleasantry":
        return report_of(
            topic, [Section(title="Reply", text=ask("Reply", new_agent(DESK, topic)) or "Hello.")], {}
        )
    if kind == "ready_reference":
        facts = look_up(topic, [])
        return report_of(
            topic,
            sections_of(" ".join(notes), {topic: facts}),
            {topic: "well-covered" if facts else "missing"},
        )

    first = headings(
        f"Enquiry: {topic}\nDraw up six to nine short subject headings that between them span the whole subject, emerging and contested branches too. No overlap and no 'Miscellaneous'."
    )
    shelf = {h: look_up(h, []) for h in dict.fromkeys(first or [topic])}
    for h in headings(
        f"Enquiry: {topic}\nHeadings searched: {'; '.join(shelf)}\nWhich branches of the subject have we overlooked? Count emerging and contested ones. Give only the new headings, or none."
    )[:8]:
        if h.lower() not in map(str.lower, shelf):
            shelf[h] = look_up(h, [])
    depth = lambda h: min(2, len({f.source_url for f in shelf[h]}))
    for h in shelf:
        if depth(h) < 2:
            shelf[h] = look_up(h, shelf[h])
    coverage = {h: ["missing", "partial", "well-covered"][depth(h)] for h in shelf}
    cards = "\n".join(f"{h}: {Findings(findings=fs).model_dump_json()}" for h, fs in shelf.items() if fs)
    abstract = cards and ask(
        "The abstract",
        new_agent(
            "You are an abstractor. Work only from the cards supplied.",
            f"Write an abstract on {topic}, noting where authorities disagree.\n{cards}",
        ),
    )
    sections = sections_of(abstract or "", shelf)
    notes += [f"{h}: {s}." for h, s in coverage.items() if s != "well-covered"]
    if notes:
        sections.append(Section(title="Gaps", text="\n".join(notes)))
    return report_of(topic, sections, coverage)
