"""A trace on disk: JSON Lines, so that a server can add each call as it ends and be stopped at any time."""

import json
from dataclasses import asdict
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import BaseModel, FiniteFloat, ValidationError, field_validator

from hubspoke.decoding import unicode_text
from hubspoke.offline.api.blocks import Json
from hubspoke.offline.api.errors import ApiError
from hubspoke.offline.api.validate import check_shape, is_a_reply
from hubspoke.offline.library.index import Library
from hubspoke.offline.library.topic import Fact
from hubspoke.offline.model.reading import Reading
from hubspoke.offline.reply import reading_of
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.trace.calls import Call, ToolRun
from hubspoke.whole_file import write_whole

FORMAT, VERSION = "hubspoke-trace", 1


class TraceFileError(ValueError):
    """The message names the file and what is wrong with it."""


class _SavedCall(BaseModel):
    number: int
    request: Json
    response: Json | None
    status: int
    error: str | None
    retrieved: list[Fact]
    start: FiniteFloat
    end: FiniteFloat
    cost: FiniteFloat

    @field_validator("response")
    @classmethod
    def _is_a_reply(cls, response: Json | None) -> Json | None:
        if response is not None and not is_a_reply(response):
            raise ValueError("not a reply")
        return response


class _Line(BaseModel):
    call: _SavedCall | None = None
    tool_run: ToolRun | None = None


def _line(**record: Any) -> str:
    return json.dumps(record, default=asdict) + "\n"


def call_line(call: Call) -> str:
    # The reading is left out: it is made of the library's objects, and follows from the request.
    return _line(call={name: getattr(call, name) for name in _SavedCall.model_fields})


def write_trace(
    path: str | PathLike[str], calls: list[Call], tool_runs: list[ToolRun], simulated: bool
) -> None:
    """Replaces an earlier trace, and no other kind of file."""
    path = Path(path)
    if path.is_file() and path.stat().st_size:
        with path.open("rb") as file:
            if FORMAT.encode() not in file.readline(200):
                raise TraceFileError(
                    f"{path} exists and is not a trace, so it was left alone. Choose another name."
                )
    lines = [_line(format=FORMAT, version=VERSION, simulated=simulated)]
    lines += [*map(call_line, calls), *(_line(tool_run=run) for run in tool_runs)]
    write_whole(path, "".join(lines))


def read_trace(path: str | PathLike[str], library: Library | None) -> tuple[list[Call], list[ToolRun], bool]:
    """Its calls and tool runs, and whether it is simulated."""
    library = library or Scenario().library
    lines = unicode_text(Path(path).read_bytes(), "replace").replace("\r\n", "\n").replace("\r", "\n")
    header, *records = [pair for pair in enumerate(lines.split("\n"), 1) if pair[1].strip()] or [(1, "")]
    simulated = _read_header(path, header[1])

    known = {(fact.document.url, fact.text): fact for topic in library.topics for fact in topic.facts}

    def same(facts: list[Fact] | tuple[Fact, ...]) -> tuple[Fact, ...]:
        return tuple(known.setdefault((fact.document.url, fact.text), fact) for fact in facts)

    calls, runs = [], []
    for number, text in records:
        try:
            line = _Line.model_validate_json(text)
            if call := line.call:
                fields: Json = dict(call) | {"retrieved": same(call.retrieved)}
                calls.append(Call(**fields, reading=_reading(call.request, library), library=library))
        except ValidationError:
            raise TraceFileError(f"{path}, line {number}: this record is damaged or incomplete.") from None
        if run := line.tool_run:
            runs.append(ToolRun(run.tool_use_id, run.name, same(run.facts)))
    return sorted(calls, key=lambda call: call.number), runs, simulated


def _read_header(path: str | PathLike[str], text: str) -> bool:
    try:
        header = json.loads(text[:1000])
    except (ValueError, RecursionError):
        header = None
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise TraceFileError(f"{path} is not a trace. `hubspoke serve --trace` and `Trace.save` write them.")
    if header.get("version") != VERSION:
        raise TraceFileError(
            f"{path} is a version {header.get('version')!r} trace, and this hubspoke reads version {VERSION}."
        )
    return header.get("simulated") is not False


def _reading(request: Json, library: Library) -> Reading | None:
    try:
        check_shape(request)
    except ApiError:
        return None
    return reading_of(request, library)
