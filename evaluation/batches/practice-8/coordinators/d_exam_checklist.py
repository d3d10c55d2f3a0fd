# expect: pass
"""An exam candidate's version: run_agent with schemas, four kinds of subagent, one comment per exam trap."""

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

HUB = (
    "You are the coordinator in a hub-and-spoke research system. You own decomposition, delegation and "
    "aggregation. Success means a cited report that spans the entire question and is open about its gaps."
)
ROLES = {
    "web_search": ("You are the web search spoke. Stay inside your assigned scope.", [WEB_SEARCH]),
    "document_analysis": (
        "You are the document analysis spoke. Read our files with your tool.",
        [DOCUMENTS_TOOL],
    ),
    "synthesis": ("You are the synthesis spoke. Merge the supplied findings and add nothing.", []),
    "report": ("You are the report spoke. You write the reader-facing text from supplied material.", []),
}


class Complexity(BaseModel):
    level: Literal["no_research", "single_fact", "broad_research"]


class ScopeGaps(BaseModel):
    unassigned_areas: list[str]


class FrontMatter(BaseModel):
    executive_summary: str
    conflicts: list[str]


def as_json(findings):
    return Findings(findings=findings).model_dump_json()


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    retries, problems = Budget(4), []

    # Trap 3: everything is invoked from here, so there is one log and one policy.
    def invoke(who, label, prompt, schema=None, model=SPOKE_MODEL):
        system, tools = ROLES.get(who, (HUB, []))
        for attempt in (1, 2):
            try:
                agent = (
                    new_agent(system, prompt, tools, model)
                    if tools
                    else new_agent(system, prompt, model=model)
                )
                result = run_agent(agent, client, schema=schema) if schema else run_agent(agent, client)
                log.append({"agent": who, "task": label, "try": attempt, "outcome": "ok"})
                return result
            except anthropic.APIError as error:
                status = getattr(error, "status_code", 500)
                kind = "transient" if status >= 500 or status in (408, 409, 429) else "permanent"
            except BadReply as error:
                kind = error.kind
            except ValidationError:
                kind = "transient"
            log.append({"agent": who, "task": label, "try": attempt, "outcome": kind})
            if kind != "transient" or attempt == 2 or not retries.take():
                break
        problems.append(f"The {who} task '{label}' failed ({kind}).")
        return None

    def collect(who, name, known=None):
        prompt = f"Overall research goal: {topic}\nAssigned subtopic: {name}\n"
        prompt += "Return each finding as a claim with its source URL and publication date."
        if known is not None:
            prompt += f"\nGap: an earlier search gave fewer than two sources. Find others.\nAlready known: {as_json(known)}"
        result = invoke(who, name, prompt, Findings)
        return None if result is None else [f for f in result.findings if f.source_url]

    # Trap 4: dynamic selection.
    size = invoke("hub", "select", f"How much research does this query need?\nQuery: {topic}", Complexity)
    if size and size.level == "no_research":
        reply = invoke("hub", "reply", topic)
        return report_of(topic, [Section(title="Reply", text=reply or problems[-1])], {})
    if size and size.level == "single_fact":
        found = collect("web_search", topic)
        if not found:
            return report_of(
                topic,
                [Section(title="Gaps", text=" ".join(problems) or "No source found.")],
                {topic: "missing"},
            )
        return report_of(topic, sections_of("", {topic: found}), {topic: "well-covered"})

    web, files, failed = {}, {}, set()

    def add(names):
        for name in map(str.strip, names):
            if name and name.lower() not in map(str.lower, web):
                web[name] = []

    def status(name):
        count = len({f.source_url for f in web[name] + files.get(name, [])})
        return ["missing", "partial", "well-covered"][min(count, 1 if name in failed else 2)]

    def work(name):
        first = name not in files
        found = collect("web_search", name, None if first else web[name])  # never the internal files
        if first:
            files[name] = collect("document_analysis", name) or []
        if found is None:
            failed.add(name)
        new = [f for f in found or [] if f not in web[name]]
        web[name] += new
        return len(new)

    plan = invoke(
        "hub",
        "decompose",
        f"Decompose into 6-9 non-overlapping subtopics with short names. Span the full "
        f"breadth, emerging and disputed areas included.\nTopic: {topic}",
        Plan,
        HUB_MODEL,
    )
    add(plan.subtopics if plan else [topic])
    for round_ in range(3):
        todo = [n for n in list(web)[:14] if status(n) != "well-covered" and n not in failed]
        with ThreadPoolExecutor(6) as pool:
            gained = sum(pool.map(work, todo))
        if round_ and not gained:
            break
        # Trap 1: compare with the topic, not with the plan.
        review = invoke(
            "hub",
            "evaluate",
            f"Topic: {topic}\nAssigned so far: {'; '.join(web)}\nWhich major areas of "
            "the topic has nobody been assigned? Count emerging or disputed ones. Empty list if none.",
            ScopeGaps,
            HUB_MODEL,
        )
        add(review.unassigned_areas if review else [])

    findings = {n: web[n] + files.get(n, []) for n in web}
    coverage = {n: status(n) for n in web}
    sections = []
    if any(findings.values()):
        # Trap 2: nothing is inherited.
        context = f"Overall research goal: {topic}\n" + "\n".join(
            f"{n}: {as_json(f)}" for n, f in findings.items() if f
        )
        draft = (
            invoke("synthesis", "synthesise", f"{context}\nSynthesise these findings, keeping attribution.")
            or ""
        )
        front = invoke(
            "report",
            "write",
            f"{context}\n<draft>{draft}</draft>\nWrite the executive summary and "
            "list any conflicts between sources, giving both values.",
            FrontMatter,
        )
        sections = list(sections_of(front.executive_summary if front else draft, findings))
        if front and front.conflicts:
            sections.append(Section(title="Conflicts between sources", text="\n".join(front.conflicts)))
    notes = [f"{n} is {s}." for n, s in coverage.items() if s != "well-covered"] + problems
    if notes:
        sections.append(Section(title="Gaps", text="\n".join(notes)))
    return report_of(topic, sections, coverage)
