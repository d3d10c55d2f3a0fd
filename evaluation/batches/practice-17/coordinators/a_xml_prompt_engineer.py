# expect: pass
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

LEAD = "You are the coordinator of a team of research subagents. Your reports are valued for being complete and honest about what is unknown."
ROUTE = """<query>{topic}</query>

Decide whether this query is a lookup (one fact) or research (a broad topic). Put the single word lookup or research in <route> tags."""
PLAN = """<topic>{topic}</topic>

Decompose this topic into 5-9 non-overlapping subtopics that cover it fully, including emerging and disputed areas.
Think briefly in <scratchpad> tags, then put each short name in its own <subtopic> tag."""
REVIEW = """<topic>{topic}</topic>
<researched>
{done}
</researched>

Which areas of the topic are absent from the researched list? Consider emerging and disputed areas.
Put each short name in its own <gap> tag. If nothing is absent, write no gap tags."""
SEARCH = """<goal>{topic}</goal>
<subtopic>{sub}</subtopic>
{known}
Search the web on your subtopic. Format every finding exactly like this:
<finding><claim>one sentence</claim><url>source URL</url><date>publication date</date></finding>"""


def tags(name, text):
    return [m.strip() for m in re.findall(rf"<{name}>(.*?)</{name}>", text, re.S)]


def as_xml(found):
    return "\n".join(
        f"<finding><claim>{f.claim}</claim><url>{f.source_url}</url><date>{f.date}</date></finding>"
        for f in found
    )


def rate(found):
    n = len({f.source_url for f in found})
    return "well-covered" if n > 1 else "partial" if n else "missing"


def coordinator(topic, client):
    notes, book = [], {}

    def say(system, prompt, tools=(), model=SPOKE_MODEL):
        try:
            return run_agent(new_agent(system, prompt, list(tools), model), client)
        except (anthropic.APIError, BadReply) as e:
            notes.append(f"A task failed: {e}")
            return ""

    def search(sub):
        old = book.get(sub, [])
        known = (
            f"<already_known>\n{as_xml(old)}\n</already_known>\nWe need additional sources beyond these.\n"
            if old
            else ""
        )
        raw = say(
            "You are a meticulous web search subagent.",
            SEARCH.format(topic=topic, sub=sub, known=known),
            [WEB_SEARCH],
        )
        new = [
            Finding(claim=tags("claim", x)[0], source_url=tags("url", x)[0], date="".join(tags("date", x)))
            for x in tags("finding", raw)
            if tags("claim", x) and any(tags("url", x))
        ]
        return old + [f for f in new if f not in old]

    summary = ""
    if [r.lower() for r in tags("route", say(LEAD, ROUTE.format(topic=topic)))] == ["lookup"]:
        book[topic] = search(topic)
        coverage = {topic: "well-covered" if book[topic] else "missing"}
    else:
        todo = list(
            dict.fromkeys(tags("subtopic", say(LEAD, PLAN.format(topic=topic), model=HUB_MODEL)))
        ) or [topic]
        for rounds_left in (2, 1, 0):
            size = sum(map(len, book.values()))
            with ThreadPoolExecutor(8) as pool:
                book.update(zip(todo, list(pool.map(search, todo))))
            if not rounds_left or size == sum(map(len, book.values())):
                break
            gaps = tags("gap", say(LEAD, REVIEW.format(topic=topic, done="\n".join(book)), model=HUB_MODEL))
            todo = [s for s in book if rate(book[s]) != "well-covered"] + [
                g for g in gaps if g.lower() not in map(str.lower, book)
            ][: max(0, 12 - len(book))]
        coverage = {s: rate(f) for s, f in book.items()}
        if any(book.values()):
            raw = say(
                "You are a synthesis subagent. You never go beyond the findings.",
                f"<goal>{topic}</goal>\n<findings>\n{as_xml(sum(book.values(), []))}\n</findings>\n\nWrite a summary in <summary> tags. Mention any conflicts between sources.",
            )
            summary = "\n".join(tags("summary", raw)) or raw
    notes += [f"{s} is {c}." for s, c in coverage.items() if c != "well-covered"]
    return report_of(
        topic,
        sections_of(summary, book) + ([Section(title="Gaps", text="\n".join(notes))] if notes else []),
        coverage,
    )
