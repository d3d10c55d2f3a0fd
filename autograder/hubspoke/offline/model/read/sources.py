"""A reply shown by example in CSV, YAML or TOML, or by the header of a table."""

import json
import re
import tomllib
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import cast

import yaml

from hubspoke.offline.model.forms.layout import column
from hubspoke.offline.model.forms.notation import options_in, shape_of_data
from hubspoke.offline.model.forms.shape import Notation, Shape, rows, written_as
from hubspoke.offline.model.read.layouts import Layout
from hubspoke.offline.model.read.passage import Passage

ROWS = {
    "yaml": re.compile(
        r"[ \t]*(?:- +)?(?:[\w<>-]+|\"<[\w ]+>\"):(?: (?![|>]$)\S+(?: \S+){0,9})?(?: +#.*)?"
        r"|[ \t]*- \S.{0,60}|[ \t]+\.\.\."
    ),
    "toml": re.compile(r"\[[\w.\[\]]+\]|\w+ ?= ?\S.*"),
}
SAYS_NOTHING = re.compile(r".*\||[ \t-]*\.\.\.")
COMMENTED = re.compile(r"(?m)(?<=: )(?P<value>[^\s\[{#].*?) +# *(?P<comment>.*)")
COLUMN = re.compile(r"(?P<name>[^()]*)(?:\((?P<hint>.*)\))?")


def shape_of_source(notation: str, layouts: Sequence[Layout], passage: Passage) -> Shape | None:
    text, is_toml = passage.text, notation == "toml"
    if notation not in ROWS:
        return _of_header(notation, text[layouts[0].start : layouts[0].end])
    plainest = re.search(r"(?m)^(?:\[\[?\w|\w+ = )" if is_toml else r"(?<=```yaml\n)", text)
    starts = [plainest.start()] if plainest else [each.start for each in layouts]
    source = max((_rows_round(start, passage, ROWS[notation]) for start in starts), key=len, default="")
    if not source and layouts:  # its keys are only listed
        shown = text[layouts[0].start : layouts[0].end]
        if key := re.fullmatch(r"(\w+):", shown):
            return written_as(notation, Shape("object", fields=(Shape("any", key[1]),)))
        return _of_header(notation, shown)
    try:
        data = tomllib.loads(source) if is_toml else yaml.load(COMMENTED.sub(_told, source), yaml.BaseLoader)
        example = re.sub(r'(?<=: )"([^",:]*)"', r"\1", json.dumps(data))
    except tomllib.TOMLDecodeError:  # its values are only described
        example = f"{{{source}}}"
    except (yaml.YAMLError, TypeError):
        return None
    return written_as(notation, shape_of_data(example, {})) if re.match(r"[\[{].*\w", example) else None


def _of_header(notation: str, header: str) -> Shape | None:
    header = header.strip("(). ") if header.startswith("(") else header
    header = header if "|" in header else re.sub(r",? and (?![^()]*\))", ", ", header)
    separator = max(",;\t|", key=re.sub(r"\(.*?\)", "", header).count)
    cells = (COLUMN.match(cell.strip()) for cell in re.split(rf"[{separator}](?![^()]*\))", header))
    columns = [column(cell["name"].strip('"<> '), cell["hint"] or "") for cell in cells if cell]
    return replace(rows(cast(Notation, notation), columns), separator=separator) if len(columns) > 1 else None


def _told(row: re.Match[str]) -> str:
    """A value with its comment, which may hold its options, as one string."""
    value, comment = row["value"].strip("\"'"), row["comment"]
    is_whole = len(options_in(comment)) > 1 and not comment.startswith("or ")
    return json.dumps(comment if is_whole else f"{value} {comment}")


def _rows_round(offset: int, passage: Passage, row: re.Pattern[str]) -> str:
    """The lines of the example on both sides of this place, as far as the request's own input."""
    lines, place = passage.text.split("\n"), passage.text.count("\n", 0, offset)
    inputs = {
        passage.text.count("\n", 0, placed.start) for placed in passage.sentences if placed.sentence.things
    }

    def belongs(number: int) -> bool:
        is_a_lead_in = re.fullmatch(r"[A-Z]\w*:", lines[number]) and number < place
        return number not in inputs and not is_a_lead_in and bool(row.fullmatch(lines[number]))

    if not row.fullmatch(lines[place]) and not lines[place].endswith("|"):
        return ""
    above = list(takewhile(belongs, range(place - 1, -1, -1)))[::-1]
    below = takewhile(belongs, range(place + 1, len(lines)))
    return "\n".join(lines[n] for n in (*above, place, *below) if not SAYS_NOTHING.fullmatch(lines[n]))
