# expect: refinement
"""Mistake: when any gap remains, each round re-delegates every subtopic, including the well-covered ones (text, XML tags)."""

import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

HUB = "You are a coordinator who oversees research subagents. Downstream code parses your output, so use the requested tags exactly."
SPOKE = """You are a subagent that searches the web. Wrap every fact you can attribute like so:
<fact url="https://..." date="YYYY-MM-DD">The fact, as one sentence.</fact>
Output no fact tags when you have no sources."""


def inside(tag, text):
    return [x.strip() for x in re.findall(f"<{tag}>(.+?)</{tag}>", text, re.S)]


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    kb = {}

    def complete(task, system, prompt, model=SPOKE_MODEL):
        try:
            text, error = (
                run_agent(
                    new_agent(
                        system,
                        f"<topic>{topic}</topic>\n{prompt}",
                        [WEB_SEARCH] if system == SPOKE else [],
                        model,
                    ),
                    client,
                ),
                None,
            )
        except (anthropic.APIError, BadReply) as e:
            text, error = "", type(e).__name__
        log.append({"task": task, "error": error})
        return text

    def markup(area):
        return "\n".join(f'<fact url="{f.source_url}" date="{f.date}">{f.claim}</fact>' for f in kb[area])

    def explore(area):
        prompt = f"<subtopic>{area}</subtopic>\nInvestigate this subtopic of the topic."
        if kb[area]:
            prompt += f"\n<known>\n{markup(area)}\n</known>\nAdd sources that are not already known."
        matches = re.findall(
            r'<fact url="(http[^"]+)"(?: date="([^"]*)")?\s*>(.*?)</fact>',
            complete(area, SPOKE, prompt),
            re.S,
        )
        new = [
            f for u, d, c in matches if (f := Finding(claim=c.strip(), source_url=u, date=d)) not in kb[area]
        ]
        kb[area] += new
        return len(new)

    def state(area):
        return {0: "missing", 1: "partial"}.get(len({f.source_url for f in kb[area]}), "well-covered")

    def extend(areas):
        for area in areas[:12]:
            if area.lower() not in {a.lower() for a in kb}:
                kb[area] = []

    def sweep():
        with ThreadPoolExecutor(6) as pool:
            return sum(pool.map(explore, list(kb)))

    kind = inside(
        "kind",
        complete(
            "kind",
            HUB,
            "Is this a single fact question, a broad subject, or small talk? Answer <kind>fact</kind>, <kind>broad</kind> or <kind>chat</kind>.",
        ),
    )
    if kind == ["chat"]:
        return report_of(
            topic,
            [Section(title="Reply", text=complete("reply", HUB, "Answer in a sentence, without tags."))],
            {},
        )
    summary = ""
    if kind == ["fact"]:
        extend([topic])
        coverage = {topic: "well-covered" if sweep() else "missing"}
    else:
        extend(
            inside(
                "area",
                complete(
                    "plan",
                    HUB,
                    "Lay out five to ten subtopics that exhaust the topic, emerging and disputed ones among them. One short name per <area></area> tag.",
                    HUB_MODEL,
                ),
            )
            or [topic]
        )
        sweep()
        for _ in range(2):
            extend(
                inside(
                    "area",
                    complete(
                        "review",
                        HUB,
                        f"<covered>{'; '.join(kb)}</covered>\nWhich major subtopics are missing, emerging and disputed ones among them? One short name per <area></area> tag, and no tags if none.",
                        HUB_MODEL,
                    ),
                )
            )
            if all(state(a) == "well-covered" for a in kb) or not sweep():
                break
        coverage = {a: state(a) for a in kb}
        summary = complete(
            "summary",
            "You are a subagent that synthesizes supplied facts into plain prose.",
            "Summarize these facts and describe any that conflict.\n" + "\n".join(map(markup, kb)),
        )
    gaps = [f"{a} is {c}." for a, c in coverage.items() if c != "well-covered"] + [
        f"{r['task']} failed ({r['error']})." for r in log if r["error"]
    ]
    return report_of(
        topic,
        sections_of(summary, kb) + ([Section(title="Gaps", text=" ".join(gaps))] if gaps else []),
        coverage,
    )
