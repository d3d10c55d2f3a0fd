import asyncio
import getpass
import threading
import traceback
import warnings
from concurrent.futures import ThreadPoolExecutor

import anthropic
import pytest

from hubspoke.lab.client import connect, connect_async, model_of, trace_of
from hubspoke.lab.live.errors import CapReached, LiveError
from hubspoke.lab.live.key import api_url
from hubspoke.lab.shipping.limits import LimitReached, sending_with
from hubspoke.offline.api.models import HUB_MODEL, SPOKE_MODEL
from hubspoke.offline.server import serving
from hubspoke.offline.trace import Trace

SEARCH = {"type": "web_search_20250305", "name": "web_search"}
COST = 0.1001  # of one default request, at the loopback server's usage


def request(text="Research tidal power as a renewable energy.", **changes):
    return {
        "model": HUB_MODEL,
        "max_tokens": 10_000,
        "messages": [{"role": "user", "content": text}],
    } | changes


def test_a_key_alone_never_switches_it_on(api):
    client = connect()
    client.messages.create(**request())
    assert (api.requests, trace_of(client).simulated) == ([], True)


def test_the_trace_holds_the_real_usage(api):
    client = connect(live=True)
    assert client.with_options(timeout=9).messages.create(**request()).content[0].text == "From the far end."
    with client.messages.stream(**request()) as stream:
        next(iter(stream))  # and stops listening
    trace = trace_of(client)
    assert api.keys == [f"Bearer {api.key}"] * 2
    assert [(c.text, c.tokens, c.reading.job) for c in trace] == [
        ("From the far end.", 10_050, "research")
    ] * 2
    assert (trace.simulated, trace.cost) == (False, pytest.approx(2 * COST))


def test_what_a_learners_sender_raises_arrives_as_itself_and_is_not_sent_again(api):
    def refuse(request):
        raise LimitReached

    client = connect(live=True)
    with pytest.raises(LimitReached):
        sending_with(refuse, client).messages.create(**request())
    api.status = 400
    with pytest.raises(anthropic.BadRequestError):
        sending_with(lambda sent: client.messages.create(**sent), client).messages.create(**request())
    assert len(api.requests) == 1


def test_a_mistake_after_a_paid_reply_does_not_pay_for_it_again(api):
    client = connect(live=True)
    with pytest.raises(AttributeError):
        sending_with(lambda sent: client.messages.create(**sent).txt, client).messages.create(**request())
    assert len(api.requests) == 1


def test_a_streamed_search_is_recorded_whole(monkeypatch):
    with serving() as served:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", served.url)
        with connect(live=True) as client:
            list(client.messages.create(**request(model=SPOKE_MODEL, tools=[SEARCH]), stream=True))
            assert client.messages.count_tokens(model=HUB_MODEL, messages=request()["messages"]).input_tokens
    (ours,), (theirs,) = trace_of(client), served.trace
    assert theirs.request["tools"][0]["max_uses"] == 2
    assert (ours.text, ours.usage, ours.cost) == (theirs.text, theirs.usage, theirs.cost)


@pytest.mark.parametrize("style", ["threads", "streams", "tasks"])
def test_the_default_cap_holds_under_parallel_calls(api, style):
    # Nobody is answered until eight are under way, so a cap that counted only finished calls would fail.
    eight = threading.Event()
    api.on_request = lambda: eight.set() if len(api.requests) >= 8 else eight.wait(20)
    client = (connect_async if style == "tasks" else connect)(live=True)

    async def gather():
        return await asyncio.gather(
            *(client.messages.create(**request()) for _ in range(30)), return_exceptions=True
        )

    if style == "tasks":
        outcomes = asyncio.run(gather())
    else:
        with ThreadPoolExecutor(30) as pool:
            sent = [
                pool.submit(client.messages.create, **request(), stream=style == "streams") for _ in range(30)
            ]
            outcomes = [future.exception() for future in sent]
    assert len(api.requests) == 9
    assert sum(isinstance(outcome, CapReached) for outcome in outcomes) == 21
    assert trace_of(client).cost == pytest.approx(9 * COST)
    assert trace_of(client).most_at_once >= 8


def test_clearing_the_trace_does_not_refill_the_cap():
    client = connect(live=True, cap=0.15)
    client.messages.create(**request())
    trace_of(client).clear()
    with pytest.raises(CapReached, match=r"\$0.100 of your \$0.15"):
        client.messages.create(**request())


@pytest.mark.parametrize(
    "changes",
    [
        {"tools": [SEARCH | {"max_uses": 50}], "model": SPOKE_MODEL},
        {"system": "word " * 100_000},
        {"model": "claude-fable-5-2"},
        {"speed": "fast"},
        {"tools": [{"type": "web_fetch_20250910", "name": "web_fetch"}]},
        {"text": [{"type": "document", "source": {"type": "url", "url": "https://example.org/a.pdf"}}]},
    ],
)
def test_what_might_break_the_cap_is_not_sent(api, changes):
    with pytest.raises(LiveError, match="Not sent"):
        connect(live=True).messages.create(**request(**changes))
    assert api.requests == []


def test_a_batch_cannot_go_round_the_cap(api):
    with pytest.raises(LiveError, match="Not sent"):
        connect(live=True).messages.batches.create(requests=[{"custom_id": "a", "params": request()}])
    assert api.requests == []


@pytest.mark.parametrize("cap", [float("nan"), float("inf"), -1, True, "1"])
def test_a_cap_must_be_a_sum_of_money(cap):
    with pytest.raises(LiveError, match="number of dollars"):
        connect(live=True, cap=cap)


@pytest.mark.parametrize(
    ("status", "error", "words"),
    [
        (401, anthropic.AuthenticationError, "^The API did not accept your key"),
        (404, anthropic.NotFoundError, "^That model is not available: it has been retired"),
        (429, anthropic.RateLimitError, "^You have reached your account's rate limit"),
        (500, anthropic.InternalServerError, r"About Bearer \[key\]"),
        (None, anthropic.APIConnectionError, "Connection"),
    ],
)
def test_errors_are_plain_and_never_hold_the_key(api, tmp_path, status, error, words):
    api.status = status
    client = connect(live=True).with_options(max_retries=1 if status else 0)
    with pytest.raises(error, match=words) as caught:
        client.messages.create(**request(f"Is {api.key} my key?"))
    assert len(api.requests) == (2 if status in (429, 500) else 1)
    assert (trace_of(client).cost == 0) == (status not in (500, None))
    trace_of(client).save(tmp_path / "trace")
    assert Trace.load(tmp_path / "trace").simulated is False
    seen = [
        traceback.format_exception(caught.value),
        vars(caught.value),
        caught.value.request.headers.raw,
        vars(client),
        vars(model_of(client)),
        api.requests,
        (tmp_path / "trace").read_bytes(),
    ]
    assert api.key not in repr(seen)


def test_an_unknown_model_is_explained_to_async_code_too(api):
    with pytest.raises(anthropic.NotFoundError, match="retired"):
        asyncio.run(connect_async(live=True).messages.create(**request(model="claude-2.1")))
    assert api.requests == []


def test_a_key_is_asked_for_without_echo(api, monkeypatch, capsys):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    monkeypatch.setattr(getpass, "getpass", lambda prompt: " typed-dummy-key\n")
    connect(live=True).messages.create(**request())
    assert api.keys == ["Bearer typed-dummy-key"]
    assert "typed-dummy-key" not in repr(capsys.readouterr())


def would_echo(prompt):
    warnings.warn("Can not control echo on the terminal.", getpass.GetPassWarning, stacklevel=1)
    return "echoed-dummy-key"


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda _: "", "needs an API key"),
        (would_echo, "needs an API key"),
        (lambda _: "a b", "Copy it again"),
    ],
)
def test_a_missing_or_mangled_key_is_explained(monkeypatch, ask, words):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    monkeypatch.setattr(getpass, "getpass", ask)
    with pytest.raises(LiveError, match=words):
        connect(live=True)


def test_a_key_never_travels_in_the_clear(monkeypatch):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", "http://gateway.invalid")
    with pytest.raises(LiveError, match="https"):
        api_url()


def test_binder_is_refused_before_a_key_is_asked_for(monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    monkeypatch.setattr(getpass, "getpass", pytest.fail)
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://binder.example.org/")
    with pytest.raises(LiveError, match="Binder"):
        connect(live=True)


def test_checks_stay_offline(api, monkeypatch):
    earlier = connect(live=True)
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    monkeypatch.setattr(getpass, "getpass", pytest.fail)
    monkeypatch.setenv("HUBSPOKE_OFFLINE", "1")
    assert trace_of(connect(live=True)).simulated
    with pytest.raises(LiveError, match="Checks run offline"):
        earlier.messages.create(**request())
    assert api.requests == []
