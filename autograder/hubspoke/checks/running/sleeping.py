"""During a check the learner's sleeps take no time, and their clocks jump ahead to match."""

import asyncio
import inspect
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from types import FunctionType
from typing import Any

from hubspoke.checks.running.frames import is_learners, namespaces_of
from hubspoke.checks.running.patching import Patches
from hubspoke.checks.running.threads import RunThreads

_sleep, _async_sleep = time.sleep, asyncio.sleep
_CLOCKS = (time.time, time.monotonic, time.perf_counter)

_threads: RunThreads | None = None
_skipped: defaultdict[int, float] = defaultdict(float)  # seconds, by thread


def skip_sleeps(patches: Patches, threads: RunThreads, functions: list[FunctionType]) -> None:
    patches.item(globals(), "_threads", threads)
    _skipped.clear()
    # By identity, so that `from time import sleep` and `def retry(wait=time.sleep)` are found too.
    namespaces = [vars(time), vars(asyncio), *namespaces_of(functions)]
    for function in functions:
        namespaces.append(function.__kwdefaults__ or {})
        defaults = function.__defaults__ or ()
        if any(id(value) in _STAND_INS for value in defaults):
            patches.attribute(function, "__defaults__", tuple(_STAND_INS.get(id(v), v) for v in defaults))
    for namespace in namespaces:
        for name in [name for name, value in list(namespace.items()) if id(value) in _STAND_INS]:
            patches.item(namespace, name, _STAND_INS[id(namespace[name])])


def _is_skipped(seconds: float) -> bool:
    threads = _threads
    if threads is None or not threads.includes_caller():
        return False
    threads.stop_here_if_asked()
    _skipped[threading.get_ident()] += max(seconds, 0)
    return True


def _instant_sleep(seconds: float) -> None:
    """An endless loop of these burns CPU, which the watchdog sees."""
    if seconds < 0 or not _is_skipped(seconds):
        _sleep(seconds)


async def _instant_async_sleep(delay: float, result: Any = None) -> Any:
    return await _async_sleep(0 if _is_skipped(delay) else delay, result)


def _jumping(real: Callable[[], float]) -> Callable[[], float]:
    def read() -> float:
        asker = inspect.currentframe().f_back.f_code.co_filename  # type: ignore[union-attr]
        return real() + (_skipped.get(threading.get_ident(), 0) if _threads and is_learners(asker) else 0)

    return staticmethod(read)


# Static, like the built-ins that they stand for, in case a class is defined with one as an attribute.
_STAND_INS: dict[int, object] = {
    id(_sleep): staticmethod(_instant_sleep),
    id(_async_sleep): _instant_async_sleep,
    **{id(real): _jumping(real) for real in _CLOCKS},
}
