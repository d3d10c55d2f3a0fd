"""YAML read as plain text, lists and mappings, remembering the line that each came from."""

from collections.abc import Iterator
from typing import Any

import yaml

Place = tuple[str | int, ...]  # the way down to a value: ("areas", 0, "name")

MAX_DEPTH = 12
LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class YamlError(ValueError):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(problem)
        self.line = line


def read_yaml(raw: bytes) -> tuple[Any, dict[Place, int]]:
    """The data and each field's line. `yaml.load` would lose lines and let a repeated key win silently."""
    lines: dict[Place, int] = {}
    try:
        events = yaml.parse(raw, Loader=LOADER)
        documents = []
        for event in events:
            if isinstance(event, yaml.DocumentStartEvent):
                documents.append((_line(event), _value(next(events), events, (), lines)))
    except yaml.MarkedYAMLError as error:
        marks = [mark.line + 1 for mark in (error.problem_mark, error.context_mark) if mark]
        began = f" ({error.context} that starts on line {marks[-1]})" if marks[-1] != marks[0] else ""
        raise YamlError(
            marks[0],
            f"this is not valid YAML: {error.problem}{began}. "
            "Indent with spaces, and put quotes round text that holds a colon.",
        ) from None
    except yaml.reader.ReaderError as error:
        line = raw.count(b"\n", 0, error.position) + 1
        raise YamlError(line, f"{error.reason}. Save the file as plain UTF-8 text.") from None
    for line, extra in documents[1:]:
        if extra is not None:
            raise YamlError(line, "a second YAML document starts here. Give each one its own file.")
    return (documents[0][1] if documents else None), lines


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _value(event: yaml.Event, events: Iterator[yaml.Event], at: Place, lines: dict[Place, int]) -> Any:
    lines.setdefault(at, _line(event))
    if isinstance(event, yaml.ScalarEvent):
        return " ".join(event.value.split()) or None
    if isinstance(event, yaml.AliasEvent):
        raise YamlError(_line(event), f"write the text out in place of the reference *{event.anchor}.")
    if len(at) > MAX_DEPTH:
        raise YamlError(_line(event), f"this is nested more than {MAX_DEPTH} deep.")
    if isinstance(event, yaml.SequenceStartEvent):
        items: list[Any] = []
        while not isinstance(item := next(events), yaml.SequenceEndEvent):
            items.append(_value(item, events, (*at, len(items)), lines))
        return items
    mapping: dict[str, Any] = {}
    while not isinstance(key := next(events), yaml.MappingEndEvent):
        if not isinstance(key, yaml.ScalarEvent):
            raise YamlError(_line(key), "a key must be a plain word.")
        field = (*at, key.value)
        if key.value in mapping:
            raise YamlError(_line(key), f"the key {key.value!r} is already on line {lines[field]}.")
        lines[field] = _line(key)
        mapping[key.value] = _value(next(events), events, field, lines)
    return mapping
