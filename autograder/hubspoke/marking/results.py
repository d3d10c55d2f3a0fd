"""What marking a hand-in gives."""

from dataclasses import dataclass

from hubspoke.marking.notebook_file import Notebook


@dataclass(frozen=True)
class Mark:
    id: str
    status: str  # passed, failed, not-started or blocked
    message: str
    points: float
    max_points: float


@dataclass(frozen=True)
class Result:
    notebook: Notebook  # as it was run, with its outputs
    marks: tuple[Mark, ...]
    notes: tuple[str, ...]  # what a person should know, such as a cell that had to be stopped

    @property
    def score(self) -> float:
        return sum(mark.points for mark in self.marks)

    @property
    def max_score(self) -> float:
        return sum(mark.max_points for mark in self.marks)
