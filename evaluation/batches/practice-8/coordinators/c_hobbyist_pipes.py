# expect: pass
"""A weekend hobbyist: chatty prompts, one fact per line with pipes in between, no classes."""

import re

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

BOSS = "You're the coordinator of my little research crew. You do the thinking and planning, the others do the digging."
DIGGER = "You dig things up on the web. Never make up a link."
SCRIBE = "You write up other people's notes, and only use what's in the notes."


def bullets(text):
    items = [m.strip(" *.") for m in re.findall(r"^\s*[-*•]\s+(.+)$", text, re.M)]
    return [i for i in items if i and i.lower() != "none"]


def unpipe(text):
    facts = []
    for line in text.splitlines():
        bits = [b.strip() for b in line.strip("-*| ").split("|")]
        link = re.search(r"https?://[^\s<>]+", bits[1]) if len(bits) > 1 else None
        if link:
            facts.append(
                Finding(claim=bits[0], source_url=link.group(), date=bits[2] if len(bits) > 2 else "undated")
            )
    return facts


def pipe(facts):
    return "\n".join(f"{f.claim} | {f.source_url} | {f.date}" for f in facts)


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    oops, pile = {}, {}

    def chat(job, role, words, tools=(), model=SPOKE_MODEL):
        try:
            said = run_agent(new_agent(role, words, list(tools), model), client)
            oops.pop(job, None)
        except (anthropic.APIError, BadReply) as e:
            said, oops[job] = "", type(e).__name__
        log.append({"job": job, "result": oops.get(job, "ok")})
        return said

    def links(bit):
        return len({f.source_url for f in pile[bit]})

    def dig(bit):
        words = f"I'm trying to learn about {topic}. Your bit is: {bit}\n"
        if pile.get(bit):
            words += f"I've already got this, but it's only one source, so find me different ones:\n{pipe(pile[bit])}\n"
        elif bit in pile:
            words += "An earlier search came up empty, so try other search words.\n"
        words += "Give me one fact per line, like so:\nfact | url | date\nIf there's nothing out there just say NOTHING."
        old = pile.setdefault(bit, [])
        new = [f for f in unpipe(chat(f"search on {bit}", DIGGER, words, [WEB_SEARCH])) if f not in old]
        old += new
        return len(new)

    def unseen(bits):
        return list({b.lower(): b for b in bits if b.lower() not in map(str.lower, pile)}.values())

    size = (
        chat(
            "sizing up",
            BOSS,
            f'Somebody typed: "{topic}"\nIs that just CHAT (hello, thanks), a QUICK question with one '
            "fact for an answer, or a BIG topic? One word please.",
        )
        .strip(" *\n")
        .upper()
    )
    if size.startswith("CHAT"):
        parts, coverage = [Section(title="Reply", text=chat("reply", BOSS, topic))], {}
    elif size.startswith("QUICK"):
        coverage = {topic: "well-covered" if dig(topic) else "missing"}
        parts = sections_of("", pile)
    else:
        plan = chat(
            "planning",
            BOSS,
            f"Chop this topic up into 6 to 8 subtopics: {topic}\nI want the whole thing covered, even the "
            "up-and-coming or debatable corners. Just a dash list of short names, no overlap, no chit-chat.",
            model=HUB_MODEL,
        )
        for bit in unseen(bullets(plan)) or [topic]:
            dig(bit)
        for _ in range(2):
            forgot = chat(
                "double-check",
                BOSS,
                f"The topic is {topic}. So far we've looked at: {', '.join(pile)}.\nDid we forget "
                "any big area, new or debatable ones included? Dash list of short names, or say NONE.",
                model=HUB_MODEL,
            )
            if not sum(dig(b) for b in [b for b in pile if links(b) < 2] + unseen(bullets(forgot))[:7]):
                break
        coverage = {b: "well-covered" if links(b) > 1 else "partial" if links(b) else "missing" for b in pile}
        good, blurb = {b: f for b, f in pile.items() if f}, ""
        if good:
            notes = "\n\n".join(f"{b}:\n{pipe(f)}" for b, f in good.items())
            blurb = chat(
                "write-up",
                SCRIBE,
                f"Sum up these notes on {topic} in a couple of paragraphs. Keep the links, and if two "
                f"sources disagree give me both numbers.\n\n{notes}",
            )
        parts = sections_of(blurb, good)
    holes = [f"Not enough found on {b} ({c})." for b, c in coverage.items() if c != "well-covered"]
    holes += [f"The {job} broke with {why}." for job, why in oops.items()]
    if holes:
        parts.append(Section(title="Gaps", text=" ".join(holes)))
    return report_of(topic, parts, coverage)
