# expect: refinement
"""Mistake: while any gap remains, each round searches every subtopic again, the well-covered ones too (schemas)."""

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
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

COORD = (
    "You're coordinating a research run. Optimise for recall over the topic, with every claim attributable."
)


class Label(BaseModel):
    label: Literal["chitchat", "lookup", "survey"]


class Clusters(BaseModel):
    subtopics: list[str]


class Residual(BaseModel):
    missing_subtopics: list[str]


def score(xs):
    k = len({x.source_url for x in xs})
    return "well-covered" if k >= 2 else "partial" if k == 1 else "missing"


def coordinator(topic, client, log=None):
    history, X, nan = [] if log is None else log, {}, {}

    def infer(system, prompt, model=SPOKE_MODEL, tools=(), **kw):
        y = err = None
        try:
            y = run_agent(new_agent(system, prompt, list(tools), model), client, **kw)
        except (anthropic.APIError, BadReply, ValidationError) as e:
            err = str(e)
        history.append({"prompt": prompt[:48], "error": err})
        return y

    def sample(key):
        prompt = (
            f"Target topic: {topic}\nSlice: {key}\nRetrieve claims for the slice, each with URL and date."
        )
        if X[key]:
            prompt += f"\nSeen already, return unseen sources: {Findings(findings=X[key]).model_dump_json()}"
        y = infer("You're a retrieval agent using web search.", prompt, tools=[WEB_SEARCH], schema=Findings)
        nan[key] = y is None
        unseen = [f for f in y.findings if f.source_url and f not in X[key]] if y else []
        X[key] += unseen
        return len(unseen)

    def epoch():
        with ThreadPoolExecutor(8) as pool:
            return sum(pool.map(sample, list(X)))

    def grow(keys):
        for key in keys:
            if len(X) < 12 and key.lower() not in {k.lower() for k in X}:
                X[key] = []

    y = infer(COORD, f"Assign a label (lookup = one fact, survey = broad) to: {topic}", schema=Label)
    label = y.label if y else "survey"
    if label == "chitchat":
        return report_of(topic, [Section(title="Reply", text=infer(COORD, topic) or "Cheers.")], {})
    if label == "lookup":
        grow([topic])
        if epoch():
            return report_of(topic, sections_of("", X), {topic: "well-covered"})
        return report_of(
            topic,
            [Section(title="Gaps", text="search failed" if nan[topic] else "no sources")],
            {topic: "missing"},
        )

    y = infer(
        COORD,
        f"Cluster {topic} into 6-9 short, separate subtopics spanning all of it, emerging and disputed outliers kept.",
        HUB_MODEL,
        schema=Clusters,
    )
    grow(y.subtopics if y else [topic])
    epoch()
    y = infer(
        COORD,
        f"Target topic: {topic}\nCovered: {list(X)}\nWhat major subtopics are missing, counting emerging and disputed?",
        HUB_MODEL,
        schema=Residual,
    )
    grow(y.missing_subtopics if y else [])
    for _ in range(2):
        if all(score(v) == "well-covered" for v in X.values()) or not epoch():
            break

    kept = {k: v for k, v in X.items() if v}
    batch = "\n".join(f"{k}: {Findings(findings=v).model_dump_json()}" for k, v in kept.items())
    text = kept and infer(
        "You're a synthesis agent.",
        f"Target topic: {topic}\nDistil a summary; keep both sides of any conflict.\n{batch}",
    )
    sections = sections_of(text or "", kept)
    if weak := [
        f"{k}: {'search failed' if nan[k] else 'sparse'}" for k in X if score(X[k]) != "well-covered"
    ]:
        sections.append(Section(title="Gaps", text="\n".join(weak)))
    return report_of(topic, sections, {k: score(v) for k, v in X.items()})
