# expect: pass
"""Chef: prep, cook, taste, plate."""

import re
from functools import partial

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

PASS = "You are the coordinator of a research crew. Nothing goes out incomplete or without a source."


def fire(client, rail, ticket, *order, **extras):
    try:
        dish = run_agent(new_agent(*order, **extras), client)
        rail.append((ticket, None))
    except (anthropic.APIError, BadReply) as burnt:
        dish = ""
        rail.append((ticket, repr(burnt)))
    return dish


def prep(send, topic, ask, menu):
    reply = send(
        "menu",
        PASS,
        f"Topic: {topic}\n{ask} New and disputed areas count. Just the names on one line, comma separated, no commas inside a name.",
        model=HUB_MODEL,
    )
    lines = reply.strip().splitlines() or [""]
    for item in max(lines, key=lambda s: s.count(",")).split(":")[-1].split(","):
        item = item.strip("*. ")
        if item.lower() not in ["", "none", *map(str.lower, menu)] and len(menu) < 12:
            menu[item] = []


def tray(bits):
    return "\n".join(f"{b.claim} :: {b.source_url} :: {b.date}" for b in bits)


def cook(send, topic, item, bits):
    order = f"Big picture: we are researching {topic}\nYour subtopic: {item}\nOne fact per line, like so:\nfact :: URL :: date\nNo garnish."
    if bits:
        order += f"\nAlready got this:\n{tray(bits)}\nAll from one source. Bring me something from another."
    reply = send(
        item, "You are a web search subagent. Always say where a fact came from.", order, [WEB_SEARCH]
    )
    new = [
        b
        for c, u, d in re.findall(r"(.+?) *:: *(http\S+) *:: *(.*)", reply)
        if (b := Finding(claim=c.lstrip("- "), source_url=u, date=d)) not in bits
    ]
    bits += new
    return new


def taste(bits, enough=2):
    n = len({b.source_url for b in bits})
    return "well-covered" if n >= enough else "partial" if n else "missing"


def coordinator(topic, client):
    rail, menu, starter, enough = [], {}, "", 2
    send = partial(fire, client, rail)
    size = send(
        "size",
        PASS,
        f"Query: {topic}\nSize it up in one word. HELLO for a greeting or thanks, SMALL for a single fact, LARGE for a broad topic.",
    ).upper()
    if "HELLO" in size:
        starter = send("reply", PASS, topic)
    elif "SMALL" in size:
        enough = 1
        cook(send, topic, topic, menu.setdefault(topic, []))
    else:
        prep(send, topic, "Chop the whole thing into five to eight subtopics.", menu)
        for item in list(menu) or [topic]:
            cook(send, topic, item, menu.setdefault(item, []))
        prep(
            send,
            topic,
            f"Done already: {', '.join(menu)}\nWhat areas are missing? Say none if we have it all.",
            menu,
        )
        for _ in range(2):
            if not any([cook(send, topic, i, b) for i, b in menu.items() if taste(b) != "well-covered"]):
                break
        if any(menu.values()):
            starter = send(
                "summary",
                "You are a synthesis subagent. Work with the findings you're handed.",
                f"We are researching {topic}\nBoil these findings down to a summary. Point out sources that disagree.\n"
                + "\n".join(f"{i}\n{tray(b)}" for i, b in menu.items()),
            )
    coverage = {i: taste(b, enough) for i, b in menu.items()}
    off = [f"{i}: {s}" for i, s in coverage.items() if s != "well-covered"] + [
        f"{t} failed: {e}" for t, e in rail if e
    ]
    return report_of(
        topic,
        sections_of(starter, menu) + ([Section(title="Gaps", text="\n".join(off))] if off else []),
        coverage,
    )
