"""`check`, as a learner calls it. Check cells share runs for as long as only check cells have run."""

import ast
import linecache
import sys
from dataclasses import dataclass, field
from types import FrameType

from hubspoke.checks.framework.attempt import seed_for
from hubspoke.checks.framework.judging import JudgedCheck, Judging
from hubspoke.checks.framework.naming import exercise_of, names_holding
from hubspoke.checks.framework.run import Run
from hubspoke.checks.notebook import feedback, saved
from hubspoke.checks.running.quiet import checking
from hubspoke.course import progress
from hubspoke.course.display import is_marking, notebook_folder, publish, shell
from hubspoke.course.errors import CheckFailed, PlainError
from hubspoke.course.outline import Exercise
from hubspoke.offline.trace import Trace
from hubspoke.whole_file import NotWritten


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
_last_trace: Trace | None = None


def check(answer: object, check_id: str | None = None, *, seed: int = 0) -> None:
    """Show feedback on an answer, from one check or all of them. Raises unless everything passes."""
    caller = sys._getframe(1)
    names = names_holding(answer, caller)
    exercise = exercise_of(answer, check_id, names)
    # All of it is muted, since even collecting an old run's garbage can log a warning.
    with checking():
        series = _series_for(answer, exercise, check_id, seed, caller)
        results = series.judging.results(check_id, seed_for(exercise, seed))
        _note_trace(series, results)
        bundle = feedback.rendered(exercise, results)
    if hasattr(shell(), "kernel") and not is_marking() and seed == 0:
        try:
            _remember(series, results, names)
        except NotWritten as error:  # the verdict stands
            print(f"Your progress was not saved. {error}")
    publish(bundle)
    if any(result.status != "passed" for result in results):
        raise CheckFailed(feedback.summary(exercise, results)) from None


def last_trace() -> Trace:
    """The trace of the run behind the latest failure, or of the latest run if nothing failed."""
    if _last_trace is None and is_marking():  # check cells are judged in another process
        return Trace()
    if _last_trace is None:
        raise PlainError("No check has run your code yet, so there is no trace to show.")
    return _last_trace


def _note_trace(series: CheckSeries, results: list[JudgedCheck]) -> None:
    """A check that passes later in the same series does not hide a failure's trace."""
    global _last_trace
    failures = [(result.blocked_by or result).judgement.run for result in results if result.judgement.wrong]
    series.failure = next(filter(None, failures), series.failure)
    if run := series.failure or results[-1].judgement.run:
        _last_trace = run.trace


def _remember(series: CheckSeries, results: list[JudgedCheck], names: list[str]) -> None:
    judging = series.judging
    folder, exercise = notebook_folder(), judging.exercise
    statuses = progress.record(folder, exercise, {result.check.id: result.status for result in results})
    # The other passes on record may have been earned by an earlier version of the answer.
    if set(statuses.values()) == {"passed"} and names and not series.verified:
        series.verified = True
        if all(result.status == "passed" for result in judging.results()):
            held_as = exercise.name if exercise.name in names else names[0]
            saved.save(folder, exercise, shell().history_manager.input_hist_raw, held_as)


def _series_for(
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
