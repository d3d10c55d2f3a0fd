"""Where one hand-in stands: its marks, whether they are final, and what a person should know."""

from dataclasses import dataclass, field
from typing import Any

from hubspoke.classroom import evidence
from hubspoke.classroom.evidence import verdicts_in
from hubspoke.classroom.folder import read_record
from hubspoke.classroom.hand_ins import TIMESTAMP, HandIn
from hubspoke.classroom.marks import Marks
from hubspoke.classroom.people import Person, plain
from hubspoke.classroom.provenance import declared_id, published_answers
from hubspoke.classroom.results import is_penalty_stale, mark_before
from hubspoke.course.progress import Verdict
from hubspoke.marking.notebook_file import Notebook, Unreadable
from hubspoke.marking.results import Hold

NOT_YET_GRADED = "It has arrived since the class was graded. Run `hubspoke class grade`."
_UNMARKED = "It needs your mark in Formgrader."


@dataclass(frozen=True)
class Standing:
    hand_in: HandIn
    person: Person
    sender: dict[str, Any]  # as the platform's download had it
    notes: list[str]
    marks: Marks | None = None
    problem: str = ""  # why it has no marks
    waiting: list[Hold] = field(default_factory=list)  # why its marks are not final
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    published: list[str] = field(default_factory=list)
    oral: list[dict[str, str]] = field(default_factory=list)

    @property
    def final(self) -> float | None:
        """The only mark that may leave the class's folder."""
        return self.marks.total if self.marks and not self.waiting else None

    @property
    def is_routine(self) -> bool:
        """Whether it waits only for a written answer to be marked, as most of a class may."""
        return [hold.reason for hold in self.waiting] == [_UNMARKED]

    @property
    def seconds_late(self) -> float:
        return self.marks.seconds_late if self.marks else 0

    @property
    def is_late(self) -> bool:
        return bool(self.seconds_late or self.sender.get("late"))


def why_not_graded(hand_in: HandIn, marks: Marks | None) -> str:
    record = read_record(hand_in.record("graded"))
    is_current = record.get("files") == hand_in.digest()
    if record.get("problem") and is_current:
        return str(record["problem"])
    if marks and hand_in.graded_notebook.exists() and (is_current or not _changed_since_graded(hand_in)):
        return ""
    try:
        hand_in.versions()
    except Unreadable as error:
        return str(error)
    return NOT_YET_GRADED


def not_graded(
    hand_in: HandIn, person: Person, sender: dict[str, Any], problem: str, earlier: Marks | None
) -> Standing:
    if earlier:
        problem += f" The gradebook still has {earlier.total:g} from an earlier hand-in."
    return Standing(hand_in, person, sender, _collecting_notes(hand_in), problem=problem)


def graded(
    hand_in: HandIn, person: Person, sender: dict[str, Any], notebook: Notebook, marks: Marks
) -> Standing:
    return Standing(
        hand_in,
        person,
        sender,
        [
            *_collecting_notes(hand_in),
            *evidence.run_notes(notebook),
            *_id_notes(person, notebook),
            *_regrading_notes(hand_in),
        ],
        marks,
        waiting=_waiting(hand_in, notebook, marks),
        verdicts=verdicts_in(notebook),
        published=published_answers(notebook, hand_in.assignment),
        oral=evidence.oral_questions(notebook),
    )


def _changed_since_graded(hand_in: HandIn) -> bool:
    """For a hand-in that nbgrader graded, which leaves no record of what it read."""
    when = hand_in.graded_notebook.stat().st_mtime
    return any(path.stat().st_ctime > when for path in hand_in.files)


def _waiting(hand_in: HandIn, notebook: Notebook, marks: Marks) -> list[Hold]:
    found = evidence.open_holds(notebook, marks)
    held = {name for hold in found for name in hold.checks}
    graded_cells = {cell["metadata"].get("nbgrader", {}).get("grade_id") for cell in notebook["cells"]}
    reasons: dict[str, list[str]] = {}
    for name, score in marks.scores.items():
        if name not in graded_cells:
            reasons.setdefault("The assignment has changed. Run `hubspoke class grade`.", []).append(name)
        elif score.waiting and score.by_hand:
            stale = (
                "Your mark is for an earlier hand-in. Change it in Formgrader, or press Resolve to keep it."
            )
            reasons.setdefault(stale, []).append(name)
        elif score.waiting and name not in held:
            reasons.setdefault(_UNMARKED, []).append(name)
    late_then = read_record(hand_in.record("graded")).get("late", marks.seconds_late)
    if late_then != marks.seconds_late or is_penalty_stale(hand_in, marks):
        reasons["Its lateness must be worked out again. Run `hubspoke class grade`."] = []
    return found + [Hold(tuple(names), "", reason) for reason, names in reasons.items()]


def _collecting_notes(hand_in: HandIn) -> list[str]:
    notes = list(hand_in.collected.get("notes", []))
    kept = hand_in.collected.get("kept_timestamp")
    if kept and kept == hand_in.written_time:
        notes.append(f"A new file took the place of the old one. Lateness still goes by {TIMESTAMP}: {kept}.")
    return notes


def _regrading_notes(hand_in: HandIn) -> list[str]:
    before = mark_before(hand_in)
    return [] if before is None else [f"The same work had {before:g} before it was graded again."]


def _id_notes(person: Person, notebook: Notebook) -> list[str]:
    email = person.email or ""
    ids = (
        person.id,
        person.lms_user_id,
        person.login,
        person.number,
        person.github,
        email,
        email.partition("@")[0],
    )
    declared = declared_id(notebook)
    if not declared or person.is_anonymous or plain(declared) in {plain(each) for each in ids if each}:
        return []
    return [f"Its STUDENT_ID is “{declared[:100]}”, which is not this student's id."]
