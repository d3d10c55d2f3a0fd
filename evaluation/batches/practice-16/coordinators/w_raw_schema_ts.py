# expect: pass
# Coming from TypeScript: plain JSON Schema, no pydantic.
import json
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

string = {"type": "string"}
array = lambda item: {"type": "array", "items": item}
obj = lambda **props: {
    "type": "object",
    "properties": props,
    "required": list(props),
    "additionalProperties": False,
}

ORCHESTRATOR = "You're the orchestrator in a multi-agent research app. Plan the work and check it's complete."


def coordinator(topic, client):
    errors = []

    def generateObject(system, prompt, schema, fallback, model=SPOKE_MODEL, **opts):
        messages = [{"role": "user", "content": prompt}]
        try:
            for _ in range(4):
                res = client.messages.create(
                    model=model,
                    max_tokens=8192,
                    system=system,
                    messages=messages,
                    output_config={"format": {"type": "json_schema", "schema": schema}},
                    **opts,
                )
                if res.stop_reason != "pause_turn":
                    break
                messages = [*messages, {"role": "assistant", "content": res.content}]
            return json.loads([b.text for b in res.content if b.type == "text"][-1])
        except (anthropic.APIError, ValueError, IndexError) as err:
            errors.append(f"Request failed with {type(err).__name__}")
            return fallback

    results = {}
    urlsOf = lambda key: list(dict.fromkeys(r["sourceUrl"] for r in results[key]))

    def search(key):
        task = {"researchGoal": topic, "subtopic": key}
        if results[key]:
            task["alreadyKnown"] = results[key]
        out = generateObject(
            "You're a search agent. Research the subtopic on the web. Skip anything already known.",
            json.dumps(task, indent=2),
            obj(results=array(obj(fact=string, sourceUrl=string, publishedAt=string))),
            {"results": []},
            tools=[WEB_SEARCH],
        )
        added = [r for r in out["results"] if r["sourceUrl"] and r not in results[key]]
        results[key] += added
        return len(added)

    def searchAll(keys):
        with ThreadPoolExecutor(6) as pool:
            return sum(pool.map(search, keys))

    plan = generateObject(
        ORCHESTRATOR,
        f"User query: {topic}\n\nIf it's a one-fact question, set queryType to factual and leave subtopics empty. "
        "Otherwise set it to broad and list 5-10 distinct subtopics covering the whole thing (emerging + disputed areas too).",
        obj(queryType={"type": "string", "enum": ["factual", "broad"]}, subtopics=array(string)),
        {"queryType": "broad", "subtopics": []},
        HUB_MODEL,
    )
    isFactual = plan["queryType"] == "factual"
    results.update({key: [] for key in ([topic] if isFactual else plan["subtopics"][:12] or [topic])})
    searchAll(list(results))
    sections = []
    if not isFactual:
        for _ in range(2):
            review = generateObject(
                ORCHESTRATOR,
                f"Topic: {topic}\nAlready researched: {json.dumps(list(results))}\nWhat's missing from the topic as a whole (emerging + disputed areas too)?",
                obj(missingSubtopics=array(string)),
                {"missingSubtopics": []},
                HUB_MODEL,
            )
            for key in review["missingSubtopics"][:6]:
                if key.lower() not in map(str.lower, results):
                    results[key] = []
            if not searchAll([key for key in results if len(urlsOf(key)) < 2]):
                break
        out = generateObject(
            "You're a synthesis agent.",
            f"Goal: {topic}\nSummarize these findings and call out conflicts.\n{json.dumps(results)}",
            obj(summary=string),
            None,
        )
        if out:
            sections.append({"title": "Summary", "text": out["summary"], "sources": []})

    coverage = {}
    for key, rows in results.items():
        coverage[key] = (
            "missing" if not rows else "well-covered" if isFactual or len(urlsOf(key)) > 1 else "partial"
        )
        if rows:
            sections.append(
                {
                    "title": key,
                    "text": " ".join(f"{r['fact']} ({r['sourceUrl']}, {r['publishedAt']})" for r in rows),
                    "sources": urlsOf(key),
                }
            )
    gaps = [f"{k}: {v}" for k, v in coverage.items() if v != "well-covered"]
    if gaps or errors:
        sections.append({"title": "Gaps", "text": "\n".join(gaps + sorted(set(errors))), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": 1 - len(gaps) / len(coverage),
    }
