# expect: pass
# Stayed close to the lessons, but put everything in one file.
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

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

HUB_PROMPT = "You are the coordinator of a research team. A good report covers the whole topic, cites each claim and admits its gaps."


class Kind(BaseModel):
    kind: Literal["greeting", "one_fact", "broad_topic"]


class Omissions(BaseModel):
    missing_areas: list[str]


def rate(found):
    return ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in found if f.source_url}))]


def coordinator(topic, client, log=None):
    log = [] if log is None else log

    def delegate(task, system, prompt, schema=None, tools=(), model=SPOKE_MODEL):
        try:
            result = run_agent(new_agent(system, prompt, list(tools), model), client, schema=schema)
        except (anthropic.APIError, BadReply, ValidationError) as error:
            log.append({"task": task, "error": str(error)})
            return None
        log.append({"task": task, "error": None})
        return result

    def gather(subtopic, known=()):
        brief = f"Research goal: {topic}\nYour subtopic: {subtopic}\nReturn each finding as a claim with its source URL and date."
        if known:
            brief += f"\nWe already know this, and need a second source:\n{Findings(findings=known).model_dump_json()}"
        reply = delegate(
            subtopic,
            "You are a web search subagent. Report only what your sources say.",
            brief,
            Findings,
            [WEB_SEARCH],
        )
        return [f for f in reply.findings if f.source_url and f not in known] if reply else []

    def finish(sections, coverage):
        notes = [f"{name} is {status}." for name, status in coverage.items() if status != "well-covered"]
        notes += [f"Failed ({row['task']}): {row['error']}" for row in log if row["error"]]
        if notes:
            sections = [*sections, Section(title="Gaps", text="\n".join(notes))]
        return report_of(topic, sections, coverage)

    kind = delegate("select", HUB_PROMPT, f"Which kind of query is this?\nQuery: {topic}", Kind)
    if kind and kind.kind == "greeting":
        return finish([Section(title="Reply", text=delegate("reply", HUB_PROMPT, topic) or "Hello.")], {})
    if kind and kind.kind == "one_fact":
        found = gather(topic)
        return finish(sections_of("", {topic: found}), {topic: "well-covered" if found else "missing"})

    plan = delegate(
        "plan",
        HUB_PROMPT,
        f"Topic: {topic}\nDivide it into 5 to 9 subtopics with short names that together cover all of it, including emerging and disputed areas.",
        Plan,
        model=HUB_MODEL,
    )
    findings = {name: [] for name in (plan.subtopics[:12] if plan else [topic])}
    for round_number in range(3):
        gaps = [name for name in findings if rate(findings[name]) != "well-covered"]
        with ThreadPoolExecutor(6) as pool:
            batches = list(pool.map(lambda name: gather(name, findings[name]), gaps))
        for name, batch in zip(gaps, batches):
            findings[name] += batch
        if round_number == 2 or not any(batches):
            break
        review = delegate(
            "review",
            HUB_PROMPT,
            f"Topic: {topic}\nSubtopics researched: {'; '.join(findings)}\nWhich areas of the topic are missing? Include emerging and disputed areas.",
            Omissions,
            model=HUB_MODEL,
        )
        for name in review.missing_areas if review else []:
            if len(findings) < 12 and name.lower() not in map(str.lower, findings):
                findings[name] = []
    summary = ""
    if any(findings.values()):
        evidence = "\n".join(
            f"{name}: {Findings(findings=found).model_dump_json()}"
            for name, found in findings.items()
            if found
        )
        summary = (
            delegate(
                "synthesis",
                "You are a synthesis subagent. Use only the findings you are given.",
                f"Research goal: {topic}\nSummarise the findings and point out conflicts between sources.\n{evidence}",
            )
            or ""
        )
    return finish(sections_of(summary, findings), {name: rate(found) for name, found in findings.items()})
