# expect: pass
"""An ML engineer who thinks in recall and grounding, and writes shapes in Python notation."""

import json
import logging
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SEARCH_TOOL, SPOKE_MODEL, run_tool

COORDINATOR = """You are the planner and critic that coordinates a set of retrieval agents. Optimise for recall over the subject: a missed area costs more than an extra search. Do not answer from your own knowledge, as the final output must be grounded in retrieval."""
RESEARCHER = """You are a retrieval agent. Query the search tool and extract atomic claims from the results, from multiple documents if available. Finish with JSON shaped as {"claims": list[{"text": str, "url": str}]}. Copy URLs from the tool output without edits, and use an empty list when nothing relevant is returned."""
WRITER = """You do grounded generation. Every statement you write must be entailed by the claims provided. Cover all of them, and keep numerical values unchanged."""
THIN = "Support is below two unique documents."
FAILURES = (anthropic.APIError, ValueError, KeyError, TypeError)


def text_of(reply):
    return "".join(block.text for block in reply.content if block.type == "text")


def json_of(reply):
    text = text_of(reply)
    for start in re.finditer(r'\{\s*"|\[\s*[{"\]]', text):  # skip any preamble or code fence
        try:
            return json.JSONDecoder().raw_decode(text, start.start())[0]
        except ValueError:
            continue
    raise ValueError("The reply held no JSON.")


def urls(facts):
    return list(dict.fromkeys(url for _, url in facts))


def listing(facts):
    return "\n".join(f"- {claim} ({url})" for claim, url in facts) or "(no findings)"


def ask(client, model, system, prompt, **options):
    messages = [{"role": "user", "content": prompt}]
    for _ in range(10):
        reply = client.messages.create(
            model=model, max_tokens=8000, system=system, messages=messages, **options
        )
        if reply.stop_reason not in ("tool_use", "pause_turn"):
            return reply
        messages.append({"role": "assistant", "content": reply.content})
        if reply.stop_reason == "tool_use":
            messages.append(
                {
                    "role": "user",
                    "content": [run_tool(b, client) for b in reply.content if b.type == "tool_use"],
                }
            )
    raise ValueError("The conversation did not finish.")


def is_lookup(topic, client):
    prompt = f"""Label the intent of this input: {topic}

Use "factoid" if the answer is a single fact and "survey" if it requires broad research. Phrasing as a question is a weak signal, so consider the scope. Output JSON shaped as {{"intent": Literal["factoid", "survey"]}}."""
    reply = ask(client, SPOKE_MODEL, COORDINATOR, prompt)
    return json_of(reply)["intent"] == "factoid"


def plan(topic, client):
    prompt = f"""Generate 6-8 facets of the topic "{topic}" with minimal overlap. Avoid collapsing onto the most common ones; emerging and disputed facets should be represented. Output JSON shaped as {{"facets": list[str]}}, using short noun phrases."""
    reply = ask(client, HUB_MODEL, COORDINATOR, prompt)
    return json_of(reply)["facets"]


def gather_facts(brief, client):
    try:
        reply = ask(client, SPOKE_MODEL, RESEARCHER, brief, tools=[SEARCH_TOOL])
        facts = [(item["text"], item["url"]) for item in json_of(reply)["claims"]]
        return [(claim, url) for claim, url in facts if url]
    except FAILURES as error:
        logging.warning("Research failed: %s", error)
        return []


def look_up(topic, client):
    return gather_facts(
        f"""Answer this factoid query from search results, returning just the claim that answers it: {topic}""",
        client,
    )


def research(topic, area, held, gap, client):
    brief = f"""Top-level topic: {topic}
Target facet: {area}
Retrieve evidence for the target facet. Claims about other facets would be noise here."""
    if gap:
        known = listing(held)
        brief += (
            "\n\n"
            + f"""Claims from the prior pass:
{known}
Critic feedback to address: {gap}"""
        )
    return gather_facts(brief, client)


def review(topic, evidence, client):
    notes = "\n\n".join(f"{area}:\n{listing(facts)}" for area, facts in evidence.items())
    prompt = f"""Estimate how well this evidence covers "{topic}".

{notes}

Scoring against our own facets would be circular, so use the topic as the reference. Report important facets that are absent, and existing facets (exact strings) with fewer than two unique URLs. Output JSON shaped as {{"misses": list[{{"facet": str, "feedback": str}}]}}, empty if there are no misses."""
    reply = ask(client, HUB_MODEL, COORDINATOR, prompt)
    return {item["facet"]: item["feedback"] for item in json_of(reply)["misses"]}


def write_up(topic, evidence, client):
    prose = {}
    for area, facts in evidence.items():
        if not facts:
            continue
        notes = listing(facts)
        prompt = f"""Topic: {topic}
Facet: {area}
Claims:
{notes}

Write a paragraph on this facet from the claims. Output only the paragraph."""
        try:
            prose[area] = text_of(ask(client, SPOKE_MODEL, WRITER, prompt))
        except FAILURES as error:
            logging.warning("Writing failed, so the findings go out as they are: %s", error)
    return prose


def assemble(topic, evidence, prose):
    sections = [
        dict(title=area, text=prose.get(area) or " ".join(claim for claim, _ in facts), sources=urls(facts))
        for area, facts in evidence.items()
        if facts
    ]
    coverage = {
        area: ("missing", "partial", "well-covered")[min(len(urls(facts)), 2)]
        for area, facts in evidence.items()
    }
    completeness = list(coverage.values()).count("well-covered") / max(len(coverage), 1)
    return dict(topic=topic, sections=sections, coverage=coverage, completeness=completeness)


def coordinator(topic, client):
    if is_lookup(topic, client):
        facts = look_up(topic, client)
        return assemble(topic, {"Answer": facts}, {})
    evidence = {}
    todo = dict.fromkeys(plan(topic, client), "")
    for _ in range(3):  # the first pass and at most two rounds of follow-ups
        before = (len(evidence), sum(map(len, evidence.values())))
        with ThreadPoolExecutor(4) as pool:
            jobs = {
                area: pool.submit(research, topic, area, evidence.get(area, []), gap, client)
                for area, gap in todo.items()
            }
        for area, job in jobs.items():
            found = job.result()
            evidence[area] = list(dict.fromkeys(evidence.get(area, []) + found))
        if before == (len(evidence), sum(map(len, evidence.values()))):
            break
        gaps = review(topic, evidence, client)
        for area in gaps:
            evidence.setdefault(area, [])
        todo = {area: gaps.get(area) or THIN for area, facts in evidence.items() if len(urls(facts)) < 2}
        if not todo:
            break
    return assemble(topic, evidence, write_up(topic, evidence, client))
