# expect: pass
"""An orchestrator with one tool per team member, registered by decorator."""

import json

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

CHARTER = """You manage a research team, and coordinate it through your tools.

- Simple factual question? Call quick_lookup once and you're done.
- Broad topic? Call research_subtopics with five or more subtopics covering all of it, emerging and disputed areas too.
- Read the status you get back. Call it again for just the gaps: thin subtopics, and areas of the topic your first list missed.
- Finish a broad topic by calling write_summary."""


def coordinator(topic, client):
    specs, handlers, notes, runs, blockers = [], {}, {}, {}, []
    session = {"summary": None, "bar": 2}

    def member(**params):
        def register(fn):
            specs.append(
                {
                    "name": fn.__name__,
                    "description": fn.__doc__,
                    "input_schema": {"type": "object", "properties": params, "required": list(params)},
                }
            )
            handlers[fn.__name__] = fn
            return fn

        return register

    def spoke(label, agent, **kw):
        try:
            return run_agent(agent, client, **kw)
        except (anthropic.APIError, BadReply, ValidationError) as e:
            blockers.append(f"{label} failed: {type(e).__name__}.")

    def status():
        sizes = {s: len({f.source_url for f in fs}) for s, fs in notes.items()}
        return {
            s: "well-covered" if n >= session["bar"] else "partial" if n else "missing"
            for s, n in sizes.items()
        }

    def search(sub):
        have = notes.setdefault(sub, [])
        runs[sub] = runs.get(sub, 0) + 1
        ticket = f"Context: we are researching {topic}.\nTask: find evidence on {sub}.\nDone when: every claim has a source URL and date."
        if have:
            ticket += (
                f"\nAlready known (we need different sources): {Findings(findings=have).model_dump_json()}"
            )
        if got := spoke(
            sub, new_agent("You are the team's web searcher.", ticket, [WEB_SEARCH]), schema=Findings
        ):
            have += [f for f in got.findings if f.source_url and f not in have]

    @member(question={"type": "string"})
    def quick_lookup(question):
        """Have one search subagent answer a question about a single fact."""
        if notes:
            return "Research has already started; use what you have."
        session["bar"] = 1
        search(topic)
        return Findings(findings=notes[topic]).model_dump_json()

    @member(subtopics={"type": "array", "items": {"type": "string"}})
    def research_subtopics(subtopics):
        """Delegate each subtopic (a short name) to its own search subagent. Returns the coverage so far."""
        session.update(bar=2, summary=None)
        for name in dict.fromkeys(subtopics):
            sub = next((s for s in notes if s.lower() == name.lower()), name)
            if status().get(sub) != "well-covered" and runs.get(sub, 0) < 2 and sum(runs.values()) < 24:
                search(sub)
        return (
            json.dumps(
                {
                    "topic": topic,
                    "coverage": status(),
                    "failures": blockers,
                    "may_retry": [s for s, c in status().items() if c != "well-covered" and runs[s] < 2],
                }
            )
            + "\nIs any major area of the topic missing from this list?"
        )

    @member()
    def write_summary():
        """Have the synthesis subagent combine all the findings gathered so far."""
        body = "\n".join(f"{s}: {f.claim} ({f.source_url}, {f.date})" for s in notes for f in notes[s])
        session["summary"] = (
            body
            and spoke(
                "Synthesis",
                new_agent(
                    "You are the team's synthesis writer.",
                    f"Context: we are researching {topic}.\nTask: summarize these findings and surface conflicts.\n{body}",
                ),
            )
            or ""
        )
        return session["summary"] or "No summary could be written."

    chat = [{"role": "user", "content": f"Please research this: {topic}"}]
    for _ in range(8):
        try:
            turn = client.messages.create(
                model=HUB_MODEL, system=CHARTER, tools=specs, messages=chat, max_tokens=6000
            )
        except anthropic.APIError as e:
            blockers.append(f"Coordination failed: {type(e).__name__}.")
            break
        if turn.stop_reason != "tool_use":
            break
        answers = []
        for use in (b for b in turn.content if b.type == "tool_use"):
            try:
                result = {"content": handlers[use.name](**use.input)}
            except (KeyError, TypeError):
                result = {"content": "Unknown tool or bad arguments.", "is_error": True}
            answers.append({"type": "tool_result", "tool_use_id": use.id, **result})
        chat += [{"role": "assistant", "content": turn.content}, {"role": "user", "content": answers}]

    if not notes:
        search(topic)
    if session["bar"] == 2 and session["summary"] is None:
        write_summary()
    sections = sections_of(session["summary"] or "", notes)
    if gaps := [f"{s}: {c}." for s, c in status().items() if c != "well-covered"] + blockers:
        sections.append(Section(title="Gaps", text=" ".join(gaps)))
    return report_of(topic, sections, status())
