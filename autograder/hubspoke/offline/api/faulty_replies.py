"""What an injected fault does to a reply that is still a success over HTTP."""

from hubspoke.offline.api.blocks import Json
from hubspoke.offline.api.ending import SEARCH_RESULT, Ending, at_token_limit, output_tokens, through_searches

_OPENINGS = {"prose_first": "I will look into this first.", "json_first": '{"status": "working"}'}
_STOPS_HALF_WAY = {"cut_off": "max_tokens", "schema_enforcement_failed": "schema_enforcement_failed"}


def with_fault(fault: str | None, thought: list[Json], content: list[Json], stop_reason: str) -> Ending:
    if fault == "refusal":
        return Ending([], "refusal")
    if fault == "pause":
        return Ending(thought + through_searches(content), "pause_turn")
    if fault in _STOPS_HALF_WAY:
        half = at_token_limit(Ending(content, stop_reason), output_tokens(content) // 2)
        return Ending(thought + half.content, _STOPS_HALF_WAY[fault])
    if fault in _OPENINGS:
        content = [{"type": "text", "text": _OPENINGS[fault]}, *content]
    elif fault == "max_uses_exceeded":
        searches = through_searches(content)
        content = searches + _one_search_too_many(searches) + content[len(searches) :]
    return Ending(thought + content, stop_reason)


def search_error(code: str) -> Json:
    return {"type": "web_search_tool_result_error", "error_code": code}


def _one_search_too_many(searches: list[Json]) -> list[Json]:
    use = searches[-2] | {"id": searches[-2]["id"] + "0"}
    return [
        use,
        {"type": SEARCH_RESULT, "tool_use_id": use["id"], "content": search_error("max_uses_exceeded")},
    ]
