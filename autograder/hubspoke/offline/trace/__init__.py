"""The record of a run."""

import threading
from bisect import insort
from collections.abc import Iterable, Iterator
from os import PathLike
from typing import Any

from hubspoke.offline.library.index import Library
from hubspoke.offline.library.topic import Fact
from hubspoke.offline.trace.calls import Call, ToolRun
from hubspoke.offline.trace.file import read_trace, write_trace

__all__ = ["Call", "ToolRun", "Trace"]


class Trace:
    def __init__(self, calls: Iterable[Call] = (), *, simulated: bool = True) -> None:
        self.calls = list(calls)
        self.tool_runs: list[ToolRun] = []
        self.simulated = simulated
        self._arrivals = len(self.calls)
        self._origin = 0.0
        self._lock = threading.Lock()

    def arrive(self, now: float) -> int:
        """The number of a call that starts now. Times count from the first arrival."""
        with self._lock:
            if not self._arrivals:
                self._origin = now
            self._arrivals += 1
            return self._arrivals

    def record(self, *, start: float, end: float, **fields: Any) -> Call:
        call = Call(start=round(start - self._origin, 6), end=round(end - self._origin, 6), **fields)
        with self._lock:
            insort(self.calls, call, key=lambda other: other.number)
        return call

    def note_tool_run(self, tool_use_id: str, name: str, facts: Iterable[Fact]) -> None:
        self.tool_runs.append(ToolRun(tool_use_id, name, tuple(facts)))

    def forget_calls(self) -> None:
        """Unlike after `clear`, numbers and times carry on."""
        with self._lock:
            self.calls = []

    def clear(self) -> None:
        with self._lock:
            self.calls, self.tool_runs, self._arrivals = [], [], 0

    @property
    def cost(self) -> float:
        """In dollars."""
        return round(sum(call.cost for call in self.calls), 12)

    @property
    def tokens(self) -> int:
        return sum(call.tokens for call in self.calls)

    @property
    def seconds(self) -> float:
        """From the first start to the last end."""
        return max((c.end for c in self.calls), default=0.0) - min((c.start for c in self.calls), default=0.0)

    @property
    def most_at_once(self) -> int:
        """The largest number of calls that were under way together."""
        steps = sorted([(c.start, 1) for c in self.calls] + [(c.end, -1) for c in self.calls])
        most = running = 0
        for _, step in steps:
            running += step
            most = max(most, running)
        return most

    def save(self, path: str | PathLike[str]) -> None:
        write_trace(path, self.calls, self.tool_runs, self.simulated)

    @staticmethod
    def load(path: str | PathLike[str], library: Library | None = None) -> "Trace":
        """Pass the scenario's library if the run used topics that are not installed."""
        calls, tool_runs, simulated = read_trace(path, library)
        trace = Trace(calls, simulated=simulated)
        trace.tool_runs = tool_runs
        return trace

    def __len__(self) -> int:
        return len(self.calls)

    def __iter__(self) -> Iterator[Call]:
        return iter(self.calls)

    def __getitem__(self, index: int) -> Call:
        return self.calls[index]

    def __repr__(self) -> str:
        figures = f"{len(self)} calls, {self.tokens:,} tokens, ${self.cost:.4f}, {self.seconds:.1f} s"
        return f"<Trace: {figures}{' (simulated)' if self.simulated else ''}>"
