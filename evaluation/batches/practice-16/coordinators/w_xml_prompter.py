# expect: pass
import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape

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

LEAD = """You are an expert research lead coordinating a team of subagents. The reader will make decisions from
your report, so breadth and honesty about gaps matter more than polish."""

TRIAGE = """<query>{topic}</query>

Decide whether this query asks for a single fact or calls for broad research. Think it over in <reasoning> tags,
then put either "lookup" or "research" in <verdict> tags."""

PLAN = """<topic>{topic}</topic>

Break the topic into at least five non-overlapping subtopics. Together they should span the whole topic, including
emerging and disputed areas, because anything you leave out will never be researched.
Put each short name in its own <subtopic> tag."""

SEARCH = """<goal>{topic}</goal>
<assignment>{name}</assignment>
{known}
Search the web for your assignment. Report each finding like this:
<finding><claim>one sentence</claim><url>source URL</url><date>publication date</date></finding>
If there are no sources, say so rather than guessing."""

REVIEW = """<topic>{topic}</topic>
<researched>
{names}
</researched>

Compare the researched list with the topic as a whole, emerging and disputed areas included. Put the short name of
each area that is absent in its own <gap> tag. If there are none, reply <complete/>."""


def tags(name, text):
    return [unescape(m.strip()) for m in re.findall(rf"<{name}>(.*?)</{name}>", text, re.S)]


def coordinator(topic, client):
    notes, errors = {}, set()

    def complete(*args, **kwargs):
        try:
            return run_agent(new_agent(*args, **kwargs), client)
        except (anthropic.APIError, BadReply) as e:
            errors.add(f"A subagent call failed: {e}")
            return ""

    def as_xml(name):
        return "\n".join(
            f"<finding><claim>{f.claim}</claim><url>{f.source_url}</url><date>{f.date}</date></finding>"
            for f in notes[name]
        )

    def search(name):
        known = (
            f"<already_known>\n{as_xml(name)}\n</already_known>\nWe need further, independent sources.\n"
            if notes[name]
            else ""
        )
        added = 0
        for block in tags(
            "finding",
            complete(
                "You are a meticulous web research subagent.",
                SEARCH.format(topic=topic, name=name, known=known),
                [WEB_SEARCH],
            ),
        ):
            claim, url, date = ((tags(t, block) or [""])[0] for t in ("claim", "url", "date"))
            f = Finding(claim=claim, source_url=url, date=date)
            if claim and url and f not in notes[name]:
                notes[name].append(f)
                added += 1
        return added

    def rating(name):
        return ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in notes[name]}))]

    summary = ""
    if "lookup" in "".join(tags("verdict", complete(LEAD, TRIAGE.format(topic=topic)))).lower():
        notes[topic] = []
        coverage = {topic: "well-covered" if search(topic) else "missing"}
    else:
        notes.update(
            {
                n: []
                for n in tags("subtopic", complete(LEAD, PLAN.format(topic=topic), model=HUB_MODEL))[:12]
                or [topic]
            }
        )
        for step in range(3):
            if step:
                for gap in tags(
                    "gap", complete(LEAD, REVIEW.format(topic=topic, names="\n".join(notes)), model=HUB_MODEL)
                )[:6]:
                    if gap.lower() not in map(str.lower, notes):
                        notes[gap] = []
            with ThreadPoolExecutor(6) as pool:
                if not sum(pool.map(search, [n for n in notes if rating(n) != "well-covered"])) and step:
                    break
        coverage = {n: rating(n) for n in notes}
        draft = complete(
            "You are a synthesis subagent.",
            "<findings>\n"
            + "\n".join(map(as_xml, notes))
            + f"\n</findings>\n<goal>{topic}</goal>\nWrite a summary in <summary> tags. Mention any conflicts between sources.",
        )
        summary = (tags("summary", draft) or [draft])[0]
    gaps = [f"{n}: {s}" for n, s in coverage.items() if s != "well-covered"] + sorted(errors)
    return report_of(
        topic,
        sections_of(summary, notes) + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []),
        coverage,
    )
