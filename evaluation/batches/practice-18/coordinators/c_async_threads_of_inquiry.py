# expect: pass
import asyncio
from dataclasses import dataclass, field

import anthropic
from pydantic import BaseModel, Field

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH
from hubspoke.lab.lessons.replies import search_failed

LEAD = (
    "You're the research coordinator. You scope the work and hand it to subagents; you don't search yourself."
)


class Scope(BaseModel):
    needs_research: bool = Field(description="False only for greetings and thanks")
    is_simple_lookup: bool = Field(description="True when one fact answers the question")


class Angles(BaseModel):
    angles: list[str] = Field(description="Short subtopic names")


class Fact(BaseModel, frozen=True):
    statement: str
    url: str
    published: str


class Facts(BaseModel):
    facts: list[Fact]


@dataclass
class Inquiry:
    name: str
    facts: list = field(default_factory=list)
    error: str = ""
    tries: int = 0

    @property
    def urls(self):
        return sorted({f.url for f in self.facts})

    def bullets(self):
        return "\n".join(f"- {f.statement} ({f.url}, {f.published})" for f in self.facts)


async def coordinator(topic, client):
    problems = []

    async def call(system, prompt, shape=None, model=SPOKE_MODEL, **kw):
        if shape:
            kw["output_config"] = {
                "format": {"type": "json_schema", "schema": anthropic.transform_schema(shape)}
            }
        messages = [{"role": "user", "content": prompt}]
        try:
            for _ in range(3):
                r = await client.messages.create(
                    model=model, max_tokens=8000, system=system, messages=messages, **kw
                )
                if r.stop_reason != "pause_turn":
                    break
                messages = [*messages, {"role": "assistant", "content": r.content}]
            texts = [b.text for b in r.content if b.type == "text"]
            if r.stop_reason != "end_turn" or not texts or search_failed(r):
                raise ValueError(f"unusable reply ({r.stop_reason})")
            return shape.model_validate_json(texts[-1]) if shape else "".join(texts)
        except (anthropic.APIError, ValueError) as e:
            problems.append(type(e).__name__)

    async def pursue(q):
        prompt = (
            f"We're writing a report on {topic}.\nYour subtopic: {q.name}\nBring back sourced, dated facts."
        )
        if q.tries:
            prompt += f"\nWe still need more independent sources. What we already know:\n{q.bullets() or 'nothing yet'}"
        q.tries += 1
        out = await call(
            "You're a web researcher. Report only what you find.", prompt, Facts, tools=[WEB_SEARCH]
        )
        q.error = "" if out else "the search failed"
        q.facts = list(dict.fromkeys(q.facts + [f for f in (out.facts if out else []) if f.url]))

    scope = await call(LEAD, f"How much work does this message need?\n\n{topic}", Scope)
    if scope and not scope.needs_research and not scope.is_simple_lookup:
        return dict(
            topic=topic,
            coverage={},
            completeness=1.0,
            sections=[dict(title="Reply", text=await call(LEAD, topic) or "Hi!", sources=[])],
        )
    simple, board, sections = bool(scope and scope.is_simple_lookup), {}, []

    def add(names):
        for n in names:
            if len(board) < 12:
                board.setdefault(n.strip().casefold(), Inquiry(n.strip()))

    if simple:
        add([topic])
        await asyncio.gather(*map(pursue, board.values()))
    else:
        plan = await call(
            LEAD,
            f"Topic: {topic}\nMap the whole field as at least five non-overlapping subtopics. "
            "Don't skip the emerging or contested ones.",
            Angles,
            HUB_MODEL,
        )
        add(plan.angles if plan and plan.angles else [topic])
        for n in range(3):
            todo = [q for q in board.values() if len(q.urls) < 2 and q.tries < 2]
            if not todo:
                break
            await asyncio.gather(*map(pursue, todo))
            if n < 2:
                more = await call(
                    LEAD,
                    f"Topic: {topic}\nAssigned already: {', '.join(q.name for q in board.values())}\n"
                    "List only the important areas of the topic that are missing, including emerging or "
                    "contested ones. An empty list is fine.",
                    Angles,
                    HUB_MODEL,
                )
                add(more.angles if more else [])
        notes = "\n\n".join(f"{q.name}\n{q.bullets()}" for q in board.values() if q.facts)
        if notes:
            summary = await call(
                "You're the synthesis writer. Stick to the notes.",
                f"Summarize these findings on {topic}, and flag figures that disagree.\n\n{notes}",
            )
            sections.append(
                dict(title="Summary", text=summary or "Synthesis failed; the findings follow.", sources=[])
            )
    need = 1 if simple else 2
    coverage = {
        q.name: "well-covered" if len(q.urls) >= need else "partial" if q.urls else "missing"
        for q in board.values()
    }
    sections += [dict(title=q.name, text=q.bullets(), sources=q.urls) for q in board.values() if q.facts]
    gaps = [f"{q.name}: {q.error or 'too few sources found'}" for q in board.values() if len(q.urls) < need]
    if gaps or problems:
        sections.append(
            dict(
                title="Gaps",
                text="\n".join(gaps + [f"Error seen: {p}" for p in sorted(set(problems))]),
                sources=[],
            )
        )
    return dict(
        topic=topic,
        sections=sections,
        coverage=coverage,
        completeness=sum(v == "well-covered" for v in coverage.values()) / len(coverage),
    )
