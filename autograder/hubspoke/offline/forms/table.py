"""A markdown table, with the columns that were asked for."""

import re

from hubspoke.offline.forms.notation import options_in_hint
from hubspoke.offline.forms.shape import Form, Shape

ASKS = re.compile(
    r"(?i)\b(?:(?:a|as|in|markdown)(?: \w+){0,2} table\b(?! below| above)|table(?=: ?\w|[^.\n]*columns)|"
    r"tabulate\b)([^.?\n]*)(?:\n(\|.*\|))?"
)
CSV = re.compile(r"(?i)\bcsv\b((?=[^.\n]*(?:header|column))[^.\n]*?)(?: and nothing.*)?(?:[.\n]|$)()")
BEFORE_COLUMNS = re.compile(r"(?i).*(?:columns?|headers?|:|\bof\b|\bwith\b)\W*")


def table_form(text: str) -> Form | None:
    csv = CSV.search(text)
    if not (asked := csv or ASKS.search(text)):
        return None
    inside = re.match(r"\s*\(([^()]*)\)", asked[1])
    listed = (
        asked[2]
        or (inside and inside[1])
        or (BEFORE_COLUMNS.sub("", asked[1]) if BEFORE_COLUMNS.match(asked[1]) else "")
    )
    names = [name.strip(" \"'`") for name in re.split(r"[|,]|\band\b", listed)]
    columns = tuple(Shape("string", name, options=options_in_hint(name)) for name in names if name)
    return Form(
        "csv" if csv else "table",
        Shape("list", item=Shape("object", fields=columns)) if len(columns) > 1 else None,
    )
