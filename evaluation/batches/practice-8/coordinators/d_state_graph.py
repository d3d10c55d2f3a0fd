# expect: pass
"""A graph-framework user: nodes that update one state dict and name the next node, with hand-written JSON schemas."""

import json
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

STR = {"type": "string"}
SUPERVISOR = "You are a supervisor tasked with coordinating research workers so that the user's request is answered in full."


def obj(**properties):
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def arr(items):
    return {"type": "array", "items": items}


def llm(state, node, system, prompt, schema, tools=None):
    kwargs = {
        "model": HUB_MODEL if system == SUPERVISOR else SPOKE_MODEL,
        "system": system,
        "max_tokens": 4096,
        "messages": [{"role": "user", "content": prompt}],
        "output_config": {"format": {"type": "json_schema", "schema": schema}},
    }
    if tools:
        kwargs["tools"] = tools
    try:
        for _ in range(3):
            msg = state["client"].messages.create(**kwargs)
            if msg.stop_reason == "pause_turn":
                kwargs["messages"] = kwargs["messages"] + [{"role": "assistant", "content": msg.content}]
            elif msg.stop_reason == "max_tokens":
                kwargs["max_tokens"] *= 2
            else:
                break
        if msg.stop_reason != "end_turn":
            raise ValueError(msg.stop_reason)
        hits = [b.content for b in msg.content if b.type == "web_search_tool_result"]
        if hits and not any(isinstance(h, list) for h in hits):
            raise ValueError(hits[0].error_code)
        value = json.loads([b.text for b in msg.content if b.type == "text"][-1])
    except (anthropic.APIError, ValueError, IndexError) as exc:
        state["log"].append({"node": node, "ok": False})
        state["errors"].append(f"{node} failed: {type(exc).__name__}: {exc}")
        return {}
    state["log"].append({"node": node, "ok": True})
    return value


def refs(docs):
    return list(dict.fromkeys(d["source"] for d in docs))


def enqueue(state, names):
    for name in names:
        if name.lower() not in [k.lower() for k in state["docs"]]:
            state["docs"][name] = []


def pending(state):
    return [
        k
        for k, docs in list(state["docs"].items())[:15]
        if len(refs(docs)) < 2 and state["visits"].get(k, 0) < 2
    ]


def route(state):
    out = llm(
        state,
        "route",
        SUPERVISOR,
        f"Request: {state['topic']}\nRoute it. respond = no information needed (write the response); "
        "quick_search = a single fact; deep_research = multi-part subject.",
        obj(next={"type": "string", "enum": ["respond", "quick_search", "deep_research"]}, response=STR),
    )
    if out.get("next") == "respond":
        state["top"].append(("Reply", out["response"]))
        return None
    if out.get("next") == "quick_search":
        state["quick"] = True
        enqueue(state, [state["topic"]])
        return research
    return outline


def outline(state):
    out = llm(
        state,
        "outline",
        SUPERVISOR,
        f"Request: {state['topic']}\nGenerate the section titles (6 to 10, 1-3 words, no overlap) of a "
        "comprehensive report. Cutting-edge and debated areas get sections too. No introduction or conclusion.",
        obj(titles=arr(STR)),
    )
    enqueue(state, out.get("titles") or [state["topic"]])
    return research


def research(state):
    def worker(title):
        prompt = f"Report topic: {state['topic']}\nSection to research: {title}\nCollect supporting facts from multiple pages."
        if state["visits"].get(title):
            prompt += f"\nGrader feedback: insufficient sources. Rewrite the query and avoid duplicates of {json.dumps(state['docs'][title])}"
        return llm(
            state,
            title,
            "You are a research worker with a search tool. Only return what the tool gave you.",
            prompt,
            obj(documents=arr(obj(content=STR, source={"type": "string", "description": "URL"}, date=STR))),
            [WEB_SEARCH],
        )

    titles = pending(state)
    with ThreadPoolExecutor() as pool:
        outputs = list(pool.map(worker, titles))
    for title, out in zip(titles, outputs):
        state["visits"][title] = state["visits"].get(title, 0) + 1
        state["docs"][title] += [
            d for d in out.get("documents", []) if d["source"] and d not in state["docs"][title]
        ]
    state["loops"] += 1
    return None if state["quick"] else reflect if state["loops"] < 3 else write


def reflect(state):
    out = llm(
        state,
        "reflect",
        SUPERVISOR,
        f"Request: {state['topic']}\nCurrent sections: {json.dumps(list(state['docs']))}\nReflect: are whole areas "
        "of the request unrepresented, cutting-edge or debated ones included? Give a short title for each, or none.",
        obj(reflection=STR, knowledge_gaps=arr(STR)),
    )
    enqueue(state, out.get("knowledge_gaps", []))
    return research if pending(state) else write


def write(state):
    if any(state["docs"].values()):
        out = llm(
            state,
            "write",
            "You are a report writer. Answer from the provided context alone.",
            f"Report topic: {state['topic']}\nContext: {json.dumps(state['docs'], ensure_ascii=False)}\nWrite an overview and describe any inconsistent figures.",
            obj(overview=STR, inconsistencies=arr(STR)),
        )
        state["top"] += [
            ("Summary", out.get("overview")),
            ("Conflicts", "\n".join(out.get("inconsistencies", []))),
        ]
    return None


def coordinator(topic, client, log=None):
    state = {
        "topic": topic,
        "client": client,
        "log": [] if log is None else log,
        "docs": {},
        "visits": {},
        "errors": [],
        "top": [],
        "loops": 0,
        "quick": False,
    }
    node = route
    while node:
        node = node(state)

    sections = [{"title": t, "text": text, "sources": []} for t, text in state["top"] if text]
    coverage = {}
    for title, docs in state["docs"].items():
        coverage[title] = (
            "missing" if not docs else "well-covered" if state["quick"] or len(refs(docs)) > 1 else "partial"
        )
        if docs:
            sections.append(
                {
                    "title": title,
                    "sources": refs(docs),
                    "text": " ".join(
                        f"{d['content']} [{refs(docs).index(d['source']) + 1}, {d['date']}]" for d in docs
                    ),
                }
            )
    short = [f"{t} ({c})" for t, c in coverage.items() if c != "well-covered"]
    if short or state["errors"]:
        sections.append({"title": "Gaps", "text": "\n".join(short + state["errors"]), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": (len(coverage) - len(short)) / len(coverage) if coverage else 1.0,
    }
