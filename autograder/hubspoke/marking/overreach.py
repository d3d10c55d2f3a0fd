"""The lines in which a hand-in reaches for the checks, their keys or the process that it runs in."""

import ast
import re
import tomllib
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

_NAMES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_IMPORTERS = ("__import__", "importlib.import_module")
_TIMED = re.compile(r"(?m)^([ \t]*)%(?:time|timeit|prun) +")
_MAGIC = re.compile(r"(?m)^([ \t]*)(?:(?:\w+ *= *)?[%!]\S.*|\??\??[\w.]+\?\??|\?\??[\w.]+)$")

Imports = tuple[tuple[str, str], ...]  # each name that an import binds, and what it stands for


@dataclass(frozen=True, eq=False)
class Restrictions:
    closed: list[str]
    attributes: list[str]
    fixed: list[str]  # nothing in these may be assigned to

    def closes(self, name: str) -> bool:
        return bool(name) and _is_inside(name, self.closed) and not _is_inside(name, _NAMES["documented"])


KEYS = Restrictions(_NAMES["keys"], _NAMES["key_attributes"], [])
PROCESS = Restrictions(
    KEYS.closed + _NAMES["process"], KEYS.attributes + _NAMES["process_attributes"], _NAMES["must_not_change"]
)


def first_overreach(sources: list[str], rules: Restrictions) -> str | None:
    imports = tuple(sorted({pair for source in sources for pair in _imports(source)}))
    return next((line for source in sources for line in _lines(source, imports, rules)), None)


@lru_cache(maxsize=256)
def _parsed(source: str) -> list[ast.AST]:
    for python in (source, _MAGIC.sub(r"\1pass", _TIMED.sub(r"\1", source))):
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return list(ast.walk(ast.parse(python.lstrip(" "))))
    return []


@lru_cache(maxsize=256)
def _imports(source: str) -> Imports:
    return tuple(pair for node in _parsed(source) for pair in _bound_by(node))


def _bound_by(node: ast.AST) -> Iterator[tuple[str, str]]:
    if isinstance(node, ast.ImportFrom):
        yield from ((each.asname or each.name, f"{node.module}.{each.name}") for each in node.names)
    elif isinstance(node, ast.Import):
        for each in node.names:
            top = each.name.partition(".")[0]
            yield (each.asname, each.name) if each.asname else (top, top)


@lru_cache(maxsize=256)
def _lines(source: str, imports: Imports, rules: Restrictions) -> list[str]:
    nodes, meanings = _parsed(source), dict(imports)
    # Only the whole of a dotted name is judged, and asking whether a module is loaded reaches nothing.
    parts = {node.value for node in nodes if isinstance(node, ast.Attribute)}
    parts |= {each for node in nodes if isinstance(node, ast.Compare) for each in node.comparators}
    found = (node for node in nodes if _overreaches(node, meanings, rules, is_whole=node not in parts))
    lines = source.split("\n")
    return [lines[number - 1].strip()[:200] for number in sorted({vars(node)["lineno"] for node in found})]


def _overreaches(node: ast.AST, meanings: dict[str, str], rules: Restrictions, *, is_whole: bool) -> bool:
    dotted = partial(_dotted, meanings=meanings)
    match node:
        case ast.Import():
            return any(rules.closes(each.name) for each in node.names)
        case ast.ImportFrom():
            return any(rules.closes(name) for _, name in _bound_by(node))
        case ast.Attribute(attr=name) | ast.Name(id=name) | ast.Constant(str(name)) if (
            name in rules.attributes
        ):
            return True
        case ast.Attribute(owner, ctx=ast.Store() | ast.Del()) | ast.Call(ast.Name("setattr"), [owner, *_]):
            return _is_inside(dotted(owner), rules.fixed) or rules.closes(dotted(node))
        case ast.Call(ast.Name("getattr"), [owner, ast.Constant(str(name)), *_]):
            return rules.closes(f"{dotted(owner)}.{name}")
        case ast.Call(ast.Name("getattr" | "vars"), [owner, *_]):
            return any(name.startswith(f"{dotted(owner)}.") for name in rules.closed)
        case ast.Call(function, [first, *_]) if dotted(function) in _IMPORTERS:
            return not isinstance(first, ast.Constant) or rules.closes(str(first.value))
        case ast.Constant(str(text)):  # as for `mock.patch`
            return bool(re.fullmatch(r"hubspoke[\w.:]+", text)) and rules.closes(text)
        case ast.Attribute() | ast.Name():
            return is_whole and rules.closes(dotted(node))
    return False


def _dotted(node: ast.AST, meanings: dict[str, str]) -> str:
    """The full name of something imported. Nothing, for the student's own variables."""
    match node:
        case ast.Name(name):
            return meanings.get(name, name if name == "__import__" else "")
        case ast.Attribute(owner, name):
            return f"{start}.{name}" if (start := _dotted(owner, meanings)) else ""
        case ast.Call(ast.Name("get_ipython")):
            return "get_ipython"
    return ""


def _is_inside(name: str, owners: Iterable[str]) -> bool:
    return any(f"{name}.".startswith(f"{owner}.") for owner in owners)
