"""The process that runs one hand-in. It reads one job, and replies with a line of JSON for each cell."""

import asyncio
import json
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import IO, Any

import hubspoke
from hubspoke.marking import originals, warm_up
from hubspoke.marking.harmless import go_offline, make_harmless
from hubspoke.marking.limits import Limits, set_resource_limits
from hubspoke.marking.outputs import Outputs, Stream
from hubspoke.marking.script import run_script

Reply = Callable[[object], None]


def main(jobs_fd: int, replies_fd: int) -> None:
    pid = os.getpid()
    with open(jobs_fd, "rb") as jobs, open(replies_fd, "wb") as replies:

        def reply(message: object) -> None:
            if os.getpid() != pid:  # the hand-in forked, and this is the copy
                os._exit(0)
            replies.write(json.dumps(message, ensure_ascii=False).encode("utf-8", "replace") + b"\n")
            replies.flush()

        reply(pid)
        job = json.loads(jobs.readline())
        outputs = _shut_in(job)
        threading.Thread(target=_end_with_the_grader, args=(jobs,), daemon=True).start()
        reply({})
        if "script" in job:
            run_script(job, outputs, reply)
        else:
            asyncio.run(_run_cells(job["cells"], outputs, reply))
        os._exit(0)  # without waiting for any thread that the hand-in left running


def _shut_in(job: dict[str, Any]) -> Outputs:
    warm_up.get_ready(job["lesson"])  # already done, if this is a fork
    limits, workdir = Limits(**job["limits"]), job["workdir"]
    os.chdir(workdir)
    os.environ.update(dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), workdir))
    tempfile.tempdir = None
    sys.dont_write_bytecode = True
    nowhere = os.open(os.devnull, os.O_RDWR)
    go_offline()
    set_resource_limits(limits)
    if job["confine"]:
        resolve_name(job["confine"])(Path(workdir), **job["confine_args"])
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    outputs = Outputs(limits.output_chars)
    sys.stdout, sys.stderr = Stream(outputs, "stdout"), Stream(outputs, "stderr")
    return outputs


def _end_with_the_grader(jobs: IO[bytes]) -> None:
    """A grader that is killed must not leave an endless loop behind."""
    if sys.platform != "win32":  # where a thread that waits on a pipe can stall the loading of libraries
        try:
            os.read(jobs.fileno(), 1)
            os.killpg(os.getpid(), signal.SIGKILL)
        finally:  # a confined child may not signal a group, and has none to end
            os._exit(1)


async def _run_cells(cells: list[dict[str, Any]], outputs: Outputs, reply: Reply) -> None:
    from hubspoke.marking.shell import shell

    notebook, check = shell(), hubspoke.check
    notebook.outputs = outputs
    make_harmless(notebook)
    sys.path.append("")  # as in Jupyter, a module that a cell writes can be imported
    for cell in cells:
        if cell["answer"] is None:
            await notebook.run(cell["source"])
            reply({"outputs": outputs.take()})
        elif cell["answer"] not in notebook.user_ns:
            reply({"undefined": True})
        else:
            originals.restore()
            notebook.user_ns["check"] = check
            outputs.verdicts = {"verdicts": []}
            await notebook.run(cell["source"])
            reply({"outputs": outputs.take(), **outputs.verdicts})


if __name__ == "__main__":
    main(os.dup(0), os.dup(1))
