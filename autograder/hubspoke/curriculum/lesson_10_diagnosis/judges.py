"""Judges of the diagnosis lesson: one for each of a student's own cases."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from hubspoke.checks import Attempt, Mistake, Unattempted, judge
from hubspoke.checks.framework.judging import Judging
from hubspoke.checks.notebook import feedback
from hubspoke.course import display
from hubspoke.course.errors import CheckFailed
from hubspoke.course.outline import exercise_with_check
from hubspoke.lab.diagnosis import answers
from hubspoke.lab.diagnosis.graded import CASES, NO_ID, chosen, graded_case, plain_id, unpacked
from hubspoke.lab.diagnosis.trial import trial_of

SHAPE = 'Use the form, or type a dict such as `{"component": "search", "call": 4, "fix": "B"}`.'
FIRST_CALL = (
    "Name the first call that goes wrong, not a later call that only shows the problem. The coordinator is "
    "responsible for a subagent's prompt. A subagent is responsible for its reply, model, tools and schema."
)


def diagnoses_case(number: int, attempt: Attempt) -> str:
    """A failure never says which answer is right, nor whether anything is wrong with the system."""
    student = _student_id(attempt)
    if attempt.key:
        return _fits_the_key(attempt, chosen(attempt.key, student, number))
    case = graded_case(student, number)
    diagnosis = _diagnosis(attempt, answers.question_on(case))
    trial = trial_of(case, case.fixes[diagnosis.fix])
    if not trial.works:
        raise Mistake(
            f"The system ran again with fix {diagnosis.fix}, and that does not solve the complaint.",
            advice="Look for the subject of the complaint in each call. Stop at the first call where it "
            f"goes wrong, if there is one. This is case {number} for the id `{student}`.",
        )
    if not (answers.names_the_component(case, diagnosis) and answers.names_the_call(case, diagnosis)):
        raise Mistake(
            f"Fix {diagnosis.fix} solves the complaint, but the component, the call or both do not fit it.",
            advice=FIRST_CALL,
        )
    rerun = f"Before your fix: {trial.before.says} After it: {trial.after.says}" if trial.fix.change else ""
    return f"{answers.explanation(case)}\n{rerun}".strip()


def check_case(answer: object, check_id: str, *, key: Any = None) -> None:
    """`check`, in a class. Students' copies have no key, so they say only whether an answer is complete."""
    exercise, variables = exercise_with_check(check_id), display.shell().user_ns
    if key:  # nbgrader is marking without this course's settings
        results = Judging(answer, exercise, variables, key).results()
        display.publish(feedback.rendered(exercise, results))
        if results[0].status != "passed":
            raise CheckFailed(feedback.summary(exercise, results))
        return
    attempt, number = Attempt(answer, exercise, variables=variables), int(check_id.removeprefix("case-"))
    try:
        shown = chosen(unpacked(variables["CLASS_CASES"]), _student_id(attempt), number)
        _diagnosis(attempt, shown)
    except Mistake as mistake:
        raise CheckFailed(f"{mistake.message} {mistake.advice}".replace("`", "")) from None
    print(f"Your answer to case {number} is complete. You will see whether it is right after it is marked.")


def _fits_the_key(attempt: Attempt, key: dict[str, Any]) -> str:
    diagnosis = _diagnosis(attempt, key)
    is_the_call = diagnosis.call in (key["calls"] or [None])
    if not (is_the_call and (diagnosis.component, diagnosis.fix) == (key["component"], key["fix"])):
        raise Mistake("At least one of the component, the call and the fix is wrong.", advice=FIRST_CALL)
    return str(key["why"])


def _diagnosis(attempt: Attempt, question: dict[str, Any]) -> answers.Diagnosis:
    try:
        return answers.read_diagnosis(question, attempt.answer)
    except answers.Incomplete as gap:
        raise Mistake(f"`{attempt.exercise.name}` is not complete. {gap}", advice=SHAPE) from None


def _student_id(attempt: Attempt) -> str:
    """Of a started answer. Were the id part of the answer, a friend's answer would bring its own cases."""
    name, answer = attempt.exercise.name, attempt.answer
    if answer is not ... and not isinstance(answer, Mapping):
        raise Mistake(f"`{name}` should be a dict, not {type(answer).__name__}.", advice=SHAPE)
    if answer is ... or all(value in ("", None, ...) for value in answer.values()):
        raise Unattempted(f"`{name}` is not started.", advice=SHAPE)
    if not (student := plain_id(attempt.variables.get("STUDENT_ID"))):
        raise Unattempted("`STUDENT_ID` is not started, and it decides which cases you get.", advice=NO_ID)
    return student


for _number in range(1, CASES + 1):
    judge(f"case-{_number}")(partial(diagnoses_case, _number))
