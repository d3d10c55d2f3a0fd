# expect: pass
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import anthropic
from pydantic import BaseModel, Field, ValidationError

from hubspoke.lab import (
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

ORCH = "Role: research orchestrator. Goal: complete, cited answers at the lowest reasonable cost."


class Effort(BaseModel):
    rationale: str
    researchers_needed: int = Field(
        description="0 for a greeting, 1 for a single fact, 5 to 8 for a broad topic"
    )


class Rubric(BaseModel):
    critique: str
    breadth_score: int = Field(description="1 (very narrow) to 5 (exhaustive)")
    subtopics_to_add: list[str]
    verdict: Literal["pass", "revise"]


class Run:
    def __init__(self, topic, client):
        self.topic, self.client, self.data, self.failed = topic, client, {}, {}

    def step(self, name, schema, *agent, **kw):
        try:
            return run_agent(new_agent(*agent, **kw), self.client, schema=schema)
        except (anthropic.APIError, BadReply, ValidationError) as e:
            self.failed[name] = type(e).__name__

    def level(self, sub):
        return min(2, len({f.source_url for f in self.data[sub]}))

    def collect(self, sub):
        prior = self.data[sub]
        prompt = f"Goal: {self.topic}\nScope: {sub}\nSuccess criteria: two or more independent sources; every claim has a URL and date."
        if prior:
            prompt += f"\nPrevious attempt fell short (one source). Do not repeat it:\n{Findings(findings=prior).model_dump_json()}"
        out = self.step(
            sub, Findings, "Role: web search agent. Report only what sources say.", prompt, [WEB_SEARCH]
        )
        prior += [f for f in (out.findings if out else []) if f.source_url and f not in prior]

    def generate(self, subs):
        for s in subs:
            if s.lower() not in map(str.lower, self.data) and len(self.data) < 12:
                self.data[s] = []
        todo = [s for s in self.data if self.level(s) < 2 and s not in self.failed]
        with ThreadPoolExecutor(8) as p:
            list(p.map(self.collect, todo))
        return todo

    def dump(self):
        return "\n".join(
            f"## {s}\n" + "\n".join(f"- {f.claim} ({f.source_url}, {f.date})" for f in fs)
            for s, fs in self.data.items()
        )


def coordinator(topic, client):
    run, summary = Run(topic, client), ""
    effort = run.step("effort", Effort, ORCH, f"Estimate the effort this query needs.\nQuery: {topic}")
    n = effort.researchers_needed if effort else 6
    if n == 0:
        return report_of(
            topic, [Section(title="Reply", text=run.step("reply", None, ORCH, topic) or "Hello.")], {}
        )
    if n == 1:
        run.generate([topic])
    else:
        plan = run.step(
            "plan",
            Plan,
            ORCH,
            f"Topic: {topic}\nList disjoint subtopics (at least five, at most nine) spanning the entire topic, with emerging and disputed areas.",
            model=HUB_MODEL,
        )
        run.generate(plan.subtopics if plan else [topic])
        for _ in range(2):
            judged = run.step(
                "judge",
                Rubric,
                ORCH,
                f"Topic: {topic}\n\n{run.dump()}\n\nGrade the research above for breadth against the topic itself, not against its own headings. Name any major subtopics it lacks, including emerging or disputed ones.",
                model=HUB_MODEL,
            )
            if not run.generate(judged.subtopics_to_add if judged else []):
                break
        summary = (
            run.step(
                "synthesis",
                None,
                "Role: synthesis agent. Use supplied findings only.",
                f"Goal: {topic}\n\n{run.dump()}\n\nWrite a short cited summary. Surface conflicting figures instead of averaging them.",
            )
            or ""
        )
    labels = ["missing", "well-covered" if n == 1 else "partial", "well-covered"]
    coverage = {s: labels[run.level(s)] for s in run.data}
    gaps = [f"{s}: {c}" for s, c in coverage.items() if c != "well-covered"] + [
        f"{s}: failed with {e}" for s, e in run.failed.items()
    ]
    sections = sections_of(summary, run.data)
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
