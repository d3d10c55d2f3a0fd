"""The tool loop: answer every call, stop when the model does, and never run away."""

from dataclasses import dataclass, field
from typing import Any

from hubspoke.checks import CLIENT, Attempt, Mistake, Run, judge
from hubspoke.curriculum.lesson_12_orchestrator.audit import as_dict, new_hub, report_on
from hubspoke.lab.workspace import Workspace
from hubspoke.offline.api.blocks import Json, as_blocks
from hubspoke.offline.code.codebase import codebase
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.trace import Call
from hubspoke.offline.trace.conversations import tool_uses

TYPO = "Fix the typo in README.md."


@dataclass
class Tools:
    """The `run` that the loop is handed. The last service's reviewer fails."""

    seed: int
    given: list[Json] = field(default_factory=list)

    def __call__(self, block: Any) -> Json:
        use = as_dict(block)
        if use.get("type") != "tool_use":
            raise TypeError(f"`run` takes a tool_use block, and was given a {use.get('type')} block")
        result: Json = {"type": "tool_result", "tool_use_id": use["id"]}
        if use["name"] != "delegate":
            result |= Workspace(self.seed).run(use)
        elif codebase(self.seed).services[-1] in use["input"]["brief"]:
            result |= {"content": "The worker was overloaded.", "is_error": True}
        else:
            result |= {"content": report_on(use["input"]["brief"], self.seed)}
        self.given.append(result)
        return dict(result)


@judge("loop-answers")
def every_call_is_answered(attempt: Attempt) -> str:
    hub, tools = new_hub(), Tools(attempt.seed)
    run = _run(attempt, hub, tools)
    for before, call in zip(run.trace.calls, run.trace.calls[1:], strict=False):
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
    for hub in (new_hub(), new_hub(TYPO)):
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


@judge("loop-cap")
def a_runaway_is_stopped(attempt: Attempt) -> str:
    others = ("loop-answers", "loop-stops")
    run = _run(attempt, new_hub(), Tools(attempt.seed), max_turns=2)
    _needs_a_valid_history(run, *others)
    if len(run.trace) > 2:
        raise Mistake(
            f"With `max_turns=2` the loop made {len(run.trace)} requests.",
            advice="Count the requests. Without a limit, a model could call tools and spend money for ever.",
            at=run.trace[2],
            symptom_of=others,
        )
    if not isinstance(run.error, RuntimeError):
        raise Mistake(
            f"The loop reached `max_turns` and returned {run.value!r}, but the work was not finished.",
            advice="Raise `RuntimeError`, so that the caller knows that the work is incomplete.",
            symptom_of=others,
        )
    enough = _run(attempt, new_hub(), Tools(attempt.seed), max_turns=3)
    if enough.error:
        raise Mistake(
            "This audit takes three requests, but with `max_turns=3` the loop raised an error.",
            advice="Allow `max_turns` requests, and raise only if the last reply still asks for tools.",
            symptom_of=others,
        )
    return "With a limit of two turns the loop raised an error. With three it finished."


def _run(attempt: Attempt, hub: Json, tools: Tools, **limit: int) -> Run:
    run = attempt.with_options(budget=30).run(Scenario(seed=attempt.seed), hub, tools, CLIENT, **limit)
    if not run.trace.calls:
        if run.error:
            raise run.crash()
        raise Mistake(
            "`agent_loop` made no request.", advice="Call `client.messages.create(**agent)`.", cause="idle"
        )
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
            f"A tool call has no result. Call {before.number} made {len(asked)} tool calls, and "
            f"call {call.number} has results for {len(asked) - len(unanswered)}. The API refuses "
            "such a request.",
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
    pairs = zip(run.trace.calls, run.trace.calls[1:], strict=False)
    if any(call.error or call.request == before.request for before, call in pairs):
        raise Mistake("The coordinator did not get the results of its tool calls.", symptom_of=causes)
