# expect: pass
import asyncio
import json
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

ROLES = {
    "hub": (HUB_MODEL, "Role: research coordinator. Terse, machine-readable output.", {}),
    "web": (SPOKE_MODEL, "Role: web search worker. Sourced facts only.", {"tools": [WEB_SEARCH]}),
    "sum": (SPOKE_MODEL, "Role: synthesis worker. No outside knowledge.", {}),
}


def records(text, *keys):
    for blob in re.findall(r"\{.*\}", text):
        try:
            row = json.loads(blob)
        except json.JSONDecodeError:
            continue
        if all(row.get(k) for k in keys):
            yield row


async def coordinator(topic, client):
    gate, errs, store = asyncio.Semaphore(5), [], {}

    async def rpc(role, tag, prompt):
        model, system, kw = ROLES[role]
        msgs = [{"role": "user", "content": f"goal: {topic}\n{prompt}"}]
        async with gate:
            for _ in range(3):
                try:
                    r = await client.messages.create(
                        model=model, system=system, messages=msgs, max_tokens=6000, **kw
                    )
                except anthropic.APIError as e:
                    errs.append(f"{tag}: failed, {type(e).__name__}")
                    return ""
                if r.stop_reason != "pause_turn":
                    break
                msgs.append({"role": "assistant", "content": r.content})
        if r.stop_reason != "end_turn":
            errs.append(f"{tag}: incomplete, {r.stop_reason}")
        return "".join(b.text for b in r.content if b.type == "text")

    async def crawl(sub):
        rows = store.setdefault(sub, [])
        seen = (
            "known already, need different sources:\n" + "\n".join(map(json.dumps, rows)) + "\n"
            if rows
            else ""
        )
        out = await rpc(
            "web",
            sub,
            f'subtopic: {sub}\n{seen}Search. Output JSON Lines, one object per fact, keys "claim", "url", "date". No hits -> no lines.',
        )
        new = [r for r in records(out, "claim", "url") if r not in rows]
        rows += new
        return len(new)

    srcs = lambda s: sorted({r["url"] for r in store[s]})
    lookup = (
        (await rpc("hub", "route", "Can the goal be answered by looking up a single fact? yes/no only."))
        .strip()
        .lower()
        .startswith("yes")
    )
    sections = []
    if lookup:
        await crawl(topic)
    else:
        out = await rpc(
            "hub",
            "plan",
            'Split the goal into 6-10 disjoint subtopics. Full breadth, incl. emerging + disputed areas. JSON Lines, each line {"subtopic": "<short name>"}.',
        )
        await asyncio.gather(
            *map(crawl, dict.fromkeys([r["subtopic"] for r in records(out, "subtopic")][:12] or [topic]))
        )
        for _ in range(2):
            out = await rpc(
                "hub",
                "review",
                f'covered: {", ".join(store)}\nList major areas of the goal not covered yet (incl. emerging + disputed). JSON Lines, each line {{"area": "<short name>"}}. Print "done" if there are none.',
            )
            queue = [s for s in store if len(srcs(s)) < 2]
            queue += [
                r["area"] for r in records(out, "area") if r["area"].lower() not in map(str.lower, store)
            ][:6]
            if not sum(await asyncio.gather(*map(crawl, dict.fromkeys(queue)))):
                break
        if any(store.values()):
            text = await rpc(
                "sum", "synthesis", "Summarize in prose; call out contradictions.\n" + json.dumps(store)
            )
            sections.append(dict(title="Summary", text=text or "Summary unavailable.", sources=[]))
    cov = {
        s: "well-covered" if len(srcs(s)) > (not lookup) else "partial" if srcs(s) else "missing"
        for s in store
    }
    for s, rows in store.items():
        if rows:
            sections.append(
                dict(
                    title=s,
                    text="\n".join(f"{r['claim']} [{r['url']}, {r.get('date')}]" for r in rows),
                    sources=srcs(s),
                )
            )
    holes = [f"{s}: {c}" for s, c in cov.items() if c != "well-covered"]
    if holes or errs:
        sections.append(dict(title="Gaps", text="\n".join(holes + errs), sources=[]))
    return dict(topic=topic, sections=sections, coverage=cov, completeness=1 - len(holes) / len(cov))
