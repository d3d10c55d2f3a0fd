"""What a judge gets in place of a function that lives in another process, as it does in marking."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn, Protocol

from hubspoke.checks.running.execution import Options, RunEnding
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.trace import Trace

Perform = Callable[[Scenario, Options, tuple[Any, ...], dict[str, Any]], tuple[Trace, RunEnding]]


class NeedsOneProcess(BaseException):
    """The judge calls the answer itself, or hands it something that cannot be copied, such as a closure."""


class Variables(Protocol):
    """The notebook's variables."""

    def get(self, name: str, /) -> Any: ...


@dataclass(frozen=True, eq=False)
class Proxy:
    perform: Perform
    is_async: bool
    outer_signature: inspect.Signature  # of its decorator, if it has one
    __signature__: inspect.Signature
    __globals__: Variables

    def __call__(self, *args: object, **kwargs: object) -> NoReturn:
        raise NeedsOneProcess
