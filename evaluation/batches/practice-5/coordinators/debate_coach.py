# expect: pass
"""A developer for a debating society, who reviews as the opposing side would."""

import logging
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

COORDINATOR = """You coach a debate squad and coordinate its research. You divide a topic among the members and inspect the evidence file. Rounds are lost on the area nobody prepared, so look for that first."""
RESEARCHER = """You are a squad researcher cutting evidence cards from web searches. Format each as <card><fact>what the source establishes</fact><cite>its URL</cite></card>. Opponents can demand to see a source, so cite only what you found, and get cards from at least two. No evidence means no cards."""
WRITER = """You write topic briefs from evidence cards. Lay out what the cards show without arguing a side. A speaker must be able to back each sentence with a card."""
THIN = "We need cards from two different sources."
FAILURES = (anthropic.APIError, ValueError, KeyError, TypeError)


def text_of(reply):
    return "".join(block.text for block in reply.content if block.type == "text")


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
    prompt = f"""A squad member wants help with: {topic}

If they only need one fact checked, reply CARD. If it's a broad topic that needs a whole evidence file, reply FILE. Don't add anything else."""
    reply = ask(client, SPOKE_MODEL, COORDINATOR, prompt)
    return text_of(reply).strip(" \n*`\"'").lower().startswith("card")


def plan(topic, client):
    prompt = f"""We have to prepare on {topic}. List six to eight different areas that the topic takes in, so each member gets their own. Include the emerging and hotly contested ones, where opponents will try to surprise us. Just a numbered list of short names, please."""
    reply = ask(client, HUB_MODEL, COORDINATOR, prompt)
    return [name.strip("* ") for name in re.findall(r"(?m)^\s*(?:\d+[.)]|[-*])\s+(.+)$", text_of(reply))]


def gather_facts(brief, client):
    try:
        reply = ask(client, SPOKE_MODEL, RESEARCHER, brief, tools=[WEB_SEARCH])
        facts = [
            (tags("fact", item)[0], "".join(tags("cite", item)))
            for item in tags("card", text_of(reply))
            if tags("fact", item)
        ]
        return [(claim, url) for claim, url in facts if url]
    except FAILURES as error:
        logging.warning("Research failed: %s", error)
        return []


def look_up(topic, client):
    return gather_facts(f"""Find one card that answers this question: {topic}""", client)


def research(topic, area, held, gap, client):
    brief = f"""The squad's topic is {topic} and your area is {area}. Cut the best few cards you can on it, favouring ones with figures."""
    if gap:
        known = listing(held)
        brief += (
            "\n\n"
            + f"""These cards are in the file, so don't recut them:
{known}
Where we're exposed: {gap}"""
        )
    return gather_facts(brief, client)


def review(topic, evidence, client):
    notes = "\n\n".join(f"{area}:\n{listing(facts)}" for area, facts in evidence.items())
    prompt = f"""This is our file on {topic}.

{notes}

Look at it as an opponent who has studied the entire topic. For each major area we haven't prepared, and each of ours with fewer than two sources, write a line `WEAK: area | evidence to find`. Use our names for our areas. If you see no weakness, answer SOLID."""
    reply = ask(client, HUB_MODEL, COORDINATOR, prompt)
    return {
        name.strip("* "): need
        for name, need in re.findall(r"(?m)^\W*WEAK\W*:\s*(.+?)\s*\|\s*(.+)$", text_of(reply))
    }


def write_up(topic, evidence, client):
    prose = {}
    for area, facts in evidence.items():
        if not facts:
            continue
        notes = listing(facts)
        prompt = f"""Brief the squad on {area}, as part of the topic {topic}. Keep it to a paragraph that uses these cards:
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


def deepen(topic, evidence, todo, budget, client):
    merged = dict(evidence)
    for area, gap in todo.items():
        held = evidence.get(area, [])
        merged[area] = list(dict.fromkeys(held + research(topic, area, held, gap, client)))
    if merged == evidence:  # the round added nothing, so another would not either
        return merged
    gaps = review(topic, merged, client)
    merged |= {area: [] for area in gaps if area not in merged}
    weak = {area: gaps.get(area) or THIN for area in merged if len(urls(merged[area])) < 2}
    return deepen(topic, merged, weak, budget - 1, client) if weak and budget else merged


def coordinator(topic, client):
    if is_lookup(topic, client):
        facts = look_up(topic, client)
        return assemble(topic, {"Answer": facts}, {})
    evidence = deepen(topic, {}, dict.fromkeys(plan(topic, client), ""), 2, client)
    return assemble(topic, evidence, write_up(topic, evidence, client))
