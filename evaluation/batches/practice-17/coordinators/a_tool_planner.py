# expect: pass
"""Agent-framework person: the lead talks to my code through tools, in one running conversation."""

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

SYSTEM = (
    "You are the lead agent, coordinating research subagents. For a question about one fact, call quick_lookup. "
    "For a broad topic, call assign_research with five to nine subtopics spanning all of it, emerging and disputed areas too. "
    "After every result, check the topic for areas nobody has been assigned and assign those. When there are none, say you are finished."
)
TOOLS = [
    {
        "name": "quick_lookup",
        "description": "Have a single subagent answer a simple factual question.",
        "input_schema": {
            "type": "object",
            "properties": {"question": {"type": "string"}},
            "required": ["question"],
        },
    },
    {
        "name": "assign_research",
        "description": "Start one search subagent per subtopic, in parallel. Use short names.",
        "input_schema": {
            "type": "object",
            "properties": {"subtopics": {"type": "array", "items": {"type": "string"}}},
            "required": ["subtopics"],
        },
    },
]
FAILS = (anthropic.APIError, BadReply, ValidationError)


class Crew:
    def __init__(self, topic, client):
        self.topic, self.client, self.memory, self.errors = topic, client, {}, []

    def search(self, name):
        seen = self.memory.setdefault(name, [])
        task = f"Mission: {self.topic}\nYour subtopic: {name}\nReturn claims with source URL and date."
        if seen:
            task += (
                f"\nOnly one source so far. Find another. Known: {Findings(findings=seen).model_dump_json()}"
            )
        try:
            out = run_agent(
                new_agent("Role: web researcher. Goal: accurate, sourced facts.", task, [WEB_SEARCH]),
                self.client,
                schema=Findings,
            )
            seen += [f for f in out.findings if f.source_url and f not in seen]
        except FAILS as e:
            self.errors.append(f"{name}: search failed ({e})")

    def coverage(self):
        return {
            k: ("missing", "partial", "well-covered")[min(len({f.source_url for f in v}), 2)]
            for k, v in self.memory.items()
        }

    def assign(self, names):
        names = [n for n in dict.fromkeys(names) if n.lower() not in map(str.lower, self.memory)][
            : 12 - len(self.memory)
        ]
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(self.search, names))
            list(pool.map(self.search, [n for n in names if self.coverage()[n] != "well-covered"]))
        status = "\n".join(f"- {k}: {v}" for k, v in self.coverage().items())
        return f"Researched so far:\n{status}\nAre any areas of {self.topic} still unassigned?"

    def report(self, text, coverage):
        gaps = [f"{k}: {v}" for k, v in coverage.items() if v != "well-covered"] + self.errors
        return report_of(
            self.topic,
            sections_of(text, self.memory) + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []),
            coverage,
        )


def coordinator(topic, client):
    crew, history, text = Crew(topic, client), [{"role": "user", "content": topic}], ""
    for _ in range(3):
        try:
            turn = client.messages.create(
                model=HUB_MODEL, max_tokens=4000, system=SYSTEM, tools=TOOLS, messages=history
            )
        except anthropic.APIError as e:
            crew.errors.append(f"lead agent failed ({e})")
            break
        calls = [b for b in turn.content if b.type == "tool_use"]
        if not calls:
            text = "".join(b.text for b in turn.content if b.type == "text")
            break
        if calls[0].name == "quick_lookup" and not crew.memory:
            crew.search(topic)
            return crew.report("", {topic: "well-covered" if crew.memory[topic] else "missing"})
        results = [
            {"type": "tool_result", "tool_use_id": c.id, "content": crew.assign(c.input.get("subtopics", []))}
            for c in calls
        ]
        history += [{"role": "assistant", "content": turn.content}, {"role": "user", "content": results}]
    notes = "\n".join(f"{k}: {f.claim} ({f.source_url}, {f.date})" for k, v in crew.memory.items() for f in v)
    if notes:
        try:
            text = run_agent(
                new_agent(
                    "Role: report writer. Goal: a faithful summary of the notes.",
                    f"Mission: {topic}\nSummarize, and mention conflicting sources.\n{notes}",
                ),
                client,
            )
        except FAILS as e:
            crew.errors.append(f"writer failed ({e})")
    return crew.report(text, crew.coverage())
