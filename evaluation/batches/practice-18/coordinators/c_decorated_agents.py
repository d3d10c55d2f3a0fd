# expect: pass
# An agent is a function that returns its prompt. The decorator does the API part.
import functools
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

HUB = "You are the coordinator. Your subagents do the research; you make sure that nothing important is left out."


def agent(system, returns=None, tools=(), model=SPOKE_MODEL):
    def wrap(make_prompt):
        @functools.wraps(make_prompt)
        def run(client, log, *args):
            try:
                value, outcome = (
                    run_agent(
                        new_agent(system, make_prompt(*args), list(tools), model), client, schema=returns
                    ),
                    "ok",
                )
            except (anthropic.APIError, BadReply, ValidationError) as e:
                value, outcome = None, type(e).__name__
            log.append({"agent": make_prompt.__name__, "outcome": outcome})
            return value

        return run

    return wrap


class Intake(BaseModel):
    kind: Literal["smalltalk", "quick_question", "deep_dive"]
    subtopics: list[str]


class BlindSpots(BaseModel):
    blind_spots: list[str]


@agent(HUB, Intake, model=HUB_MODEL)
def intake(topic):
    return (
        f"A user sent this: {topic}\n\nSay what kind of request it is. If it's a deep dive, also split it into five or more "
        "short subtopics covering the whole thing (new and debated areas too). Otherwise leave the subtopics empty."
    )


@agent(HUB)
def chat(topic):
    return topic


@agent(HUB, BlindSpots, model=HUB_MODEL)
def critic(topic, names):
    return (
        f"Topic: {topic}\nWe have looked at: {', '.join(names)}.\nWhat major parts of the topic did we miss? "
        "Think about emerging and disputed areas as well. Short names only."
    )


@agent("You are a search subagent. Every claim needs a real URL and a date.", Findings, [WEB_SEARCH])
def scout(topic, name, known):
    text = f"Big picture: {topic}\nPlease research just this piece: {name}"
    if known is not None:
        text += f"\nWe're short on sources here, so find something new. We already have: {Findings(findings=known).model_dump_json()}"
    return text


@agent("You are a synthesis subagent. You only know what you're handed.")
def writer(topic, found):
    rows = "\n".join(f"- [{n}] {f.claim} ({f.source_url}, {f.date})" for n in found for f in found[n])
    return f"Pull these findings about {topic} together into a short summary. Where numbers clash, show both.\n{rows}"


def coordinator(topic, client, log=None):
    ctx = (client, [] if log is None else log)
    job = intake(*ctx, topic) or Intake(kind="deep_dive", subtopics=[])
    if job.kind == "smalltalk":
        return report_of(topic, [Section(title="Reply", text=chat(*ctx, topic) or "Hi!")], {})
    deep = job.kind == "deep_dive"
    todo = (list(dict.fromkeys(job.subtopics))[:12] if deep else []) or [topic]
    found, broke, coverage = {}, {}, {}
    for rounds_left in (2, 1, 0) if deep else (0,):
        with ThreadPoolExecutor(8) as pool:
            results = list(pool.map(lambda n: scout(*ctx, topic, n, found.get(n)), todo))
        stuck = set()
        for name, result in zip(todo, results):
            old = found.get(name)
            new = [f for f in (result.findings if result else []) if f.source_url and f not in (old or [])]
            if old is not None and not new:
                stuck.add(name)
            found[name], broke[name] = (old or []) + new, result is None
            n = len({f.source_url for f in found[name]})
            coverage[name] = "missing" if n == 0 else "partial" if n == 1 and deep else "well-covered"
        todo = [n for n in todo if coverage[n] != "well-covered" and n not in stuck]
        if rounds_left and (review := critic(*ctx, topic, list(found))):
            todo += [b for b in dict.fromkeys(review.blind_spots) if b.lower() not in map(str.lower, found)][
                : 12 - len(found)
            ]
        if not todo:
            break
    summary = writer(*ctx, topic, found) if deep and any(found.values()) else ""
    sections = sections_of(summary or "", found)
    gaps = [
        f"{n}: {'the search failed' if broke[n] else 'not enough sources'}"
        for n, s in coverage.items()
        if s != "well-covered"
    ]
    return report_of(
        topic, sections + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []), coverage
    )
