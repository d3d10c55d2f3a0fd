"""Live mode: the same client and trace, with Claude at the other end.

The client that the learner holds has a placeholder for a key. The real one is added to a private copy of
each request, so no response, error or repr that reaches a notebook can lead to it.
"""

import asyncio
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

import anthropic
import httpx2
from pydantic import SecretStr
from pydantic_core import to_json

from hubspoke.course.binder import on_binder
from hubspoke.lab.live.budget import SpendingCap
from hubspoke.lab.live.errors import LiveError
from hubspoke.lab.live.key import LOOPBACK, api_url, find_key, without_key
from hubspoke.lab.live.worst_case import with_search_limit, worst_case
from hubspoke.offline.api.billing import cost_of
from hubspoke.offline.api.blocks import Json
from hubspoke.offline.api.errors import ApiError
from hubspoke.offline.api.validate import parse, validate
from hubspoke.offline.endpoints import as_answer
from hubspoke.offline.model.reading import Reading
from hubspoke.offline.reply import reading_of
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.trace import Trace
from hubspoke.offline.transport import as_response

_SENT_HEADERS = ("accept", "content-type", "user-agent", "anthropic-version", "anthropic-beta")
_KEPT_HEADERS = ("content-type", "request-id", "retry-after", "retry-after-ms", "x-should-retry")
_NEVER_SENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout, httpx2.ProxyError)
# The request was turned away. After any other failure, the model may have run.
_REFUSALS = (400, 401, 402, 403, 404, 413, 429, 529)


def go_live(scenario: Scenario, cap: float | None, program: str) -> "LiveModel":
    if on_binder():
        raise LiveError(
            "Live mode is off on Binder, because a shared public server is no place for a key. "
            "Install the course on your own machine to use it. Everything works here with connect()."
        )
    return LiveModel(scenario, SpendingCap(cap, program), api_url(), find_key())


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
        if os.environ.get("HUBSPOKE_OFFLINE") == "1":
            raise LiveError(
                "Checks run offline, so this live client sent nothing. Use the `client` that you are passed."
            )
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
            record = self._begin(body, None)
            record(response=None, status=refusal.status, error=str(refusal), cost=0.0, end=time.monotonic())
            raise
        body = with_search_limit(body)
        reading, most = reading_of(body, self.scenario.library), worst_case(body, model)
        ticket = self.budget.reserve(most)
        if cancelled.is_set():
            self.budget.settle(ticket, 0.0)
            raise LiveError("Not sent: the call was cancelled.")

        record = self._begin(body, reading)
        # Until the API says otherwise, the call is taken to have cost all that it could.
        message, status, cost = None, 0, most
        error: str | None = "No answer came back."
        try:
            response = self._send(request, to_json(body))
            status = response.status_code
            if status == 200 and (message := _message_in(response)):
                cost, error = cost_of(message["usage"], model.price), None
            else:
                cost, error = 0.0 if status in _REFUSALS else most, _error_in(response)
            return response
        except _NEVER_SENT:
            cost, error = 0.0, "The API could not be reached."
            raise
        finally:
            self.budget.settle(ticket, cost)
            record(response=message, status=status, error=error, cost=cost, end=time.monotonic())

    def _begin(self, body: Json, reading: Reading | None) -> Callable[..., object]:
        """Gives a call its place in the trace. What it returns records how the call ended."""
        start = time.monotonic()
        record = partial(self.trace.record, request=body, number=self.trace.arrive(start), start=start)
        return partial(record, reading=reading, library=self.scenario.library, retrieved=())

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


def _message_in(response: httpx2.Response) -> Json | None:
    """The whole message in a successful response, or None if it broke off or cannot be read."""
    try:
        streamed = response.headers.get("content-type", "").startswith("text/event-stream")
        message: Json = _replay(response.content) if streamed else response.json()
        counted = all(isinstance(message["usage"][name], int) for name in ("input_tokens", "output_tokens"))
        return (
            message if counted and message["stop_reason"] and isinstance(message["content"], list) else None
        )
    except Exception:  # whatever is wrong with it, the caller's own client will meet it and say so
        return None


def _replay(events: bytes) -> Json:
    """Has the SDK put the events together, as it will for the caller."""
    replay = httpx2.MockTransport(lambda _: httpx2.Response(200, content=events))
    http = httpx2.Client(transport=replay, trust_env=False)
    client = anthropic.Anthropic(
        api_key="replay", base_url="http://replay.invalid", http_client=http, open_telemetry=False
    )
    with client.messages.stream(model="replay", max_tokens=1, messages=[]) as stream:
        return stream.get_final_message().to_dict(mode="json", warnings=False)


def _error_in(response: httpx2.Response) -> str:
    try:
        error = response.json()["error"]
        return f"{error['type']}: {error['message']}"
    except (ValueError, LookupError, TypeError):
        return f"The API's answer (HTTP {response.status_code}) broke off or could not be read."
