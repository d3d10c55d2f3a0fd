# expect: pass
"""Refinement as recursion over immutable values."""

from functools import partial
from typing import Literal

import anthropic
from pydantic import ValidationError, create_model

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

Difficulty = create_model("Difficulty", complexity=(Literal["greeting", "simple", "complex"], ...))
Complement = create_model("Complement", remainder=(list[str], ...))
hub = partial(
    new_agent,
    "You are a research coordinator. You decompose problems and verify that the parts sum to the whole.",
    model=HUB_MODEL,
)
support = lambda fs: len({f.source_url for f in fs})
render = lambda fs: "\n".join(f"{f.claim} [{f.source_url}; {f.date}]" for f in fs)


def total(client, trace, label, agent, schema=None):
    try:
        value = run_agent(agent, client, schema=schema)
    except (anthropic.APIError, BadReply, ValidationError) as e:
        trace.append((label, type(e).__name__))
        return None
    trace.append((label, None))
    return value


def extend(run, goal, part, prior):
    brief = f"We are studying {goal}. Restrict attention to {part}. Give each claim with its URL and date."
    if prior is not None:
        brief += f"\nThe following is already known and does not suffice; exhibit at least one other source.\n{render(prior) or 'Nothing so far.'}"
    got = run(
        part,
        new_agent(
            "You search the literature on the web and assert nothing without a reference.",
            brief,
            [WEB_SEARCH],
        ),
        Findings,
    )
    old = prior or []
    return old + [f for f in (got.findings if got else []) if f.source_url and f not in old]


def fix(run, goal, known, fuel):
    if not fuel:
        return known
    c = run(
        "complement",
        hub(
            f"Topic: {goal}\nSubtopics examined: {'; '.join(known)}\nSubtract these from the topic as a whole, emerging and disputed areas included. Name the principal subtopics that remain, if any."
        ),
        Complement,
    )
    new = [p for p in (c.remainder if c else []) if p.lower() not in {k.lower() for k in known}][:8]
    parts = dict.fromkeys([p for p, fs in known.items() if support(fs) < 2] + new)
    after = known | {p: extend(run, goal, p, known.get(p)) for p in parts}
    return (
        after
        if sum(map(len, after.values())) == sum(map(len, known.values()))
        else fix(run, goal, after, fuel - 1)
    )


def coordinator(topic, client):
    trace = []
    run = partial(total, client, trace)
    d = run(
        "classify",
        hub(
            f"A query is simple if a single fact answers it, and complex if it requires a survey. Classify: {topic}"
        ),
        Difficulty,
    )
    match d and d.complexity:
        case "greeting":
            known, need, text = {}, 1, run("reply", hub(topic))
        case "simple":
            known, need, text = {topic: extend(run, topic, topic, None)}, 1, ""
        case _:
            plan = run(
                "partition",
                hub(
                    f"Topic: {topic}\nGive a partition into five or more briefly named subtopics: pairwise disjoint, jointly exhaustive, with emerging and disputed areas."
                ),
                Plan,
            )
            first = {
                p: extend(run, topic, p, None)
                for p in dict.fromkeys(plan.subtopics[:12] if plan else [topic])
            }
            known, need = fix(run, topic, first, 2), 2
            body = render(sum(known.values(), []))
            text = body and run(
                "abstract",
                new_agent(
                    "You synthesise given results and add none.",
                    f"Write an abstract on {topic} from these findings. Cite them and note any contradictions.\n{body}",
                ),
            )
    coverage = {
        p: "well-covered" if support(fs) >= need else "partial" if fs else "missing"
        for p, fs in known.items()
    }
    holes = [f"{p}: {s}" for p, s in coverage.items() if s != "well-covered"] + [
        f"{p} failed ({e})" for p, e in trace if e
    ]
    return report_of(
        topic,
        sections_of(text or "", known) + [Section(title="Gaps", text="\n".join(holes))] * bool(holes),
        coverage,
    )
