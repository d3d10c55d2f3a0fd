"""Which agent sent each of the SDK's requests."""

import json
from dataclasses import dataclass, field

from hubspoke.offline.trace import Call, Trace
from hubspoke.offline.trace.conversations import tool_uses


@dataclass(eq=False)
class SdkAgent:
    name: str  # "coordinator", "fork" or the type of subagent
    brief: str
    started_by: "SdkAgent | None"
    calls: list[Call] = field(default_factory=list)

    @property
    def tools(self) -> list[str]:
        """Without the stand-in that the SDK sends for tools not yet loaded."""
        offered = self.calls[0].request.get("tools", ())
        return sorted(tool["name"] for tool in offered if "Placeholder" not in tool["name"])

    @property
    def depth(self) -> int:
        return self.started_by.depth + 1 if self.started_by else 0

    @property
    def was_resumed(self) -> bool:
        """A later message came after its final reply, and was not a notification."""
        return bool(self.started_by) and any(
            not tool_uses(before) and "<task-notification>" not in json.dumps(after.request["messages"][-2:])
            for before, after in zip(self.calls, self.calls[1:], strict=False)
        )

    def was_sent(self, text: str) -> bool:
        """Whether any of its requests holds the text."""
        return any(json.dumps(text)[1:-1] in json.dumps(call.request) for call in self.calls)


def agents_in(trace: Trace) -> list[SdkAgent]:
    """In the order in which they were asked for, whichever got going first."""
    agents: list[SdkAgent] = []
    for call in trace:
        if not call.reading:
            continue
        opening = call.turns.said[0]
        if not agents:
            agents.append(SdkAgent("coordinator", opening, None))
        is_subagent = "cc_is_subagent" in call.request["system"][0]["text"]
        senders = [agent for agent in agents if bool(agent.started_by) == is_subagent]
        if sender := next((agent for agent in reversed(senders) if opening.startswith(agent.brief)), None):
            sender.calls.append(call)
            for use in tool_uses(call):
                if use["name"] == "Agent":
                    name = use["input"].get("subagent_type", "general-purpose")
                    agents.append(SdkAgent(name, use["input"]["prompt"], sender))
    return [agent for agent in agents if agent.calls]
