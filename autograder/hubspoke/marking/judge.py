"""The process that decides marks. It has the seed, the keys and the model, and runs no code of a student's.

It marks one hand-in after another, each in a new student's process, so that the model's caches stay warm.
"""

import errno
import os
import pickle
import socket
import sys
import time
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from typing import Any

from hubspoke.course.errors import CommandError
from hubspoke.marking import warm_up
from hubspoke.marking.examiner import Examiner
from hubspoke.marking.limits import Settings
from hubspoke.marking.processes import Launcher, NoSpace, RunnerError
from hubspoke.marking.results import MarkedHandIn
from hubspoke.marking.session import Session
from hubspoke.offline.topic_file import TopicFileError


def main(orders_fd: int, replies_fd: int, server_fd: int | None = None) -> None:
    launcher = Launcher(None if server_fd is None else socket.socket(fileno=server_fd))
    os.write(replies_fd, b"%d\n" % os.getpid())
    with open(orders_fd, "rb") as orders, open(replies_fd, "wb") as replies:
        with suppress(EOFError, BrokenPipeError):  # the grader has finished
            while True:
                pickle.dump(_outcome(launcher, *pickle.load(orders)), replies)
                replies.flush()
        os._exit(0)


def _outcome(launcher: Launcher, settings: Settings, lesson: str | None, job: str, *given: Any) -> object:
    _limit_own_time(4 * settings.limits.total_seconds)
    try:
        warm_up.get_ready(lesson)  # already done, if this is a fork
        with ExitStack() as undo:
            session = undo.enter_context(closing(Session(launcher, settings, lesson)))
            result: MarkedHandIn = getattr(Examiner(session, undo), job)(*given)
    except TopicFileError as error:  # an instructor's own topic
        return RunnerError(str(error))
    except (CommandError, OSError) as error:
        if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
            folder = os.path.dirname(settings.scratch)
            return NoSpace(f"There is no room in {folder} to run hand-ins. Free some, or set TMPDIR.")
        return error
    return replace(result, was_short_of_space=session.was_short_of_space)


def _limit_own_time(seconds: float) -> None:
    """In case a request sends the offline model into a loop."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError):  # a stricter limit is already in force
            hard = resource.getrlimit(resource.RLIMIT_CPU)[1]
            resource.setrlimit(resource.RLIMIT_CPU, (int(time.process_time() + seconds) + 1, hard))


if __name__ == "__main__":
    pipes = os.dup(0), os.dup(1)
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    main(*pipes)
