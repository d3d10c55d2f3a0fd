"""The kinds of fault, their symptoms and the fixes, from catalogue.yaml."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hubspoke.decoding import yaml_in

NOBODY, NOTHING = "nobody", "nothing"  # the component and the fix when the system is sound


@dataclass(frozen=True, eq=False)
class Fix:
    name: str
    text: str
    change: Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Symptom:
    complaints: Sequence[str]
    remedies: Sequence[str]


@dataclass(frozen=True, eq=False)
class FaultKind:
    name: str
    component: str
    symptom: str
    weight: float
    fix: str
    lesson: str
    why: str
    trap: str = ""
    area: str = "any"
    world: str = ""
    plant: Mapping[str, Any] = field(default_factory=dict)
    calls: Sequence[str] = ()


_DATA = yaml_in(Path(__file__).with_name("catalogue.yaml"), typed=True)
COMPONENTS: dict[str, str] = _DATA["components"]
SYMPTOMS = {name: Symptom(**fields) for name, fields in _DATA["symptoms"].items()}
FIXES = {name: Fix(name, **fields) for name, fields in _DATA["fixes"].items()}
KINDS = {name: FaultKind(name, **fields) for name, fields in _DATA["kinds"].items()}
TRAPS = [kind for kind in KINDS.values() if kind.trap]
