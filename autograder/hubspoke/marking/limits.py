"""What a hand-in may use, and the meter that notices when it has used too much."""

import sys
import time
from contextlib import suppress
from dataclasses import dataclass

import psutil

MB = 1024 * 1024


@dataclass(frozen=True)
class Limits:
    cell_seconds: float = 10
    check_seconds: float = 25  # longer than a check's own watchdog, whose message says more
    total_seconds: float = 150
    stops: int = 10  # how often a notebook is run again without a cell that had to be stopped
    memory_mb: int = 1024
    processes: int = 16
    output_chars: int = 50_000  # printed text that is kept of each cell
    file_mb: int = 64


def set_resource_limits(limits: Limits) -> None:
    """Have the system back up the meter, which only looks now and then. Windows has no such limits."""
    if sys.platform != "win32":
        import resource

        wanted = {resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: limits.file_mb * MB}
        if sys.platform == "linux":
            # This one also counts the untouched stacks of threads, so it needs room to spare.
            wanted[resource.RLIMIT_DATA] = (limits.memory_mb + 3072) * MB
        for kind, most in wanted.items():
            with suppress(ValueError):  # a stricter limit is already in force
                resource.setrlimit(kind, (most, most))


class Meter:
    """Watches one child. Time spent waiting for a busy machine is not held against it."""

    def __init__(self, pid: int, limits: Limits) -> None:
        self.limits = limits
        self.seconds = 0.0
        self._pid = pid
        self._clock = time.monotonic()
        self._cpu = 0.0

    def since_reading(self) -> float:
        return time.monotonic() - self._clock

    def excess(self) -> str | None:
        """Take a reading, and say which limit other than time the child is over."""
        now, then = time.monotonic(), self._clock
        self._clock = now
        try:
            child = psutil.Process(self._pid)
            if child.status() == psutil.STATUS_ZOMBIE:
                raise psutil.ZombieProcess(self._pid)
            cpu, memory = sum(child.cpu_times()[:2]), child.memory_info().rss
            offspring = child.children(recursive=True)
        except psutil.Error:
            self.seconds += now - then
            return None
        worked, self._cpu = cpu - self._cpu, cpu
        asleep = worked < (now - then) / 20
        self.seconds += now - then if asleep else min(worked, now - then)
        if len(offspring) > self.limits.processes:
            return f"started more than {self.limits.processes} processes"
        for process in offspring:
            with suppress(psutil.Error):
                usage = process.memory_full_info()
                memory += usage.uss  # what a fork shares with its parent is counted once
        if memory > self.limits.memory_mb * MB:
            return f"used more than {self.limits.memory_mb} MB of memory"
        return None
