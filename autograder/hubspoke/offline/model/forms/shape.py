"""One description of a reply's structure, however it was stated."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

Data = Literal["object", "map", "list", "either", "string", "number", "integer", "boolean", "null", "any"]
Notation = Literal["json", "json_lines", "yaml", "toml", "csv", "table"]  # writes the data in its `item`
Text = Literal["block", "line", "literal", "prose"]  # a block holds lines, and a line literals and data
Kind = Data | Notation | Text
SAMPLE = "<sample>"  # the name of a blank that only made-up content shows


@dataclass(frozen=True, eq=False)
class Shape:
    kind: Kind
    name: str = ""  # of a literal, its text
    hint: str = ""  # a description, or the example's own value
    fields: tuple["Shape", ...] = ()  # of an object, a block or a line, or the alternatives of an "either"
    item: "Shape | None" = None  # of a list, a map or a notation
    options: tuple[Any, ...] = ()  # the only values allowed
    examples: tuple[str, ...] = ()  # values that may be options, or may only describe the field
    nullable: bool = False
    limits: dict[str, Any] = field(default_factory=dict)  # under their names in JSON Schema
    separator: str = "\n"  # between the lines of a block, or the entries of a list written as text
    has_a_header: bool = True  # of CSV
    slot: str = ""  # the part of a record that goes here
    meanings: tuple[str, ...] = ()  # of each option

    @cached_property
    def parts(self) -> tuple["Shape", ...]:
        """This shape and all that are inside it."""
        return tuple(self._walk())

    @cached_property
    def blanks(self) -> tuple["Shape", ...]:
        """The fields that are filled from the same thing as this shape is."""
        if self.kind not in ("object", "block", "line"):
            return () if self.kind == "literal" else (self,)
        return tuple(blank for part in self.fields for blank in part.blanks)

    @cached_property
    def slots(self) -> frozenset[str]:
        return frozenset(blank.slot for blank in self.blanks)

    @property
    def is_a_section(self) -> bool:
        return self.kind == "line" and self.fields[0].name[:1] + self.fields[0].name[-1:] == "#\n"

    def _walk(self) -> Iterator["Shape"]:
        yield self
        for part in (*self.fields, *filter(None, [self.item])):
            yield from part._walk()


COUNTER = Shape("integer", "1", slot="id")  # its name is the first of its series: 1, 01, a, A, i or I


@dataclass(frozen=True)
class Form:
    shape: Shape = Shape("prose")
    is_binding: bool = False  # a schema, which the API holds the reply to
    tool: str = ""
    fence: str = ""  # the line that opens a code block round it
    is_python: bool = False  # its JSON is to be a Python literal
    instead: str = ""  # when there is nothing to list: the whole reply, or the tool to call

    @property
    def word_for_nothing(self) -> str:
        """`instead` without its label: the "none" of "MISSING: none"."""
        return self.instead.rpartition(": ")[2]


def literal(text: str) -> Shape:
    return Shape("literal", text)


def line(*parts: Shape | str, name: str = "") -> Shape:
    return Shape("line", name, fields=tuple(literal(p) if isinstance(p, str) else p for p in parts if p))


def section(heading: str, body: Shape) -> Shape:
    return line(f"{heading}\n", body)


def rows(kind: Notation, columns: Iterable[Shape]) -> Shape:
    return Shape(kind, item=Shape("list", item=Shape("object", fields=tuple(columns))))


def written_as(notation: str, data: Shape) -> Shape:
    return Shape("yaml" if notation == "yaml" else "toml" if notation == "toml" else "json", item=data)


def block(lines: Iterable[Shape], separator: str = "\n") -> Shape:
    """Lines that differ only in their example values are one line."""
    alike: dict[object, list[Shape]] = {}
    for each in lines:
        fixed = tuple(part.name.strip() for part in each.parts if part.kind == "literal")
        blanks = tuple((blank.slot, blank.name.rstrip("0123456789 "), blank.kind) for blank in each.blanks)
        alike.setdefault((fixed, len(blanks)) if any(fixed) else blanks, []).append(each)
    return Shape("block", fields=tuple(map(merged, alike.values())), separator=separator)


def merged(shapes: list[Shape]) -> Shape:
    """Several examples of one thing: it has all their fields, and may take each of their values."""
    first = next((shape for shape in shapes if shape.kind not in ("any", "null")), shapes[0])
    alike = [shape for shape in shapes if shape.kind == first.kind]
    fields: dict[object, list[Shape]] = {}
    for shape in alike:
        for place, part in enumerate(shape.fields):
            fields.setdefault(part.name if first.kind == "object" else place, []).append(part)
    items = [shape.item for shape in alike if shape.item]
    return replace(
        first,
        fields=tuple(map(merged, fields.values())),
        item=merged(items) if items else None,
        options=tuple(dict.fromkeys(option for shape in alike for option in shape.options)),
        examples=tuple(dict.fromkeys(example for shape in alike for example in shape.examples)),
        nullable=any(shape.nullable for shape in shapes),
    )
