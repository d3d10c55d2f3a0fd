"""Cutting a text into clauses, and placing each under the labels, headings and tags around it."""

import re
from functools import lru_cache
from typing import NamedTuple

from hubspoke.offline.library import Library
from hubspoke.offline.text.data import vocabulary
from hubspoke.offline.understand.clause import Clause, clause_of

URL = re.compile(r"""https?://[^\s"'<>()\[\]{}\\,;|]*[^\s"'<>()\[\]{}\\,;|.:]""")
BULLET = re.compile(r"\s*(?:[-*\u2022]|\d+[.)])\s+")
NUMBERED = re.compile(r"(\d+)[.)] ")
HEADING = re.compile(r"\s*(?:#+|={2,}|-{3,})\s*(\S(?:.*[^\s=:#-])?)")
BOUNDARY = re.compile(
    r"""(?P<tag></?[A-Za-z][\w-]*)(?=[\s>/])|(?P<open>[\[{])|(?P<close>[\]}])|"""
    r"""(?P<colon>["'*]{0,8}:(?:[*\s]+|$|(?=["\[{]))|=(?=["']))"""
    r"""|(?P<semicolon>;(?:\s+|$))|(?P<stop>[.!]["')]*(?:\s+|$)|(?<=\?)["')]*\s+)|(?P<pause>["'],\s*|"""
    r""",\s*(?=["'])|\s[|"""
    r"""\u2014\u2013-]\s|>|\s?->|\s\((?=\w+:))"""
)
# Reading a clause takes the square of its length, so a run of words without any boundary is read in pieces.
PIECE = re.compile(r".{1,600}(?:\s+|$)|.{600}")
CLOSING_TAG = re.compile(r"</([\w-]+)>")
SPELT_OUT: dict[str, str] = vocabulary("spelling")["spelt_out"]
OR_MORE = re.compile(r"(?<=\d)\+")
BINDING = ("elsewhere", "example", "material")  # a label inside one of these cannot assign


class Placed(NamedTuple):
    clause: Clause
    scope: str  # from the nearest label
    within: str  # from the enclosing block
    group: int  # clauses under one label share it
    is_label: bool
    is_item: bool  # a bullet, or a value inside brackets
    label: Clause | None


def replaced(text: str, table: dict[str, str]) -> str:
    for typed, plain in table.items():
        text = text.replace(typed, plain)
    return text


@lru_cache(maxsize=4096)
def clauses_of_line(line: str, library: Library) -> tuple[tuple[Clause | None, str], ...]:
    """Each clause of a line, with the kind of boundary that ends it."""
    line = URL.sub(" ", line) if "://" in line else line
    line = replaced(line, SPELT_OUT)
    line = OR_MORE.sub(" or more ", line) if "+" in line else line
    parts: list[tuple[Clause | None, str]] = []
    position = bullet.end() if (bullet := BULLET.match(line)) else 0
    for found in (*BOUNDARY.finditer(line, position), None):
        text = line[position : found.start() if found else None].strip(" \t\"'`*,/")
        kind = str(found.lastgroup) if found else "end"
        *earlier, text = PIECE.findall(text) or [""]
        parts += [(clause_of(piece, library), "pause") for piece in earlier]
        parts.append((clause_of(text, library) if text else None, "pause" if kind == "tag" else kind))
        if found and kind == "tag":
            parts.append(
                (clause_of(found[0].strip("</"), library), "close_tag" if "/" in found[0] else "open_tag")
            )
        position = found.end() if found else 0
    return tuple(parts)


def place(text: str, library: Library) -> tuple[Placed, ...]:
    placed: list[Placed] = []
    numbered: tuple[str, Clause | None, int] | None = None
    closed = set(CLOSING_TAG.findall(text))
    enclosing: list[tuple[str, Clause | None, str]] = []  # open brackets and tags: scope, label, tag name
    block, block_label, under_heading, has_items, has_lines, group = "", None, False, False, False, 0
    for line in text.split("\n"):
        if not line.strip():
            if has_lines and not under_heading:
                block, block_label = "", None
            continue
        is_bullet = bool(BULLET.match(line))
        if has_items and not is_bullet and not line[0].isspace() and not under_heading:
            block, block_label = "", None
        has_items, has_lines = is_bullet, True
        if counted := NUMBERED.match(line):  # a numbered list goes on, whatever stands between its items
            if counted[1] != "1" and numbered:
                block, block_label, group = numbered
            numbered = (block, block_label, group)
        heading = HEADING.match(line)
        parts = clauses_of_line(heading[1] + ":" if heading else line, library)
        inline, label, carried = "", None, ""
        for number, (clause, boundary) in enumerate(parts):
            outer, outer_label, _ = enclosing[-1] if enclosing else ("", None, "")
            is_label = boundary in ("colon", "open_tag")
            if clause and boundary != "close_tag":
                if is_label and clause.as_label:
                    group += 1
                bound = outer if outer in BINDING else ""
                within = "quoted" if bound == "material" else bound or block
                scope = bound or carried or inline or block or outer
                is_item = is_bullet or (bool(enclosing) and not enclosing[-1][2])
                placed.append(
                    Placed(
                        clause, scope, within, group, is_label, is_item, label or block_label or outer_label
                    )
                )
                if is_label:
                    inline, label, carried = clause.as_label or inline, clause, ""
                else:
                    carried = clause.trailing_scope or carried
            if boundary in ("open", "open_tag"):
                tag = clause.text if clause and boundary == "open_tag" else ""
                enclosing.append((outer if outer in BINDING else inline or carried or outer, label, tag))
            elif boundary in ("close", "close_tag"):
                tag = clause.text if clause and boundary == "close_tag" else ""
                if tag in (names := [name for _, _, name in enclosing[-50:]]):
                    del enclosing[-1 - names[::-1].index(tag) :]
                inline, label = ("", None) if tag or enclosing else (inline, label)
            elif boundary == "semicolon":
                carried = ""
            elif boundary == "stop":
                inline, carried = (inline if inline == "material" else ""), ""
            elif boundary == "colon" and number == len(parts) - 2 and not parts[-1][0] and clause:
                if clause.as_label or not (heading or is_bullet or clause.mentions):
                    block, under_heading = clause.as_label, bool(heading)
                block_label, has_items, has_lines = clause, False, False
        # A tag that is never closed was a placeholder, and a bracket in a cut-off quotation binds nothing.
        enclosing = [entry for entry in enclosing[-50:] if _closes(entry[2], line, closed)]
    return tuple(placed)


def _closes(tag: str, line: str, closed: set[str]) -> bool:
    return tag in closed if tag else line.rstrip()[-1:] in '[{,"]}' or line[0].isspace()
