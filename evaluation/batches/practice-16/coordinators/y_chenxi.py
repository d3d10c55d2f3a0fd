# expect: pass
import asyncio
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Finding, Section, report_of, sections_of

BOSS = "You are the coordinator. You divide research work for subagents and check the result is complete."


def tags(name, text):
    return [t.strip() for t in re.findall(f"<{name}>(.*?)</{name}>", text, re.S) if t.strip()]


async def coordinator(topic, client):
    errors = []

    async def call(system, user, model=SPOKE_MODEL, **kw):
        try:
            r = await client.messages.create(
                model=model,
                max_tokens=8000,
                system=system,
                messages=[{"role": "user", "content": user}],
                **kw,
            )
        except anthropic.APIError as e:
            errors.append(f"One call failed with {type(e).__name__}.")
            return ""
        return "".join(b.text for b in r.content if b.type == "text")

    store = {}

    async def search(name):
        old = store.setdefault(name, [])
        p = f"Research goal: {topic}\nYour subtopic: {name}\nPlease output every finding in this format:\n<finding><claim>...</claim><url>...</url><date>...</date></finding>"
        if old:
            p += "\nBelow is already known. One source is not enough, please find new source.\n" + "\n".join(
                f"{f.claim} {f.source_url}" for f in old
            )
        for block in tags(
            "finding", await call("You are web search subagent. Do not invent source.", p, tools=[WEB_SEARCH])
        ):
            c, u, d = (tags(k, block) for k in ("claim", "url", "date"))
            if c and u:
                f = Finding(claim=c[0], source_url=u[0], date=d[0] if d else "")
                if f not in old:
                    old.append(f)

    def level(name):
        return {0: "missing", 1: "partial"}.get(len({f.source_url for f in store[name]}), "well-covered")

    kind = tags(
        "type",
        await call(
            BOSS,
            f"Query: {topic}\nPlease judge the query type. If it asks only one fact, output <type>simple</type>. If it needs wide research, output <type>complex</type>.",
        ),
    )
    if kind == ["simple"]:
        await search(topic)
        return report_of(
            topic, sections_of("", store), {topic: "well-covered" if store[topic] else "missing"}
        )
    plan = tags(
        "subtopic",
        await call(
            BOSS,
            f"Topic: {topic}\nPlease divide into 5-8 subtopics which cover the whole topic, also emerging and disputed area. Put each short name in <subtopic></subtopic> tag.",
            HUB_MODEL,
        ),
    )
    await asyncio.gather(*map(search, dict.fromkeys(plan[:8] or [topic])))
    more = tags(
        "missing",
        await call(
            BOSS,
            f"Topic: {topic}\nFinished subtopics: {'; '.join(store)}\nCompare with the whole topic, which areas are still missing (include emerging and disputed)? Put each short name in <missing></missing> tag. No tag if complete.",
            HUB_MODEL,
        ),
    )
    for name in more[:6]:
        store.setdefault(name, [])
    for _ in range(2):
        await asyncio.gather(*[search(n) for n in list(store) if level(n) != "well-covered"])
    material = "\n".join(f"[{n}] {f.claim} ({f.source_url}, {f.date})" for n in store for f in store[n])
    text = await call(
        "You are synthesis subagent.",
        f"Research goal: {topic}\nCombine the findings to a summary. If sources conflict, show both.\n{material}",
    )
    sections = sections_of(text, store)
    notes = [f"{n} is {level(n)}." for n in store if level(n) != "well-covered"] + sorted(set(errors))
    if notes:
        sections.append(Section(title="Gaps", text=" ".join(notes)))
    return report_of(topic, sections, {n: level(n) for n in store})
