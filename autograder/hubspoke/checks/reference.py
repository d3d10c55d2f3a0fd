"""A lesson's reference answers, made by running the cells of its source that define them."""

import ast
import sys
from functools import cache, partial
from types import ModuleType
from typing import Any

from hubspoke.course import source
from hubspoke.course.outline import Exercise, lesson_named

used: set[tuple[str, str]] = set()  # (lesson, name) of each reference function called since this was cleared
loading: list[str] = []

# Audit events, with a lesson and a name. Marking listens for them.
CALLED, TAKEN = "hubspoke.reference.called", "hubspoke.reference.taken"
PREFIX = "hubspoke_reference_"

_NOTE = "__note_use__"


class _Reference(ModuleType):
    def __getattribute__(self, name: str) -> Any:
        sys.audit(TAKEN, super().__getattribute__("__name__").removeprefix(PREFIX), name)
        return super().__getattribute__(name)


@cache
def reference(lesson: str) -> ModuleType:
    """The namespace that the lesson's reference, step and exercise cells leave behind."""
    module = _Reference(PREFIX + lesson_named(lesson).name)
    vars(module)[_NOTE] = partial(_note_use, lesson)
    sys.modules[module.__name__] = module  # dataclasses and pydantic look their module up
    loading.append(lesson)
    try:
        for cell in source.cells(lesson):
            if cell.in_reference:
                tree = ast.increment_lineno(ast.parse(cell.source), cell.line - 1)
                tree.body = [statement for statement in tree.body if not _shows_a_sheet(statement)]
                _note_uses(tree)
                exec(compile(tree, source.source_path(lesson), "exec"), vars(module))
    finally:
        loading.pop()
    return module


def is_the_reference(exercise: Exercise, answer: object) -> bool:
    module = sys.modules.get(PREFIX + exercise.lesson)
    return has_identity(answer) and getattr(module, exercise.name, None) is answer


def has_identity(value: object) -> bool:
    """Python shares small numbers and single words, so two people can write the very same object."""
    if isinstance(value, str):
        return " " in value.strip()
    return (
        callable(value) or isinstance(value, list | dict | set) or (isinstance(value, tuple) and bool(value))
    )


def _note_use(lesson: str, name: str) -> None:
    used.add((lesson, name))
    sys.audit(CALLED, lesson, name)


def _shows_a_sheet(statement: ast.stmt) -> bool:
    """A sheet belongs under its own cell, and not in whichever notebook first needs the reference."""
    match statement:
        case ast.Expr(ast.Call(ast.Name("answer_sheet"))):
            return True
    return False


def _note_uses(tree: ast.Module) -> None:
    """Begin every function and method with a call that notes the use of what it belongs to."""
    for statement in tree.body:
        for node in ast.walk(statement):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                name = ast.Constant(getattr(statement, "name", node.name))
                note = ast.Expr(ast.Call(ast.Name(_NOTE, ast.Load()), [name], []))
                node.body.insert(0 if ast.get_docstring(node) is None else 1, ast.copy_location(note, node))
    ast.fix_missing_locations(tree)
