# expect: sources
"""Mistake: URLs are used to rate coverage, but the sections keep only the claims, so the report cites nothing."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

TEACHER = "You are a teacher coordinating helpers who prepare a class handout."


def parse(reply):
    return re.findall(
        r"Claim:\s*(.+)\n\s*Source:\s*(https?://\S+)\s*\n\s*Date:\s*(.+)", reply.replace("**", "")
    )


def coordinator(topic, client, log=None):
    log, problems, handout = [] if log is None else log, [], {}

    def ask(what, agent):
        log.append({"what": what})
        try:
            return run_agent(agent, client)
        except (anthropic.APIError, BadReply) as error:
            problems.append(f"The step '{what}' failed with {type(error).__name__}.")
            return ""

    def how_many(unit):
        return len({url for _, url, _ in handout[unit]})

    def in_full(unit):
        return "\n".join(f"Claim: {c}\nSource: {u}\nDate: {d}" for c, u, d in handout[unit])

    def homework(unit):
        text = f"The lesson is on {topic}. Please look up this part: {unit}.\nWrite three lines for each fact: Claim:, Source: (the URL) and Date:."
        if unit in handout:
            text += f"\nWe don't have two sources yet, so look for different ones. So far:\n{in_full(unit)}"
        found = parse(
            ask(unit, new_agent("You are a helper who looks things up online.", text, [WEB_SEARCH]))
        )
        handout[unit] = list(dict.fromkeys(handout.get(unit, []) + found))

    def set_units(what, text):
        for unit in re.findall(r"^\d+\. (.+)", ask(what, new_agent(TEACHER, text, model=HUB_MODEL)), re.M)[
            :12
        ]:
            if unit.lower() not in map(str.lower, handout):
                homework(unit)

    kind = ask(
        "sorting",
        new_agent(
            TEACHER,
            f"A pupil says: {topic}\nIs it a FACT question, a BROAD topic or a HELLO? One word, please.",
        ),
    ).upper()
    sections = []
    if "HELLO" in kind:
        sections.append(Section(title="Reply", text=ask("reply", new_agent(TEACHER, topic))))
    elif "FACT" in kind:
        homework(topic)
    else:
        set_units(
            "planning",
            f"The lesson is on {topic}. Number six to ten subtopics that cover every part of it, including new and disputed parts. Names only.",
        )
        set_units(
            "checking",
            f"The lesson is on {topic}. We have {', '.join(handout)}. Number any big areas we have missed, including new and disputed parts. Names only, or say 'nothing'.",
        )
        for unit in [u for u in handout if how_many(u) < 2] if handout else [topic]:
            homework(unit)
        sections.append(
            Section(
                title="Summary",
                text=ask(
                    "summary",
                    new_agent(
                        "You are a helper who writes summaries.",
                        f"The lesson is on {topic}. Summarise these facts and say where they clash.\n"
                        + "\n".join(f"{u}\n{in_full(u)}" for u in handout),
                    ),
                ),
            )
        )
    coverage = {
        u: "missing"
        if not how_many(u)
        else "well-covered"
        if how_many(u) > 1 or "FACT" in kind
        else "partial"
        for u in handout
    }
    sections += [
        Section(title=u, text=" ".join(claim for claim, _, _ in facts))
        for u, facts in handout.items()
        if facts
    ]
    problems += [f"{u} is {c}." for u, c in coverage.items() if c != "well-covered"]
    if problems:
        sections.append(Section(title="Gaps", text=" ".join(problems)))
    return report_of(topic, sections, coverage)
