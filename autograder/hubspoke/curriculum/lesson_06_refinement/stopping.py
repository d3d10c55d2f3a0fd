"""The rule for leaving the loop."""

from random import Random

from hubspoke.checks import Attempt, Mistake, judge
from hubspoke.checks.reference import reference


@judge("stop-rule")
def there_are_three_ways_to_stop(attempt: Attempt) -> str:
    random = Random(f"stop {attempt.seed}")
    n, cap, goal = random.randrange(5, 30), random.randrange(3, 6), random.choice((0.7, 0.75, 0.8, 0.9))
    rising = [(round(0.2 + 0.05 * step, 2), n + step) for step in range(cap + 1)]
    rounds = "The first entry is the first pass, so the number of rounds made is `len(history) - 1`."
    order = "Take the rules in the table's order."
    cases = [
        ([(0.5, n), (1.0, n + 4)], cap, "sufficient", "Completeness is above the threshold."),
        ([(goal, n)], cap, "sufficient", "Reaching the threshold is enough, even on the first pass."),
        ([(0.5, n)], cap, None, "No round has been made yet, so none has failed to make progress."),
        ([(0.4, n), (0.5, n + 3), (0.5, n + 3)], cap, "no progress", "The latest round added no findings."),
        (
            [(0.5, n), (0.5, n + 1)],
            cap,
            None,
            "Count findings, not completeness: an area that goes from missing to partial is progress.",
        ),
        (
            rising,
            cap,
            "cap",
            f"Without a limit, one new finding in each round keeps the loop running. {rounds}",
        ),
        (rising[:-1], cap, None, rounds),
        ([(0.5, n)], 0, "cap", rounds),
        ([(0.5, n), (goal, n + 2)], 1, "sufficient", order),
        ([(0.5, n), (0.5, n)], 1, "no progress", order),
    ]
    progress = reference(attempt.exercise.lesson).Progress
    for history, max_rounds, right, why in cases:
        reason = attempt.call([progress(*entry) for entry in history], goal, max_rounds)
        if (reason or None) != right:
            raise Mistake(
                f"With (completeness, findings) going {history}, a threshold of {goal} and "
                f"`max_rounds={max_rounds}`, `why_stop` gave {reason!r}. It should give {right!r}.",
                advice=why,
            )
    return "The rule stops on sufficient coverage, on no progress and at the limit, and not before."
