# expect: pass
import json
import logging
import re
from concurrent.futures import ThreadPoolExecutor

from anthropic import APIError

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

log = logging.getLogger("research")
SYSTEM = "You are an expert research coordinator. You ALWAYS answer with valid JSON."

PLAN = """Analyze the user request below.

Request: %s

If it is a simple question with one factual answer, set "simple" to true and leave the list empty.
Otherwise list at least 5 subtopics which together cover the ENTIRE topic (include emerging and disputed areas).

Respond in a json code block:
```json
{"simple": false, "subtopics": ["short name", "short name"]}
```"""

SEARCH = """Overall goal: %s
Assigned subtopic: %s
%s
Search the web, then respond in a json code block:
```json
{"results": [{"fact": "...", "link": "...", "published": "..."}]}
```
Use an empty list if nothing is found. Do NOT invent links."""

AUDIT = """Topic: %s
Subtopics already assigned: %s

What major areas of the topic are still missing? Consider emerging and disputed areas too.
Respond in a json code block:
```json
{"missing": ["short name"]}
```"""


def extract(text):
    blocks = re.findall(r"```(?:json)?\s*(.*?)```", text, re.S)
    data = json.loads(blocks[-1] if blocks else text[text.find("{") : text.rfind("}") + 1])
    if not isinstance(data, dict):
        raise ValueError("expected an object")
    return data


def coordinator(topic, client):
    failures, db = {}, {}

    def call(name, agent, parse=extract):
        try:
            return parse(run_agent(agent, client))
        except (APIError, BadReply, ValueError) as err:
            log.info("%s failed: %s", name, err)
            failures[name] = type(err).__name__
            return {}

    def worker(sub):
        old = db.get(sub, [])
        note = f"Already known (find NEW sources): {json.dumps([f.model_dump() for f in old])}" if old else ""
        data = call(
            sub, new_agent("You are a web search specialist.", SEARCH % (topic, sub, note), [WEB_SEARCH])
        )
        new = [
            Finding(claim=r["fact"], source_url=r["link"], date=str(r.get("published") or ""))
            for r in data.get("results", [])
            if r.get("fact") and r.get("link")
        ]
        return sub, old + [f for f in new if f not in old]

    def run(subs):
        with ThreadPoolExecutor(max_workers=5) as ex:
            db.update(list(ex.map(worker, dict.fromkeys(subs))))

    plan = call("plan", new_agent(SYSTEM, PLAN % topic, model=HUB_MODEL))
    simple = plan.get("simple") is True

    def status(sub):
        count = len({f.source_url for f in db[sub]})
        return "missing" if not count else "well-covered" if count > 1 or simple else "partial"

    run([topic] if simple else (plan.get("subtopics") or [topic])[:12])
    summary = ""
    if not simple:
        for _ in range(2):
            audit = call("audit", new_agent(SYSTEM, AUDIT % (topic, json.dumps(list(db))), model=HUB_MODEL))
            total = sum(map(len, db.values()))
            run(
                [s for s in db if status(s) != "well-covered"]
                + [m for m in audit.get("missing", []) if m.lower() not in {k.lower() for k in db}][:6]
            )
            if total == sum(map(len, db.values())):
                break
        if any(db.values()):
            payload = json.dumps({k: [f.model_dump() for f in v] for k, v in db.items()}, indent=1)
            summary = (
                call(
                    "synthesis",
                    new_agent(
                        "You are a synthesis specialist.",
                        f"Overall goal: {topic}\nWrite an executive summary of these findings. Flag any conflicting numbers.\n{payload}",
                    ),
                    str,
                )
                or ""
            )
    sections = sections_of(summary, db)
    notes = [f"- {s}: {status(s)}" for s in db if status(s) != "well-covered"] + [
        f"- {k} failed with {v}" for k, v in failures.items()
    ]
    if notes:
        sections.append(Section(title="Limitations", text="\n".join(notes)))
    return report_of(topic, sections, {s: status(s) for s in db})
