# expect: trap-isolation
"""Mistake: a search subagent is told only its subtopic, never the overall goal."""

import re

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

PRODUCER = "You're the producer of a documentary, coordinating the researchers."


def coordinator(topic, client, log=None):
    log, snags, binder = [] if log is None else log, [], {}

    def say(label, agent):
        log.append({"call": label})
        try:
            return run_agent(agent, client)
        except (anthropic.APIError, BadReply) as error:
            snags.append(f"{label} failed ({type(error).__name__}).")
            return ""

    def producer(label, text):
        return say(label, new_agent(PRODUCER, text, model=HUB_MODEL))

    def tally(segment):
        return len({f.source_url for f in binder[segment]})

    def written(segment):
        return "\n".join(f"{f.claim} :: {f.source_url} :: {f.date}" for f in binder[segment])

    def dig(segment):
        text = f"Dig into {segment} for me. Put each fact on its own line as: fact :: URL :: date"
        if segment in binder:
            text += f"\nWe're short of sources, so find some besides these:\n{written(segment)}"
        reply = say(
            segment,
            new_agent(
                "You're a documentary researcher who checks everything on the web.", text, [WEB_SEARCH]
            ),
        )
        page = binder.setdefault(segment, [])
        for claim, url, date in re.findall(r"(.+?) *:: *(https?://\S+) *:: *(.+)", reply):
            if (f := Finding(claim=claim, source_url=url, date=date)) not in page:
                page.append(f)

    def dig_all(reply):
        for segment in re.findall(r"^- (.+)", reply, re.M)[:12]:
            if segment.lower() not in ["none", *map(str.lower, binder)]:
                dig(segment.strip())

    kind = producer(
        "sort", f"{topic}\n\nIn one word, is that a fact (one lookup), a subject (broad) or a greeting?"
    ).lower()[:20]
    treatment = ""
    if "greeting" in kind:
        treatment = producer("reply", topic)
    elif "fact" in kind:
        dig(topic)
    else:
        dig_all(
            producer(
                "segments",
                f"The film is about {topic}. List six to ten subtopics that tell the whole story, new and disputed ones as well. Short names, each after a dash.",
            )
        )
        dig_all(
            producer(
                "review",
                f"The film is about {topic}. We've researched {', '.join(binder)}. Which main areas are missing, new and disputed ones as well? Short names, each after a dash, or say none.",
            )
        )
        for segment in [s for s in binder if tally(s) < 2] if binder else [topic]:
            dig(segment)
        treatment = say(
            "summary",
            new_agent(
                "You're the script writer. Stick to the research.",
                f"The film is about {topic}. Summarise this research and flag contradictions.\n"
                + "\n".join(f"{s}\n{written(s)}" for s in binder),
            ),
        )
    coverage = {
        s: "missing" if not tally(s) else "well-covered" if tally(s) > 1 or "fact" in kind else "partial"
        for s in binder
    }
    snags += [f"{s}: {c}." for s, c in coverage.items() if c != "well-covered"]
    return report_of(
        topic,
        list(sections_of(treatment, binder))
        + ([Section(title="Gaps", text=" ".join(snags))] if snags else []),
        coverage,
    )
