"""In the student's process: its end of the pipes to the judge."""

import json
import os
import pickle
import threading
from typing import IO, Any


class Link:
    def __init__(self, orders: IO[bytes], replies: IO[bytes]) -> None:
        self._orders, self._replies = orders, replies
        self._pid = os.getpid()
        self._asking, self._writing = threading.Lock(), threading.RLock()

    def tell(self, kind: str, **fields: object) -> None:
        if os.getpid() != self._pid:  # the hand-in forked, and this is the copy
            os._exit(0)
        line = json.dumps({"kind": kind, **fields}, ensure_ascii=False).encode("utf-8", "replace")
        with self._writing:
            self._replies.write(line + b"\n")
            self._replies.flush()

    def ask(self, kind: str, **fields: object) -> Any:
        """The two sides take turns, so what comes next is the reply."""
        with self._asking:
            self.tell(kind, **fields)
            return self.receive()

    def receive(self) -> Any:
        try:
            return pickle.load(self._orders)
        except EOFError:
            os._exit(0)  # without waiting for any thread that the hand-in left running
