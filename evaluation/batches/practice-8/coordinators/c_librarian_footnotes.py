# expect: pass
"""A reference librarian: long courteous prose prompts, and answers as paragraphs with a numbered reference list."""

import re
from dataclasses import dataclass

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

HEAD = (
    "You are the head of a reference service, and you coordinate the colleagues who carry out its literature searches. "
    "You value an even-handed survey of a subject and a candid statement of its limits."
)
SEARCHER = "You are a reference librarian searching the open web on a reader's behalf. You cite only what you have actually consulted."
ABSTRACTOR = (
    "You are an abstractor. You synthesise the notes placed before you and introduce nothing from elsewhere."
)


@dataclass
class Dossier:
    heading: str
    text: str = ""
    references: tuple = ()
    searched: bool = False

    def accession(self, reply):
        """File the reply, replacing its footnote marks by the references themselves. True if a source is new."""
        entries, prose = {}, []
        for line in reply.splitlines():
            entry = re.match(r"\W*\[(\d+)\].*?https?://", line)
            if entry:
                entries[entry[1]] = line.split("]", 1)[1].strip(" :*")
            elif line.strip(" #*:").lower() != "references":
                prose.append(line)
        addresses = [a.rstrip(".,;") for a in re.findall(r"https?://[^\s<>)\]]+", reply)]
        new = tuple(a for a in dict.fromkeys(addresses) if a not in self.references)
        if new:
            body = re.sub(
                r"\[(\d+)\]", lambda m: f" ({entries[m[1]]})" if m[1] in entries else "", "\n".join(prose)
            )
            unused = [e for e in entries.values() if e not in body]
            self.text = "\n".join([self.text, body.strip(), *unused]).strip()
            self.references += new
        return bool(new)


def coordinator(topic, client, log=None):
    ledger = [] if log is None else log
    shelf, regrets, sections = [], {}, []

    def enquire(matter, role, letter, model=SPOKE_MODEL):
        regrets.pop(matter, None)
        try:
            return run_agent(new_agent(role, letter, [WEB_SEARCH] if role == SEARCHER else [], model), client)
        except (anthropic.APIError, BadReply) as mishap:
            regrets[matter] = type(mishap).__name__
            return ""
        finally:
            ledger.append({"matter": matter, "outcome": regrets.get(matter, "answered")})

    def consult(dossier):
        letter = f"A reader is enquiring into {topic}. I should like you to confine yourself to one aspect, namely {dossier.heading}. "
        if dossier.searched:
            letter += f"An earlier search yielded too few sources, so please seek out others. What we hold is as follows.\n\n{dossier.text or 'Nothing at all.'}\n\n"
        letter += (
            "Write a paragraph of findings with footnote marks such as [1], followed by a list of references, each on its own line in the form "
            "[1] URL (date). Should you find nothing, simply say so and give no references."
        )
        dossier.searched = True
        return dossier.accession(enquire(dossier.heading, SEARCHER, letter))

    def catalogue(reply):
        for line in reply.splitlines():
            heading = re.sub(r"^\s*(?:[-*•]|\d+[.)])\s*", "", line).strip(" *.")
            if (
                heading
                and not heading.endswith(":")
                and len(heading.split()) <= 10
                and not re.match(r"(?i)(none|nothing|no)\b", heading)
            ):
                if all(heading.lower() != d.heading.lower() for d in shelf):
                    shelf.append(Dossier(heading))

    nature = enquire(
        "the reference interview",
        HEAD,
        f'A reader says: "{topic}". Would you call this a courtesy (needing no search), a fact (one item '
        "of information) or a survey (a broad subject)? Kindly answer with that one word alone.",
    ).lower()
    nature = (re.findall(r"courtesy|fact|survey", nature) or ["survey"])[0]
    if nature == "courtesy":
        sections.append({"title": "Reply", "text": enquire("the reply", HEAD, topic), "sources": []})
    elif nature == "fact":
        shelf.append(Dossier(topic))
        consult(shelf[0])
    else:
        catalogue(
            enquire(
                "the classification",
                HEAD,
                f"Please divide the subject of {topic} into between six and eight subtopics, distinct from one another and "
                "together comprehensive, not forgetting those that are newly emerging or whose place is disputed. Give one brief heading to a line, "
                "with no preamble or annotation.",
                HUB_MODEL,
            )
        )
        if not shelf:
            shelf.append(Dossier(topic))
        for dossier in shelf:
            consult(dossier)
        for _ in range(2):
            catalogue(
                enquire(
                    "the review",
                    HEAD,
                    f"Our subject is {topic}, and we have searched under these headings: {'; '.join(d.heading for d in shelf)}. Is any "
                    "principal area of the subject absent, whether established, emerging or disputed? Give one brief heading to a line and nothing "
                    "besides, or else the single word None.",
                    HUB_MODEL,
                )
            )
            if not any([consult(d) for d in shelf[:18] if len(d.references) < 2]):
                break
        papers = "\n\n".join(f"{d.heading}\n{d.text}" for d in shelf if d.references)
        if papers:
            abstract = enquire(
                "the abstract",
                ABSTRACTOR,
                f"Please prepare a summary of these notes on {topic}, retaining the citations, and remarking upon "
                f"any point where the authorities disagree.\n\n{papers}",
            )
            sections.append(
                {"title": "Summary", "text": abstract or "No abstract could be prepared.", "sources": []}
            )

    wanted = 1 if nature == "fact" else 2
    coverage = {
        d.heading: "well-covered" if len(d.references) >= wanted else "partial" if d.references else "missing"
        for d in shelf
    }
    sections += [
        {"title": d.heading, "text": d.text, "sources": list(d.references)} for d in shelf if d.references
    ]
    lacunae = [f"Our coverage of {h} is {c}." for h, c in coverage.items() if c != "well-covered"]
    if lacunae or regrets:
        sections.append(
            {
                "title": "Gaps",
                "sources": [],
                "text": " ".join(lacunae + [f"Work on {m} failed ({r})." for m, r in regrets.items()]),
            }
        )
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": 1 - len(lacunae) / len(shelf) if shelf else 1.0,
    }
