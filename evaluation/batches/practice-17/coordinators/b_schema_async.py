# expect: pass
"""Every subtopic is a coroutine that tops itself up; the hub only widens the scope."""

import asyncio

import anthropic
from pydantic import BaseModel, Field

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Findings, Section, report_of, sections_of


class Opening(BaseModel):
    """You are a research coordinator deciding how to approach a request."""

    needs_research_team: bool = Field(description="False when looking up one fact answers the request")
    angles: list[str] = Field(description="Short names of the subtopics; empty for a one-fact request")


class Widening(BaseModel):
    """You are a research coordinator checking that nothing has been overlooked."""

    overlooked: list[str] = Field(description="Short names of major areas not yet researched")


class Evidence(Findings):
    """You are a web researcher. Return claims from pages you read, or none at all."""


class Overview(BaseModel):
    """You are a synthesis writer who sticks to the supplied findings."""

    text: str = Field(description="A summary that also mentions conflicts between sources")


async def coordinator(topic, client):
    setbacks, found = [], {}

    async def fill(form, about, prompt, model=SPOKE_MODEL, **kw):
        history = [{"role": "user", "content": f"The user wants to understand: {topic}\n\n{prompt}"}]
        config = {"format": {"type": "json_schema", "schema": anthropic.transform_schema(form)}}
        try:
            for _ in range(3):
                msg = await client.messages.create(
                    model=model,
                    max_tokens=8000,
                    system=form.__doc__,
                    messages=history,
                    output_config=config,
                    **kw,
                )
                if msg.stop_reason != "pause_turn":
                    break
                history.append({"role": "assistant", "content": msg.content})
            return form.model_validate_json(
                next((b.text for b in reversed(msg.content) if b.type == "text"), "")
            )
        except (anthropic.APIError, ValueError) as exc:
            setbacks.append(f"{about} failed with {type(exc).__name__}.")

    def depth(angle):
        return len({f.source_url for f in found[angle]})

    async def pursue(angle, attempts=2):
        mine = found.setdefault(angle, [])
        for attempt in range(attempts):
            prompt = f"Look into one aspect only: {angle}"
            if attempt:
                prompt += "\nAn earlier search found too little. We need at least two different sources."
            if mine:
                prompt += "\nAlready known:\n" + "\n".join(f"- {f.claim} ({f.source_url})" for f in mine)
            result = await fill(Evidence, angle, prompt, tools=[WEB_SEARCH])
            mine += [f for f in (result.findings if result else []) if f.source_url and f not in mine]
            if depth(angle) >= 2:
                return

    opening = await fill(
        Opening,
        "Planning",
        "Decide whether this needs a team. If so, give five to ten subtopics that span the entire field, including its emerging and disputed edges.",
        HUB_MODEL,
    )
    summary, enough = "", 2
    if opening and not opening.needs_research_team:
        enough = 1
        await pursue(topic, attempts=1)
    else:
        await asyncio.gather(*map(pursue, dict.fromkeys((opening.angles[:12] if opening else []) or [topic])))
        for _ in range(2):
            wider = await fill(
                Widening,
                "The review",
                f"Researched so far: {', '.join(found)}. What is missing from the topic as a whole, emerging and disputed areas included?",
                HUB_MODEL,
            )
            new = [
                a
                for a in dict.fromkeys(wider.overlooked if wider else [])
                if a.lower() not in map(str.lower, found)
            ][:6]
            await asyncio.gather(*map(pursue, new))
            if not any(found[a] for a in new):
                break
        if lines := [f"{a}: {f.claim} ({f.source_url}, {f.date})" for a in found for f in found[a]]:
            overview = await fill(Overview, "Synthesis", "Pull these findings together.\n" + "\n".join(lines))
            summary = overview.text if overview else ""
    coverage = {
        a: "well-covered" if depth(a) >= enough else "partial" if depth(a) else "missing" for a in found
    }
    sections = sections_of(summary, found)
    if notes := [f"{a} is {c}." for a, c in coverage.items() if c != "well-covered"] + sorted(set(setbacks)):
        sections.append(Section(title="Gaps", text=" ".join(notes)))
    return report_of(topic, sections, coverage)
