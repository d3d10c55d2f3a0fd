"""Shapes from a sentence: "a JSON array of objects, each with a name and a scope"."""

import re
from dataclasses import replace

from hubspoke.offline.forms.notation import TYPE_WORDS, options_in_hint
from hubspoke.offline.forms.shape import Kind, Shape, field_named, kind_from_name, meanings_of
from hubspoke.offline.text.data import vocabulary
from hubspoke.offline.text.meanings import option_meaning

IDENTIFIER = r"[A-Za-z]\w*"
MARKED_KEY = re.compile(
    r"""(?<!["'`] )\bkey (?P<named>(?!is\b|called\b|named\b|and\b)[a-z]\w*)|"""
    rf"""(?<!\w)["'`](?P<quoted>{IDENTIFIER})["'`]|"""
    r"""^[ \t]*[-*\u2022]?[ \t]*\**(?P<line>[a-z]\w*)\**(?=\s*[:(])"""
    r"""|(?<![\w"'`-])(?P<snake>[a-z]+_\w+)""",
    re.M,
)
KEY_LIST = re.compile(
    r"(?i)\b(?:keys?|fields?|properties|attributes|with|having|has|have|holds?|contain(?:s|ing)?|"
    r"(?:json|yaml)(?=:))\b[:\s]*"
)
BARE_KEY = re.compile(
    r"""(?i)(?:(?:an?|the|its|these|following|keys?|fields?|one|two|three|four|single|short|brief|"""
    r"""list|array|of|"""
    r"""boolean|string|[a-z]+-[a-z]+)[:\s]+)*"""
    rf"""["'`]?({IDENTIFIER})["'`]?(?:\s+(?:array|list|string|fields?|keys?|boolean|flag)\b)?"""
    r"""\s*(\((?:[^()]|\([^()]*\))*\))?\s*(?:(,\s*(?:and\s+)?|and\s+|[/+&]\s*)|(?=[.;:)]|$|only|each\b|"""
    r"""keys?|fields?|of\b|for\b))""",
    re.M,
)
LIST_OF_PAIRS = re.compile(r"(?i)\b((?:list|array) of) (\w+(?: ?[+/&] ?\w+)+)")
LIST_WORD = re.compile(r"(?i)\b(?:array|list)\b")
HOLDS_OBJECTS = re.compile(
    r"(?i)\b(?:objects|dicts?\]|dicts|dictionaries|(?:entries|items|elements) (?:have|with|having)|"
    r"each (?:\w+ ){0,3}(?:with|has|have|having|contain\w*))\b"
)
SAYS_OBJECT = re.compile(r"(?i)\b(?:object|dict|dictionary)\b")
MAPS = re.compile(
    r"(?i)\b(?:map(?:ping|s)?|keyed by|keys are|(?:object|dict) (?:of|from) \w+(?: name)? to|"
    r"(?:(?<=[,:] )|(?<=\())(?:area|subtopic|group|heading|name|topic)(?: name)? to)\b"
)
CHOICE = re.compile(
    r"""(?i)(?:one of|either)\b[^.;\n()]*|["'`][\w -]+["'`](?:\s*(?:,|\||/|,? ?or)\s*["'`][\w -]+["'`])+"""
)
NOT_KEYS = frozenset(vocabulary("languages")["never_keys"])


def shape_in_words(text: str) -> Shape | None:
    """None when the text asks for JSON and says no more."""
    text = LIST_OF_PAIRS.sub(r"\1 objects with \2", text)
    keys = _keys(text)
    opening = text[: keys[0][1]] if keys else text
    fields = _fields(text, keys)
    if MAPS.search(opening):
        return Shape("map", item=_mapped(text, fields))
    listed, an_object = LIST_WORD.search(opening), SAYS_OBJECT.search(opening)
    if listed and not (an_object and an_object.start() < listed.start()):
        if not fields:
            return Shape("list", item=Shape("any" if HOLDS_OBJECTS.search(opening) else "string"))
        if not re.search(r"(?i)(?:under|called|named)(?: the| a)?(?: key)?\W*$", opening):
            return Shape("list", item=Shape("object", fields=fields))
    if re.search(r"(?i)\b(?:each|both|all)(?: is| are| being)? (?:an? )?(?:lists?|arrays?)\b", text):
        fields = tuple(field_named(f.name, f.hint, "list") if f.kind == "string" else f for f in fields)
    return Shape("object", fields=fields) if fields else None


def _mapped(text: str, fields: tuple[Shape, ...]) -> Shape:
    """What each key leads to: whatever follows "to", or "each value"."""
    value = re.split(r"(?i)\bto\b|\bvalues?\b", text)[-1]
    item = Shape("object", fields=fields) if len(fields) > 1 else _field("", value)
    if item.kind == "integer":
        item = replace(item, hint="source count" if re.search(r"(?i)source|url", text) else "count")
    if LIST_WORD.search(value):
        return Shape("list", item=item if item.fields else Shape("string"))
    return item


def _keys(text: str) -> list[tuple[str, int, int]]:
    """Each key, with where it starts and ends."""
    choices = [found.span() for found in CHOICE.finditer(text) if _is_a_choice(found[0])]
    found = {
        m.start(m.lastindex): (m[m.lastindex], m.end()) for m in MARKED_KEY.finditer(text) if m.lastindex
    }
    for opener in KEY_LIST.finditer(text):
        position = opener.end()
        while key := BARE_KEY.match(text, position):
            if meanings_of(key[1]) or key[2] or opener[0][0] in "kKfFpP" or found.get(key.start(1)):
                found.setdefault(key.start(1), (key[1], key.end(1)))
            position = key.end()
            if not key[3]:
                break
    return [
        (name, start, end)
        for start, (name, end) in sorted(found.items())
        if name.lower() not in NOT_KEYS and not any(left <= start < right for left, right in choices)
    ]


def _is_a_choice(text: str) -> bool:
    listed = re.findall(r"""["'`]([\w -]+)["'`]""", text)
    families = ("status", "effort", "agent")
    return text[0] not in "\"'`" or any(
        all(option_meaning(family, word) for word in listed) for family in families
    )


def _fields(text: str, keys: list[tuple[str, int, int]]) -> tuple[Shape, ...]:
    fields: dict[str, Shape] = {}
    place = 0
    while place < len(keys):
        name, start, end = keys[place]
        place += 1
        hint = text[end : keys[place][1] if place < len(keys) else len(text)]
        before = re.search(
            r"(?i)\b(list|array|boolean)( of| called| named| under| field| key)*\W*$", text[:start]
        )
        shape = _field(name, f"{before[1]} {hint}" if before else hint)
        inner_end = _end_of_inner_keys(text, start, end, hint)
        if inner := [key for key in keys[place:] if key[1] < inner_end]:
            place += len(inner)
            item = Shape("object", fields=_fields(text[:inner_end], inner))
            shape = Shape("map" if MAPS.search(hint) else "list", name, item=item)
        elif kind_from_name(name) == "list" and (named := re.match(r"\W*\(((?:\w+, )+(?:and )?\w+)\)", hint)):
            keys_inside = re.split(r", (?:and )?", named[1])
            if all(map(meanings_of, keys_inside)) and not options_in_hint(named[1]):
                shape = Shape("list", name, item=Shape("object", fields=tuple(map(field_named, keys_inside))))
        # A key that is mentioned again is being explained, and the explanation may hold its options.
        if name not in fields or shape.options or (shape.item and shape.item.fields):
            fields[name] = shape
    return tuple(fields.values())


def _end_of_inner_keys(text: str, start: int, end: int, hint: str) -> int:
    """Keys that follow "objects with" belong to them, up to a closing bracket or the end of the item."""
    if not HOLDS_OBJECTS.search(hint) and not (LIST_WORD.search(hint) and "{" in hint):
        return end
    if inside := re.match(r"""["'`\s]*\((?:[^()]|\([^()]*\))*\)""", text[end:]):
        return end + inside.end()
    line = text[text.rfind("\n", 0, start) + 1 :]
    indent = len(line) - len(line.lstrip())
    after = end + len(hint)
    stop = re.search(
        rf"""[.;](?:\s|$)|\}}|\n[ \t]{{0,{indent}}}\S|, (?:and|plus) (?:an? |the )(?=\W)""", text[after:]
    )
    return after + stop.start() if stop else len(text)


def _field(name: str, hint: str) -> Shape:
    hint = re.split(r"\.\s|\n", hint)[0]
    opening = re.findall(r"[a-z]+", re.sub(r"(?i)\b(?:and|plus)\b.*", "", hint).lower())[:6]
    kind: Kind | None = next((TYPE_WORDS[word] for word in opening if word in TYPE_WORDS), None)
    bare = re.sub(r"(?<=\w) \([^()]*\)", "", hint) if hint.count("(") > 1 else hint
    choice = CHOICE.search(bare) or re.search(r"[\w-]+(?:\s*(?:,? or|[|/,])\s*[\w-]+)+", bare)
    options = options_in_hint(choice[0]) if choice and kind != "boolean" else ()
    options = options or options_in_hint(
        "|".join(re.findall(r"\b(?:to|and|or|else) (\w+) (?:if|when)\b", hint))
    )
    shape = field_named(name, hint.strip(" \"'`:(),"), "string" if options and kind is None else kind)
    if name and MAPS.search(hint):
        return Shape("map", name, item=Shape("string", options=options))
    return (
        replace(shape, item=Shape("string", options=options))
        if shape.item
        else replace(shape, options=options)
    )
