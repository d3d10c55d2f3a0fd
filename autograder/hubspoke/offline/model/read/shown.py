"""The shape that a text shows by its layouts, or by the keys and tags that it names."""

import re
from collections.abc import Sequence
from dataclasses import replace

from hubspoke.offline.model.forms.finding import finding_in
from hubspoke.offline.model.forms.layout import LONGEST_FINDING
from hubspoke.offline.model.forms.line import line_of
from hubspoke.offline.model.forms.shape import (
    Shape,
    block,
    line,
    merged,
)
from hubspoke.offline.model.read.labelled import as_choices, shape_of_lines, under
from hubspoke.offline.model.read.layouts import Layout
from hubspoke.offline.model.read.named import (
    OF_MANY,
    element,
    field_of,
    is_a_label,
    label_of,
    object_of,
    shape_of_keys,
    shape_of_tags,
)
from hubspoke.offline.model.read.names import cell_slot, grammar_of
from hubspoke.offline.model.read.orders import Orders, Word
from hubspoke.offline.model.read.slots import fit
from hubspoke.offline.model.read.sources import shape_of_source
from hubspoke.offline.model.read.styles import Styled

HOLDER = (
    r"""(?:["'`]|(?:key|field|property|under) ){0}|{0}(?:\W| is| holds| as)*$|{0} (?:key|field|list|array)"""
)
NOTHING = re.compile(r"(?i)\W*(?:none|nothing|n/a)\W*")
EMPTY_CASE = re.compile(
    r"(?i)\[\]|`?\w[\w ]*[:=] ?(?:\[\]|(?:none|nothing|n/a)\b(?! *(?:[|/,]|or\b) *[<\w]))"
)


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
    lines = as_choices(lines, text.passage.text) if job == "route" else lines
    if job in ("plan", "review") and (html := re.search(r"<([uo]l)>", text.passage.text)):
        entry = line("<li>", Shape("string", slot="area"), "</li>")
        return block([line(html[0], block([entry]), f"</{html[1]}>")])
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
            element(tag, text)
            for tag in tags
            if all(tag.text.strip("<>") != p.name for each in lines for p in each.shape.parts)
        ]
        return shape_of_lines([layout.shape for layout in lines], others, job, text, styled)
    shown = [part for layout in data for part in layout.shape.parts]
    if (
        keys
        and not any(part.name for part in shown)
        and any(p.hint == "dict" or (p.kind == "map" and p.item and p.item.kind == "any") for p in shown)
    ):
        # "list[dict] with the keys ..." leaves it to the keys.
        keys = [key._replace(label="inner") for key in keys] if shown[1].kind == "list" else keys
        data, notation = [], "json"
    if keys and not data and not notation and all(map(is_a_label, keys)):
        *first, last = keys
        if headed := under(line(label_of(last), name=last.text), job, text, styled):
            return block([*(line(f"{key.text}: ", field_of(key, text)) for key in first), *headed])
    content = (
        _of_data(data, keys, text, job) if data else shape_of_keys(keys, text, notation) if keys else None
    )
    return shape_of_tags(tags, text, content, styled) if tags else content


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
    label, colon, rest = first.partition(": ")
    if not others and job in ("plan", "review") and separator in rest:
        return block([line(label, colon, Shape("list", label, item=Shape("string"), separator=separator))])
    if not others and (are_names or first.count(separator) > 2) and "://" not in first:
        return block([line(Shape("list", item=Shape("string"), separator=separator))])
    return block([line_of(first, cell_slot)]) if others or len(first.split()) > 2 else None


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
            replace(whole, name=name) if name == holder else field_of(key, text)
            for name, key in outer.items()
        ]
        whole = object_of(fields)
    return Shape("json", item=whole)


def _is_a_tag(word: Word, notation: str) -> bool:
    return word.text.startswith("<") or (
        not notation and bool({"xml", "tag", "element"}.intersection(word.placed.keys))
    )
