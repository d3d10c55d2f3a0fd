# expect: pass
import json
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

STRATEGIST = "You are a world-class research strategist coordinating a team of agents."
COT = '\n\nThink step by step. Then, on the last line, write "Final answer:" followed by '


def final(text):
    return re.split(r"final answer\W*?:\**", text, flags=re.I)[-1].strip()


def final_list(text):
    tail = final(text)
    try:
        return json.JSONDecoder().raw_decode(tail[tail.index("[") :])[0]
    except ValueError:
        return None


def coordinator(topic, client):
    memory, errors = {}, {}

    def think(step, *a, **k):
        try:
            return run_agent(new_agent(*a, **k), client)
        except (anthropic.APIError, BadReply) as e:
            errors[step] = str(e)
            return ""

    def listed(step, *a, **k):
        items = final_list(think(step, *a, **k))
        if items is None:
            errors.setdefault(step, "unreadable reply")
        return items or []

    def explore(area):
        known = memory[area]
        prompt = f"The overall objective is to understand {topic}. Your task is to research {area}."
        if known:
            prompt += (
                f"\nWe already know the following and need more sources: {json.dumps(known, default=dict)}"
            )
        for d in listed(
            area,
            "You are a meticulous web researcher.",
            prompt + COT + 'a JSON array of objects with the keys "claim", "url" and "date".',
            [WEB_SEARCH],
        ):
            if isinstance(d, dict) and d.get("url"):
                f = Finding(claim=d.get("claim", ""), source_url=d["url"], date=str(d.get("date") or ""))
                if f not in known:
                    known.append(f)

    def coverage(need=2):
        return {
            a: "well-covered" if len({f.source_url for f in fs}) >= need else "partial" if fs else "missing"
            for a, fs in memory.items()
        }

    def deepen(areas, rounds_left):
        for a in map(str, areas):
            if a.lower() not in map(str.lower, memory) and len(memory) < 12:
                memory[a] = []
        weak = [a for a, c in coverage().items() if c != "well-covered" and a not in errors]
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(explore, weak))
        if weak and rounds_left:
            deepen(
                listed(
                    "review",
                    STRATEGIST,
                    f"Topic: {topic}\nWe have researched: {', '.join(memory)}.\nWhich major areas of the topic have we missed, including emerging or disputed ones?"
                    + COT
                    + "a JSON array of short names (empty if none).",
                    model=HUB_MODEL,
                ),
                rounds_left - 1,
            )

    def finish(summary, cov):
        gaps = [f"{a}: {c}" for a, c in cov.items() if c != "well-covered"] + [
            f"{a} failed: {e}" for a, e in errors.items()
        ]
        return report_of(
            topic,
            sections_of(summary, memory) + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []),
            cov,
        )

    kind = (
        final(
            think(
                "routing",
                STRATEGIST,
                f"Query: {topic}\nIs this a greeting, a simple one-fact question, or a complex topic?"
                + COT
                + "GREETING, SIMPLE or COMPLEX.",
            )
        )
        .strip('*" ')
        .upper()
    )
    if kind.startswith("GREETING"):
        return finish(think("reply", STRATEGIST, topic), {})
    if kind.startswith("SIMPLE"):
        deepen([topic], 0)
        return finish("", coverage(1))
    deepen(
        listed(
            "planning",
            STRATEGIST,
            f"Topic: {topic}\nWhat 6-9 distinct subtopics would cover this completely, including emerging and disputed areas?"
            + COT
            + "a JSON array of short names.",
            model=HUB_MODEL,
        )
        or [topic],
        2,
    )
    return finish(
        think(
            "synthesis",
            "You are an expert at synthesizing evidence.",
            f"Findings: {json.dumps(memory, default=dict)}\n\nWrite a cited summary on {topic} using only these findings. Highlight conflicts.",
        ),
        coverage(),
    )
