"""What a request is about: its topic, or its question."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from hubspoke.offline.library import GENERAL
from hubspoke.offline.topic import Area, Lookup, Topic
from hubspoke.offline.understand.clause import Clause
from hubspoke.offline.understand.passage import Passage

QUOTED = re.compile(r"""["\u201c]([^"\u201d\n]{3,120})["\u201d]|(?<!\w)'([^'\n]{3,120})'(?!\w)""")
ABOUT = re.compile(
    r"(?i)\b(?:topic(?: of| is)?|about|on|of|for|down|decompose|split|divide|break|research|investigate)\s+"
    r"(?!the topic|this|the following|it\b|into|down|topic|a |each|at least|plan|"
    r"subtopics)(.{3,100}?)(?=\s+(?:into|in to|down|and (?:return|reply|give))\b|[,.?!]|$)"
)


def topic_in(passages: Sequence[Passage]) -> Topic | None:
    """The passages come most telling first. A labelled goal outranks a passing mention."""
    for passage in passages:
        named = [part for part in passage.placed if part.clause.topics and part.scope != "example"]
        if named:
            return min(named, key=lambda part: part.scope != "goal").clause.topics[0]
    return None


def lookup_in(passages: Sequence[Passage]) -> Lookup | None:
    parts = (part for passage in passages for part in passage.placed if part.scope != "example")
    return next((part.clause.lookups[0] for part in parts if part.clause.lookups), None)


@lru_cache(maxsize=1024)
def subject_in(passage: Passage) -> str:
    """The topic or question in the request's own words, for when the library does not know it."""
    parts = [part for part in passage.placed if part.scope != "example"]
    for part, following in pairwise(parts):
        if (
            part.label
            and "query_label" in part.label.cues
            and part.is_label
            and following.label is part.clause
        ):
            return f"{part.clause.text}: {following.clause.text}"
    labelled = [
        p
        for p in parts
        if p.label and not p.is_label and "query_label" in p.label.cues and not _is_talk(p.clause)
    ]
    if labelled:
        return min(labelled, key=lambda part: part.scope != "goal").clause.text
    quoted = (found[1] or found[2] for found in QUOTED.finditer(passage.wording))
    if phrase := next((text for text in quoted if " " in text and len(text) > 14), None):
        return phrase
    clauses = [part.clause for part in parts if not part.is_label or part.clause.commands]
    if asked := [clause for clause in clauses if clause.text.endswith("?") and not _is_talk(clause)]:
        return asked[-1].text
    after_colon = [
        part.clause for part in parts if part.label and not part.is_label and not _is_talk(part.clause)
    ]
    if after_colon:
        return after_colon[0].text
    about = (ABOUT.search(clause.text) for clause in clauses if set(clause.commands) - {"route"})
    if found := next(filter(None, about), None):
        return found[1].strip("\"'")
    return next((clause.text for clause in clauses if not _is_talk(clause)), "")


def _is_talk(clause: Clause) -> bool:
    """About the task or the form of the reply, and so not the subject itself."""
    about_the_form = any(cue.startswith("form.") and cue != "form.alone" for cue in clause.cues)
    replies = any(hit.meaning == "shows_form" and hit.start == 0 for hit in clause.hits)
    if clause.text.endswith("?") and "deictic" in clause.cues and not (clause.lookups or clause.topics):
        return True
    return bool({"route", "plan"}.intersection(clause.commands) or clause.role or about_the_form or replies)


def areas_of(topic: Topic | None) -> frozenset[Area]:
    return frozenset((topic or GENERAL).areas)
