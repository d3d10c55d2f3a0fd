"""A student's values and exceptions as JSON, and look-alikes made from it without running their code.

An instance of one of the course's or the client's record types arrives as that type. Any other object arrives
as one of a class with the same name, attributes and text.
"""

import inspect
import numbers
import sys
from collections import namedtuple
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import lru_cache, reduce
from pathlib import Path, PurePath
from types import SimpleNamespace
from typing import Any

from pydantic import BaseModel

from hubspoke.checks.reference import PREFIX
from hubspoke.checks.running.frames import Line, is_learners_class, lines_of_error

DEEPEST = 30
LONGEST_TEXT = 2000  # of an object's `repr`
RECORDS_FROM = ("hubspoke.lab.", PREFIX, "anthropic.types.")
_COLLECTIONS: dict[str, type] = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}
# Not `hubspoke.checks`: whether a run went over its budget or broke the model is for the judge to say.
ERRORS_FROM = ("builtins", "json.", "anthropic", "hubspoke.course.errors", "hubspoke.lab.", PREFIX)
ATTRIBUTES = ("status_code", "body", "message", "doc", "msg")


class LookAlike:
    _texts: tuple[str, str]
    _truth: bool

    def __repr__(self) -> str:
        return self._texts[0]

    def __str__(self) -> str:
        return self._texts[1]

    def __bool__(self) -> bool:
        return self._truth


def to_plain(value: object, within: tuple[int, ...] = ()) -> Any:
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return str.__str__(value)  # the value of an Enum's member, too
    if isinstance(value, numbers.Integral) and int(value).bit_length() < 10_000:
        return int(value)
    if isinstance(value, float):
        return float(value)
    if id(value) not in within and len(within) < DEEPEST:
        with suppress(Exception):  # its own methods may raise anything
            return _tagged(value, (*within, id(value)))
    return ["object", type(value).__name__, None, {}, ["...", "..."], True]


def from_plain(plain: Any) -> Any:
    """Raises ValueError for anything that `to_plain` does not write."""
    match plain:
        case None | bool() | int() | float() | str():
            return plain
        case ["..."]:
            return ...
        case ["bytes", str(text)]:
            return text.encode("latin-1")
        case ["path", str(text)]:
            return Path(text)
        case ["dict", list(pairs)]:
            return {from_plain(key): from_plain(item) for key, item in pairs}
        case ["iterator", list(items)]:
            return iter([*map(from_plain, items)])
        case [str(kind), list(items)] if kind in _COLLECTIONS:
            return _COLLECTIONS[kind](map(from_plain, items))
        case ["enum", str(name), str(member), item]:
            return next(iter(Enum(name, {member: from_plain(item)})))  # type: ignore[call-overload]
        case [str(kind), str(name), record, dict(held), [str(shown), str(text)], bool(truth)]:
            held = {key: from_plain(item) for key, item in held.items()}
            return _record(record, held) if record else _look_alike(kind, name, held, (shown, text), truth)
    raise ValueError("This is not plain data.")


def named(place: str, homes: tuple[str, ...]) -> type | None:
    """The class at "module:name", if that module is one of these and has already been imported."""
    module, _, name = place.partition(":")
    if not module.startswith(homes) or module not in sys.modules:
        return None
    found = reduce(lambda owner, part: getattr(owner, part, None), name.split("."), sys.modules[module])  # type: ignore[arg-type,return-value]
    return found if isinstance(found, type) and found.__module__ == module else None


def place_of(kind: type) -> str:
    return f"{kind.__module__}:{kind.__qualname__}"


def _tagged(value: Any, within: tuple[int, ...]) -> Any:
    if value is ...:
        return ["..."]
    if isinstance(value, bytes):
        return ["bytes", value.decode("latin-1")]
    if isinstance(value, PurePath):
        return ["path", str(value)]
    if isinstance(value, Enum):
        return ["enum", type(value).__name__, value.name, to_plain(value.value, within)]
    if isinstance(value, numbers.Number):
        return float(value)  # type: ignore[arg-type]
    if isinstance(value, Mapping):
        return ["dict", [[to_plain(key, within), to_plain(item, within)] for key, item in value.items()]]
    if isinstance(value, Collection | Iterator) and not (hasattr(value, "_fields") or is_dataclass(value)):
        kinds = (name for name, kind in _COLLECTIONS.items() if isinstance(value, kind))
        kind = next(kinds, "iterator" if isinstance(value, Iterator) else "list")
        return [kind, [to_plain(item, within) for item in value]]
    kind = "model" if isinstance(value, BaseModel) else "named" if isinstance(value, tuple) else "object"
    held = {name: to_plain(item, within) for name, item in _attributes(value).items()}
    record = _record_type(type(value))  # type: ignore[arg-type,unused-ignore]
    texts = ["", ""] if record or kind != "object" else [show(value)[:LONGEST_TEXT] for show in (repr, str)]
    return [kind, type(value).__name__, record, held, texts, bool(value)]


def _attributes(value: Any) -> dict[str, object]:
    kind = type(value)
    if isinstance(value, BaseModel):
        return dict(value) | {name: getattr(value, name) for name in kind.model_computed_fields}
    if isinstance(value, tuple):
        return dict(zip(kind._fields, value, strict=True))
    if kind is SimpleNamespace or kind.__module__.startswith(
        ("hubspoke.lab.", "hubspoke.checks.", "hubspoke.curriculum.", PREFIX)
    ):
        names = list(vars(value))
    else:
        names = dir(value) if is_learners_class(kind) else []
    found = {}
    for name in (name for name in names if not name.startswith("_")):
        with suppress(Exception):  # a property that raises
            found[name] = getattr(value, name)
    return {name: item for name, item in found.items() if not inspect.isroutine(item)}


@lru_cache(maxsize=256)
def _record_type(kind: type) -> str | None:
    records = (base for base in kind.__mro__ if _is_record(base))
    return next((place_of(base) for base in records if named(place_of(base), RECORDS_FROM) is base), None)


def _is_record(kind: type) -> bool:
    return issubclass(kind, BaseModel) or is_dataclass(kind) or hasattr(kind, "_fields")


def _record(place: str, held: dict[str, object]) -> object:
    kind: Any = named(place, RECORDS_FROM)
    if kind is None or not _is_record(kind):
        return _look_alike("model", place.rpartition(":")[2], held, ("", ""), True)
    if issubclass(kind, BaseModel):
        return kind.model_construct(None, **held)
    if issubclass(kind, tuple):
        return tuple.__new__(kind, held.values())
    record = object.__new__(kind)
    for name in {field.name for field in fields(kind)} & held.keys():
        object.__setattr__(record, name, held[name])
    return record


def _look_alike(kind: str, name: str, held: dict[str, object], texts: tuple[str, str], truth: bool) -> object:
    if kind == "named":
        return _tuple_class(name, tuple(held))(*held.values())
    if kind == "model":
        return _model_class(name).model_construct(None, **held)
    made = type(name, (LookAlike,), {})()
    vars(made).update(held, _texts=texts, _truth=truth)
    return made


@lru_cache(maxsize=256)
def _tuple_class(name: str, names: tuple[str, ...]) -> Any:
    return namedtuple(name, names, rename=True)


@lru_cache(maxsize=256)
def _model_class(name: str) -> Any:
    return type(name, (BaseModel,), {"model_config": {"extra": "allow"}, "__module__": __name__})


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
