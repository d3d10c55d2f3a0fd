"""The class commands, against stock nbgrader."""

import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.coordinators import KINDS, hand_ins, spread
from benchmarks.measure import Bench, Cost, Row, hubspoke, python, ratio, speed_up
from classroom.capstones import make_stock
from classroom.classes import every_cell, save, with_cell
from hubspoke.classroom.folder import Course
from hubspoke.course.outline import CAPSTONE


def rows(bench: Bench) -> Iterator[Row]:
    small = 4 if bench.quick else KINDS
    large = 10 * small
    ours, stock, big = (bench.folder / name for name in ("ours", "stock", "big"))
    collect = collected_class(ours, small, 1)
    shutil.copytree(ours, stock)
    make_stock(Course(stock).config_file)
    first = hubspoke("class", "grade", ours, weigh=True)
    again = hubspoke("class", "grade", ours)
    steps = ("autograde", "generate_feedback")
    theirs = sum(python("-m", "nbgrader", step, CAPSTONE, cwd=stock).seconds for step in steps)
    same = every_cell(ours) == every_cell(stock)
    what = f"`class grade` with feedback on {small} different capstones, against stock nbgrader"
    row = speed_up(what, first.seconds, theirs, 15)
    marks = "the same marks" if same else "DIFFERENT MARKS"
    yield replace(row, measured=f"{row.measured}, {marks}", met=row.met and same)

    collect_big = collected_class(big, small, 10)
    many = hubspoke("class", "grade", big, weigh=True)
    yield speed_up(f"The same, for each hand-in of {large}", many.seconds / large, theirs / small, 20)
    growth = many.megabytes / first.megabytes
    memory = f"{growth:.2f} times ({many.megabytes:.0f} MB against {first.megabytes:.0f} MB)"
    yield Row(f"Peak memory, {large} against {small}", memory, "at most 1.5", growth <= 1.5)
    yield ratio("`class grade` again with nothing changed", again.seconds, first.seconds, 0.2)
    reports = [hubspoke("class", "report", root).seconds for root in (big, ours)]
    for command, times in (("collect", (collect_big.seconds, collect.seconds)), ("report", reports)):
        yield ratio(f"`class {command}`, {large} against {small}", *times)


def collected_class(root: Path, kinds: int, each: int) -> Cost:
    """Make a class with `each` students for each kind of capstone, and return the cost of collecting it."""
    hubspoke("class", "init", root, "--lessons", CAPSTONE)
    notebooks = spread(hand_ins(Course(root).notebook("release", CAPSTONE)), kinds)
    export = root.with_name(f"{root.name}-export")
    for number, notebook in enumerate(notebooks * each):
        signed = with_cell(notebook, f"student = {number}")
        save(export / f"student_{number}_{9000 + number}_capstone.ipynb", signed)
    return hubspoke("class", "collect", root, shutil.make_archive(str(export), "zip", export))
