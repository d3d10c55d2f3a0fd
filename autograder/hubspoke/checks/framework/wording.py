"""A result in plain text: the message of its verdict."""

import pprint
import re
import textwrap

from hubspoke.checks.framework.crashes import describe
from hubspoke.checks.framework.judging import JudgedCheck, Judgement
from hubspoke.checks.running.frames import lines_of_error


def message(result: JudgedCheck) -> str:
    mistake = result.judgement.mistake
    if result.blocked_by:
        return f"{waiting_for(result.blocked_by)}\n{first_line(result.blocked_by)}"
    if mistake is None:
        return result.judgement.praise or f"{result.check.title}."
    parts = [what_happened(result.judgement), textwrap.indent(mistake.code, "    ")]
    if mistake.expected is not None:
        parts += [f"Expected: {shown(mistake.expected)}", f"Yours: {shown(mistake.actual)}"]
    if mistake.advice:
        parts.append(f"Try: {mistake.advice}")
    return "\n".join(part for part in parts if part)


def waiting_for(cause: JudgedCheck) -> str:
    return f"This waits for the check `{cause.check.id}`, which has found the cause."


def first_line(result: JudgedCheck) -> str:
    return what_happened(result.judgement).partition("\n")[0]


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
