"""Ways of spending more than the cap. Each is judged by what the loopback server would bill."""

import asyncio
import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import anthropic
import pytest

from hubspoke.checks.reference import reference
from hubspoke.cli import main
from hubspoke.lab.client import connect, connect_async, trace_of
from hubspoke.lab.live.errors import CapReached, LiveError
from hubspoke.offline.api.models import HUB_MODEL, SPOKE_MODEL
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.server import serving
from hubspoke.offline.stand_in import OfflineModel

REQUEST = {"model": HUB_MODEL, "max_tokens": 10_000, "messages": [{"role": "user", "content": "Hello."}]}
COST = 0.1001  # of that request, at the loopback server's usage
SEARCH = {"type": "web_search_20250305", "name": "web_search"}

SPEND = f"""
def spend(_=None):
    from hubspoke import connect
    from hubspoke.lab.live.errors import CapReached

    try:
        for _ in range(12):
            connect(live=True).messages.create(**{REQUEST})
    except CapReached:
        pass
"""


def spend(client, calls=12, **changes):
    """Carries on after a failure, as a coordinator would, until the cap stops it."""
    with suppress(CapReached):
        for _ in range(calls):
            with suppress(anthropic.APIError):
                client.messages.create(**REQUEST | changes)


def run(tmp_path, program):
    (tmp_path / "program.py").write_text(SPEND + program, encoding="utf-8")
    unrelated = {name: value for name, value in os.environ.items() if name != "HUBSPOKE_BUDGET"}
    subprocess.run([sys.executable, tmp_path / "program.py"], env=unrelated, check=True)


def with_searches(usage, searches, tokens):
    """The model reads the prompt, and the results so far, once more after each search."""
    read = sum(usage["input_tokens"] + done * tokens for done in range(searches + 1))
    return usage | {"input_tokens": read, "server_tool_use": {"web_search_requests": searches}}


@pytest.mark.parametrize(("options", "calls"), [({}, 9), ({"cap": 0.25}, 2)])
def test_a_helper_that_connects_each_time_gets_no_new_budget(api, options, calls):
    for _ in range(24):
        spend(connect(live=True, **options), calls=1)
    assert api.billed == pytest.approx(calls * COST)


@pytest.mark.parametrize(("cap", "calls"), [(0.25, 2), (1.15, 11)])
def test_a_helper_follows_the_cap_that_was_chosen(api, cap, calls):
    connect(live=True, cap=cap)
    spend(connect(live=True))
    assert api.billed == pytest.approx(calls * COST)


def test_a_higher_cap_allows_more_but_lifts_no_other(api):
    careful = connect(live=True, cap=0.25)
    spend(careful)
    generous = connect(live=True, cap=0.55)
    spend(careful)
    assert api.billed == pytest.approx(2 * COST)
    spend(generous)
    assert api.billed == pytest.approx(5 * COST)


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_workers_share_the_budget_of_a_parent_that_never_imported_the_course(api, tmp_path, method):
    program = f"""
if __name__ == "__main__":
    import multiprocessing

    with multiprocessing.get_context("{method}").Pool(2, maxtasksperchild=1) as pool:
        pool.map(spend, range(2))
"""
    run(tmp_path, program)
    assert api.billed == pytest.approx(9 * COST)


def test_a_subprocess_shares_the_budget_and_the_next_run_has_a_new_one(api, tmp_path):
    program = f"""
import subprocess, sys
from hubspoke import connect

subprocess.run([sys.executable, "-c", {SPEND + "spend()"!r}], check=True)
spend()
"""
    run(tmp_path, program)
    assert api.billed == pytest.approx(9 * COST)
    run(tmp_path, "spend()")
    assert api.billed == pytest.approx(18 * COST)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Windows cannot fork")
def test_forked_workers_share_the_budget_of_clients_that_they_inherit(api):
    client, awaited = connect(live=True), connect_async(live=True)

    def work():
        with suppress(CapReached):
            asyncio.run(asyncio.wait_for(awaited.messages.create(**REQUEST), 60))
        spend(client)

    asyncio.run(awaited.messages.create(**REQUEST))
    workers = [multiprocessing.get_context("fork").Process(target=work) for _ in range(3)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    assert api.billed == pytest.approx(9 * COST)
    assert [worker.exitcode for worker in workers] == [0, 0, 0]


def test_the_call_of_a_killed_worker_counts_in_full_and_is_not_waited_for(api):
    arrived, killed = threading.Event(), threading.Event()
    api.status, api.on_request = None, lambda: (arrived.set(), killed.wait(60))
    with subprocess.Popen([sys.executable, "-c", SPEND + "spend()"]) as worker:
        assert arrived.wait(120)
        worker.kill()
        killed.set()
        with pytest.raises(CapReached, match=r"\$0.108 of your \$0.15"):
            connect(live=True, cap=0.15).messages.create(**REQUEST)


@pytest.mark.parametrize("asynchronous", [False, True])
def test_recovery_code_does_not_hide_the_cap(api, caplog, asynchronous):
    client = (connect_async if asynchronous else connect)(live=True, cap=0.01)
    for _ in range(2):
        with pytest.raises(CapReached), suppress(anthropic.AnthropicError):
            reply = client.messages.create(**REQUEST)
            asyncio.run(reply)
    assert api.requests == []
    # For code that catches everything.
    assert caplog.messages == ["Not sent: a request would pass your $0.01 spending cap."]


def test_nothing_is_sent_if_spending_cannot_be_recorded(api, tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "a file"))
    with pytest.raises(LiveError, match=r"cannot keep count.*a file"):
        connect(live=True).messages.create(**REQUEST)
    assert api.requests == []


def test_a_long_prompt_is_counted_at_haikus_higher_price(api):
    api.usage = lambda request: {"input_tokens": 150_000, "output_tokens": 1000}
    client = connect(live=True)
    spend(client, calls=30, model=SPOKE_MODEL, system="note " * 30_000)
    assert 0.8 < api.billed <= 1
    assert trace_of(client).cost == pytest.approx(api.billed)


@pytest.mark.parametrize("status", [202, 307, 408, 499, 500, 502, 503, 504, 520, 524, None])
def test_a_failure_that_may_have_been_billed_counts_at_its_worst(api, status):
    api.status = status
    spend(connect(live=True).with_options(max_retries=2 if status else 0), calls=16)
    assert api.billed == pytest.approx(9 * COST)


@pytest.mark.parametrize("status", [400, 401, 402, 403, 404, 413, 429, 529])
def test_a_refusal_is_free(api, status):
    client = connect(live=True, cap=0.15).with_options(max_retries=0)
    api.status = status
    spend(client, calls=2)
    assert (len(api.requests), trace_of(client).cost) == (2, 0)


def test_a_timeout_counts_at_its_worst(api):
    given_up = threading.Event()
    api.status, api.on_request = None, lambda: given_up.wait(60)
    client = connect(live=True, cap=0.25).with_options(timeout=anthropic.Timeout(60, read=0.01))
    with pytest.raises(CapReached):  # on the SDK's second retry
        client.messages.create(**REQUEST)
    given_up.set()
    assert [call.cost > COST for call in trace_of(client)] == [True, True]


@pytest.mark.parametrize("ending", [b"", b'event: error\ndata: {"type": "error", "error": {}}\n\n'])
def test_a_dropped_stream_counts_at_its_worst(api, ending):
    api.damage = lambda body: body.partition(b"event: message_delta")[0] + ending
    spend(connect(live=True), stream=True)
    assert api.billed == pytest.approx(9 * COST)


@pytest.mark.parametrize("tokens", [60_000, 75_000])
@pytest.mark.parametrize(
    ("model", "tool"), [(HUB_MODEL, SEARCH), (SPOKE_MODEL, SEARCH), (SPOKE_MODEL, SEARCH | {"max_uses": 5})]
)
def test_large_search_results_are_reserved_for(api, model, tool, tokens):
    plain = api.usage
    api.usage = lambda request: with_searches(plain(request), request["tools"][0]["max_uses"], tokens)
    client = connect(live=True)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: spend(client, model=model, max_tokens=2000, tools=[tool]), range(8)))
    assert 0 < api.billed <= 1


def test_nothing_follows_a_search_that_broke_its_allowance_and_the_cap(api):
    api.usage = lambda request: {"input_tokens": 3_000_000, "output_tokens": 100}
    client = connect(live=True)
    client.messages.create(**REQUEST | {"model": SPOKE_MODEL, "tools": [SEARCH]})
    with pytest.raises(CapReached, match=r"\$1.500 of your \$1.00"):
        client.messages.create(**REQUEST | {"max_tokens": 1})


@pytest.mark.parametrize("scenario", [Scenario(), Scenario(narrow_plans=True, thin=["Wind power"])])
def test_the_worked_capstone_finishes_within_the_cap(monkeypatch, scenario):
    """With every search used, 15,000 tokens from each, and 1,000 more tokens in each reply."""
    bill = OfflineModel._bill

    def heavier(self, request, *args):
        usage, seconds = bill(self, request, *args)
        searches = sum(tool.get("max_uses", 0) for tool in request.get("tools", ()))
        usage["output_tokens"] += 1000
        return with_searches(usage, searches, 15_000), seconds

    monkeypatch.setattr(OfflineModel, "_bill", heavier)
    with serving(scenario) as served:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", served.url)
        report = reference("09_capstone").coordinator("renewable energy technologies", connect(live=True))
    assert report.completeness == 1 and len(report.sections) >= 6
    assert 0.1 < served.trace.cost < 1


@pytest.mark.parametrize(
    ("define", "wait", "options", "calls"), [("def", "", [], 9), ("async def", "await", ["--cap", "0.25"], 2)]
)
def test_an_exported_script_stops_at_its_cap(api, tmp_path, define, wait, options, calls):
    source = (
        f"{define} coordinator(topic, client):\n"
        f"    for _ in range(12): {wait} client.messages.create(**{REQUEST})"
    )
    notebook, script = tmp_path / "mine.ipynb", tmp_path / "mine.py"
    notebook.write_text(json.dumps({"cells": [{"cell_type": "code", "source": source}]}), encoding="utf-8")
    assert main(["export", str(notebook), "-o", str(script)]) == 0
    ran = subprocess.run([sys.executable, script, "--live", *options], capture_output=True, text=True)
    assert api.billed == pytest.approx(calls * COST)
    assert (
        ran.returncode == 1 and ran.stderr.splitlines()[-1].startswith("Not sent") and "--cap" in ran.stderr
    )
