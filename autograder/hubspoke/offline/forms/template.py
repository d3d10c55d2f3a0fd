"""Line templates: "CLAIM: <text> | SOURCE: <url>", or "subtopic | status"."""

import re

from hubspoke.offline.forms.notation import options_in_hint
from hubspoke.offline.forms.shape import Shape, kind_from_name, meanings_of
from hubspoke.offline.text.meanings import cues_in, option_meaning

Line = tuple[str | Shape, ...]

PLACEHOLDER = re.compile(r"<[^<>\n]{1,80}>|\[[^\[\]\n]{1,80}\]|\{[^{}\n]{1,80}\}|\.\.\.|\u2026")
SEPARATOR = re.compile(
    r"(\t|\s*::\s*|(?<=\w)\s?=\s?(?=\w)|\s+[|\u2014\u2013-]\s+|\s*[-=]>\s*|:\s+|\s*[(\[]|[)\]]|"
    r"(?<=[A-Z])\|(?=[A-Z]))"
)
QUOTED = re.compile(r"""["`]([^"`\n]{5,160})["`]|(?<!\w)'([^'\n]{5,160})'(?!\w)""")
AFTER_INTRODUCTION = re.compile(
    r"(?i)\b(?:format(?:ted)?|form|as|like this|like|lines?|with|pattern|print|write|output|say|emit|"
    r"return|reply)\b(?: exactly)?:?\s+|:\s+"
)
END_OF_TEMPLATE = re.compile(
    r"(?<!\.)\.(?:\s|$)|, (?:and|where|one|with|or)\b| where | and nothing| for each| per | if "
)
NO_PLACEHOLDER = re.compile(r"(?i)\b(?:as|line|word|with|like|format|reply|answer with|return|output)\b")
FOLLOWED_BY = re.compile(r"""\b([A-Z_]{3,}):["'`]? (?:followed by|and then|then) ([\w -]+)""")
IN_ONE_SENTENCE = re.compile(r"\b[A-Z]{3,}: [\w /-]+?(?=,? (?:and )?then |, and | and [A-Z]{3}|\.|$)")
PREFIX = re.compile(
    r"""(?i)\b(?:prefix|start|begin)\w* (?:each|every)[\w ]{0,20} with ["'`]?([^\s"'`]+[:>)-]|[-*])"""
)
BULLET = re.compile(r"\s*(?:[-*\u2022]|#+|\d+[.)])\s+")
SHOUTED_LABEL = re.compile(r"\b([A-Z][A-Z_ -]+[A-Z]):(?!:)")
LONGEST_LINE = 300


def template_in(text: str) -> tuple[tuple[Line, ...], str]:
    """The template's lines, and the text that they came from."""
    found: dict[str, Line] = {}
    introduced = False
    for line in text.splitlines():
        if len(line) > LONGEST_LINE * 2 or not line.strip():
            continue
        if introduced and (whole := _parse(line.rstrip())):
            found[line] = whole
            continue
        introduced = "introduces_form" in cues_in(line) or bool(PREFIX.search(line))
        if introduced:
            found |= _inline(line)
    if headings := _headings(text):
        return headings, ""
    found = _alternatives_merged(found)
    unique = {
        tuple(part if isinstance(part, str) else part.head for part in line): line for line in found.values()
    }
    return tuple(unique.values()), "\n".join(found)


def _headings(text: str) -> tuple[Line, ...]:
    """Markdown headings with nothing under them, one after another, are to be written under."""
    run = re.search(r"(?m)(?:^#+ [\w ]{3,30}\n*){3,}\Z", text.strip())
    lines = [line for line in run[0].splitlines() if line] if run else []
    named = [line for line in lines if meanings_of(line) and "shows_form" not in cues_in(line)]
    return (
        tuple((f"{line}\n", _placeholder(line.lstrip("# "), "list")) for line in named)
        if len(named) > 1
        else ()
    )


def _alternatives_merged(found: dict[str, Line]) -> dict[str, Line]:
    """ "area: yes" or "area: no" is one line with a choice, and so is "TYPE: QUICK" or "TYPE: DEEP"."""
    endings = [source.strip().rpartition(": ") for source in found]
    openings = {opening for opening, _, _ in endings}
    options = options_in_hint("|".join(ending for _, _, ending in endings))
    if not options or len(endings) < 2 or len(openings) != 1 or not (opening := openings.pop()):
        return found
    label = opening if opening.isupper() else _placeholder("", opening)
    return dict.fromkeys(found, (label, ": ", Shape("string", options=options)))


def _inline(line: str) -> dict[str, Line]:
    if led := FOLLOWED_BY.search(line):
        return {led[0]: (f"{led[1]}: ", _placeholder(led[1], led[2]))}
    labelled = IN_ONE_SENTENCE.findall(line)
    if len(labelled) > 1 and "|" not in line and all(lines := [_parse(text) for text in labelled]):
        return dict(zip(labelled, lines, strict=True))
    quoted = {m[1] or m[2]: _parse(m[1] or m[2]) for m in QUOTED.finditer(line)}
    if usable := {source: parsed for source, parsed in quoted.items() if parsed}:
        return usable
    rests = [END_OF_TEMPLATE.split(line[opener.end() :])[0] for opener in AFTER_INTRODUCTION.finditer(line)]
    if candidates := [(rest, parsed) for rest in rests if (parsed := _parse(rest))]:
        # The one with every placeholder, and with the first one's label.
        return dict(
            [
                max(
                    candidates,
                    key=lambda pair: (sum(isinstance(p, Shape) for p in pair[1]), _has_a_label(pair[1])),
                )
            ]
        )
    if prefix := PREFIX.search(line):
        return {prefix[0]: (f"{prefix[1]} ", _placeholder("", "item"))}
    return {}


def _has_a_label(line: Line) -> bool:
    return any(isinstance(part, str) and part.strip() for part in line[:2])


def _parse(line: str) -> Line:
    bullet = BULLET.match(line)
    opening, body = (bullet[0].lstrip(), line[bullet.end() :]) if bullet else ("", line.strip())
    body = re.sub(r"(?i)\s*(?:<tab>|\\t)\s*", "\t", body)
    if re.match(r"(?:per|for|each|of|as|in|the|like|this)\b", body):
        return ()
    parts = _with_placeholders(body) if PLACEHOLDER.search(body) else _with_bare_names(body)
    fixed = " ".join(part for part in parts if isinstance(part, str))
    shapes = [part for part in parts if isinstance(part, Shape)]
    if (
        not shapes
        or len(fixed.split()) > 3 * len(shapes)
        or not all(s.head or s.options or option_meaning("status", s.name) for s in shapes)
    ):
        return ()
    if isinstance(parts[0], str) and (parts[0].count(":") > 1 or len(parts[0].split()) > 3):
        return ()
    if len(shapes) == 1 and not opening and ":" not in fixed:
        return ()
    return (re.sub(r"\d+", "1", opening), *parts)


def _with_placeholders(body: str) -> list[str | Shape]:
    parts: list[str | Shape] = []
    position = 0
    for found in PLACEHOLDER.finditer(body):
        before = body[position : found.start()]
        label = re.search(r"([\w -]+)\**:\**\s*$", before)
        parts += [before, _placeholder(label[1].strip() if label else "", found[0].strip("<>[]{}.\u2026"))]
        position = found.end()
    rest = body[position:]
    label_and_choice = re.fullmatch(r"(.*?[:|]\s*)([\w-]+(?:\s*[|/]\s*[\w -]+)+)", rest)
    if label_and_choice and options_in_hint(label_and_choice[2]):
        return [*parts, label_and_choice[1], _placeholder("", label_and_choice[2])]
    return [*parts, rest]


def _with_bare_names(body: str) -> list[str | Shape]:
    if labelled := SHOUTED_LABEL.match(body):
        hint = body[labelled.end() :].strip()
        if options_in_hint(hint) and meanings_of(labelled[1])[-1:] in (("part",), ("name",)):
            return [_placeholder("", labelled[1]), ": ", _placeholder("", hint)]  # "AREA: covered/missing"
        if "|" not in hint or options_in_hint(hint):
            return [labelled[0] + " ", _placeholder(labelled[1], hint)]
    pieces = SEPARATOR.split(body)
    names = [piece for piece in pieces[::2] if piece]
    if len(names) < 2 or any(len(name.split()) > 3 or NO_PLACEHOLDER.search(name) for name in names):
        return []
    parts: list[str | Shape] = []
    for place, piece in enumerate(pieces):
        is_label = (
            place + 2 < len(pieces) and pieces[place + 1].startswith(": ") and _same(piece, pieces[place + 2])
        )
        parts.append(piece if place % 2 or not piece or is_label else _placeholder("", piece))
    return parts


def _same(label: str, name: str) -> bool:
    """In "Source: URL" the first word is a label. In "subtopic: status" it is a placeholder."""
    heads = {*meanings_of(label)[-1:], *meanings_of(name)[-1:]}
    return len(heads) == 1 or heads in ({"source", "url"}, {"part", "name"})


def _placeholder(label: str, hint: str) -> Shape:
    options = options_in_hint(hint)
    name = label if meanings_of(label) and meanings_of(hint)[-1:] != ("url",) else "" if options else hint
    kind = "string" if options else kind_from_name(name)
    return Shape("string" if kind == "list" else kind, name, hint, options=options)
