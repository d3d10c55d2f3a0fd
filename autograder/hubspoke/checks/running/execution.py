"""Calls the learner's code once: on its own thread, within a budget and under the watchdog."""

import asyncio
import inspect
import threading
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from anthropic._base_client import AsyncAPIClient, SyncAPIClient

from hubspoke.checks import reference
from hubspoke.checks.running import carried, quiet, watchdog
from hubspoke.checks.running.frames import Line, learners_functions, lines_of_thread, namespaces_of
from hubspoke.checks.running.patching import Patches
from hubspoke.checks.running.sleeping import skip_sleeps
from hubspoke.checks.running.threads import RunThreads, Stopped
from hubspoke.course.errors import NotStarted
from hubspoke.lab.client import client_for
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.stand_in import OfflineModel

DEFAULT_BUDGET = 300


class OverBudget(BaseException):
    """The run asked for more requests than it may make. `except Exception` does not catch it."""


class OtherClient(BaseException):
    """The run used a client that the check had not handed to it."""


class ModelBroke(BaseException):
    """The offline model raised the exception in `args[0]`."""


class Stalled(BaseException):
    """The run had to be stopped."""

    def __init__(self, what_it_did: str = "ran for seconds without making a request or returning") -> None:
        self.what_it_did = what_it_did


@dataclass(frozen=True)
class Options:
    budget: int = DEFAULT_BUDGET
    paced: bool = False  # slower, but the trace's times are then true of threads too
    second_choices: frozenset[str] = frozenset()  # decisions that are to go to their runner-up


@dataclass
class RunEnding:
    value: Any = None
    error: BaseException | None = None
    lines: list[Line] = field(default_factory=list)  # where the learner's code was, if we stopped it
    thread_errors: list[BaseException] = field(default_factory=list)
    printed: str = ""
    unwritten: BaseException | None = None  # a `NotStarted`, even if it was caught
    references: set[tuple[str, str]] = field(default_factory=set)  # those called: lesson and name


class Execution:
    def __init__(self, scenario: Scenario, options: Options, asynchronous: bool) -> None:
        self.model = OfflineModel(
            scenario, self._before_request, paced=options.paced, second_choices=options.second_choices
        )
        self._options = options
        self._asynchronous = asynchronous
        self._client: Any = None
        self._threads = RunThreads()
        self._requests = 0
        self._lock = threading.Lock()
        self._finished = threading.Event()
        self._ending = RunEnding()
        self._notice_our_faults()

    @property
    def client(self) -> Any:
        self._client = self._client or client_for(self.model, asynchronous=self._asynchronous)
        return self._client

    def perform(self, call: Callable[[], object], answer: object, patience: float) -> RunEnding:
        worker = threading.Thread(target=self._work, args=(call,), name="check")
        functions = learners_functions(answer)
        threads, ending = self._threads, self._ending
        with quiet.checking(), Patches() as patches:
            quiet.printed.text, NotStarted.latest = "", None
            reference.used.clear()
            threads.add(worker)
            threads.follow_new_threads(patches)
            skip_sleeps(patches, threads, functions)
            carried.use_reference_values(patches, namespaces_of(functions))
            self._refuse_other_clients(patches)
            patches.attribute(threading, "excepthook", lambda info: self._thread_died(info.exc_value))
            try:
                worker.start()
                self._wait(patience)
                # Threads that outlive the call are left alone only if they are idle.
                if threads.stopping or (threads.lines() and watchdog.is_busy(threading.Event().wait)):
                    self._stop_threads()
            except BaseException:  # the learner pressed the stop button
                threads.stop()
                raise
            finally:
                threads.stopping = True
            ending.printed, ending.unwritten = quiet.printed.text, NotStarted.latest
            ending.references = set(reference.used)
        return ending

    def _wait(self, patience: float) -> None:
        if watchdog.stalls(self._finished, lambda: self._requests, patience):
            self._end(error=Stalled(), lines=self._position())

    def _position(self) -> list[Line]:
        """The newest thread is the likeliest culprit: older ones wait for it."""
        return (self._threads.lines() or [[]])[-1]

    def _stop_threads(self) -> None:
        self._threads.stop()

    def _work(self, call: Callable[[], object]) -> None:
        try:
            value = call()
            if inspect.isawaitable(value):
                value = asyncio.run(_awaited(value))
            elif inspect.isgenerator(value):  # its body is the learner's code too
                value = iter(list(value))
        except BaseException as error:
            self._end(error=error)
        else:
            self._end(value=value)

    def _end(
        self, value: object = None, error: BaseException | None = None, lines: list[Line] | None = None
    ) -> None:
        """The first ending counts. One with `lines` cuts the run short."""
        with self._lock:
            if not self._finished.is_set():
                self._ending.value, self._ending.error, self._ending.lines = value, error, lines or []
                self._threads.stopping = lines is not None
                self._finished.set()

    def _cut_short(self, reason: BaseException) -> None:
        self._end(error=reason, lines=lines_of_thread(inspect.currentframe()))  # type: ignore[arg-type]
        raise reason

    def _before_request(self, request: dict[str, Any]) -> None:
        self._threads.stop_here_if_asked()
        with self._lock:
            self._requests += 1
            over = self._requests > self._options.budget
        if over:
            self._cut_short(OverBudget())

    def _refuse_other_clients(self, patches: Patches) -> None:
        def guarded(request: Callable[..., Any]) -> Callable[..., Any]:
            def guard(client: Any, *args: Any, **kwargs: Any) -> Any:
                # Copies made by `with_options` share their HTTP client.
                if self._client is None or client._client is not self._client._client:
                    if not self._threads.includes_caller():
                        raise Stopped
                    self._threads.stop_here_if_asked()
                    self._cut_short(OtherClient())
                return request(client, *args, **kwargs)

            return guard

        for base in (SyncAPIClient, AsyncAPIClient):
            patches.attribute(base, "request", guarded(base.request))

    def _notice_our_faults(self) -> None:
        """The model answers a bad request with an error status, so an exception inside it is our bug."""
        create = self.model.create

        def watched(*args: Any) -> Any:
            try:
                return create(*args)
            except Exception as error:
                self._cut_short(ModelBroke(error))

        self.model.create = watched  # type: ignore[method-assign,assignment]

    def _thread_died(self, error: BaseException | None) -> None:
        if isinstance(error, Exception):
            self._ending.thread_errors.append(error)


async def _awaited(value: Awaitable[object]) -> object:
    return await value
