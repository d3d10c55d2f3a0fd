# expect: pass
"""A full-stack indie developer: asks for JSON by example in the prompt, and digs it out of code fences."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

PROMPTS = {
    "orchestrator": "You are the orchestrator of a research app. You plan the work and delegate it to other agents. Always respond with valid JSON.",
    "searcher": "You are a helpful research agent with web access. Never make up URLs. Always respond with valid JSON.",
    "summarizer": "You are a summarizer agent. Only use the data provided to you. Always respond with valid JSON.",
}


def extract_json(raw):
    fenced = re.findall(r"```(?:json)?\s*(\{.*?\})\s*```", raw, re.S)
    return json.loads(fenced[-1] if fenced else raw[raw.index("{") : raw.rindex("}") + 1], strict=False)


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    results, errors = {}, {}

    def llm(name, role, prompt, example, model=SPOKE_MODEL):
        prompt = f"{prompt}\n\nRespond in exactly this format:\n```json\n{json.dumps(example, indent=2)}\n```"
        tools = [WEB_SEARCH] if role == "searcher" else []
        for _ in range(2):
            try:
                data = extract_json(run_agent(new_agent(PROMPTS[role], prompt, tools, model), client))
            except (anthropic.APIError, BadReply, ValueError) as err:
                errors[name] = type(err).__name__
                log.append({"agent": role, "task": name, "error": errors[name]})
                if not isinstance(err, ValueError):
                    break  # only bad JSON gets a second go, the SDK retries the rest
            else:
                errors.pop(name, None)
                log.append({"agent": role, "task": name, "error": None})
                return data
        return {}

    def get_urls(name):
        return list({item["url"]: 1 for item in results[name]})

    def add_subtopics(names):
        for name in (names or [])[:12]:
            if isinstance(name, str) and name.lower() not in [key.lower() for key in results]:
                results[name] = []

    def search(name):
        prompt = f'Search for information about "{name}" in the context of "{topic}". Use multiple sources. Return an empty results array if you find nothing.'
        if results[name]:
            prompt += f"\n\nIMPORTANT: we already have the results below and need additional sources.\n{json.dumps(results[name])}"
        data = llm(
            name, "searcher", prompt, {"results": [{"fact": "string", "url": "string", "date": "string"}]}
        )
        items = [
            i
            for i in data.get("results") or []
            if isinstance(i, dict) and i.get("fact") and i.get("url") and i not in results[name]
        ]
        results[name].extend(items)
        return len(items)

    def search_incomplete():
        with ThreadPoolExecutor(max_workers=5) as executor:
            return sum(executor.map(search, [name for name in results if len(get_urls(name)) < 2]))

    intent = llm(
        "intent",
        "orchestrator",
        f'Detect the intent of this user message: "{topic}"',
        {"intent": "greeting | simple_question | research_topic", "reply": "only for a greeting"},
    )
    sections, min_sources = [], 2
    if intent.get("intent") == "greeting":
        sections.append({"title": "Reply", "text": intent.get("reply") or "Hello!", "sources": []})
    elif intent.get("intent") == "simple_question":
        min_sources = 1
        add_subtopics([topic])
        search(topic)
    else:
        plan = llm(
            "plan",
            "orchestrator",
            f'Generate a comprehensive list of subtopics for "{topic}" (minimum 5, maximum 10, short titles, no duplicates). Make sure to include experimental and controversial areas.',
            {"subtopics": ["string"]},
            HUB_MODEL,
        )
        add_subtopics(plan.get("subtopics") or [topic])
        search_incomplete()
        for _ in range(2):
            check = llm(
                "check",
                "orchestrator",
                f'We researched these subtopics of "{topic}": {json.dumps(list(results))}. Are any important areas missing, including experimental or controversial ones? Use an empty array if not.',
                {"missingSubtopics": ["string"]},
                HUB_MODEL,
            )
            add_subtopics(check.get("missingSubtopics"))
            if search_incomplete() == 0:
                break
        if any(results.values()):
            out = llm(
                "summary",
                "summarizer",
                f'Summarize this research on "{topic}" and list any contradictions between sources.\n\n{json.dumps(results)}',
                {"summary": "string", "contradictions": ["string"]},
            )
            sections.append({"title": "Summary", "text": str(out.get("summary", "")), "sources": []})
            if out.get("contradictions"):
                sections.append(
                    {"title": "Conflicts", "text": "\n".join(map(str, out["contradictions"])), "sources": []}
                )

    coverage = {}
    for name, items in results.items():
        coverage[name] = (
            "missing" if not items else "well-covered" if len(get_urls(name)) >= min_sources else "partial"
        )
        if items:
            text = "\n".join(
                f"- {i['fact']} ([source]({i['url']}), {i.get('date') or 'undated'})" for i in items
            )
            sections.append({"title": name, "text": text, "sources": get_urls(name)})
    incomplete = [name for name in coverage if coverage[name] != "well-covered"]
    if incomplete or errors:
        text = "\n".join(
            [f"- {n}: {coverage[n]}" for n in incomplete]
            + [f"- {n}: request failed ({e})" for n, e in errors.items()]
        )
        sections.append({"title": "Gaps", "text": text, "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": 1 - len(incomplete) / max(len(coverage), 1),
    }
