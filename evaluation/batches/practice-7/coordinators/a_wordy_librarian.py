# expect: pass
"""A wordy reference librarian: long courteous briefs, schemas, and all four kinds of subagent."""

from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    DOCUMENTS_TOOL,
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Budget,
    Findings,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

STAFF = {
    "coordinator": (
        "You are the coordinator of a reference desk, with several colleagues to whom you may pass enquiries. "
        "Our readers trust us because we look at the whole of a subject, say where each statement came from, "
        "and are candid about whatever we could not establish.",
        [],
    ),
    "web_search": (
        "You are the colleague who searches the open web. Please record only what a source really says, "
        "since an honest blank is far more use to us than a plausible guess.",
        [WEB_SEARCH],
    ),
    "document_analysis": (
        "You are the colleague who analyses the documents in our own collection. Please consult them with the tool provided "
        "and quote their references exactly as they appear.",
        [DOCUMENTS_TOOL],
    ),
    "synthesis": (
        "You are the colleague who draws other people's findings together, adding nothing of your own.",
        [],
    ),
    "report": (
        "You are the colleague who writes the final report for the reader, in plain and measured language.",
        [],
    ),
}


class Enquiry(BaseModel):
    nature: Literal["courtesy", "ready_reference", "literature_search"]


class Headings(BaseModel):
    subject_headings: list[str]


class Preface(BaseModel):
    summary_for_the_reader: str
    points_of_disagreement: list[str]


class Desk:
    def __init__(self, topic, client, log):
        self.topic, self.client, self.log = topic, client, log
        self.second_chances = Budget(4)
        self.web, self.files, self.unfinished = {}, {}, set()

    def consult(self, colleague, letter, model=SPOKE_MODEL, **options):
        role, tools = STAFF[colleague]
        for first_time in (True, False):
            try:
                answer = run_agent(new_agent(role, letter, tools, model), self.client, **options)
            except (anthropic.APIError, BadReply, ValidationError) as trouble:
                self.log.append({"agent": colleague, "outcome": str(trouble)})
                hopeless = (
                    getattr(trouble, "status_code", 0) in (400, 401, 403, 404, 413)
                    or getattr(trouble, "kind", "") == "permanent"
                )
                if hopeless or not first_time or not self.second_chances.take():
                    return None
            else:
                self.log.append({"agent": colleague, "outcome": "ok"})
                return answer

    def holdings(self, heading):
        web = self.web.get(heading, [])
        return web + [f for f in self.files.get(heading, []) if f not in web]

    def standing(self, heading):
        sources = {f.source_url for f in self.holdings(heading)}
        return "well-covered" if len(sources) >= 2 else "partial" if sources else "missing"

    def search_web(self, heading):
        known = self.web.setdefault(heading, [])
        letter = (
            f"A reader has come to us with an enquiry about {self.topic}. The portion that I should like you to look into is {heading}, "
            "and you may safely leave the rest to others. For each thing that you learn, kindly note the claim, its address and its date."
        )
        if known:
            letter += (
                "\n\nAn earlier search produced what follows. I am uneasy about relying upon a single source, "
                "so I would be grateful for anything further that does not merely repeat it.\n"
                + Findings(findings=known).model_dump_json()
            )
        answer = self.consult("web_search", letter, schema=Findings)
        if answer is None:
            self.unfinished.add(heading)
            return 0
        self.unfinished.discard(heading)
        additions = [f for f in answer.findings if f.source_url and f not in known]
        known.extend(additions)
        return len(additions)

    def look_into(self, heading):
        gained = self.search_web(heading)
        if heading not in self.files:
            answer = self.consult(
                "document_analysis",
                f"In connection with an enquiry about {self.topic}, would you see what our documents have to say on {heading}? "
                "I shall need the source and the date beside every claim.",
                schema=Findings,
            )
            self.files[heading] = [f for f in answer.findings if f.source_url] if answer else []
            gained += len(self.files[heading])
        return gained


def coordinator(topic, client, log=None):
    desk = Desk(topic, client, log if log is not None else [])
    enquiry = desk.consult(
        "coordinator",
        "Before anybody is troubled, please tell me what sort of enquiry this is. A courtesy is a greeting or thanks, ready reference "
        f"is a question settled by one fact, and a literature search is anything broader. The reader said: {topic}",
        schema=Enquiry,
    )
    nature = enquiry.nature if enquiry else "literature_search"
    if nature == "courtesy":
        return report_of(
            topic,
            [Section(title="Reply", text=desk.consult("coordinator", topic) or "You are most welcome.")],
            {},
        )
    if nature == "ready_reference":
        if desk.search_web(topic):
            return report_of(topic, sections_of("", desk.web), {topic: "well-covered"})
        apology = (
            "The search could not be completed." if desk.unfinished else "We searched but found no source."
        )
        return report_of(topic, [Section(title="Gaps", text=apology)], {topic: "missing"})

    headings = {}

    def catalogue(letter):
        answer = desk.consult("coordinator", letter, HUB_MODEL, schema=Headings)
        for heading in answer.subject_headings if answer else []:
            if len(headings) < 12:
                headings.setdefault(heading.strip().lower(), heading.strip())

    catalogue(
        f"The subject before us is {topic}. Would you divide it into somewhere between six and nine brief subject headings, none overlapping "
        "another, which between them take in the entire field? Do remember those that are only now emerging, and those whose place in it is disputed."
    )
    if not headings:
        headings[topic.lower()] = topic
    for visit in range(3):
        wanting = [h for h in headings.values() if desk.standing(h) != "well-covered"]
        with ThreadPoolExecutor(max_workers=6) as pool:
            gained = sum(pool.map(desk.look_into, wanting))
        if visit == 0:
            catalogue(
                f"The subject is {topic}, and thus far we have looked into {'; '.join(headings.values())}. One's first scheme is often too narrow. "
                "Thinking of the subject as a whole, emerging and disputed parts included, which substantial headings have we left out? "
                "Give only the new ones, briefly, and do not feel obliged to find any."
            )
        elif not gained:
            break

    found = {h: desk.holdings(h) for h in headings.values() if desk.holdings(h)}
    sections = []
    if found:
        cards = "\n".join(f"{h}: {Findings(findings=f).model_dump_json()}" for h, f in found.items())
        draft = (
            desk.consult(
                "synthesis",
                f"Here is all that we have gathered on {topic}. Please combine it into one account, keeping the sources.\n\n{cards}",
            )
            or ""
        )
        preface = desk.consult(
            "report",
            f"Our report on {topic} wants an opening summary, and a note of any point on which the sources are at odds. "
            f"A colleague's draft and the findings behind it are enclosed.\n\nDraft:\n{draft}\n\nFindings:\n{cards}",
            schema=Preface,
        )
        sections = sections_of(preface.summary_for_the_reader if preface else draft, found)
        if preface and preface.points_of_disagreement:
            sections.append(
                Section(title="Conflicts between sources", text="\n\n".join(preface.points_of_disagreement))
            )
    coverage = {h: desk.standing(h) for h in headings.values()}
    regrets = [
        f"On {h}, "
        + (
            "our search could not be completed."
            if h in desk.unfinished
            else "we found fewer than two sources."
        )
        for h in coverage
        if coverage[h] != "well-covered"
    ]
    if regrets:
        sections.append(Section(title="Gaps", text=" ".join(regrets)))
    return report_of(topic, sections, coverage)
