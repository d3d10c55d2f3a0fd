# expect: pass
"""Typed throughout; web and documents for each subtopic, one log, one retry budget."""

from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    DOCUMENTS_TOOL,
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Budget,
    Findings,
    Plan,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

HUB = "You direct a team of research subagents. Success is a report that spans the topic, cites everything and admits what is unknown."


class Triage(BaseModel):
    kind: Literal["greeting", "single_fact", "broad_topic"]


class Blindspots(BaseModel):
    unexplored_areas: list[str]


class Digest(BaseModel):
    summary: str
    disagreements: list[str]


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    spare, failed, web, docs = Budget(4), {}, {}, {}

    def task(name, schema, system, prompt, *tools, **kw):
        for _ in range(2):
            try:
                result = run_agent(
                    new_agent(system, f"Overall question: {topic}\n{prompt}", *tools, **kw),
                    client,
                    schema=schema,
                )
            except (anthropic.APIError, BadReply, ValidationError) as e:
                log.append({"task": name, "outcome": type(e).__name__})
                failed[name] = type(e).__name__
                code = getattr(e, "status_code", 500)
                if (
                    getattr(e, "kind", "transient") != "transient"
                    or (code < 500 and code not in (408, 409, 429))
                    or not spare.take()
                ):
                    return None
            else:
                log.append({"task": name, "outcome": "ok"})
                failed.pop(name, None)
                return result

    def search(sub):
        had = web.get(sub, [])
        extra = (
            f"\nOn file already: {Findings(findings=had).model_dump_json()}\nThat is too thin; bring new sources."
            if had
            else ""
        )
        got = task(
            f"web search on {sub}",
            Findings,
            "You search the public web and return dated, sourced claims.",
            f"Focus only on: {sub}{extra}",
            [WEB_SEARCH],
        )
        web[sub] = had + [f for f in (got.findings if got else []) if f.source_url and f not in had]

    def study(sub):
        search(sub)
        if sub not in docs:
            got = task(
                f"documents on {sub}",
                Findings,
                "You analyse internal documents and papers and return dated, sourced claims.",
                f"Focus only on: {sub}",
                [DOCUMENTS_TOOL],
            )
            docs[sub] = [f for f in got.findings if f.source_url] if got else []

    def merged(sub):
        return web.get(sub, []) + [f for f in docs.get(sub, []) if f not in web.get(sub, [])]

    def rate(sub):
        return {0: "missing", 1: "partial"}.get(len({f.source_url for f in merged(sub)}), "well-covered")

    triage = task("triage", Triage, HUB, "What kind of message is this?")
    kind = triage.kind if triage else "broad_topic"
    if kind == "greeting":
        return report_of(topic, [Section(title="Reply", text="Glad to help. Send me a topic any time.")], {})
    if kind == "single_fact":
        search(topic)
        sections, coverage = sections_of("", web), {topic: "well-covered" if web[topic] else "missing"}
    else:
        plan = task(
            "plan",
            Plan,
            HUB,
            "Map out the whole territory as 5-10 short, distinct subtopics. Include emerging and disputed ones.",
            model=HUB_MODEL,
        )
        names = list(dict.fromkeys(plan.subtopics if plan else []))[:12] or [topic]
        for turn in range(3):
            if turn:
                spots = task(
                    "review",
                    Blindspots,
                    HUB,
                    f"We have looked at: {', '.join(names)}. Which major areas, emerging or disputed included, has nobody looked at?",
                    model=HUB_MODEL,
                )
                names += [
                    a
                    for a in (spots.unexplored_areas if spots else [])
                    if a.lower() not in map(str.lower, names)
                ][:6]
            before = [merged(n) for n in names]
            with ThreadPoolExecutor(6) as pool:
                list(pool.map(study, [n for n in names if rate(n) != "well-covered"]))
            if turn and before == [merged(n) for n in names]:
                break
        found, coverage = {n: merged(n) for n in names}, {n: rate(n) for n in names}
        body = "\n".join(f"{n}: {Findings(findings=f).model_dump_json()}" for n, f in found.items() if f)
        digest = body and task(
            "synthesis",
            Digest,
            "You synthesise findings that other people gathered.",
            f"Summarise, and list where sources disagree.\n{body}",
        )
        sections = sections_of(digest.summary if digest else "", found)
        if digest and digest.disagreements:
            sections.append(Section(title="Conflicts between sources", text="\n".join(digest.disagreements)))
    gaps = [f"{n} is {s}." for n, s in coverage.items() if s != "well-covered"] + [
        f"The {n} failed ({e})." for n, e in failed.items()
    ]
    if gaps:
        sections.append(Section(title="Gaps", text=" ".join(gaps)))
    return report_of(topic, sections, coverage)
