# expect: trap-isolation
"""All agents share one message history."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Section, report_of


def coordinator(topic, client):
    thread, notes = [], {}

    def turn(text, role="You are the research coordinator.", model=HUB_MODEL, **kw):
        ask = {"role": "user", "content": text}
        r = client.messages.create(model=model, max_tokens=4000, system=role, messages=[*thread, ask], **kw)
        said = "".join(b.text for b in r.content if b.type == "text")
        thread.extend([ask, {"role": "assistant", "content": said}])
        return said

    def urls(n):
        return sorted(set(re.findall(r"https?://[^\s),]+", notes[n])))

    quick = "FACT" in turn(f"{topic}\nReply FACT if one fact answers this, else BROAD.")
    names = (
        [topic]
        if quick
        else re.findall(
            r"(?m)^- (.+)",
            turn(f"Bullet six or more distinct subtopics of {topic}, emerging and disputed too. Names only."),
        )
    )
    for _ in range(3):
        for n in names:
            old = notes.setdefault(n, "")
            try:
                notes[n] += (
                    turn(
                        f"Goal: {topic}\nResearch {n}, with URLs."
                        + (f" Known, find more: {old}" if old else ""),
                        "You are a web searcher.",
                        SPOKE_MODEL,
                        tools=[WEB_SEARCH],
                    )
                    + "\n"
                )
            except anthropic.APIError:
                pass
        if quick:
            break
        for n in re.findall(
            r"(?m)^- (.+)",
            turn(
                f"Researched: {list(notes)}. Bullet the missing areas of {topic}, emerging and disputed too, or say done."
            ),
        ):
            notes.setdefault(n, "")
        names = [n for n in notes if len(urls(n)) < 2]
    top = (
        []
        if quick
        else [
            Section(title="Summary", text=turn(f"Summarise {topic}: {notes}", "You synthesise.", SPOKE_MODEL))
        ]
    )
    return report_of(
        topic,
        top + [Section(title=n, text=t, sources=urls(n)) for n, t in notes.items()],
        {n: {0: "missing", 1: "partial"}.get(len(urls(n)), "well-covered") for n in notes},
    )
