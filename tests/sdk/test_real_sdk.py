"""What lessons 8 and 13 say about the Agent SDK, checked against its real requests."""

import json
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from hubspoke.offline.api.blocks import as_blocks, essence
from hubspoke.offline.api.models import HUB_MODEL, SPOKE_MODEL
from hubspoke.offline.code.codebase import codebase

TICKET, PRIVATE = "LARDER-41", "A note that only the learner's own Claude should read."


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A learner's home, with instructions and an agent that a sealed run must not pick up."""
    home = tmp_path_factory.mktemp("home")
    (home / ".claude/agents").mkdir(parents=True)
    (home / ".claude/CLAUDE.md").write_text(PRIVATE, encoding="utf-8")
    (home / ".claude/agents/a.md").write_text(
        f"---\nname: a\ndescription: {PRIVATE}\n---\n", encoding="utf-8"
    )
    return home


@pytest.fixture(scope="module")
def runs(home, tmp_path_factory):
    if not find_spec("claude_agent_sdk") or not shutil.which("bwrap"):
        pytest.skip("needs bubblewrap and the `sdk` extra: `python run.py install sdk`")
    saved = tmp_path_factory.mktemp("sdk") / "runs.json"
    sealed = ["bwrap", "--dev-bind", "/", "/", "--unshare-net", "--die-with-parent"]
    theirs = {"HOME": str(home), "CLAUDE_CONFIG_DIR": str(home / ".claude"), "CLAUDE_CODE_FORK_SUBAGENT": "0"}
    script = Path(__file__).with_name("sealed_runs.py")
    subprocess.run([*sealed, sys.executable, script, saved], env=os.environ | theirs, check=True, timeout=300)
    runs = json.loads(saved.read_text(encoding="utf-8"))
    assert runs.pop("interfaces") == ["lo"]
    return runs


def agent(run, name):
    return next(agent for agent in run["agents"] if agent["name"] == name)


def holds(agent, text):
    return text in json.dumps(agent["requests"])


def history(request):
    return [(m["role"], essence(block)) for m in request["messages"] for block in as_blocks(m["content"])]


def test_the_offline_model_accepts_every_request(runs):
    assert [error for run in runs.values() for error in run["errors"]] == []


def test_a_custom_subagent_lacks_the_parents_history(runs):
    hub, reviewer = agent(runs["fork"], "coordinator"), agent(runs["fork"], "reviewer")
    for text in (TICKET, "You look after a code repository."):
        assert holds(hub, text) and not holds(reviewer, text)
    assert holds(reviewer, "You review code.") and reviewer["tools"] == ["Glob", "Read"]
    assert (hub["requests"][0]["model"], reviewer["requests"][0]["model"]) == (HUB_MODEL, SPOKE_MODEL)


def test_a_fork_has_the_parents_model_tools_system_prompt_and_history(runs):
    fork = agent(runs["fork"], "fork")["requests"][0]
    requests = agent(runs["fork"], "coordinator")["requests"]
    parent = [request for request in requests if "Sum up the findings." not in json.dumps(request)][-1]
    assert (fork["model"], fork["tools"]) == (parent["model"], parent["tools"])
    # The first block only labels the sender.
    assert list(map(essence, fork["system"][1:])) == list(map(essence, parent["system"][1:]))
    assert history(fork)[: len(history(parent))] == history(parent)
    assert TICKET in json.dumps(fork) and codebase().flaws[0].says in json.dumps(fork)


def test_only_a_subagents_report_comes_back(runs):
    code = "change-me-before-launch"
    assert holds(agent(runs["fork"], "reviewer"), code) and not holds(
        agent(runs["fork"], "coordinator"), code
    )
    assert not holds(agent(runs["fork"], "coordinator"), "fork-boilerplate")
    assert len(codebase().flaws_in(runs["fork"]["answer"])) == 3


def test_a_resumed_subagent_has_its_own_history(runs):
    reviewer = agent(runs["loose"], "reviewer")
    before, after = reviewer["requests"][-2:]
    assert reviewer["resumed"] and history(after)[: len(history(before))] == history(before)
    assert "Review it for performance." in json.dumps(after) and not holds(reviewer, "lead agent")


def test_by_default_subagents_nest_and_run_in_the_background(runs):
    nested = [agent for agent in runs["loose"]["agents"] if agent["depth"] == 2]
    assert (
        len(nested) == 4
        and "Edit" in nested[0]["tools"]
        and "Edit" not in agent(runs["loose"], "lead")["tools"]
    )
    assert holds(agent(runs["loose"], "coordinator"), "<task-notification>")
    assert codebase().flaws_in(runs["loose"]["answer"]) == codebase().flaws


def test_the_strict_options_hold_it_to_hub_and_spoke(runs):
    strict = runs["strict"]
    assert [(a["name"], a["depth"]) for a in strict["agents"]] == [
        ("coordinator", 0),
        ("reviewer", 1),
        ("lead", 1),
    ]
    assert agent(strict, "coordinator")["tools"] == ["Agent", "Glob", "Read"]
    assert agent(strict, "lead")["tools"] == agent(strict, "reviewer")["tools"] == ["Glob", "Read"]
    assert not holds(agent(strict, "coordinator"), "<task-notification>")
    assert "'fork' not found" in strict["answer"] and "could not change" in strict["answer"]
    assert not strict["changed"]


def test_with_no_tools_key_it_can_edit_whatever_allowed_tools_says(runs):
    assert runs["unlimited"]["changed"] == ["services/accounts/login.py"]


def test_a_pool_of_only_agent_starves_the_subagents(runs):
    assert "Read" not in agent(runs["starved"], "reviewer")["tools"]
    assert "could not see any code" in runs["starved"]["answer"]


def test_the_learners_own_settings_are_neither_read_nor_written(runs, home):
    assert PRIVATE not in json.dumps(runs)
    assert {path.name for path in home.rglob("*") if path.is_file()} == {"CLAUDE.md", "a.md"}
