"""Shapes from an example in a prompt: JSON, or TypeScript or Python notation."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import json_repair

from hubspoke.offline.forms.schema import shape_of_schema
from hubspoke.offline.forms.shape import Kind, Shape, field_named, kind_from_name, meanings_of
from hubspoke.offline.text.meanings import option_meaning

TYPE_WORDS: dict[str, Kind] = {
    **dict.fromkeys(("string", "str", "text"), "string"),
    **dict.fromkeys(("number", "float"), "number"),
    **dict.fromkeys(("integer", "int"), "integer"),
    **dict.fromkeys(("boolean", "bool", "true", "false"), "boolean"),
    **dict.fromkeys(("list", "array"), "list"),
}
STRING = r""""(?:[^"\n]*)"|(?<!\w)'(?:[^'\n]*)'"""
SCALAR = rf"(?:{STRING}|<[^<>\n]*>|[^\s,;:{{}}\[\]\"](?:\([^()\n]*\)|[^,;:{{}}\[\]\n])*)"
TOKEN = re.compile(
    rf"(?://|#)[^\n]*|(?P<scalar>{SCALAR}(?:\s*(?:\||/|\bor\b)\s*(?:{STRING}|\w+))*)|[,;:{{}}\[\]]"
)
GENERICS = [
    (re.compile(r"\bLiteral\[([^\[\]]*)\]"), lambda m: m[1].replace(",", " |")),
    (re.compile(r"\bOptional\[([^\[\]]*)\]"), lambda m: m[1] + " | null"),
    (
        re.compile(r"\b(?:dict|Dict|Record|Map)[\[<]\s*\w+\s*,([^<>]*?(?:\[\w*\])?)[\]>]"),
        lambda m: f'{{"<name>":{m[1]}}}',
    ),
    (re.compile(r"\b(?:Array|List|list)<(.*)>", re.S), lambda m: f"[{m[1]}]"),
    (re.compile(r"\b(?:list|List|Sequence)\["), lambda m: "["),
    (re.compile(r"(\w+|\([^()]*\))\[\]"), lambda m: f"[{m[1].strip('()')}]"),
]
TYPESCRIPT_NAME = re.compile(r"\b(?:interface|type)\s+(\w+)\s*=?\s*$")
PYTHON_CLASS = re.compile(r"class (\w+)[^\n]*:\n((?:[ \t]+[^\n]*\n?)+)")
ALTERNATIVE = re.compile(r"\s*(?:\||/|,? or |, )\s*")
NUMERIC = re.compile(
    r"(?:(?:a |an )?(?:float|number|int|integer|score|between|from)\W*)*-?\d+(?:\.\d+)?(?:\W+(?:to|"
    r"and)?\W*\d+(?:\.\d+)?)?\W*$"
)


def bracketed(text: str) -> Iterator[tuple[int, int]]:
    """The outermost spans in balanced brackets."""
    opened: list[int] = []
    spans: list[tuple[int, int]] = []
    for bracket in re.finditer(r"[\[\]{}]", text):
        if bracket[0] in "[{":
            opened.append(bracket.start())
        elif opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, bracket.end()))
    yield from spans


def python_classes(text: str) -> dict[str, tuple[str, str]]:
    """Each class by name: its source, and its fields as an example."""
    classes = {}
    for found in PYTHON_CLASS.finditer(text):
        fields = re.findall(r"^\s+(\w+:[^=#\n]+)", found[2], re.M)
        classes[found[1]] = (found[0], "{" + ",\n".join(fields) + "}")
    return classes


def shape_of_example(example: str, types: dict[str, Shape]) -> Shape | None:
    """`types` holds the named types that the example may refer to."""
    try:
        value = json_repair.loads(_as_json(example))
        if (
            isinstance(value, dict)
            and {"properties", "items"} & value.keys()
            and value.get("type") in ("object", "array")
        ):
            schema = json_repair.loads(example)
            return shape_of_schema(schema) if isinstance(schema, dict) else None
        return _shape(value, "", types) if value else None
    except (ValueError, RecursionError):
        return None


def options_in_hint(hint: str) -> tuple[str, ...]:
    """ "covered | partial" and "one of: low, high" list options; a sentence does not."""
    listed = re.sub(r"(?i)^.*?\b(?:one of|either)\b:?", "", hint).strip(" <>[]().")
    options = tuple(part.strip(" \"'`") for part in ALTERNATIVE.split(listed))
    if len(options) < 2 or not all(re.fullmatch(r"[\w-]+( [\w-]+)?", option) for option in options):
        return ()
    known = any(
        all(option_meaning(family, option) for option in options) for family in ("status", "effort", "agent")
    )
    return options if known or "|" in hint or listed != hint.strip(" <>[]().") else ()


def _as_json(example: str) -> str:
    """Every scalar becomes a string and `T[]` becomes `[T]`; the JSON reader mends the rest."""
    for pattern, replacement in GENERICS:
        example = pattern.sub(replacement, example)
    tokens: list[str] = []
    for found in TOKEN.finditer(example):
        if scalar := found["scalar"]:
            plain = re.sub(r"""["']|\s(?://|#).*""", "", scalar.replace("\\", "")).strip().rstrip("?")
            quoted = scalar[0] in "\"'"
            if plain.strip(".\u2026") or quoted:
                tokens.append(f'"{plain}"')
        elif found[0][0] not in "/#":
            tokens.append(found[0].replace(";", ","))
    return "".join(_punctuated(tokens))


def _punctuated(tokens: list[str]) -> list[str]:
    """Supply commas that line ends stood for, and values for keys that stand alone."""
    done: list[str] = []
    opened: list[int] = []
    last_object = 0
    for token, following in zip(tokens, [*tokens[1:], ""], strict=True):
        previous = done[-1] if done else ""
        if token == "]" and done[-2:] == ["}", "["]:
            done[last_object:] = ["[", *done[last_object:-1], "]"]
            opened.pop()
            continue
        if previous[-1:] in ('"', "]", "}") and token[0] in '"{':
            done.append(",")
        in_object = bool(opened) and done[opened[-1]] == "{"
        if token in "[{":
            opened.append(len(done))
        elif token in "]}" and opened:
            last_object = opened.pop()
        done.append(token)
        if in_object and token[0] == '"' and previous != ":" and following != ":":
            done += [":", '""']
    return done


def _shape(value: Any, name: str, types: dict[str, Shape]) -> Shape:
    if isinstance(value, list):
        items = [_shape(item, "", types) for item in value] or [Shape("string")]
        item = next((item for item in items if item.kind == "object"), items[0])
        return Shape("list", name, item.hint, item=item)
    if isinstance(value, dict):
        fields = tuple(_shape(part, key, types) for key, part in value.items())
        if not fields or _is_keyed_by_name(fields):
            item = replace(fields[0], name="") if fields else Shape("any")
            return Shape("map", name, item=item)
        return Shape("object", name, fields=fields)
    return _scalar(str(value), name, types)


def _is_keyed_by_name(fields: tuple[Shape, ...]) -> bool:
    """{"<subtopic>": "covered"} stands for one key for each subtopic."""
    first = fields[0]
    if len(first.name) == 1:  # {"X": "partial"}
        return True
    stripped = {re.sub(r"\d|(?<= )[A-Z]$", "", f.name) for f in fields}
    if re.search(r"[<>.\u2026]|\d$| [A-Z]$", first.name) and len(stripped) == 1:
        return True
    is_a_name = all(f.head in ("part", "name", "") and kind_from_name(f.name) == "string" for f in fields)
    holds_status = (
        first.kind == "string"
        and bool(option_meaning("status", first.hint) or first.hint == "status")
        and len(fields) == 1
    )
    return is_a_name and (holds_status or (len(fields) == 1 and first.kind == "object" and bool(first.head)))


def _scalar(hint: str, name: str, types: dict[str, Shape]) -> Shape:
    bare, nullable = re.subn(r"(?i)\s*(?:\||/| or )\s*(?:null|undefined)$|\s*\| None$", "", hint)
    bare = bare.strip(" <>")
    if bare in types:
        return replace(types[bare], name=name)
    first_word = re.sub(r"^an? ", "", bare.lower()).split(maxsplit=1)[:1]
    kind = TYPE_WORDS.get(re.split(r"\W", "".join(first_word))[0])
    if NUMERIC.fullmatch(bare) and ("date" not in meanings_of(name) or name.lower() == "year"):
        kind = "number" if "." in bare or re.search(r"\b0\D+1$", bare) else "integer"
    if kind or not bare or bare.lower() in ("null", "none"):
        return replace(field_named(name, bare, kind), nullable=bool(nullable) or bare.lower() == "null")
    return Shape("string", name, bare, options=options_in_hint(bare), nullable=bool(nullable))
