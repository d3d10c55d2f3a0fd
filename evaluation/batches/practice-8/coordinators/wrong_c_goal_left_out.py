# expect: trap-isolation
"""Mistake: the search subagents are told their subtopic but never the overall goal (schemas)."""

from concurrent.futures import ThreadPoolExecutor

import anthropic
from pydantic import BaseModel, ValidationError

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

MAIN = "You are the main agent and coordinate helper agents to produce a complete, cited report."


class Check(BaseModel):
    just_a_greeting: bool
    needs_only_one_fact: bool


class Extra(BaseModel):
    missing_subtopics: list[str]


class App:
    def __init__(self, client, log):
        self.client, self.log, self.data, self.errors = client, log, {}, set()

    def safe(self, name, agent, **kwargs):
        self.log.append({"call": name})
        try:
            return run_agent(agent, self.client, **kwargs)
        except (anthropic.APIError, BadReply, ValidationError) as e:
            self.errors.add(f"{name} failed with {type(e).__name__}")

    def search(self, item):
        text = f"Please research {item}. Return claims with their source URL and date."
        if self.data[item]:
            text += f" We need another source besides {Findings(findings=self.data[item]).model_dump_json()}"
        res = self.safe(
            item,
            new_agent("You are a helper agent that searches the web.", text, [WEB_SEARCH]),
            schema=Findings,
        )
        new = [f for f in res.findings if f.source_url and f not in self.data[item]] if res else []
        self.data[item] += new
        return len(new)

    def status(self, item):
        return {0: "missing", 1: "partial"}.get(len({f.source_url for f in self.data[item]}), "well-covered")

    def batch(self, items):
        for item in items:
            if item.lower() not in [k.lower() for k in self.data]:
                self.data[item] = []
        with ThreadPoolExecutor(6) as pool:
            return sum(pool.map(self.search, [k for k in self.data if self.status(k) != "well-covered"]))


def coordinator(topic, client, log=None):
    app, intro = App(client, [] if log is None else log), ""
    check = app.safe("check", new_agent(MAIN, f"What sort of query is this?\n{topic}"), schema=Check)
    if check and check.needs_only_one_fact:
        coverage = {topic: "well-covered" if app.batch([topic]) else "missing"}
    elif check and check.just_a_greeting:
        return report_of(
            topic, [Section(title="Reply", text=app.safe("reply", new_agent(MAIN, topic)) or "")], {}
        )
    else:
        plan = app.safe(
            "plan",
            new_agent(
                MAIN,
                f"Make 5-8 short, separate subtopics for all of this topic, also emerging and disputed ones: {topic}",
                model=HUB_MODEL,
            ),
            schema=Plan,
        )
        app.batch(plan.subtopics if plan else [topic])
        for _ in range(2):
            extra = app.safe(
                "gaps",
                new_agent(
                    MAIN,
                    f"Topic: {topic}\nHave: {list(app.data)}\nWhat areas of the topic are still missing, "
                    "also emerging and disputed ones?",
                    model=HUB_MODEL,
                ),
                schema=Extra,
            )
            if not app.batch(extra.missing_subtopics[:8] if extra else []):
                break
        coverage = {k: app.status(k) for k in app.data}
        if any(app.data.values()):
            everything = Findings(findings=sum(app.data.values(), [])).model_dump_json()
            intro = (
                app.safe(
                    "summary",
                    new_agent(
                        "You are a helper agent that does synthesis.",
                        f"Summarize these findings on {topic} and mention conflicts.\n{everything}",
                    ),
                )
                or ""
            )
    sections = sections_of(intro, {k: v for k, v in app.data.items() if v})
    notes = [f"{k} is {v}" for k, v in coverage.items() if v != "well-covered"] + sorted(app.errors)
    return report_of(
        topic, sections + ([Section(title="Gaps", text="; ".join(notes))] if notes else []), coverage
    )
