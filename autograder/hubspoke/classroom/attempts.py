"""Each file of a download as an attempt at a lesson, and which lessons the download is for."""

import hashlib
import json
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hubspoke.classroom.download import DownloadedFile
from hubspoke.classroom.folder import Course
from hubspoke.classroom.layouts import Sender
from hubspoke.classroom.people import plain
from hubspoke.classroom.versions import Usability, Version, read_version
from hubspoke.course.errors import CommandError
from hubspoke.marking.notebook_file import MAX_BYTES, Unreadable

NOT_A_NOTEBOOK = "It is not a notebook."
Records = dict[str, dict[str, dict[str, Any]]]  # of earlier collections, by lesson and student


@dataclass(frozen=True)
class SentFile:
    entry: DownloadedFile
    sender: Sender
    version: Version
    digest: str  # of what would be graded; empty if that cannot be read

    @property
    def may_be_work(self) -> bool:
        """False for the notes and other files that come beside a notebook."""
        return bool(self.version.lesson) or self.entry.path.suffix.lower() in (".ipynb", ".zip")

    def names(self, lesson: str) -> bool:
        return plain(lesson) in plain(str(self.entry.path))


def content(entry: DownloadedFile) -> bytes:
    """What makes a notebook too large to grade is its outputs, which earn nothing."""
    data = entry.read()
    if len(data) > MAX_BYTES:
        with suppress(ValueError, RecursionError, LookupError, TypeError, AttributeError):
            notebook = json.loads(data)
            notebook["metadata"].pop("widgets", None)
            for cell in notebook["cells"]:
                cell.pop("attachments", None)
                cell.get("outputs", []).clear()
            return json.dumps(notebook).encode()
    return data


def attempts(course: Course, senders: dict[DownloadedFile, list[Sender]]) -> Iterator[SentFile]:
    with tempfile.TemporaryDirectory() as scratch:
        for entry, group in senders.items():
            version, digest = _read(course, entry, Path(scratch, "notebook"))
            yield from (
                SentFile(entry, sender, replace(version, upload=sender.upload), digest) for sender in group
            )


def _read(course: Course, entry: DownloadedFile, scratch: Path) -> tuple[Version, str]:
    name = str(entry.path)
    try:
        data = content(entry)
    except Unreadable as error:
        return Version(name, entry.modified, fault=str(error)), ""
    digest = hashlib.sha256(data).hexdigest()
    is_called_one = entry.path.suffix.lower() == ".ipynb"
    if is_called_one or b'"cells"' in data:
        scratch.write_bytes(data)
        version = read_version(course, scratch, name, entry.modified)
        scratch.unlink()  # writing over a file waits for the disk
        if version.lesson or is_called_one:
            return version, digest
    fault = "The zip is empty, damaged or cut short." if name.lower().endswith(".zip") else NOT_A_NOTEBOOK
    return Version(name, entry.modified, fault=fault), digest


def lessons_of(found: list[SentFile], records: Records) -> list[str]:
    """The lessons that were asked for. A student may upload any other too, and that must change no mark.

    They are those that most students worked on. Where students hand in whole folders, that includes every
    earlier lesson, so a lesson that is here already counts only if this is its own download again.
    """
    best = max((attempt.version.kind for attempt in found), default=Usability.UNREADABLE)
    if best is Usability.UNREADABLE:
        return []
    voters = {
        (attempt.version.lesson, attempt.sender.identity or attempt.sender.name)
        for attempt in found
        if attempt.version.kind is best
    }
    votes = Counter(lesson for lesson, _ in voters)
    common = sorted(lesson for lesson, count in votes.items() if 2 * count > max(votes.values()))
    ours = [lesson for lesson in common if lesson in records]
    if current := [name for name in ours if not records[name] or _seen_before(found, records[name].values())]:
        return current
    if len(ours) > 1 and any(attempt.sender.platform for attempt in found):
        raise CommandError(
            f"Nothing was collected, because the download could be for any of {', '.join(ours)}. "
            "Say which with --lessons."
        )
    return ours or common


def _seen_before(found: list[SentFile], records: Iterable[dict[str, Any]]) -> bool:
    sources = {record.get("source") for record in records if record.get("platform")}
    return any(attempt.sender.source in sources for attempt in found)
