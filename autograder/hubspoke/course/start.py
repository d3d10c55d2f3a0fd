"""`hubspoke start`: give the learner the lessons, and open the first unfinished one."""

import os
import shlex
import sysconfig
from pathlib import Path

from hubspoke.course import paths
from hubspoke.course.copies import copy_lessons
from hubspoke.course.progress import progress

# Jupyter's own files: this Python as the kernel, no news or update checks, none of the instructor's tools.
JUPYTER = paths.PACKAGE / "course" / "jupyter"
REVISION_SHEET = "revision_sheet.ipynb"


def start(folder: Path, *, open_lab: bool, lab_options: list[str]) -> int:
    folder = folder.resolve()
    changes = copy_lessons(folder)
    if added := changes["added"]:
        print(f"Copied {added[0] if len(added) == 1 else f'{len(added)} notebooks'} to {folder}.")
    if REVISION_SHEET in added:
        print(f"To prepare for the exam, read {REVISION_SHEET}.")
    for name in changes["updated"]:
        print(f"Updated {name}, which you had not edited.")
    for name in changes["kept"]:
        print(f"Kept your {name}. For the newer version, rename yours and run this again.")
    lessons = progress(folder)
    notebook = next((each for each in lessons if not each.finished), lessons[0]).lesson.name + ".ipynb"
    if open_lab:
        print(f"Opening {notebook}. Press Ctrl-C twice here when you have finished.", flush=True)
        _jupyterlab(folder, notebook, lab_options)
    else:
        print(f"Open {folder / notebook} in Jupyter.")
    return 0


def _jupyterlab(folder: Path, notebook: str, options: list[str]) -> None:
    first = {"JUPYTER_PATH": JUPYTER, "JUPYTER_CONFIG_PATH": JUPYTER, "PATH": sysconfig.get_path("scripts")}
    for name, place in first.items():
        os.environ[name] = os.pathsep.join(filter(None, [str(place), os.environ.get(name)]))
    os.chdir(folder)

    from jupyterlab.labapp import LabApp

    arguments = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{notebook}"]
    if os.name != "nt":
        # Jupyter may otherwise choose a login shell, whose profile can replace PATH and so lose `hubspoke`.
        shell = shlex.quote(os.environ.get("SHELL") or "sh")
        arguments.append(f"--ServerApp.terminado_settings=shell_command={shell}")
    LabApp.launch_instance([*arguments, *options])  # type: ignore[no-untyped-call]
