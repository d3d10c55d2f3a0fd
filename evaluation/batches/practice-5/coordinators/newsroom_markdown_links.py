# expect: pass
"""Newsroom personas; numbered 'title: angle' plan, Markdown links, tagged review."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Report, Section

EDITOR = "You are the editor-in-chief, coordinating a team of reporters. You assign beats and spot holes in the coverage."
REPORTER = "You are an investigative reporter. Search the web and file bullet points, each ending in a Markdown link to its source: [title](url). No source, no bullet."
COPY = "You are a copy editor. Turn a reporter's notes into a tight paragraph, keeping names and numbers."
LINK = re.compile(r"\]\((https?://[^)\s]+)\)")


def memo(client, persona, text, model=SPOKE_MODEL, **kw):
    reply = client.messages.create(
        model=model, max_tokens=6000, system=persona, messages=[{"role": "user", "content": text}], **kw
    )
    return "".join(b.text for b in reply.content if b.type == "text")


def file_story(client, story, beat, note=""):
    try:
        copy = memo(client, REPORTER, f"The story: {story}\nYour beat: {beat}\n{note}", tools=[WEB_SEARCH])
    except anthropic.APIError:
        return []
    return [line for line in copy.splitlines() if LINK.search(line)]


def sources(lines):
    return sorted(set(LINK.findall("\n".join(lines))))


def coordinator(topic, client):
    brief = (
        "brief"
        in memo(
            client,
            EDITOR,
            f"A reader sent in: {topic}\nAnswer with one word: BRIEF if it just needs one fact looked up, FEATURE if it needs broad research.",
        ).lower()
    )
    if brief:
        desk = {topic: file_story(client, topic, topic)}
    else:
        budget = memo(
            client,
            EDITOR,
            f"We're doing a feature on {topic}. Divide it into at least five beats that don't overlap, including emerging and disputed areas. Use a numbered list:\n1. Beat title: one-sentence angle",
            HUB_MODEL,
        )
        desk = {t.strip("* "): [a] for t, a in re.findall(r"^\d+\.\s*(.+?):\**\s*(.+)$", budget, re.M)}
        desk = {t: file_story(client, topic, t, f"Angle: {a[0]}") for t, a in desk.items()}
        for _ in range(2):
            filed = "\n\n".join(f"**{b}**\n" + "\n".join(n) for b, n in desk.items())
            holes = memo(
                client,
                EDITOR,
                f"The story: {topic}\nFiled so far:\n\n{filed}\n\nThink about the whole story, not our list of beats. Put the name of each major area that nobody covered in its own <missing> tag. Use no tags if there are none.",
                HUB_MODEL,
            )
            for b in re.findall(r"<missing>(.+?)</missing>", holes, re.S):
                desk.setdefault(b.strip(), [])
            shaky = [b for b in desk if len(sources(desk[b])) < 2]
            if not shaky:
                break
            for b in shaky:
                desk[b] += file_story(
                    client,
                    topic,
                    b,
                    "We need two independent sources and don't have them. What we have so far:\n"
                    + ("\n".join(desk[b]) or "nothing"),
                )
    sections = []
    for b, notes in desk.items():
        if notes:
            text = "\n".join(notes)
            try:
                text = text if brief else memo(client, COPY, f"The story: {topic}\nBeat: {b}\nNotes:\n{text}")
            except anthropic.APIError:
                pass
            sections.append(Section(title=b, text=text, sources=sources(notes)))
    coverage = {b: ["missing", "partial", "well-covered"][min(2, len(sources(n)))] for b, n in desk.items()}
    return Report(
        topic=topic,
        sections=sections,
        coverage=coverage,
        completeness=list(coverage.values()).count("well-covered") / len(coverage),
    )
