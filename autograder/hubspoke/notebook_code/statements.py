"""A notebook's code as top-level statements, each with the names that it defines, changes and uses."""

import ast
import copy
import re
import symtable
import textwrap
import warnings
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

MAGIC = re.compile(r"^([ \t]*)[%!].*$", re.MULTILINE)
IMPORT = re.compile(r"^(?:from +\S+ +)?import +(.*)", re.MULTILINE)
DEFINITION = re.compile(r"^(?:(?:async +)?def +|class +|(?=\w+ *(?::.*)?=))(\w+)", re.MULTILINE)
Function = ast.FunctionDef | ast.AsyncFunctionDef
_NOT_PYTHON = re.compile(r"\s*%%(?!time|capture)")


@dataclass(frozen=True)
class Names:
    defines: frozenset[str]
    uses: frozenset[str]


@lru_cache(maxsize=1024)
def names_in(source: str) -> Names:
    """The globals that a cell defines and uses. This finds cells; it never decides a mark."""
    try:
        with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
            table = symtable.symtable(textwrap.dedent(MAGIC.sub(r"\1pass", source)), "<cell>", "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        # An answer with a syntax error is still the answer.
        imported = re.findall(r"\w+", " ".join(IMPORT.findall(source)))
        return Names(
            frozenset([*DEFINITION.findall(source), *imported]), frozenset(re.findall(r"\w+", source))
        )
    defined = {name.get_name() for name in table.get_symbols() if name.is_assigned() or name.is_imported()}
    return Names(frozenset(defined), frozenset(_globals_read(table)))


def _globals_read(table: symtable.SymbolTable) -> set[str]:
    found = {name.get_name() for name in table.get_symbols() if name.is_referenced() and name.is_global()}
    return found.union(*(_globals_read(child) for child in table.get_children()))


@dataclass(frozen=True, eq=False)
class Statement:
    text: str  # as it was written, with its comments
    node: ast.stmt | None  # None for a whole cell that cannot be parsed
    defines: frozenset[str]
    uses: frozenset[str]

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, Function | ast.ClassDef)


def statements_in(cell: str) -> Iterator[Statement]:
    """An import of several names becomes one statement for each."""
    if _NOT_PYTHON.match(cell):
        return
    parsed = _parsed(cell) or _parsed(MAGIC.sub(r"\1pass", cell))
    if parsed is None:
        yield Statement(cell, None, names_in(cell).defines, frozenset())
        return
    source, tree = parsed
    for node in tree.body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                one = copy.copy(node)
                one.names = [alias]
                name = alias.asname or alias.name.split(".")[0]
                yield Statement(ast.unparse(one), one, frozenset([name]), frozenset())
        else:
            names = names_in(ast.unparse(node))
            yield Statement(_text(node, tree, source), node, names.defines, names.uses | _quoted_types(node))


def as_source(kept: list[Statement]) -> str:
    """With the imports gathered at the top."""
    plain: set[str] = set()
    names: dict[str, set[str]] = defaultdict(set)
    for each in kept:
        if isinstance(each.node, ast.ImportFrom) and "*" not in each.defines:
            module, _, name = each.text.partition(" import ")
            names[module].add(name.replace(" ", "\N{NO-BREAK SPACE}"))  # `a as b` stays on one line
        elif each.is_import:
            plain.add(each.text)
    imports = [
        *sorted(plain),
        *(
            f"{module} import {' '.join(some.rstrip(',').split())}"
            for module in sorted(names)
            for some in textwrap.wrap(", ".join(sorted(names[module])), 70, break_long_words=False)
        ),
    ]
    imports.sort(key=lambda line: "__future__" not in line)
    return "\n\n\n".join(["\n".join(imports), *(each.text for each in kept if not each.is_import)]).strip()


def changed_in(node: ast.AST) -> set[str]:
    """Names whose values the code may alter, as by `table[key] = value` or `table.update(...)`."""
    changed: set[str] = set()
    for each in ast.walk(node):
        if isinstance(each, ast.Global):
            changed.update(each.names)
        elif isinstance(each, ast.Attribute | ast.Subscript) and not isinstance(each.ctx, ast.Load):
            changed.add(_root(each))
        elif isinstance(each, ast.Expr) and isinstance(getattr(each.value, "func", None), ast.Attribute):
            changed.add(_root(each.value))
    return changed


def called_in(node: ast.AST) -> set[str]:
    """What running the statement calls. Defining a function calls only its decorators."""
    if isinstance(node, Function | ast.ClassDef):
        return {_root(decorator) for decorator in node.decorator_list}
    return {ast.unparse(each.func) for each in ast.walk(node) if isinstance(each, ast.Call)}


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _parsed(source: str) -> tuple[str, ast.Module] | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return source, ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _text(node: ast.stmt, tree: ast.Module, source: str) -> str:
    lines, others = source.split("\n"), [other for other in tree.body if other is not node]
    if any(node.lineno == other.end_lineno or node.end_lineno == other.lineno for other in others):
        return ast.unparse(node)  # it shares a line, after a semicolon
    first = min(each.lineno for each in [node, *getattr(node, "decorator_list", ())]) - 1
    earlier = max((other.end_lineno or 0 for other in others if other.lineno < node.lineno), default=0)
    while first > earlier and lines[first - 1].startswith("#"):
        first -= 1
    return "\n".join(lines[first : node.end_lineno])


def _quoted_types(node: ast.stmt) -> set[str]:
    """pydantic looks up the names in an annotation such as `"list[Finding]"`."""
    annotations = (each.annotation for each in ast.walk(node) if isinstance(each, ast.AnnAssign))
    texts = (ast.unparse(annotation) for annotation in annotations)
    return {word for text in texts if "Literal[" not in text for word in re.findall(r"\w+", text)}
