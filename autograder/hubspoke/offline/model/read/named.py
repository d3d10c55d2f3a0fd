"""The shape that a text gives by naming keys or tags in its sentences."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from hubspoke.offline.model.forms.notation import kind_in
from hubspoke.offline.model.forms.shape import (
    Shape,
    block,
    line,
    rows,
    section,
    written_as,
)
from hubspoke.offline.model.read.names import cell_slot
from hubspoke.offline.model.read.orders import Orders, Word, asks_for
from hubspoke.offline.model.read.styles import MAPPING, Styled

NAMES_A_MAPPING = re.compile(r"\b(?:objects?|dict\w*|keys|(?:an?|one|the|with|under) key(?! \w+s and))\b")
EACH_IN_ITS_OWN = re.compile(r"(?i)(?<!line )\b(?:each|own|per|apiece|every)\b(?! (?:own )?line)")
FILLS_THE_NEXT = re.compile(r"(?:^|\b(?:then|and) )(?!.*\bthen )[^<>]* (?:in|inside|within|between) \W?$")
ARE_LISTS = re.compile(
    r"\b(?:(?:list|array)\b(?: of (?:short )?(?:name|string)s)? under (?:the )?key"
    r"|(?:two|three|with) lists(?: of \w+)?)\W*$"
)
OF_MANY = re.compile(
    r"(?i)^(?:(?!\b(?:an?|one) (?:JSON )?object\b).)*\b(?:array|list)\b(?!.*\b(?:an|one|this|the) object\b)"
    r"|(?:each|every) (?:item|element|entry)|(?:list|array) of$"
)
HOLDS_A_LIST = re.compile(r"""["'`]?[,:] an? (?:list|array) (?:in which|of (?:objects|dicts))""")
HOLDS = re.compile(r"\b(?:with|contain\w*|hold\w*|has|having)\b")


def shape_of_tags(tags: list[Word], text: Orders, content: Shape | None, styled: Styled) -> Shape:
    """Any `content` goes between the last of them."""
    tags = _at_one_level(tags)
    if len(tags) == 2 and "followed by" in tags[0].placed.text[tags[0].end : tags[1].start]:
        return block(element(tag, text) for tag in tags)
    last = tags[-1]
    is_for_the_whole = is_plural(last.text) or not EACH_IN_ITS_OWN.search(last.placed.text)
    is_the_only_answer = len({tag.text for tag in tags if cell_slot(tag.text) != "reason"}) == 1
    has_a_style = {"json", "line"} & set(last.placed.keys) and all(
        t.placed is not last.placed for t in tags[:-1]
    )
    if content := content or (styled() if is_for_the_whole and (is_the_only_answer or has_a_style) else None):
        return block([*(element(tag, text) for tag in tags[:-1]), element(last, text, content)])
    if len(tags) > 3 and (_holds(*tags[:2]) or is_plural(tags[0].text)) and _holds(*tags[1:3]):
        entry = element(tags[1], text, block(element(tag, text) for tag in tags[2:]))
        return block([element(tags[0], text, block([entry]))])
    if (
        len(tags) > 2
        and HOLDS.search(tags[0].placed.text, tags[0].end)
        and all(t.label == "inner" for t in tags)
    ):
        tags = [tags[0]._replace(label="key"), *tags[1:]]
    return _nested(
        tags,
        lambda tag: element(tag, text),
        block,
        lambda tag, inner: element(tag, text, block(inner)) if tag else block(inner),
    )


def _holds(outer: Word, inner: Word) -> bool:
    return outer.placed is inner.placed and bool(HOLDS.search(outer.placed.text, outer.end, inner.start))


def is_plural(name: str) -> bool:
    return bool(re.search("[^s]s>?$", name))


def shape_of_keys(keys: list[Word], text: Orders, notation: str) -> Shape | None:
    keys = _at_one_level(
        [key for key in keys if not key.placed.text.endswith("lists of ", 0, key.start)] or keys
    )
    fields = list(object_of([field_of(key, text) for key in keys]).fields)
    said = " ".join(dict.fromkeys(key.placed.text for key in keys)).lower()
    if len(fields) <= 2 and (told := MAPPING.search(said)) and told.start() < keys[0].start:
        return None  # its keys are the subtopics
    if notation in ("csv", "table"):
        return rows("csv" if notation == "csv" else "table", fields)
    if notation or NAMES_A_MAPPING.search(said):
        lead_up = keys[0].placed.text[: keys[0].start]
        if ARE_LISTS.search(lead_up) and all(
            key.label == keys[0].label or _are_listed(keys[0], key) for key in keys[:2]
        ):
            lists = (replace(part, kind="list", item=part.item or Shape("any")) for part in fields)
            return written_as(notation, object_of(list(lists)))
        if OF_MANY.search(lead_up.rpartition(" key")[0] or lead_up) and fields[0].kind != "list":
            keys = [key._replace(label="inner") for key in keys]
        whole = _nested(
            keys,
            lambda key: field_of(key, text),
            object_of,
            lambda key, inner: Shape("list", key.text if key else "", item=object_of(inner)),
        )
        return written_as(notation, whole)
    if asks_for("headings", text.sentences, text.decider):
        return block(section(f"## {part.name}", part) for part in fields)
    if (separator := text.marks.separator("within", "between")) and len(fields) > 1:
        return block([line(*[part for each in fields for part in (separator, each)][1:])])
    return block(line(f"{part.name}: ", part) for part in fields) if all(map(is_a_label, keys)) else None


def _at_one_level(keys: list[Word]) -> list[Word]:
    """If one key of a list is an inner one, they all are."""
    lists: list[list[Word]] = []
    for key in keys:
        if key is not keys[-1] and HOLDS_A_LIST.match(key.placed.text, key.end):
            lists += [[key._replace(label="key")]]
            continue
        lists += [] if lists and _are_listed(lists[-1][-1], key) else [[]]
        lists[-1].append(key)
    return [
        key._replace(label="inner") if any(other.label == "inner" for other in listed) else key
        for listed in lists
        for key in listed
    ]


def is_a_label(key: Word) -> bool:
    return key.text.isupper() or label_of(key).endswith(":")


def label_of(key: Word) -> str:
    is_quoted_with_it = re.match(r""":["'`]""" if key.text.islower() else ":", key.placed.text[key.end :])
    return key.text + ":" * bool(is_quoted_with_it)


def _are_listed(one: Word, other: Word) -> bool:
    """Side by side, as in "claim, url and date", so that neither holds the other."""
    between = re.sub(r"\(.*?\)", "", one.placed.text[one.end : other.start]).strip("\"'` ")
    return one.placed is other.placed and between in (",", "and", ", and")


def element(tag: Word, text: Orders, inside: Shape | None = None) -> Shape:
    name = tag.text.strip("<>/")
    return line(f"<{name}>", inside or replace(field_of(tag, text), name=name), f"</{name}>", name=name)


def object_of(fields: Sequence[Shape]) -> Shape:
    firsts = {part.name: part for part in reversed(fields)}
    return Shape("object", fields=tuple(firsts[name] for name in dict.fromkeys(part.name for part in fields)))


def field_of(key: Word, text: Orders) -> Shape:
    """A key is described by the words after it, and sometimes typed by the words before."""
    hints, options = [], []
    for word in (word for word in text.keys if word.text == key.text):
        later = [other for other in text.words if other.placed is word.placed and other.start > word.start]
        end = min((other.start for other in later if other.is_a_key), default=len(word.placed.text))
        following = next((other.label for other in later if other.start == end), "")
        if filling := FILLS_THE_NEXT.search(word.placed.text, word.end, end) if following else None:
            end, following = filling.start(), ""
        filling = FILLS_THE_NEXT.search(word.placed.text, 0, word.start)
        earlier = (
            o for o in text.words if filling and o.placed is word.placed and filling.start() <= o.start
        )
        options += [other.text for other in earlier if other.label == "option" and other.start < word.start]
        if following == word.label:  # the last words introduce the next key: "url and a number confidence"
            end = word.end + len(
                re.sub(
                    r"(?:,|\band|\bplus) (?:an?|one|the)\b[\w ]{0,25}\W*$",
                    "",
                    word.placed.text[word.end : end],
                )
            )
        described = re.sub(r"^([^(]*)\).*", r"\1", word.placed.text[word.end : end])  # its brackets end it
        described = described if following else re.sub(r"^\W*tags?;.*", "", described)
        hints.append(described.strip("\"'`*>,.:;|- "))
        options += [other.text for other in later if other.label == "option" and other.start < end]
    hint = re.sub(r"^(?:and|tags?|keys?|fields?)\b\W*|\W*\b(?:and|plus)(?: an?)?$", "", max(hints, key=len))
    typed_before = re.search(r"\ban? (\w+)(?: field| key| called| named)* \W?$", key.placed.text[: key.start])
    kind = kind_in(" ".join(hint.partition(", or ")[0].split()[:7]))
    kind = kind_in(typed_before[1]) if kind == "any" and typed_before else kind
    item = Shape("any", examples=tuple(options)) if kind in ("list", "map") else None
    return Shape(kind, key.text, hint, item=item, examples=() if item else tuple(dict.fromkeys(options)))


def _nested(
    keys: list[Word],
    plain: Callable[[Word], Shape],
    together: Callable[[list[Shape]], Shape],
    holding: Callable[[Word | None, list[Shape]], Shape],
) -> Shape:
    """Inner keys belong to the key before them, or else to the one after. A key stays what it first was."""
    firsts = list({key.text: key for key in reversed(keys)}.values())
    outer = [key for key in keys if key in firsts and key.label == "key"]
    inner: dict[str, list[Shape]] = {}
    holder = outer[0].text if outer else ""
    for key in keys:
        if any(key.text == other.text for other in outer):
            holder = key.text
        elif key in firsts:
            inner.setdefault(holder, []).append(plain(key))
    if not outer:
        return holding(None, inner[""])
    return together([holding(key, inner[key.text]) if key.text in inner else plain(key) for key in outer])
