"""Coordinators that really differ, taken from the capstone's tests as source that a student could hand in."""

import ast
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from benchmarks import TESTS
from capstone.test_correct_coordinators import STYLES
from capstone.test_wrong_coordinators import WRONG
from classroom.capstones import CHANGES, capstone
from classroom.classes import with_answer

RIGHT_FILE = TESTS / "capstone" / "test_correct_coordinators.py"
WRONG_FILE = TESTS / "capstone" / "test_wrong_coordinators.py"
KINDS = 40


def right_scripts() -> dict[str, str]:
    return {kind.__name__: _script(RIGHT_FILE, kind.__name__) for kind in STYLES}


def hand_ins(release: Path) -> list[dict]:
    """The worked capstone and its spoilt forms, every right style, and mistakes from all over their list."""
    notebooks = [capstone(release, kind) for kind in CHANGES]
    scripts = list(right_scripts().values())
    scripts += [_script(WRONG_FILE, name) for name in spread(list(WRONG), KINDS - len(notebooks + scripts))]
    blank = json.loads(release.read_bytes())
    return notebooks + [with_answer(blank, "coordinator", script) for script in scripts]


def spread(items: list, count: int) -> list:
    """`count` of the items, evenly spaced. They repeat if there are too few."""
    return [items[place * len(items) // count] for place in range(count)]


def _script(path: Path, name: str) -> str:
    """One class, and the statements that it needs."""
    wanted, kept = {name}, []
    for statement in reversed([*_statements(TESTS / "plain_coordinator.py"), *_statements(path)]):
        if wanted & set(_defined(statement)):
            kept.insert(0, ast.unparse(statement))
            wanted |= {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
    return "\n\n".join([*kept, f"def coordinator(topic, client):\n    return {name}()(topic, client)\n"])


@cache
def _statements(path: Path) -> list[ast.stmt]:
    body = ast.parse(path.read_text(encoding="utf-8")).body
    for statement in body:
        if isinstance(statement, ast.ClassDef):
            statement.decorator_list = []  # they only list the class for the tests
    return [each for each in body if getattr(each, "module", "") != "plain_coordinator"]


def _defined(statement: ast.stmt) -> Iterator[str]:
    match statement:
        case ast.ClassDef(name=name) | ast.FunctionDef(name=name):
            yield name
        case ast.Import(names=names) | ast.ImportFrom(names=names):
            yield from (alias.asname or alias.name for alias in names)
        case ast.Assign(targets=[target]):
            yield from (node.id for node in ast.walk(target) if isinstance(node, ast.Name))
