"""Who made each call of a trace, and the picture of them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from hubspoke.lab.views.network import MOST_SPOKES, Node, network_view
from hubspoke.lab.views.view import View, counted

if TYPE_CHECKING:
    from hubspoke.offline.trace import Call, Trace
    from hubspoke.offline.trace.conversations import Conversation


def agents_of(trace: "Trace") -> "list[Conversation]":
    from hubspoke.offline.trace.conversations import conversations

    return conversations(list(trace.calls))


def assignment(agent: "Conversation") -> str:
    return "" if agent.is_hub else ", ".join(area.name for area in agent.areas)


def agents_view(agents: "Sequence[Conversation]", *, reading: bool = True) -> View:
    """One box for each subagent, or for each kind of subagent when there are too many."""
    spokes = [agent for agent in agents if not agent.is_hub]
    groups: dict[object, list[Conversation]] = defaultdict(list)
    for agent in spokes:
        groups[id(agent) if len(spokes) <= MOST_SPOKES else agent.label].append(agent)

    hub_calls = [call for agent in agents if agent.is_hub for call in agent.calls]
    nodes = [Node("coordinator", _numbers(hub_calls) if hub_calls else "your code", _any_failed(hub_calls))]
    place: dict[int, int] = {}
    for group in groups.values():
        calls = [call for agent in group for call in agent.calls]
        name = group[0].label if len(group) == 1 else f"{len(group)} \N{MULTIPLICATION SIGN} {group[0].label}"
        area = assignment(group[0]) if reading and len(group) == 1 else ""
        place |= dict.fromkeys(map(id, group), len(nodes))
        nodes.append(Node(name, ": ".join(filter(None, (_numbers(calls), area))), _any_failed(calls)))
    return network_view(nodes, [(place.get(id(agent.started_by), 0), place[id(agent)]) for agent in spokes])


def _numbers(calls: "Sequence[Call]") -> str:
    if len(calls) > 3:
        return counted(len(calls), "call")
    return ("call " if len(calls) == 1 else "calls ") + ", ".join(str(call.number) for call in calls)


def _any_failed(calls: "Sequence[Call]") -> bool:
    return any(call.error for call in calls)
