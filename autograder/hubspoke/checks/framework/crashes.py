"""Turns the learner's exception into feedback."""

import re
import tomllib
import traceback
from functools import cache
from pathlib import Path

import anthropic

from hubspoke.checks.framework.mistake import Mistake
from hubspoke.checks.running.frames import lines_of_error, quoted
from hubspoke.offline.trace import Call, Trace

_LONGEST = 400


def explain(name: str, error: BaseException, trace: Trace) -> Mistake:
    while isinstance(error, BaseExceptionGroup):  # from a TaskGroup
        error = error.exceptions[0]
    lines = lines_of_error(error)
    call = _call_behind(error, trace)
    message = f"`{name}` raised {describe(error)}"
    if isinstance(error, anthropic.APIStatusError) and call:
        message = (
            f"Call {call.number} got the API error {error.status_code} ({type(error).__name__}), "
            f"and `{name}` did not catch it.\n{call.error or ''}"
        ).strip()
    return Mistake(
        message,
        advice=_advice(error, lines[-1].text if lines else ""),
        at=call,
        code=quoted(lines),
        cause=f"crash {type(error).__name__} {lines[-1][:2] if lines else ''}",
    )


def describe(error: BaseException) -> str:
    text = traceback.format_exception_only(error)[-1 if isinstance(error, SyntaxError) else 0].strip()
    text = re.sub(r"\A[\w.<>]*\.(?=\w+(:|\Z))", "", text)  # the module's name
    text = re.sub(r"\n *For further information visit \S+", "", text)
    return text if len(text) <= _LONGEST else text[:_LONGEST] + "..."


def _call_behind(error: BaseException, trace: Trace) -> Call | None:
    calls = list(trace.calls)[::-1]
    if isinstance(error, anthropic.APIStatusError):
        failed = [call for call in calls if call.status == error.status_code]
        return next(
            (call for call in failed if (call.error or "") in str(error.body)), failed[0] if failed else None
        )
    if unparsed := getattr(error, "doc", None):  # JSONDecodeError keeps the text
        return next((call for call in calls if str(unparsed).strip() in call.text), None)
    # Code that trips over a key, an index or a type has usually just read a reply.
    return calls[0] if calls and isinstance(error, LookupError | TypeError) else None


def _advice(error: BaseException, line: str) -> str:
    kinds = {kind.__name__ for kind in type(error).__mro__}
    evidence = f"{error}\n{line}\n{str(getattr(error, 'doc', ''))[:_LONGEST]}"
    return next(
        rule["advice"]
        for rule in _rules()
        if rule["error"] in kinds and re.search(rule.get("match", ""), evidence)
    )


@cache
def _rules() -> list[dict[str, str]]:
    rules: list[dict[str, str]] = tomllib.loads(
        Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    )["rule"]
    return rules
