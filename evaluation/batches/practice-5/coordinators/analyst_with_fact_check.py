# expect: pass
"""Each searcher is followed by an analyst who holds the fact-check tool; pipe-separated verdicts."""

import logging
import re

from hubspoke.lab import FACT_CHECK_TOOL, HUB_MODEL, SEARCH_TOOL, SPOKE_MODEL, run_tool


def text_of(reply):
    return "".join(block.text for block in reply.content if block.type == "text")


def say(client, model, system, prompt, tools=()):
    messages = [{"role": "user", "content": prompt}]
    extra = {"tools": list(tools)} if tools else {}
    for _ in range(4):
        reply = client.messages.create(
            model=model, max_tokens=8000, system=system, messages=messages, **extra
        )
        if reply.stop_reason != "pause_turn":
            return text_of(reply)
        messages.append({"role": "assistant", "content": reply.content})
    raise RuntimeError("the search never finished")


def converse(client, system, brief, tools):
    messages = [{"role": "user", "content": brief}]
    for _ in range(10):
        reply = client.messages.create(
            model=SPOKE_MODEL, max_tokens=8000, system=system, messages=messages, tools=tools
        )
        if reply.stop_reason != "tool_use":
            return text_of(reply)
        results = [run_tool(block, client) for block in reply.content if block.type == "tool_use"]
        messages += [{"role": "assistant", "content": reply.content}, {"role": "user", "content": results}]
    raise RuntimeError("still using tools after 10 turns")


def urls_in(text):
    return sorted({u.rstrip(".,;:") for u in re.findall(r"https?://[^\s<>\"'|)\]*`]+", text)})


def items(text):
    return [m.strip(" *") for m in re.findall(r"^\s*(?:[-*•]|\d+[.)])\s+(.+)$", text, re.M)]


def attempt(fallback, job, *args, **kwargs):
    try:
        return job(*args, **kwargs)
    except Exception as error:
        logging.warning("subagent failed: %s", error)
        return fallback


def bundle(notes):
    return "\n\n".join(f"### {area}\n{note.strip() or 'No findings.'}" for area, note in notes.items())


def assemble(topic, notes, overview="", written=None):
    sections, coverage = [], {}
    for area, note in notes.items():
        links = urls_in(note)
        coverage[area] = "well-covered" if len(links) > 1 else "partial" if links else "missing"
        if links:
            sections.append(
                {"title": area, "text": (written or {}).get(area) or note.strip(), "sources": links}
            )
    if overview and sections:
        sections.insert(
            0, {"title": "Overview", "text": overview, "sources": urls_in(" ".join(notes.values()))}
        )
    share = sum(status == "well-covered" for status in coverage.values()) / len(coverage)
    return {"topic": topic, "sections": sections, "coverage": coverage, "completeness": share}


HUB = "You are the coordinator. You divide topics, brief subagents and check for gaps."


def coordinator(topic, client):
    notes = {}

    def search(area, gap=""):
        more = f"\nAlready known: {notes.get(area) or 'nothing'}\nGap to fill: {gap}" if gap else ""
        return attempt(
            "",
            converse,
            client,
            "You are a search subagent. Use your tool and list each fact with its URL and date.",
            f"Research goal: {topic}\nYour subtopic: {area}{more}",
            [SEARCH_TOOL],
        )

    if (
        "SIMPLE"
        in say(
            client,
            SPOKE_MODEL,
            HUB,
            f"{topic}\n\nIs the above a SIMPLE factual question or a COMPLEX research topic? One word.",
        ).upper()
    ):
        return assemble(topic, {"Answer": search(topic)})
    for area in items(
        say(
            client,
            HUB_MODEL,
            HUB,
            f"Give a numbered list of at least six distinct subtopics of {topic}. Cover the mainstream, the emerging and the disputed. Names only.",
        )
    ):
        notes[area] = search(area)
    for _ in range(2):
        review = say(
            client,
            HUB_MODEL,
            HUB,
            f"Topic: {topic}\n{bundle(notes)}\n\nJudge coverage of the topic itself. Write one line per area above, and one per major area nobody was given (emerging and disputed too):\narea | well-covered, partial or missing | what is lacking\nWell-covered means two or more sources. Keep the names as they are.",
        )
        rows = [[c.strip(" -*") for c in line.strip().strip("|").split("|")] for line in review.splitlines()]
        gaps = [r for r in rows if len(r) == 3 and r[1].lower() in ("partial", "missing")]
        if not gaps:
            break
        for area, _status, gap in gaps:
            notes[area] = notes.get(area, "") + "\n" + search(area, gap or "more sources")
    written = {}
    for area, note in notes.items():
        if urls_in(note):
            written[area] = (
                note.strip()
                + "\n\n"
                + attempt(
                    "",
                    converse,
                    client,
                    "You are an analysis subagent. Check the most doubtful claim, then say what the findings show.",
                    f"Research goal: {topic}\nYour subtopic: {area}\n<findings>\n{note}\n</findings>",
                    [FACT_CHECK_TOOL],
                )
            )
    return assemble(topic, notes, written=written)
