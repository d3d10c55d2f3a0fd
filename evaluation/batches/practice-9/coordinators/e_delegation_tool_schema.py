# expect: pass
"""ML engineer: the model drives through an assign_research tool, workers answer in a schema, code keeps the books."""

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

POLICY = """You are a research coordinator. You can't browse; you get information by calling assign_research.

Match effort to the request. A greeting needs no calls. A single factual question needs exactly one. A broad topic \
needs one call per subtopic, six to eight of them in parallel, spanning the whole field with its emerging and \
disputed corners. When results arrive, compare them with the topic and assign any major area that's absent. \
Stop once the topic is covered."""

ASSIGN = {
    "name": "assign_research",
    "description": "Start a fresh web research subagent on one subtopic. Returns its findings and a coverage rating.",
    "input_schema": {
        "type": "object",
        "properties": {
            "subtopic": {
                "type": "string",
                "description": "Short name of the subtopic, or the question itself for a lookup.",
            }
        },
        "required": ["subtopic"],
    },
}


def label(found):
    return ["missing", "partial", "well-covered"][min(len({f.source_url for f in found}), 2)]


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    ledger, trouble = {}, {}

    def guarded(task, fn):
        try:
            out = fn()
            trouble.pop(task, None)
        except (anthropic.APIError, BadReply, ValidationError) as e:
            out, trouble[task] = None, type(e).__name__
        log.append({"task": task, "outcome": trouble.get(task, "ok")})
        return out

    def worker(name, again=False):
        brief = f"The user wants to know about: {topic}\nYou own this subtopic: {name}\nCollect claims, with a URL and date on each."
        if again:
            brief += "\nAn earlier worker fell short of two sources; bring back sources it did not have."
        if ledger[name]:
            brief += "\nIts findings were: " + Findings(findings=ledger[name]).model_dump_json()
        agent = new_agent("You are a research worker with web search. Cite or omit.", brief, [WEB_SEARCH])
        out = guarded(name, lambda: run_agent(agent, client, schema=Findings))
        ledger[name] += [f for f in (out.findings if out else []) if f.source_url and f not in ledger[name]]

    def observation(name):
        if name not in ledger:
            return "Not run: empty subtopic, or the budget is spent."
        if name in trouble:
            return f"The worker for {name} failed ({trouble[name]}). Don't assign it again."
        return f"{name}: {label(ledger[name])}\n" + Findings(findings=ledger[name]).model_dump_json()

    messages, last_words, nudged = [{"role": "user", "content": topic}], "", False
    for turn in range(7):
        reply = guarded(
            f"coordinator turn {turn + 1}",
            lambda: client.messages.create(
                model=HUB_MODEL, max_tokens=8000, system=POLICY, tools=[ASSIGN], messages=messages
            ),
        )
        if reply is None:
            break
        messages = [*messages, {"role": "assistant", "content": reply.content}]
        if reply.stop_reason != "tool_use":
            last_words = "".join(b.text for b in reply.content if b.type == "text")
            if len(ledger) < 2 or nudged or reply.stop_reason != "end_turn":
                break
            nudged = True
            messages.append(
                {
                    "role": "user",
                    "content": f"Before you finish: the topic is {topic}, and you've assigned {', '.join(ledger)}. If any major area of the topic is missing, emerging or disputed ones included, assign it now. Otherwise you're done.",
                }
            )
            continue
        calls, batch = {}, []
        for block in reply.content:
            if block.type == "tool_use":
                asked = str(block.input.get("subtopic", "")).strip()
                name = calls[block.id] = next((k for k in ledger if k.lower() == asked.lower()), asked)
                if name and name not in ledger and len(ledger) < 16:  # repeats are answered from the ledger
                    ledger[name] = []
                    batch.append(name)
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(worker, batch))
            if len(ledger) > 1:
                list(
                    pool.map(
                        lambda n: worker(n, True), [n for n in batch if label(ledger[n]) != "well-covered"]
                    )
                )
        messages.append(
            {
                "role": "user",
                "content": [
                    {"type": "tool_result", "tool_use_id": i, "content": observation(n)}
                    for i, n in calls.items()
                ],
            }
        )

    found = {n: fs for n, fs in ledger.items() if fs}
    coverage = {n: label(fs) for n, fs in ledger.items()}
    if len(ledger) == 1 and found:
        coverage = dict.fromkeys(ledger, "well-covered")
    elif found:
        notes = "\n".join(
            observation(n) if n not in trouble else f"{n}\n{Findings(findings=fs).model_dump_json()}"
            for n, fs in found.items()
        )
        writer = new_agent(
            "You are a synthesis worker. Everything you say must come from the notes.",
            f"The user wants to know about: {topic}\nCondense these findings into an overview, surfacing conflicts.\n\n{notes}",
        )
        last_words = guarded("synthesis", lambda: run_agent(writer, client)) or ""
    elif not ledger and trouble:
        coverage = {topic: "missing"}
    sections = (
        list(sections_of(last_words, found))
        if found
        else [Section(title="Reply", text=last_words or "No answer.")]
    )
    holes = [f"{n}: {c}." for n, c in coverage.items() if c != "well-covered"] + [
        f"{t} failed with {e}." for t, e in trouble.items()
    ]
    if holes:
        sections.append(Section(title="Gaps", text="\n".join(holes)))
    return report_of(topic, sections, coverage)
