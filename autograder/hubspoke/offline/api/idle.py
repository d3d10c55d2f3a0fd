"""Whether the other threads of this process are all waiting, as far as the operating system can tell."""

import os
import re
from collections.abc import Collection
from contextlib import suppress
from time import process_time, sleep, thread_time  # the real ones, even while a check runs

_GLANCE = 0.0003  # seconds
_NOISE = 0.00005  # seconds of CPU time: the two clocks are not read at one moment
_THREADS = "/proc/self/task"
_STATE = re.compile(rb"\n(?:State|\w+_ctxt_switches):.*")


class Glance:
    """A look at the other threads, from now until `are_waiting`. `ignored` holds native ids."""

    def __init__(self, ignored: Collection[int | None]) -> None:
        self._ignored = ignored
        self._before, self._used = self._states(), process_time() - thread_time()

    def are_waiting(self) -> bool | None:
        """None if no thread ran, but one may only have lacked its turn.

        Linux alone says which threads are ready to run, and not to a confined process.
        """
        sleep(_GLANCE)
        if self._before is None:
            return None if process_time() - thread_time() - self._used < _NOISE else False
        return all(b"State:\tS" in state for state in self._before) and self._states() == self._before

    def _states(self) -> list[bytes] | None:
        """Each thread's state, and its counts of context switches, which show whether it has run."""
        try:
            threads = [name for name in os.listdir(_THREADS) if int(name) not in self._ignored]
        except OSError:
            return None
        states = []
        for name in threads:
            with suppress(OSError), open(f"{_THREADS}/{name}/status", "rb", buffering=0) as file:
                states.append(b"".join(_STATE.findall(file.read(8192))))  # unless it has ended since
        return states
