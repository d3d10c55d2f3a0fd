"""Reading a reply, which may have gone wrong without raising."""

from anthropic.types import Message
from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from hubspoke.lab.findings import BadReply, Finding, OutcomeKind


def answer_in(reply: Message, schema: type[BaseModel] | None = None) -> str | BaseModel:
    """The text of a complete reply, or its data. Raises `BadReply` for any other reply."""
    kinds: dict[object, OutcomeKind] = {"refusal": "permanent", "schema_enforcement_failed": "transient"}
    if reply.stop_reason != "end_turn":
        kind = kinds.get(reply.stop_reason, "incomplete")
        raise BadReply(f"The reply ended with {reply.stop_reason}.", kind, findings_in(reply))
    if search_failed(reply):
        raise BadReply("The web search on the server failed.", "transient")
    if not schema:
        return "".join(block.text for block in reply.content if block.type == "text")
    try:
        return schema.model_validate_json(last_text_in(reply))
    except ValidationError as error:
        raise BadReply(f"The reply does not fit the schema {schema.__name__}.", "transient") from error


def last_text_in(reply: Message) -> str:
    """With an output schema, the data is in the last text block. Earlier ones may contain anything."""
    return next((block.text for block in reversed(reply.content) if block.type == "text"), "")


def findings_in(reply: Message) -> list[Finding]:
    """Every whole finding in a reply in the form of `Findings`, also when it was cut off."""
    try:
        items = from_json(last_text_in(reply), allow_partial=True)["findings"]
        return [Finding(**item) for item in items if set(item) >= set(Finding.model_fields)]
    except (ValueError, LookupError, TypeError):  # a paused or refused reply contains no findings
        return []


def search_failed(reply: Message) -> bool:
    """Whether every server-side search in the reply failed. Such a reply still has the status 200."""
    results = [block.content for block in reply.content if block.type == "web_search_tool_result"]
    # `max_uses_exceeded` only says that the searches before it used up the limit.
    errors = [result.error_code for result in results if not isinstance(result, list)]
    return len(errors) == len(results) and any(code != "max_uses_exceeded" for code in errors)
