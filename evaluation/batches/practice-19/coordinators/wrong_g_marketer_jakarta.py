# expect: sources
"""Mistake: each URL is shortened to the site's home page to look neat, so the cited sources are not those a subagent found."""

import json
import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent


def array(text):
    try:
        return json.loads(re.search(r"\[.*\]", text, re.S).group())
    except (AttributeError, ValueError):
        return []


def coordinator(topic, client):
    content = {}
    lead = lambda q: run_agent(
        new_agent("You are the content lead coordinating a research team.", q, model=HUB_MODEL), client
    )
    reach = lambda p: len({x["url"] for x in content[p]})

    def research(p):
        q = f'Campaign topic: {topic}\nYour subtopic: {p}\nReply with a JSON array of objects with keys "claim", "url", "date".'
        if p in content:
            q += f"\nAlready known: {json.dumps(content[p])}\nPlease find other sources."
        have = content.setdefault(p, [])
        try:
            have += [
                x
                for x in array(run_agent(new_agent("You research on the web.", q, [WEB_SEARCH]), client))
                if x.get("url") and x not in have
            ]
        except (anthropic.APIError, BadReply):
            pass

    sections, need = [], 2
    if "FACT" in lead(
        f"Request: {topic}\nReply FACT if it asks one fact, or BROAD if it is a broad topic. One word."
    ):
        need = 1
        research(topic)
    else:
        for p in dict.fromkeys(
            array(
                lead(
                    f"Give 5+ subtopics that cover all of {topic}, emerging and disputed too. JSON array of strings only."
                )
            )
        ):
            research(p)
        for p in array(
            lead(
                f"Topic: {topic}\nWe have: {', '.join(content)}\nWhich areas are missing, emerging and disputed too? JSON array of strings only."
            )
        ):
            if p not in content:
                research(p)
        for p in [p for p in content if reach(p) < 2]:
            research(p)
        sections.append(
            {
                "title": "Summary",
                "sources": [],
                "text": run_agent(
                    new_agent(
                        "You write summaries from findings.",
                        f"Topic: {topic}\nFindings: {json.dumps(content)}",
                    ),
                    client,
                ),
            }
        )
    for p, xs in content.items():
        sections.append(
            {
                "title": p,
                "text": " ".join(x["claim"] for x in xs) or "No sources.",
                "sources": sorted({"/".join(x["url"].split("/")[:3]) for x in xs}),
            }
        )
    cov = {p: "well-covered" if reach(p) >= need else "partial" if reach(p) else "missing" for p in content}
    return {
        "topic": topic,
        "sections": sections,
        "coverage": cov,
        "completeness": list(cov.values()).count("well-covered") / len(cov),
    }
