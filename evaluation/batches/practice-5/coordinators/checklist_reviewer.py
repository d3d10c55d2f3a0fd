# expect: pass
"""The review is a Markdown checklist; asyncio TaskGroup and a librarian's voice."""

import asyncio
import logging
import re

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH


async def chat(client, model, system, prompt, **extra):
    turns = [{"role": "user", "content": prompt}]
    for _ in range(4):
        msg = await client.messages.create(
            model=model, max_tokens=8000, system=system, messages=turns, **extra
        )
        if msg.stop_reason != "pause_turn":
            break
        turns.append({"role": "assistant", "content": msg.content})
    return "".join(b.text for b in msg.content if b.type == "text")


def urls_in(text):
    return sorted({u.rstrip(".,;:") for u in re.findall(r"https?://[^\s<>\"'|)\]*`]+", text)})


def items(text):
    return [m.strip(" *") for m in re.findall(r"^\s*(?:[-*•]|\d+[.)])\s+(.+)$", text, re.M)]


async def or_else(fallback, job):
    try:
        return await job
    except Exception as error:
        logging.warning("carrying on after %r", error)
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


HEAD = "You are the head reference librarian, coordinating assistants who do the searching."
AIDE = "You are a library assistant. Search the web and prepare an annotated list: one fact per line, with its URL and date. List nothing that you did not retrieve."


async def coordinator(topic, client):
    notes = {}

    async def fetch(heading, revisit=False):
        slip = f"A reader is researching {topic}. Kindly search under this heading only: {heading}."
        if revisit:
            slip += f"\nWe already hold:\n{notes.get(heading) or 'nothing'}\nWe lack two independent sources; please find further ones."
        got = await or_else("", chat(client, SPOKE_MODEL, AIDE, slip, tools=[WEB_SEARCH]))
        notes[heading] = notes.get(heading, "") + "\n" + got

    desk = await chat(
        client,
        SPOKE_MODEL,
        HEAD,
        f"Enquiry: {topic}\nIs this (A) a question answered by one fact or (B) a broad subject for research? Reply with the letter alone.",
    )
    if desk.strip(" (*\n").startswith("A"):
        await fetch(topic)
        return assemble(topic, notes)
    headings = items(
        await chat(
            client,
            HUB_MODEL,
            HEAD,
            f"Draw up at least six distinct subject headings that together span {topic}, not neglecting emerging or disputed areas. A bulleted list of headings alone, please.",
        )
    )
    for visit in range(3):
        async with asyncio.TaskGroup() as group:
            for heading in headings:
                group.create_task(fetch(heading, visit > 0))
        ticks = await chat(
            client,
            HUB_MODEL,
            HEAD,
            f"Subject: {topic}\n{bundle(notes)}\n\nWrite a checklist of every major area of the subject, whether or not we assigned it, emerging and disputed ones included. Use our headings verbatim where they exist, and names only.\n- [x] name   (two or more sources)\n- [ ] name   (fewer, or never researched)",
        )
        headings = [h.strip(" *") for h in re.findall(r"^\s*[-*] \[ \] (.+)$", ticks, re.M)]
        if not headings:
            break
    notes.update({h: "" for h in headings if h not in notes})
    return assemble(
        topic,
        notes,
        await or_else(
            "",
            chat(
                client,
                SPOKE_MODEL,
                "You write research guides from the notes supplied, and from nothing else.",
                f"A reader is researching {topic}. Write the introduction.\n{bundle(notes)}",
            ),
        ),
    )
