# expect: hub
"""A script writer used to completion APIs. Mistake: the coordinator's own calls have no system prompt."""

import json
import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent


def coordinator(topic, client):
    data, warn = {}, []

    def complete(prompt):
        try:
            r = client.messages.create(
                model=HUB_MODEL, max_tokens=4000, messages=[{"role": "user", "content": prompt}]
            )
            return "".join(b.text for b in r.content if b.type == "text")
        except anthropic.APIError as e:
            warn.append(type(e).__name__)
            return ""

    def sub(role, prompt, **k):
        try:
            return run_agent(new_agent(role, f"Topic: {topic}\n{prompt}", **k), client)
        except (anthropic.APIError, BadReply) as e:
            warn.append(type(e).__name__)
            return ""

    def array(prompt):
        try:
            return json.loads(
                re.search(r"\[.*\]", complete(prompt + " Answer with a JSON array of short strings."), re.S)[
                    0
                ]
            )[:10]
        except (TypeError, ValueError):
            return []

    def src(k):
        return sorted({u.rstrip(".,;") for u in re.findall(r"https?://[^\s)\]>]+", data[k])})

    def get(k):
        old = data.setdefault(k, "")
        new = sub(
            "You are a web search subagent.",
            f"Subtopic: {k}\nList facts, each with URL and date."
            + (f"\nAlready known, find other sources:\n{old}" if old else ""),
            tools=[WEB_SEARCH],
        )
        if "http" in new:
            data[k] += new + "\n"

    easy = (
        complete(f"Q: {topic}\nCan one fact answer this? Answer yes or no.").strip().lower().startswith("yes")
    )
    for k in dict.fromkeys(
        [topic]
        if easy
        else array(
            f"Divide this topic into 6-10 subtopics covering all of it, including emerging and disputed areas: {topic}."
        )
        or [topic]
    ):
        get(k)
    out = []
    if not easy:
        for k in array(
            f"Topic: {topic}\nResearched: {', '.join(data)}\nWhich areas are missing, including emerging and disputed ones?"
        ):
            if k not in data:
                get(k)
        for k in data:
            if len(src(k)) < 2:
                get(k)
        out.append(
            Section(
                title="Summary",
                text=sub(
                    "You are a synthesis subagent.",
                    "Summarize these findings and any conflicts.\n" + "".join(data.values()),
                ),
            )
        )
    out += [Section(title=k, text=v, sources=src(k)) for k, v in data.items() if v]
    cov = {
        k: "missing" if not src(k) else "well-covered" if easy or len(src(k)) > 1 else "partial" for k in data
    }
    warn += [f"{k}: {c}" for k, c in cov.items() if c != "well-covered"]
    return report_of(topic, out + ([Section(title="Gaps", text="; ".join(warn))] if warn else []), cov)
