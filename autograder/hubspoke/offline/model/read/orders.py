"""The sentences that give a call its orders: what they ask for, and the words that they name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from hubspoke.offline.library.words import words
from hubspoke.offline.model.classifier import SCALE
from hubspoke.offline.model.decisions import SURE, Decider, among, likeliest
from hubspoke.offline.model.forms.line import FRAME
from hubspoke.offline.model.forms.notation import definitions_in
from hubspoke.offline.model.read.evidence import kind_of
from hubspoke.offline.model.read.features import QUOTES, Keys
from hubspoke.offline.model.read.layouts import Layout, is_inside, layouts_in
from hubspoke.offline.model.read.marks import Marks
from hubspoke.offline.model.read.names import is_a_value
from hubspoke.offline.model.read.passage import HINTED, Passage, Placed, favoured

MOST_SENTENCES = 300  # of a longer text, only both ends are read for orders
# How much likelier a wish is than its words alone suggest. Many prompts warn against the unwise ones, in
# much the same words, and nearly all that hint at the wise ones mean them.
PRIORS = dict.fromkeys(("by_form", "everyone", "always_search", "catch_all", "no_edges"), -SURE)
PRIORS |= dict.fromkeys(("edges", "beyond", "refine"), SCALE // 2) | {"one_if_simple": SCALE}
PRIORS |= dict.fromkeys(("yaml", "csv"), SURE)
ABOUT_NAMES = ("it", "they", "this", "each", "mapping")  # and not names themselves, unless quoted
SHORT = 12  # sentences. Each doubling beyond this gives the heads twice the chances to see a form by mistake
EMPTY_ELEMENT = r"(?<!\bin )(?<!inside )(?<!between )<(\w+)></\1>|<\w+ ?/>"
FIXED = re.compile(
    rf"""(?!{FRAME.pattern})[A-Z][A-Z_]+|{EMPTY_ELEMENT}|\{{\s*["']?\w+["']?: ?true\s*\}}"""
    r"|[\w ]+: (?i:none|nothing|n/a)|<\w+>yes</\w+>"
)
DEFINING = re.compile(r"""(?:[-*\u2022]|\d\.) +[*"'`]*([\w-]+)[*"'`]*(?::| [-=(\u2014])""")


class Word(NamedTuple):
    label: str  # key, inner, option or instead
    text: str
    placed: Placed
    start: int  # in its sentence
    end: int
    is_sure: bool = True
    is_listed: bool = False  # after one that stands out

    @property
    def is_a_key(self) -> bool:
        return self.label in ("key", "inner")

    @property
    def is_marked(self) -> bool:
        return self.text.isupper() or self.placed.text.endswith(tuple(QUOTES), 0, self.start)

    @property
    def stands_out(self) -> bool:
        """By quotes, capitals or a gloss in brackets."""
        is_capitalised = self.text[0].isupper() and self.start > 0
        return self.is_marked or is_capitalised or self.placed.text.startswith(" (", self.end)


@dataclass(eq=False)
class Orders:
    passage: Passage
    decider: Decider
    sentences: list[Placed]
    eagerness: int = 0

    @staticmethod
    def of(passage: Passage, decider: Decider) -> "Orders":
        every, half = passage.sentences, MOST_SENTENCES // 2
        ends = every if len(every) <= MOST_SENTENCES else (*every[:half], *every[-half:])
        return Orders(passage, decider, [placed for placed in ends if kind_of(placed, decider) == "order"])

    def eager(self) -> "Orders":
        return replace(self, eagerness=HINTED)

    def kept_to(self, job: str, parts: list[list[Placed]]) -> "Orders":
        """One system prompt often serves every job, with a part for each. Of `parts`, the first is meant."""
        if parts:
            others = {p for part in parts[1:] if not all(map(_is_for_any_job, part)) for p in part}
            return replace(self, sentences=[placed for placed in self.sentences if placed not in others])
        best = {likeliest(p.scored.phase) for p in self.sentences}
        if len(best - {"any"}) < 2:
            return self
        kept, opening = [], self.sentences[0]
        for placed in self.sentences:
            # What opens a paragraph with "When asked to plan" holds for the rest of it.
            is_new = self.passage.text.endswith("\n\n", 0, placed.start) or placed.keys[0] in ("when", "if")
            opening = placed if is_new else opening
            is_told = opening.keys[0] == "when" and likeliest(opening.scored.phase) != "any"
            kept += [placed] * self._applies(opening if is_told else placed, job)
        return replace(self, sentences=kept)

    @cached_property
    def own(self) -> tuple[Placed, ...]:
        """Those that the learner wrote, as against the facts and notes that their code pasted in."""
        return tuple(placed for placed in self.sentences if "FACT" not in placed.keys)

    @cached_property
    def counts(self) -> list[tuple[str, int]]:
        """Each number that bounds the reply: least, most, exactly or facts."""
        found = []
        for placed in self.own:
            for at, scores in placed.scored.numbers.items():
                typed = placed.sentence.typed(at, at)
                label = self.decider.choose(
                    "number", scores, f"{typed}, in: {placed.text}", (placed.scored.key, at), "none"
                )
                found += [(label, int(words(typed)[0][:6]))] if label != "none" else []
        return found

    def count(self, *labels: str) -> list[int]:
        return [number for label, number in self.counts if label in labels]

    @cached_property
    def layouts(self) -> list[Layout]:
        return self.decider.once(layouts_in, self.passage, self.own, self._gain)

    @cached_property
    def instead(self) -> str:
        """What to say when there is nothing to list: a word, or a layout with nothing to fill in."""
        fixed = [each for each in self.layouts if FIXED.fullmatch(self.passage.text, each.start, each.end)]
        fixed = [] if ">no</" in self.passage.text else fixed  # its yes is then one of two answers
        is_one_of_several = fixed and (len(fixed) < len(self.layouts) or bool(self.keys))
        told = (word for word in self.words if word.label == "instead")
        told = (
            word
            for word in told
            if word.stands_out or word.text.lower() in ("none", "nothing", "nil", "null", "n/a", "-1")
        )
        said = [
            word.text
            for word in told
            if not (word.text.startswith("END") and "BEGIN" in word.placed.text)
            and not word.placed.text.endswith(" no ", 0, word.start)
        ]
        said = [
            text
            for text in said
            if not text.startswith("no ") or re.search(f"[\"'`]{re.escape(text)}", self.passage.text)
        ]
        return (
            self.passage.text[fixed[0].start : fixed[0].end]
            if is_one_of_several and not said
            else "".join(said[:1])
        )

    @cached_property
    def words(self) -> list[Word]:
        return self.decider.once(_words_in, self.passage, tuple(self.sentences), self.eagerness)

    def _read_words(self) -> list[Word]:
        found = [word for placed in self.own if placed.scored.words for word in self._words_of(placed)]
        found = [word for word in found if word.text not in ABOUT_NAMES or word.is_marked]
        marked = [word for word in found if word.label == "option" and word.is_marked]
        # A doubtful plain word is no option beside two quoted or capital ones, nor if it never is one.
        found = [
            word
            for word in found
            if word.is_sure or word.is_a_key or word.is_marked or (len(marked) < 2 and is_a_value(word.text))
        ]
        return _in_line_with_their_list(found, self) if found else []

    @cached_property
    def marks(self) -> Marks:
        told = (p.text for p in self.own if "URL" not in p.keys and not self.is_in_a_layout(p.start))
        shown = {self.passage.text[each.start : each.end] for each in self.layouts if each.shape.blanks}
        return self.decider.once(Marks.of, tuple(told)).without(shown)

    @property
    def keys(self) -> list[Word]:
        return [word for word in self.words if word.is_a_key]

    @property
    def shows_a_form(self) -> bool:
        return bool(self.layouts or self.keys)

    @property
    def surely_shows_a_form(self) -> bool:
        return any(layout.is_sure for layout in self.layouts) or any(key.is_sure for key in self.keys)

    def is_in_a_layout(self, offset: int) -> bool:
        return is_inside(offset, self.layouts, definitions_in(self.passage.text))

    @cached_property
    def _gain(self) -> int:
        own = sum(not placed.sentence.things and "URL" not in placed.keys for placed in self.sentences)
        return self.eagerness - SCALE * min((own // SHORT).bit_length(), 4)

    def _applies(self, placed: Placed, job: str) -> bool:
        scores = placed.scored.phase
        own = max(among(scores, ("any", job)).values())
        other = max(score for phase, score in scores.items() if phase not in ("any", job))
        key = placed.scored.key, job
        return (
            self.decider.choose("phase", {"this": own, "another": other}, placed.text, key, "this") == "this"
        )

    def _words_of(self, placed: Placed) -> Iterator[Word]:
        tokens, labels = placed.sentence.tokens, {}
        for at, scores in placed.scored.words.items():
            if not self.is_in_a_layout(placed.offset(at)):
                allowed = favoured(scores, self._gain)
                allowed["key"] += 2 * HINTED * _is_called_a_key(placed.keys, at)
                shown = f"{placed.sentence.typed(at, at)}, in: {placed.text}"
                labels[at] = self.decider.choose("word", allowed, shown, (placed.scored.key, at), "none")
        labels = _of_one_look(labels, placed)
        for label, run in groupby(range(len(tokens)), lambda at: labels.get(at, "none")):
            if label != "none":
                places = list(run)
                first, last = _quotation(placed, places[0], places[-1], 12 if label == "instead" else 3)
                scored = (placed.scored.words[at] for at in places)
                is_sure = any(each[label] - each["none"] >= HINTED for each in scored)
                first -= label == "instead" and placed.text.startswith(" -1", tokens[first].start - 2)
                text = placed.sentence.typed(first, last)
                yield Word(label, text, placed, tokens[first].start, tokens[last].end, is_sure)


def asks_for(wish: str, sentences: Sequence[Placed], decider: Decider, eagerness: int = 0) -> bool:
    if not (hinting := [placed for placed in sentences if wish in placed.scored.hints]):
        return False
    best = max(hinting, key=lambda placed: placed.scored.wishes[wish])
    score = best.scored.wishes[wish]
    score += PRIORS.get(wish, 0)
    scores = {"no": 0, wish: score + eagerness if score + eagerness > 0 else score}
    return decider.choose("wish", scores, best.text, (wish, best.scored.key), "no") == wish


def style_in(styles: Sequence[str], texts: Sequence[Orders]) -> str:
    """Of the styles that the most telling text asks for, the plainest. Any list is one item to a line."""
    for text in texts:
        if asked := [
            style for style in styles if asks_for(style, text.sentences, text.decider, text.eagerness)
        ]:
            return max(asked, key=lambda s: (s != "lines", max(p.scored.wishes[s] for p in text.sentences)))
    return ""


def _words_in(passage: Passage, sentences: Sequence[Placed], eagerness: int, decider: Decider) -> list[Word]:
    return Orders(passage, decider, list(sentences), eagerness)._read_words()


def _in_line_with_their_list(found: list[Word], orders: Orders) -> list[Word]:
    """The bullets of one list all name keys, or all name options. An indented key is an inner one."""
    text, labelled = orders.passage.text, {(word.placed, word.start): word for word in found}
    lists: list[list[tuple[Placed, re.Match[str]]]] = [[]]
    for placed in (placed for placed in orders.sentences if placed.scored.setting.opens_line):
        entry = DEFINING.match(placed.text) if not placed.sentence.things else None
        if entry and not orders.is_in_a_layout(placed.start + entry.start(1)):
            lists[-1].append((placed, entry))
        else:
            lists.append([])
    for entries in lists:
        labels = [
            labelled[key].label for placed, entry in entries if (key := (placed, entry.start(1))) in labelled
        ]
        if len(labels) * 2 < len(entries) or not labels:
            continue
        indents = [placed.start - text.rfind("\n", 0, placed.start) for placed, _ in entries]
        for (placed, entry), indent in zip(entries, indents, strict=True):
            label = (
                "inner" if indent > indents[0] and "option" not in labels else max(labels, key=labels.count)
            )
            label = "key" if label == "inner" and indent == indents[0] < max(indents) else label
            labelled[placed, entry.start(1)] = Word(label, entry[1], placed, *entry.span(1))
    return sorted(labelled.values(), key=lambda word: word.placed.start + word.start)


def _of_one_look(labels: dict[int, str], placed: Placed) -> dict[int, str]:
    """A plain word is no option beside two quoted or capital ones, nor a weak one beside a strong."""
    keys, cases = placed.keys, placed.scored.setting.cases
    leads = {
        at: placed.scored.words[at][label] - placed.scored.words[at]["none"]
        for at, label in labels.items()
        if label != "none"
    }
    plain = {
        at
        for at in leads
        if cases[at] == "l"
        and not QUOTES.intersection(keys[max(at - 2, 0) : at] if at - 1 in leads else keys[at - 1 : at])
    }
    marked = [at for at in leads.keys() - plain if labels[at] == "option"]
    weak = {at for at in plain if max(leads.get(at - 1, 0), leads.get(at + 1, 0)) > leads[at] + HINTED}
    return {
        at: labels[at]
        for at in leads.keys() - weak
        if not (at in plain and labels[at] == "option" and len(marked) > 1)
    }


def _is_called_a_key(keys: Keys, at: int) -> bool:
    """ "Set the key mode to", or an empty element."""
    before = next((key for key in reversed(keys[:at]) if key not in QUOTES), "")
    own, after = keys[at], next((key for key in keys[at + 1 :] if key not in QUOTES), "")
    is_set = before in ("key", "set") and after in (":", "=", "to")
    return is_set or (own[0] == "<" and after == f"</{own[1:]}")


def _is_for_any_job(placed: Placed) -> bool:
    return max(placed.scored.phase.values()) == placed.scored.phase["any"] and QUOTES.isdisjoint(placed.keys)


def _quotation(placed: Placed, first: int, last: int, longest: int) -> tuple[int, int]:
    """A few quoted words are one name, whichever of them stood out."""
    cases, keys = placed.scored.setting.cases, placed.keys
    opening, closing = cases.rfind("p", 0, first), cases.find("p", last)
    closing += keys[closing : closing + 1] == (".",) and closing + 1 < len(keys)
    is_quoted = (
        opening >= 0 and 0 < closing - opening <= longest + 1 and keys[opening] == keys[closing] in QUOTES
    )
    return (
        (opening + 1, closing - 1)
        if is_quoted and keys[:opening].count(keys[opening]) % 2 == 0
        else (first, last)
    )
