"""A markdown table, with the columns that were asked for."""

import re

from hubspoke.offline.forms.shape import Form, Shape, field_named

ASKS = re.compile(
    r"(?i)\b(?:(?:a|as|in|markdown)(?: \w+)? table\b(?! below| above)|table(?=: ?\w)|"
    r"tabulate\b)([^.\n]*)(?:\n(\|.*\|))?"
)
CSV = re.compile(r"(?i)\bcsv\b((?=[^.\n]*(?:header|column))[^.\n]*?)(?: and nothing.*)?(?:[.\n]|$)()")
BEFORE_COLUMNS = re.compile(r"(?i).*(?:columns?|headers?|:|\bof\b|\bwith\b)\W*")


def table_form(text: str) -> Form | None:
    csv = CSV.search(text)
    if not (asked := csv or ASKS.search(text)):
        return None
    listed = asked[2] or (BEFORE_COLUMNS.sub("", asked[1]) if BEFORE_COLUMNS.match(asked[1]) else "")
    names = [name.strip(" \"'`") for name in re.split(r"[|,]|\band\b", listed)]
    columns = tuple(field_named(name, kind="string") for name in names if name)
    return Form(
        "csv" if csv else "table",
        Shape("list", item=Shape("object", fields=columns)) if len(columns) > 1 else None,
    )
