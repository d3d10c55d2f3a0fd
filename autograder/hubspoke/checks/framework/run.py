"""What came of calling the learner's function once."""

import reprlib
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from hubspoke.checks.framework import crashes
from hubspoke.checks.framework.mistake import Mistake
from hubspoke.checks.running.execution import OverBudget, RunEnding
from hubspoke.checks.running.frames import quoted
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.trace import Call, Trace

T = TypeVar("T")

_adapter: Any = cache(TypeAdapter)


@dataclass(frozen=True, eq=False)
class Run:
    name: str  # of the exercise
    scenario: Scenario
    trace: Trace
    budget: int
    ending: RunEnding

    @property
    def error(self) -> BaseException | None:
        return self.ending.error

    @property
    def last_call(self) -> Call | None:
        return self.trace.calls[-1] if self.trace.calls else None

    @property
    def over_budget(self) -> bool:
        return isinstance(self.error, OverBudget)

    @property
    def value(self) -> Any:
        """What the function returned. If it did not return, this raises the mistake."""
        if self.error is not None:
            raise self.crash()
        return self.ending.value

    def value_as(self, shape: type[T]) -> T:
        """The value as `shape`, from anything with the same fields. Raises a mistake if it does not fit."""
        value = self.value
        try:
            plain = value.model_dump(warnings=False) if isinstance(value, BaseModel) else value
            fitted: T = _adapter(shape).validate_python(plain, from_attributes=True)
        except ValidationError as error:
            raise self._wrong_shape(shape, error) from None
        return fitted

    def crash(self) -> Mistake:
        """The mistake that says why the function did not return."""
        if self.error is None:
            raise ValueError("This run did not crash: look at `error` first.")
        if not self.over_budget:
            return crashes.explain(self.name, self.error, self.trace)
        return Mistake(
            f"`{self.name}` was still going after {self.budget} requests, so the check stopped it.",
            advice="Give every loop and every retry a cap. Against the real API, this would keep spending.",
            at=self.last_call,
            code=quoted(self.ending.lines),
            cause="budget",
            symptom_of=("refinement",),  # in the capstone, that check is about loops that do not end
        )

    def _wrong_shape(self, shape: object, error: ValidationError) -> Mistake:
        value = self.ending.value
        wanted = shape.__name__ if isinstance(shape, type) else str(shape)
        fields = ", ".join(f"`{name}`" for name in getattr(shape, "model_fields", ()))
        advice = f"Return a `{wanted}`" + (f", or a dict with the keys {fields}." if fields else ".")
        if value is None:
            message = f"`{self.name}` returned None."
            advice += " Make sure that every path ends in a `return`."
        elif not isinstance(value, dict | list | tuple | BaseModel) or not error.errors()[0]["loc"]:
            message = f"`{self.name}` returned the {type(value).__name__} {reprlib.repr(value)}."
        else:
            faults = [f"`{'.'.join(map(str, e['loc']))}`: {e['msg']}{_given(e)}." for e in error.errors()[:3]]
            message = "\n".join([f"What `{self.name}` returned is not a valid `{wanted}`.", *faults])
        return Mistake(message, advice=advice, cause="shape")


def _given(error: ErrorDetails) -> str:
    return "" if error["type"] == "missing" else f", not {reprlib.repr(error['input'])}"
