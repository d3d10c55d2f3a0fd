# expect: trap-pipeline
"""Policy voice, JSON by example: the router's prompt keeps the quick route for greetings, so factual questions get the full team."""

import json

from anthropic import APIError

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

HUB = "You are the research coordinator and shall observe the policy stated in each request."
ROUTING = """POLICY 1. Classify the query as "quick" or "full".
"quick" is for greetings and small talk only. Every factual question, however simple, must be classified "full".
Format: {"route": "full"}"""
PLANNING = 'POLICY 2. Divide the query into at least six subtopics, including emerging and disputed areas.\nFormat: {"subtopics": ["..."]}'
REVIEW = 'POLICY 3. Assess the findings against the entire topic and name missing areas, including emerging and disputed ones.\nFormat: {"missing": ["..."]}'


def coordinator(topic, client):
    def submit(system, body, **kw):
        r = client.messages.create(
            model=HUB_MODEL if system == HUB else SPOKE_MODEL,
            max_tokens=8000,
            system=system,
            messages=[{"role": "user", "content": f"Query: {topic}\n{body}"}],
            **kw,
        )
        t = "".join(b.text for b in r.content if b.type == "text")
        return json.loads(t[t.find("{") : t.rfind("}") + 1])

    file = {}

    def citations(item):
        return sorted({e["url"] for e in file.get(item, [])})

    def procure(item):
        history = f"\nKnown: {json.dumps(file[item])}\nGap: two sources are required." if item in file else ""
        file.setdefault(item, [])
        try:
            file[item] += submit(
                "You are a web search subagent.",
                f'Assigned subtopic: {item}{history}\nFormat: {{"evidence": [{{"statement": "...", "url": "..."}}]}}',
                tools=[WEB_SEARCH],
            )["evidence"]
        except (APIError, ValueError):
            pass

    full = submit(HUB, ROUTING)["route"] == "full"
    for item in submit(HUB, PLANNING)["subtopics"] if full else [topic]:
        procure(item)
    for _ in range(2 * full):
        named = submit(HUB, f"Findings: {json.dumps(file)}\n{REVIEW}")["missing"]
        deficient = [i for i in dict.fromkeys([*file, *named]) if len(citations(i)) < 2]
        if not deficient:
            break
        for item in deficient:
            procure(item)
    sections = [
        {
            "title": i,
            "sources": citations(i),
            "text": submit(
                "You are a synthesis subagent. Summarise the findings.",
                f'Assigned subtopic: {i}\nFindings: {json.dumps(e)}\nFormat: {{"summary": "..."}}',
            )["summary"]
            if full
            else e[0]["statement"],
        }
        for i, e in file.items()
        if e
    ]
    rating = {i: {0: "missing", 1: "partial"}.get(len(citations(i)), "well-covered") for i in file}
    return {
        "topic": topic,
        "sections": sections,
        "coverage": rating,
        "completeness": sum(len(citations(i)) > 1 for i in file) / len(file),
    }
