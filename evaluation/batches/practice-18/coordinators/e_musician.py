# expect: pass
"""Musician: a decorator conducts; findings come back with slashes, like a chord chart."""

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

CONDUCTOR = "You are the coordinator of an ensemble of research subagents. Every part of the topic should be heard, and every source credited."


def coordinator(topic, client):
    takes, score = [], {}

    def conducted(part):
        def play(*args):
            try:
                sound, fluff = run_agent(part(*args), client), ""
            except (anthropic.APIError, BadReply) as e:
                sound, fluff = "", repr(e)
            takes.append((args[0] if part.__name__ == "solo" else part.__name__, fluff))
            return sound

        return play

    chart = lambda p: "\n".join(f"{f.claim} // {f.date} // {f.source_url}" for f in score[p])
    credits = lambda p: len({f.source_url for f in score[p]})

    @conducted
    def listen():
        return new_agent(
            CONDUCTOR,
            f"Query: {topic}\nIs it a hello, a single fact, or a wide subject? Answer with one word in bold: **hello**, **single** or **wide**.",
        )

    @conducted
    def answer():
        return new_agent(CONDUCTOR, topic)

    @conducted
    def arrange():
        ask = (
            f"We've researched: {' / '.join(score)}\nWhich areas of the topic are missing? Write none if it's complete."
            if score
            else "Arrange the whole topic into five to eight subtopics."
        )
        return new_agent(
            CONDUCTOR,
            f"Topic: {topic}\n{ask} Bring in emerging and disputed areas too. Write the short names on a single line, separated by ' / ', and nothing else.",
            model=HUB_MODEL,
        )

    @conducted
    def solo(p):
        reprise = (
            f"\nWe already have this from one source; find a different one:\n{chart(p)}" if score[p] else ""
        )
        return new_agent(
            "You are a web search subagent. Don't improvise; follow the sources.",
            f"The overall theme is {topic}.\nYour subtopic: {p}\nOne finding to a line, written as: claim // date // URL{reprise}",
            [WEB_SEARCH],
        )

    @conducted
    def finale():
        return new_agent(
            "You are a synthesis subagent. Blend only the findings you're given.",
            f"The overall theme is {topic}.\nWrite a summary, and mention where sources clash.\n"
            + "\n".join(f"{p}\n{chart(p)}" for p in score),
        )

    def rehearse(p):
        score.setdefault(p, [])
        new = [
            f
            for c, d, u in re.findall(r"(.+?) // (.*?) // (http\S+)", solo(p))
            if (f := Finding(claim=c.lstrip("- "), source_url=u, date=d)) not in score[p]
        ]
        score[p] += new
        return new

    mood, notes = listen().lower(), ""
    if "hello" in mood:
        notes = answer()
    elif "single" in mood:
        rehearse(topic)
    else:
        for verse in (1, 2):
            line = max(arrange().strip().splitlines() or [""], key=lambda s: s.count(" / "))
            for p in [x.strip("*. ") for x in line.split(" / ") if x.strip("*. ")] or (
                [] if score else [topic]
            ):
                if len(score) < 12 and p.lower() not in ["none", *map(str.lower, score)]:
                    rehearse(p)
        for repeat in (1, 2):
            if not any([rehearse(p) for p in score if credits(p) < 2]):
                break
        notes = finale() if any(score.values()) else ""
    coverage = {
        p: "missing"
        if not credits(p)
        else "well-covered"
        if credits(p) > 1 or "single" in mood
        else "partial"
        for p in score
    }
    rests = [f"{p}: {c}" for p, c in coverage.items() if c != "well-covered"] + [
        f"{t} failed: {e}" for t, e in takes if e
    ]
    return report_of(
        topic,
        sections_of(notes, score) + ([Section(title="Gaps", text="\n".join(rests))] if rests else []),
        coverage,
    )
