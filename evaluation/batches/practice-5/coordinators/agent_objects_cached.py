# expect: pass
"""Agent objects with cached system blocks and the brief's goal in the system prompt; a synthesiser per area."""

import logging
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Findings, Report, Section


def text_of(reply):
    return "".join(block.text for block in reply.content if block.type == "text")


def say(client, model, system, prompt, tools=()):
    messages = [{"role": "user", "content": prompt}]
    extra = {"tools": list(tools)} if tools else {}
    for _ in range(4):
        reply = client.messages.create(
            model=model, max_tokens=8000, system=system, messages=messages, **extra
        )
        if reply.stop_reason != "pause_turn":
            return text_of(reply)
        messages.append({"role": "assistant", "content": reply.content})
    raise RuntimeError("the search never finished")


def ask(client, model, system, prompt, form, **extra):
    messages = [{"role": "user", "content": prompt}]
    return client.messages.parse(
        model=model, max_tokens=8000, system=system, messages=messages, output_format=form, **extra
    ).parsed_output


def attempt(fallback, job, *args, **kwargs):
    try:
        return job(*args, **kwargs)
    except Exception as error:
        logging.warning("subagent failed: %s", error)
        return fallback


def depth(findings):
    return len({f.source_url for f in findings if f.source_url})


def listing(findings):
    return "\n".join(f"- {f.claim} ({f.source_url}, {f.date})" for f in findings) or "(no findings)"


def dossier(found):
    return "\n\n".join(f"## {area}\n{listing(findings)}" for area, findings in found.items())


def make_report(topic, found, summary="", prose=None):
    sections = [
        Section(
            title=area,
            text=(prose or {}).get(area) or " ".join(dict.fromkeys(f.claim for f in fs)),
            sources=sorted({f.source_url for f in fs if f.source_url}),
        )
        for area, fs in found.items()
        if depth(fs)
    ]
    if summary and sections:
        sections.append(
            Section(title="Summary", text=summary, sources=sorted({u for s in sections for u in s.sources}))
        )
    coverage = {area: ["missing", "partial", "well-covered"][min(depth(fs), 2)] for area, fs in found.items()}
    return Report(
        topic=topic,
        sections=sections,
        coverage=coverage,
        completeness=list(coverage.values()).count("well-covered") / len(coverage),
    )


class Need(BaseModel):
    effort: Literal["one_search", "full_team"]


class Agenda(BaseModel):
    topics: list[str]


class Item(BaseModel):
    name: str
    adequately_sourced: bool
    comment: str


class Assessment(BaseModel):
    researched: list[Item]
    never_assigned: list[str]


@dataclass
class Agent:
    client: object
    role: str
    model: str = SPOKE_MODEL

    def __call__(self, task, form=None, **extra):
        system = [{"type": "text", "text": self.role, "cache_control": {"type": "ephemeral"}}]
        return (
            ask(self.client, self.model, system, task, form, **extra)
            if form
            else say(self.client, self.model, system, task)
        )


def coordinator(topic, client):
    hub = Agent(client, "You are the coordinator of a research team.", HUB_MODEL)
    searcher = Agent(client, f"You are a search subagent on a project whose research goal is: {topic}")
    synthesiser = Agent(
        client,
        f"You are a synthesis subagent on a project whose research goal is: {topic}\nKeep every fact that you are given, and add none.",
    )

    def search(task):
        got = attempt(None, searcher, task, Findings, tools=[WEB_SEARCH])
        return got.findings if got else []

    if (
        hub(f"How much effort does this query need? A single fact takes one search.\n{topic}", Need).effort
        == "one_search"
    ):
        return make_report(topic, {"Answer": search(topic)})
    found = {
        a: search(f"Your subtopic: {a}")
        for a in hub(
            f"Set the agenda for {topic}: at least six distinct subtopics, emerging and disputed ones among them.",
            Agenda,
        ).topics
    }
    for _ in range(2):
        result = hub(
            f"Topic: {topic}\n{dossier(found)}\n\nAssess each heading by its exact name (adequate means two sources). Then name major areas of the topic never assigned, emerging and disputed included.",
            Assessment,
        )
        gaps = {i.name: i.comment for i in result.researched if not i.adequately_sourced} | dict.fromkeys(
            result.never_assigned, ""
        )
        if not gaps:
            break
        for a, why in gaps.items():
            found[a] = found.get(a, []) + search(
                f"Your subtopic: {a}\nAlready known:\n{listing(found.get(a, []))}\nGap: {why or 'needs two sources'}"
            )
    return make_report(
        topic,
        found,
        prose={
            a: attempt("", synthesiser, f"Merge these findings on {a} into one paragraph:\n{listing(fs)}")
            for a, fs in found.items()
            if fs
        },
    )
