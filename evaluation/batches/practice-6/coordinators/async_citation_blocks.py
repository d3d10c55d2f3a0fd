# expect: pass
"""Async prose researchers; sources come from the API's citations and result blocks."""

import asyncio

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH


def prose(blocks):
    return "".join(b.text for b in blocks if b.type == "text")


def sources_used(blocks):
    fetched = {
        r.url
        for b in blocks
        if b.type == "web_search_tool_result" and isinstance(b.content, list)
        for r in b.content
    }
    cited = {c.url for b in blocks if b.type == "text" for c in b.citations or [] if hasattr(c, "url")}
    return cited | {u for u in fetched if u in prose(blocks)}


async def coordinator(topic, client):
    texts, urls, gate = {}, {}, asyncio.Semaphore(4)

    async def run(model, system, prompt, **kw):
        history, blocks = [{"role": "user", "content": prompt}], []
        for _ in range(3):
            async with gate:
                reply = await client.messages.create(
                    model=model, system=system, max_tokens=5000, messages=history, **kw
                )
            blocks += reply.content
            if reply.stop_reason != "pause_turn":
                break
            history = [*history, {"role": "assistant", "content": reply.content}]
        return blocks

    async def lines(prompt):
        said = prose(
            await run(
                HUB_MODEL,
                "You coordinate researchers. Answer with bare lines: no preamble, bullets or commentary.",
                prompt,
            )
        )
        return [
            x.strip("-* .")
            for x in said.splitlines()
            if x.strip("-* .") and x.strip("-* .").upper() != "NONE"
        ]

    async def explore(name):
        urls.setdefault(name, set())
        prompt = f"For a study of {topic}, research {name}. Write a paragraph and give the URL and date for each claim."
        if name in texts:
            prompt += f"\nThis much is known, and we need more sources:\n{texts[name]}"
        try:
            blocks = await run(SPOKE_MODEL, "You are a careful web researcher.", prompt, tools=[WEB_SEARCH])
        except anthropic.APIError:
            return
        if fresh := sources_used(blocks) - urls[name]:
            urls[name] |= fresh
            texts[name] = texts.get(name, "") + prose(blocks) + "\n"

    opening = []
    if (
        "SIMPLE"
        in " ".join(await lines(f"Reply SIMPLE if this asks for one fact, else COMPLEX: {topic}")).upper()
    ):
        await explore(topic)
    else:
        batch = await lines(
            f"Name six to ten separate subtopics that span {topic}, emerging and disputed ones included. One per line."
        )
        for _ in range(3):
            await asyncio.gather(*(explore(n) for n in batch))
            for name in await lines(
                f"Topic: {topic}\nResearched: {', '.join(urls)}\nWhat areas of the topic does that omit, even emerging or disputed? One name per line, or NONE."
            ):
                urls.setdefault(name, set())
            batch = [n for n in urls if len(urls[n]) < 2]
            if not batch:
                break
        opening = [
            {
                "title": "Summary",
                "sources": [],
                "text": prose(
                    await run(
                        SPOKE_MODEL,
                        "You merge research notes into a summary.",
                        f"Study: {topic}\nNotes:\n" + "\n".join(texts.values()),
                    )
                ),
            }
        ]
    coverage = {n: "well-covered" if len(u) > 1 else "partial" if u else "missing" for n, u in urls.items()}
    body = [{"title": n, "text": t, "sources": sorted(urls[n])} for n, t in texts.items()]
    return {
        "topic": topic,
        "sections": opening + body,
        "coverage": coverage,
        "completeness": sum(len(u) > 1 for u in urls.values()) / len(urls),
    }
