"""Running hand-ins: one fresh, limited child for each, from any number of threads."""

import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import Any, Self, TypeVar

from hubspoke.course.outline import COORDINATOR, exercise_named
from hubspoke.marking import marks
from hubspoke.marking.environment import clean_environment
from hubspoke.marking.limits import Limits
from hubspoke.marking.messages import Error
from hubspoke.marking.notebook_file import Notebook, Unreadable, is_check
from hubspoke.marking.processes import Child, Nursery, RunnerError
from hubspoke.marking.repair import SKIP
from hubspoke.marking.results import Mark, Result
from hubspoke.marking.text import read_text
from hubspoke.marking.watch import Stopped, Watch

__all__ = ["Runner", "RunnerError"]

Item = TypeVar("Item")
Value = TypeVar("Value")


class Runner:
    """`confine` names a function, as "module:function", that each child calls before any learner's code."""

    def __init__(
        self,
        limits: Limits = Limits(),  # noqa: B008 (it is frozen)
        confine: str | None = None,
        confine_args: dict[str, Any] | None = None,
        env: dict[str, str] | None = None,
    ) -> None:
        self.limits = limits
        self._settings = {"limits": asdict(limits), "confine": confine, "confine_args": confine_args or {}}
        self._scratch = tempfile.TemporaryDirectory(prefix="hubspoke-", ignore_cleanup_errors=True)
        self._children: set[Child] = set()
        self._closed = False
        environment = clean_environment() | {"IPYTHONDIR": self._scratch.name} | (env or {})
        preload = [confine.partition(":")[0]] if confine else []
        self._nursery = Nursery(environment, Path(self._scratch.name), preload)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        self._closed = True
        self._nursery.close()
        for child in list(self._children):
            child.kill()
        self._scratch.cleanup()

    def run(self, notebook: Notebook) -> Result:
        """Run a repaired notebook. A cell that has to be stopped is left out, and the rest run again."""
        cells, limits = notebook["cells"], self.limits
        answers = [marks.answer_checked(cell) for cell in cells]
        waiting = [
            place
            for place, cell in enumerate(cells)
            if cell["cell_type"] == "code" and cell["source"].strip()
            if SKIP not in cell["metadata"].get("tags", [])
        ]
        outcomes: marks.Outcomes = {}
        seconds_left, cell_seconds = limits.total_seconds, limits.cell_seconds
        for _ in range(limits.stops + 1):
            job = [{"source": cells[place]["source"], "answer": answers[place]} for place in waiting]
            with self._watch({"cells": job, "lesson": notebook["metadata"]["hubspoke"]["lesson"]}) as watch:
                for place in waiting:
                    if watch.meter.seconds > seconds_left:
                        return marks.result(notebook, outcomes)
                    try:
                        outcomes[place] = watch.next(limits.check_seconds if answers[place] else cell_seconds)
                    except Stopped as stop:
                        outcomes[place], stopped = str(stop), place
                        break
                else:
                    break
            seconds_left -= watch.meter.seconds
            # One endless function is often called from several cells. Do not wait as long for each.
            cell_seconds = limits.cell_seconds / 2
            waiting = [
                place
                for place in waiting
                if place != stopped and not (is_check(cells[place]) and place in outcomes)
                if not (answers[stopped] and answers[place] == answers[stopped])
            ]
            if not any(is_check(cells[place]) for place in waiting):
                break
        return marks.result(notebook, outcomes)

    def run_script(self, path: Path, seed: int = 0) -> Result:
        """Check the `coordinator` of a .py file. Raises Unreadable if importing it does not give one."""
        checks = exercise_named(COORDINATOR).checks
        job = {"script": str(path.absolute()), "source": read_text(path), "seed": seed, "lesson": None}
        guard = 'Code that should run only as a program belongs under `if __name__ == "__main__":`.'
        with self._watch(job) as watch:
            try:
                imported = watch.next(self.limits.cell_seconds)
            except Stopped as stop:
                raise Unreadable(f"While it was being imported, the file {stop}. {guard}") from None
            for error in imported.outputs:
                if isinstance(error, Error):
                    advice = "" if error.ename in ("SyntaxError", "IndentationError", "TabError") else guard
                    raise Unreadable(
                        f"Importing the file raised {error.ename}: {error.evalue}\n{advice}".strip()
                    )
            if imported.undefined:
                raise Unreadable(f"The file does not define `{COORDINATOR}(topic, client)`.")
            try:
                said = {v.id: (v.status, v.message) for v in watch.next(self.limits.check_seconds).verdicts}
            except Stopped as stop:
                said = {
                    checks[0].id: ("failed", f"`{COORDINATOR}` {stop}, so it was stopped. {marks.ADVICE}")
                }
        found = []
        for check in checks:
            status, message = said.get(
                check.id, ("blocked", f"Not judged, because `{COORDINATOR}` does not run.")
            )
            found.append(Mark(check.id, status, message, check.points * (status == "passed"), check.points))
        return Result({}, tuple(found), ())

    def each(
        self, function: Callable[[Item], Value], items: Iterable[Item], jobs: int | None = None
    ) -> Iterator[tuple[Item, Future[Value]]]:
        """Call `function` on each item, on `jobs` threads, and yield them as they finish."""
        jobs = jobs or _cores()
        pool = ThreadPoolExecutor(jobs)
        remaining = iter(items)
        running: dict[Future[Value], Item] = {}
        try:
            while True:
                for item in islice(remaining, 2 * jobs - len(running)):  # memory stays flat in a large class
                    running[pool.submit(function, item)] = item
                if not running:
                    return
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    yield running.pop(future), future
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    @contextmanager
    def _watch(self, job: dict[str, Any]) -> Iterator[Watch]:
        with tempfile.TemporaryDirectory(dir=self._scratch.name, ignore_cleanup_errors=True) as workdir:
            child = self._nursery.child(job["lesson"])
            self._children.add(child)
            try:
                yield Watch(child, job | self._settings | {"workdir": workdir}, self.limits)
            finally:
                child.kill()
                self._children.discard(child)
                if self._closed:  # its death is then no fault of the hand-in's, and must not become a mark
                    raise RunnerError("Marking was stopped.")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
