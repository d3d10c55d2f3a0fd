# expect: pass
"""Every result is handed in through a tool, with automatic tool choice."""

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Finding, report_of, sections_of


def shape(**fields):
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


TEXT = {"type": "string"}
ROUTE = {
    "name": "set_route",
    "description": "Record whether the query is a single-fact lookup.",
    "input_schema": shape(is_lookup={"type": "boolean"}),
}
PLAN = {
    "name": "submit_plan",
    "description": "Hand in the subtopics.",
    "input_schema": shape(subtopics={"type": "array", "items": TEXT}),
}
GAPS = {
    "name": "submit_review",
    "description": "Hand in the missing areas, if any.",
    "input_schema": shape(missing={"type": "array", "items": TEXT}),
}
FOUND = {
    "name": "submit_findings",
    "description": "Hand in your findings when finished.",
    "input_schema": shape(findings={"type": "array", "items": shape(claim=TEXT, source_url=TEXT, date=TEXT)}),
}
HUB = "You are the coordinator of a research team."


def collect(client, model, system, prompt, tool, extra=()):
    messages = [{"role": "user", "content": f"{prompt}\nHand in your answer by calling {tool['name']}."}]
    for _ in range(3):
        reply = client.messages.create(
            model=model, max_tokens=6000, system=system, tools=[*extra, tool], messages=messages
        )
        for block in reply.content:
            if block.type == "tool_use":
                return block.input
        messages.append({"role": "assistant", "content": reply.content})
        if reply.stop_reason != "pause_turn":
            messages.append({"role": "user", "content": f"Please call {tool['name']} now."})
    return {}


def coordinator(topic, client):
    store, summary = {}, ""

    def research(name):
        known = store.setdefault(name, [])
        prompt = f"Goal: {topic}\nSearch for this subtopic: {name}" + (
            f"\nKnown already: {known}\nFind further sources." if known else ""
        )
        try:
            handed = collect(
                client, SPOKE_MODEL, "You are a web research subagent.", prompt, FOUND, [WEB_SEARCH]
            )
            known += [Finding(**f) for f in handed.get("findings", []) if f.get("source_url")]
        except (anthropic.APIError, ValueError) as error:
            print(name, error)

    def depth(name):
        return len({f.source_url for f in store[name]})

    if collect(client, SPOKE_MODEL, HUB, f"Is this a single-fact lookup? {topic}", ROUTE).get("is_lookup"):
        research(topic)
    else:
        names = collect(
            client,
            HUB_MODEL,
            HUB,
            f"Plan six or more distinct subtopics for all of {topic}, with emerging and disputed areas.",
            PLAN,
        ).get("subtopics", [topic])
        for _ in range(3):
            for name in names:
                research(name)
            for name in collect(
                client,
                HUB_MODEL,
                HUB,
                f"Topic: {topic}\nResearched: {list(store)}\nWhich areas of the topic are missing, including emerging and disputed ones?",
                GAPS,
            ).get("missing", []):
                store.setdefault(name, [])
            if not (names := [n for n in store if depth(n) < 2]):
                break
        reply = client.messages.create(
            model=SPOKE_MODEL,
            max_tokens=3000,
            system="You are a synthesis subagent.",
            messages=[{"role": "user", "content": f"Goal: {topic}\nSummarise: {store}"}],
        )
        summary = "".join(b.text for b in reply.content if b.type == "text")
    return report_of(
        topic,
        sections_of(summary, store),
        {n: {0: "missing", 1: "partial"}.get(depth(n), "well-covered") for n in store},
    )
