"""Forms that are asked for in words: a kind of list, one word of a set, a word for "nothing"."""

import re
from functools import lru_cache

from hubspoke.offline.forms.shape import LIST_STYLES, Form
from hubspoke.offline.text.meanings import cues_in, option_meaning

SENTENCE = re.compile(r"(?<=[.!?])\s+|\n")
MARKED_WORD = re.compile(
    r"""(?<!\w)["'`]([\w][\w -]{0,30}?)\.?["'`](?!\w)|\b([A-Z][A-Z_-]+(?: [A-Z]{2,})*)\b(?!:)"""
)
LINE_LABEL = re.compile(r"^\s*(?:[-*\u2022]|\d+[.)])?\s*\**([\w -]{2,30}?)\**\s*(?:[:(=]| [-\u2014] )", re.M)
WORD = r"(?:(?:well|not|partially|partly|fully|web|document|report) )?[\w-]+"
USUAL_STATUS = re.compile(r"(?i)\b(?:(?:well|fully|partially|partly|not)[-_ ]covered|partial|missing)\b")
GLOSS = r"(?:\s*\([^()]*\))?"
ENUMERATION = re.compile(rf"\b{WORD}{GLOSS}(?:\s*(?:,\s*(?:or |and )?|[|/]| or | and )\s*{WORD}{GLOSS})+")
EMPHASIS = frozenset(
    {
        "JSON",
        "XML",
        "ONLY",
        "NOT",
        "URL",
        "ONE",
        "AI",
        "ALL",
        "OR",
        "AND",
        "MUST",
        "EXACTLY",
        "WORD",
        "YAML",
        "CSV",
        "URLS",
        "TAB",
    }
)


def list_form(text: str) -> Form | None:
    asked: set[str] = set()
    text = re.sub(r"(?i)numbered (?:citation|reference|source)s?", "", text)
    for sentence in SENTENCE.split(text):
        for part in re.split(r"[,;(]|\b(?=no |not |without )", sentence):
            if "negation" not in cues_in(part) and not part.startswith("no "):
                asked |= cues_in(part)
    return next((Form(style) for style in LIST_STYLES if f"form.{style}" in asked), None)


@lru_cache(maxsize=512)
def word_for_nothing(text: str) -> str:
    """The word in "if nothing is missing, reply NONE"."""
    for sentence in SENTENCE.split(text):
        cues = cues_in(sentence)
        if (
            "nothing" in cues
            and "object.route" not in cues
            and ("conditional" in cues or re.search(r"\bor\b", sentence))
        ):
            said = re.search(r"(?i)\b(?:reply|respond|answer|say|return|write|output|or)\b(.*)", sentence)
            marked = marked_words(said[1] if said else "")
            if len(marked) == 1 or (marked and "otherwise" in sentence.lower()):
                return marked[0]
            if said and (
                plain := re.match(r" (?:with |just |only |the word )*(none|done|complete)\b", said[1])
            ):
                return plain[1]
    return ""


@lru_cache(maxsize=512)
def word_for_a_lookup(text: str) -> str:
    """The word in "if this is a plain question, reply DIRECT"."""
    conditions = (s for s in SENTENCE.split(text) if {"conditional", "object.route"} <= cues_in(s))
    return next((word for sentence in conditions for word in marked_words(sentence)), "")


def marked_words(text: str) -> tuple[str, ...]:
    found = (quoted or shouted for quoted, shouted in MARKED_WORD.findall(text))
    return tuple(dict.fromkeys(word for word in found if word not in EMPHASIS and len(word.split()) <= 3))


@lru_cache(maxsize=512)
def options_in(text: str, family: str) -> tuple[str, ...]:
    """The prompt's own words for statuses, efforts or agents."""
    groups = [
        marked_words(text),
        tuple(USUAL_STATUS.findall(text)) if family == "status" else (),
        tuple(LINE_LABEL.findall(text)),
        *map(listed_words, ENUMERATION.findall(text)),
    ]
    groups.append(tuple(re.findall(r"\b[a-z]+(?:[_-][a-z]+)+\b", text)))
    best: dict[str | None, str] = {}
    for group in groups:
        known = {option_meaning(family, word): word for word in reversed(group) if len(word.split()) <= 3}
        known.pop(None, None)
        if len(known) > max(len(best), 1):
            best = known
    return tuple(reversed(best.values()))


def listed_words(enumeration: str) -> tuple[str, ...]:
    bare = re.sub(r"\s*\([^()]*\)", "", enumeration)
    return tuple(re.split(r"\s*(?:,\s*(?:or |and )?|[|/]| or | and )\s*", bare))
