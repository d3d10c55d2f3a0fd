"""Things that go wrong on purpose."""

from dataclasses import dataclass
from typing import Literal, get_args

from hubspoke.offline.api.blocks import Json, as_blocks, output_schemas, prompt_blocks, text_of
from hubspoke.offline.api.ending import SEARCH_RESULT, Ending, at_token_limit, output_tokens, through_searches

Kind = Literal[
    "overloaded",
    "rate_limit",
    "server_error",
    "timeout",
    "bad_request",
    "authentication",
    "permission",
    "not_found",
    "too_large",
    "cut_off",
    "pause",
    "refusal",
    "search_error",
    "max_uses_exceeded",
    "prose_first",
    "json_first",
    "schema_enforcement_failed",
]

ERRORS = {
    "overloaded": (529, "Overloaded"),
    "rate_limit": (429, "This request would exceed your rate limit. Try again later."),
    "server_error": (500, "Internal server error"),
    "timeout": (504, "Request timed out"),
    "bad_request": (400, "This request cannot be processed, and sending it again will not help."),
    "authentication": (401, "The API key is not valid."),
    "permission": (403, "This API key does not have permission to use the requested resource."),
    "not_found": (404, "The requested resource could not be found."),
    "too_large": (413, "Request exceeds the maximum allowed number of bytes."),
}
_OPENINGS = {"prose_first": "I will look into this first.", "json_first": '{"status": "working"}'}
_STOPS_HALF_WAY = {"cut_off": "max_tokens", "schema_enforcement_failed": "schema_enforcement_failed"}


@dataclass(frozen=True)
class Fault:
    """What happens, to which requests, and for how long.

    A request must meet every condition that is given. Attempts are counted for each distinct request,
    so the order in which threads arrive changes nothing. The SDK makes three attempts by default.
    """

    kind: Kind
    job: str | None = None  # "plan", "research", "synthesise" and so on
    area: str | None = None  # the name of an area that the request assigns
    containing: str | None = None  # words in the prompt, in any case
    model: str | None = None
    attempts: int | None = None  # None is for good

    def __post_init__(self) -> None:
        if self.kind not in get_args(Kind):
            raise ValueError(f"There is no fault {self.kind!r}. Choose from: {', '.join(get_args(Kind))}.")
        if self.attempts is not None and self.attempts < 0:
            raise ValueError("`attempts` is a number from 0 up, or None for a fault that never clears.")

    def strikes(self, request: Json, job: str, areas: list[str], searches: int, attempt: int) -> bool:
        return (
            (self.attempts is None or attempt <= self.attempts)
            and self._can_happen(request, searches)
            and self.job in (None, job)
            and self.model in (None, request["model"])
            and (self.area is None or self.area.casefold() in map(str.casefold, areas))
            and (self.containing is None or _contains(request, self.containing.casefold()))
        )

    def _can_happen(self, request: Json, searches: int) -> bool:
        match self.kind:
            case "pause" | "search_error" | "max_uses_exceeded":
                return searches > 0
            case "prose_first" | "json_first":
                return bool(request.get("tools"))
            case "schema_enforcement_failed":
                return any(output_schemas(request))
        return True


def _contains(request: Json, words: str) -> bool:
    for place, block in prompt_blocks(request):
        if place != "tools":
            inner = as_blocks(block.get("content")) if block["type"] == "tool_result" else [block]
            if words in text_of(inner).casefold():
                return True
    return False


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
