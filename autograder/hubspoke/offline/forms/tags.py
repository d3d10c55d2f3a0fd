"""Shapes from XML tags, shown by example or merely named."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from hubspoke.offline.forms.notation import options_in_hint
from hubspoke.offline.forms.shape import Shape, kind_from_name, meanings_of

TAG = re.compile(r"<(/?)([A-Za-z][\w-]*)((?:\s+[\w-]+=(?:\"[^\"]*\"|'[^']*'))*)\s*(/?)>")
ATTRIBUTE = re.compile(r"""([\w-]+)=["']([^"']*)["']""")
REPEATS = frozenset(
    {"part", "section", "claim", "gap", "missing", "new", "source", "agent", "conflict", "query"}
)
ATTRIBUTE_MARK, OWN_TEXT = "@", "#"
DEEPEST = 8


@dataclass
class Element:
    name: str
    attributes: str
    start: int
    end: int
    text: str = ""
    closed: bool = False
    children: list["Element"] = field(default_factory=list)


def elements(text: str) -> list[Element]:
    """The outermost elements. A tag that is never closed stands alone."""
    stack: list[Element] = []
    for tag in TAG.finditer(text):
        closing, name, attributes, empty = tag.groups()
        if not closing:
            stack.append(Element(name, attributes, tag.start(), tag.end(), closed=bool(empty)))
            continue
        for place in range(len(stack) - 1, max(len(stack) - 200, -1), -1):
            element = stack[place]
            if element.name == name and not element.closed:
                element.children = stack[place + 1 :]
                element.text = "" if element.children else text[element.end : tag.start()].strip()
                element.end, element.closed = tag.end(), True
                del stack[place + 1 :]
                break
    return stack


def shape_of_elements(found: list[Element]) -> Shape:
    """An element that repeats is a list with that element's name."""
    return Shape("object", fields=tuple(_fields(found, None, 0)))


def _fields(siblings: list[Element], parent: Element | None, depth: int) -> Iterator[Shape]:
    for name in dict.fromkeys(element.name for element in siblings):
        alike = [element for element in siblings if element.name == name]
        shape = _shape(max(alike, key=lambda element: len(element.children)), depth)
        if len(alike) > 1 or _repeats(shape, parent):
            shape = Shape("list", name, shape.hint, item=replace(shape, name=""))
        yield shape


def _repeats(shape: Shape, parent: Element | None) -> bool:
    if kind_from_name(shape.name) == "list" and (shape.name.endswith("s") or shape.fields):
        return False
    wraps_a_list = any(part.kind == "list" and part.head in ("part", "section") for part in shape.fields)
    names_a_part = any(part.head in ("part", "name") and part.kind == "string" for part in shape.fields)
    if wraps_a_list or shape.name.lower() in ("plan", "report", "decomposition", "result", "output"):
        return names_a_part and shape.name.lower() == "result"
    if parent and shape.head in ("part", "agent", "query") and not shape.fields:
        return len({child.name for child in parent.children}) == 1 or not REPEATS.intersection(
            meanings_of(parent.name)
        )
    if (
        parent
        and shape.head == "source"
        and "claim" in meanings_of(parent.name)[-1:]
        and not parent.name.endswith("s")
    ):
        return False
    if (
        parent
        and shape.head == "claim"
        and "claim" in meanings_of(parent.name)[-1:]
        and not parent.name.endswith("s")
    ):
        return False
    return shape.head in REPEATS or (names_a_part and shape.head in ("status", "brief", ""))


def _shape(element: Element, depth: int) -> Shape:
    attributes = [_leaf(ATTRIBUTE_MARK + name, hint) for name, hint in ATTRIBUTE.findall(element.attributes)]
    children = list(_fields(element.children, element, depth + 1)) if depth < DEEPEST else []
    if not attributes and not children:
        return _leaf(element.name, element.text)
    if not children and (element.text or not element.closed):
        described = meanings_of(element.text) or options_in_hint(element.text)
        named = any(part.head in ("name", "part") for part in attributes)
        own = "" if described else "text" if named else element.name
        children = [_leaf(OWN_TEXT + own, element.text)]
    return Shape("object", element.name, fields=(*attributes, *children))


def _leaf(name: str, hint: str) -> Shape:
    options = options_in_hint(hint)
    kind = "string" if options else kind_from_name(name.lstrip(ATTRIBUTE_MARK + OWN_TEXT))
    return Shape("string" if kind == "list" else kind, name, hint, options=options)
