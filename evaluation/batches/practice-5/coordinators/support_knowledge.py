# expect: pass
"""A support-tools engineer who shows the router a few examples."""

import asyncio
import json
import logging
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

COORDINATOR = """You coordinate the agents that build our knowledge base. You sort incoming questions, plan longer articles and check them before release. Support staff repeat what we publish to customers, so incomplete articles cause real trouble."""
RESEARCHER = """You are the knowledge base's research agent. Search the web and reply in JSON, for example {"answers": [{"detail": "The scheme opened in 2019.", "reference": "https://example.org/page"}]}. That example shows only the layout; your references must come from your own search. Find two or more if possible, and send an empty answers list if there are none."""
WRITER = """You write knowledge base content that staff can skim during a call. Put the most useful fact first. Use just the details provided, as guesses get passed on to customers."""
THIN = "Release requires two references."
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
    prompt = f"""Sort a ticket into INSTANT (one fact answers it) or ARTICLE (a broad subject). For example, "How tall is the Eiffel Tower?" is INSTANT, while "how cities manage traffic" is ARTICLE. Reply with the label alone.

Ticket: {topic}"""
    reply = await ask(client, SPOKE_MODEL, COORDINATOR, prompt)
    return text_of(reply).strip(" \n*`\"'").lower().startswith("instant")


async def plan(topic, client):
    prompt = f"""Plan a knowledge base article on {topic}. It needs six to eight separate sections. Staff get caught out by new developments and contentious points, so give those a place too. Reply in JSON like {{"outline": ["Section name", "Section name"]}}."""
    reply = await ask(client, HUB_MODEL, COORDINATOR, prompt)
    return json_of(reply)["outline"]


async def gather_facts(brief, client):
    try:
        reply = await ask(client, SPOKE_MODEL, RESEARCHER, brief, tools=[WEB_SEARCH])
        facts = [(item["detail"], item["reference"]) for item in json_of(reply)["answers"]]
        return [(claim, url) for claim, url in facts if url]
    except FAILURES as error:
        logging.warning("Research failed: %s", error)
        return []


async def look_up(topic, client):
    return await gather_facts(
        f"""A colleague is waiting on this ticket, so find just the answer and a reference: {topic}""", client
    )


async def research(topic, area, held, gap, client):
    brief = f"""We're building an article on {topic}. Your section is {area}. Find the details that someone would need to answer questions about it."""
    if gap:
        known = listing(held)
        brief += (
            "\n\n"
            + f"""This section was sent back. It has:
{known}
The reviewer's comment was: {gap}"""
        )
    return await gather_facts(brief, client)


async def review(topic, evidence, client):
    notes = "\n\n".join(
        f'<area name="{area}">\n{listing(facts)}\n</area>' for area, facts in evidence.items()
    )
    prompt = f"""Do the pre-release check for our article on {topic}.

{notes}

Consider everything someone could reasonably ask on the topic, not only what's in the outline. Reply in JSON like {{"send_back": [{{"section": "...", "comment": "..."}}]}}. List major sections that should exist but don't, and current sections, by exact name, with fewer than two references. Leave it empty to approve."""
    reply = await ask(client, HUB_MODEL, COORDINATOR, prompt)
    return {item["section"]: item["comment"] for item in json_of(reply)["send_back"]}


async def write_up(topic, evidence, client):
    prose = {}
    for area, facts in evidence.items():
        if not facts:
            continue
        notes = listing(facts)
        prompt = f"""Turn these details into a short paragraph for the {area} section of our article on {topic}.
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
