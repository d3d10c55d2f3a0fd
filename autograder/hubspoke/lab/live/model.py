"""Live mode: the same client and trace, with Claude at the other end.

The client that the learner holds has a placeholder for a key. The real one is added to a private copy of
each request, so no response, error or repr that reaches a notebook can lead to it.
"""

import asyncio
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import httpx2
from pydantic import SecretStr
from pydantic_core import to_json

from hubspoke.course.binder import on_binder
from hubspoke.lab.live.budget import SpendingCap
from hubspoke.lab.live.errors import LiveError
from hubspoke.lab.live.key import LOOPBACK, api_url, find_key, without_key
from hubspoke.lab.live.reply import error_in, message_in
from hubspoke.lab.live.worst_case import with_search_limit, worst_case
from hubspoke.offline.api.billing import cost_of
from hubspoke.offline.api.errors import ApiError
from hubspoke.offline.api.validate import parse, validate
from hubspoke.offline.endpoints import as_answer
from hubspoke.offline.reply import reading_of
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.trace import Trace
from hubspoke.offline.transport import as_response

_SENT_HEADERS = ("accept", "content-type", "user-agent", "anthropic-version", "anthropic-beta")
_KEPT_HEADERS = ("content-type", "request-id", "retry-after", "retry-after-ms", "x-should-retry")
_NEVER_SENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout, httpx2.ProxyError)
# The request was turned away. After any other failure, the model may have run.
_REFUSALS = (400, 401, 402, 403, 404, 413, 429, 529)


def go_live(scenario: Scenario, cap: float | None) -> "LiveModel":
    if on_binder():
        raise LiveError(
            "Live mode is off on Binder, because a shared public server is no place for a key. "
            "Install the course on your own machine to use it. Everything works here with connect()."
        )
    return LiveModel(scenario, SpendingCap(cap), api_url(), find_key())


def _refuse_during_checks() -> None:
    if os.environ.get("HUBSPOKE_OFFLINE") == "1":
        raise LiveError(
            "Checks run offline, so this live client sent nothing. Use the `client` that you are passed."
        )


@cache
def _threads_of(process: int) -> ThreadPoolExecutor:
    """A forked process has none of its parent's threads, so each gets its own."""
    return ThreadPoolExecutor(64, thread_name_prefix="hubspoke-live")


class LiveModel(httpx2.BaseTransport, httpx2.AsyncBaseTransport):
    def __init__(self, scenario: Scenario, budget: SpendingCap, url: httpx2.URL, key: SecretStr) -> None:
        self.scenario = scenario  # the course's client tools still search its library
        self.trace = Trace(simulated=False)
        self.budget = budget
        self._key = key
        # No connection is kept open, because forked workers would share it and read each other's replies.
        limits = httpx2.Limits(max_keepalive_connections=0)
        self._http = httpx2.Client(base_url=url, trust_env=url.host not in LOOPBACK, limits=limits)

    def close(self) -> None:
        self._http.close()

    async def aclose(self) -> None:
        self.close()

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        request.read()
        return self._handle(request, threading.Event())

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        # In a thread, a call that is cancelled once it has been sent still ends, and is counted.
        await request.aread()
        cancelled = threading.Event()
        try:
            return await asyncio.wrap_future(
                _threads_of(os.getpid()).submit(self._handle, request, cancelled)
            )
        finally:
            cancelled.set()

    def _handle(self, request: httpx2.Request, cancelled: threading.Event) -> httpx2.Response:
        _refuse_during_checks()
        method, path = request.method, request.url.path
        if (method, path) == ("POST", "/v1/messages"):
            try:
                return self._create(request, cancelled)
            except ApiError as error:
                return as_response(as_answer(error, "not_sent"))
        if path == "/v1/messages/count_tokens" or (method == "GET" and path.startswith("/v1/models")):
            return self._send(request, request.content)  # these are free
        raise LiveError(f"Not sent: the spending cap cannot tell what {method} {path} would cost.")

    def _create(self, request: httpx2.Request, cancelled: threading.Event) -> httpx2.Response:
        body = parse(without_key(request.content, self._key))
        try:
            model = validate(body)
        except ApiError as refusal:
            now = time.monotonic()
            self.trace.record(
                request=body,
                response=None,
                status=refusal.status,
                error=str(refusal),
                number=self.trace.arrive(now),
                reading=None,
                retrieved=(),
                cost=0.0,
                start=now,
                end=now,
            )
            raise
        body = with_search_limit(body)
        reading, most = reading_of(body, self.scenario.library), worst_case(body, model)
        ticket = self.budget.reserve(most)
        if cancelled.is_set():
            self.budget.settle(ticket, 0.0)
            raise LiveError("Not sent: the call was cancelled.")

        start = time.monotonic()
        number = self.trace.arrive(start)
        # Until the API says otherwise, the call is taken to have cost all that it could.
        message, status, cost = None, 0, most
        error: str | None = "No answer came back."
        try:
            response = self._send(request, to_json(body))
            status = response.status_code
            if status == 200 and (message := message_in(response)):
                cost, error = cost_of(message["usage"], model.price), None
            else:
                cost, error = 0.0 if status in _REFUSALS else most, error_in(response)
            return response
        except _NEVER_SENT:
            cost, error = 0.0, "The API could not be reached."
            raise
        finally:
            self.budget.settle(ticket, cost)
            self.trace.record(
                request=body,
                response=message,
                status=status,
                error=error,
                number=number,
                reading=reading,
                library=self.scenario.library,
                retrieved=(),
                cost=cost,
                start=start,
                end=time.monotonic(),
            )

    def _send(self, request: httpx2.Request, body: bytes) -> httpx2.Response:
        """Reads a stream to its end, so that its cost is known even if the caller stops listening."""
        try:
            response = self._http.request(
                request.method,
                request.url.raw_path.decode(),
                content=body,
                headers={name: request.headers[name] for name in _SENT_HEADERS if name in request.headers}
                | {"authorization": f"Bearer {self._key.get_secret_value()}"},
                timeout=httpx2.Timeout(**request.extensions["timeout"]),
            )
        except httpx2.RequestError as error:  # it holds the private request, and so the key
            failure = type(error)(without_key(str(error).encode(), self._key).decode(), request=request)
        else:
            headers = {name: response.headers[name] for name in _KEPT_HEADERS if name in response.headers}
            content = without_key(response.content, self._key)
            return httpx2.Response(response.status_code, headers=headers, content=content)
        raise failure
