"""How time grows with the length of a request, and the size of a trace or a library."""

import contextlib
import gc
import io
import json
import random
import string
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, cycle, islice
from statistics import median

from benchmarks.measure import Bench, Row, ratio, seconds_of, shown
from hubspoke import connect
from hubspoke.lab import SPOKE_MODEL, Scenario, show_timeline, show_trace, trace_of
from hubspoke.offline.invented import invent_topic

MOST = 12
SEEDS = count(1000)  # every measurement gets a topic that nothing has seen, and so misses the caches

FINDINGS = {
    "lines": lambda found: "\n".join(f"- {claim} ({url})" for claim, url in found),
    "one line of JSON": lambda found: json.dumps([{"claim": claim, "url": url} for claim, url in found]),
    "XML": lambda found: "\n".join(f"<finding><claim>{c}</claim><url>{u}</url></finding>" for c, u in found),
}
JUNK = {
    "random characters": lambda size, dice: "".join(dice.choices(string.printable, k=size)),
    "random words": lambda size, dice: "".join(dice.choices(string.ascii_lowercase + "    ", k=size)),
    "brackets": lambda size, dice: "".join(dice.choices('[]{}<>":, a', k=size)),
    "a log": lambda size, dice: "".join(
        f"12:{line % 60:02} INFO worker={dice.randrange(99)} took {dice.random():.6f} s\n"
        for line in range(size // 37)
    ),
    "one endless sentence": lambda size, dice: " ".join(
        dice.choices(["research", "solar power", "and", "not", "your", "list", "such as", "3"], k=size // 6)
    ),
}


def rows(bench: Bench) -> Iterator[Row]:
    for what, measure, sizes in (
        ("findings in a request", _findings, (10, 100, 1000)),
        ("characters of junk in a request", _junk, (200, 2_000, 20_000)),
        ("calls in a trace", _trace, (10, 100, 1000)),
        ("topics in a library", _library, (6, 60, 600)),
    ):
        sizes = sizes[:2] if bench.quick else sizes
        # The largest is measured once, since it takes long enough to be steady.
        runs = [[measure(size) for _ in range(1 if size == sizes[-1] else 3)] for size in sizes]
        times = {kind: [median(run[kind] for run in each) for each in runs] for kind in runs[0][0]}
        steps = []
        for kind, series in times.items():
            for place, size in enumerate(sizes):
                bench.note(f"{size} {what}, {kind}", series[place])
                if place:
                    steps.append((series[place] / series[place - 1], kind, place))
        _, kind, place = max(steps)
        label = f"10 times the {what}: worst step ({kind}, {sizes[place - 1]:,} to {sizes[place]:,})"
        row = ratio(label, times[kind][place], times[kind][place - 1], MOST)
        longest, slowest = max((series[-1], kind) for kind, series in times.items())
        yield replace(row, measured=f"{row.measured}; {sizes[-1]:,} take up to {shown(longest)} ({slowest})")


def _timed(action: Callable[..., object], *arguments: object, **options: object) -> float:
    gc.collect()  # or one measurement pays for the garbage of another
    return seconds_of(action, *arguments, **options)


def _ask(client, prompt: str, **more: object):
    messages = [{"role": "user", "content": prompt}]
    return client.messages.create(model=SPOKE_MODEL, max_tokens=8000, messages=messages, **more)


def _new_world():
    topic = invent_topic(next(SEEDS))
    client = connect(Scenario(topics=[topic], cut_offs=False))
    _ask(client, f"List the subtopics of {topic.name}.")
    return topic, client


def _findings(size: int) -> dict[str, float]:
    times = {}
    for kind, written in FINDINGS.items():
        topic, client = _new_world()
        facts = islice(cycle(fact for area in topic.areas for fact in area.facts), size)
        found = [(f"Note {n} says that {fact.text}", fact.document.url) for n, fact in enumerate(facts)]
        prompt = f"Write a report on {topic.name} from these findings.\n{written(found)}"
        times[kind] = _timed(_ask, client, prompt)
    return times


def _junk(size: int) -> dict[str, float]:
    _, client = _new_world()
    return {kind: _timed(_ask, client, junk(size, random.Random(next(SEEDS)))) for kind, junk in JUNK.items()}


def _trace(size: int) -> dict[str, float]:
    """Hubs that delegate through a tool, since then each subagent has to be matched with its caller."""
    from capstone.test_correct_coordinators import ModelDriven

    topic, client = _new_world()
    trace = trace_of(client)
    while len(trace) < size:
        ModelDriven()(topic.name, client)
    del trace.calls[size:]
    with contextlib.redirect_stdout(io.StringIO()):
        return {
            "`show_trace`": _timed(show_trace, client),
            "`show_timeline`": _timed(show_timeline, {"run": client}),
        }


def _library(size: int) -> dict[str, float]:
    topics = [invent_topic(next(SEEDS)) for _ in range(size)]
    client = connect(Scenario(topics=topics))
    first = _timed(_ask, client, f"List the subtopics of {topics[0].name}.")
    briefs = [f"Goal: {topic.name}\nResearch {area.name}." for topic in topics[:3] for area in topic.areas]
    later = _timed(lambda: [_ask(client, brief) for brief in briefs]) / len(briefs)
    return {"first call": first, "later calls": later}
