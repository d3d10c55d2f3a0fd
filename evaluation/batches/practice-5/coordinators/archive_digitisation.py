# expect: pass
"""A digital archivist: finding aids, with tagged replies throughout."""

import logging
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

COORDINATOR = """You coordinate the compilation of research dossiers for an archive. You arrange a subject into series and survey what has been gathered. Every collection has silences, and part of your work is to notice and name them."""
RESEARCHER = """You search the web for material to add to a dossier. Describe each item as <item><content>the fact it records</content><location>its URL</location></item>. An item without a true location is useless to later researchers, so include only what you retrieved. Gather from more than one origin, and list no items if none exist."""
WRITER = """You write the scope note that introduces a dossier. Tell the reader what the material shows, series by series. Describe only what is there."""
THIN = "Material from two origins is wanted."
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
    prompt = f"""A reading room request says: {topic}

We answer single-fact queries on the spot and compile dossiers for broad subjects. Say which applies with <handling>query</handling> or <handling>dossier</handling>."""
    reply = ask(client, SPOKE_MODEL, COORDINATOR, prompt)
    return "query" in tags("handling", text_of(reply).lower())


def plan(topic, client):
    prompt = f"""Propose an arrangement for a dossier on {topic}, as six to eight thematic series in which nothing would be filed twice. Recent and contested areas tend to be under-collected, so provide for them. Enclose each short title in <series></series>."""
    reply = ask(client, HUB_MODEL, COORDINATOR, prompt)
    return tags("series", text_of(reply))


def gather_facts(brief, client):
    try:
        reply = ask(client, SPOKE_MODEL, RESEARCHER, brief, tools=[WEB_SEARCH])
        facts = [
            (tags("content", item)[0], "".join(tags("location", item)))
            for item in tags("item", text_of(reply))
            if tags("content", item)
        ]
        return [(claim, url) for claim, url in facts if url]
    except FAILURES as error:
        logging.warning("Research failed: %s", error)
        return []


def look_up(topic, client):
    return gather_facts(f"""Please locate an item that answers this reader's query: {topic}""", client)


def research(topic, area, held, gap, client):
    brief = f"""This dossier documents {topic}. Please search for material on {area}, the series entrusted to you."""
    if gap:
        known = listing(held)
        brief += (
            "\n\n"
            + f"""The series already contains:
{known}
Additions are sought for this reason: {gap}"""
        )
    return gather_facts(brief, client)


def review(topic, evidence, client):
    notes = "\n\n".join(
        f'<area name="{area}">\n{listing(facts)}\n</area>' for area, facts in evidence.items()
    )
    prompt = f"""Survey the holdings on {topic}.

{notes}

Consider the subject in full, since our arrangement may have built in its own silences. Note each important area without a series, and each series with fewer than two sources, as <lacuna><series>title</series><sought>what to collect</sought></lacuna>. Retain established titles. Note none if the holdings are representative."""
    reply = ask(client, HUB_MODEL, COORDINATOR, prompt)
    return {
        tags("series", item)[0]: "".join(tags("sought", item))
        for item in tags("lacuna", text_of(reply))
        if tags("series", item)
    }


def write_up(topic, evidence, client):
    if not any(evidence.values()):
        return {}
    notes = "\n\n".join(
        f'<area name="{area}">\n{listing(facts)}\n</area>' for area, facts in evidence.items() if facts
    )
    prompt = f"""Compose the scope note for the dossier on {topic}, summarising the main facts in one or two paragraphs.

{notes}"""
    try:
        text = text_of(ask(client, SPOKE_MODEL, WRITER, prompt))
    except FAILURES as error:
        logging.warning("Writing failed, so the findings go out as they are: %s", error)
        return {}
    return {"Overview": text}


def assemble(topic, evidence, prose):
    sections = [
        dict(title=area, text=" ".join(claim for claim, _ in facts), sources=urls(facts))
        for area, facts in evidence.items()
        if facts
    ]
    if prose.get("Overview"):
        sections.insert(
            0, dict(title="Overview", text=prose["Overview"], sources=urls(sum(evidence.values(), [])))
        )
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
