# expect: pass
"""A reader of the API docs: searchers write ordinary prose, and the sources come from the API's citation objects."""

import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

PLANNER = (
    "You coordinate a group of research subagents. Keep your answers terse, because a program reads them."
)
SEARCHER = "Answer research requests by searching the web, and cite a page for each thing you say."
SUMMARISER = "You condense cited research notes. The notes are your only knowledge."


class Session:
    def __init__(self, client, log):
        self.client, self.log, self.problems = client, log, {}

    def blocks(self, job, system, prompt, model=SPOKE_MODEL, **more):
        content, problem = [], None
        try:
            for _ in range(4):
                messages = [{"role": "user", "content": prompt}]
                if content:
                    messages.append({"role": "assistant", "content": list(content)})
                message = self.client.messages.create(
                    model=model, max_tokens=5000, system=system, messages=messages, **more
                )
                content += message.content
                if message.stop_reason != "pause_turn":
                    break
            if message.stop_reason != "end_turn":
                problem = message.stop_reason
        except anthropic.APIError as exc:
            problem = exc.message
        codes = {
            getattr(b.content, "error_code", None) for b in content if b.type == "web_search_tool_result"
        }
        self.problems[job] = problem or ", ".join(codes - {None, "max_uses_exceeded"})
        self.log.append({"job": job, "problem": self.problems[job]})
        return content

    def text(self, *args):
        return "".join(b.text for b in self.blocks(*args) if b.type == "text").strip()


def cited_passages(content):
    ages = {}
    for block in content:
        if block.type == "web_search_tool_result" and isinstance(block.content, list):
            ages.update({hit.url: hit.page_age or "undated" for hit in block.content})
    for block in content:
        if block.type == "text":
            for citation in block.citations or []:
                if citation.type == "web_search_result_location":
                    yield block.text.strip(), citation.url, ages.get(citation.url, "undated")


def split_names(line):
    names = [part.strip(" .*-\t") for part in re.split(r"[;\n]", line)]
    return [n for n in names if n and n.lower() != "nothing" and not n.endswith(":") and len(n) < 80]


def coordinator(topic, client, log=None):
    api = Session(client, log if log is not None else [])
    passages = {}

    def pages(part):
        return list(dict.fromkeys(url for _, url, _ in passages[part]))

    def prose(part):
        return "\n".join(f"{text} [{url}, {age}]" for text, url, age in passages[part])

    def grade(part, minimum=2):
        if len(pages(part)) >= minimum and not api.problems.get(part):
            return "well-covered"
        return "partial" if passages[part] else "missing"

    def search(part):
        prompt = f"For a report on {topic}, find out what reliable sources say about {part}. Use complete, self-contained sentences."
        if part == topic:
            prompt = f"Look this up: {topic}"
        if passages[part]:
            prompt += f"\n\nWe have this much already and need pages other than these:\n{prose(part)}"
        for passage in cited_passages(api.blocks(part, SEARCHER, prompt, tools=[WEB_SEARCH])):
            if passage not in passages[part]:
                passages[part].append(passage)

    def cover(parts):
        for part in parts[:10]:
            if part.casefold() not in [p.casefold() for p in passages]:
                passages[part] = []
        had = sum(len(p) for p in passages.values())
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(search, [p for p in passages if grade(p) != "well-covered"]))
        return sum(len(p) for p in passages.values()) != had

    effort = api.text(
        "effort",
        PLANNER,
        f"How much searching does the following need? Say none (it is only a pleasantry), one (it asks for a single fact) or many (it is a wide subject).\n\n{topic}",
    )
    effort = next(iter(re.findall(r"\b(none|one|many)\b", effort.lower())), "many")
    lead = ""
    if effort == "none":
        lead = api.text("reply", PLANNER, topic)
    elif effort == "one":
        cover([topic])
    else:
        cover(
            split_names(
                api.text(
                    "plan",
                    PLANNER,
                    f'Name between five and nine subtopics that together make up all of "{topic}", counting emerging and disputed ones. Separate the names with semicolons and write nothing else.',
                    HUB_MODEL,
                )
            )
            or [topic]
        )
        for _ in range(2):
            left = api.text(
                "review",
                PLANNER,
                f'A report on "{topic}" so far has: {"; ".join(passages)}.\nWhat major areas does it leave out, counting emerging and disputed ones? Only names separated by semicolons, or the single word nothing.',
                HUB_MODEL,
            )
            if not cover(split_names(left)):
                break
        if any(passages.values()):
            notes = "\n\n".join(f"{p}:\n{prose(p)}" for p in passages if passages[p])
            lead = api.text(
                "summary",
                SUMMARISER,
                f"Summarise these notes for a report on {topic}. Where two pages conflict, give both versions.\n\n{notes}",
            )

    coverage = {p: grade(p, 1 if effort == "one" else 2) for p in passages}
    sections = [{"title": "Summary", "text": lead, "sources": []}] if lead else []
    sections += [{"title": p, "text": prose(p), "sources": pages(p)} for p in passages if passages[p]]
    gaps = [f"{p} ({g})" for p, g in coverage.items() if g != "well-covered"]
    gaps += [f"{job} did not finish: {why}" for job, why in api.problems.items() if why]
    if gaps:
        sections.append({"title": "Gaps", "text": "\n".join(gaps), "sources": []})
    full = [g == "well-covered" for g in coverage.values()]
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": sum(full) / len(full) if full else 0.0,
    }
