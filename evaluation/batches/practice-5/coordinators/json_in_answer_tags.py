# expect: pass
"""Think first, then JSON inside tags."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

PLANNER = "You are an expert research manager who coordinates specialist subagents."


def tagged(client, model, system, prompt, tag, **kw):
    out = client.messages.create(
        model=model, max_tokens=8000, system=system, messages=[{"role": "user", "content": prompt}], **kw
    )
    text = "".join(b.text for b in out.content if b.type == "text")
    hits = re.findall(f"<{tag}>(.*?)</{tag}>", text, re.S)
    return (hits[-1] if hits else text).strip()


def coordinator(topic, client):
    bank = {}

    def cites(sub):
        return sorted({e["url"] for e in bank.get(sub, [])})

    def scout(sub, hint=None):
        entries = bank.setdefault(sub, [])
        followup = (
            f"<prior_findings>{json.dumps(entries)}</prior_findings>\n<still_needed>{hint}</still_needed>\n"
            if hint
            else ""
        )
        try:
            entries += json.loads(
                tagged(
                    client,
                    SPOKE_MODEL,
                    "You are a web research specialist.",
                    f'<research_goal>{topic}</research_goal>\n<subtopic>{sub}</subtopic>\n{followup}Research the subtopic. When done, put a JSON list inside <results> tags, e.g. <results>[{{"finding": "...", "url": "..."}}]</results>',
                    "results",
                    tools=[WEB_SEARCH],
                )
            )
        except (anthropic.APIError, json.JSONDecodeError):
            pass

    def compose(sub):
        text = " ".join(e["finding"] for e in bank[sub])
        if not simple:
            try:
                text = tagged(
                    client,
                    SPOKE_MODEL,
                    "You are an analysis specialist.",
                    f"<research_goal>{topic}</research_goal>\n<subtopic>{sub}</subtopic>\n<findings>{json.dumps(bank[sub])}</findings>\nAnalyze the findings and give a summary with the key facts in <summary> tags.",
                    "summary",
                )
            except anthropic.APIError:
                pass
        return {"title": sub, "text": text, "sources": cites(sub)}

    simple = (
        tagged(
            client,
            SPOKE_MODEL,
            PLANNER,
            f"<question>{topic}</question>\nIs this a single-fact lookup? Reason briefly in <reasoning> tags, then put true or false in <answer> tags.",
            "answer",
        ).lower()
        == "true"
    )
    subs = (
        [topic]
        if simple
        else json.loads(
            tagged(
                client,
                HUB_MODEL,
                PLANNER,
                f"<topic>{topic}</topic>\nThink about the whole field in <scratchpad> tags, including emerging and disputed areas. Then give at least five distinct subtopics as a JSON array of strings in <plan> tags.",
                "plan",
            )
        )
    )
    with ThreadPoolExecutor(5) as ex:
        list(ex.map(scout, subs))
        for _ in range(0 if simple else 2):
            gaps = json.loads(
                tagged(
                    client,
                    HUB_MODEL,
                    PLANNER,
                    f'<topic>{topic}</topic>\n<findings>{json.dumps(bank)}</findings>\nWhat would a complete report on the topic need that these findings lack? Include unresearched areas, and areas with under two sources (same name). Put a JSON array in <gaps> tags: [{{"subtopic": "...", "needed": "..."}}], or [] if complete.',
                    "gaps",
                )
            )
            gaps = {g["subtopic"]: g["needed"] for g in gaps if len(cites(g["subtopic"])) < 2}
            if not gaps:
                break
            list(ex.map(scout, gaps, gaps.values()))
        sections = list(ex.map(compose, [s for s in bank if bank[s]]))
    coverage = {s: ["missing", "partial", "well-covered"][min(2, len(cites(s)))] for s in bank}
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": sum(v == "well-covered" for v in coverage.values()) / len(coverage),
    }
