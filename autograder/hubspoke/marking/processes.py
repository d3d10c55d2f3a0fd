"""Starting and ending the children that run hand-ins.

Nearly all of a Jupyter kernel's cost is its imports, so one server does them and forks a child for each
hand-in. It is not multiprocessing's fork server, which inherits the grader's secrets, and listens on a
socket through which a child could ask for an unconfined sibling.
"""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import psutil

CAN_FORK = sys.platform != "win32"


class RunnerError(RuntimeError):
    """Marking itself is broken. No hand-in is to blame."""


@dataclass(frozen=True)
class Child:
    pid: int
    jobs: IO[bytes]
    replies: IO[bytes]

    def kill(self) -> None:
        """End the child and whatever it started."""
        with suppress(psutil.Error):
            process = psutil.Process(self.pid)
            process.suspend()
            for each in (*process.children(recursive=True), process):
                with suppress(psutil.Error):
                    each.kill()
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)  # the child leads a group of its own
        with suppress(OSError):
            self.jobs.close()


class Nursery:
    """Gives out fresh children: forked where the system can, and started from nothing on Windows."""

    def __init__(self, environment: dict[str, str], folder: Path, preload: list[str]) -> None:
        self._environment, self._folder = environment, folder
        self._lock = threading.Lock()
        self._server: subprocess.Popen[bytes] | None = None
        if CAN_FORK:
            self._requests, theirs = socket.socketpair()
            with theirs:
                self._server = self._python("hubspoke.marking.fork_server", *preload, stdin=theirs.fileno())

    def child(self, lesson: str | None) -> Child:
        """A child that is ready for a hand-in of this lesson."""
        if self._server is None:
            process = self._python("hubspoke.marking.child", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            assert process.stdin and process.stdout
            jobs, replies = process.stdin, process.stdout
        else:
            jobs, replies = self._fork(lesson)
        # The child names itself: on Windows, what was started may be only a virtual environment's launcher.
        greeting = replies.readline()
        if not greeting:
            raise RunnerError("The process that runs hand-ins did not start.")
        return Child(json.loads(greeting), jobs, replies)

    def close(self) -> None:
        if self._server is not None:
            self._requests.close()
            self._server.kill()
            self._server.wait()

    def _fork(self, lesson: str | None) -> tuple[IO[bytes], IO[bytes]]:
        (their_jobs, jobs), (replies, their_replies) = os.pipe(), os.pipe()
        with self._lock, suppress(OSError):  # if the server has gone, no greeting comes
            socket.send_fds(self._requests, [json.dumps(lesson).encode()], [their_jobs, their_replies])
            self._requests.recv(1)  # one request at a time, so that two never arrive as one
        os.close(their_jobs)
        os.close(their_replies)
        return open(jobs, "wb"), open(replies, "rb")

    def _python(self, *module: str, stdin: int, stdout: int = subprocess.DEVNULL) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", *module],
            stdin=stdin,
            stdout=stdout,
            cwd=self._folder,
            env=self._environment,
            start_new_session=True,  # Ctrl-C is for the grader, which then ends the others
        )
