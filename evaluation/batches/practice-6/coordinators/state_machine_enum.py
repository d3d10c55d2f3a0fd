# expect: pass
"""An explicit state machine with enums and nested schemas."""

from enum import Enum

from anthropic import APIError
from pydantic import BaseModel

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)


class Scale(str, Enum):
    FACT = "fact"
    TOPIC = "topic"


class Sizing(BaseModel):
    scale: Scale


class Task(BaseModel):
    name: str
    objective: str


class Tasks(BaseModel):
    tasks: list[Task]


class Verdict(BaseModel):
    covers_whole_topic: bool
    new_tasks: list[Task]


def coordinator(topic, client):
    state, rounds, tasks, got, summary, small = "size", 0, {}, {}, "", False

    def supervisor(prompt, schema):
        return run_agent(
            new_agent("You are the supervisor that coordinates research workers.", prompt, model=HUB_MODEL),
            client,
            schema=schema,
        )

    def sources(name):
        return len({f.source_url for f in got.get(name, []) if f.source_url})

    while state != "done":
        if state == "size":
            small = supervisor(f"Is this one fact or a whole topic? {topic}", Sizing).scale is Scale.FACT
            tasks, state = ({topic: "Answer the question."}, "work") if small else ({}, "plan")
        elif state == "plan":
            tasks = {
                t.name: t.objective
                for t in supervisor(
                    f"Break {topic} into six or more research tasks, one per distinct subtopic. Cover everything, including emerging and disputed areas.",
                    Tasks,
                ).tasks
            }
            state = "work"
        elif state == "work":
            for name in [n for n in tasks if sources(n) < 2]:
                prompt = f"Goal: {topic}\nTask: {name}\nObjective: {tasks[name]}"
                if got.setdefault(name, []):
                    prompt += f"\nFound earlier: {got[name]}\nMore sources are needed."
                try:
                    got[name] += run_agent(
                        new_agent("You are a search worker.", prompt, [WEB_SEARCH]), client, schema=Findings
                    ).findings
                except (APIError, BadReply, ValueError):
                    print("worker failed:", name)
            rounds += 1
            state = "done" if small else "review"
        elif state == "review":
            verdict = supervisor(
                f"Topic: {topic}\nResearched: {list(tasks)}\nDoes this cover the whole topic, with emerging and disputed areas? Add a task for each missing area.",
                Verdict,
            )
            tasks = tasks | {t.name: t.objective for t in verdict.new_tasks}
            state = "work" if rounds < 3 and any(sources(n) < 2 for n in tasks) else "write"
        else:
            summary = run_agent(
                new_agent("You are a synthesis worker.", f"Goal: {topic}\nSummarise: {got}"), client
            )
            state = "done"
    return report_of(
        topic,
        sections_of(summary, got),
        {n: {0: "missing", 1: "partial"}.get(sources(n), "well-covered") for n in tasks},
    )
