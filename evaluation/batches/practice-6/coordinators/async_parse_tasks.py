# expect: pass
"""Async messages.parse; each area runs its own bounded follow-up."""

import asyncio

import anthropic
from pydantic import BaseModel

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Findings, report_of, sections_of


class Gate(BaseModel):
    requires_deep_research: bool


class Branches(BaseModel):
    branches: list[str]


class BlindSpots(BaseModel):
    blind_spots: list[str]


class Digest(BaseModel):
    digest: str


async def structured(
    client, schema, prompt, system="You coordinate parallel research agents.", model=HUB_MODEL
):
    reply = await client.messages.parse(
        model=model,
        max_tokens=5000,
        system=system,
        messages=[{"role": "user", "content": prompt}],
        output_format=schema,
    )
    return reply.parsed_output


def spread(found):
    return min(2, len({f.source_url for f in found}))


async def branch(client, topic, name, attempts=2):
    found = []
    for attempt in range(attempts):
        prompt = f"Main question: {topic}\nYour branch: {name}"
        if attempt:
            prompt += f"\nA first search gave too few sources. Try other queries. Known so far: {Findings(findings=found).model_dump_json()}"
        try:
            reply = await client.messages.create(
                model=SPOKE_MODEL,
                max_tokens=6000,
                system="You research one branch of a question on the web.",
                tools=[WEB_SEARCH],
                messages=[{"role": "user", "content": prompt}],
                output_config={
                    "format": {"type": "json_schema", "schema": anthropic.transform_schema(Findings)}
                },
            )
            last = [b.text for b in reply.content if b.type == "text"][-1]
            found += [
                f for f in Findings.model_validate_json(last).findings if f.source_url and f not in found
            ]
        except (anthropic.APIError, ValueError, IndexError):
            continue
        if spread(found) == 2:
            break
    return name, found


async def coordinator(topic, client):
    tree, digest = {}, ""
    if (
        await structured(
            client, Gate, f"Does this need deep research, or is it one fact?\n{topic}", model=SPOKE_MODEL
        )
    ).requires_deep_research:
        names = (
            await structured(
                client,
                Branches,
                f"Divide {topic} into at least six separate branches covering all of it, emerging and disputed areas too.",
            )
        ).branches
        for _ in range(3):
            tree.update(await asyncio.gather(*(branch(client, topic, n) for n in names)))
            spots = await structured(
                client,
                BlindSpots,
                f"Topic: {topic}\nResearched: {list(tree)}\nWhich areas of the topic are missing, counting emerging and disputed ones?",
            )
            if not (names := [n for n in spots.blind_spots if n not in tree]):
                break
        tree.update({n: [] for n in names})
        digest = (
            await structured(
                client,
                Digest,
                f"Main question: {topic}\nFindings: {tree}",
                "You synthesise findings into a short digest.",
                SPOKE_MODEL,
            )
        ).digest
    else:
        tree.update([await branch(client, topic, topic, 1)])
    return report_of(
        topic,
        sections_of(digest, tree),
        {n: ("missing", "partial", "well-covered")[spread(f)] for n, f in tree.items()},
    )
