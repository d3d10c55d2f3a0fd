"""What the name of a field, a flag, an option or a tool means, and the cells of a template."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import permutations

from hubspoke.offline.library.words import stems, words
from hubspoke.offline.model.classifier import SCALE, Scores, head
from hubspoke.offline.model.decisions import SURE, Decider, among, likeliest
from hubspoke.offline.model.forms.layout import Grammar
from hubspoke.offline.model.read import features

FAMILIES = {
    "route": ("nobody", "lookup", "comparison", "broad"),
    "status": ("covered", "partial", "missing", "failed"),
    "agent": ("searcher", "analyst", "synthesiser", "reporter", "adviser", "finish"),
    "source_kind": ("news", "paper", "internal"),
}
OPPOSITES = {"lookup": "broad", "nobody": "somebody", "done": "more", "found": "empty", "new": "planned"}
OPPOSITES["unclear"] = "clear"
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}
YES_OR_NO = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}
HAS_SO_MANY = (
    r"""["'`]? (?:for |with |means |= |\()(?:only |at least )?"""
    r"(?:(?P<missing>none|zero|0)|(?P<partial>one|1)|(?P<covered>two|three|[23]))\b"
)
STAND_IN = re.compile(r"(?i)(?:(?:first|second|third)(?: \w+)?[,;| ]*)+")
ENDS_A_CLAUSE = re.compile(r"""["'`*\]]*(?: \w+| or more)?(?:[;.?]|, \w+(?: \w+){2}|$)""")
LEVEL = re.compile(r"(?:^|[,;.] )(\d)(?: to \d+| ?- ?\d+| or more|\+)? ?[:=]? ?([^,;.\d]{4,})")
NEGATIONS = ("no", "not", "non")


@lru_cache(maxsize=8192)
def name_scores(name_of_head: str, name: str, description: str, *known: str) -> Scores:
    return head(name_of_head).scores(features.of_name(name, description, *known))


def is_a_value(text: str) -> bool:
    """A word to choose, such as "thin", and not the name of a field, such as "status"."""
    return name_scores("cell", text, "")["value"] > 0


def is_a_sample(text: str) -> bool:
    """In "Part: Ball games", words that never name a field or an option only show where the content goes."""
    if STAND_IN.fullmatch(text):
        return True
    content = [word for word in stems(text) if word.isalpha() and word not in features.FILLERS]
    unknown = sum(
        not any(head(name).knows(f"any {word}") for name in ("field", "option")) for word in content
    )
    return unknown * 2 >= len(content) > 0


@lru_cache(maxsize=8192)
def cell_slot(text: str) -> str:
    """For a cell of a template: "sample" for made-up content, "value" for a word to choose, or its slot."""
    if is_a_sample(text):
        return "sample"
    slots = name_scores("field", text, "")
    return "value" if is_a_value(text) else likeliest(slots)


@lru_cache(maxsize=2048)
def template_length(before: str, rest: str) -> int:
    """How much of the rest of a line belongs to the template that begins there."""
    ends = {end: head("ending").scores(found) for end, found in features.of_layout_ends(before, rest)}
    return max(ends, key=lambda end: ends[end]["here"] - ends[end]["later"], default=0)


def grammar_of(types: dict[str, str]) -> Grammar:
    return Grammar(types, cell_slot, template_length)


def affirmed(name: str) -> tuple[str, bool]:
    """A name without its negation, and whether it had one."""
    spoken = words(name)
    kept = [word for word in spoken if word not in NEGATIONS]
    return ("_".join(kept), True) if kept and len(spoken) - len(kept) == 1 else (name, False)


def opposite(meaning: str) -> str:
    return OPPOSITES.get(meaning) or (meaning[1:] if meaning.startswith("!") else f"!{meaning}")


def flag_meaning(name: str, description: str, allowed: Sequence[str], decider: Decider) -> str:
    """When a yes-or-no field is true. A meaning that starts with "!" is negated."""
    plain, is_negated = affirmed(name)
    scores = among(name_scores("flag", plain, "" if is_negated else description), allowed)
    if description and not is_negated and not is_a_telling_flag(name, allowed):
        scores = _with_gloss_alone("flag", scores, description)
    scores = {opposite(meaning) if is_negated else meaning: score for meaning, score in scores.items()}
    return decider.choose("flag", scores, name or description, (name, description))


def is_a_telling_flag(name: str, allowed: Sequence[str]) -> bool:
    """Any other needs the prompt to explain it. A name such as "answer" leans one way by chance."""
    plain = affirmed(name)[0]
    kinds = name_scores("kind", plain, "")
    is_a_flag = kinds["flag"] == max(kinds.values())
    scores = among(name_scores("flag", plain, ""), allowed)
    as_an_option = among(name_scores("option", plain, ""), FAMILIES["route"])
    names_a_route = likeliest(as_an_option) == likeliest(scores) and _lead(as_an_option) >= SURE
    return bool(name) and _lead(scores) >= (1 if names_a_route else 2 if is_a_flag else 4) * SURE


def _lead(scores: Scores) -> int:
    *_, second, best = sorted(scores.values())
    return best - second


def _with_gloss_alone(name_of_head: str, scores: Scores, gloss: str) -> Scores:
    """A word may be a mere label, as in "GREEN: one search will do", so its gloss also counts by itself."""
    alone = name_scores(name_of_head, "", gloss)
    return {label: (score + 2 * alone[label]) // 3 for label, score in scores.items()}


def family_of(glossed: dict[str, str], families: Sequence[str]) -> str:
    def fit(family: str) -> int:
        scores = (name_scores("option", word, gloss) for word, gloss in glossed.items())
        return sum(max(among(each, FAMILIES[family]).values()) for each in scores)

    return max(families, key=fit)


def lacks_a_route(glossed: dict[str, str]) -> bool:
    """A router has a word for a lookup and one for a broad topic, so one was overlooked."""
    glossed = {word: gloss for word, gloss in glossed.items() if word.lower() not in YES_OR_NO}
    if not glossed or family_of(glossed, ("route", "agent")) != "route":
        return False
    scores = (among(name_scores("option", word, gloss), FAMILIES["route"]) for word, gloss in glossed.items())
    return not {"lookup", "broad"} <= {likeliest(each) for each in scores}


def option_meanings(glossed: dict[str, str], family: str, decider: Decider) -> tuple[str, ...]:
    """Options are read together, because they differ: one of a router's has to mean "broad"."""
    labels, key = FAMILIES[family], tuple(glossed.items())
    if family == "status" and len(key) > 2 and likeliest(name_scores("option", *key[0])) == "lookup":
        return ("", *option_meanings(dict(key[1:]), family, decider))  # one set of actions for every turn
    if family == "agent":  # agents are mostly named together, so their glosses run into one another
        key = tuple((word, "" if _is_telling(word, labels) else gloss) for word, gloss in key)
    scores = [among(name_scores("option", word, gloss), labels) for word, gloss in key]
    scores = [
        _with_gloss_alone("option", each, gloss)
        if len(gloss.split()) > 2 and not _is_telling(word, labels)
        else each
        for each, (word, gloss) in zip(scores, key, strict=True)
    ]
    if family not in ("route", "status") or not 1 < len(scores) <= len(labels):
        return tuple(
            decider.choose("option", each, word, (word, gloss))
            for each, (word, gloss) in zip(scores, key, strict=True)
        )
    needed = {"lookup", "broad"} if family == "route" else set()
    totals = {
        ", ".join(reading): sum(each[label] for each, label in zip(scores, reading, strict=True))
        + SCALE * (reading == tuple(sorted(reading, key=labels.index)))  # people list them in this order
        for reading in permutations(labels, len(scores))
        if needed <= set(reading)
    }
    return tuple(decider.choose("options", totals, ", ".join(glossed), key).split(", "))


def by_number_of_sources(text: str, options: Iterable[str]) -> tuple[str, ...]:
    """As in "A for three sources, B for two, C for one". Empty unless each option has its number."""
    told = (re.search(rf"\b{re.escape(option)}{HAS_SO_MANY}", text) for option in options)
    meanings = tuple(found.lastgroup or "" if found else "" for found in told)
    return meanings if all(meanings) and len(set(meanings)) > 1 else ()


def levels_in(text: str) -> dict[str, str]:
    """Of "0 for a greeting, 1 for one fact, 2 for a broad topic". Empty unless they cover the routes."""
    levels = dict(LEVEL.findall(text))
    return levels if 1 < len(levels) <= len(FAMILIES["route"]) and not lacks_a_route(levels) else {}


def by_prominence(options: Iterable[object]) -> tuple[str, ...]:
    """Of a set such as "core, emerging, disputed". Empty for any other."""
    scores = (name_scores("flag", str(option), "") for option in options)
    kinds = tuple("edge" if likeliest(each) == "edge" and _lead(each) >= SURE else "core" for each in scores)
    return kinds if len(set(kinds)) > 1 else ()


def _is_telling(word: str, labels: Sequence[str]) -> bool:
    return _lead(among(name_scores("option", word, ""), labels)) >= SURE


def gloss_in(sentence: str, start: int, end: int, others: Sequence[tuple[int, int]]) -> str:
    """The words that explain an option: after it, unless the sentence puts its conditions first."""
    before = sentence[max((last for _, last in others if last <= start), default=0) : start]
    after = sentence[end : min((first for first, _ in others if first >= end), default=len(sentence))]
    explains_first = re.match(r"\W*(?:If|When|Where|For|Otherwise|if|when)\b", sentence) or re.search(
        r"(?:[-=]>|\u2192)\W*$", before
    )
    is_in_brackets = before.rstrip("\"'`").endswith("(") and after.lstrip("\"'`").startswith(")")
    # "(A) one fact or (B) a broad subject", as against "one fact (A) or a broad subject (B)".
    is_counted = re.match(r"\W?\) (?!or\b|and\b)\w", sentence[max(last for _, last in others) :])
    clause = re.split(r";|, (?:or |and |but )?", before)[-1]
    if explains_first or (is_in_brackets and not is_counted):
        after = before
    elif ENDS_A_CLAUSE.match(sentence, end) and len(clause.split()) > 3:
        after = clause
    return (after if after is before else after.partition(", or ")[0]).strip("\"'`*,;:=.()- ")


def glosses_in(text: str, options: Sequence[str]) -> dict[str, str]:
    glosses: dict[str, str] = {}
    typed = {option.lower(): option for option in options if option}
    pattern = "|".join(sorted(map(re.escape, typed), key=len, reverse=True))
    for sentence in re.split(r"(?<=[.\n])\s+", text) if pattern else ():
        found = list(re.finditer(rf"(?<![\w-])(?:{pattern})(?![\w-])", sentence, re.IGNORECASE))
        for match in found:
            gloss = gloss_in(sentence, match.start(), match.end(), [other.span() for other in found])
            option = typed.get(match[0].lower(), match[0])
            glosses[option] = better_gloss(glosses.get(option, ""), gloss)
    return glosses


def better_gloss(first: str, later: str) -> str:
    """A word is explained where it is first glossed. Later it stands in examples."""
    return first if len(first.split()) > 2 else max(first, later, key=len)
