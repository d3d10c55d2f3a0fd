"""In the student's process: its end of the pipes, and a client whose model is in the judge's."""

import json
import os
import pickle
import sys
import threading
from collections.abc import Callable, Mapping
from typing import IO, Any

import httpx2

from hubspoke.checks.running.execution import Execution, Options, OverBudget
from hubspoke.checks.running.threads import Stopped
from hubspoke.offline.api.clock import Clock
from hubspoke.offline.endpoints import Answer
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.stand_in import OfflineModel
from hubspoke.offline.trace import Trace
from hubspoke.offline.transport import as_response

GLANCE = 0.1  # seconds between two reports of where the code is


class Link:
    def __init__(self, orders: IO[bytes], replies: IO[bytes]) -> None:
        self._orders, self._replies = orders, replies
        self._pid = os.getpid()
        self._asking, self._writing = threading.Lock(), threading.RLock()

    def tell(self, kind: str, **fields: object) -> None:
        if os.getpid() != self._pid:  # the hand-in forked, and this is the copy
            os._exit(0)
        line = json.dumps({"kind": kind, **fields}, ensure_ascii=False).encode("utf-8", "replace")
        with self._writing:
            self._replies.write(line + b"\n")
            self._replies.flush()

    def ask(self, kind: str, **fields: object) -> Any:
        """The two sides take turns, so what comes next is the reply."""
        with self._asking:
            self.tell(kind, **fields)
            return self.receive()

    def receive(self) -> Any:
        try:
            return pickle.load(self._orders)
        except EOFError:
            os._exit(0)  # without waiting for any thread that the hand-in left running


class PipedModel(OfflineModel, httpx2.BaseTransport, httpx2.AsyncBaseTransport):
    """Only the wait for a reply is here, since only here can it be seen what else is about to be sent."""

    def __init__(self, ask: Callable[..., Any], paced: bool) -> None:
        self.scenario, self.clock = Scenario(), Clock(paced)
        self._ask, self._paced = ask, paced
        self._trace: Trace | None = None

    @property
    def trace(self) -> Trace:  # type: ignore[override]
        """A copy, which is kept up to date from when it is first asked for."""
        if self._trace is None:
            self._trace = Trace()
            self._catch_up(self._trace)
        return self._trace

    def relay_tool(self, use: Mapping[str, Any]) -> Any:
        return self._ask("tool", id=use["id"], name=use["name"], input=use["input"])

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        reply = self._send(request, request.read(), may_overlap=self._paced)
        if not isinstance(reply, Answer):
            self.clock.wait_until(*reply[1:])
            reply = self._ask("collect", ticket=reply[0])
        return self._response(reply)

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        reply = self._send(request, await request.aread(), may_overlap=True)
        if not isinstance(reply, Answer):
            await self.clock.sleep_until(*reply[1:])
            reply = self._ask("collect", ticket=reply[0])
        return self._response(reply)

    def _send(self, request: httpx2.Request, body: bytes, *, may_overlap: bool) -> Any:
        fields = {"method": request.method, "path": request.url.path, "body": body.decode("utf-8", "replace")}
        return self._ask("request", **fields, may_overlap=may_overlap)

    def _response(self, answered: Answer) -> httpx2.Response:
        if self._trace is not None:
            self._catch_up(self._trace)
        return as_response(answered)

    def _catch_up(self, trace: Trace) -> None:
        new = self._ask("calls", count=trace.calls[-1].number if trace.calls else 0)
        trace.calls = list({call.number: call for call in (*trace.calls, *new)}.values())


class PipedExecution(Execution):
    """The judge keeps the budget and the time, and ends this process rather than its threads."""

    def __init__(self, link: Link, paced: bool, asynchronous: bool) -> None:
        super().__init__(Scenario(), Options(), asynchronous)
        self.model = PipedModel(self._ask, paced)
        self.left_threads_running = False
        self._link = link

    def _ask(self, kind: str, **fields: object) -> Any:
        self._threads.stop_here_if_asked()
        if self._finished.is_set():  # a thread that has outlived the call
            raise Stopped
        if (reply := self._link.ask(kind, **fields)) is None:
            self._cut_short(OverBudget())
        return reply

    def _wait(self, patience: float) -> None:
        while not self._finished.wait(GLANCE):
            self._link.tell("position", lines=self._position()[-200:], modules=len(sys.modules))

    def _stop_threads(self) -> None:
        self.left_threads_running = True
