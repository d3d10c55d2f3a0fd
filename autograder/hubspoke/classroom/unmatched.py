"""The files that `class collect` could give to nobody, until the instructor places them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from hubspoke.classroom.download import DownloadedFile
from hubspoke.classroom.filing import keep, safe_name
from hubspoke.classroom.folder import Course, read_record, write_record
from hubspoke.classroom.hand_ins import HandIn

FOLDER = "unmatched"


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
        copies[name] = keep(course.root / FOLDER, name, refusal.entry)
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
    copies = {path.name[9:]: path.name for path in (course.root / FOLDER).glob("*")}
    reasons, senders = {}, {}
    for name, reason in record["files"].items():
        copy = record.get("copies", {}).get(name, copies.get(safe_name(name), ""))
        if hand_in := placed.get(copy[:8]):
            senders[hand_in] = record.get("senders", {}).get(name, {})
        elif not copy or (course.root / FOLDER / copy).exists():
            reasons[name] = reason
    return reasons, senders


def _placed_by_hand(hand_in: HandIn) -> list[str]:
    digests = {path.name: hand_in.digests[path].hex() for path in hand_in.work_files}
    collected = hand_in.collected.get("digests", [digests.get(f"{hand_in.assignment}.ipynb")])
    return [
        digest for digest in digests.values() if digest and not (hand_in.collected and digest in collected)
    ]
