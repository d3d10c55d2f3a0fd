import contextlib
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL

WEB = {"type": "web_search_20260318", "name": "web_search"}


def txt(r):
    return "".join(b.text for b in r.content if b.type == "text")


def urls(t):
    return list(dict.fromkeys(u.rstrip(".,;") for u in re.findall(r"https?://[^\s<>\"')\]|]+", t)))


def tags(n, t):
    return [x.strip() for x in re.findall(f"<{n}>(.*?)</{n}>", t, re.S)]


def level(u):
    return ["missing", "partial", "well-covered"][min(2, len(set(u)))]


def pack(topic, sections, cov):
    return {
        "topic": topic,
        "sections": sections,
        "coverage": cov,
        "completeness": sum(v == "well-covered" for v in cov.values()) / max(1, len(cov)),
    }


def from_notes(topic, notes):
    return pack(
        topic,
        [{"title": k, "text": v, "sources": urls(v)} for k, v in notes.items() if urls(v)],
        {k: level(urls(v)) for k, v in notes.items()},
    )


def say(c, system, user, model=SPOKE_MODEL, **kw):
    return txt(
        c.messages.create(
            model=model, max_tokens=4000, system=system, messages=[{"role": "user", "content": user}], **kw
        )
    )


HUB = "<role>You are the lead of a research desk. You plan and review; specialists do the digging.</role>"


def coordinator(topic, client):
    k = say(
        client,
        HUB,
        f"<query>{topic}</query>\n<task>Classify the query. Output <kind>fact</kind> if a single "
        "search settles it, otherwise <kind>survey</kind>.</task>",
        HUB_MODEL,
    )
    S = (
        "<role>Web researcher</role><format>Wrap each result as "
        "<item><claim>...</claim><url>...</url></item></format>"
    )

    def parse(t):
        return "".join(f"{tags('claim', i)[0]} ({tags('url', i)[0]})\n" for i in tags("item", t))

    if tags("kind", k) == ["fact"]:
        return from_notes(
            topic, {"Answer": parse(say(client, S, f"<question>{topic}</question>", tools=[WEB]))}
        )
    todo = tags(
        "area",
        say(
            client,
            HUB,
            f"<topic>{topic}</topic>\n<task>Map the entire topic, including experimental and contested "
            "branches. At least five areas, each name in its own <area> tag.</task>",
            HUB_MODEL,
        ),
    )
    notes = {}
    for _ in range(3):
        for a in todo:
            b = f"<objective>{topic}</objective>\n<assignment>{a}</assignment>"
            if a in notes:
                b += f"\n<already_known>{notes[a]}</already_known>\n<gap>Too few sources. Find others.</gap>"
            notes.setdefault(a, "")
            with contextlib.suppress(anthropic.APIError):
                notes[a] += parse(say(client, S, b, tools=[WEB]))
        ev = "\n".join(f'<researched name="{a}">{n}</researched>' for a, n in notes.items())
        new = tags(
            "overlooked",
            say(
                client,
                HUB,
                f"<topic>{topic}</topic>\n{ev}\n<task>Name each part of the topic, emerging ones "
                "included, that is absent from the research above, in an <overlooked> tag apiece. "
                "Output no tags if there is none.</task>",
                HUB_MODEL,
            ),
        )
        todo = [a for a in notes if len(urls(notes[a])) < 2] + [a for a in new if a not in notes]
        if not todo:
            break
    rep = from_notes(topic, notes)
    for s in rep["sections"]:
        with contextlib.suppress(anthropic.APIError):
            s["text"] = tags(
                "paragraph",
                say(
                    client,
                    "<role>Technical writer</role>",
                    f"<objective>{topic}</objective><section>{s['title']}</section><evidence>{s['text']}</evidence><task>Write up the evidence, keeping all figures, inside <paragraph> tags.</task>",
                ),
            )[0]
    return rep
