"""The threads that work for one run, and how to stop them."""

import asyncio
import ctypes
import gc
import inspect
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from types import CodeType, FrameType

from hubspoke.checks.running.frames import Line, is_learners, lines_of_tasks, lines_of_thread
from hubspoke.checks.running.patching import Patches

_CHANCES = 5  # times that a thread may catch `Stopped` before it is parked
_ROUNDS = 200  # of about a millisecond, in which threads may unwind
_ROUNDS_IF_MOVING = 2000  # a busy loop is nearly always inside a library, where it is not safe to stop it
_MONITOR = 4  # a `sys.monitoring` id that is set aside for no kind of tool

_parked: set[Thread] = set()
_looking = threading.RLock()
_nap = time.sleep  # `time.sleep` itself is replaced during a run


class Stopped(SystemExit):
    """Unwinds a thread in silence, so that it lets go of its locks. `except Exception` does not catch it."""


class _Parked(BaseException):
    """Python builds an injected exception inside its thread. This one is never finished."""

    def __init__(self) -> None:
        _park()


class RunThreads:
    """Threads that the run started, and older ones (a global pool's) that take up the learner's code."""

    def __init__(self) -> None:
        self.stopping = False
        self._started: set[Thread] = set()
        self._warnings: Counter[Thread] = Counter()
        self._loops: dict[Thread, asyncio.AbstractEventLoop] = {}
        self._bystanders = {threading.current_thread(), *_parked}
        self._bystanders.update(self._at_work())

    def follow_new_threads(self, patches: Patches) -> None:
        start, run_forever = Thread.start, asyncio.BaseEventLoop.run_forever

        def start_as_member(thread: Thread) -> None:
            if self.includes_caller():
                self.stop_here_if_asked()
                self.add(thread)
            start(thread)

        def run_noted(loop: asyncio.BaseEventLoop) -> None:
            self._loops[threading.current_thread()] = loop
            run_forever(loop)

        patches.attribute(Thread, "start", start_as_member)
        patches.attribute(asyncio.BaseEventLoop, "run_forever", run_noted)

    def add(self, thread: Thread) -> None:
        if thread.ident is None:
            thread.daemon = True  # whatever it goes on to do, the process can exit
        self._started.add(thread)

    def includes_caller(self) -> bool:
        thread = threading.current_thread()
        if thread in self._started:
            return True
        return thread not in self._bystanders and bool(lines_of_thread(inspect.currentframe()))  # type: ignore[arg-type]

    def stop_here_if_asked(self) -> None:
        """Called where a thread holds none of a library's locks."""
        if self.stopping:
            thread = threading.current_thread()
            self._warnings[thread] += 1
            if self._warnings[thread] > _CHANCES:
                _park()
            raise Stopped

    def lines(self) -> list[list[Line]]:
        """Where each thread is in the learner's code, oldest thread first."""
        return [self._lines(thread, frame) for thread, frame in self._at_work().items()]

    def stop(self) -> None:
        self.stopping = True
        interval = sys.getswitchinterval()
        sys.setswitchinterval(1e-4)
        try:
            seen: set[tuple[CodeType, int]] = set()
            for number in range(_ROUNDS_IF_MOVING):
                if number == _ROUNDS and len(seen) <= 2 * len(self._at_work()):
                    break  # they are blocked, and will not come back to the learner's code
                seen.update((frame.f_code, frame.f_lasti) for frame in self._at_work().values())
                if not self._interrupt():
                    _nap(0.005)  # a pool's thread may be between two tasks
                    if not self._at_work():
                        break
                _on_every_line(self._stop_on_learners_line)
                _nap(0.001)
            for thread in self._at_work():
                _inject(thread, _Parked)
                _abandon(thread)
        finally:
            _on_every_line(None)
            sys.setswitchinterval(interval)

    def _stop_on_learners_line(self, code: CodeType, _line: int) -> None:
        """For a thread that is inside a library whenever we look. Once only, so that its `finally` runs."""
        if is_learners(code.co_filename):
            thread = threading.current_thread()
            if thread not in self._bystanders and not self._warnings[thread]:
                self.stop_here_if_asked()

    def _interrupt(self) -> bool:
        at_work = self._at_work()
        for thread in at_work:
            # Inside a library, an injected exception could leave a lock held, such as logging's.
            frame = current_frames().get(thread.ident or 0)
            if frame and is_learners(frame.f_code.co_filename):
                _inject(thread, Stopped if self._warnings[thread] < _CHANCES else _Parked)
                self._warnings[thread] += 1
        return bool(at_work)

    def _at_work(self) -> dict[Thread, FrameType]:
        frames = current_frames()
        return {
            thread: frame
            for thread in threading.enumerate()
            if thread not in self._bystanders and thread not in _parked
            if (frame := frames.get(thread.ident or 0)) and self._lines(thread, frame)
        }

    def _lines(self, thread: Thread, top: FrameType) -> list[Line]:
        loop = self._loops.get(thread)
        return lines_of_thread(top) + (lines_of_tasks(loop) if loop and loop.is_running() else [])


def current_frames() -> dict[int, FrameType]:
    """Where every thread is. Despite its name, `sys._current_frames` is Python's documented way to ask."""
    with _looking:
        was_collecting = gc.isenabled()
        gc.disable()  # 3.11 can deadlock if it collects a `threading.local` in the middle
        try:
            return sys._current_frames()
        finally:
            if was_collecting:
                gc.enable()


def _inject(thread: Thread, error: type[BaseException]) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(error))


def _park() -> None:
    thread = threading.current_thread()
    _abandon(thread)
    _parked.add(thread)
    threading.Event().wait()


def _on_every_line(call: Callable[[CodeType, int], None] | None) -> None:
    """In all threads, where Python can. None ends it."""
    if sys.version_info >= (3, 12):
        with suppress(ValueError):  # it is ours already
            sys.monitoring.use_tool_id(_MONITOR, "hubspoke")
        sys.monitoring.register_callback(_MONITOR, sys.monitoring.events.LINE, call)
        sys.monitoring.set_events(_MONITOR, sys.monitoring.events.LINE if call else 0)


def _abandon(thread: Thread) -> None:
    """At exit a pool joins its threads, even daemons. This one will not end."""
    thread.join = lambda timeout=None: None  # type: ignore[method-assign]
