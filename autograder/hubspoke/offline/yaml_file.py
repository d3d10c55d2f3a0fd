"""A user's YAML file as a validated entry, or one sentence that names the file, the line and the cause."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import ValidationError

from hubspoke.offline.library.topic_format import Entry, UnknownKey
from hubspoke.offline.library.topic_rules import Problem
from hubspoke.offline.library.topic_yaml import Place, YamlError, read_yaml

MAX_BYTES = 256 * 1024

LIST = "this should be a list: [one, two], or one item to a line after a dash"
PLAIN_WORDS = {
    "missing": "this is required",
    "string_type": "this should be text (put quotes round text that holds a colon or starts with a bracket)",
    "list_type": LIST,
    "tuple_type": LIST,
    "model_type": "this should hold 'key: value' lines",
    "bool_parsing": "this should be true or false",
    "int_parsing": "this should be a whole number",
    "greater_than_equal": "this should be {ge} or more",
    "too_short": "this needs at least {min_length}",
    "too_long": "this can hold at most {max_length}",
    "literal_error": "this should be {expected}",
    "value_error": "{error}",
}

E = TypeVar("E", bound=Entry)


@dataclass(frozen=True)
class FileKind(Generic[E]):
    name: str
    entry: type[E]
    error: type[ValueError]
    keys: str  # to help someone who has given the wrong file

    def read(self, path: Path) -> bytes:
        try:
            with path.open("rb") as file:
                return file.read(MAX_BYTES + 1)
        except OSError as error:
            raise self.error(f"{path}: cannot be read ({error.strerror}).") from None

    def parse(self, path: Path, raw: bytes, problems: Callable[[E], Iterator[Problem]] | None = None) -> E:
        if len(raw) > MAX_BYTES:
            raise self.error(f"{path}: a {self.name} file can be at most {MAX_BYTES // 1024} KiB.")
        try:
            data, lines = read_yaml(raw)
        except YamlError as error:
            raise self.error(f"{path}, line {error.line}: {error}") from None
        if not isinstance(data, dict):
            raise self.error(f"{path}: this is not a {self.name} file, which has {self.keys}.")
        try:
            entry = self.entry.model_validate(data)
        except ValidationError as error:
            raise self.error(_located(path, lines, _explain(error.errors()[0]))) from None
        if problems and (problem := next(problems(entry), None)):
            raise self.error(_located(path, lines, problem))
        return entry


def _explain(error: Any) -> Problem:
    details = error.get("ctx", {})
    if isinstance(cause := details.get("error"), UnknownKey):
        return (*error["loc"], cause.key), str(cause)
    plain = PLAIN_WORDS.get(error["type"])
    return error["loc"], plain.format(**details) if plain else error["msg"]


def _located(path: Path, lines: dict[Place, int], problem: Problem) -> str:
    field, message = problem
    line = next(lines[field[:end]] for end in range(len(field), -1, -1) if field[:end] in lines)
    where = " ".join(str(part + 1) if isinstance(part, int) else f"> {part}" for part in field)[2:]
    stop = "" if message.endswith((".", "?")) else "."
    return f"{path}, line {line} ({where}): {message}{stop}"
