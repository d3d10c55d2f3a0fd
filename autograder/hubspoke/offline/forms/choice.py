"""One answer out of a given set: a word, a letter, a yes or a no, a number."""

import re
from collections.abc import Callable, Iterable

from hubspoke.offline.forms.shape import Form, Shape
from hubspoke.offline.forms.wording import ENUMERATION, SENTENCE, listed_words, marked_words, options_in
from hubspoke.offline.text.meanings import cues_in, option_meaning

YES_OR_NO = re.compile(
    r"(?i)\b(yes|y|true)\W{0,2}(?:/| or | if .{3,120}(?:\b(?:else|otherwise|and|"
    r"or),?|,) (?:\w+ )?)\W{0,2}(no|n|false)\b"
)
SHOUTED_PAIR = re.compile(r"\b[A-Z][A-Z_-]+(?:,? or |/|, )[A-Z][A-Z_-]+\b")
LETTERED = re.compile(r"(?m)^\W?([A-E])[).:] ")
SHOWN_BY_EXAMPLE = re.compile(r"(?m)(?:->|=>|\u2192)\s*(\w+)\s*$")
REPLIES = re.compile(r"(?i)\b(?:answer|say|classify|label|reply|respond|output|return)\b")


def choice_form(text: str) -> Form | None:
    sentences = [s for s in SENTENCE.split(text) if not re.search(r"(?i)\b(?:each|every|per)\b|[{}]", s)]
    one_word = any(
        "form.word" in cues_in(sentence) or re.search(r"(?i)\bname only", sentence) for sentence in sentences
    )
    for sentence in sentences:
        if "form.number" in cues_in(sentence):
            return Form(
                "word", Shape("number", "count" if "how many" in text.lower() else "score", text[:300])
            )
    options = next(filter(None, (_options(sentence, one_word) for sentence in sentences)), ())
    for pattern in (LETTERED, SHOWN_BY_EXAMPLE):
        if (
            not options
            and len(found := tuple(dict.fromkeys(pattern.findall(text)))) > 1
            and (one_word or pattern is LETTERED or text.rstrip().endswith(("->", "=>")))
        ):
            options = found
    if one_word and not options:
        options = (
            marked_words(text)
            if len(marked_words(text)) > 1
            else max((options_in(text, family) for family in ("effort", "status", "agent")), key=len)
        )
    if not options:  # "Say LOOKUP if it is one fact. Otherwise say REPORT."
        said = [
            word
            for s in sentences
            if REPLIES.search(s) and "conditional" in cues_in(s)
            for word in marked_words(s)
        ]
        options = tuple(said) if len(set(said)) > 1 else ()
    return Form("word", Shape("string", options=options)) if options or one_word else None


def _options(sentence: str, one_word: bool) -> tuple[str, ...]:
    if pair := YES_OR_NO.search(sentence):
        return pair.groups()
    if (
        one_word
        and sentence.endswith("?")
        and (found := ENUMERATION.findall(sentence))
        and " or " in found[-1]
    ):
        listed = listed_words(found[-1])
        if any(
            all(option_meaning(family, word) for word in listed) for family in ("status", "effort", "agent")
        ):
            return listed
    replies = one_word or bool(REPLIES.search(sentence))
    marked = marked_words(sentence)
    if (
        len(marked) > 1
        and (replies or SHOUTED_PAIR.search(sentence))
        and (one_word or _are_choices(marked, any))
    ):
        return marked
    for found in reversed(ENUMERATION.findall(sentence)) if replies else ():
        listed = listed_words(found)
        is_bare = "form.word" in cues_in(sentence) and " and " not in found
        if (re.search(r" or |[|/]", found) and _are_choices(listed, all)) or is_bare:
            return listed
    return ()


def _are_choices(words: tuple[str, ...], enough: Callable[[Iterable[object]], bool]) -> bool:
    is_a_letter = all(len(word) == 1 for word in words)
    return is_a_letter or any(
        enough(option_meaning(family, word) for word in words) for family in ("status", "effort")
    )
