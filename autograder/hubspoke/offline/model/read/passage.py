"""One text of a request, as sentences in their settings, with the trained heads' scores for each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from hubspoke.offline.library.index import Library
from hubspoke.offline.library.sentences import MASKS, Sentence, sentence_of, split, unescaped
from hubspoke.offline.model.classifier import SCALE, Scores, head
from hubspoke.offline.model.decisions import SURE, likeliest
from hubspoke.offline.model.read import features
from hubspoke.offline.model.read.features import QUOTES, Keys, Setting
from hubspoke.offline.model.sayings import STOCK, STOCK_OPENING

UNNAMED = frozenset(
    [*MASKS.values(), "NOTE", "a", "an", "the", "of", "and", "or", "to", "is", "with", "for", "in", "that"]
)
TELLING = frozenset([*MASKS.values(), "URL", "NOTE", "...", "string", "str", "|"])
COUNTS = ("least", "most", "exactly", "facts")
NAMES = ("key", "inner", "option", "instead")
FAINT = 7 * SCALE  # a word or a layout that trails "none" by more is forgotten
HINTED = 3 * SCALE  # what a word or a layout gains when the rest of the request leads one to expect it
COMPANY = 3 * SCALE  # what a word gains from being listed beside a key or an option
JOINING = frozenset([*",/|\"'`", "or", "and"])
LOOK_AHEAD = 3
# A long line that breaks off in the middle of a sentence, as in a triple-quoted string.
WRAPPED = re.compile(
    r"(?m)^([^\n]{50,200}[a-z,])\n(?![^\n]*(?:[{;]$|: [\[{]|\[\())"
    r"(?= *[a-z]++[ ,](?![^\n]{0,25}(?:\||::|[-=]>))(?:\S+ \S|\S*\.)| *[a-z]+\.)"
)
RULE = re.compile(r"#+|[=-]")


class Scored:
    """Worked out when first needed, and shared by every sentence that is the same once masked."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.key = " ".join(setting.keys)

    @cached_property
    def kind(self) -> Scores:
        return head("sentence").scores(features.of_sentence_in_place(self.setting))

    @cached_property
    def is_surely_an_order(self) -> bool:
        return all(score + SURE <= self.kind["order"] for kind, score in self.kind.items() if kind != "order")

    @cached_property
    def phase(self) -> Scores:
        return head("phase").scores(features.of_sentence_in_place(self.setting))

    @cached_property
    def wishes(self) -> Scores:
        return head("wish").scores(features.of_sentence(self.setting))

    @cached_property
    def hints(self) -> frozenset[str]:
        """The wishes that are not surely absent."""
        return frozenset(wish for wish, score in self.wishes.items() if score > -FAINT)

    @cached_property
    def names(self) -> dict[int, Scores]:
        """For each area, topic and lookup that it names."""
        places = name_places(self.setting)
        return {at: head("mention").scores(features.of_token(self.setting, at)) for at in places}

    @cached_property
    def numbers(self) -> dict[int, Scores]:
        return {
            at: head("number").scores(features.of_token(self.setting, at))
            for at in number_places(self.setting)
        }

    @cached_property
    def words(self) -> dict[int, Scores]:
        """For each word that may be a key or an option."""
        scored = {
            at: head("word").scores(features.of_token(self.setting, at)) for at in word_places(self.setting)
        }
        return _notable(_in_company(scored, self.setting))

    @cached_property
    def layouts(self) -> dict[int, Scores]:
        places = layout_places(self.setting)
        scored = {at: head("layout").scores(features.of_layout_start(self.setting, at)) for at in places}
        return _best_starts(_notable(scored), self.setting.keys)

    @cached_property
    def subjects(self) -> list[Scores]:
        """For each token: whether it belongs to the user's query, or to a subtopic that the library lacks."""
        return [
            head("subject").scores(features.of_token(self.setting, at))
            for at in range(len(self.setting.keys))
        ]


class Placed:
    """A sentence where it stands in a passage."""

    __slots__ = ("keys", "said", "scored", "sentence", "start", "text")

    def __init__(self, start: int, sentence: Sentence, scored: Scored, said: str) -> None:
        self.start, self.sentence, self.scored = start, sentence, scored
        self.text, self.keys = sentence.text, scored.setting.keys
        self.said = said  # which of the model's own stock sentences it ends with

    def offset(self, at: int) -> int:
        return self.start + self.sentence.tokens[at].start


@dataclass(frozen=True, eq=False)
class Passage:
    text: str
    place: str
    sentences: tuple[Placed, ...]


def favoured(scores: Scores, gain: int) -> Scores:
    return scores | {"none": scores["none"] - gain}


def name_places(setting: Setting) -> list[int]:
    return [at for at, key in enumerate(setting.keys) if key in ("AREA", "TOPIC", "LOOKUP")]


def number_places(setting: Setting) -> list[int]:
    return [at for at, key in enumerate(setting.keys) if key in ("NUMBER", "1")]


def word_places(setting: Setting) -> list[int]:
    return [
        at
        for at, key in enumerate(setting.keys)
        if key.lstrip("<")[:1].isalnum() and (key not in UNNAMED or setting.cases[at] in "UC")
    ]


def layout_places(setting: Setting) -> list[int]:
    """Where a layout could begin: some mark has to follow."""
    marks = [at for at, case in enumerate(setting.cases) if case == "p" and setting.keys[at] not in ".?!"]
    last = marks[-1] if marks else 0
    return [at for at in range(min(last + 1, len(setting.keys))) if setting.keys[at] not in ",.:;)]}>\"'`"]


@lru_cache(maxsize=1024)
def passage_of(text: str, place: str, library: Library) -> Passage:
    text = WRAPPED.sub(r"\1 ", unescaped(text))
    return Passage(text, place, tuple(_placed(text, place, library)))


def _placed(text: str, place: str, library: Library) -> Iterator[Placed]:
    pieces = [(start, *_piece(sentence_of(piece, library))) for start, piece in split(text)]
    heading: Keys = ()
    lead: Keys = ()  # the first sentence of this line
    before: Keys = ()
    end = 0
    for number, (start, sentence, keys, cases, said, _) in enumerate(pieces):
        breaks = text.count("\n", end, start) if number else 2
        end = start + len(sentence.text)
        if breaks > 1 and not (heading and (heading is before or heading[0][0] in "#<=")):
            heading = ()
        following = pieces[number + 1 : number + 1 + LOOK_AHEAD]
        ahead = frozenset().union(*(piece[5] for piece in following))
        after = following[0][2][:2] if following else ()
        under = heading[-8:] + (() if breaks else lead[:6])
        yield Placed(
            start,
            sentence,
            _scored(Setting(keys, cases, place, breaks > 0, under, before[-6:], after, ahead)),
            said,
        )
        lead, before = keys if breaks else lead, keys
        if keys[-1].startswith("</"):
            heading = ()
        elif (
            keys[-1] == ":"
            or keys[-2:] == (":", "[")
            or (
                breaks and (keys[0][0] == "<" or (RULE.fullmatch(keys[0]) and keys[0] != "-") or cases == "U")
            )
        ):
            heading = keys


@lru_cache(maxsize=20_000)
def _piece(sentence: Sentence) -> tuple[Sentence, Keys, str, str, frozenset[str]]:
    stock = STOCK_OPENING.search(sentence.text)
    tokens = [token for token in sentence.tokens if not stock or token.end <= stock.start()]
    keys = (*(token.key for token in tokens), *(["NOTE"] if stock else []))
    cases = "".join(
        "m" if t.key.isupper() else features.case_of(sentence.text[t.start : t.end]) for t in tokens
    )
    if "UUUU" in cases and "l" not in cases:  # where every word is shouted, none stands out
        cases = cases.replace("U", "l")
    return (
        sentence,
        keys,
        cases + "m" * bool(stock),
        STOCK[stock[0]] if stock else "",
        TELLING.intersection(keys),
    )


_scored = lru_cache(maxsize=20_000)(Scored)


def _in_company(scored: dict[int, Scores], setting: Setting) -> dict[int, Scores]:
    """In "narrow or wide" and in "claim, url and date", what one word is the others probably are."""
    keys = setting.keys
    looks = {at: (setting.cases[at] == "U", at > 0 and keys[at - 1] in QUOTES) for at in scored}
    lists: list[list[int]] = []
    for at in scored:
        between = keys[lists[-1][-1] + 1 : at] if lists else ()
        if (
            between
            and JOINING.issuperset(between)
            and not QUOTES.issuperset(between)
            and looks[at] == looks[lists[-1][-1]]
        ):
            lists[-1].append(at)
        else:
            lists.append([at])
    for look in ((True, False), (False, True)):  # glosses may stand between quoted or capital options
        alike = [
            at
            for at in scored
            if looks[at] == look and (look[0] or QUOTES.intersection(keys[at + 1 : at + 2]))
        ]
        if sum(likeliest(scored[at]) == "option" for at in alike) > 1:
            for at in alike:
                scored[at]["option"] += COMPANY // 2
    for places in lists:
        lead, label, best = max(
            (scored[at][label] - scored[at]["none"], label, at) for at in places for label in NAMES[:3]
        )
        for at in places if lead > 0 else ():
            for alike_label in ("option",) if label == "option" else NAMES[:2]:  # a key may be an inner one
                scored[at][alike_label] += COMPANY * (at != best)
    return scored


def _best_starts(scored: dict[int, Scores], keys: Keys) -> dict[int, Scores]:
    """A layout in backticks starts at the backtick, and the lead-in to a likelier start is not one."""
    starts: dict[int, Scores] = {}
    for at, scores in scored.items():
        opening = max(n + 1 for n in range(at) if keys[n] == "`") if keys[:at].count("`") % 2 else at
        colon = keys.index(":", at) if ":" in keys[at : at + 5] else at
        rivals = (scored[n]["layout"] for n in (at + 1, at + 2, colon + 1) if n in scored)
        if not (keys[at].isalpha() and max(rivals, default=-FAINT) > scores["layout"] + SCALE):
            starts[opening] = max(starts.get(opening, scores), scores, key=lambda each: each["layout"])
    return starts


def _notable(scored: dict[int, Scores]) -> dict[int, Scores]:
    return {
        at: scores for at, scores in scored.items() if sorted(scores.values())[-2] + FAINT > scores["none"]
    }
