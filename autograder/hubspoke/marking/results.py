"""What marking a hand-in gives."""

from dataclasses import asdict, dataclass, field, replace

from hubspoke.course.progress import VERDICTS, Verdict
from hubspoke.marking.notebook_file import Notebook, grading
from hubspoke.marking.outputs import Output, stopped_output

CallRecord = dict[str, int | str]


@dataclass(frozen=True)
class Hold:
    """Marks that a person has to give."""

    checks: tuple[str, ...]
    line: str  # the student's
    reason: str


@dataclass(frozen=True)
class MarkedHandIn:
    notebook: Notebook  # as it was run, with its outputs
    marks: tuple[Verdict, ...]
    notes: tuple[str, ...] = ()  # what a person should know, such as a cell that had to be stopped
    holds: tuple[Hold, ...] = ()
    calls: dict[str, list[CallRecord]] = field(default_factory=dict)  # those that each check's message names
    trace: tuple[CallRecord, ...] = ()  # of one run of the capstone
    questions: tuple[dict[str, str], ...] = ()  # about that run, with their answers
    student_ids: tuple[str, ...] = ()  # the values of STUDENT_ID that checks went by
    was_short_of_space: bool = False  # perhaps through another hand-in, which ran at the same time

    @property
    def score(self) -> float:
        return sum(mark.points for mark in self.marks)

    @property
    def score_at_best(self) -> float:
        """If a person gives every mark that is held."""
        held = {name for hold in self.holds for name in hold.checks}
        return self.score + sum(mark.max_points for mark in self.marks if mark.id in held)

    @property
    def max_score(self) -> float:
        return sum(mark.max_points for mark in self.marks)


def outputs_of(verdict: Verdict) -> list[Output]:
    """For its check cell. nbgrader takes a cell's points for an error."""
    data = {"text/plain": verdict.message, VERDICTS: {"verdicts": [asdict(verdict)]}}
    shown = [{"output_type": "display_data", "data": data, "metadata": {}}]
    return shown if verdict.status == "passed" else [*shown, stopped_output("CheckFailed", verdict.status)]


def withheld(result: MarkedHandIn, hold: Hold) -> MarkedHandIn:
    """The result with these checks left for a person to mark, but for those that carry no marks."""
    message = f"A person has to mark this. {hold.reason}\n{hold.line}".strip()
    held = {
        mark.id: replace(mark, status="held", message=message, points=0)
        for mark in result.marks
        if mark.id in hold.checks and mark.max_points
    }
    cells = [
        cell | {"outputs": outputs_of(held[name])}
        if (name := grading(cell).get("grade_id")) in held
        else cell
        for cell in result.notebook["cells"]
    ]
    return replace(
        result,
        notebook=result.notebook | {"cells": cells},
        marks=tuple(held.get(mark.id, mark) for mark in result.marks),
        holds=(*result.holds, replace(hold, checks=tuple(held))) if held else result.holds,
    )
