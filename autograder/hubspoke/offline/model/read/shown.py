"""The shape that a text shows by its layouts, or by the keys and tags that it names."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from hubspoke.offline.model.forms.finding import finding_in
from hubspoke.offline.model.forms.layout import LONGEST_FINDING
from hubspoke.offline.model.forms.line import line_of
from hubspoke.offline.model.forms.notation import kind_in
from hubspoke.offline.model.forms.shape import (
    SAMPLE,
    Shape,
    block,
    line,
    literal,
    merged,
    rows,
    section,
    written_as,
)
from hubspoke.offline.model.read.layouts import Layout
from hubspoke.offline.model.read.names import cell_slot, grammar_of
from hubspoke.offline.model.read.orders import Orders, Word, asks_for
from hubspoke.offline.model.read.slots import fit, swapped
from hubspoke.offline.model.read.sources import shape_of_source
from hubspoke.offline.model.read.styles import MAPPING
from hubspoke.offline.model.reading import FINDINGS_JOBS

NAMES_A_MAPPING = re.compile(r"\b(?:objects?|dict\w*|keys|(?:an?|one|the|with|under) key(?! \w+s and))\b")
EACH_IN_ITS_OWN = re.compile(r"(?i)\b(?:each|own|per|apiece|every)\b(?! (?:own )?line)")
EVERY_LINE = re.compile(r"(?i)\b(?:each|every|per|to a|own) line\b|\b(?:start|begin|prefix) (?:each|every)\b")
HOLDER = (
    r"""(?:["'`]|(?:key|field|property|under) ){0}|{0}(?:\W| is| holds| as)*$|{0} (?:key|field|list|array)"""
)
HOLDS = re.compile(r"\b(?:with|contain\w*|hold\w*|has)\b")
EACH_HOLDS = re.compile(r"(?<=>)[\w ,]*\b(?:with|contain\w*|hold\w*|has)\b[\w ]*<")
NOTHING = re.compile(r"(?i)\W*(?:none|nothing|n/a)\W*")
FILLS_THE_NEXT = re.compile(r"(?:^|\b(?:then|and) )(?!.*\bthen )[^<>]* (?:in|inside|within|between) \W?$")
EMPTY_CASE = re.compile(
    r"(?i)\[\]|`?\w[\w ]*[:=] ?(?:\[\]|(?:none|nothing|n/a)\b(?! *(?:[|/,]|or\b) *[<\w]))"
)
ALTERNATIVE = re.compile(r"(#+ |\w+ ?[:=] ?)([\w-]+)")
BULLETS = ("#", "##", "###", "-", "*", "- [ ]", "[ ]")
ARE_LISTS = re.compile(
    r"\b(?:(?:list|array)\b(?: of (?:short )?(?:name|string)s)? under (?:the )?key"
    r"|(?:two|three) lists(?: of \w+)?)\W*$"
)
OF_MANY = re.compile(
    r"(?i)^(?:(?!\b(?:an?|one) (?:JSON )?object\b).)*\b(?:array|list)\b(?!.*\b(?:an|one|this|the) object\b)"
    r"|(?:each|every) (?:item|element|entry)"
)

Styled = Callable[[], Shape | None]  # the list or the data that the prompt asks for in words


def shape_shown(text: Orders, job: str, notation: str, styled: Styled) -> Shape | None:
    layouts = [each for each in text.layouts if text.passage.text[each.start : each.end] != text.instead]
    if job in ("synthesise", "delegate"):  # what these write is prose, unless they are plainly told otherwise
        layouts = [
            each for each in layouts if each.is_sure or "<" in text.passage.text[each.start : each.end]
        ]
        sections = [each for each in layouts if each.shape.is_a_section]
        layouts = sections if len(sections) > 1 else layouts
    named = text.keys
    if (
        len(full := [each for each in layouts if not EMPTY_CASE.match(text.passage.text, each.start)])
        or named
    ):
        layouts = full
    tags, keys = ([word for word in named if _is_a_tag(word, notation) == is_tag] for is_tag in (True, False))
    data, tables, lines = (
        [each for each in layouts if each.shape.kind == kind] for kind in ("json", "table", "line")
    )
    lines = _as_choices(lines, text.passage.text) if job == "route" else lines
    if tables:
        return tables[0].shape
    has_elements = any(layout.shape.fields[0].name.startswith("<") for layout in lines)
    is_a_header = (
        lines and notation and (notation != "json" or not (lines[0].is_sure or data or keys or has_elements))
    )
    if (is_a_header or notation == "toml") and (shape := shape_of_source(notation, lines, text.passage)):
        return shape
    if lines and (has_elements or not (data or (notation == "json" and keys))):
        others = [
            _element(tag, text)
            for tag in tags
            if all(tag.text.strip("<>") != p.name for each in lines for p in each.shape.parts)
        ]
        return _of_lines([layout.shape for layout in lines], others, job, text, styled)
    shown = [part for layout in data for part in layout.shape.parts]
    if (
        keys
        and not any(part.name for part in shown)
        and any(p.hint == "dict" or (p.kind == "map" and p.item and p.item.kind == "any") for p in shown)
    ):
        # "list[dict] with the keys ..." leaves it to the keys.
        keys = [key._replace(label="inner") for key in keys] if shown[1].kind == "list" else keys
        data, notation = [], "json"
    is_a_heading = len(keys) == 1 and not (data or notation) and keys[0].text.isupper()
    if is_a_heading and (headed := _under(line(_label_of(keys[0]), name=keys[0].text), job, text, styled)):
        return block(headed)
    content = _of_data(data, keys, text, job) if data else _of_keys(keys, text, notation) if keys else None
    if (
        tags
        and not content
        and (re.search("[^s]s>?$", tags[-1].text) or not EACH_IN_ITS_OWN.search(tags[-1].placed.text))
        and (
            len({tag.text for tag in tags if cell_slot(tag.text) != "reason"}) == 1
            or ("json" in tags[-1].placed.keys and all(t.placed is not tags[-1].placed for t in tags[:-1]))
        )
    ):
        content = styled()
    if tags and content:
        return block([*(_element(tag, text) for tag in tags[:-1]), _element(tags[-1], text, content)])
    if (
        len(tags) > 2
        and HOLDS.search(tags[0].placed.text, tags[0].end)
        and all(tag.label == "inner" for tag in tags)
    ):
        tags[0] = tags[0]._replace(label="key")
    if (
        len(tags) > 3
        and tags[0].label != tags[1].label
        and EACH_HOLDS.search(tags[1].placed.text, tags[1].end)
    ):
        inner = _element(tags[1], text, block(_element(tag, text) for tag in tags[2:]))
        return block([_element(tags[0], text, block([inner]))])
    if tags:
        return _nested(
            tags,
            lambda tag: _element(tag, text),
            block,
            lambda tag, inner: _element(tag, text, block(inner)) if tag else block(inner),
        )
    return content


def shape_of_replies(replies: Sequence[str], job: str) -> Shape | None:
    """Of example replies that are more than a word to choose."""
    reply = max(replies, key=lambda reply: (not NOTHING.fullmatch(reply), len(reply)))
    grammar, (first, *others) = grammar_of({}), reply.split("\n")
    if finding := finding_in(reply[:LONGEST_FINDING]):
        return block([finding[0]])
    shape, _ = grammar.layout_at(reply, 0)
    if shape.kind != "line" or reply.startswith("<"):
        return block([shape]) if shape.kind == "line" else shape
    separator = max(("; ", ", ", " | "), key=first.count)
    are_names = job in ("plan", "review") and cell_slot(first) == "sample" and len(first.split(": ")) == 1
    if not others and (are_names or first.count(separator) > 2) and "://" not in first:
        return block([line(Shape("list", item=Shape("string"), separator=separator))])
    return block([line_of(first, cell_slot)]) if others or len(first.split()) > 2 else None


def _of_lines(lines: list[Shape], others: list[Shape], job: str, text: Orders, styled: Styled) -> Shape:
    if ticked := [each for each in lines if each.blanks and each.blanks[0].options == ("x", " ")]:
        return block([max(ticked, key=lambda each: len(each.blanks))])  # ticked or not, it is one checklist
    if job == "route":  # whatever the label before a router's word is, it is no blank
        lines = [
            swapped(each, each.blanks[0], literal(each.blanks[0].name)) if _is_a_pair(each) else each
            for each in lines
        ]
    labels = [each for each in lines if each.name and not each.blanks and each.fields[-1].name.strip() == ":"]
    content = _under(labels[-1], job, text, styled) if labels and len(lines) > 1 else []
    if content:
        lines = [row for each in lines for row in (content if each is labels[-1] else [each])]
    if len(labels) > 1 and len(labels) == len(lines) - len(content[1:]):
        lines = [
            line(*each.fields, " ", _glossed(each.name, text), name=each.name)
            if each in labels[: -1 if content else None]
            else each
            for each in lines
        ]
    if any(each.is_a_section for each in lines):
        return block([*_outline(lines), *others])
    if len(lines) == 1 and (bullet := "".join(part.name for part in lines[0].parts).strip()) in BULLETS:
        return block([line(f"{bullet} ", Shape("string", SAMPLE))])
    if len(lines) == 1 and not lines[0].blanks and lines[0].name:  # only a label, such as "GAPS:"
        if job != "route" and any(EVERY_LINE.search(p.text) for p in text.own if lines[0].name in p.text):
            entry = Shape("string", slot="claim" if job in FINDINGS_JOBS else "area")
            return block([line(*lines[0].fields, " ", entry)])
        if content := _under(lines[0], job, text, styled):
            return block(content)
        entries = Shape("list", slot="area", item=Shape("string", slot="entry"))
        return block([line(*lines[0].fields, " ", Shape("string", "route") if job == "route" else entries)])
    are_entries = job != "route" and len(lines) == 1 and not lines[0].name and len(lines[0].blanks) > 1
    wrappers = [
        other
        for other in others
        if re.search("[^s]s$", other.name) or (are_entries and cell_slot(other.name) != "reason")
    ]
    if wrappers and len(others) == 1:
        return block(
            [line(wrappers[0].fields[0], block(lines), wrappers[0].fields[-1], name=wrappers[0].name)]
        )
    return block([*lines, *others])


def _under(label: Shape, job: str, text: Orders, styled: Styled) -> list[Shape]:
    """A label with the list or the data that is to follow it, where the words after it ask for one."""
    if job in FINDINGS_JOBS and cell_slot(label.name) == "url" and label.name.lower().endswith("s"):
        return [line(Shape("string", slot="text")), label, line(Shape("string", slot="url"))]
    told = [placed for placed in text.own if label.name in placed.text][-1:]
    is_asked = any(asks_for(style, told, text.decider) for style in ("json", "bulleted", "numbered"))
    is_asked |= any(re.search(r"\b(?:below|beneath|under)", placed.text) for placed in told)
    if job == "route" or not is_asked or not (content := styled()):
        return []
    if content.kind != "block":
        return [line(*label.fields, " ", content)]
    return [label, content.fields[-1]]


def _glossed(label: str, text: Orders) -> Shape:
    """The blank after a label, which some words in brackets may describe."""
    gloss = re.search(rf"{re.escape(label)}:\W{{1,3}}\(([^()]*)\)", text.passage.text)
    return Shape("any", gloss[1] if gloss else label)


def _as_choices(lines: list[Layout], source: str) -> list[Layout]:
    """A router's alternatives, such as `tier: single` or `tier: fleet`, are one line with options."""
    shown = {each: ALTERNATIVE.fullmatch(source, each.start, each.end) for each in lines}
    label = next((found[1] for found in shown.values() if found), "")
    alike = {found[2]: each for each, found in shown.items() if found and found[1] == label}
    if len(alike) < 2 or (label.startswith("#") and "\n" in source[lines[0].start : lines[-1].end]):
        return lines
    first, *others = alike.values()
    choice = first._replace(shape=line(label, Shape("string", "route", options=tuple(alike))))
    return [choice if each is first else each for each in lines if each not in others]


def _is_a_pair(row: Shape) -> bool:
    return (
        len(row.blanks) == 2
        and row.fields[0] is row.blanks[0]
        and row.fields[0].name.isupper()
        and row.fields[1].name == ":"
    )


def _outline(lines: list[Shape]) -> Iterator[Shape]:
    """What stands under a heading only describes that section, unless it is a template of several blanks."""
    for each, following in zip(lines, [*lines[1:], None], strict=True):
        if not each.is_a_section:
            yield from [each] * (len(each.blanks) > 1 or each.fields[0].name.startswith("#"))
        elif following and (len(following.blanks) > 1 or following.fields[0].name.startswith("###")):
            yield line(each.fields[0].name.strip())
        else:
            yield each


def _of_data(layouts: list[Layout], keys: list[Word], text: Orders, job: str) -> Shape:
    """The example that suits the job best, with the other examples of the same thing."""
    shapes = [layout.shape.item or layout.shape for layout in layouts]
    place = max(range(len(shapes)), key=lambda n: (fit(shapes[n], job), len(shapes[n].parts) > 2, n))
    best, source = shapes[place], text.passage.text
    names = {part.name for part in best.fields}
    whole = merged([s for s in shapes if s.kind == best.kind and (not names or s.fields[0].name in names)])
    lead_in = re.split(r"\. |\n", re.sub(r"(?:json|[`:\s])*$", "", source[: layouts[place].start][-300:]))[-1]
    if (
        whole.kind == "object"
        and OF_MANY.search(lead_in)
        and not any(p.item and p.item.fields for p in whole.fields)
        and not all(p.kind == "list" for p in whole.fields)
    ):
        whole = Shape("list", item=whole)
    remark = source[layouts[place].end :].partition("\n")[0].partition(". ")[0].strip(" ,")
    whole = replace(whole, hint=remark) if whole.kind == "map" else whole
    outer = {
        key.text: key for key in keys if key.label == "key" and key.text not in {p.name for p in whole.parts}
    }
    holders = (name for name in reversed(outer) if re.search(HOLDER.format(re.escape(name)), lead_in))
    if holder := next(holders, None):
        fields = [
            replace(whole, name=name) if name == holder else _field(key, text) for name, key in outer.items()
        ]
        whole = _object(fields)
    return Shape("json", item=whole)


def _of_keys(keys: list[Word], text: Orders, notation: str) -> Shape | None:
    inner = {
        key
        for pair in pairwise(keys)
        if _are_listed(*pair) and "inner" in (pair[0].label, pair[1].label)
        for key in pair
    }
    keys = [key._replace(label="inner") if key in inner else key for key in keys]
    fields = list(_object([_field(key, text) for key in keys]).fields)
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
            return written_as(notation, _object(list(lists)))
        if OF_MANY.search(lead_up.rpartition(" key")[0] or lead_up) and fields[0].kind != "list":
            keys = [key._replace(label="inner") for key in keys]
        whole = _nested(
            keys,
            lambda key: _field(key, text),
            _object,
            lambda key, inner: Shape("list", key.text if key else "", item=_object(inner)),
        )
        return written_as(notation, whole)
    if asks_for("headings", text.sentences, text.decider):
        return block(section(f"## {part.name}", part) for part in fields)
    if (separator := text.marks.separator("within", "between")) and len(fields) > 1:
        return block([line(*[part for each in fields for part in (separator, each)][1:])])
    return (
        block(line(f"{part.name}: ", part) for part in fields)
        if all(key.text.isupper() or _label_of(key).endswith(":") for key in keys)
        else None
    )


def _label_of(key: Word) -> str:
    is_quoted_with_it = re.match(r""":["'`]""" if key.text.islower() else ":", key.placed.text[key.end :])
    return key.text + ":" * bool(is_quoted_with_it)


def _are_listed(one: Word, other: Word) -> bool:
    """Side by side, as in "claim, url and date", so that neither holds the other."""
    return one.placed is other.placed and one.placed.text[one.end : other.start].strip("\"'` ") in (
        ",",
        "and",
    )


def _is_a_tag(word: Word, notation: str) -> bool:
    return word.text.startswith("<") or (
        not notation and bool({"xml", "tag", "element"}.intersection(word.placed.keys))
    )


def _element(tag: Word, text: Orders, inside: Shape | None = None) -> Shape:
    name = tag.text.strip("<>/")
    return line(f"<{name}>", inside or replace(_field(tag, text), name=name), f"</{name}>", name=name)


def _object(fields: Sequence[Shape]) -> Shape:
    firsts = {part.name: part for part in reversed(fields)}
    return Shape("object", fields=tuple(firsts[name] for name in dict.fromkeys(part.name for part in fields)))


def _field(key: Word, text: Orders) -> Shape:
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
