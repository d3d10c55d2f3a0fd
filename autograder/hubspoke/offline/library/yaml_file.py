"""A user's YAML file as a validated entry, or one sentence that names the file, the line and the cause."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Generic, TypeVar

import yaml
from pydantic import BaseModel, BeforeValidator, ValidationError, model_validator
from rapidfuzz import fuzz, process

from hubspoke.decoding import TEXT_LOADER

Place = tuple[str | int, ...]  # the way down to a value: ("areas", 0, "name")
Problem = tuple[Place, str]

MAX_DEPTH = 12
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

T = TypeVar("T")
E = TypeVar("E", bound="Entry")
AnyCase = Annotated[T, BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)]


class Entry(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = cls.model_fields
        for key in data:
            if key not in known:
                raise UnknownKey(key, list(known))
        return {key: value for key, value in data.items() if value is not None}  # left blank is left out


class UnknownKey(ValueError):
    def __init__(self, key: str, known: list[str]) -> None:
        near = process.extractOne(key.lower(), known, scorer=fuzz.ratio, score_cutoff=65)
        advice = f"Did you mean {near[0]!r}?" if near else f"The keys here are {', '.join(known)}."
        super().__init__(f"unknown key {key!r}. {advice}")
        self.key = key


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
            root, data = _load(raw)
        except _BadYaml as error:
            raise self.error(f"{path}, line {error.args[0]}: {error.args[1]}") from None
        if not isinstance(data, dict):
            raise self.error(f"{path}: this is not a {self.name} file, which has {self.keys}.")
        try:
            entry = self.entry.model_validate(data)
        except ValidationError as error:
            raise self.error(_located(path, root, _explain(error.errors()[0]))) from None
        if problems and (problem := next(problems(entry), None)):
            raise self.error(_located(path, root, problem))
        return entry


class _BadYaml(Exception):
    """Its arguments are a line and a cause."""


class _Limits(yaml.composer.Composer):
    """PyYAML alone would follow references, nest without end and let a repeated key win silently."""

    depth = 0

    def compose_node(self: Any, parent: Any, index: Any) -> Any:
        event, self.anchors = self.peek_event(), {}
        if isinstance(event, yaml.AliasEvent):
            raise _BadYaml(_line(event), f"write the text out in place of the reference *{event.anchor}.")
        if self.depth > MAX_DEPTH:
            raise _BadYaml(_line(event), f"this is nested more than {MAX_DEPTH} deep.")
        self.depth += 1
        node = super().compose_node(parent, index)
        self.depth -= 1
        return node


class _Loader(_Limits, TEXT_LOADER):  # type: ignore[misc,valid-type]
    def __init__(self, stream: bytes | str) -> None:
        TEXT_LOADER.__init__(self, stream)

    def construct_scalar(self, node: Any) -> str | None:
        return " ".join(node.value.split()) or None

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        seen: dict[str, Any] = {}
        for key, _ in node.value:
            if not (isinstance(key, yaml.ScalarNode) and (name := self.construct_scalar(key))):
                raise _BadYaml(_line(key), "a key must be a plain word.")
            if seen.setdefault(name, key) is not key:
                raise _BadYaml(_line(key), f"the key {name!r} is already on line {_line(seen[name])}.")
        return super().construct_mapping(node, deep)


def _load(raw: bytes) -> tuple[Any, Any]:
    """The tree, which knows each value's line, and the data as text, lists and mappings."""
    try:
        documents = list(yaml.compose_all(raw, _Loader))
    except yaml.MarkedYAMLError as error:
        lines = [mark.line + 1 for mark in (error.problem_mark, error.context_mark) if mark]
        began = f" ({error.context} that starts on line {lines[-1]})" if lines[-1] != lines[0] else ""
        advice = "Indent with spaces, and put quotes round text that holds a colon."
        raise _BadYaml(lines[0], f"this is not valid YAML: {error.problem}{began}. {advice}") from None
    except yaml.reader.ReaderError as error:
        line = raw.count(b"\n", 0, error.position) + 1
        raise _BadYaml(line, f"{error.reason}. Save the file as plain UTF-8 text.") from None
    for other in documents[1:]:
        if other.value:
            raise _BadYaml(_line(other), "a second YAML document starts here. Give each one its own file.")
    return (documents[0], _Loader("").construct_document(documents[0])) if documents else (None, None)


def _line(part: Any) -> int:
    return int(part.start_mark.line) + 1


def _explain(error: Any) -> Problem:
    details = error.get("ctx", {})
    if isinstance(cause := details.get("error"), UnknownKey):
        return (*error["loc"], cause.key), str(cause)
    plain = PLAIN_WORDS.get(error["type"])
    return error["loc"], plain.format(**details) if plain else error["msg"]


def _located(path: Path, root: Any, problem: Problem) -> str:
    field, message = problem
    node, line = root, _line(root)
    for part in field:  # as far down as the file has it
        if isinstance(node, yaml.SequenceNode) and isinstance(part, int):
            label = node = node.value[part]
        elif isinstance(node, yaml.MappingNode) and (pairs := [p for p in node.value if p[0].value == part]):
            label, node = pairs[0]
        else:
            break
        line = _line(label)
    where = " ".join(str(part + 1) if isinstance(part, int) else f"> {part}" for part in field)[2:]
    stop = "" if message.endswith((".", "?")) else "."
    return f"{path}, line {line} ({where}): {message}{stop}"
