"""What the SDK sent, as sizes and structure. Its prompts are Anthropic's, and are not shown."""

import json
from collections.abc import Mapping
from typing import Any

from hubspoke.lab.sdk.run import SdkUnavailable, run_sdk
from hubspoke.lab.views.network import show_network
from hubspoke.lab.views.table import show_table, show_text
from hubspoke.lab.views.view import note_view
from hubspoke.offline.scenario import Scenario


def show_sdk_run(
    prompt: str,
    options: Mapping[str, Any],
    scenario: Scenario | None = None,
    *,
    look_for: str = "",
    picture: bool = False,
) -> None:
    """Run the SDK and show a row for each agent. `look_for` is text to seek in each one's requests."""
    try:
        run = run_sdk(prompt, options, scenario)
    except SdkUnavailable as why:
        note_view(str(why)).show()
        return
    rows = []
    for agent in run.agents:
        first = agent.calls[0].request
        row: dict[str, object] = {
            "agent": agent.name + (" (resumed)" if agent.was_resumed else ""),
            "invoked by": agent.started_by.name if agent.started_by else "you",
            "model": first["model"],
            "tools": agent.tools or "none",
            "first request, KB": round(len(json.dumps(first)) / 1000),
        }
        rows.append(row | ({f"received {look_for}": agent.was_sent(look_for)} if look_for else {}))
    show_table(rows, "What the Agent SDK sent")
    if picture:
        links = [(agent.started_by.name, agent.name) for agent in run.agents if agent.started_by]
        show_network(links, hub=run.agents[0].name)
    show_text(
        f"{run.answer}\n\nFiles changed: {', '.join(run.changed) or 'none'}",
        "The coordinator's answer (simulated)",
    )
