# expect: pass
"""A front-end developer: asks for JSON in the prompt with TypeScript types, and fishes it out of the text."""

import json
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

prompts = {
    "hub": "You are the coordinator behind a research app. You decide what gets researched and hand it off to subagents.",
    "search": "You are the search subagent of a research app. Use web search, and never return a URL you didn't see.",
    "writer": "You are the writer subagent of a research app. You turn findings into readable copy without adding facts.",
}


def pluck(text, key):
    """First JSON object in the text that has this key, code fence or not."""
    for i, char in enumerate(text):
        if char == "{":
            try:
                data, _ = json.JSONDecoder(strict=False).raw_decode(text[i:])
            except ValueError:
                continue
            if key in data:
                return data
    raise ValueError("no JSON in reply")


def coordinator(topic, client, log=None):
    events = [] if log is None else log
    state, errors, cards = {}, {}, []

    def fetchJson(label, role, prompt, key, model=SPOKE_MODEL):
        agent = new_agent(prompts[role], prompt, [WEB_SEARCH] if role == "search" else [], model)
        try:
            data = pluck(run_agent(agent, client), key)
            errors.pop(label, None)
        except (anthropic.APIError, BadReply, ValueError) as err:
            data, errors[label] = {}, type(err).__name__
        events.append({"role": role, "label": label, "ok": bool(data)})
        return data

    def getUrls(name):
        return list({item["url"]: 1 for item in state[name]})

    def loadFindings(name):
        isRefetch, prev = name in state, state.get(name, [])
        prompt = f'The user is researching "{topic}". Look up this subtopic: "{name}".\n'
        if isRefetch:
            prompt += f"We don't have enough sources yet. Skip what we already have: {json.dumps(prev)}\n"
        prompt += "Respond with JSON only, typed as { findings: { text: string; url: string; date: string }[] }. Use [] for no results."
        items = fetchJson(name, "search", prompt, "findings").get("findings") or []
        return prev + [
            i for i in items if isinstance(i, dict) and i.get("url") and i.get("text") and i not in prev
        ]

    def update(names):
        canonical = {n.lower(): n for n in state}
        names = list(
            dict.fromkeys(
                canonical.setdefault(n.strip().lower(), n.strip()) for n in names if isinstance(n, str)
            )
        )
        names = [n for n in names if n not in state or len(getUrls(n)) < 2]
        with ThreadPoolExecutor(6) as pool:
            results = list(pool.map(loadFindings, names))
        changed = any(len(r) > len(state.get(n, [])) for n, r in zip(names, results))
        state.update(zip(names, results))
        return changed

    intent = fetchJson(
        "intent",
        "hub",
        f'User input: "{topic}"\nDetect the intent. Respond with JSON only, typed as '
        '{ intent: "greeting" | "simple_fact" | "broad_topic" }',
        "intent",
    ).get("intent")
    if intent == "greeting":
        data = fetchJson("reply", "hub", f'Reply to "{topic}" as JSON: {{ "message": "..." }}', "message")
        cards.append({"title": "Reply", "text": str(data.get("message", "")), "sources": []})
    elif intent == "simple_fact":
        update([topic])
    else:
        data = fetchJson(
            "outline",
            "hub",
            f'Split "{topic}" into 6-8 distinct subtopics covering the whole space, cutting-edge and disputed '
            "stuff as well. Keep the names short. JSON only: { subtopics: string[] }",
            "subtopics",
            HUB_MODEL,
        )
        update(data.get("subtopics") or [topic])
        for _ in range(2):
            data = fetchJson(
                "review",
                "hub",
                f'Topic: "{topic}". Covered so far: {json.dumps(list(state))}. Any major areas missing, '
                "cutting-edge or disputed ones too? JSON only, short names: { missing: string[] }",
                "missing",
                HUB_MODEL,
            )
            if not update([*state, *(data.get("missing") or [])[:8]]):
                break
        if any(state.values()):
            data = fetchJson(
                "summary",
                "writer",
                f'Summarize these findings about "{topic}" and note where sources conflict (with URLs).\n'
                f"{json.dumps(state)}\nJSON only: {{ summary: string; conflicts: string[] }}",
                "summary",
            )
            if data:
                cards.append({"title": "Summary", "text": str(data["summary"]), "sources": []})
            if data.get("conflicts"):
                cards.append(
                    {"title": "Conflicts", "text": "\n".join(map(str, data["conflicts"])), "sources": []}
                )

    minSources = 1 if intent == "simple_fact" else 2
    coverage = {
        n: "well-covered" if len(getUrls(n)) >= minSources else "partial" if state[n] else "missing"
        for n in state
    }
    cards += [
        {
            "title": n,
            "text": "\n".join(f"{i['text']} ({i['url']}, {i.get('date') or 'n.d.'})" for i in items),
            "sources": getUrls(n),
        }
        for n, items in state.items()
        if items
    ]
    incomplete = [f"{n} is {s}" for n, s in coverage.items() if s != "well-covered"]
    if incomplete or errors:
        cards.append(
            {
                "title": "Gaps",
                "text": "\n".join(incomplete + [f"{k} failed: {v}" for k, v in errors.items()]),
                "sources": [],
            }
        )
    return {
        "topic": topic,
        "sections": cards,
        "coverage": coverage,
        "completeness": 1 - len(incomplete) / max(len(coverage), 1),
    }
