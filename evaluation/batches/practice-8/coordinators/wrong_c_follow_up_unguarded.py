# expect: failures
"""Mistake: the first searches are protected but the follow-up searches are not, so a lasting failure ends the run (text)."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

COORD = "You are a coordinator. You organise research for a university essay and want every side of the question covered."
LOOKER = "You look things up online for a student and give real sources."


def parse(text):
    rows = [[part.strip("-* ") for part in line.split("::")] for line in text.splitlines()]
    return [tuple(row) for row in rows if len(row) == 3 and row[1].startswith("http")]


def lines(rows):
    return "\n".join(" :: ".join(row) for row in rows)


def names(text):
    return [n.strip(" *.") for n in re.findall(r"(?m)^\s*\d+\.\s*(.+)", text)]


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    notes, errors, sections = {}, [], []

    def careful(label, agent):
        log.append({"step": label})
        try:
            return run_agent(agent, client)
        except (anthropic.APIError, BadReply) as e:
            errors.append(f"{label} failed because of {type(e).__name__}")
            return ""

    def searcher(sub, more=""):
        return new_agent(
            LOOKER,
            f"My essay is on {topic}. Find facts about {sub}. Put each on a line as fact :: url :: date\n{more}",
            [WEB_SEARCH],
        )

    def first_search(subs):
        for sub in subs:
            if sub.lower() not in [s.lower() for s in notes]:
                notes[sub] = parse(careful(sub, searcher(sub)))

    def urls(sub):
        return sorted({row[1] for row in notes[sub]})

    kind = careful(
        "kind",
        new_agent(
            COORD,
            f"Is this a GREETING, a SIMPLE one-fact question or a BROAD topic? Only say which.\n{topic}",
        ),
    ).upper()
    need = 1 if "SIMPLE" in kind else 2
    if "GREETING" in kind:
        sections.append({"title": "Reply", "text": careful("reply", new_agent(COORD, topic)), "sources": []})
    elif need == 1:
        first_search([topic])
    else:
        first_search(
            names(
                careful(
                    "plan",
                    new_agent(
                        COORD,
                        f"Number 6 to 8 different subtopics that cover all of {topic}, even emerging or disputed "
                        "ones. Short names only.",
                        model=HUB_MODEL,
                    ),
                )
            )
            or [topic]
        )
        for _ in range(2):
            before = sum(map(len, notes.values()))
            for sub in [s for s in notes if len(urls(s)) < 2]:
                log.append({"step": f"more on {sub}"})
                reply = run_agent(
                    searcher(sub, f"I need more sources. I already have:\n{lines(notes[sub])}"), client
                )
                notes[sub] += [row for row in parse(reply) if row not in notes[sub]]
            first_search(
                names(
                    careful(
                        "check",
                        new_agent(
                            COORD,
                            f"Topic: {topic}\nI did: {', '.join(notes)}\nNumber any areas I missed, even emerging or "
                            "disputed ones (short names only), or say none.",
                            model=HUB_MODEL,
                        ),
                    )
                )[:8]
            )
            if sum(map(len, notes.values())) == before:
                break
        if any(notes.values()):
            text = careful(
                "summary",
                new_agent(
                    "You combine a student's notes into a summary.",
                    f"Summarise my notes on {topic} and say if sources "
                    "conflict.\n" + "\n".join(f"{s}\n{lines(r)}" for s, r in notes.items()),
                ),
            )
            sections.append({"title": "Summary", "text": text, "sources": []})
    coverage = {
        s: "well-covered" if len(urls(s)) >= need else "partial" if urls(s) else "missing" for s in notes
    }
    sections += [{"title": s, "text": lines(r), "sources": urls(s)} for s, r in notes.items() if r]
    weak = [f"{s} is {c}" for s, c in coverage.items() if c != "well-covered"]
    if weak or errors:
        sections.append({"title": "Gaps", "text": "\n".join(weak + errors), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": 1 - len(weak) / max(1, len(coverage)),
    }
