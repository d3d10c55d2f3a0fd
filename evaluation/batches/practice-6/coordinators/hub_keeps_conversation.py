# expect: pass
"""The hub keeps one conversation of its own; subagents always start afresh."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent


class Hub:
    def __init__(self, client):
        self.client, self.turns = client, []

    def say(self, text):
        self.turns.append({"role": "user", "content": text})
        reply = self.client.messages.create(
            model=HUB_MODEL,
            max_tokens=4000,
            system="You're coordinating a research effort with me. Keep replies minimal.",
            messages=list(self.turns),
        )
        self.turns.append({"role": "assistant", "content": reply.content})
        return "".join(b.text for b in reply.content if b.type == "text")

    def names(self, text):
        return [x.strip() for x in re.findall(r"^\s*[-*] (.+)", self.say(text), re.M)]


def refs(text):
    return sorted({r.rstrip(".,;") for r in re.findall(r"https?://[^\s)\]>]+", text)})


def spoke(client, topic, piece, prior):
    brief = f"I'm putting together a report on {topic}. Dig into {piece} and list what you find, with URL and date."
    if prior:
        brief += f"\nDon't repeat this, which I have already; I need other sources:\n{prior}"
    try:
        text = run_agent(new_agent("You're a web research subagent.", brief, [WEB_SEARCH]), client)
    except (anthropic.APIError, BadReply):
        return ""
    return text + "\n" if refs(text) else ""


def coordinator(topic, client):
    hub, sections = Hub(client), []
    if (
        "lookup"
        in hub.say(
            f"Here's the request: {topic}\nIs it a lookup (one fact) or a project (broad)? One word."
        ).lower()
    ):
        pieces = {topic: spoke(client, topic, topic, "")}
    else:
        pieces = {
            p: spoke(client, topic, p, "")
            for p in hub.names(
                "OK, split it into six or more distinct subtopics that cover all of it, emerging and disputed areas as well. Bullets, names only."
            )
        }
        for _ in range(2):
            tally = "; ".join(f"{p} ({len(refs(t))} sources)" for p, t in pieces.items())
            for p in hub.names(
                f"Results are in: {tally}. Forget the plan and think about {topic} as a whole. Which areas haven't been assigned at all, including emerging and disputed ones? Bullets, names only, or just say done."
            ):
                pieces.setdefault(p, "")
            thin = [p for p in pieces if len(refs(pieces[p])) < 2]
            if not thin:
                break
            for p in thin:
                pieces[p] += spoke(client, topic, p, pieces[p])
        overview = run_agent(
            new_agent(
                "You're a synthesis subagent.",
                f"Pull these findings on {topic} together:\n" + "".join(pieces.values()),
            ),
            client,
        )
        sections.append({"title": "Overview", "text": overview, "sources": []})
    sections += [{"title": p, "text": t, "sources": refs(t)} for p, t in pieces.items() if t]
    coverage = {
        p: "well-covered" if len(refs(t)) > 1 else "partial" if t else "missing" for p, t in pieces.items()
    }
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": list(coverage.values()).count("well-covered") / len(coverage),
    }
