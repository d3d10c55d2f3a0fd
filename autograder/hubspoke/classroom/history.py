"""Whether a hand-in is being graded again or is new work, and what a regrade did to its mark."""

from hubspoke.classroom.fingerprint import digest
from hubspoke.classroom.folder import read_record, write_record
from hubspoke.classroom.hand_ins import HandIn
from hubspoke.classroom.marks import Marks, read_marks


def marks_for_this_work(hand_in: HandIn) -> Marks | None:
    """What the gradebook has, unless that is for work which the student has since replaced."""
    history = read_record(hand_in.record("history"))
    # hubspoke 0.1.0 kept no history.
    is_same = history["work"] == _work(hand_in) if history else _files_are_as_graded(hand_in)
    return (
        read_marks(hand_in.course, hand_in.assignment, hand_in.student).get(hand_in.student)
        if is_same
        else None
    )


def remember(hand_in: HandIn, earlier: Marks | None, marks: Marks) -> None:
    history = read_record(hand_in.record("history"))
    before = None
    if earlier:
        # The gradebook no longer has the points of a test that was removed.
        removed = (points for name, points in history.get("points", {}).items() if name not in earlier.scores)
        total = earlier.total + sum(removed)
        before = history.get("before") if total == marks.total else total
    if history != (now := {"work": _work(hand_in), "points": _points(marks), "before": before}):
        write_record(hand_in.record("history"), now)


def mark_before(hand_in: HandIn) -> float | None:
    """What the same work had until a regrade changed it."""
    return read_record(hand_in.record("history")).get("before")


def is_penalty_stale(hand_in: HandIn, marks: Marks) -> bool:
    """nbgrader works out a late penalty from the points, and not again when you mark by hand."""
    if not marks.is_penalised:
        return False
    return bool(read_record(hand_in.record("history")).get("points", _points(marks)) != _points(marks))


def _points(marks: Marks) -> dict[str, float]:
    return {name: score.points for name, score in marks.scores.items()}


def _work(hand_in: HandIn) -> str:
    """Running a notebook again, or changing its timestamp, does not make it new work."""
    return digest(*sorted({version.code for version in hand_in.candidates if version.lesson}))


def _files_are_as_graded(hand_in: HandIn) -> bool:
    return read_record(hand_in.record("graded")).get("files") == hand_in.digest()
