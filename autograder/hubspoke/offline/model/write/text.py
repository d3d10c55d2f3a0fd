"""A record as the text of a reply."""

import csv
import io
import json
from typing import Any

import yaml

from hubspoke.offline.model.forms.shape import Shape
from hubspoke.offline.model.reading import Reading
from hubspoke.offline.model.records import FindingsRecord, PlanRecord, Record, ReviewRecord
from hubspoke.offline.model.write.members import Thing
from hubspoke.offline.model.write.values import Filler
from hubspoke.offline.model.write.wording import prose

NOTHING = "None"
LONGEST_LINE = 10_000
ROMAN = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


def as_text(record: Record, reading: Reading) -> str:
    form = reading.form
    is_data = form.shape.kind not in ("block", "prose")
    if type(record) is Record and not form.is_binding:
        words = [part.options[0] for part in form.shape.parts if len(part.options) == 1]
        return str([*words, form.instead or record.remark][0]) if reading.job == "recall" else record.remark
    writer = Writer(Filler(record, reading, form.shape))
    if form.instead and has_nothing_to_list(record, reading) and not writer.has_a_place_for_nothing():
        return form.instead
    text = writer.text(form.shape, record, form.shape)
    if form.fence:
        return f"{form.fence}\n{text}\n```"
    if (
        not is_data
        and isinstance(record, FindingsRecord)
        and not record.claims
        and "<" not in text
        and not text.strip()
    ):
        return prose(record, reading)
    return text or NOTHING


def has_nothing_to_list(record: Record, reading: Reading) -> bool:
    if isinstance(record, PlanRecord):
        return not (record.agents if reading.job == "route" else record.parts)
    return not (record.gaps if isinstance(record, ReviewRecord) else record.claims)


class Writer:
    def __init__(self, filler: Filler) -> None:
        self.filler = filler
        self.form = filler.reading.form
        self.counted: dict[Shape, str] = {}  # what each counter stands at

    def has_a_place_for_nothing(self) -> bool:
        """ "None" can stand for one empty list, where the form holds more than that list."""
        shape, word = self.form.shape, self.form.word_for_nothing
        labelled = any(
            blank.kind == "list" and blank.item and not blank.item.fields for blank in shape.blanks
        ) and any(p.name.strip() for p in shape.parts if p.kind == "literal")
        judges = (
            self.filler.reading.job != "plan"
            and any(part.slot in ("status", "done", "more", "score") for part in shape.parts)
            and len(shape.parts) > 5
        )
        return (
            (shape.kind == "json" and word.lower() in ("none", "null"))
            or (labelled and word.lower() in ("none", "n/a", "-"))
            or judges
        )

    def text(self, shape: Shape, thing: Thing, within: Shape) -> str:
        match shape.kind:
            case "integer" if shape in self.counted:
                return self.counted[shape]
            case "literal":
                return shape.name
            case "prose":
                return prose(self.filler.record, self.filler.reading)
            case "line":
                return "".join(self._in_line(part, thing, within, shape) for part in shape.fields)
            case "block":
                return shape.separator.join(
                    filter(None, (self.text(part, thing, within) for part in shape.fields))
                )
            case "list" if shape.item and shape.item.kind == "block":
                found = self.filler.members(shape, thing, within)
                is_tall = len(shape.item.fields) > 1 or any(
                    "\n" in part.name for part in shape.item.fields[0].fields
                )
                gap = "\n\n" if is_tall and shape.item.separator else "\n"
                gap = gap if shape.separator == "\n" else shape.separator
                return gap.join(
                    self._numbered(shape.item, member, number) for number, member in enumerate(found, 1)
                )
        value = self.filler.value(
            shape.item if shape.item and shape.kind not in ("list", "map") else shape, thing, within
        )
        return self._written(shape, value)

    def _numbered(self, group: Shape, member: Thing, number: int) -> str:
        counters = (
            part for part in group.fields[0].fields[:3] if part.kind == "integer" and part.slot == "id"
        )
        self.counted |= {part: _counted(number, part.name) for part in counters}
        return self.text(group, member, group)

    def _in_line(self, part: Shape, thing: Thing, within: Shape, line: Shape) -> str:
        if line.is_a_section and part.kind == "list":
            entries = [f"- {_plain(entry, ', ')}" for entry in self.filler.value(part, thing, within)]
            return "\n".join(entries or [self.form.instead]) + "\n"
        text = self.text(part, thing, within)
        if line.is_a_section and part.kind != "literal":
            return f"{text}\n"
        is_a_tag = line.fields[-1].name.endswith(">")
        if part.kind == "block":
            return f"{part.separator}{text}{part.separator}" if text else ""
        if part.slot == "brief" and not is_a_tag and len(line.blanks) > 1:
            return text.replace("\n", " ")
        return text or (
            (self.form.word_for_nothing or "none")
            if part.kind == "list" and not is_a_tag and len(line.fields) > 1
            else ""
        )

    def _written(self, shape: Shape, value: Any) -> str:
        match shape.kind:
            case "json" if self.form.is_python and any(
                p.kind == "boolean" or p.nullable or (p.fields and p.kind == "list") for p in shape.parts
            ):
                return repr(value)
            case "json":
                is_tall = self.form.fence and any(part.item for part in shape.parts[1:])
                return json.dumps(value, indent=2 if is_tall else None, ensure_ascii=False)
            case "json_lines":
                return "\n".join(json.dumps(entry, ensure_ascii=False) for entry in value)
            case "yaml":
                return str(
                    yaml.safe_dump(value, sort_keys=False, allow_unicode=True, width=LONGEST_LINE)
                ).strip()
            case "toml":
                import tomlkit  # seldom needed, and slow to import

                return tomlkit.dumps(
                    value if isinstance(value, dict) else {shape.name or "items": value}
                ).strip()
            case "csv" | "table":
                columns = [part.name for part in shape.parts[2].fields]
                rows = [columns, *([_plain(cell, ", ") for cell in row.values()] for row in value)]
                if shape.kind == "table":
                    return "\n".join(
                        f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(columns), *rows[1:])
                    )
                csv.writer(
                    written := io.StringIO(),
                    delimiter=shape.separator.replace("\n", ","),
                    lineterminator="\n",
                ).writerows(rows[not shape.has_a_header :])
                return written.getvalue().strip()
        return _plain(
            value,
            "\n"
            if shape.slot == "claim"
            else ", "
            if shape.separator == "\n" and shape.slot != "agent"
            else shape.separator,
        )


def _counted(number: int, first: str) -> str:
    """In the series that starts with `first`: 1, 01, a, A, i or I."""
    series = {"a": chr(ord("a") + (number - 1) % 26), "i": "x" * (number // 10) + ROMAN[number % 10]}
    text = series.get(first.lower(), f"{number:0{2 if first == '01' else 1}}")
    return text.upper() if first.isupper() else text


def _plain(value: Any, separator: str) -> str:
    if isinstance(value, dict):
        return separator.join(f"{key}: {_plain(inner, ', ')}" for key, inner in value.items())
    if isinstance(value, list | tuple):
        return separator.join(_plain(inner, ", ") for inner in value)
    if isinstance(value, float):
        return f"{value:g}"
    return str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)
