# expect: pass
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

SYSTEM = """You are the coordinator of a research team. You do no research yourself: delegate it.

- Greetings need no delegation. A simple factual question needs exactly one.
- Split a broad topic into at least five distinct subtopics that cover all of it, including emerging and disputed areas, and delegate them in parallel.
- When results arrive, compare them with the whole topic. Delegate areas you overlooked, and re-delegate any subtopic with only one source (same name).
- Do not keep retrying subtopics that fail or come back empty. Finish with a brief answer."""
DELEGATE = {
    "name": "delegate_research",
    "description": "Send one subtopic to a fresh web search subagent. Returns its sourced findings.",
    "input_schema": {
        "type": "object",
        "properties": {
            "subtopic": {"type": "string", "description": "Short name"},
            "instructions": {"type": "string"},
        },
        "required": ["subtopic", "instructions"],
    },
}


def coordinator(topic, client):
    ledger, tries, errors = {}, {}, {}

    def work(job):
        block, name, allowed = job
        result = {"type": "tool_result", "tool_use_id": block.id}
        if not allowed:
            return result | {"content": "Refused: limit reached or already assigned.", "is_error": True}
        known = ledger[name]
        brief = f"Research goal: {topic}\nYour subtopic: {name}\n{block.input.get('instructions', '')}"
        if known:
            brief += f"\nAlready known; find further sources:\n{Findings(findings=known).model_dump_json()}"
        try:
            got = run_agent(
                new_agent(
                    "You are a web search subagent. Return claims with URL and date.", brief, [WEB_SEARCH]
                ),
                client,
                schema=Findings,
            )
        except (anthropic.APIError, BadReply, ValidationError) as e:
            errors[name] = str(e)
            return result | {"content": f"Research on {name} failed: {e}", "is_error": True}
        errors.pop(name, None)
        known += [f for f in got.findings if f.source_url and f not in known]
        return result | {
            "content": json.dumps({"subtopic": name, "findings": [f.model_dump() for f in known]})
        }

    messages, answer = [{"role": "user", "content": topic}], ""
    for _ in range(6):
        try:
            reply = client.messages.create(
                model=HUB_MODEL, max_tokens=8000, system=SYSTEM, tools=[DELEGATE], messages=messages
            )
        except anthropic.APIError as e:
            errors["coordinator"] = str(e)
            break
        if reply.stop_reason != "tool_use":
            answer = "".join(b.text for b in reply.content if b.type == "text")
            break
        jobs = []
        for b in (b for b in reply.content if b.type == "tool_use"):
            name = b.input.get("subtopic", topic).strip()
            name = next((k for k in ledger if k.lower() == name.lower()), name)
            ok = sum(tries.values()) < 20 and tries.get(name, 0) < 3 and all(name != j[1] for j in jobs)
            ledger.setdefault(name, [])
            tries[name] = tries.get(name, 0) + ok
            jobs.append((b, name, ok))
        with ThreadPoolExecutor(8) as pool:
            messages += [
                {"role": "assistant", "content": reply.content},
                {"role": "user", "content": list(pool.map(work, jobs))},
            ]

    if len(ledger) > 1:
        notes = "\n".join(
            f"- {k}: {f.claim} ({f.source_url}, {f.date})" for k, v in ledger.items() for f in v
        )
        try:
            answer = run_agent(
                new_agent(
                    "You are a synthesis subagent.",
                    f"Research goal: {topic}\nSummarise these findings with citations, noting conflicts.\n{notes}",
                ),
                client,
            )
        except (anthropic.APIError, BadReply) as e:
            errors["synthesis"] = str(e)
    need = 2 if len(ledger) > 1 else 1
    coverage = {
        k: "well-covered" if len({f.source_url for f in v}) >= need else "partial" if v else "missing"
        for k, v in ledger.items()
    }
    sections = sections_of(answer, ledger)
    gaps = [f"{k}: {c}" for k, c in coverage.items() if c != "well-covered"] + [
        f"{k} failed: {e}" for k, e in errors.items()
    ]
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
