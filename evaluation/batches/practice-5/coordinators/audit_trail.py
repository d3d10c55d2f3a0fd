# expect: pass
"""An internal audit engineer who records decisions and evidence through tools."""

import logging
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Report, Section

COORDINATOR = """You are the lead coordinating a research engagement. You set its scope, assign fieldwork and review the working papers. Decisions must leave a trail, so use the recording tool whenever one is provided."""
RESEARCHER = """You perform fieldwork by searching the web. When finished, log your evidence with the log_evidence tool, giving each fact and the URL you inspected. A reviewer should be able to repeat your work, so log nothing that you haven't seen. Seek two sources or more, and log an empty list if there are none."""
WRITER = """You write management summaries from working papers. Every statement must be supported by the papers in front of you. Be concise and avoid implying more assurance than they give."""
THIN = "Evidence from two sources has not been obtained."
FAILURES = (anthropic.APIError, ValueError, KeyError, TypeError)


PLAN_TOOL = {
    "name": "log_scope",
    "description": "Hand in the finished list of research areas.",
    "input_schema": {
        "type": "object",
        "properties": {"scope_areas": {"type": "array", "items": {"type": "string"}}},
        "required": ["scope_areas"],
        "additionalProperties": False,
    },
}


RESEARCH_TOOL = {
    "name": "log_evidence",
    "description": "Hand in your findings once the research is finished. The list may be empty.",
    "input_schema": {
        "type": "object",
        "properties": {
            "evidence": {
                "type": "array",
                "items": {
                    "type": "object",
                    "properties": {"fact": {"type": "string"}, "url": {"type": "string"}},
                    "required": ["fact", "url"],
                    "additionalProperties": False,
                },
            }
        },
        "required": ["evidence"],
        "additionalProperties": False,
    },
}


REVIEW_TOOL = {
    "name": "log_review_points",
    "description": "Hand in the result of the coverage review.",
    "input_schema": {
        "type": "object",
        "properties": {
            "points": {
                "type": "array",
                "items": {
                    "type": "object",
                    "properties": {"scope_area": {"type": "string"}, "point": {"type": "string"}},
                    "required": ["scope_area", "point"],
                    "additionalProperties": False,
                },
            }
        },
        "required": ["points"],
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
    prompt = f"""Request received: {topic}

Determine the level of work needed. Answer ENQUIRY if confirming one fact will satisfy it, or ENGAGEMENT if it is a broad subject. Give that word alone."""
    reply = ask(client, SPOKE_MODEL, COORDINATOR, prompt)
    return text_of(reply).strip(" \n*`\"'").lower().startswith("enquiry")


def plan(topic, client):
    prompt = f"""Set the scope of research into {topic}. Define six to eight separate scope areas with short titles. Completeness is the main risk, so extend it to emerging and contested areas. Record the result with log_scope."""
    reply = ask(client, HUB_MODEL, COORDINATOR, prompt, tools=[PLAN_TOOL])
    return handed_in(reply, PLAN_TOOL)["scope_areas"]


def gather_facts(brief, client):
    try:
        reply = ask(client, SPOKE_MODEL, RESEARCHER, brief, tools=[WEB_SEARCH, RESEARCH_TOOL])
        facts = [(item["fact"], item["url"]) for item in handed_in(reply, RESEARCH_TOOL)["evidence"]]
        return [(claim, url) for claim, url in facts if url]
    except FAILURES as error:
        logging.warning("Research failed: %s", error)
        return []


def look_up(topic, client):
    return gather_facts(f"""Confirm the answer to this enquiry by searching, and log it: {topic}""", client)


def research(topic, area, held, gap, client):
    brief = f"""The engagement examines {topic}. Your fieldwork is limited to {area}. Obtain sufficient evidence on it and log the results."""
    if gap:
        known = listing(held)
        brief += (
            "\n\n"
            + f"""Evidence brought forward:
{known}
Review point to be cleared: {gap}"""
        )
    return gather_facts(brief, client)


def review(topic, evidence, client):
    notes = "\n\n".join(
        f'<area name="{area}">\n{listing(facts)}\n</area>' for area, facts in evidence.items()
    )
    prompt = f"""Review the working papers on {topic}.

{notes}

Test completeness from the subject to the papers, since starting from our scope would not reveal an omission. Use log_review_points for each major area outside the scope and each scope area, title unchanged, with under two sources. Log an empty list if you have no points."""
    reply = ask(client, HUB_MODEL, COORDINATOR, prompt, tools=[REVIEW_TOOL])
    return {item["scope_area"]: item["point"] for item in handed_in(reply, REVIEW_TOOL)["points"]}


def write_up(topic, evidence, client):
    if not any(evidence.values()):
        return {}
    notes = "\n\n".join(
        f'<area name="{area}">\n{listing(facts)}\n</area>' for area, facts in evidence.items() if facts
    )
    prompt = f"""Prepare a one-paragraph management summary on {topic} that addresses each scope area.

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
