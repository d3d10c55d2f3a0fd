# expect: pass
import anthropic
from pydantic import BaseModel

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

HEAD = """You are the coordinator of a small reference service. Your colleagues do the searching; you decide
what should be searched for, and you make sure that no part of a reader's enquiry is neglected."""


class Interview(BaseModel):
    needs_in_depth_research: bool


class Headings(BaseModel):
    headings: list[str]


class Reference(BaseModel):
    what_it_says: str
    web_address: str
    year: str


class Bibliography(BaseModel):
    references: list[Reference]


def coordinator(topic, client):
    apologies = []

    def please(agent, schema=None):
        try:
            return run_agent(agent, client, schema=schema)
        except (anthropic.APIError, BadReply, ValueError) as trouble:
            apologies.append(f"One enquiry could not be completed ({trouble}).")

    shelf = {}

    def cite(heading):
        return "\n".join(f"{r.what_it_says} ({r.web_address}, {r.year})" for r in shelf[heading])

    def addresses(heading):
        return sorted({r.web_address for r in shelf[heading]})

    def look_up(heading):
        held = shelf.setdefault(heading, [])
        slip = f"A reader is studying {topic}. Please search for material on this heading only: {heading}. For each item, note what it says, its web address and its year."
        if held:
            slip += f"\n\nWe hold the following already, and should like something from a different source:\n{cite(heading)}"
        found = please(
            new_agent(
                "You are a searcher at a reference desk. Cite only what you have really seen.",
                slip,
                [WEB_SEARCH],
            ),
            Bibliography,
        )
        if found:
            held.extend([r for r in found.references if r.web_address and r not in held])

    interview = please(
        new_agent(
            HEAD,
            f'A reader asks: "{topic}"\nDoes this need in-depth research, or is it a quick question with a single fact as its answer?',
        ),
        Interview,
    )
    quick = interview is not None and not interview.needs_in_depth_research
    sections = []
    if quick:
        look_up(topic)
    else:
        plan = please(
            new_agent(
                HEAD,
                f'Please draw up subject headings for the topic "{topic}". I should like at least five, not overlapping, which between them take in the whole subject, even its newer and more disputed corners.',
                model=HUB_MODEL,
            ),
            Headings,
        )
        for heading in dict.fromkeys(plan.headings[:12] if plan else [topic]):
            look_up(heading)
        more = please(
            new_agent(
                HEAD,
                f'The topic is "{topic}". We have so far searched under: {"; ".join(shelf)}. Which headings have we overlooked, new or disputed ones included? If none, leave the list empty.',
                model=HUB_MODEL,
            ),
            Headings,
        )
        for heading in more.headings[:8] if more else []:
            if heading.lower() not in [h.lower() for h in shelf]:
                look_up(heading)
        for heading in shelf:
            if len(addresses(heading)) < 2:
                look_up(heading)
        notes = "\n\n".join(h + "\n" + cite(h) for h in shelf if shelf[h])
        if notes:
            abstract = please(
                new_agent(
                    "You write abstracts from other people's notes.",
                    f"Please summarise these notes on {topic}. Where two sources disagree, give both.\n\n{notes}",
                )
            )
            if abstract:
                sections.append(Section(title="Summary", text=abstract))

    coverage = {}
    for heading in shelf:
        count = len(addresses(heading))
        if count:
            sections.append(Section(title=heading, text=cite(heading), sources=addresses(heading)))
        if count >= (1 if quick else 2):
            coverage[heading] = "well-covered"
        else:
            coverage[heading] = "partial" if count else "missing"
            apologies.append(f"We found {count} source(s) on {heading}.")
    if apologies:
        sections.append(Section(title="Gaps", text=" ".join(dict.fromkeys(apologies))))
    return report_of(topic, sections, coverage)
