"""Marking hand-ins from any number of threads. Each goes to a judge that is free, or to a new one."""

import os
import pickle
import tempfile
import weakref
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import Self, TypeVar

import psutil

from hubspoke.marking.confinement import clean_environment
from hubspoke.marking.limits import MB, Limits, Settings
from hubspoke.marking.notebook_file import Notebook, Unreadable, read_text
from hubspoke.marking.processes import Child, RunnerError, launcher
from hubspoke.marking.results import MarkedHandIn

JUDGE_MB = 300  # a judge's caches save time, so it is replaced only when they have made it this large

Item = TypeVar("Item")
Value = TypeVar("Value")


class JudgeLost(Unreadable):
    """The judge's process ended in the middle of this hand-in. Another try may work."""


class Runner:
    """With `readable`, students' processes are confined, and can read only those paths."""

    def __init__(
        self,
        limits: Limits = Limits(),  # noqa: B008 (it is frozen)
        readable: list[str] | None = None,
        env: dict[str, str] | None = None,
    ) -> None:
        self._open = ExitStack()
        scratch = self._open.enter_context(
            tempfile.TemporaryDirectory(prefix="hubspoke-", ignore_cleanup_errors=True)
        )
        environment = clean_environment() | {"IPYTHONDIR": scratch} | (env or {})
        self._launcher = self._open.enter_context(launcher(environment, scratch))
        self._settings = Settings(limits, scratch, readable)
        self._judges: set[Child] = set()
        self._free: list[Child] = []
        self._closed = False
        weakref.finalize(self, self._open.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        self._closed = True
        while self._judges:
            self._judges.pop().kill(has_children=self._launcher.server is None)
        while self._free:
            self._free.pop().close()
        self._open.close()

    def run(self, notebook: Notebook) -> MarkedHandIn:
        """Mark a repaired notebook."""
        return self._marked(notebook["metadata"]["hubspoke"]["lesson"], "notebook", notebook)

    def run_script(self, path: Path, seed: int = 0) -> MarkedHandIn:
        """Check the `coordinator` of a .py file. Raises Unreadable if importing it does not give one."""
        return self._marked(None, "script", str(path.absolute()), read_text(path), seed)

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

    def _marked(self, lesson: str | None, *job: object) -> MarkedHandIn:
        try:
            judge = self._free.pop()
        except IndexError:
            judge = self._launcher.child("judge", lesson)
            self._judges.add(judge)
        judge.send((self._settings, lesson, *job))
        try:
            outcome: MarkedHandIn | Exception | None = None if self._closed else pickle.load(judge.replies)
        except (EOFError, pickle.UnpicklingError):
            outcome = None
        if outcome is None or self._closed:  # a death at our hands must not become a mark
            self._dismiss(judge)
            if self._closed:
                raise RunnerError("Marking was stopped.")
            raise JudgeLost("The process that was marking it ended unexpectedly. Grade it again.")
        (self._free.append if _can_go_on(judge) else self._dismiss)(judge)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _dismiss(self, judge: Child) -> None:
        judge.close()  # which it takes as the end
        self._judges.discard(judge)


def _can_go_on(judge: Child) -> bool:
    try:
        return bool(psutil.Process(judge.pid).memory_info().rss < JUDGE_MB * MB)
    except psutil.Error:
        return False


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
