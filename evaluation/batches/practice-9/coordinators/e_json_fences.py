# expect: pass
"""JavaScript developer: camelCase, JSON asked for by example and dug out of the reply."""

import json
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

PROMPTS = {
    "manager": "You're the manager of a research crew. You plan and delegate, you never do the digging yourself.",
    "scout": "You're a scout. You dig up facts on the web and always keep the link.",
    "editor": "You're the editor. You boil the crew's findings down without inventing anything.",
}


def extractJson(text, key):
    decoder, value = json.JSONDecoder(), None
    for i, ch in enumerate(text):
        if ch == "{":
            try:
                obj, _ = decoder.raw_decode(text, i)
            except ValueError:
                continue
            if key in obj:
                value = obj[key]
    return value


def coordinator(topic, client, log=None):
    log = log if log is not None else []
    state, errors = {}, {}

    def callAgent(role, taskId, prompt, key=None, model=SPOKE_MODEL):
        for _ in range(2):  # second go is only for broken JSON; the SDK retries the network
            try:
                text = run_agent(
                    new_agent(PROMPTS[role], prompt, [WEB_SEARCH] if role == "scout" else [], model), client
                )
            except (anthropic.APIError, BadReply) as err:
                errors[taskId] = type(err).__name__
                log.append({"role": role, "task": taskId, "status": errors[taskId]})
                return None
            value = extractJson(text, key) if key else text
            errors[taskId] = "unreadable JSON" if value is None else None
            log.append({"role": role, "task": taskId, "status": errors[taskId] or "ok"})
            if value is not None:
                return value

    def linksOf(area):
        return list(dict.fromkeys(item["link"] for item in state[area]))

    def addAreas(areas):
        for area in areas or []:
            if isinstance(area, str) and area.lower() not in {a.lower() for a in state} and len(state) < 16:
                state[area] = []

    def scout(area):
        prompt = f"Big picture: {topic}\nYour area: {area}\n\n"
        if state[area]:
            prompt += f"We've already got these, but they're all from one place, so get me other sources:\n{json.dumps(state[area], ensure_ascii=False)}\n\n"
        elif area in errors:
            prompt += "Still no sources for this one, so try a fresh angle.\n\n"
        prompt += 'Search, then respond with JSON shaped like this (empty array if you strike out):\n```json\n{"results": [{"text": "...", "link": "...", "date": "..."}]}\n```'
        items = callAgent("scout", area, prompt, "results") or []
        fresh = [
            i
            for i in items
            if isinstance(i, dict) and i.get("text") and i.get("link") and i not in state[area]
        ]
        state[area].extend(fresh)
        return bool(fresh)

    def scoutAll():
        with ThreadPoolExecutor(8) as pool:
            return any(list(pool.map(scout, [a for a in state if len(linksOf(a)) < 2])))

    intent = callAgent(
        "manager",
        "intent",
        f'User input: {topic}\n\nIs that chit-chat, a one-fact question, or a topic that needs a deep dive? JSON only: {{"intent": "chitchat" | "oneFact" | "deepDive"}}',
        "intent",
    )
    sections, enough = [], 2
    if intent == "chitchat":
        sections.append({"title": "Reply", "text": callAgent("manager", "reply", topic) or "", "sources": []})
    elif intent == "oneFact":
        enough = 1
        addAreas([topic])
        scout(topic)
    else:
        addAreas(
            callAgent(
                "manager",
                "plan",
                f'Topic: {topic}\n\nCarve it into 6-8 separate areas that cover it end to end, up-and-coming and debatable ones too. JSON only: {{"areas": ["short name", "..."]}}',
                "areas",
                HUB_MODEL,
            )
            or [topic]
        )
        scoutAll()
        addAreas(
            callAgent(
                "manager",
                "review",
                f'Topic: {topic}\nAlready scouted: {json.dumps(list(state))}\n\nAny major part of the topic we overlooked, up-and-coming or debatable ones too? JSON only, empty array if not: {{"overlooked": ["short name"]}}',
                "overlooked",
                HUB_MODEL,
            )
        )
        if scoutAll():
            scoutAll()
        data = {a: items for a, items in state.items() if items}
        if data:
            summary = callAgent(
                "editor",
                "summary",
                f"Big picture: {topic}\n\nWrite two plain-text paragraphs summing up these findings, and point out any that contradict each other.\n\n{json.dumps(data, indent=2, ensure_ascii=False)}",
            )
            sections.append({"title": "Summary", "text": summary or "Summary unavailable.", "sources": []})

    coverage = {
        a: "well-covered" if len(linksOf(a)) >= enough else "partial" if state[a] else "missing"
        for a in state
    }
    sections += [
        {
            "title": a,
            "text": "\n".join(f"- {i['text']} ({i['link']}, {i.get('date') or 'undated'})" for i in items),
            "sources": linksOf(a),
        }
        for a, items in state.items()
        if items
    ]
    weak = [f"{a} is {c}" for a, c in coverage.items() if c != "well-covered"]
    broken = [f"{t} failed ({e})" for t, e in errors.items() if e]
    if weak or broken:
        sections.append({"title": "Gaps", "text": "\n".join(weak + broken), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": (len(state) - len(weak)) / len(state) if state else 1.0,
    }
