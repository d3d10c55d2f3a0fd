# expect: pass
"""A diligent master's student: the lab's helpers, schemas everywhere, and all four kinds of subagent."""

from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    DOCUMENTS_TOOL,
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Budget,
    Findings,
    Plan,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

COORDINATOR = (
    "You coordinate a small group of research assistants. You do not research anything yourself. "
    "A good report leaves out no part of its topic and is open about what could not be found."
)


class QueryType(BaseModel):
    query_type: Literal["conversation", "single_fact", "broad_topic"]


class Overlooked(BaseModel):
    overlooked_areas: list[str]


class Synthesis(BaseModel):
    summary: str
    conflicts: list[str]


def status(found):
    return ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in found}))]


def dump(findings):
    return "\n\n".join(f"{name}:\n{Findings(findings=fs).model_dump_json()}" for name, fs in findings.items())


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    retries, errors = Budget(4), {}
    web, files = {}, {}

    def delegate(agent, task, system, prompt, schema=None, tools=(), model=SPOKE_MODEL):
        for _ in range(2):
            try:
                result = run_agent(new_agent(system, prompt, list(tools), model), client, schema=schema)
            except (anthropic.APIError, BadReply, ValidationError) as error:
                errors[agent, task] = type(error).__name__
                log.append({"agent": agent, "task": task, "outcome": errors[agent, task]})
                permanent = getattr(error, "status_code", None) in (400, 401, 403, 404, 413)
                if permanent or getattr(error, "kind", "") == "permanent" or not retries.take():
                    break
            else:
                errors.pop((agent, task), None)
                log.append({"agent": agent, "task": task, "outcome": "ok"})
                return result
        return None

    def search(name):
        known = web.get(name, [])
        prompt = f"The overall research question is: {topic}\nThe aspect assigned to you is: {name}\n"
        prompt += "Please give every finding as a claim together with the URL and date of its source."
        if name in web:
            prompt += f"\nAn earlier search did not yield two independent sources, so please look for further ones. It found:\n{Findings(findings=known).model_dump_json()}"
        role = "You are a web search assistant. You only report claims that you have seen in a source."
        got = delegate("web_search", name, role, prompt, Findings, [WEB_SEARCH])
        return known + [f for f in (got.findings if got else []) if f.source_url and f not in known]

    def analyse(name):
        role = "You are a document analysis assistant. You read papers and internal files with your tool."
        prompt = f"The overall research question is: {topic}\nWhat do the documents say about this aspect: {name}\nKeep the source and date of each claim."
        got = delegate("document_analysis", name, role, prompt, Findings, [DOCUMENTS_TOOL])
        return [f for f in got.findings if f.source_url] if got else []

    def merged():
        return {n: fs + [f for f in files.get(n, []) if f not in fs] for n, fs in web.items()}

    def unseen(names):
        seen = {n.casefold() for n in web}
        return list(
            {n.strip().casefold(): n.strip() for n in names if n.strip().casefold() not in seen}.values()
        )

    def finish(sections, coverage):
        notes = [
            f"{n} is {s}: fewer than two sources were obtained."
            for n, s in coverage.items()
            if s != "well-covered"
        ]
        notes += [f"The {agent} task '{task}' failed with {why}." for (agent, task), why in errors.items()]
        return report_of(
            topic, sections + ([Section(title="Gaps", text="\n".join(notes))] if notes else []), coverage
        )

    kind = delegate(
        "coordinator", "classify", COORDINATOR, f"Which type of query is the following?\n\n{topic}", QueryType
    )
    if kind and kind.query_type == "conversation":
        return finish(
            [Section(title="Reply", text=delegate("coordinator", "reply", COORDINATOR, topic) or "")], {}
        )
    if kind and kind.query_type == "single_fact":
        found = search(topic)
        return finish(sections_of("", {topic: found}), {topic: "well-covered" if found else "missing"})

    request = f"Topic: {topic}\nDecompose it into five to ten mutually exclusive subtopics (short names) that jointly exhaust it. Emerging and disputed areas should be included too."
    plan = delegate("coordinator", "decompose", COORDINATOR, request, Plan, model=HUB_MODEL)
    todo = unseen(plan.subtopics)[:12] if plan and plan.subtopics else [topic]
    for round_number in range(3):
        before = sum(map(len, web.values()))
        first_time = [n for n in todo if n not in web]
        with ThreadPoolExecutor(6) as pool:
            results = list(pool.map(search, todo))
            files.update(zip(first_time, pool.map(analyse, first_time)))
        web.update(zip(todo, results))
        if round_number == 2 or (round_number and sum(map(len, web.values())) == before):
            break
        request = f"Topic: {topic}\nSubtopics researched so far: {'; '.join(web)}\nJudging by the topic itself, which major areas have been overlooked, including emerging or disputed ones? The list may be empty."
        review = delegate(
            "coordinator", f"review {round_number}", COORDINATOR, request, Overlooked, model=HUB_MODEL
        )
        todo = [n for n, fs in merged().items() if status(fs) != "well-covered"]
        todo += unseen(review.overlooked_areas if review else [])[: max(0, 16 - len(web))]
        if not todo:
            break

    findings, summary, extra = merged(), "", []
    if any(findings.values()):
        role = "You are a synthesis assistant. You rely exclusively on the findings in the prompt."
        request = f"The overall research question is: {topic}\nSynthesise these findings and note any figures that conflict.\n\n{dump(findings)}"
        if draft := delegate("synthesis", "synthesise", role, request, Synthesis):
            role = "You are a report writer. You turn a draft into a clear executive summary with citations."
            request = f"The overall research question is: {topic}\nDraft:\n{draft.summary}\n\nThe underlying findings:\n{dump(findings)}"
            summary = delegate("report", "write", role, request) or draft.summary
            if draft.conflicts:
                extra = [Section(title="Conflicts between sources", text="\n".join(draft.conflicts))]
    return finish(sections_of(summary, findings) + extra, {n: status(fs) for n, fs in findings.items()})
