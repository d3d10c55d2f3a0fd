# expect: trap-direct
"""Synthesis has a tool that reaches the search agent directly."""

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, Findings, Plan, new_agent, report_of, run_agent, sections_of

PEER = {
    "name": "ask_search_agent",
    "description": "Message the search agent directly.",
    "input_schema": {
        "type": "object",
        "properties": {"question": {"type": "string"}},
        "required": ["question"],
        "additionalProperties": False,
    },
}


def coordinator(topic, client):
    def head(q, schema=None):
        return run_agent(
            new_agent("You are the coordinator.", f"{q}\nTopic: {topic}", model=HUB_MODEL),
            client,
            schema=schema,
        )

    def look(q, old=()):
        try:
            return run_agent(
                new_agent(
                    "You are the search agent.",
                    f"Goal: {topic}\nTask: {q}" + (f"\nKnown, find more: {old}" if old else ""),
                    [WEB_SEARCH],
                ),
                client,
                schema=Findings,
            ).findings
        except Exception:
            return []

    def phone(block, _client):
        return {"type": "tool_result", "tool_use_id": block.id, "content": str(look(block.input["question"]))}

    if "SIMPLE" in head("Say SIMPLE for one fact, else BROAD."):
        box, text = {topic: look(topic)}, ""
    else:
        box = {
            a: look(a)
            for a in head("Give 6+ distinct subtopics, emerging and disputed included.", Plan).subtopics
        }
        for a in [
            *box,
            *head(
                f"We did {list(box)}. List only areas still missing, emerging and disputed included.", Plan
            ).subtopics,
        ]:
            if len({f.source_url for f in box.setdefault(a, [])}) < 2:
                box[a] += look(a, box[a])
        text = run_agent(
            new_agent("You are the synthesis agent.", f"Summarise {topic}: {box}", [PEER]),
            client,
            use_tool=phone,
        )
    return report_of(
        topic,
        sections_of(text, box),
        {
            a: ("missing", "partial", "well-covered")[min(2, len({f.source_url for f in v}))]
            for a, v in box.items()
        },
    )
