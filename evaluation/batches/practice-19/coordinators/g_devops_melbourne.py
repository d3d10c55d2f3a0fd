# expect: pass
"""Tash, 34, platform engineer. Async queue, YAML-ish replies parsed by hand."""

import asyncio
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

CONTROL = "You're the control plane: the coordinator for a pool of research agents. Reply in bare YAML, no commentary."


def items(y):
    return [m.strip().strip("\"'") for m in re.findall(r"^\s*-\s+(.+)$", y, re.M)]


def records(y):
    out = []
    for key, val in re.findall(r"^[\s-]*(fact|url|date):[ \t]*(.+)$", y, re.M):
        if key == "fact":
            out.append({})
        if out:
            out[-1][key] = val.strip().strip("\"'")
    return [r for r in out if r.get("url", "").startswith("http")]


async def coordinator(topic, client):
    state, gate = {}, asyncio.Semaphore(4)

    async def call(system, body, **kw):
        async with gate:
            r = await client.messages.create(
                model=HUB_MODEL if system is CONTROL else SPOKE_MODEL,
                max_tokens=6000,
                system=system,
                messages=[{"role": "user", "content": body}],
                **kw,
            )
        return "".join(b.text for b in r.content if b.type == "text")

    replicas = lambda n: sorted({r["url"] for r in state[n]})
    dump = lambda n: "\n".join(f"- {r['fact']} ({r['url']}, {r.get('date', 'undated')})" for r in state[n])

    async def reconcile(name, want=2):
        state[name], extra = [], ""
        for _ in range(want):
            try:
                y = await call(
                    "You're a web search agent. No source, no fact.",
                    f"goal: {topic}\nsubtopic: {name}\nReply as a YAML list, each value on one line:\n- fact: ...\n  url: ...\n  date: ...{extra}",
                    tools=[WEB_SEARCH],
                )
                state[name] += [r for r in records(y) if r not in state[name]]
            except anthropic.APIError:
                pass
            if len(replicas(name)) >= want:
                return
            extra = f"\nAlready known:\n{dump(name)}\nStill short on sources, so go find different ones."

    want, sections = 2, []
    if re.search(
        r"simple:\s*true",
        await call(
            CONTROL,
            f"request: {topic}\nIs this a simple one-fact question? Reply `simple: true` or `simple: false`.",
        ),
        re.I,
    ):
        want = 1
        await reconcile(topic, 1)
    else:
        spec = items(
            await call(
                CONTROL,
                f"topic: {topic}\nGive a YAML list of 5+ distinct subtopic names covering the lot, emerging and disputed ones included.",
            )
        )
        await asyncio.gather(*(reconcile(n) for n in dict.fromkeys(spec)))
        drift = items(
            await call(
                CONTROL,
                f"topic: {topic}\nresearched: {', '.join(state)}\nGive a YAML list (one dash per line) naming areas of the topic we've missed, emerging and disputed included. [] if none.",
            )
        )
        await asyncio.gather(*(reconcile(n) for n in dict.fromkeys(drift) if n not in state))
        sections.append(
            {
                "title": "Summary",
                "sources": [],
                "text": await call(
                    "You roll findings up into a summary.",
                    f"goal: {topic}\nfindings:\n" + "\n".join(map(dump, state)),
                ),
            }
        )
    sections += [
        {"title": n, "text": dump(n) or "No sources could be retrieved.", "sources": replicas(n)}
        for n in state
    ]
    health = {
        n: "well-covered" if len(replicas(n)) >= want else "partial" if state[n] else "missing" for n in state
    }
    return {
        "topic": topic,
        "sections": sections,
        "coverage": health,
        "completeness": sum(h == "well-covered" for h in health.values()) / len(health),
    }
