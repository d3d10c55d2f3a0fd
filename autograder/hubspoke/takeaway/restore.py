"""Putting packed work into a folder. Where both have a version of a file, both versions are kept."""

import os
import sys
import time
from functools import cache
from importlib.metadata import packages_distributions
from pathlib import Path

from hubspoke.course import answers, progress
from hubspoke.course.copies import is_unedited
from hubspoke.course.outline import exercises
from hubspoke.takeaway import archive
from hubspoke.takeaway.archive import File, Work, WorkError
from hubspoke.takeaway.versions import is_far_behind, is_same, keep_beside, leave_token
from hubspoke.whole_file import write_whole


def restore(source: Path, folder: Path) -> list[str]:
    """Returns what to tell the learner. If it is cut short, running it again finishes the job."""
    work = archive.read(source)
    folder = folder.resolve()
    places = {file: _place(file, folder) for file in work.files}
    new = {file: path for file, path in places.items() if not (path.exists() and is_same(path, file.data))}
    rivals = {file for file, path in new.items() if path.exists() and not is_unedited(folder, path)}
    winners = {file for file, path in new.items() if file not in rivals or _takes_the_name(file, path)}
    # Before the files, since a second try could not tell which of them the first had replaced.
    _restore_results(folder, work, {file.name for file in winners})
    lines = []
    for file, path in new.items():
        name = path.relative_to(folder)
        if file not in winners:
            beside = _put_aside(path, file, path.stat().st_mtime)
            lines.append(f"Kept the {name} that was here. The packed one is {beside}.")
            continue
        lines.append(f"Restored {name}.")
        if file in rivals:
            here = File(file.name, path.read_bytes(), path.stat().st_mtime)
            lines[-1] += f" The one that was here is now {_put_aside(path, here, file.modified)}."
        if path.suffix == ".ipynb" and path.exists():
            leave_token(path, file.data)
        write_whole(path, file.data, min(file.modified, time.time()))
    return lines or ["Every packed file is here already."]


def _takes_the_name(packed: File, path: Path) -> bool:
    here = path.read_bytes()
    if path.stat().st_mtime < packed.modified <= time.time():  # a time to come proves nothing
        return not is_far_behind(packed.name, packed.data, here)
    return is_far_behind(packed.name, here, packed.data)


def _put_aside(path: Path, loser: File, winners_time: float) -> str:
    label = "older" if loser.modified < winners_time else "set aside"
    return keep_beside(path, label, loser.data, loser.modified).name


def _place(file: File, folder: Path) -> Path:
    path = folder / os.fsdecode((file.name + ".txt" * _hides_a_module(file.name)).encode())
    way = [path, *path.parents][: file.name.count("/") + 1]
    if (
        path.is_dir()
        or any(step.is_symlink() for step in way)
        or any(step.is_file() for step in path.parents)
    ):
        raise WorkError(f"A link, folder or file is in the way of {file.name}. Nothing was restored.")
    return path


def _hides_a_module(name: str) -> bool:
    """Python looks beside a notebook first, so such a file would run unseen in place of the real module."""
    is_code = name.lower().endswith((".py", ".pyw", ".pyc", ".pyd", ".so"))
    return is_code and name.split("/")[0].split(".")[0] in _installed_modules()


@cache
def _installed_modules() -> set[str]:
    return {"hubspoke", *sys.stdlib_module_names, *packages_distributions()}


def _restore_results(folder: Path, work: Work, restored: set[str]) -> None:
    """A lesson's results and passing answers come with its notebook. Otherwise they only fill in gaps."""
    for exercise in exercises().values():
        replaced = f"{exercise.lesson}.ipynb" in restored
        statuses = {
            check: work.progress[check]
            for check, status in progress.statuses(folder, exercise).items()
            if work.progress.get(check) in progress.LABELS and (replaced or status == "not-started")
        }
        if statuses:
            progress.record(folder, exercise, statuses)
        if replaced and statuses:
            answers.forget(folder, exercise.name)
        if exercise.name in work.answers and not answers.read(folder, exercise.name):
            answers.keep(folder, exercise.name, work.answers[exercise.name])
