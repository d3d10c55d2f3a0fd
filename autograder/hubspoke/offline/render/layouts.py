"""An answer as text: prose, a list, JSON, XML tags or the lines of a template."""

import csv
import io
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any
from xml.sax.saxutils import escape, quoteattr

import yaml

from hubspoke.offline.answer.content import Answer, Claim, Part
from hubspoke.offline.forms.shape import Form, Shape
from hubspoke.offline.forms.tags import ATTRIBUTE_MARK, OWN_TEXT
from hubspoke.offline.forms.template import Line
from hubspoke.offline.forms.wording import list_form, word_for_a_lookup
from hubspoke.offline.render.fill import Filler
from hubspoke.offline.render.members import GAP_WORDS, HAS_FINDINGS, Thing
from hubspoke.offline.render.prose import as_list, as_prose, default_shape
from hubspoke.offline.render.words import nothing
from hubspoke.offline.understand import Reading

OPENS_A_RECORD = frozenset({"part", "name", "section", "id", "claim"}) | GAP_WORDS - {"more"}


def as_text(answer: Answer, reading: Reading) -> str:
    form, filler = reading.form, Filler(answer, reading)
    if form.style == "json" and (
        answer.job != "unclear" or (not form.source and not form.fenced and form.shape)
    ):
        shape = form.shape if form.shape and not _is_vague(form.shape) else default_shape(answer, form.shape)
        value = filler.value(shape, answer)
        return (
            f"```json\n{json.dumps(value, indent=2, ensure_ascii=False)}\n```"
            if form.fenced
            else json.dumps(value, ensure_ascii=False)
        )
    if answer.job in ("unclear", "recall"):
        return answer.remark
    if (
        answer.job == "plan"
        and answer.effort in ("lookup", "nobody")
        and (word := word_for_a_lookup(reading.user.wording + "\n" + reading.phase.wording))
    ):
        return word
    if form.style == "yaml":
        value = filler.value(form.shape or default_shape(answer, None), answer)
        return yaml.safe_dump(value, sort_keys=False, allow_unicode=True, width=200)
    if form.style in ("table", "csv"):
        return _table(filler.value(form.shape or default_shape(answer, Shape("list")), answer), form.style)
    if (
        form.style == "word"
        and form.shape
        and (form.shape.options or form.shape.name or answer.job not in HAS_FINDINGS)
    ):
        return _word(form.shape, filler)
    if (
        _has_nothing_to_say(answer, form)
        and (word := nothing(reading))
        and form.style not in ("xml", "template")
    ):
        return word
    if form.style == "xml" and form.shape:
        return "\n".join(_tags(form.shape, filler.value(form.shape, answer), filler))
    if form.style == "template":
        return _template(form, filler)
    return as_prose(answer, reading) if form.style in ("prose", "word") else as_list(answer, reading)


def _table(rows: list[dict[str, Any]], style: str) -> str:
    columns = list(rows[0]) if rows else ["Nothing to list"]
    cells = [[", ".join(v) if isinstance(v, list) else _plain(v) for v in row.values()] for row in rows]
    if style == "csv":
        csv.writer(written := io.StringIO(), lineterminator="\n").writerows([columns, *cells])
        return written.getvalue().strip()
    return "\n".join(f"| {' | '.join(line)} |" for line in (columns, ["---"] * len(columns), *cells))


def _is_vague(shape: Shape) -> bool:
    return bool(
        shape.kind == "list"
        and shape.item
        and shape.item.kind == "any"
        and not shape.limits
        and not shape.hint
    )


def _word(shape: Shape, filler: Filler) -> str:
    answer, reading = filler.answer, filler.reading
    if not shape.options and not shape.name:
        if (
            answer.job == "review"
            and "wants_gaps" in reading.user.cues
            and "name" in reading.user.wording.lower()
        ):
            return next((part.name for part in answer.gaps), "None")
        shape = _verdict(answer)
    word = str(filler.value(shape, answer))
    asks = shape.options and re.search(
        r"(?i)\b(?:then|and|followed by|plus)\b[\w ]{0,15}(?:reason|why|expla|justif)", reading.user.wording
    )
    return f"{word}\n{filler.value(Shape('string', 'reason'), answer)}" if asks else word


def _verdict(answer: Answer) -> Shape:
    return Shape("string", "status" if answer.job == "review" else "route")


def _has_nothing_to_say(answer: Answer, form: Form) -> bool:
    if answer.job in HAS_FINDINGS:
        return not answer.claims
    return (answer.job == "review" or answer.only_new) and not answer.gaps


def _tags(shape: Shape, values: dict[str, Any], filler: Filler) -> Iterator[str]:
    for field in shape.fields:
        if field.name[0] in (ATTRIBUTE_MARK, OWN_TEXT):
            continue
        item = field.item or field
        for value in values[field.name] if field.item else [values[field.name]]:
            if not isinstance(value, dict):
                text = (
                    _body(filler)
                    if shape is filler.reading.form.shape and _holds_everything(field, shape)
                    else value
                )
                yield f"<{field.name}>{escape(_plain(text))}</{field.name}>"
                continue
            attributes = "".join(
                f" {k[1:]}={quoteattr(_plain(v))}" for k, v in value.items() if k[0] == ATTRIBUTE_MARK
            )
            own = "".join(escape(_plain(v)) for k, v in value.items() if k[0] == OWN_TEXT)
            children = "".join(f"{child}\n" for child in _tags(item, value, filler))
            inner = f"\n{children}" if children else own
            yield (
                f"<{field.name}{attributes}>{inner}</{field.name}>"
                if inner
                else _empty(field.name, attributes, item)
            )


def _holds_everything(field: Shape, whole: Shape) -> bool:
    """<answer> or <summary>, alone or after a tag for thinking in."""
    alone = all(other is field or other.head == "reason" for other in whole.fields)
    return (
        alone
        and not field.item
        and not field.options
        and (field.head in ("text", "claim", "section", "part") or not field.head)
    )


def _body(filler: Filler) -> str:
    answer, reading = filler.answer, filler.reading
    if answer.job == "route":
        return str(filler.value(_verdict(answer), answer))
    listed = list_form(reading.user.wording) or (Form("lines") if answer.job == "plan" else None)
    return as_list(answer, replace(reading, form=listed)) if listed else as_prose(answer, reading)


def _empty(name: str, attributes: str, shape: Shape) -> str:
    only_attributes = all(part.name[0] == ATTRIBUTE_MARK for part in shape.fields)
    return f"<{name}{attributes}/>" if only_attributes else f"<{name}{attributes}></{name}>"


def _plain(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)


def _on_a_line(value: Any, shape: Shape) -> str:
    return (
        _plain(value)
        if shape.hint == "list"
        else re.sub(r"(?<!\.)\n", ". ", _plain(value)).replace("\n", " ")
    )


def _template(form: Form, filler: Filler) -> str:
    answer, reading = filler.answer, filler.reading
    lines = "\n".join(_lines(form.lines, answer, filler))
    heads = {part.head for line in form.lines for part in line if isinstance(part, Shape)}
    if (answer.job in HAS_FINDINGS and not heads & {"claim", "text"}) or (
        answer.job == "plan" and not heads & OPENS_A_RECORD
    ):
        prose = as_prose(answer, reading)
        return f"{lines}\n\n{prose}" if form.comes_first else f"{prose}\n\n{lines}"
    notes = [part.note for part in answer.parts if part.note] if answer.job in HAS_FINDINGS else []
    return (
        lines
        or (nothing(reading) if nothing(reading) != "none" else "")
        or " ".join([answer.remark, *notes]).strip()
        or "none"
    )


def _lines(lines: tuple[Line, ...], thing: Thing, filler: Filler, *, opened: bool = False) -> Iterator[str]:
    """A line that names a subtopic or a claim repeats for each, and takes the lines under it along."""
    shapes = [[part for part in line if isinstance(part, Shape)] for line in lines]
    record = Shape("object", fields=tuple(part for line in shapes for part in line))
    place = 0
    while place < len(lines):
        opener = None if opened and not place else _opener(shapes[place], thing, filler.answer.job)
        if not opener:
            yield "".join(
                p if isinstance(p, str) else _on_a_line(filler.value(p, thing, record), p)
                for p in lines[place]
            )
            place += 1
            continue
        end = next(
            (end for end in range(place + 1, len(lines)) if _ends_record(shapes[end], opener)), len(lines)
        )
        item = Shape(
            "object", fields=tuple(shapes[place] if opener.head == "claim" else chain(*shapes[place:end]))
        )
        beside = Shape(
            "object", fields=tuple(Shape("list", part.name) for part in record.fields if part is not opener)
        )
        name = opener.name if opener.head in GAP_WORDS | {"claim"} else "subtopics"
        for number, member in enumerate(filler.members(Shape("list", name, item=item), thing, beside), 1):
            about = Part(member, note=member) if isinstance(member, str) else member
            if (
                number > 1
                and end - place > 1
                and "---" in filler.reading.user.wording + filler.reading.phase.wording
            ):
                yield "---"
            for line in _lines(lines[place:end], about, filler, opened=True):
                yield re.sub(r"^1(?=[.)])", str(number), line)
        place = end


def _opener(shapes: list[Shape], thing: Thing, job: str) -> Shape | None:
    single = [
        s
        for s in shapes
        if not re.search(r"(?i)(?<!u)s$|comma|list", s.name) and not re.search(r"(?i)comma|list|s$|,", s.hint)
    ]
    claims = [
        s
        for s in single
        if s.head == "claim" or (s.head == "text" and any(o.head in ("source", "url") for o in single))
    ]
    if claims and job in HAS_FINDINGS and not isinstance(thing, Claim):
        return Shape("string", "claim")
    return (
        next((s for s in single if s.head in OPENS_A_RECORD - {"claim"}), None)
        if isinstance(thing, Answer)
        else None
    )


def _ends_record(shapes: list[Shape], opener: Shape) -> bool:
    heads = {shape.head for shape in shapes}
    of_the_whole = {"score", "enough", "more", "missing", "new"}
    return bool(heads & (of_the_whole | ({"status", "gap", "part"} if opener.head == "claim" else set())))
