"""The marks that an answer earns, and its results in plain text."""

import pprint
import re
import textwrap

from hubspoke.checks.framework.crashes import describe
from hubspoke.checks.framework.judging import JudgedCheck, Judgement, Judging
from hubspoke.checks.framework.naming import exercise_of
from hubspoke.checks.running.frames import lines_of_error
from hubspoke.course.progress import Verdict


def verdicts(answer: object, check_id: str | None = None, seed: int = 0) -> list[Verdict]:
    """Judge one check, or all of the exercise's. Shows nothing and saves nothing."""
    judging = Judging(answer, exercise_of(answer, check_id))
    return [verdict_of(result) for result in judging.results(check_id, seed)]


def verdict_of(result: JudgedCheck) -> Verdict:
    return Verdict(result.check.id, result.status, message(result), result.points, result.check.points)


def message(result: JudgedCheck) -> str:
    mistake = result.judgement.mistake
    if cause := result.blocked_by:
        first_line = what_happened(cause.judgement).partition("\n")[0]
        return f"This waits for the check `{cause.check.id}`, which has found the cause.\n{first_line}"
    if mistake is None:
        return result.judgement.praise or f"{result.check.title}."
    parts = [what_happened(result.judgement), textwrap.indent(mistake.code, "    ")]
    if mistake.expected is not None:
        parts += [f"Expected: {shown(mistake.expected)}", f"Yours: {shown(mistake.actual)}"]
    if mistake.advice:
        parts.append(f"Try: {mistake.advice}")
    return "\n".join(part for part in parts if part)


def what_happened(judgement: Judgement) -> str:
    mistake = judgement.mistake
    assert mistake is not None
    text = shown(mistake.message)
    if mistake.at and not re.search(rf"\bcalls? {mistake.at.number}\b", text, re.IGNORECASE):
        text += f"\nSee call {mistake.at.number}."
    for error in judgement.run.ending.thread_errors[:1] if judgement.run else ():
        where = "".join(f" in {line}" for line in lines_of_error(error)[-1:])
        text += f"\nOne of your threads died of {describe(error)}{where}"
    return text


def shown(value: object, longest: int = 1500) -> str:
    text = value if isinstance(value, str) else pprint.pformat(value, width=56, sort_dicts=False)
    # A lone surrogate in the learner's text could not be saved in a notebook.
    text = text.encode("utf-8", "replace").decode("utf-8")
    return text if len(text) <= longest else text[:longest] + "..."
