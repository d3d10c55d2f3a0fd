"""Small things that are asked for in place of a job's usual result: "give me three search queries"."""

import re
from functools import lru_cache

from hubspoke.offline.understand.passage import Passage

REACH = 8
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
        if (
            any(hit.meaning == "product.title" and hit.start <= 2 for hit in clause.hits)
            and "a" in clause.words[:2]
        ):
            return "title"
        if "keeps" in clause.cues:  # "Keep every URL" is a rider to some other command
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
            return product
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
    return next((part.clause.text for part in labelled if part.label and len(part.label.words) <= 8), "")
