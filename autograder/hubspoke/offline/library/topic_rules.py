"""What would make the offline model take one thing in its library for another."""

from collections.abc import Hashable, Iterator, Sequence

from hubspoke.offline.library.topic import Topic
from hubspoke.offline.library.topic_format import TopicEntry
from hubspoke.offline.library.words import RUN, runs_of, stems, words
from hubspoke.offline.library.yaml_file import Place, Problem


def runs(text: str) -> set[tuple[str, ...]]:
    return set(runs_of(words(text)))


def problems(entry: TopicEntry, others: Sequence[Topic] = ()) -> Iterator[Problem]:
    """Each fault within a topic, or between it and the others, with the field where it lies."""
    if not any(area.prominence == "obvious" for area in entry.topic().areas):
        yield ("areas",), "mark at least one area 'prominence: obvious'"
    yield from _shared_names(entry, others)
    yield from _shared_documents(entry, others)
    yield from _shared_facts(entry, others)


def _shared_names(entry: TopicEntry, others: Sequence[Topic]) -> Iterator[Problem]:
    # Names that mean something in any prompt, and names that do only once their topic is known.
    anywhere: dict[Hashable, str] = {}
    for topic in others:
        anywhere |= {stems(name): f"the topic {topic.name!r}" for name in (topic.name, *topic.aliases)}
        for area in topic.areas if topic.areas_stand_alone else ():
            anywhere |= {stems(n): f"{area.name!r} in {topic.name!r}" for n in (area.name, *area.aliases)}
        for lookup in topic.lookups:
            anywhere |= {stems(n): f"the question {lookup.question!r}" for n in lookup.phrases}

    def named(at: Place, key: str, name: str, more_key: str, more: list[str]) -> list[tuple[Place, str]]:
        return [((*at, key), name), *(((*at, more_key, i), alias) for i, alias in enumerate(more))]

    owners = [(f"the topic {entry.name!r}", True, named((), "name", entry.name, "aliases", entry.aliases))]
    for i, own in enumerate(entry.areas):
        names = named(("areas", i), "name", own.name, "aliases", own.aliases)
        owners.append((f"the area {own.name!r}", entry.areas_stand_alone, names))
    for i, asked in enumerate(entry.lookups):
        names = named(("lookups", i), "question", asked.question, "phrases", asked.phrases)
        owners.append((f"the question {asked.question!r}", True, names))

    here: dict[Hashable, str] = {}
    for owner, stands_alone, names in owners:
        for at, name in names:
            if taken := here.get(stems(name)) or (stands_alone and anywhere.get(stems(name))):
                yield at, f"{name!r} already names {taken}"
        here |= {stems(name): owner for _, name in names}


def _shared_documents(entry: TopicEntry, others: Sequence[Topic]) -> Iterator[Problem]:
    taken = {fact.document.url: fact.document.title for topic in others for fact in topic.facts}
    for at, source in entry.sources():
        url = source.document().url
        if url in taken:
            yield at, f"{url} is already the address of {taken[url]!r}: give this one its own title or url"
        taken[url] = source.title


def _shared_facts(entry: TopicEntry, others: Sequence[Topic]) -> Iterator[Problem]:
    mine = [(at, fact.text, runs(fact.text)) for at, fact in entry.facts()]
    theirs = [(fact.text, runs(fact.text)) for topic in others for fact in topic.facts]
    holders: dict[tuple[str, ...], list[str]] = {}
    for text, held in [*theirs, *((text, held) for _, text, held in mine)]:
        for run in held:
            holders.setdefault(run, []).append(text)
    for at, text, held in reversed(mine):  # of two copies, the later is the one to blame
        if all(len(holders[run]) > 1 for run in held):
            twins = list(holders[min(held)])
            twins.remove(text)
            yield at, f"this fact is used twice, or has no {RUN} words in a row of its own: see {twins[0]!r}"
    for text, held in theirs:
        if all(len(holders[run]) > 1 for run in held):
            for at, _, own in mine:
                if own & held:
                    yield at, f"this fact repeats one in another topic: {text!r}"
