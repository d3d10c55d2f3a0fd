# expect: pass
"""A hackathon founder: async, yes/no routing, comma-separated plans, and bullets that end in a bracketed source."""

import asyncio
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

CEO = "You're the coordinator of an AI research crew. Plan, delegate, spot the holes. No preamble, ever."
DIGGER = "You dig up facts online. Format every fact like this:\n- The fact. [Source: URL, date]\nGot nothing? Just say so."
CLOSER = "You turn the crew's raw notes into one punchy summary. Notes only, no outside info."
FACT = re.compile(r"([^\n]+?)\s*\[Source:\s*(https?://[^\s\]]+?)(?:,\s+([^\]]*))?\]")


def commas(text):
    parts = [p.strip(" .*-") for p in re.split(r"[,\n]", text)]
    return [p for p in parts if p and p.lower() not in ("nope", "none") and not p.endswith(":")][:12]


async def coordinator(topic, client, log=None):
    log = [] if log is None else log
    board, fails = {}, {}

    async def hit(tag, system, text, model=SPOKE_MODEL, **kw):
        msgs, out = [{"role": "user", "content": text}], ""
        try:
            for _ in range(3):
                r = await client.messages.create(
                    model=model, max_tokens=5000, system=system, messages=msgs, **kw
                )
                out += "".join(b.text for b in r.content if b.type == "text")
                if r.stop_reason != "pause_turn":
                    break
                msgs = msgs + [{"role": "assistant", "content": r.content}]
            broke = any(
                b.type == "web_search_tool_result" and not isinstance(b.content, list) for b in r.content
            )
            fails[tag] = (
                r.stop_reason
                if r.stop_reason != "end_turn"
                else "search error"
                if broke and not FACT.search(out)
                else None
            )
        except anthropic.APIError as e:
            fails[tag] = type(e).__name__
        log.append({"tag": tag, "fail": fails[tag]})
        return out

    def show(lane):
        return "\n".join(f"- {fact} [Source: {url}, {date}]" for fact, url, date in board[lane])

    def srcs(lane):
        return sorted({url for _, url, _ in board[lane]})

    async def dig(lane):
        text = f"Mission: {topic}\nYour lane: {lane}\nGet me facts from 2+ different sites."
        if board[lane]:
            text += f"\nAlready got this, need fresh sources:\n{show(lane)}"
        hits = [
            (f.strip("-*• "), u, d)
            for f, u, d in FACT.findall(await hit(lane, DIGGER, text, tools=[WEB_SEARCH]))
        ]
        new = [h for h in hits if h not in board[lane]]
        board[lane] += new
        return len(new)

    async def blitz(lanes):
        for lane in lanes:
            if lane.lower() not in {x.lower() for x in board}:
                board[lane] = []
        return sum(await asyncio.gather(*[dig(lane) for lane in board if len(srcs(lane)) < 2]))

    async def yes(tag, question):
        return bool(re.match(r"\W*yes", await hit(tag, CEO, f'{question} Yes or no.\n\n"{topic}"'), re.I))

    sections, need = [], 2
    if await yes("simple?", "Is this a simple question that one fact would answer?"):
        need = 1
        await blitz([topic])
    elif await yes("chitchat?", "Is this only a hello or a thank-you?"):
        sections.append({"title": "Reply", "text": await hit("reply", CEO, topic), "sources": []})
    else:
        await blitz(
            commas(
                await hit(
                    "plan",
                    CEO,
                    f"Carve up {topic} into 6-9 subtopics. Cover everything, moonshots and edge cases too. Short names, comma-separated.",
                    HUB_MODEL,
                )
            )
            or [topic]
        )
        for _ in range(2):
            if not await blitz(
                commas(
                    await hit(
                        "holes",
                        CEO,
                        f"Mission: {topic}\nCovered: {', '.join(board)}\nWhat big subtopics are missing, moonshots and edge cases included? Comma-separated short names, or just NOPE.",
                        HUB_MODEL,
                    )
                )
            ):
                break
        if any(board.values()):
            notes = "\n".join(f"{lane}\n{show(lane)}" for lane in board if board[lane])
            sections.append(
                {
                    "title": "Summary",
                    "text": await hit(
                        "summary",
                        CLOSER,
                        f"Mission: {topic}\nSum it up, and call out any numbers that clash.\n\n{notes}",
                    ),
                    "sources": [],
                }
            )

    sections += [{"title": lane, "text": show(lane), "sources": srcs(lane)} for lane in board if board[lane]]
    cov = {
        lane: "well-covered" if len(srcs(lane)) >= need else "partial" if board[lane] else "missing"
        for lane in board
    }
    weak = [f"{lane}: {c}" for lane, c in cov.items() if c != "well-covered"]
    if notes := weak + [f"{tag} failed: {why}" for tag, why in fails.items() if why]:
        sections.append({"title": "Gaps", "text": "\n".join(notes), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": cov,
        "completeness": (len(cov) - len(weak)) / len(cov) if cov else 1.0,
    }
