# expect: pass
"""A diligent student: the lab's helpers, output schemas, one Desk class and all four subagents."""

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
    Finding,
    Findings,
    Plan,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

ROLES = {
    "coordinator": "You coordinate a small research team. A good report covers the whole topic, "
    "backs every claim with a source and admits what it could not find.",
    "web_search": "You are the team's web search subagent. Stick to what the pages say.",
    "document_analysis": "You are the team's document analysis subagent. Use your tool to read our files.",
    "synthesis": "You are the team's synthesis subagent. You combine findings and add nothing of your own.",
    "report": "You are the team's report subagent. You turn a synthesis into cited sections.",
}
TOOLS = {"web_search": [WEB_SEARCH], "document_analysis": [DOCUMENTS_TOOL]}


class Needed(BaseModel):
    agents: list[Literal["web_search", "document_analysis", "synthesis", "report"]]


class LeftOut(BaseModel):
    missing_areas: list[str]


class Part(BaseModel):
    subtopic: str
    claims: list[Finding]


class Paper(BaseModel):
    sections: list[Part]
    conflicts: list[str]


class Desk:
    def __init__(self, client, log):
        self.client, self.log = client, log
        self.spare, self.problems, self.hopeless = Budget(4), {}, set()

    def send(self, who, task, prompt, schema=None, model=SPOKE_MODEL):
        while True:
            agent = new_agent(ROLES[who], prompt, TOOLS.get(who, []), model)
            try:
                result = (
                    run_agent(agent, self.client, schema=schema) if schema else run_agent(agent, self.client)
                )
            except anthropic.APIError as error:
                status = getattr(error, "status_code", 500)
                kind = "transient" if status >= 500 or status in (408, 409, 429) else "permanent"
            except BadReply as error:
                kind = error.kind
            except ValidationError:
                kind = "transient"
            else:
                self.log.append({"agent": who, "task": task, "outcome": "ok"})
                self.problems.pop((who, task), None)
                return result
            self.log.append({"agent": who, "task": task, "outcome": kind})
            self.problems[who, task] = kind
            if kind == "permanent":
                self.hopeless.add((who, task))
            if kind != "transient" or not self.spare.take():
                return None


def rate(found):
    return ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in found}))]


def dump(found):
    return Findings(findings=found).model_dump_json()


def coordinator(topic, client, log=None):
    desk = Desk(client, [] if log is None else log)
    web, files = {}, {}

    def look(who, name, extra=""):
        prompt = f"Overall research goal: {topic}\nSubtopic for you: {name}\n{extra}"
        got = desk.send(
            who, name, prompt + "Give each finding as a claim with its source URL and its date.", Findings
        )
        return [f for f in got.findings if f.source_url] if got else []

    def research(name):
        if name not in files:
            web[name], files[name] = look("web_search", name), look("document_analysis", name)
        elif ("web_search", name) not in desk.hopeless:
            extra = (
                f"Already known: {dump(web[name])}\nWe still lack two different sources, so find new ones.\n"
            )
            web[name] += [f for f in look("web_search", name, extra) if f not in web[name]]

    def finish(sections, coverage):
        notes = [
            f"{name} is {status}: too few sources."
            for name, status in coverage.items()
            if status != "well-covered"
        ]
        notes += [f"The {who} task '{task}' failed ({kind})." for (who, task), kind in desk.problems.items()]
        return report_of(
            topic, sections + ([Section(title="Gaps", text="\n".join(notes))] if notes else []), coverage
        )

    choice = desk.send(
        "coordinator",
        "select",
        "Which subagents does this query need? A greeting or thanks needs none, "
        f"one fact needs only web_search, a broad topic needs all four.\nQuery: {topic}",
        Needed,
    )
    if choice and not choice.agents:
        return finish([Section(title="Reply", text=desk.send("coordinator", "reply", topic) or "")], {})
    if choice and choice.agents == ["web_search"]:
        found = look("web_search", topic)
        return finish(sections_of("", {topic: found}), {topic: "well-covered" if found else "missing"})

    names = {}

    def enrol(more):
        for name in more:
            names.setdefault(name.strip().lower(), name.strip())

    plan = desk.send(
        "coordinator",
        "plan",
        f"Topic: {topic}\nSplit it into five to eight distinct subtopics with short "
        "names. Together they must cover all of it, emerging and disputed areas too.",
        Plan,
        HUB_MODEL,
    )
    enrol(plan.subtopics if plan and plan.subtopics else [topic])
    findings = {}
    for turn in range(3):
        todo = [n for n in list(names.values())[:16] if rate(findings.get(n, [])) != "well-covered"]
        if not todo:
            break
        before = sum(map(len, findings.values()))
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(research, todo))
        findings.update({n: web[n] + [f for f in files[n] if f not in web[n]] for n in todo})
        if turn and sum(map(len, findings.values())) == before:
            break
        review = desk.send(
            "coordinator",
            "review",
            f"Topic: {topic}\nResearched: {'; '.join(names.values())}\nWhich major "
            "areas of the topic are missing, counting emerging and disputed ones? The list may be empty.",
            LeftOut,
            HUB_MODEL,
        )
        enrol(review.missing_areas if review else [])

    coverage = {n: rate(findings.get(n, [])) for n in names.values()}
    findings = {n: found for n, found in findings.items() if found}
    if not findings:
        return finish([], coverage)
    material = f"Overall research goal: {topic}\n" + "\n".join(f"{n}: {dump(f)}" for n, f in findings.items())
    synthesis = (
        desk.send("synthesis", "synthesise", material + "\nCombine these findings into a short overview.")
        or ""
    )
    paper = desk.send(
        "report",
        "write",
        f"{material}\n<synthesis>{synthesis}</synthesis>\nWrite one section per "
        "subtopic, strongest claim first, and list any conflicts between sources with both URLs.",
        Paper,
    )
    for part in paper.sections if paper else []:
        real = {f.source_url for f in findings.get(part.subtopic, [])}
        kept = [claim for claim in part.claims if claim.source_url in real]
        if kept:
            findings[part.subtopic] = kept
    sections = sections_of(synthesis, findings)
    if paper and paper.conflicts:
        sections.append(Section(title="Conflicts between sources", text="\n".join(paper.conflicts)))
    return finish(sections, coverage)
