"""An answer in the lines of a template."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from hubspoke.offline.answer.content import Answer, Claim, Part
from hubspoke.offline.forms.shape import Form, Shape
from hubspoke.offline.forms.template import Line
from hubspoke.offline.render.fill import Filler
from hubspoke.offline.render.members import GAP_WORDS, HAS_FINDINGS, Thing
from hubspoke.offline.render.prose import as_prose, plain
from hubspoke.offline.render.words import nothing

OPENS_A_RECORD = frozenset({"part", "name", "section", "id", "claim"}) | GAP_WORDS - {"more"}


def _on_a_line(value: Any, shape: Shape) -> str:
    return (
        plain(value) if shape.hint == "list" else re.sub(r"(?<!\.)\n", ". ", plain(value)).replace("\n", " ")
    )


def as_lines(form: Form, filler: Filler) -> str:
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
