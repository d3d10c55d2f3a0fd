# expect: pass
"""A web developer who asks for JSON in the prompt, digs it out of the reply and re-asks once if it is malformed."""

import json
from concurrent.futures import ThreadPoolExecutor, as_completed

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

SYSTEM = {
    "router": "You are the orchestration layer of a research API, coordinating downstream agents. Respond with valid JSON.",
    "search": "You are the search service of a research API. Use web search, then respond with valid JSON.",
    "summary": "You are the summarization service of a research API. Use the payload only. Respond with valid JSON.",
}


def extract(text, key):
    """The last JSON object in the text that has `key`; code fences and chatter don't matter."""
    found = None
    for i, char in enumerate(text):
        if char == "{":
            try:
                value, _ = json.JSONDecoder(strict=False).raw_decode(text[i:])
            except ValueError:
                continue
            if key in value:
                found = value
    return found


class Api:
    def __init__(self, client, log):
        self.client, self.log, self.errors = client, log, []

    def post(self, service, label, body, key):
        params = {
            "model": HUB_MODEL if service == "router" else SPOKE_MODEL,
            "max_tokens": 8000,
            "system": SYSTEM[service],
        }
        if service == "search":
            params["tools"] = [WEB_SEARCH]
        messages, reasked = [{"role": "user", "content": body}], False
        for _ in range(4):
            try:
                res = self.client.messages.create(messages=messages, **params)
            except anthropic.APIError as err:
                status = type(err).__name__
                break
            messages = messages + [{"role": "assistant", "content": res.content}]
            status = res.stop_reason
            if status == "pause_turn":
                continue
            if status != "end_turn":
                break
            data = extract("".join(b.text for b in res.content if b.type == "text"), key)
            down = any(
                b.type == "web_search_tool_result" and not isinstance(b.content, list) for b in res.content
            )
            if down and not (data and data[key]):
                status = "search tool error"
                break
            if data is not None:
                self.log.append({"service": service, "label": label, "status": "ok"})
                return data
            status = "malformed JSON"
            if reasked:
                break
            reasked = True
            messages = messages + [
                {
                    "role": "user",
                    "content": f'That did not parse. Resend it as one JSON object with the key "{key}".',
                }
            ]
        self.log.append({"service": service, "label": label, "status": status})
        self.errors.append(f"{label}: request failed ({status})")
        return {}


def coordinator(topic, client, log=None):
    api = Api(client, log if log is not None else [])
    store = {}

    def fetch(name):
        body = f'Research goal: "{topic}"\nSubtopic to search: "{name}"\n'
        if name in store:
            body += f"This is a follow-up because we have under 2 sources. Return new ones only. Existing: {json.dumps(store[name])}\n"
        body += 'Response shape:\n```json\n{"results": [{"fact": "...", "link": "https://...", "date": "YYYY-MM-DD"}]}\n```\nUse an empty array for no hits.'
        rows = api.post("search", name, body, "results").get("results") or []
        return [
            r for r in rows if isinstance(r, dict) and r.get("fact") and str(r.get("link")).startswith("http")
        ]

    def fetch_all(names):
        with ThreadPoolExecutor(5) as pool:
            jobs = {pool.submit(fetch, name): name for name in names}
            done = {jobs[job]: job.result() for job in as_completed(jobs)}
        for name in names:
            rows = store.setdefault(name, [])
            rows.extend(r for r in done[name] if r not in rows)

    def unseen(names):
        fresh = {n.lower().strip(): n.strip() for n in names or [] if isinstance(n, str)}
        return [n for key, n in fresh.items() if key not in {s.lower() for s in store}][:12]

    def links(name):
        return sorted({r["link"] for r in store[name]})

    route = api.post(
        "router",
        "route",
        f'User input: "{topic}"\n\nReturn {{"type": "greeting" | "fact" | "research", "message": string}}. '
        '"fact" means one lookup answers it. "message" is your reply to a greeting, otherwise "".',
        "type",
    )
    sections, minimum = [], 2
    if route.get("type") == "greeting":
        sections.append({"title": "Reply", "text": route.get("message", ""), "sources": []})
    elif route.get("type") == "fact":
        minimum = 1
        fetch_all([topic])
    else:
        plan = api.post(
            "router",
            "plan",
            f'Topic: "{topic}"\n\nReturn {{"subtopics": string[]}} with 6-10 short, mutually exclusive '
            "names that are exhaustive for the topic. Don't skip experimental or controversial ones.",
            "subtopics",
        )
        fetch_all(unseen(plan.get("subtopics")) or [topic])
        diff = api.post(
            "router",
            "diff",
            f'Topic: "{topic}"\nFetched: {json.dumps(list(store))}\n\nDiff this against everything the topic '
            'includes (experimental and controversial too). Return {"missing": string[]}, empty if nothing major is absent.',
            "missing",
        )
        fetch_all(unseen(diff.get("missing")))
        fetch_all([name for name in store if len(links(name)) < 2])
        if any(store.values()):
            out = api.post(
                "summary",
                "summary",
                f'Research goal: "{topic}"\nPayload:\n{json.dumps(store, indent=1, ensure_ascii=False)}\n\n'
                'Summarize it. Return {"tldr": string, "contradictions": string[]}.',
                "tldr",
            )
            if out:
                sections.append({"title": "Summary", "text": str(out["tldr"]), "sources": []})
            if out.get("contradictions"):
                sections.append(
                    {"title": "Conflicts", "text": "\n".join(map(str, out["contradictions"])), "sources": []}
                )

    coverage = {}
    for name, rows in store.items():
        coverage[name] = (
            "missing" if not rows else "well-covered" if len(links(name)) >= minimum else "partial"
        )
        if rows:
            text = "\n".join(f"- {r['fact']} ({r['link']}, {r.get('date') or 'n.d.'})" for r in rows)
            sections.append({"title": name, "text": text, "sources": links(name)})
    weak = [f"{name}: {state}" for name, state in coverage.items() if state != "well-covered"]
    if weak or api.errors:
        sections.append({"title": "Gaps", "text": "\n".join(weak + api.errors), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": 1 - len(weak) / len(coverage) if coverage else 1.0,
    }
