# expect: pass
import json
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

SYSTEM = "You orchestrate a pool of research agents. Be exhaustive and precise."
TAIL = "\n\nRespond with a ```json code block shaped like:\n"


def loads(text):
    blocks = re.findall(r"```(?:json)?\s*(.*?)```", text, re.S)
    return json.loads(blocks[-1] if blocks else text[text.index("{") : text.rindex("}") + 1], strict=False)


class Service:
    def __init__(self, topic, client):
        self.topic, self.client, self.cache, self.events = topic, client, {}, []

    def request(self, op, system, prompt, example, **opts):
        try:
            data = loads(
                run_agent(new_agent(system, prompt + TAIL + json.dumps(example), **opts), self.client)
            )
            value = data[next(iter(example))]
        except (anthropic.APIError, BadReply, ValueError, KeyError, TypeError) as e:
            self.events.append({"op": op, "error": type(e).__name__})
            return type(next(iter(example.values())))()
        self.events.append({"op": op})
        return value

    def hydrate(self, key):
        prompt = f'Research "{key}" in the context of "{self.topic}".'
        old = self.cache.get(key)
        if old is not None:
            prompt += f" We need more sources. Don't repeat these existing results: {json.dumps([f.model_dump() for f in old])}"
        rows = self.request(
            key,
            "You are a web search agent. Never fabricate URLs.",
            prompt,
            {"results": [{"text": "...", "url": "...", "date": "..."}]},
            tools=[WEB_SEARCH],
        )
        new = [
            Finding(claim=r["text"], source_url=r["url"], date=str(r.get("date") or ""))
            for r in rows
            if isinstance(r, dict) and r.get("url") and r.get("text")
        ]
        return (old or []) + [f for f in new if f not in (old or [])]

    def batch(self, keys):
        keys, before = list(dict.fromkeys(keys))[:12], sum(map(len, self.cache.values()))
        with ThreadPoolExecutor(8) as pool:
            self.cache.update(zip(keys, list(pool.map(self.hydrate, keys))))
        return sum(map(len, self.cache.values())) > before

    def health(self, need):
        return {
            k: "well-covered" if len({f.source_url for f in v}) >= need else "partial" if v else "missing"
            for k, v in self.cache.items()
        }


def coordinator(topic, client):
    s, summary, need = Service(topic, client), "", 2
    intent = s.request(
        "intent",
        SYSTEM,
        f"Detect the intent of this user query: {topic}",
        {"intent": "smalltalk | lookup | research"},
    )
    if intent == "smalltalk":
        summary = "Happy to help!"
    elif intent == "lookup":
        need = 1
        s.batch([topic])
    else:
        s.batch(
            s.request(
                "plan",
                SYSTEM,
                f"Topic: {topic}\nGenerate 5-10 non-overlapping subtopics with complete coverage, incl. emerging/disputed areas.",
                {"subtopics": ["short name"]},
                model=HUB_MODEL,
            )
            or [topic]
        )
        for _ in range(2):
            extra = s.request(
                "audit",
                SYSTEM,
                f"Topic: {topic}\nCovered: {json.dumps(list(s.cache))}\nList major areas of the topic that are missing, incl. emerging/disputed. Use an empty array if none.",
                {"missing": ["short name"]},
                model=HUB_MODEL,
            )
            if not s.batch(
                [k for k, v in s.health(2).items() if v != "well-covered"]
                + [k for k in extra if k.lower() not in map(str.lower, s.cache)]
            ):
                break
        if payload := [f.model_dump() for v in s.cache.values() for f in v]:
            summary = s.request(
                "summary",
                "You are a synthesis agent.",
                f"Topic: {topic}\nSummarize these findings, cite URLs, mention conflicts.\n{json.dumps(payload)}",
                {"summary": "..."},
            )
    cov = s.health(need)
    issues = [f"{k}: {v}" for k, v in cov.items() if v != "well-covered"] + [
        "{op} failed: {error}".format(**e) for e in s.events if "error" in e
    ]
    return report_of(
        topic,
        sections_of(summary, s.cache) + ([Section(title="Gaps", text="\n".join(issues))] if issues else []),
        cov,
    )
