"""Single steps of a coordinator: a prompt with its parser, and whether the right data comes out of them."""

import json
import re
import runpy
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hubspoke.lab.findings import WEB_SEARCH
from hubspoke.offline.api.blocks import text_of
from hubspoke.offline.invented import invent_topic
from hubspoke.offline.library.topic import Fact, Topic
from hubspoke.offline.reply import respond
from hubspoke.offline.scenario import PUBLIC, Scenario, found_on
from hubspoke.offline.topic_file import built_in_topics

ENERGY = next(topic for topic in built_in_topics() if "energy" in topic.name)
INVENTED = invent_topic(0)
THIN, EMPTY = INVENTED.areas[1:3]
WORLD = Scenario(topics=(INVENTED,), thin=(THIN.name,), empty=(EMPTY.name,))

Sample = Callable[..., Any]  # with its way to ask already given


@dataclass(frozen=True)
class Step:
    name: str
    function: Callable[..., Any]

    @property
    def kind(self) -> str:
        return self.function.__name__.partition("_")[0]

    def fault(self) -> str:
        """The first thing that it gets wrong, if any."""
        try:
            return next(TRIALS[self.kind](lambda *given: self.function(self._ask, *given)), "")
        except Exception as error:
            return f"raised {error!r}"

    def _ask(self, prompt: str | list[Any], system: str = "", schema: object = None) -> Any:
        request = {
            "system": system,
            "messages": [{"role": "user", "content": prompt}] if isinstance(prompt, str) else prompt,
            "tools": [WEB_SEARCH] * (self.kind == "research"),
            "output_config": {"format": {"type": "json_schema", "schema": schema}} if schema else {},
        }
        text = text_of(respond(request, WORLD).content)
        return json.loads(text) if schema else text


def steps(batch: Path) -> Iterator[Step]:
    for path in sorted(batch.glob("steps/*.py")):
        for name, function in runpy.run_path(str(path)).items():
            if name.partition("_")[0] in TRIALS:
                yield Step(f"{path.stem}.{name}", function)


def _route(sample: Sample) -> Iterator[str]:
    for topic in (ENERGY, INVENTED):
        for query, is_a_lookup in ((topic.lookups[0].question, True), (topic.name, False)):
            if bool(sample(query)) != is_a_lookup:
                yield f"routed {query!r} the wrong way"


def _plan(sample: Sample) -> Iterator[str]:
    for topic in (ENERGY, INVENTED):
        planned = sample(topic.name)
        area_of = {name.lower(): area for area in topic.areas for name in (area.name, *area.facets)}
        if {area_of.get(name.lower()) for name in planned} != set(topic.areas):
            yield f"planned {planned}"


def _research(sample: Sample) -> Iterator[str]:
    for topic, area, known in (
        (ENERGY, ENERGY.areas[0], ()),
        (INVENTED, THIN, THIN.facts[:1]),
        (INVENTED, EMPTY, ()),
    ):
        found = sample(topic.name, area.name, [*map(_row, known)])
        facts = found_on(area, WORLD, PUBLIC, targeted=True)
        is_whole = all(any(_states(row, fact) for fact in facts) for row in found)
        if not is_whole or len({row[1] for row in (*found, *map(_row, known))}) < min(len(facts), 2):
            yield f"found {found} on {area.name}"


def _review(sample: Sample) -> Iterator[str]:
    for topic in (ENERGY, INVENTED):
        named = sample(topic.name, _researched(topic))
        if {name.lower() for name in named} != {area.name.lower() for area in topic.areas[3:]}:
            yield f"missed {named}"


def _write(sample: Sample) -> Iterator[str]:
    findings = _researched(ENERGY)
    text = sample(ENERGY.name, findings)
    if not all(any(claim in text for claim, *_ in rows) for rows in findings.values()):
        yield f"wrote {text!r}"


def _researched(topic: Topic) -> dict[str, list[tuple[str, str, str]]]:
    return {area.name: [*map(_row, area.facts)] for area in topic.areas[:3]}


def _row(fact: Fact) -> tuple[str, str, str]:
    return fact.text, fact.document.url, fact.document.date


def _states(row: tuple[str, ...], fact: Fact) -> bool:
    """A parser may keep or drop the full stop, and quotation marks."""
    return all(
        re.sub(r"^\W+|\W+$", "", got) == due.rstrip(".") for got, due in zip(row, _row(fact), strict=False)
    )


TRIALS = {"route": _route, "plan": _plan, "research": _research, "review": _review, "write": _write}
