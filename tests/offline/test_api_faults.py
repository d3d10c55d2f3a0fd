import asyncio
import time

import anthropic
import pytest
from pydantic import ValidationError

from hubspoke.lab.client import connect, connect_async, trace_of
from hubspoke.lab.findings import Findings
from hubspoke.offline.api.faults import Fault
from hubspoke.offline.api.models import HUB_MODEL, SPOKE_MODEL
from hubspoke.offline.scenario import Scenario

SEARCH = {"type": "web_search_20250305", "name": "web_search"}
FORMAT = {"format": {"type": "json_schema", "schema": anthropic.transform_schema(Findings)}}
TIDAL = next(a.name for t in Scenario().library.topics for a in t.areas if "tidal" in a.name.lower())


def research(client, area="tidal power", then=(), **extra):
    brief = {"role": "user", "content": f"Research {area} for a report on renewable energy technologies."}
    return client.messages.create(model=SPOKE_MODEL, max_tokens=2000, messages=[brief, *then], **extra)


def faulty(*args, **kwargs):
    return connect(Scenario(faults=(Fault(*args, **kwargs),)))


@pytest.mark.parametrize(
    ("kind", "error", "attempts"),
    [
        ("overloaded", anthropic.OverloadedError, 3),
        ("rate_limit", anthropic.RateLimitError, 3),
        ("server_error", anthropic.InternalServerError, 3),
        ("timeout", anthropic.APITimeoutError, 3),
        ("bad_request", anthropic.BadRequestError, 1),
        ("authentication", anthropic.AuthenticationError, 1),
        ("permission", anthropic.PermissionDeniedError, 1),
        ("not_found", anthropic.NotFoundError, 1),
        ("too_large", anthropic.RequestTooLargeError, 1),
    ],
)
def test_each_error_is_the_sdks_own_and_its_retries_do_not_sleep(kind, error, attempts, monkeypatch):
    slept = []
    monkeypatch.setattr(time, "sleep", slept.append)
    client = faulty(kind)
    with pytest.raises(error):
        research(client)
    assert [(call.reading.job, call.cost) for call in trace_of(client)] == [("research", 0)] * attempts
    assert max(slept, default=0) < 0.01
    with pytest.raises(error):
        research(client.with_options(max_retries=0))
    with pytest.raises(error):
        asyncio.run(research(connect_async(Scenario(faults=(Fault(kind),)))))


def test_attempts_are_counted_for_each_request():
    client = faulty("timeout", attempts=2)
    assert research(client) == research(connect())
    research(client, "wind power")
    assert [call.status for call in trace_of(client)] == [504, 504, 200] * 2


@pytest.mark.parametrize(
    ("where", "refused"),
    [
        ({"area": TIDAL.upper()}, [True, False]),
        ({"containing": "WIND power"}, [False, True]),
        ({"job": "research"}, [True, True]),
        ({"job": "plan"}, [False, False]),
        ({"model": HUB_MODEL}, [False, False]),
        ({"area": TIDAL, "containing": "wind"}, [False, False]),
    ],
)
def test_a_fault_strikes_only_the_requests_that_it_describes(where, refused):
    client = faulty("refusal", **where)
    assert [
        research(client, area).stop_reason == "refusal" for area in ("tidal power", "wind power")
    ] == refused


def test_a_failing_area_is_overloaded_for_good():
    with pytest.raises(anthropic.OverloadedError):
        research(connect(Scenario(failing=(TIDAL,))))


def test_a_cut_off_reply_is_the_first_half():
    whole, cut = research(connect()).content[-1].text, research(faulty("cut_off"))
    assert cut.stop_reason == "max_tokens"
    assert whole.startswith(cut.content[-1].text)
    assert len(cut.content[-1].text) == pytest.approx(len(whole) / 2, abs=4)


def test_a_paused_turn_can_be_sent_back():
    client = faulty("pause")
    paused = research(client, tools=[SEARCH])
    assert (paused.stop_reason, paused.content[-1].type) == ("pause_turn", "web_search_tool_result")
    rest = research(client, then=[{"role": "assistant", "content": paused.content}], tools=[SEARCH])
    assert rest.stop_reason == "end_turn"
    assert trace_of(client)[0].retrieved[0].text in trace_of(client)[1].text
    assert research(client).stop_reason == "end_turn"


def test_a_failed_search_is_a_success_over_http_and_finds_nothing():
    working, client = connect(), faulty("search_error")
    research(working, tools=[SEARCH])
    reply = research(client, tools=[SEARCH])
    results = [block for block in reply.content if block.type == "web_search_tool_result"]
    assert {block.content.error_code for block in results} == {"unavailable"}
    call = trace_of(client)[0]
    assert (call.status, call.retrieved, reply.usage.server_tool_use) == (200, (), None)
    assert call.text
    assert not any(fact.text in call.text for fact in trace_of(working)[0].retrieved)


def test_the_findings_before_one_search_too_many_are_good():
    whole, client = research(connect(), tools=[SEARCH]), faulty("max_uses_exceeded")
    reply = research(client, tools=[SEARCH])
    good, refused = [block for block in reply.content if block.type == "web_search_tool_result"]
    assert good.content[0].url and refused.content.error_code == "max_uses_exceeded"
    assert good.tool_use_id != refused.tool_use_id
    assert (reply.stop_reason, reply.content[-1]) == ("end_turn", whole.content[-1])
    assert reply.usage.server_tool_use.web_search_requests == 1 and trace_of(client)[0].retrieved


@pytest.mark.parametrize("kind", ["prose_first", "json_first"])
def test_an_earlier_text_block_breaks_parse_but_not_reading_the_last_block(kind):
    client = faulty(kind)
    reply = research(client, tools=[SEARCH], output_config=FORMAT)
    _, last = [block.text for block in reply.content if block.type == "text"]
    assert Findings.model_validate_json(last).findings
    with pytest.raises(ValidationError):
        client.messages.parse(
            **{k: v for k, v in trace_of(client)[0].request.items() if k != "output_config"},
            output_format=Findings,
        )
    assert research(client, output_config=FORMAT) == research(connect(), output_config=FORMAT)


def test_a_failure_to_enforce_the_schema_is_billed_and_can_be_sent_again():
    client = faulty("schema_enforcement_failed", attempts=1)
    failed, again = (research(client, output_config=FORMAT) for _ in range(2))
    assert (failed.stop_reason, again.stop_reason) == ("schema_enforcement_failed", "end_turn")
    assert trace_of(client)[0].cost and Findings.model_validate_json(again.content[-1].text).findings
    with pytest.raises(ValidationError):
        Findings.model_validate_json(failed.content[-1].text)
    assert research(client).stop_reason == "end_turn"


def test_an_unknown_kind_lists_the_choices():
    with pytest.raises(ValueError, match="overloaded, rate_limit"):
        Fault("overload")
