# expect: failures
"""Mistake: it catches only rate limits and bad replies, so any other API error in one search ends the whole run (text)."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

ROOT = "You are the coordinator process. Fan research out to child agents and make sure the topic is fully covered."


def array_in(text):
    for start in re.finditer(r"\[", text or ""):
        try:
            return json.JSONDecoder().raw_decode(text[start.start() :])[0]
        except ValueError:
            pass
    return []


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    db, errs = {}, {}

    def rpc(system, body, tools=(), model=SPOKE_MODEL):
        try:
            out = run_agent(new_agent(system, body, list(tools), model), client)
        except (anthropic.RateLimitError, BadReply) as e:
            log.append({"call": body[:40], "err": str(e)})
            return None
        log.append({"call": body[:40], "err": None})
        return out

    def refs(key):
        return sorted({row["url"] for row in db[key]})

    def child(key):
        body = f"Topic: {topic}\nSubtopic: {key}\nRespond with a bare JSON array of objects having keys claim, url, date."
        if db[key]:
            body += f"\nCached results are below; fetch ones from other sources.\n{json.dumps(db[key])}"
        out = rpc("You are a child agent that runs web searches and cites them.", body, [WEB_SEARCH])
        errs[key] = out is None
        rows = [
            r
            for r in array_in(out)
            if isinstance(r, dict) and r.get("url") and r.get("claim") and r not in db[key]
        ]
        db[key] += rows
        return len(rows)

    def insert(body):
        for key in array_in(
            rpc(
                ROOT,
                f"Topic: {topic}\n{body} Respond with a bare JSON array of short strings.",
                model=HUB_MODEL,
            )
        ):
            if isinstance(key, str) and len(db) < 12 and key.lower() not in {k.lower() for k in db}:
                db[key] = []

    def fan():
        with ThreadPoolExecutor(8) as pool:
            return sum(pool.map(child, [k for k in db if len(refs(k)) < 2]))

    kind = (
        rpc(ROOT, f"Query: {topic}\nPrint CHAT, LOOKUP (one fact) or RESEARCH (broad), and nothing more.")
        or ""
    ).upper()
    if "CHAT" in kind:
        return {
            "topic": topic,
            "sections": [{"title": "Reply", "text": rpc(ROOT, topic) or "", "sources": []}],
            "coverage": {},
            "completeness": 1.0,
        }
    wide = "LOOKUP" not in kind
    if wide:
        insert("Enumerate 6-9 subtopics covering everything, emerging and disputed areas too.")
    if not db:
        db[topic] = []
    fan()
    if wide:
        insert(
            f"Finished: {', '.join(db)}. Enumerate the major areas still missing, emerging and disputed too, possibly none."
        )
        if fan():
            fan()
    sections = [
        {"title": k, "text": " ".join(f"{r['claim']} ({r['url']})" for r in db[k]), "sources": refs(k)}
        for k in db
        if db[k]
    ]
    if wide and sections:
        text = rpc(
            "You are a child agent that synthesizes results.",
            f"Topic: {topic}\nSummarize this data and report conflicts.\n{json.dumps(db)}",
        )
        sections.insert(0, {"title": "Summary", "text": text or "n/a", "sources": []})
    coverage = {
        k: "missing" if not db[k] else "partial" if wide and len(refs(k)) < 2 else "well-covered" for k in db
    }
    gaps = [f"{k}: {'failed' if errs[k] else 'lacking sources'}" for k in db if coverage[k] != "well-covered"]
    if gaps:
        sections.append({"title": "Gaps", "text": "\n".join(gaps), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": 1 - len(gaps) / len(db),
    }
