# expect: pass
"""XML with attributes, read by ElementTree, after a scratchpad."""

import re
import xml.etree.ElementTree as ET

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Section, report_of

DIRECTOR = "You direct and coordinate research subagents. You may make brief notes first; end with one well-formed <answer> element."


def element(reply):
    text = "".join(b.text for b in reply.content if b.type == "text")
    xml = text[text.rindex("<answer") : text.rindex("</answer>") + 9]
    return ET.fromstring(re.sub(r"&(?!\w+;|#\d+;)", "&amp;", xml))


def coordinator(topic, client):
    cards = {}

    def request(system, prompt, model=HUB_MODEL, **kw):
        return element(
            client.messages.create(
                model=model,
                max_tokens=6000,
                system=system,
                messages=[{"role": "user", "content": prompt}],
                **kw,
            )
        )

    def hrefs(name):
        return sorted({href for href, _ in cards[name]})

    def study(name):
        prompt = f"The project is about {topic}. Your subtopic is {name}.\n"
        if cards.setdefault(name, []):
            prompt += f"We have these already and need other sources: {cards[name]}\n"
        prompt += 'Reply as <answer><fact href="URL" date="DATE">the claim</fact></answer>, one fact element per finding.'
        try:
            root = request("You are a web search subagent.", prompt, SPOKE_MODEL, tools=[WEB_SEARCH])
        except (anthropic.APIError, ValueError, ET.ParseError):
            return
        cards[name] += [
            (f.get("href"), f"{f.text} ({f.get('date')})") for f in root.iter("fact") if f.get("href")
        ]

    sections = []
    if (
        "fact"
        in request(
            DIRECTOR,
            f"Query: {topic}\nReply <answer>fact</answer> if it wants one fact, or <answer>broad</answer>.",
        ).text
    ):
        study(topic)
    else:
        root = request(
            DIRECTOR,
            f'Split {topic} into at least six distinct subtopics covering all of it, emerging and disputed areas included. Reply <answer><subtopic name="..."/></answer>.',
        )
        names = [e.get("name") for e in root.iter("subtopic")]
        for _ in range(3):
            for name in names:
                study(name)
            root = request(
                DIRECTOR,
                f'Topic: {topic}\nResearched: {", ".join(cards)}\nWhich areas of the topic are missing, emerging and disputed included? Reply <answer><gap name="..."/></answer>, or <answer></answer> for none.',
            )
            cards.update({e.get("name"): [] for e in root.iter("gap") if e.get("name") not in cards})
            names = [n for n in cards if len(hrefs(n)) < 2]
            if not names:
                break
        reply = client.messages.create(
            model=SPOKE_MODEL,
            max_tokens=3000,
            system="You are a synthesis subagent.",
            messages=[{"role": "user", "content": f"Summarise these findings on {topic}: {cards}"}],
        )
        sections.append(
            Section(title="Summary", text="".join(b.text for b in reply.content if b.type == "text"))
        )
    sections += [
        Section(title=n, text=" ".join(t for _, t in c), sources=hrefs(n)) for n, c in cards.items() if c
    ]
    return report_of(
        topic, sections, {n: ["missing", "partial", "well-covered"][min(2, len(hrefs(n)))] for n in cards}
    )
