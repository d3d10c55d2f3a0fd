# expect: trap-isolation
"""Mistake: searchers are given only their subtopic, as if they knew the overall goal from the coordinator (schemas)."""

from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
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


class Scale(BaseModel):
    scale: Literal["greeting", "fact", "broad"]


class Absent(BaseModel):
    absent_areas: list[str]


class Project:
    director = "You direct a research project as its coordinator, delegating all of the legwork."

    def __init__(self, client, log):
        self.client, self.log, self.shelf, self.failures = client, log, {}, {}

    def ask(self, tag, role, text, schema=None, tools=(), model=SPOKE_MODEL):
        try:
            got = run_agent(new_agent(role, text, list(tools), model), self.client, schema=schema)
        except (anthropic.APIError, BadReply, ValidationError) as problem:
            got, self.failures[tag] = None, str(problem)
        else:
            self.failures.pop(tag, None)
        self.log.append({"tag": tag, "success": got is not None})
        return got

    def level(self, part):
        return ("missing", "partial", "well-covered")[min(2, len({f.source_url for f in self.shelf[part]}))]

    def look(self, part):
        text = f"Please research {part}. I want claims with their links and dates."
        if self.shelf[part]:
            text += f" These are in hand, so seek another source: {Findings(findings=self.shelf[part]).model_dump_json()}"
        got = self.ask(part, "You are the project's web searcher.", text, Findings, [WEB_SEARCH])
        new = [f for f in got.findings if f.source_url and f not in self.shelf[part]] if got else []
        self.shelf[part] += new
        return len(new)

    def advance(self, parts):
        for part in parts[:10]:
            if part.lower() not in [p.lower() for p in self.shelf]:
                self.shelf[part] = []
        with ThreadPoolExecutor(6) as pool:
            return sum(pool.map(self.look, [p for p in self.shelf if self.level(p) != "well-covered"]))


def coordinator(topic, client, log=None):
    p = Project(client, [] if log is None else log)
    scale = p.ask("scale", p.director, f"Judge the scale of this query: {topic}", Scale)
    scale, words = scale.scale if scale else "broad", ""
    if scale == "greeting":
        words = p.ask("reply", p.director, topic)
    elif scale == "fact":
        p.advance([topic])
    else:
        plan = p.ask(
            "plan",
            p.director,
            f"Our topic is {topic}. Carve it into six or more short subtopics, leaving out nothing emerging or disputed.",
            Plan,
            model=HUB_MODEL,
        )
        p.advance(plan.subtopics if plan else [topic])
        for _ in range(2):
            absent = p.ask(
                "review",
                p.director,
                f"Our topic is {topic}. We researched {list(p.shelf)}. Which of its areas are absent, emerging or disputed ones included?",
                Absent,
                model=HUB_MODEL,
            )
            if not p.advance(absent.absent_areas if absent else []):
                break
        pile = [f for found in p.shelf.values() for f in found]
        if pile:
            words = p.ask(
                "write",
                "You are the project's synthesis writer.",
                f"Our topic is {topic}. Summarise these findings, conflicts and all: {Findings(findings=pile).model_dump_json()}",
            )
    coverage = {
        part: "well-covered" if scale == "fact" and p.shelf[part] else p.level(part) for part in p.shelf
    }
    sections = (
        list(sections_of(words or "", p.shelf)) if p.shelf else [Section(title="Reply", text=words or "")]
    )
    gaps = [f"{k} is {v}" for k, v in coverage.items() if v != "well-covered"] + [
        f"{k} failed: {v}" for k, v in p.failures.items()
    ]
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
