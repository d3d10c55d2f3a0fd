# expect: pass
"""Duarte, 52, building architect. Rich nested plan; recursive snagging."""

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Finding, Section, new_agent, report_of, run_agent

STUDIO = "You direct a research studio and coordinate its consultants. A good report has no empty rooms and no hidden defects."


class Package(BaseModel):
    title: str
    scope: str


class Programme(BaseModel):
    needs_only_one_fact: bool
    work_packages: list[Package]


class Snags(BaseModel):
    verdict: str
    omitted_packages: list[Package]


class Survey(BaseModel):
    evidence: list[Finding]
    limitations: str


def sources(ev):
    return list(dict.fromkeys(e.source_url for e in ev))


def prose(ev):
    return " ".join(f"{e.claim} ({e.source_url}, {e.date})" for e in ev)


def survey(client, topic, p, had):
    brief = f"Project: {topic}\nYour package: {p.title}\nScope: {p.scope}\nDeliver claims, each with source URL and date."
    if had is not None:
        brief += f"\nExisting evidence: {prose(had) or 'none'}\nA second independent source is lacking; bring new ones."
    had = had or []
    try:
        got = run_agent(
            new_agent("You are a consultant who surveys the web for evidence.", brief, [WEB_SEARCH]),
            client,
            schema=Survey,
        )
    except (anthropic.APIError, BadReply, ValidationError):
        return had, "The survey failed."
    return had + [e for e in got.evidence if e.source_url and e not in had], "No sources were located."


def build(client, topic, packages, site, phases):
    for p in packages:
        had = site[p.title][0] if p.title in site else None
        if len(sources(had or [])) < 2:
            site[p.title] = survey(client, topic, p, had)
    if phases == 0:
        return site
    snags = run_agent(
        new_agent(
            STUDIO,
            f"Project: {topic}\nPackages executed: {', '.join(site)}\nInspect against the topic itself, not the drawings. Which areas were omitted, counting experimental and disputed ones?",
            model=HUB_MODEL,
        ),
        client,
        schema=Snags,
    )
    packages = list(
        (
            {p.title.lower(): p for p in snags.omitted_packages} | {p.title.lower(): p for p in packages}
        ).values()
    )
    if all(p.title in site and len(sources(site[p.title][0])) > 1 for p in packages):
        return site
    return build(client, topic, packages, site, phases - 1)


def coordinator(topic, client):
    prog = run_agent(
        new_agent(
            STUDIO,
            f"The client asks: {topic}\nSay whether this needs only one fact. If it is broad, divide the whole of it into five or more distinct work packages with short titles, including experimental and disputed areas.",
            model=HUB_MODEL,
        ),
        client,
        schema=Programme,
    )
    if prog.needs_only_one_fact:
        ev, why = survey(client, topic, Package(title=topic, scope="Just the answer."), None)
        return report_of(
            topic,
            [Section(title="Answer", text=prose(ev) or why, sources=sources(ev))],
            {topic: "well-covered" if ev else "missing"},
        )
    site = build(client, topic, prog.work_packages, {}, 2)
    intro = run_agent(
        new_agent(
            "You are the writer who combines the consultants' evidence.",
            f"Write the opening summary for the project '{topic}' from this evidence alone:\n"
            + "\n".join(prose(ev) for ev, _ in site.values()),
        ),
        client,
    )
    body = [Section(title=t, text=prose(ev) or why, sources=sources(ev)) for t, (ev, why) in site.items()]
    return report_of(
        topic,
        [Section(title="Summary", text=intro), *body],
        {s.title: {0: "missing", 1: "partial"}.get(len(s.sources), "well-covered") for s in body},
    )
