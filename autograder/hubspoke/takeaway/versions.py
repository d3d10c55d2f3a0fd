"""Two versions of one file: which of them has the name, and where the other is kept."""

import json
import os
import time
import uuid
from itertools import count
from pathlib import Path

from hubspoke.course import paths, store
from hubspoke.course.copies import digest, work_in
from hubspoke.whole_file import write_whole


def is_same(path: Path, data: bytes) -> bool:
    here = path.read_bytes()
    return here == data or (path.suffix == ".ipynb" and digest(here) == digest(data) != "")


def is_far_behind(name: str, notebook: bytes, other: bytes) -> bool:
    """A lesson that was only tried out is saved later than yesterday's real work, so times can mislead."""
    original = store.read(paths.LESSONS / name)
    if not original:
        return False
    (begun, written), (other_begun, other_written) = _effort(notebook, original), _effort(other, original)
    return begun < other_begun if begun != other_begun else written < other_written / 2


def keep_beside(path: Path, label: str, data: bytes, modified: float) -> Path:
    for number in count(1):
        beside = path.with_stem(f"{path.stem} ({label}{f' {number}' if number > 1 else ''})")
        if not os.path.lexists(beside):
            write_whole(beside, data, min(modified, time.time()))
        if beside.is_file() and is_same(beside, data):
            break
    return beside


def _effort(notebook: bytes, original: bytes) -> tuple[int, int]:
    """The number of exercises that are begun, and of characters in the learner's own lines."""
    cells = [source for _, source in work_in(notebook)]
    starters = [
        "".join(cell["source"])
        for cell in json.loads(original)["cells"]
        if cell.get("metadata", {}).get("nbgrader", {}).get("solution")
    ]
    given = {line for _, source in work_in(original) for line in source.splitlines()}
    own = {line for source in cells for line in source.splitlines()} - given
    begun = sum(starter not in cells for starter in starters) if cells else 0
    return begun, sum(len(line.strip()) for line in own)


def leave_token(path: Path, restored: bytes) -> None:
    """Keeps a browser tab that was open before a restore from saving over the restored notebook.

    JupyterLab notices that the file has changed, but Enter at its dialog means Overwrite. So the server
    hands this token out inside the notebook, and a save that does not bring it back is refused.
    """
    write_whole(_token_file(path), f"{digest(restored)} {uuid.uuid4().hex}")


def token_of(path: Path) -> str:
    """Empty unless the notebook is still as it was restored."""
    token = store.read(_token_file(path)).decode("ascii", "replace")
    return token if token and token.partition(" ")[0] == digest(store.read(path)) != "" else ""


def _token_file(path: Path) -> Path:
    return path.parent / store.FOLDER / "restored" / f"{path.stem}.txt"
