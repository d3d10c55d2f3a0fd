# expect: pass
"""An agent builder: the model drives through a delegation tool, workers return schemas, and code keeps the books."""

import json
from concurrent.futures import ThreadPoolExecutor

import anthropic
from pydantic import ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

CHARTER = """You are a research coordinator. You have no search of your own; you get facts by calling assign_researcher.

Scale effort to the request. Small talk needs no researcher. A one-fact question needs exactly one. A broad topic needs six to nine,
each on a distinct subtopic, launched together and spanning the entire topic including its emerging and disputed parts.

When results come back, compare them with the topic rather than with your plan. Assign areas you overlooked, and reassign a subtopic
(under the same name) only if its status is partial or missing. When nothing more can be gained, end with a brief closing remark."""

ASSIGN = {
    "name": "assign_researcher",
    "description": "Start a fresh web researcher on one subtopic. Returns its findings and the subtopic's coverage status.",
    "input_schema": {
        "type": "object",
        "properties": {
            "subtopic": {"type": "string", "description": "Short name, used as the section title"},
            "instructions": {
                "type": "string",
                "description": "What to look for. The researcher cannot see this conversation.",
            },
        },
        "required": ["subtopic", "instructions"],
    },
}


class Ledger:
    def __init__(self, topic, client, log):
        self.topic, self.client, self.log = topic, client, log
        self.facts, self.visits, self.errors = {}, {}, {}

    def guarded(self, agent, work):
        try:
            value = work()
        except (anthropic.APIError, BadReply, ValidationError) as error:
            self.log.append({"agent": agent, "outcome": type(error).__name__})
            return None
        self.log.append({"agent": agent, "outcome": "ok"})
        return value

    def status(self, name):
        distinct = len({f.source_url for f in self.facts[name]})
        return "well-covered" if distinct > 1 else "partial" if distinct else "missing"

    def admit(self, block, this_turn):
        """The subtopic's canonical name if this call may run, else None."""
        asked = str(block.input.get("subtopic", "")).strip()
        name = next((n for n in self.facts if n.lower() == asked.lower()), asked)
        if block.name != ASSIGN["name"] or not name or name in this_turn or sum(self.visits.values()) >= 20:
            return None
        if name not in self.facts and len(self.facts) >= 12:
            return None
        self.facts.setdefault(name, [])
        if self.status(name) == "well-covered" or self.visits.get(name, 0) >= 3:
            return None
        self.visits[name] = self.visits.get(name, 0) + 1
        return name

    def execute(self, block, name):
        result = {"type": "tool_result", "tool_use_id": block.id}
        if name is None:
            return result | {
                "is_error": True,
                "content": "Not run: duplicate, already covered, or over budget.",
            }
        brief = f"Overall question: {self.topic}\nSubtopic: {name}\n{block.input.get('instructions', '')}"
        if self.facts[name]:
            brief += (
                "\nOn file already, so look for other sources: "
                + Findings(findings=self.facts[name]).model_dump_json()
            )
        worker = new_agent(
            "You are a web researcher. Each claim you return carries its real URL and date.",
            brief,
            [WEB_SEARCH],
        )
        got = self.guarded("web_search", lambda: run_agent(worker, self.client, schema=Findings))
        self.errors[name] = got is None
        if got is None:
            return result | {"is_error": True, "content": f"The researcher on {name} failed."}
        self.facts[name] += [f for f in got.findings if f.source_url and f not in self.facts[name]]
        return result | {
            "content": json.dumps({"subtopic": name, "status": self.status(name), **got.model_dump()})
        }


def coordinator(topic, client, log=None):
    book = Ledger(topic, client, [] if log is None else log)
    history, closing = [{"role": "user", "content": topic}], ""
    for _ in range(6):
        turn = book.guarded(
            "coordinator",
            lambda: client.messages.create(
                model=HUB_MODEL, max_tokens=8000, system=CHARTER, tools=[ASSIGN], messages=history
            ),
        )
        if turn is None:
            break
        if turn.stop_reason != "tool_use":
            closing = "".join(b.text for b in turn.content if b.type == "text")
            break
        calls, names = [b for b in turn.content if b.type == "tool_use"], []
        for call in calls:
            names.append(book.admit(call, names))
        with ThreadPoolExecutor(8) as pool:
            results = list(pool.map(book.execute, calls, names))
        history = [
            *history,
            {"role": "assistant", "content": turn.content},
            {"role": "user", "content": results},
        ]

    if not book.facts:
        return report_of(
            topic,
            [Section(title="Reply", text=closing or "The coordinator failed.")],
            {} if closing else {topic: "missing"},
        )
    found = {n: f for n, f in book.facts.items() if f}
    coverage = {n: book.status(n) for n in book.facts}
    if len(book.facts) == 1:
        coverage.update(dict.fromkeys(found, "well-covered"))
    elif found:
        dossier = "\n".join(f"{n}: {Findings(findings=f).model_dump_json()}" for n, f in found.items())
        writer = new_agent(
            "You are a synthesis writer, limited to the dossier you receive.",
            f"Overall question: {topic}\nCondense this dossier into a summary and surface any conflicting figures.\n{dossier}",
        )
        closing = book.guarded("synthesis", lambda: run_agent(writer, client)) or closing
    sections = sections_of(closing, found)
    open_items = [
        f"{n}: {'researcher failed' if book.errors.get(n) else 'lacks sources'}"
        for n in coverage
        if coverage[n] != "well-covered"
    ]
    if open_items:
        sections.append(Section(title="Gaps", text="\n".join(open_items)))
    return report_of(topic, sections, coverage)
