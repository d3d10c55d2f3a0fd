"""In the judge: talking to one student's process, while a thread holds it to the limits.

A hand-in is charged for the processor time of both processes, and for waits of its own making. Time spent
waiting for a busy machine is not held against it.
"""

import errno
import threading
import time
from contextlib import suppress
from math import inf

import psutil
from pydantic import ValidationError

from hubspoke.checks.running import watchdog
from hubspoke.checks.running.execution import Stalled
from hubspoke.marking.limits import Meter
from hubspoke.marking.messages import MAX_LINE_BYTES, MESSAGE, Message
from hubspoke.marking.processes import Child

TICK = 0.1
MAX_BYTES = 16 * MAX_LINE_BYTES
CRASHED = "made Python exit or crash"
_NO_SPACE = tuple(f"[Errno {number}]".encode() for number in (errno.ENOSPC, errno.EDQUOT))


class DidNotFinish(Exception):
    """The code did not finish. The text completes the sentence "It ..."."""


class Watch:
    def __init__(self, child: Child, meter: Meter) -> None:
        self.seconds = 0.0  # charged so far
        self.progress = 0  # anything that changes this shows that a call of an answer is getting somewhere
        self.was_short_of_space = meter.is_short_of_space()
        self.meter = meter
        self._child = child
        self._deadline, self._allowed, self._expects_progress = inf, inf, False
        self._is_talking = False
        self._room = MAX_BYTES
        self._cpu_at_start = meter.cpu_seconds(), time.process_time()
        self._cause: str | None = None
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._hold_to_limits, daemon=True)
        self._thread.start()

    def allow(self, seconds: float, *, expects_progress: bool = False) -> None:
        self._deadline, self._allowed = self.seconds + seconds, seconds
        self._expects_progress = expects_progress
        self.progress += 1

    def send(self, order: object) -> None:
        self._is_talking = True
        self._child.send(order)

    def receive(self) -> Message:
        self._is_talking = True
        line = self._child.replies.readline(MAX_LINE_BYTES)
        self._is_talking = False
        self._room -= len(line) + 100  # what keeping a message costs
        self.was_short_of_space |= any(sign in line for sign in _NO_SPACE)
        with suppress(ValidationError):
            if self._room > 0 and not self._cause:
                return MESSAGE.validate_json(line)
        raise DidNotFinish(self._cause or CRASHED)

    def close(self) -> None:
        self._closed.set()
        self._thread.join()
        self._child.kill(has_children=self.meter.has_children)
        self._child.close()
        self.was_short_of_space |= self.meter.is_short_of_space()
        if self.was_short_of_space:  # its files are freed only once it has gone
            self.meter.wait_for_its_end()

    def _hold_to_limits(self) -> None:
        meter = self.meter
        theirs, ours = self._cpu_at_start
        progress, computing, blocked = -1, 0.0, 0.0
        while not self._closed.wait(TICK):
            with suppress(psutil.Error):  # it, or a thread of it, has just ended
                worked, judged = meter.cpu_seconds() - theirs, time.process_time() - time.thread_time() - ours
                is_idle = not worked and progress == self.progress and self._is_talking
                waited = TICK if is_idle and meter.is_waiting() else 0  # however late this tick is
                theirs, ours = theirs + worked, ours + judged
                self.seconds += worked + judged + waited
                computing, blocked = computing + worked, blocked + waited
                if progress != self.progress or not self._expects_progress:
                    progress, computing, blocked = self.progress, 0.0, 0.0
                self.was_short_of_space |= meter.is_short_of_space()
                self._cause = meter.excess() or self._overrun(computing, blocked)
            if self._cause:
                self._child.kill(has_children=meter.has_children)
                return

    def _overrun(self, computing: float, blocked: float) -> str | None:
        if computing > watchdog.CPU_SECONDS or blocked > watchdog.BLOCKED_SECONDS:
            return Stalled().what_it_did
        return f"was still running after {self._allowed:g} seconds" if self.seconds > self._deadline else None
