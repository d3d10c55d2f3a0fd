"""Real `anthropic` clients, which talk to the offline model unless live use is asked for by name."""

import gc
import hashlib
import multiprocessing
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, overload
from weakref import WeakKeyDictionary

import anthropic
import httpx2

from hubspoke.course.errors import NotFilledIn
from hubspoke.lab.live.errors import PlainErrors
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.stand_in import OfflineModel
from hubspoke.offline.trace import Trace
from hubspoke.offline.transport import OfflineTransport, TrueErrors

if TYPE_CHECKING:
    from hubspoke.lab.live.model import LiveModel

Client = anthropic.Anthropic | anthropic.AsyncAnthropic
AnyModel: TypeAlias = "OfflineModel | LiveModel"


def _program_id() -> str:
    """Which processes count as one program, and so share a live budget.

    Workers inherit multiprocessing's random key, even from a parent that never imported the course. Other
    child processes inherit the variable.
    """
    inherited = hashlib.sha256(multiprocessing.current_process().authkey).hexdigest()[:32]
    return os.environ.setdefault("HUBSPOKE_BUDGET", inherited)


_program_id()  # now, so that a process started before the first live call inherits it too

# What has been imported lives as long as the process. Left in, it makes each full collection take a tenth
# of a second, in the middle of a check or a widget.
gc.freeze()

# By HTTP client, because copies made by `with_options` share theirs.
_MODELS: WeakKeyDictionary[object, AnyModel] = WeakKeyDictionary()


class _EmptyPrompts(anthropic.Middleware):
    def handle(self, request: anthropic.APIRequest, call_next: Any) -> Any:
        with _filled_in():
            return call_next(request)

    async def handle_async(self, request: anthropic.APIRequest, call_next: Any) -> Any:
        with _filled_in():
            return await call_next(request)


@contextmanager
def _filled_in() -> Iterator[None]:
    try:
        yield
    except TypeError as error:
        if "ellipsis is not JSON" not in str(error):
            raise
        problem = "A prompt is still `...`, as in `HUB_PROMPT = ...`. Write it, and run that cell."
        raise NotFilledIn(problem) from None


def connect(
    scenario: Scenario | None = None, *, live: bool = False, cap: float | None = None
) -> anthropic.Anthropic:
    """A client with its own trace. With `live=True` it talks to Claude.

    All the live clients of a notebook or script share one budget: $1 in total, or `cap` dollars.
    """
    return client_for(_model(scenario, live, cap))


def connect_async(
    scenario: Scenario | None = None, *, live: bool = False, cap: float | None = None
) -> anthropic.AsyncAnthropic:
    """Like `connect`, for code that awaits its calls."""
    return client_for(_model(scenario, live, cap), asynchronous=True)


def _model(scenario: Scenario | None, live: bool, cap: float | None) -> AnyModel:
    if not isinstance(scenario, Scenario | None):
        raise TypeError(
            f"connect() takes a Scenario, not a {type(scenario).__name__}. For Claude, pass live=True."
        )
    if not isinstance(live, bool):  # "false" from a settings file must not spend money
        raise TypeError("`live` is either True or False.")
    if not live or os.environ.get("HUBSPOKE_OFFLINE") == "1":
        return OfflineModel(scenario, paced=True)
    from hubspoke.lab.live.model import go_live

    return go_live(scenario or Scenario(), cap, _program_id())


@overload
def client_for(model: AnyModel, asynchronous: Literal[False] = False) -> anthropic.Anthropic: ...
@overload
def client_for(model: AnyModel, asynchronous: Literal[True]) -> anthropic.AsyncAnthropic: ...
@overload
def client_for(model: AnyModel, asynchronous: bool) -> Client: ...
def client_for(model: AnyModel, asynchronous: bool = False) -> Client:
    """Clients for one model share its trace, cache and clock."""
    offline = isinstance(model, OfflineModel)
    transport = model if isinstance(model, httpx2.BaseTransport) else OfflineTransport(model)
    http: Any = (httpx2.AsyncClient if asynchronous else httpx2.Client)(
        transport=transport, trust_env=False, timeout=anthropic.DEFAULT_TIMEOUT
    )
    # What is left out here, the SDK takes from the environment. A live transport adds the real key itself.
    client = (anthropic.AsyncAnthropic if asynchronous else anthropic.Anthropic)(
        api_key="not-a-key",
        base_url="http://offline.invalid" if offline else "http://live.invalid",
        webhook_key="",
        open_telemetry=False,
        http_client=http,
        middleware=[_EmptyPrompts(), TrueErrors() if offline else PlainErrors()],
    )
    client._custom_headers = {}  # no argument stops it from reading ANTHROPIC_CUSTOM_HEADERS
    _MODELS[http] = model
    return client


def with_transport(client: anthropic.Anthropic, transport: httpx2.BaseTransport) -> anthropic.Anthropic:
    """A copy that sends through `transport`. `trace_of` and the course's tools still work with it."""
    http = httpx2.Client(transport=transport, trust_env=False, timeout=anthropic.DEFAULT_TIMEOUT)
    _MODELS[http] = model_of(client)
    # A live client would take an error in `transport` for a broken connection, and pay for the call again.
    return client.with_options(http_client=http, middleware=[_EmptyPrompts(), TrueErrors()])


def model_of(client: Client) -> AnyModel:
    http = getattr(client, "_client", None)
    if http is None or http not in _MODELS:
        raise TypeError(
            f"This {type(client).__name__} did not come from connect(), so nothing recorded its calls."
        )
    return _MODELS[http]


def trace_of(client: Client) -> Trace:
    return model_of(client).trace


def scenario_of(client: Client) -> Scenario:
    return model_of(client).scenario
