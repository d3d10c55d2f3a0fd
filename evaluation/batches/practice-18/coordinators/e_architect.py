# expect: pass
"""Architect: a specification of prompts, then the build. Replies use headings."""

import re

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

LEAD = "You are the lead coordinator of a team of research consultants. The finished report should be whole, and every claim supported."
NAMES = " Allow for emerging and disputed areas. Set out each short name as a Markdown heading beginning '## ', with no other text."
SPEC = {
    "appraise": (
        LEAD,
        SPOKE_MODEL,
        "Query: {topic}\nWhat is its scale? Answer with one word in square brackets: [greeting], [fact] for a single fact, or [broad].",
    ),
    "reply": (LEAD, SPOKE_MODEL, "{topic}"),
    "concept": (
        LEAD,
        HUB_MODEL,
        "Topic: {topic}\nLay out five to eight subtopics that cover the whole of it without overlap." + NAMES,
    ),
    "critique": (
        LEAD,
        HUB_MODEL,
        "Topic: {topic}\nSubtopics researched: {area}\nWhich areas, if any, does this scheme leave out?"
        + NAMES,
    ),
    "survey": (
        "You are a web search subagent. Record what exists, as found.",
        SPOKE_MODEL,
        "Project goal: {topic}\nYour subtopic: {area}\nGroup your findings by source. For each source write a heading '### URL (date)', then its claims as bullets beneath.\n{notes}",
    ),
    "present": (
        "You are a synthesis subagent. Build only from the findings supplied.",
        SPOKE_MODEL,
        "Project goal: {topic}\nWrite a summary of the findings, and note any clashes between sources.\n{notes}",
    ),
}


def take_off(text):
    source = None
    for line in text.splitlines():
        if "##" in line:
            source = re.search(r"(https?://\S+)(?:\s+\((.*)\))?", line)
        elif source and line.lstrip().startswith(("- ", "* ")):
            yield Finding(claim=line.strip()[2:], source_url=source[1], date=source[2] or "")


def coordinator(topic, client):
    issued, rooms = [], {}

    def issue(stage, area="", notes=""):
        system, model, text = SPEC[stage]
        try:
            out, defect = (
                run_agent(
                    new_agent(
                        system,
                        text.format(topic=topic, area=area, notes=notes),
                        [WEB_SEARCH] if stage == "survey" else [],
                        model,
                    ),
                    client,
                ),
                "",
            )
        except (anthropic.APIError, BadReply) as e:
            out, defect = "", repr(e)
        issued.append((area if stage == "survey" else stage, defect))
        return out

    schedule = lambda a: "\n".join(f"- {f.claim} ({f.source_url}, {f.date})" for f in rooms[a])
    supports = lambda a: len({f.source_url for f in rooms[a]})

    def survey(a):
        notes = (
            f"Already known, but resting on one source; find others:\n{schedule(a)}"
            if rooms.setdefault(a, [])
            else ""
        )
        new = [f for f in take_off(issue("survey", a, notes)) if f not in rooms[a]]
        rooms[a] += new
        return new

    scale, front = issue("appraise").lower(), ""
    if "[greeting]" in scale:
        front = issue("reply")
    elif "[fact]" in scale:
        survey(topic)
    else:
        for stage in ("concept", "critique"):
            for a in re.findall(r"^## +(.*\S)", issue(stage, "; ".join(rooms)), re.M) or (
                [] if rooms else [topic]
            ):
                if len(rooms) < 12 and a.lower() not in ["none", *map(str.lower, rooms)]:
                    survey(a)
        for revision in "AB":
            if not any([survey(a) for a in rooms if supports(a) < 2]):
                break
        if any(rooms.values()):
            front = issue("present", notes="\n".join(f"{a}\n{schedule(a)}" for a in rooms))
    coverage = {
        a: "missing"
        if not supports(a)
        else "well-covered"
        if supports(a) > 1 or "[fact]" in scale
        else "partial"
        for a in rooms
    }
    snags = [f"{a}: {s}" for a, s in coverage.items() if s != "well-covered"] + [
        f"{a} failed: {d}" for a, d in issued if d
    ]
    return report_of(
        topic,
        sections_of(front, rooms) + ([Section(title="Gaps", text="\n".join(snags))] if snags else []),
        coverage,
    )
