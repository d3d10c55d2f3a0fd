"""The folder beside the notebooks in which progress is kept. Losing it costs no work and no marks."""

import uuid
from contextlib import suppress
from pathlib import Path

FOLDER = ".hubspoke"
FORMAT = 1


def read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""


def write(path: Path, data: bytes) -> None:
    """All or nothing, so that another kernel never reads half a file. A read-only folder is left as it is."""
    draft = path.with_name(f".{uuid.uuid4().hex}")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
