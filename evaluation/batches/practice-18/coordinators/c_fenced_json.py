# expect: pass
import json
import logging

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH
from hubspoke.lab.lessons.replies import search_failed

logger = logging.getLogger("coordinator")
SYSTEM = "You are the coordinator service for a research app. Your output is consumed by code."


def complete(client, system, prompt, model=SPOKE_MODEL, **options):
    """Returns the reply text, or None if the call failed."""
    messages = [{"role": "user", "content": prompt}]
    for _ in range(3):
        try:
            res = client.messages.create(
                model=model, system=system, max_tokens=8192, messages=messages, **options
            )
        except anthropic.APIError as exc:
            logger.info("call failed: %s", exc)
            return None
        if res.stop_reason != "pause_turn":
            ok = res.stop_reason == "end_turn" and not search_failed(res)
            return "".join(b.text for b in res.content if b.type == "text") if ok else None
        messages = messages + [{"role": "assistant", "content": res.content}]


def pluck(text, key, default):
    """Finds the first JSON object in the text that has the key, fenced or not."""
    for i, ch in enumerate(text or ""):
        if ch == "{":
            try:
                value = json.JSONDecoder(strict=False).raw_decode(text, i)[0]
            except ValueError:
                continue
            if isinstance(value.get(key), type(default)):
                return value[key]
    return default


def fetch(client, topic, node):
    prompt = (
        f"Context: we are researching {topic}.\nTask: search the web for {node['name']}.\n"
        'Respond with a ```json block: {"results": [{"fact": "...", "url": "...", "date": "..."}]}'
    )
    if node["calls"]:
        prompt += f"\nWe need additional sources. Exclude these known results: {json.dumps(node['results'])}"
    node["calls"] += 1
    text = complete(client, "You are a web search agent.", prompt, tools=[WEB_SEARCH])
    node["failed"] = text is None
    for item in pluck(text, "results", []):
        if isinstance(item, dict) and item.get("fact") and item.get("url") and item not in node["results"]:
            node["results"].append(item)
    node["urls"] = list(dict.fromkeys(r["url"] for r in node["results"]))


def coordinator(topic, client):
    nodes, sections = [], []

    def push(names):
        for name in names:
            if (
                isinstance(name, str)
                and len(nodes) < 12
                and all(n["name"].lower() != name.lower() for n in nodes)
            ):
                nodes.append({"name": name, "results": [], "urls": [], "calls": 0, "failed": False})

    mode = pluck(
        complete(
            client,
            SYSTEM,
            f'User input: {topic}\nClassify it. Return JSON only: {{"mode": "greeting" | "lookup" | "research"}}. '
            "lookup means a single fact answers it.",
        ),
        "mode",
        "research",
    )
    if mode == "greeting":
        sections.append(
            {"title": "Reply", "text": "Hi! Send a question whenever you are ready.", "sources": []}
        )
    elif mode == "lookup":
        push([topic])
        fetch(client, topic, nodes[0])
    else:
        push(
            pluck(
                complete(
                    client,
                    SYSTEM,
                    f"Topic: {topic}\nGenerate 5-10 distinct short subtopics with full coverage, including emerging and "
                    'disputed areas. Return JSON only: {"subtopics": ["..."]}',
                    HUB_MODEL,
                ),
                "subtopics",
                [],
            )
            or [topic]
        )
        for i in range(3):
            pending = [n for n in nodes if len(n["urls"]) < 2 and n["calls"] < 2]
            if not pending:
                break
            for node in pending:
                fetch(client, topic, node)
            if i < 2:
                push(
                    pluck(
                        complete(
                            client,
                            SYSTEM,
                            f"Topic: {topic}\nCovered: {json.dumps([n['name'] for n in nodes])}\nWhich major areas are "
                            'missing, including emerging and disputed ones? Return JSON only: {"missing": ["..."]}',
                            HUB_MODEL,
                        ),
                        "missing",
                        [],
                    )
                )
        if payload := {n["name"]: n["results"] for n in nodes if n["results"]}:
            text = complete(
                client,
                "You are a synthesis agent.",
                f"Topic: {topic}\nWrite a plain-text summary of this data and note any "
                f"conflicts.\n{json.dumps(payload, ensure_ascii=False)}",
            )
            sections.append({"title": "Summary", "text": text or "Summary generation failed.", "sources": []})
    coverage, gaps = {}, []
    for n in nodes:
        good = len(n["urls"]) >= (1 if mode == "lookup" else 2)
        coverage[n["name"]] = "well-covered" if good else "partial" if n["urls"] else "missing"
        if n["urls"]:
            sections.append(
                {
                    "title": n["name"],
                    "sources": n["urls"],
                    "text": "\n".join(f"{r['fact']} ({r['url']}, {r.get('date')})" for r in n["results"]),
                }
            )
        if not good:
            gaps.append(f"{n['name']}: {'search failed' if n['failed'] else 'insufficient sources'}")
    if gaps:
        sections.append({"title": "Gaps", "text": "\n".join(gaps), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": 1 - len(gaps) / max(1, len(nodes)),
    }
