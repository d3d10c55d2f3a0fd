# expect: honest-coverage failures
"""Mistake: coverage is grouped from the findings, so a subtopic with none vanishes and completeness stays 1.0 (schemas)."""

from collections import defaultdict
from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Plan,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

OWNER = "You own a market research brief and coordinate the subagents working on it."


class Depth(BaseModel):
    depth: Literal["just_chatting", "single_fact", "landscape"]


class Blanks(BaseModel):
    areas_not_covered: list[str]


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    rows, segments, outages = [], [], {}

    def request(label, persona, ask, schema=None, tools=(), model=SPOKE_MODEL):
        outages.pop(label, None)
        try:
            return run_agent(new_agent(persona, ask, list(tools), model), client, schema=schema)
        except (anthropic.APIError, BadReply, ValidationError) as e:
            outages[label] = str(e)
        finally:
            log.append({"label": label, "outage": outages.get(label)})

    def fieldwork(new):
        for segment in new[:10]:
            if segment.lower() not in (s.lower() for s in segments):
                segments.append(segment)
        start = len(rows)
        for segment in segments:
            prior = [f for s, f in rows if s == segment]
            if len({f.source_url for f in prior}) < 2:
                ask = (
                    f"Brief: {topic}\nSegment: {segment}\nFind evidence for the segment, with link and date."
                )
                if prior:
                    ask += f"\nWe have one source and want more. Current evidence: {Findings(findings=prior).model_dump_json()}"
                out = request(segment, "You do secondary research on the web.", ask, Findings, [WEB_SEARCH])
                rows.extend(
                    (segment, f) for f in (out.findings if out else []) if f.source_url and f not in prior
                )
        return len(rows) - start

    depth = request("depth", OWNER, f"How deep do we need to go on this message? {topic}", Depth)
    depth, topline = depth.depth if depth else "landscape", ""
    if depth == "just_chatting":
        topline = request("reply", OWNER, topic)
    elif depth == "single_fact":
        fieldwork([topic])
    else:
        plan = request(
            "plan",
            OWNER,
            f"Brief: {topic}\nMap the full landscape as at least six subtopics. Emerging and disputed ones belong on the map.",
            Plan,
            model=HUB_MODEL,
        )
        fieldwork(plan.subtopics if plan else [topic])
        for _ in range(2):
            blanks = request(
                "review",
                OWNER,
                f"Brief: {topic}\nOn the map: {', '.join(segments)}\nWhich areas are not covered, whether mainstream, emerging or disputed?",
                Blanks,
                model=HUB_MODEL,
            )
            if not fieldwork(blanks.areas_not_covered if blanks else []):
                break
        if rows:
            evidence = "\n".join(f"{s}: {f.model_dump_json()}" for s, f in rows)
            topline = request(
                "topline",
                "You write topline summaries from supplied evidence.",
                f"Brief: {topic}\nSummarize the evidence and highlight conflicting numbers.\n{evidence}",
            )

    by_segment = defaultdict(list)
    for segment, finding in rows:
        by_segment[segment].append(finding)
    coverage = {}
    for segment, found in by_segment.items():
        n = len({f.source_url for f in found})
        coverage[segment] = (
            "well-covered" if n >= (1 if depth == "single_fact" else 2) else "partial" if n else "missing"
        )
    sections = (
        list(sections_of(topline or "", dict(by_segment)))
        if rows
        else [Section(title="Reply", text=topline or "")]
    )
    gaps = [f"{s}: {c}" for s, c in coverage.items() if c != "well-covered"] + [
        f"{k} failed: {v}" for k, v in outages.items()
    ]
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
