"""Runs a team. Each teammate is a thread that claims a task, works on it, and asks the gates."""

import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial

from anthropic import Anthropic
from anthropic.types import ToolParam, ToolResultBlockParam, ToolUseBlock

from hubspoke.lab.code_agent import work
from hubspoke.lab.team.board import LEAD, Board, Message, Task
from hubspoke.lab.team.race import Claim
from hubspoke.lab.tools import tool_error, tool_result
from hubspoke.lab.workspace import EDITING, READ_ONLY, Workspace

BLOCK = 2  # the one exit code that stops anything
TRIES = 2  # at each gate, so that one which never opens cannot keep a teammate spending
WRITES = ("edit_file", "write_file")
SEND_MESSAGE: ToolParam = {
    "name": "send_message",
    "description": "Send a message to the lead or to a teammate.",
    "input_schema": {
        "type": "object",
        "properties": {"to": {"type": "string"}, "text": {"type": "string"}},
        "required": ["to", "text"],
    },
}

Exit = tuple[int, str]
Tools = Iterable[str | ToolParam]


def system_prompt(name: str) -> str:
    return f"You are {name}, a teammate who works on a code repository."


@dataclass(frozen=True)
class Rules:
    """How a team is run. Whatever is left out allows everything."""

    claim: Claim
    owners: Mapping[str, str] = field(default_factory=dict)
    may_edit: Callable[[str, str, Mapping[str, str], set[str]], bool] = lambda *_: True
    review_plan: Callable[[str], Exit] | None = None  # with this, teammates plan before they edit
    on_task_completed: Callable[[Task, Workspace], Exit] = lambda *_: (0, "")
    on_idle: Callable[[str, Board, list[Message]], Exit] = lambda *_: (0, "")


class Team:
    def __init__(self, tasks: Iterable[Task], names: Sequence[str], rules: Rules, client: Anthropic) -> None:
        if not names or LEAD in names or len(set(names)) < len(names):
            raise ValueError(f"A team needs teammates with different names, none of them {LEAD!r}.")
        self.board = Board(map(replace, tasks))  # copies, so that a list of tasks can be run again
        self.workspace = Workspace()
        self.mail: list[Message] = []
        self.log: list[dict[str, str]] = []
        self.names, self._rules, self.client = names, rules, client
        self._approved = set() if rules.review_plan else set(names)
        self._replies: dict[str, str] = {}  # the latest, by task
        self._progress = threading.Condition()
        self._finished = 0  # tasks, whether or not they were accepted
        self._idle = 0
        self._over = False

    def inbox(self, name: str) -> str:
        return "\n".join(message.text for message in self.mail if message.to == name)

    def work_as(self, name: str) -> None:
        try:
            claims, rested = 0, True
            while not self._over:
                seen = self._finished
                if task := self._rules.claim(self.board, name):
                    claims, rested = claims + 1, False
                    if claims > len(self.board.tasks):
                        raise RuntimeError(f"`claim` repeatedly gives {name} tasks that are already claimed.")
                    self._note(name, f"claims {task.id}")
                    self._carry_out(name, task)
                elif not rested:
                    self._go_idle(name)
                    rested = True
                else:
                    self._wait_for_progress(seen)
        finally:  # also after an error, which must not leave the others waiting
            with self._progress:
                self._over = True
                self._progress.notify_all()

    def _wait_for_progress(self, seen: int) -> None:
        with self._progress:
            if self._finished == seen:
                self._idle += 1
                self._over |= self._idle == len(self.names)
                self._progress.wait_for(lambda: self._over or self._finished != seen)

    def _carry_out(self, name: str, task: Task, feedback: str = "") -> None:
        brief = f"{task.brief}\n{feedback}".strip()
        if heard := self.inbox(name):
            brief += f"\n<inbox>\n{heard}\n</inbox>"
        if (review := self._rules.review_plan) and task.files:
            self._approved.discard(name)
            asked = f"{brief}\nGive a plan only, and change nothing."
            if self._until_accepted(name, task, asked, READ_ONLY, review, "plan"):
                self._approved.add(name)
        tools: list[str | ToolParam] = [*(EDITING if task.files else READ_ONLY)]
        if task.tell:
            brief += f"\nSend your result to {task.tell}."
            tools.append(SEND_MESSAGE)
        gate = self._rules.on_task_completed
        if self._until_accepted(name, task, brief, tools, lambda _: gate(task, self.workspace), "work"):
            with self.board.lock:
                task.status = "done"
        with self._progress:
            self._finished += 1
            self._idle = 0
            self._progress.notify_all()

    def _until_accepted(
        self, name: str, task: Task, brief: str, tools: Tools, gate: Callable[[str], Exit], what: str
    ) -> bool:
        feedback = ""
        for _ in range(TRIES):
            self._replies[task.id] = self._turn(name, task, f"{brief}\n{feedback}".strip(), tools)
            code, feedback = gate(self._replies[task.id])
            if code != BLOCK:
                self._note(name, f"{what} on {task.id} is accepted")
                return True
            self._note(name, f"{what} on {task.id} is rejected: {feedback}")
        return False

    def _go_idle(self, name: str) -> None:
        for _ in range(TRIES):
            code, feedback = self._rules.on_idle(name, self.board, list(self.mail))
            if code != BLOCK:
                return
            self._note(name, f"may not stop yet: {feedback}")
            for task in self.board.tasks.values():
                if task.owner == name:
                    self._return_to(name, task, feedback)

    def _return_to(self, name: str, task: Task, feedback: str) -> None:
        sent = [message for message in self.mail if (message.sender, message.task) == (name, task.id)]
        if task.status != "done":
            self._carry_out(name, task, feedback)
        elif not any(message.to == LEAD for message in sent):
            result = "\n".join(message.text for message in sent) or self._replies[task.id]
            brief = (
                f"<results>\n{result}\n</results>\n{feedback}\nUse send_message if anyone needs to be told."
            )
            self._turn(name, task, brief, [SEND_MESSAGE])

    def _turn(self, name: str, task: Task, brief: str, tools: Tools) -> str:
        run = partial(self._use_tool, name, task)
        return work(brief, self.workspace, self.client, system=system_prompt(name), tools=tools, run=run)

    def _use_tool(self, name: str, task: Task, block: ToolUseBlock) -> ToolResultBlockParam:
        if block.name == SEND_MESSAGE["name"]:
            to = str(block.input.get("to"))
            if to not in (LEAD, *self.names):
                return tool_error(block.id, f"Nobody on this team is called {to}.")
            self.mail.append(Message(name, to, task.id, str(block.input.get("text"))))
            self._note(name, f"sends a message to {to}")
            return tool_result(block.id, "Delivered.")
        if block.name in WRITES:
            path = str(block.input.get("path"))
            if not self._rules.may_edit(name, path, self._rules.owners, set(self._approved)):
                self._note(name, f"may not edit {path}")
                return tool_error(block.id, "You may not change that file.")
            self._note(name, f"edits {path}")
        return self.workspace.run(block)

    def _note(self, name: str, event: str) -> None:
        self.log.append({"teammate": name, "event": event})


def run_team(tasks: Iterable[Task], names: Sequence[str], rules: Rules, client: Anthropic) -> Team:
    """Run until nobody can claim anything. Every teammate has shut down by the time this returns."""
    team = Team(tasks, names, rules, client)
    with ThreadPoolExecutor(len(names)) as pool:
        list(pool.map(team.work_as, names))
    return team
