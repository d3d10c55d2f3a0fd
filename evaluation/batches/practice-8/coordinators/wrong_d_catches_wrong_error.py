# expect: failures
"""Mistake: only rate limits and connection errors are caught, so a search that is overloaded or fails otherwise ends the run."""

import asyncio
from typing import Literal

import anthropic
from pydantic import BaseModel

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Findings, Plan, Section, report_of, sections_of

PLANNER = "You are the planning coordinator for a set of concurrent research agents."


class Intent(BaseModel):
    intent: Literal["chitchat", "single_lookup", "broad_survey"]


class Holes(BaseModel):
    missing_subtopics: list[str]


class Answer(BaseModel):
    answer: str


async def coordinator(topic, client, log=None):
    log, results, caveats = [] if log is None else log, {}, []

    async def infer(label, system, prompt, schema, **extra):
        log.append({"call": label})
        messages = [{"role": "user", "content": prompt}]
        try:
            for _ in range(3):
                response = await client.messages.create(
                    model=HUB_MODEL if system == PLANNER else SPOKE_MODEL,
                    max_tokens=8000,
                    system=system,
                    messages=messages,
                    output_config={
                        "format": {"type": "json_schema", "schema": anthropic.transform_schema(schema)}
                    },
                    **extra,
                )
                if response.stop_reason != "pause_turn":
                    break
                messages = messages + [{"role": "assistant", "content": response.content}]
        except (anthropic.RateLimitError, anthropic.APIConnectionError) as error:
            caveats.append(f"{label} failed: {type(error).__name__}")
            return None
        if response.stop_reason != "end_turn":
            caveats.append(f"{label} failed: {response.stop_reason}")
            return None
        return schema.model_validate_json([b.text for b in response.content if b.type == "text"][-1])

    def diversity(name):
        return len({f.source_url for f in results[name]})

    async def search(name):
        prompt = f"Top-level objective: {topic}\nSubtask: research {name}"
        if name in results:
            prompt += f"\nSource diversity is below 2; add new sources to {Findings(findings=results[name]).model_dump_json()}"
        bucket = results.setdefault(name, [])
        out = await infer(
            name,
            "You are a search agent that returns grounded findings.",
            prompt,
            Findings,
            tools=[WEB_SEARCH],
        )
        bucket += [f for f in (out.findings if out else []) if f.source_url and f not in bucket]

    intent = getattr(
        await infer("intent", PLANNER, f"Detect the intent of: {topic}", Intent), "intent", "broad_survey"
    )
    answer = None
    if intent == "chitchat":
        answer = await infer("reply", PLANNER, topic, Answer)
    elif intent == "single_lookup":
        await search(topic)
    else:
        plan = await infer(
            "plan",
            PLANNER,
            f"Enumerate 6-10 orthogonal subtopics that cover {topic} completely, emerging and disputed ones as well.",
            Plan,
        )
        await asyncio.gather(*map(search, dict.fromkeys(plan.subtopics if plan else [topic])))
        holes = await infer(
            "holes",
            PLANNER,
            f"Top-level objective: {topic}\nSearched: {list(results)}\nEnumerate any major areas left out, emerging and disputed ones as well.",
            Holes,
        )
        await asyncio.gather(
            *[
                search(n)
                for n in dict.fromkeys(holes.missing_subtopics if holes else [])
                if n.lower() not in map(str.lower, results)
            ]
        )
        await asyncio.gather(*[search(n) for n in results if diversity(n) < 2])
        corpus = "\n".join(f"{n}: {Findings(findings=f).model_dump_json()}" for n, f in results.items())
        answer = await infer(
            "synthesis",
            "You are a synthesis agent. Preserve disagreements.",
            f"Top-level objective: {topic}\nSummarize the findings.\n{corpus}",
            Answer,
        )
    coverage = {
        n: "missing"
        if not diversity(n)
        else "partial"
        if diversity(n) == 1 and intent == "broad_survey"
        else "well-covered"
        for n in results
    }
    caveats += [f"{n}: {c}" for n, c in coverage.items() if c != "well-covered"]
    sections = list(sections_of(answer.answer if answer else "", results))
    return report_of(
        topic, sections + ([Section(title="Gaps", text="\n".join(caveats))] if caveats else []), coverage
    )
