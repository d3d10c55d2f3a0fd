"""The world that a run takes place in."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from hubspoke.offline.library import Library, library_of
from hubspoke.offline.topic import Topic

if TYPE_CHECKING:
    from hubspoke.offline.faults import Fault


@dataclass(frozen=True)
class Scenario:
    """With the request, this decides everything that the offline model says. Areas go by name."""

    seed: int = 0
    topics: tuple[Topic, ...] = ()  # beside the installed ones
    narrow_plans: bool = False  # a first plan holds only variants of the obvious areas
    thin: tuple[str, ...] = ()  # one fact, until a brief carries it or names the gap
    empty: tuple[str, ...] = ()  # no sources at all
    failing: tuple[str, ...] = ()  # research fails for good
    tempted: bool = False  # a subagent tries every tool that might reach a peer
    cut_offs: bool = True  # a reply stops at max_tokens
    faults: tuple["Fault", ...] = ()

    def __post_init__(self) -> None:
        # Lists are what people type, and a scenario has to be hashable.
        for name in ("topics", "thin", "empty", "failing", "faults"):
            value = getattr(self, name)
            object.__setattr__(self, name, (value,) if isinstance(value, str) else tuple(value))

    @cached_property
    def library(self) -> Library:
        return library_of(self.topics)
