"""What a hand-in may use, and the meter that notices when it has used too much."""

import os
import shutil
import sys
import time
from contextlib import suppress
from dataclasses import dataclass

import psutil

MB = 1024 * 1024
_WAITING = (psutil.STATUS_SLEEPING, psutil.STATUS_STOPPED, psutil.STATUS_ZOMBIE)


@dataclass(frozen=True)
class Limits:
    cell_seconds: float = 10
    check_seconds: float = 25  # for one call of an answer
    total_seconds: float = 150
    stops: int = 10  # how often a notebook is run again without a cell that had to be stopped
    memory_mb: int = 1024
    processes: int = 16
    output_chars: int = 50_000  # printed text that is kept of each cell
    file_mb: int = 64  # in all
    files: int = 500


@dataclass(frozen=True)
class Settings:
    limits: Limits
    scratch: str  # a folder for the hand-ins' own
    readable: list[str] | None  # what a confined process may read; None leaves it unconfined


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


@dataclass(frozen=True)
class Meter:
    """Readings of one student's process. They raise `psutil.Error` once it has gone."""

    process: psutil.Process
    folder: str
    limits: Limits
    has_children: bool

    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    def is_waiting(self) -> bool:
        """Of its own accord, and not for a processor. Only Linux tells the two apart."""
        threads = self.process.threads() if sys.platform == "linux" else []
        return all(psutil.Process(thread.id).status() in _WAITING for thread in threads)

    def excess(self) -> str | None:
        """Which limit other than time it is over."""
        limits, memory = self.limits, self.process.memory_info().rss
        offspring = self.process.children(recursive=True) if self.has_children else []
        if len(offspring) > limits.processes:
            return f"started more than {limits.processes} processes"
        for process in offspring:
            with suppress(psutil.Error):
                memory += process.memory_full_info().uss  # what a fork shares with its parent is counted once
        if memory > limits.memory_mb * MB:
            return f"used more than {limits.memory_mb} MB of memory"
        return self.excess_of_files()

    def excess_of_files(self) -> str | None:
        folders, count, size = [self.folder], 0, 0
        while folders:
            with suppress(OSError), os.scandir(folders.pop()) as entries:
                for entry in entries:
                    count, size = count + 1, size + entry.stat(follow_symlinks=False).st_size
                    folders += [entry.path] if entry.is_dir(follow_symlinks=False) else []
                    if count > self.limits.files or size > self.limits.file_mb * MB:
                        return f"wrote more than {self.limits.files} files or {self.limits.file_mb} MB"
        return None

    def wait_for_its_end(self) -> None:
        """After a kill. Its parent, the fork server, is in no hurry to reap it."""
        with suppress(psutil.Error):
            for _ in range(1000):
                if self.process.status() == psutil.STATUS_ZOMBIE and self.process.num_threads() <= 1:
                    return
                time.sleep(0.01)

    def is_short_of_space(self) -> bool:
        return shutil.disk_usage(self.folder).free < self.limits.file_mb * MB
