import json
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL

WEB = {"type": "web_search_20260318", "name": "web_search"}


def txt(r):
    return "".join(b.text for b in r.content if b.type == "text").strip()


def js(t):
    return json.JSONDecoder().raw_decode(t[re.search(r"[\[{]", t).start() :])[0]


def U(p):
    return [{"role": "user", "content": p}]


def call(c, s, p, m=SPOKE_MODEL, **k):
    return txt(c.messages.create(model=m, max_tokens=4000, system=s, messages=U(p), **k))


HUB = """You're the editor running a small research desk. A simple factual question wants one call to ask_reporter and no more. Anything broader should be carved into six or more separate angles, fringe and up-and-coming ones included; send the reporter after each, then pass the notes to ask_analyst. Afterwards consider whether the topic has corners you've neglected, and chase those and any single-source angles. Give up on an angle after two further tries.
When you've finished, reply with nothing but a JSON object. It needs a key sections (a list of objects with title, text and sources, the last being URLs) and a key coverage, mapping every angle to well-covered (two sources or more), partial (one) or missing (none)."""


def T(n, d, **p):
    return {
        "name": n,
        "description": d,
        "input_schema": {
            "type": "object",
            "properties": {k: {"type": "string", "description": v} for k, v in p.items()},
            "required": list(p),
        },
    }


TOOLS = [
    T(
        "ask_reporter",
        "Sends a reporter to search the web.",
        angle="What to look into",
        background="What is known already and what is lacking; may be empty",
    ),
    T(
        "ask_analyst",
        "Has an analyst weigh up some notes.",
        angle="The angle concerned",
        notes="The reporter's findings in full, with URLs",
    ),
]


def dispatch(c, topic, b):
    i = b.input
    if b.name == "ask_reporter":
        return call(
            c,
            "You're a reporter. Give a link for everything.",
            f"We're working on a piece about {topic}. Your angle is {i['angle']}.\n{i['background']}",
            tools=[WEB],
        )
    return call(
        c,
        "You're an analyst. Stick to the notes and keep the links.",
        f"We're working on a piece about {topic}. Please weigh up these notes on {i['angle']}:\n{i['notes']}",
    )


def coordinator(topic, client):
    ms = U(topic)

    def run(b):
        try:
            return {"type": "tool_result", "tool_use_id": b.id, "content": dispatch(client, topic, b)}
        except anthropic.APIError as e:
            return {
                "type": "tool_result",
                "tool_use_id": b.id,
                "content": f"Subagent failed: {e}",
                "is_error": True,
            }

    for i in range(10):
        r = client.messages.create(
            model=HUB_MODEL,
            max_tokens=8000,
            system=HUB,
            messages=ms,
            tools=TOOLS,
            **({"tool_choice": {"type": "none"}} if i == 9 else {}),
        )
        if r.stop_reason != "tool_use":
            break
        ms += [
            {"role": "assistant", "content": r.content},
            {"role": "user", "content": [run(b) for b in r.content if b.type == "tool_use"]},
        ]
    out = js(txt(r))
    cov = out["coverage"]
    return {
        "topic": topic,
        "sections": out["sections"],
        "coverage": cov,
        "completeness": sum(v == "well-covered" for v in cov.values()) / max(1, len(cov)),
    }
