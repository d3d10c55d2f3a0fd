# expect: pass
"""Searchers return plain notes, and one writer subagent per section turns them into prose."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

TROUBLE = (anthropic.APIError, BadReply)


def addresses(notes):
    return sorted({a.rstrip(".,;:") for a in re.findall(r"https?://[^\s)\]>\"]+", notes)})


def steer(client, prompt):
    return run_agent(
        new_agent("You are the coordinating editor of a reference book.", prompt, model=HUB_MODEL), client
    )


def chapters_in(reply):
    return [c.strip() for c in re.findall(r"\[\[(.+?)\]\]", reply)]


def take_notes(client, book, chapter, notes):
    prompt = (
        f"Book subject: {book}\nChapter to research: {chapter}\nList facts with the URL and date of each."
    )
    if notes:
        prompt += f"\nNotes we hold already (we need more sources than this):\n{notes}"
    try:
        fresh = run_agent(new_agent("You are a researcher with web search.", prompt, [WEB_SEARCH]), client)
    except TROUBLE:
        return notes
    return notes + "\n" + fresh if addresses(fresh) else notes


def write_chapter(client, book, chapter, notes):
    try:
        text = run_agent(
            new_agent(
                "You are a writer. Use only the notes you are given, and keep all figures.",
                f"Book subject: {book}\nWrite the section on {chapter} from these findings:\n{notes}",
            ),
            client,
        )
    except TROUBLE:
        text = notes
    return Section(title=chapter, text=text, sources=addresses(notes))


def grade(notes):
    return {0: "missing", 1: "partial"}.get(len(addresses(notes)), "well-covered")


def coordinator(topic, client):
    if (
        "entry"
        in steer(
            client,
            f"Request: {topic}\nReply 'entry' if it asks for one fact or 'book' if it is a broad subject. Just the word.",
        ).lower()
    ):
        notes = take_notes(client, topic, topic, "")
        return report_of(
            topic,
            [Section(title=topic, text=notes or "No source found.", sources=addresses(notes))],
            {topic: grade(notes)},
        )
    plan = chapters_in(
        steer(
            client,
            f"Plan six to ten non-overlapping chapters that cover {topic} entirely, including emerging and disputed areas. Put each short title in double brackets, like [[Title]].",
        )
    )
    binder = {c: take_notes(client, topic, c, "") for c in plan}
    for _ in range(2):
        extra = chapters_in(
            steer(
                client,
                f"Subject: {topic}\nResearched chapters: {'; '.join(binder)}\nWhat areas of the subject are missing, including emerging and disputed ones? Put each missing one in double brackets, like [[Title]]. Use no brackets if none.",
            )
        )
        weak = [c for c in dict.fromkeys([*binder, *extra]) if grade(binder.get(c, "")) != "well-covered"]
        if not weak:
            break
        for c in weak:
            binder[c] = take_notes(client, topic, c, binder.get(c, ""))
    return report_of(
        topic,
        [write_chapter(client, topic, c, n) for c, n in binder.items() if n],
        {c: grade(n) for c, n in binder.items()},
    )
