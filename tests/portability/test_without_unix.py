"""Windows has none of these modules or functions. Only marking a class's work may need them."""

import subprocess
import sys

from hubspoke.course import paths

UNIX_ONLY = "fcntl grp pty pwd resource syslog termios tty readline curses landlockpy seccompy"

# Libraries choose by `sys.platform`, so the modules are hidden from this package alone.
PROGRAM = """
import builtins, importlib, os, pkgutil, signal, sys

def guarded(name, globals=None, *rest, real=builtins.__import__, **named):
    importer = (globals or {}).get("__name__", "")
    if name.split(".")[0] in sys.argv[1].split() and importer.startswith("hubspoke"):
        raise ModuleNotFoundError(name)
    return real(name, globals, *rest, **named)

builtins.__import__ = guarded
import hubspoke

for module in pkgutil.walk_packages(hubspoke.__path__, "hubspoke."):
    if not module.name.startswith(("hubspoke.classroom.", "hubspoke.marking.confinement")):
        importlib.import_module(module.name)

from hubspoke.checks.verdicts import verdicts
from hubspoke.cli import main
from worked import worked

for name in ("fork", "setsid", "killpg", "getuid", "geteuid"):
    vars(os).pop(name, None)
for name in ("SIGALRM", "SIGKILL", "alarm", "setitimer", "pthread_kill"):
    vars(signal).pop(name, None)
assert [verdict.status for verdict in verdicts(worked("09_capstone").coordinator, "hub")] == ["passed"]
assert main(["start", "--no-open"]) == main(["export", sys.argv[2]]) == 0
assert main(["pack", ".", "-o", "work.zip"]) == main(["unpack", "work.zip", "elsewhere"]) == 0
"""


def test_nothing_that_a_learner_needs_imports_a_unix_only_module(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(paths.ROOT / "tests"))
    command = [sys.executable, "-c", PROGRAM, UNIX_ONLY, paths.SOLUTIONS / "09_capstone.ipynb"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", errors="replace")
    assert ran.returncode == 0, ran.stderr
