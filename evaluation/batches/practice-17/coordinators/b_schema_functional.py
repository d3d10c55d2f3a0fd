# expect: pass
"""No mutation: the state is a tuple of Attempts, and everything else is derived from it."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import anthropic
from pydantic import ValidationError, create_model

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

Effort = create_model("Effort", searchers_needed=(int, ...))
Parts = create_model("Parts", parts=(list[str], ...))
Remainder = create_model("Remainder", not_yet_covered=(list[str], ...))
hub = partial(
    new_agent, "You coordinate research by dividing a question into parts and accounting for every part."
)


class Attempt(NamedTuple):
    part: str
    findings: tuple
    error: str


def either(client, agent, **kw):
    try:
        return run_agent(agent, client, **kw), ""
    except (anthropic.APIError, BadReply, ValidationError) as e:
        return None, type(e).__name__


def fold(attempts):
    return {
        p: list(
            {
                (f.claim, f.source_url): f
                for a in attempts
                if a.part == p
                for f in a.findings
                if f.source_url
            }.values()
        )
        for p in dict.fromkeys(a.part for a in attempts)
    }


def status(findings, enough=2):
    n = len({f.source_url for f in findings})
    return "well-covered" if n >= enough else "partial" if n else "missing"


def explore(client, topic, known, part):
    given = (
        f" Given what is already known, {Findings(findings=known[part]).model_dump_json()}, find sources other than these."
        if known.get(part)
        else ""
    )
    value, error = either(
        client,
        new_agent(
            "You map a subtopic to sourced claims by searching the web.",
            f"As part of a study of {topic}, research {part}.{given}",
            [WEB_SEARCH],
        ),
        schema=Findings,
    )
    return Attempt(part, tuple(value.findings) if value else (), error)


def sweep(client, topic, known, parts):
    with ThreadPoolExecutor(8) as pool:
        return tuple(pool.map(partial(explore, client, topic, known), dict.fromkeys(parts)))


def fixpoint(client, topic, attempts, fuel):
    if not fuel:
        return attempts
    known = fold(attempts)
    rest, error = either(
        client,
        hub(
            f"The whole is {topic}. The parts researched are {', '.join(known)}. Name the major areas that remain, emerging and disputed ones included.",
            model=HUB_MODEL,
        ),
        schema=Remainder,
    )
    unseen = [p for p in (rest.not_yet_covered if rest else []) if p.lower() not in map(str.lower, known)][:6]
    after = attempts + sweep(
        client, topic, known, [p for p, f in known.items() if status(f) != "well-covered"] + unseen
    )
    after += (Attempt("Review of the whole topic", (), error),) if error else ()
    stalled = sum(map(len, fold(after).values())) == sum(map(len, known.values()))
    return after if stalled or error else fixpoint(client, topic, after, fuel - 1)


def render(topic, attempts, summary, enough):
    known = fold(attempts)
    coverage = {p: status(f, enough) for p, f in known.items()}
    gaps = [f"{p}: {s}." for p, s in coverage.items() if s != "well-covered"] + sorted(
        {f"{a.part} failed ({a.error})." for a in attempts if a.error}
    )
    return report_of(
        topic,
        sections_of(summary, known) + ([Section(title="Gaps", text=" ".join(gaps))] if gaps else []),
        coverage,
    )


def coordinator(topic, client):
    effort, _ = either(
        client,
        hub(
            f"How many searchers does this query need? 1 for a single fact, 5 or more for a broad topic.\nQuery: {topic}"
        ),
        schema=Effort,
    )
    if effort and effort.searchers_needed <= 1:
        return render(topic, sweep(client, topic, {}, [topic]), "", 1)
    plan, _ = either(
        client,
        hub(
            f"Partition {topic} into five or more briefly named subtopics: no overlap, nothing left over, emerging and disputed areas included.",
            model=HUB_MODEL,
        ),
        schema=Parts,
    )
    attempts = fixpoint(
        client, topic, sweep(client, topic, {}, (plan.parts[:12] if plan else []) or [topic]), 2
    )
    evidence = "\n".join(
        f"{p}: {f.claim} ({f.source_url}, {f.date})" for p, fs in fold(attempts).items() for f in fs
    )
    summary, _ = (
        either(
            client,
            new_agent(
                "You reduce many findings to one synthesis.",
                f"Summarise these findings on {topic}, keeping both sides of any conflict.\n{evidence}",
            ),
        )
        if evidence
        else ("", "")
    )
    return render(topic, attempts, summary or "No summary could be written.", 2)
