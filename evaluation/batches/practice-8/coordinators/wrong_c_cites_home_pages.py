# expect: sources
"""Mistake: links are 'tidied' to each site's home page, so the report cites addresses that no subagent found (text)."""

import json
import re
from urllib.parse import urlparse

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

STUDIO = "You coordinate researchers for a design studio. Reports should show the whole picture and be easy to trust."


def tidy(url):
    return f"https://{urlparse(url).netloc}/"


def array_in(text):
    for start in re.finditer(r"\[", text):
        try:
            return json.JSONDecoder().raw_decode(text[start.start() :])[0]
        except ValueError:
            pass
    return []


def coordinator(topic, client, log=None):
    trail, snags, wall, frames = [] if log is None else log, [], {}, []

    def prompt(label, persona, text, tools=(), model=SPOKE_MODEL):
        trail.append({"label": label})
        try:
            return run_agent(new_agent(persona, text, list(tools), model), client)
        except (anthropic.APIError, BadReply) as e:
            snags.append(f"{label} failed ({type(e).__name__})")
            return ""

    def gather(cluster):
        text = f'We are exploring {topic}. Your subtopic is {cluster}. Reply with a JSON array of objects with keys "claim", "url" and "date".'
        if cluster in wall:
            text += f" We need more sources than these: {json.dumps(wall[cluster])}"
        stickies = wall.setdefault(cluster, [])
        new = [
            s
            for s in array_in(prompt(cluster, "You do desk research with web search.", text, [WEB_SEARCH]))
            if isinstance(s, dict) and s.get("claim") and s.get("url") and s not in stickies
        ]
        stickies += new
        return len(new)

    def clusters(label, text):
        found = array_in(
            prompt(label, STUDIO, text + " Reply with a JSON array of short strings.", model=HUB_MODEL)
        )
        return [c for c in dict.fromkeys(map(str, found)) if c.lower() not in map(str.lower, wall)][:8]

    def spread(cluster):
        return len({s["url"] for s in wall[cluster]})

    size = prompt(
        "size",
        STUDIO,
        f"Request: {topic}\nAnswer with one word: greeting, lookup (one fact) or exploration (broad).",
    ).lower()
    if "greeting" in size:
        frames.append({"title": "Reply", "text": prompt("reply", STUDIO, topic), "sources": []})
    elif "lookup" in size:
        gather(topic)
    else:
        for c in clusters(
            "plan",
            f"Cluster {topic} into 6-8 separate subtopics that leave nothing out, emerging and disputed areas included.",
        ) or [topic]:
            gather(c)
        for _ in range(2):
            more = clusters(
                "critique",
                f"Topic: {topic}. On the wall: {', '.join(wall)}. Which areas are missing, if any, emerging and disputed included?",
            )
            if not sum(map(gather, [c for c in wall if spread(c) < 2] + more)):
                break
        if any(wall.values()):
            frames.append(
                {
                    "title": "Summary",
                    "sources": [],
                    "text": prompt(
                        "summary",
                        "You synthesize research notes.",
                        f"Summarize these notes on {topic}; highlight conflicts.\n{json.dumps(wall)}",
                    ),
                }
            )
    coverage = {
        c: "well-covered"
        if spread(c) >= (1 if "lookup" in size else 2)
        else "partial"
        if wall[c]
        else "missing"
        for c in wall
    }
    frames += [
        {
            "title": c,
            "text": "\n".join(f"{s['claim']} ({tidy(s['url'])}, {s.get('date')})" for s in stickies),
            "sources": sorted({tidy(s["url"]) for s in stickies}),
        }
        for c, stickies in wall.items()
        if stickies
    ]
    thin = [f"{c} is {v}" for c, v in coverage.items() if v != "well-covered"]
    if thin or snags:
        frames.append({"title": "Gaps", "text": "\n".join(thin + snags), "sources": []})
    return {
        "topic": topic,
        "sections": frames,
        "coverage": coverage,
        "completeness": 1 - len(thin) / len(coverage) if coverage else 1.0,
    }
