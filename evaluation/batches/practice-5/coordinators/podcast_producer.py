# expect: pass
"""A developer for a podcast team: conversational prompts and a hand-in tool for research."""

import logging
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Report, Section

COORDINATOR = """You're the producer of a factual podcast, coordinating the researchers for each episode. You plan the segments and check the prep before we record. Our listeners know their stuff and write in when we skip something."""
RESEARCHER = """You research for a factual podcast. Search the web, find facts the host can safely say on air, and pass them in with the file_prep tool along with the links for the show notes. Get more than one source if it's there. Always finish by calling file_prep, even if the list is empty."""
WRITER = """You write the host's opening overview. It should be easy to say aloud and true to the prep. Don't embellish, because we have to broadcast corrections."""
THIN = "We need two sources before it goes on air."
FAILURES = (anthropic.APIError, ValueError, KeyError, TypeError)


RESEARCH_TOOL = {
    "name": "file_prep",
    "description": "Hand in your findings once the research is finished. The list may be empty.",
    "input_schema": {
        "type": "object",
        "properties": {
            "facts": {
                "type": "array",
                "items": {
                    "type": "object",
                    "properties": {"fact": {"type": "string"}, "link": {"type": "string"}},
                    "required": ["fact", "link"],
                    "additionalProperties": False,
                },
            }
        },
        "required": ["facts"],
        "additionalProperties": False,
    },
}


REVIEW_TOOL = {
    "name": "flag_segments",
    "description": "Hand in the result of the coverage review.",
    "input_schema": {
        "type": "object",
        "properties": {
            "segments": {
                "type": "array",
                "items": {
                    "type": "object",
                    "properties": {"segment": {"type": "string"}, "note": {"type": "string"}},
                    "required": ["segment", "note"],
                    "additionalProperties": False,
                },
            }
        },
        "required": ["segments"],
        "additionalProperties": False,
    },
}


def text_of(reply):
    return "".join(block.text for block in reply.content if block.type == "text")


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
    prompt = f"""A listener suggested this: {topic}

Is it a mailbag question that we can answer with a single fact, or a subject big enough for an episode? Reply with just MAILBAG or EPISODE."""
    reply = ask(client, HUB_MODEL, COORDINATOR, prompt)
    return text_of(reply).strip(" \n*`\"'").lower().startswith("mailbag")


def plan(topic, client):
    prompt = f"""We're doing an episode on {topic}. Lay out six to eight segments that each cover different ground, including what's on the horizon and what people fight about. Researchers will search on the names, so keep them plain. Send only a numbered list of those names."""
    reply = ask(client, HUB_MODEL, COORDINATOR, prompt)
    return [name.strip("* ") for name in re.findall(r"(?m)^\s*(?:\d+[.)]|[-*])\s+(.+)$", text_of(reply))]


def gather_facts(brief, client):
    try:
        reply = ask(client, SPOKE_MODEL, RESEARCHER, brief, tools=[WEB_SEARCH, RESEARCH_TOOL])
        facts = [(item["fact"], item["link"]) for item in handed_in(reply, RESEARCH_TOOL)["facts"]]
        return [(claim, url) for claim, url in facts if url]
    except FAILURES as error:
        logging.warning("Research failed: %s", error)
        return []


def look_up(topic, client):
    return gather_facts(f"""For the mailbag, find and file the answer to this: {topic}""", client)


def research(topic, area, held, gap, client):
    brief = f"""This week's episode is about {topic}, and you're prepping the segment on {area}. Find the handful of facts that the host really has to know."""
    if gap:
        known = listing(held)
        brief += (
            "\n\n"
            + f"""The prep doc already has:
{known}
The producer's note on it: {gap}"""
        )
    return gather_facts(brief, client)


def review(topic, evidence, client):
    notes = "\n\n".join(f"## {area}\n{listing(facts)}" for area, facts in evidence.items())
    prompt = f"""We're about to record on {topic}. This is the prep:

{notes}

Thinking about the whole subject rather than our running order, what will listeners say we missed? Use the flag_segments tool to list major segments we don't have, plus existing ones, under the same name, with fewer than two sources. Call it with an empty list if we're ready."""
    reply = ask(client, HUB_MODEL, COORDINATOR, prompt, tools=[REVIEW_TOOL])
    return {item["segment"]: item["note"] for item in handed_in(reply, REVIEW_TOOL)["segments"]}


def write_up(topic, evidence, client):
    if not any(evidence.values()):
        return {}
    notes = "\n\n".join(f"## {area}\n{listing(facts)}" for area, facts in evidence.items() if facts)
    prompt = f"""Write the opening overview for the episode on {topic}, previewing a real fact from each segment.

{notes}"""
    try:
        text = text_of(ask(client, SPOKE_MODEL, WRITER, prompt))
    except FAILURES as error:
        logging.warning("Writing failed, so the findings go out as they are: %s", error)
        return {}
    return {"Overview": text}


def assemble(topic, evidence, prose):
    sections = [
        Section(title=area, text=" ".join(claim for claim, _ in facts), sources=urls(facts))
        for area, facts in evidence.items()
        if facts
    ]
    if prose.get("Overview"):
        sections.insert(
            0, Section(title="Overview", text=prose["Overview"], sources=urls(sum(evidence.values(), [])))
        )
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
