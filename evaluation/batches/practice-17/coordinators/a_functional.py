# expect: pass
"""Immutable state, and a recursive fixpoint with fuel."""

import re
from functools import partial

import anthropic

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


def effect(client, on_error, system, tools, model, prompt):
    try:
        return run_agent(new_agent(system, prompt, tools, model), client)
    except (anthropic.APIError, BadReply) as e:
        on_error(f"A task failed: {e}")
        return ""


def names(text):
    return tuple(
        dict.fromkeys(
            l.strip("-*• ")
            for l in text.splitlines()
            if l.strip("-*•. ").lower() not in ("", "none") and not l.rstrip().endswith(":")
        )
    )


def parse(text):
    return tuple(
        Finding(claim=c.strip(), source_url=u, date=d.strip())
        for c, u, d in re.findall(r"^- (.+?)\s*\((https?://\S+?),\s*([^)]*)\)", text, re.M)
    )


def show(fs):
    return "\n".join(f"- {f.claim} ({f.source_url}, {f.date})" for f in fs)


def rate(fs):
    return ("missing", "partial", "well-covered")[min(2, len({f.source_url for f in fs}))]


def extend(search, topic, name, fs):
    known = f"\nKnown already; find sources disjoint from these:\n{show(fs)}" if fs else ""
    return fs + tuple(
        f
        for f in parse(
            search(
                f"Goal: {topic}\nSubtopic: {name}\nList your findings, each on one line of the form\n- claim (url, date){known}"
            )
        )
        if f not in fs
    )


def fix(grow, widen, state, fuel):
    grown = {k: v if rate(v) == "well-covered" else grow(k, v) for k, v in state.items()}
    if fuel == 0 or grown == state:
        return grown
    fresh = tuple(n for n in widen(grown) if n.lower() not in map(str.lower, grown))[
        : max(0, 12 - len(grown))
    ]
    return fix(grow, widen, grown | dict.fromkeys(fresh, ()), fuel - 1)


def coordinator(topic, client):
    errors = []
    agent = partial(effect, client, errors.append)
    hub = partial(
        agent,
        "You coordinate research subagents. Answer tersely, in exactly the form requested.",
        [],
        HUB_MODEL,
    )
    grow = partial(
        extend,
        partial(agent, "You search the web and report sourced claims.", [WEB_SEARCH], SPOKE_MODEL),
        topic,
    )
    fold = partial(agent, "You synthesise given findings, adding none.", [], SPOKE_MODEL)

    def widen(state):
        return names(
            hub(
                f"Topic: {topic}\nCovered: {', '.join(state)}\nName the areas of the topic outside that set, emerging and disputed ones included. One short name per line, nothing else; 'none' if there are none."
            )
        )

    if (
        hub(f"Query: {topic}\nDoes it ask for one fact, or about a broad topic? One word: fact or topic.")
        .strip("*` \n")
        .lower()
        .startswith("fact")
    ):
        state = {topic: grow(topic, ())}
        summary, coverage = "", {topic: "well-covered" if state[topic] else "missing"}
    else:
        seed = names(
            hub(
                f"Topic: {topic}\nPartition it into 5 to 9 subtopics whose union is the whole topic, emerging and disputed areas included. One short name per line, nothing else."
            )
        )
        state = fix(grow, widen, dict.fromkeys(seed or (topic,), ()), 2)
        summary = (
            fold(f"Goal: {topic}\nSummarise, stating any contradictions.\n{show(sum(state.values(), ()))}")
            if any(state.values())
            else ""
        )
        coverage = {k: rate(v) for k, v in state.items()}
    gaps = [f"{k}: {v}" for k, v in coverage.items() if v != "well-covered"] + errors
    return report_of(
        topic,
        sections_of(summary, {k: list(v) for k, v in state.items()})
        + [Section(title="Gaps", text="\n".join(gaps))] * bool(gaps),
        coverage,
    )
