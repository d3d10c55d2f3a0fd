"""The spending cap. A request is sent only once the most that it can cost has been set aside."""

import math
import threading

from pydantic_core import to_json

from hubspoke.lab.live.errors import CapReached, LiveError
from hubspoke.offline.billing import is_media
from hubspoke.offline.blocks import Json, as_blocks, prompt_blocks
from hubspoke.offline.cache import breakpoints
from hubspoke.offline.models import CACHE_WRITE_FACTORS, PRICES, SEARCH_PRICE, Model

DEFAULT_SEARCHES = 3
TOKENS_PER_SEARCH = 30_000  # an allowance: the API puts no limit on the size of results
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


def worst_case(request: Json, model: Model) -> float:
    """The most, in dollars, that a valid request with limited searches can cost."""
    if unpriced := _unpriced(request, model):
        raise LiveError(f"Not sent: the spending cap cannot tell what {unpriced} would cost.")
    searches: int = sum(tool["max_uses"] for tool in request.get("tools") or () if _is_search(tool))
    # A token is at least one byte. After each search the model reads everything again, and writes again.
    prompt, turns = len(to_json(request)) + _HIDDEN_TOKENS, searches + 1
    limit: int = request["max_tokens"]
    read = turns * prompt + (TOKENS_PER_SEARCH + limit) * searches * turns // 2
    factor = max((CACHE_WRITE_FACTORS[lifetime] for lifetime in breakpoints(request).values()), default=1)
    return (
        read * factor * model.price.input + turns * limit * model.price.output
    ) / 1e6 + searches * SEARCH_PRICE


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


class Budget:
    def __init__(self, cap: float) -> None:
        if isinstance(cap, bool) or not isinstance(cap, int | float) or not 0 <= cap < math.inf:
            raise LiveError("`cap` is the most that you will spend, as a number of dollars, such as 0.5.")
        self.cap = cap
        self.spent = 0.0
        self._reserved: list[float] = []
        self._changed = threading.Condition()

    def reserve(self, amount: float) -> None:
        """Waits while calls that are under way might still leave room."""
        with self._changed:
            while self.spent + sum(self._reserved) + amount > self.cap:
                if self.spent + amount > self.cap:
                    raise CapReached(
                        f"Not sent: this request could cost up to ${amount:.3f}, and ${self.spent:.3f} of "
                        f"your ${self.cap:.2f} spending cap is used. Lower max_tokens or the search tool's "
                        "max_uses, use a cheaper model, or allow more with connect(live=True, cap=...)."
                    )
                self._changed.wait()
            self._reserved.append(amount)

    def settle(self, reserved: float, cost: float) -> None:
        with self._changed:
            self._reserved.remove(reserved)
            self.spent += cost
            self._changed.notify_all()
