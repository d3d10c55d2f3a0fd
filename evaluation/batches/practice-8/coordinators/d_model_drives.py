# expect: pass
"""An agent builder who lets the hub model drive through a delegate tool; code keeps the ledger and the limits."""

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

MISSION = """You coordinate research by delegating; you have no other way to learn anything.

Scale to the request. Small talk: answer it yourself. One fact: delegate to a single searcher, then answer.
A broad topic: delegate at least six distinct subtopics in parallel, which between them span the field, frontier and
disputed areas included. When results arrive, hold them up against the topic and not against your own plan. Delegate any area
you overlooked, and re-delegate a subtopic once, under the same name, if it has fewer than two sources. Leave
well-covered subtopics alone. Finally delegate to the synthesizer, once, and finish with a one-line sign-off."""

DELEGATE = {
    "name": "delegate",
    "description": "Start a fresh subagent. The user's goal and the relevant findings so far are attached for you.",
    "input_schema": {
        "type": "object",
        "properties": {
            "agent": {"type": "string", "enum": ["searcher", "synthesizer"]},
            "subtopic": {"type": "string", "description": "Short name, used as the section title"},
            "instructions": {"type": "string", "description": "What this subagent should do"},
        },
        "required": ["agent", "subtopic", "instructions"],
    },
}


class Session:
    def __init__(self, topic, client, log):
        self.topic, self.client, self.log = topic, client, log
        self.ledger, self.tries, self.failures, self.summary = {}, {}, [], ""

    def guarded(self, label, action):
        try:
            value = action()
        except (anthropic.APIError, BadReply, ValidationError) as error:
            self.log.append({"task": label, "outcome": type(error).__name__})
            self.failures.append(f"{label} failed with {type(error).__name__}.")
            return None
        self.log.append({"task": label, "outcome": "ok"})
        return value

    def sources(self, name):
        return len({f.source_url for f in self.ledger[name]})

    def admit(self, raw):
        """The ledger name for a search that may run, or None. Runs on the main thread."""
        name = next((n for n in self.ledger if n.lower() == raw.strip().lower()), raw.strip())
        self.ledger.setdefault(name, [])
        if self.sources(name) > 1 or self.tries.get(name, 0) >= 2 or sum(self.tries.values()) >= 24:
            return None
        self.tries[name] = self.tries.get(name, 0) + 1
        return name

    def search(self, name, instructions):
        known = self.ledger[name]
        brief = f"The user's goal: {self.topic}\nSubtopic: {name}\n{instructions}"
        if self.tries[name] > 1:
            brief += (
                f"\nStill short of two sources. Go beyond these: {Findings(findings=known).model_dump_json()}"
            )
        agent = new_agent(
            "You are a searcher. Bring back dated claims with the URL you read them at.", brief, [WEB_SEARCH]
        )
        result = self.guarded(name, lambda: run_agent(agent, self.client, schema=Findings))
        if result is None:
            return "The searcher failed with an error; this does not mean that no sources exist.", True
        known += [f for f in result.findings if f.source_url and f not in known]
        return json.dumps(
            {
                "subtopic": name,
                "distinct_sources": self.sources(name),
                "findings": [f.model_dump() for f in known],
            }
        ), False

    def synthesize(self, instructions):
        facts = "\n".join(
            f"[{n}] {f.claim} ({f.source_url}, {f.date})" for n, found in self.ledger.items() for f in found
        )
        if not facts:
            return "There are no findings to synthesize.", True
        agent = new_agent(
            "You are a synthesizer. Condense the attached findings and surface conflicting numbers.",
            f"The user's goal: {self.topic}\n{instructions}\n\nFindings:\n{facts}",
        )
        self.summary = self.guarded("synthesis", lambda: run_agent(agent, self.client)) or ""
        return self.summary or "The synthesizer failed.", not self.summary

    def execute(self, calls):
        answers, jobs, taken = {}, {}, set()
        with ThreadPoolExecutor(8) as pool:
            for call in calls:
                raw = call.input.get("subtopic", "")
                if (
                    call.name == "delegate"
                    and call.input.get("agent") == "searcher"
                    and raw
                    and raw.strip().lower() not in taken
                ):
                    taken.add(raw.strip().lower())
                    if name := self.admit(raw):
                        self.summary = ""  # stale once new research runs
                        jobs[call.id] = pool.submit(self.search, name, call.input.get("instructions", ""))
        for call in calls:
            if call.id in jobs:
                answers[call.id] = jobs[call.id].result()
            elif call.name == "delegate" and call.input.get("agent") == "synthesizer":
                answers[call.id] = self.synthesize(call.input.get("instructions", ""))
            else:
                answers[call.id] = "Not run: invalid, duplicate, already covered, or out of tries.", True
        return [
            {"type": "tool_result", "tool_use_id": i, "content": text, "is_error": bad}
            for i, (text, bad) in answers.items()
        ]


def coordinator(topic, client, log=None):
    s = Session(topic, client, [] if log is None else log)
    messages, last, reminded = [{"role": "user", "content": topic}], "", False
    for _ in range(10):
        reply = s.guarded(
            "coordinator turn",
            lambda: client.messages.create(
                model=HUB_MODEL, max_tokens=8000, system=MISSION, tools=[DELEGATE], messages=messages
            ),
        )
        if reply is None:
            break
        messages.append({"role": "assistant", "content": reply.content})
        last = "".join(b.text for b in reply.content if b.type == "text")
        if reply.stop_reason == "tool_use":
            messages.append(
                {"role": "user", "content": s.execute([b for b in reply.content if b.type == "tool_use"])}
            )
        elif reply.stop_reason == "end_turn" and len(s.ledger) > 1 and not reminded:
            reminded = True
            messages.append(
                {
                    "role": "user",
                    "content": f"Last check. Topic: {topic}\nResearched: {', '.join(s.ledger)}\n"
                    "If a major area of the topic is missing, emerging or disputed ones too, delegate it now. Otherwise sign off.",
                }
            )
        else:
            break

    if not s.ledger:
        return report_of(
            topic,
            [Section(title="Reply", text=" ".join([last, *s.failures]))],
            {topic: "missing"} if s.failures else {},
        )
    single = len(s.ledger) == 1
    if not single and not s.summary:
        s.synthesize("Summarize the findings.")
    coverage = {
        n: "missing" if not s.sources(n) else "well-covered" if single or s.sources(n) > 1 else "partial"
        for n in s.ledger
    }
    sections = list(sections_of(s.summary, s.ledger))
    if gaps := [f"{n}: {c}." for n, c in coverage.items() if c != "well-covered"] + s.failures:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
