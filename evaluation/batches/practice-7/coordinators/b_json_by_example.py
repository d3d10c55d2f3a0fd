# expect: pass
"""A web developer used to another vendor's JSON mode: shows an example object and digs the JSON out of the text."""

import json
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

MANAGER = "You are a helpful research manager that coordinates other agents. Always respond with valid JSON."
BROWSER = "You are a helpful web browsing agent. Do NOT hallucinate links. Always respond with valid JSON."
SUMMARIZER = "You are a helpful summarization agent. Stick to the input data. Always respond with valid JSON."


def extract_json(text, key):
    decoder = json.JSONDecoder(strict=False)
    for i, char in enumerate(text):
        if char == "{":
            try:
                obj, _ = decoder.raw_decode(text, i)
            except ValueError:
                continue
            if key in obj:
                return obj
    raise ValueError(f"no JSON object with '{key}' in the response")


class ResearchService:
    def __init__(self, topic, client, log):
        self.topic, self.client, self.log = topic, client, log
        self.data, self.errors = {}, {}

    def fetch(self, label, system, prompt, key, tools=(), model=SPOKE_MODEL):
        for _ in range(2):
            try:
                obj = extract_json(run_agent(new_agent(system, prompt, list(tools), model), self.client), key)
            except (anthropic.APIError, BadReply, ValueError) as err:
                self.errors[label] = str(err)
                self.log.append({"label": label, "status": "error"})
                if not isinstance(err, (anthropic.APIError, BadReply)):
                    continue  # malformed JSON gets one more go
                break
            self.errors.pop(label, None)
            self.log.append({"label": label, "status": "ok"})
            return obj
        return {}

    def links(self, name):
        return sorted({r["url"] for r in self.data[name]})

    def browse(self, name):
        prompt = f'Main topic: "{self.topic}"\nSubtopic: "{name}"\n\nSearch the web for the subtopic.\n'
        if self.data[name]:
            prompt += f"Existing results (only 1 source, get NEW ones): {json.dumps(self.data[name])}\n"
        prompt += 'Response format:\n```json\n{"results": [{"fact": "...", "url": "...", "date": "YYYY-MM-DD"}]}\n```\nUse an empty array for no results.'
        added = 0
        for r in self.fetch(name, BROWSER, prompt, "results", [WEB_SEARCH]).get("results") or []:
            if isinstance(r, dict) and r.get("fact") and r.get("url") and r not in self.data[name]:
                self.data[name].append(r)
                added += 1
        return added

    def sync(self, names):
        for name in [str(n).strip() for n in names][:10]:
            if name.lower() not in [k.lower() for k in self.data]:
                self.data[name] = []
        with ThreadPoolExecutor(4) as pool:
            return sum(pool.map(self.browse, [n for n in self.data if len(self.links(n)) < 2]))


def coordinator(topic, client, log=None):
    svc = ResearchService(topic, client, [] if log is None else log)
    sections = []

    def push(title, text, sources=()):
        if text:
            sections.append({"title": title, "text": text, "sources": list(sources)})

    head = svc.fetch(
        "intent",
        MANAGER,
        f'Detect the intent of this input: "{topic}"\n\nReturn {{"intent": "smalltalk" | "quick_fact" | "deep_research", "reply": "only for smalltalk"}}',
        "intent",
    )
    intent = head.get("intent")
    if intent == "smalltalk":
        push("Reply", head.get("reply") or "Happy to help.")
    elif intent == "quick_fact":
        svc.sync([topic])
    else:
        plan = svc.fetch(
            "plan",
            MANAGER,
            f'Generate 6-8 unique subtopics (short strings) that fully cover "{topic}", including emerging/disputed areas.\n\nReturn {{"subtopics": ["...", "..."]}}',
            "subtopics",
            model=HUB_MODEL,
        )
        svc.sync(plan.get("subtopics") or [topic])
        for _ in range(2):
            diff = svc.fetch(
                "gap check",
                MANAGER,
                f'Main topic: "{topic}"\nCovered: {json.dumps(list(svc.data))}\n\nFind areas of the main topic that are NOT covered yet (emerging/disputed too).\n\nReturn {{"missing": ["..."]}} or {{"missing": []}}',
                "missing",
                model=HUB_MODEL,
            )
            if not svc.sync(diff.get("missing") or []):
                break
        if any(svc.data.values()):
            out = svc.fetch(
                "summary",
                SUMMARIZER,
                f'Main topic: "{topic}"\nInput data: {json.dumps(svc.data)}\n\nSummarize the data and detect contradictions between sources.\n\nReturn {{"summary": "...", "contradictions": ["..."]}}',
                "summary",
            )
            push("Summary", str(out.get("summary") or ""))
            push("Conflicts", "\n".join(map(str, out.get("contradictions") or [])))

    coverage = {}
    for name, rows in svc.data.items():
        links = svc.links(name)
        coverage[name] = (
            "missing"
            if not links
            else "well-covered"
            if len(links) > 1 or intent == "quick_fact"
            else "partial"
        )
        push(
            name, "\n".join(f"- {r['fact']} ({r['url']}, {r.get('date') or 'undated'})" for r in rows), links
        )
    push(
        "Gaps",
        "\n".join(
            [f"{n}: {s}" for n, s in coverage.items() if s != "well-covered"]
            + [f"{k} errored: {v}" for k, v in svc.errors.items()]
        ),
    )
    ok = [s for s in coverage.values() if s == "well-covered"]
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": len(ok) / len(coverage) if coverage else 0.0,
    }
