# expect: pass
"""A solutions architect: agent classes, sectioned policy prompts, messages.parse, and a writer whose citations are verified."""

from concurrent.futures import ThreadPoolExecutor
from enum import Enum

import anthropic
from pydantic import BaseModel, Field, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Section,
    new_agent,
    report_of,
    run_agent,
)


class Tier(str, Enum):
    ACKNOWLEDGEMENT = "acknowledgement"
    POINT_QUERY = "point_query"
    FULL_STUDY = "full_study"


class Intake(BaseModel):
    justification: str
    tier: Tier
    acknowledgement_text: str = Field(description="Populated only for the acknowledgement tier.")


class Workstream(BaseModel):
    name: str = Field(description="Subtopic name, four words at most.")
    objective: str = Field(description="One sentence stating what must be established.")


class Breakdown(BaseModel):
    workstreams: list[Workstream]


class ScopeAssurance(BaseModel):
    omitted_workstreams: list[Workstream]


class Statement(BaseModel):
    sentence: str
    source_url: str


class Chapter(BaseModel):
    workstream: str
    statements: list[Statement]


class Deliverable(BaseModel):
    management_summary: str
    chapters: list[Chapter]
    discrepancies: list[str]


class Agent:
    model, system = SPOKE_MODEL, ""

    def __init__(self, client, audit, exceptions):
        self.client, self.audit, self.exceptions = client, audit, exceptions

    def send(self, prompt, schema):
        return (
            self.client.with_options(timeout=300)
            .messages.parse(
                model=self.model,
                max_tokens=16000,
                system=self.system,
                messages=[{"role": "user", "content": prompt}],
                output_format=schema,
            )
            .parsed_output
        )

    def execute(self, activity, prompt, schema):
        try:
            result = self.send(prompt, schema)
            status = "ok" if result is not None else "no output"
        except (anthropic.APIError, BadReply, ValidationError) as error:
            result, status = None, type(error).__name__
        self.audit.append({"agent": type(self).__name__, "activity": activity, "status": status})
        if result is None:
            self.exceptions.append(f"Activity '{activity}' failed: {status}.")
        return result


class Lead(Agent):
    model = HUB_MODEL
    system = """# Role
You are the Research Coordinator for an enterprise insights platform.

# Accountabilities
- Assign each request the lowest service tier that satisfies it.
- Define workstreams that are mutually exclusive and collectively exhaustive.
- Assure scope before delivery.

# Constraints
- You MUST NOT perform research or assert facts.
- You MUST NOT create generic workstreams such as "Miscellaneous".
- You SHOULD treat emerging and disputed segments as in scope."""


class Researcher(Agent):
    system = """# Role
You are an External Research Agent.

# Policy
- Every finding MUST originate from a web search made in this session, and carry its URL and date.
- You MUST remain within the assigned workstream.
- Where no source exists, you MUST return zero findings."""

    def send(self, prompt, schema):
        return run_agent(new_agent(self.system, prompt, [WEB_SEARCH]), self.client, schema=schema)


class Author(Agent):
    system = """# Role
You are a Report Authoring Agent.

# Policy
- Each statement MUST be traceable to one supplied finding and reproduce its URL verbatim.
- Workstream names MUST be reused unchanged.
- Discrepancies between sources MUST be disclosed and MUST NOT be reconciled."""


def coordinator(topic, client, log=None):
    audit, exceptions = [] if log is None else log, []
    lead, researcher, author = (cls(client, audit, exceptions) for cls in (Lead, Researcher, Author))
    header, repository, streams = f"## Research objective\n{topic}\n\n", {}, {}

    def depth(name):
        return len({f.source_url for f in repository[name]})

    def investigate(stream):
        prompt = f"{header}## Assigned workstream\n{stream.name}\n\n## Required outcome\n{stream.objective}"
        held = repository.get(stream.name)
        if held is not None:
            prompt += f"\n\n## Remediation\nThe two-source threshold was not met. Identify additional sources. Findings on file:\n{Findings(findings=held).model_dump_json()}"
        result = researcher.execute(stream.name, prompt, Findings)
        return (held or []) + [
            f for f in (result.findings if result else []) if f.source_url and f not in (held or [])
        ]

    def dispatch(batch):
        with ThreadPoolExecutor(max_workers=4) as pool:
            results = list(pool.map(investigate, batch))
        repository.update({stream.name: found for stream, found in zip(batch, results)})

    def onboard(candidates):
        dispatch([s for s in candidates[:12] if streams.setdefault(s.name.casefold(), s) is s])

    intake = lead.execute(
        "intake",
        f"## Request\n{topic}\n\n## Action\nDetermine the tier: acknowledgement (no research), point_query (one fact) or full_study (broad subject).",
        Intake,
    )
    tier = intake.tier if intake else Tier.FULL_STUDY
    if tier is Tier.ACKNOWLEDGEMENT:
        return report_of(topic, [Section(title="Response", text=intake.acknowledgement_text)], {})

    whole, deliverable = Workstream(name=topic, objective="Answer the request with a cited source."), None
    if tier is Tier.POINT_QUERY:
        onboard([whole])
    else:
        breakdown = lead.execute(
            "breakdown", header + "## Action\nDecompose the objective into six to ten workstreams.", Breakdown
        )
        onboard(breakdown.workstreams if breakdown and breakdown.workstreams else [whole])
        done = "\n".join(f"- {name}" for name in repository)
        assurance = lead.execute(
            "scope assurance",
            f"{header}## Workstreams executed\n{done}\n\n## Action\nIdentify material areas of the "
            "objective that no workstream addresses. An empty list is a valid result.",
            ScopeAssurance,
        )
        onboard(assurance.omitted_workstreams if assurance else [])
        dispatch([s for s in streams.values() if depth(s.name) < 2])
        if any(repository.values()):
            body = "\n".join(
                f"### {n}\n{Findings(findings=f).model_dump_json()}" for n, f in repository.items() if f
            )
            deliverable = author.execute(
                "authoring",
                f"{header}## Findings\n{body}\n\n## Action\nWrite the report, with one chapter per workstream.",
                Deliverable,
            )

    sections = [Section(title="Summary", text=deliverable.management_summary)] if deliverable else []
    chapters = {c.workstream: c.statements for c in deliverable.chapters} if deliverable else {}
    coverage = {}
    for name, found in repository.items():
        dates = {f.source_url: f.date for f in found}
        lines = [(s.sentence, s.source_url) for s in chapters.get(name, []) if s.source_url in dates]
        cited = {url for _, url in lines}
        lines += [(f.claim, f.source_url) for f in found if f.source_url not in cited]
        if lines:
            sections.append(
                Section(
                    title=name, text=" ".join(f"{t} ({u}, {dates[u]})" for t, u in lines), sources=list(dates)
                )
            )
        coverage[name] = (
            "missing"
            if not found
            else "well-covered"
            if depth(name) > 1 or tier is Tier.POINT_QUERY
            else "partial"
        )
        if coverage[name] != "well-covered":
            exceptions.append(f"Coverage of '{name}' is {coverage[name]}.")
    if deliverable and deliverable.discrepancies:
        sections.append(Section(title="Conflicts between sources", text="\n".join(deliverable.discrepancies)))
    if exceptions:
        sections.append(Section(title="Gaps", text="\n".join(exceptions)))
    return report_of(topic, sections, coverage)
