"""The grammar of one line of a template: which parts are fixed, and which are blanks."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, repeat, takewhile

from hubspoke.offline.model.forms.notation import shape_of_value
from hubspoke.offline.model.forms.shape import COUNTER, SAMPLE, Shape, line, literal

PLACEHOLDER = re.compile(r"<[^<>\n]+>|\{\{?[^{}\n]+\}?\}")
MARK = re.compile(
    r"::|[-=]>|\s[-\u2013]+\s|\u2014|\*\*|\s@\s|(?<=[a-z])/(?=\d+\b)|\s//?\s|:(?!//)|[|~=;()\[\]\t]"
    r"|,(?!\d)|(?<=[.\"]) (?=\w+=)"
)
BULLET = re.compile(r"\s*(?:[-*+>\u2022]\s+|#+\s*|(?P<number>\d+|N)(?=[.)]\s))?")
LONE_SQUARE = re.compile(
    r"(?:^|(?<=[|:=;(\u2014#.*-]))(\s*)\[([^\[\]:]*[a-zA-Z][^\[\]:]*)\](?=\s*(?:$|[|:=;)\[\u2014*-]))"
    r"|(?<=^)(\s*)\[([^\[\]:]+)\](?= \()"
)
SQUARE_LABEL = re.compile(r"\[([A-Z]\w*)\] (?:x{3,}|\.\.\.)")  # "[Date] xxx"
LINK = re.compile(r"\[<?([^\[\]<>\n]{1,40})>?\]\((?i:[^()\s]*(?:url|link|http)[^()\s]*)\)")
FOOTNOTE = re.compile(r"(?<=^\[)(\^?)(?:\d|[nN])(?=\]:? \S)")
CITATION = re.compile(rf"{LINK.pattern}|\[\^?(?:\d|[nN])\]:? (?=[<\w])|\[(?i:source|src|ref): \w+\]")
# "Theme 1: name", "Room A - name" or "EXC-01 | name"
COUNTED = re.compile(
    r"([A-Z][a-z]{2,} |[a-z]{3,}(?=\d)|[A-Z]+-|\u00a7 )(0?\d|[AN])([:.](?: |$)| [-=|\u2013\u2014] |$)"
)
TAG = re.compile(
    r"(?!URL)[A-Z]{2,} (?=[a-z]+(?: [a-z]+)*$)|\[[a-z]{2,}\] (?=[A-Z<])|Action: \w+(?=\[\w)"
)  # "GAP name", "[todo] Name"
DESCRIBED = re.compile(r"(?<=\w: )\(([^()<>]+)\)$")  # "Name: (a few words)"
ASIDE = re.compile(r"(?<=\.\.\.) \(.*\)$")
SEPARATED = {"semicolon": "; ", "pipe": " | "}
LETTERS = re.compile(r"\b(?:a([,;] ?| \| )b(?:\1c)?)$")  # "a, b, c" shows a list
FRAME = re.compile(r"(?:BEGIN|START|END)[_ A-Z]*")
COMMAND = re.compile(r"(\\\w+\{)([\w ]*)\}")
SAMPLES_APART = re.compile(r" ?[,;|] ?| / ")

SlotOf = Callable[[str], str]  # what some words would name as a field, or "value" or "sample"


@lru_cache(maxsize=2048)
def line_of(text: str, slot_of: SlotOf) -> Shape:
    return _LineReader(slot_of).read(text)


@dataclass(frozen=True)
class _LineReader:
    slot_of: SlotOf

    def read(self, text: str) -> Shape:
        bullet = BULLET.match(text)
        assert bullet
        opening = [COUNTER] if bullet["number"] else [literal(bullet[0])]
        text = text[bullet.end() :]
        if bullet["number"]:
            opening, text = [*opening, literal(text[:2])], text[2:]
        if counted := COUNTED.match(text):
            first = {"0": "01", "A": "A"}.get(counted[2][0], "1")
            opening += [literal(counted[1]), replace(COUNTER, name=first), literal(counted[3])]
            text = text[counted.end() :]
        if len(round_x := re.split(r"(?<=[a-z] )X\b|(?<=[a-z] \()X\b", text)) == 2 and not re.search(
            r"[|:=]", text
        ):
            return line(*opening, round_x[0], Shape("string", SAMPLE), round_x[1])
        text = ASIDE.sub("", DESCRIBED.sub(r"<\1>", text))
        text = LETTERS.sub(r"<name>\1<name>", text)
        if FRAME.fullmatch(text):
            return line(*opening, text)
        if tag := TAG.match(text):
            opening, text = [*opening, literal(tag[0])], text[tag.end() :]
        if command := COMMAND.fullmatch(text):
            return line(*opening, command[1], blank_for("", command[2]), "}")
        if re.match(r"\[[x ]\] ", text):
            tick = Shape("boolean", options=("x", " "), slot="done")
            opening, text = [*opening, literal("["), tick, literal("] ")], text[4:]
        if link := LINK.search(text):
            before, after = (self.read(part).fields if part else () for part in LINK.split(text, 1)[::2])
            return line(*opening, *before, *self._link(link[1]), *after)
        if note := FOOTNOTE.search(text):
            rest = self.read(text[note.end() :].lstrip("]: ")).fields
            between = text[note.end() :].partition(" ")[0]
            return line(*opening, f"[{note[1]}", Shape("string", slot="footnote"), f"{between} ", *rest)
        text = SQUARE_LABEL.sub(r"[\1] <\1>", text)
        if not PLACEHOLDER.search(text):
            is_an_ini_heading = not bullet[0].strip() and re.fullmatch(r"\[[^\]]*\]", text.strip())
            if is_an_ini_heading and text.endswith("1]"):
                return line(text[:-2], COUNTER, "]")
            if is_an_ini_heading and self.slot_of(text) in ("topic", "route", "query", "text", "section"):
                return line(text)
            text = text if is_an_ini_heading else LONE_SQUARE.sub(r"\1\3<\2\4>", text)
        parts = [
            part
            for part in self._parts(self._cells(text), has_placeholders=bool(PLACEHOLDER.search(text)))
            if part.name or part.kind != "literal"
        ]
        if any(part.slot == "id" for part in opening):  # a numbered line is for one thing
            parts = [
                replace(part, kind="string") if part.kind == "any" and not part.hint else part
                for part in parts
            ]
        parts = _with_repeats_listed(parts)
        for place, (blank, mark, most) in enumerate(zip(parts, parts[1:], parts[2:], strict=False)):
            if mark.name == "/" and most.name.strip().isdecimal():  # "score/10"
                parts[place] = replace(blank, kind="integer", limits={"to": int(most.name)})
        name = re.match(r"\W*(\w[\w -]*)?", parts[0].name) if parts and parts[0].kind == "literal" else None
        return line(*opening, *parts, name=(name[1] or "").strip() if name else "")

    def _link(self, label: str) -> Iterator[Shape]:
        """A Markdown link. Its label is the source's title, unless it names something else."""
        for mark, words in zip(chain("[", repeat(", ")), label.split(", "), strict=False):
            slot = "date" if re.match(r"\d{4}", words) else self.slot_of(words)
            yield from (literal(mark), Shape("string", slot=slot if slot in ("claim", "date") else "name"))
        yield from (literal("]("), Shape("string", "url", slot="url"), literal(")"))

    def _cells(self, text: str) -> list[tuple[str, str]]:
        """Each cell with the mark after it. Marks between the options for one value do not divide it."""
        blanked = PLACEHOLDER.sub(lambda found: "x" * len(found[0]), text)
        cells: list[tuple[str, str]] = []
        position = 0
        for mark in (*MARK.finditer(blanked), None):
            cell = text[position : mark.start() if mark else None]
            position = mark.end() if mark else 0
            previous, between = cells[-1] if cells else ("", "")
            is_bare = cell.strip() and previous.strip() and not PLACEHOLDER.search(previous + cell)
            in_a_value = (
                between == "," and len(cells) > 1 and cells[-2][1] == ":" and "(" not in blanked[:position]
            )
            is_label = bool(mark and mark[0] in ":=")
            if (
                is_bare
                and not is_label
                and (
                    in_a_value
                    or (between.strip() in "|,/" and self._are_all("value", previous, cell))
                    or (
                        between.strip() in ",;|/"
                        and self._are_all("sample", previous)
                        and len(cell.split()) < 4
                    )
                )
            ):
                cell = cells.pop()[0] + between + cell
            cells.append((cell, mark[0] if mark else ""))
        return cells

    def _are_all(self, kind: str, *cells: str) -> bool:
        pieces = (re.split(r"[|,;/]| or ", cell) for cell in cells)
        return all(any(self.slot_of(piece.strip()) == kind for piece in each) for each in pieces)

    def _parts(self, cells: list[tuple[str, str]], has_placeholders: bool) -> Iterator[Shape]:
        label = ""
        for place, (cell, mark) in enumerate(cells):
            words = cell.strip()
            following = cells[place + 1][0].strip() if mark else ""
            if PLACEHOLDER.search(cell):
                for text, blank in zip(
                    PLACEHOLDER.split(cell), [*PLACEHOLDER.findall(cell), ""], strict=True
                ):
                    label = text.strip("\"' ") if re.search(r"\w", text) else label
                    yield literal(text)
                    if blank:
                        yield blank_for(label, blank.strip("<>{}"))
                    label = ""
            elif not re.search(r"\w|\.\.\.|\u2026", words) or (place and cells[place - 1][1] == "/"):
                yield literal(cell)
            elif mark in (":", "=") and not label and not self._stands_for_a_name(words, following):
                label = words
                yield literal(cell)
            elif (
                not label and mark not in (":", "=") and self._is_a_tag(words, place, cells, has_placeholders)
            ):
                yield literal(cell)
            else:
                words = words[1:-1] if re.fullmatch(r'"[^"]+"', words) else words
                before, _, after = cell.partition(words)
                is_a_sample = (
                    "://" not in words
                    and self.slot_of(words) == "sample"
                    and not (words.isupper() or " or " in words)
                )
                yield from (
                    literal(before),
                    (_sample if is_a_sample else blank_for)(label, words),
                    literal(after),
                )
                label = ""
            yield literal(mark)

    def _is_a_tag(self, words: str, place: int, cells: list[tuple[str, str]], has_placeholders: bool) -> bool:
        """Fixed text, such as the FACT of "FACT | claim | url"."""
        if re.search(r"/| or |\|", words) or (
            words == "URL" and not any("<URL>" in cell for cell, _ in cells)
        ):
            return False
        if has_placeholders:
            return words[0].isupper()
        others = [cell.strip() for cell, _ in cells[place + 1 :] if cell.strip()]
        is_first = not any(cell.strip() for cell, _ in cells[:place])
        stands_out = (
            is_first and words.isupper() and others and all(not c.isupper() or c == "URL" for c in others)
        )
        if is_first and words.istitle() and [other.lower() for other in others[:1]] in (["name"], ["title"]):
            return others[0].islower()  # "Unit - name"
        slot = self.slot_of(words) if stands_out else ""
        return bool(slot) and (
            slot not in ("area", "claim") or bool({slot, "name", "text"} & set(map(self.slot_of, others)))
        )

    def _stands_for_a_name(self, label: str, value: str) -> bool:
        """In "area: status" both are to be filled in. In "AREA: name" only the second is."""
        if not value or PLACEHOLDER.search(value) or self.slot_of(label) not in ("area", "name"):
            return False
        held = "value" if len(shape_of_value(value, "").examples) > 1 else self.slot_of(value)
        return held in ("value", "status", "score") or (
            not label.isupper()
            and held != "sample"
            and (" " in label or held not in ("area", "name", "text"))
        )


def _with_repeats_listed(parts: list[Shape]) -> list[Shape]:
    """As in "aspect; aspect; aspect", the same blank several times shows a list."""
    places = [place for place, part in enumerate(parts) if part.kind != "literal"]
    names = [(parts[place].hint or parts[place].name).strip("0123456789 _.") for place in places]
    alike = len(list(takewhile(lambda name: name in ("", next(filter(None, names[::-1]), "")), names[::-1])))
    first, *others = places[-alike:] or [0]
    between = "".join(part.name for part in parts[first + 1 : others[0]]) if others else ""
    if between.strip() not in (",", ";", "|") or parts[first].examples[1:] or not names[-alike]:
        return parts
    listed = Shape("list", parts[first].name, item=Shape("string", names[-alike]), separator=between)
    return [*parts[:first], listed, *parts[places[-1] + 1 :]]


def _sample(label: str, words: str) -> Shape:
    """Made-up content says nothing of the field, but several samples show a list."""
    between = SAMPLES_APART.search(words)
    if between and all(len(each.split()) < 5 for each in SAMPLES_APART.split(words)):
        return Shape("list", label or SAMPLE, item=Shape("string"), separator=between[0])
    return Shape("string", label or SAMPLE) if len(words.split()) > 3 or not label else Shape("any", label)


def blank_for(label: str, words: str) -> Shape:
    if re.match(r"https?:", words):
        return Shape("string", label, slot="url")
    shape = shape_of_value(words, label or words)
    if not label and len(words.split()) > 3 and words.endswith("."):  # a made-up fact
        return Shape("string", "fact")
    is_only_a_name = not label and len(shape.examples) < 2
    shape = replace(shape, hint="") if is_only_a_name else replace(shape, name=label)
    told = (sign for name, sign in SEPARATED.items() if re.search(rf"\b{name}", words))
    shape = replace(shape, separator=next(told, shape.separator))
    return replace(shape, kind="any") if shape.kind == "map" else shape
