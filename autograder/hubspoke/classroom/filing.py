"""Where each collected file goes: submitted/, superseded/ or unmatched/, with a note of every choice."""

import hashlib
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from datetime import UTC
from enum import Enum
from pathlib import Path, PurePosixPath
from typing import Any

from hubspoke.classroom.attempts import SentFile, content
from hubspoke.classroom.download import DownloadedFile
from hubspoke.classroom.folder import Course, read_record, write_record
from hubspoke.classroom.hand_ins import NOT_COLLECTED, SECRET, TIMESTAMP, HandIn
from hubspoke.classroom.layouts import LAYOUTS, Sender
from hubspoke.classroom.versions import SPARE, Version, worth_grading
from hubspoke.marking.notebook_file import MAX_BYTES, Unreadable
from hubspoke.whole_file import write_whole

UNMATCHED = "unmatched"  # the folder of files that could be given to nobody, until the instructor places them


class Filed(Enum):
    TAKEN = "taken"
    UNCHANGED = "unchanged"
    PASSED_OVER = "passed over"


def file_attempts(
    hand_in: HandIn, attempts: list[SentFile], labels: dict[PurePosixPath, DownloadedFile], notes: list[str]
) -> tuple[Filed, list[str]]:
    """Returns what happened, and the notes that are new. Whatever is not graded is kept under superseded/."""
    attempts = [replace(each, version=each.version.as_lesson(hand_in.assignment)) for each in attempts]
    chosen = _choose(attempts)
    first, record = chosen[0], dict(hand_in.collected)
    passed_over = [each for each in attempts if each not in chosen]
    notes = [*filter(None, (_passed_over(each, first) for each in passed_over)), *notes]
    earlier_notes = record.get("notes", [])
    if _is_here(hand_in, chosen):
        outcome = Filed.UNCHANGED
        if first.sender.upload >= record.get("upload", 0) and (first.sender.platform or not record):
            record |= _record(hand_in, chosen)
    elif (here := _best_here(hand_in)) and not _replaces(first, here, hand_in):
        outcome, passed_over = Filed.PASSED_OVER, attempts
        if first.version.kind < here.kind:
            notes = [f"Kept the work that was here, and not {_name(first)}. {first.version.shortcoming}"]
    else:
        outcome, earlier_notes = Filed.TAKEN, []
        notes += _notes_on(first, here)
        record = _record(hand_in, chosen) | _kept_timestamp(hand_in)
        _take_labels(hand_in, first, labels)
        _write(hand_in, chosen)
    for attempt in passed_over:
        keep(hand_in.folder("superseded"), attempt.entry.path.name, attempt.entry)
    new_notes = [note for note in dict.fromkeys(notes) if note not in earlier_notes]
    record["notes"] = [*earlier_notes, *new_notes]
    if record != hand_in.collected:
        write_record(hand_in.record("collected"), record)
    return outcome, new_notes


def sender_record(attempt: SentFile) -> dict[str, object]:
    """What it takes to send marks and feedback back."""
    return {name: value for name, value in asdict(attempt.sender).items() if name != "ids"}


def keep(folder: Path, name: str, entry: DownloadedFile) -> str:
    """Save a copy, if it can be read. Returns the copy's name."""
    with suppress(Unreadable):
        return _keep(folder, name, content(entry))
    return ""


def safe_name(name: str) -> str:
    return re.sub(r"[^\w.-]+", "_", name, flags=re.ASCII)[-120:]


def _keep(folder: Path, name: str, data: bytes) -> str:
    """The name is of our making, which is safe and the same on a second collection."""
    path = folder / f"{hashlib.sha256(data).hexdigest()[:8]}-{safe_name(name)}"
    if not path.exists():
        write_whole(path, data)
    return path.name


def _upload(sender: Sender) -> int:
    """Tells apart a student's uploads within one download. Most platforms give only the latest."""
    return sender.upload if sender.platform and LAYOUTS[sender.platform].history else 0


def _choose(attempts: list[SentFile]) -> list[SentFile]:
    """What is worth grading in the latest upload that holds work."""
    _, upload = max((each.version.kind, _upload(each.sender)) for each in attempts)
    by_version = {each.version: each for each in attempts if _upload(each.sender) == upload}
    return [by_version[version] for version in worth_grading(by_version)]


def _places(hand_in: HandIn, chosen: list[SentFile]) -> dict[str, SentFile]:
    first, *others = chosen
    has_a_notebook = first.digest and (first.version.lesson or first.entry.path.suffix.lower() == ".ipynb")
    spares = {
        f"{SPARE}/{at}-{safe_name(each.entry.path.stem)}.ipynb": each for at, each in enumerate(others, 2)
    }
    return {f"{hand_in.assignment}.ipynb" if has_a_notebook else NOT_COLLECTED: first, **spares}


def _record(hand_in: HandIn, chosen: list[SentFile]) -> dict[str, object]:
    places = _places(hand_in, chosen)
    return sender_record(chosen[0]) | {
        "names": {place: _name(attempt) for place, attempt in places.items()},
        "digests": [attempt.digest for attempt in chosen],
    }


def _is_here(hand_in: HandIn, chosen: list[SentFile]) -> bool:
    """True too when the instructor has since mended the file by hand."""
    known = hand_in.collected.get("digests") or [hand_in.digests[path].hex() for path in hand_in.work_files]
    return bool(hand_in.work_files) and set(known) == {attempt.digest for attempt in chosen}


def _best_here(hand_in: HandIn) -> Version | None:
    return max(hand_in.candidates, key=lambda version: version.order, default=None)


def _replaces(attempt: SentFile, here: Version, hand_in: HandIn) -> bool:
    if attempt.version.kind != here.kind:
        return attempt.version.kind > here.kind
    sender, record = attempt.sender, hand_in.collected
    if sender.upload and record.get("upload") and record.get("platform", "Canvas") == sender.platform:
        return bool(sender.upload >= record["upload"])
    with suppress(Unreadable):
        if moment := hand_in.timestamp():
            return attempt.entry.modified >= moment.replace(tzinfo=UTC).timestamp()
    return attempt.entry.modified >= max(path.stat().st_mtime for path in hand_in.work_files)


def _write(hand_in: HandIn, chosen: list[SentFile]) -> None:
    """In an order that loses nothing if it is interrupted."""
    for path in hand_in.work_files:
        _keep(hand_in.folder("superseded"), path.name, path.read_bytes())
    places = {hand_in.folder() / place: attempt for place, attempt in _places(hand_in, chosen).items()}
    for path, attempt in reversed(places.items()):
        if path.name == NOT_COLLECTED:
            keep(hand_in.folder("superseded"), attempt.entry.path.name, attempt.entry)
        data = (
            f"{_name(attempt)}: {attempt.version.fault}"
            if path.name == NOT_COLLECTED
            else content(attempt.entry)
        )
        write_whole(path, data, attempt.entry.modified)
    for path in set(hand_in.work_files) - places.keys():
        path.unlink()


def _take_labels(hand_in: HandIn, attempt: SentFile, labels: dict[PurePosixPath, DownloadedFile]) -> None:
    """Only in the instructor's own folders can these be the exchange's. A time that is here always stays."""
    if attempt.sender.platform or attempt.entry.is_in_a_zip:
        return
    for name in (TIMESTAMP, SECRET):
        label, target = labels.get(attempt.entry.path.with_name(name)), hand_in.folder() / name
        if label and (name == SECRET or not target.exists()):
            with suppress(Unreadable):
                write_whole(target, label.read())


def _kept_timestamp(hand_in: HandIn) -> dict[str, str]:
    """For the report, which says so until the instructor changes the time."""
    return {"kept_timestamp": hand_in.written_time} if hand_in.written_time and hand_in.work_files else {}


def _passed_over(attempt: SentFile, first: SentFile) -> str:
    version = attempt.version
    if not attempt.may_be_work or version.code == first.version.code != "":
        return ""
    if _upload(attempt.sender) < _upload(first.sender):
        is_fuller = version.answers > first.version.answers
        return f"An earlier upload, {_name(attempt)}, has more answers than the one that counts." * is_fuller
    why = version.shortcoming or "Only the likeliest few are graded."
    return f"Took {_name(first)}, and not {_name(attempt)}. {why}"


def _notes_on(attempt: SentFile, replaced: Version | None) -> list[str]:
    notes = []
    if replaced and replaced.answers > attempt.version.answers:
        notes.append(f"The later upload {_name(attempt)} counts, but has fewer answers than the one before.")
    if attempt.version.lesson and attempt.entry.size > MAX_BYTES:
        notes.append(f"{_name(attempt)} was too large, so its outputs were left out. That costs no marks.")
    return notes


def _name(attempt: SentFile) -> str:
    """From the student's own file or folder on, so that two files with one name can be told apart."""
    parts = attempt.entry.path.parts
    own = parts[parts.index(attempt.sender.source) :]
    return "/".join(own[1:] if len(own) > 1 and not attempt.sender.time else own)


@dataclass(frozen=True)
class Refusal:
    entry: DownloadedFile
    reason: str
    sender: dict[str, object]


def record_unmatched(course: Course, seen: Iterable[DownloadedFile], refusals: list[Refusal]) -> None:
    """What an earlier download left unmatched stays listed, unless this one holds it too."""
    record, names = read_record(course.unmatched_file), {str(entry.path) for entry in seen}
    files, copies, senders = (
        {name: value for name, value in record.get(part, {}).items() if name not in names}
        for part in ("files", "copies", "senders")
    )
    for refusal in refusals:
        name = str(refusal.entry.path)
        files[name], senders[name] = refusal.reason, refusal.sender
        copies[name] = keep(course.root / UNMATCHED, name, refusal.entry)
    write_record(course.unmatched_file, {"files": files, "copies": copies, "senders": senders})


def still_unmatched(
    course: Course, found: list[HandIn]
) -> tuple[dict[str, str], dict[HandIn, dict[str, Any]]]:
    """Why each file is still not matched, and the sender of each that was placed by hand.

    A file is dealt with once it is in a student's folder, or its copy has been moved or deleted.
    """
    record = read_record(course.unmatched_file)
    if not record.get("files"):
        return {}, {}
    placed = {digest[:8]: hand_in for hand_in in found for digest in _placed_by_hand(hand_in)}
    copies = {path.name[9:]: path.name for path in (course.root / UNMATCHED).glob("*")}
    reasons, senders = {}, {}
    for name, reason in record["files"].items():
        copy = record.get("copies", {}).get(name, copies.get(safe_name(name), ""))
        if hand_in := placed.get(copy[:8]):
            senders[hand_in] = record.get("senders", {}).get(name, {})
        elif not copy or (course.root / UNMATCHED / copy).exists():
            reasons[name] = reason
    return reasons, senders


def _placed_by_hand(hand_in: HandIn) -> list[str]:
    digests = {path.name: hand_in.digests[path].hex() for path in hand_in.work_files}
    collected = hand_in.collected.get("digests", [digests.get(f"{hand_in.assignment}.ipynb")])
    return [
        digest for digest in digests.values() if digest and not (hand_in.collected and digest in collected)
    ]
