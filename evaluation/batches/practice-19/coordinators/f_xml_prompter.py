# expect: pass
"""A prompt engineer: XML tags everywhere."""

import html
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

LEAD = "You are an expert research coordinator. Your subagents see only what you send them, and your reader depends on you for breadth and honest sourcing."
ROUTE = "<query>{}</query>\n\nDecide how much work this query deserves. Put <route>lookup</route> if a single fact answers it, or <route>research</route> if it is a broad topic."
PLAN = "<topic>{}</topic>\n\nBreak the topic into six to ten distinct subtopics that together cover all of it, including emerging and disputed areas. Wrap each short name in <subtopic></subtopic> tags."
AUDIT = "<topic>{}</topic>\n<already_researched>\n{}\n</already_researched>\n\nWhat would a domain expert say is missing, including emerging and disputed areas? Wrap the short name of each missing area in <gap></gap> tags. Use no gap tags if nothing is missing."
SEARCH = """<goal>{}</goal>
<assignment>{}</assignment>
{}
Research your assignment. Report each finding like this:
<finding><claim>one sentence</claim><url>source URL</url><date>publication date</date></finding>
If you find nothing, say so and use no tags."""


def tags(name, text):
    return [html.unescape(m.strip()) for m in re.findall(rf"<{name}>(.*?)</{name}>", text, re.S)]


def xml(fs):
    return "\n".join(
        f"<finding><claim>{f.claim}</claim><url>{f.source_url}</url><date>{f.date}</date></finding>"
        for f in fs
    )


def status(fs):
    return {0: "missing", 1: "partial"}.get(len({f.source_url for f in fs}), "well-covered")


def coordinator(topic, client):
    found, notes = {}, []

    def say(label, agent):
        try:
            return run_agent(agent, client)
        except (anthropic.APIError, BadReply) as e:
            notes.append(f"{label} failed with {type(e).__name__}.")
            return ""

    def search(name):
        fs = list(found.get(name, []))
        known = (
            f"<already_known>\n{xml(fs)}\n</already_known>\nThese rest on one source, so look for others."
            if fs
            else ""
        )
        for block in tags(
            "finding",
            say(
                name,
                new_agent(
                    "You are a meticulous web research subagent.",
                    SEARCH.format(topic, name, known),
                    [WEB_SEARCH],
                ),
            ),
        ):
            claim, url, date = ((tags(t, block) or [""])[0] for t in ("claim", "url", "date"))
            if url.startswith("http") and (f := Finding(claim=claim, source_url=url, date=date)) not in fs:
                fs.append(f)
        return name, fs

    def fan(names):
        with ThreadPoolExecutor(6) as pool:
            found.update(list(pool.map(search, list(dict.fromkeys(names))[:12])))

    if tags("route", say("Routing", new_agent(LEAD, ROUTE.format(topic))))[-1:] == ["lookup"]:
        fan([topic])
        return report_of(
            topic, sections_of(" ".join(notes), found), {topic: "well-covered" if found[topic] else "missing"}
        )
    fan(tags("subtopic", say("Planning", new_agent(LEAD, PLAN.format(topic), model=HUB_MODEL))) or [topic])
    fan(
        g
        for g in tags(
            "gap", say("Review", new_agent(LEAD, AUDIT.format(topic, "\n".join(found)), model=HUB_MODEL))
        )
        if g not in found
    )
    fan(n for n in found if status(found[n]) != "well-covered")
    text = say(
        "Synthesis",
        new_agent(
            "You are a synthesis subagent who never goes beyond the evidence.",
            f"<goal>{topic}</goal>\n<findings>\n{xml(sum(found.values(), []))}\n</findings>\nWrite a summary, including any conflicts between sources, inside <summary></summary> tags.",
        ),
    )
    cov = {n: status(fs) for n, fs in found.items()}
    notes += [f"{n} is {s}." for n, s in cov.items() if s != "well-covered"]
    return report_of(
        topic,
        sections_of((tags("summary", text) or [text])[0], found)
        + ([Section(title="Gaps", text=" ".join(notes))] if notes else []),
        cov,
    )
