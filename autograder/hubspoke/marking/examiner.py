"""In the judge: taking one hand-in through its cells and its checks."""

from contextlib import ExitStack, suppress
from dataclasses import replace

from hubspoke.checks.framework.attempt import seed_for
from hubspoke.checks.framework.judging import Judging
from hubspoke.checks.framework.mistake import OurFault
from hubspoke.checks.framework.proxy import NeedsOneProcess
from hubspoke.checks.verdicts import verdict_of
from hubspoke.course import outline
from hubspoke.course.errors import UnknownName
from hubspoke.course.outline import CAPSTONE, COORDINATOR, Exercise
from hubspoke.marking import holds, marks, oral
from hubspoke.marking.calls import calls_named, trace_records
from hubspoke.marking.check_cells import CheckCall, read_check_cell
from hubspoke.marking.marks import Checked, Outcomes
from hubspoke.marking.messages import Error, Finished, Judged
from hubspoke.marking.notebook_file import Notebook, Unreadable, is_check, new_cell
from hubspoke.marking.processes import RunnerError
from hubspoke.marking.remote import UNDEFINED, RemoteVariables
from hubspoke.marking.repair import SKIP
from hubspoke.marking.results import MarkedHandIn
from hubspoke.marking.session import OutOfTime, Session
from hubspoke.marking.watch import DidNotFinish

GUARD = 'Code that should run only as a program belongs under `if __name__ == "__main__":`.'


class Examiner:
    def __init__(self, session: Session, undo: ExitStack) -> None:
        self._session = session
        self._variables = RemoteVariables(session, undo)
        self._judgings: dict[tuple[str, Exercise], Judging] = {}  # until the next cell runs

    def notebook(self, notebook: Notebook) -> MarkedHandIn:
        """A cell that has to be stopped is left out, and the rest run without it."""
        outcomes: Outcomes = {}
        with suppress(OutOfTime):
            for place, cell in enumerate(notebook["cells"]):
                if cell["cell_type"] != "code" or SKIP in cell["metadata"].get("tags", []):
                    continue
                if is_check(cell):
                    outcomes[place] = self._check_cell(cell["source"])
                elif cell["source"].strip():
                    outcomes[place] = self._cell(cell["source"])
        result = holds.applied(marks.result(notebook, outcomes), outcomes, self._session)
        ids = tuple(str(each) for each in self._variables.read.get("STUDENT_ID", ()))
        traces = self._variables.traces if notebook["metadata"]["hubspoke"]["lesson"] == CAPSTONE else []
        if trace := oral.fullest(traces):
            result = replace(result, trace=trace_records(trace), questions=oral.questions(trace))
        return replace(result, student_ids=ids)

    def script(self, path: str, source: str, seed: int) -> MarkedHandIn:
        """Raises Unreadable if importing it does not give a coordinator."""
        try:
            imported = self._session.run(("import_script", path, source))
        except DidNotFinish as stop:
            raise Unreadable(f"While it was being imported, the file {stop}. {GUARD}") from None
        for error in (output for output in imported.outputs if isinstance(output, Error)):
            advice = "" if error.ename in marks.SYNTAX_ERRORS else GUARD
            raise Unreadable(f"Importing the file raised {error.ename}: {error.evalue}\n{advice}".strip())
        checks = outline.exercise_named(COORDINATOR).checks
        outcomes: Outcomes = {}
        with suppress(OutOfTime):
            for place, check in enumerate(checks):
                outcomes[place] = checked = self._check(CheckCall(COORDINATOR, check.id, seed))
                if checked.status == marks.UNDEFINED:
                    raise Unreadable(f"The file does not define `{COORDINATOR}(topic, client)`.")
        labels = [
            {"nbgrader": {"grade": True, "grade_id": each.id, "points": each.points}} for each in checks
        ]
        return marks.result({"cells": [new_cell("code", "", "", label) for label in labels]}, outcomes)

    def _cell(self, source: str) -> Finished | str:
        self._judgings.clear()
        try:
            return self._session.run(("run_cell", source))
        except DidNotFinish as stop:
            return str(stop)

    def _check_cell(self, source: str) -> Checked:
        """The first part that does not pass, or else the first."""
        calls, test = read_check_cell(source)
        parts = [*([self._own_test(test)] if test else []), *map(self._check, calls)]
        if not parts:
            return Checked("passed", "Passed.")
        first = next((part for part in parts if part.status != "passed"), parts[-1])
        return replace(first, is_shared=any(part.is_shared for part in parts))

    def _own_test(self, source: str) -> Checked:
        self._judgings.clear()
        try:
            finished = self._session.ask(("run_test", source), Finished, self._session.limits.check_seconds)
        except DidNotFinish as stop:
            return Checked("failed", marks.stopped("Your code", stop))
        error = marks.error_in(finished)
        return Checked("failed" if error else "passed", error or "Passed.", is_shared=True)

    def _check(self, call: CheckCall) -> Checked:
        try:
            exercise = (
                outline.exercise_with_check(call.check_id)
                if call.check_id
                else outline.exercise_named(call.name)
            )
        except UnknownName:
            reason = f"This version of hubspoke has no check `{call.check_id or call.name}`."
            return Checked(marks.UNJUDGED, reason)
        try:
            if (call.name, exercise) not in self._judgings:
                if (answer := self._variables.get(call.name, UNDEFINED)) is UNDEFINED:
                    return Checked(marks.UNDEFINED, "", call.name)
                self._judgings[call.name, exercise] = Judging(answer, exercise, self._variables, call.key)
            wanted = [check.id for check in exercise.checks if call.check_id in (None, check.id)]
            found = [self._verdict(call, exercise, check_id) for check_id in wanted]
        except DidNotFinish as stop:
            return Checked("failed", marks.stopped(f"`{call.name}`", stop), call.name)
        return next((each for each in found if each.status != "passed"), found[0])

    def _verdict(self, call: CheckCall, exercise: Exercise, check_id: str) -> Checked:
        judging, seed = self._judgings[call.name, exercise], seed_for(exercise, call.seed)
        try:
            (result,) = judging.results(check_id, seed)
        except NeedsOneProcess:
            order = ("judge", call.name, check_id, seed)
            said = self._session.ask(order, Judged, self._session.limits.check_seconds)
            return Checked(said.status, said.message, call.name, is_shared=True)
        verdict, mistake = verdict_of(result), result.judgement.mistake
        if mistake and isinstance(
            mistake.__cause__, DidNotFinish | RunnerError
        ):  # met while a judge was at work
            raise mistake.__cause__
        status = marks.UNJUDGED if isinstance(mistake, OurFault) else verdict.status
        calls = calls_named(result.judgement) if not result.blocked_by else []
        return Checked(status, verdict.message, call.name, not callable(judging.answer), calls=calls)
