# expect: pass
"""A journalist learning Python: newsroom language, bullet points with Markdown links, no schemas."""

import re

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Section,
    new_agent,
    report_of,
    run_agent,
)

DESK = "You run the news desk and coordinate the reporters. You assign angles, you don't report them yourself, and you hate holes in a story."
REPORTER = "You're a reporter with a search engine. If you can't attribute it, it doesn't go in."
REWRITE = "You're on rewrite. You turn reporters' notes into clean copy without adding a single fact."
LINK = re.compile(r"https?://(?:[^\s()<>\[\]]|\([^\s()]*\))+")


def bullets(copy):
    return [m.strip() for m in re.findall(r"^\s*(?:[-*•]|\d+\.)\s+(.+)$", copy or "", re.M)]


def links_in(notes):
    return sorted({url.rstrip(".,;") for note in notes for url in LINK.findall(note)})


def coordinator(topic, client, log=None):
    daybook = [] if log is None else log
    notebook, fell_through = {}, set()

    def call(who, memo):
        tools = [WEB_SEARCH] if who == REPORTER else []
        try:
            copy = run_agent(new_agent(who, memo, tools, HUB_MODEL if who == DESK else SPOKE_MODEL), client)
        except (anthropic.APIError, BadReply) as problem:
            daybook.append({"memo": memo[:60], "outcome": f"failed: {problem}"})
            return None
        daybook.append({"memo": memo[:60], "outcome": "filed"})
        return copy

    def send_reporter(angle):
        notes = notebook.setdefault(angle, [])
        memo = f"The story: {topic}\nYour angle: {angle}\n\n"
        memo += "File bullet points, one fact each, and end each bullet on the same line with its source as a Markdown link and the date it ran."
        if notes:
            memo += (
                "\n\nThis is single-sourced right now. Get me a second source, not the same one again. In hand:\n- "
                + "\n- ".join(notes)
            )
        copy = call(REPORTER, memo)
        if copy is None:
            fell_through.add(angle)
            return False
        fell_through.discard(angle)
        fresh = [b for b in bullets(copy) if LINK.search(b) and b not in notes]
        notes.extend(fresh)
        return bool(fresh)

    def put_on_budget(copy):
        for angle in bullets(copy):
            angle = angle.strip("* .")
            if angle.lower() not in ["none", *map(str.lower, notebook)] and len(notebook) < 12:
                notebook[angle] = []

    def write_section(angle):
        return Section(
            title=angle, text="\n".join("- " + n for n in notebook[angle]), sources=links_in(notebook[angle])
        )

    size = call(
        DESK,
        f"This just came in: {topic}\n\nIs it a FEATURE (needs several angles), a FACTCHECK (one fact to run down) or a HELLO (no reporting needed)? One word.",
    )
    size = re.sub(r"[^A-Z]", "", (size or "").upper())
    if size.startswith("HELLO"):
        return report_of(topic, [Section(title="Reply", text=call(DESK, topic) or "Any time.")], {})
    if size.startswith("FACTCHECK"):
        if send_reporter(topic):
            return report_of(topic, [write_section(topic)], {topic: "well-covered"})
        return report_of(
            topic,
            [Section(title="Gaps", text="The search failed." if fell_through else "No source turned up.")],
            {topic: "missing"},
        )

    put_on_budget(
        call(
            DESK,
            f"We're doing the definitive piece on {topic}. List six to nine separate subtopics to assign, enough to tell the whole story, "
            "with the up-and-comers and the controversial ones. Bullets, two to four words each, no commentary.",
        )
    )
    for angle in list(notebook) or [topic]:
        send_reporter(angle)
    put_on_budget(
        call(
            DESK,
            f"The piece is on {topic}. Reporters have been out on: {', '.join(notebook)}.\n\nWhere are the holes? Bullet any major subtopic nobody "
            "was sent to, new or controversial ones too, name only. No holes, no bullets.",
        )
    )
    for _ in range(2):
        results = [send_reporter(angle) for angle in notebook if len(links_in(notebook[angle])) < 2]
        if not any(results):
            break

    story = [write_section(angle) for angle in notebook if notebook[angle]]
    if story:
        file = "\n\n".join(f"{s.title}\n{s.text}" for s in story)
        top = call(
            REWRITE,
            f"Write a summary to top our piece on {topic}. Where accounts differ, print both with attribution. Notes follow.\n\n{file}",
        )
        if top:
            story.insert(0, Section(title="Summary", text=top))
    coverage, unknowns = {}, []
    for angle, notes in notebook.items():
        count = len(links_in(notes))
        coverage[angle] = "missing" if count == 0 else "partial" if count == 1 else "well-covered"
        if count < 2:
            unknowns.append(
                f"{angle}: "
                + ("our search failed." if angle in fell_through else "we could not get two sources.")
            )
    if unknowns:
        story.append(Section(title="What we don't know", text="\n".join(unknowns)))
    return report_of(topic, story, coverage)
