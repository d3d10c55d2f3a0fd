# expect: pass
"""Newsroom personas and numbered lists."""

import re
from dataclasses import dataclass

from anthropic import APIError

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

EDITOR = "You are Marge, the editor who coordinates a team of reporters. You hand out beats and you hate missing an angle."
REPORTER = "You are Sam, a dogged reporter. You search the web and print nothing without a link."
REWRITE = "You are Lou on the rewrite desk. You combine reporters' copy into one piece and add no facts."


@dataclass
class Beat:
    name: str
    copy: str = ""

    @property
    def links(self):
        return sorted({x.rstrip(".,;") for x in re.findall(r"https?://[^\s)\]>]+", self.copy)})

    @property
    def state(self):
        return ["missing", "partial", "well-covered"][min(len(self.links), 2)]


def numbered(text):
    return [x.strip("* ") for x in re.findall(r"^\s*\d+[.)]\s+(.+)", text, re.M)]


def send_out(beat, story, client):
    memo = f"The story is {story}. Your beat is {beat.name}. File the facts, each with URL and date."
    if beat.copy:
        memo += f"\nWe have this on a single source. Get me a second one:\n{beat.copy}"
    try:
        filed = run_agent(new_agent(REPORTER, memo, [WEB_SEARCH]), client)
    except (APIError, BadReply):
        return
    if "http" in filed:
        beat.copy += filed + "\n"


def coordinator(topic, client):
    def marge(words):
        return run_agent(new_agent(EDITOR, words, model=HUB_MODEL), client)

    if (
        marge(f"A reader writes: {topic}\nCan a single fact answer this? One word, yes or no.")
        .strip(" *\n")
        .lower()
        .startswith("yes")
    ):
        beat = Beat(topic)
        send_out(beat, topic, client)
        return report_of(
            topic,
            [Section(title=topic, text=beat.copy or "Nothing confirmed.", sources=beat.links)],
            {topic: beat.state},
        )
    beats = [
        Beat(n)
        for n in numbered(
            marge(
                f"We are doing a special on {topic}. Give me a numbered list of six to ten separate beats covering the whole subject, emerging and disputed ones too. Names only."
            )
        )
    ]
    for _edition in range(3):
        for beat in beats:
            if beat.state != "well-covered":
                send_out(beat, topic, client)
        names = [b.name for b in beats]
        beats += [
            Beat(n)
            for n in numbered(
                marge(
                    f"The special is on {topic}. Reporters have been on: {', '.join(names)}. What parts of the subject have we missed, emerging or disputed included? Numbered list of names only, or say 'Print it'."
                )
            )
            if n not in names
        ]
        if all(b.state == "well-covered" for b in beats):
            break
    lede = run_agent(
        new_agent(
            REWRITE,
            f"Write a summary on {topic} from this copy:\n" + "\n".join(f"{b.name}\n{b.copy}" for b in beats),
            [],
        ),
        client,
    )
    pages = [Section(title=b.name, text=b.copy, sources=b.links) for b in beats if b.copy]
    return report_of(topic, [Section(title="Summary", text=lede), *pages], {b.name: b.state for b in beats})
