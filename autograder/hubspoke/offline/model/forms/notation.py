"""The grammar of data shown by example: JSON, and TypeScript or Python types, written loosely."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from hubspoke.offline.model.forms.schema import shape_of_schema
from hubspoke.offline.model.forms.shape import Kind, Shape, merged

LONGEST = 4000  # characters in one example
DEEPEST = 12
LEXEME = re.compile(
    r"""(?P<skip>"(?:[^"\\\n]|\\.)*"|(?<!\w)'[^'\n]*'(?!\w)|\w+://[^\s,"'\]}]*|(?<!\w)<[^<>{}\n]*>|\([^(){}\n]*\))"""
    r"""|(?P<comment>(?://|(?<!\S)#)(?:[^\n{]*?(?=, "\w+":|\}[\]},]*(?:\n|$))|[^\n]*)|/\*.*?\*/)"""
    r"""|(?P<open>[\[{(]|(?<=\w)<)|(?P<close>[\]})]|(?<![-=])>)"""
    r"""|[,;|:\n=]| or """
)
OPENING = re.compile(r"(?i)[\[{]|(?:list|array|dict|record|map|set|tuple|sequence)[<\[]|\w+\[\]")
DEFINITION = re.compile(
    r"(?m)(?:\b(?:interface|type|struct) (?P<type>[A-Z]\w*)(?: struct)? *=?[\s|]*(?=[{\[\"']|\w+[<\[])"
    r"|^ *class (?P<name>[A-Z]\w*)(?:\([\w., =]*\))?: *\n(?P<body>(?:[ \t]+\S.*\n?)+))"
)
GO_FIELD = re.compile(r"""\w+ +(?P<many>(?:\[\])?)\*?(?P<type>\w+) +`json:"(?P<key>\w+)[^`]*`""")
ALTERNATIVE = re.compile(r" *(?://.*)?\s*\| *")
GENERIC = re.compile(r"(?s)([A-Za-z.]+)[<\[](.*)[>\]]")
TYPE_WORDS: dict[Kind, re.Pattern[str]] = {
    "list": re.compile(r"(?i)\b(?:list|array)\b"),
    "boolean": re.compile(r"(?i)\b(?:true|false|bool|boolean)\b"),
    "map": re.compile(r"(?i)\b(?:mapping|maps?|dict|dictionary|keyed)\b|^\([a-z]+ to [a-z]+\)"),
    "integer": re.compile(r"(?i)\b(?:int|integer)\b|^[n#]$"),
    "number": re.compile(
        r"(?i)\b(?:float\d*|f64|number)\b|^\W*\d[\d.]*(?:\W*$| ?(?:-|to|\.\.) ?\d[\d.]*\W*$)"
    ),
    "string": re.compile(r"(?i)\b(?:str|string)\b"),
}
KEYS_NAMED = re.compile(r'(?:objects?|each) with (?:\w+ )*"\w+".*')
BETWEEN_OPTIONS = re.compile(r"\s*(?:[|/]|,? or |,)\s*")


@lru_cache(maxsize=256)
def definitions_in(text: str) -> dict[str, tuple[str, int, int]]:
    """Named types: each as an example, with where it starts and ends."""
    found = {}
    for match in DEFINITION.finditer(text):
        if match["name"]:
            found[match["name"]] = f"{{{match['body']}\n}}", match.start(), match.end()
        else:
            end = end_of_data(text, match.end()) or match.end() + len(text[match.end() :].partition("\n")[0])
            while more := ALTERNATIVE.match(text, end):
                end = end_of_data(text, more.end()) or more.end() + len(text[more.end() :].partition("\n")[0])
            source = GO_FIELD.sub(r"\g<key>: \g<type>\g<many>", text[match.end() : end])
            found[match["type"]] = source, match.start(), end
    return found


def end_of_data(text: str, start: int) -> int:
    """Where the bracket that opens at `start` closes, or 0."""
    if not OPENING.match(text, start):
        return 0
    depth = 0
    for found in LEXEME.finditer(text, start, start + LONGEST):
        depth += (found.lastgroup == "open") - (found.lastgroup == "close")
        if found.lastgroup == "close" and not depth:
            return found.end() + 2 * text.startswith("[]", found.end())
    return 0


def shape_of_data(text: str, types: dict[str, str], name: str = "", depth: int = 0) -> Shape:
    text = text.strip()
    if depth > DEEPEST:
        return Shape("null", name)
    if '"properties"' in text or '"items"' in text:
        with suppress(ValueError):
            if isinstance(schema := json.loads(text), dict) and schema.get("type") in ("object", "array"):
                return replace(shape_of_schema(schema), name=name)

    def inner(part: str, part_name: str = "") -> Shape:
        return shape_of_data(part, types, part_name, depth + 1)

    def entries(inside: str) -> list[Shape]:
        return [inner(part) for part, _ in _split(inside, ",", "\n") if part.strip(". \u2026")]

    parts = [part for part, _ in _split(text, "|", " or ")]
    text = parts[0] if len(parts) == 1 else text  # without any comment after it
    if len(parts) > 1:
        real = [part for part in parts if part not in ("null", "None", "undefined")]
        shape = replace(
            merged([inner(part, name) for part in real or parts]), nullable=len(real) < len(parts)
        )
        return replace(shape, hint=text) if len(real) > 1 else shape
    if text in types:
        return inner(types[text], name)
    if text.endswith("[]") and len(text) > 2:
        return Shape("list", name, item=inner(text[:-2].strip("()")))
    if text[:1] + text[-1:] == "()" and len(places := entries(text[1:-1])) > 1:
        return Shape("list", name, fields=tuple(places))
    if text.startswith("{{") or text[:1] + text[-1:] == "()":
        return inner(text[1:-1], name)
    if text.startswith("{"):
        fields = [
            _field(entry, comment, types, depth) for entry, comment in _split(text[1:-1], ",", ";", "\n")
        ]
        named = tuple(field for field in fields if field.name.strip(". \u2026"))
        return Shape("object", name, fields=named) if named else Shape("map", name, item=Shape("any"))
    generic = GENERIC.fullmatch(text)
    if not generic and not text.startswith("["):
        return shape_of_value(text, name)
    within = entries(generic[2] if generic else text[1:-1]) or [Shape("any")]
    match generic[1].lower().removeprefix("typing.") if generic else "list":
        case "record" | "dict" | "map" | "mapping":
            return Shape("map", name, item=within[-1])
        case "optional":
            return replace(within[0], name=name, nullable=True)
        case "literal":
            return replace(merged(within), name=name)
        case "tuple":
            return Shape("list", name, fields=tuple(within))
    return Shape("list", name, item=merged(within))


def shape_of_value(text: str, name: str) -> Shape:
    """A value that only describes itself: `"..."`, `<0-1>`, `true`, `good | thin`, `list of names`."""
    is_quoted, hint = text[:1] in ("'", '"'), text.strip("\"'<> ")
    kind = "string" if is_quoted and "bool" not in hint else kind_in(" ".join(hint.split()[:3]))
    item = Shape("any") if kind in ("list", "map") else None
    examples = () if hint in ("str", "string") else options_in(hint)
    return Shape(kind, name, hint, item=item, examples=examples, nullable=text in ("null", "None"))


def kind_in(words: str) -> Kind:
    found = [
        (match.start(), kind) for kind, pattern in TYPE_WORDS.items() if (match := pattern.search(words))
    ]
    return min(found)[1] if found else "any"


def options_in(text: str) -> tuple[str, ...]:
    listed = re.sub(r"(?i)^.*\b(?:one of|either)\b:?|\([^()]*\)", "", text)
    if "," in listed and not re.search(r"(?i)\b(?:or|one of)\b", text):
        return ()  # "a, b" shows a list
    parts = [part.strip("\"'`*<>[]. ") for part in BETWEEN_OPTIONS.split(listed)]
    return tuple(parts) if all(0 < len(part.split()) <= 3 for part in parts) else ()


def _field(entry: str, comment: str, types: dict[str, str], depth: int) -> Shape:
    key, *value = [part for part, _ in _split(entry, ":", "=")] or [""]
    if key.startswith('"""'):
        return Shape("null")
    shape = shape_of_data(value[0] if value else "", types, key.strip("\"'`?- "), depth + 1)
    described = re.search(r"""description=["'](.*)["']""", entry)
    if not (remark := described[1] if described else comment.strip("/#* ")):
        return shape
    if shape.item and not shape.item.fields and (keys := KEYS_NAMED.search(remark)):
        fields = tuple(Shape("any", key) for key in re.findall(r'"(\w+)"', keys[0]))
        return replace(shape, item=Shape("object", fields=fields))
    return replace(shape, hint=f"{shape.hint} {remark}".strip())


def _split(text: str, *separators: str) -> list[tuple[str, str]]:
    """The parts at the top level, each with any comment that follows it."""
    parts, depth, position = [["", ""]], 0, 0
    for found in LEXEME.finditer(text):
        depth += (found.lastgroup == "open") - (found.lastgroup == "close")
        if depth or not (found.lastgroup == "comment" or found[0] in separators):
            continue
        parts[-1][0] += text[position : found.start()]
        position = found.end()
        if found.lastgroup == "comment":
            next((part for part in reversed(parts) if part[0].strip()), parts[-1])[1] += found[0]
        else:
            parts.append(["", ""])
    parts[-1][0] += text[position:]
    return [(part.strip(), comment) for part, comment in parts if part.strip()]
