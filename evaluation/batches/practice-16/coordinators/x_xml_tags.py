# expect: pass
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

LEAD = "You are an expert research lead who coordinates a team of subagents."
TRIAGE = """<query>{topic}</query>

Decide whether the query is chat (no research needed), simple (one fact answers it) or complex (a broad topic).
Think briefly in <thinking> tags, then put just the label in <category> tags."""
PLAN = """<topic>{topic}</topic>

Break the topic into 6-9 non-overlapping subtopics that together cover all of it. Include emerging and disputed areas.
Put each short name in its own <subtopic> tag."""
SEARCH = """<goal>{topic}</goal>
<assignment>{sub}</assignment>
{known}
Research your assignment. Format each result like this:
<finding><claim>one sentence</claim><url>source URL</url><date>publication date</date></finding>
If you find nothing, output <no_results/>."""
REVIEW = """<topic>{topic}</topic>
<researched>
{done}
</researched>

Which major areas of the topic, including emerging or disputed ones, have not been researched? Put each short name in a <gap> tag. If there are none, output no tags."""


def tags(name, text):
    return [m.strip() for m in re.findall(rf"<{name}>(.*?)</{name}>", text, re.S)]


def first(name, text):
    return (tags(name, text) or [""])[0]


def to_xml(fs):
    return "\n".join(
        f"<finding><claim>{f.claim}</claim><url>{f.source_url}</url><date>{f.date}</date></finding>"
        for f in fs
    )


def coordinator(topic, client):
    found, errors, summary = {}, {}, ""

    def claude(label, *a, **k):
        try:
            return run_agent(new_agent(*a, **k), client)
        except (anthropic.APIError, BadReply) as e:
            errors[label] = e
            return ""

    def search(sub):
        known = (
            f"<already_known>\n{to_xml(found[sub])}\n</already_known>\nWe need sources other than these.\n"
            if found[sub]
            else ""
        )
        for x in tags(
            "finding",
            claude(
                sub,
                "You are a careful web researcher.",
                SEARCH.format(topic=topic, sub=sub, known=known),
                [WEB_SEARCH],
            ),
        ):
            f = Finding(claim=first("claim", x), source_url=first("url", x), date=first("date", x))
            if f.source_url and f not in found[sub]:
                found[sub].append(f)

    def rate(sub):
        n = len({f.source_url for f in found[sub]})
        return "well-covered" if n >= (1 if kind == "simple" else 2) else "partial" if n else "missing"

    kind = first("category", claude("triage", LEAD, TRIAGE.format(topic=topic))).lower()
    if kind == "chat":
        return report_of(topic, [Section(title="Reply", text=claude("reply", LEAD, topic))], {})
    if kind == "simple":
        found[topic] = []
        search(topic)
    else:
        found.update(
            {
                s: []
                for s in tags("subtopic", claude("plan", LEAD, PLAN.format(topic=topic), model=HUB_MODEL))[
                    :10
                ]
                or [topic]
            }
        )
        for i in range(3):
            if i:
                for g in tags(
                    "gap",
                    claude(
                        "review", LEAD, REVIEW.format(topic=topic, done="\n".join(found)), model=HUB_MODEL
                    ),
                ):
                    if g.lower() not in map(str.lower, found) and len(found) < 12:
                        found[g] = []
            todo = [s for s in found if rate(s) != "well-covered" and s not in errors]
            if not todo:
                break
            with ThreadPoolExecutor(8) as pool:
                list(pool.map(search, todo))
        out = claude(
            "synthesis",
            "You synthesize research findings faithfully.",
            f"<findings>\n{to_xml(sum(found.values(), []))}\n</findings>\n\nWrite a cited summary on {topic} inside <summary> tags. Point out any conflicts between sources.",
        )
        summary = first("summary", out) or out
    coverage = {s: rate(s) for s in found}
    gaps = [f"{s}: {c}" for s, c in coverage.items() if c != "well-covered"] + [
        f"{s} failed: {e}" for s, e in errors.items()
    ]
    return report_of(
        topic,
        sections_of(summary, found) + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []),
        coverage,
    )
