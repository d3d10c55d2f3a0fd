"""Who needs help and with what, and what the whole class should be taught again."""

from dataclasses import dataclass

from hubspoke.classroom.overview import Assignment, Overview, Tally
from hubspoke.classroom.people import Person
from hubspoke.classroom.standing import Standing

STRUGGLING = 0.4  # the share of a lesson's marks that a student must lose to be listed
WIDESPREAD = 0.2  # the share of a class that a check must stop to be taught again
TOPICS = 5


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
