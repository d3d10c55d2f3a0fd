# expect: trap-pipeline
"""Mistake: there is no selection step, so a one-fact question goes through planning, searchers and synthesis (text)."""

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

TEACHER = (
    "You are coordinating a group research project. Share the work out fairly and see that it is all covered."
)


def dashes(text):
    return [line.strip()[2:].strip(" *") for line in text.splitlines() if line.strip().startswith("- ")]


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    work, mishaps = {}, {}

    def tell(job, role, words, tools=(), model=SPOKE_MODEL):
        try:
            said = run_agent(new_agent(role, words, list(tools), model), client)
            mishaps.pop(job, None)
        except (anthropic.APIError, BadReply) as mishap:
            said, mishaps[job] = "", str(mishap)
        log.append({"job": job, "done": job not in mishaps})
        return said

    def written(part):
        return "\n".join(f"- {f.claim} (source: {f.source_url}, date: {f.date})" for f in work[part])

    def grade(part):
        return {0: "missing", 1: "partial"}.get(len({f.source_url for f in work[part]}), "well-covered")

    def homework(parts):
        for part in parts[:10]:
            if part.lower() not in ["none", *(p.lower() for p in work)]:
                work[part] = []
        learned = 0
        for part in [p for p in work if grade(p) != "well-covered"]:
            words = f"Our project is on {topic}. Your part is {part}. Write each fact on its own line as:\n- the fact (source: URL, date: DATE)"
            if work[part]:
                words += f"\nWe know these already but need a second source:\n{written(part)}"
            said = tell(
                part,
                "You look things up on the web and always say where you found them.",
                words,
                [WEB_SEARCH],
            )
            for claim, url, date in re.findall(r"(.+?)\s*\([Ss]ource: (\S+?),? [Dd]ate: ([^)]*)\)", said):
                fact = Finding(claim=claim.strip("- "), source_url=url, date=date)
                if fact not in work[part]:
                    work[part].append(fact)
                    learned += 1
        return learned

    homework(
        dashes(
            tell(
                "plan",
                TEACHER,
                f"Our project is on {topic}. Split it into at least five subtopics covering the lot, even the new or disputed bits. Names only, each on a line starting with '- '.",
                model=HUB_MODEL,
            )
        )
        or [topic]
    )
    for _ in range(2):
        forgot = tell(
            "check",
            TEACHER,
            f"Our project is on {topic}. We did {', '.join(work)}. Did we forget any area, even a new or disputed one? Put each forgotten name on a line starting with '- ', or just say no.",
            model=HUB_MODEL,
        )
        if not homework(dashes(forgot)):
            break
    facts = "\n".join(f"{p}\n{written(p)}" for p in work if work[p])
    intro = (
        tell(
            "summary",
            "You write up the group's findings using their notes alone.",
            f"Our project is on {topic}. Summarise the notes and say where sources disagree.\n{facts}",
        )
        if facts
        else ""
    )
    coverage = {p: grade(p) for p in work}
    sections = list(sections_of(intro, work))
    gaps = [f"{p}: {g}" for p, g in coverage.items() if g != "well-covered"] + [
        f"{j} failed: {m}" for j, m in mishaps.items()
    ]
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
