"""The diagnosis of a report that covers only solar and wind."""

from collections.abc import Mapping

from hubspoke.checks import CLIENT, Attempt, Mistake, Unattempted, judge
from hubspoke.lab.lessons.narrow_case import CALL, COMPONENT, FIX, NARROW, ROOT_CAUSE, run_case
from hubspoke.lab.questions.sheet import Blank

WHY_NOT = {
    "search": "Each search subagent covered the subtopic in its prompt, and no prompt named another "
    "energy type.",
    "synthesis": "Synthesis used all that it was given, and it was given nothing but solar and wind.",
    "queries": "More queries about a solar subtopic find more about solar.",
    "writer": "A stronger writer would get the same findings, and none of them is about another energy type.",
    "agents": "More search subagents would get the same assignments, and fetch the same documents.",
}


@judge("narrow-root-cause")
def the_plan_is_blamed(attempt: Attempt) -> str:
    if not isinstance(attempt.answer, Mapping):
        raise Mistake(
            f"`root_cause` should be a dict, not {type(attempt.answer).__name__}.",
            advice="Use the form under the cell, or give the keys `component`, `call` and `fix`.",
        )
    chosen = {blank.key: ", ".join(blank.read(attempt.answer.get(blank.key))) for blank in ROOT_CAUSE}
    if not any(chosen.values()):
        raise Unattempted("`root_cause` is not started. Answer the three questions above.")
    if unanswered := [blank.prompt for blank in ROOT_CAUSE if not chosen[blank.key]]:
        raise Mistake(f"Not answered yet: {unanswered[0]}", advice="Answer all three, then check again.")
    _is_right(
        COMPONENT, chosen[COMPONENT.key], "coordinator", "Ask who decided what each subagent would work on."
    )

    trace = attempt.drive(run_case, NARROW, CLIENT).trace
    plan = next(call for call in trace if call.reading and call.reading.job == "plan")
    number = chosen[CALL.key].lower().removeprefix("call").strip(" #.")
    if not (call := next((call for call in trace if str(call.number) == number), None)):
        raise Mistake(
            f"The trace has no call {number[:40]!r}.", advice=f"Give one number, from 1 to {len(trace)}."
        )
    if call is not plan:
        raise Mistake(
            f"Call {call.number} did what it was asked, and "
            + (
                "nothing had been lost yet."
                if call.number < plan.number
                else "the loss had already happened."
            ),
            advice="Find the first call that was asked about the whole topic and replied with only solar "
            "and wind.",
            at=call,
        )
    _is_right(FIX, chosen[FIX.key], "replan", "The fix has to act where the areas were lost.")
    return (
        f"The plan in call {plan.number} has five subtopics, but all are solar or wind. Every subagent "
        "did its "
        "job, so only a wider plan can help."
    )


def _is_right(blank: Blank, choice: str, right: str, advice: str) -> None:
    if choice not in blank.options:
        raise Mistake(
            f"{choice[:40]!r} is not a choice for `{blank.key}`.",
            advice=f"Choose one of {', '.join(blank.options)}.",
        )
    if choice != right:
        raise Mistake(WHY_NOT[choice], advice=advice)
