import base64
import re
from dataclasses import replace
from html import unescape
from xml.etree import ElementTree

import anthropic
import pytest

from hubspoke import connect
from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    Fault,
    Findings,
    Scenario,
    compare_runs,
    show_network,
    show_report,
    show_requests,
    show_timeline,
    show_trace,
    trace_of,
)
from hubspoke.offline.trace import Trace

TOPIC = "renewable energy technologies"
MARKUP = '</pre><script>alert("x")</script><img src=x>'


def send(client, text, model=SPOKE_MODEL, **more):
    messages = [{"role": "user", "content": text}]
    return client.messages.create(**{"model": model, "max_tokens": 2000, "messages": messages} | more)


def research(area):
    return f"Research {area} for a report on {TOPIC}."


@pytest.fixture(scope="module")
def client():
    client = connect(Scenario(faults=[Fault("overloaded", containing="tidal")])).with_options(max_retries=0)
    send(client, f"Break {TOPIC} into subtopics.", HUB_MODEL, system="You are the coordinator.")
    send(client, research("solar power"), system="You are a web researcher.")
    with pytest.raises(anthropic.OverloadedError):
        send(client, research("tidal power"))
    return client


def calls_in(view):
    return [unescape(part) for part in re.split(r"<details[^>]*border-top", view.html)[1:]]


def labels_in_picture(view):
    svg = base64.b64decode(re.search(r"base64,([^\"]+)", view.html)[1])
    return ["".join(line.itertext()) for line in ElementTree.fromstring(svg).findall(".//{*}p")]


def test_a_long_schema_is_folded_and_short_settings_are_not(shown):
    client = connect()
    messages = [{"role": "user", "content": research("solar power")}]
    client.messages.parse(model=SPOKE_MODEL, max_tokens=2000, messages=messages, output_format=Findings)
    [call] = calls_in(shown(show_trace, client))
    before, fold = re.match(r"(?s)(.*?)<details>(.*?)</details>", call).groups()
    assert "max_tokens=2000" in before
    assert "json_schema" not in before
    assert "output_config</small></summary>" in fold
    assert "source_url" in fold


def test_each_call_shows_what_it_was_sent_and_what_it_answered(shown, client):
    view = shown(show_trace, client)
    plan, solar, tidal = calls_in(view)
    assert "You are the coordinator." in plan
    assert "You are the coordinator." not in solar
    assert research("solar power") in solar
    assert trace_of(client)[1].text in solar
    assert f"{trace_of(client)[1].usage['output_tokens']} out" in solar
    assert "No system prompt" in tidal
    assert "error 529" in tidal
    assert "error 529" not in plan + solar
    assert "3 calls" in view.text
    assert "[error 529]" in view.text.splitlines()[3]
    assert [label.startswith("✕") for label in labels_in_picture(view)[::2]] == [False, False, True]


def test_a_client_its_trace_and_a_saved_file_look_alike(shown, client, tmp_path):
    trace_of(client).save(tmp_path / "run.json")
    sources = (client, trace_of(client), tmp_path / "run.json", str(tmp_path / "run.json"))
    assert len({shown(show_trace, source) for source in sources}) == 1


def test_only_offline_figures_are_called_simulated(shown, client):
    live = Trace(trace_of(client).calls[1:], simulated=False)  # the first reply uses the word itself
    for show, wrap in ((show_trace, lambda run: run), (compare_runs, dict), (show_timeline, dict)):
        offline, real = (run if show is show_trace else wrap(a=run) for run in (client, live))
        assert "simulated" in shown(show, offline).html
        assert "simulated" not in shown(show, real).html.lower().replace("\n(simulated)<", "")  # thinking


def test_the_reading_can_be_hidden(shown, client):
    area = trace_of(client)[1].reading.areas[0].name
    assert "job: research" in shown(show_trace, client).html
    assert area in " ".join(labels_in_picture(shown(show_trace, client)))
    hidden = shown(show_trace, client, reading=False)
    assert "job:" not in hidden.html
    assert area not in " ".join(labels_in_picture(hidden))


def test_markup_stays_text_in_every_view(shown):
    client = connect()
    tool = {"name": "t", "description": MARKUP, "input_schema": {"type": "object"}}
    send(client, MARKUP, system=MARKUP, tools=[tool])
    call = trace_of(client)[0]
    section = {"title": MARKUP, "text": f"{MARKUP} ![a](http://example.org/a)", "sources": [MARKUP]}
    report = {"topic": MARKUP, "sections": [section], "coverage": {MARKUP: "partial"}, "completeness": 0}
    for view in (
        shown(show_trace, client),
        shown(show_report, report),
        shown(show_timeline, {MARKUP: client}, MARKUP),
        shown(compare_runs, {MARKUP: client}, MARKUP),
        shown(show_requests, {MARKUP: call, "b": call}),
    ):
        assert "&lt;script&gt;" in view.html
        assert not re.search("<script|<img", view.html)
    assert "<b>&" in labels_in_picture(shown(show_network, [("hub", "<b>&")]))


@pytest.mark.parametrize(
    "messages", [[], "hello", [{"role": "user"}], [7], [{"role": "user", "content": [7]}]]
)
def test_a_request_that_was_refused_is_shown_with_the_reason(shown, messages):
    client = connect()
    with pytest.raises(anthropic.BadRequestError):
        send(client, "", messages=messages)
    (call,) = calls_in(shown(show_trace, client))
    assert "error 400" in call
    assert trace_of(client)[0].error in call


def one_conversation(first, turns):
    messages, calls = [], []
    for number in range(1, turns + 1):
        messages = [*messages, {"role": "user", "content": f"Turn {number}. " + "word " * 50}]
        request = first.request | {"messages": messages, "system": "A long prompt. " * 300}
        calls.append(replace(first, number=number, request=request, start=number, end=number + 1))
        messages = [*messages, {"role": "assistant", "content": first.response["content"]}]
    return Trace(calls)


def test_the_page_grows_in_step_with_a_conversation_and_loses_no_turn(shown, client):
    short, long = (shown(show_trace, one_conversation(trace_of(client)[1], n)) for n in (20, 200))
    assert len(long.html) < 12 * len(short.html)
    assert long.html.count("A long prompt. " * 299) == 1
    assert all(f"Turn {n}. " + "word " * 50 in call for n, call in enumerate(calls_in(long), 1))
    assert "the first 595 blocks are those of call 199" in calls_in(long)[-1]


def test_five_hundred_calls_are_folded_and_their_agents_grouped(shown, client):
    solar = trace_of(client)[1]
    requests = (solar.request | {"messages": [{"role": "user", "content": f"{n}"}]} for n in range(500))
    trace = Trace(replace(solar, number=n, request=request) for n, request in enumerate(requests, 1))
    view = shown(show_trace, trace, open=60)
    assert len(calls_in(view)) == 500
    assert re.findall(r"<details open><summary[^>]*><b>([^<]+)", view.html) == ["Calls 51 to 100"]
    assert labels_in_picture(view)[2].startswith("500 ")
    assert len(view.html) < 500 * 4000


def test_bars_are_drawn_on_one_scale(shown, client):
    call = trace_of(client)[1]
    in_turn = Trace([replace(call, number=1, start=0, end=2), replace(call, number=2, start=2, end=4)])
    at_once = Trace([replace(call, number=1, start=0, end=2), replace(call, number=2, start=0, end=2)])
    runs = {"in turn": in_turn, "at once": at_once}
    bars = r"margin-left:([\d.]+)%;width:([\d.]+)%"
    lefts_and_widths = re.findall(bars, shown(show_timeline, runs).html)
    assert lefts_and_widths == [("0.0", "50.0"), ("50.0", "50.0"), ("0.0", "50.0"), ("0.0", "50.0")]
    assert [float(width) for _, width in re.findall(bars, shown(compare_runs, runs).html)] == [100] * 7 + [50]


def test_the_shared_prefix_follows_the_caches_order(shown):
    parent = {"model": HUB_MODEL, "system": "Hub.", "messages": [{"role": "user", "content": "One"}]}
    marked = [{"type": "text", "text": "Hub.", "cache_control": {"type": "ephemeral"}}]
    others = {
        "fork": parent
        | {"system": marked, "messages": [*parent["messages"], {"role": "user", "content": "Two"}]},
        "new role": parent | {"system": "Checker."},
        "cheap": parent | {"model": SPOKE_MODEL},
    }
    assert shown(show_requests, {"parent": parent, **others}).text.splitlines() == [
        "fork: Shares the model and 2 blocks with parent. The first difference: user.",
        "new role: Shares only the model with parent. The first difference: system.",
        "cheap: Shares nothing with parent: the model differs.",
    ]


def test_a_message_that_goes_around_the_hub_is_named(shown):
    assert "bypass" not in shown(show_network, [("hub", "search"), ("search", "hub")]).text
    assert "bypass the hub: search to writer." in shown(show_network, [("search", "writer")]).text


def test_nothing_to_show_and_the_wrong_thing_get_plain_words(shown):
    assert "empty" in shown(show_trace, connect()).text
    assert "0 calls" in shown(compare_runs, {"none": connect()}).text
    with pytest.raises(TypeError, match="not dict"):
        show_trace({})
    with pytest.raises(TypeError, match="Give each run a label"):
        compare_runs([connect()])
