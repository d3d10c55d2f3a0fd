# expect: pass
# Bare SDK + hand-written JSON Schema. Coming from TypeScript, sorry about the camelCase.
import json

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

STR = {"type": "string"}
arr = lambda item: {"type": "array", "items": item}
obj = lambda **props: {
    "type": "object",
    "properties": props,
    "required": list(props),
    "additionalProperties": False,
}

ORCH = "You are the orchestrator of a multi-agent research app."


def coordinator(topic, client):
    errors, state = [], {}

    def fetchJson(key, model, system, content, schema, **opts):
        messages, limit = [{"role": "user", "content": content}], 4000
        try:
            for _ in range(3):
                res = client.messages.create(
                    model=model,
                    system=system,
                    messages=messages,
                    max_tokens=limit,
                    output_config={"format": {"type": "json_schema", "schema": schema}},
                    **opts,
                )
                if res.stop_reason == "pause_turn":
                    messages = [*messages, {"role": "assistant", "content": res.content}]
                elif res.stop_reason == "max_tokens":
                    limit *= 2
                else:
                    break
            if res.stop_reason != "end_turn":
                raise ValueError(res.stop_reason)
            if any(
                b.type == "web_search_tool_result"
                and getattr(b.content, "error_code", None) not in (None, "max_uses_exceeded")
                for b in res.content
            ):
                errors.append(f"{key}: a search failed")
            return json.loads([b.text for b in res.content if b.type == "text"][-1])
        except (anthropic.APIError, ValueError, IndexError) as err:
            errors.append(f"{key}: failed with {type(err).__name__}")
            return {}

    def runSearch(facet):
        prev = state.setdefault(facet, [])
        payload = {"goal": topic, "subtopic": facet, "alreadyKnown": prev}
        data = fetchJson(
            facet,
            SPOKE_MODEL,
            "You are a web search worker. Research the subtopic in the payload, in light of its goal. Skip anything in alreadyKnown and look for new sources. Return no items if nothing turns up.",
            json.dumps(payload, indent=2),
            obj(items=arr(obj(statement=STR, sourceUrl=STR, publishedAt=STR))),
            tools=[WEB_SEARCH],
        )
        added = [i for i in data.get("items", []) if i["sourceUrl"] and i not in prev]
        prev.extend(added)
        return len(added)

    urlsOf = lambda facet: list(dict.fromkeys(i["sourceUrl"] for i in state[facet]))
    isSimple = fetchJson(
        "router",
        SPOKE_MODEL,
        ORCH,
        f"User query: {topic}\nIs this a simple question that one fact answers?",
        obj(isSimple={"type": "boolean"}),
    ).get("isSimple", False)
    facets = (
        []
        if isSimple
        else fetchJson(
            "planner",
            HUB_MODEL,
            ORCH,
            f"User query: {topic}\nBreak it down into 5+ short subtopics with full coverage. Don't skip emerging or disputed areas.",
            obj(facets=arr(STR)),
        ).get("facets", [])
    )
    for facet in dict.fromkeys(facets[:12] or [topic]):
        runSearch(facet)
    for _ in range(0 if isSimple else 2):
        uncovered = fetchJson(
            "reviewer",
            HUB_MODEL,
            ORCH,
            f"User query: {topic}\nDone so far: {json.dumps(list(state))}\nWhat major areas are still uncovered (emerging/disputed too)? Short names.",
            obj(uncoveredAreas=arr(STR)),
        ).get("uncoveredAreas", [])
        todo = [f for f in state if len(urlsOf(f)) < 2] + [
            u for u in uncovered[:6] if u.lower() not in map(str.lower, state)
        ]
        if not sum(map(runSearch, todo)):
            break

    sections = [
        {
            "title": f,
            "text": " ".join(f"{i['statement']} ({i['sourceUrl']}, {i['publishedAt']})" for i in items),
            "sources": urlsOf(f),
        }
        for f, items in state.items()
        if items
    ]
    if sections and not isSimple:
        out = fetchJson(
            "synthesis",
            SPOKE_MODEL,
            "You are a synthesis worker. Summarize the findings in the payload and list conflicts between sources.",
            json.dumps({"goal": topic, "findings": state}),
            obj(overview=STR, conflicts=arr(STR)),
        )
        sections.insert(
            0,
            {
                "title": "Summary",
                "text": "\n".join([out.get("overview", "Unavailable."), *out.get("conflicts", [])]),
                "sources": [],
            },
        )
    coverage = {
        f: "missing" if not state[f] else "well-covered" if isSimple or len(urlsOf(f)) > 1 else "partial"
        for f in state
    }
    weak = [f"{f}: {c}" for f, c in coverage.items() if c != "well-covered"]
    if weak or errors:
        sections.append({"title": "Gaps", "text": "\n".join(weak + errors), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": 1 - len(weak) / len(coverage),
    }
