"""The lessons, their exercises and their checks, read from one TOML file per lesson."""

import tomllib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from hubspoke.course import paths
from hubspoke.course.errors import UnknownName

CAPSTONE = "09_capstone"
COORDINATOR = "coordinator"
FILE = "outline.toml"


class OutlineError(ValueError):
    """A lesson's TOML file is wrong."""


@dataclass(frozen=True)
class Objective:
    """Something that the course sets out to teach. Every question names one."""

    id: str
    title: str
    lesson: str


@dataclass(frozen=True)
class Check:
    id: str
    points: int
    title: str
    objective: str | None = None


@dataclass(frozen=True)
class Exercise:
    name: str
    lesson: str
    hints: tuple[str, ...]
    checks: tuple[Check, ...]
    optional: bool = False  # it keeps its points, but the lesson is finished without it

    @property
    def points(self) -> int:
        return sum(check.points for check in self.checks)


@dataclass(frozen=True)
class Step:
    """An unmarked part of a larger exercise. Its name may repeat elsewhere; its key may not."""

    name: str
    lesson: str
    hints: tuple[str, ...]
    key: str | None = None


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    part: int
    minutes: int
    summary: str
    exercises: tuple[Exercise, ...] = ()
    steps: tuple[Step, ...] = ()
    objectives: tuple[Objective, ...] = ()

    @property
    def checks(self) -> tuple[Check, ...]:
        return tuple(check for exercise in self.exercises for check in exercise.checks)

    @property
    def points(self) -> int:
        return sum(exercise.points for exercise in self.exercises)


@cache
def lessons() -> tuple[Lesson, ...]:
    found = tuple(_read(name, path) for name, path in paths.lesson_files(FILE).items())
    # An exercise's name becomes a file name, and some file systems ignore case.
    _refuse_repeats("exercise name", (e.name.casefold() for each in found for e in each.exercises))
    _refuse_repeats("check id", (check.id for each in found for check in each.checks))
    _refuse_repeats("step key", (step.key for each in found for step in each.steps if step.key))
    _refuse_repeats("objective id", (objective.id for each in found for objective in each.objectives))
    return found


def objectives() -> dict[str, Objective]:
    return {objective.id: objective for each in lessons() for objective in each.objectives}


def exercises() -> dict[str, Exercise]:
    return {exercise.name: exercise for each in lessons() for exercise in each.exercises}


def lesson_named(name: str) -> Lesson:
    known = {each.name: each for each in lessons()}
    if name not in known:
        raise unknown("lesson", name, known)
    return known[name]


def exercise_named(name: str) -> Exercise:
    known = exercises()
    if name not in known:
        raise unknown("exercise", name, known)
    return known[name]


def exercise_with_check(check_id: str) -> Exercise:
    known = {check.id: exercise for exercise in exercises().values() for check in exercise.checks}
    if check_id not in known:
        raise unknown("check", check_id, known)
    return known[check_id]


def unknown(kind: str, name: object, known: Iterable[str]) -> UnknownName:
    names = list(dict.fromkeys(known))
    close = get_close_matches(str(name), names, n=3)
    offer = f"Did you mean {' or '.join(map(repr, close))}?" if close else f"There are: {', '.join(names)}."
    return UnknownName(f"The course has no {kind} called {name!r}. {offer}")


def _read(name: str, path: Path) -> Lesson:
    try:
        data = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        taught = tuple(Objective(lesson=name, **each) for each in data.pop("objectives", ()))
        implied = {"objective": taught[0].id} if len(taught) == 1 else {}
        marked = tuple(
            Exercise(
                each["name"],
                name,
                tuple(each["hints"]),
                tuple(Check(**implied | c) for c in each["checks"]),
                each.get("optional", False),
            )
            for each in data.pop("exercises", ())
        )
        steps = tuple(
            Step(each["name"], name, tuple(each["hints"]), each.get("key")) for each in data.pop("steps", ())
        )
        return Lesson(name, exercises=marked, steps=steps, objectives=taught, **data)
    except KeyError as error:
        raise OutlineError(f"{path.parent.name}/{FILE} lacks the key {error}.") from None
    except (TypeError, tomllib.TOMLDecodeError) as error:
        raise OutlineError(f"{path.parent.name}/{FILE} cannot be read: {error}") from None


def _refuse_repeats(kind: str, names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise OutlineError(f"The {kind} {name!r} is used {count} times in the course.")
