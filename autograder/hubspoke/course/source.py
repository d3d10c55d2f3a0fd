"""The cells of a lesson's source. Importing jupytext would take longer than a check may."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hubspoke.course import paths

_HEADER = re.compile(r"^# %%(?= |$)(.*)\n?", re.MULTILINE)
_KEY = re.compile(r"([\w.-]+)=")
_SOLUTION_MARK = re.compile(r"^[ \t]*### (BEGIN|END) SOLUTION[ \t]*(\n|\Z)", re.MULTILINE)


@dataclass(frozen=True)
class Cell:
    kind: str  # "code" or "markdown"
    source: str
    metadata: dict[str, Any]
    line: int  # of the file, where `source` begins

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
        return _SOLUTION_MARK.sub("", self.source).rstrip()


def source_path(lesson: str) -> Path:
    return paths.SOURCES / f"{lesson}.py"


def cells(lesson: str) -> tuple[Cell, ...]:
    return parse(source_path(lesson).read_text(encoding="utf-8-sig"))


def parse(text: str) -> tuple[Cell, ...]:
    """Whatever comes before the first `# %%` is jupytext's front matter, and is left out."""
    front, *rest = _HEADER.split(text)
    line = front.count("\n") + 1
    found = []
    for header, body in zip(rest[::2], rest[1::2], strict=True):
        kind = "markdown" if re.search(r"\[(markdown|md)\]", header) else "code"
        source = re.sub(r"(?m)^# ?", "", body) if kind == "markdown" else body
        found.append(Cell(kind, source.rstrip(), _metadata(header, line), line + 1))
        line += body.count("\n") + 1
    return tuple(found)


def _metadata(header: str, line: int) -> dict[str, Any]:
    metadata, position = {}, 0
    while key := _KEY.search(header, position):
        try:
            metadata[key[1]], position = json.JSONDecoder().raw_decode(header, key.end())
        except json.JSONDecodeError:
            raise ValueError(f'Line {line}: write the value of {key[1]} as JSON, such as "text".') from None
    return metadata
