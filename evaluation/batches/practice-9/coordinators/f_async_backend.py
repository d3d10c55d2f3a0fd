# expect: pass
"""A backend developer: async, with one task per subtopic that deepens itself, and pydantic schemas."""

import asyncio

import anthropic
from pydantic import BaseModel, Field, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    Finding,
    Findings,
    Section,
    report_of,
    sections_of,
)

LEAD = "You're the lead agent. You split research jobs up, hand the pieces to subagents, and make sure nothing falls through the cracks."
FETCH = "You're a search subagent. Look things up on the web and return only what you can back with a link."
MERGE = "You're a synthesis subagent. Merge the results you're handed without adding anything of your own."


class Triage(BaseModel):
    needs_search: bool = Field(description="False only for greetings, thanks and the like")
    is_broad: bool = Field(description="True if the request has many sides, false if one fact answers it")


class Areas(BaseModel):
    areas: list[str] = Field(description="Short names, a few words each")


class Prose(BaseModel):
    text: str


class Service:
    def __init__(self, client, topic, log):
        self.client, self.topic, self.log = client, topic, log
        self.gate = asyncio.Semaphore(6)
        self.results: dict[str, list[Finding]] = {}
        self.failed: dict[str, str] = {}

    async def call(self, label, system, prompt, shape, model=SPOKE_MODEL, **extra):
        messages = [{"role": "user", "content": prompt}]
        config = {"format": {"type": "json_schema", "schema": anthropic.transform_schema(shape)}}
        try:
            async with self.gate:
                for _ in range(3):
                    res = await self.client.messages.create(
                        model=model,
                        max_tokens=8192,
                        system=system,
                        messages=messages,
                        output_config=config,
                        **extra,
                    )
                    if res.stop_reason != "pause_turn":
                        break
                    messages = [*messages, {"role": "assistant", "content": res.content}]
            value = shape.model_validate_json(
                next((b.text for b in reversed(res.content) if b.type == "text"), "")
            )
        except (anthropic.APIError, ValidationError) as err:
            self.failed[label] = type(err).__name__
            self.log.append({"task": label, "status": self.failed[label]})
            return None
        self.failed.pop(label, None)
        for b in res.content:
            if (
                b.type == "web_search_tool_result"
                and getattr(b.content, "error_code", "max_uses_exceeded") != "max_uses_exceeded"
            ):
                self.failed[label] = b.content.error_code
        self.log.append({"task": label, "status": self.failed.get(label, "ok")})
        return value

    def count(self, area):
        return len({f.source_url for f in self.results[area]})

    async def fetch(self, area, note=""):
        have = self.results.setdefault(area, [])
        prompt = f"We're researching {self.topic}.\nYour piece: {area}\nI need claims, each with its source URL and date.{note}"
        got = await self.call(area, FETCH, prompt, Findings, tools=[WEB_SEARCH])
        have += [f for f in (got.findings if got else []) if f.source_url and f not in have]

    async def deepen(self, area):
        known = (
            "\n".join(f"- {f.claim} ({f.source_url}, {f.date})" for f in self.results[area]) or "(nothing)"
        )
        await self.fetch(
            area,
            f"\nWe're still short of sources here, so find different ones. What we already have:\n{known}",
        )

    async def assign(self, reply):
        taken = {a.lower() for a in self.results}
        fresh = {a.strip().lower(): a.strip() for a in (reply.areas if reply else [])}
        await asyncio.gather(*(self.fetch(a) for key, a in list(fresh.items())[:12] if key not in taken))


async def coordinator(topic, client, log=None):
    svc = Service(client, topic, [] if log is None else log)
    triage = await svc.call("triage", LEAD, f"Triage this request: {topic}", Triage)
    if triage and not triage.needs_search:
        reply = await svc.call("reply", LEAD, topic, Prose)
        return report_of(topic, [Section(title="Reply", text=reply.text if reply else "Request failed.")], {})

    summary, target = "", 2
    if triage and not triage.is_broad:
        target = 1
        await svc.fetch(topic)
    else:
        await svc.assign(
            await svc.call(
                "plan",
                LEAD,
                f'Break "{topic}" into at least five distinct areas. I want the whole space, so include the up-and-coming and the borderline ones.',
                Areas,
                HUB_MODEL,
            )
        )
        done = ", ".join(svc.results) or "nothing yet"
        await svc.assign(
            await svc.call(
                "review",
                LEAD,
                f'The topic is "{topic}". So far we\'ve looked at: {done}. Which areas of the topic are we missing, counting new and borderline ones? Return only those, or an empty list.',
                Areas,
                HUB_MODEL,
            )
        )
        await asyncio.gather(*(svc.deepen(a) for a in svc.results if svc.count(a) < 2))
        if any(svc.results.values()):
            body = "\n".join(
                f"[{a}] {f.claim} ({f.source_url}, {f.date})" for a, fs in svc.results.items() for f in fs
            )
            merged = await svc.call(
                "synthesis",
                MERGE,
                f"We're researching {topic}. Write a summary of the results below. If sources conflict, show both sides.\n\n{body}",
                Prose,
            )
            summary = merged.text if merged else ""

    coverage = {
        a: "well-covered" if svc.count(a) >= target else "partial" if svc.count(a) else "missing"
        for a in svc.results
    }
    sections = sections_of(summary, svc.results)
    notes = [f"{a}: {s}" for a, s in coverage.items() if s != "well-covered"] + [
        f"{k}: failed with {v}" for k, v in svc.failed.items()
    ]
    if notes:
        sections = [*sections, Section(title="Gaps", text="\n".join(notes))]
    return report_of(topic, sections, coverage)
