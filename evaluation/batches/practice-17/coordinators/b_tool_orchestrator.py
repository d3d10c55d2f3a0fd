# expect: pass
"""Lesson 12 style: the model decides, through one delegate tool. Code keeps the ledger and the limits."""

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

GOALS = """You are a research coordinator. You do no research yourself: you delegate it.
Spend effort in proportion to the request. A question about one fact gets exactly one researcher.
A broad topic gets one researcher per subtopic, at least five, covering the whole topic with its emerging and disputed areas.
When results come back, compare them with the topic. Delegate any area that was left out, and delegate again (same subtopic name) where there are fewer than two sources.
Stop when coverage is sufficient or a second try found nothing. A writer will produce the report afterwards."""

DELEGATE = {
    "name": "delegate",
    "description": "Send one subtopic to a new web researcher, who sees only the goal, the subtopic and your brief.",
    "input_schema": {
        "type": "object",
        "required": ["subtopic", "brief"],
        "properties": {
            "subtopic": {"type": "string", "description": "Short name"},
            "brief": {"type": "string"},
        },
    },
}
FAILURES = (anthropic.APIError, BadReply, ValidationError)


def coordinator(topic, client):
    ledger, visits, problems = {}, {}, []
    count = lambda s: len({f.source_url for f in ledger[s]})

    def research(sub, brief):
        known = ledger[sub]
        prompt = f"Goal of the project: {topic}\nYour subtopic: {sub}\n{brief}"
        if known:
            prompt += f"\nAlready known; find other sources: {Findings(findings=known).model_dump_json()}"
        try:
            got = run_agent(
                new_agent(
                    "You are a web researcher. Give each claim its source and date.", prompt, [WEB_SEARCH]
                ),
                client,
                schema=Findings,
            )
        except FAILURES as e:
            problems.append(f"Research on {sub} failed ({type(e).__name__}).")
            return problems[-1], True
        known += [f for f in got.findings if f.source_url and f not in known]
        return f"{sub}: {count(sub)} source(s).\n{Findings(findings=known).model_dump_json()}", False

    messages, reviewed = [{"role": "user", "content": topic}], False
    for _ in range(8):
        try:
            reply = client.messages.create(
                model=HUB_MODEL, max_tokens=8000, system=GOALS, tools=[DELEGATE], messages=messages
            )
        except anthropic.APIError as e:
            problems.append(f"The coordinator failed ({type(e).__name__}).")
            break
        messages.append({"role": "assistant", "content": reply.content})
        if reply.stop_reason != "tool_use":
            if reviewed or len(ledger) < 2:
                break
            reviewed = True
            tally = ", ".join(f"{s} ({count(s)} sources)" for s in ledger)
            messages.append(
                {
                    "role": "user",
                    "content": f"One last check on {topic}. Researched: {tally}. Is any major area missing, or any subtopic thin? Delegate those only; otherwise finish.",
                }
            )
            continue
        calls, jobs = [b for b in reply.content if b.type == "tool_use"], {}
        with ThreadPoolExecutor(8) as pool:
            started = set()
            for call in calls:
                name = call.input.get("subtopic", "").strip()
                sub = next((s for s in ledger if s.lower() == name.lower()), name)
                if (
                    call.name == "delegate"
                    and sub
                    and sub not in started
                    and visits.get(sub, 0) < 2
                    and sum(visits.values()) < 24
                ):
                    ledger.setdefault(sub, [])
                    if count(sub) < 2:
                        started.add(sub)
                        visits[sub] = visits.get(sub, 0) + 1
                        jobs[call.id] = pool.submit(research, sub, call.input.get("brief", ""))
        results = []
        for call in calls:
            text, bad = (
                jobs[call.id].result()
                if call.id in jobs
                else ("Not run: already covered, or the limit is reached.", True)
            )
            results.append({"type": "tool_result", "tool_use_id": call.id, "content": text, "is_error": bad})
        messages.append({"role": "user", "content": results})

    if not ledger:  # never answer from memory
        ledger[topic] = []
        research(topic, "")
    lookup, summary = len(ledger) == 1, ""
    if not lookup and any(ledger.values()):
        body = "\n".join(f"{s}: {Findings(findings=f).model_dump_json()}" for s, f in ledger.items() if f)
        try:
            summary = run_agent(
                new_agent(
                    "You are the synthesis writer.",
                    f"Goal of the project: {topic}\nSummarise the findings, showing any conflicts.\n{body}",
                ),
                client,
            )
        except FAILURES:
            problems.append("Synthesis failed.")
    coverage = {
        s: "missing" if not count(s) else "well-covered" if lookup or count(s) > 1 else "partial"
        for s in ledger
    }
    sections = sections_of(summary, ledger)
    if notes := [f"{s} is {c}." for s, c in coverage.items() if c != "well-covered"] + problems:
        sections.append(Section(title="Gaps", text=" ".join(notes)))
    return report_of(topic, sections, coverage)
