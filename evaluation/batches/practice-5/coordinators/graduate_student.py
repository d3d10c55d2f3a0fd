# expect: pass
"""A graduate student in computing, who reviews as an examiner would."""

import asyncio
import json
import logging
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

COORDINATOR = """You are coordinating a background survey, in the way a supervisor directs research assistants. You decide how the field is divided and whether the reading is sufficient. Please be frank about omissions, since it's much cheaper to hear of them now."""
RESEARCHER = """You are a research assistant with web search. Write one finding per line, as the finding, a | character, and the URL you read it at. I will be citing these, so they must come from your search results and ideally from different authors. If there's nothing on the assignment, just tell me that."""
WRITER = """You help write up a survey from reading notes. Use a clear academic style without padding. Don't bring in outside claims, because I won't have citations for them."""
THIN = "I need at least two works to cite."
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


async def ask(client, model, system, prompt, **options):
    messages = [{"role": "user", "content": prompt}]
    for _ in range(4):
        reply = await client.messages.create(
            model=model, max_tokens=8000, system=system, messages=messages, **options
        )
        if reply.stop_reason != "pause_turn":
            return reply
        messages.append({"role": "assistant", "content": reply.content})
    raise ValueError("The conversation did not finish.")


async def is_lookup(topic, client):
    prompt = f"""I have this query: {topic}

I'm trying to tell whether it needs a proper survey or is just a fact to look up. Please reply with only "lookup" or "survey"."""
    reply = await ask(client, SPOKE_MODEL, COORDINATOR, prompt)
    return text_of(reply).strip(" \n*`\"'").lower().startswith("lookup")


async def plan(topic, client):
    prompt = f"""I'm surveying {topic} and worry that I only know the famous parts. Can you divide it into six to eight distinct subfields, including emerging and disputed ones? Please reply with just a JSON list of their names."""
    reply = await ask(client, HUB_MODEL, COORDINATOR, prompt)
    return json_of(reply)


async def gather_facts(brief, client):
    try:
        reply = await ask(client, SPOKE_MODEL, RESEARCHER, brief, tools=[WEB_SEARCH])
        facts = re.findall(r"(?m)^[-* ]*(.+?)\s*\|\s*<?(https?://[^\s|>]+)", text_of(reply))
        return [(claim, url) for claim, url in facts if url]
    except FAILURES as error:
        logging.warning("Research failed: %s", error)
        return []


async def look_up(topic, client):
    return await gather_facts(f"""I only need one fact, with something to cite for it: {topic}""", client)


async def research(topic, area, held, gap, client):
    brief = f"""My survey is on {topic}. Could you read up on {area} for it? I have the other subfields assigned, so this is the only one I need from you."""
    if gap:
        known = listing(held)
        brief += (
            "\n\n"
            + f"""My notes on it so far are:
{known}
The feedback I need to address is: {gap}"""
        )
    return await gather_facts(brief, client)


async def review(topic, evidence, client):
    notes = "\n\n".join(f"{area}:\n{listing(facts)}" for area, facts in evidence.items())
    prompt = f"""These are my notes on {topic}.

{notes}

Please judge them as an examiner would, against the field and not my own outline. Return a JSON list of objects with the keys "subfield", "status" and "feedback". The status is "sufficient" for two or more sources, "thin" for one and "missing" for none. Include all my subfields under my names, and any important one that I've neglected."""
    reply = await ask(client, HUB_MODEL, COORDINATOR, prompt)
    return {item["subfield"]: item["feedback"] for item in json_of(reply) if item["status"] != "sufficient"}


async def write_up(topic, evidence, client):
    prose = {}
    for area, facts in evidence.items():
        if not facts:
            continue
        notes = listing(facts)
        prompt = f"""Please draft a paragraph on {area} for my survey of {topic}, using these notes:
{notes}"""
        try:
            prose[area] = text_of(await ask(client, SPOKE_MODEL, WRITER, prompt))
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


async def coordinator(topic, client):
    if await is_lookup(topic, client):
        facts = await look_up(topic, client)
        return assemble(topic, {"Answer": facts}, {})
    evidence = {}
    todo = dict.fromkeys(await plan(topic, client), "")
    for _ in range(3):  # the first pass and at most two rounds of follow-ups
        before = (len(evidence), sum(map(len, evidence.values())))
        results = await asyncio.gather(
            *[research(topic, area, evidence.get(area, []), gap, client) for area, gap in todo.items()]
        )
        for area, found in zip(todo, results):
            evidence[area] = list(dict.fromkeys(evidence.get(area, []) + found))
        if before == (len(evidence), sum(map(len, evidence.values()))):
            break
        gaps = await review(topic, evidence, client)
        for area in gaps:
            evidence.setdefault(area, [])
        todo = {area: gaps.get(area) or THIN for area, facts in evidence.items() if len(urls(facts)) < 2}
        if not todo:
            break
    return assemble(topic, evidence, await write_up(topic, evidence, client))
