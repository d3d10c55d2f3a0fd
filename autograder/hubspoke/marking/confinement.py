"""What a process that runs a student's code may see and do."""

import os
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from hubspoke.course.paths import LESSONS, PACKAGE, SOURCES

# Why this machine cannot confine a process, or None when it can.
# Asked at import, so that a fork server loads the C library once for all its children.
if sys.platform == "linux":
    from hubspoke.marking import linux

    UNAVAILABLE = linux.unavailable()
else:
    UNAVAILABLE = "confinement needs Linux"

_SYSTEM = (
    *(
        "/lib",
        "/lib64",
        "/usr/lib",
        "/usr/lib64",
        "/usr/local/lib",
        "/usr/share/fonts",
        "/usr/share/zoneinfo",
    ),
    *("/etc/ld.so.cache", "/etc/localtime", "/etc/mime.types", "/etc/os-release", "/etc/ssl/certs"),
    *("/dev/urandom", "/sys/devices/system/cpu"),
)

# Environment variables. An allow-list, because a secret can have any name.
# The last five are what Python needs on Windows.
ALLOWED = (
    *("PATH", "LANG", "LC_*", "TZ", "LD_LIBRARY_PATH", "PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE"),
    *("HOME", "TMPDIR", "MPLCONFIGDIR"),
    *("SYSTEMROOT", "USERPROFILE", "APPDATA", "TEMP", "TMP"),
)
MARKING = {
    "HUBSPOKE_MARKING": "1",
    "HUBSPOKE_OFFLINE": "1",
    "PYTHONUTF8": "1",
    "PYTHONHASHSEED": "0",  # code that walks a set gets the same marks every time
    "PIP_NO_INDEX": "1",  # however pip is reached, it installs nothing
    "PIP_DRY_RUN": "1",
    "MPLBACKEND": "agg",
    "OPENBLAS_NUM_THREADS": "1",
}


def readable_paths(*hidden: Path) -> list[str]:
    """Python and its libraries, even under the home folder, but nothing inside `hidden`."""
    libraries = {path.resolve() for path in _libraries() if path.exists()}
    return sorted(map(str, _around(libraries, [path.resolve() for path in hidden])))


def confine(workdir: Path, readable: list[str]) -> None:
    """Confine this process for good. It must have one thread, and its resource limits already set."""
    if len(os.listdir("/proc/self/task")) > 1:
        raise RuntimeError("A process with several threads cannot be confined.")
    linux.restrict_files(map(Path, readable), workdir)
    linux.restrict_calls()


def own_topics() -> list[Path]:
    """Where an instructor's own topics are, which the offline model must be able to read."""
    return [Path(named)] if (named := os.environ.get("HUBSPOKE_TOPICS")) else []


def _libraries() -> Iterator[Path]:
    yield from own_topics()
    yield from map(Path, _SYSTEM)
    yield from (PACKAGE, LESSONS, SOURCES, Path(sys.base_prefix, "lib"), Path(sysconfig.get_path("stdlib")))
    # The import path also holds the current folder and the like, which are none of a student's business.
    yield from (Path(entry) for entry in sys.path if entry and any(Path(entry).glob("*.dist-info")))


def _around(paths: Iterable[Path], hidden: list[Path]) -> Iterator[Path]:
    """Landlock can only allow, so a folder that holds a hidden one is replaced by its other contents."""
    for path in paths:
        if path in hidden:
            continue
        if any(private.is_relative_to(path) for private in hidden):
            yield from _around((child for child in path.iterdir() if not child.is_symlink()), hidden)
        else:
            yield path


def clean_environment() -> dict[str, str]:
    """This process's environment without anything that could be a secret, and set for marking."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if any(fnmatchcase(name, pattern) for pattern in ALLOWED)
    }
    if topics := os.environ.get("HUBSPOKE_TOPICS"):  # a hand-in runs in another folder, with another home
        kept["HUBSPOKE_TOPICS"] = os.path.abspath(os.path.expanduser(topics))
    return kept | MARKING
