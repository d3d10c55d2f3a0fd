"""The model drives delegation; a last call with the same system prompt scores coverage, and a synthesiser writes."""

import json
import re

import anthropic

COORDINATOR_SYSTEM = """## Who you are
The hub of a hub-and-spoke research system.

## Workflow
1. **Select**: a plain factual question goes to one searcher and nobody else.
2. **Decompose**: a broad topic becomes at least five subtopics. Cover mainstream, niche and emerging areas.
3. **Delegate**: use `delegate` for each subtopic: `searcher` first, then `analyst` on its results.
4. **Evaluate**: compare the results with the full topic. Fewer than two sources, or an area never assigned, is a gap.
5. **Refine**: re-delegate only the gaps, with what is known and what is lacking. Stop after three rounds."""
DELEGATE = {
    "name": "delegate",
    "description": "Give one subtopic to one subagent, which sees nothing but these fields.",
    "input_schema": {
        "type": "object",
        "required": ["agent", "subtopic", "instructions"],
        "properties": {
            "agent": {"type": "string", "enum": ["searcher", "analyst"]},
            "subtopic": {"type": "string"},
            "instructions": {"type": "string"},
        },
    },
}


def complete(client, system, messages, **kw):
    if isinstance(messages, str):
        messages = [{"role": "user", "content": messages}]
    r = client.messages.create(
        model="claude-haiku-5-5", max_tokens=10000, system=system, messages=messages, **kw
    )
    return r, "".join(b.text for b in r.content if b.type == "text")


def as_json(t):
    return json.JSONDecoder().raw_decode(t, t.index("{"))[0]


def coordinator(topic, client):
    board, transcript = {}, [{"role": "user", "content": f"Research request: {topic}"}]
    for _ in range(15):
        r, last = complete(client, COORDINATOR_SYSTEM, transcript, tools=[DELEGATE])
        if r.stop_reason != "tool_use":
            break
        results = []
        for b in r.content:
            if b.type != "tool_use":
                continue
            sub = b.input["subtopic"]
            known = board.setdefault(sub, [])
            brief = f"Original topic: {topic}\nSubtopic: {sub}\nInstructions: {b.input['instructions']}"
            if known:
                brief += "\nResults from earlier agents:\n" + "\n".join(known)
            try:
                if b.input["agent"] == "searcher":
                    _, out = complete(
                        client,
                        "You are a web searcher. Give facts and their URLs.",
                        brief,
                        tools=[{"type": "web_search_20260318", "name": "web_search"}],
                    )
                else:
                    _, out = complete(
                        client,
                        "You are a document analyst. Assess the results you are handed, citing their URLs.",
                        brief,
                    )
                known.append(out)
                results.append({"type": "tool_result", "tool_use_id": b.id, "content": out})
            except anthropic.APIError as e:
                results.append(
                    {
                        "type": "tool_result",
                        "tool_use_id": b.id,
                        "content": json.dumps({"error": str(e), "subtopic": sub}),
                        "is_error": True,
                    }
                )
        transcript += [{"role": "assistant", "content": r.content}, {"role": "user", "content": results}]
    if len(board) == 1:
        ((name, texts),) = board.items()
        cited = sorted({u.rstrip(".,") for u in re.findall(r"https?://[^\s)\]>]+", " ".join(texts))})
        return {
            "topic": topic,
            "sections": [{"title": name, "text": last, "sources": cited}],
            "coverage": {name: "well-covered" if cited else "missing"},
            "completeness": float(bool(cited)),
        }
    dump = "\n\n".join(f"Subtopic: {k}\n" + "\n".join(v) for k, v in board.items())
    score = as_json(
        complete(
            client,
            COORDINATOR_SYSTEM,
            f'Research on "{topic}" is over. Give the final coverage evaluation as JSON: '
            f'{{"coverage": {{"<subtopic>": "well-covered" | "partial" | "missing"}}, "completeness": <0-1>}}\n\n{dump}',
        )[1]
    )
    written = as_json(
        complete(
            client,
            "You are a report synthesizer. Use only the findings supplied.",
            f"Original topic: {topic}\n\n{dump}\n\nWrite a section for each subtopic that has sourced "
            f'findings. JSON only: {{"sections": [{{"title": "", "text": "", "sources": []}}]}}',
        )[1]
    )
    return {"topic": topic, "sections": written["sections"], **score}
