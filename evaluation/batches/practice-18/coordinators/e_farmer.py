# expect: pass
"""Farmer: work each field until it yields or plainly won't."""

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

GAFFER = "You're the coordinator of a small research team. See that all the ground gets covered and nothing is made up."


def tally(crop):
    return "\n".join(f"{f.claim} ({f.source_url}, {f.date})" for f in crop)


def weigh(crop):
    return len({f.source_url for f in crop})


def coordinator(topic, client):
    diary, barn = [], {}

    def send(job, *a, **k):
        try:
            said = run_agent(new_agent(*a, **k), client)
            diary.append((job, ""))
            return said
        except (anthropic.APIError, BadReply) as e:
            diary.append((job, repr(e)))
            return ""

    def work(field, passes=3):
        crop = []
        for go in range(passes):
            note = f"We want to find out about {topic}.\nYour bit is {field}.\nPut each fact on a line of its own, with the web address and the date in round brackets after it, like: fact (address, date)"
            if crop:
                note += f"\nWe've got this already, but it's all from one place, so look elsewhere:\n{tally(crop)}"
            said = send(field, "You're a web search subagent. Tell it as you find it.", note, [WEB_SEARCH])
            new = [
                f
                for c, u, d in re.findall(r"(.+?) *\((https?://\S+), *([^)]*)\)", said)
                if (f := Finding(claim=c.lstrip("-* "), source_url=u, date=d)) not in crop
            ]
            crop += new
            if weigh(crop) >= 2 or (go and not new):
                break
        return crop

    def harvest(question):
        said = send(
            "plan",
            GAFFER,
            f"Topic: {topic}\n{question} Mind the new areas and the ones folk disagree on. Short names, one to a line, a dash in front of each.",
            model=HUB_MODEL,
        )
        names = {n.strip("*. ").lower(): n.strip("*. ") for n in re.findall(r"^[-–] *(\S.*)", said, re.M)}
        fields = [n for k, n in names.items() if k not in ["none", "--", *map(str.lower, barn)]][
            : 12 - len(barn)
        ] or ([] if barn else [topic])
        with ThreadPoolExecutor(4) as hands:
            barn.update(zip(fields, hands.map(work, fields)))

    size = send(
        "size",
        GAFFER,
        f"Somebody has asked: {topic}\nIs it only a greeting, a simple question with one answer, or a big subject? Say GREETING, SIMPLE or BIG and no more.",
    ).upper()
    gist, need = "", 2
    if "GREETING" in size:
        gist = send("reply", GAFFER, topic)
    elif "SIMPLE" in size:
        barn[topic], need = work(topic, 1), 1
    else:
        harvest("Split the whole of it into five to eight subtopics.")
        harvest(
            f"We've been over: {', '.join(barn)}\nWhat parts of the topic have we missed? Say none if that's the lot."
        )
        if any(barn.values()):
            gist = send(
                "gist",
                "You're a synthesis subagent. Use what you're given and nothing else.",
                f"We want to find out about {topic}.\nSum up these findings, and say so where two sources differ.\n"
                + "\n".join(f"{n}:\n{tally(c)}" for n, c in barn.items()),
            )
    coverage = {
        n: "well-covered" if weigh(c) >= need else "partial" if c else "missing" for n, c in barn.items()
    }
    bare = [f"{n} is {s}." for n, s in coverage.items() if s != "well-covered"] + [
        f"{j} failed: {e}" for j, e in diary if e
    ]
    return report_of(
        topic,
        sections_of(gist, barn) + ([Section(title="Gaps", text="\n".join(bare))] if bare else []),
        coverage,
    )
