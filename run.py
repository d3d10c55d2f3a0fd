"""Open the course, or run its tests, with nothing installed but Python.

    python run.py [DIR] [--no-open]      open the course, as `hubspoke start` does
    python run.py grade PATH...          or any other `hubspoke` command
    python run.py test [PYTEST OPTION]   run the tests
    python run.py install [EXTRA...]     only install

Each makes .venv beside this file and installs what it needs there, the first time and whenever
pyproject.toml has changed.
"""

import ast
import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "hubspoke-installed.txt"
COMMANDS = ("start", "grade", "export", "pack", "unpack", "serve", "class", "build")
# In a locale that is not UTF-8, venv and pip fail in a folder whose name has accents.
ENVIRONMENT = dict(os.environ, PYTHONUTF8="1")

# uv installs several times as fast as pip, but does not read pip's configuration. These are uv's variables
# for pip's settings, and what uv puts between two values.
UV_VARIABLES = {
    "index-url": (["UV_DEFAULT_INDEX"], None),
    "extra-index-url": (["UV_INDEX"], " "),
    "find-links": (["UV_FIND_LINKS"], ","),
    "trusted-host": (["UV_INSECURE_HOST"], " "),
    "constraint": (["UV_CONSTRAINT"], " "),
    "proxy": (["HTTP_PROXY", "HTTPS_PROXY"], None),
    "cert": (["SSL_CERT_FILE"], None),
    "client-cert": (["SSL_CLIENT_CERT"], None),
    "timeout": (["UV_HTTP_TIMEOUT"], None),
    "default-timeout": (["UV_HTTP_TIMEOUT"], None),
}
# These change neither what is installed nor where it comes from. Any other setting leaves the work to pip.
IGNORED_SETTINGS = {
    *("break-system-packages", "cache-dir", "disable-pip-version-check", "no-cache-dir", "progress-bar"),
    *("config-file", "quiet", "require-virtualenv", "retries", "root-user-action"),
}


def install(extras, wait_for_bytecode=False):
    # The install is editable, so it is also out of date once this folder has moved.
    version = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = STAMP.read_text(encoding="utf-8").split() if STAMP.exists() and PYTHON.exists() else []
    if stamp[:1] == [version] and set(extras) <= set(stamp):
        return
    extras = sorted({*extras, *stamp[1:]})
    say("Step 1 of 3: preparing .venv. This is needed only the first time, and after an update.")
    if not PYTHON.exists():
        must([sys.executable, "-m", "venv", "--without-pip", VENV], "Could not make .venv.")
    pip, settings = find_pip()
    # pip is among them so that `%pip install` works in a notebook.
    packages = ["pip", "--editable", f".[{','.join(extras)}]" if extras else "."]
    say("Step 2 of 3: downloading and installing the packages.")
    if not installs_with_uv(packages, pip, settings):
        say("Installing with pip, which takes a minute or two.")
        advice = "The installation failed, for the reason above. It needs the network, this once."
        must([*pip, "install", "--no-compile", *packages], advice)
    link_relatively()
    STAMP.write_text(" ".join([version, *extras]), encoding="utf-8")
    say("Step 3 of 3: compiling them." if wait_for_bytecode else "Step 3 of 3: starting.")
    compile_bytecode(wait_for_bytecode)


def find_pip():
    """A pip that installs into .venv, and its settings. Borrowing this Python's saves installing one."""
    borrowed = [sys.executable, "-m", "pip", "--python", PYTHON, "--disable-pip-version-check"]
    if (settings := settings_of(borrowed)) is not None:
        return borrowed, settings
    advice = "Could not find pip. On Debian or Ubuntu, run `sudo apt install python3-venv` first."
    must([PYTHON, "-m", "ensurepip", "--default-pip"], advice)
    own = [PYTHON, "-m", "pip", "--disable-pip-version-check"]
    return own, settings_of(own)


def settings_of(pip):
    """What `pip install` would take from its files and variables. None if this pip does not run."""
    listed = subprocess.run(
        [*pip, "config", "list"], env=ENVIRONMENT | {"PIP_QUIET": "0"}, capture_output=True, encoding="utf-8"
    )
    if listed.returncode:
        return None
    return {
        name: ast.literal_eval(value)
        for section in ("global", "install", ":env:")  # a later one wins
        for name, value in re.findall(rf"^{section}\.([^=]+)=(.*)$", listed.stdout, re.MULTILINE)
        if value != "''" and name not in IGNORED_SETTINGS
    }


def installs_with_uv(packages, pip, settings):
    if settings is None or not settings.keys() <= UV_VARIABLES.keys():
        return False
    # As pip does: take the best version from any index, and trust the system's certificates.
    variables = {"UV_INDEX_STRATEGY": "unsafe-best-match", "UV_SYSTEM_CERTS": "1"}
    for setting, value in settings.items():
        names, separator = UV_VARIABLES[setting]
        variables |= dict.fromkeys(names, separator.join(value.split()) if separator else value)
    uv = [PYTHON, "-m", "uv", "pip", "install", "--python", PYTHON, "--reinstall-package", "hubspoke"]
    has_uv = succeeds([*pip, "install", "--quiet", "--only-binary", ":all:", "uv"])
    return has_uv and succeeds([*uv, *packages], **variables)


def compile_bytecode(wait):
    """Python compiles what it imports, so a learner need not wait for the rest. It is still wanted: the
    processes that mark hand-ins cannot save bytecode, and would compile the same files every time."""
    command = [PYTHON, "-m", "compileall", "-qq", "-j0", VENV / ("Lib" if os.name == "nt" else "lib")]
    silent = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    if wait:
        subprocess.call(command, env=ENVIRONMENT, **silent)
    elif os.name == "nt":
        subprocess.Popen(command, env=ENVIRONMENT, creationflags=subprocess.IDLE_PRIORITY_CLASS, **silent)
    else:
        subprocess.Popen(command, env=ENVIRONMENT, preexec_fn=lambda: os.nice(19), **silent)


def link_relatively():
    """Installing writes this folder's name into a file that Python misreads if it has accents and the
    locale is not UTF-8, as on Windows. A relative path leaves the name out."""
    for link in VENV.glob("**/site-packages/*hubspoke.pth"):
        link.write_text(os.path.relpath(ROOT / "autograder", link.parent), encoding="utf-8")


def say(text):
    print(text, file=sys.stderr, flush=True)


def succeeds(command, **variables):
    return subprocess.call(command, cwd=ROOT, env=ENVIRONMENT | variables, stdout=sys.stderr) == 0


def must(command, advice):
    if not succeeds(command):
        sys.exit(advice)


def hand_over(*arguments):
    """Become .venv's Python, so that Ctrl-C and the exit code are its own."""
    command = [str(PYTHON), "-m", *arguments]
    if os.name != "nt":
        os.execve(command[0], command, ENVIRONMENT)
    child = subprocess.Popen(command, env=ENVIRONMENT)
    while child.returncode is None:
        try:
            child.wait()
        except KeyboardInterrupt:  # the child gets it too, and decides
            continue
    sys.exit(child.returncode)


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an older Python meets first)
        sys.exit(f"The course needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    command, *rest = arguments or ["start"]
    if command in ("-h", "--help"):
        print(__doc__)
    elif command == "install":
        install(rest, wait_for_bytecode=True)
    elif command == "test":
        install(["test"], wait_for_bytecode=True)
        os.chdir(ROOT)
        hand_over("pytest", "--numprocesses=2", "--dist=worksteal", *rest)
    else:
        install([])
        hand_over("hubspoke", *([command, *rest] if command in COMMANDS else ["start", *arguments]))


if __name__ == "__main__":
    main(sys.argv[1:])
