"""The server, and the trace file that it writes."""

import asyncio
import json
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cached_property
from http.client import HTTPConnection

import anthropic
import httpx2
import psutil
import pytest

from hubspoke.lab.client import connect, trace_of
from hubspoke.offline.api.models import SPOKE_MODEL
from hubspoke.offline.api.validate import MAX_BYTES
from hubspoke.offline.costly_requests import LONG, let_threads_take_turns
from hubspoke.offline.server import ServeError, serve, serving
from hubspoke.offline.stand_in import OfflineModel
from hubspoke.offline.trace import Trace
from hubspoke.offline.trace.file import TraceFileError

REQUEST = {
    "model": SPOKE_MODEL,
    "max_tokens": 2000,
    "messages": [{"role": "user", "content": "Research tidal power (\u00e9) as a renewable energy."}],
    "tools": [{"type": "web_search_20250305", "name": "web_search"}],
}


def client_at(url):
    return anthropic.Anthropic(
        base_url=url, api_key="dummy-secret", http_client=httpx2.Client(trust_env=False)
    )


@pytest.fixture(scope="module")
def served():
    with serving() as served:
        yield served


def test_it_answers_as_the_model_in_process_does(served):
    expected = connect().messages.create(**REQUEST)
    with client_at(served.url) as client:
        assert client.messages.create(**REQUEST) == expected
        with client.beta.messages.stream(**REQUEST) as stream:
            assert stream.get_final_text() == "".join(b.text for b in expected.content if b.type == "text")


def test_fifty_clients_at_once(served):
    async def main():
        http = httpx2.AsyncClient(trust_env=False)
        async with anthropic.AsyncAnthropic(base_url=served.url, api_key="x", http_client=http) as client:
            return await asyncio.gather(*(client.messages.create(**REQUEST) for _ in range(50)))

    served.trace.clear()
    assert {reply.stop_reason for reply in asyncio.run(main())} == {"end_turn"}
    assert len(served.trace) == 50


def test_bad_requests_get_the_apis_errors(served):
    with httpx2.Client(base_url=served.url, trust_env=False) as http:
        assert http.post("/v1/messages", content=b"{").json()["error"]["type"] == "invalid_request_error"
        assert http.get("/v1/files").json()["error"]["type"] == "not_found_error"
        assert http.post("/v1/messages", content=b" " * (MAX_BYTES + 1)).status_code == 413


def test_a_port_that_cannot_be_used_is_named(served):
    port = int(served.url.rpartition(":")[2])
    with pytest.raises(ServeError, match=f"Port {port} is in use"):
        serve(port)
    with pytest.raises(ServeError, match="no port 70000"):
        serve(70000)


def test_the_trace_never_replaces_another_kind_of_file(tmp_path):
    (mine := tmp_path / "mine.py").write_bytes(b"my work")
    with pytest.raises(ServeError, match="left alone"):
        serve(0, mine)
    assert mine.read_bytes() == b"my work"
    with pytest.raises(ServeError, match="cannot be written"):
        serve(0, mine / "trace.jsonl")


def test_a_server_that_is_killed_leaves_its_trace(tmp_path):
    path = tmp_path / "trace.jsonl"
    command = [sys.executable, "-m", "hubspoke", "serve", "--port", "0", "--trace", path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            with client_at(process.stdout.readline().split()[-1]) as client:
                replies = [client.messages.create(**REQUEST) for _ in range(2)]
        finally:
            process.kill()
    assert [(c.number, c.response["id"]) for c in Trace.load(path)] == [
        (1, replies[0].id),
        (2, replies[1].id),
    ]
    assert b"dummy-secret" not in path.read_bytes()


def asking(text):
    return REQUEST | {"messages": [{"role": "user", "content": text}]}


def test_a_request_that_is_still_being_read_holds_up_no_other():
    arrived, may_go_on = threading.Event(), threading.Event()

    def hold_the_first(request):
        if not arrived.is_set():
            arrived.set()
            may_go_on.wait(60)

    model = OfflineModel(before_request=hold_the_first)
    with serving(model) as served, client_at(served.url) as client, ThreadPoolExecutor() as pool:
        first = pool.submit(client.messages.create, **REQUEST)
        arrived.wait()
        client.messages.create(**REQUEST)
        assert len(served.trace) == 1 and not first.done()
        may_go_on.set()


def test_two_requests_can_compute_the_same_cached_property_at_once(monkeypatch):
    both_inside = threading.Barrier(2, timeout=30)

    class Passage:
        @cached_property
        def place(self):
            return both_inside.wait()

    monkeypatch.setattr(sys, "setswitchinterval", lambda seconds: None)
    let_threads_take_turns()
    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(lambda passage: passage.place, [Passage(), Passage()])) == {0, 1}


def test_long_requests_are_read_in_processes_that_end_with_the_server(tmp_path, capfd):
    (tmp_path / "scenario.yaml").write_text("faults: [{kind: overloaded, area: Solar power}]", "utf-8")
    padding = "\nBe exact." * (LONG // 2)
    long, faulty = (asking(f"Research {area} as a renewable energy.{padding}") for area in ("tidal", "solar"))
    command = [sys.executable, "-m", "hubspoke", "serve", "--port=0", "--scenario=scenario.yaml"]
    with psutil.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", cwd=tmp_path) as server:
        url = server.stdout.readline().split()[-1]
        with closing(HTTPConnection(url.removeprefix("http://"))) as costly, client_at(url) as client:
            try:
                costly.request("POST", "/v1/messages", json.dumps(asking("[" * 600_000)))
                assert client.messages.create(**long) == connect().messages.create(**long)
                with pytest.raises(anthropic.APIStatusError, match="overloaded"):
                    client.with_options(max_retries=0).messages.create(**faulty)
                readers = server.children(recursive=True)
            finally:
                server.send_signal(signal.SIGTERM)
                server.wait()
    assert len(readers) >= 2 and psutil.wait_procs(readers, timeout=5)[1] == []
    assert capfd.readouterr().err == ""


@pytest.fixture
def saved(tmp_path):
    client = connect()
    client.messages.create(**REQUEST)
    with pytest.raises(anthropic.BadRequestError):
        client.messages.create(**REQUEST | {"messages": []})
    trace = trace_of(client)
    trace.note_tool_run("toolu_1", "search", trace[0].retrieved)
    trace.save(tmp_path / "trace.jsonl")
    return trace, tmp_path / "trace.jsonl"


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_a_trace_loads_as_it_was_saved(saved, encoding, newline):
    trace, path = saved
    path.write_text(path.read_text(encoding="utf-8"), encoding=encoding, newline=newline)
    loaded = Trace.load(path)
    assert trace[0].retrieved
    assert [vars(call) | {"reading": None} for call in loaded] == [
        vars(call) | {"reading": None} for call in trace
    ]
    assert (loaded[0].reading.areas, loaded[1].reading) == (trace[0].reading.areas, None)
    assert (loaded.tool_runs, loaded.simulated) == (trace.tool_runs, True)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda data: b"", "not a trace"),
        (lambda data: b"\x89PNG\x00\xff", "not a trace"),
        (lambda data: data.replace(b'"version": 1', b'"version": 2'), "version 2"),
        (lambda data: data[:-20], "line 4"),
        (lambda data: data.replace(b'"usage"', b'"other"'), "line 2"),
    ],
)
def test_a_damaged_trace_says_what_is_wrong(saved, damage, words):
    _, path = saved
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(TraceFileError, match=words):
        Trace.load(path)
