"""The shape that a text gives by lines of a template, some of which may be only labels."""

import re
from collections.abc import Iterator
from dataclasses import replace

from hubspoke.offline.model.forms.shape import (
    SAMPLE,
    Shape,
    block,
    line,
    literal,
)
from hubspoke.offline.model.read.layouts import Layout
from hubspoke.offline.model.read.named import is_plural
from hubspoke.offline.model.read.names import cell_slot
from hubspoke.offline.model.read.orders import Orders, asks_for
from hubspoke.offline.model.read.slots import swapped
from hubspoke.offline.model.read.styles import Styled
from hubspoke.offline.model.reading import FINDINGS_JOBS

EVERY_LINE = re.compile(
    r"(?i)\b(?:each|every|per|to a|own|each on a) line\b|for each"
    r"|\b(?:start|begin|prefix|write) (?:each|every)\b"
)
LABEL = re.compile(r"#+ |\w+ ?[:=] ?")
ENDS_THERE = r"""(?=["'`.,;\n]|$| (?:\(|or |if |for |when ))"""
BULLETS = ("#", "##", "###", "-", "*", "+", "- [ ]", "[ ]")
OPENS_A_LINE = re.compile(r"(?i)(?:start|begin|prefix)\w* (?:each|every|with)")
BENEATH = re.compile(r"\b(?:below|beneath|under)")


def shape_of_lines(lines: list[Shape], tags: list[Shape], job: str, text: Orders, styled: Styled) -> Shape:
    """`tags` are the elements that the text only names."""
    if ticked := [each for each in lines if each.blanks and each.blanks[0].options == ("x", " ")]:
        return block([max(ticked, key=lambda each: len(each.blanks))])  # ticked or not, it is one checklist
    if job == "route":  # whatever the label before a router's word is, it is no blank
        lines = [
            swapped(each, each.blanks[0], literal(each.blanks[0].name)) if _is_a_pair(each) else each
            for each in lines
        ]
    lines = _with_blanks(lines, job, text, styled) if len(lines) > 1 else lines
    if job == "research" and len(lines) > 2 and [each.is_a_section for each in lines].count(True) == 1:
        heading, first, *others = lines
        if heading.is_a_section and any(
            cell_slot(each.name) == "url" for each in lines[1:]
        ):  # one for each source
            lines = [line(f"{heading.fields[0].name}{first.fields[0].name}", *first.fields[1:]), *others]
    if any(each.is_a_section for each in lines):
        return block([*_outline(lines), *tags])
    if len(lines) == 1 and (completed := _completed(lines[0], job, text, styled)):
        return block(completed)
    thoughts = [tag for tag in tags if cell_slot(tag.name) == "reason"]
    holders = [tag for tag in tags if tag not in thoughts]
    are_entries = job != "route" and len(lines) == 1 and not lines[0].name and len(lines[0].blanks) > 1
    are_entries |= (
        job == "research" and len(lines) > 1 and not any("<" in each.fields[0].name for each in lines)
    )
    if holders and (are_entries or (len(holders) == 1 and is_plural(holders[0].name))):
        *before, last = holders
        return block(
            [*thoughts, *before, line(last.fields[0], block(lines), last.fields[-1], name=last.name)]
        )
    return block([*thoughts, *lines, *holders])


def _with_blanks(lines: list[Shape], job: str, text: Orders, styled: Styled) -> list[Shape]:
    """Of several lines, those that are only labels."""
    labels = [each for each in lines if each.name and not each.blanks and each.fields[-1].name.strip() == ":"]
    filled: dict[Shape, list[Shape]] = {}
    finding = next((each for each in lines if {"claim", "url"} <= each.slots), None)
    if finding and len(labels) == 1 and _is_for_each(labels[0], text):
        filled = {labels[0]: [], finding: [line(*labels[0].fields, " ", *finding.fields)]}
    if not finding and len(labels) > 1 and (job in FINDINGS_JOBS or len(labels) == len(lines)):
        filled = {
            each: [line(*each.fields, " ", _glossed(each.name, text), name=each.name)] for each in labels
        }
    if not finding and labels and (content := under(labels[-1], job, text, styled)):
        filled[labels[-1]] = content
    return [row for each in lines for row in filled.get(each, [each])]


def _completed(row: Shape, job: str, text: Orders, styled: Styled) -> list[Shape]:
    """A lone line that shows only how it opens: a bullet, "Week 1:" or "GAPS:"."""
    is_for_each = job != "route" and _is_for_each(row, text)
    if (bullet := "".join(part.name for part in row.parts).strip()) in BULLETS:
        return [line(f"{bullet} ", Shape("string", SAMPLE))]
    if job in ("plan", "review") and row.slots == {"id"}:
        return [line(*row.fields, Shape("string", slot="area"))]
    if row.name and is_for_each and [(blank.kind, blank.hint) for blank in row.blanks] == [("any", "")]:
        return [swapped(row, row.blanks[0], replace(row.blanks[0], kind="string"))]
    if row.blanks or not row.name:
        return []
    if job == "route":
        value = Shape("string", "route")
    elif content := under(row, job, text, styled):
        return content
    elif is_for_each:
        value = Shape("string", slot="claim" if job in FINDINGS_JOBS else "area")
    elif row.fields[-1].name.strip() == "=":  # an assignment
        value = Shape("json", item=Shape("list", item=Shape("string")))
    else:
        value = Shape("list", slot="area", item=Shape("string", slot="entry"))
    return [line(*row.fields, " ", value)]


def _is_for_each(row: Shape, text: Orders) -> bool:
    return any(EVERY_LINE.search(placed.text) for placed in text.own if row.name in placed.text)


def under(label: Shape, job: str, text: Orders, styled: Styled) -> list[Shape]:
    """A label with the list or the data that is to follow it, where the words after it ask for one."""
    if job in FINDINGS_JOBS and cell_slot(label.name) == "url" and is_plural(label.name.lower()):
        return [line(Shape("string", slot="text")), label, line(Shape("string", slot="url"))]
    told = [placed for placed in text.own if label.name in placed.text][-1:]
    if job == "route" or not told or OPENS_A_LINE.search(told[0].text):
        return []
    is_asked = any(asks_for(style, told, text.decider) for style in ("json", "bulleted", "numbered"))
    is_asked |= asks_for("lines", text.own, text.decider) and not _is_for_each(label, text)
    if not (content := styled() if is_asked or BENEATH.search(told[0].text) else None):
        return []
    return [label, content.fields[-1]] if content.kind == "block" else [line(*label.fields, " ", content)]


def _glossed(label: str, text: Orders) -> Shape:
    """The blank after a label, which some words in brackets may describe."""
    gloss = re.search(rf"{re.escape(label)}:\W{{1,3}}\(([^()]*)\)", text.passage.text)
    return Shape("any", gloss[1] if gloss else label)


def as_choices(lines: list[Layout], source: str) -> list[Layout]:
    """A router's alternatives, such as `tier: single` or `tier: fleet`, are one line with options."""
    for each in lines:
        label = LABEL.match(source, each.start)
        is_a_heading = label and label[0][0] == "#"
        rest = source[each.start : each.start + 300].partition("\n" if is_a_heading else "\n\n")[0]
        found = list(re.finditer(rf"{re.escape(label[0])}([\w-]+){ENDS_THERE}", rest)) if label else []
        if label and len(options := dict.fromkeys(one[1] for one in found)) > 1 and not found[0].start():
            choice = each._replace(shape=line(label[0], Shape("string", "route", options=tuple(options))))
            repeats = range(each.start + 1, each.start + found[-1].end())
            return [
                choice if o is each else o
                for o in lines
                if not (o.start in repeats and source.startswith(label[0], o.start))
            ]
    return lines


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
