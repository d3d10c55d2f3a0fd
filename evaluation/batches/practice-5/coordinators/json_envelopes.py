# expect: pass
"""Every prompt is a JSON envelope, and the review is a map from area to status."""

import json
import logging
import re

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH


def text_of(reply):
    return "".join(block.text for block in reply.content if block.type == "text")


def say(client, model, system, prompt, tools=()):
    messages = [{"role": "user", "content": prompt}]
    extra = {"tools": list(tools)} if tools else {}
    for _ in range(4):
        reply = client.messages.create(
            model=model, max_tokens=8000, system=system, messages=messages, **extra
        )
        if reply.stop_reason != "pause_turn":
            return text_of(reply)
        messages.append({"role": "assistant", "content": reply.content})
    raise RuntimeError("the search never finished")


def load_json(text, kind=dict):
    for start in re.finditer(r"\{" if kind is dict else r"\[", text):
        try:
            return json.JSONDecoder().raw_decode(text[start.start() :])[0]
        except ValueError:
            continue
    raise ValueError("no JSON in the reply")


def attempt(fallback, job, *args, **kwargs):
    try:
        return job(*args, **kwargs)
    except Exception as error:
        logging.warning("subagent failed: %s", error)
        return fallback


def package(topic, facts, key, link, summary=""):
    cited = {area: sorted({r[link] for r in rows if r.get(link)}) for area, rows in facts.items()}
    sections = [
        {"title": a, "text": " ".join(dict.fromkeys(r[key] for r in facts[a])), "sources": u}
        for a, u in cited.items()
        if u
    ]
    if summary and sections:
        sections.append(
            {"title": "Conclusions", "text": summary, "sources": sorted(set().union(*cited.values()))}
        )
    coverage = {a: {0: "missing", 1: "partial"}.get(len(u), "well-covered") for a, u in cited.items()}
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": sum(len(u) > 1 for u in cited.values()) / len(cited),
    }


def rpc(client, model, role, tools=(), **envelope):
    system = f"You are the {role}. Requests arrive as JSON. Do the task, and reply with JSON only, shaped like reply_format."
    return load_json(say(client, model, system, json.dumps(envelope, indent=1, ensure_ascii=False), tools))


def coordinator(topic, client):
    facts = {}

    def hub(**envelope):
        return rpc(client, HUB_MODEL, "coordinator of a research team", **envelope)

    def search(area, **context):
        out = attempt(
            {},
            rpc,
            client,
            SPOKE_MODEL,
            "web search subagent",
            [WEB_SEARCH],
            task="Research the subtopic. Report only retrieved facts.",
            goal=topic,
            subtopic=area,
            **context,
            reply_format={"findings": [{"claim": "...", "url": "...", "date": "..."}]},
        )
        facts[area] = facts.get(area, []) + out.get("findings", [])

    if (
        hub(
            task="Decide whether the query is a lookup of a single fact.",
            query=topic,
            reply_format={"lookup": "true or false, as a boolean"},
        )["lookup"]
        is True
    ):
        search(topic)
        return package(topic, facts, "claim", "url")
    for area in hub(
        task="Divide the topic into at least six distinct subtopics, including emerging and disputed areas.",
        topic=topic,
        reply_format={"subtopics": ["..."]},
    )["subtopics"]:
        search(area)
    for _ in range(2):
        status = hub(
            task="Rate coverage of the topic itself: ok (two or more sources), weak (one) or none. Keep the existing names, and add major areas that were never assigned, emerging and disputed included.",
            topic=topic,
            findings=facts,
            reply_format={"coverage": {"<area>": "ok | weak | none"}},
        )["coverage"]
        gaps = [a for a, s in status.items() if s != "ok"]
        if not gaps:
            break
        for area in gaps:
            search(area, already_known=facts.get(area, []), gap="fewer than two sources")
    out = attempt(
        {},
        rpc,
        client,
        SPOKE_MODEL,
        "synthesis subagent",
        task="Summarise the findings, adding nothing.",
        goal=topic,
        findings=facts,
        reply_format={"summary": "..."},
    )
    return package(topic, facts, "claim", "url", out.get("summary", ""))
