"""Starting and ending the processes of marking: judges, and the students' processes that they talk to.

Nearly all of a Jupyter kernel's cost is its imports, so one server does them and forks on request. It is not
multiprocessing's fork server, which inherits the grader's secrets, and listens on a socket through which a
student's process could ask for an unconfined sibling.
"""

import json
import os
import pickle
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import IO, Literal

import psutil

from hubspoke.course.errors import CommandError

CAN_FORK = sys.platform != "win32"
REQUEST_BYTES = 128  # always, so that several processes can share the socket

Role = Literal["judge", "student"]


class RunnerError(CommandError):
    """Marking itself is broken. No hand-in is to blame."""


class NoSpace(RunnerError):
    """The temporary folder is full."""


@dataclass(frozen=True)
class Child:
    pid: int
    orders: IO[bytes]
    replies: IO[bytes]

    def send(self, order: object) -> None:
        """Only ever from the more trusted process to the less. If it has gone, no reply comes."""
        with suppress(OSError):
            self.orders.write(pickle.dumps(order))
            self.orders.flush()

    def kill(self, *, has_children: bool = True) -> None:
        """End the child and whatever it started. Looking for those takes longer than many a check."""
        with suppress(psutil.Error):
            process = psutil.Process(self.pid)
            process.suspend()
            for each in (*(process.children(recursive=True) if has_children else ()), process):
                with suppress(psutil.Error):
                    each.kill()
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)  # the child leads a group of its own

    def close(self) -> None:
        for pipe in (self.orders, self.replies):
            with suppress(OSError):
                pipe.close()


@dataclass(frozen=True)
class Launcher:
    """Gives out fresh children: forked by the server where there is one, and else started from nothing."""

    server: socket.socket | None = None
    environment: dict[str, str] | None = None
    folder: str | None = None

    def child(self, role: Role, lesson: str | None) -> Child:
        """A child that is ready for a hand-in of this lesson."""
        if self.server is None:
            process = self.python(f"hubspoke.marking.{role}", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            assert process.stdin and process.stdout
            orders, replies = process.stdin, process.stdout
        else:
            orders, replies = _fork(self.server, role, lesson)
        # The child names itself: on Windows, what was started may be only a virtual environment's launcher.
        if not (greeting := replies.readline()):
            Child(0, orders, replies).close()
            raise RunnerError("The process that runs hand-ins did not start.")
        return Child(int(greeting), orders, replies)

    def python(self, module: str, *, stdin: int, stdout: int) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", module],
            stdin=stdin,
            stdout=stdout,
            cwd=self.folder,
            env=self.environment,
            start_new_session=True,  # Ctrl-C is for the grader, which then ends the others
        )


@contextmanager
def launcher(environment: dict[str, str], folder: str) -> Iterator[Launcher]:
    plain = Launcher(None, environment, folder)
    if not CAN_FORK:
        yield plain
        return
    ours, theirs = socket.socketpair()
    with theirs:
        server = plain.python("hubspoke.marking.fork_server", stdin=subprocess.PIPE, stdout=theirs.fileno())
    with ours, server:  # when its input closes, even because we were killed, it ends its children and itself
        yield Launcher(ours)


def _fork(server: socket.socket, role: Role, lesson: str | None) -> tuple[IO[bytes], IO[bytes]]:
    (their_orders, orders), (replies, their_replies) = os.pipe(), os.pipe()
    with suppress(OSError):  # if the server has gone, no greeting comes
        handed = [their_orders, their_replies, *([server.fileno()] if role == "judge" else [])]
        socket.send_fds(server, [json.dumps([role, lesson]).encode().ljust(REQUEST_BYTES)], handed)
    os.close(their_orders)
    os.close(their_replies)
    return open(orders, "wb"), open(replies, "rb")
