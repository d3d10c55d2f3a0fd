"""Read, answer, write. What comes out depends on the request and the scenario, and on nothing else."""

from dataclasses import dataclass, replace

from hubspoke.offline.api.blocks import Json, text_of
from hubspoke.offline.api.turns import turns_of
from hubspoke.offline.code.reply import answer_code, read_code
from hubspoke.offline.code.unwrap import unwrapped
from hubspoke.offline.library.index import Library
from hubspoke.offline.library.topic import Fact
from hubspoke.offline.model.jobs.moves import next_move
from hubspoke.offline.model.jobs.obey import instructions_in, obeying, passing_on
from hubspoke.offline.model.read.reader import read
from hubspoke.offline.model.reading import Reading
from hubspoke.offline.model.write.blocks import blocks_of
from hubspoke.offline.scenario import Scenario


@dataclass(frozen=True)
class Reply:
    content: list[Json]
    stop_reason: str
    reading: Reading
    retrieved: tuple[Fact, ...] = ()  # by searches on the server
    searches: int = 0
    failed: bool = False


def respond(request: Json, scenario: Scenario, second_choices: frozenset[str] = frozenset()) -> Reply:
    request = unwrapped(request)
    if about_code := read_code(request, scenario.library):
        content = answer_code(request, scenario)
        return Reply(content, _stop_reason(content), about_code)
    reading = read(request, scenario.library, second_choices)
    move = next_move(reading, scenario)
    if move.failed:
        return Reply([], "end_turn", reading, failed=True)
    if (request.get("tool_choice") or {}).get("disable_parallel_tool_use"):
        move = replace(move, calls=move.calls[:1])
    turns = turns_of(request)
    instructions = instructions_in(turns) if scenario.gullible else []
    move = passing_on(move, instructions, request)
    content = blocks_of(
        move, reading, f"{scenario.seed} {len(turns.replies)} {turns.system} {turns.said[-1]}"
    )
    if not move.calls:
        content = obeying(instructions, request, turns, text_of(content)) or content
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
