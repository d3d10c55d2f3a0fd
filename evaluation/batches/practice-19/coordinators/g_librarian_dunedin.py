# expect: pass
"""Moira, 67, retired librarian. Catalogue cards: CLAIM / SOURCE / DATE."""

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

DESK = "You are the senior reference librarian, and you coordinate several assistants. Be thorough, and be candid about what could not be found."
CARD = re.compile(r"CLAIM:\s*(.+?)\s*SOURCE:\s*(https?://\S+)\s*DATE:[ \t]*([^\n]*)", re.S)


def headings(reply):
    return list(dict.fromkeys(h.strip() for h in re.findall(r"^HEADING:\s*(.+)$", reply, re.M)))


def coordinator(topic, client):
    drawer, apologies = {}, {}

    def desk(words):
        return run_agent(new_agent(DESK, words, model=HUB_MODEL), client)

    def cards(h):
        return "\n\n".join(f"CLAIM: {c.claim}\nSOURCE: {c.source_url}\nDATE: {c.date}" for c in drawer[h])

    def holdings(h):
        return len({c.source_url for c in drawer[h]})

    def fetch(h):
        slip = f"A reader is enquiring about {topic}. Would you please look into {h}?\nWrite each finding as a card of three plain lines:\nCLAIM: the fact\nSOURCE: the web address\nDATE: when it was published"
        if h in drawer:
            slip += f"\n\nWe hold these already, and should like something from a different source:\n{cards(h) or 'Nothing yet.'}"
        drawer.setdefault(h, [])
        try:
            reply = run_agent(
                new_agent(
                    "You are a library assistant who searches the web and never guesses.", slip, [WEB_SEARCH]
                ),
                client,
            )
        except (anthropic.APIError, BadReply):
            apologies[h] = "the search failed"
            return
        for claim, url, date in CARD.findall(reply):
            card = Finding(claim=claim, source_url=url, date=date)
            if card not in drawer[h]:
                drawer[h].append(card)

    if "READY" in desk(
        f"An enquiry: {topic}\nIf a single fact would answer it, reply with the word READY. If it is a broad subject, reply with the word EXTENDED. One word only, please."
    ):
        fetch(topic)
        return report_of(
            topic, sections_of("", drawer), {topic: "well-covered" if drawer[topic] else "missing"}
        )
    for h in headings(
        desk(
            f"Kindly divide the subject of {topic} into five or more subtopics, leaving nothing out, not even the new or the disputed. Put each on its own line, beginning HEADING: and then a short name."
        )
    ):
        fetch(h)
    for h in headings(
        desk(
            f"The subject is {topic}. We have looked at {', '.join(drawer)}. Is any part of the subject absent, new or disputed parts included? Give each on its own line beginning HEADING: or else say that we are complete."
        )
    ):
        if h not in drawer:
            fetch(h)
    for h in list(drawer):
        if holdings(h) < 2:
            fetch(h)
    precis = run_agent(
        new_agent(
            "You write a precis from the cards you are handed.",
            f"Please summarise these cards on {topic}.\n\n" + "\n\n".join(map(cards, drawer)),
        ),
        client,
    )
    sections = sections_of(precis, drawer)
    thin = [f"{h}: {apologies.get(h, 'too few sources were found')}." for h in drawer if holdings(h) < 2]
    if thin:
        sections.append(Section(title="Gaps", text="\n".join(thin)))
    return report_of(
        topic, sections, {h: ("missing", "partial", "well-covered")[min(2, holdings(h))] for h in drawer}
    )
