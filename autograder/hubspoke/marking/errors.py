"""A student's exceptions as JSON, and look-alikes that a judge can test and describe in the same way."""

from contextlib import suppress
from typing import Any

from hubspoke.checks.reference import PREFIX
from hubspoke.checks.running.frames import Line, lines_of_error
from hubspoke.marking.plain import from_plain, named, place_of, to_plain

# Not `hubspoke.checks`: whether a run went over its budget or broke the model is for the judge to say.
ERRORS_FROM = ("builtins", "json.", "anthropic", "hubspoke.course.errors", "hubspoke.lab.", PREFIX)
ATTRIBUTES = ("status_code", "body", "message", "doc", "msg")


def error_to_plain(error: BaseException | None) -> Any:
    if error is None:
        return None
    kinds = [kind for kind in type(error).__mro__ if issubclass(kind, BaseException)]
    known = next(place for place, kind in enumerate(kinds) if named(place_of(kind), ERRORS_FROM) is kind)
    text = ""
    with suppress(Exception):
        text = str(error)
    group = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    return {
        "kinds": [place_of(kind) for kind in kinds[: known + 1]],
        "text": text,
        "args": to_plain(() if group else error.args),
        "attributes": {name: to_plain(getattr(error, name)) for name in ATTRIBUTES if hasattr(error, name)},
        "lines": lines_of_error(error)[-200:],
        "group": [error_to_plain(each) for each in group[:20]],
    }


def error_from_plain(plain: Any) -> BaseException:
    kind: Any = named(plain["kinds"][-1], ERRORS_FROM) or Exception
    if not issubclass(kind, BaseException):
        raise ValueError("This is not an exception.")
    text = str(plain["text"])
    for place in reversed(plain["kinds"]):
        module, _, name = place.partition(":")
        body = {"__module__": module, "__str__": lambda self: text}
        kind = type(name.rpartition(".")[2], (kind,), body)
    group = [error_from_plain(each) for each in plain["group"]]
    error: Any = kind.__new__(kind, text, group) if group else kind.__new__(kind)
    error.args = from_plain(plain["args"])
    error.learners_lines = [Line(str(a), int(b), str(c), str(d)) for a, b, c, d in plain["lines"]]
    for name in plain["attributes"].keys() & ATTRIBUTES:
        with suppress(AttributeError):  # a group's message is fixed
            setattr(error, name, from_plain(plain["attributes"][name]))
    return error  # type: ignore[no-any-return]
