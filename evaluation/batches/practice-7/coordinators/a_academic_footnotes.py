# expect: pass
"""A doctoral student: formal prompts, paragraphs with bracketed reference numbers and a reference list."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

SUPERVISOR = "You coordinate a scoping review conducted by several assistants. The review is to be comprehensive in scope and explicit as to its limitations."
REVIEWER = (
    "You are an assistant conducting a web-based literature search. Cite only works that you have retrieved."
)
AUTHOR = "You are an assistant responsible for narrative synthesis of material supplied by others."


def references(passage):
    """The URLs in the reference list, or failing that anywhere in the passage."""
    entries = re.findall(r"(?m)^\W*\[\d+\].*$", passage)
    pattern = r"https?://[^\s<>\])]+"
    found = re.findall(pattern, "\n".join(entries)) or re.findall(pattern, passage)
    return {url.rstrip(".,;") for url in found}


def themes_in(response):
    line = re.search(r"(?is)themes\W*?:(.*)", response or "")
    if not line:
        return []
    names = [name.strip(" .*\n") for name in line[1].strip(" *\n").split("\n")[0].split(";")]
    return [name for name in names if name and name.lower() != "none"]


class Review:
    def __init__(self, question, client, audit_trail):
        self.question, self.client, self.audit_trail = question, client, audit_trail
        self.passages, self.interrupted = {}, set()

    def request(self, role, instruction, model=SPOKE_MODEL):
        instruments = [WEB_SEARCH] if role is REVIEWER else []
        try:
            response = run_agent(new_agent(role, instruction, instruments, model), self.client)
        except (anthropic.APIError, BadReply) as exception:
            self.audit_trail.append({"instruction": instruction[:70], "outcome": repr(exception)})
            return None
        self.audit_trail.append({"instruction": instruction[:70], "outcome": "completed"})
        return response

    def bibliography(self, theme):
        return set().union(*map(references, self.passages[theme]))

    def include(self, themes):
        for theme in themes:
            if theme.casefold() not in map(str.casefold, self.passages) and len(self.passages) < 12:
                self.passages[theme] = []

    def survey(self, theme):
        instruction = (
            f"The review question is: {self.question}. Your search is confined to the following theme: {theme}.\n"
            "Report the evidence in one paragraph, marking each claim with a bracketed number, and append a reference list whose entries "
            "take the form [1] URL (date). Should no literature be located, state this and give no references."
        )
        if self.passages[theme]:
            instruction += (
                "\n\nThe prior search, reproduced here, yielded but one source; further, independent sources are sought.\n"
                + "\n".join(self.passages[theme])
            )
        passage = self.request(REVIEWER, instruction)
        if passage is None:
            self.interrupted.add(theme)
            return False
        self.interrupted.discard(theme)
        if references(passage) - self.bibliography(theme):
            self.passages[theme].append(passage)
            return True
        return False


def coordinator(topic, client, log=None):
    review = Review(topic, client, [] if log is None else log)
    category = review.request(
        SUPERVISOR,
        f'Consider the following query: "{topic}". Is it best characterised as phatic (mere courtesy), factual (admitting a one-fact answer) '
        "or exploratory (requiring a review)? Respond with the single adjective.",
    )
    category = (re.findall("phatic|factual|exploratory", (category or "").lower()) or ["exploratory"])[0]
    if category == "phatic":
        reply = review.request(SUPERVISOR, topic) or "Thank you."
        return {
            "topic": topic,
            "sections": [{"title": "Reply", "text": reply, "sources": []}],
            "coverage": {},
            "completeness": 1.0,
        }

    form = ' Respond on one line that begins "Themes:" and separates concise names with semicolons.'
    exploratory = category == "exploratory"
    if exploratory:
        protocol = f"The review question is: {topic}. Propose six to nine distinct themes that exhaust the field, not neglecting nascent or contested ones."
        review.include(themes_in(review.request(SUPERVISOR, protocol + form, HUB_MODEL)))
    if not review.passages:
        review.include([topic])
    for theme in review.passages:
        review.survey(theme)
    if exploratory:
        critique = (
            f"The review question is: {topic}. The themes examined hitherto are: {'; '.join(review.passages)}. "
            'Identify any principal themes, nascent or contested included, that have been omitted ("none" is admissible).'
        )
        review.include(themes_in(review.request(SUPERVISOR, critique + form, HUB_MODEL)))
        for _ in range(2):
            if not any([review.survey(t) for t in review.passages if len(review.bibliography(t)) < 2]):
                break

    sections = [
        {"title": t, "text": "\n\n".join(p), "sources": sorted(review.bibliography(t))}
        for t, p in review.passages.items()
        if p
    ]
    if exploratory and sections:
        corpus = "\n\n".join(f"Theme: {s['title']}\n{s['text']}" for s in sections)
        abstract = review.request(
            AUTHOR,
            f"Compose an abstract for a review of {topic}, remarking upon any inconsistent results. The material follows.\n\n{corpus}",
        )
        if abstract:
            sections.insert(0, {"title": "Abstract", "text": abstract, "sources": []})
    coverage, limitations = {}, []
    for theme in review.passages:
        n = len(review.bibliography(theme))
        if n >= 2 or (n == 1 and not exploratory):
            coverage[theme] = "well-covered"
        else:
            coverage[theme] = "partial" if n else "missing"
            limitations.append(
                f"For {theme}, "
                + (
                    "the search failed."
                    if theme in review.interrupted
                    else f"{n} source(s) could be located."
                )
            )
    if limitations:
        sections.append({"title": "Limitations", "text": " ".join(limitations), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": 1 - len(limitations) / len(coverage),
    }
