# expect: pass
import re
from concurrent.futures import ThreadPoolExecutor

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

HUB = "You are the coordinator agent. Analyse the query, delegate to subagents and ensure full coverage."


class Triage(BaseModel):
    needs_full_research: bool
    subtopics: list[str] = []


class Review(BaseModel):
    is_complete: bool
    gaps: list[str] = []


class Pipeline:
    def __init__(self, topic, client):
        self.topic, self.client, self.found, self.log = topic, client, {}, []

    def invoke(self, agent, parse_as=None):
        try:
            text = run_agent(agent, self.client)
            if parse_as is None:
                return text
            fenced = re.findall(r"```(?:json)?\s*(.*?)```", text, re.S)
            return parse_as.model_validate_json(fenced[-1] if fenced else text)
        except (anthropic.APIError, BadReply, ValidationError) as exc:
            self.log.append(f"A task failed with {type(exc).__name__}.")

    def search(self, name):
        known = self.found[name]
        brief = f'Research goal: {self.topic}\nSubtopic: {name}\nShare the results in a ```json code block as per the below format:\n{{"findings": [{{"claim": "string", "source_url": "string", "date": "string"}}]}}'
        if known:
            brief += (
                "\nThe below are already known. Please find additional sources.\n"
                + Findings(findings=known).model_dump_json()
            )
        reply = self.invoke(new_agent("You are a web search subagent.", brief, [WEB_SEARCH]), Findings)
        if reply:
            known += [f for f in reply.findings if f.source_url and f not in known]

    def coverage(self):
        return {
            n: {0: "missing", 1: "partial"}.get(len({f.source_url for f in fs}), "well-covered")
            for n, fs in self.found.items()
        }

    def fill(self, names=()):
        for n in names:
            self.found.setdefault(n, [])
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(self.search, [n for n, s in self.coverage().items() if s != "well-covered"]))


def coordinator(topic, client):
    p = Pipeline(topic, client)
    triage = p.invoke(
        new_agent(
            HUB,
            f'Query: {topic}\nIf this is a single-fact question, set needs_full_research to false. Otherwise set it to true and give 5-8 short subtopics covering the entire topic, including emerging and disputed areas. Reply in a ```json code block:\n{{"needs_full_research": true, "subtopics": ["..."]}}',
            model=HUB_MODEL,
        ),
        Triage,
    )
    if triage and not triage.needs_full_research:
        p.fill([topic])
        return report_of(
            topic, sections_of("", p.found), {topic: "well-covered" if p.found[topic] else "missing"}
        )
    p.fill((triage.subtopics[:8] if triage else []) or [topic])
    for _ in range(2):
        review = p.invoke(
            new_agent(
                HUB,
                f'Topic: {topic}\nSubtopics researched: {", ".join(p.found)}\nCheck against the whole topic and list any major missing areas (emerging and disputed also) as short names. Reply in a ```json code block:\n{{"is_complete": false, "gaps": ["..."]}}',
                model=HUB_MODEL,
            ),
            Review,
        )
        p.fill(review.gaps[: max(0, 12 - len(p.found))] if review else [])
    everything = Findings(findings=[f for fs in p.found.values() for f in fs]).model_dump_json()
    summary = p.invoke(
        new_agent(
            "You are a synthesis subagent.",
            f"Research goal: {topic}\nWrite a summary highlighting conflicts, if any.\n{everything}",
        )
    )
    sections = sections_of(summary or "", p.found)
    notes = [f"{n}: {s}." for n, s in p.coverage().items() if s != "well-covered"] + sorted(set(p.log))
    if notes:
        sections.append(Section(title="Gaps", text="\n".join(notes)))
    return report_of(topic, sections, p.coverage())
