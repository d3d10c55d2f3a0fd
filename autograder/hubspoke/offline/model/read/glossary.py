"""What a prompt says of the words in a reply: the options that it offers, and what a yes would answer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from hubspoke.offline.model.read.names import YES_OR_NO, better_gloss, gloss_in
from hubspoke.offline.model.read.orders import Orders, Word
from hubspoke.offline.model.read.passage import Placed

LEAD_IN = re.compile(
    r"^(?!(?i:is|are|do|does|has|have|would|can)\b).*[,:;] (?=(?:is|are|does|do|has|have)\b)"
)
LOOKUP = re.compile(r"(?i)\b(?:(?:one|single|simple|quick)[- ](?:\w+ )?(?:fact|question|answer)|look-?up)")
NO_WORK = re.compile(
    r"(?i)greet|thank|hello|chat|small talk|social|pleasant|courtes|nothing|nobody|at all|web.search"
)
COUNTED = re.compile(r"""(?<![\w-])([\w-]++)["'`]? \((none|(?:one|1) source|(?:two or more|2\+) sources)\)""")
ENUMERATION = re.compile(
    r"(?i)(?:\b(?:answer|reply|respond|say)(?: with| only| just)*|\bword[:,]) "
    r"((?:[\w-]+, )*[\w-]+,? or [\w-]+)"
    r"(?=[.,;]| and\b| only|$)"
)
ITEM = re.compile(r"\b(?!or\b|an? )([\w-]+(?: (?!or\b)[\w-]+)?)(?: \([^()]*\))?")
KINDS = re.compile(rf" is: ((?:{ITEM.pattern}, ){{2,}}or {ITEM.pattern})\.$")
NEXT_OPTION = re.compile(r" \([^()]*\)(?:, |,? or )([\w-]+)(?= \(|[.,;]|$)")
IF_SO = re.compile(r"(?:if )?(?:so|yes|it (?:is|does|can))\W*(?:$|and\b|or\b|otherwise)")


@dataclass
class Glossary:
    """Each part is read when it is first needed, and most forms need none."""

    texts: Sequence[Orders] = ()  # most telling first
    is_for_a_router: bool = False
    menu: dict[str, str] = field(default_factory=dict)  # options that are explained one to a line
    examples: Sequence[str] = ()  # replies that the learner wrote, to be imitated
    preface: tuple[str, ...] = ()  # a tool's description

    @cached_property
    def sentences(self) -> list[Placed]:
        return [placed for text in self.texts for placed in text.own]

    @cached_property
    def prompt(self) -> str:
        """The orders, where a field may be explained."""
        explained = (f"{word}: {gloss}" for word, gloss in self.menu.items())
        return "\n".join([*self.preface, *explained, *(placed.text for placed in self.sentences)])

    @cached_property
    def offered(self) -> dict[str, str]:
        """The options that it names, with their glosses."""
        offered: dict[str, str] = {}
        options = self._options()
        for word in options:
            others = [(other.start, other.end) for other in options if other.placed is word.placed]
            gloss = gloss_in(word.placed.text, word.start, word.end, others)
            offered[word.text] = better_gloss(offered.get(word.text, ""), gloss)
        counted = dict(COUNTED.findall(self.prompt))
        offered |= counted if len(counted) > 1 and not self.is_for_a_router else {}
        are_answers = all(word.lower() in YES_OR_NO for word in offered)
        are_codes = all(word.isupper() or word.isdecimal() for word in offered)
        outrank_a_menu = len(offered) > 1 and (
            are_answers or (are_codes and offered.keys().isdisjoint(self.menu))
        )
        offered = self.menu if self.menu and not outrank_a_menu else offered
        shown = [reply for reply in self.examples if re.fullmatch(r"[\w-]+(?: [\w-]+)?", reply)]
        return {word: offered.get(word, "") for word in shown} if len(set(shown)) > 1 else offered

    @cached_property
    def knows_only_two_routes(self) -> bool:
        """It sets research against a lookup, so "needs research" is not set against small talk."""
        return bool(LOOKUP.search(self.prompt)) and not NO_WORK.search(self.prompt)

    def question(self) -> str:
        """What a bare yes or no would answer."""
        conditions = [gloss for word, gloss in self.offered.items() if word.lower() in ("yes", "y", "true")]
        conditions += re.findall(
            r"(?i)\b(?:true|yes)\W* (?:if|when|for) ([^,;.]*)", "\n".join(p.text for p in self.sentences)
        )
        conditions = [gloss for gloss in conditions if not IF_SO.match(gloss)]
        questions = (placed for placed in self.sentences if {"?", "LOOKUP"}.intersection(placed.keys))
        query = max(questions, key=_likeness_to_a_query, default=None)
        orders = [p for p in self.sentences if ("?" in p.keys and p is not query) or not _is_the_query(p)]
        asked = [
            _without_the_query(p)
            for p in orders
            if "?" in p.keys or "whether" in p.keys or "true or fals" in p.scored.key
        ]
        asked = asked or [p.text for p in orders if "TOPIC" not in p.keys][:1]
        asked = [LEAD_IN.sub("", question) for question in asked]
        return next((gloss for gloss in conditions if len(gloss.split()) > 2), next(iter(asked), ""))

    def _options(self) -> list[Word]:
        words = [word for text in self.texts for word in text.words]
        options = [word for word in words if word.label == "option"]
        if not self.is_for_a_router:
            return options
        if len({word.text for word in options}) == 1:  # the other word is one too
            options += [word for word in words if word.label == "instead"]
        if enumerated := next(filter(None, map(_enumerated_with, reversed(options))), None):
            return enumerated
        options += [other for word in options for other in _listed_after(word)]
        options = _if_several([word for word in options if word.stands_out or word.is_listed]) or options
        return _if_several([word for word in options if word.text.lower() in YES_OR_NO]) or options


def _enumerated_with(word: Word) -> list[Word]:
    """ "Answer nobody, one or team" names all the words to choose from, whatever else looks like one."""
    found = ENUMERATION.search(word.placed.text) or KINDS.search(word.placed.text)
    if not found or not found.start(1) <= word.start < found.end(1):
        return []
    each = ITEM.finditer(word.placed.text, *found.span(1))
    return [Word("option", one[1], word.placed, *one.span(1)) for one in each]


def _listed_after(word: Word) -> Iterator[Word]:
    """In "courtesy (no research), fact (one fact) or broad", each is an option if one is."""
    end = word.end
    while word.stands_out and (more := NEXT_OPTION.match(word.placed.text, end)):
        end = more.end(1)
        yield Word("option", more[1], word.placed, *more.span(1), is_listed=True)


def _if_several(words: list[Word]) -> list[Word]:
    return words if len({word.text for word in words}) > 1 else []


def _without_the_query(placed: Placed) -> str:
    text = placed.text
    for token in reversed([token for token in placed.sentence.tokens if token.key in ("TOPIC", "LOOKUP")]):
        text = f"{text[: token.start]}it{text[token.end :]}"
    return text


def _is_the_query(placed: Placed) -> bool:
    if "LOOKUP" in placed.keys:
        goes_on = sum(map(str.isalpha, placed.keys[placed.keys.index("LOOKUP") :])) > 5
        return not goes_on and "whether" not in placed.keys and placed.text.count("?") < 2
    return _likeness_to_a_query(placed) > 2 / 3


def _likeness_to_a_query(placed: Placed) -> float:
    """The share of its words that belong to the user's query. One that the library knows beats any other."""
    scores = placed.scored.subjects
    return (
        2 if "LOOKUP" in placed.keys else sum(each["input"] > each["none"] for each in scores) / len(scores)
    )
