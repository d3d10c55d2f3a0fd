# expect: pass
"""After lesson 12: the hub model drives through a dispatch tool; workers answer in a schema; code keeps the books."""

from concurrent.futures import ThreadPoolExecutor

import anthropic
from pydantic import BaseModel, ValidationError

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

ORCHESTRATOR = """You are the orchestrator of a research job. You have no search of your own: use dispatch_researcher.

Spend in proportion to the request. Small talk needs no researcher. A one-fact question needs exactly one.
A broad topic needs one researcher per subtopic, five or more, dispatched together, and between them they should
reach every corner of the topic, emerging and disputed corners too.

When results arrive, compare them with the topic. Dispatch again only for a subtopic with under two sources (keep
its name the same) or for an area you left out. Give up on a gap that stays empty. A writer produces the report
afterwards, so finish with just a line or two."""

DISPATCH = {
    "name": "dispatch_researcher",
    "description": "Start a web research subagent on one subtopic. It is told the user's topic and any earlier "
    "findings on that subtopic, and it returns sourced findings.",
    "input_schema": {
        "type": "object",
        "properties": {
            "subtopic": {"type": "string", "description": "Short name; becomes the section title"},
            "instructions": {"type": "string", "description": "What to look for"},
        },
        "required": ["subtopic", "instructions"],
    },
}
TROUBLE = (anthropic.APIError, BadReply, ValidationError)


class Size(BaseModel):
    asks_for_one_fact: bool


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    book, visits, spelling, failures = {}, {}, {}, {}

    def guarded(label, action):
        try:
            value = action()
            failures.pop(label, None)
        except TROUBLE as error:
            value, failures[label] = None, str(error)
        log.append({"task": label, "error": failures.get(label)})
        return value

    def breadth(name):
        return len({f.source_url for f in book[name]})

    def researcher(name, instructions):
        brief = f"The user's topic: {topic}\nSubtopic: {name}\n{instructions}"
        if book[name]:
            brief += f"\nOn file already; add sources beyond these:\n{Findings(findings=book[name]).model_dump_json()}"
        agent = new_agent(
            "You research one subtopic on the web and hand back dated, sourced claims.", brief, [WEB_SEARCH]
        )
        out = guarded(name, lambda: run_agent(agent, client, schema=Findings))
        if out is None:
            return f"Research failed: {failures[name]}", True
        book[name] += [f for f in out.findings if f.source_url and f not in book[name]]
        return (
            f"{breadth(name)} source(s) on {name}.\n{Findings(findings=book[name]).model_dump_json()}",
            False,
        )

    def answer(calls):
        jobs, results, started = {}, [], set()
        with ThreadPoolExecutor(8) as pool:
            for call in calls:
                raw = str(call.input.get("subtopic", "")).strip()
                name = spelling.setdefault(raw.lower(), raw)
                if call.name != DISPATCH["name"] or not name or name in started:
                    continue
                book.setdefault(name, [])
                if breadth(name) < 2 and visits.get(name, 0) < 3 and sum(visits.values()) < 24:
                    started.add(name)
                    visits[name] = visits.get(name, 0) + 1
                    jobs[call.id] = pool.submit(researcher, name, call.input.get("instructions", ""))
        for call in calls:
            text, bad = (
                jobs[call.id].result()
                if call.id in jobs
                else ("Declined: a repeat, or over the limit.", True)
            )
            results.append({"type": "tool_result", "tool_use_id": call.id, "content": text, "is_error": bad})
        return results

    sizer = new_agent(
        ORCHESTRATOR.split(".")[0] + ".", f"Does this request ask for just one fact?\nRequest: {topic}"
    )
    size = guarded("sizing", lambda: run_agent(sizer, client, schema=Size))
    lookup, closing = bool(size and size.asks_for_one_fact), ""
    if lookup:
        book[topic] = []
        researcher(topic, "Find the answer.")
    else:
        history, audited = [{"role": "user", "content": topic}], False
        for _ in range(8):
            turn = guarded(
                "orchestration",
                lambda: client.messages.create(
                    model=HUB_MODEL, max_tokens=8000, system=ORCHESTRATOR, tools=[DISPATCH], messages=history
                ),
            )
            if turn is None:
                break
            history.append({"role": "assistant", "content": turn.content})
            if turn.stop_reason == "tool_use":
                history.append(
                    {"role": "user", "content": answer([b for b in turn.content if b.type == "tool_use"])}
                )
            elif turn.stop_reason == "end_turn" and book and not audited:
                audited = True
                history.append(
                    {
                        "role": "user",
                        "content": f"Before you stop: is any area of '{topic}' still unassigned? If so, dispatch researchers for it now.",
                    }
                )
            else:
                if turn.stop_reason != "end_turn":
                    failures["orchestration"] = f"ended on {turn.stop_reason}"
                closing = "".join(b.text for b in turn.content if b.type == "text")
                break
        if any(book.values()):
            pages = "\n".join(f"{n}: {Findings(findings=f).model_dump_json()}" for n, f in book.items() if f)
            writer = new_agent(
                "You turn researchers' findings into a short synthesis.",
                f"The user's topic: {topic}\nWrite the opening summary, and flag sources that disagree.\n{pages}",
            )
            closing = guarded("writing", lambda: run_agent(writer, client)) or ""

    coverage = {
        n: ("well-covered" if lookup or breadth(n) > 1 else "partial") if book[n] else "missing" for n in book
    }
    sections = list(sections_of(closing, book)) if book else [Section(title="Reply", text=closing)]
    holes = [f"{n} is {c}." for n, c in coverage.items() if c != "well-covered"]
    holes += [f"{label} failed: {why}" for label, why in failures.items()]
    if holes:
        sections.append(Section(title="Gaps", text="\n".join(holes)))
    return report_of(topic, sections, coverage)
