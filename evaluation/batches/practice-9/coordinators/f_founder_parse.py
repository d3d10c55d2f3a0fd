# expect: pass
"""A startup founder: chatty prompts, messages.parse where there are no tools, and run_agent for the scouts."""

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

BOSS = "You run a scrappy research team. You delegate, your scouts dig. We win by never having a blind spot."


class Size(BaseModel):
    size: Literal["just_chatting", "quick_answer", "deep_dive"]


class Buckets(BaseModel):
    buckets: list[str]


class BlindSpots(BaseModel):
    blind_spots: list[str]


class Memo(BaseModel):
    tldr: str
    disagreements: list[str]


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    intel, oops = {}, []

    def safely(what, fn):
        try:
            out = fn()
            log.append({"what": what, "ok": True})
            return out
        except (anthropic.APIError, BadReply, ValidationError) as e:
            log.append({"what": what, "ok": False})
            oops.append(f"{what} hit an error ({type(e).__name__}).")

    def think(prompt, shape, system=BOSS, model=HUB_MODEL):
        return safely(
            shape.__name__,
            lambda: (
                client.messages.parse(
                    model=model,
                    max_tokens=6000,
                    system=system,
                    output_format=shape,
                    messages=[{"role": "user", "content": prompt}],
                ).parsed_output
            ),
        )

    def scout(bucket):
        had = intel.get(bucket, [])
        ask = (
            f"Big picture: {topic}\nYou own: {bucket}\nBring back hard facts with a link and a date for each."
        )
        if had:
            ask += "\nOne source isn't enough, get me another. We already know this:\n" + "\n".join(
                f"{f.claim} {f.source_url}" for f in had
            )
        agent = new_agent("You're a research scout. Search the web. No link, no claim.", ask, [WEB_SEARCH])
        got = safely(f"Search on {bucket}", lambda: run_agent(agent, client, schema=Findings))
        return had + [f for f in (got.findings if got else []) if f.source_url and f not in had]

    def sprint(buckets):
        spelled = {b.lower(): b for b in intel}
        buckets = list({b.lower(): spelled.get(b.lower(), b) for b in buckets}.values())[:14]
        with ThreadPoolExecutor(8) as ex:
            intel.update(list(zip(buckets, ex.map(scout, buckets))))

    def links(bucket):
        return len({f.source_url for f in intel[bucket]})

    size = think(f'Someone just sent us this: "{topic}". How big a job is it?', Size, model=SPOKE_MODEL)
    size = size.size if size else "deep_dive"
    if size == "just_chatting":
        hi = safely("Reply", lambda: run_agent(new_agent(BOSS, topic), client))
        return report_of(topic, [Section(title="Reply", text=hi or "Hi!")], {})

    memo = None
    if size == "quick_answer":
        sprint([topic])
        coverage = {topic: "well-covered" if intel[topic] else "missing"}
    else:
        plan = think(
            f"Map the whole landscape of {topic}. Give me 6+ buckets, short names, zero overlap. Don't skip the frontier stuff or the things people argue don't count.",
            Buckets,
        )
        sprint(plan.buckets if plan and plan.buckets else [topic])
        for _ in range(2):
            spots = think(
                f"We're mapping {topic} and have covered {', '.join(intel)}. What big areas did we totally miss, frontier and debatable ones included? Short names only. Empty list if we're good.",
                BlindSpots,
            )
            known = [b.lower() for b in intel]
            todo = [b for b in intel if links(b) < 2] + [
                s for s in (spots.blind_spots if spots else []) if s.lower() not in known
            ]
            total = sum(map(len, intel.values()))
            sprint(todo)
            if sum(map(len, intel.values())) == total:
                break
        coverage = {b: {0: "missing", 1: "partial"}.get(links(b), "well-covered") for b in intel}
        facts = "\n".join(f"{b}: {f.claim} ({f.source_url}, {f.date})" for b in intel for f in intel[b])
        if facts:
            memo = think(
                f"Big picture: {topic}\nGive me the TL;DR and flag anywhere the sources disagree.\n\n{facts}",
                Memo,
                "You write crisp investor memos that combine the team's findings. Stick to the facts you're given.",
                SPOKE_MODEL,
            )

    sections = list(sections_of(memo.tldr if memo else "", intel))
    if memo and memo.disagreements:
        sections.append(Section(title="Conflicts", text="\n".join(memo.disagreements)))
    if holes := [f"Not enough sources on {b}." for b, s in coverage.items() if s != "well-covered"] + sorted(
        set(oops)
    ):
        sections.append(Section(title="Gaps", text="\n".join(holes)))
    return report_of(topic, sections, coverage)
