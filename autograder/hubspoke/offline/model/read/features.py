"""What the trained heads look at. Training calls these too, so change one and you must retrain."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from hubspoke.offline.library.words import stem, stems, words

Keys = tuple[str, ...]

# A negation turns the words after it round, as far as the next pause. So does "omit", and both cancel out.
NEGATIONS = frozenset(stems("not no never without nothing none nor neither non nobody zero"))
OMISSIONS = frozenset(stems("omit skip exclude ignore avoid forget drop leave disregard neglect except"))
BANS = frozenset(stems("forbidden prohibited banned unacceptable disallowed"))
PERMISSIONS = frozenset(stems("acceptable accepted allowed permitted welcome tolerated"))
PAUSES = frozenset([*",;:()-\u2014", "but", "so", "becaus", "unless", "otherwis"])
FILLERS = frozenset(stems("a an the of to and or is are be it that this please you your any in"))
LAYOUT_MARKS = frozenset([*"<>[]{}()|:=,;/-\u2014\"'`", "::", "->", "=>", "...", "**"])
QUOTES = frozenset([*"\"'`\u201c\u201d", "**"])
CLAUSE_END = re.compile(r"(?i)[,;:()]|\byes(?: or |/)no\b")  # a negation reaches no further
PIECE = re.compile(
    r"<[^<>\n]+>|\{[^{}\n]+\}+|https?://[\w./-]*(?:\w|\.\.\.)|\w+(?:['-]\w+)*|\.\.\.|[-=]>|::|\*\*|\S"
)


class Setting(NamedTuple):
    """A masked sentence and what stands around it. It holds no name from the library."""

    keys: Keys
    cases: str  # a letter for each token: lower, Capital, UPPER, snake, digit or punctuation
    place: str  # "system", "user" or "result"
    opens_line: bool
    heading: Keys  # the label, heading or tag that it stands under
    before: Keys  # the end of the sentence before
    after: Keys  # the start of the next
    ahead: frozenset[str]  # the masks in the next few


def case_of(typed: str) -> str:
    if not typed[0].isalpha():
        return "d" if typed[0].isdigit() else "p"
    if typed.isupper():
        return "U"
    return "s" if "_" in typed or not typed[1:].islower() else "C" if typed[0].isupper() else "l"


@lru_cache(maxsize=20_000)
def phrasing(keys: Keys) -> frozenset[str]:
    """Words, neighbours and near pairs, with negated words kept apart."""
    parts = [part for key in keys for part in key.lstrip("</").split("_") if part] or ["EMPTY"]
    turned, content, banned = False, [], _banned(parts)
    for place, part in enumerate(parts):
        turned = place in banned or (turned and part not in PAUSES and place != banned.stop)
        if part.isalnum() and part not in FILLERS:
            content.append(f"!{part}" if turned else part)
        turned ^= part in NEGATIONS or part in OMISSIONS
    pairs = (f"{one}+{other}" for n, one in enumerate(content) for other in content[n + 1 : n + 4])
    openings = (f"{word[:5]}~" for word in content if len(word) > 5)
    return frozenset([*content, *pairs, *openings, *map(" ".join, pairwise(["^", *parts, "$"]))])


def _banned(parts: list[str]) -> range:
    """In "buckets such as Other are not allowed", the negation comes last."""
    for place, (one, other) in enumerate(pairwise(parts)):
        if other in BANS or (one in NEGATIONS and other in PERMISSIONS):
            lists = not {"(", "as", "like"}.isdisjoint(parts[:place])  # its commas then end no clause
            starts = (
                n + 1 for n in range(place) if parts[n] in (";", "but") or (parts[n] == "," and not lists)
            )
            return range(max(starts, default=0), place)
    return range(0)


def of_sentence(setting: Setting) -> list[str]:
    """For what a sentence asks for: its own words, helped by its heading."""
    return [*phrasing(setting.keys), *_bag("h", setting.heading), f"in {setting.place}"]


def of_sentence_in_place(setting: Setting) -> list[str]:
    """For what kind of sentence it is, which its surroundings tell as much as its words."""
    keys = setting.keys
    length = sum(key[0].isalpha() for key in keys)
    return [
        *(feature for feature in phrasing(keys) if "+" not in feature),
        *_surroundings(setting),
        *_bag("b", setting.before),
        *(f"first {key}" for key in keys[:3]),
        *(f"has {key}" for key in keys if key in LAYOUT_MARKS),
        f"length {min(length // 2, 8)} {setting.place}",
        f"cases {setting.cases[:3]}",
    ]


def of_token(setting: Setting, at: int) -> list[str]:
    keys, cases = setting.keys, setting.cases
    before = (
        *("^",) * 3,
        *setting.before[-2:],
        "^^" if setting.opens_line else ".",
        *keys[max(at - 3, 0) : at],
    )
    after = (*keys[at + 1 : at + 4], "$", *setting.after, "$", "$")
    own, case = keys[at], cases[at]
    (c, b, a), (x, y, z) = before[-3:], after[:3]
    left = [key for key in keys[max(at - 14, 0) : at] if key[0].isalpha() and key not in FILLERS][::-1]
    right = [key for key in keys[at + 1 : at + 14] if key[0].isalpha() and key not in FILLERS]
    shapes = "".join(
        k if s == "p" else s
        for k, s in zip(keys[max(at - 2, 0) : at + 3], cases[max(at - 2, 0) :], strict=False)
    )
    standing = (
        "q"
        if a in QUOTES and x in QUOTES
        else "p"
        if not (a.isalnum() or x.isalnum())
        else "U"
        if case in "Us"
        else "l"
    )
    return [
        *(f"0 {own}", f"0 {own} {case}", f"case {case}", f"shapes {min(at, 2)}{shapes}"),
        *(f"part {part}" for part in own.lstrip("</").split("_")),
        *(f"-1 {a}", f"-2 {b}", f"-3 {c}", f"-21 {b} {a}", f"-10 {a} {own}", f"-1c {a} {case}"),
        *(f"+1 {x}", f"+2 {y}", f"+3 {z}", f"+12 {x} {y}", f"+01 {own} {x}", f"+1c {x} {case}"),
        *(f"-1+1 {a} {x}", f"-1c+1 {a} {case} {x}", f"-321 {c} {b} {a}", f"+123 {x} {y} {z}"),
        *(f"l{min(n // 2, 2)} {part}" for n, key in enumerate(left[:8]) for part in key.split("_")),
        *(f"r{min(n // 2, 2)} {part}" for n, key in enumerate(right[:6]) for part in key.split("_")),
        *(f"with {key} {standing}" for key in (keys[:40] if standing != "l" else ()) if key.islower()),
        f"standing {standing}",
        f"l {' '.join(left[:2])}",
        f"r {' '.join(right[:2])}",
        f"turned {sum(key in NEGATIONS or key in OMISSIONS or key.endswith('_not') for key in left[:6])}",
        f"quoted {sum(key in QUOTES for key in keys[:at]) % 2} {case}",
        f"alike {min(keys.count(own), 3)} {own if own.isupper() else ''}",
        *_surroundings(setting),
        *(() if len(left) > 2 else _bag("b", setting.before)),
    ]


def of_layout_start(setting: Setting, at: int) -> list[str]:
    """A layout is known by what leads up to it, and by the marks in what follows."""
    keys, cases = setting.keys[at : at + 24], setting.cases[at : at + 24]
    kinds = [
        "<t" if key[0] == "<" and len(key) > 1 else key if case == "p" or key.isupper() else case
        for key, case in zip(keys, cases, strict=True)
    ]
    first, lead = kinds[0], setting.keys[at - 1] if at else "^^" if setting.opens_line else "."
    marks = {kind for kind in kinds[1:] if kind in LAYOUT_MARKS or len(kind) > 1}
    earlier = {key for key in setting.keys[:at] if key in LAYOUT_MARKS or key[0] == "<"}
    return [
        *of_token(setting, at),
        *(f"opens {lead} {' '.join(kinds[:n])}" for n in (1, 2, 3)),
        *(f"runs {' '.join(kinds[:n])}" for n in (2, 3, 4, 6)),
        *(f"then {first} {mark}" for mark in marks),
        *(f"lead {lead} {mark}" for mark in marks),
        *(f"past {first} {mark[0]}" for mark in earlier),
        *(f"ahead {first} {mask}" for mask in setting.ahead),
        *(f"holds {first} {part}" for key in keys[1:9] for part in key.split("_")),
        *(f"under {first} {key}" for key in setting.heading if not at),
        f"length {first} {len(keys) // 3} {keys[-1] if cases[-1] == 'p' else ''}",
    ]


def of_layout_ends(before: str, rest: str) -> Iterator[tuple[int, list[str]]]:
    """Each place where a line template could end, and the sentence go on."""
    pieces = list(PIECE.finditer(rest))[:60]
    kinds = [_kind_of_piece(piece[0]) for piece in pieces]
    spoken = ["<>" if kind == "<>" else piece[0].lower() for piece, kind in zip(pieces, kinds, strict=True)]
    for at, piece in enumerate(pieces):
        (b, a), (x, y, z) = ["^", *spoken[: at + 1]][-2:], [*spoken[at + 1 : at + 4], "$", "$", "$"][:3]
        shown, later = kinds[: at + 1], [*kinds[at + 1 :], "$", "$"]
        is_open = sum(map(shown.count, "([")) > sum(map(shown.count, ")]"))
        quotes = min(sum(kind in QUOTES for kind in shown), 3)
        yield (
            piece.end(),
            [
                *(f"-1 {a}", f"-21 {b} {a}", f"+1 {x}", f"+12 {x} {y}", f"+2 {y}", f"+123 {x} {y} {z}"),
                *(f"k {shown[-1]} {later[0]}", f"k {' '.join(shown[-2:])} {later[0]} {later[1]}"),
                *(f"k {shown[-1]} {x}", f"k {shown[-1]} {x} {y}", f"k {a} {later[0]}", f"open {is_open}"),
                f"quote {before in QUOTES} {quotes} {later[0] in QUOTES}",
                f"gap {min(len(rest[piece.end() :]) - len(rest[piece.end() :].lstrip()), 2)} {later[0]}",
                f"again {spoken[0] in (y, z)} {x}",
                f"words {len(list(takewhile(str.isalpha, reversed(shown))))}",
                *(f"past {pair}" for pair in pairwise(shown)),
                *(f"past {word}" for word in spoken[: at + 1]),
                *(f"left {kind} {kind in shown}" for kind in takewhile(".".__ne__, later[:12])),
                *(f"next {word}" for word in spoken[at + 1 : at + 6]),
            ],
        )


def of_mark(before: str, typed: str, after: str, kind: str) -> list[str]:
    """For a sign, or the name of one, in a sentence that may tell how a list is punctuated."""
    left, right = (
        [
            stem(piece) if piece.isalpha() else piece
            for piece in re.findall(r"[a-z]+|[^\w\s\"'`]", text.lower())
        ]
        for text in (before[-150:], after[:150].rstrip(". "))
    )
    (c, b, a), (x, y, z) = ["^", "^", "^", *left][-3:], [*right, "$", "$", "$"][:3]
    earlier, later = (
        [key for key in side if key.isalpha() and key not in FILLERS] for side in (left[::-1], right)
    )
    around = [
        *(f"-1 {a}", f"-21 {b} {a}", f"-321 {c} {b} {a}", f"+1 {x}", f"+12 {x} {y}", f"+123 {x} {y} {z}"),
        *(f"l{min(n // 2, 2)} {key}" for n, key in enumerate(earlier[:9])),
        *(f"r{min(n // 2, 2)} {key}" for n, key in enumerate(later[:7])),
        f"turned {any(key in NEGATIONS or key in OMISSIONS or key == 't' for key in left[-9:])}",
    ]
    return [
        *(
            f"is {stem(typed.lower().strip())}",
            f"is {typed.lower().strip()} {a}",
            f"kind {kind}",
            f"ends {typed[-1]}",
        ),
        *around,
        *(f"{feature} {kind}" for feature in around),
        *(f"with {key}" for key in (*earlier, *later)),
        *(f"pair {one} {other}" for one, other in pairwise([*left, "MARK", *right])),
    ]


def of_request(user: Sequence[Keys], system: Sequence[Keys], structure: Iterable[str]) -> list[str]:
    """The first sentences of a turn say most, and a system prompt says most when the turn says little."""
    held = list(structure)
    said = {feature for keys in user for feature in phrasing(keys) if "+" not in feature}
    told = {feature for keys in system for feature in phrasing(keys) if "+" not in feature}
    opening = {feature for keys in system[:1] for feature in phrasing(keys) if feature.isalnum()}
    return [
        *said,
        *(f"s {feature}" for feature in told),
        *(f"quiet {feature}" for feature in (told if len(said) < 30 else ()) if feature.isalnum()),
        *(f"role {feature}" for feature in opening),
        *(f"first {key}" for keys in user[:1] for key in keys[:6]),
        *(f"last {key}" for keys in user[-1:] for key in keys[:8]),
        *held,
        *(f"{one} & {other}" for n, one in enumerate(held) for other in held[n + 1 :]),
    ]


def of_role(system: Sequence[Keys]) -> list[str]:
    system = [keys for keys in system if len(keys) > 3] or system  # "# Role" says nothing
    first = phrasing(system[0]) if system else frozenset()
    return [
        *(f"first {feature}" for feature in first),
        *(f"early {key}" for keys in system[:1] for key in keys[:7]),
        *(feature for keys in system[:6] for feature in phrasing(keys) if "+" not in feature),
        f"length {min(sum(map(len, system)), 5)}",
    ]


def of_name(name: str, description: str, *known: str) -> list[str]:
    """For a field, flag, option or tool. `known` is anything else that is certain, such as its type."""
    spoken = words(name)[:12]
    named = tuple(map(stem, spoken))
    letters = f" {' '.join(spoken)} "
    clauses = CLAUSE_END.split(description[:300])
    described = tuple(key for clause in clauses for key in (",", *map(stem, words(clause))))[1:]
    return [
        *(f"is {' '.join(spoken)}", f"ends {letters[-2:]}", f"last {named[-1:]}", f"first {named[:1]}"),
        *(phrasing(named) if named else ()),
        *(f"c {letters[n : n + size]}" for size in (3, 4, 5) for n in range(len(letters) - size + 1)),
        *(f"d {feature}" for feature in phrasing(described) if "+" not in feature),
        *(f"any {word}" for word in (*phrasing(named), *phrasing(described)) if word.strip("!").isalnum()),
        *(f"mark {mark}" for mark in re.findall(r"[|,/%]|\.\.\.|\d", description)),
        *known,
        *(f"{fact} {named[-1:]}" for fact in known),
    ]


def _kind_of_piece(typed: str) -> str:
    if len(typed) > 2 and typed[0] in "<{":
        return "<>"
    return "u" if "://" in typed else case_of(typed) if typed[0].isalnum() else typed


def _surroundings(setting: Setting) -> list[str]:
    return [
        f"in {setting.place} {setting.opens_line}",
        f"before {' '.join(setting.before[-1:])}",
        f"after {' '.join(setting.after[:1])}",
        *_bag("h", setting.heading),
        *(f"ahead {mask}" for mask in setting.ahead),
    ]


def _bag(prefix: str, keys: Keys) -> list[str]:
    return [f"{prefix} {part}" for key in keys for part in key.lstrip("</").split("_") if part not in FILLERS]
