# expect: failures
"""Mistake: only rate-limit errors are caught, so one searcher that keeps failing otherwise ends the whole run (text, JSON)."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

ROOT = "You are the root agent. You coordinate child agents that research things for you."


def array(text):
    for start in re.finditer(r"\[", text):
        try:
            return json.JSONDecoder().raw_decode(text[start.start() :])[0]
        except ValueError:
            pass
    return []


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    db, errs = {}, {}

    def llm(key, system, prompt, tools=(), model=SPOKE_MODEL):
        try:
            text = run_agent(new_agent(system, prompt, list(tools), model), client)
            errs.pop(key, None)
        except anthropic.RateLimitError as e:
            text, errs[key] = "", str(e)
        log.append({"key": key, "err": errs.get(key)})
        return text

    def count(key):
        return len({f.source_url for f in db[key]})

    def child(key):
        prompt = f"Parent goal: {topic}\nResearch this subtopic: {key}\nAnswer with a JSON array of objects having claim, source_url and date."
        if db[key]:
            prompt += (
                f"\nAlready stored, need another source: {json.dumps([f.model_dump() for f in db[key]])}"
            )
        size = len(db[key])
        for x in array(llm(key, "You are a child agent that does web searches.", prompt, [WEB_SEARCH])):
            if isinstance(x, dict) and x.get("source_url"):
                f = Finding(claim=str(x.get("claim")), source_url=x["source_url"], date=str(x.get("date")))
                if f not in db[key]:
                    db[key].append(f)
        return len(db[key]) - size

    def spawn_all(keys):
        for key in map(str, keys[:10]):
            if key.lower() not in [k.lower() for k in db]:
                db[key] = []
        with ThreadPoolExecutor(8) as ex:
            return sum(ex.map(child, [k for k in db if count(k) < 2]))

    mode = llm(
        "mode",
        ROOT,
        f"Input: {topic}\nReply with only 'greeting', 'fact' or 'broad', whichever describes the input.",
    ).lower()
    mode, text = (re.findall("greeting|fact|broad", mode) or ["broad"])[0], ""
    if mode == "greeting":
        text = llm("reply", ROOT, topic)
    elif mode == "fact":
        spawn_all([topic])
    else:
        spawn_all(
            array(
                llm(
                    "plan",
                    ROOT,
                    f"Goal: {topic}\nOutput a JSON array of 6+ subtopic names giving total coverage (emerging + disputed areas as well).",
                    model=HUB_MODEL,
                )
            )
            or [topic]
        )
        for _ in range(2):
            if not spawn_all(
                array(
                    llm(
                        "gaps",
                        ROOT,
                        f"Goal: {topic}\nFinished: {json.dumps(list(db))}\nOutput a JSON array naming the goal's missing areas (emerging + disputed as well), [] when none.",
                        model=HUB_MODEL,
                    )
                )
            ):
                break
        if any(db.values()):
            dump = json.dumps({k: [f.model_dump() for f in v] for k, v in db.items()})
            text = llm(
                "merge",
                "You are a child agent that synthesizes results.",
                f"Parent goal: {topic}\nSummarize these findings, including conflicts: {dump}",
            )
    coverage = {
        k: "missing" if not db[k] else "well-covered" if count(k) > 1 or mode == "fact" else "partial"
        for k in db
    }
    sections = list(sections_of(text, db)) if db else [Section(title="Reply", text=text)]
    gaps = [f"{k}: {v}" for k, v in coverage.items() if v != "well-covered"] + [
        f"{k} failed: {v}" for k, v in errs.items()
    ]
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
