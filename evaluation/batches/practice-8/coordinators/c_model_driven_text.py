# expect: pass
"""A startup founder: the model runs the show with one assign_task tool and writes the briefs; replies are plain bullets."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

CHIEF = """You're my chief of staff and you coordinate a bench of researchers. Don't research anything yourself, use assign_task.

How I like it done:
- Small talk: just answer. One-fact question: one researcher, then stop.
- Big topic: carve it into 6+ subtopics with no overlap and assign each. Cover the whole market, frontier and disputed areas included.
- Researchers start cold, so spell out what you want.
- Then sanity check against the original topic. Whole area missing? Assign it. Under two sources? Assign it again under the same name.
- Two rounds of follow-up, tops. If it's still empty, it's a gap and we say so.
- Someone else does the write-up, so just tell me when you're finished."""
TOOL = {
    "name": "assign_task",
    "description": "Delegate one subtopic to a web researcher and get their notes back.",
    "input_schema": {
        "type": "object",
        "required": ["area", "instructions"],
        "properties": {
            "area": {"type": "string", "description": "The subtopic, in a few words"},
            "instructions": {"type": "string", "description": "What the researcher should find out"},
        },
    },
}


def links_in(lines):
    return sorted({u.rstrip(".,;") for line in lines for u in re.findall(r"https?://[^\s)\]>]+", line)})


class Bench:
    def __init__(self, topic, client, log):
        self.topic, self.client, self.log = topic, client, log
        self.notes, self.asks, self.fires = {}, [], {}

    def hire(self, label, agent):
        self.fires.pop(label, None)
        try:
            text = run_agent(agent, self.client)
        except (anthropic.APIError, BadReply) as e:
            text, self.fires[label] = "", type(e).__name__
        self.log.append({"who": label, "problem": self.fires.get(label)})
        return text

    def assign(self, area, instructions):
        area = {a.lower(): a for a in self.notes}.get(area.lower(), area)
        have = self.notes.setdefault(area, [])
        if len(links_in(have)) > 1:
            return f"{area} is already well covered."
        if self.asks.count(area) >= 3 or len(self.asks) >= 25:
            return f"No budget left for {area}. Leave it as a gap."
        brief = f"Big picture: {self.topic}\nYou own: {area}\n{instructions}\n"
        if area in self.asks:
            brief += (
                "We came up short on sources last time. Don't bring back any of this:\n"
                + ("\n".join(have) or "(we have nothing)")
                + "\n"
            )
        self.asks.append(area)
        text = self.hire(
            area,
            new_agent(
                "You're a scrappy web researcher. Receipts for everything.",
                brief + "One bullet per fact, with the URL and date on the same line.",
                [WEB_SEARCH],
            ),
        )
        if area in self.fires:
            return f"The search for {area} failed ({self.fires[area]})."
        have += [
            line
            for line in dict.fromkeys(map(str.strip, text.splitlines()))
            if links_in([line]) and line not in have
        ]
        return f"{area}: {len(links_in(have))} source(s) so far.\n" + "\n".join(have)


def coordinator(topic, client, log=None):
    bench = Bench(topic, client, [] if log is None else log)
    chat, signoff = [{"role": "user", "content": topic}], ""
    for _ in range(7):
        try:
            turn = client.messages.create(
                model=HUB_MODEL, system=CHIEF, tools=[TOOL], max_tokens=10000, messages=chat
            )
        except anthropic.APIError as e:
            bench.fires["coordination"] = type(e).__name__
            bench.log.append({"who": "chief", "problem": type(e).__name__})
            break
        bench.log.append({"who": "chief", "problem": None})
        if turn.stop_reason != "tool_use":
            signoff = "".join(b.text for b in turn.content if b.type == "text")
            break
        results = [
            {
                "type": "tool_result",
                "tool_use_id": b.id,
                "content": bench.assign(b.input.get("area", topic).strip(), b.input.get("instructions", "")),
            }
            for b in turn.content
            if b.type == "tool_use"
        ]
        chat += [{"role": "assistant", "content": turn.content}, {"role": "user", "content": results}]

    bar = 2 if len(bench.notes) > 1 else 1
    coverage = {
        a: "well-covered" if len(links_in(n)) >= bar else "partial" if n else "missing"
        for a, n in bench.notes.items()
    }
    deck = [{"title": a, "text": "\n".join(n), "sources": links_in(n)} for a, n in bench.notes.items() if n]
    if deck and bar == 2:
        raw = "\n\n".join(f"{s['title']}\n{s['text']}" for s in deck)
        summary = bench.hire(
            "write-up",
            new_agent(
                "You're a sharp writer who synthesizes research notes and never embellishes.",
                f"Boil these notes on {topic} down to a summary with links. Flag numbers that don't agree.\n\n{raw}",
            ),
        )
        deck.insert(
            0, {"title": "Summary", "text": summary or "The write-up did not come through.", "sources": []}
        )
    if not bench.notes:
        deck = [{"title": "Reply", "text": signoff, "sources": []}]
        coverage = {} if signoff else {topic: "missing"}
    soft = [f"{a} is still {c}." for a, c in coverage.items() if c != "well-covered"]
    if soft or bench.fires:
        deck.append(
            {
                "title": "Gaps",
                "text": " ".join(soft + [f"{k} failed ({v})." for k, v in bench.fires.items()]),
                "sources": [],
            }
        )
    return {
        "topic": topic,
        "sections": deck,
        "coverage": coverage,
        "completeness": 1 - len(soft) / (len(coverage) or 1),
    }
