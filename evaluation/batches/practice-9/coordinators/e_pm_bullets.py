# expect: pass
"""Product manager: prompts read like emails to colleagues, replies are ordinary bullet lists."""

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

TEAM_LEAD = (
    "You lead and coordinate a desk research team. Success looks like a briefing that a stakeholder can't poke "
    "holes in: nothing important left out, and a source behind every point."
)
ANALYST = "You're a desk researcher with access to web search. Accuracy matters more than volume."
COMMS = "You write stakeholder briefings from research that other people have done."


def bullets(reply):
    return [m.replace("**", "").strip() for m in re.findall(r"^\s*(?:[-*•]|\d+[.)])\s+(.+)", reply, re.M)]


def themes_in(reply):
    themes = [re.split(r":| [-–—] ", b)[0].strip(" .") for b in bullets(reply)]
    return [t for t in themes if t and not t.lower().startswith(("none", "nothing"))]


def points_in(reply):
    points = []
    for b in bullets(reply):
        link = re.search(r"https?://[^\s)\]>]+", b)
        if link:
            claim = re.sub(r"[\s(\[<]*(source:?)?[\s(\[<\]]*$", "", b[: link.start()], flags=re.I)
            points.append(
                Finding(
                    claim=claim or b,
                    source_url=link.group().rstrip(".,;"),
                    date=b[link.end() :].strip(" ,;.()[]>"),
                )
            )
    return points


def as_bullets(points):
    return "\n".join(f"- {p.claim} (Source: {p.source_url}, {p.date})" for p in points)


def rag_status(points):
    sources = len({p.source_url for p in points})
    if sources == 0:
        return "missing"
    return "partial" if sources == 1 else "well-covered"


def coordinator(topic, client, log=None):
    if log is None:
        log = []
    board, blockers = {}, {}

    def ask(task, who, message, model=SPOKE_MODEL):
        try:
            reply = run_agent(new_agent(who, message, [WEB_SEARCH] if who == ANALYST else [], model), client)
        except (anthropic.APIError, BadReply) as problem:
            blockers[task] = type(problem).__name__
            log.append({"task": task, "result": "blocked"})
            return ""
        blockers.pop(task, None)
        log.append({"task": task, "result": "done"})
        return reply

    def look_into(theme, context=""):
        return points_in(
            ask(
                theme,
                ANALYST,
                (
                    f"For context, we're putting together a briefing on {topic}.\n\nCould you look into this piece: {theme}\n\n{context}"
                    "I'd like a bullet list back, one point per bullet, each ending in (Source: full URL, date). "
                    "If there's nothing out there, just tell me."
                ),
            )
        )

    def staff(themes):
        for theme in themes[:9]:
            if theme.lower() not in [t.lower() for t in board]:
                board[theme] = look_into(theme)

    size = ask(
        "sizing",
        TEAM_LEAD,
        (
            f"This just came in: \"{topic}\"\n\nT-shirt size it for me. ZERO if it's only a hello or thanks, SMALL if it's a quick "
            "factual question, LARGE if it needs proper research from several angles. One word is all I need."
        ),
    )
    size = (re.findall(r"ZERO|SMALL|LARGE", size.upper()) or ["LARGE"])[0]
    if size == "ZERO":
        return report_of(topic, [Section(title="Reply", text=ask("reply", TEAM_LEAD, topic))], {})

    overview = ""
    if size == "SMALL":
        staff([topic])
        coverage = {topic: "well-covered" if board[topic] else "missing"}
    else:
        staff(
            themes_in(
                ask(
                    "kickoff",
                    TEAM_LEAD,
                    (
                        f"We need a briefing on {topic}. What are the six to eight themes we should split it into? I want the full landscape, "
                        "so include anything emerging or contentious. A flat bullet list of short names, no descriptions."
                    ),
                    HUB_MODEL,
                )
            )
            or [topic]
        )
        covered = "\n".join(f"- {t}" for t in board)
        staff(
            themes_in(
                ask(
                    "sense check",
                    TEAM_LEAD,
                    (
                        f"Quick sense check on our briefing on {topic}. We've looked at:\n{covered}\n\nWhat major themes would a stakeholder say "
                        'we\'ve missed, emerging or contentious ones included? Bullet just the missed names, or reply "All good".'
                    ),
                    HUB_MODEL,
                )
            )
        )
        for theme, points in board.items():  # one follow-up each, then we ship
            if rag_status(points) != "well-covered":
                context = "We don't have any sources on it yet, so please cast the net wider.\n\n"
                if points:
                    context = f"Here's what we know already:\n{as_bullets(points)}\n\nIt rests on a single source, so I'm after additional ones.\n\n"
                points += [p for p in look_into(theme, context) if p not in points]
        coverage = {t: rag_status(p) for t, p in board.items()}
        research = "\n\n".join(f"{t}\n{as_bullets(p)}" for t, p in board.items() if p)
        if research:
            overview = ask(
                "overview",
                COMMS,
                f"Please draft the top-line summary for our briefing on {topic}. Stick to the findings below, and be upfront where the numbers don't line up.\n\n{research}",
            )

    sections = list(sections_of(overview, {t: p for t, p in board.items() if p}))
    caveats = [f"- {t}: {c}" for t, c in coverage.items() if c != "well-covered"]
    caveats += [f"- Work on {t} failed ({why})" for t, why in blockers.items()]
    if caveats:
        sections.append(Section(title="Gaps", text="\n".join(caveats)))
    return report_of(topic, sections, coverage)
