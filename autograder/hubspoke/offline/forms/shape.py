"""One description of structure, whether it came as a schema, an example or a sentence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Literal

from hubspoke.offline.text.meanings import FIELDS, cues_in

Kind = Literal["object", "map", "list", "string", "number", "integer", "boolean", "null", "any", "either"]
Style = Literal[
    "table",
    "csv",
    "yaml",
    "prose",
    "json",
    "tool",
    "xml",
    "template",
    "word",
    "numbered",
    "bulleted",
    "commas",
    "semicolons",
    "lines",
]

LIST_STYLES: tuple[Style, ...] = ("numbered", "bulleted", "semicolons", "commas", "lines")
QUALIFIER = re.compile(r"[_ -](?:for|of|by|per|from|about|in|on|with)[_ -]")
YES_NO_NAME = re.compile(
    r"(?:is|has|have|needs?|should|can|requires?|was|use|are)[_ A-Z-]|(?:IS|HAS|NEEDS)[_ ]"
)


@dataclass(frozen=True, eq=False)
class Shape:
    kind: Kind
    name: str = ""
    hint: str = ""  # a description, or the example's own value
    fields: tuple["Shape", ...] = ()  # of an object, or the alternatives of an "either"
    item: "Shape | None" = None  # of a list or a map
    options: tuple[Any, ...] = ()
    nullable: bool = False
    limits: dict[str, Any] = field(default_factory=dict)  # under their names in JSON Schema

    @cached_property
    def meanings(self) -> tuple[str, ...]:
        """What the name means, or failing that the hint. The last one is the head."""
        return meanings_of(self.name) or tuple(FIELDS.meanings(self.hint)[:1])

    @cached_property
    def head(self) -> str:
        return self.meanings[-1] if self.meanings else ""

    @cached_property
    def cues(self) -> frozenset[str]:
        return cues_in(self.hint)

    @cached_property
    def heads(self) -> frozenset[str]:
        return frozenset(part.head for part in self.fields)

    @cached_property
    def parts(self) -> tuple["Shape", ...]:
        """This shape and all that are inside it."""
        return tuple(self._walk())

    def _walk(self) -> Iterator["Shape"]:
        yield self
        for part in (*self.fields, *filter(None, [self.item])):
            yield from part._walk()


@dataclass(frozen=True, eq=False)
class Form:
    style: Style
    shape: Shape | None = None
    lines: tuple[tuple[str | Shape, ...], ...] = ()  # of a template: fixed text and placeholders
    tool: str = ""
    fenced: bool = False
    comes_first: bool = False  # a template's lines stand before any prose
    source: str = ""  # the text that stated it, which is no part of the task

    @cached_property
    def fields(self) -> tuple[Shape, ...]:
        """Those at the top, looking through a lone wrapper."""
        shape = self.shape
        while shape and len(shape.fields) == 1 and shape.fields[0].kind == "object":
            shape = shape.fields[0]
        placeholders = tuple(part for line in self.lines for part in line if isinstance(part, Shape))
        return shape.fields if shape else placeholders

    @cached_property
    def is_closed(self) -> bool:
        """It wants a decision, perhaps with a reason, and has no room for findings or subtopics."""
        decides = [
            f
            for f in self.fields
            if f.options or f.kind in ("boolean", "number", "integer") or f.head == "route"
        ]
        others = [
            f
            for f in self.fields
            if f not in decides and f.head not in ("reason", "confidence", "topic", "query")
        ]
        return self.style == "word" or (bool(decides) and not others)

    @cached_property
    def lists_parts(self) -> bool:
        return any(
            f.kind == "list" and f.head in ("part", "brief") and "agent" not in f.meanings
            for f in self.fields
        )

    @cached_property
    def wants_names(self) -> bool:
        lists = [f for f in (*self.fields, *filter(None, [self.shape])) if f.kind == "list" and f.item]
        plain = [
            f
            for f in lists
            if f.head not in ("agent", "claim", "source", "url") and f.item and not f.item.options
        ]
        return self.style in LIST_STYLES or any(not f.item or "claim" not in f.item.heads for f in plain)


PROSE = Form("prose")


@lru_cache(maxsize=4096)
def meanings_of(name: str) -> tuple[str, ...]:
    """ "gaps_in_coverage" is about gaps: what follows a preposition only qualifies."""
    whole = FIELDS.meanings(name)
    main = FIELDS.meanings(QUALIFIER.split(name)[0])
    return (*whole, *main) if len(whole) > 1 else tuple(whole)


def kind_from_name(name: str) -> Kind:
    """For a field whose type nobody gave."""
    head = (meanings_of(name) or ("",))[-1]
    if YES_NO_NAME.match(name) or head in ("enough", "more", "found"):
        return "boolean"
    if head in ("score", "count", "priority"):
        return "number"
    plural = QUALIFIER.split(name)[0].endswith("s") and not name.endswith(("us", "ss", "is"))
    if (plural and head != "reason") or head in ("missing", "covered", "partial", "new"):
        return "list"
    return "string"


def field_named(name: str, hint: str = "", kind: Kind | None = None) -> Shape:
    kind = kind or kind_from_name(name)
    return Shape(kind, name, hint, item=Shape("string") if kind == "list" else None)
