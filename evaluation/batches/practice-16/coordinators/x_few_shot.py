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

SYS = "You are a research coordinator. Answer in the same format as the examples, with no extra words."
ROUTER = """Label the last query as social, lookup or research.

Query: cheers, that helped
Label: social

Query: How tall is Mount Kenya?
Label: lookup

Query: the future of urban transport
Label: research

Query: %s
Label:"""
PLANNER = """Split the topic into at least six distinct subtopics covering all of it, including emerging and disputed areas. Separate them with semicolons.

Example
Topic: treatments for insomnia
Subtopics: Behavioural therapy; Prescription drugs; Supplements; Sleep hygiene; Digital therapeutics; Acupuncture

Your turn
Topic: %s
Subtopics:"""
CRITIC = """Name the major areas of the topic that the research missed, including emerging and disputed ones. Separate them with semicolons, or say none.

Example
Topic: treatments for insomnia
Researched: Prescription drugs; Supplements
Missed: Behavioural therapy; Sleep hygiene

Your turn
Topic: %s
Researched: %s
Missed:"""
SEARCH = """Research goal: %s
Your subtopic: %s

Write each finding on its own line, like this example:
- Adults need about seven hours of sleep. (https://example.org/sleep, 2024-03-01)"""
LINE = re.compile(r"(.+?)\s*\((https?://[^\s,]+),\s*([^)]*)\)")


def split(reply):
    body = re.sub(r"^\s*(Subtopics|Missed):", "", reply)
    return [s for s in (p.strip(" .-") for p in re.split(r"[;\n]", body)) if s and s.lower() != "none"]


def show(fs):
    return "\n".join(f"- {f.claim} ({f.source_url}, {f.date})" for f in fs)


def coordinator(topic, client):
    facts, errors, summary = {}, {}, ""

    def llm(step, *a, **k):
        try:
            return run_agent(new_agent(*a, **k), client)
        except (anthropic.APIError, BadReply) as e:
            errors[step] = e
            return ""

    def search(sub):
        old = facts.get(sub, [])
        prompt = SEARCH % (topic, sub) + (
            f"\n\nAlready found, so look for different sources:\n{show(old)}" if old else ""
        )
        new = [
            Finding(claim=c.lstrip("- "), source_url=u, date=d)
            for c, u, d in LINE.findall(llm(sub, "You are a web search assistant.", prompt, [WEB_SEARCH]))
        ]
        facts[sub] = old + [f for f in new if f not in old]

    def rate(s):
        return {0: "missing", 1: "partial"}.get(len({f.source_url for f in facts[s]}), "well-covered")

    label = llm("router", SYS, ROUTER % topic).lower()
    if "social" in label:
        return report_of(topic, [Section(title="Reply", text="Any time!")], {})
    if "lookup" in label:
        search(topic)
        coverage = {topic: "well-covered" if facts[topic] else "missing"}
    else:
        for i in range(3):
            names = split(
                llm(
                    "planning",
                    SYS,
                    CRITIC % (topic, "; ".join(facts)) if i else PLANNER % topic,
                    model=HUB_MODEL,
                )
            )
            for s in names or ([] if facts else [topic]):
                if s.lower() not in map(str.lower, facts) and len(facts) < 12:
                    facts[s] = []
            todo = [s for s in facts if rate(s) != "well-covered" and s not in errors]
            if not todo:
                break
            with ThreadPoolExecutor(8) as ex:
                list(ex.map(search, todo))
        summary = llm(
            "summary",
            "You are a synthesis assistant.",
            f"Summarize these findings about {topic}. Keep citations and mention conflicts.\n{show(sum(facts.values(), []))}",
        )
        coverage = {s: rate(s) for s in facts}
    gaps = [f"{s}: {c}" for s, c in coverage.items() if c != "well-covered"] + [
        f"{s} failed: {e}" for s, e in errors.items()
    ]
    return report_of(
        topic,
        sections_of(summary, facts) + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []),
        coverage,
    )
