"""List the files of a download, which is a folder or a zip, without unpacking anything to disk."""

import io
import os
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path, PurePosixPath

from hubspoke.course.errors import CommandError
from hubspoke.marking.notebook_file import Unreadable

MAX_TOTAL_BYTES = 2_000_000_000
MAX_FILES = 20_000
MAX_FILE_BYTES = 250_000_000
_ZIPS_IN_ZIPS = 2  # a student's zip may hold the file that `hubspoke pack` wrote
_LITTER = {
    *("__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git", ".hubspoke"),
    *(".ipynb_checkpoints", ".virtual_documents", "__pycache__", ".venv", "site-packages", "node_modules"),
}
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


@dataclass(frozen=True)
class DownloadedFile:
    """One file of a download. Its path is a label only: nothing is ever written under it."""

    path: PurePosixPath
    size: int
    modified: float
    is_link: bool
    load: Callable[[], bytes]

    @property
    def is_in_a_zip(self) -> bool:
        return any(part.lower().endswith(".zip") for part in self.path.parent.parts)

    def read(self) -> bytes:
        if self.is_link:
            raise Unreadable("It is a link, not a file.")
        if self.size > MAX_FILE_BYTES:
            raise Unreadable(f"It is larger than {MAX_FILE_BYTES // 10**6} MB.")
        try:
            return self.load()
        except _ZIP_ERRORS as error:
            raise Unreadable(f"It cannot be read: {error}.") from error


def is_litter(parts: tuple[str, ...]) -> bool:
    """Whether a path is one that an operating system, an editor or an interrupted write leaves behind."""
    return any(part in _LITTER or part.startswith("._") or part.endswith(".part") for part in parts)


@contextmanager
def open_download(path: Path) -> Iterator[list[DownloadedFile]]:
    with ExitStack() as stack:
        if path.is_dir():
            entries = _in_folder(path, PurePosixPath())
        elif not path.exists():
            raise CommandError(f"There is nothing at {path}.")
        else:
            try:
                entries = _in_zip(stack.enter_context(zipfile.ZipFile(path)), PurePosixPath())
            except _ZIP_ERRORS as error:
                raise CommandError(f"{path} is neither a folder nor a whole zip file.") from error
        outer = _within_limits(path, entries)
        yield _within_limits(path, (inner for entry in outer for inner in _opened(entry, _ZIPS_IN_ZIPS)))


def _within_limits(path: Path, entries: Iterator[DownloadedFile]) -> list[DownloadedFile]:
    kept, total = [], 0
    for count, entry in enumerate((each for each in entries if not is_litter(each.path.parts)), 1):
        total += min(entry.size, MAX_FILE_BYTES)
        if total > MAX_TOTAL_BYTES or count > MAX_FILES:
            raise CommandError(
                f"{path} holds more than {MAX_TOTAL_BYTES // 10**9} GB or {MAX_FILES:,} files, "
                "so nothing was collected. Collect it in parts."
            )
        kept.append(entry)
    return kept


def _in_folder(folder: Path, under: PurePosixPath) -> Iterator[DownloadedFile]:
    for path in sorted(folder.iterdir()):
        facts, label = path.lstat(), under / path.name
        if not (stat.S_ISDIR(facts.st_mode) and os.access(path, os.R_OK | os.X_OK)):
            is_link = not (stat.S_ISREG(facts.st_mode) or stat.S_ISDIR(facts.st_mode))
            yield DownloadedFile(label, facts.st_size, facts.st_mtime, is_link, path.read_bytes)
        elif not is_litter((path.name,)):
            yield from _in_folder(path, label)


def _in_zip(archive: zipfile.ZipFile, under: PurePosixPath) -> Iterator[DownloadedFile]:
    for info in archive.infolist():
        name = info.filename.replace("\\", "/")
        if not name.endswith("/"):
            label = under / _decoded(name, info).lstrip("/")
            is_link = stat.S_ISLNK(info.external_attr >> 16)
            yield DownloadedFile(
                label, info.file_size, _modified(info), is_link, partial(_member, archive, info)
            )


def _member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    # Only deflate is unpacked a bounded piece at a time, whatever size the archive claims.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it is packed with an unusual method")
    with archive.open(info) as member:
        return member.read(info.file_size + 1)


def _decoded(name: str, info: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without setting the flag that says so."""
    try:
        return name if info.flag_bits & 0x800 else name.encode("cp437").decode("utf-8")
    except UnicodeError:
        return name


def _modified(info: zipfile.ZipInfo) -> float:
    try:
        return datetime(*info.date_time).timestamp()
    except ValueError:
        return 0.0


def _opened(entry: DownloadedFile, levels: int) -> Iterator[DownloadedFile]:
    """The contents of a student's own zip, as if it were a folder; any other entry as it is."""
    inside = []
    if levels and entry.path.suffix.lower() == ".zip":
        with suppress(Unreadable, *_ZIP_ERRORS):
            found = _in_zip(zipfile.ZipFile(io.BytesIO(entry.read())), entry.path)
            inside = [each for each in found if not is_litter(each.path.parts)]
    if not inside:
        yield entry
    for each in inside:
        yield from _opened(each, levels - 1)
