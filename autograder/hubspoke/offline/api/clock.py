"""Simulated time.

A call starts at the present simulated moment. A paced clock then holds its reply until the program has
sent everything that it can send without one, and lets the reply that is due first go, moving time on
to its end. So calls overlap exactly when they would have with a slow model, under any pool, semaphore
or chain of tasks, and nothing sleeps for their duration.
"""

import asyncio
import threading
from bisect import insort
from collections.abc import Generator
from concurrent import futures
from contextlib import closing
from dataclasses import dataclass, field
from time import monotonic  # the real one, even while a check runs

from hubspoke.offline.api.idle import Glance
from hubspoke.offline.api.models import Model

FIRST_TOKEN_SECONDS = 0.5
SEARCH_SECONDS = 1.5
ERROR_SECONDS = 0.5
TIMEOUT_SECONDS = 60.0
_READ_PER_SECOND = 20_000

# In real seconds. Threads that outlast our patience twice are busy with something else, and are not watched.
_PATIENCE, _STUCK = 3.0, 4.0
_STRIKES = 2
_TURNS = 30  # of an event loop: more than a task takes from being woken to sending its request
# Glances at which no thread ran, where that is no proof that they all wait. It takes more for the first few
# calls that seem to be alone, since a check of parallel calls must not fail because the machine is busy.
_GLANCES, _GLANCES_IF_ALONE, _FIRST_FEW = 30, 500, 3

_Steps = Generator[futures.Future[None] | None, None, None]


def reply_seconds(model: Model, uncached_tokens: int, output_tokens: int, searches: int) -> float:
    working = uncached_tokens / _READ_PER_SECOND + output_tokens / model.tokens_per_second
    return FIRST_TOKEN_SECONDS + working + searches * SEARCH_SECONDS


@dataclass(eq=False)
class _Held:
    due: tuple[float, str]
    turn: futures.Future[None] = field(default_factory=futures.Future)


class Clock:
    def __init__(self, paced: bool) -> None:
        self.now = 0.0
        self._paced = paced
        self._held: list[_Held] = []
        self._changes = 0
        self._lock = threading.Lock()
        self._strikes = 0
        self._long_waits = _FIRST_FEW
        # A notebook's kernel has background threads of its own.
        self._background = {t for t in threading.enumerate() if t.daemon} - {threading.current_thread()}

    def wait_until(self, end: float, tie_break: str) -> None:
        with closing(self._hold(end, tie_break, on_a_loop=False)) as steps:
            for turn in filter(None, steps):
                futures.wait([turn], timeout=_STUCK)

    async def sleep_until(self, end: float, tie_break: str) -> None:
        await asyncio.sleep(0)  # so that gathered calls interleave
        with closing(self._hold(end, tie_break, on_a_loop=True)) as steps:
            for turn in steps:
                if turn:
                    await asyncio.wait([asyncio.wrap_future(turn)], timeout=_STUCK)
                else:
                    for _ in range(_TURNS):
                        await asyncio.sleep(0)

    def _hold(self, end: float, tie_break: str, *, on_a_loop: bool) -> _Steps:
        """Yields a future to wait for, or None to let other tasks run, until the reply may go."""
        if self._paced and (on_a_loop or self._held or self._has_threads()):  # others could send a request
            held = _Held((end, tie_break))
            with self._lock:
                insort(self._held, held, key=lambda other: other.due)
                self._changes += 1
                if len(self._held) > 1:
                    self._long_waits = 0
            try:
                yield from self._await_turn(held)
                self._advance(end)
            finally:
                with self._lock:
                    self._held.remove(held)
                    self._changes += 1
                    if self._held and not self._held[0].turn.done():
                        self._held[0].turn.set_result(None)
        else:
            self._advance(end)

    def _advance(self, end: float) -> None:
        with self._lock:
            self.now = max(self.now, end)

    def _await_turn(self, held: _Held) -> _Steps:
        while True:
            with self._lock:
                seen, since, first = self._changes, monotonic(), self._held[0] is held
                if not first and held.turn.done():
                    held.turn = futures.Future()
            if first:
                yield from self._await_quiet(seen, since + _PATIENCE)
            else:
                yield held.turn
            # One that is not first goes only if the call ahead is on an event loop that is blocked.
            if seen == self._changes and (first or monotonic() - since > _STUCK):
                return

    def _await_quiet(self, seen: int, deadline: float) -> _Steps:
        """Until a call comes or goes, or nothing is left running that could send one."""
        ignored = {threading.get_native_id(), *(thread.native_id for thread in self._background)}
        left = _GLANCES_IF_ALONE if self._long_waits > 0 else _GLANCES
        self._long_waits -= 1
        while left and seen == self._changes:
            glance = Glance(ignored) if self._has_threads() else None
            yield None
            if not glance and not self._has_threads():
                return
            if are_waiting := (glance.are_waiting() if glance else False):
                return
            left -= are_waiting is None or self._strikes >= _STRIKES
            if monotonic() > deadline:
                self._strikes += 1
                return

    def _has_threads(self) -> bool:
        return bool(set(threading.enumerate()) - self._background - {threading.current_thread()})
