# expect: pass
"""An SDK-docs reader who distrusts typed URLs: searchers write prose, and sources come from the API's own citations."""

import re
from collections import namedtuple
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Section, report_of

Cited = namedtuple("Cited", "text url age")
HUB = "As coordinator of several research assistants, you decide what gets investigated. Breadth and verifiability matter most."


def text_of(blocks):
    return "".join(b.text for b in blocks or [] if b.type == "text")


def numbered(blocks):
    return [name.strip("* .") for name in re.findall(r"(?m)^\s*\d+[.)]\s*(.+)$", text_of(blocks))]


def harvest(blocks):
    """Cited spans, plus lines that spell out a URL which the search really returned."""
    pages = {
        p.url: p.page_age or "undated"
        for b in blocks
        if b.type == "web_search_tool_result" and isinstance(b.content, list)
        for p in b.content
    }
    out = []
    for block in blocks:
        if block.type == "text":
            out += [
                Cited(block.text.strip(), c.url, pages.get(c.url, "undated"))
                for c in block.citations or []
                if getattr(c, "url", None)
            ]
    cited = {c.url for c in out}
    for line in text_of(blocks).splitlines():
        for url in re.findall(r"https?://[^\s)\]>]+", line):
            url = url.rstrip(".,;")
            if url in pages and url not in cited:
                out.append(Cited(line.strip("-* "), url, pages[url]))
    return out


def listing(cites):
    return "\n".join(f"{c.text} <{c.url}> ({c.age})" for c in cites)


def coordinator(topic, client, log=None):
    trail = log if log is not None else []
    patient = client.with_options(max_retries=3)
    by_area, failures = {}, set()

    def converse(system, question, model=SPOKE_MODEL, **more):
        blocks = []
        for _ in range(3):
            messages = [{"role": "user", "content": question}] + (
                [{"role": "assistant", "content": blocks}] if blocks else []
            )
            try:
                message = patient.messages.create(
                    model=model, max_tokens=8000, system=system, messages=messages, **more
                )
            except anthropic.APIError as error:
                trail.append({"question": question[:60], "outcome": type(error).__name__})
                return None
            trail.append({"question": question[:60], "outcome": message.stop_reason})
            blocks = blocks + list(message.content)
            if message.stop_reason != "pause_turn":
                break
        return blocks if message.stop_reason == "end_turn" else None

    def investigate(area):
        have = by_area[area]
        question = f"In the context of {topic}, what do published sources say about {area}? Answer in complete sentences and cite more than one source if you can."
        if have:
            question += f"\n\nThe following is already established from a single page; look elsewhere to corroborate or extend it.\n{listing(have)}"
        blocks = converse(
            "You are a research assistant. Always search before answering, and cite what you use.",
            question,
            tools=[WEB_SEARCH],
        )
        new = [c for c in dict.fromkeys(harvest(blocks or [])) if c not in have]
        tool_error = any(
            b.type == "web_search_tool_result" and not isinstance(b.content, list) for b in blocks or []
        )
        (failures.add if blocks is None or (tool_error and not new) else failures.discard)(area)
        have.extend(new)
        return len(new)

    def pages_for(area):
        return sorted({c.url for c in by_area[area]})

    verdict = converse(
        HUB,
        f"Which describes the message below?\nA) social, nothing to look up\nB) asks for one specific fact\nC) a wide subject\nGive the letter alone.\n\n{topic}",
    )
    letter = (re.findall(r"\b[ABC]\b", text_of(verdict)) or ["C"])[0]
    if letter == "A":
        return report_of(
            topic, [Section(title="Reply", text=text_of(converse(HUB, topic)) or "Glad to help.")], {}
        )

    def widen(question):
        for area in numbered(converse(HUB, question, HUB_MODEL)):
            if len(by_area) < 12 and area.lower() not in {"none", *map(str.lower, by_area)}:
                by_area[area] = []

    if letter == "C":
        widen(
            f"Give a numbered list of 6 to 9 distinct areas that jointly make up {topic}, early-stage and contested ones among them. Bare names, no descriptions."
        )
    if not by_area:
        by_area[topic] = []
    needed = 2 if letter == "C" else 1
    for step in range(3 if letter == "C" else 1):
        if step == 1:
            widen(
                f"We have investigated {', '.join(by_area)}. Measured against all of {topic}, which significant areas remain untouched, "
                'early-stage or contested ones among them? Number their bare names, or reply "Complete".'
            )
        with ThreadPoolExecutor(8) as pool:
            progress = sum(pool.map(investigate, [a for a in by_area if len(pages_for(a)) < needed]))
        if step and not progress:
            break

    sections = [
        Section(title=a, text=listing(cites), sources=pages_for(a)) for a, cites in by_area.items() if cites
    ]
    if letter == "C" and sections:
        excerpts = "\n\n".join(f"{s.title}:\n{s.text}" for s in sections)
        summary = converse(
            "You are an editor who synthesizes cited excerpts and nothing else.",
            f"Summarize what these excerpts tell us about {topic}, noting wherever they contradict one another.\n\n{excerpts}",
        )
        sections.insert(0, Section(title="Summary", text=text_of(summary) or "No summary could be written."))
    coverage = {
        a: "well-covered" if len(pages_for(a)) >= needed else "partial" if by_area[a] else "missing"
        for a in by_area
    }
    caveats = [
        f"{a}: {'the search did not complete' if a in failures else 'under-sourced'}."
        for a in by_area
        if coverage[a] != "well-covered"
    ]
    if caveats:
        sections.append(Section(title="Gaps", text="\n".join(caveats)))
    return report_of(topic, sections, coverage)
