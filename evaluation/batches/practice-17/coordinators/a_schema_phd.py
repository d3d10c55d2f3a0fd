# expect: pass
"""Treats the task as a scoping review: protocol, extraction, saturation, synthesis."""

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

PI = "You are the principal investigator coordinating a scoping review. You delegate all searching, and you value breadth and traceable evidence."


class Selection(BaseModel):
    agents: list[Literal["web_search", "synthesis"]]


class Theme(BaseModel):
    name: str
    rationale: str


class Protocol(BaseModel):
    themes: list[Theme]


class Appraisal(BaseModel):
    reasoning: str
    omitted_themes: list[str]


class Synthesis(BaseModel):
    abstract: str
    disagreements: list[str]


def coordinator(topic, client):
    corpus, limitations = {}, []

    def attempt(stage, agent, schema):
        try:
            return run_agent(agent, client, schema=schema)
        except (anthropic.APIError, BadReply, ValidationError) as error:
            limitations.append(f"{stage} could not be completed ({error}).")

    def extract(theme):
        prior = corpus.get(theme, [])
        brief = f"The review concerns {topic}. Your theme is: {theme}. Extract findings on this theme alone, each with its source URL and publication date."
        if prior:
            brief += (
                " The evidence below rests on a single source; locate independent ones.\n"
                + Findings(findings=prior).model_dump_json()
            )
        result = attempt(
            theme,
            new_agent(
                "You are a research assistant conducting literature searches on the web.", brief, [WEB_SEARCH]
            ),
            Findings,
        )
        return prior + [f for f in (result.findings if result else []) if f.source_url and f not in prior]

    def grade(theme):
        return {0: "missing", 1: "partial"}.get(len({f.source_url for f in corpus[theme]}), "well-covered")

    chosen = attempt(
        "Screening",
        new_agent(
            PI,
            f"Query: {topic}\nSelect the subagents required: none for a greeting, web_search alone for one fact, both for a broad topic.",
        ),
        Selection,
    )
    if chosen and not chosen.agents:
        return report_of(topic, [Section(title="Reply", text="No research is needed for this message.")], {})
    synthesis = None
    if chosen and chosen.agents == ["web_search"]:
        corpus[topic] = extract(topic)
        coverage = {topic: "well-covered" if corpus[topic] else "missing"}
    else:
        protocol = attempt(
            "Protocol",
            new_agent(
                PI,
                f"Review topic: {topic}\nPropose five to nine briefly named themes that are jointly exhaustive, not neglecting nascent or contested areas.",
                model=HUB_MODEL,
            ),
            Protocol,
        )
        pending = list(dict.fromkeys(t.name for t in protocol.themes)) if protocol else [topic]
        for wave in (1, 2, 3):
            n = sum(map(len, corpus.values()))
            with ThreadPoolExecutor(5) as pool:
                corpus.update(zip(pending, list(pool.map(extract, pending))))
            if wave == 3 or n == sum(map(len, corpus.values())):  # saturation
                break
            appraisal = attempt(
                "Appraisal",
                new_agent(
                    PI,
                    f"Review topic: {topic}\nThemes examined: {'; '.join(corpus)}\nAppraise these against the topic as a whole. Which themes were omitted, including nascent or contested ones?",
                    model=HUB_MODEL,
                ),
                Appraisal,
            )
            novel = [
                t
                for t in (appraisal.omitted_themes if appraisal else [])
                if t.casefold() not in map(str.casefold, corpus)
            ]
            pending = [t for t in corpus if grade(t) != "well-covered"] + novel[: max(0, 12 - len(corpus))]
        coverage = {t: grade(t) for t in corpus}
        table = "\n".join(f"{t}: {f.claim} ({f.source_url}, {f.date})" for t in corpus for f in corpus[t])
        if table:
            synthesis = attempt(
                "Synthesis",
                new_agent(
                    "You produce narrative syntheses strictly from the evidence provided.",
                    f"Review topic: {topic}\nSynthesise this evidence, noting where sources disagree.\n{table}",
                ),
                Synthesis,
            )
    sections = sections_of(synthesis.abstract if synthesis else "", corpus)
    if synthesis and synthesis.disagreements:
        sections.append(Section(title="Conflicts between sources", text="\n".join(synthesis.disagreements)))
    limitations += [f"Evidence on {t} is {g}." for t, g in coverage.items() if g != "well-covered"]
    if limitations:
        sections.append(Section(title="Gaps", text="\n".join(limitations)))
    return report_of(topic, sections, coverage)
