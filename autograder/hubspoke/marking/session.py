"""In the judge: one hand-in's process, started again with the same cells whenever it has had to be ended."""

import errno
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Any, TypeVar

import psutil

from hubspoke.checks.running.frames import Line
from hubspoke.marking.limits import MB, Meter, Settings
from hubspoke.marking.messages import Borrowed, Compiled, Finished, Message, Position, Question
from hubspoke.marking.notebook_file import MAX_SOURCE_CHARS
from hubspoke.marking.processes import Launcher, RunnerError
from hubspoke.marking.watch import CRASHED, DidNotFinish, Watch

Reply = TypeVar("Reply", bound=Message)
Order = tuple[Any, ...]  # the name of a method of `Student`, and its arguments


class OutOfTime(BaseException):
    """The hand-in has run too long, or been stopped too often. It gets past a judge's `except Exception`."""


class Session:
    def __init__(self, launcher: Launcher, settings: Settings, lesson: str | None) -> None:
        self.limits = settings.limits
        self.borrowed: dict[tuple[str, str], str] = {}  # the student's line, by how and which name
        self.called: set[tuple[str, str]] = set()  # reference functions, during the latest order
        self.compiled: dict[str, None] = {}
        self.position: list[Line] = []
        self.was_short_of_space = False
        self._launcher, self._settings, self._lesson = launcher, settings, lesson
        self._watch: Watch | None = None
        # A file that a judge makes for the answer has to be where a confined process can read it.
        tempfile.tempdir = tempfile.mkdtemp(dir=settings.scratch)
        self._folder = Path(tempfile.tempdir)
        self._history: list[Order] = []
        self._seconds, self._stops, self._modules = 0.0, 0, 0

    def run(self, order: Order) -> Finished:
        """A cell or a script, which is run again after a restart. Raises `DidNotFinish`."""
        # One endless function is often called from several cells. Do not wait as long for each.
        seconds = self.limits.cell_seconds / (2 if self._stops else 1)
        try:
            finished = self.ask(order, Finished, seconds)
            if self._watch and (excess := self._watch.meter.excess_of_files()):
                raise DidNotFinish(excess)
        except DidNotFinish:
            self.end_process()
            self._stops += 1
            raise
        self._history.append(order)
        return finished

    def ask(
        self, order: Order, kind: type[Reply], seconds: float, serve: Callable[[Question], Any] | None = None
    ) -> Reply:
        """`serve` answers the client of the function that this order calls. Raises `DidNotFinish`."""
        watch = self._running()
        self.position, self.called = [], set()
        watch.allow(seconds, expects_progress=serve is not None)
        try:
            return self._exchange(watch, order, kind, serve)
        except DidNotFinish:
            self.end_process()
            raise

    def end_process(self) -> None:
        if watch := self._watch:
            self._watch = None
            watch.close()
            self._seconds += watch.seconds
            self.was_short_of_space |= watch.was_short_of_space
            with suppress(RecursionError):
                shutil.rmtree(self._folder, ignore_errors=True)
            self._folder.mkdir(exist_ok=True)

    def close(self) -> None:
        self.end_process()
        with suppress(OSError):
            self._folder.rmdir()

    def _running(self) -> Watch:
        while True:
            seconds = self._seconds + (self._watch.seconds if self._watch else 0)
            if seconds > self.limits.total_seconds or self._stops > self.limits.stops:
                raise OutOfTime
            if self._watch:
                return self._watch
            watch = self._watch = self._new_process()
            for order in self._history:
                watch.allow(self.limits.cell_seconds)
                try:
                    self._exchange(watch, order, Finished)
                except DidNotFinish:  # although it finished the first time
                    self.end_process()
                    self._history.remove(order)
                    self._stops += 1
                    break

    def _new_process(self) -> Watch:
        scratch, readable = self._settings.scratch, self._settings.readable
        if shutil.disk_usage(scratch).free < MB:
            raise OSError(errno.ENOSPC, scratch)
        folder = str(self._folder)
        child = self._launcher.child("student", self._lesson)
        child.send((self._lesson, folder, self.limits, readable))
        if not child.replies.readline():
            child.close()
            raise RunnerError("The process that runs hand-ins could not be set up, so nothing was run.")
        return Watch(child, Meter(psutil.Process(child.pid), folder, self.limits, readable is None))

    def _exchange(
        self, watch: Watch, order: Order, kind: type[Reply], serve: Callable[[Question], Any] | None = None
    ) -> Reply:
        watch.send(order)
        while not isinstance(message := watch.receive(), kind):
            match message:
                case Position():
                    watch.progress += message.modules > self._modules
                    self.position, self._modules = message.lines, message.modules
                case Borrowed(how="called"):
                    self.called.add((message.lesson, message.name))
                case Borrowed():
                    self.borrowed.setdefault((message.how, message.name), message.line)
                case Compiled():
                    self.compiled[message.source] = None
                    if sum(map(len, self.compiled)) > MAX_SOURCE_CHARS:
                        del self.compiled[message.source]
                        raise DidNotFinish(f"made more than {MAX_SOURCE_CHARS:,} characters of code")
                case _ if serve and isinstance(message, Question):
                    watch.progress += 1
                    watch.send(serve(message))
                case _:
                    raise DidNotFinish(CRASHED)
        watch.allow(inf)
        return message
