# expect: pass
"""Clojure programmer: reduce over rounds, generators and replies as s-expressions."""

import re
from contextlib import suppress
from functools import reduce

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

HUB = "You coordinate research agents. Answer with s-expressions only, one per line. Never put a double quote inside a string."
SEEK = 'You search the web. For each fact, emit (fact "the claim" "its url"). Emit nil if there are none. Never put a double quote inside a string.'
TELL = "You turn facts into a paragraph of plain prose, keeping them all."


def urls(facts):
    return sorted({u for _, u in facts})


def forms(facts):
    return "\n".join(f'(fact "{c}" "{u}")' for c, u in facts)


def coordinator(topic, client):
    def ev(system, text, **kw):
        r = client.messages.create(
            model=HUB_MODEL if system == HUB else SPOKE_MODEL,
            max_tokens=6000,
            system=system,
            messages=[{"role": "user", "content": f"The goal is to research: {topic}\n{text}"}],
            **kw,
        )
        return "".join(b.text for b in r.content if b.type == "text")

    def areas(text):
        return dict.fromkeys(re.findall(r'\(area\s+"([^"]+)"', ev(HUB, text)), ())

    def conj(area, facts):
        with suppress(Exception):
            out = ev(
                SEEK,
                f"Your area: {area}"
                + (f"\nAlready known; seek other sources:\n{forms(facts)}" if facts else ""),
                tools=[WEB_SEARCH],
            )
            return tuple(dict.fromkeys((*facts, *re.findall(r'\(fact\s+"(.+?)"\s+"(http[^"]+)"', out))))
        return facts

    def step(world, _):
        gaps = {a: f for a, f in world.items() if len(urls(f)) < 2}
        if not gaps:
            return world
        return (
            areas(
                f'Researched: {"; ".join(world)}\nFor each area of the topic absent from that list, emerging and disputed ones included, emit (area "name"). Otherwise nil.'
            )
            | world
            | {a: conj(a, f) for a, f in gaps.items()}
        )

    def render(area, facts):
        if not atom:
            with suppress(Exception):
                return ev(TELL, f"Your area: {area}\n{forms(facts)}")
        return " ".join(c for c, _ in facts)

    atom = ":lookup" in ev(HUB, "Emit (route :lookup) if one fact answers this, else (route :report).")
    world = (
        {topic: conj(topic, ())}
        if atom
        else reduce(
            step,
            range(3),
            areas(
                'Decompose it into five or more orthogonal subtopics, emerging and disputed ones included. Emit (area "name") for each.'
            ),
        )
    )
    cov = {a: ("missing", "partial", "well-covered")[min(2, len(urls(f)))] for a, f in world.items()}
    return {
        "topic": topic,
        "sections": [{"title": a, "text": render(a, f), "sources": urls(f)} for a, f in world.items() if f],
        "coverage": cov,
        "completeness": sum(v == "well-covered" for v in cov.values()) / len(cov),
    }
