# expect: pass
"""An engineer on an open-source analysis team: collection requirements and gaps."""

import json
import logging
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SEARCH_TOOL, SPOKE_MODEL, run_tool

COORDINATOR = """You are a collection manager coordinating analysts who work from published sources. You turn a question into requirements and track which are satisfied. Guard against tunnel vision, and keep what is known apart from what is assumed."""
RESEARCHER = """You are a collector working with a search tool over published material. Report each item on one line: the fact, then " | ", then the URL it came from. Single-source reporting carries little weight, so look for corroboration. If collection yields nothing, reply NIL RETURN."""
WRITER = """You are an assessment writer. Put the bottom line first, then the supporting detail. Use only the reporting you are given, and say so when it rests on one source."""
THIN = "The reporting is not corroborated."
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
    prompt = f"""Request for information: {topic}

Does this call for one specific fact or a wide-ranging assessment? Tasking depends on your answer, so give only SPECIFIC or WIDE."""
    reply = ask(client, HUB_MODEL, COORDINATOR, prompt)
    return text_of(reply).strip(" \n*`\"'").lower().startswith("specific")


def plan(topic, client):
    prompt = f"""Draw up collection requirements for {topic}. Give six to eight distinct areas as short labels. Surprise tends to come from weak signals, so include emerging areas and those on which analysts disagree. Return JSON with a "requirements" array of strings."""
    reply = ask(client, HUB_MODEL, COORDINATOR, prompt)
    return json_of(reply)["requirements"]


def gather_facts(brief, client):
    try:
        reply = ask(client, SPOKE_MODEL, RESEARCHER, brief, tools=[SEARCH_TOOL])
        facts = re.findall(r"(?m)^[-* ]*(.+?)\s*\|\s*<?(https?://[^\s|>]+)", text_of(reply))
        return [(claim, url) for claim, url in facts if url]
    except FAILURES as error:
        logging.warning("Research failed: %s", error)
        return []


def look_up(topic, client):
    return gather_facts(f"""Answer this specific request with one sourced line: {topic}""", client)


def research(topic, area, held, gap, client):
    brief = f"""Overall question: {topic}
Your requirement: {area}
Collect against this requirement only, since the others are tasked separately."""
    if gap:
        known = listing(held)
        brief += (
            "\n\n"
            + f"""Current holdings:
{known}
Collection gap: {gap}
Repeating our holdings adds nothing, so seek fresh sources."""
        )
    return gather_facts(brief, client)


def review(topic, evidence, client):
    notes = "\n\n".join(f"## {area}\n{listing(facts)}" for area, facts in evidence.items())
    prompt = f"""Conduct a gap analysis on {topic}.

{notes}

Work from the question itself and challenge the requirements we set. Write `GAP: label | what to collect` for every significant area never tasked and every existing label, unaltered, with under two sources. Write NO GAPS if that applies."""
    reply = ask(client, HUB_MODEL, COORDINATOR, prompt)
    return {
        name.strip("* "): need
        for name, need in re.findall(r"(?m)^\W*GAP\W*:\s*(.+?)\s*\|\s*(.+)$", text_of(reply))
    }


def write_up(topic, evidence, client):
    prose = {}
    for area, facts in evidence.items():
        if not facts:
            continue
        notes = listing(facts)
        prompt = f"""As part of the assessment of {topic}, write a paragraph on {area} from this reporting:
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
