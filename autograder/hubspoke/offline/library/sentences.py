"""A text as sentences of tokens, with the library's names and sentences matched and masked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple, TypeVar

from hubspoke.offline.library.index import Library, Named
from hubspoke.offline.library.topic import Area, Document, Fact, Lookup, Topic
from hubspoke.offline.library.words import stem, words

T = TypeVar("T")

URL = re.compile(r"""https?://[^\s"'<>()\[\]{}\\,;|]*[^\s"'<>()\[\]{}\\,;|.:*]""")
TOKEN = re.compile(
    rf"(?P<URL>{URL.pattern})|(?P<tag></?[A-Za-z][\w-]*>)|(?P<DATE>\d{{4}}-\d\d(?:-\d\d)?)"
    r"|(?P<word>[Nn]/[Aa]\b|\d+(?:\.\d+)?(?![^\W_])|[^\W_]+(?:[_'\u2019-][^\W_]+)*)|\.\.\.|[-=]>|::|[<>]=|\*\*|```|//|#+|\S"
)
SENTENCE_END = re.compile(
    r"""\n|[.!?](?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)(?<!\bincl\.)(?<!\.\.\.)(?<!\n\d\.)(?<!^\d\.)"""
    r"""(?<![\n'"`][1N]\.)(?<!: [1N]\.)(?<!(?:like|form|rmat|m as) [1N]\.)"""
    r"""(?:[)\]*]*(?=[ \t])|["')]+(?=[ \t]+[A-Z]|[,\]}])[,\]}]*)"""
    r"""|,(?<=["'\]}\w],)(?=\s*["'][\w -]{1,40}["']\s*:)|,(?<=\},)(?=\s*\{)|</[\w-]+>(?=\s*<\w)"""
)
LONGEST = 1000  # characters in a sentence
ESCAPE = re.compile(r'\\(?:n|"|u(?![dD][89a-fA-F])[0-9a-fA-F]{4})|\r\n')
MASKS = {Fact: "FACT", Document: "TITLE", Area: "SCOPE", Named: "AREA", Topic: "TOPIC", Lookup: "LOOKUP"}


class Token(NamedTuple):
    start: int
    end: int
    key: str  # its stems joined by "_", a mark, or a mask such as AREA, URL or NUMBER
    things: tuple[object, ...] = ()  # what the mask stands for


@dataclass(frozen=True, eq=False)
class Sentence:
    text: str
    tokens: tuple[Token, ...]
    cut_short: bool = False  # it quotes only part of a fact

    @cached_property
    def keys(self) -> tuple[str, ...]:
        return tuple(token.key for token in self.tokens)

    @cached_property
    def things(self) -> tuple[object, ...]:
        return tuple(thing for token in self.tokens for thing in token.things)

    def typed(self, first: int, last: int) -> str:
        """The tokens from `first` to `last`, as they were typed."""
        return self.text[self.tokens[first].start : self.tokens[last].end]


@dataclass(frozen=True)
class Matches:
    """What a text holds of the library, whatever it says of it."""

    things: tuple[object, ...]

    def of(self, kind: type[T]) -> list[T]:
        return list(dict.fromkeys(thing for thing in self.things if isinstance(thing, kind)))

    @property
    def facts(self) -> list[Fact]:
        return self.of(Fact)

    @property
    def areas(self) -> list[Area]:
        return list(dict.fromkeys(named.area for named in self.of(Named)))

    @property
    def topic(self) -> Topic | None:
        return next(iter(self.of(Topic)), None)


def unescaped(text: str) -> str:
    """Findings are often relayed inside JSON."""
    return ESCAPE.sub(_unescape, text)


def split(text: str) -> Iterator[tuple[int, str]]:
    """Each sentence, with where it starts. A field of a JSON object counts as one."""
    start = 0
    for end in (*(found.end() for found in SENTENCE_END.finditer(text)), len(text)):
        for first in range(start, end, LONGEST):  # a run with no end in sight is read in pieces
            if piece := text[first : min(first + LONGEST, end)].strip():
                yield text.index(piece[0], first), piece
        start = end


@lru_cache(maxsize=2048)
def matches(text: str, library: Library) -> Matches:
    sentences = (sentence_of(sentence, library) for _, sentence in split(unescaped(text)))
    return Matches(tuple(thing for sentence in sentences for thing in sentence.things))


@lru_cache(maxsize=20_000)
def sentence_of(text: str, library: Library) -> Sentence:
    tokens, spoken, owners = _tokens_of(text)
    quotation = library.quoted(spoken)
    spans: list[tuple[int, int, object]] = []
    for quoted, run in groupby(quotation.sentences, quotation.sentences.__getitem__):
        for _, pairs in groupby(enumerate(run), lambda pair: pair[1] - pair[0]):
            places = [place for _, place in pairs]
            spans.append((owners[places[0]], owners[places[-1]], quoted))
    stems = tuple("" if n in quotation.sentences else library.speller.stem(w) for n, w in enumerate(spoken))
    spans += [(owners[hit.start], owners[hit.end - 1], hit.meaning) for hit in library.names.longest(stems)]
    return Sentence(text, _masked(tokens, spans), quotation.cut_short)


@lru_cache(maxsize=20_000)
def _tokens_of(text: str) -> tuple[list[Token], list[str], list[int]]:
    """Its tokens, its words, and the token of each word. They are the same in every library."""
    tokens: list[Token] = []
    spoken: list[str] = []
    owners: list[int] = []
    for found in TOKEN.finditer(text):
        key, own_words = _read(found[0], found.lastgroup)
        spoken += own_words
        owners += [len(tokens)] * len(own_words)
        tokens.append(Token(*found.span(), key))
    return tokens, spoken, owners


@lru_cache(maxsize=50_000)
def _read(typed: str, kind: str | None) -> tuple[str, list[str]]:
    """A token's key, and the words that it adds to its sentence."""
    if kind not in ("word", "tag"):
        return kind or typed, []
    spoken = words(typed)
    if not re.search(r"[\d\u0041-\u024f]", typed):
        return "other_script", spoken
    key = "_".join(map(stem, spoken))
    if kind == "tag":
        return f"</{key}" if "/" in typed else f"<{key}", []
    return "NUMBER" if key.replace("_", "").isdecimal() and key != "1" else key, spoken


def _masked(tokens: list[Token], spans: list[tuple[int, int, object]]) -> tuple[Token, ...]:
    """Spans that overlap become one token."""
    masked: list[Token] = []
    position = 0
    for first, last, thing in sorted(spans, key=lambda span: span[0]):
        if first >= position:
            masked += [*tokens[position:first], Token(tokens[first].start, 0, MASKS[type(thing)])]
        position = max(position, last + 1)
        start, _, key, things = masked[-1]
        masked[-1] = Token(
            start, tokens[position - 1].end, key, things if thing in things else (*things, thing)
        )
    return (*masked, *tokens[position:])


def _unescape(found: re.Match[str]) -> str:
    typed = found[0]
    return chr(int(typed[2:], 16)) if typed[1] == "u" else '"' if typed[1] == '"' else "\n"
