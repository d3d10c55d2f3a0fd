# expect: pass
import asyncio
from typing import Literal

import anthropic
from pydantic import BaseModel

from hubspoke.lab import SPOKE_MODEL, WEB_SEARCH, Finding, Findings, Section, report_of, sections_of
from hubspoke.lab.lessons.replies import findings_in, search_failed

MANAGER = (
    "You are the coordinator managing several research subagents. Aim for complete, well-sourced reports."
)


class SetDepth(BaseModel):
    """Choose how much research the request deserves."""

    depth: Literal["no_research", "one_lookup", "full_research"]


class SetOutline(BaseModel):
    """Save the outline of the report as short subtopic names."""

    headings: list[str]


class FlagOmissions(BaseModel):
    """Flag areas of the topic that the outline omits."""

    omitted: list[str]


class PublishSummary(BaseModel):
    """Publish the summary and the disagreements between sources."""

    summary: str
    disagreements: list[str]


async def force(client, cls, prompt, system=MANAGER):
    spec = {"name": cls.__name__, "description": cls.__doc__, "input_schema": cls.model_json_schema()}
    try:
        msg = await client.messages.create(
            model=SPOKE_MODEL,
            max_tokens=4096,
            system=system,
            tools=[spec],
            tool_choice={"type": "any"},
            messages=[{"role": "user", "content": prompt}],
        )
        return cls.model_validate([b.input for b in msg.content if b.type == "tool_use"][0])
    except (anthropic.APIError, ValueError, IndexError):
        return None


async def search(client, prompt) -> tuple[list[Finding], str]:
    turns = [{"role": "user", "content": prompt}]
    fmt = {"format": {"type": "json_schema", "schema": anthropic.transform_schema(Findings)}}
    for _ in range(3):
        try:
            msg = await client.messages.create(
                model=SPOKE_MODEL,
                max_tokens=8000,
                system="You search the web and cite what you find.",
                tools=[WEB_SEARCH],
                output_config=fmt,
                messages=turns,
            )
        except anthropic.APIError as exc:
            return [], type(exc).__name__
        if msg.stop_reason != "pause_turn":
            break
        turns = [*turns, {"role": "assistant", "content": msg.content}]
    return findings_in(msg), "search error" if search_failed(
        msg
    ) else "" if msg.stop_reason == "end_turn" else msg.stop_reason


async def coordinator(topic, client):
    book, why = {}, {}
    count = lambda h: len({f.source_url for f in book[h]})

    async def cover(heading, attempts=2):
        for attempt in range(attempts):
            prompt = (
                f"Report topic: {topic}\nSection to research: {heading}\nI need claims with URLs and dates."
            )
            if attempt:
                prompt += (
                    "\nThis section lacks a second source. Go beyond these findings: "
                    + Findings(findings=book[heading]).model_dump_json()
                )
            got, why[heading] = await search(client, prompt)
            book[heading] += [f for f in got if f.source_url and f not in book[heading]]
            if count(heading) >= 2:
                return

    async def open_sections(names):
        added = []
        for name in names:
            if len(book) < 12 and name.lower() not in map(str.lower, book):
                book[name] = []
                added.append(name)
        await asyncio.gather(*map(cover, added))
        return added

    choice = await force(client, SetDepth, f"Request: {topic}")
    depth, summary, extra = choice.depth if choice else "full_research", "", []
    if depth == "no_research":
        return report_of(
            topic, [Section(title="Reply", text="Happy to help whenever you have a question.")], {}
        )
    if depth == "one_lookup":
        book[topic] = []
        await cover(topic, attempts=1)
    else:
        outline = await force(
            client,
            SetOutline,
            f"Outline a report on: {topic}\nUse 5-10 distinct subtopics that cover the entire topic, "
            "emerging and disputed areas too.",
        )
        await open_sections(outline.headings if outline and outline.headings else [topic])
        for _ in range(2):
            flags = await force(
                client,
                FlagOmissions,
                f"Topic: {topic}\nCurrent outline: {'; '.join(book)}\n"
                "Which major areas does it leave out? Consider emerging and disputed areas.",
            )
            if not await open_sections(flags.omitted if flags else []):
                break
        facts = "\n".join(f"{h}: {f.claim} ({f.source_url}, {f.date})" for h in book for f in book[h])
        if facts and (
            done := await force(
                client,
                PublishSummary,
                f"Report topic: {topic}\nSummarize these findings.\n{facts}",
                "You are a synthesis subagent.",
            )
        ):
            summary = done.summary
            if done.disagreements:
                extra.append(Section(title="Conflicts between sources", text="\n".join(done.disagreements)))
    coverage = {
        h: "missing"
        if not book[h]
        else "well-covered"
        if count(h) > 1 or depth == "one_lookup"
        else "partial"
        for h in book
    }
    gaps = [
        f"{h}: {'failed, ' + why[h] if why[h] else 'too few sources'}"
        for h in book
        if coverage[h] != "well-covered"
    ]
    if gaps:
        extra.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections_of(summary, book) + extra, coverage)
