# expect: pass
"""Corporate voice and JSON by example; intake and scoping in one call, with a red-amber-green review."""

import json
import logging
import re
from concurrent.futures import ThreadPoolExecutor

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


PMO = "You are the Engagement Coordinator. You scope workstreams, allocate them to associates and assure quality."
ASSOCIATE = 'You are a Research Associate with web search. Deliver JSON only: {"evidence": [{"insight": "...", "reference": "https://...", "published": "..."}]}. A nil return is an empty list.'


def coordinator(topic, client):
    ledger = {}

    def commission(name, action=""):
        memo = f"Engagement objective: {topic}\nYour workstream: {name}"
        if action:
            memo += f"\nEvidence already on file: {json.dumps(ledger.get(name, []))}\nGap to be remediated: {action}"
        return load_json(say(client, SPOKE_MODEL, ASSOCIATE, memo, [WEB_SEARCH]))["evidence"]

    scope = load_json(
        say(
            client,
            HUB_MODEL,
            PMO,
            f"Client request: {topic}\n"
            + 'Where the request is for a single data point, return {"tier": "enquiry", "workstreams": []}. Otherwise return {"tier": "study", "workstreams": ["short name", "..."]}, with no fewer than six mutually exclusive, collectively exhaustive subject areas, inclusive of emerging and contested ones.',
        )
    )
    if scope["tier"] == "enquiry":
        return package(topic, {"Response": attempt([], commission, topic)}, "insight", "reference")
    backlog = dict.fromkeys(scope["workstreams"], "")
    for _ in range(3):
        with ThreadPoolExecutor(4) as pool:
            jobs = {n: pool.submit(attempt, [], commission, n, act) for n, act in backlog.items()}
        for name, job in jobs.items():
            ledger.setdefault(name, []).extend(job.result())
        qa = load_json(
            say(
                client,
                HUB_MODEL,
                PMO,
                f"Client request: {topic}\nEvidence: {json.dumps(ledger)}\n"
                + 'Kindly assess coverage against the full subject rather than the agreed scope. GREEN is two or more sources, AMBER one, RED none. Retain existing names, and add as RED any material area not yet scoped, emerging and contested included. Return {"scorecard": [{"workstream": "...", "rating": "GREEN", "action": "..."}]}.',
            )
        )
        backlog = {
            r["workstream"]: r.get("action") or "Further sources required"
            for r in qa["scorecard"]
            if r["rating"] != "GREEN"
        }
        if not backlog:
            break
    for name in backlog:
        ledger.setdefault(name, [])
    summary = attempt(
        "",
        say,
        client,
        SPOKE_MODEL,
        "You are the Report Author. Rely solely on the evidence provided.",
        f"Engagement objective: {topic}\nPlease draft the executive summary.\nEvidence: {json.dumps(ledger)}",
    )
    return package(topic, ledger, "insight", "reference", summary)
