# expect: refinement
"""Mistake: when any gap remains, every subtopic is searched again, including those already well covered."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

DRIVER = "You coordinate an iterative research loop. Keep to the output format that is requested."


def array_in(text, kind):
    match = re.search(r"\[.*\]", text, re.S)
    try:
        return [x for x in json.loads(match.group()) if isinstance(x, kind)] if match else []
    except ValueError:
        return []


def coordinator(topic, client, log=None):
    log, faults, state = [] if log is None else log, [], {}

    def step(name, *args, **kwargs):
        log.append({"step": name})
        try:
            return run_agent(new_agent(*args, **kwargs), client)
        except (anthropic.APIError, BadReply) as error:
            faults.append(f"{name} failed with {type(error).__name__}")
            return ""

    def urls(name):
        return sorted({row["url"] for row in state[name] or []})

    def sample(name):
        prompt = f'Objective: {topic}\nSubtopic: {name}\nAnswer with a JSON array of objects with keys "claim", "url" and "date".'
        if state[name] is not None:
            prompt += f"\nWe want more sources than these, which we have: {json.dumps(state[name])}"
        rows, old = (
            array_in(step(name, "You find evidence using web search.", prompt, [WEB_SEARCH]), dict),
            state[name] or [],
        )
        state[name] = old + [r for r in rows if r.get("claim") and r.get("url") and r not in old]

    def grow(text):
        for name in array_in(text, str)[:10]:
            if name.lower() not in map(str.lower, state):
                state[name] = None

    mode = step(
        "mode",
        DRIVER,
        f"Input: {topic}\nPrint LOOKUP for a single fact, RESEARCH for a broad topic, or CHAT.",
    ).upper()
    sections, need = [], 1 if "LOOKUP" in mode else 2
    if "CHAT" in mode:
        sections.append(Section(title="Reply", text=step("reply", DRIVER, topic)))
    elif need == 1:
        state[topic] = None
        sample(topic)
    else:
        grow(
            step(
                "init",
                DRIVER,
                f"Objective: {topic}\nPrint a JSON array of 6-10 short subtopic names covering its whole range, emerging and disputed areas too.",
                model=HUB_MODEL,
            )
        )
        state = state or {topic: None}
        for epoch in range(3):
            with ThreadPoolExecutor(6) as pool:
                list(pool.map(sample, list(state)))
            if epoch == 0:
                grow(
                    step(
                        "eval",
                        DRIVER,
                        f"Objective: {topic}\nHave: {json.dumps(list(state))}\nPrint a JSON array of major areas that are missing, emerging and disputed too, or [].",
                        model=HUB_MODEL,
                    )
                )
            if all(len(urls(name)) >= 2 for name in state):
                break
        sections.append(
            Section(
                title="Summary",
                text=step(
                    "summary",
                    "You summarise evidence and report conflicts in it.",
                    f"Objective: {topic}\nEvidence: {json.dumps(state)}",
                ),
            )
        )
    coverage = {
        n: "well-covered" if len(urls(n)) >= need else "partial" if urls(n) else "missing" for n in state
    }
    sections += [
        Section(
            title=n,
            text="\n".join(f"{r['claim']} ({r['url']}, {r.get('date')})" for r in rows),
            sources=urls(n),
        )
        for n, rows in state.items()
        if rows
    ]
    if faults := faults + [f"{n}: {c}" for n, c in coverage.items() if c != "well-covered"]:
        sections.append(Section(title="Gaps", text="\n".join(faults)))
    return report_of(topic, sections, coverage)
