"""What marking a hand-in gives."""

from dataclasses import asdict, dataclass, field, replace

from hubspoke.marking.notebook_file import Notebook, grading
from hubspoke.marking.outputs import VERDICTS, Output, stopped_output

CallRecord = dict[str, int | str]


@dataclass(frozen=True)
class Mark:
    id: str
    status: str  # passed, failed, not-started, blocked or held
    message: str
    points: float
    max_points: float

    @property
    def outputs(self) -> list[Output]:
        """For its check cell. nbgrader takes a cell's points for an error."""
        data = {"text/plain": self.message, VERDICTS: {"verdicts": [asdict(self)]}}
        shown = [{"output_type": "display_data", "data": data, "metadata": {}}]
        return shown if self.status == "passed" else [*shown, stopped_output("CheckFailed", self.status)]


@dataclass(frozen=True)
class Hold:
    """Marks that a person has to give."""

    checks: tuple[str, ...]
    line: str  # the student's
    reason: str


@dataclass(frozen=True)
class Result:
    notebook: Notebook  # as it was run, with its outputs
    marks: tuple[Mark, ...]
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


def withheld(result: Result, hold: Hold) -> Result:
    """The result with these checks left for a person to mark, but for those that carry no marks."""
    message = f"A person has to mark this. {hold.reason}\n{hold.line}".strip()
    held = {
        mark.id: replace(mark, status="held", message=message, points=0)
        for mark in result.marks
        if mark.id in hold.checks and mark.max_points
    }
    cells = [
        cell | {"outputs": held[name].outputs} if (name := grading(cell).get("grade_id")) in held else cell
        for cell in result.notebook["cells"]
    ]
    return replace(
        result,
        notebook=result.notebook | {"cells": cells},
        marks=tuple(held.get(mark.id, mark) for mark in result.marks),
        holds=(*result.holds, replace(hold, checks=tuple(held))) if held else result.holds,
    )
