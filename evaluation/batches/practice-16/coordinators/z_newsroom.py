# expect: pass
"""A newsroom. Reporters file plain paragraphs with links in brackets."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

EDITOR = "You're the assigning editor, coordinating a desk of reporters. Nothing runs without sourcing."


class Story:
    def __init__(self, beat):
        self.beat, self.copy, self.filed = beat, [], False

    @property
    def links(self):
        return list(
            dict.fromkeys(u.rstrip(".,;") for u in re.findall(r"https?://[^\s)\]>]+", " ".join(self.copy)))
        )


def beats(text):
    last = text.strip().splitlines()[-1] if text.strip() else ""
    return [
        b for b in dict.fromkeys(x.strip(" .*") for x in last.split(";")) if b and b.lower() != "nothing"
    ][:12]


def coordinator(topic, client):
    daybook = []

    def call(slug, *a, **k):
        try:
            text, snag = run_agent(new_agent(*a, **k), client), None
        except (anthropic.APIError, BadReply) as e:
            text, snag = "", type(e).__name__
        daybook.append((slug, snag))
        return text

    def assign(s):
        memo = f"We're doing a piece on {topic}. Your beat: {s.beat}. File one short paragraph per fact, ending with the source's full URL and date in parentheses. If you come up dry, say so and give no links."
        if s.filed:
            memo += "\nWe need a second, independent source. Here's what's already in:\n" + (
                "\n".join(s.copy) or "Nothing yet."
            )
        s.filed, had = True, len(s.links)
        text = call(s.beat, "You're a reporter. Search the web and attribute everything.", memo, [WEB_SEARCH])
        s.copy += [p for p in re.split(r"\n\s*\n", text) if "http" in p and p not in s.copy]
        return len(s.links) - had

    verdict = (
        call(
            "pitch",
            EDITOR,
            f'A reader writes: "{topic}"\nOne word, please: "hello" if it is just a greeting or thanks, "brief" if one fact answers it, "feature" if it is a broad subject.',
        )
        .lower()
        .strip(' ."*\n')
    )
    if verdict.startswith("hello"):
        return report_of(topic, [Section(title="Reply", text="Thanks for writing in.")], {})
    feature = not verdict.startswith("brief")
    names = (
        beats(
            call(
                "budget",
                EDITOR,
                f"The subject is {topic}. Divide it into five to ten separate beats that tell the whole story, the new and the disputed included. Short names on a single line, separated by semicolons, and nothing else.",
                model=HUB_MODEL,
            )
        )
        if feature
        else []
    )
    desk = [Story(b) for b in names or [topic]]
    for s in desk:
        assign(s)
    for _ in range(2 * feature):
        have = [s.beat for s in desk]
        holes = beats(
            call(
                "holes",
                EDITOR,
                f"The subject is {topic}. We've covered: {'; '.join(have)}. What major parts of the subject are we missing, new and disputed ones included? Short names on a single line, separated by semicolons, or just the word nothing.",
                model=HUB_MODEL,
            )
        )
        desk += [Story(b) for b in holes if b.lower() not in map(str.lower, have)]
        if not sum(assign(s) for s in desk if len(s.links) < 2):
            break
    page = [Section(title=s.beat, text="\n\n".join(s.copy), sources=s.links) for s in desk if s.links]
    if (
        feature
        and page
        and (
            lede := call(
                "rewrite",
                "You're on the rewrite desk. Use only the copy you're handed.",
                f"Summarize these findings on {topic}. Keep the attribution, and where sources disagree, give both.\n\n"
                + "\n\n".join(p.text for p in page),
            )
        )
    ):
        page.insert(0, Section(title="Summary", text=lede))
    cov = {
        s.beat: "well-covered" if len(s.links) > feature else "partial" if s.links else "missing"
        for s in desk
    }
    note = [f"{b}: {v}." for b, v in cov.items() if v != "well-covered"] + [
        f"Work on {b} failed ({e})." for b, e in daybook if e
    ]
    if note:
        page.append(Section(title="Gaps", text=" ".join(note)))
    return report_of(topic, page, cov)
