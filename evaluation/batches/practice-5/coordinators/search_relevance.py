# expect: pass
"""A search engineer who advises on queries and uses a schema or a tool for each reply."""

import json
import logging
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

COORDINATOR = """You coordinate a federated research system. You interpret the user's intent, fan the work out to search agents and evaluate the merged results. Diversity across the subject matters more than volume on its most popular part."""
RESEARCHER = """You are a web search agent. Begin with a broad query, then narrow it according to what comes back. Deliver facts and their URLs by calling return_results, using at least two domains when you can. Call it even with zero results, and never construct a URL that the search did not give you."""
WRITER = """You compose answer passages from search results. Merge duplicates but keep every distinct fact. The passage is displayed beside its sources, so it must say nothing they don't."""
THIN = "Results do not yet span two sources."
FAILURES = (anthropic.APIError, ValueError, KeyError, TypeError)


ROUTING_SCHEMA = {
    "type": "object",
    "properties": {"intent": {"type": "string", "enum": ["direct_answer", "exploratory"]}},
    "required": ["intent"],
    "additionalProperties": False,
}


PLAN_SCHEMA = {
    "type": "object",
    "properties": {"aspects": {"type": "array", "items": {"type": "string"}}},
    "required": ["aspects"],
    "additionalProperties": False,
}


RESEARCH_TOOL = {
    "name": "return_results",
    "description": "Hand in your findings once the research is finished. The list may be empty.",
    "input_schema": {
        "type": "object",
        "properties": {
            "results": {
                "type": "array",
                "items": {
                    "type": "object",
                    "properties": {"fact": {"type": "string"}, "url": {"type": "string"}},
                    "required": ["fact", "url"],
                    "additionalProperties": False,
                },
            }
        },
        "required": ["results"],
        "additionalProperties": False,
    },
}


REVIEW_SCHEMA = {
    "type": "object",
    "properties": {
        "underserved": {
            "type": "array",
            "items": {
                "type": "object",
                "properties": {"aspect": {"type": "string"}, "suggestion": {"type": "string"}},
                "required": ["aspect", "suggestion"],
                "additionalProperties": False,
            },
        }
    },
    "required": ["underserved"],
    "additionalProperties": False,
}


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


def handed_in(reply, tool):
    for block in reply.content:
        if block.type == "tool_use" and block.name == tool["name"]:
            return block.input
    raise ValueError(f"{tool['name']} was not called.")


def urls(facts):
    return list(dict.fromkeys(url for _, url in facts))


def listing(facts):
    return "\n".join(f"- {claim} ({url})" for claim, url in facts) or "(no findings)"


def ask(client, model, system, prompt, **options):
    messages = [{"role": "user", "content": prompt}]
    for _ in range(4):
        reply = client.messages.create(
            model=model, max_tokens=8000, system=system, messages=messages, **options
        )
        if reply.stop_reason != "pause_turn":
            return reply
        messages.append({"role": "assistant", "content": reply.content})
    raise ValueError("The conversation did not finish.")


def is_lookup(topic, client):
    prompt = f"""User query: {topic}

Infer the intent. A direct_answer query seeks one specific fact, whereas an exploratory query seeks an understanding of a broad subject. We fan out only for the second kind."""
    reply = ask(
        client,
        SPOKE_MODEL,
        COORDINATOR,
        prompt,
        output_config={"format": {"type": "json_schema", "schema": ROUTING_SCHEMA}},
    )
    return json_of(reply)["intent"] == "direct_answer"


def plan(topic, client):
    prompt = f"""Expand the subject "{topic}" into six to eight short aspect names that would retrieve different documents. Popularity bias buries emerging and disputed aspects, so make a point of including them. Together they should span the subject."""
    reply = ask(
        client,
        HUB_MODEL,
        COORDINATOR,
        prompt,
        output_config={"format": {"type": "json_schema", "schema": PLAN_SCHEMA}},
    )
    return json_of(reply)["aspects"]


def gather_facts(brief, client):
    try:
        reply = ask(client, SPOKE_MODEL, RESEARCHER, brief, tools=[WEB_SEARCH, RESEARCH_TOOL])
        facts = [(item["fact"], item["url"]) for item in handed_in(reply, RESEARCH_TOOL)["results"]]
        return [(claim, url) for claim, url in facts if url]
    except FAILURES as error:
        logging.warning("Research failed: %s", error)
        return []


def look_up(topic, client):
    return gather_facts(
        f"""This query needs a direct answer. Search once and return the result that gives it: {topic}""",
        client,
    )


def research(topic, area, held, gap, client):
    brief = f"""Original information need: {topic}
Aspect routed to you: {area}
Search for this aspect, using the original need to disambiguate it."""
    if gap:
        known = listing(held)
        brief += (
            "\n\n"
            + f"""Seen already, so treat as duplicates:
{known}
Reformulate your queries around this: {gap}"""
        )
    return gather_facts(brief, client)


def review(topic, evidence, client):
    notes = "\n\n".join(f"{area}:\n{listing(facts)}" for area, facts in evidence.items())
    prompt = f"""Evaluate the merged results for "{topic}".

{notes}

The test is the user's full information need, not the aspects we happened to issue. List the underserved aspects: major ones never issued, and issued ones with fewer than two sources, whose names you should copy. Suggest what to search for in each case, and list none if the need is met."""
    reply = ask(
        client,
        HUB_MODEL,
        COORDINATOR,
        prompt,
        output_config={"format": {"type": "json_schema", "schema": REVIEW_SCHEMA}},
    )
    return {item["aspect"]: item["suggestion"] for item in json_of(reply)["underserved"]}


def write_up(topic, evidence, client):
    prose = {}
    for area, facts in evidence.items():
        if not facts:
            continue
        notes = listing(facts)
        prompt = f"""Compose the passage on {area} for a user exploring {topic}. Return only the passage.

Results:
{notes}"""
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
    evidence = {area: research(topic, area, [], "", client) for area in dict.fromkeys(plan(topic, client))}
    attempts = dict.fromkeys(evidence, 1)
    for rounds_left in (2, 1, 0):
        gaps = review(topic, evidence, client)
        evidence = {**{area: [] for area in gaps}, **evidence}
        weak = [area for area in evidence if len(urls(evidence[area])) < 2 and attempts.get(area, 0) < 2]
        if not weak or not rounds_left:
            break
        for area in weak:
            attempts[area] = attempts.get(area, 0) + 1
            found = research(topic, area, evidence[area], gaps.get(area) or THIN, client)
            evidence[area] += [fact for fact in found if fact not in evidence[area]]
    return assemble(topic, evidence, write_up(topic, evidence, client))
