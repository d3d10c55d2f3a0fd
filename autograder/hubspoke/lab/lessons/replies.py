"""Reading a search subagent's reply, which may have gone wrong without raising."""

from anthropic.types import Message
from pydantic_core import from_json

from hubspoke.lab.findings import Finding


def findings_in(reply: Message) -> list[Finding]:
    """Every whole finding in a reply in the form of `Findings`, also when it was cut off."""
    text = "".join(block.text for block in reply.content if block.type == "text")
    try:
        items = from_json(text, allow_partial=True).get("findings", [])
    except ValueError:  # a paused or refused reply holds no JSON
        return []
    return [Finding(**item) for item in items if item.keys() >= Finding.model_fields.keys()]


def search_failed(reply: Message) -> bool:
    """A server-side search that fails leaves an error block in a reply whose status is 200."""
    results = (block.content for block in reply.content if block.type == "web_search_tool_result")
    return any(not isinstance(result, list) for result in results)
