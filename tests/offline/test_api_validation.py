import json

import anthropic
import pytest
from anthropic.types import Message
from hypothesis import given, settings
from hypothesis import strategies as st

from hubspoke.lab.client import connect, trace_of
from hubspoke.offline.api.models import HUB_MODEL, SPOKE_MODEL
from hubspoke.offline.api.validate import MAX_BYTES
from hubspoke.offline.endpoints import answer
from hubspoke.offline.stand_in import OfflineModel
from hubspoke.offline.trace import Trace

TEXT = {"type": "text", "text": "Research tidal power."}
MARKED = TEXT | {"cache_control": {"type": "ephemeral"}}
TOOL = {"name": "search", "input_schema": {"type": "object", "properties": {"query": {"type": "string"}}}}
SEARCH = {"type": "web_search_20260318", "name": "web_search"}
USE = {"type": "tool_use", "id": "toolu_1", "name": "search", "input": {"query": "tidal"}}
RESULT = {"type": "tool_result", "tool_use_id": "toolu_1", "content": "Nothing."}
PAUSED = {"type": "server_tool_use", "id": "srvtoolu_1", "name": "web_search", "input": {"query": "tidal"}}


def turns(*contents, roles=("user", "assistant")):
    return {"messages": [{"role": roles[i % len(roles)], "content": c} for i, c in enumerate(contents)]}


def request(changes):
    return {"model": HUB_MODEL, "max_tokens": 500} | turns("Hello") | changes


def holding(field, **more):
    schema = {"type": "object", "properties": {"x": field}, "additionalProperties": False} | more
    return {"output_config": {"format": {"type": "json_schema", "schema": schema}}}


def post(body):
    answered = answer(
        OfflineModel(), "POST", "/v1/messages", body if isinstance(body, bytes) else json.dumps(body).encode()
    )
    return answered.status, json.loads(answered.body)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (turns("Hi", "{"), "prefill"),
        (turns("Hi", "Hi", roles=("assistant", "user")), "first message"),
        (turns("Hi", "Hi", roles=("system", "user")), "top-level `system`"),
        (turns("Hi", roles=("tool",)), "messages.0.role"),
        (turns(), "at least one message"),
        (turns(""), "non-empty"),
        (turns([]), "non-empty"),
        (turns([TEXT | {"text": ""}]), "non-empty"),
        (turns({"topic": "x"}), "messages.0.content: Input should be a valid string or list"),
        (turns(["Hi"]), "messages.0.content.0"),
        (turns("Hi", [USE], "Well?"), "without `tool_result`"),
        (turns("Hi", [USE, USE | {"id": "toolu_2"}], [RESULT]), "immediately after: toolu_2"),
        (turns([RESULT]), "unexpected `tool_use_id`"),
        (turns("Hi", [USE], [RESULT, RESULT]), "single result"),
        (turns("Hi", [USE], [TEXT, RESULT]), "come first"),
        (turns("Hi", [USE], [RESULT | {"content": {"a": 1}}]), "messages.2.content.0.content"),
        (turns("Hi", [USE], [RESULT | {"content": [{"title": "x"}]}]), "type: Field required"),
        (turns([USE]), "only be in `assistant`"),
        ({"max_tokens": -1}, "max_tokens"),
        ({"max_tokens": "10"}, "max_tokens"),
        ({"max_tokens": True}, "max_tokens"),
        ({"max_tokens": 10.0}, "max_tokens: Input should be a valid integer"),
        ({"system": 3}, "system"),
        ({"system": [MARKED] * 5}, "maximum of 4"),
        ({"system": [MARKED], "cache_control": {"type": "ephemeral", "ttl": "1h"}}, "must not come after"),
        ({"cache_control": {"type": "forever"}}, "cache_control.type"),
        ({"tools": [TOOL, TOOL]}, "unique"),
        ({"tools": [TOOL | {"name": "web search"}]}, "pattern"),
        ({"tools": [{"name": "search"}]}, "input_schema: Field required"),
        ({"tools": [{"type": "function", "function": {}}]}, "leave `type` out"),
        (
            {"tools": [TOOL | {"input_schema": {"type": "object", "properties": {"q": "string"}}}]},
            "properties.q",
        ),
        ({"tools": [TOOL], "tool_choice": {"type": "any"}}, "not supported"),
        ({"tools": [TOOL], "tool_choice": "auto"}, "tool_choice"),
        ({"model": SPOKE_MODEL, "tools": [TOOL], "tool_choice": {"type": "tool", "name": "x"}}, "not found"),
        ({"output_config": {"format": {"type": "json_schema", "schema": {"type": "str"}}}}, "schema.type"),
        (holding({"$schema": "another draft", "items": [{}]}), "schema.properties.x.items: JSON schema is"),
        (holding({"if": {"type": "str"}}, **{"$schema": "another draft"}), "schema.properties.x.if.type"),
        ({"thinking": {"type": "enabled", "budget_tokens": 5}}, "1024"),
        ({"model": SPOKE_MODEL, "thinking": {"type": "enabled", "budget_tokens": 2000}}, "type.enabled"),
        ({"thinking": {"type": "disabled"}}, "type.disabled"),
        ({"model": "claude-haiku-4-5", "thinking": {"type": "adaptive"}}, "type.adaptive"),
        ({"temperature": 0}, "temperature"),
        ({"model": SPOKE_MODEL, "top_k": 5}, "top_k"),
        ({"max_tokens": 128_001}, "128000"),
        (holding(True, additionalProperties=True), "format.schema: For 'object' type"),
        (holding({"type": "array", "items": {"type": ["object", "null"]}}), "x.items: For 'object' type"),
        (holding({"type": "array", "minItems": 5}), "minItems"),
        (holding({"type": "array", "maxItems": 5}), "maxItems"),
        (holding({"anyOf": [{"type": "number", "minimum": 0}]}), "anyOf.0: 'minimum'"),
        (holding({"type": "string", "maxLength": 5}), "maxLength"),
        (holding({"oneOf": [{"type": "string"}]}), "oneOf"),
        (holding({"type": "string", "anyOf": [{"const": "a"}]}), "beside"),
        (holding({"enum": [[1]]}), "enum"),
        (holding({"$ref": "other.json"}), "external"),
        (holding({"$ref": "#"}), "recursive"),
        (holding(True, **{"$defs": {"A": {"type": "array", "items": {"$ref": "#/$defs/A"}}}}), "recursive"),
        ({"tools": [TOOL | {"strict": True}]}, "tools.0.input_schema: For 'object' type"),
        (turns("word " * 900_000), "prompt is too long"),
    ],
)
def test_what_the_api_refuses_is_refused(changes, words):
    status, body = post(request(changes))
    assert (status, body["type"], body["error"]["type"]) == (400, "error", "invalid_request_error")
    assert words in body["error"]["message"]


@pytest.mark.parametrize(
    "changes",
    [
        turns("One", "Two", roles=("user",)),
        turns("Hi", "A reminder", roles=("user", "system")),
        turns("Hi", [USE], "A reminder", [RESULT, TEXT], roles=("user", "assistant", "system")),
        turns(
            "Hi",
            [USE, USE | {"id": "b"}],
            [RESULT],
            [RESULT | {"tool_use_id": "b"}],
            roles=("user", "assistant", "user", "user"),
        ),
        turns("Hi", [USE], [{"type": "tool_result", "tool_use_id": "toolu_1"}]),
        turns("Hi", [PAUSED]) | {"tools": [SEARCH]},
        turns("Hi", [{"type": "thinking", "thinking": "", "signature": "by Claude"}, TEXT], "Go on"),
        turns(
            [{"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "AA=="}}, TEXT]
        ),
        {"system": "", "tools": [], "metadata": {"user_id": "u"}, "field_of_next_year": 1},
        {"system": [MARKED] * 4},
        {"max_tokens": 128_000, "temperature": 1},
        {"model": "claude-haiku-4-5", "temperature": 0},
        {"model": SPOKE_MODEL, "thinking": {"type": "disabled"}},
        holding({"type": "array", "minItems": 1, "items": {"$ref": "#/$defs/A"}}, **{"$defs": {"A": {}}}),
        holding(True, properties={"minimum": {"type": "string"}}),
        {"tools": [TOOL | {"input_schema": {"type": "object", "properties": {"n": {"minimum": 1}}}}]},
        {"tools": [TOOL | {"input_schema": {"type": "object", "properties": None, "required": None}}]},
        holding({"type": "array", "items": {"type": "string"}, "minItems": 1.0}),
        {"model": SPOKE_MODEL, "tools": [TOOL], "tool_choice": {"type": "tool", "name": "search"}},
        {"tools": [{"type": "bash_20250124", "name": "bash"}, {"type": "computer_toolset_20260801"}]},
    ],
)
def test_what_the_api_takes_is_answered(changes):
    status, body = post(request(changes))
    assert status == 200, body
    assert Message.model_validate(body).content


@pytest.mark.parametrize(
    "body", [b"", b"{", b"[]", b"\xff", b'{"a": NaN}', b'{"a": "\\ud800"}', b"[" * 9999], ids=len
)
def test_a_malformed_body_gets_the_apis_error(body):
    status, error = post(body)
    assert (status, error["error"]["type"]) == (400, "invalid_request_error")


def test_an_oversized_body_gets_the_apis_error():
    status, error = post(b" " * (MAX_BYTES + 1))
    assert (status, error["error"]["type"]) == (413, "request_too_large")


def test_a_retired_model_is_not_found_and_is_traced():
    client = connect()
    with pytest.raises(anthropic.NotFoundError, match=HUB_MODEL):
        client.messages.create(**request({"model": "claude-3-opus-20240229"}))
    assert [(call.status, call.reading, call.cost) for call in trace_of(client)] == [(404, None, 0)]


def test_thinking_must_come_back_unchanged():
    client = connect()
    content = [block.model_dump() for block in client.messages.create(**request({})).content]
    assert client.messages.create(**request(turns("Hello", content, "More"))).content
    content[0]["thinking"] = "Something else"
    with pytest.raises(anthropic.BadRequestError, match="signature"):
        client.messages.create(**request(turns("Hello", content, "More")))


@pytest.mark.parametrize("model", [HUB_MODEL, SPOKE_MODEL])
def test_thinking_is_bound_to_what_came_before_it(model):
    before = request({"model": model, "system": "Be brief.", "tools": [TOOL, SEARCH]} | turns([TEXT]))
    content = post(before)[1]["content"]

    def status(first=(TEXT,), reply=content, **changes):
        code, body = post(before | turns(list(first), reply, "More") | changes)
        assert code == 200 or "content.0: Invalid `signature`" in body["error"]["message"]
        return code

    assert status(system="Be long.") == status(tools=[TOOL]) == status([TEXT, TEXT]) == 400
    assert status() == status([MARKED]) == status(max_tokens=9, tools=[SEARCH, TOOL]) == 200
    dropping = {"type": "adaptive", "block_binding": {"prefix_mismatch_behavior": "drop_block"}}
    for way_out in ({"reply": content[1:]}, {"thinking": dropping}, {"model": "claude-haiku-4-5"}):
        assert status(system="Be long.", **way_out) == 200


def test_a_saved_call_that_was_answered_is_read_even_if_it_would_now_be_refused(tmp_path):
    client, path = connect(), tmp_path / "trace.jsonl"
    client.messages.create(**request({"max_tokens": 77777}), timeout=9)
    with pytest.raises(anthropic.BadRequestError):
        client.messages.create(**request({"thinking": {"type": "disabled"}}))
    trace_of(client).save(path)
    path.write_bytes(path.read_bytes().replace(b"77777", b"777000"))
    answered, refused = Trace.load(path)
    assert answered.request["max_tokens"] == 777_000 and answered.reading
    assert refused.reading.job == trace_of(client)[1].reading.job


def places(value):
    for key, part in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(part, dict | list):
            yield from places(part)


FOUND = {"type": "web_search_result", "url": "https://example.org", "title": "T", "encrypted_content": "x"}
SEARCHED = {"type": "web_search_tool_result", "tool_use_id": "srvtoolu_1", "content": [FOUND]}
RICH = request(
    turns([MARKED], [PAUSED, SEARCHED, TEXT, USE], [RESULT | {"content": [TEXT]}])
    | {"system": [TEXT], "tools": [TOOL, SEARCH], "tool_choice": {"type": "auto"}, "stop_sequences": ["END"]}
    | holding({"type": "string"})
    | {"thinking": {"type": "adaptive", "block_binding": {"prefix_mismatch_behavior": "error"}}}
)


@settings(derandomize=True, max_examples=600, deadline=None, database=None)
@given(
    st.integers(0, len(list(places(RICH))) - 1), st.sampled_from([..., None, 7, True, "", "x", [], [1], {}])
)
def test_no_damaged_request_crashes_the_model(place, value):
    damaged = json.loads(json.dumps(RICH))
    parent, key = list(places(damaged))[place]
    if value is ...:
        del parent[key]
    else:
        parent[key] = value
    status, body = post(damaged)
    assert Message.model_validate(body) if status == 200 else body["type"] == "error"
