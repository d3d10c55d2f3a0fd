"""Giving a child its job, and reading its replies while holding it to the limits."""

import json
import queue
import threading
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from hubspoke.marking.limits import Limits, Meter
from hubspoke.marking.messages import MAX_LINE_BYTES, Finished
from hubspoke.marking.processes import Child, RunnerError

TICK = 0.1
MAX_BYTES = 4 * MAX_LINE_BYTES


class Stopped(Exception):
    """The code did not finish. The text completes the sentence "It ..."."""


class Watch:
    def __init__(self, child: Child, job: dict[str, Any], limits: Limits) -> None:
        self._child = child
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        with suppress(OSError):
            child.jobs.write(json.dumps(job).encode() + b"\n")
            child.jobs.flush()
        if not child.replies.readline():
            child.replies.close()
            raise RunnerError("The process that runs hand-ins could not be set up, so nothing was run.")
        self.meter = Meter(child.pid, limits)
        threading.Thread(target=self._read, daemon=True).start()

    def next(self, seconds: float) -> Finished:
        """The reply for the next cell, which may run for so many seconds."""
        deadline = self.meter.seconds + seconds
        while True:
            if self.meter.since_reading() >= TICK and (excess := self.meter.excess()):
                raise Stopped(excess)
            try:
                return Finished.model_validate_json(self._lines.get(timeout=TICK))
            except ValidationError:
                raise Stopped("made Python exit or crash") from None
            except queue.Empty:
                if self.meter.seconds > deadline:
                    raise Stopped(f"was still running after {seconds:g} seconds") from None

    def _read(self) -> None:
        room = MAX_BYTES
        with suppress(OSError), self._child.replies as replies:
            while room > 0 and (line := replies.readline(MAX_LINE_BYTES)):
                room -= len(line) + 100  # what keeping a line costs
                self._lines.put(line)
        self._lines.put(b"")
