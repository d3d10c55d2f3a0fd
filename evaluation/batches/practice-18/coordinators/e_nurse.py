# expect: pass
"""Ward nurse: triage, assess, reassess, hand over."""

import re
from concurrent.futures import ThreadPoolExecutor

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

CHARGE = "You coordinate a research team. You make sure that no part of a question is left unattended."
SEARCH = "You are a web search subagent. Chart only what a source actually says."
HANDOVER = "You are a synthesis subagent. You write a clear handover from the findings you are given."


def status(obs):
    return ["missing", "partial", "well-covered"][min(2, len({o.source_url for o in obs}))]


def chart(obs):
    return "\n".join(f"{o.claim} | {o.source_url} | {o.date}" for o in obs)


def coordinator(topic, client, log=None):
    log = [] if log is None else log

    def call(task, system, text, tools=(), model=SPOKE_MODEL):
        try:
            reply = run_agent(new_agent(system, text, list(tools), model), client)
        except (anthropic.APIError, BadReply) as error:
            log.append({"task": task, "error": str(error) or "failed"})
            return ""
        log.append({"task": task, "error": ""})
        return reply

    def areas(task, text):
        reply = call(
            task,
            CHARGE,
            text + "\nOne short name per line, each line starting with '- '. No commentary.",
            model=HUB_MODEL,
        )
        return [
            n.strip("* ") for n in re.findall(r"^- (.+)$", reply, re.M) if n.strip("*. ").lower() != "none"
        ]

    def assess(name, known=()):
        text = f"Research goal: {topic}\nYour subtopic: {name}\nChart each finding on its own line as: claim | source URL | date\nIf there is nothing, write NIL."
        if known:
            text += f"\nAlready charted:\n{chart(known)}\nThat is only one source. Find different ones."
        rows = re.findall(
            r"^(.+?)\|\s*(https?://[^\s|]+)\s*\|(.*)$", call(name, SEARCH, text, [WEB_SEARCH]), re.M
        )
        return [Finding(claim=c.strip("-| "), source_url=u, date=d.strip("| ")) for c, u, d in rows]

    triage = (
        call(
            "triage",
            CHARGE,
            f"Triage this query: {topic}\nReply with one word: CHAT if it needs no research, FACT if it asks for a single fact, BROAD otherwise.",
        )
        .strip("*` \n")
        .upper()
    )
    if triage.startswith("CHAT"):
        return report_of(topic, [Section(title="Reply", text=call("reply", CHARGE, topic))], {})
    if triage.startswith("FACT"):
        notes = {topic: assess(topic)}
        summary, coverage = "", {topic: "well-covered" if notes[topic] else "missing"}
    else:
        plan = areas(
            "plan",
            f"Topic: {topic}\nDivide it into five to eight subtopics that cover all of it, emerging and disputed areas included.",
        )
        notes = {n: [] for n in plan[:9] or [topic]}
        for shift in range(3):
            due = [n for n in notes if status(notes[n]) != "well-covered"]
            with ThreadPoolExecutor(6) as pool:
                fresh = list(pool.map(lambda n: assess(n, notes[n]), due))
            for n, obs in zip(due, fresh):
                notes[n] += [o for o in obs if o not in notes[n]]
            if shift == 0:
                for n in areas(
                    "review",
                    f"Topic: {topic}\nResearched so far: {'; '.join(notes)}\nWhich areas of the topic have we missed, including emerging or disputed ones? Say NONE if there are none.",
                ):
                    if len(notes) < 12 and n.lower() not in map(str.lower, notes):
                        notes[n] = []
            elif not any(fresh):
                break
        coverage = {n: status(o) for n, o in notes.items()}
        summary = (
            call(
                "handover",
                HANDOVER,
                f"Research goal: {topic}\nSummarise these findings and flag any that conflict, giving both sources.\n"
                + "\n".join(f"{n}:\n{chart(o)}" for n, o in notes.items() if o),
            )
            if any(notes.values())
            else ""
        )
    sections = sections_of(summary, notes)
    gaps = [f"{n}: {s}." for n, s in coverage.items() if s != "well-covered"] + [
        f"{r['task']} failed: {r['error']}" for r in log if r["error"]
    ]
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
