"""Judges that put a request which the offline model did not understand before any mistake."""

from collections.abc import Callable
from functools import wraps

from hubspoke.checks import Attempt, Mistake, judge
from hubspoke.offline.text.meanings import say


def judge_if_understood(check_id: str) -> Callable[[Callable[[Attempt], str]], object]:
    """If the model did not understand a request, that comes first: the learner's logic may be sound."""

    def register(rule: Callable[[Attempt], str]) -> object:
        @wraps(rule)
        def judged(attempt: Attempt) -> str:
            try:
                return rule(attempt)
            except Mistake as mistake:
                calls = (call for run in attempt.runs for call in run.trace)
                if not (call := next((c for c in calls if c.reading and c.reading.job == "unclear"), None)):
                    raise
                raise Mistake(
                    f"The offline model did not understand call {call.number}, so this could not be judged. "
                    "Your logic may well be right.",
                    advice=say("foreign" if call.reading and call.reading.is_foreign else "unclear"),
                    at=call,
                    cause="unclear",
                ) from mistake

        return judge(check_id)(judged)

    return register
