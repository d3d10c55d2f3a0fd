"""The grammar of layouts: where one ends, and what it shows. XML and line templates are both lines."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from hubspoke.offline.model.forms.finding import finding_in
from hubspoke.offline.model.forms.line import CITATION, MARK, PLACEHOLDER, SlotOf, blank_for, line_of
from hubspoke.offline.model.forms.notation import LONGEST, end_of_data, shape_of_data, shape_of_value
from hubspoke.offline.model.forms.shape import COUNTER, Shape, block, line, literal, rows, section

ELEMENT = re.compile(r"""<([A-Za-z][\w-]*)((?:\s+[\w-]+=(?:"[^"\n]*"|'[^'\n]*'))*)\s*(/?)>""")
ATTRIBUTE = re.compile(r"""([\w-]+)=["']([^"'\n]*)["']""")
LEAD_IN = re.compile(
    r"""[A-Za-z][a-z ]*(?:JSON)?:? (?=<|\[?\{\s*["']|\{ \w+:)|JSON:? (?=[\[{])|[A-Z]+: (?=\{ \w+:)"""
    r"""|[A-Za-z ]+: (?=(?:[Ll]ist|[Dd]ict|Array|Record)[<\[])|[a-z ]+ (?=\[[^\]\n]+\]\()"""
    r"""|(?i:(?:first|last|final) line): |[A-Za-z][A-Za-z -]*: (?=<|- (?!or ))|[\w ]+, (?=\{")"""
    r"""|(?<=[a-z,] )[a-z]+: (?=[^:\n]*\|)"""
    r"""|(?i:[\w ]*(?:format|example|output|response|reply|return|schema|shape|json)): (?=\[?\{\s*["'])"""
)
PLACES = r"[(\[]\w[\w ]*(?:, *\w[\w ]*)+[)\]]"
TUPLE = re.compile(
    rf"{PLACES}(?=(?: string)? (?:tuple|pair|triple))"
    rf"|(?:(?<=tuples )|(?<=pairs )|(?<=tuples: )|(?<=tuples of )|(?<=of strings )){PLACES}"
    r"|\[(?=[\w ,]*(?i:url|link))\w[\w ]*(?:, \w[\w ]*)+\]"
)
ASSIGNMENT = re.compile(r"""(\w+)( ?= ?|(?<=[A-Z]): )(?=\[["'.\]])""")
HEADING = re.compile(r"(#+ *(\w[\w ,&/'-]*?)) *:?(?:\n+[\[(<]([^\n]*)[\])>])?(?=['\"`\n]|$)")
PLURAL = re.compile(r"[A-Z]\w+[^siu]s")
LED_UP_TO = r"""(?:(?<=begins .)|(?<=starts .)|(?<=ing .)|(?<=with .)|(?<=rite .)|(?<=then .)|(?<=line .))"""
QUOTED_LABEL = re.compile(
    rf"""(?<=["'`])(?:[A-Z][A-Z_]+|{LED_UP_TO}[A-Z][\w ]{{1,20}}): ?(?=["'`])"""
    r"|(?<=[a-z,:] )[A-Z][A-Za-z_]+:(?=(?: \([^()]*\))?(?:,| and | (?:- )?or |\.(?!\.)"
    r"| on its own| followed by))"
)
FULL_STOP = re.compile(r"(?<=[^.\dN])\. +[A-Za-z]+\b(?!:)")
GLOSS = re.compile(r"(?<=[A-Z]{3})(?<!URL) \((?!url|date)[a-z ]+\)$")  # "ROUTE: REPORT (broad)"
NAMED_COLUMN = r"\w+(?: (?!of [A-Za]|for |with )\w+){0,3}\??(?: \([^()\n]*\))?"
CAPITAL_COLUMN = r"[A-Z#]\w*(?: (?!and )\w+){0,2}(?: \([^()\n]*\))?"
COLUMNS = re.compile(
    rf"(?:(?<=olumns: )|(?<=olumns )|(?<=header: )|(?<=header )|(?<=able )(?=[A-Z])|(?<=able with )(?=[A-Z]))"
    rf"{NAMED_COLUMN}(?: \| {NAMED_COLUMN})+"
    rf"|(?:(?<=olumns: )|(?<=olumns ))(?:{CAPITAL_COLUMN}, )*{CAPITAL_COLUMN}(?:,? and|,) {CAPITAL_COLUMN}"
    r"(?=[.?!;\n]|$)"
    r"|(?<![^\s`])[a-z_]+(?:[,;][a-z_]+)+(?: \(\w+(?:/\w+)+\))?(?=[,;]?(?![^\s.`]))"
)
MORE_OPTIONS = re.compile(r"(?<=[A-Z]{2})(?:, [A-Z_]+)+,? or [A-Z_]+\b")
BEFORE_ANOTHER = re.compile(r"(\w+ ?[:=] ?)[\w-]+(?=,? or \1)")  # "size: small or size: large"
LONGEST_FINDING = 400
OR_ELSE = re.compile(r" \(or ")
OPEN_TAGS = re.compile(r"(?:<(?!example|format|output)\w+>)+")
GLOSS_OF_ONE = r" \([^()\n]*\)"
GLOSSED_OPTIONS = re.compile(
    rf"([\w *]{{1,30}}[:=-]\** )((?:[\w-]+{GLOSS_OF_ONE}(?:,? or |, ))+[\w-]+(?:{GLOSS_OF_ONE})?)"
)
TABLE = re.compile(r"\|.*\|(?:[ \t]*\n[ \t]*\|.*\|)*")


@dataclass(frozen=True)
class Grammar:
    types: dict[str, str]  # named types that the text defines
    slot_of: SlotOf
    # The length of a line template, from the mark before it and the rest of its line.
    length_of: Callable[[str, str], int]

    def true_start(self, text: str, start: int) -> int:
        """In "like this: {...}" the words only lead up to the layout."""
        if text.startswith("|", row := text.rfind("\n", 0, start) + 1):
            return row
        outer = (
            self._element_at(text[: start + LONGEST], row, 0)
            if OPEN_TAGS.fullmatch(text, row, start)
            else None
        )
        if outer and outer[1] > start:
            return row
        lead_in = LEAD_IN.match(text, start)
        is_led = lead_in and (
            text[lead_in.end()] != "<" or self._element_at(text[: start + LONGEST], lead_in.end(), 0)
        )
        return lead_in.end() if lead_in and is_led else start

    def layout_at(self, text: str, start: int) -> tuple[Shape, int]:
        """The layout that begins at `start`, and where it ends."""
        if element := self._element_at(text[: start + LONGEST], start, 0):
            return element
        rest = text[start : start + LONGEST].partition("\n")[0]
        if finding := finding_in(rest[:LONGEST_FINDING]):
            return finding[0], start + finding[1]
        if glossed := GLOSSED_OPTIONS.match(rest):
            options = re.split(",? or |, ", re.sub(GLOSS_OF_ONE, "", glossed[2]))
            return line_of(glossed[1] + " or ".join(options), self.slot_of), start + glossed.end()
        if places := TUPLE.match(text, start):
            fields = tuple(Shape("string", name.strip()) for name in places[0][1:-1].split(","))
            return Shape("json", item=Shape("list", item=Shape("list", fields=fields))), places.end()
        heading = HEADING.match(text, start)
        slot = self.slot_of(heading[2]) if heading else ""
        is_counted = heading and re.search(r" [1N]$", heading[2])
        if (
            heading
            and not is_counted
            and (
                slot not in ("area", "name", "sample", "topic")
                or (slot == "area" and PLURAL.fullmatch(heading[2]))
            )
        ):
            return section(heading[1], Shape("any", heading[2], heading[3] or "")), heading.end()
        if (named := ASSIGNMENT.match(text, start)) and (end := end_of_data(text, named.end())):
            data = shape_of_data(text[named.end() : end], self.types, named[1])
            return line(named[0], Shape("json", item=data), name=named[1]), end
        end = 0 if CITATION.match(text, start) else end_of_data(text, start)
        if end and (not text[start].isalpha() or "]" in text[start:end] or ">" in text[start:end]):
            is_placeholder = re.fullmatch(r"[\[{]{1,2}[\w /|^-]+[\]}]{1,2}", text[start:end])
            if not is_placeholder:
                return Shape("json", item=shape_of_data(text[start:end], self.types)), end
        if (table := TABLE.match(text, start)) and table[0].count("|") > 2 and re.search(r"\w", table[0]):
            return _table(table[0]), table.end()
        stop = FULL_STOP.search(PLACEHOLDER.sub(lambda found: "x" * len(found[0]), rest))
        length = self.length_of(text[start - 1 : start], rest[: stop.start() + 1] if stop else rest)
        length = max(length, cited.end()) if (cited := CITATION.match(rest)) else length
        exact = COLUMNS.match(text, start) or QUOTED_LABEL.match(text, start)
        length = len(exact[0]) if exact else length
        gloss = GLOSS.search(rest, 0, length) or OR_ELSE.search(rest, 0, length)
        length = gloss.start() if gloss else length
        length = other.end() if (other := BEFORE_ANOTHER.match(rest)) else length
        length = more.end() if (more := MORE_OPTIONS.match(rest, length)) else length
        length -= (
            rest.endswith(")", 0, length) and "(" not in rest[:length] and text[start - 1 : start] == "("
        )
        indent = re.search(r"\n([ \t]+)$", text[max(start - 9, 0) : start])
        template = (indent[1] if indent else "") + rest[:length].rstrip()
        return line_of(template, self.slot_of), start + max(length, 1)

    def _element_at(self, text: str, start: int, depth: int) -> tuple[Shape, int] | None:
        if not (tag := ELEMENT.match(text, start)) or depth > 8:
            return None
        name, closing = tag[1], f"</{tag[1]}>"
        attributes = [
            part
            for key, value in ATTRIBUTE.findall(tag[2])
            for part in (literal(f' {key}="'), blank_for(key, value), literal('"'))
        ]
        if tag[3] and depth and not attributes:
            return line(f"<{name}>", Shape("any", name), closing, name=name), tag.end()
        if tag[3]:
            return line(f"<{name}", *attributes, tag[0][tag.end(2) - start :], name=name), tag.end()
        if (close := text.find(closing, tag.end())) < 0:
            return None
        return line(
            f"<{name}",
            *attributes,
            ">",
            self._content(name, text[tag.end() : close], depth),
            closing,
            name=name,
        ), close + len(closing)

    def _content(self, name: str, text: str, depth: int) -> Shape:
        children, position = [], 0
        while (start := text.find("<", position)) >= 0:
            child, position = self._element_at(text, start, depth + 1) or (None, start + 1)
            children += [child] if child else []
        if children:
            return block(children, "" if len(children) > 1 and "\n" not in text else "\n")
        lines = [row.strip() for row in text.splitlines() if re.search(r"\w", row)]
        if lines and re.match(r"""[\[{]\s*["'{]""", text.strip()):
            return Shape("json", name, item=shape_of_data(text, self.types))
        is_advice = all(row.endswith(".") and not MARK.search(row.replace(",", "")) for row in lines)
        if (len(lines) > 1 and not is_advice) or (
            lines and (re.match(r"[-*] |\d\. ", lines[0]) or len(PLACEHOLDER.findall(text)) > 1)
        ):
            return block(line_of(row, self.slot_of) for row in lines)
        if "per line" in text:
            return block([line(Shape("string", name))])
        return blank_for(name, text.strip().strip("[]{}"))


def _table(text: str) -> Shape:
    header, *examples = (row.strip("| \t").split("|") for row in text.split("\n") if re.search(r"\w|\.", row))
    values = examples[0] if examples and len(examples[0]) == len(header) else [""] * len(header)
    return rows(
        "table",
        (column(name.strip("<>[]{}* "), value.strip()) for name, value in zip(header, values, strict=True)),
    )


def column(name: str, value: str) -> Shape:
    return replace(COUNTER, name=name) if name in ("#", "No", "No.", "Ref #") else shape_of_value(value, name)
