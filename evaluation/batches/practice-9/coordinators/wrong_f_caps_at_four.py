# expect: six-energy unseen-topics trap-narrow
"""Mistake: to save money only four subtopics are ever kept, and the others are silently dropped (text, JSON in the prompt)."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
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

MAX_SUBTOPICS = 4  # searches are most of our bill
BRAIN = "You're the coordinator behind our research product. You hand out the work to subagents."


def array(text, of):
    try:
        return [x for x in json.loads(re.search(r"\[.*\]", text, re.S).group()) if isinstance(x, of)]
    except (AttributeError, ValueError):
        return []


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    db = {}

    def claude(step, system, prompt, tools=(), model=SPOKE_MODEL):
        row = {"step": step, "error": None}
        log.append(row)
        try:
            return run_agent(new_agent(system, prompt, list(tools), model), client)
        except (anthropic.APIError, BadReply) as e:
            row["error"] = type(e).__name__
            return ""

    def health(sub):
        return ["missing", "partial", "well-covered"][min(len({f.source_url for f in db[sub]}), 2)]

    def enrich(sub):
        prompt = f"Our user wants to know about {topic}. Look into {sub}. Return only a JSON array of objects with keys claim, source_url and date."
        if db[sub]:
            prompt += f" We need different sources from what's already saved: {json.dumps([f.model_dump() for f in db[sub]])}"
        rows = array(
            claude(sub, "You're a web research subagent. Real links only.", prompt, [WEB_SEARCH]), dict
        )
        found = [
            Finding(claim=r["claim"], source_url=r["source_url"], date=str(r.get("date") or ""))
            for r in rows
            if r.get("claim") and r.get("source_url")
        ]
        new = [f for f in found if f not in db[sub]]
        db[sub] += new
        return len(new)

    def process(subs):
        for sub in subs:
            if len(db) < MAX_SUBTOPICS and sub.lower() not in [s.lower() for s in db]:
                db[sub] = []
        with ThreadPoolExecutor(4) as pool:
            return sum(pool.map(enrich, [s for s in db if health(s) != "well-covered"]))

    tier = (
        claude(
            "tier",
            BRAIN,
            f"User typed: {topic}\nSay 'lookup' if one fact answers it, 'report' if it's broad, 'chat' if it's small talk. That word only.",
        )
        .strip("'*. \n")
        .lower()
    )
    if tier == "chat":
        return report_of(topic, [Section(title="Reply", text=claude("reply", BRAIN, topic))], {})
    summary = ""
    if tier == "lookup":
        coverage = {topic: "well-covered" if process([topic]) else "missing"}
    else:
        process(
            array(
                claude(
                    "plan",
                    BRAIN,
                    f"Give me all the subtopics of {topic}, emerging and disputed included, as a JSON array of short strings.",
                    model=HUB_MODEL,
                ),
                str,
            )
            or [topic]
        )
        for _ in range(2):
            if not process(
                array(
                    claude(
                        "review",
                        BRAIN,
                        f"On {topic} we've got {', '.join(db)}. What's missing? JSON array of short strings, empty if nothing.",
                        model=HUB_MODEL,
                    ),
                    str,
                )
            ):
                break
        coverage = {s: health(s) for s in db}
        saved = json.dumps({s: [f.model_dump() for f in fs] for s, fs in db.items()})
        summary = claude(
            "summary",
            "You're a synthesis subagent. Don't go past the data.",
            f"Our user wants to know about {topic}. Summarize this for them and flag conflicts:\n{saved}",
        )
    gaps = [f"{s}: {c}" for s, c in coverage.items() if c != "well-covered"] + [
        f"{r['step']} failed: {r['error']}" for r in log if r["error"]
    ]
    return report_of(
        topic,
        sections_of(summary, db) + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []),
        coverage,
    )
