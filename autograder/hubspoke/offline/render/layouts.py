"""An answer as text, in whichever layout was asked for."""

import csv
import io
import json
import re
from typing import Any

import yaml

from hubspoke.offline.answer.content import Answer
from hubspoke.offline.forms.shape import Form, Shape
from hubspoke.offline.forms.wording import word_for_a_lookup
from hubspoke.offline.render.fill import Filler
from hubspoke.offline.render.lines import as_lines
from hubspoke.offline.render.members import HAS_FINDINGS
from hubspoke.offline.render.prose import as_list, as_prose, default_shape, plain, verdict_shape
from hubspoke.offline.render.tagged import as_tags
from hubspoke.offline.render.words import nothing
from hubspoke.offline.understand import Reading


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
        and form.style != "xml"
        and (form.style != "template" or (len(form.lines) == 1 and word != "none"))
    ):
        return word
    if form.style == "xml" and form.shape:
        return as_tags(form.shape, filler)
    if form.style == "template":
        return as_lines(form, filler)
    return as_prose(answer, reading) if form.style in ("prose", "word") else as_list(answer, reading)


def _table(rows: list[dict[str, Any]], style: str) -> str:
    columns = list(rows[0]) if rows else ["Nothing to list"]
    cells = [[", ".join(v) if isinstance(v, list) else plain(v) for v in row.values()] for row in rows]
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
        if answer.job == "review" and "name" in reading.user.wording.lower():
            return next((part.name for part in answer.gaps), "None")
        shape = verdict_shape(answer)
    word = str(filler.value(shape, answer))
    asks = shape.options and re.search(
        r"(?i)\b(?:then|and|followed by|plus|second|next line)\b[\w ]{0,15}(?:reason|why|expla|justif)",
        reading.user.wording,
    )
    return f"{word}\n{filler.value(Shape('string', 'reason'), answer)}" if asks else word


def _has_nothing_to_say(answer: Answer, form: Form) -> bool:
    if answer.job in HAS_FINDINGS:
        return not answer.claims
    return (answer.job == "review" or answer.only_new) and not answer.gaps
