# expect: pass
# A reference librarian's approach: conduct the interview, assign subject headings, keep a bibliography.
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

HEAD = "You are the head of a reference department, coordinating several research assistants. You see to it that every enquiry is answered fully and with proper citations."
ASSISTANT = "You are a research assistant who searches the web. Cite only what you have actually consulted."
ABSTRACTOR = "You are an abstractor. You condense the notes you are given and introduce nothing further."


def resolve_footnotes(text):
    """Return (statement, address, full reference) for each statement whose footnote can be traced."""
    references, statements = {}, []
    for line in text.splitlines():
        entry = re.match(r"\W*?\[(\d+)\]:?\s*(.*?(https?://[^\s,)>]+).*)", line)
        if entry:
            references[entry[1]] = (entry[3].rstrip("."), entry[2])
        else:
            statements.append(line)
    return [
        (re.sub(r"\s*\[\d+\]", "", s).strip("-* "), *references[n])
        for s in statements
        for n in re.findall(r"\[(\d+)\]", s)
        if n in references
    ]


def written_out(cards):
    return "\n".join(f"{statement} ({reference})" for statement, _, reference in cards)


def addresses(cards):
    return sorted({card[1] for card in cards})


def headings_in(text):
    return re.findall(r"^Heading:\s*(.+?)\s*$", text.replace("*", ""), re.M)


def coordinator(topic, client):
    catalogue, regrets, sections = {}, [], []

    def request(role, wording, tools=(), model=SPOKE_MODEL):
        try:
            return run_agent(new_agent(role, wording, list(tools), model), client)
        except (anthropic.APIError, BadReply) as difficulty:
            regrets.append(f"One request failed: {difficulty}")
            return ""

    def look_up(heading):
        cards = catalogue.setdefault(heading, [])
        wording = (
            f"A patron is enquiring about {topic}. Please search under this heading: {heading}.\n"
            "Give one statement per line, each ending in a footnote number such as [1]. Then list the references, one per line, as: [1] URL, date"
        )
        if cards:
            wording += f"\nWe hold the following already, and should like a further, independent source:\n{written_out(cards)}"
        cards += [c for c in resolve_footnotes(request(ASSISTANT, wording, [WEB_SEARCH])) if c not in cards]

    ready = (
        "ready"
        in request(
            HEAD,
            f"Enquiry: {topic}\nIs this ready reference (a single fact) or in-depth (a broad subject)? Kindly reply with only READY or IN-DEPTH.",
        ).lower()[:12]
    )
    if ready:
        look_up(topic)
    else:
        for heading in headings_in(
            request(
                HEAD,
                f"Subject: {topic}\nPlease divide this into five to nine brief subject headings that together cover the whole, including emerging and disputed areas. Write each on its own line, beginning 'Heading:'.",
                model=HUB_MODEL,
            )
        ) or [topic]:
            look_up(heading)
        for heading in headings_in(
            request(
                HEAD,
                f"Subject: {topic}\nWe have searched under: {'; '.join(catalogue)}.\nHas any area of the subject been overlooked, including emerging and disputed ones? Write each on its own line, beginning 'Heading:'. Otherwise reply 'Complete'.",
                model=HUB_MODEL,
            )
        ):
            if heading not in catalogue and len(catalogue) < 12:
                look_up(heading)
        for heading in [h for h in catalogue if len(addresses(catalogue[h])) < 2]:
            look_up(heading)
        notes = "\n\n".join(f"{h}\n{written_out(c)}" for h, c in catalogue.items() if c)
        if notes:
            sections.append(
                {
                    "title": "Summary",
                    "sources": [],
                    "text": request(
                        ABSTRACTOR,
                        f"Please summarise these notes on {topic}, remarking on any disagreement between sources.\n\n{notes}",
                    ),
                }
            )
    coverage = {
        h: "missing" if not c else "well-covered" if ready or len(addresses(c)) > 1 else "partial"
        for h, c in catalogue.items()
    }
    sections += [
        {"title": h, "text": written_out(c), "sources": addresses(c)} for h, c in catalogue.items() if c
    ]
    wanting = [f"{h}: {s}" for h, s in coverage.items() if s != "well-covered"]
    if wanting or regrets:
        sections.append({"title": "Gaps", "text": "\n".join(wanting + regrets), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": 1 - len(wanting) / len(coverage),
    }
