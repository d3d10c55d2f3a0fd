# expect: pass
"""A legal-tech engineer: formal instructions, with tags for evidence and JSON schemas for decisions."""

import json
import logging
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Report, Section

COORDINATOR = """You act as supervising counsel, coordinating associates on a research memorandum. You frame the issues, assign them and review the record for sufficiency. You do not conduct the research, and you do not treat an issue as settled without authority."""
RESEARCHER = """You are an associate carrying out factual research by web search. Set out each point as <point><proposition>the fact</proposition><authority>its URL</authority></point>. Cite only material you have retrieved, since a fabricated authority discredits the entire memorandum. Obtain two authorities where they exist, and if none does, state that and give no points."""
WRITER = """You draft sections of memoranda from an established record. Confine yourself to that record and do not overstate it. Write in measured, plain English."""
THIN = "Two separate authorities have not been obtained."
FAILURES = (anthropic.APIError, ValueError, KeyError, TypeError)


ROUTING_SCHEMA = {
    "type": "object",
    "properties": {"nature": {"type": "string", "enum": ["discrete_fact", "general_matter"]}},
    "required": ["nature"],
    "additionalProperties": False,
}


PLAN_SCHEMA = {
    "type": "object",
    "properties": {"issues": {"type": "array", "items": {"type": "string"}}},
    "required": ["issues"],
    "additionalProperties": False,
}


REVIEW_SCHEMA = {
    "type": "object",
    "properties": {
        "issues": {
            "type": "array",
            "items": {
                "type": "object",
                "properties": {
                    "title": {"type": "string"},
                    "standing": {"type": "string", "enum": ["established", "uncorroborated", "unsupported"]},
                    "enquiry": {"type": "string"},
                },
                "required": ["title", "standing", "enquiry"],
                "additionalProperties": False,
            },
        }
    },
    "required": ["issues"],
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


def tags(name, text):
    return [body.strip() for body in re.findall(rf"<{name}>(.*?)</{name}>", text, re.S)]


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
    prompt = f"""We have received the following instruction: {topic}

Determine whether it is a discrete question of fact, which one search will dispose of, or a general matter requiring a full memorandum."""
    reply = ask(
        client,
        SPOKE_MODEL,
        COORDINATOR,
        prompt,
        output_config={"format": {"type": "json_schema", "schema": ROUTING_SCHEMA}},
    )
    return json_of(reply)["nature"] == "discrete_fact"


def plan(topic, client):
    prompt = f"""Frame the issues for a memorandum on {topic}. Identify no fewer than six, each briefly titled and separate from the others. Novel and contested areas must be included, as those are where a reader is most likely to be caught out."""
    reply = ask(
        client,
        HUB_MODEL,
        COORDINATOR,
        prompt,
        output_config={"format": {"type": "json_schema", "schema": PLAN_SCHEMA}},
    )
    return json_of(reply)["issues"]


def gather_facts(brief, client):
    try:
        reply = ask(client, SPOKE_MODEL, RESEARCHER, brief, tools=[WEB_SEARCH])
        facts = [
            (tags("proposition", item)[0], "".join(tags("authority", item)))
            for item in tags("point", text_of(reply))
            if tags("proposition", item)
        ]
        return [(claim, url) for claim, url in facts if url]
    except FAILURES as error:
        logging.warning("Research failed: %s", error)
        return []


def look_up(topic, client):
    return gather_facts(
        f"""Please answer this discrete question, with authority and without elaboration: {topic}""", client
    )


def research(topic, area, held, gap, client):
    brief = f"""Matter: {topic}
Issue assigned: {area}
Kindly research this issue only. The remaining issues have been allocated elsewhere."""
    if gap:
        known = listing(held)
        brief += (
            "\n\n"
            + f"""The record presently shows:
{known}
It is insufficient for this reason: {gap}
Further authorities are sought, not those already cited."""
        )
    return gather_facts(brief, client)


def review(topic, evidence, client):
    notes = "\n\n".join(f"{area}:\n{listing(facts)}" for area, facts in evidence.items())
    prompt = f"""Review the record on {topic} for sufficiency.

{notes}

Test it against the matter as a whole, since the issues may have been framed too narrowly. Mark each issue, under its present title, as established (two or more authorities), uncorroborated (one) or unsupported (none). Add any material issue not yet framed as unsupported, and state what further enquiry each requires."""
    reply = ask(
        client,
        HUB_MODEL,
        COORDINATOR,
        prompt,
        output_config={"format": {"type": "json_schema", "schema": REVIEW_SCHEMA}},
    )
    return {
        item["title"]: item["enquiry"]
        for item in json_of(reply)["issues"]
        if item["standing"] != "established"
    }


def write_up(topic, evidence, client):
    prose = {}
    for area, facts in evidence.items():
        if not facts:
            continue
        notes = listing(facts)
        prompt = f"""Draft the section addressing {area} in the memorandum on {topic}. Supply the body text alone. The record is as follows:
{notes}"""
        try:
            prose[area] = text_of(ask(client, SPOKE_MODEL, WRITER, prompt))
        except FAILURES as error:
            logging.warning("Writing failed, so the findings go out as they are: %s", error)
    return prose


def assemble(topic, evidence, prose):
    sections = [
        Section(
            title=area, text=prose.get(area) or " ".join(claim for claim, _ in facts), sources=urls(facts)
        )
        for area, facts in evidence.items()
        if facts
    ]
    coverage = {
        area: ("missing", "partial", "well-covered")[min(len(urls(facts)), 2)]
        for area, facts in evidence.items()
    }
    completeness = list(coverage.values()).count("well-covered") / max(len(coverage), 1)
    return Report(topic=topic, sections=sections, coverage=coverage, completeness=completeness)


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
