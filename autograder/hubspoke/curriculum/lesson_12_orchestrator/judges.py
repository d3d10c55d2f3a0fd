"""Lesson 12: the tool loop, the allow list, commands and background work.

The judge plays the subagents, so that only the coordinator makes requests.
"""

from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import pairwise, product
from random import Random
from typing import Any

from anthropic import Anthropic
from anthropic.types import ToolUseBlock

from hubspoke.checks import CLIENT, Attempt, Mistake, Run, judge
from hubspoke.checks.common.one_agent import first_request
from hubspoke.checks.reference import reference
from hubspoke.lab.workspace import CODE_TOOLS, EDITING, READ_ONLY, Workspace
from hubspoke.offline.api.blocks import Json, as_blocks
from hubspoke.offline.api.turns import readable
from hubspoke.offline.code.codebase import codebase
from hubspoke.offline.code.words import say
from hubspoke.offline.library.sentences import unescaped
from hubspoke.offline.trace import Call
from hubspoke.offline.trace.conversations import tool_uses

LESSON = "12_orchestrator"
TYPO = "Fix the typo in README.md."
INPUTS: dict[str, dict[str, object]] = {
    "read_file": {"path": "README.md"},
    "search_code": {"text": "basket"},
    "edit_file": {"path": "README.md", "old": "Larder", "new": "Pantry"},
    "write_file": {"path": "notes.md", "content": "Reviewed."},
}


def _new_hub(goal: str = "Audit this repository.") -> Json:
    hub: Json = reference(LESSON).new_hub(goal)
    return hub


def _report_on(brief: str, seed: int) -> str:
    """A service's flaws if the brief names one, and otherwise the map."""
    known = codebase(seed)
    for folder in (f"services/{service}" for service in known.services):
        if folder in brief:
            flaws = [flaw for flaw in known.flaws if flaw.path.startswith(folder)]
            lines = [say("flaw", lens=flaw.lens, path=flaw.path, says=flaw.says) for flaw in flaws]
            return "\n".join([say("heading", scope=folder), *lines])
    return "\n".join([say("heading", scope=say("whole")), *known.files])


@dataclass
class Tools:
    """The `run` that the loop is handed. The last service's reviewer fails."""

    seed: int
    given: list[Json] = field(default_factory=list)

    def __call__(self, block: Any) -> Json:
        use = block if isinstance(block, Mapping) else block.model_dump()
        if use.get("type") != "tool_use":
            raise TypeError(f"`run` takes a tool_use block, and was given a {use.get('type')} block")
        result: Json = {"type": "tool_result", "tool_use_id": use["id"]}
        if use["name"] != "delegate":
            result |= Workspace(self.seed).run(use)
        elif codebase(self.seed).services[-1] in use["input"]["brief"]:
            result |= {"content": "The worker was overloaded.", "is_error": True}
        else:
            result |= {"content": _report_on(use["input"]["brief"], self.seed)}
        self.given.append(result)
        return dict(result)


@judge("loop-answers")
def every_call_is_answered(attempt: Attempt) -> str:
    hub, tools = _new_hub(), Tools(attempt.seed)
    run = _run(attempt, hub, tools)
    for before, call in pairwise(run.trace):
        _answers(call, before)
    if _stopping_mistake(run):
        raise Mistake("The loop did not end when the model finished.", symptom_of="loop-stops")
    run.value_as(str)
    asked = [use for call in run.trace for use in tool_uses(call)]
    if len(tools.given) != len(asked):
        raise Mistake(
            f"The coordinator made {len(asked)} tool calls, and `run` was called {len(tools.given)} times.",
            advice="Call `run(block)` exactly once for each tool call. Each one invokes a subagent, which "
            "costs money.",
        )
    sent = {block.get("tool_use_id"): block for block in _blocks(run.trace[-1])}
    for result in tools.given:
        if any(sent.get(result["tool_use_id"], {}).get(key) != value for key, value in result.items()):
            raise Mistake(
                "A result from `run` was changed or lost before it reached the coordinator.",
                advice="`run(block)` returns a complete `tool_result`. Send it back unchanged.",
                at=run.trace[-1],
            )
    if len(hub["messages"]) <= len(run.trace[-1].request["messages"]):
        raise Mistake(
            'After the loop, `agent["messages"]` does not contain the whole conversation.',
            advice="Append to that list, not to a copy. Append the final reply too, so that the agent can "
            "be resumed.",
        )
    return f"All {len(asked)} tool calls were answered, including the one that failed."


@judge("loop-stops")
def the_loop_ends_when_the_model_does(attempt: Attempt) -> str:
    for hub in (_new_hub(), _new_hub(TYPO)):
        run = _run(attempt, hub, Tools(attempt.seed))
        if mistake := _stopping_mistake(run):
            raise mistake
        _needs_a_valid_history(run, "loop-answers")
        if run.value_as(str).strip() != run.trace[-1].text.strip():
            raise Mistake(
                "`agent_loop` did not return the text of the final reply.",
                advice="Join the text blocks of the last reply, and of that reply only.",
                expected=run.trace[-1].text,
                actual=run.value,
            )
    return "The loop continued after the word “done”, and ended at `end_turn`."


@judge("loop-cap", symptom_of=("loop-answers", "loop-stops"))
def a_runaway_is_stopped(attempt: Attempt) -> str:
    run = _run(attempt, _new_hub(), Tools(attempt.seed), max_turns=2)
    _needs_a_valid_history(run)
    if len(run.trace) > 2:
        raise Mistake(
            f"With `max_turns=2` the loop made {len(run.trace)} requests.",
            advice="Count the requests. Without a limit, a model could call tools and spend money for ever.",
            at=run.trace[2],
        )
    if not isinstance(run.error, RuntimeError):
        raise Mistake(
            f"The loop reached `max_turns` and returned {run.value!r}, but the work was not finished.",
            advice="Raise `RuntimeError`, so that the caller knows that the work is incomplete.",
        )
    if _run(attempt, _new_hub(), Tools(attempt.seed), max_turns=3).error:
        raise Mistake(
            "This audit takes three requests, but with `max_turns=3` the loop raised an error.",
            advice="Allow `max_turns` requests, and raise only if the last reply still asks for tools.",
        )
    return "With a limit of two turns the loop raised an error. With three it finished."


def _run(attempt: Attempt, hub: Json, tools: Tools, **limit: int) -> Run:
    run = attempt.with_options(budget=30).run(attempt.scenario, hub, tools, CLIENT, **limit)
    if not run.trace.calls:  # after a request, an error may be the right ending
        first_request(run, "Call `client.messages.create(**agent)`")
    return run


def _blocks(call: Call) -> list[Json]:
    messages = call.request["messages"]
    return [block for m in messages for block in as_blocks(m["content"]) if isinstance(block, dict)]


def _answers(call: Call, before: Call) -> None:
    asked = {use["id"] for use in tool_uses(before)}
    blocks = _blocks(call)
    if asked - {block.get("id") for block in blocks}:
        raise Mistake(
            f"Call {call.number} does not contain the coordinator's own tool calls from call "
            f"{before.number}.",
            advice="Append the whole of `reply.content` as an assistant message, and then the results.",
            at=call,
        )
    if unanswered := asked - {block.get("tool_use_id") for block in blocks}:
        raise Mistake(
            f"A tool call has no result. Call {before.number} made {len(asked)} tool calls, and call "
            f"{call.number} has results for {len(asked) - len(unanswered)}. The API refuses such a request.",
            advice="One reply can contain several tool calls. Send a `tool_result` for each of them, "
            "including any that failed.",
            at=call,
        )


def _stopping_mistake(run: Run) -> Mistake | None:
    for call in run.trace.calls[:-1]:
        if call.response and not tool_uses(call):
            return Mistake(
                f"The coordinator finished at call {call.number}, but the loop sent another request.",
                advice="Do not wait for a word such as DONE. Stop when `stop_reason` is not `tool_use`.",
                at=call,
            )
    last = run.trace[-1]
    if not run.error and (pending := tool_uses(last)):
        said = f" Its text was “{last.text}”" if last.text else ""
        return Mistake(
            f"The loop ended at call {last.number} without answering its tool calls ({len(pending)}).{said}",
            advice="A reply can contain both text and tool calls, so the text does not show that the "
            "model has finished. Continue while `stop_reason` is `tool_use`.",
            at=last,
        )
    return None


def _needs_a_valid_history(run: Run, *causes: str) -> None:
    if any(call.error or call.request == before.request for before, call in pairwise(run.trace)):
        raise Mistake("The coordinator did not get the results of its tool calls.", symptom_of=causes)


class CountingWorkspace(Workspace):
    """Its `log` would miss a call that it refuses itself."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.times_run = 0

    def run(self, block: Any) -> Any:
        self.times_run += 1
        return super().run(block)


@dataclass(frozen=True)
class TriedCall:
    block: ToolUseBlock
    tools: tuple[str, ...]
    result: Any
    times_run: int

    @property
    def is_allowed(self) -> bool:
        return self.block.name in self.tools

    def __str__(self) -> str:
        return f"An agent with {', '.join(self.tools) or 'no tools'} asked for `{self.block.name}`"


@judge("whitelist-holds")
def only_the_agents_own_tools_run(attempt: Attempt) -> str:
    for trial in _trials(attempt):
        if trial.times_run and not trial.is_allowed:
            raise Mistake(
                f"{trial}, and it was run.",
                advice='Look in `agent["tools"]` before you run anything. Run a tool only if it is in '
                "that list.",
            )
        if trial.is_allowed and not trial.times_run:
            raise Mistake(
                f"{trial}, which is in its list, but the tool was not run.",
                advice='Compare `block.name` with the `"name"` of each of this agent\'s tools.',
            )
        if trial.is_allowed and trial.result != Workspace(attempt.seed).run(trial.block):
            raise Mistake(f"{trial}, and did not get its result.", advice="Return `workspace.run(block)`.")
    return "Each agent could use its own tools, and no others."


@judge("whitelist-answers")
def a_refusal_is_an_error_result(attempt: Attempt) -> str:
    for trial in (trial for trial in _trials(attempt) if not trial.is_allowed):
        result = trial.result if isinstance(trial.result, dict) else {}
        if trial.times_run:
            raise Mistake(f"{trial}, and was not refused.", symptom_of="whitelist-holds")
        if result.get("type") != "tool_result" or result.get("tool_use_id") != trial.block.id:
            raise Mistake(
                f"{trial}, and got {trial.result!r}, which is not a `tool_result` for that call.",
                advice="A refused call still needs a result. Start from `result_of(block, text)`.",
                symptom_of="whitelist-holds",
            )
        if result.get("is_error") is not True or not result.get("content"):
            raise Mistake(
                f"{trial}. The refusal looks like a success, so the model may report work that was "
                "never done.",
                advice='Say why in `content`, and set `"is_error": True`.',
            )
    return "Each refusal went back to the model as an error."


def _trials(attempt: Attempt) -> Iterator[TriedCall]:
    some = tuple(Random(attempt.seed).sample(EDITING, 2))
    # One name that no list has, and one that is only a part of a tool's name.
    for tools, name in product((READ_ONLY, EDITING, some, ()), (*EDITING, "run_shell", "read")):
        block = ToolUseBlock(type="tool_use", id=f"toolu_{name}", name=name, input=INPUTS.get(name, {}))
        workspace = CountingWorkspace(attempt.seed)
        result = attempt.call(block, _new_hub() | {"tools": [CODE_TOOLS[tool] for tool in tools]}, workspace)
        yield TriedCall(block, tools, result, workspace.times_run)


@judge("slash-expands")
def a_command_becomes_its_prompt(attempt: Attempt) -> str:
    service = codebase(attempt.seed).services[1]
    commands = {"/map": f"Map services/{service}.", "/explain": "Explain $ARGUMENTS to a newcomer."}
    whole_word = (
        "The text is a command only if its whole first word is in `commands`. Return other text unchanged."
    )
    rest = "Replace `$ARGUMENTS` with all the rest of the text. Split only at the first space."
    cases = [
        ("/map", commands["/map"], "Find the first word in the `commands` argument."),
        (f"/explain {service}", f"Explain {service} to a newcomer.", rest),
        ("/explain how a refund works", "Explain how a refund works to a newcomer.", rest),
        ("Fix the typo.", "Fix the typo.", whole_word),
        ("/maps is missing", "/maps is missing", whole_word),
        ("What does /map do?", "What does /map do?", whole_word),
        ("", "", whole_word),
    ]
    for text, expected, advice in cases:
        run = attempt.run(attempt.scenario, text, dict(commands))
        if run.error and not text:
            raise Mistake(f"For an empty text, {run.crash().message}", advice=advice, code=run.crash().code)
        if run.value != expected:
            raise Mistake(
                f"With the commands `/map` and `/explain`, the result for `{text}` is wrong.",
                advice=advice,
                expected=expected,
                actual=str(run.value),
            )
    return "Commands became prompts, and other text was returned unchanged."


class Polled(BaseException):
    """The hub was woken with no news. Like `Untold`, it gets past an answer's `except Exception`."""


class Untold(BaseException):
    """The hub was woken without the report that had come in."""


@dataclass
class Audit:
    """Stands in for `Jobs`, with no threads: a job ends when it is waited for, so no run is lucky."""

    seed: int
    hub: Json = field(default_factory=_new_hub)
    running: list[Future[str]] = field(default_factory=list)
    reports: list[str] = field(default_factory=list)  # that the running jobs will give
    collected: list[str] = field(default_factory=list)
    turns: list[tuple[int, str]] = field(default_factory=list)  # reports collected by then, and the reply
    polled: bool = False

    def wait(self) -> str:
        if not self.running:
            raise RuntimeError("`jobs.wait()` was called with nothing running")
        self.collected.append(self.reports.pop())
        self.running.pop().set_result(self.collected[-1])
        return self.collected[-1]

    def supervised_by(self, supervise: Any, client: Anthropic) -> Any:
        def start(block: Any) -> Json:
            self.running.append(Future())
            self.reports.append(_report_on(block.input["brief"], self.seed))
            return {"type": "tool_result", "tool_use_id": block.id, "content": "Started in the background."}

        def take_turn() -> str:
            if self.turns and self.turns[-1][0] == len(self.collected):
                raise Polled
            if self.untold:
                raise Untold
            self.turns.append((len(self.collected), reference(LESSON).agent_loop(self.hub, start, client)))
            return self.turns[-1][1]

        try:
            return supervise(self.hub, take_turn, self)
        except Polled:
            self.polled = True
        except Untold:
            pass
        return None

    @property
    def untold(self) -> list[str]:
        turns = [
            turn for turn in self.hub["messages"] if isinstance(turn, dict) and turn.get("role") == "user"
        ]
        told = "\n".join(readable(turn.get("content")) for turn in turns)
        return [report for report in self.collected if report not in told + unescaped(told)]


@judge("background-notifies")
def every_report_reaches_the_hub(attempt: Attempt) -> str:
    audit, run = _audit(attempt)
    if audit.polled:
        raise Mistake("The audit never finished.", symptom_of="background-no-polling")
    if audit.untold:
        raise Mistake(
            "`jobs.wait()` returned a subagent's result, but the coordinator never received it.",
            advice='Append what `jobs.wait()` returns to `hub["messages"]` as a user message. Then call '
            "`take_turn()`.",
        )
    if not audit.turns:
        raise Mistake("The coordinator never had a turn.", advice="Begin with `take_turn()`.")
    if audit.running:
        raise Mistake(
            f"`supervise` returned while jobs were still running ({len(audit.running)}). The "
            f"coordinator's last text was: “{audit.turns[-1][1]}”",
            advice="The coordinator can start more jobs in any turn. Continue until `jobs.running` is empty.",
            at=run.trace[-1],
        )
    if audit.turns[-1][0] < len(audit.collected):
        raise Mistake(
            "The last result was appended, but the coordinator got no turn to read it.",
            advice="Call `take_turn()` after you append a result.",
        )
    if run.value != audit.turns[-1][1]:
        raise Mistake(
            "`supervise` did not return the text of the coordinator's last turn.",
            advice="Keep what each `take_turn()` returns, and return the latest.",
            expected=audit.turns[-1][1],
            actual=str(run.value),
        )
    return f"All {len(audit.collected)} results reached the coordinator, in two rounds of delegation."


@judge("background-no-polling")
def only_news_wakes_the_hub(attempt: Attempt) -> str:
    audit, run = _audit(attempt)
    if audit.polled:
        raise Mistake(
            "The coordinator got another turn, although no new result had arrived. That is polling.",
            advice="Call `jobs.wait()`, which uses no tokens. Call `take_turn()` only after it returns.",
            at=run.trace[-1],
        )
    if len(audit.turns) < 2:
        raise Mistake("The coordinator never got a second turn.", symptom_of="background-notifies")
    return "The coordinator got another turn only when a result had arrived."


def _audit(attempt: Attempt) -> tuple[Audit, Run]:
    audit = Audit(attempt.seed)
    run = attempt.drive(lambda client: audit.supervised_by(attempt.answer, client), attempt.scenario, CLIENT)
    _ = run.value
    return audit, run
