"""One description of structure, whether it came as a schema, an example or a sentence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Literal

from hubspoke.offline.text.meanings import FIELDS, cues_in

Kind = Literal["object", "map", "list", "string", "number", "integer", "boolean", "null", "any", "either"]
Style = Literal[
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

QUALIFIER = re.compile(r"[_ -](?:for|of|by|per|from|about|in|on|with)[_ -]")
YES_NO_NAME = re.compile(r"(?i)^(?:is|has|have|needs?|should|can|requires?|was|use|are)(?:[_ -]|(?-i:[A-Z]))")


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
