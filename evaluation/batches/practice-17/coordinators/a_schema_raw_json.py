# expect: pass
# TypeScript dev. No pydantic, just JSON Schema.
import json

from anthropic import APIError

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH


def obj(**props):
    return {"type": "object", "properties": props, "required": list(props), "additionalProperties": False}


STR = {"type": "string"}
STRS = {"type": "array", "items": STR}
planSchema = obj(complexity={"type": "string", "enum": ["simple", "broad"]}, subtopics=STRS)
gapSchema = obj(missingSubtopics=STRS)
resultSchema = obj(results={"type": "array", "items": obj(claim=STR, sourceUrl=STR, date=STR)})
summarySchema = obj(summary=STR)
ORCHESTRATOR = (
    "You're the orchestrator of a multi-agent research system. You plan and review, subagents do the rest."
)


def coordinator(topic, client):
    errors, state = [], {}

    def query(system, content, schema, model=SPOKE_MODEL, **opts):
        try:
            res = client.messages.create(
                model=model,
                system=system,
                max_tokens=8000,
                messages=[{"role": "user", "content": content}],
                output_config={"format": {"type": "json_schema", "schema": schema}},
                **opts,
            )
            return json.loads([b.text for b in res.content if b.type == "text"][-1])
        except (APIError, ValueError, IndexError) as err:
            errors.append(f"A request failed: {err}")
            return {}

    def search(subtopic):
        prev = state.get(subtopic, [])
        payload = {"goal": topic, "subtopic": subtopic}
        if prev:
            payload["alreadyFound"] = prev
        ask = "Research the subtopic below." + (
            " We need sources other than the ones in alreadyFound." if prev else ""
        )
        res = query(
            "You're a search subagent. Only return claims backed by a page you found.",
            f"{ask}\n{json.dumps(payload, indent=2)}",
            resultSchema,
            tools=[WEB_SEARCH],
        )
        state[subtopic] = prev + [r for r in res.get("results", []) if r["sourceUrl"] and r not in prev]

    def sourcesOf(key):
        return list(dict.fromkeys(r["sourceUrl"] for r in state[key]))

    plan = query(
        ORCHESTRATOR,
        f"Query: {topic}\n\nIf it asks for a single fact, it's simple and needs no subtopics. Otherwise it's broad: give 5-10 short, distinct subtopics that cover everything, including emerging or disputed areas.",
        planSchema,
        HUB_MODEL,
    )
    isSimple = plan.get("complexity") == "simple"
    sections = []
    if isSimple:
        search(topic)
    else:
        for s in dict.fromkeys(plan.get("subtopics") or [topic]):
            search(s)
        for _ in range(2):
            gaps = query(
                ORCHESTRATOR,
                f"Query: {topic}\nResearched: {json.dumps(list(state))}\n\nWhich subtopics are we missing? Emerging or disputed areas count.",
                gapSchema,
                HUB_MODEL,
            )
            extra = [s for s in gaps.get("missingSubtopics", []) if s.lower() not in map(str.lower, state)][
                : max(0, 12 - len(state))
            ]
            size = sum(map(len, state.values()))
            for s in [k for k in state if len(sourcesOf(k)) < 2] + extra:
                search(s)
            if size == sum(map(len, state.values())):
                break
        if any(state.values()):
            res = query(
                "You're a summarizer subagent. Stick to the data provided.",
                f"Goal: {topic}\nSummarize these findings and call out sources that conflict.\n{json.dumps(state)}",
                summarySchema,
            )
            sections.append(
                {"title": "Summary", "text": res.get("summary", "Summary unavailable."), "sources": []}
            )
    coverage = {
        k: "missing" if not state[k] else "well-covered" if isSimple or len(sourcesOf(k)) > 1 else "partial"
        for k in state
    }
    sections += [
        {
            "title": k,
            "text": "\n".join(f"{r['claim']} ({r['sourceUrl']}, {r['date']})" for r in v),
            "sources": sourcesOf(k),
        }
        for k, v in state.items()
        if v
    ]
    holes = [f"{k}: {v}" for k, v in coverage.items() if v != "well-covered"]
    if holes or errors:
        sections.append({"title": "Gaps", "text": "\n".join(holes + errors), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": 1 - len(holes) / len(coverage),
    }
