"""A template for findings that shows only what goes round them: headings, links, footnotes or sources."""

import re
from dataclasses import replace
from itertools import takewhile

from hubspoke.offline.model.forms.shape import Shape, line

FRAME = ("area", "name", "url", "status", "id", "found", "topic", "gap", "score", "confidence", "count")
OF_A_SOURCE = frozenset({"url", "name", "date", "publisher", "footnote"})
CLAIM = Shape("string", slot="claim")


def with_a_body(template: Shape, bullet: str) -> Shape:
    """The same template, with a place for the findings themselves. `bullet` is what is to open each one."""
    if sections := [each for each in template.fields if each.is_a_section]:
        return _with_the_findings(template, sections)
    if "footnote" in template.slots:
        return _with_footnotes(template, bullet)
    first, *others = template.fields
    if "url" in first.slots and template.slots <= OF_A_SOURCE and first.blanks[0].kind == "string":
        opening = "".join(part.name for part in takewhile(lambda part: part.kind == "literal", first.fields))
        if re.fullmatch(r"[\[(](?:\w+:? )?", opening):  # it follows its claim, as a link does
            return replace(template, fields=(line(bullet, CLAIM, " ", *first.fields), *others))
        if opening.startswith("#"):  # a source's claims stand under it
            return replace(template, fields=(first, line(bullet, CLAIM), *others))
        if bullet and opening.strip("-* "):
            return replace(template, fields=(line(bullet, CLAIM), *template.fields))
    if (
        template.slots == {"url"} and not first.name and not template.blanks[0].name
    ):  # only sources are wanted
        return template
    blanks = [part for part in template.parts if part.kind not in ("line", "block", "literal")]
    if any(part.slot not in (*FRAME, "entry") for part in blanks):
        return template
    headings = [n for n, each in enumerate(template.fields) if each.slots & {"area", "name"}]
    place = headings[0] + 1 if headings else len(template.fields) if "status" in template.slots else 0
    body = line(Shape("string", slot="text"))
    return replace(template, fields=(*template.fields[:place], body, *template.fields[place:]))


def _with_footnotes(template: Shape, bullet: str) -> Shape:
    note = next((row for row in template.fields if {"footnote", "url"} <= row.slots), None)
    if not note or any({"claim", "footnote"} <= row.slots for row in template.fields):
        return template
    heading = next((row for row in template.fields if not row.blanks), line("Sources:"))
    opening = " [^" if any("^" in part.name for part in note.fields) else " ["
    claim = line(bullet, CLAIM, opening, Shape("string", slot="footnote"), "]")
    return replace(template, fields=(claim, line("\n", *heading.fields), note))


def _with_the_findings(outline: Shape, sections: list[Shape]) -> Shape:
    """One section of an outline holds the findings in full, and the others only sum them up."""
    bodies = [each for each in sections if each.fields[1].slot in ("claim", "section")]
    texts = [each for each in sections if each.fields[1].slot == "text"] or sections[:1]
    main = bodies[0] if bodies else texts[min(1, len(texts) - 1)]  # the first of several is an introduction
    slots = dict.fromkeys(bodies, "text") | {main: "section"}
    fields = (
        line(each.fields[0], Shape("string", slot=slots[each])) if each in slots else each
        for each in outline.fields
    )
    return replace(outline, fields=tuple(fields))
