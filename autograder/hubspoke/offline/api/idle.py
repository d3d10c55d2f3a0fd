"""Whether a thread or an event loop could still send a request without hearing from anyone first.

Python has no public way to ask. A thread that has been woken but not yet run looks asleep from outside,
so each test here looks at the thing that the thread is waiting for. Only a program with threads or an
event loop of its own comes here: without this, its timeline would show its calls one after another.
"""

import asyncio
import selectors
import threading
from collections import Counter
from concurrent.futures import thread as pool
from types import FrameType
from typing import cast

from hubspoke.offline.api.stacks import current_frames


def busy(candidates: list[threading.Thread]) -> list[threading.Thread]:
    """Those that are not known to be waiting."""
    threads, me = threading.enumerate(), threading.current_thread()
    frames = current_frames()
    others = {t: frames.get(t.ident or 0) for t in threads if t is not me}
    pools = Counter(map(_pool_awaited, others.values()))
    # Since Python 3.13 a queue hands work straight to a sleeping thread, and stays empty. But the pool
    # then counts one idle thread fewer than seem to be.
    handed_work = {each for each, count in pools.items() if each and count > each._idle_semaphore._value}
    return [
        thread
        for thread in candidates
        if not _is_waiting(others.get(thread), threads) or _pool_awaited(others.get(thread)) in handed_work
    ]


def has_work(loop: object) -> bool:
    return bool(getattr(loop, "_ready", None))


def _pool_awaited(frame: FrameType | None) -> pool.ThreadPoolExecutor | None:
    """The pool from which this thread awaits its next task."""
    if frame and frame.f_code is pool._worker.__code__ and "work_item" not in frame.f_locals:
        return cast(pool.ThreadPoolExecutor | None, frame.f_locals["executor_reference"]())
    return None


def _is_waiting(frame: FrameType | None, alive: list[threading.Thread]) -> bool:
    if frame is None:  # still starting
        return False
    place = (frame.f_code.co_filename, frame.f_code.co_name)
    if place == (threading.__file__, "wait"):  # on a future, an event, a queue or a semaphore
        names = frame.f_locals
        return names.get("waiter") in getattr(names["self"], "_waiters", ())
    if place in ((threading.__file__, "join"), (threading.__file__, "_wait_for_tstate_lock")):
        return frame.f_locals["self"] in alive
    if place == (pool.__file__, "_worker"):
        names = frame.f_locals
        return "work_item" not in names and bool(names["work_queue"].empty())
    if place == (selectors.__file__, "select") or place[1] == "_poll":  # the second is Windows' loop
        while frame and frame.f_code.co_filename != asyncio.base_events.__file__:
            frame = frame.f_back
        return frame is None or not has_work(frame.f_locals.get("self"))
    return False
