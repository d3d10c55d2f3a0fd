"""The failure policy for one task: which outcome is kept, and which alternatives are tried."""

from typing import Any

from hubspoke.checks import Attempt, Mistake, judge
from hubspoke.checks.common.earlier import worked_parts
from hubspoke.checks.common.one_agent import as_findings
from hubspoke.curriculum.lesson_07_failures.world import lesson, topic_of, world
from hubspoke.lab.findings import Budget, Outcome, OutcomeKind

Try = tuple[OutcomeKind, int]  # its kind, and how many findings it has


@judge("keeps-the-better")
def partial_results_are_not_lost(attempt: Attempt) -> str:
    latest = "When the later try is not worse, return it: it says how the task ended."
    cases: list[tuple[Try, Try, str, str]] = [
        (("incomplete", 3), ("transient", 0), "earlier", "Do not lose findings for a try that has fewer."),
        (("incomplete", 3), ("incomplete", 1), "earlier", "Compare the numbers of findings."),
        (("incomplete", 3), ("ok", 2), "later", 'A try that is `"ok"` is complete, so it is always better.'),
        (("incomplete", 1), ("incomplete", 3), "later", latest),
        (("transient", 0), ("empty", 0), "later", latest),
        (("transient", 0), ("permanent", 0), "later", latest),
    ]
    for earlier, later, right, why in cases:
        outcomes = {"earlier": _outcome(attempt, earlier), "later": _outcome(attempt, later)}
        if attempt.run(world(attempt), *outcomes.values()).value_as(Outcome) != outcomes[right]:
            raise Mistake(
                f"The earlier try was {_described(earlier)}, and the later try was {_described(later)}. "
                f"You did not return the {right} one.",
                advice=why,
            )
    return "A complete result always wins, and a worse try does not replace partial results."


@judge("tries-alternatives")
def the_alternatives_are_tried_in_order(attempt: Attempt) -> str:
    failed: Try = ("transient", 0)
    both, stop = ["retry", "reroute"], "Stop as soon as the latest try has no alternatives."
    spend = "Call `budget.take()` once before each try, and stop if it returns `False`."
    # The tries as they would end, the budget, the alternatives to try, and which try to return.
    cases: list[tuple[list[Try], int, list[str], int, str]] = [
        ([("ok", 2)], 5, [], 0, "An outcome with no alternatives needs no other try."),
        ([failed, ("ok", 2)], 5, ["retry"], 1, stop),
        ([failed, failed, ("ok", 2)], 5, both, 2, "Go through `first.alternatives` in order."),
        ([failed, failed, failed], 5, both, 2, "Loop over `first.alternatives` once. Do not start again."),
        ([failed, ("permanent", 0)], 5, ["retry"], 1, stop),
        ([("transient", 2), ("permanent", 0)], 5, ["retry"], 0, stop),
        ([("incomplete", 3), failed], 5, ["reroute"], 0, "Use `better_outcome` to choose what to keep."),
        ([failed, failed], 1, ["retry"], 1, spend),
        ([failed], 0, [], 0, spend),
    ]
    for tries, allowed, wanted, kept, advice in cases:
        outcomes = [_outcome(attempt, each, number) for number, each in enumerate(tries)]
        parts = worked_parts(attempt, "better_outcome")
        run = attempt.drive(_tried, world(attempt), attempt.answer, outcomes, allowed, **parts)
        returned, tried, left = run.value_as(tuple[Outcome | None, list[Any], int])
        situation = f"The first try was {_described(tries[0])}, and the budget was {allowed}."
        if tried != wanted:
            raise Mistake(
                f"{situation} You did not try the right alternatives.",
                advice=advice,
                expected=str(wanted),
                actual=str(tried),
            )
        if left != allowed - len(wanted):
            raise Mistake(f"{situation} You made {len(tried)} extra tries, but left {left}.", advice=spend)
        if returned != outcomes[kept]:
            raise Mistake(
                f"{situation} You did not return the best outcome, which was {_described(tries[kept])}.",
                advice="Keep the result of `better_outcome` after each try, and return it unchanged.",
            )
    return "The alternatives were tried in order and within the budget, and the best outcome was returned."


def _tried(try_again: Any, outcomes: list[Outcome], allowed: int, **parts: Any) -> tuple[Any, list[str], int]:
    """What it returned, which alternatives it tried, and how much of the budget it left."""
    tried: list[str] = []

    def one_more(alternative: str) -> Outcome:
        tried.append(alternative)
        return outcomes[min(len(tried), len(outcomes) - 1)]

    budget = Budget(allowed)
    returned = try_again(outcomes[0], one_more, budget, **parts)
    return returned, tried, sum(budget.take() for _ in range(allowed))


def _outcome(attempt: Attempt, ending: Try, number: int = 0) -> Outcome:
    (kind, found), area = ending, topic_of(attempt).areas[0]
    return Outcome(
        kind=kind,
        query=area.name,
        findings=as_findings(area.facts[:found]),
        alternatives=lesson(attempt).ALTERNATIVES.get(kind, []),
        result=number,
    )


def _described(ending: Try) -> str:
    return f'`"{ending[0]}"` with {ending[1]} finding{"" if ending[1] == 1 else "s"}'
