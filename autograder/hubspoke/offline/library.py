"""An index over topics: which of the library's names and sentences occur in a run of words."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache

from hubspoke.offline.text.data import vocabulary
from hubspoke.offline.text.meanings import CUE_WORDS
from hubspoke.offline.text.phrases import Phrases
from hubspoke.offline.text.words import RUN, Speller, runs_of, words
from hubspoke.offline.topic import Area, Document, Fact, Lookup, Topic
from hubspoke.offline.topic_file import installed_topics

ENOUGH_RUNS = 3

Run = tuple[str, ...]
Quotable = Fact | Document | Area  # a fact, a title, a scope

GENERAL = Topic(
    name="",
    aliases=(),
    areas=tuple(
        Area(name, "obvious" if place < 4 else "wider", (), scope, (), "", "", ())
        for place, (name, scope) in enumerate(vocabulary("general").items())
    ),
    lookups=(),
    areas_stand_alone=False,
)


@dataclass(frozen=True)
class Named:
    """An area as a phrase names it: itself, or one of its facets."""

    area: Area
    facet: str = ""


@dataclass(frozen=True)
class Quotation:
    facts: tuple[Fact, ...]
    cut_short: bool
    scopes: tuple[Area, ...]
    rest: list[str]  # the words that are not the library's


class Library:
    def __init__(self, topics: tuple[Topic, ...]) -> None:
        self.topics = topics
        self.topic_of: dict[Area | Lookup | Fact, Topic] = {}
        self.area_of: dict[Fact, Area] = {}
        self.lookup_of: dict[Fact, Lookup] = {}
        self._quotable: dict[Run, Quotable | None] = {}  # None where two sentences share the run
        names: list[tuple[str, Topic | Lookup | Named]] = []
        for topic in (*topics, GENERAL):
            runs = _runs_of(topic)
            shared = dict.fromkeys(self._quotable.keys() & runs.keys())
            self._quotable |= runs
            self._quotable |= shared
            names += [(name, topic) for name in (topic.name, *topic.aliases)]
            for lookup in topic.lookups:
                self.topic_of[lookup] = self.topic_of[lookup.fact] = topic
                self.lookup_of[lookup.fact] = lookup
                names += [(phrase, lookup) for phrase in (lookup.question, *lookup.phrases)]
            for area in topic.areas:
                self.topic_of |= dict.fromkeys((area, *area.facts), topic)
                self.area_of |= dict.fromkeys(area.facts, area)
                names += [(name, Named(area)) for name in (area.name, *area.aliases)]
                names += [(facet, Named(area, facet)) for facet in area.facets]
        self.names = Phrases(names)
        self.speller = Speller(CUE_WORDS.union(*(_words_in(name) for name, _ in names)))

    def quoted(self, text: list[str]) -> Quotation:
        """The library's sentences in these words, whole or cut short."""
        found = [
            (start, self._quotable[run]) for start, run in enumerate(runs_of(text)) if run in self._quotable
        ]
        counts = Counter(sentence for _, sentence in found if sentence)
        known = [
            sentence
            for sentence, count in counts.items()
            if count >= ENOUGH_RUNS or _words_of(sentence)[: len(text)] == text
        ]
        if not known:
            return Quotation((), False, (), text)
        covered = {start + offset for start, _ in found for offset in range(RUN)}
        facts = tuple(sentence for sentence in known if isinstance(sentence, Fact))
        return Quotation(
            facts,
            cut_short=len(covered) < sum(len(_words_of(fact)) for fact in facts) - 1,
            scopes=tuple(sentence for sentence in known if isinstance(sentence, Area)),
            rest=[word for place, word in enumerate(text) if place not in covered],
        )


def library_of(extra: tuple[Topic, ...]) -> Library:
    installed = installed_topics()
    return _library((*installed, *(topic for topic in extra if topic not in installed)))


_library = lru_cache(maxsize=64)(Library)
_words_in = lru_cache(maxsize=50_000)(words)


@lru_cache(maxsize=20_000)
def _words_of(sentence: Quotable) -> list[str]:
    if isinstance(sentence, Fact):
        return words(sentence.text)
    return words(sentence.title if isinstance(sentence, Document) else sentence.scope)


@cache
def _runs_of(topic: Topic) -> dict[Run, Quotable | None]:
    facts = [fact for area in topic.areas for fact in area.facts] + [lookup.fact for lookup in topic.lookups]
    sentences: list[Quotable] = [*facts, *dict.fromkeys(fact.document for fact in facts), *topic.areas]
    runs: dict[Run, Quotable | None] = {}
    for sentence in sentences:
        for run in runs_of(_words_of(sentence)):
            runs[run] = sentence if runs.get(run, sentence) is sentence else None
    return runs
