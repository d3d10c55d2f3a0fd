# expect: pass
"""A research librarian who lets searchers write prose, and reads the API's own citation objects for the sources."""

import re
from collections import namedtuple

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Section, report_of

Card = namedtuple("Card", "statement url date")

HEAD = "You are the head of a reference desk and coordinate its searchers. You value a complete, well-classified answer over a quick one."
SEARCHER = "You are a literature searcher. Search the web, then describe what you found in a few plain sentences, citing as you go."
ABSTRACTOR = "You are an abstractor. You condense the index cards you are handed, and consult nothing else."


def cards_in(blocks):
    ages = {}
    for block in blocks:
        if block.type == "web_search_tool_result" and isinstance(block.content, list):
            ages.update({hit.url: hit.page_age for hit in block.content})
    cards = []
    for block in blocks:
        if block.type != "text":
            continue
        cited = [c.url for c in block.citations or [] if getattr(c, "url", None)]
        cards += [Card(block.text.strip(), url, ages.get(url) or "n.d.") for url in cited]
        if not cited:  # an address spelt out in the prose counts too, if the search really returned it
            for line in block.text.splitlines():
                spelt = [u.rstrip(".,;") for u in re.findall(r"https?://[^\s)\]>]+", line)]
                cards += [Card(line.strip("-* "), url, ages[url] or "n.d.") for url in spelt if url in ages]
    return cards


def prose(blocks):
    return "".join(block.text for block in blocks if block.type == "text")


def headings(blocks):
    items = re.findall(r"^\s*[-*•]\s+(.+)$", prose(blocks), re.M)
    return [item.strip("* .") for item in items if item.strip("* .").lower() != "none"]


def coordinator(topic, client, log=None):
    register = [] if log is None else log
    apologies, drawer = [], {}

    def refer(purpose, system, slip):
        more = {"tools": [WEB_SEARCH]} if system is SEARCHER else {}
        turns, blocks, outcome = [{"role": "user", "content": slip}], [], "pause_turn"
        try:
            while outcome == "pause_turn" and len(turns) < 4:
                reply = client.messages.create(
                    model=HUB_MODEL if system is HEAD else SPOKE_MODEL,
                    max_tokens=5000,
                    system=system,
                    messages=list(turns),
                    **more,
                )
                blocks += reply.content
                turns.append({"role": "assistant", "content": reply.content})
                outcome = reply.stop_reason
        except anthropic.APIError as error:
            outcome = type(error).__name__
        searches = [b for b in blocks if b.type == "web_search_tool_result"]
        if searches and not any(isinstance(b.content, list) for b in searches):
            outcome = searches[0].content.error_code
        register.append({"purpose": purpose, "outcome": outcome})
        if outcome != "end_turn":
            apologies.append(f"The request for '{purpose}' failed ({outcome}).")
        return blocks

    def holdings(heading):
        return list(dict.fromkeys(card.url for card in drawer[heading]))

    def listing(heading):
        return "\n".join(f"{c.statement} ({c.url}, {c.date})" for c in drawer[heading])

    def look_up(heading):
        slip = f"A patron is researching: {topic}\nPlease search on this aspect only: {heading}\nSeveral independent sources would be ideal."
        if heading in drawer:
            slip += f"\nA first search left us with too few sources. Try synonyms and broader terms, and find items other than:\n{listing(heading) or '(none held)'}"
        drawer[heading] = list(
            dict.fromkeys(drawer.get(heading, []) + cards_in(refer(heading, SEARCHER, slip)))
        )

    def accession(names):
        for name in names[:12]:
            if not any(name.casefold() == held.casefold() for held in drawer):
                look_up(name)

    verdict = prose(
        refer(
            "reference interview",
            HEAD,
            f"A patron says: {topic}\n\nIs that a ready-reference question (a single fact), an in-depth "
            "enquiry, or a pleasantry? Answer with just one of: ready-reference, in-depth, pleasantry.",
        )
    ).lower()
    if "pleasantry" in verdict[:30]:
        return report_of(topic, [Section(title="Reply", text=prose(refer("reply", HEAD, topic)))], {})
    ready = "ready" in verdict[:30]
    sections = []
    if ready:
        look_up(topic)
    else:
        accession(
            headings(
                refer(
                    "subject headings",
                    HEAD,
                    f"Subject: {topic}\n\nDraw up six to ten brief subject headings under which the whole "
                    "literature could be shelved without overlap, allowing for recent and for contested branches. A flat bulleted list, headings only.",
                )
            )
            or [topic]
        )
        accession(
            headings(
                refer(
                    "collection review",
                    HEAD,
                    f"Subject: {topic}\nHeadings searched: {'; '.join(drawer)}\n\nWhich main branches of the "
                    "subject, recent or contested ones among them, have no heading yet? Bullet only those, headings only. Write 'None' if the scheme is complete.",
                )
            )
        )
        for heading in list(drawer):
            if len(holdings(heading)) < 2:
                look_up(heading)
        cards = "\n\n".join(f"{h}:\n{listing(h)}" for h in drawer if drawer[h])
        if cards:
            abstract = prose(
                refer(
                    "abstract",
                    ABSTRACTOR,
                    f"A patron is researching: {topic}\n\n{cards}\n\nWrite a summary of these cards, noting where authorities differ.",
                )
            )
            if abstract:
                sections.append(Section(title="Summary", text=abstract))

    coverage = {}
    for heading in drawer:
        count = len(holdings(heading))
        coverage[heading] = (
            "well-covered" if count >= (1 if ready else 2) else "partial" if count else "missing"
        )
        if count:
            sections.append(Section(title=heading, text=listing(heading), sources=holdings(heading)))
        if coverage[heading] != "well-covered":
            apologies.append(f"We hold {count} source(s) on {heading}.")
    if apologies:
        sections.append(Section(title="Gaps", text="\n".join(apologies)))
    return report_of(topic, sections, coverage)
