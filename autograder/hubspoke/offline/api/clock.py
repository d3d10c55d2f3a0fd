"""Simulated time.

A call starts at the present simulated moment. A paced clock then holds its reply until the program has
sent everything that it can send without one, and lets the reply that is due first go, moving time on
to its end. So calls overlap exactly when they would have with a slow model, under any pool, semaphore
or chain of tasks, and nothing sleeps for their duration.
"""

import asyncio
import threading
from bisect import insort
from collections import Counter
from collections.abc import Generator
from concurrent import futures
from contextlib import closing
from dataclasses import dataclass, field
from time import monotonic, process_time, sleep, thread_time  # the real ones, even while a check runs

from hubspoke.offline.api.models import Model

FIRST_TOKEN_SECONDS = 0.5
SEARCH_SECONDS = 1.5
ERROR_SECONDS = 0.5
TIMEOUT_SECONDS = 60.0
_READ_PER_SECOND = 20_000

# In real seconds. A thread that outlasts our patience twice is busy with something else, and is ignored.
_GLANCE, _PATIENCE, _PATIENCE_WITH_WORK, _STUCK = 0.0002, 0.5, 3.0, 4.0
_STRIKES = 2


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
        # A notebook's kernel has background threads of its own.
        others = (t for t in threading.enumerate() if t.daemon and t is not threading.current_thread())
        self._strikes = Counter(dict.fromkeys(others, _STRIKES))

    def wait_until(self, end: float, tie_break: str) -> None:
        with closing(self._hold(end, tie_break, None)) as steps:
            for turn in steps:
                if turn:
                    futures.wait([turn], timeout=_STUCK)
                else:
                    sleep(_GLANCE)

    async def sleep_until(self, end: float, tie_break: str) -> None:
        await asyncio.sleep(0)  # so that gathered calls interleave
        with closing(self._hold(end, tie_break, asyncio.get_running_loop())) as steps:
            for turn in steps:
                if turn:
                    await asyncio.wait([asyncio.wrap_future(turn)], timeout=_STUCK)
                else:
                    await asyncio.sleep(0)

    def _hold(self, end: float, tie_break: str, loop: object) -> _Steps:
        """Yields a future to wait for, or None to let others run for a moment, until the reply may go."""
        if self._paced and (loop or self._held or self._other_threads()):  # others could send a request
            held = _Held((end, tie_break))
            with self._lock:
                insort(self._held, held, key=lambda other: other.due)
                self._changes += 1
            try:
                yield from self._await_turn(held, loop)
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

    def _await_turn(self, held: _Held, loop: object) -> _Steps:
        from hubspoke.offline.api import idle  # only a program that does things side by side depends on it

        seen, since, cpu = -1, 0.0, 0.0
        while True:
            with self._lock:
                if seen != self._changes:
                    seen, since, cpu = self._changes, monotonic(), _others_cpu()
                first = self._held[0] is held
                if not first and held.turn.done():
                    held.turn = futures.Future()
            waited = monotonic() - since
            if not first:
                if waited > _STUCK:  # the call ahead is on an event loop that is blocked
                    return
                yield held.turn
                continue
            # Twice, because one thread can wake another and fall asleep while we look.
            busy = idle.busy(self._other_threads()) or idle.busy(self._other_threads())
            if not busy and not idle.has_work(loop) and seen == self._changes:
                return
            computing = _others_cpu() - cpu > waited / 50
            if waited > (_PATIENCE_WITH_WORK if computing else _PATIENCE):
                self._strikes.update(busy)
                return
            yield None

    def _other_threads(self) -> list[threading.Thread]:
        me = threading.current_thread()
        return [each for each in threading.enumerate() if each is not me and self._strikes[each] < _STRIKES]


def _others_cpu() -> float:
    return process_time() - thread_time()
