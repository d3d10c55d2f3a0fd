# expect: refinement honest-coverage
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    DOCUMENTS_TOOL,
    HUB_MODEL,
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

HUB_PROMPT = (
    "You are the coordinator of a research team. A good report covers the whole topic, "
    "cites a source for every claim and is honest about what is missing."
)
ROLES = {
    "web_search": ("You are a web search subagent. Report only what your sources say.", [WEB_SEARCH]),
    "document_analysis": (
        "You are a document analysis subagent. Report what the documents say.",
        [DOCUMENTS_TOOL],
    ),
}


class Selection(BaseModel):
    agents: list[Literal["web_search", "document_analysis", "synthesis", "report"]]


class Omissions(BaseModel):
    missing_areas: list[str]


def rate(findings):
    count = len({f.source_url for f in findings if f.source_url})
    return "well-covered" if count >= 2 else "partial" if count else "missing"


def coordinator(topic, client, log=None):
    log = [] if log is None else log

    def delegate(task, agent, schema=None):
        try:
            result = run_agent(agent, client, schema=schema)
        except (anthropic.APIError, BadReply, ValidationError) as error:
            log.append({"task": task, "error": str(error)})
            return None
        log.append({"task": task, "error": ""})
        return result

    def gather(role, subtopic, known=()):
        brief = f"Research goal: {topic}\nYour subtopic: {subtopic}\nReturn each finding as a claim with its source URL and date."
        if known:
            brief += f"\nAlready known:\n{Findings(findings=known).model_dump_json()}\nWe still need a second source."
        system, tools = ROLES[role]
        result = delegate(f"{role} on {subtopic}", new_agent(system, brief, tools), Findings)
        return result.findings if result else []

    selection = delegate(
        "select",
        new_agent(
            HUB_PROMPT,
            (
                "Which subagents does this query need? A greeting needs none. One fact needs only web_search. "
                f"A broad topic needs all of them.\nQuery: {topic}"
            ),
        ),
        Selection,
    )
    if selection and not selection.agents:
        reply = delegate("reply", new_agent(HUB_PROMPT, topic))
        return report_of(topic, [Section(title="Reply", text=reply or "I could not reply.")], {})

    if selection and selection.agents == ["web_search"]:
        findings = {topic: gather("web_search", topic)}
        coverage = {topic: "well-covered" if findings[topic] else "missing"}
        summary = ""
    else:
        plan = delegate(
            "plan",
            new_agent(
                HUB_PROMPT,
                (
                    f"Topic: {topic}\nDivide it into at least five distinct subtopics that together cover all of it, "
                    "including emerging and disputed areas. Use short names."
                ),
                model=HUB_MODEL,
            ),
            Plan,
        )
        todo = list(dict.fromkeys(plan.subtopics))[:12] if plan else [topic]
        web, docs = {}, {}
        for round_number in range(3):
            with ThreadPoolExecutor(6) as pool:
                results = list(pool.map(lambda s: gather("web_search", s, web.get(s, [])), todo))
            added = 0
            for name, found in zip(todo, results):
                new = [f for f in found if f not in web.setdefault(name, [])]
                web[name] += new
                added += len(new)
                if name not in docs:
                    docs[name] = gather("document_analysis", name)
            findings = {s: web[s] + [f for f in docs[s] if f not in web[s]] for s in web}
            coverage = {s: rate(found) for s, found in findings.items()}
            review = delegate(
                "review",
                new_agent(
                    HUB_PROMPT,
                    (
                        f"Topic: {topic}\nSubtopics researched: {', '.join(web)}\n"
                        "Which areas of the topic are missing? Include emerging and disputed areas."
                    ),
                    model=HUB_MODEL,
                ),
                Omissions,
            )
            for area in review.missing_areas if review else []:
                if area.lower() not in map(str.lower, coverage):
                    coverage[area] = "missing"
            todo = [s for s in coverage if coverage[s] != "well-covered"][:8]
            if not todo or (round_number and not added):
                break
        evidence = "\n".join(f"{s}: {Findings(findings=f).model_dump_json()}" for s, f in findings.items())
        summary = (
            delegate(
                "synthesis",
                new_agent(
                    "You are a synthesis subagent. Use only the findings you are given.",
                    f"Research goal: {topic}\nCombine these findings and mention any conflicts.\n<findings>\n{evidence}\n</findings>",
                ),
            )
            or ""
        )

    sections = sections_of(summary, findings)
    notes = [f"{s} is {status}." for s, status in coverage.items() if status != "well-covered"]
    notes += sorted({f"{row['task']} failed: {row['error']}" for row in log if row["error"]})
    if notes:
        sections.append(Section(title="Gaps", text="\n".join(notes)))
    return report_of(topic, sections, coverage)
