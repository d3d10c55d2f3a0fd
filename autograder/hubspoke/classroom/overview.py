"""What the class report shows: each lesson's results, who needs help, and what to teach again."""

import statistics
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from hubspoke.classroom import standing
from hubspoke.classroom.feedback import read_graded, refresh_feedback
from hubspoke.classroom.filing import still_unmatched
from hubspoke.classroom.folder import Course
from hubspoke.classroom.hand_ins import STRAY, hand_ins
from hubspoke.classroom.marks import enrolled, most_marks, read_marks
from hubspoke.classroom.people import Person, plain
from hubspoke.classroom.provenance import matching
from hubspoke.classroom.standing import Standing
from hubspoke.course.outline import Check, Lesson, lesson_named
from hubspoke.course.progress import Verdict
from hubspoke.marking.notebook_file import Notebook, grading, new_cell

BANDS = 10
MESSAGE_CHARS = 400
STRUGGLING = 0.4  # the share of a lesson's marks that a student must lose to be listed
WIDESPREAD = 0.2  # the share of a class that a check must stop to be taught again
TOPICS = 5


@dataclass
class Tally:
    """How the class did on one check."""

    check: Check
    statuses: Counter[str] = field(default_factory=Counter)
    caught: list[Person] = field(default_factory=list)  # those who failed it, not those blocked from it
    messages: Counter[str] = field(default_factory=Counter)

    def add(self, person: Person, verdict: Verdict) -> None:
        self.statuses["blocked" if verdict.status == "held" else verdict.status] += 1
        if verdict.status == "failed":
            self.caught.append(person)
            self.messages[verdict.message[:MESSAGE_CHARS]] += 1


@dataclass(frozen=True)
class Assignment:
    lesson: Lesson
    out_of: float
    standings: dict[str, Standing]  # by student
    matches: list[tuple[list[str], list[str]]]  # students, and the answers that they share

    @cached_property
    def graded(self) -> list[Standing]:
        return [each for each in self.standings.values() if each.marks]

    @cached_property
    def totals(self) -> list[float]:
        return [each.marks.total for each in self.graded if each.marks]

    @cached_property
    def is_anonymous(self) -> bool:
        return any(each.person.is_anonymous for each in self.standings.values())

    @property
    def median(self) -> float:
        return statistics.median(self.totals)

    @cached_property
    def spread(self) -> list[int]:
        """How many students are in each tenth of the marks. Full marks have a band of their own."""
        counts = Counter(min(int(total * BANDS / (self.out_of or 1)), BANDS) for total in self.totals)
        return [counts[band] for band in range(BANDS + 1)]

    @cached_property
    def tallies(self) -> dict[str, Tally]:
        """By check, with those that the instructor added."""
        known = {check.id: check for check in self.lesson.checks}
        tallies: dict[str, Tally] = {}
        for each in self.graded:
            for name, verdict in each.verdicts.items():
                tallies.setdefault(name, Tally(known.get(name) or Check(name, 0, name))).add(
                    each.person, verdict
                )
        return {name: tallies[name] for name in (*known, *tallies) if name in tallies}

    def is_missing(self, person: Person) -> bool:
        """While the names are hidden, nobody can tell."""
        return not (person.id in self.standings or person.is_anonymous or self.is_anonymous)


@dataclass(frozen=True)
class Overview:
    people: dict[str, Person]  # by id, in order of name
    assignments: list[Assignment]
    unplaced: dict[str, str]  # files that belong to no hand-in, and why

    @property
    def standings(self) -> list[Standing]:
        return [each for assignment in self.assignments for each in assignment.standings.values()]

    def standings_of(self, person: Person) -> list[Standing]:
        return [each.standings[person.id] for each in self.assignments if person.id in each.standings]

    def named(self, students: list[str]) -> list[Person]:
        return [self.people[student] for student in students]


def overview(course: Course) -> Overview:
    """It also brings each feedback page up to date with the marks and comments made by hand."""
    found, strays = hand_ins(course)
    everyone = {each.student: Person(each.student) for each in found} | {
        each.id: each for each in enrolled(course)
    }
    people = {each.id: each for each in sorted(everyone.values(), key=_by_name)}
    places = {student: place for place, student in enumerate(people)}
    unmatched, placed = still_unmatched(course, found)
    assignments = []
    for name in course.assignments:
        marks, standings, sources = read_marks(course, name), {}, {}
        for hand_in in sorted(
            (each for each in found if each.assignment == name), key=lambda each: places[each.student]
        ):
            student, own = hand_in.student, marks.get(hand_in.student)
            who = (hand_in, people[student], placed.get(hand_in) or hand_in.collected)
            if (problem := standing.why_not_graded(hand_in, own)) or not own:
                standings[student] = standing.not_graded(*who, problem, own)
                continue
            notebook = read_graded(hand_in)
            refresh_feedback(hand_in, notebook, own)
            standings[student], sources[student] = (
                standing.graded(*who, notebook, own),
                _without_outputs(notebook),
            )
        assignments.append(
            Assignment(lesson_named(name), most_marks(course, name), standings, matching(sources, name))
        )
    return Overview(people, assignments, unmatched | {path.as_posix(): STRAY for path in strays})


def _by_name(person: Person) -> tuple[bool, str, str, str]:
    return (
        person.is_anonymous,
        plain(person.last_name or person.id),
        plain(person.first_name or ""),
        person.id,
    )


def _without_outputs(notebook: Notebook) -> Notebook:
    cells = [
        new_cell(cell["cell_type"], cell["source"], metadata={"nbgrader": grading(cell)})
        for cell in notebook["cells"]
    ]
    return {"cells": cells}


@dataclass(frozen=True)
class Need:
    assignment: Assignment
    standing: Standing | None  # None if nothing was handed in
    lost: float = 1
    failed: tuple[str, ...] = ()  # the titles of checks
    not_started: tuple[str, ...] = ()  # the names of exercises
    message: str = ""  # of the first failure


@dataclass(frozen=True)
class SharedDifficulty:
    assignment: Assignment
    tally: Tally
    exercise: str
    not_started: int

    @property
    def share(self) -> float:
        return (len(self.tally.caught) + self.not_started) / len(self.assignment.graded)


def who_needs_help(overview: Overview) -> list[tuple[Person, list[Need]]]:
    """Those who are furthest behind come first."""
    students = sum(not person.is_anonymous for person in overview.people.values())
    found = []
    for person in overview.people.values():
        needs = [
            _need(assignment, person, students) for assignment in overview.assignments if assignment.out_of
        ]
        if real := [need for need in needs if need]:
            found.append((person, real))
    return sorted(found, key=lambda row: -sum(need.lost for need in row[1]))


def teach_again(overview: Overview) -> list[SharedDifficulty]:
    topics = []
    for assignment in overview.assignments:
        # An exercise that was not started counts once, however many checks it has.
        firsts = {each.checks[0].id: each.name for each in assignment.lesson.exercises if each.checks}
        for name, tally in assignment.tallies.items():
            not_started = tally.statuses["not-started"] if name in firsts else 0
            topics.append(SharedDifficulty(assignment, tally, firsts.get(name, ""), not_started))
    return sorted((each for each in topics if each.share >= WIDESPREAD), key=lambda each: -each.share)[
        :TOPICS
    ]


def _need(assignment: Assignment, person: Person, students: int) -> Need | None:
    if assignment.is_missing(person):  # which says little until half the class has handed it in
        return Need(assignment, None) if 2 * len(assignment.standings) >= students else None
    standing = assignment.standings.get(person.id)
    if not (standing and standing.marks):
        return None
    undecided = {name for hold in standing.waiting for name in hold.checks}
    scores = {name: score for name, score in standing.marks.scores.items() if name not in undecided}
    short = {name: score.max_points - score.points for name, score in scores.items()}
    lost = sum(short.values()) / (sum(score.max_points for score in scores.values()) or 1)
    if lost < STRUGGLING:
        return None
    missed = {name: each for name, each in standing.verdicts.items() if short.get(name, 0) > 0}
    failed = [name for name, each in missed.items() if each.status == "failed"]
    not_started = [
        exercise.name
        for exercise in assignment.lesson.exercises
        if any(check.id in missed and missed[check.id].status == "not-started" for check in exercise.checks)
    ]
    titles = tuple(assignment.tallies[name].check.title for name in failed)
    return Need(
        assignment, standing, lost, titles, tuple(not_started), missed[failed[0]].message if failed else ""
    )
