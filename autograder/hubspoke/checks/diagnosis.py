"""Judges of the diagnosis lesson: one for each of a student's own cases."""

from collections.abc import Mapping
from functools import partial

from hubspoke.checks import Attempt, Mistake, Unattempted, judge
from hubspoke.course import display
from hubspoke.lab.diagnosis import answers
from hubspoke.lab.diagnosis.graded import CASES, NO_ID, graded_case, plain_id
from hubspoke.lab.diagnosis.origins import explanation
from hubspoke.lab.diagnosis.trial import trial_of

SHAPE = 'Use the form, or type a dict such as `{"component": "search", "call": 4, "fix": "B"}`.'


def diagnoses_case(number: int, attempt: Attempt) -> str:
    """A failure never says which answer is right, nor whether anything is wrong with the system."""
    name, answer = attempt.exercise.name, attempt.answer
    if not isinstance(answer, Mapping):
        raise Mistake(f"`{name}` should be a dict, not {type(answer).__name__}.", advice=SHAPE)
    if all(value in ("", None, ...) for value in answer.values()):
        raise Unattempted(f"`{name}` is not started.", advice=SHAPE)
    student = _student_id()
    case = graded_case(student, number)
    try:
        diagnosis = answers.read_diagnosis(case, answer)
    except answers.Incomplete as gap:
        raise Mistake(f"`{name}` is not complete. {gap}", advice=SHAPE) from None

    trial = trial_of(case, case.fixes[diagnosis.fix])
    if not trial.works:
        raise Mistake(
            f"The system ran again with fix {diagnosis.fix}, and that does not settle the complaint.",
            advice="Follow the complaint's subject through the trace, and stop at the first call where it "
            f"goes wrong, if there is one. This is case {number} for the id `{student}`.",
        )
    if not (answers.names_the_component(case, diagnosis) and answers.names_the_call(case, diagnosis)):
        raise Mistake(
            f"Fix {diagnosis.fix} settles the complaint, but the component, the call or both do not fit it.",
            advice="Name the first call that goes wrong, not a later one that shows it. The coordinator "
            "answers for a brief, and a subagent for its own reply, model, tools and schema.",
        )
    rerun = f"Before your fix: {trial.before.says} After it: {trial.after.says}" if trial.fix.change else ""
    return f"{explanation(case)}\n{rerun}".strip()


def _student_id() -> str:
    """From the notebook itself. Were it part of the answer, a friend's answer would bring its own cases."""
    shell = display.shell()
    student = plain_id(shell.user_ns.get("STUDENT_ID") if shell else None)
    if not student:
        raise Unattempted("`STUDENT_ID` is not started, and your cases follow from it.", advice=NO_ID)
    return student


for _number in range(1, CASES + 1):
    judge(f"case-{_number}")(partial(diagnoses_case, _number))
