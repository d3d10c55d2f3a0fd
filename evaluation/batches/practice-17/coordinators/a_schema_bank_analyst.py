# expect: pass
# I work in a bank, so internal files and web results are kept apart: files never go to web search.
import anthropic
from pydantic import BaseModel, Field, ValidationError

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

MANAGER = "You are the coordinator of an insights team. You assign work to analysts and are accountable for a complete, sourced report."


class Triage(BaseModel):
    needs_research: bool = Field(description="False for greetings and thanks")
    is_single_fact: bool = Field(description="True if one lookup answers it")


class Review(BaseModel):
    overlooked: list[str] = Field(description="Short names of areas nobody was assigned")


class Engagement:
    def __init__(self, topic, client):
        self.topic, self.client = topic, client
        self.public, self.internal, self.audit_trail = {}, {}, []

    def run(self, step, agent, schema=None):
        try:
            result, status = run_agent(agent, self.client, schema=schema), "ok"
        except (anthropic.APIError, BadReply, ValidationError) as e:
            result, status = None, f"failed: {e}"
        self.audit_trail.append((step, status))
        return result

    def web(self, name):
        known = self.public.setdefault(name, [])
        brief = f"Business question: {self.topic}\nYour workstream: {name}\nProvide findings, each with source URL and date."
        if known:
            brief += (
                "\nWe hold the following already and need corroboration from a different source:\n"
                + Findings(findings=known).model_dump_json()
            )
        out = self.run(
            name,
            new_agent("You are a desk researcher who searches public web sources.", brief, [WEB_SEARCH]),
            Findings,
        )
        known += [f for f in (out.findings if out else []) if f not in known]

    def files(self, name):
        brief = f"Business question: {self.topic}\nYour workstream: {name}\nReview the documents and provide findings, each with source URL and date."
        out = self.run(
            name,
            new_agent(
                "You are a document analyst who reads papers and internal files.", brief, [DOCUMENTS_TOOL]
            ),
            Findings,
        )
        self.internal[name] = out.findings if out else []

    def findings(self):
        return {
            n: [f for f in fs + [g for g in self.internal.get(n, []) if g not in fs] if f.source_url]
            for n, fs in self.public.items()
        }

    def coverage(self):
        counts = {n: len({f.source_url for f in fs}) for n, fs in self.findings().items()}
        return {n: "well-covered" if c > 1 else "partial" if c else "missing" for n, c in counts.items()}

    def report(self, summary, coverage):
        sections = sections_of(summary, self.findings())
        caveats = [f"Coverage of {n} is {s}." for n, s in coverage.items() if s != "well-covered"]
        caveats += sorted({f"{step} {s}" for step, s in self.audit_trail if s != "ok"})
        if caveats:
            sections.append(Section(title="Gaps", text="\n".join(caveats)))
        return report_of(self.topic, sections, coverage)


def coordinator(topic, client):
    e = Engagement(topic, client)
    triage = e.run("Triage", new_agent(MANAGER, f"Triage this incoming request: {topic}"), Triage)
    if triage and triage.is_single_fact:
        e.web(topic)
        return e.report("", {topic: "well-covered" if e.findings()[topic] else "missing"})
    if triage and not triage.needs_research:
        return e.report(e.run("Reply", new_agent(MANAGER, topic)) or "Noted.", {})
    plan = e.run(
        "Plan",
        new_agent(
            MANAGER,
            f"Business question: {topic}\nBreak this into five to eight MECE subtopics with short names. Include emerging and disputed areas.",
            model=HUB_MODEL,
        ),
        Plan,
    )
    todo = plan.subtopics if plan else [topic]
    for cycle in range(3):
        before = sum(map(len, e.findings().values()))
        for name in dict.fromkeys(todo):
            if name in e.public:
                e.web(name)
            elif len(e.public) < 12:
                e.web(name)
                e.files(name)
        if cycle == 2 or sum(map(len, e.findings().values())) == before:
            break
        review = e.run(
            "Review",
            new_agent(
                MANAGER,
                f"Business question: {topic}\nWorkstreams to date: {'; '.join(e.public)}\nJudged against the whole question, what has been overlooked? Consider emerging and disputed areas.",
                model=HUB_MODEL,
            ),
            Review,
        )
        todo = [n for n, s in e.coverage().items() if s != "well-covered"]
        todo += [
            n for n in (review.overlooked if review else []) if n.lower() not in map(str.lower, e.public)
        ]
    pack = "\n".join(
        f"[{n}] {f.claim} ({f.source_url}, {f.date})" for n, fs in e.findings().items() for f in fs
    )
    summary = pack and e.run(
        "Summary",
        new_agent(
            "You write executive summaries from the evidence supplied and nothing else.",
            f"Business question: {topic}\nWrite the executive summary. Where figures conflict, quote both.\n{pack}",
        ),
    )
    return e.report(summary or "", e.coverage())
