# expect: pass
"""A newsroom. The editor keeps ONE running conversation; reporters always start cold."""

import re
from concurrent.futures import ThreadPoolExecutor, as_completed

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

COPY = re.compile(r"([^\n]+?)\s*\(Source:\s*(https?://[^\s,;]+)[,;]\s*([^)]*)\)", re.I)


class Editor:
    def __init__(self, client, spiked):
        self.client, self.spiked, self.thread = client, spiked, []

    def __call__(self, words):
        turn = [*self.thread, {"role": "user", "content": words}]
        try:
            reply = self.client.messages.create(
                model=HUB_MODEL,
                max_tokens=4000,
                messages=turn,
                system="You're the assigning editor. You coordinate reporters; you never report yourself.",
            )
        except anthropic.APIError as e:
            self.spiked.append(f"An editorial step failed ({type(e).__name__}).")
            return ""
        self.thread = [*turn, {"role": "assistant", "content": reply.content}]
        return "".join(b.text for b in reply.content if b.type == "text")

    def beats(self, words):
        return [h.strip(" *") for h in re.findall(r"^## +(.+)$", self(words), re.M)]


def reporter(story, beat, clips, client):
    memo = f"The story: {story}\nYour beat: {beat}\nFile the facts, one sentence to a line, each ending with (Source: URL, date). Got nothing? Say so. Don't pad."
    if clips:
        memo += "\nWe have this already and it's single-sourced. Get me a second source.\n" + "\n".join(
            f"{c.claim} (Source: {c.source_url}, {c.date})" for c in clips
        )
    filed = run_agent(
        new_agent("You're a reporter who searches the web. Attribute everything.", memo, [WEB_SEARCH]), client
    )
    return [Finding(claim=c.lstrip("-*. "), source_url=u, date=d) for c, u, d in COPY.findall(filed)]


def coordinator(topic, client):
    spiked, budget = [], {}
    editor = Editor(client, spiked)
    sourced = lambda beat: len({c.source_url for c in budget[beat]})

    def assign(beats):
        for b in beats:
            budget.setdefault(b, [])
        fresh = 0
        with ThreadPoolExecutor(6) as desk:
            jobs = {desk.submit(reporter, topic, b, list(budget[b]), client): b for b in dict.fromkeys(beats)}
            for job in as_completed(jobs):
                try:
                    new = [c for c in job.result() if c not in budget[jobs[job]]]
                except (anthropic.APIError, BadReply) as e:
                    spiked.append(f"Reporting on {jobs[job]} failed ({type(e).__name__}).")
                    continue
                budget[jobs[job]] += new
                fresh += len(new)
        return fresh

    brief = (
        editor(
            f"Pitch: {topic}\nIs it a BRIEF (one fact answers it) or a FEATURE (a broad subject)? One word."
        )
        .strip(" *\n")
        .upper()
        .startswith("BRIEF")
    )
    lede = ""
    if brief:
        assign([topic])
    else:
        assign(
            editor.beats(
                f"Carve up {topic} into five to nine subtopics. I want every angle, the up-and-coming and the contested too. Each one as a markdown heading (## Name), short, nothing underneath."
            )[:12]
            or [topic]
        )
        for _edition in range(2):
            holes = editor.beats(
                f"We've now covered {', '.join(budget)}. Look at the whole subject, {topic}, again. Which major areas are we missing? Give each as a ## heading. If there aren't any, say 'Run it.'"
            )
            if not assign(
                [b for b in budget if sourced(b) < 2]
                + [h for h in holes[:6] if h.lower() not in map(str.lower, budget)]
            ):
                break
        wire = "\n".join(
            f"{b}: {c.claim} (Source: {c.source_url}, {c.date})" for b in budget for c in budget[b]
        )
        if wire:
            try:
                lede = run_agent(
                    new_agent(
                        "You're the rewrite desk. You combine reporters' findings and add nothing.",
                        f"The story: {topic}\nWrite a tight summary. When sources disagree, print both.\n\n{wire}",
                    ),
                    client,
                )
            except (anthropic.APIError, BadReply):
                spiked.append("The summary failed.")
    coverage = {
        b: "missing" if not sourced(b) else "well-covered" if brief or sourced(b) > 1 else "partial"
        for b in budget
    }
    note = [f"{b}: {s}." for b, s in coverage.items() if s != "well-covered"] + sorted(set(spiked))
    pages = sections_of(lede, budget)
    if note:
        pages.append(Section(title="What we could not confirm", text=" ".join(note)))
    return report_of(topic, pages, coverage)
