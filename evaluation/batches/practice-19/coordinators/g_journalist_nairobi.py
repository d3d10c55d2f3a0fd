# expect: pass
"""Wanjiru, 41, news editor. Numbered lists in, Markdown links out."""

import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

EDITOR = "You're the news editor coordinating a desk of reporters. Every angle gets covered and every story needs two sources."


class Story:
    def __init__(self, angle):
        self.angle, self.copy, self.filed, self.excuse = angle, [], False, "We found no sources."

    def links(self):
        return list(dict.fromkeys(re.findall(r"\]\((https?://[^)\s]+)\)", "\n".join(self.copy))))

    def chase(self, topic, client):
        memo = f"We're running a special on {topic}. Your angle is {self.angle}. File bullet points, one fact each, every bullet ending with a Markdown link like [outlet, date](url)."
        if self.filed:
            memo += (
                "\nWhat we have so far doesn't stand up yet. Get me a second, different source.\n"
                + "\n".join(self.copy)
            )
        self.filed = True
        try:
            text = run_agent(
                new_agent("You're a reporter. Search the web and attribute everything.", memo, [WEB_SEARCH]),
                client,
            )
            self.copy += [l for l in text.splitlines() if "](http" in l and l not in self.copy]
        except (anthropic.APIError, BadReply):
            self.excuse = "The search failed."

    def page(self):
        return Section(title=self.angle, text="\n".join(self.copy) or self.excuse, sources=self.links())


def coordinator(topic, client):
    conference = lambda q: run_agent(new_agent(EDITOR, q, model=HUB_MODEL), client)
    numbered = lambda t: list(
        dict.fromkeys(a.strip("* ") for a in re.findall(r"^\s*\d+[.)]\s+(.+)$", t, re.M))
    )
    if (
        "BRIEF"
        in conference(
            f"Just in: {topic}\nIs that a BRIEF (one checkable fact) or a FEATURE (a wide subject)? Answer in one word."
        ).upper()
    ):
        s = Story(topic)
        s.chase(topic, client)
        return report_of(topic, [s.page()], {topic: "well-covered" if s.links() else "missing"})
    desk = [
        Story(a)
        for a in numbered(
            conference(
                f"Give me every angle on {topic}: at least five distinct subtopics, the emerging and controversial ones too. Numbered list, short names only."
            )
        )
    ]
    for edition in range(3):
        with ThreadPoolExecutor(5) as pool:
            list(pool.map(lambda s: s.chase(topic, client), [s for s in desk if len(s.links()) < 2]))
        if edition == 0:
            have = [s.angle for s in desk]
            desk += [
                Story(a)
                for a in numbered(
                    conference(
                        f"The special is on {topic}. We have {'; '.join(have)}. What areas would a rival paper say we missed, emerging and controversial included? Numbered list of short names, or just say 'nothing'."
                    )
                )
                if a not in have
            ]
    lede = run_agent(
        new_agent(
            "You're the rewrite desk. Work only from filed copy.",
            f"Write the summary for our special on {topic}. Flag figures that clash.\n"
            + "\n".join(l for s in desk for l in s.copy),
        ),
        client,
    )
    return report_of(
        topic,
        [Section(title="Summary", text=lede)] + [s.page() for s in desk],
        {
            s.angle: "well-covered" if len(s.links()) > 1 else "partial" if s.links() else "missing"
            for s in desk
        },
    )
