"""Wherever a view takes a trace, it also takes the client that made it or a saved file."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from anthropic import Anthropic, AsyncAnthropic

    from hubspoke.offline.trace import Trace

TraceSource: TypeAlias = "Trace | Anthropic | AsyncAnthropic | str | PathLike[str]"


def trace_from(source: TraceSource) -> "Trace":
    from anthropic import Anthropic, AsyncAnthropic

    from hubspoke.lab.client import trace_of
    from hubspoke.offline.trace import Trace

    if isinstance(source, Trace):
        return source
    if isinstance(source, Anthropic | AsyncAnthropic):
        return trace_of(source)
    if isinstance(source, str | PathLike):
        return Trace.load(Path(source))
    raise TypeError(f"Expected a client, a trace or the path of a saved trace, not {type(source).__name__}.")


def traces_from(sources: Mapping[str, TraceSource]) -> "dict[str, Trace]":
    if not isinstance(sources, Mapping) or not sources:
        raise TypeError('Give each run a label, as in {"before": client, "after": other_client}.')
    return {str(label): trace_from(source) for label, source in sources.items()}
