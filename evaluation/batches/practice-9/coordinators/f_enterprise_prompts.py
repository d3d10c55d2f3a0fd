# expect: pass
"""An applied-AI engineer who writes long production prompts with headings, and uses rich nested schemas."""

from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import anthropic
from pydantic import BaseModel, Field, ValidationError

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

ORCHESTRATOR = """# Role
You are the coordinating agent in a multi-agent research product. Analysts submit a request and receive a
cited briefing. Specialist subagents do the searching and the writing; you decide what they work on.

# What matters
Our users make decisions from these briefings, and the most damaging failure is a silent omission: a briefing
that reads as complete while an entire area was never examined. Subagents only look where you send them, so
breadth is your responsibility. Cost matters as well, so keep effort proportionate to the request.

# Constraints
- Never state research findings from memory.
- Subagents share no context with you or with one another."""

RESEARCHER = """# Role
You are a web research specialist. You own a single workstream within a larger investigation.

# Evidence standards
- Every statement must be supported by a page that you retrieved during this task.
- Copy URLs exactly. Never reconstruct or guess one.
- Prefer primary sources, and aim for at least two independent publishers.
- When sources disagree, record both rather than picking a winner.
- If nothing relevant turns up, return an empty evidence list. That is far more useful to us than filler."""

EDITOR = """# Role
You are the synthesis specialist. You receive evidence gathered by others and write the top of the briefing.

# Guidelines
Work only from the supplied evidence. Preserve figures exactly and never average conflicting numbers. A
difference between two figures may reflect their dates, so mention the dates when you describe a conflict."""


class Intake(BaseModel):
    rationale: str
    complexity: Literal["no_research", "simple_lookup", "multi_faceted"]


class Workstream(BaseModel):
    title: str = Field(description="Two to four words")
    objective: str = Field(description="One sentence on what the researcher should establish")


class ResearchPlan(BaseModel):
    workstreams: list[Workstream]


class CoverageReview(BaseModel):
    assessment: str
    additional_workstreams: list[Workstream]


class Evidence(BaseModel):
    statement: str
    url: str
    publication_date: str


class Dossier(BaseModel):
    evidence: list[Evidence]


class Briefing(BaseModel):
    executive_summary: str
    source_conflicts: list[str]


def render(items):
    return "\n".join(f"- {f.claim} (source: {f.source_url}; date: {f.date})" for f in items) or "No evidence."


class Investigation:
    def __init__(self, topic, client, log):
        self.topic, self.client, self.log = topic, client, log
        self.streams, self.evidence, self.incidents = {}, {}, {}

    def invoke(self, task, system, prompt, schema, model=SPOKE_MODEL, tools=()):
        agent = new_agent(system, prompt, list(tools), model) | {"max_tokens": 8000}
        try:
            result = run_agent(agent, self.client, schema=schema)
            self.incidents.pop(task, None)
        except (anthropic.APIError, BadReply, ValidationError) as error:
            result, self.incidents[task] = None, type(error).__name__
        self.log.append({"task": task, "outcome": self.incidents.get(task, "ok")})
        return result

    def admit(self, proposed):
        admitted = []
        for stream in proposed:
            if len(self.streams) < 16 and stream.title.lower() not in map(str.lower, self.streams):
                self.streams[stream.title], self.evidence[stream.title] = stream, []
                admitted.append(stream.title)
        return admitted

    def depth(self, title):
        return len({f.source_url for f in self.evidence[title]})

    def research(self, title):
        held = self.evidence[title]
        prompt = f"## Overall goal\n{self.topic}\n\n## Your workstream\n{title}\n\n## Objective\n{self.streams[title].objective}"
        if held:
            prompt += f"\n\n## Already on file\n{render(held)}\n\n## What is missing\nA second, independent source. Do not return the items above again."
        dossier = self.invoke(title, RESEARCHER, prompt, Dossier, tools=[WEB_SEARCH])
        before = len(held)
        for item in dossier.evidence if dossier else []:
            finding = Finding(claim=item.statement, source_url=item.url, date=item.publication_date)
            if item.url and finding not in held:
                held.append(finding)
        return len(held) - before

    def wave(self, titles):
        with ThreadPoolExecutor(max_workers=6) as pool:
            return sum(pool.map(self.research, titles))

    def deliver(self, summary="", conflicts=(), bar=2):
        coverage = {
            t: "well-covered" if self.depth(t) >= bar else "partial" if self.depth(t) else "missing"
            for t in self.streams
        }
        sections = list(sections_of(summary, self.evidence))
        if conflicts:
            sections.append(Section(title="Conflicts between sources", text="\n\n".join(conflicts)))
        gaps = [f"Evidence on {t} is {s}." for t, s in coverage.items() if s != "well-covered"]
        gaps += [f"The task '{t}' did not complete ({why})." for t, why in self.incidents.items()]
        if gaps:
            sections.append(Section(title="Gaps", text=" ".join(gaps)))
        return report_of(self.topic, sections, coverage)


def coordinator(topic, client, log=None):
    run = Investigation(topic, client, log if log is not None else [])
    whole = [Workstream(title=topic, objective="Answer the request directly, with a source.")]
    intake = run.invoke(
        "intake",
        ORCHESTRATOR,
        f"## Request\n{topic}\n\n## Task\nAssess the complexity of this request. Length is not a guide: a long question may need one fact, and a three-word phrase may span a whole field.",
        Intake,
    )
    if intake and intake.complexity == "no_research":
        return report_of(
            topic, [Section(title="Reply", text=run.invoke("reply", ORCHESTRATOR, topic, None) or "")], {}
        )
    if intake and intake.complexity == "simple_lookup":
        run.wave(run.admit(whole))
        return run.deliver(bar=1)

    plan = run.invoke(
        "planning",
        ORCHESTRATOR,
        f"## Request\n{topic}\n\n## Task\nDesign between six and ten workstreams that together span the request. Each should be a distinct branch of the subject, rather than a variation on the best-known one. Make room for nascent branches and for those whose membership experts dispute.",
        ResearchPlan,
        HUB_MODEL,
    )
    run.wave(run.admit(plan.workstreams if plan and plan.workstreams else whole))
    for n in (1, 2):
        board = "\n".join(f"- {t} ({run.depth(t)} sources)" for t in run.streams)
        review = run.invoke(
            f"review {n}",
            ORCHESTRATOR,
            f"## Request\n{topic}\n\n## Workstreams so far\n{board}\n\n## Task\nAssume the original plan may have been too narrow. Compare it with the request itself and propose a workstream for each significant area that nobody was assigned, nascent and disputed ones included. Thin workstreams are handled separately, so do not repeat them. Propose nothing if the scope is complete.",
            CoverageReview,
            HUB_MODEL,
        )
        titles = [t for t in run.streams if run.depth(t) < 2]
        titles += run.admit(review.additional_workstreams if review else [])
        if not run.wave(titles):
            break
    if not any(run.evidence.values()):
        return run.deliver()
    packet = "\n\n".join(f"### {t}\n{render(items)}" for t, items in run.evidence.items())
    briefing = run.invoke(
        "synthesis",
        EDITOR,
        f"## Overall goal\n{topic}\n\n## Evidence\n{packet}\n\n## Task\nWrite the executive summary and list any conflicts between sources.",
        Briefing,
    )
    return run.deliver(briefing.executive_summary, briefing.source_conflicts) if briefing else run.deliver()
