"""Whether a failure may come from the offline model's misreading, and not from the learner's code."""

import json
from collections.abc import Callable, Iterator

from hubspoke.checks.framework.mistake import Doubt, Mistake
from hubspoke.checks.framework.run import Run
from hubspoke.offline.library.index import Named
from hubspoke.offline.library.sentences import matches
from hubspoke.offline.library.topic import Fact
from hubspoke.offline.model.decisions import Decision
from hubspoke.offline.model.explanations import WORDS, plainer_way, taken_as
from hubspoke.offline.model.read.styles import STYLES
from hubspoke.offline.model.sayings import say
from hubspoke.offline.reply import respond
from hubspoke.offline.trace import Call

MOST_TRIED = 4  # each try runs the learner's code again
SHORTEST_PROMPT = 10  # characters. Anything less is not a prompt that we failed to understand
MOST_WEIGHED = 40
NEVER_MISREADINGS = ("budget", "stalled", "other-client", "reference", "signature", "written-in", "400")
PARSING_ERRORS = (KeyError, IndexError, ValueError, TypeError, AttributeError, StopIteration)


def doubt_about(
    mistake: Mistake, runs: list[Run], passes_with: Callable[[frozenset[str]], bool]
) -> Doubt | None:
    """`passes_with` judges again, with those decisions gone the other way. Even then no marks are given."""
    if mistake.cause in NEVER_MISREADINGS:
        return None
    calls = [(call, run) for run in runs for call in run.trace if call.reading]
    for call, _ in calls:
        if call.reading and call.reading.job == "unclear" and len(call.turns.said[-1]) > SHORTEST_PROMPT:
            advice = say("foreign" if "foreign" in call.reading.wishes else "unclear")
            return Doubt(f"It did not understand call {call.number} at all.", advice, call, mistake)
    unsure = list(_that_matter(calls))[:MOST_TRIED]
    tries = [[each] for each in unsure] + [unsure] * (len(unsure) > 1)
    for tried in tries:
        if passes_with(frozenset(decision.key for decision, _ in tried)):
            said = [
                f"{_taken(decision, call)} The other reading is: {taken_as(decision, decision.runner_up)}."
                for decision, call in tried
            ]
            return Doubt(
                " ".join([*said, "Read that way, your code passes."]),
                plainer_way(tried[0][0]),
                tried[0][1],
                mistake,
            )
    for run in runs:
        if unused := _unparsed(run) or _unused(run, mistake):
            guesses = [_taken(decision, unused) for decision in _unsure(unused) if not decision.runner_up]
            problem = (
                f"Your code could not use the reply to call {unused.number}, which had no output schema."
            )
            return Doubt(
                " ".join([*guesses, problem, "Open it, and see whether it is what you asked for."]),
                WORDS["schema"],
                unused,
                mistake,
            )
    return None


def _taken(decision: Decision, call: Call) -> str:
    return f"In call {call.number} it took `{decision.words.replace('`', '')}` as {taken_as(decision)}."


def _unsure(call: Call) -> list[Decision]:
    return [decision for decision in call.reading.decisions if decision.is_unsure] if call.reading else []


def _that_matter(calls: list[tuple[Call, Run]]) -> Iterator[tuple[Decision, Call]]:
    """The unsure decisions that change a reply or what the judges are told, least sure first."""
    first: dict[str, tuple[Decision, Call, Run]] = {}
    for call, run in calls:
        first |= {d.key: (d, call, run) for d in _unsure(call) if d.runner_up and d.key not in first}
    for decision, call, run in sorted(first.values(), key=lambda entry: entry[0].lead)[:MOST_WEIGHED]:
        replies = (respond(call.request, run.scenario, frozenset(keys)) for keys in ([], [decision.key]))
        one, other = (
            (
                r.content,
                r.reading.job,
                r.reading.role,
                r.reading.areas,
                r.reading.wishes,
                r.reading.states_goal,
            )
            for r in replies
        )
        if one != other:
            yield decision, call


def _unparsed(run: Run) -> Call | None:
    """The reply in a layout of the learner's own, straight after which their code broke as a parser does."""
    error, last = run.error, run.trace.calls[-1] if run.trace.calls else None
    if not last or not last.reading or last.reading.form.is_binding or not isinstance(error, PARSING_ERRORS):
        return None
    prompt = f"{last.turns.system}\n{last.turns.said[-1]}"
    if isinstance(error, json.JSONDecodeError):
        return last if "json" in prompt.lower() and last.reading.form.shape.kind != "json" else None
    if isinstance(error, KeyError):
        key = str(next(iter(error.args), ""))
        return last if key and (key in prompt or key in last.text) else None
    is_about_a_match = (
        not isinstance(error, AttributeError | TypeError) or "NoneType" in str(error) or "'str'" in str(error)
    )
    return last if is_about_a_match and last.reading.form.shape.kind != "prose" else None


def _unused(run: Run, mistake: Mistake) -> Call | None:
    """A reply whose form had to be made up, or one in the learner's own form that went unused."""
    could_be_parsing = (
        isinstance(run.error, (*PARSING_ERRORS, ZeroDivisionError)) if run.error else run.value is not None
    )
    trips_on_a_fence = isinstance(run.error, json.JSONDecodeError) and run.error.doc.startswith("```")
    # Claude fences its JSON too, and findings that go missing beside a failed call were not misread.
    if not could_be_parsing or trips_on_a_fence or run.scenario.failing:
        return None
    calls, library = run.trace.calls, run.scenario.library
    free = [call for call in calls if call.reading and not call.reading.form.is_binding and call.text]
    for call in free:
        is_a_guess = any(not decision.runner_up for decision in _unsure(call))
        if is_a_guess and (run.error or call is mistake.at or (call.reading and call.reading.is_hub)):
            return call
    for job, kind in (("plan", Named), ("research", Fact)):
        own = [call for call in free if call.reading and call.reading.job == job]
        said = {thing for call in own for thing in matches(call.text, library).of(kind)}
        if said and own[0].reading and own[0].reading.form.shape.kind != "prose":
            later = [
                repr(run.ending.value),
                *(call.turns.text for call in calls if call.number > own[0].number),
            ]
            if (run.error or len(later) > 1 or job == "research") and not any(
                said.intersection(matches(text, library).things) for text in later
            ):
                return own[0]
    return next((call for call in free if _is_an_unread_review(call, run)), None)


def _is_an_unread_review(call: Call, run: Run) -> bool:
    """Its form was in doubt, and no gap that it named was taken up. Code can also just ignore a review."""
    if not (call.reading and call.reading.job == "review" and any(map(_is_about_form, _unsure(call)))):
        return False
    library, listed = run.scenario.library, {subtopic.area for subtopic in call.reading.listed}
    new = set(matches(call.text, library).areas) - listed
    later = [repr(run.ending.value), *(each.turns.text for each in run.trace if each.number > call.number)]
    return bool(new) and not any(new.intersection(matches(text, library).areas) for text in later)


def _is_about_form(decision: Decision) -> bool:
    return decision.about in ("layout", "mark") or bool({decision.value, decision.runner_up} & {*STYLES})
