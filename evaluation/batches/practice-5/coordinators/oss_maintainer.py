# expect: pass
"""An open-source maintainer: simple text formats that are easy to read in logs."""

import logging
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Report, Section

COORDINATOR = """You are the coordinator in a command-line research tool. You break requests into tasks for subagents and review what they send back. Your replies are read by small regular expressions, so please follow the requested layout closely."""
RESEARCHER = """You are the tool's search subagent. Look the task up on the web and print each fact on its own line, followed by a space, a vertical bar, a space and the source URL. Please use more than one site. Broken links get reported as bugs, so print only URLs from your results, or "no results" if you had none."""
WRITER = """You are the tool's formatter, which turns collected facts into a Markdown document. Keep the meaning of every fact and contribute none of your own. Users diff your output against the raw notes."""
THIN = "Fewer than two sites are cited."
FAILURES = (anthropic.APIError, ValueError, KeyError, TypeError)


def text_of(reply):
    return "".join(block.text for block in reply.content if block.type == "text")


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
    prompt = f"""The tool was invoked with: {topic}

Print "answer" if this is a narrow question with one factual answer, or "report" if it is a wide subject. Print nothing else, as the word selects a code path."""
    reply = ask(client, SPOKE_MODEL, COORDINATOR, prompt)
    return text_of(reply).strip(" \n*`\"'").lower().startswith("answer")


def plan(topic, client):
    prompt = f"""Please split "{topic}" into at least six research tasks that don't duplicate one another. A common complaint is that reports only cover the well-known parts, so include experimental and disputed areas. Print a bullet list of brief area names with no introduction."""
    reply = ask(client, HUB_MODEL, COORDINATOR, prompt)
    return [name.strip("* ") for name in re.findall(r"(?m)^\s*(?:\d+[.)]|[-*])\s+(.+)$", text_of(reply))]


def gather_facts(brief, client):
    try:
        reply = ask(client, SPOKE_MODEL, RESEARCHER, brief, tools=[WEB_SEARCH])
        facts = re.findall(r"(?m)^[-* ]*(.+?)\s*\|\s*<?(https?://[^\s|>]+)", text_of(reply))
        return [(claim, url) for claim, url in facts if url]
    except FAILURES as error:
        logging.warning("Research failed: %s", error)
        return []


def look_up(topic, client):
    return gather_facts(f"""The user asked "{topic}". Print the answer as one fact line.""", client)


def research(topic, area, held, gap, client):
    brief = f"""The user is researching "{topic}". This task covers "{area}" and nothing else. You have no other context, so search from scratch."""
    if gap:
        known = listing(held)
        brief += (
            "\n\n"
            + f"""This task has been reopened. Existing notes:
{known}
Reason for reopening: {gap}"""
        )
    return gather_facts(brief, client)


def review(topic, evidence, client):
    notes = "\n\n".join(f"{area}:\n{listing(facts)}" for area, facts in evidence.items())
    prompt = f"""Please review these notes on "{topic}" before we publish.

{notes}

Review against the subject and not just the task list, which may have holes. For each major area that's absent, or listed with under two sources, print `TODO: area | what to search for`. Spell listed areas exactly as they appear. Print LGTM if no changes are needed."""
    reply = ask(client, HUB_MODEL, COORDINATOR, prompt)
    return {
        name.strip("* "): need
        for name, need in re.findall(r"(?m)^\W*TODO\W*:\s*(.+?)\s*\|\s*(.+)$", text_of(reply))
    }


def write_up(topic, evidence, client):
    if not any(evidence.values()):
        return {}
    notes = "\n\n".join(f"{area}:\n{listing(facts)}" for area, facts in evidence.items() if facts)
    prompt = f"""Format these notes on "{topic}" as a document. Use `## Area name` for each area, without rewording it, and a paragraph beneath.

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
