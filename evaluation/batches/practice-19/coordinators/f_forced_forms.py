# expect: pass
"""An insurance developer who learnt forced tool calls: every answer is a form. Small model, as the hub model refuses forcing."""

import json

import anthropic

from hubspoke.lab import (
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

SUPERVISOR = "You are the supervisor who coordinates research case handlers. A file is closed only when every part of the matter is evidenced."
TEXT = {"type": "string"}
TEXTS = {"type": "array", "items": TEXT}
ITEMS = {
    "type": "array",
    "items": {
        "type": "object",
        "properties": {"claim": TEXT, "source_url": TEXT, "date": TEXT},
        "required": ["claim", "source_url", "date"],
    },
}


def coordinator(topic, client):
    file, exceptions = {}, []

    def form(name, field, shape, text, default, system=SUPERVISOR):
        tool = {
            "name": name,
            "description": f"Submit the completed {field} form.",
            "input_schema": {"type": "object", "properties": {field: shape}, "required": [field]},
        }
        try:
            r = client.messages.create(
                model=SPOKE_MODEL,
                max_tokens=5000,
                system=system,
                tools=[tool],
                tool_choice={"type": "tool", "name": name},
                messages=[{"role": "user", "content": f"Matter: {topic}\n{text}"}],
            )
        except anthropic.APIError as e:
            exceptions.append(f"{name}: {type(e).__name__}")
            return default
        return next((b.input.get(field, default) for b in r.content if b.type == "tool_use"), default)

    def handle(item):
        held = file.setdefault(item, [])
        text = (
            f"Matter: {topic}\nItem to investigate: {item}\nState each finding with its source URL and date."
        )
        if held:
            text += "\nAlready on file; further sources are required:\n" + json.dumps(
                [f.model_dump() for f in held]
            )
        try:
            notes = run_agent(
                new_agent("You are a case handler who gathers evidence by web search.", text, [WEB_SEARCH]),
                client,
            )
        except (anthropic.APIError, BadReply) as e:
            exceptions.append(f"{item}: {type(e).__name__}")
            return
        if "http" not in notes:
            return
        if simple:
            return notes
        for row in form(
            "record_findings",
            "findings",
            ITEMS,
            f"Item: {item}\nCopy every finding in these notes on to the form.\n<notes>\n{notes}\n</notes>",
            [],
            "You are a clerk who extracts findings from notes exactly.",
        ):
            f = Finding(
                claim=row.get("claim", ""), source_url=row.get("source_url", ""), date=row.get("date", "")
            )
            if f.source_url and f.source_url in notes and f not in held:
                held.append(f)

    simple = (
        form(
            "triage",
            "track",
            {"type": "string", "enum": ["fast_track", "full_investigation"]},
            "Triage the matter. Fast track is for a question about a single fact.",
            "",
        )
        == "fast_track"
    )
    if simple:
        import re

        notes = handle(topic)
        links = [u.rstrip(".,;") for u in re.findall(r"https?://[^\s)\]>]+", notes or "")]
        return report_of(
            topic,
            [
                Section(
                    title="Answer", text=notes or f"No answer found. {' '.join(exceptions)}", sources=links
                )
            ],
            {topic: "well-covered" if links else "missing"},
        )
    for item in dict.fromkeys(
        form(
            "open_items",
            "subtopics",
            TEXTS,
            "Divide the matter into six to ten separate subtopics that cover all of it, including emerging and disputed ones.",
            [topic],
        )
    ):
        handle(item)
    for item in form(
        "quality_review",
        "omissions",
        TEXTS,
        f"Items investigated: {'; '.join(file)}\nRecord any area of the matter that was left out, including emerging and disputed ones.",
        [],
    )[:8]:
        if item not in file:
            handle(item)
    n = lambda item: len({f.source_url for f in file[item]})
    for item in file:
        if n(item) < 2:
            handle(item)
    summary = form(
        "closing_summary",
        "summary",
        TEXT,
        "Summarise the evidence and note any discrepancy.\n"
        + json.dumps({k: [f.model_dump() for f in v] for k, v in file.items()}),
        "",
        "You are a report writer. Use the evidence on file only.",
    )
    cov = {k: "well-covered" if n(k) > 1 else "partial" if n(k) else "missing" for k in file}
    exceptions += [f"{k}: {v}" for k, v in cov.items() if v != "well-covered"]
    return report_of(
        topic,
        sections_of(summary, file)
        + ([Section(title="Gaps", text="\n".join(exceptions))] if exceptions else []),
        cov,
    )
