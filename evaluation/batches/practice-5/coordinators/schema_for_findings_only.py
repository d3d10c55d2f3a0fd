# expect: pass
"""The notebook's parse call for search, plain text for all the hub's decisions."""

import re

import anthropic
from pydantic import BaseModel

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Report, Section


class Finding(BaseModel):
    claim: str
    source_url: str
    date: str


class Findings(BaseModel):
    findings: list[Finding]


HUB_PROMPT = "You are the coordinator. You divide topics among subagents and judge what they bring back."


def plain(client, prompt, system=HUB_PROMPT, model=HUB_MODEL):
    reply = client.messages.create(
        model=model, max_tokens=4000, system=system, messages=[{"role": "user", "content": prompt}]
    )
    return "".join(b.text for b in reply.content if b.type == "text").strip()


def as_list(text):
    return [
        re.sub(r"^(\d+[.)]|[-*])\s*", "", x.strip())
        for x in text.splitlines()
        if x.strip() and x.strip(" .").lower() != "none"
    ]


def show(found):
    return "\n".join(f"{f.claim} ({f.source_url})" for f in found)


def search(topic, subtopic, client, known=None):
    brief = f"Research goal: {topic}\nYour subtopic: {subtopic}"
    if known is not None:
        brief += f"\nKnown:\n{show(known)}\nGap: fewer than two sources so far"
    try:
        reply = client.messages.parse(
            model=SPOKE_MODEL,
            max_tokens=4000,
            system="You are a web search subagent.",
            messages=[{"role": "user", "content": brief}],
            tools=[WEB_SEARCH],
            output_format=Findings,
        )
    except (anthropic.APIError, ValueError):
        return []
    return reply.parsed_output.findings if reply.parsed_output else []


def coordinator(topic, client):
    lookup = plain(
        client,
        f"True or False: this query asks for just one fact.\nQuery: {topic}\nReply with only True or False.",
        model=SPOKE_MODEL,
    ).startswith("True")
    plan = (
        [topic]
        if lookup
        else as_list(
            plain(
                client,
                f"Divide this topic into at least five subtopics that do not overlap. Include emerging and disputed areas. Write only the names, one on each line.\nTopic: {topic}",
            )
        )
    )
    found = {s: search(topic, s, client) for s in plan}

    def sources(s):
        return sorted({f.source_url for f in found[s]})

    for _ in range(0 if lookup else 2):
        text = "\n\n".join(f"Subtopic: {s}\n{show(f)}" for s, f in found.items())
        for s in as_list(
            plain(
                client,
                f"Topic: {topic}\n\n{text}\n\nJudge this against the topic itself. Write only the names of the major areas that nobody was assigned, one on each line, or the word None.",
            )
        ):
            found.setdefault(s, [])
        gaps = [s for s in found if len(sources(s)) < 2]
        if not gaps:
            break
        for s in gaps:
            found[s] += search(topic, s, client, found[s])
    sections = []
    for s in filter(sources, found):
        try:
            text = (
                show(found[s])
                if lookup
                else plain(
                    client,
                    f"Research goal: {topic}\nYour subtopic: {s}\nFindings:\n{show(found[s])}",
                    "You are an analysis subagent. Explain what the findings show, keeping the details.",
                    SPOKE_MODEL,
                )
            )
        except anthropic.APIError:
            text = show(found[s])
        sections.append(Section(title=s, text=text, sources=sources(s)))
    coverage = {s: ["missing", "partial", "well-covered"][min(len(sources(s)), 2)] for s in found}
    return Report(
        topic=topic,
        sections=sections,
        coverage=coverage,
        completeness=list(coverage.values()).count("well-covered") / len(coverage),
    )
