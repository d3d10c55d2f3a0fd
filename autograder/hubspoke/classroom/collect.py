"""`class collect`: file a download under submitted/. What cannot be filed is kept and listed."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hubspoke.classroom.attempts import NOT_A_NOTEBOOK, Records, SentFile, attempts, lessons_of
from hubspoke.classroom.download import DownloadedFile, open_download
from hubspoke.classroom.filing import (
    Filed,
    Refusal,
    file_attempts,
    keep,
    record_unmatched,
    sender_record,
    still_unmatched,
)
from hubspoke.classroom.folder import Course
from hubspoke.classroom.hand_ins import SECRET, TIMESTAMP, HandIn, hand_ins
from hubspoke.classroom.marks import enrolled
from hubspoke.classroom.people import Person
from hubspoke.classroom.register import Register, Unmatched
from hubspoke.classroom.senders import senders
from hubspoke.classroom.versions import Usability
from hubspoke.course.errors import CommandError

NOBODY = "Neither its name nor its folder says whose it is."
NOT_FOR = "this download is not for"
_FOLDERS = ("submitted", "superseded", "autograded", "feedback")


@dataclass
class Collection:
    lessons: list[str]
    counts: Counter[Filed] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    unmatched: dict[str, str] = field(default_factory=dict)

    @property
    def taken(self) -> int:
        return self.counts[Filed.TAKEN]

    @property
    def unchanged(self) -> int:
        return self.counts[Filed.UNCHANGED]

    def lines(self) -> list[str]:
        counts = f"Collected: {self.taken}. Already here: {self.unchanged}."
        if passed_over := self.counts[Filed.PASSED_OVER]:
            counts += f" Older or emptier than what is here, and kept under superseded/: {passed_over}."
        lines = [f"The download is for {', '.join(self.lessons)}."] if self.lessons else []
        lines += [counts, *(f"  {note}" for note in self.notes)]
        if any(NOT_FOR in note for note in (*self.notes, *self.unmatched.values())):
            lines.append("If it is for other lessons, collect it again and name them with --lessons.")
        if self.unmatched:
            lines.append(f"Not matched: {len(self.unmatched)}. Those that can be read are under unmatched/.")
        return lines + [f"  {name}: {reason}" for name, reason in self.unmatched.items()]


def collect(course: Course, path: Path, lessons: Sequence[str] = ()) -> Collection:
    """`lessons` are those that the download is for, if the instructor says so."""
    if course.root.is_relative_to(path.resolve()):
        raise CommandError(f"{path} holds the class's own folder. Put the hand-ins in a folder of their own.")
    if missing := [lesson for lesson in lessons if lesson not in course.assignments]:
        raise CommandError(f"This class does not have {', '.join(missing)}.")
    with open_download(path) as entries:
        if not entries:
            raise CommandError(f"{path} holds no files.")
        return _Collector(course, entries, path.resolve().name.removesuffix(".zip"), lessons).run()


class _Collector:
    def __init__(
        self, course: Course, entries: list[DownloadedFile], name: str, lessons: Sequence[str]
    ) -> None:
        self._course, self._entries = course, entries
        self._enrolled = enrolled(course)
        self._register = Register(self._enrolled, closed=course.settings["roster"])
        self._records: Records = {lesson: {} for lesson in course.assignments}
        for hand_in in hand_ins(course)[0]:
            self._records[hand_in.assignment][hand_in.student] = hand_in.collected
        self._labels = {entry.path: entry for entry in entries if entry.path.name in (TIMESTAMP, SECRET)}
        work = [entry for entry in entries if entry.path not in self._labels]
        named = senders(work, name, self._register, self._records)
        advice = "" if self._register.closed else " Files named after students need a roster."
        self._refusals = [Refusal(entry, NOBODY + advice, {}) for entry, group in named.items() if not group]
        self._attempts = list(attempts(course, named))
        self._is_told = bool(lessons)
        self._lessons = list(lessons) or lessons_of(self._attempts, self._records)
        self._result = Collection(self._lessons)

    def run(self) -> Collection:
        sorted_out = {person: self._by_lesson(person, group) for person, group in self._by_person().items()}
        self._enrol([person for person, (groups, _) in sorted_out.items() if groups])
        for person, (groups, unwanted) in sorted_out.items():
            notes = self._set_aside(person, unwanted, is_noted=bool(groups))
            for lesson, group in groups.items():
                hand_in = HandIn(self._course, self._revealed(person, lesson, group), lesson)
                outcome, new_notes = file_attempts(hand_in, group, self._labels, notes)
                self._result.counts[outcome] += 1
                self._result.notes += [f"{hand_in.student}/{lesson}: {note}" for note in new_notes]
                notes = []
        record_unmatched(self._course, self._entries, self._refusals)
        if self._refusals:
            remaining, _ = still_unmatched(self._course, hand_ins(self._course)[0])
            names = {str(refusal.entry.path) for refusal in self._refusals}
            self._result.unmatched = {name: why for name, why in remaining.items() if name in names}
        return self._result

    def _by_person(self) -> dict[Person, list[SentFile]]:
        by_sender = defaultdict(list)
        for attempt in self._attempts:
            sender = attempt.sender
            by_sender[sender.platform, sender.identity, sender.name].append(attempt)
        groups: dict[Person, list[SentFile]] = defaultdict(list)
        for group in by_sender.values():
            try:
                groups[self._identify(group)] += group
            except Unmatched as error:
                self._refuse([each for each in group if each.may_be_work] or group, str(error))
        for person, group in list(groups.items()):
            if len({attempt.sender.identity for attempt in group} - {""}) > 1:
                self._refuse(groups.pop(person), f"Two students are called {group[0].sender.label}.")
        return groups

    def _identify(self, group: list[SentFile]) -> Person:
        lesson = next(iter(self._lessons or self._records), "")
        person = self._register.identify(group[0].sender, lesson)
        owner = person.is_anonymous and _other_self(person, group, self._records.get(lesson, {}))
        return Person(owner) if owner else person

    def _by_lesson(
        self, person: Person, group: list[SentFile]
    ) -> tuple[dict[str, list[SentFile]], list[SentFile]]:
        """One student's attempts by the lesson that they count for, and their work on any other."""
        groups: dict[str, list[SentFile]] = defaultdict(list)
        rest: list[SentFile] = []
        for attempt in group:
            (groups[lesson] if (lesson := self._lesson(person, attempt)) else rest).append(attempt)
        if groups:
            return groups, rest
        # They handed something in, so the mark must not be the blank that means "no hand-in".
        if len(self._lessons) == 1 and self._lessons[0] in self._records:
            return {self._lessons[0]: rest}, []
        return {}, rest

    def _lesson(self, person: Person, attempt: SentFile) -> str | None:
        lesson = attempt.version.lesson
        if not lesson and attempt.may_be_work:
            expected = [each for each in self._lessons or self._records if each in self._records]
            possible = expected if attempt.sender.platform else self._records
            named = [each for each in possible if attempt.names(each)] or expected
            lesson = named[0] if len(named) == 1 else ""
        if lesson not in self._records:
            return None
        if lesson in self._lessons or not self._lessons:
            return lesson
        # The instructor's own folders may add any lesson, but replace one only from a folder of its name.
        is_new = person.id not in self._records[lesson] and attempt.version.kind in (
            Usability.WORK,
            Usability.UNREADABLE,
        )
        is_added = is_new or lesson in attempt.entry.path.parts
        return lesson if is_added and not (attempt.sender.platform or self._is_told) else None

    def _set_aside(self, person: Person, unwanted: list[SentFile], *, is_noted: bool) -> list[str]:
        """Keeps work on other lessons, and returns notes on it. Data and the like stay in the download."""
        notes = []
        for attempt in unwanted:
            version, name = attempt.version, attempt.entry.path.name
            here = self._records.get(version.lesson, {}).get(person.id, {})
            if attempt.digest in here.get("digests", ()):
                continue
            if is_noted and version.kind is Usability.WORK:
                keep(self._course.folder("superseded", version.lesson, person.id), name, attempt.entry)
                notes.append(f"{name} is the lesson {version.lesson}, which {NOT_FOR}.")
            elif not is_noted or (attempt.may_be_work and not version.lesson):
                self._refuse([attempt], self._why_unwanted(attempt))
        return notes

    def _why_unwanted(self, attempt: SentFile) -> str:
        lesson, fault = attempt.version.lesson, attempt.version.fault
        if not lesson:
            return (
                fault if fault == NOT_A_NOTEBOOK else f"{fault} Its name does not say which lesson it is for."
            )
        why = NOT_FOR if lesson in self._records else "this class does not have"
        return f"It is the lesson {lesson}, which {why}."

    def _refuse(self, group: list[SentFile], reason: str) -> None:
        self._refusals += [Refusal(attempt.entry, reason, sender_record(attempt)) for attempt in group]

    def _enrol(self, people: list[Person]) -> None:
        known = {person.id for person in self._enrolled}
        if newcomers := [person for person in people if person.id not in known]:
            # nbgrader takes longer to import than a class takes to collect.
            from hubspoke.classroom.gradebook import enrol, open_gradebook

            with open_gradebook(self._course) as gradebook:
                enrol(gradebook, newcomers)

    def _revealed(self, person: Person, lesson: str, group: list[SentFile]) -> str:
        records = self._records[lesson]
        is_new = not (person.is_anonymous or records.get(person.id))
        if is_new and (alias := _other_self(person, group, records)):
            _pass_on(self._course, lesson, alias, person.id)
            del records[alias]
        return person.id


def _other_self(person: Person, attempts: list[SentFile], records: dict[str, dict[str, Any]]) -> str | None:
    """The student under whom this upload is filed already: its alias, or for an alias its owner."""
    others = {
        student: record
        for student, record in records.items()
        if Person(student).is_anonymous != person.is_anonymous
        if record.get("platform") == attempts[0].sender.platform
    }
    # These numbers stay the same when the names are shown.
    numbers = {attempt.sender.account or attempt.sender.upload for attempt in attempts} - {0}
    digests = {attempt.digest for attempt in attempts} - {""}
    by_number = [
        each for each, record in others.items() if (record["account"] or record["upload"]) in numbers
    ]
    if len(by_number) == 1:
        return by_number[0]
    return next((each for each in by_number if digests & set(others[each]["digests"])), None)


def _pass_on(course: Course, lesson: str, alias: str, student: str) -> None:
    """When a platform shows the names again, what was marked under an alias passes to the student.

    Marks and comments made by hand move too. An interrupted move is finished by the next collection.
    """
    from hubspoke.classroom.gradebook import give_submission, open_gradebook

    with open_gradebook(course) as gradebook:
        give_submission(gradebook, lesson, alias, student)
    old, new = HandIn(course, alias, lesson), HandIn(course, student, lesson)
    steps = sorted({path.parts[-3] for path in course.settings_file.parent.glob(f"*/{alias}/{lesson}.json")})
    steps.sort(key=lambda step: step == "collected")
    moves = [(old.folder(step), new.folder(step)) for step in _FOLDERS]
    for source, target in (*moves, *((old.record(step), new.record(step)) for step in steps)):
        if source.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            source.replace(target)
            if not any(source.parent.iterdir()):
                source.parent.rmdir()
