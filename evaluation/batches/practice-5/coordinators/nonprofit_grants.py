# expect: pass
"""A charity's lone developer, mindful of cost and of funders."""

import json
import logging
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

COORDINATOR = """You coordinate research for a small charity. Our budget is tight, so you direct effort to where it is needed and nowhere else. Funders read our reports closely, and we would rather admit a gap than gloss over it."""
RESEARCHER = """You carry out web research for a charity's reports. Give back a JSON object containing "items", a list in which each entry has a "point" and the "url" you took it from. Funders follow up references, so they must be pages you really found, preferably from more than one organisation. An empty list is fine when the evidence isn't there."""
WRITER = """You write evidence reports for trustees and funders. Be warm and clear without exaggerating. Everything you say should come from the research that you are shown."""
THIN = "Funders will expect two references here."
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
    for _ in range(4):
        reply = client.messages.create(
            model=model, max_tokens=8000, system=system, messages=messages, **options
        )
        if reply.stop_reason != "pause_turn":
            return reply
        messages.append({"role": "assistant", "content": reply.content})
    raise ValueError("The conversation did not finish.")


def is_lookup(topic, client):
    prompt = f"""A colleague has asked about the following: {topic}

A full report costs us many searches, so I'd like to check first. Is this just a single fact to look up? Reply YES if so and NO if it is a broad subject, with nothing more."""
    reply = ask(client, SPOKE_MODEL, COORDINATOR, prompt)
    return text_of(reply).strip(" \n*`\"'").lower().startswith("yes")


def plan(topic, client):
    prompt = f"""We need an evidence report on {topic}. Could you suggest six to eight strands, different enough that we don't pay for the same search twice? Please include newer and contested strands, which often get overlooked. Reply with a JSON object that has their short names in a list called "strands"."""
    reply = ask(client, HUB_MODEL, COORDINATOR, prompt)
    return json_of(reply)["strands"]


def gather_facts(brief, client):
    try:
        reply = ask(client, SPOKE_MODEL, RESEARCHER, brief, tools=[WEB_SEARCH])
        facts = [(item["point"], item["url"]) for item in json_of(reply)["items"]]
        return [(claim, url) for claim, url in facts if url]
    except FAILURES as error:
        logging.warning("Research failed: %s", error)
        return []


def look_up(topic, client):
    return gather_facts(
        f"""Could you find the answer to this one question, with a reference? {topic}""", client
    )


def research(topic, area, held, gap, client):
    brief = f"""Our report looks at {topic}. We'd be grateful if you could research one strand of it, {area}, and bring back the strongest evidence."""
    if gap:
        known = listing(held)
        brief += (
            "\n\n"
            + f"""To save you repeating work, we already hold:
{known}
We are hoping you can help with this: {gap}"""
        )
    return gather_facts(brief, client)


def review(topic, evidence, client):
    notes = "\n\n".join(f"{area}:\n{listing(facts)}" for area, facts in evidence.items())
    prompt = f"""This is our evidence on {topic}.

{notes}

Please read it as a funder who knows the whole field and hasn't seen our plan. Reply with a JSON object holding a list, "follow_ups", whose entries each have a "strand" and a "request". Include only major strands we've overlooked and existing ones, named as above, with fewer than two sources. It may well be empty."""
    reply = ask(client, HUB_MODEL, COORDINATOR, prompt)
    return {item["strand"]: item["request"] for item in json_of(reply)["follow_ups"]}


def write_up(topic, evidence, client):
    if not any(evidence.values()):
        return {}
    notes = "\n\n".join(f"{area}:\n{listing(facts)}" for area, facts in evidence.items() if facts)
    prompt = f"""Please write our report on {topic}. Start each strand with a `## ` heading using its name as written, and follow it with a paragraph.

{notes}"""
    try:
        text = text_of(ask(client, SPOKE_MODEL, WRITER, prompt))
    except FAILURES as error:
        logging.warning("Writing failed, so the findings go out as they are: %s", error)
        return {}
    return {
        title.strip(): body.strip()
        for title, body in re.findall(r"(?ms)^## ([^\n]+)\n(.*?)(?=^## |\Z)", text)
    }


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
        for area, gap in todo.items():
            found = research(topic, area, evidence.get(area, []), gap, client)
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
