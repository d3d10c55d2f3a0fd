"""Shapes from XML tags, shown by example or merely named."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from hubspoke.offline.forms.notation import options_in_hint
from hubspoke.offline.forms.shape import Shape, kind_from_name, meanings_of

TAG = re.compile(r"<(/?)([A-Za-z][\w-]*)((?:\s+[\w-]+=(?:\"[^\"]*\"|'[^']*'))*)\s*(/?)>")
ATTRIBUTE = re.compile(r"""([\w-]+)=["']([^"']*)["']""")
REPEATS = frozenset(
    {"part", "section", "claim", "url", "gap", "missing", "new", "source", "agent", "conflict", "query"}
)
WHOLES = frozenset(
    {
        "plan",
        "report",
        "decomposition",
        "output",
        "response",
        "answer",
        "review",
        "analysis",
        "assessment",
        "evaluation",
        "route",
        "summary",
    }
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


def nested_as_told(text: str, found: list[Element]) -> list[Element]:
    """ "<area> tags inside <plan>", or "a <plan> containing <area> tags"."""
    kept: list[Element] = []
    for element in found:
        between = text[kept[-1].end : element.start] if kept else ""
        if not element.closed and re.search(r"\b(?:within|inside|wrapped in|under)\b[\w ]{0,12}$", between):
            element.children = [kept.pop()]
        elif kept and not kept[-1].closed and _goes_on_inside(between, kept[-1]):
            kept[-1].children.append(element)
            continue
        kept.append(element)
    return kept


def _goes_on_inside(between: str, outer: Element) -> bool:
    joined = bool(outer.children and re.fullmatch(r",? (?:and )?(?:an? )?", between))
    return joined or bool(re.search(r"\b(?:containing|holding|with)\b[^.]*$", between))


def _fields(siblings: list[Element], parent: Element | None, depth: int) -> Iterator[Shape]:
    for name in dict.fromkeys(element.name for element in siblings):
        alike = [element for element in siblings if element.name == name]
        shape = _shape(max(alike, key=lambda element: len(element.children)), depth)
        texts = tuple(dict.fromkeys(element.text for element in alike))
        are_choices = options_in_hint(" or ".join(texts)) or (not parent and options_in_hint("|".join(texts)))
        if are_choices and len(texts) > 1 and not shape.fields and shape.head not in REPEATS:
            shape = replace(shape, kind="string", options=texts)  # <kind>fact</kind> or <kind>survey</kind>
        elif len(alike) > 1 or _repeats(shape, parent):
            shape = Shape("list", name, shape.hint, item=replace(shape, name=""))
        yield shape


def _repeats(shape: Shape, parent: Element | None) -> bool:
    is_plural = shape.name.lower().endswith("s") and not shape.name.lower().endswith(("us", "ss", "is"))
    if shape.fields:
        own = {part.head for part in shape.fields if part.kind not in ("list", "object")}
        is_a_record = bool(own & {"part", "name", "claim", "url", "source", "query", "brief", "text"})
        wraps_records = any(
            part.kind == "list" and part.head in ("part", "section", "claim") for part in shape.fields
        )
        is_the_whole = not parent and (
            shape.name.lower() in WHOLES or (wraps_records and not own & {"part", "name"})
        )
        return is_a_record and not is_plural and not is_the_whole
    if is_plural or shape.options or shape.name.lower() in WHOLES:
        return False
    beside = {(meanings_of(other.name) or ("",))[-1] for other in parent.children} if parent else set()
    if parent and len({child.name for child in parent.children}) == 1:
        return shape.head in REPEATS or not shape.head
    if beside & {"part", "name"} or (parent and ATTRIBUTE.search(parent.attributes)):
        return shape.head == "claim" or (shape.head in ("source", "url") and "claim" not in beside)
    in_a_record = parent and parent.name.lower() not in WHOLES and not parent.name.endswith("s")
    return shape.head in REPEATS and not in_a_record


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
