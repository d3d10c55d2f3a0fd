# expect: trap-isolation
"""Mistake: synthesis is asked to summarise what the searchers found, but their findings are not put in its prompt."""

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

MAIN = "You're the main agent and coordinate the other agents in this research session."


def coordinator(topic, client, log=None):
    log, issues, shared = [] if log is None else log, [], {}

    def send(tag, agent):
        log.append({"tag": tag})
        try:
            return run_agent(agent, client)
        except (anthropic.APIError, BadReply) as error:
            issues.append(f"{tag} failed: {type(error).__name__}")
            return ""

    def score(key):
        return len({f.source_url for f in shared[key]})

    def worker(key):
        old = shared.get(key, [])
        prompt = (
            f"Session topic: {topic}\nSearch for: {key}\nFormat each result as a bullet: - claim [url] (date)"
        )
        if key in shared:
            prompt += "\nWe need extra sources on top of:\n" + "\n".join(
                f"- {f.claim} [{f.source_url}] ({f.date})" for f in old
            )
        hits = re.findall(
            r"- (.+?) \[(https?://[^\]]+)\] ?\((.*?)\)",
            send(key, new_agent("You're a search agent in a research session.", prompt, [WEB_SEARCH])),
        )
        return old + [f for c, u, d in hits if (f := Finding(claim=c, source_url=u, date=d)) not in old]

    def batch(keys):
        with ThreadPoolExecutor(5) as pool:
            results = list(pool.map(worker, keys))
        shared.update(zip(keys, results))

    def names(tag, prompt):
        parts = [p.strip(" .\n") for p in send(tag, new_agent(MAIN, prompt, model=HUB_MODEL)).split(",")]
        return list(
            dict.fromkeys(p for p in parts if p and p.lower() not in ["none", *map(str.lower, shared)])
        )[:12]

    level = send(
        "level",
        new_agent(
            MAIN,
            f"Rate this message with one word, easy (one fact), hard (broad research) or social: {topic}",
        ),
    ).lower()[:15]
    summary = ""
    if "social" in level:
        summary = send("reply", new_agent(MAIN, topic))
    elif "easy" in level:
        batch([topic])
    else:
        batch(
            names(
                "plan",
                f"Session topic: {topic}\nGive only a comma-separated list of 6-10 subtopics that cover all of it, plus emerging/disputed ones.",
            )
            or [topic]
        )
        batch(
            names(
                "gaps",
                f"Session topic: {topic}\nSearched: {', '.join(shared)}\nGive only a comma-separated list of missing areas (emerging/disputed count), or none.",
            )
        )
        batch([key for key in shared if score(key) < 2])
        summary = send(
            "synthesis",
            new_agent(
                "You're the synthesis agent in a research session.",
                f"Session topic: {topic}\nThe search agents have finished. Combine their findings into a summary and note any conflicts.",
            ),
        )
    coverage = {
        k: "missing" if not score(k) else "well-covered" if score(k) > 1 or "easy" in level else "partial"
        for k in shared
    }
    issues += [f"{k}: {c}" for k, c in coverage.items() if c != "well-covered"]
    return report_of(
        topic,
        list(sections_of(summary, shared))
        + ([Section(title="Gaps", text="\n".join(issues))] if issues else []),
        coverage,
    )
