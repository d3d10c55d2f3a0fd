"""The cells of a lesson's source, as jupytext reads them.

Importing jupytext takes longer than a check may, so `hubspoke build` saves what it read under `cells/`.
"""

import hashlib
import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from hubspoke.course import paths, store

SOLUTION_MARK = re.compile(r"^[ \t]*### (?:BEGIN|END) SOLUTION[ \t]*(?:\n|\Z)", re.MULTILINE)


@dataclass(frozen=True)
class Cell:
    kind: str  # "code" or "markdown"
    source: str
    metadata: dict[str, Any]
    line: int  # of the file, where a code cell's `source` begins

    @property
    def tags(self) -> tuple[str, ...]:
        return tuple(self.metadata.get("tags", ()))

    @property
    def exercise(self) -> str | None:
        return self.metadata.get("exercise")

    @property
    def step(self) -> str | None:
        return self.metadata.get("step")

    @property
    def check(self) -> str | None:
        return self.metadata.get("check")

    @property
    def in_reference(self) -> bool:
        return self.kind == "code" and bool(self.exercise or self.step or "reference" in self.tags)

    @property
    def worked(self) -> str:
        """The source without its solution marks."""
        return SOLUTION_MARK.sub("", self.source).rstrip()


def source_path(lesson: str) -> Path:
    return paths.SOURCES / f"{lesson}.py"


def saved_path(lesson: str) -> Path:
    return paths.SOURCES / "cells" / f"{lesson}.json"


def cells(lesson: str) -> tuple[Cell, ...]:
    """A source that has changed since the last build is read again."""
    if not is_saved(lesson):
        return parse(_text(lesson))
    return tuple(Cell(**cell) for cell in json.loads(saved_path(lesson).read_bytes())["cells"])


def is_saved(lesson: str) -> bool:
    return f'"{_digest(_text(lesson))}"'.encode() in store.read(saved_path(lesson))


def as_saved(lesson: str) -> str:
    text = _text(lesson)
    return json.dumps({"source": _digest(text), "cells": [*map(asdict, parse(text))]}, indent=1) + "\n"


def parse(text: str) -> tuple[Cell, ...]:
    import jupytext

    found, start = [], 0
    for cell in jupytext.reads(text, fmt="py:percent").cells:
        source = cell.source.rstrip()
        if cell.cell_type == "code":
            start = max(text.find(f"\n{source}", start) + 1, start)
        metadata = {key: value for key, value in cell.metadata.items() if key != "lines_to_next_cell"}
        found.append(Cell(cell.cell_type, source, metadata, text.count("\n", 0, start) + 1))
    return tuple(found)


def _text(lesson: str) -> str:
    return source_path(lesson).read_text(encoding="utf-8-sig")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
