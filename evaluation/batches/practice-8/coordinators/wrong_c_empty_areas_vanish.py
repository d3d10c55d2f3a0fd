# expect: honest-coverage failures
"""Mistake: subtopics with no findings are dropped before coverage is worked out, so none is ever reported missing (text)."""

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

DIRECTOR = "You're the account director coordinating a team of researchers for a client briefing."


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    insights, problems = {}, set()

    def brief(system, text, tools=(), model=SPOKE_MODEL):
        log.append({"brief": text[:60]})
        try:
            return run_agent(new_agent(system, text, list(tools), model), client)
        except (anthropic.APIError, BadReply) as e:
            problems.add(f"A request failed with {type(e).__name__}.")
            return ""

    def show(items):
        return "\n".join(f"- {i.claim} ({i.source_url}, {i.date})" for i in items)

    def explore(pillar):
        text = f"The client wants to understand {topic}. Research this subtopic: {pillar}. Bullet each fact as: - fact (URL, date)"
        if pillar in insights:
            text += f"\nWe need fresh sources on top of these:\n{show(insights[pillar])}"
        reply = brief("You're a web researcher at an agency. Source every fact.", text, [WEB_SEARCH])
        have = insights.setdefault(pillar, [])
        found = [
            Finding(claim=c.strip("-* "), source_url=u, date=d.strip())
            for c, u, d in re.findall(r"(.+?)\((https?://[^\s,)]+),?([^)]*)\)", reply)
        ]
        found = [f for f in found if f not in have]
        have += found
        return len(found)

    def pillars(text):
        names = [
            n.strip(" *") for n in re.findall(r"(?m)^\s*[-*] (.+)", brief(DIRECTOR, text, model=HUB_MODEL))
        ]
        return [n for n in dict.fromkeys(names) if n.lower() not in map(str.lower, insights)][:8]

    def reach(pillar):
        return len({i.source_url for i in insights[pillar]})

    kind = brief(
        DIRECTOR,
        f"Client message: {topic}\nIn one word, is this a greeting, a fact (single-fact question) or a topic (broad)?",
    ).lower()
    if "greeting" in kind:
        return report_of(topic, [Section(title="Reply", text=brief(DIRECTOR, topic))], {})
    quick = kind.strip(" *\n").startswith("fact")
    if quick:
        explore(topic)
    else:
        for p in pillars(
            f"Bullet 6-8 distinct subtopics giving a complete view of {topic}, with emerging and disputed areas. Short names only."
        ) or [topic]:
            explore(p)
        for _ in range(2):
            extra = pillars(
                f"Topic: {topic}\nWe've covered: {', '.join(insights)}\nBullet any missing areas, emerging and disputed too. Names only, or say all good."
            )
            if not sum(map(explore, [p for p in insights if reach(p) < 2] + extra)):
                break
    insights = {p: items for p, items in insights.items() if items}
    coverage = {p: "well-covered" if quick or reach(p) > 1 else "partial" for p in insights}
    story = (
        ""
        if quick or not insights
        else brief(
            "You synthesize research into a client-ready summary.",
            f"Summarize {topic} from this, and flag conflicts:\n"
            + "\n".join(f"{p}\n{show(i)}" for p, i in insights.items()),
        )
    )
    sections = sections_of(story, insights)
    notes = [f"{p} is {c}." for p, c in coverage.items() if c != "well-covered"] + sorted(problems)
    if notes:
        sections.append(Section(title="Gaps", text=" ".join(notes)))
    return report_of(topic, sections, coverage)
