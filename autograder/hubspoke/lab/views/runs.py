"""Runs as a whole: who made each call, when, and at what cost."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING, TypeAlias

from hubspoke.lab.views.network import MOST_SPOKES, Node, network_view
from hubspoke.lab.views.view import ERROR, HUB, SPOKE, View, counted, dollars, page
from hubspoke.offline.trace import Call, Trace
from hubspoke.offline.trace.conversations import Conversation, conversations

if TYPE_CHECKING:
    from hubspoke.lab.client import Client

TraceSource: TypeAlias = "Trace | Client | str | PathLike[str]"


def trace_from(source: TraceSource) -> Trace:
    """Wherever a view takes a trace, it also takes the client that made it or a saved file."""
    from hubspoke.lab.client import Client, trace_of

    if isinstance(source, Trace):
        return source
    if isinstance(source, Client):
        return trace_of(source)
    if isinstance(source, str | PathLike):
        return Trace.load(source)
    raise TypeError(f"Expected a client, a trace or the path of a saved trace, not {type(source).__name__}.")


def _traces_from(sources: Mapping[str, TraceSource]) -> dict[str, Trace]:
    if not isinstance(sources, Mapping) or not sources:
        raise TypeError('Give each run a label, as in {"before": client, "after": other_client}.')
    return {str(label): trace_from(source) for label, source in sources.items()}


def _assignment(agent: Conversation) -> str:
    return "" if agent.is_hub else ", ".join(area.name for area in agent.areas)


def agents_view(agents: Sequence[Conversation], *, reading: bool = True) -> View:
    """One box for each subagent, or for each kind of subagent when there are too many."""
    spokes = [agent for agent in agents if not agent.is_hub]
    groups: dict[object, list[Conversation]] = defaultdict(list)
    for agent in spokes:
        groups[agent if len(spokes) <= MOST_SPOKES else agent.label].append(agent)

    nodes = [_node("coordinator", [agent for agent in agents if agent.is_hub])]
    place: dict[Conversation | None, int] = {}
    for group in groups.values():
        place |= dict.fromkeys(group, len(nodes))
        if len(group) == 1:
            nodes.append(_node(group[0].label, group, _assignment(group[0]) if reading else ""))
        else:
            nodes.append(_node(f"{len(group)} \N{MULTIPLICATION SIGN} {group[0].label}", group))
    return network_view(nodes, [(place.get(agent.started_by, 0), place[agent]) for agent in spokes])


def _node(name: str, agents: Sequence[Conversation], area: str = "") -> Node:
    calls = [call for agent in agents for call in agent.calls]
    if not calls:
        return Node(name, "your code")
    numbers = ("call " if len(calls) == 1 else "calls ") + ", ".join(str(call.number) for call in calls)
    detail = counted(len(calls), "call") if len(calls) > 3 else numbers
    return Node(name, f"{detail}: {area}" if area else detail, any(call.error for call in calls))


@dataclass(frozen=True)
class Span:
    """Where a call lies on its run's clock."""

    call: Call
    agent: Conversation
    start: float  # seconds since the run's first call began
    end: float

    @property
    def area(self) -> str:
        return _assignment(self.agent)

    @property
    def colour(self) -> str:
        return ERROR if self.call.error else HUB if self.agent.is_hub else SPOKE


def spans_of(agents: list[Conversation]) -> list[Span]:
    pairs = sorted(((call, agent) for agent in agents for call in agent.calls), key=lambda p: p[0].number)
    origin = min((call.start for call, _ in pairs), default=0.0)
    return [Span(call, agent, call.start - origin, call.end - origin) for call, agent in pairs]


def totals(trace: Trace) -> str:
    figures = f"{counted(trace.tokens, 'token')}, {dollars(trace.cost)}, {trace.seconds:,.1f} s"
    return f"{counted(len(trace), 'call')}, {figures}{' (simulated)' if trace.simulated else ''}"


def show_timeline(runs: Mapping[str, TraceSource], title: str = "") -> None:
    """Show when each call of each run began and ended, on one scale."""
    traces = _traces_from(runs)
    lanes = [(label, totals(trace), spans_of(conversations(trace))) for label, trace in traces.items()]
    length = max((span.end for _, _, spans in lanes for span in spans), default=0) or 1
    text = "\n".join([title, *(f"{label}: {summary}" for label, summary, _ in lanes)]).strip()
    page("timeline.html", text, title=title, lanes=lanes, length=length).show()


def compare_runs(runs: Mapping[str, TraceSource], title: str = "") -> None:
    """Show each run's calls, tokens, cost and time as bars."""
    traces = _traces_from(runs)
    measures = [(len(trace), trace.tokens, trace.cost, trace.seconds) for trace in traces.values()]
    most = [max(column) or 1 for column in zip(*measures, strict=True)]
    rows = []
    for label, values in zip(traces, measures, strict=True):
        calls, tokens, cost, seconds = values
        figures = (f"{calls:,}", f"{tokens:,}", dollars(cost), f"{seconds:,.1f} s")
        rows.append((label, [(f, 100 * v / top) for f, v, top in zip(figures, values, most, strict=True)]))
    simulated = [label for label, trace in traces.items() if trace.simulated]
    text = "\n".join([title, *(f"{label}: {totals(trace)}" for label, trace in traces.items())]).strip()
    page("runs.html", text, title=title, rows=rows, simulated=simulated).show()
