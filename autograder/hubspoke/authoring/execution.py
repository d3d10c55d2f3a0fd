"""Running a worked notebook in a real kernel, for outputs that are the same on any machine."""

import os
import re
import sys
import tempfile
from pathlib import Path

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from hubspoke.course import paths
from hubspoke.course.errors import CommandError

CELL_SECONDS = 300
# A thread then runs until it waits, so a pool's calls seldom swap places between two builds.
IN_TURN = "__import__('sys').setswitchinterval(5)"
WIDGET = "application/vnd.jupyter.widget-view+json"
ADDRESS = re.compile(r" at 0x[0-9a-fA-F]{6,}")
COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def execute(notebook: NotebookNode) -> None:
    """Fill in the notebook's outputs. Any error, a check's included, stops the build."""
    metadata = notebook.metadata.copy()
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("ANTHROPIC_", "CLAUDE_", "HUBSPOKE_", "BINDER_", "MPLBACKEND"))
    }
    # With no folders to search, the only kernel is this Python's.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook,
        km=manager,
        timeout=CELL_SECONDS,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        shutdown_kernel="immediate",
        extra_arguments=["--log-level=ERROR", f"--IPKernelApp.exec_lines={IN_TURN}"],
    )
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        environment |= {"HUBSPOKE_OFFLINE": "1", "PYTHONHASHSEED": "0", "IPYTHONDIR": f"{folder}/.ipython"}
        try:
            client.execute(cwd=folder, env=environment, cleanup_kc=True)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            raise CommandError(f"the worked notebook does not run.\n{_report(error, notebook)}") from error
    notebook.metadata = metadata
    places = {folder: ".", sys.prefix: "<python>", sys.base_prefix: "<python>"}
    places |= {str(paths.LESSONS.parent): "<course>", str(Path.home()) + os.sep: "~/"}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [_portable(output, places) for output in cell.outputs if _is_static(output)]


def _report(error: Exception, notebook: NotebookNode) -> str:
    """The error, and the feedback that came with it if a check raised it."""
    last = [cell for cell in notebook.cells if cell.get("execution_count")][-1:]
    shown = [output.get("data", {}).get("text/plain", "") for cell in last for output in cell.outputs]
    return COLOUR.sub("", "\n".join([str(error), *shown]))


def _is_static(output: NotebookNode) -> bool:
    """A widget is dead without its kernel. Keep its output only if it comes with a picture or a page."""
    data = output.get("data", {})
    return WIDGET not in data or bool(set(data) - {WIDGET, "text/plain"})


def _portable(output: NotebookNode, places: dict[str, str]) -> NotebookNode:
    def clean(text: str) -> str:
        for place, name in places.items():
            text = text.replace(place, name)
        return ADDRESS.sub("", text)

    if "text" in output:
        output.text = clean(output.text)
    if "traceback" in output:
        output.traceback = [clean(f"{output.ename}: {output.evalue}")]
    data = output.get("data", {})
    data.pop(WIDGET, None)
    data.update({kind: clean(value) for kind, value in data.items() if kind.startswith("text/")})
    return output
