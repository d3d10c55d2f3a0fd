"""The real client, end to end, against the offline model."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import get_args

import anthropic
import pytest
from anthropic.types import Message, Model
from pydantic import BaseModel

from accents import on_disk
from hubspoke.lab.client import client_for, connect, connect_async, scenario_of, trace_of
from hubspoke.offline.api.models import HUB_MODEL, MODELS, SPOKE_MODEL
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.stand_in import OfflineModel

RESEARCH = "Research tidal power for a report on renewable energy technologies."
SEARCH = {"type": "web_search_20250305", "name": "web_search"}
LOOK_UP = {
    "name": "search",
    "description": "Search the web.",
    "input_schema": {"type": "object", "properties": {"query": {"type": "string"}}, "required": ["query"]},
}


def request(text=RESEARCH, **changes):
    return {
        "model": SPOKE_MODEL,
        "max_tokens": 2000,
        "messages": [{"role": "user", "content": text}],
    } | changes


def test_the_clients_are_the_sdks_own_and_agree():
    client, other = connect(), connect_async()
    assert (type(client), type(other)) == (anthropic.Anthropic, anthropic.AsyncAnthropic)
    reply = client.messages.create(**request())
    assert "tidal" in reply.content[-1].text.lower()
    assert asyncio.run(other.messages.create(**request())) == reply
    assert client.beta.messages.create(**request()).content[-1].text == reply.content[-1].text


def test_the_environment_changes_nothing(monkeypatch, tmp_path):
    expected = connect().messages.create(**request())
    for name in ("ANTHROPIC_BASE_URL", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"):
        monkeypatch.setenv(name, "not an address")
    for name in ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_PROFILE"):
        monkeypatch.setenv(name, "dummy-secret")
    monkeypatch.setenv("ANTHROPIC_CUSTOM_HEADERS", on_disk("X-Note: dummy-secret é"))
    client = connect()
    raw = client.messages.with_raw_response.create(**request())
    assert raw.parse() == expected
    assert "dummy-secret" not in str(raw.http_request.headers.raw)
    trace_of(client).save(tmp_path / "trace")
    assert b"dummy-secret" not in (tmp_path / "trace").read_bytes()


@pytest.mark.parametrize("model", [SPOKE_MODEL, HUB_MODEL])
@pytest.mark.parametrize("tools", [[], [SEARCH], [LOOK_UP]])
def test_a_stream_adds_up_to_the_plain_reply(model, tools):
    client = connect()
    plain = client.messages.create(**request(model=model, tools=tools))
    with client.messages.stream(**request(model=model, tools=tools)) as stream:
        text = "".join(stream.text_stream)
        streamed = stream.get_final_message()
    call = trace_of(client)[-1]
    assert Message.model_validate(call.response).stop_reason == plain.stop_reason
    assert [block.type for block in streamed.content] == [block.type for block in plain.content]
    assert [block.to_dict(exclude_none=True) for block in streamed.content] == [
        block.to_dict(exclude_none=True) for block in Message.model_validate(call.response).content
    ]
    assert (text, streamed.usage.output_tokens) == (call.text, call.usage["output_tokens"])


def test_parse_counts_and_models():
    class Plan(BaseModel):
        subtopics: list[str]

    client = connect()
    asked = request("Break renewable energy technologies into subtopics.", model=HUB_MODEL)
    assert client.messages.parse(**asked, output_format=Plan).parsed_output.subtopics
    counted = client.messages.count_tokens(model=HUB_MODEL, messages=asked["messages"])
    assert counted.input_tokens == client.messages.create(**asked).usage.input_tokens
    assert len(trace_of(client)) == 2
    assert {model.id for model in client.models.list()} == set(MODELS) >= set(get_args(get_args(Model)[0]))
    assert client.models.retrieve(HUB_MODEL).id == HUB_MODEL


def test_the_sdks_tool_runner_works():
    @anthropic.beta_tool
    def search(query: str) -> str:
        """Search the web."""
        return "No results."

    client = connect()
    assert (
        client.beta.messages.tool_runner(**request(), tools=[search]).until_done().stop_reason == "end_turn"
    )
    assert len(trace_of(client)) >= 2
    assert {call.status for call in trace_of(client)} == {200}


@pytest.mark.parametrize(
    ("changes", "first"),
    [
        ({}, "thinking"),
        ({"text": "Hello."}, "thinking"),
        ({"text": "Remind me, who is the client?"}, "text"),
        ({"text": "Remind me, who is the client?", "model": HUB_MODEL}, "thinking"),
        ({"thinking": {"type": "disabled"}}, "text"),
        ({"tools": [LOOK_UP], "tool_choice": {"type": "any"}}, "tool_use"),
        ({"model": "claude-haiku-4-5"}, "text"),
        ({"model": "claude-haiku-4-5", "thinking": {"type": "enabled", "budget_tokens": 1024}}, "thinking"),
    ],
)
def test_thinking_comes_first_where_claude_sends_it(changes, first):
    assert connect().messages.create(**request(**changes)).content[0].type == first


def test_replies_stop_at_max_tokens_and_at_stop_sequences():
    client = connect()
    whole = client.messages.create(**request()).content[-1].text
    cut = client.messages.create(**request(max_tokens=10))
    assert (cut.stop_reason, cut.usage.output_tokens, cut.content[-1].text) == ("max_tokens", 10, whole[:28])
    assert len(client.messages.create(**request(max_tokens=10, model=HUB_MODEL)).content[1].text) >= 24
    assert client.messages.create(**request(max_tokens=0)).content == []
    assert (
        connect(Scenario(cut_offs=False)).messages.create(**request(max_tokens=10)).content[-1].text == whole
    )
    stopped = client.messages.create(**request(stop_sequences=["never said", "."]))
    assert (stopped.stop_reason, stopped.stop_sequence) == ("stop_sequence", ".")
    assert stopped.content[-1].text == whole.partition(".")[0]


def test_an_older_model_carries_on_from_a_prefill():
    client, asked = connect(), request(model="claude-haiku-4-5")
    whole = client.messages.create(**asked).content[-1].text
    asked["messages"].append({"role": "assistant", "content": whole[:3]})
    assert client.messages.create(**asked).content[-1].text == whole[3:]


@pytest.mark.parametrize("error", [KeyError("ours"), KeyboardInterrupt()])
@pytest.mark.parametrize("asynchronous", [False, True])
def test_an_exception_inside_the_model_arrives_as_itself_and_once(error, asynchronous):
    seen = []

    def fail(request):
        seen.append(request)
        raise error

    async def call():
        with pytest.raises(type(error)) as caught:
            await client_for(OfflineModel(before_request=fail), asynchronous).messages.create(**request())
        return caught.value

    assert asyncio.run(call()) is error
    assert seen == [request()]


def test_copies_share_a_trace_and_threads_lose_nothing():
    scenario = Scenario(seed=3)
    client = client_for(OfflineModel(scenario))
    copy = client.with_options(timeout=5)
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda _: copy.messages.create(**request()), range(40)))
    assert all(reply == replies[0] for reply in replies)
    assert [call.number for call in trace_of(client)] == list(range(1, 41))
    assert scenario_of(copy) is scenario
    trace_of(copy).clear()
    client.messages.create(**request())
    assert [(call.number, call.start) for call in trace_of(client)] == [(1, 0)]


def test_wrong_arguments_are_named():
    with pytest.raises(TypeError, match="did not come from connect"):
        trace_of("client")
    with pytest.raises(TypeError, match="live=True"):
        connect(True)
    with pytest.raises(TypeError, match="True or False"):
        connect(live="false")
