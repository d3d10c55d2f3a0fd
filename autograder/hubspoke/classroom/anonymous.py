"""When a platform shows the names again, what was marked under an alias passes to the student."""

from typing import Any

from hubspoke.classroom.attempts import SentFile
from hubspoke.classroom.folder import Course
from hubspoke.classroom.hand_ins import HandIn
from hubspoke.classroom.people import Person

_FOLDERS = ("submitted", "superseded", "autograded", "feedback")


def other_self(person: Person, attempts: list[SentFile], records: dict[str, dict[str, Any]]) -> str | None:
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


def reveal(course: Course, lesson: str, alias: str, student: str) -> None:
    """Marks and comments made by hand move too. An interrupted move is finished by the next collection."""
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
