"""How each check last went. One file for each exercise, so that open notebooks never overwrite each other."""

import json
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from hubspoke.course import store
from hubspoke.course.outline import Exercise, Lesson, lessons
from hubspoke.whole_file import write_whole

# How a blocked check's message begins when a person should look at the work.
MAY_HAVE_MISREAD = "The offline model may have misread your prompt, so this could not be judged."
LABELS = {"passed": "Passed", "failed": "Not yet", "not-started": "Not started", "blocked": "Blocked"}
VERDICTS = "application/vnd.hubspoke.verdicts+json"  # the type of the output that holds them in a notebook


@dataclass(frozen=True)
class Verdict:
    """The result of one check as plain data, in a notebook, in marking and in a class alike."""

    id: str
    status: str  # one of LABELS, or "held" in marking
    message: str
    points: float
    max_points: float


@dataclass(frozen=True)
class LessonProgress:
    lesson: Lesson
    statuses: dict[str, str]  # by check id

    @property
    def points(self) -> int:
        return sum(check.points for check in self.lesson.checks if self.statuses[check.id] == "passed")

    @property
    def finished(self) -> bool:
        required = (exercise for exercise in self.lesson.exercises if not exercise.optional)
        return all(self.statuses[check.id] == "passed" for each in required for check in each.checks)


def progress(folder: str | PathLike[str]) -> list[LessonProgress]:
    """For every lesson, from what `check` recorded in the notebooks of this folder."""
    return [
        LessonProgress(
            lesson, {k: v for each in lesson.exercises for k, v in statuses(Path(folder), each).items()}
        )
        for lesson in lessons()
    ]


def record(folder: Path, exercise: Exercise, latest: dict[str, str]) -> dict[str, str]:
    """Returns the status of all the exercise's checks."""
    merged = statuses(folder, exercise) | latest
    write_whole(_path(folder, exercise), json.dumps({"format": store.FORMAT, "checks": merged}, indent=1))
    return merged


def statuses(folder: Path, exercise: Exercise) -> dict[str, str]:
    try:
        data = json.loads(store.read(_path(folder, exercise)))
        recorded = {k: v for k, v in data["checks"].items() if v in LABELS and data["format"] == store.FORMAT}
    except (ValueError, LookupError, TypeError, AttributeError):  # missing or damaged
        recorded = {}
    return {check.id: recorded.get(check.id, "not-started") for check in exercise.checks}


def _path(folder: Path, exercise: Exercise) -> Path:
    return folder / store.FOLDER / "progress" / f"{exercise.name}.json"
