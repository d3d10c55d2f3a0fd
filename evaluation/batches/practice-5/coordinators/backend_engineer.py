# expect: pass
"""A backend engineer: Pydantic for every decision, prose for the sections."""

import logging
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import anthropic
from pydantic import BaseModel

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

COORDINATOR = """You coordinate a small research team. You decide how a request is divided and whether the results are good enough, but you do no searching yourself. Readers rely on the report to show the whole subject, so an overlooked area is the worst mistake you can make."""
RESEARCHER = """You are a web research subagent. Search for the assignment you are given and report specific facts, each with the URL of the page it came from. Aim for at least two independent sources. If the search finds nothing, return an empty list, because an invented citation is worse than a gap."""
WRITER = """You write sections of research reports from findings that others have collected. Keep figures exactly as given and add nothing from memory, since every sentence has to trace back to a source."""
THIN = "We need facts from at least two independent sources."
FAILURES = (anthropic.APIError, ValueError, KeyError, TypeError)


class Routing(BaseModel):
    is_simple_lookup: bool


class Plan(BaseModel):
    subtopics: list[str]


class ResearchItem(BaseModel):
    claim: str
    source_url: str


class Research(BaseModel):
    findings: list[ResearchItem]


class ReviewItem(BaseModel):
    subtopic: str
    status: Literal["well-covered", "partial", "missing"]
    gap: str


class Review(BaseModel):
    verdicts: list[ReviewItem]


def text_of(reply):
    return "".join(block.text for block in reply.content if block.type == "text")


def parsed(reply):
    if reply.parsed_output is None:
        raise ValueError("The reply held no structured result.")
    return reply.parsed_output


def urls(facts):
    return list(dict.fromkeys(url for _, url in facts))


def listing(facts):
    return "\n".join(f"- {claim} ({url})" for claim, url in facts) or "(no findings)"


def ask(client, model, system, prompt, **options):
    messages = [{"role": "user", "content": prompt}]
    send = client.messages.parse if "output_format" in options else client.messages.create
    for _ in range(4):
        reply = send(model=model, max_tokens=8000, system=system, messages=messages, **options)
        if reply.stop_reason != "pause_turn":
            return reply
        messages.append({"role": "assistant", "content": reply.content})
    raise ValueError("The conversation did not finish.")


def is_lookup(topic, client):
    prompt = f"""Decide whether this request is a simple lookup that one fact would answer, or a broad topic that needs a report. Go by what is being asked rather than by its length.

Request: {topic}"""
    reply = ask(client, HUB_MODEL, COORDINATOR, prompt, output_format=Routing)
    return parsed(reply).is_simple_lookup


def plan(topic, client):
    prompt = f"""Break this topic into six to eight subtopics that do not overlap. Each goes to a different researcher, so anything you leave out will not be looked at. Include emerging and disputed areas as well as the established ones, and keep the names short.

Topic: {topic}"""
    reply = ask(client, HUB_MODEL, COORDINATOR, prompt, output_format=Plan)
    return parsed(reply).subtopics


def gather_facts(brief, client):
    try:
        reply = ask(client, SPOKE_MODEL, RESEARCHER, brief, tools=[WEB_SEARCH], output_format=Research)
        facts = [(item.claim, item.source_url) for item in parsed(reply).findings]
        return [(claim, url) for claim, url in facts if url]
    except FAILURES as error:
        logging.warning("Research failed: %s", error)
        return []


def look_up(topic, client):
    return gather_facts(
        f"""Find the answer to this question and give its source. No background is needed.

{topic}""",
        client,
    )


def research(topic, area, held, gap, client):
    brief = f"""Research goal: {topic}
Your subtopic: {area}

Other researchers have the rest of the goal, so stay within your subtopic."""
    if gap:
        known = listing(held)
        brief += (
            "\n\n"
            + f"""This is a follow-up. We already have the following, so please look for different sources:
{known}

What is lacking: {gap}"""
        )
    return gather_facts(brief, client)


def review(topic, evidence, client):
    notes = "\n\n".join(f"## {area}\n{listing(facts)}" for area, facts in evidence.items())
    prompt = f"""Topic: {topic}

Findings so far:
{notes}

Assess coverage against the topic itself, because the plan may have been too narrow. Give a verdict for each area above under its existing name, and add any important area that nobody was assigned. Two or more sources is well-covered, one is partial and none is missing. Where there is a gap, say what it is."""
    reply = ask(client, HUB_MODEL, COORDINATOR, prompt, output_format=Review)
    return {item.subtopic: item.gap for item in parsed(reply).verdicts if item.status != "well-covered"}


def write_up(topic, evidence, client):
    prose = {}
    for area, facts in evidence.items():
        if not facts:
            continue
        notes = listing(facts)
        prompt = f"""The report is about {topic}. Write the section on {area} in one or two paragraphs, using only these findings:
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
