# expect: pass
"""Async fan-out; bare JSON arrays described in a sentence."""

import asyncio
import json
import re

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Report, Section

ORCHESTRATOR = "You are the orchestrator of a multi-agent research pipeline."


def array(text):
    m = re.search(r'\[\s*(?:[{"].*)?\]', text, re.S)
    return json.loads(m.group()) if m else []


async def coordinator(topic, client):
    async def chat(system, content, model=SPOKE_MODEL, **kw):
        res = await client.messages.create(
            model=model, max_tokens=8000, system=system, messages=[{"role": "user", "content": content}], **kw
        )
        return "".join(b.text for b in res.content if b.type == "text")

    results = {}

    def sources(name):
        return sorted({f["source"] for f in results.get(name, []) if f.get("source")})

    async def worker(name, todo=""):
        prior = results.setdefault(name, [])
        task = f'We are researching "{topic}". Your part is "{name}".'
        if todo:
            task += f" This is a follow-up. What is lacking: {todo}\nWe already have: {json.dumps(prior)}"
        prior.extend(
            array(
                await chat(
                    "You research on the web. Respond only with a JSON array of objects with keys fact and source (the URL).",
                    task,
                    tools=[WEB_SEARCH],
                )
            )
        )

    async def section(name, polish):
        text = " ".join(f["fact"] for f in results[name])
        if polish:
            try:
                text = await chat(
                    "You write report sections from supplied research only.",
                    f'The report is about "{topic}". Write the section "{name}" from these findings:\n{json.dumps(results[name])}',
                )
            except Exception:
                pass
        return Section(title=name, text=text, sources=sources(name))

    label = await chat(
        ORCHESTRATOR,
        f"Classify the query as 'lookup' (a single fact) or 'research' (a broad topic). Output just the label.\n\nQuery: {topic}",
    )
    deep = "lookup" not in label.lower()
    names = (
        array(
            await chat(
                ORCHESTRATOR,
                f"Decompose this topic into 6 to 8 non-overlapping subtopics, emerging and debated ones included. Return a JSON array of strings.\n\nTopic: {topic}",
                HUB_MODEL,
            )
        )
        if deep
        else [topic]
    )
    await asyncio.gather(*map(worker, names), return_exceptions=True)
    for _ in range(2 if deep else 0):
        rows = array(
            await chat(
                ORCHESTRATOR,
                f"Topic: {topic}\nResults: {json.dumps(results)}\n\nJudge the coverage of the topic as a whole, adding any area the plan overlooked. Return a JSON array of objects with keys name (unchanged for existing areas), status (covered, thin or missing) and todo. Covered means two or more sources.",
                HUB_MODEL,
            )
        )
        gaps = [r for r in rows if len(sources(r["name"])) < 2]
        if not gaps:
            break
        await asyncio.gather(
            *(worker(r["name"], r.get("todo") or "more sources") for r in gaps), return_exceptions=True
        )
    sections = await asyncio.gather(*(section(n, deep) for n in results if sources(n)))
    coverage = {n: {0: "missing", 1: "partial"}.get(len(sources(n)), "well-covered") for n in results}
    return Report(
        topic=topic,
        sections=list(sections),
        coverage=coverage,
        completeness=sum(c == "well-covered" for c in coverage.values()) / len(coverage),
    )
