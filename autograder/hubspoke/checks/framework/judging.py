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
class Judgement:
    """What one judge found, before its siblings are taken into account."""

    praise: str = ""
    mistake: Mistake | None = None
    run: Run | None = None  # the one that the mistake is about, or else the last
    runs: tuple[Run, ...] = ()

    @property
    def wrong(self) -> bool:
        return self.mistake is not None and not isinstance(self.mistake, Unattempted | OurFault)


@dataclass(frozen=True)
class JudgedCheck:
    check: Check
    judgement: Judgement
    blocked_by: "JudgedCheck | None" = None

    @property
    def status(self) -> str:
        mistake = self.judgement.mistake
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
    _judgements: dict[tuple[Check, int], Judgement] = field(default_factory=dict)
    _doubted: dict[tuple[Check, int], Judgement] = field(default_factory=dict)

    def results(self, check_id: str | None = None, seed: int = 0) -> list[JudgedCheck]:
        with checking():
            return [
                self._result(check, seed) for check in self.exercise.checks if check_id in (None, check.id)
            ]

    def mistake(self, check: Check) -> Mistake | None:
        """What this check's own judge found. Quicker than `results`, which also looks for the cause."""
        with checking():
            return self._judgement(check, 0).mistake

    def _result(self, check: Check, seed: int) -> JudgedCheck:
        judgement = self._judgement(check, seed)
        cause = self._root_cause(check, seed) if judgement.wrong else check
        of_cause = JudgedCheck(cause, self._unless_misread(cause, seed))
        return of_cause if cause == check else JudgedCheck(check, judgement, of_cause)

    def _unless_misread(self, check: Check, seed: int) -> Judgement:
        judgement = self._judgement(check, seed)
        mistake = judgement.mistake
        if judgement.wrong and mistake and not mistake.is_certain and (check, seed) not in self._doubted:
            runs = sorted(judgement.runs, key=lambda run: run is not judgement.run)
            doubt = doubt_about(mistake, runs, partial(self._is_cleared, check, seed))
            self._doubted[check, seed] = _about(doubt, "", runs) if doubt else judgement
        return self._doubted.get((check, seed), judgement)

    def _is_cleared(self, check: Check, seed: int, second_choices: frozenset[str]) -> bool:
        """Read another way, the answer passes this check and still passes those that it passed."""
        passed = (other for other in self.exercise.checks if not self._judgement(other, seed).mistake)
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
        mistake = self._judgement(check, seed).mistake
        assert mistake is not None
        siblings = {each.id: each for each in self.exercise.checks if each != check}
        for name in mistake.symptom_of:
            if name in siblings and self._judgement(siblings[name], seed).wrong:
                yield siblings[name]
        for earlier in self._before(check) if mistake.cause else ():
            other = self._judgement(earlier, seed).mistake
            if other and other.cause == mistake.cause and check.id not in other.symptom_of:
                yield earlier

    def _before(self, check: Check) -> tuple[Check, ...]:
        return self.exercise.checks[: self.exercise.checks.index(check)]

    def _judgement(self, check: Check, seed: int) -> Judgement:
        if (check, seed) not in self._judgements:
            self._judgements[check, seed] = self._earlier_stall(check) or self._judge(check, seed)
        return self._judgements[check, seed]

    def _earlier_stall(self, check: Check) -> Judgement | None:
        """Once the watchdog has fired, later checks do not wait for it again."""
        for (other, _), judgement in self._judgements.items():
            if (
                judgement.mistake
                and judgement.mistake.cause == objections.STALLED
                and other in self._before(check)
            ):
                return judgement
        return None

    def _judge(self, check: Check, seed: int, second_choices: frozenset[str] = frozenset()) -> Judgement:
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


def _about(mistake: Mistake | None, praise: str, runs: list[Run]) -> Judgement:
    at = mistake.at if mistake else None
    holding = [run for run in runs if at and any(call is at for call in run.trace.calls)]
    return Judgement(praise, mistake, next(reversed(holding or runs), None), tuple(runs))
