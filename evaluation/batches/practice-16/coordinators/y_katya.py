# expect: pass
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

COORDINATOR = (
    "You are coordinator of research group. Your decomposition must be exhaustive and without overlaps."
)
SEARCH = """Goal: {goal}
Subtopic: {name}
Search and answer in YAML, exactly such structure:
findings:
  - claim: one sentence
    url: address of source
    date: date of source
"""


def total(client, agent):
    try:
        return run_agent(agent, client)
    except (anthropic.APIError, BadReply):
        return ""


def items(yaml):
    return [x.strip(" \"'") for x in re.findall(r"^\s*- (.+)$", yaml, re.M)][:8]


def records(yaml):
    out = []
    for key, value in re.findall(r"^[ -]*(claim|url|date):[ ]*(.*)$", yaml, re.M):
        if key == "claim":
            out.append({})
        if out:
            out[-1][key] = value.strip(" \"'")
    return {(r["claim"], r["url"], r.get("date", "")) for r in out if r.get("url", "").startswith("http")}


def degree(s):
    return min(2, len({u for _, u, _ in s}))


def extend(client, goal, name, s):
    prompt = SEARCH.format(goal=goal, name=name)
    if s:
        prompt += "Already known, other sources are required:\n" + "\n".join(
            f"{c} ({u})" for c, u, _ in sorted(s)
        )
    return s | records(total(client, new_agent("You are web search subagent.", prompt, [WEB_SEARCH])))


def step(client, goal, state):
    with ThreadPoolExecutor(6) as pool:
        jobs = {k: pool.submit(extend, client, goal, k, s) for k, s in state.items() if degree(s) < 2}
    return state | {k: j.result() for k, j in jobs.items()}


def as_findings(state):
    return {k: [Finding(claim=c, source_url=u, date=d) for c, u, d in sorted(s)] for k, s in state.items()}


def coordinator(topic, client):
    if re.search(
        r"scope:\s*fact",
        total(
            client,
            new_agent(
                COORDINATOR,
                f"Query: {topic}\nDetermine whether query asks one fact or is broad. Answer in YAML with one key, 'scope: fact' or 'scope: broad'.",
            ),
        ),
    ):
        state = step(client, topic, {topic: set()})
        return report_of(
            topic, sections_of("", as_findings(state)), {topic: "well-covered" if state[topic] else "missing"}
        )
    plan = items(
        total(
            client,
            new_agent(
                COORDINATOR,
                f"Topic: {topic}\nPartition it into 5-8 subtopics, including emerging and disputed. Answer as YAML list of short names under key 'subtopics'.",
                model=HUB_MODEL,
            ),
        )
    )
    state = step(client, topic, {k: set() for k in plan or [topic]})
    rest = items(
        total(
            client,
            new_agent(
                COORDINATOR,
                f"Topic: {topic}\nResearched: {', '.join(state)}\nWhich areas of topic remain uncovered, including emerging and disputed? Answer as YAML block list of short names under key 'missing'; it may be empty.",
                model=HUB_MODEL,
            ),
        )
    )
    state |= {k: set() for k in rest if k not in state}
    for _ in range(2):
        old, state = state, step(client, topic, state)
        if old == state:
            break
    text = total(
        client,
        new_agent(
            "You are synthesis subagent.",
            f"Goal: {topic}\nSummarize findings, indicate contradictions.\n"
            + "\n".join(f"{c} ({u}, {d})" for s in state.values() for c, u, d in sorted(s)),
        ),
    )
    gaps = [k for k in state if degree(state[k]) < 2]
    tail = [Section(title="Gaps", text="Less than two sources obtained: " + ", ".join(gaps))] if gaps else []
    return report_of(
        topic,
        sections_of(text, as_findings(state)) + tail,
        {k: ("missing", "partial", "well-covered")[degree(s)] for k, s in state.items()},
    )
