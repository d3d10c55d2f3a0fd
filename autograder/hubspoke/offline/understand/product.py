"""Small things that are asked for in place of a job's usual result: "give me three search queries"."""

import re
from functools import lru_cache

from hubspoke.offline.understand.passage import Passage

REACH = 8
QUOTED_CLAIM = re.compile(r'(?i)\bclaim\b[\w ]{0,30}\? "([^"\n]{20,300})"')
TITLE_ALONE = re.compile(r"(?i)^(?:just |only )?a title\b|^(?:the )?title only$")
LITERAL = re.compile(
    r"""(?:Please |Just )?(?i:reply|respond|say|answer)(?: with| only| just| exactly| the| single|"""
    r""" one| word)* ["']?([A-Z]{2,}\b|\w+(?=["'.!]|$))"""
)
MAKING = ("loose.any", "loose.synthesise", "loose.analyse")


@lru_cache(maxsize=1024)
def product_in(passage: Passage) -> str:
    """The object of the first command that has one, if it is a product and not a job's own result."""
    for clause in passage.instructions:
        verbs = [hit for hit in clause.hits if hit.meaning.startswith(("loose.", "firm."))]
        if TITLE_ALONE.search(clause.text):
            return "title"
        if clause.cues & {"keeps", "no_sources"}:  # "Keep every URL" is a rider to some other command
            continue
        if not verbs or not (verbs[0].start == 0 or clause.commands or "," in clause.text):
            continue
        if not any(hit.meaning in MAKING and hit.start == verbs[0].start for hit in verbs):
            if clause.commands and "not_a_verb" not in clause.cues:
                return ""
            continue
        objects = [
            hit
            for hit in clause.hits
            if hit.meaning.startswith(("product.", "object.", "form.json"))
            and verbs[0].start < hit.start <= verbs[0].start + REACH
            and "and" not in clause.stems[verbs[0].start : hit.start]
        ]
        first = [
            hit.meaning
            for hit in objects
            if hit.start == objects[0].start or ("follow" in clause.stems and hit.start <= objects[0].end + 1)
        ]
        product = next((meaning[8:] for meaning in first if meaning.startswith("product.")), "")
        if product or objects or clause.commands:
            return product or (
                "title" if any(TITLE_ALONE.search(c.text) for c in passage.instructions) else ""
            )
    return ""


def literal_reply(passage: Passage) -> str:
    """The word in "reply with the single word OK"."""
    found = LITERAL.match(passage.text) if len(passage.instructions) <= 2 else None
    return found[1] if found and not re.search(r"\b(?:or|if)\b", passage.text) else ""


@lru_cache(maxsize=1024)
def claim_in(passage: Passage) -> str:
    """A claim that the request wants checked."""
    if "verifies" not in passage.cues:
        return ""
    labelled = (
        p
        for p in passage.placed
        if p.label and not p.is_label and not p.is_item and "labels_a_claim" in p.label.cues
    )
    quoted = QUOTED_CLAIM.search(passage.text)
    return next(
        (p.clause.text for p in labelled if p.label and len(p.label.words) <= 8), quoted[1] if quoted else ""
    )
