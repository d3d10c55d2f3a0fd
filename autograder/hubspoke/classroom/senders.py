"""Work out who handed in each file of a download.

One level of the download names the students. Folders above it only wrap them. All below it is the students'
own, and is never believed, since a student can call a file or a folder anything.
"""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from pathlib import PurePosixPath

import yaml

from hubspoke.classroom.download import DownloadedFile
from hubspoke.classroom.layouts import LAYOUTS, Sender, shared_title
from hubspoke.classroom.register import Register
from hubspoke.classroom.versions import owners_words
from hubspoke.course.errors import CommandError
from hubspoke.decoding import TEXT_LOADER
from hubspoke.marking.notebook_file import Unreadable

Files = list[
    tuple[tuple[str, ...], DownloadedFile]
]  # each with its path from the folder that is being looked at
Found = dict[DownloadedFile, list[Sender]]  # several for a group's work, and none when nothing says


def senders(entries: list[DownloadedFile], name: str, register: Register, lessons: Collection[str]) -> Found:
    """The senders of every file but the platform's own. `name` is the download's."""
    files = [
        ((*(part for part in entry.path.parent.parts if part not in lessons), entry.path.name), entry)
        for entry in entries
    ]
    climbing: Found = {entry: [] for parts, entry in files if ".." in parts}
    return climbing | _SenderFinder(register).folder(
        name, [each for each in files if each[1] not in climbing]
    )


class _SenderFinder:
    def __init__(self, register: Register) -> None:
        self._register = register

    def folder(self, name: str, files: Files) -> Found:
        children = _children(files)
        by_platform = self._by_platform(name, children)
        named = self._by_roster(children) | by_platform
        folders = {child: inside for child, inside in children.items() if _holds_a_notebook(inside)}
        wrappers = folders if not named and self._are_wrappers(folders) else {}
        platforms = {sender.platform for each in by_platform.values() for sender in each}
        own = {file for platform in platforms for file in LAYOUTS[platform].own}
        found: Found = {}
        for child, inside in children.items():
            if child in wrappers:
                found |= self.folder(_stem(child), inside)
            elif child not in own:
                unknown = [Sender(child, name=_stem(child))] if child in folders else []
                found |= {entry: named.get(child, unknown) for _, entry in inside}
        return found

    def _by_platform(self, folder: str, children: dict[str, Files]) -> dict[str, list[Sender]]:
        """Of two layouts that fit a name, the one that fits most names and tells most apart wins."""
        names = {child: _stem(child) for child in children}
        readings = [
            (layout, layout.senders(set(names.values()), folder, self._register.knows))
            for layout in LAYOUTS.values()
        ]
        readings.sort(key=lambda pair: (-len(pair[1]), -len({each.identity for each in pair[1].values()})))
        found: dict[str, list[Sender]] = {}
        for layout, read in readings:
            index = _read_index(children.get(layout.index)) if layout.index and read else {}
            for child, name in names.items():
                if name in read and child not in found:
                    sender = replace(read[name], source=child)
                    found[child] = _submitters(sender, index.get(name)) if layout.index else [sender]
        return found

    def _by_roster(self, children: dict[str, Files]) -> dict[str, list[Sender]]:
        """Names such as aq1, aq1.ipynb, aq1_capstone.ipynb and, among others like it, lesson-3-aq1."""
        closed = self._register.closed
        stems = {child: _stem(child).removesuffix(".ipynb") for child in children}
        work = [stems[child] for child, files in children.items() if any(_is_work(each) for _, each in files)]
        titles = (
            [shared_title(work, separator) for separator in "-_ "] if closed and len(set(work)) > 1 else []
        )
        found = {}
        for child, stem in stems.items():
            is_file = not children[child][0][0] or (closed and child != _stem(child))
            starts = [stem[: gap.start()] for gap in re.finditer("_", stem) if is_file]
            readings = [stem, *reversed(starts), *(stem.removeprefix(title) for title in titles)]
            if known := next(
                filter(self._register.knows, (Sender(child, name=each) for each in readings)), None
            ):
                found[child] = [known]
        return found

    def _are_wrappers(self, folders: dict[str, Files]) -> bool:
        if len(folders) != 1:  # such as a download for each section of the class
            return all(self._students_in(name, files) > 1 for name, files in folders.items())
        ((name, files),) = folders.items()
        children = _children(files)
        if any(map(_holds_a_notebook, children.values())) or self._students_in(name, files):
            return True
        words = {owners_words(child) for child in children if child.lower().endswith(".ipynb")}
        return bool(self._by_roster(children)) or len(words - {""}) > 1

    def _students_in(self, name: str, files: Files) -> int:
        found = self._by_platform(_stem(name), _children(files))
        return len({sender.identity for each in found.values() for sender in each})


def _children(files: Files) -> dict[str, Files]:
    children = defaultdict(list)
    for parts, entry in files:
        children[parts[0]].append((parts[1:], entry))
    return children


def _holds_a_notebook(files: Files) -> bool:
    return any(parts and _is_work(entry) for parts, entry in files)


def _is_work(entry: DownloadedFile) -> bool:
    return ".ipynb" in entry.path.name.lower()


def _stem(name: str) -> str:
    return PurePosixPath(name).stem if name.lower().endswith(".zip") else name


def _read_index(files: Files | None) -> dict[str, object]:
    if not files:
        return {}
    entry = files[0][1]
    try:
        index = yaml.load(entry.read(), TEXT_LOADER)
    except (yaml.YAMLError, Unreadable) as error:
        raise CommandError(
            f"{entry.path} is damaged, so nothing was collected. Download it again."
        ) from error
    return index if isinstance(index, dict) else {}


def _submitters(sender: Sender, submission: object) -> list[Sender]:
    match submission:
        case {":submitters": [*people], **rest}:
            time = str(rest.get(":created_at", ""))[:16]
            return [_submitter(replace(sender, time=time), each) for each in people if isinstance(each, dict)]
    return []


def _submitter(sender: Sender, person: dict[str, object]) -> Sender:
    ids = (("email", str(person.get(":email", ""))), ("number", str(person.get(":sid", ""))))
    return replace(sender, name=str(person.get(":name", "")), ids=tuple(each for each in ids if each[1]))
