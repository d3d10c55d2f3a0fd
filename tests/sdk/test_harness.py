"""What happens before the SDK is started, and when it cannot be."""

import tomllib
from pathlib import Path

import pytest

from hubspoke.lab.sdk import run
from hubspoke.lab.sdk.view import show_sdk_run


@pytest.fixture(autouse=True)
def never_started(monkeypatch):
    monkeypatch.setattr(run, "_run_child", lambda *_: pytest.fail("The SDK was started."))


def test_without_the_extra_the_cell_says_how_to_get_it(monkeypatch, capsys):
    monkeypatch.setattr(run, "find_spec", lambda name: None)
    show_sdk_run("Audit the repository.", {})
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))
    (pin,) = project["project"]["optional-dependencies"]["sdk"]
    assert f"%pip install {pin}" in capsys.readouterr().out


@pytest.mark.parametrize("variable", ["HUBSPOKE_MARKING", "NBGRADER_EXECUTION"])
def test_marking_does_not_start_it(monkeypatch, variable):
    monkeypatch.setenv(variable, "1")
    with pytest.raises(run.SdkUnavailable, match="marking"):
        run.run_sdk("Audit the repository.", {})


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"setting_sources": ["user"]}, "setting_sources"),
        ({"env": {"ANTHROPIC_API_KEY": "made-up"}}, "ANTHROPIC_API_KEY"),
        ({"tools": ["Bash"]}, "Bash"),
        ({"tools": "Agent"}, "a list"),
        ({"agents": {"a": {"description": "b", "prompt": "c", "mcpServers": []}}}, "mcpServers"),
    ],
)
def test_options_that_would_unseal_the_run_are_refused(options, named):
    with pytest.raises(run.SdkOptionError, match=named):
        run.run_sdk("Audit the repository.", options)


def test_no_secret_or_proxy_is_handed_on(monkeypatch, tmp_path):
    for name in ("ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN", "HTTPS_PROXY", "HOME"):
        monkeypatch.setenv(name, "the learner's own")
    assert "the learner's own" not in run.environment(tmp_path, "url").values()
