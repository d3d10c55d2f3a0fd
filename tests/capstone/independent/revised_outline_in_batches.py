import json
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, run_tool

WEB = {"type": "web_search_20260318", "name": "web_search"}


def txt(r):
    return "".join(b.text for b in r.content if b.type == "text")


def urls(t):
    return list(dict.fromkeys(u.rstrip(".,;") for u in re.findall(r"https?://[^\s<>\"')\]|]+", t)))


def js(t):
    return json.JSONDecoder().raw_decode(t[re.search(r"[\[{]", t).start() :])[0]


def level(u):
    return ["missing", "partial", "well-covered"][min(2, len(set(u)))]


def pack(topic, sections, cov):
    return {
        "topic": topic,
        "sections": sections,
        "coverage": cov,
        "completeness": sum(v == "well-covered" for v in cov.values()) / max(1, len(cov)),
    }


def from_notes(topic, notes):
    return pack(
        topic,
        [{"title": k, "text": v, "sources": urls(v)} for k, v in notes.items() if urls(v)],
        {k: level(urls(v)) for k, v in notes.items()},
    )


def say(c, system, user, model=SPOKE_MODEL, **kw):
    return txt(
        c.messages.create(
            model=model, max_tokens=4000, system=system, messages=[{"role": "user", "content": user}], **kw
        )
    )


def result(b, c):
    o = run_tool(b, c)
    return (
        o
        if isinstance(o, dict) and o.get("type") == "tool_result"
        else {
            "type": "tool_result",
            "tool_use_id": b.id,
            "content": o if isinstance(o, str) else json.dumps(o),
        }
    )


def agent(c, system, user, tools):
    m = [{"role": "user", "content": user}]
    for _ in range(8):
        r = c.messages.create(model=SPOKE_MODEL, max_tokens=4000, system=system, messages=m, tools=tools)
        if r.stop_reason != "tool_use":
            break
        m += [
            {"role": "assistant", "content": r.content},
            {"role": "user", "content": [result(b, c) for b in r.content if b.type == "tool_use"]},
        ]
    return txt(r)


import contextlib

from hubspoke.lab import FACT_CHECK_TOOL

HUB = """# Who you are
You are the principal investigator of a research group. You care about breadth, and you are candid about what is not known.

# How you work
You decide what needs doing and assistants do it. Follow the requested output format exactly, because a program reads it."""


def coordinator(topic, client):
    S = (
        "# Role\nYou are a research assistant with web search.\n\n# Output\nA JSON array and "
        "nothing else. Each element has the keys heading (the heading it belongs under, copied "
        "exactly), finding and url."
    )
    r = js(
        say(
            client,
            HUB,
            f'A colleague has sent us this: "{topic}". Could it be settled by looking up one fact? '
            "Reply with a JSON object having a boolean key single_fact and a string key reason.",
            HUB_MODEL,
        )
    )
    if r["single_fact"]:
        return from_notes(
            topic,
            {
                "Answer": "\n".join(
                    f"{x['finding']} {x['url']}"
                    for x in js(
                        say(client, S, f"Please find the answer to this question: {topic}", tools=[WEB])
                    )
                )
            },
        )
    draft = js(
        say(
            client,
            HUB,
            f"## Topic\n{topic}\n\n## Task\nPropose no fewer than five headings for a comprehensive "
            "review, from established to emerging. Reply with a JSON array of strings.",
            HUB_MODEL,
        )
    )
    todo = js(
        say(
            client,
            HUB,
            f"## Topic\n{topic}\n\n## Draft outline\n{json.dumps(draft)}\n\n## Task\nCritique this "
            "draft for blind spots, merge overlapping headings, and add whatever is absent, including "
            "emerging or contested areas. Reply with only the complete revised outline as a JSON array "
            "of strings.",
            HUB_MODEL,
        )
    )
    notes = dict.fromkeys(todo, "")
    for rnd in range(3):
        size = 2 if rnd == 0 else 1
        for i in range(0, len(todo), size):
            batch = todo[i : i + size]
            b = f"## Purpose\nA review of {topic}\n\n## Your headings\n" + "\n".join("- " + a for a in batch)
            if rnd:
                b += (
                    f"\n\n## What we have\n{notes[batch[0]] or 'Nothing yet.'}\n\n## What we need\nAt least "
                    "two independent sources."
                )
            try:
                for x in js(say(client, S, b, tools=[WEB])):
                    if x["heading"] in batch:
                        notes[x["heading"]] += f"{x['finding']} ({x['url']})\n"
            except anthropic.APIError:
                pass
        todo = [a for a in notes if len(urls(notes[a])) < 2]
    rep = from_notes(topic, notes)
    for s in rep["sections"]:
        with contextlib.suppress(anthropic.APIError):
            s["text"] = agent(
                client,
                "# Role\nYou synthesize findings into prose. Verify a claim with your tool if it looks "
                "doubtful.",
                f"## Purpose\nA review of {topic}\n\n## Section\n{s['title']}\n\n## Findings\n{s['text']}",
                [FACT_CHECK_TOOL],
            )
    return rep
