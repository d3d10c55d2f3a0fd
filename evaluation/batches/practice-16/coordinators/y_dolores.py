# expect: pass
# I was a librarian, so every finding is a catalogue card.
import re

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

HEAD = "You are the coordinator of a reference desk team. You want complete, well sourced answers."
CARD = "Write each finding as a card of three lines, with a blank line between cards:\nClaim: <one sentence>\nSource: <URL>\nDate: <publication date>"


class Desk:
    def __init__(self, topic, client):
        self.topic, self.client, self.cards, self.trouble = topic, client, {}, []

    def send(self, label, agent):
        try:
            return run_agent(agent, self.client).replace("**", "")
        except (anthropic.APIError, BadReply) as error:
            self.trouble.append(f"The work on {label} failed ({type(error).__name__}).")
            return ""

    def headings(self, request):
        text = self.send("planning", new_agent(HEAD, f"Topic: {self.topic}\n{request}", model=HUB_MODEL))
        return [h.strip() for h in re.findall(r"^\s*\d+[.)]\s+(.+)$", text, re.M)][:8]

    def look_up(self, heading):
        drawer = self.cards.setdefault(heading, [])
        brief = f"Research goal: {self.topic}\nYour subtopic: {heading}\n{CARD}"
        if drawer:
            brief += "\nI need a second source. These are already known:\n" + "\n".join(
                f"{c.claim} ({c.source_url})" for c in drawer
            )
        text = self.send(
            heading,
            new_agent(
                "You are a web search subagent with a librarian's care for sources.", brief, [WEB_SEARCH]
            ),
        )
        for c, u, d in re.findall(r"Claim:\s*(.+)\s+Source:\s*(http\S+)\s+Date:[ ]*(.*)", text):
            card = Finding(claim=c.strip(), source_url=u, date=d.strip())
            if card not in drawer:
                drawer.append(card)

    def coverage(self):
        return {
            h: ("missing", "partial", "well-covered")[min(len({c.source_url for c in d}), 2)]
            for h, d in self.cards.items()
        }


def coordinator(topic, client):
    desk = Desk(topic, client)
    answer = desk.send(
        "sorting",
        new_agent(
            HEAD,
            f"A patron asks: {topic}\nIs this a quick question with one factual answer? Reply only YES or NO.",
        ),
    )
    if answer.strip().upper().startswith("YES"):
        desk.look_up(topic)
        return report_of(
            topic, sections_of("", desk.cards), {topic: "well-covered" if desk.cards[topic] else "missing"}
        )
    for h in dict.fromkeys(
        desk.headings(
            "Give me a numbered list of five to eight subtopics that together cover the whole subject, not forgetting emerging and disputed areas. Just the headings."
        )
        or [topic]
    ):
        desk.look_up(h)
    for h in desk.headings(
        f"We have researched: {'; '.join(desk.cards)}.\nWhich areas of the topic have we overlooked, emerging and disputed ones included? A numbered list of short headings, please, or the word 'Nothing'."
    ):
        desk.cards.setdefault(h, [])
    for _ in range(2):
        for h, status in desk.coverage().items():
            if status != "well-covered":
                desk.look_up(h)
    cards = "\n".join(f"- {c.claim} ({c.source_url}, {c.date})" for d in desk.cards.values() for c in d)
    abstract = desk.send(
        "the summary",
        new_agent(
            "You are a synthesis subagent.",
            f"Research goal: {topic}\nWrite an abstract from these findings only, and mention where sources disagree.\n{cards}",
        ),
    )
    sections = sections_of(abstract, desk.cards)
    notes = [f"{h}: {s}." for h, s in desk.coverage().items() if s != "well-covered"] + list(
        dict.fromkeys(desk.trouble)
    )
    if notes:
        sections.append(Section(title="Gaps", text="\n".join(notes)))
    return report_of(topic, sections, desk.coverage())
