# expect: six-energy unseen-topics trap-narrow
"""Mistake: to save money, only the first four subtopics are ever researched; the rest stay missing (text)."""

import re

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Section,
    new_agent,
    report_of,
    run_agent,
)

MOST_SUBTOPICS = 4  # searches cost money
FOREMAN = "You're the coordinator of a few research helpers working for a small business. Be thorough and straight with me."


def web_addresses(rows):
    return sorted({a.rstrip(".,") for a in re.findall(r"https?://[^\s)\]>]+", " ".join(rows))})


def coordinator(topic, client, log=None):
    book, troubles, jobs, pages = [] if log is None else log, [], {}, []

    def tell(what, who, words, tools=(), model=SPOKE_MODEL):
        book.append({"what": what})
        try:
            return run_agent(new_agent(who, words, list(tools), model), client)
        except (anthropic.APIError, BadReply) as e:
            troubles.append(f"{what} failed: {type(e).__name__}")
            return ""

    def pencil_in(reply):
        for name in re.findall(r"(?m)^\s*(?:\d+[.)]|-)\s+(.+)", reply):
            if name.strip(" *").lower() not in [j.lower() for j in jobs]:
                jobs[name.strip(" *")] = []

    def do_rounds(again=False):
        gained = 0
        for job in list(jobs)[:MOST_SUBTOPICS]:
            if len(web_addresses(jobs[job])) < 2:
                words = f"I want to know about {topic}. Look into {job} for me. One fact to a line, with its URL and date on that line."
                if again:
                    words += "\nI need more sources than what I've got:\n" + "\n".join(jobs[job])
                rows = [
                    r
                    for r in tell(
                        job, "You're a helper who searches the web.", words, [WEB_SEARCH]
                    ).splitlines()
                    if web_addresses([r]) and r not in jobs[job]
                ]
                jobs[job] += rows
                gained += len(rows)
        return gained

    sort = tell(
        "sorting",
        FOREMAN,
        f"{topic}\n\nIs that a greeting, a quick one-fact question, or a big topic? Say greeting, quick or big, that's all.",
    ).lower()
    if "greeting" in sort:
        pages.append(Section(title="Reply", text=tell("reply", FOREMAN, topic)))
    elif "quick" in sort:
        jobs[topic] = []
        do_rounds()
    else:
        pencil_in(
            tell(
                "plan",
                FOREMAN,
                f"List six to eight separate subtopics covering the whole of {topic}, emerging and disputed ones as well. "
                "Numbered, names only.",
                model=HUB_MODEL,
            )
            or f"1. {topic}"
        )
        do_rounds()
        for _ in range(2):
            pencil_in(
                tell(
                    "check",
                    FOREMAN,
                    f"The topic is {topic} and my list is {', '.join(jobs)}. What areas are missing, emerging and disputed as "
                    "well? Numbered, names only, or tell me it's fine.",
                    model=HUB_MODEL,
                )
            )
            if not do_rounds(again=True):
                break
        if any(jobs.values()):
            pages.append(
                Section(
                    title="Summary",
                    text=tell(
                        "summary",
                        "You're a helper who sums up research.",
                        f"Sum this up on {topic} and tell me "
                        "if sources conflict.\n" + "\n".join(sum(jobs.values(), [])),
                    ),
                )
            )
    enough = 1 if "quick" in sort else 2
    coverage = {
        j: "well-covered" if len(web_addresses(r)) >= enough else "partial" if r else "missing"
        for j, r in jobs.items()
    }
    pages += [Section(title=j, text="\n".join(r), sources=web_addresses(r)) for j, r in jobs.items() if r]
    troubles += [f"{j} is {c}" for j, c in coverage.items() if c != "well-covered"]
    if troubles:
        pages.append(Section(title="Gaps", text="\n".join(troubles)))
    return report_of(topic, pages, coverage)
