"""Stopwatches, and the rows of the table."""

import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil


@dataclass(frozen=True)
class Bench:
    folder: Path
    quick: bool
    details: bool

    @property
    def repeats(self) -> int:
        return 2 if self.quick else 5

    def note(self, what: str, seconds: float) -> None:
        if self.details:
            print(f"    {what}: {shown(seconds)}", file=sys.stderr, flush=True)


@dataclass(frozen=True)
class Row:
    what: str
    measured: str
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        met = {True: "yes", False: "**no**", None: ""}[self.met]
        return f"| {self.what} | {self.measured} | {self.target} | {met} |"


def ratio(what: str, seconds: float, yardstick: float, most: float | None = None) -> Row:
    measured = f"{seconds / yardstick:.2f} times ({shown(seconds)} against {shown(yardstick)})"
    if most is None:
        return Row(what, measured)
    return Row(what, measured, f"at most {most:g}", seconds / yardstick <= most)


def speed_up(what: str, seconds: float, yardstick: float, least: float) -> Row:
    measured = f"{yardstick / seconds:.1f} times as fast ({shown(seconds)} against {shown(yardstick)})"
    return Row(what, measured, f"at least {least:g}", yardstick / seconds >= least)


def shown(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.{1 if seconds < 0.02 else 0}f} ms"


def seconds_of(action: Callable[..., object], *arguments: object, **options: object) -> float:
    start = time.perf_counter()
    action(*arguments, **options)
    return time.perf_counter() - start


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # the peak of the whole tree of processes, with shared pages counted once


def python(*arguments: object, cwd: Path | None = None, weigh: bool = False) -> Cost:
    """Run Python from start to exit. It has to succeed."""
    peaks, ended = [0], threading.Event()

    def watch(pid: int) -> None:
        while weigh and not ended.wait(1):
            peaks.append(_memory(pid))

    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        with subprocess.Popen([sys.executable, *map(str, arguments)], cwd=cwd, stdout=log, stderr=log) as run:
            threading.Thread(target=watch, args=(run.pid,), daemon=True).start()
        seconds = time.perf_counter() - start
        ended.set()
        if run.returncode:
            log.seek(0)
            raise SystemExit(log.read().decode(errors="replace"))
    return Cost(seconds, max(peaks) / 1e6)


def hubspoke(*arguments: object, weigh: bool = False) -> Cost:
    return python("-m", "hubspoke", *arguments, weigh=weigh)


def _memory(pid: int) -> int:
    total = 0
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        for each in (process, *process.children(recursive=True)):
            with suppress(psutil.Error):
                total += each.memory_full_info().pss
    return total
