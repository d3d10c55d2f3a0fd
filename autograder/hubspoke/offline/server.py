"""The offline model over HTTP, for programs on this machine only."""

import logging
import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from os import PathLike
from types import FrameType

import uvicorn
from anyio import CapacityLimiter, to_thread
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from hubspoke.offline.api.errors import ApiError
from hubspoke.offline.api.validate import MAX_BYTES
from hubspoke.offline.costly_requests import let_threads_take_turns, respond_apart
from hubspoke.offline.endpoints import Answer, answer, as_answer
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.stand_in import OfflineModel
from hubspoke.offline.trace import Trace
from hubspoke.offline.trace.file import TraceFileError, call_line

HOST = "127.0.0.1"
MOST_AT_ONCE = 512


class ServeError(OSError):
    """The server could not start. The message is meant for the user."""


class _Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        logging.disable()  # Ctrl+C cuts short any request still being read, which is no fault to report
        super().handle_exit(sig, frame)


@dataclass(frozen=True)
class Served:
    url: str
    model: OfflineModel

    @property
    def trace(self) -> Trace:
        return self.model.trace


def serve(port: int, trace_path: str | PathLike[str] | None = None, scenario: Scenario | None = None) -> None:
    """Serve until interrupted."""
    model = OfflineModel(scenario, respond=respond_apart)
    with _listen(port) as listener, suppress(KeyboardInterrupt):
        server = _server(model, trace_path, keep_calls=False)
        url = _url(listener)
        print(f"Serving the offline model at {url}")
        print(f"Set ANTHROPIC_BASE_URL={url} and ANTHROPIC_API_KEY=offline for your program.")
        print("Token counts, prices and times are simulated. Press Ctrl+C to stop.", flush=True)
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that its other processes end too
        let_threads_take_turns()
        server.run([listener])


@contextmanager
def serving(
    model: OfflineModel | Scenario | None = None, port: int = 0, trace_path: str | PathLike[str] | None = None
) -> Iterator[Served]:
    """Serve from a background thread for the length of a `with` block."""
    model = model if isinstance(model, OfflineModel) else OfflineModel(model)
    with _listen(port) as listener:
        server = _server(model, trace_path, keep_calls=True)
        thread = threading.Thread(target=server.run, args=([listener],), name="hubspoke-serve", daemon=True)
        served = Served(_url(listener), model)
        thread.start()  # the socket already queues connections, so there is nothing to wait for
        try:
            yield served
        finally:
            server.should_exit = True
            thread.join()


def _listen(port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise ServeError(f"There is no port {port}. Choose one from 1024 to 65535, or 0 for any free port.")
    try:
        listener = socket.create_server((HOST, port), backlog=MOST_AT_ONCE)
    except OSError:
        raise ServeError(
            f"Port {port} is in use or not allowed. Choose another, or 0 for any free port."
        ) from None
    # Connections inherit this. Without it each reply waits 40 ms between its headers and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _url(listener: socket.socket) -> str:
    return f"http://{HOST}:{listener.getsockname()[1]}"


def _server(model: OfflineModel, trace_path: str | PathLike[str] | None, keep_calls: bool) -> uvicorn.Server:
    if trace_path is not None:
        try:
            model.trace.save(trace_path)
        except TraceFileError as error:
            raise ServeError(str(error)) from None
        except OSError as error:
            raise ServeError(f"The trace cannot be written to {trace_path}: {error.strerror}.") from None

    threads, writing = CapacityLimiter(MOST_AT_ONCE), threading.Lock()

    def answer_and_record(method: str, path: str, body: bytes) -> Answer:
        answered = answer(model, method, path, body)
        if answered.timed and trace_path is not None:
            line = call_line(answered.timed.call)
            with writing, open(trace_path, "a", encoding="utf-8") as file:
                file.write(line)
        if not keep_calls:  # nobody can read them, and the server may run for days
            model.trace.forget_calls()
        return answered

    async def handle(request: Request) -> Response:
        try:
            asked = request.method, request.url.path, await _body(request)
            answered = await to_thread.run_sync(answer_and_record, *asked, limiter=threads)
            if timed := answered.timed:
                await model.clock.sleep_until(timed.due, answered.headers["request-id"])
        except ClientDisconnect:
            return Response(status_code=400)
        except Exception as error:
            logging.getLogger(__name__).exception("The offline model failed")
            answered = as_answer(ApiError(500, f"The offline model failed: {error!r}"), "failed")
            answered.headers["x-should-retry"] = "false"
        return Response(answered.body, answered.status, answered.headers)

    app = Starlette(
        routes=[Route("/{path:path}", handle, methods=["GET", "POST", "PUT", "PATCH", "DELETE"])],
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"])],
    )
    # No log configuration of uvicorn's: in a notebook it would replace the user's.
    config = uvicorn.Config(
        app,
        loop="asyncio",
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,
        timeout_graceful_shutdown=2,
    )
    return _Server(config)


async def _body(request: Request) -> bytes:
    """The body, or just enough of an oversized one for it to be refused."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BYTES:
            break
    return bytes(body)
