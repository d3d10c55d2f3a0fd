# expect: pass
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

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

EDITOR = "You're the managing editor coordinating a research desk. You hand out beats to reporters and make sure no part of the story is missed."
REPORTER = "You're a reporter with web search. If you can't link to it, don't file it."
REWRITE = "You're on the rewrite desk. You combine reporters' notes into clean copy and add no facts."


class Assignment(BaseModel):
    size: Literal["no_research", "quick_fact_check", "full_feature"]


class Beats(BaseModel):
    beats: list[str]


class Holes(BaseModel):
    missing_beats: list[str]


class Copy(BaseModel):
    overview: str
    disagreements: list[str]


def ask(client, trouble, label, schema, *args, **kwargs):
    try:
        return run_agent(new_agent(*args, **kwargs), client, schema=schema)
    except (anthropic.APIError, BadReply, ValidationError) as e:
        trouble[label] = str(e)


def as_notes(findings):
    return "\n".join(f"* {f.claim} -- {f.source_url} ({f.date})" for f in findings)


def rating(findings):
    return {0: "missing", 1: "partial"}.get(len({f.source_url for f in findings}), "well-covered")


def coordinator(topic, client):
    trouble, notebook, summary = {}, {}, ""

    def report_on(beat):
        filed = notebook.get(beat, [])
        prompt = f"The story: {topic}\nYour beat: {beat}\nBring back the key facts, each with link and date."
        if filed:
            prompt += f"\n\nWe have a two-source rule and so far only have this. Get me something from another source.\n{as_notes(filed)}"
        got = ask(client, trouble, beat, Findings, REPORTER, prompt, [WEB_SEARCH])
        return filed + [f for f in (got.findings if got else []) if f.source_url and f not in filed]

    job = ask(
        client, trouble, "sizing", Assignment, EDITOR, f'A reader sent in: "{topic}"\nHow big a job is this?'
    )
    size = job.size if job else "full_feature"
    if size == "no_research":
        return report_of(
            topic,
            [
                Section(
                    title="Reply",
                    text=ask(client, trouble, "reply", None, EDITOR, topic) or "Thanks for writing.",
                )
            ],
            {},
        )
    if size == "quick_fact_check":
        notebook[topic] = report_on(topic)
        coverage = {topic: "well-covered" if notebook[topic] else "missing"}
    else:
        plan = ask(
            client,
            trouble,
            "planning",
            Beats,
            EDITOR,
            f"We're doing a feature on {topic}. Split it into six to eight separate beats (short labels) that cover the whole thing, up-and-coming and controversial corners included.",
            model=HUB_MODEL,
        )
        todo = list(dict.fromkeys(plan.beats))[:9] if plan else [topic]
        for _ in range(3):
            with ThreadPoolExecutor(8) as pool:
                notebook.update(zip(todo, list(pool.map(report_on, todo))))
            holes = ask(
                client,
                trouble,
                "review",
                Holes,
                EDITOR,
                f"Feature: {topic}\nBeats covered: {', '.join(notebook)}\nWhat would an expert reader say we left out? Major areas only, including new or disputed ones.",
                model=HUB_MODEL,
            )
            fresh = [
                b
                for b in dict.fromkeys(holes.missing_beats if holes else [])
                if b.lower() not in map(str.lower, notebook)
            ][: 12 - len(notebook)]
            notebook.update({b: [] for b in fresh})
            todo = fresh + [b for b in notebook if rating(notebook[b]) == "partial" and b not in trouble]
            if not todo:
                break
        notes = "\n\n".join(f"{b}\n{as_notes(f)}" for b, f in notebook.items() if f)
        copy = ask(
            client,
            trouble,
            "rewrite",
            Copy,
            REWRITE,
            f"Story: {topic}\nWrite the overview, and note where sources disagree.\n\n{notes}",
        )
        summary = "\n\n".join([copy.overview, *copy.disagreements]) if copy else ""
        coverage = {b: rating(f) for b, f in notebook.items()}
    sections = sections_of(summary, notebook)
    gaps = [f"{b} is {c}." for b, c in coverage.items() if c != "well-covered"] + [
        f"{k} failed: {v}" for k, v in trouble.items()
    ]
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
