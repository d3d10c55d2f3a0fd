# expect: pass
import re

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

EDITOR = "You are the editor who coordinates a desk of researchers. You assign the angles, and you don't run a piece with holes in it."
REPORTER = "You are a reporter doing web research. Nothing goes in your notes unless you can source it."
REWRITE = "You are on the rewrite desk. You combine reporters' notes and add nothing of your own."


def labelled(label, copy):
    return [x.strip() for x in re.findall(rf"^\W*{label}:\s*(.+)$", copy.replace("**", ""), re.M | re.I)]


def coordinator(topic, client):
    notebook, corrections = {}, []

    def send(agent):
        try:
            return run_agent(agent, client)
        except (anthropic.APIError, BadReply) as snag:
            corrections.append(f"One assignment failed ({type(snag).__name__}).")
            return ""

    def notes(angle):
        return "\n".join(f"{f.claim} ({f.source_url}, {f.date})" for f in notebook[angle])

    def assign(angle):
        filed = notebook.setdefault(angle, [])
        memo = f"The story: {topic}\nYour angle: {angle}\n\nFile each fact as three lines, with a blank line between facts:\nFACT: what you learned\nSOURCE: the URL\nDATE: when it was published"
        if filed:
            memo += (
                f"\n\nWe have this already, but it's single-sourced. Get me a second source.\n{notes(angle)}"
            )
        for item in re.split(r"(?=FACT:)", send(new_agent(REPORTER, memo, [WEB_SEARCH]))):
            fact, url = (
                labelled("FACT", item),
                re.search(r"https?://[^\s)>\]]+", " ".join(labelled("SOURCE", item))),
            )
            if fact and url:
                f = Finding(claim=fact[0], source_url=url[0], date="".join(labelled("DATE", item)[:1]))
                if f not in filed:
                    filed.append(f)

    sourced = lambda angle: len({f.source_url for f in notebook[angle]})
    call = send(
        new_agent(
            EDITOR,
            f"This just came in: {topic}\n\nIs it a quick fact check or a full feature? Reply with one line, 'CALL: fact' or 'CALL: feature'.",
        )
    )
    brief = any(c.lower().startswith("fact") for c in labelled("CALL", call))
    lede = ""
    if brief:
        assign(topic)
    else:
        budget = send(
            new_agent(
                EDITOR,
                f"We're doing a feature on {topic}. Split it into five to ten subtopics that tell the whole story, the emerging and the disputed included. One per line, a few words each, starting with 'ANGLE:'.",
                model=HUB_MODEL,
            )
        )
        for angle in dict.fromkeys(labelled("ANGLE", budget) or [topic]):
            assign(angle)
        holes = send(
            new_agent(
                EDITOR,
                f"The story: {topic}\nWe've covered: {'; '.join(notebook)}\n\nWhat did we miss, emerging and disputed areas included? One per line, a few words each, starting with 'HOLE:'. If nothing, say 'Run it.'",
                model=HUB_MODEL,
            )
        )
        for angle in labelled("HOLE", holes)[:8]:
            if angle.lower() not in map(str.lower, notebook):
                assign(angle)
        for angle in notebook:
            if sourced(angle) < 2:
                assign(angle)
        lede = send(
            new_agent(
                REWRITE,
                f"The story: {topic}\nWrite a tight summary from these notes. If sources disagree, say so.\n\n"
                + "\n\n".join(f"{a}\n{notes(a)}" for a in notebook),
            )
        )
    coverage = {
        a: "missing" if not sourced(a) else "well-covered" if brief or sourced(a) > 1 else "partial"
        for a in notebook
    }
    corrections += [f"{a}: {s}." for a, s in coverage.items() if s != "well-covered"]
    piece = sections_of(lede, notebook)
    if corrections:
        piece.append(Section(title="Gaps", text=" ".join(dict.fromkeys(corrections))))
    return report_of(topic, piece, coverage)
