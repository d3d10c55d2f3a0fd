# expect: refinement
"""Mistake: while any gap remains, each round searches every subtopic again, the well-covered ones too (text)."""

import json
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

LEAD = "You are a coordinator overseeing research agents. Your quality gate is full coverage of the topic."


def array_in(text):
    for start in re.finditer(r"\[", text):
        try:
            value = json.JSONDecoder().raw_decode(text, start.start())[0]
        except ValueError:
            continue
        if value and isinstance(value[0], (str, dict)):
            return value
    return []


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    suite, crashes = {}, {}

    def call(label, system, prompt, tools=(), model=SPOKE_MODEL):
        try:
            text, crashes[label] = run_agent(new_agent(system, prompt, list(tools), model), client), None
        except (anthropic.APIError, BadReply) as e:
            text, crashes[label] = "", type(e).__name__
        log.append({"label": label, "crash": crashes[label]})
        return text

    def urls(name):
        return sorted({r["url"] for r in suite[name]})

    def include(names):
        for name in names[:9]:
            if isinstance(name, str) and name.lower() not in {n.lower() for n in suite}:
                suite[name] = []

    def regression_run():
        added = 0
        for name, have in suite.items():
            prompt = f'Research goal: {topic}\nSubtopic under test: {name}\nAnswer with a JSON array of objects having "claim", "url" and "date".'
            if have:
                prompt += f"\nBaseline findings: {json.dumps(have)}\nLook for sources outside the baseline."
            rows = array_in(
                call(name, "You are a web research agent. Evidence is mandatory.", prompt, [WEB_SEARCH])
            )
            rows = [
                r for r in rows if isinstance(r, dict) and r.get("claim") and r.get("url") and r not in have
            ]
            have += rows
            added += len(rows)
        return added

    size = call(
        "classify",
        LEAD,
        f"Query: {topic}\nRespond SMALLTALK, LOOKUP (a single fact) or RESEARCH (a broad topic), and nothing more.",
    ).upper()
    sections, bar = [], 2
    if "SMALLTALK" in size:
        sections.append({"title": "Reply", "text": call("reply", LEAD, topic), "sources": []})
    elif "LOOKUP" in size:
        bar = 1
        include([topic])
        regression_run()
    else:
        include(
            array_in(
                call(
                    "plan",
                    LEAD,
                    f"Topic: {topic}\nReturn a JSON array of 6-8 short, distinct subtopic names with total coverage, emerging and disputed areas among them.",
                    model=HUB_MODEL,
                )
            )
            or [topic]
        )
        regression_run()
        include(
            array_in(
                call(
                    "review",
                    LEAD,
                    f"Topic: {topic}\nResearched: {', '.join(suite)}\nReturn a JSON array naming major areas of the topic that are missing, emerging and disputed areas among them; [] if none.",
                    model=HUB_MODEL,
                )
            )
        )
        for _ in range(2):
            if all(len(urls(n)) >= 2 for n in suite) or not regression_run():
                break
        if any(suite.values()):
            sections.append(
                {
                    "title": "Summary",
                    "sources": [],
                    "text": call(
                        "summary",
                        "You are a summarising agent.",
                        f"Research goal: {topic}\nSummarise these findings in prose and flag mismatches.\n{json.dumps(suite)}",
                    ),
                }
            )
    coverage = {
        n: "well-covered" if len(urls(n)) >= bar else "partial" if suite[n] else "missing" for n in suite
    }
    sections += [
        {
            "title": n,
            "text": " ".join(f"{r['claim']} ({r['url']}, {r.get('date')})" for r in rs),
            "sources": urls(n),
        }
        for n, rs in suite.items()
        if rs
    ]
    red = [f"{n}: {c}" for n, c in coverage.items() if c != "well-covered"]
    if notes := red + [f"{k} failed: {v}" for k, v in crashes.items() if v]:
        sections.append({"title": "Gaps", "text": "\n".join(notes), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": 1 - len(red) / max(len(suite), 1),
    }
