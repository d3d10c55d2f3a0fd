"""The process that does the imports once and forks on request. It never sees a hand-in or a seed."""

import gc
import json
import os
import select
import signal
import socket
import traceback
from contextlib import suppress

LIFELINE, REQUESTS = 0, 1  # descriptors


def serve() -> None:
    gc.disable()  # imports make many objects and little garbage
    from hubspoke.marking import judge, student, warm_up
    from hubspoke.marking.processes import REQUEST_BYTES
    from hubspoke.offline.topic_file import TopicFileError

    requests = socket.socket(fileno=os.dup(REQUESTS))
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, REQUESTS)
    children: set[int] = set()
    while LIFELINE not in select.select([LIFELINE, requests.fileno()], [], [])[0]:
        request, pipes, _, _ = socket.recv_fds(requests, REQUEST_BYTES, 3)
        if not request:
            break
        role, lesson = json.loads(request)
        with suppress(TopicFileError):  # the judge meets it too, and reports it
            warm_up.get_ready(lesson)
        gc.freeze()  # or a child's first collection would copy every shared page
        children = {pid for pid in children if not os.waitpid(pid, os.WNOHANG)[0]}
        if not (pid := os.fork()):
            try:
                requests.close()
                os.dup2(nowhere, LIFELINE)
                os.setsid()
                gc.set_threshold(20_000)  # most of what a run makes lasts until its end
                gc.enable()
                (judge.main if role == "judge" else student.main)(*pipes)
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(1)
        children.add(pid)
        for pipe in pipes:
            os.close(pipe)
    for pid in children:
        for kill in (os.kill, os.killpg):
            with suppress(ProcessLookupError, PermissionError):
                kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)


if __name__ == "__main__":
    serve()
    os._exit(0)  # the grader is waiting, and there is nothing to tidy
