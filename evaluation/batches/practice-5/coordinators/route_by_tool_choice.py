# expect: pass
"""The hub routes and plans by choosing between two tools, and reviews by choosing between two more."""

import logging
import re
from concurrent.futures import ThreadPoolExecutor

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH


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


def obj(**properties):
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def urls_in(text):
    return sorted({u.rstrip(".,;:") for u in re.findall(r"https?://[^\s<>\"'|)\]*`]+", text)})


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


HUB = "You are the coordinator of a research team. Respond by calling exactly one of your tools."
NAMES = {"type": "array", "items": {"type": "string"}}
START = [
    {
        "name": "quick_lookup",
        "description": "For a question that one fact answers.",
        "input_schema": obj(question={"type": "string"}),
    },
    {
        "name": "plan_research",
        "description": "For a broad topic: six or more distinct subtopics, including emerging and disputed areas.",
        "input_schema": obj(subtopics=NAMES),
    },
]
REVIEW = [
    {
        "name": "approve",
        "description": "Every major area of the topic has been assigned.",
        "input_schema": obj(comment={"type": "string"}),
    },
    {
        "name": "add_areas",
        "description": "Name major areas of the topic that nobody was assigned.",
        "input_schema": obj(areas=NAMES),
    },
]


def decide(client, prompt, tools):
    for _ in range(2):
        reply = client.messages.create(
            model=HUB_MODEL,
            max_tokens=8000,
            system=HUB,
            tools=tools,
            messages=[{"role": "user", "content": prompt}],
        )
        for block in reply.content:
            if block.type == "tool_use":
                return block.input
        prompt += "\nYou must answer with a tool call."
    return {}


def coordinator(topic, client):
    notes = {}

    def search(area):
        more = f"\nKnown: {notes[area]}\nGap: under two sources; find others." if area in notes else ""
        return (
            notes.get(area, "")
            + "\n"
            + attempt(
                "",
                say,
                client,
                SPOKE_MODEL,
                "You are a web search subagent. Cite the URL of every fact.",
                f"Goal: {topic}\nSubtopic: {area}{more}",
                [WEB_SEARCH],
            )
        )

    todo = decide(client, f"Query: {topic}", START).get("subtopics")
    if not todo:
        return assemble(topic, {"Answer": search(topic)})
    for _ in range(3):
        with ThreadPoolExecutor(6) as pool:
            notes.update(list(zip(todo, pool.map(search, todo))))
        added = decide(
            client,
            f"Topic: {topic}\n{bundle(notes)}\n\nReview this against the topic itself, with its emerging and disputed areas.",
            REVIEW,
        ).get("areas", [])
        todo = [a for a in dict.fromkeys([*notes, *added]) if len(urls_in(notes.get(a, ""))) < 2]
        if not todo:
            break
    notes.update({a: "" for a in todo if a not in notes})
    return assemble(
        topic,
        notes,
        attempt(
            "",
            say,
            client,
            SPOKE_MODEL,
            "You are a report subagent.",
            f"Goal: {topic}\nWrite an overview from these findings only.\n{bundle(notes)}",
        ),
    )
