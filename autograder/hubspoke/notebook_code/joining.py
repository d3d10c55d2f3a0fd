"""Joining code from several notebooks into one, in which no name means two things."""

import ast
import copy
import re
from collections.abc import Mapping
from itertools import count

from hubspoke.notebook_code.statements import Function, Statement, changed_in, statements_in

Meanings = dict[str, list[str]]  # for each name, the code of the statements that define it


def joined(parts: Mapping[str, list[Statement]], around: list[Statement]) -> list[Statement]:
    """Each part defines its key, and has helpers. The result must work beside the code `around` it.

    A helper that parts share is kept once. One whose name already means something else is renamed.
    """
    kept: list[Statement] = []
    meanings: Meanings = {name: [] for name in (*parts, *_meanings(around))}
    meanings |= _meanings([each for each in around if each.is_import])
    for main, part in parts.items():
        del meanings[main]
        # Renaming a helper changes the code that uses it, which may then differ from its namesake too.
        while clash := next((n for n, code in _meanings(part).items() if meanings.get(n, code) != code), ""):
            used = {*meanings, *(name for each in part for name in each.defines | each.uses)}
            new = next(name for number in count(2) if (name := f"{clash}_{number}") not in used)
            part = [_renamed(each, clash, new) for each in part]
        shared = {name for name in _meanings(part) if name in meanings}
        kept += [each for each in part if each.is_import or not _concerns(each) or _concerns(each) - shared]
        meanings |= _meanings(part)
    return kept


def _concerns(statement: Statement) -> frozenset[str]:
    """The names that a statement defines or, as `table.update(...)` does, alters."""
    return statement.defines or frozenset(changed_in(statement.node) if statement.node else ())


def _meanings(statements: list[Statement]) -> Meanings:
    meanings: Meanings = {}
    for each in statements:
        for name in sorted(_concerns(each) - {"*"}):
            if each.node and (code := _code(each.node)) not in meanings.setdefault(name, []):
                meanings[name].append(code)
    return meanings


def _code(node: ast.stmt) -> str:
    """`import os` and `import os.path` give one name the same meaning."""
    if isinstance(node, ast.Import) and not node.names[0].asname:
        return node.names[0].name.partition(".")[0]
    return ast.unparse(node)


def _renamed(statement: Statement, old: str, new: str) -> Statement:
    if statement.node is None or old not in statement.text:
        return statement
    node = copy.deepcopy(statement.node)
    _rename(node, old, new)
    # Replacing the word keeps the comments, but is wrong if a string or an attribute has that word too.
    text = re.sub(rf"\b{old}\b", new, statement.text)
    is_same = ast.unparse(ast.parse(text)) == ast.unparse(node)
    return next(statements_in(text if is_same else ast.unparse(node)))


def _rename(node: ast.AST, old: str, new: str) -> None:
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.Name() if node.id == old:
            node.id = new
        case ast.alias() if (node.asname or node.name) == old:
            node.asname = new
        case ast.Global():
            node.names = [new if name == old else name for name in node.names]
    if isinstance(node, Function | ast.ClassDef) and node.name == old and node.col_offset == 0:
        node.name = new
    if isinstance(node, Function | ast.Lambda) and old in _parameters(node):
        children = [node.args, *getattr(node, "decorator_list", ())]
    if isinstance(node, ast.ClassDef):  # the name of a field is no global
        fields = [each for each in node.body if isinstance(each, ast.Assign | ast.AnnAssign)]
        children = [each for each in children if each not in fields]
        parts = (part for each in fields for part in ast.iter_child_nodes(each))
        children += [part for part in parts if not isinstance(getattr(part, "ctx", None), ast.Store)]
    for child in children:
        _rename(child, old, new)


def _parameters(function: Function | ast.Lambda) -> set[str]:
    return {each.arg for each in ast.walk(function.args) if isinstance(each, ast.arg)}
