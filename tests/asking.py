"""One request to the offline model, without a client."""

import json

from hubspoke.lab.areas import ENERGY
from hubspoke.offline.reply import respond
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.topic_file import built_in_topics
from plain_coordinator import json_in as parsed

__all__ = ["ENERGY", "ask", "findings_on", "parsed", "reply_to"]


def reply_to(prompt, system=None, scenario=None, **more):
    messages = [{"role": "user", "content": prompt}] if isinstance(prompt, str) else prompt
    return respond({"messages": messages, "system": system, **more}, scenario or Scenario())


def ask(*args, **kwargs):
    blocks = reply_to(*args, **kwargs).content
    return "".join(json.dumps(b["input"]) if b["type"] == "tool_use" else b.get("text", "") for b in blocks)


def findings_on(name, most=4):
    area = next(area for topic in built_in_topics() for area in topic.areas if area.name == name)
    return "\n".join(f"- {fact.text} ({fact.document.url})" for fact in area.facts[:most])
