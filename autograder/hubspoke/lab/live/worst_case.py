"""The most that a request can cost."""

from pydantic_core import to_json

from hubspoke.lab.live.errors import LiveError
from hubspoke.offline.api.billing import cost_of, is_media
from hubspoke.offline.api.blocks import Json, as_blocks, prompt_blocks
from hubspoke.offline.api.cache import breakpoints
from hubspoke.offline.api.models import PRICES, Model

DEFAULT_SEARCHES = 2
TOKENS_PER_SEARCH = 75_000  # an allowance: the API puts no limit on the size of results
_HIDDEN_TOKENS = 4_000  # what the API adds to a prompt to explain tools and output formats
_PRICED_FIELDS = {
    *("model", "max_tokens", "messages", "system", "stream", "stop_sequences", "metadata", "service_tier"),
    *("tools", "tool_choice", "thinking", "output_config", "output_format", "cache_control"),
}


def _is_search(tool: Json) -> bool:
    return str(tool.get("type")).startswith("web_search_")


def with_search_limit(request: Json) -> Json:
    if not request.get("tools"):
        return request
    return request | {
        "tools": [
            tool | {"max_uses": tool.get("max_uses") or DEFAULT_SEARCHES} if _is_search(tool) else tool
            for tool in request["tools"]
        ]
    }


def worst_case(request: Json, model: Model, tokens_per_search: int = TOKENS_PER_SEARCH) -> float:
    """The most, in dollars, that a valid request with limited searches can cost."""
    if unpriced := _unpriced(request, model):
        raise LiveError(f"Not sent: the spending cap cannot tell what {unpriced} would cost.")
    searches: int = sum(tool["max_uses"] for tool in request.get("tools") or () if _is_search(tool))
    # A token is at least one byte. After each search the model reads everything again, and writes again.
    prompt, turns = len(to_json(request)) + _HIDDEN_TOKENS, searches + 1
    limit: int = request["max_tokens"]
    read = turns * prompt + (tokens_per_search + limit) * searches * turns // 2
    lifetimes = breakpoints(request).values()
    usage = {
        "input_tokens": 0 if lifetimes else read,
        "cache_creation_input_tokens": read if lifetimes else 0,
        "cache_creation": {"ephemeral_1h_input_tokens": read if "1h" in lifetimes else 0},
        "output_tokens": turns * limit,
        "server_tool_use": {"web_search_requests": searches},
    }
    return cost_of(usage, model.price)


def _unpriced(request: Json, model: Model) -> str | None:
    if not model.price_checked:
        return f"{model.id} (it has prices for {', '.join(PRICES)})"
    for field, value in request.items():
        if field not in _PRICED_FIELDS and value is not None:
            return f"`{field}`"
    for place, block in prompt_blocks(request):
        if place == "tools":
            if block.get("type") not in (None, "custom") and not _is_search(block):
                return f"the tool {block['type']}"
        elif any(
            map(is_media, as_blocks(block.get("content")) if block["type"] == "tool_result" else [block])
        ):
            return "a picture or a file"
    return None
