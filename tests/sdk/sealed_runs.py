"""Runs the real SDK a few times, and saves what it sent. test_real_sdk.py starts this with no network."""

import json
import socket
import sys
from pathlib import Path

from hubspoke.checks.reference import reference
from hubspoke.lab.sdk.run import run_sdk
from hubspoke.offline.scenario import Scenario

LESSON = reference("13_agent_sdk")
OPTIONS, REVIEW = LESSON.OPTIONS, LESSON.REVIEW
FORK = f"This is ticket LARDER-41. {REVIEW} Then use a fork to sum up the findings."
AUDIT = "Then use the lead agent to audit the repository."
UNLIMITED = {"agents": {"reviewer": LESSON.REVIEWER | {"tools": None}}}
LEAST = {
    "tools": ["Task", "Read", "Glob", "Edit"],
    "disallowed_tools": ["Edit"],
}  # another answer that the checks pass
RUNS = {
    "fork": (FORK, OPTIONS),
    "loose": (f"{REVIEW} Then ask the same agent to review it for performance. {AUDIT}", OPTIONS),
    "strict": (f"{FORK} {AUDIT}", OPTIONS | LESSON.STRICT_HUB | LEAST, Scenario(tempted=True)),
    "unlimited": (REVIEW, OPTIONS | UNLIMITED | {"allowed_tools": ["Read"]}, Scenario(tempted=True)),
    "starved": (REVIEW, OPTIONS | {"tools": ["Agent"]}),
}


def summary(run):
    agents = [
        {"name": agent.name, "depth": agent.depth, "tools": agent.tools, "resumed": agent.was_resumed}
        | {"requests": [call.request for call in agent.calls]}
        for agent in run.agents
    ]
    errors = [call.error for call in run.trace if call.error]
    return {"answer": run.answer, "changed": run.changed, "agents": agents, "errors": errors}


if __name__ == "__main__":
    seen = {"interfaces": [name for _, name in socket.if_nameindex()]}
    if seen["interfaces"] == ["lo"]:
        seen |= {name: summary(run_sdk(*arguments)) for name, arguments in RUNS.items()}
    Path(sys.argv[1]).write_text(json.dumps(seen), encoding="utf-8")
