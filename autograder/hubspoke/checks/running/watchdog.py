"""Notices a run that has stopped getting anywhere, however slow or busy the machine is."""

import sys
from collections.abc import Callable
from threading import Event
from time import process_time

CPU_SECONDS = 2.5  # of computing without progress
BLOCKED_SECONDS = 10.0  # of waiting without progress
SHORT_FUSE = 0.1  # the share of both that a function gets once it has been seen to stall

_TICK = 0.05
_IDLE = 0.002  # CPU seconds in a tick, below which nothing is running


def stalls(finished: Event, requests: Callable[[], int], patience: float = 1.0) -> bool:
    """Wait for `finished`. Progress is a request, or an import, since a first import can be slow."""
    progress, computing, blocked = None, 0.0, 0.0
    clock = process_time()
    while not finished.wait(_TICK):
        used = process_time() - clock
        clock += used
        if (now := (requests(), len(sys.modules))) != progress:
            progress, computing, blocked = now, 0.0, 0.0
        elif used < _IDLE:
            blocked += _TICK  # ticks, so that time in which the process did not run is not counted
        else:
            computing += used
        if computing > CPU_SECONDS * patience or blocked > BLOCKED_SECONDS * patience:
            return True
    return False


def is_busy(wait: Callable[[float], object]) -> bool:
    """Whether anything computes during one tick."""
    clock = process_time()
    wait(_TICK)
    return process_time() - clock > _IDLE
