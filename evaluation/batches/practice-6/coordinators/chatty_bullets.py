# expect: pass
"""Chatty voice, plain bullet lists and a one-word route."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

BOSS = "Hi! You're the coordinator of a little research crew. You split up the work and make sure nothing gets forgotten."
SCOUT = "Hey, you're our web researcher! Please stick to what your sources really say."


def links(text):
    return sorted({u.rstrip(".,;") for u in re.findall(r"https?://[^\s)\]>]+", text)})


def bullets(text):
    return [x.strip(" *") for x in re.findall(r"^\s*[-*] (.+)$", text, re.M)]


def coordinator(topic, client):
    notes = {}

    def chat(who, words, model=HUB_MODEL, **extra):
        r = client.messages.create(
            model=model, max_tokens=6000, system=who, messages=[{"role": "user", "content": words}], **extra
        )
        return "".join(b.text for b in r.content if b.type == "text")

    def scout(bit):
        before = notes.setdefault(bit, "")
        ask = f"So we're looking into {topic}, and your bit is {bit}. Could you give me a bullet per fact, with its link and date? Thanks!"
        if before:
            ask += f"\nWe've already got this, so we'd love some different sources:\n{before}"
        try:
            reply = chat(SCOUT, ask, SPOKE_MODEL, tools=[WEB_SEARCH])
        except anthropic.APIError as err:
            print("oh no", bit, err)
            return
        if links(reply):
            notes[bit] = f"{before}\n{reply}".strip()

    size = chat(
        BOSS,
        f'Someone just asked: "{topic}". Is that a quick one-fact thing or a big topic? Just say QUICK or BIG.',
        SPOKE_MODEL,
    )
    sections, enough = [], 2
    if "QUICK" in size.upper():
        scout(topic)
        enough = 1
    else:
        todo = bullets(
            chat(
                BOSS,
                f"Let's break down {topic}! I'd like six or more subtopics that cover the lot without overlapping, even the emerging and disputed corners. Just short names as dash bullets please.",
            )
        )
        for _ in range(3):
            for bit in todo:
                scout(bit)
            forgot = chat(
                BOSS,
                f"Our topic is {topic}. So far we've looked at: {'; '.join(notes)}. Thinking about the whole topic, did we forget any area, maybe an emerging or disputed one? Dash bullets with just the names, or say NOPE with no bullet.",
            )
            for bit in bullets(forgot):
                notes.setdefault(bit, "")
            todo = [b for b in notes if len(links(notes[b])) < 2]
            if not todo:
                break
        pile = "\n\n".join(f"{b}:\n{t}" for b, t in notes.items() if t)
        sections.append(
            {
                "title": "Summary",
                "sources": [],
                "text": chat(
                    "You're our writer! You blend other people's findings into a summary.",
                    f"Could you sum up {topic} from just these notes?\n{pile}",
                    SPOKE_MODEL,
                ),
            }
        )
    sections += [{"title": b, "text": t, "sources": links(t)} for b, t in notes.items() if t]
    cov = {
        b: "well-covered" if len(links(t)) >= enough else "partial" if t else "missing"
        for b, t in notes.items()
    }
    return {
        "topic": topic,
        "sections": sections,
        "coverage": cov,
        "completeness": list(cov.values()).count("well-covered") / len(cov),
    }
