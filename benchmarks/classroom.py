"""Time the class commands against stock nbgrader. Run `python benchmarks/classroom.py` on an idle machine."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

import psutil

sys.path.pop(0)  # or this file would hide the tests' folder of the same name
sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from classroom.capstones import CHANGES, capstone, make_stock
from classroom.classes import every_cell, save
from hubspoke.classroom.folder import Course
from hubspoke.course.outline import CAPSTONE

Row = tuple[str, str, str]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # the peak of the whole tree of processes, with shared pages counted once

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s"


def timed(*arguments: object, cwd: Path | None = None) -> Cost:
    start, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", *map(str, arguments)]
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(command, cwd=cwd, stdout=log, stderr=log) as process,
    ):
        while True:
            try:
                process.wait(timeout=0.5)
                break
            except subprocess.TimeoutExpired:
                peak = max(peak, _memory(process.pid))
        if process.returncode:
            log.seek(0)
            raise SystemExit(log.read().decode(errors="replace"))
    return Cost(time.perf_counter() - start, peak / 1e6)


def _memory(pid: int) -> int:
    total = 0
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        for each in (process, *process.children(recursive=True)):
            with suppress(psutil.Error):
                total += each.memory_full_info().pss
    return total


def collected_class(root: Path, size: int) -> Cost:
    """Make a class of different capstones, right and wrong, and return the cost of collecting them."""
    timed("hubspoke", "class", "init", root, "--lessons", CAPSTONE)
    release, export = Course(root).notebook("release", CAPSTONE), root.with_name(f"{root.name}-export")
    for number, kind in zip(range(size), cycle(CHANGES)):
        save(export / f"student_{number}_{9000 + number}_capstone.ipynb", capstone(release, kind, number))
    return timed("hubspoke", "class", "collect", root, shutil.make_archive(str(export), "zip", export))


def rows(folder: Path, small: int, large: int) -> Iterator[Row]:
    ours, stock, big = folder / "ours", folder / "stock", folder / "big"
    collect = collected_class(ours, small)
    shutil.copytree(ours, stock)
    make_stock(Course(stock).config_file)
    first = timed("hubspoke", "class", "grade", ours)
    again = timed("hubspoke", "class", "grade", ours)
    theirs = sum(
        timed("nbgrader", step, CAPSTONE, cwd=stock).seconds for step in ("autograde", "generate_feedback")
    )
    same = "the same marks" if every_cell(ours) == every_cell(stock) else "DIFFERENT MARKS"
    speed = f"{theirs / first.seconds:.1f} times ({first} against {theirs:.1f} s), {same}"
    yield f"class grade on {small}, against stock nbgrader", speed, "at least 10 times"
    yield "class grade again", f"{again.seconds / first.seconds:.2f} of the first ({again})", "under 0.2"

    collect_big = collected_class(big, large)
    many = timed("hubspoke", "class", "grade", big)
    each = (many.seconds / large) / (first.seconds / small)
    yield (
        f"time per hand-in, {large} against {small}",
        f"{each:.2f} times ({many} in all)",
        "within 1.2 times",
    )
    memory = f"{many.megabytes / first.megabytes:.2f} times ({many.megabytes:.0f} MB)"
    yield f"peak memory, {large} against {small}", memory, "within 1.5 times"
    yield f"class collect, {small} and {large}", f"{collect} and {collect_big}", ""
    reports = [timed("hubspoke", "class", "report", root) for root in (ours, big)]
    yield f"class report, {small} and {large}", f"{reports[0]} and {reports[1]}", ""
    yield "class init, every lesson", str(timed("hubspoke", "class", "init", folder / "all")), ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", type=int, default=40)
    parser.add_argument("--large", type=int, default=400)
    options = parser.parse_args()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])  # the targets are for two cores
    print("| What | Measured | Target |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for row in rows(Path(folder), options.small, options.large):
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
