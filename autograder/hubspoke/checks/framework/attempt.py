"""The learner's answer, as a judge gets it."""

import inspect
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import sha256
from typing import Any, TypeVar

from hubspoke.checks.framework import objections
from hubspoke.checks.framework.proxy import NeedsOneProcess, Proxy, Variables
from hubspoke.checks.framework.run import Run
from hubspoke.checks.reference import reference
from hubspoke.checks.running import watchdog
from hubspoke.checks.running.execution import Execution, Options, RunEnding, Stalled
from hubspoke.course.outline import Exercise
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.trace import Trace

T = TypeVar("T")

CLIENT: Any = type("Client", (), {"__repr__": lambda self: "client"})()
"""Stands for the run's client among the arguments."""


@dataclass
class Runs:
    """The runs of one answer, which its checks share."""

    by_arguments: dict[Hashable, tuple[Run, Exception | None]] = field(default_factory=dict)
    stalled: bool = False


@dataclass(frozen=True)
class Attempt:
    answer: Any
    exercise: Exercise
    seed: int = 0
    shared: Runs = field(default_factory=Runs)
    options: Options = field(default_factory=Options)
    runs: list[Run] = field(default_factory=list)  # those that this check asked for
    variables: Variables = field(default_factory=dict[str, Any])
    key: Any = None  # from a class's hidden test

    @property
    def lesson(self) -> Any:
        """What the exercise's notebook gives the learner, and its worked answers."""
        return reference(self.exercise.lesson)

    @property
    def scenario(self) -> Scenario:
        """One in which nothing goes wrong."""
        return Scenario(seed=self.seed)

    def with_options(self, **options: Any) -> "Attempt":
        """Set `budget` (requests in a run) or `paced` (to judge concurrency)."""
        return replace(self, options=replace(self.options, **options))

    def run(self, scenario: Scenario, /, *args: Any, **kwargs: Any) -> Run:
        """Call the learner's function in a scenario. `CLIENT` becomes a client of the kind it needs."""
        objections.to_arguments(self.exercise.name, self.answer, args, kwargs, CLIENT)
        return self.drive(self.answer, scenario, *args, **kwargs)

    def call(self, /, *args: Any, **kwargs: Any) -> Any:
        """What the learner's function returns, for one that makes no requests."""
        return self.run(self.scenario, *args, **kwargs).value

    def call_as(self, shape: type[T], /, *args: Any) -> T:
        return self.run(self.scenario, *args).value_as(shape)

    def drive(self, driver: Callable[..., Any], scenario: Scenario, /, *args: Any, **kwargs: Any) -> Run:
        """Like `run`, but calls a function of the judge's that uses the answer, such as a class."""
        key: Hashable = (id(driver) if driver is self.answer else driver, scenario, self.options, args)
        key = (key, tuple(sorted(kwargs.items())))
        try:
            known = self.shared.by_arguments.get(key)
        except TypeError:  # lists and dicts may be changed by the run, so such runs are not shared
            key, known = object(), None
        run, objection = known or self._execute(driver, scenario, args, kwargs)
        self.shared.by_arguments[key] = run, objection
        self.runs.append(run)
        if objection:
            raise objection
        return run

    def _execute(
        self, driver: Callable[..., Any], scenario: Scenario, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> tuple[Run, Exception | None]:
        if isinstance(driver, Proxy):
            trace, ending = driver.perform(scenario, self.options, args, kwargs)
        else:
            trace, ending = self._perform(driver, scenario, args, kwargs)
        if isinstance(ending.error, NeedsOneProcess):
            raise ending.error
        self.shared.stalled |= isinstance(ending.error, Stalled)
        run = Run(self.exercise.name, scenario, trace, self.options.budget, ending)
        return run, objections.to_run(self.exercise, run)

    def _perform(
        self, driver: Callable[..., Any], scenario: Scenario, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> tuple[Trace, RunEnding]:
        execution = Execution(scenario, self.options, is_async(driver))
        if any(value is CLIENT for value in (*args, *kwargs.values())):
            _ = scenario.library  # built now, so that the watchdog does not count it
            args = tuple(execution.client if value is CLIENT else value for value in args)
            kwargs = {name: execution.client if value is CLIENT else value for name, value in kwargs.items()}
        patience = watchdog.SHORT_FUSE if self.shared.stalled else 1.0
        ending = execution.perform(partial(driver, *args, **kwargs), self.answer, patience)
        return execution.model.trace, ending


def is_async(function: Any) -> bool:
    """Sees through decorators, and into an object's `__call__`."""
    if isinstance(function, Proxy):
        return function.is_async
    inner = inspect.unwrap(function, stop=inspect.iscoroutinefunction)
    return inspect.iscoroutinefunction(inner) or inspect.iscoroutinefunction(type(function).__call__)


def seed_for(exercise: Exercise, class_seed: int) -> int:
    """The code under test sees its scenario and can repeat it in feedback, so that must tell nothing more."""
    digest = sha256(f"{class_seed} {exercise.name}".encode()).digest()
    return class_seed and 1 + int.from_bytes(digest) % 10**9
