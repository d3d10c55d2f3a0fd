"""Background work: the hub is told of each report, and is never asked whether one has come."""

from dataclasses import dataclass, field
from typing import Any

from anthropic import Anthropic

from hubspoke.checks import CLIENT, Attempt, Mistake, Run, judge
from hubspoke.checks.reference import reference
from hubspoke.curriculum.lesson_12_orchestrator.audit import LESSON, new_hub, report_on
from hubspoke.offline.api.blocks import Json
from hubspoke.offline.api.turns import readable
from hubspoke.offline.scenario import Scenario


class Polled(BaseException):
    """The hub was woken with no news. Like `Untold`, it gets past an answer's `except Exception`."""


class Untold(BaseException):
    """The hub was woken without the report that had come in."""


@dataclass
class Audit:
    """Stands in for `Jobs`, with no threads: a job ends when it is waited for, so no run is lucky."""

    seed: int
    hub: Json = field(default_factory=new_hub)
    running: list[str] = field(default_factory=list)
    collected: list[str] = field(default_factory=list)
    turns: list[tuple[int, str]] = field(default_factory=list)  # reports collected by then, and the reply
    polled: bool = False

    def wait(self) -> str:
        if not self.running:
            raise RuntimeError("`jobs.wait()` was called with nothing running")
        self.collected.append(self.running.pop())
        return self.collected[-1]

    def supervised_by(self, supervise: Any, client: Anthropic) -> Any:
        def start(block: Any) -> Json:
            self.running.append(report_on(block.input["brief"], self.seed))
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
        return [report for report in self.collected if report not in told]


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
    run = attempt.drive(
        lambda client: audit.supervised_by(attempt.answer, client), Scenario(seed=attempt.seed), CLIENT
    )
    if run.error:
        raise run.crash()
    return audit, run
