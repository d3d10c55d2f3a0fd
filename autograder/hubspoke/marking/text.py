"""The text of a file that someone handed in."""

from pathlib import Path

from hubspoke.course.errors import CommandError
from hubspoke.decoding import decoded

MAX_BYTES = 25 * 1024 * 1024


class Unreadable(CommandError):
    """The hand-in cannot be graded at all. The text gives the cause."""


def read_text(path: Path) -> str:
    try:
        if not path.is_file():
            raise Unreadable("It is not a file." if path.exists() else "There is no such file.")
        if path.stat().st_size > MAX_BYTES:
            raise Unreadable(
                f"The file is larger than {MAX_BYTES // 1024**2} MB. Clear its outputs and save it again."
            )
        data = path.read_bytes()
    except OSError as error:
        raise Unreadable(f"The file cannot be opened: {error.strerror}.") from error
    text = decoded(data)
    if not text.strip():
        raise Unreadable("The file is empty.")
    return text
