# expect: pass
"""A reference librarian: polite full sentences, and replies as labelled lines in the manner of catalogue records."""

import re

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Section,
    new_agent,
    report_of,
    run_agent,
)

HEAD = "You are the head of a reference desk. You coordinate the assistants who carry out searches, and you are answerable for the completeness of the guide the reader receives."
ASSISTANT = (
    "You are a search assistant at a reference desk. Record only items you have actually located online."
)
ABSTRACTOR = "You are an abstractor. You summarise the records placed before you and add nothing to them."


def labelled(label, text):
    values = re.findall(rf"\b{label}:[ \t]*(.+)", text.replace("**", ""))
    return [v.strip() for v in values if v.strip(" .").lower() not in ("", "none")]


def cards_in(text):
    cards = []
    for record in re.split(r"(?=\bNOTE:)", text.replace("**", "")):
        note, url, date = labelled("NOTE", record), labelled("URL", record), labelled("DATE", record)
        if note and url and "://" in url[0]:
            cards.append(
                {"NOTE": note[0], "URL": url[0].split()[0].strip("<>"), "DATE": date[0] if date else "n.d."}
            )
    return cards


def typed_out(cards):
    return "\n\n".join("\n".join(f"{field}: {value}" for field, value in card.items()) for card in cards)


class Enquiry:
    def __init__(self, wording, client, daybook):
        self.wording, self.client, self.daybook = wording, client, daybook
        self.drawers, self.difficulties = {}, {}

    def refer(self, matter, colleague, slip, model=SPOKE_MODEL):
        tools = [WEB_SEARCH] if colleague == ASSISTANT else []
        try:
            response = run_agent(new_agent(colleague, slip, tools, model), self.client)
        except (anthropic.APIError, BadReply) as difficulty:
            self.difficulties[matter] = str(difficulty)
            self.daybook.append({"matter": matter, "outcome": "failed"})
            return ""
        self.difficulties.pop(matter, None)
        self.daybook.append({"matter": matter, "outcome": "answered"})
        return response

    def holdings(self, heading):
        return sorted({card["URL"] for card in self.drawers[heading]})

    def pursue(self, headings):
        for heading in headings[:10]:
            if heading.casefold() not in [h.casefold() for h in self.drawers]:
                self.drawers[heading] = []
        accessions = 0
        for heading, drawer in self.drawers.items():
            if len(self.holdings(heading)) > 1:
                continue
            slip = f"The reader's enquiry is: {self.wording}\nKindly search under this heading: {heading}\n\n"
            if drawer:
                slip += f"We hold the following already, and lack a second source:\n{typed_out(drawer)}\n\n"
            slip += "Please make a record of three lines for each fact, beginning NOTE: (the fact), URL: (its address) and DATE: (its date), with a blank line between records. A nil return is acceptable."
            for card in cards_in(self.refer(heading, ASSISTANT, slip)):
                if card not in drawer:
                    drawer.append(card)
                    accessions += 1
        return accessions


def coordinator(topic, client, log=None):
    e = Enquiry(topic, client, [] if log is None else log)
    interview = e.refer(
        "reference interview",
        HEAD,
        f"A reader says: {topic}\n\nIs this a courtesy, a ready-reference question (one fact), or an in-depth subject enquiry? Please answer on one line with TYPE: courtesy, TYPE: ready-reference or TYPE: in-depth.",
    )
    sort = (re.findall(r"courtesy|ready.reference|in.depth", interview.lower()) or ["in-depth"])[0]
    ready, guide = sort.startswith("ready"), []
    if sort == "courtesy":
        guide.append(Section(title="Reply", text=e.refer("reply", HEAD, topic)))
    elif ready:
        e.pursue([topic])
    else:
        scheme = e.refer(
            "headings",
            HEAD,
            f"The reader's enquiry is: {topic}\n\nPlease divide the subject under no fewer than five brief headings so that all of it has a place, emerging and disputed branches included. Give each on its own line, preceded by HEADING:",
            HUB_MODEL,
        )
        e.pursue(labelled("HEADING", scheme) or [topic])
        for _ in range(2):
            stocktake = e.refer(
                "stocktake",
                HEAD,
                f"The reader's enquiry is: {topic}\nWe have searched under: {'; '.join(e.drawers)}\n\nHas any branch of the subject been left out, be it established, emerging or disputed? Give each omission on its own line, preceded by HEADING: and write no such line if there are none.",
                HUB_MODEL,
            )
            if not e.pursue(labelled("HEADING", stocktake)):
                break
        records = "\n\n".join(f"HEADING: {h}\n{typed_out(d)}" for h, d in e.drawers.items() if d)
        if records:
            abstract = e.refer(
                "abstract",
                ABSTRACTOR,
                f"The reader's enquiry is: {topic}\n\nPlease write a summary of these records, drawing attention to any that contradict one another.\n\n{records}",
            )
            if abstract:
                guide.append(Section(title="Summary", text=abstract))
    coverage, wants = {}, []
    for heading, drawer in e.drawers.items():
        held = e.holdings(heading)
        coverage[heading] = (
            "well-covered" if len(held) > 1 or (ready and held) else "partial" if held else "missing"
        )
        if drawer:
            guide.append(
                Section(
                    title=heading,
                    text="\n".join("{NOTE} ({URL}, {DATE})".format(**c) for c in drawer),
                    sources=held,
                )
            )
        if coverage[heading] != "well-covered" and heading not in e.difficulties:
            wants.append(f"{heading}: {'only one source' if held else 'no source'} was located.")
    wants += [f"{matter}: the request failed ({why})." for matter, why in e.difficulties.items()]
    if wants:
        guide.append(Section(title="Gaps", text="\n".join(wants)))
    return report_of(topic, guide, coverage)
