"""Lets a notebook's check cells share runs for as long as only check cells have run."""

import ast
import linecache
from dataclasses import dataclass, field
from types import FrameType

from hubspoke.checks.framework.judging import Judging
from hubspoke.checks.framework.run import Run
from hubspoke.course.display import shell
from hubspoke.course.outline import Exercise


@dataclass
class CheckSeries:
    """Checks of one answer, with nothing else run in between."""

    judging: Judging
    count: int = 0  # the latest cell's execution count
    file: str = ""  # the name that IPython gave its code
    asked: set[tuple[str, int]] = field(default_factory=set)
    failure: Run | None = None  # behind the latest check that did not pass
    verified: bool = False  # the answer has been through all its checks, to be saved


_series: CheckSeries | None = None


def series_for(
    answer: object, exercise: Exercise, check_id: str | None, seed: int, caller: FrameType
) -> CheckSeries:
    global _series
    series, _series = _series, None
    file = caller.f_code.co_filename
    if not (shell() and _only_checks("".join(linecache.getlines(file)))):
        return CheckSeries(Judging(answer, exercise))

    count = shell().execution_count
    asked = {(check.id, seed) for check in exercise.checks if check_id in (None, check.id)}
    if not (
        series
        and (count == series.count + 1 or (count, file) == (series.count, series.file))
        and series.judging.answer is answer
        and series.judging.exercise == exercise
        and not asked & series.asked
    ):
        series = CheckSeries(Judging(answer, exercise))
    series.count, series.file = count, file
    series.asked |= asked
    _series = series
    return series


def _only_checks(cell: str) -> bool:
    try:
        statements = ast.parse(cell).body
    except SyntaxError:
        return False
    return bool(statements) and all(map(_changes_nothing, statements))


def _changes_nothing(statement: ast.stmt) -> bool:
    match statement:
        case ast.ImportFrom(module="hubspoke", names=[ast.alias(name="check", asname=None)]):
            return True
        case ast.Expr(ast.Call(ast.Name("check") | ast.Attribute(attr="check"), args, keywords)):
            values = [*args, *(keyword.value for keyword in keywords)]
            return all(isinstance(value, ast.Name | ast.Constant) for value in values)
    return False
