# expect: pass
"""A library-science master's student: courteous prompts, labelled catalogue records, and a document reader as well."""

import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
    DOCUMENTS_TOOL,
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

HEAD = "You are the head of a reference desk. You coordinate colleagues who search on a patron's behalf, and you see to it that the enquiry is answered in full."
RECORD = """Kindly set out each item as a three-line record, leaving a blank line between records:

CLAIM: what the source says, in one sentence
SOURCE: its URL
DATE: its date of publication

Should there be nothing to report, write NIL RETURN."""
WEB_DESK = "You are a reference librarian who searches the open web.\n\n" + RECORD
ARCHIVE = (
    "You are an archivist who analyses the documents held in our own collection, using the tool provided.\n\n"
    + RECORD
)
ABSTRACTOR = "You are an abstractor. You synthesise the records placed before you, and nothing besides."


def labelled(label, text):
    return [value.strip(" *") for value in re.findall(rf"\b{label}\**:\**[ \t]*(.+)", text)]


def catalogue(text):
    entries = []
    for chunk in re.split(r"(?=\bCLAIM\**:)", text):
        claim, source, date = (labelled(label, chunk) for label in ("CLAIM", "SOURCE", "DATE"))
        address = re.search(r"\w+://[^\s<>\])]+", source[0]) if source else None
        if claim and address:
            entries.append(
                Finding(claim=claim[0], source_url=address.group(), date=date[0] if date else "n.d.")
            )
    return entries


def cards(entries):
    return "\n\n".join(f"CLAIM: {e.claim}\nSOURCE: {e.source_url}\nDATE: {e.date}" for e in entries)


class Enquiry:
    def __init__(self, topic, client, log):
        self.topic, self.client, self.log = topic, client, log
        self.public, self.internal, self.difficulties = {}, {}, {}

    def refer(self, task, colleague, note, tools=(), model=SPOKE_MODEL):
        try:
            response = run_agent(new_agent(colleague, note, list(tools), model), self.client)
            self.difficulties.pop(task, None)
        except (anthropic.APIError, BadReply) as error:
            response, self.difficulties[task] = "", type(error).__name__
        self.log.append({"task": task, "outcome": self.difficulties.get(task, "answered")})
        return response

    def headings(self, task, note):
        for heading in labelled("HEADING", self.refer(task, HEAD, note, model=HUB_MODEL))[:12]:
            if heading.lower() not in map(str.lower, self.public):
                self.public[heading] = []

    def holdings(self, heading):
        return self.public[heading] + [
            e for e in self.internal.get(heading, []) if e not in self.public[heading]
        ]

    def extent(self, heading):
        return len({e.source_url for e in self.holdings(heading)})

    def search(self, heading, archive=True):
        before, held = len(self.holdings(heading)), self.public[heading]
        note = f"The patron's enquiry concerns: {self.topic}\nWould you please search under this heading: {heading}"
        if archive and heading not in self.internal:
            self.internal[heading] = catalogue(
                self.refer(f"archive search for {heading}", ARCHIVE, note, [DOCUMENTS_TOOL])
            )
        if held:  # only public records are passed to the web desk
            note += f"\n\nWe already hold the records below, and should like a further source to corroborate them.\n\n{cards(held)}"
        held += [
            e
            for e in catalogue(self.refer(f"web search for {heading}", WEB_DESK, note, [WEB_SEARCH]))
            if e not in held
        ]
        return len(self.holdings(heading)) - before

    def search_where_wanting(self):
        with ThreadPoolExecutor(4) as desk:
            return sum(desk.map(self.search, [h for h in self.public if self.extent(h) < 2]))


def coordinator(topic, client, log=None):
    e = Enquiry(topic, client, [] if log is None else log)
    interview = e.refer(
        "reference interview",
        HEAD,
        f"A patron says: {topic}\n\nIs this a ready-reference question (a single fact), an in-depth enquiry (a broad subject), or merely a courtesy? Please reply with one line: TYPE: READY, TYPE: IN-DEPTH or TYPE: COURTESY.",
    )
    kind = (labelled("TYPE", interview) or [interview])[0].upper()
    if kind.startswith("COURTESY"):
        return report_of(topic, [Section(title="Reply", text=e.refer("reply", HEAD, topic))], {})

    abstract = ""
    if kind.startswith("READY"):
        e.public[topic] = []
        coverage = {topic: "well-covered" if e.search(topic, archive=False) else "missing"}
    else:
        e.headings(
            "subject analysis",
            f"The patron's enquiry concerns: {topic}\n\nPlease divide the subject into at least five distinct headings which between them cover all of it, not forgetting emerging and disputed areas. Give each on its own line as HEADING: followed by a few plain words.",
        )
        e.public = e.public or {topic: []}
        e.search_where_wanting()
        for _ in range(2):
            e.headings(
                "collection review",
                f"The patron's enquiry concerns: {topic}\nWe have searched under: {'; '.join(e.public)}\n\nHas any substantial part of the subject been omitted, emerging and disputed areas included? Give each omission on its own line as HEADING: followed by a few plain words. Otherwise write NO OMISSIONS.",
            )
            if not e.search_where_wanting():
                break
        coverage = {h: {0: "missing", 1: "partial"}.get(e.extent(h), "well-covered") for h in e.public}
        bundle = "\n\n".join(f"== {h} ==\n{cards(e.holdings(h))}" for h in e.public if e.extent(h))
        if bundle:
            abstract = e.refer(
                "abstract",
                ABSTRACTOR,
                f"The patron's enquiry concerns: {topic}\nPlease write a summary in continuous prose, drawing attention to any records that contradict one another.\n\n{bundle}",
            )

    sections = list(sections_of(abstract, {h: e.holdings(h) for h in e.public}))
    lacunae = [f"Too few sources were obtained for {h}." for h in coverage if coverage[h] != "well-covered"]
    lacunae += [f"The {task} could not be completed ({why})." for task, why in e.difficulties.items()]
    if lacunae:
        sections.append(Section(title="Gaps", text="\n".join(lacunae)))
    return report_of(topic, sections, coverage)
