"""What a check cell asks for. Its calls of `check` are read, and never run in the student's process."""

import ast
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

CHECKERS = ("check", "check_case")


@dataclass(frozen=True)
class CheckCall:
    name: str  # of the variable that holds the answer
    check_id: str | None = None
    seed: int = 0
    key: Any = None


@lru_cache(maxsize=512)
def read_check_cell(source: str) -> tuple[tuple[CheckCall, ...], str]:
    """The course's checks, and the rest of the cell, which is a test of the instructor's own."""
    try:
        statements = ast.parse(source).body
    except (SyntaxError, ValueError):
        return (), source
    calls = [_as_call(statement) for statement in statements]
    if not any(calls):
        return (), source if statements else ""
    rest = [ast.unparse(statement) for statement, call in zip(statements, calls, strict=True) if not call]
    return tuple(filter(None, calls)), "\n".join(rest)


def _as_call(statement: ast.stmt) -> CheckCall | None:
    match statement:
        case ast.Expr(ast.Call(ast.Name(function), [ast.Name(name), *rest], keywords)) if (
            function in CHECKERS
        ):
            try:
                options = {str(keyword.arg): ast.literal_eval(keyword.value) for keyword in keywords}
                return CheckCall(name, *map(ast.literal_eval, rest), **options)
            except (ValueError, TypeError):
                return None
    return None
