"""A request from the Agent SDK, without what the SDK wraps around the user's own words."""

import html
import re

from hubspoke.offline.api.blocks import SDK_HEADER, Json, as_blocks
from hubspoke.offline.api.turns import readable
from hubspoke.offline.code.words import HEADING, WORDS

OWN_BLOCKS = 2  # the SDK's, at the head of the system prompt
AGENT_PARAMETERS = ("description", "prompt", "subagent_type")
FAILURE = '{"success":false'
APPENDED = re.compile(r"\n\nMessages from the agent that launched you.*", re.DOTALL)
AGENT_TYPES = re.compile(r"agent types[^\n]*:\n((?:- [^\n]*\n?)+)")
LISTED_NAME = re.compile(r"^- ([\w-]+):", re.MULTILINE)
NOTIFICATION = re.compile(r"<task-notification>(.*?)</task-notification>", re.DOTALL)
RESULT = re.compile(r"<result>(.*)</result>", re.DOTALL)
REMINDER = re.compile(r"<system-reminder>.*?</system-reminder>", re.DOTALL)
DIRECTIVE = re.compile(r"</fork-boilerplate>\s*(?:Your directive:)?\s*(.*)", re.DOTALL)


def unwrapped(request: Json) -> Json:
    """Any other request comes back as it is."""
    system = request.get("system")
    if not (isinstance(system, list) and system and system[0]["text"].startswith(SDK_HEADER)):
        return request
    prompt = [APPENDED.sub("", readable(system[OWN_BLOCKS:]))]
    messages: list[Json] = []
    for message in request["messages"]:
        text = readable(message["content"])
        prompt += AGENT_TYPES.findall(text)
        if message["role"] == "assistant":
            messages.append(message)
        elif message["role"] == "user" and (directive := DIRECTIVE.search(text)):
            messages = [_forked(directive[1], messages)]
        else:
            results = [
                _flagged(block) for block in as_blocks(message["content"]) if block["type"] == "tool_result"
            ]
            own = REMINDER.sub("", NOTIFICATION.sub("", text)).strip() if message["role"] == "user" else ""
            words = "\n\n".join(filter(None, [own, *map(_report, NOTIFICATION.findall(text))]))
            if content := results + as_blocks(words):
                messages.append({"role": "user", "content": content})
    tools = [
        _plain(tool, prompt[1:])
        for tool in request.get("tools") or ()
        if "Placeholder" not in tool.get("name", "")
    ]
    return request | {"system": "\n\n".join(prompt), "messages": messages, "tools": tools}


def _plain(tool: Json, listings: list[str]) -> Json:
    """The model leaves the Agent tool's further options alone, and prefers the user's own agents."""
    if tool.get("name") != "Agent":
        return tool
    schema = tool["input_schema"]
    kept = {name: field for name, field in schema.get("properties", {}).items() if name in AGENT_PARAMETERS}
    names = dict.fromkeys(LISTED_NAME.findall("\n".join(listings)))
    if own := [name for name in names if name not in WORDS["built_in_agents"]]:
        kept["subagent_type"] = {"type": "string", "enum": own}
    return tool | {"input_schema": schema | {"properties": kept}}


def _flagged(result: Json) -> Json:
    """SendMessage reports a failure in its text alone."""
    return result | {"is_error": True} if readable(result.get("content")).startswith(FAILURE) else result


def _report(notification: str) -> str:
    result = RESULT.search(notification)
    text = html.unescape(result[1]) if result else ""
    return text if HEADING in text else f"{HEADING}a task in the background:\n{text}"


def _forked(directive: str, history: list[Json]) -> Json:
    """A fork has one thing to do. The history is there to draw on, not to carry on."""
    blocks = [block for message in history for block in as_blocks(message["content"])]
    inherited = "\n".join(readable(block.get("content") or [block]) for block in blocks)
    return {"role": "user", "content": f"{directive}\n<inherited>\n{inherited}\n</inherited>"}
