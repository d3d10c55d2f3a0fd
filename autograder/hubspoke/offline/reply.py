"""Understand, answer, render. What comes out depends on the request and the scenario, and on nothing else."""

from dataclasses import dataclass, replace

from hubspoke.offline.answer.moves import next_move
from hubspoke.offline.blocks import Json
from hubspoke.offline.library import Library
from hubspoke.offline.render.content_blocks import blocks_of
from hubspoke.offline.repository.reply import answer_code, read_code
from hubspoke.offline.repository.unwrap import unwrapped
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.topic import Fact
from hubspoke.offline.understand import Reading, read


@dataclass(frozen=True)
class Reply:
    content: list[Json]
    stop_reason: str
    reading: Reading
    retrieved: tuple[Fact, ...] = ()  # by searches on the server
    searches: int = 0
    failed: bool = False


def respond(request: Json, scenario: Scenario) -> Reply:
    request = unwrapped(request)
    if about_code := read_code(request, scenario.library):
        content = answer_code(request, about_code, scenario)
        return Reply(content, _stop_reason(content), about_code)
    reading = read(request, scenario.library)
    move = next_move(reading, scenario)
    if move.failed:
        return Reply([], "end_turn", reading, failed=True)
    if (request.get("tool_choice") or {}).get("disable_parallel_tool_use"):
        move = replace(move, calls=move.calls[:1])
    content = blocks_of(move, reading, scenario.seed)
    return Reply(
        content,
        _stop_reason(content),
        reading,
        retrieved=tuple(fact for search in move.searches for fact in search.facts or ()),
        searches=len(move.searches),
    )


def reading_of(request: Json, library: Library) -> Reading:
    """How `respond` would read a request, for one that it did not answer itself."""
    request = unwrapped(request)
    return read_code(request, library) or read(request, library)


def _stop_reason(content: list[Json]) -> str:
    return "tool_use" if content[-1]["type"] == "tool_use" else "end_turn"
