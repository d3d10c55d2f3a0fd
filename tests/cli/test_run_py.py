"""run.py decides when to install. CI runs the installation itself."""

import importlib.util
import re
import runpy
import shutil
import subprocess
import sys

import pytest

from hubspoke.cli import main
from hubspoke.course import paths


@pytest.fixture
def run(tmp_path, monkeypatch):
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(paths.ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("run", tmp_path / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.installed, module.handed, module.failing, module.config = [], [], set(), ""
    module.ENVIRONMENT, module.commands = {}, []

    def call(command, env, **_):
        module.commands.append(" ".join(map(str, command[1:])))
        if "--editable" in command:
            module.installed.append(command[-1])
            module.installer, module.variables = command[2], env
            return int(module.installer in module.failing)
        module.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        module.PYTHON.touch()
        return 0

    def list_config(command, **_):
        status = "--python" in command and "borrowing" in module.failing
        return subprocess.CompletedProcess(command, status, module.config)

    monkeypatch.setattr(subprocess, "call", call)
    monkeypatch.setattr(subprocess, "run", list_config)
    monkeypatch.setattr(subprocess, "Popen", lambda command, **_: module.commands.append(f"{command[2]} &"))
    monkeypatch.setattr(module, "hand_over", lambda *arguments: module.handed.append(" ".join(arguments)))
    monkeypatch.chdir(tmp_path)
    return module


def test_it_installs_only_when_something_is_new(run):
    for arguments in ([], ["mine", "--no-open"], ["test", "-q"], ["grade", "mine"]):
        run.main(arguments)
    assert run.installed == [".", ".[test]"]
    assert run.handed == [
        "hubspoke start",
        "hubspoke start mine --no-open",
        "pytest --numprocesses=2 --dist=worksteal -q",
        "hubspoke grade mine",
    ]
    (run.ROOT / "pyproject.toml").write_text("# changed", encoding="utf-8")
    run.main([])
    assert run.installed[2:] == [".[test]"]


def test_a_failed_installation_is_tried_again(run):
    run.failing = {"uv", "pip"}
    with pytest.raises(SystemExit, match="installation failed"):
        run.main([])
    run.failing = {"uv"}
    run.main([])
    assert (run.installed, run.handed) == (["."] * 4, ["hubspoke start"])


def test_uv_gets_pips_index_and_proxy(run):
    run.config = (
        ":env:.index-url='https://ada:secret@mirror.example/simple'\n"
        "download.no-index='true'\n"
        "global.index-url='https://other.example/simple'\n"
        "global.proxy='http://other.example:3128'\n"
        "global.find-links='\\n/wheels\\n/more'\n"
        "global.retries='9'\n"
        "install.proxy='http://proxy.example:3128'\n"
    )
    run.main([])
    assert run.installer == "uv" and not any("secret" in command for command in run.commands)
    assert run.variables["UV_DEFAULT_INDEX"] == "https://ada:secret@mirror.example/simple"
    assert run.variables["HTTPS_PROXY"] == "http://proxy.example:3128"
    assert run.variables["UV_FIND_LINKS"] == "/wheels,/more"


def test_a_setting_that_uv_would_not_follow_leaves_the_work_to_pip(run):
    run.config = "global.no-index='true'\n"
    run.main([])
    assert (run.installer, run.installed) == ("pip", ["."])


def test_pips_real_settings_are_read_even_if_it_is_told_to_be_quiet(tmp_path):
    (config := tmp_path / "pip.conf").write_text(
        "[global]\nquiet = 2\n[install]\nindex-url = https://mirror.example/\u00e9\n", encoding="utf-8"
    )
    script = runpy.run_path(str(paths.ROOT / "run.py"))
    script["ENVIRONMENT"].update(PIP_CONFIG_FILE=str(config), PIP_INDEX_URL="")
    settings = script["settings_of"]([sys.executable, "-m", "pip"])
    assert settings["index-url"] == "https://mirror.example/\u00e9"
    assert not settings.keys() & {"quiet", "config-file"}  # either would leave the work to pip


def test_a_python_without_pip_gets_one_in_venv(run):
    run.failing = {"borrowing"}
    run.main([])
    assert "-m ensurepip --default-pip" in run.commands and run.installer == "uv"


def test_a_learner_does_not_wait_for_bytecode(run):
    run.main([])
    assert run.commands[-1] == "compileall &"
    run.main(["install", "sdk"])
    assert run.commands[-1].startswith("-m compileall")


def test_the_link_to_the_package_does_not_hold_the_folders_name(run):
    link = run.VENV / "lib" / "python3" / "site-packages" / "_hubspoke.pth"
    link.parent.mkdir(parents=True)
    link.write_text("/home/zoë/cours d'été/autograder", encoding="utf-8")
    run.main(["install"])
    assert (link.parent / link.read_text(encoding="ascii")).resolve() == run.ROOT / "autograder"


def test_no_command_is_taken_for_a_folder_to_start_in(run, capsys):
    main([])
    commands = re.findall(r"^    (\w+) ", capsys.readouterr().out, re.M)
    for command in commands:
        run.main([command])
    assert "serve" in commands and run.handed == [f"hubspoke {command}" for command in commands]
