# expect: pass
"""Journalist: two-source rule, links inline."""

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

EDITOR = (
    "You're the coordinator of a newsroom research team. You want the whole story, and you want it sourced."
)


class Newsroom:
    def __init__(self, story, client):
        self.story, self.client, self.notebook, self.diary = story, client, {}, []

    def assign(self, slug, *args, **kw):
        try:
            copy, spiked = run_agent(new_agent(*args, **kw), self.client), ""
        except (anthropic.APIError, BadReply) as why:
            copy, spiked = "", repr(why)
        self.diary.append((slug, spiked))
        return copy

    def conference(self, question):
        copy = self.assign(
            "conference",
            EDITOR,
            f"The topic: {self.story}\n{question} Don't forget the emerging and the contested. Give me one line that starts 'ANGLES:' with short names separated by semicolons.",
            model=HUB_MODEL,
        )
        for line in re.findall(r"ANGLES:\**\s*(.+)", copy)[:1]:
            for angle in (a.strip("*. ") for a in line.split(";")):
                if (
                    angle.lower() not in ["", "none", *map(str.lower, self.notebook)]
                    and len(self.notebook) < 12
                ):
                    self.notebook[angle] = []

    def notes(self, angle):
        return "\n".join(f"- {f.claim} [{f.date}]({f.source_url})" for f in self.notebook[angle])

    def chase(self, angle):
        have = self.notebook.setdefault(angle, [])
        memo = f"We're researching {self.story}.\nYour subtopic: {angle}\nFile one bullet per fact, ending in a Markdown link whose text is the publication date, like this:\n- The fact. [date](URL)"
        if have:
            memo += (
                f"\nWhat we already have:\n{self.notes(angle)}\nIt's single-sourced. Get me a second source."
            )
        copy = self.assign(angle, "You're a web search subagent. No source, no story.", memo, [WEB_SEARCH])
        new = [
            f
            for c, d, u in re.findall(r"[-*] (.+?)\s*\[([^\]]*)\]\((https?://\S+)\)", copy)
            if (f := Finding(claim=c, source_url=u, date=d)) not in have
        ]
        have += new
        return len(new)

    def standing(self):
        return {
            a: ("missing", "partial", "well-covered")[min(len({f.source_url for f in fs}), 2)]
            for a, fs in self.notebook.items()
        }

    def sweep(self):
        with ThreadPoolExecutor(6) as pool:
            return sum(pool.map(self.chase, [a for a, s in self.standing().items() if s != "well-covered"]))

    def publish(self, lede, coverage):
        holes = [f"Our reporting on {a} is {s}." for a, s in coverage.items() if s != "well-covered"] + [
            f"{s} failed: {w}" for s, w in self.diary if w
        ]
        return report_of(
            self.story,
            sections_of(lede, self.notebook)
            + ([Section(title="Gaps", text="\n".join(holes))] if holes else []),
            coverage,
        )


def coordinator(topic, client):
    room = Newsroom(topic, client)
    call = room.assign(
        "size",
        EDITOR,
        f"Query: {topic}\nIs that just small talk, a quick fact to look up, or a broad topic? One word: CHAT, QUICK or BROAD.",
    ).upper()
    if "CHAT" in call:
        return room.publish(room.assign("reply", EDITOR, topic), {})
    if "QUICK" in call:
        return room.publish("", {topic: "well-covered" if room.chase(topic) else "missing"})
    room.conference("Carve it into five to eight subtopics that cover all of it.")
    room.notebook = room.notebook or {topic: []}
    room.sweep()
    room.conference(
        f"Covered so far: {'; '.join(room.notebook)}\nWhat areas of the topic are we missing? 'None' is an acceptable answer."
    )
    if room.sweep():
        room.sweep()
    lede = ""
    if any(room.notebook.values()):
        lede = room.assign(
            "lede",
            "You're a synthesis subagent on the rewrite desk. Add nothing of your own.",
            f"We're researching {topic}.\nSum up these findings. Where sources clash, give both sides.\n"
            + "\n".join(f"{a}\n{room.notes(a)}" for a in room.notebook),
        )
    return room.publish(lede, room.standing())
