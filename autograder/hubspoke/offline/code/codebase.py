"""The repository's files, and what is planted in them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from string import Template
from types import MappingProxyType
from typing import Any

from hubspoke.decoding import yaml_in


@dataclass(frozen=True)
class Flaw:
    id: str
    lens: str
    path: str
    line: str  # the code that gives it away
    says: str


@dataclass(frozen=True)
class Hypothesis:
    id: str
    name: str
    path: str
    line: str  # the code that settles it
    holds: bool
    says: str


@dataclass(frozen=True)
class Change:
    id: str
    layer: str
    task: str
    path: str
    old: str
    new: str


@dataclass(frozen=True, eq=False)
class Codebase:
    files: Mapping[str, str]
    services: tuple[str, ...]
    flaws: tuple[Flaw, ...]
    symptom: str
    hypotheses: tuple[Hypothesis, ...]
    feature: str
    changes: tuple[Change, ...]
    tests: Mapping[str, list[str]]  # the changes that a test needs

    def change(self, id: str) -> Change:
        return {change.id: change for change in self.changes}[id]

    def flaws_in(self, text: str) -> tuple[Flaw, ...]:
        """Those that a text reports."""
        return tuple(flaw for flaw in self.flaws if flaw.says in text)

    def hypotheses_in(self, text: str) -> tuple[Hypothesis, ...]:
        """Those that a text settles, one way or the other."""
        return tuple(hypothesis for hypothesis in self.hypotheses if hypothesis.says in text)


@lru_cache(maxsize=128)
def codebase(seed: int = 0) -> Codebase:
    """The seed renames the services, so that nobody can know them without looking."""
    data = _data()
    names = {slot: choices[seed % len(choices)] for slot, choices in data["names"].items()}

    def placed(entry: dict[str, Any]) -> dict[str, Any]:
        return entry | {"path": Template(entry["path"]).substitute(names)}

    return Codebase(
        MappingProxyType({Template(path).substitute(names): text for path, text in data["files"].items()}),
        tuple(names.values()),
        tuple(Flaw(**placed(entry)) for entry in data["flaws"]),
        data["symptom"],
        tuple(Hypothesis(**placed(entry)) for entry in data["hypotheses"]),
        data["feature"],
        tuple(Change(**placed(entry)) for entry in data["changes"]),
        MappingProxyType(data["tests"]),
    )


@cache
def _data() -> Any:
    return yaml_in(Path(__file__).with_suffix(".yaml"), typed=True)
