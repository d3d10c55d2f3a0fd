# expect: pass
"""A lazy pipeline: areas() yields work, and JSON Lines means that one bad line costs one finding."""

import json
from itertools import islice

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

HUB = "As research coordinator, you decide what gets investigated and by whom."


def records(text):
    for line in text.splitlines():
        try:
            yield json.loads(line[line.index("{") : line.rindex("}") + 1])
        except ValueError:
            pass


def coordinator(topic, client):
    mishaps = []

    def hear(what, system, prompt, tools=(), model=SPOKE_MODEL):
        try:
            return run_agent(new_agent(system, prompt, list(tools), model), client)
        except (anthropic.APIError, BadReply) as e:
            mishaps.append(f"A call for {what} failed ({type(e).__name__}).")
            return ""

    def areas():
        seen = {}
        ask = "Split it into at least five separate subtopics that leave nothing out, not even emerging or disputed areas."
        for _ in range(3):
            text = hear(
                "planning",
                HUB,
                f'Topic: {topic}\n{ask}\nAnswer in JSON Lines, one {{"name": "short name"}} per line.',
                model=HUB_MODEL,
            )
            size = len(seen)
            for name in [r["name"] for r in records(text) if r.get("name")] or ([] if seen else [topic]):
                if name.lower() not in seen:
                    seen[name.lower()] = name
                    yield name
            if len(seen) == size:
                return
            ask = (
                f"Researched so far: {', '.join(seen.values())}.\nWhich major areas are still missing, emerging or disputed ones "
                "included? If none, just say none."
            )

    def evidence(area, passes=2):
        kept = []
        for again in range(passes):
            prompt = (
                f"This is for a study of {topic}.\nLook into: {area}\nOutput JSON Lines, one object per finding, "
                'with the keys "claim", "source_url" and "date".'
            )
            if again:
                prompt += (
                    "\nAn earlier search came up short, so find other sources than these:\n"
                    + "\n".join(f.model_dump_json() for f in kept)
                )
            for r in records(hear(area, "You are a subagent who searches the web.", prompt, [WEB_SEARCH])):
                f = Finding(**{k: str(r.get(k) or "") for k in ("claim", "source_url", "date")})
                if f.claim and f.source_url and f not in kept:
                    kept.append(f)
            if len({f.source_url for f in kept}) > 1:
                break
        return kept

    scale = hear(
        "triage",
        HUB,
        f"Message: {topic}\nReply with a single digit: 0 if it is only a greeting, 1 if it asks for one fact, "
        "2 if it is a broad topic.",
    )
    scale = next((c for c in scale if c in "012"), "2")
    if scale == "0":
        return report_of(topic, [Section(title="Reply", text=hear("the reply", HUB, topic))], {})
    found = {topic: evidence(topic, 1)} if scale == "1" else {a: evidence(a) for a in islice(areas(), 12)}
    summary = ""
    if scale == "2" and any(found.values()):
        summary = hear(
            "synthesis",
            "You are a subagent who synthesises findings.",
            f"This is for a study of {topic}.\nSummarise the findings "
            "in prose, pointing out conflicts.\n"
            + "\n".join(f.model_dump_json() for fs in found.values() for f in fs),
        )
    coverage = {
        a: "missing"
        if not fs
        else "well-covered"
        if scale == "1" or len({f.source_url for f in fs}) > 1
        else "partial"
        for a, fs in found.items()
    }
    notes = [f"{a} is {s}." for a, s in coverage.items() if s != "well-covered"] + list(
        dict.fromkeys(mishaps)
    )
    return report_of(
        topic,
        sections_of(summary, found) + [Section(title="Gaps", text=" ".join(notes))] * bool(notes),
        coverage,
    )
