"""Forms that are asked for in words: a kind of list, one word of a set, a word for "nothing"."""

import re
from functools import lru_cache

from hubspoke.offline.forms.shape import Form, Shape, Style
from hubspoke.offline.text.meanings import cues_in, option_meaning

LIST_STYLES: tuple[Style, ...] = ("numbered", "bulleted", "semicolons", "commas", "lines")
SENTENCE = re.compile(r"(?<=[.!?])\s+|\n")
MARKED_WORD = re.compile(
    r"""(?<!\w)["'`]([\w][\w -]{0,30}?)\.?["'`](?!\w)|\b([A-Z][A-Z_-]+(?: [A-Z]{2,})*)\b(?!:)"""
)
LINE_LABEL = re.compile(r"^\s*(?:[-*\u2022]|\d+[.)])?\s*\**([\w -]{2,30}?)\**\s*(?:[:(=]| [-\u2014] )", re.M)
WORD = r"(?:(?:well|not|partially|partly|fully|web|document|report) )?[\w-]+"
GLOSS = r"(?:\s*\([^()]*\))?"
ENUMERATION = re.compile(rf"\b{WORD}{GLOSS}(?:\s*(?:,\s*(?:or |and )?|[|/]| or | and )\s*{WORD}{GLOSS})+")
EMPHASIS = frozenset(
    {"JSON", "XML", "ONLY", "NOT", "URL", "ONE", "AI", "ALL", "OR", "AND", "MUST", "EXACTLY", "WORD"}
)


def list_form(text: str) -> Form | None:
    asked: set[str] = set()
    for sentence in SENTENCE.split(text):
        for part in re.split(r"[,;(]|\b(?=no |not |without )", sentence):
            if "negation" not in cues_in(part) and not part.startswith("no "):
                asked |= cues_in(part)
    return next((Form(style) for style in LIST_STYLES if f"form.{style}" in asked), None)


def word_form(text: str) -> Form | None:
    for sentence in SENTENCE.split(text):
        cues = cues_in(sentence)
        if "form.number" in cues:
            return Form("word", Shape("number", "count" if "how many" in text.lower() else "score", sentence))
        replies = "shows_form" in cues or re.search(r"(?i)\b(?:answer|say|classify)\b", sentence)
        if not ("form.word" in cues or replies) or re.search(r"(?i)\b(?:each|every|per)\b", sentence):
            continue
        options = marked_words(sentence) or (marked_words(text) if "form.word" in cues else ())
        if len(options) < 2:
            options = _enumerated(sentence, "form.word" in cues)
        if len(options) < 2 and "form.word" in cues:
            options = options_in(text, "effort") or options_in(text, "status")
        if len(options) >= 2 or "form.word" in cues:
            return Form("word", Shape("string", options=options if len(options) >= 2 else ()))
    return None


@lru_cache(maxsize=512)
def word_for_nothing(text: str) -> str:
    """The word in "if nothing is missing, reply NONE"."""
    for sentence in SENTENCE.split(text):
        cues = cues_in(sentence)
        if "nothing" in cues and ("conditional" in cues or re.search(r"\bor\b", sentence)):
            said = re.search(r"(?i)\b(?:reply|respond|answer|say|return|write|output|or)\b(.*)", sentence)
            marked = marked_words(said[1] if said else "")
            if len(marked) == 1 or (marked and "otherwise" in sentence.lower()):
                return marked[0]
            if said and (
                plain := re.match(r" (?:with |just |only |the word )*(none|done|complete)\b", said[1])
            ):
                return plain[1]
    return ""


def marked_words(text: str) -> tuple[str, ...]:
    found = (quoted or shouted for quoted, shouted in MARKED_WORD.findall(text))
    return tuple(dict.fromkeys(word for word in found if word not in EMPHASIS and len(word.split()) <= 3))


@lru_cache(maxsize=512)
def options_in(text: str, family: str) -> tuple[str, ...]:
    """The prompt's own words for statuses, efforts or agents."""
    groups = [marked_words(text), tuple(LINE_LABEL.findall(text)), *map(_listed, ENUMERATION.findall(text))]
    groups.append(tuple(re.findall(r"\b[a-z]+(?:[_-][a-z]+)+\b", text)))
    best: dict[str | None, str] = {}
    for group in groups:
        known = {option_meaning(family, word): word for word in reversed(group) if len(word.split()) <= 3}
        known.pop(None, None)
        if len(known) > max(len(best), 1):
            best = known
    return tuple(reversed(best.values()))


def _enumerated(sentence: str, one_word: bool) -> tuple[str, ...]:
    for found in reversed(ENUMERATION.findall(sentence)):
        listed = _listed(found)
        known = any(all(option_meaning(family, word) for word in listed) for family in ("status", "effort"))
        if (re.search(r" or |[|/]", found) and known) or (one_word and " and " not in found):
            return listed
    return ()


def _listed(enumeration: str) -> tuple[str, ...]:
    bare = re.sub(r"\s*\([^()]*\)", "", enumeration)
    return tuple(re.split(r"\s*(?:,\s*(?:or |and )?|[|/]| or | and )\s*", bare))
