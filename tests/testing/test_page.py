"""The code of docs/testing.md, run as its reader would run it."""

import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import anthropic
import httpx2
import pytest

from hubspoke.cli import main
from hubspoke.lab import Fault, Scenario, trace_of
from hubspoke.offline.scenario_file import load_scenario
from hubspoke.offline.trace import Trace
from toy_course import request

ROOT = Path(__file__).parents[2]
CODE = dict(re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/testing.md").read_text(encoding="utf-8"), re.S))
SCENARIO = Scenario(
    thin=["Wind power"],
    empty=["Tidal power"],
    tempted=True,
    faults=[
        Fault("rate_limit", job="plan", attempts=1),
        Fault("cut_off", job="research", area="Solar power", attempts=1),
    ],
)


def test_the_test_file_passes_on_the_exported_capstone(tmp_path):
    assert (
        main(["export", str(ROOT / "solutions/09_capstone.ipynb"), "-o", str(tmp_path / "coordinator.py")])
        == 0
    )
    (tmp_path / "test_coordinator.py").write_text(CODE["python"], encoding="utf-8")
    ran = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0 and "6 passed" in ran.stdout, ran.stdout


@pytest.mark.parametrize("max_requests", [3])
def test_a_loop_that_catches_everything_is_stopped(offline_client, async_offline_client):
    with pytest.raises(pytest.fail.Exception, match="after 3"):
        for _ in range(9):
            with suppress(Exception):
                offline_client.messages.create(**request())
    assert len(trace_of(async_offline_client)) == 3


def test_the_server_serves_the_scenario_file(tmp_path):
    (tmp_path / "scenario.yaml").write_text(CODE["yaml"], encoding="utf-8")
    assert load_scenario(tmp_path / "scenario.yaml") == SCENARIO
    command = [
        sys.executable,
        "-m",
        "hubspoke",
        "serve",
        "--port=0",
        "--scenario=scenario.yaml",
        "--trace=run",
    ]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address, http = server.stdout.readline().split()[-1], httpx2.Client(trust_env=False)
            with anthropic.Anthropic(base_url=address, api_key="offline", http_client=http) as client:
                client.messages.create(**request("Divide renewable energy technologies into subtopics."))
        finally:
            server.kill()
    assert [call.status for call in Trace.load(tmp_path / "run")] == [429, 200]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_is_read_as_other_programs_write_it(tmp_path, encoding):
    text = (
        '{\r\n\t"thin": "wind POWER", "seed": null,\r\n\t"faults": [{"kind": "pause", "attempts": null}]\r\n}'
    )
    (tmp_path / "s.json").write_bytes(text.encode(encoding))
    assert load_scenario(tmp_path / "s.json") == Scenario(thin=["Wind power"], faults=[Fault("pause")])


@pytest.mark.parametrize("null", ["~", "Null", ""])
def test_every_spelling_of_null_leaves_a_condition_out(tmp_path, null):
    (tmp_path / "s.yaml").write_text(f"faults:\n- kind: pause\n  containing: {null}\n", encoding="utf-8")
    assert load_scenario(tmp_path / "s.yaml").faults == (Fault("pause"),)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("seed: 1\nthin: [Wind]", "line 2 (thin 1): there is no area 'Wind'. The nearest is 'Wind power'."),
        ("fault: []", "line 1 (fault): unknown key 'fault'. Did you mean 'faults'?"),
        ("faults:\n  - kind: overload", "line 2 (faults 1 > kind): this should be 'overloaded'"),
        ("faults: [{kind: pause, job: search}]", "(faults 1 > job): this should be 'route'"),
        ("faults: [{kind: pause, model: haiku}]", "there is no model 'haiku'"),
        ("faults: [{kind: pause, attempts: -1}]", "this should be 0 or more"),
        ("tempted: maybe", "this should be true or false"),
        ("thin: [", "not valid YAML"),
        ("", "this is not a scenario file"),
        (None, "cannot be read"),
    ],
)
def test_a_slip_in_the_file_is_named_and_nothing_is_served(tmp_path, capsys, text, words):
    if text is not None:
        (tmp_path / "s.yaml").write_text(text, encoding="utf-8")
    assert main(["serve", "--port=0", "--scenario", str(tmp_path / "s.yaml")]) == 2
    assert words in capsys.readouterr().err
