"""Forces the bad luck that a race needs.

Two teammates want one task. The first is stopped at one step of its claim, and the second runs until it has
finished or is waiting for a lock. That is done for every step in turn, so nothing rests on the scheduler.
"""

import linecache
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from types import FrameType
from typing import Any

from hubspoke.lab.team.board import Board, Task

FIRST, SECOND = "first", "second"
MOST_STEPS = 200

# A lock other than the board's cannot tell us that someone is waiting for it. Each tick hands the second
# thread the interpreter, so one that takes no step in all of them is blocked.
_TICK, _TICKS = 0.004, 25

Claim = Callable[[Board, str], Task | None]


@dataclass(frozen=True)
class Race:
    stopped_before: str  # the first teammate's next line
    winners: tuple[str, ...]  # those who were handed the task
    owner: str | None  # according to the board
    left_locked: bool


def races(claim: Claim, task_id: str = "review") -> list[Race]:
    """One race for each step at which a claim can be interrupted."""
    found = []
    for step in range(MOST_STEPS):
        contest = _Contest(claim, task_id, step)
        if (race := contest.run()) is None:
            break
        found.append(race)
    return found


class _WatchedLock:
    def __init__(self, on_wait: Callable[[], None]) -> None:
        self._lock, self._on_wait = threading.RLock(), on_wait

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if self._lock.acquire(blocking=False):
            return True
        self._on_wait()
        return self._lock.acquire(blocking, timeout)

    def release(self) -> None:
        self._lock.release()

    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *_: object) -> None:
        self.release()


class _Contest:
    def __init__(self, claim: Claim, task_id: str, stop_at: int) -> None:
        self._claim, self._stop_at = claim, stop_at
        self._steps = {FIRST: 0, SECOND: 0}
        self._stopped_before: str | None = None
        self._left_locked = False
        self._settled = threading.Event()  # the second has finished, or waits for the board's lock
        self._second: Future[Task | None] = Future()
        self._me = threading.local()
        self._lock = _WatchedLock(self._settled.set)
        contest = self

        class WatchedTask(Task):  # so that a test and a write on one line can be parted too
            def __setattr__(self, name: str, value: object) -> None:
                contest._step(sys._getframe(1))
                super().__setattr__(name, value)

        self._task = WatchedTask(task_id)
        self._board = Board([self._task])
        self._board.lock = self._lock

    def run(self) -> Race | None:
        """None if the claim has fewer steps than this contest stops at."""
        first = self._attempt(FIRST)
        if self._stopped_before is None:
            return None
        claims = {FIRST: first, SECOND: self._second.result()}
        winners = tuple(name for name, task in claims.items() if task is not None)
        return Race(self._stopped_before, winners, self._task.owner, self._left_locked)

    def _attempt(self, name: str) -> Task | None:
        home: list[object] = []

        def trace(frame: FrameType, event: str, _: object) -> Any:
            if not home:
                home.append(frame.f_globals)
            if frame.f_globals is not home[0]:  # a library's lines are not the claim's
                return None
            if event == "line":
                self._step(frame)
            return trace

        self._me.name, earlier = name, sys.gettrace()
        sys.settrace(trace)
        try:
            return self._claim(self._board, name)
        finally:
            sys.settrace(earlier)
            with suppress(RuntimeError):  # raised once this thread no longer holds the lock
                while True:
                    self._lock.release()
                    self._left_locked = True

    def _step(self, frame: FrameType) -> None:
        if (name := getattr(self._me, "name", None)) is None:
            return
        self._steps[name] += 1
        if name == FIRST and self._steps[FIRST] == self._stop_at + 1:
            self._stopped_before = linecache.getline(frame.f_code.co_filename, frame.f_lineno).strip()
            self._let_the_second_run()

    def _let_the_second_run(self) -> None:
        threading.Thread(target=self._run_second, daemon=True).start()
        steps, still = 0, 0
        while still < _TICKS and not self._settled.wait(_TICK):
            still = still + 1 if 0 < steps == self._steps[SECOND] else 0
            steps = self._steps[SECOND]
            if steps > MOST_STEPS:  # it is spinning until the first has finished
                return

    def _run_second(self) -> None:
        try:
            self._second.set_result(self._attempt(SECOND))
        except BaseException as error:
            self._second.set_exception(error)
        finally:
            self._settled.set()
