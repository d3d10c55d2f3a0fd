# expect: pass
"""Airline pilot: a checklist of phases, with fixed readbacks."""

import re
from types import SimpleNamespace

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

CAPTAIN = "You are the coordinator of a research crew. Objective: complete coverage, every claim sourced."


def radio(f, callsign, agent):
    try:
        reply, fault = run_agent(agent, f.client), None
    except (anthropic.APIError, BadReply) as e:
        reply, fault = "", repr(e)
    f.log.append((callsign, fault))
    return reply.replace("**", "")


def sources(f, leg):
    return len({x.source_url for x in f.legs[leg]})


def readback(f, leg):
    return "\n".join(f"FACT {x.claim} SOURCE {x.source_url} DATE {x.date}" for x in f.legs[leg])


def file_legs(f, request):
    reply = radio(
        f,
        "plan",
        new_agent(
            CAPTAIN,
            f"Topic: {f.topic}\n{request} Include emerging and disputed areas. Read back one per line as ITEM 1: name, ITEM 2: name, and so on. Short names only.",
            model=HUB_MODEL,
        ),
    )
    for leg in map(str.strip, re.findall(r"ITEM \d+: *(.+)", reply)):
        if len(f.legs) < 12 and leg.lower() not in ["none", *map(str.lower, f.legs)]:
            f.legs[leg] = []


def preflight(f):
    reply = radio(
        f,
        "classify",
        new_agent(
            CAPTAIN,
            f"Query: {f.topic}\nClassify. Reply with the number only. 0 = greeting, no research. 1 = single fact. 2 = broad topic.",
        ),
    )
    f.need = int((re.findall("[012]", reply) or [2])[0])
    if f.need == 0:
        f.summary = radio(f, "reply", new_agent(CAPTAIN, f.topic))
        return None
    if f.need == 2:
        file_legs(f, "Divide the entire topic into five to eight subtopics.")
    f.legs = f.legs or {f.topic: []}
    return cruise


def cruise(f):
    gained = 0
    for leg in [x for x in f.legs if sources(f, x) < f.need]:
        brief = f"Research goal: {f.topic}\nAssigned subtopic: {leg}\nReport one finding per line, in this exact format: FACT <statement> SOURCE <url> DATE <date>"
        if f.legs[leg]:
            brief += f"\nAlready known:\n{readback(f, leg)}\nOne source only. Request additional sources."
        for c, u, d in re.findall(
            r"FACT:? (.+?)\s+SOURCE:? (http\S+)\s+DATE:? *(.*)",
            radio(
                f,
                leg,
                new_agent("You are a web search subagent. Report sourced facts only.", brief, [WEB_SEARCH]),
            ),
        ):
            if (x := Finding(claim=c, source_url=u, date=d)) not in f.legs[leg]:
                f.legs[leg].append(x)
                gained += 1
    f.circuits += 1
    if f.need == 1:
        return None
    return crosscheck if f.circuits == 1 else cruise if gained and f.circuits < 3 else debrief


def crosscheck(f):
    file_legs(
        f,
        f"Researched: {'; '.join(f.legs)}\nCross-check against the topic. Which areas are missing? If none, say NONE.",
    )
    return cruise


def debrief(f):
    if any(f.legs.values()):
        f.summary = radio(
            f,
            "debrief",
            new_agent(
                "You are a synthesis subagent. Use supplied findings only.",
                f"Research goal: {f.topic}\nSummarise the findings. Call out disagreements between sources.\n"
                + "\n".join(f"{x}\n{readback(f, x)}" for x in f.legs),
            ),
        )


def coordinator(topic, client):
    f, phase = SimpleNamespace(topic=topic, client=client, log=[], legs={}, circuits=0, summary=""), preflight
    while phase:
        phase = phase(f)
    coverage = {
        x: "well-covered" if sources(f, x) >= f.need else "partial" if f.legs[x] else "missing"
        for x in f.legs
    }
    snags = [f"{x}: {s}" for x, s in coverage.items() if s != "well-covered"] + [
        f"{c} failed: {e}" for c, e in f.log if e
    ]
    return report_of(
        topic,
        sections_of(f.summary, f.legs) + ([Section(title="Gaps", text="\n".join(snags))] if snags else []),
        coverage,
    )
