# expect: failures
"""A physics postdoc. Mistake: no error handling, so one failing search ends the run and loses everything."""

from pydantic import BaseModel

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    Findings,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

H = "You coordinate a collaboration writing a review article. It should span the field and cite its sources."


class Trivial(BaseModel):
    asks_for_one_fact: bool


class Basis(BaseModel):
    subfields: list[str]


def N(x):
    return min(2, len({f.source_url for f in x}))


def coordinator(topic, client):
    def measure(k, x):
        q = f"Review topic: {topic}\nSubfield: {k}\nCollect results with URL and date."
        if x:
            q += (
                "\nKnown results, which need independent confirmation:\n"
                + Findings(findings=x).model_dump_json()
            )
        y = run_agent(
            new_agent("You do literature searches on the web.", q, [WEB_SEARCH]), client, schema=Findings
        ).findings
        return x + [f for f in y if f.source_url and f not in x]

    def basis(q):
        return run_agent(
            new_agent(H, f"Review topic: {topic}\n{q}", model=HUB_MODEL), client, schema=Basis
        ).subfields[:10]

    if run_agent(
        new_agent(H, f"Does this ask for just one fact? {topic}"), client, schema=Trivial
    ).asks_for_one_fact:
        x = measure(topic, [])
        return report_of(topic, sections_of("", {topic: x}), {topic: "well-covered" if x else "missing"})
    D = {
        k: measure(k, [])
        for k in basis(
            "Give six or more independent subfields spanning the topic, speculative and disputed ones included."
        )
    }
    D |= {
        k: measure(k, [])
        for k in basis(
            f"We have: {', '.join(D)}\nGive only the subfields that are missing, speculative and disputed ones included."
        )
        if k not in D
    }
    D = {k: x if N(x) == 2 else measure(k, x) for k, x in D.items()}
    abstract = run_agent(
        new_agent(
            "You write abstracts from given results.",
            f"Summarise these results on {topic}; mention any in tension.\n"
            + Findings(findings=sum(D.values(), [])).model_dump_json(),
        ),
        client,
    )
    weak = [k for k in D if N(D[k]) < 2]
    return report_of(
        topic,
        sections_of(abstract, D)
        + ([Section(title="Gaps", text="Too few sources: " + ", ".join(weak))] if weak else []),
        {k: ("missing", "partial", "well-covered")[N(x)] for k, x in D.items()},
    )
