"""The process that does the imports once and forks a child on request. It never sees a hand-in."""

import gc
import json
import os
import signal
import socket
import sys
import traceback
from importlib import import_module

from hubspoke.marking import child, warm_up
from hubspoke.offline.topic_file import TopicFileError


def serve(preload: list[str]) -> None:
    gc.disable()  # imports make many objects and little garbage
    for module in ("hubspoke.checks", *preload):
        import_module(module)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # the system reaps the children
    requests = socket.socket(fileno=0)
    while True:
        request, pipes, _, _ = socket.recv_fds(requests, 1024, 2)
        if not request:
            return
        warm_up.get_ready(json.loads(request))
        gc.freeze()  # or a child's first collection would copy every shared page
        if os.fork() == 0:
            requests.detach()
            _become_child(*pipes)
        for pipe in pipes:
            os.close(pipe)
        requests.send(b".")


def _become_child(jobs: int, replies: int) -> None:
    try:
        os.setsid()
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        gc.enable()
        child.main(jobs, replies)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(1)


if __name__ == "__main__":
    try:
        serve(sys.argv[1:])
    except TopicFileError as error:  # an instructor's own topic
        sys.exit(str(error))
