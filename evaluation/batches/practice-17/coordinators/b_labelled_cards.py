# expect: pass
"""An index-card system, much as we keep at the reference desk."""

import re
from dataclasses import dataclass, field

import anthropic

from hubspoke.lab import (
    DOCUMENTS_TOOL,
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

HEAD = (
    "You are the head librarian, and you coordinate the research assistants. Breadth and honesty matter most."
)
CARD_STYLE = """Please write each finding on three lines, with a blank line between findings:
CLAIM: the fact, in one sentence
SOURCE: its URL
DATE: its date of publication
Should you find nothing, kindly write NOTHING FOUND."""
CARD = re.compile(r"CLAIM:\s*(.+?)\s*SOURCE:\s*(\S+)\s*DATE:[ \t]*([^\n]*)", re.S | re.I)


@dataclass
class Drawer:
    heading: str
    public: list = field(default_factory=list)
    private: list = field(default_factory=list)  # never shown to web search

    @property
    def cards(self):
        return self.public + [c for c in self.private if c not in self.public]

    @property
    def status(self):
        n = len({c.source_url for c in self.cards})
        return "well-covered" if n >= 2 else "partial" if n else "missing"


def coordinator(topic, client):
    mishaps = []

    def enquire(what, system, text, *tools, **kw):
        agent = new_agent(system, f"Our reader's enquiry is: {topic}\n\n{text}", *tools, **kw)
        try:
            return run_agent(agent, client).replace("**", "")
        except (anthropic.APIError, BadReply) as e:
            mishaps.append(f"The work on {what} failed ({type(e).__name__}).")
            return ""

    def cards(text):
        return [Finding(claim=c, source_url=u, date=d.strip()) for c, u, d in CARD.findall(text)]

    def web(d):
        held = "".join(f"- {c.claim} ({c.source_url})\n" for c in d.public)
        held = held and f"We already hold the following and would like further sources:\n{held}"
        reply = enquire(
            d.heading,
            "You are a research assistant who searches the web.",
            f"Would you please research this subtopic: {d.heading}\n{held}\n{CARD_STYLE}",
            [WEB_SEARCH],
        )
        new = [c for c in cards(reply) if c not in d.public]
        d.public += new
        return len(new)

    def headings(label, text):
        return [
            h.strip()
            for h in re.findall(rf"^\W*{label}:[ \t]*(.+)$", text, re.M)
            if h.strip(" .").lower() != "none"
        ]

    sort = enquire(
        "triage",
        HEAD,
        "Is this a request for a single fact, or a broad subject? Please reply with either TYPE: FACT or TYPE: SUBJECT.",
    )
    if re.search(r"TYPE:\s*FACT", sort, re.I):
        d = Drawer(topic)
        web(d)
        body = (
            sections_of("", {topic: d.cards})
            if d.cards
            else [Section(title="Gaps", text=" ".join(mishaps) or "No source was found.")]
        )
        return report_of(topic, body, {topic: "well-covered" if d.cards else "missing"})

    plan = enquire(
        "planning",
        HEAD,
        "Please divide the subject into at least five subtopics, leaving no part of it out, even the new or disputed. One to a line, short names, each beginning SUBTOPIC:",
        model=HUB_MODEL,
    )
    cabinet = {h.lower(): Drawer(h) for h in headings("SUBTOPIC", plan)[:12] or [topic]}
    for d in cabinet.values():
        web(d)
        d.private = cards(
            enquire(
                d.heading,
                "You are an archivist who analyses the documents in our collection.",
                f"Would you please consult the documents on this subtopic: {d.heading}\n\n{CARD_STYLE}",
                [DOCUMENTS_TOOL],
            )
        )
    for _ in range(2):
        done = "; ".join(d.heading for d in cabinet.values())
        review = enquire(
            "review",
            HEAD,
            f"We have looked into: {done}.\nHas any principal area of the subject been omitted, new or disputed ones included? Give each short name on a line beginning MISSING: or else write COMPLETE.",
            model=HUB_MODEL,
        )
        for h in headings("MISSING", review)[:6]:
            cabinet.setdefault(h.lower(), Drawer(h))
        if not sum(web(d) for d in cabinet.values() if d.status != "well-covered"):
            break
    findings = {d.heading: d.cards for d in cabinet.values()}
    listing = "\n".join(
        f"{h}: {c.claim} ({c.source_url}, {c.date})" for h, cs in findings.items() for c in cs
    )
    abstract = listing and enquire(
        "the abstract",
        "You are a synthesis writer who prepares abstracts.",
        f"Please summarise these findings, noting any disagreement among the sources.\n{listing}",
    )
    sections = sections_of(abstract, findings)
    lacunae = [
        f"{d.heading} is {d.status}." for d in cabinet.values() if d.status != "well-covered"
    ] + sorted(set(mishaps))
    if lacunae:
        sections.append(Section(title="Gaps", text=" ".join(lacunae)))
    return report_of(topic, sections, {d.heading: d.status for d in cabinet.values()})
