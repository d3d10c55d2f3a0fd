# expect: pass
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

from anthropic import APIError
from pydantic import BaseModel, Field, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

SYSTEM = """You are the research coordinator. Subagents see only the brief you write for them.
Scale effort to the question, and make sure broad topics are covered end to end."""


class Task(BaseModel):
    title: str = Field(description="Short subtopic name")
    objective: str = Field(description="One sentence on what the subagent should find out")


class ResearchPlan(BaseModel):
    query_type: Literal["conversational", "straightforward", "breadth_first"]
    tasks: list[Task]


class FollowUps(BaseModel):
    additional_tasks: list[Task]


def coordinator(topic, client):
    problems, tasks, results = {}, {}, {}

    def attempt(name, agent, schema=None):
        try:
            return run_agent(agent, client, schema=schema)
        except (APIError, BadReply, ValidationError) as err:
            problems[name] = err

    def n_sources(title):
        return len({f.source_url for f in results[title]})

    def execute(task):
        old = results[task.title]
        brief = f"Research goal: {topic}\nSubtopic: {task.title}\nObjective: {task.objective}\nOutput: claims, each with source URL and date."
        if old:
            brief += "\nOnly one source so far; find different ones. Known:\n" + "\n".join(
                f"- {f.claim} ({f.source_url})" for f in old
            )
        got = attempt(
            task.title,
            new_agent("You are a search subagent. Keep to your brief.", brief, [WEB_SEARCH]),
            Findings,
        )
        old.extend(f for f in (got.findings if got else []) if f.source_url and f not in old)

    def dispatch(new):
        for t in new:
            if t.title.lower() not in tasks and len(tasks) < 12:
                tasks[t.title.lower()], results[t.title] = t, []
        with ThreadPoolExecutor(6) as pool:
            list(
                pool.map(
                    execute, [t for t in tasks.values() if n_sources(t.title) < 2 and t.title not in problems]
                )
            )

    plan = attempt(
        "planning",
        new_agent(
            SYSTEM,
            f"<query>{topic}</query>\nClassify the query and plan the research. A straightforward factual question gets one task. A broad topic gets 6 to 8 non-overlapping tasks covering every major area, including emerging and disputed ones.",
            model=HUB_MODEL,
        ),
        ResearchPlan,
    )
    kind = plan.query_type if plan else "breadth_first"
    if kind == "conversational":
        return report_of(
            topic, [Section(title="Reply", text=attempt("reply", new_agent(SYSTEM, topic)) or "Hi!")], {}
        )
    whole, summary = [Task(title=topic, objective="Answer this from reliable sources.")], ""
    if kind == "straightforward":
        dispatch(whole)
        coverage = {topic: "well-covered" if results[topic] else "missing"}
    else:
        dispatch(plan.tasks if plan and plan.tasks else whole)
        for _ in range(2):
            more = attempt(
                "review",
                new_agent(
                    SYSTEM,
                    f"<query>{topic}</query>\n<completed>{', '.join(results)}</completed>\nWhich areas of the query are still not covered? Propose a task for each, emerging and disputed areas included, or none if we are complete.",
                    model=HUB_MODEL,
                ),
                FollowUps,
            )
            total = sum(map(len, results.values()))
            dispatch(more.additional_tasks if more else [])
            if total == sum(map(len, results.values())):
                break
        notes = "\n".join(
            f"- {t}: {f.claim} ({f.source_url}, {f.date})" for t, fs in results.items() for f in fs
        )
        summary = (
            attempt(
                "synthesis",
                new_agent(
                    "You are a synthesis subagent.",
                    f"Research goal: {topic}\n<findings>\n{notes}\n</findings>\nWrite a cited overview from these alone, and flag conflicting sources.",
                ),
            )
            or ""
        )
        coverage = {t: ["missing", "partial", "well-covered"][min(n_sources(t), 2)] for t in results}
    sections = sections_of(summary, results)
    gaps = [f"{t}: {c}" for t, c in coverage.items() if c != "well-covered"] + [
        f"{n} did not complete: {e}" for n, e in problems.items()
    ]
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
