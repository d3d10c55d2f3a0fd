"""What the members of a team share: a task list and a mailbox."""

import threading
from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Literal

LEAD = "lead"


@dataclass
class Task:
    id: str
    brief: str = ""
    needs: tuple[str, ...] = ()  # ids of the tasks that must be done first
    assigned_to: str | None = None  # None lets any teammate take it
    files: tuple[str, ...] = ()  # those that it has to change
    tell: str = ""  # who is to be sent the result
    status: Literal["open", "claimed", "done"] = "open"
    owner: str | None = None


@dataclass(frozen=True)
class Message:
    sender: str
    to: str
    task: str  # the id of the task that it is about
    text: str


class Board:
    def __init__(self, tasks: Iterable[Task]) -> None:
        self.tasks: dict[str, Task] = {}
        self.lock: AbstractContextManager[object] = threading.RLock()
        for task in tasks:
            if task.id in self.tasks:
                raise ValueError(f"Two tasks have the id {task.id!r}.")
            self.tasks[task.id] = task
        for task in self.tasks.values():
            if unknown := [need for need in task.needs if need not in self.tasks]:
                raise ValueError(f"Task {task.id!r} needs {unknown[0]!r}, which is not on the board.")
        try:
            TopologicalSorter({task.id: task.needs for task in self.tasks.values()}).prepare()
        except CycleError as error:
            raise ValueError(f"These tasks wait for each other: {', '.join(error.args[1][1:])}.") from None
