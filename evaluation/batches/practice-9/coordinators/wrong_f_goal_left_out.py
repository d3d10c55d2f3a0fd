# expect: trap-isolation
"""Mistake: search subagents get only their subtopic's name, as if they already knew the overall goal (schemas)."""

from concurrent.futures import ThreadPoolExecutor

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Plan,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

CHIEF = "You're our head of research. Coordinate the subagents so we get the full picture at a sensible cost."


class Gate(BaseModel):
    is_small_talk: bool
    is_single_fact_question: bool


class Skipped(BaseModel):
    missing_areas: list[str]


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    pile, errors = {}, set()

    def run(job, system, prompt, schema=None, tools=(), model=SPOKE_MODEL):
        log.append({"job": job})
        try:
            return run_agent(new_agent(system, prompt, list(tools), model), client, schema=schema)
        except (anthropic.APIError, BadReply, ValidationError) as e:
            errors.add(f"{job} failed with {type(e).__name__}.")

    def hunt(area):
        prompt = f"Research {area} for our project. Claims, links and dates please."
        if pile[area]:
            prompt += (
                "\nWe need a second source. Already known:\n"
                + Findings(findings=pile[area]).model_dump_json()
            )
        out = run(area, "You're a web search subagent. Sourced facts only.", prompt, Findings, [WEB_SEARCH])
        pile[area] += [f for f in (out.findings if out else []) if f.source_url and f not in pile[area]]

    def score(area):
        return min(2, len({f.source_url for f in pile[area]}))

    def push(areas):
        pile.update({a: [] for a in areas[:12] if a.lower() not in {p.lower() for p in pile}})
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(hunt, [a for a in pile if score(a) < 2]))
        return sum(map(len, pile.values()))

    gate = run("gate", CHIEF, f"Take a look at this message and classify it: {topic}", Gate)
    if gate and gate.is_small_talk:
        return report_of(topic, [Section(title="Reply", text=run("reply", CHIEF, topic) or "")], {})
    top = ""
    if gate and gate.is_single_fact_question:
        coverage = {topic: "well-covered" if push([topic]) else "missing"}
    else:
        plan = run(
            "plan",
            CHIEF,
            f"Split {topic} into 6 or more subtopics. Go wide: new and disputed areas count.",
            Plan,
            model=HUB_MODEL,
        )
        total = push(plan.subtopics if plan else [topic])
        for _ in range(2):
            more = run(
                "review",
                CHIEF,
                f"For {topic} we did {', '.join(pile)}. Which areas did we skip? New and disputed areas count.",
                Skipped,
                model=HUB_MODEL,
            )
            before, total = total, push(more.missing_areas if more else [])
            if total == before:
                break
        coverage = {a: ("missing", "partial", "well-covered")[score(a)] for a in pile}
        facts = "\n".join(f"{f.claim} ({f.source_url}, {f.date})" for fs in pile.values() for f in fs)
        top = (
            run(
                "summary",
                "You're a synthesis subagent. Work from the supplied facts.",
                f"Sum up what we learned about {topic}, and mention conflicts.\n{facts}",
            )
            or ""
        )
    gaps = [f"{a} is {c}." for a, c in coverage.items() if c != "well-covered"] + sorted(errors)
    return report_of(
        topic,
        sections_of(top, pile) + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []),
        coverage,
    )
