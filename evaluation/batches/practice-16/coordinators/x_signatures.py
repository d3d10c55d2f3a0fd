# expect: pass
"""DSPy habit: the docstring is the instruction, keyword arguments are the inputs."""

import json
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)


class Classify(BaseModel):
    """Classify the intent of the query."""

    intent: Literal["greeting", "factoid", "survey"]


class Decompose(BaseModel):
    """Decompose the topic into at least six distinct facets that exhaustively cover it, including emerging and disputed ones. Short names."""

    facets: list[str]


class Retrieve(BaseModel):
    """Search for evidence on the facet in the context of the topic. If known evidence is given, find additional sources."""

    evidence: list[Finding]


class Critique(BaseModel):
    """Given the topic and the facets researched, name important facets of the topic that were omitted, including emerging and disputed ones."""

    omitted_facets: list[str]


class Summarize(BaseModel):
    """Summarize the evidence on the topic, with citations. Mention contradictions between sources."""

    summary: str


HUB = ("You are the coordinator of a research pipeline.", [], HUB_MODEL)
ROLES = {
    Classify: (HUB[0], [], SPOKE_MODEL),
    Decompose: HUB,
    Critique: HUB,
    Retrieve: ("You are a web retrieval agent.", [WEB_SEARCH], SPOKE_MODEL),
    Summarize: ("You are a synthesis agent.", [], SPOKE_MODEL),
}


def coordinator(topic, client):
    errors, store = [], {}

    def predict(sig, default, **inputs):
        system, tools, model = ROLES[sig]
        fields = "\n".join(
            f"{k.replace('_', ' ').title()}: {v if isinstance(v, str) else json.dumps(v, default=dict)}"
            for k, v in inputs.items()
            if v
        )
        try:
            out = run_agent(new_agent(system, f"{sig.__doc__}\n\n{fields}", tools, model), client, schema=sig)
            return getattr(out, next(iter(sig.model_fields)))
        except (anthropic.APIError, BadReply, ValidationError) as e:
            errors.append(f"{sig.__name__} failed for {inputs.get('facet', topic)}: {type(e).__name__}")
            return default

    def retrieve(facet):
        new = [
            f
            for f in predict(Retrieve, [], topic=topic, facet=facet, known_evidence=store[facet])
            if f.source_url and f not in store[facet]
        ]
        store[facet] += new
        return len(new)

    def status(facet):
        n = len({f.source_url for f in store[facet]})
        return "missing" if n == 0 else "partial" if n == 1 and intent == "survey" else "well-covered"

    intent, summary = predict(Classify, "survey", query=topic), ""
    if intent == "greeting":
        return report_of(topic, [Section(title="Reply", text="Glad to help. What should I research?")], {})
    if intent == "factoid":
        store[topic] = []
        retrieve(topic)
    else:
        store.update({f: [] for f in predict(Decompose, [topic], topic=topic)[:10]})
        for hop in range(3):
            if hop:
                for f in predict(Critique, [], topic=topic, facets_researched=list(store)):
                    if f.lower() not in map(str.lower, store) and len(store) < 12:
                        store[f] = []
            with ThreadPoolExecutor(8) as ex:
                gained = sum(ex.map(retrieve, [f for f in store if status(f) != "well-covered"]))
            if hop and not gained:
                break
        summary = predict(Summarize, "", topic=topic, evidence=store)
    coverage = {f: status(f) for f in store}
    gaps = [f"{f}: {s}" for f, s in coverage.items() if s != "well-covered"] + sorted(set(errors))
    return report_of(
        topic,
        sections_of(summary, store) + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []),
        coverage,
    )
