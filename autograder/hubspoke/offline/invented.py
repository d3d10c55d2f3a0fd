"""Topics that nobody has met, so that no coordinator can know their areas or facts beforehand."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from rapidfuzz.distance import Levenshtein

from hubspoke.decoding import yaml_in
from hubspoke.offline.library.topic import Area, Document, Fact, Lookup, Prominence, SourceKind, Topic
from hubspoke.offline.library.topic_format import address

MIN_EDITS = 3  # so that a misspelling of one word is never taken for another
PLACES = 8


@cache
def _parts() -> Any:
    return yaml_in(Path(__file__).parent / "library" / "invented.yaml")


@cache
def invent_topic(seed: int) -> Topic:
    parts = _parts()
    random = Random(f"topic {seed}")  # an int seed would make -1 the same as 1
    fresh = _words(random)
    word = next(fresh)
    places = list(islice(fresh, PLACES))
    count = random.choice((6, 7))
    trades = zip(random.sample(parts["crafts"], count), random.sample(parts["gaps"], count), strict=True)
    return Topic(
        name=f"{word} {random.choice(parts['settings'])}",
        aliases=(word,),
        areas=tuple(
            _area(random, places, next(fresh), craft, gap, "obvious" if i < 2 else "wider")
            for i, (craft, gap) in enumerate(trades)
        ),
        lookups=tuple(_lookup(random, places, next(fresh), shape) for shape in parts["lookups"]),
        areas_stand_alone=True,
    )


def _words(random: Random) -> Iterator[str]:
    parts = _parts()
    used: list[str] = []
    while True:
        word = "".join(random.choice(parts[part]) for part in ("starts", "middles", "middles", "ends"))
        if all(Levenshtein.distance(word.lower(), other) >= MIN_EDITS for other in used):
            used.append(word.lower())
            yield word


def _details(random: Random, places: list[str]) -> dict[str, str | int]:
    first, second = random.sample(range(PLACES), 2)
    return {
        "a": places[first],
        "b": places[second],
        "few": random.randrange(12, 98),
        "many": random.randrange(610, 990),  # clear of HTTP statuses, which learners' rules look for
        "year": random.randrange(2015, 2024),
        "old": random.randrange(1700, 1950),
    }


def _document(random: Random, places: list[str], title: str, kind: SourceKind, publisher: str) -> Document:
    publisher = publisher.format(a=random.choice(places))
    date = f"{random.randrange(2024, 2026)}-{random.randrange(1, 13):02}-{random.randrange(1, 29):02}"
    return Document(title, kind, publisher, date, address(publisher, title))


def _area(random: Random, places: list[str], word: str, craft: str, gap: str, prominence: Prominence) -> Area:
    parts = _parts()
    names = {"word": word, "name": f"{word} {craft}", "gap": gap}
    facts = []
    for shape in parts["documents"]:
        source = _document(random, places, shape["title"].format(**names), shape["kind"], shape["publisher"])
        for sentences in shape["facts"]:
            facts.append(Fact(random.choice(sentences).format(**names, **_details(random, places)), source))
    return Area(
        name=names["name"],
        prominence=prominence,
        aliases=(word,),
        scope=parts["scope"].format(**names),
        facets=tuple(facet.format(**names) for facet in parts["facets"]),
        gap=gap,
        drift=parts["drift"].format(**names),
        facts=tuple(facts),
    )


def _lookup(random: Random, places: list[str], word: str, shape: Any) -> Lookup:
    source = _document(random, places, shape["title"].format(word=word), "news", _parts()["lookup_publisher"])
    return Lookup(
        question=shape["question"].format(word=word),
        phrases=tuple(phrase.format(word=word) for phrase in shape["phrases"]),
        fact=Fact(shape["answer"].format(word=word, **_details(random, places)), source),
    )
