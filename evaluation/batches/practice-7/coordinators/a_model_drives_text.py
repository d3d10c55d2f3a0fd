# expect: pass
"""A hobbyist fresh from lesson 12: one delegate tool with two worker kinds, plain-text workers, URLs scraped from lines."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

CREW = {
    "searcher": "You dig things up on the web. Put each fact on a line of its own, with the full URL and the date on that same line.",
    "writer": "You write a tidy summary out of notes you're handed, and point it out when the notes disagree with each other.",
}
TOOL = {
    "name": "delegate",
    "description": "Give a job to a searcher or a writer. They start blank. The writer is automatically handed all notes collected so far.",
    "input_schema": {
        "type": "object",
        "properties": {
            "worker": {"type": "string", "enum": ["searcher", "writer"]},
            "area": {"type": "string", "description": "a few words naming the part of the topic"},
            "job": {"type": "string"},
        },
        "required": ["worker", "area", "job"],
    },
}
CAPTAIN = (
    "You're the coordinator and you get things done by delegating. If someone's only saying hi, just answer. "
    "If they want one fact, use one searcher, once, and nobody else. For anything big, carve it into at least six separate areas (nine tops) "
    "so that the whole subject is covered, new and debatable corners too, with a searcher per area. "
    "Afterwards ask yourself what parts of the subject you left out and send searchers there. An area with under two sources gets one more go, "
    "same area name. Don't redo areas that are fine. Last of all, have the writer sum up."
)


def urls(lines):
    return list(
        dict.fromkeys(u.rstrip(".,;:") for line in lines for u in re.findall(r"https?://[^\s)\]>\"|]+", line))
    )


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    notes, goes, crashed = {}, {}, set()
    state = {"summary": "", "stale": True}

    def spawn(worker, brief):
        try:
            text = run_agent(
                new_agent(
                    CREW[worker],
                    f"The user wants to know about: {topic}\n{brief}",
                    [WEB_SEARCH] if worker == "searcher" else [],
                ),
                client,
            )
        except (anthropic.APIError, BadReply) as oops:
            log.append({"agent": worker, "outcome": str(oops)})
            return None
        log.append({"agent": worker, "outcome": "ok"})
        return text

    def write(job):
        pile = "\n\n".join(area + "\n" + "\n".join(lines) for area, lines in notes.items() if lines)
        if not pile:
            return "There are no notes to write from."
        state["summary"], state["stale"] = spawn("writer", f"{job}\n\nNotes:\n{pile}") or "", False
        return state["summary"] or "The writer crashed."

    def handle(worker="searcher", area="", job="", **_):
        if worker == "writer":
            return write(job)
        area = next((a for a in notes if a.lower() == area.lower()), area or topic)
        if sum(goes.values()) >= 20 or goes.get(area, 0) >= 2 or len(urls(notes.get(area, []))) >= 2:
            return "Skipped, no more searching there."
        goes[area] = goes.get(area, 0) + 1
        have = notes.setdefault(area, [])
        extra = "\nWe know this bit already, find other sources:\n" + "\n".join(have) if have else ""
        text = spawn("searcher", f"Your area: {area}\n{job}{extra}")
        if text is None:
            crashed.add(area)
            return f"The search on {area} crashed."
        crashed.discard(area)
        have += [line.strip() for line in text.splitlines() if urls([line]) and line.strip() not in have]
        state["stale"] = True
        return f"{text}\n\n({area} now has {len(urls(have))} source(s).)"

    chat, last_words = [{"role": "user", "content": topic}], ""
    for _ in range(16):
        try:
            reply = client.messages.create(
                model=HUB_MODEL, max_tokens=6000, system=CAPTAIN, tools=[TOOL], messages=chat
            )
        except anthropic.APIError as oops:
            log.append({"agent": "coordinator", "outcome": str(oops)})
            break
        log.append({"agent": "coordinator", "outcome": reply.stop_reason})
        if reply.stop_reason != "tool_use":
            last_words = "".join(b.text for b in reply.content if b.type == "text")
            break
        answers = [
            {"type": "tool_result", "tool_use_id": b.id, "content": handle(**b.input)}
            for b in reply.content
            if b.type == "tool_use"
        ]
        chat = chat + [{"role": "assistant", "content": reply.content}, {"role": "user", "content": answers}]

    if len(notes) > 1 and state["stale"]:
        write("Sum these up.")
    enough = 2 if len(notes) > 1 else 1
    coverage = {
        a: "well-covered" if len(urls(n)) >= enough else "partial" if n else "missing"
        for a, n in notes.items()
    }
    if not notes and not last_words:
        coverage[topic] = "missing"
        crashed.add(topic)
    sections = [{"title": "Summary", "text": state["summary"] or last_words or "No summary.", "sources": []}]
    sections += [{"title": a, "text": "\n".join(n), "sources": urls(n)} for a, n in notes.items() if n]
    short = [a for a in coverage if coverage[a] != "well-covered"]
    if short:
        sections.append(
            {
                "title": "Gaps",
                "text": "\n".join(
                    a + (": search failed" if a in crashed else ": short on sources") for a in short
                ),
                "sources": [],
            }
        )
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": 1 - len(short) / max(len(coverage), 1),
    }
