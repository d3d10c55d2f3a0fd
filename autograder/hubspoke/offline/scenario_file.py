"""A scenario written as YAML or JSON, for programs in any language. See docs/testing.md."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, NonNegativeInt, model_validator
from rapidfuzz import fuzz, process

from hubspoke.offline.api.faults import Fault, Kind
from hubspoke.offline.api.models import MODELS
from hubspoke.offline.library.yaml_file import AnyCase, Entry, FileKind
from hubspoke.offline.scenario import Scenario

Job = Literal["route", "plan", "research", "analyse", "review", "synthesise", "verify", "delegate"]
_NULL = ("null", "Null", "NULL", "~")


class ScenarioFileError(ValueError):
    """A scenario file that cannot be used. The message names the file, and the line where there is one."""


def _known(name: str, kind: str, known: list[str]) -> str:
    """A misspelt name would match no request, and the test would pass without its fault."""
    (nearest, score, _), *_ = process.extract(name, known, scorer=fuzz.WRatio, processor=str.casefold)
    if score < 100:
        raise ValueError(f"there is no {kind} {name!r}. The nearest is {nearest!r}")
    return nearest


def _area(name: str) -> str:
    return _known(name, "area", [area.name for topic in Scenario().library.topics for area in topic.areas])


AreaName = Annotated[str, AfterValidator(_area)]
AreaNames = Annotated[
    tuple[AreaName, ...], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
]


class _Nullable(Entry):
    @model_validator(mode="before")
    @classmethod
    def _null_is_left_out(cls, data: Any) -> Any:
        return {k: None if v in _NULL else v for k, v in data.items()} if isinstance(data, dict) else data


class _FaultEntry(_Nullable):
    kind: AnyCase[Kind]
    job: AnyCase[Job] | None = None
    area: AreaName | None = None
    containing: str | None = None
    model: Annotated[str, AfterValidator(lambda name: _known(name, "model", list(MODELS)))] | None = None
    attempts: NonNegativeInt | None = None


class _ScenarioEntry(_Nullable):
    seed: int = 0
    narrow_plans: bool = False
    thin: AreaNames = ()
    empty: AreaNames = ()
    failing: AreaNames = ()
    tempted: bool = False
    gullible: bool = False
    cut_offs: bool = True
    faults: tuple[_FaultEntry, ...] = ()


_FILE = FileKind("scenario", _ScenarioEntry, ScenarioFileError, "keys such as 'thin' and 'faults'")


def load_scenario(path: str | os.PathLike[str]) -> Scenario:
    _ = Scenario().library  # a slip in a topic file is reported as that, and not as a slip in this file
    entry = _FILE.parse(Path(path), _FILE.read(Path(path)))
    faults = tuple(Fault(**dict(fault)) for fault in entry.faults)
    return Scenario(**entry.model_dump(exclude={"faults"}), faults=faults)
