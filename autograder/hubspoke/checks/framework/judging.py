"""Judges one answer, and tells causes from their symptoms."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import Any

from hubspoke.checks.framework import objections
from hubspoke.checks.framework.attempt import Attempt, Runs
from hubspoke.checks.framework.doubt import doubt_about
from hubspoke.checks.framework.mistake import Doubt, Mistake, OurFault, Unattempted
from hubspoke.checks.framework.proxy import Variables
from hubspoke.checks.framework.registry import judge_of
from hubspoke.checks.framework.run import Run
from hubspoke.checks.running.quiet import checking
from hubspoke.course import display
from hubspoke.course.outline import Check, Exercise


@dataclass(frozen=True)
class Outcome:
    """What one judge found, before its siblings are taken into account."""

    praise: str = ""
    mistake: Mistake | None = None
    run: Run | None = None  # the one that the mistake is about, or else the last
    runs: tuple[Run, ...] = ()

    @property
    def wrong(self) -> bool:
        return self.mistake is not None and not isinstance(self.mistake, Unattempted | OurFault)


@dataclass(frozen=True)
class Result:
    check: Check
    outcome: Outcome
    blocked_by: "Result | None" = None

    @property
    def status(self) -> str:
        mistake = self.outcome.mistake
        if self.blocked_by or isinstance(mistake, OurFault | Doubt):
            return "blocked"
        if mistake is None:
            return "passed"
        return "not-started" if isinstance(mistake, Unattempted) else "failed"

    @property
    def points(self) -> int:
        return self.check.points if self.status == "passed" else 0


@dataclass
class Judging:
    """Holds good for as long as neither the answer nor anything that it uses changes."""

    answer: Any
    exercise: Exercise
    variables: Variables = field(default_factory=lambda: getattr(display.shell(), "user_ns", {}))
    key: Any = None
    _runs: Runs = field(default_factory=Runs)
    _outcomes: dict[tuple[Check, int], Outcome] = field(default_factory=dict)
    _doubted: dict[tuple[Check, int], Outcome] = field(default_factory=dict)

    def results(self, check_id: str | None = None, seed: int = 0) -> list[Result]:
        with checking():
            return [
                self._result(check, seed) for check in self.exercise.checks if check_id in (None, check.id)
            ]

    def mistake(self, check: Check) -> Mistake | None:
        """What this check's own judge found. Quicker than `results`, which also looks for the cause."""
        with checking():
            return self._outcome(check, 0).mistake

    def _result(self, check: Check, seed: int) -> Result:
        outcome = self._outcome(check, seed)
        cause = self._root_cause(check, seed) if outcome.wrong else check
        of_cause = Result(cause, self._unless_misread(cause, seed))
        return of_cause if cause == check else Result(check, outcome, of_cause)

    def _unless_misread(self, check: Check, seed: int) -> Outcome:
        outcome = self._outcome(check, seed)
        if outcome.wrong and outcome.mistake and (check, seed) not in self._doubted:
            runs = sorted(outcome.runs, key=lambda run: run is not outcome.run)
            doubt = doubt_about(outcome.mistake, runs, partial(self._is_cleared, check, seed))
            self._doubted[check, seed] = _about(doubt, "", runs) if doubt else outcome
        return self._doubted.get((check, seed), outcome)

    def _is_cleared(self, check: Check, seed: int, second_choices: frozenset[str]) -> bool:
        """Read another way, the answer passes this check and still passes those that it passed."""
        passed = (other for other in self.exercise.checks if not self._outcome(other, seed).mistake)
        return not any(self._judge(each, seed, second_choices).mistake for each in chain([check], passed))

    def _root_cause(self, check: Check, seed: int) -> Check:
        """Follow the blame to its end. Where checks blame each other, the first in the outline has it."""
        path = [check]
        while blamed := next(self._blamed(path[-1], seed), None):
            if blamed in path:
                return min(path[path.index(blamed) :], key=self.exercise.checks.index)
            path.append(blamed)
        return path[-1]

    def _blamed(self, check: Check, seed: int) -> Iterator[Check]:
        mistake = self._outcome(check, seed).mistake
        assert mistake is not None
        siblings = {each.id: each for each in self.exercise.checks if each != check}
        for name in mistake.symptom_of:
            if name in siblings and self._outcome(siblings[name], seed).wrong:
                yield siblings[name]
        for earlier in self._before(check) if mistake.cause else ():
            other = self._outcome(earlier, seed).mistake
            if other and other.cause == mistake.cause and check.id not in other.symptom_of:
                yield earlier

    def _before(self, check: Check) -> tuple[Check, ...]:
        return self.exercise.checks[: self.exercise.checks.index(check)]

    def _outcome(self, check: Check, seed: int) -> Outcome:
        if (check, seed) not in self._outcomes:
            self._outcomes[check, seed] = self._earlier_stall(check) or self._judge(check, seed)
        return self._outcomes[check, seed]

    def _earlier_stall(self, check: Check) -> Outcome | None:
        """Once the watchdog has fired, later checks do not wait for it again."""
        for (other, _), outcome in self._outcomes.items():
            if (
                outcome.mistake
                and outcome.mistake.cause == objections.STALLED
                and other in self._before(check)
            ):
                return outcome
        return None

    def _judge(self, check: Check, seed: int, second_choices: frozenset[str] = frozenset()) -> Outcome:
        attempt = Attempt(
            self.answer, self.exercise, seed, self._runs, variables=self.variables, key=self.key
        ).with_options(second_choices=second_choices)
        praise, mistake = None, None
        try:
            objections.to_answer(self.exercise, self.answer)
            praise = judge_of(check.id)(attempt)
            for run in attempt.runs:  # no judge passes a runaway by looking only at its trace
                if run.over_budget:
                    raise run.crash()
        except Mistake as raised:
            mistake = raised
        except Exception as error:
            mistake = OurFault(error)
        return _about(mistake, praise or "", attempt.runs)


def _about(mistake: Mistake | None, praise: str, runs: list[Run]) -> Outcome:
    at = mistake.at if mistake else None
    holding = [run for run in runs if at and any(call is at for call in run.trace.calls)]
    return Outcome(praise, mistake, next(reversed(holding or runs), None), tuple(runs))
