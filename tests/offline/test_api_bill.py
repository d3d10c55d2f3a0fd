"""Prices and the prompt cache."""

import asyncio

import pytest

from hubspoke.lab.client import connect, connect_async, model_of, trace_of
from hubspoke.offline.api.billing import cost_of
from hubspoke.offline.api.models import HUB_MODEL, PRICES, SPOKE_MODEL

MARK = {"type": "ephemeral"}
LONG = "abc " * 1000  # 1,000 tokens


def marked(text, **mark):
    return [{"type": "text", "text": text, "cache_control": MARK | mark}]


def send(client, *turns, model=HUB_MODEL, **extra):
    messages = [{"role": ("user", "assistant")[i % 2], "content": turn} for i, turn in enumerate(turns)]
    return client.messages.create(model=model, max_tokens=500, messages=messages, **extra)


def split(reply):
    return (
        reply.usage.cache_read_input_tokens,
        reply.usage.cache_creation_input_tokens,
        reply.usage.input_tokens,
    )


def test_each_kind_of_token_has_its_price():
    usage = {
        "input_tokens": 1_000_000,
        "output_tokens": 100_000,
        "cache_read_input_tokens": 2_000_000,
        "cache_creation_input_tokens": 3_000_000,
        "cache_creation": {"ephemeral_1h_input_tokens": 1_000_000},
        "server_tool_use": {"web_search_requests": 4},
    }
    assert cost_of(usage, PRICES[HUB_MODEL]) == pytest.approx(2 + 1 + 0.2 + 5 + 4 + 0.04)


@pytest.mark.parametrize(("cached", "dollars"), [(0, 0.015), (1, 0.075)])
def test_haiku_costs_five_times_as_much_once_the_prompt_is_long(cached, dollars):
    usage = {"input_tokens": 100_000, "cache_read_input_tokens": cached, "output_tokens": 10_000}
    assert cost_of(usage, PRICES[SPOKE_MODEL]) == pytest.approx(dollars)


def test_a_search_is_billed():
    client = connect()
    tools = [{"type": "web_search_20250305", "name": "web_search"}]
    reply = send(client, "Research tidal power as a renewable energy.", model=SPOKE_MODEL, tools=tools)
    assert trace_of(client).cost == pytest.approx(
        0.01 * reply.usage.server_tool_use.web_search_requests, abs=0.002
    )


def test_a_marked_prefix_is_written_then_read():
    client = connect()
    assert split(send(client, "One?", system=marked(LONG))) == (0, 1000, 1)
    assert split(send(client, "Two?", system=marked(LONG))) == (1000, 0, 1)
    assert split(send(client, "Two?", system=LONG)) == (0, 0, 1001)
    assert split(send(client, "Two?", system=marked(LONG), model=SPOKE_MODEL)) == (0, 1000, 1)
    tool = {"name": "note", "input_schema": {"type": "object"}}
    assert split(send(client, "Two?", system=marked(LONG), tools=[tool]))[0] == 0


@pytest.mark.parametrize(("tokens", "written"), [(511, 0), (512, 512)])
def test_a_short_prefix_is_not_cached(tokens, written):
    assert split(send(connect(), marked("abc " * tokens)))[1] == written


def test_a_fork_reads_its_parents_history_and_a_changed_one_does_not():
    client = connect()
    parent = send(client, LONG, system="Hub.", cache_control=MARK)
    assert split(send(client, LONG, parent.content, "Task", system="Hub.", cache_control=MARK))[0] == 1001
    assert split(send(client, LONG, parent.content[1:], "Task", system="Fork", cache_control=MARK))[0] == 0


@pytest.mark.parametrize(("blocks", "read"), [(20, 1000), (21, 0)])
def test_a_breakpoint_looks_back_twenty_blocks(blocks, read):
    client = connect()
    send(client, marked(LONG))
    content = [{"type": "text", "text": text} for text in [LONG] + ["More"] * blocks]
    assert split(send(client, content, cache_control=MARK))[0] == read


@pytest.mark.parametrize(("ttl", "later", "read"), [("5m", 200, 1000), ("5m", 301, 0), ("1h", 3000, 1000)])
def test_an_entry_lives_from_its_last_use(ttl, later, read):
    client = connect()
    send(client, marked(LONG, ttl=ttl))
    for _ in range(2):
        model_of(client).clock.now += later
        assert split(send(client, marked(LONG, ttl=ttl)))[0] == read


def test_calls_that_start_together_cannot_read_each_others_entry():
    async def two_rounds(client):
        return [
            [
                split(r)[0]
                for r in await asyncio.gather(*(send(client, q, system=marked(LONG)) for q in "abc"))
            ]
            for _ in range(2)
        ]

    assert asyncio.run(two_rounds(connect_async())) == [[0, 0, 0], [1000, 1000, 1000]]
