"""The prompt cache. It changes the bill and never the reply."""

import threading
from dataclasses import dataclass
from hashlib import blake2b

from pydantic_core import to_json

from hubspoke.offline.api.billing import block_tokens
from hubspoke.offline.api.blocks import Json, as_blocks, essence, prompt_blocks
from hubspoke.offline.api.models import MODELS
from hubspoke.offline.api.thinking import thinking_type

MAX_BREAKPOINTS = 4
LOOKBACK_BLOCKS = 20
MIN_TOKENS = 512
LIFETIMES = {"5m": 300, "1h": 3600}


@dataclass(frozen=True)
class CacheUse:
    """Tokens read, and tokens written for each lifetime."""

    read: int = 0
    written_5m: int = 0
    written_1h: int = 0


@dataclass
class _CachedPrefix:
    readable_from: float
    last_used: float
    lifetime: int


def breakpoints(request: Json) -> dict[int, str]:
    """The lifetime asked for at each marked block. A mark on the request itself goes to its last block."""
    marks, index = {}, 0
    for index, (_, block) in enumerate(prompt_blocks(request)):
        mark = block.get("cache_control")
        if not mark and block.get("type") == "tool_result":
            mark = next(filter(None, (b.get("cache_control") for b in as_blocks(block.get("content")))), None)
        if mark:
            marks[index] = mark.get("ttl") or "5m"
    if mark := request.get("cache_control"):
        marks.setdefault(index, mark.get("ttl") or "5m")
    return marks


def _prefixes(request: Json) -> list[tuple[bytes, int]]:
    """A digest and a token count of the prompt up to and including each block."""
    digest, tokens, prefixes = blake2b(request["model"].encode(), digest_size=16), 0, []
    # A change to either setting leaves tools and system cached, but not the messages.
    thinking = thinking_type(request, MODELS[request["model"]])
    budget = (request.get("thinking") or {}).get("budget_tokens")
    settings = to_json([request.get("tool_choice"), thinking, budget])
    for place, block in prompt_blocks(request):
        digest.update(to_json([place, essence(block)]) + (b"" if place in ("tools", "system") else settings))
        tokens += block_tokens(block)
        prefixes.append((digest.digest(), tokens))
    return prefixes


class PromptCache:
    def __init__(self) -> None:
        self._entries: dict[bytes, _CachedPrefix] = {}
        self._lock = threading.Lock()

    def use(self, request: Json, now: float, reply_begins: float) -> CacheUse:
        """Read the longest prefix that a breakpoint can see, and write those beyond it."""
        marks = breakpoints(request)
        if not marks:
            return CacheUse()
        prefixes = _prefixes(request)
        in_sight = {index for mark in marks for index in range(max(0, mark - LOOKBACK_BLOCKS), mark + 1)}
        written = dict.fromkeys(LIFETIMES, 0)
        with self._lock:
            hit = max((index for index in in_sight if self._refresh(prefixes[index][0], now)), default=None)
            read = covered = 0 if hit is None else prefixes[hit][1]
            for index, lifetime in marks.items():
                key, tokens = prefixes[index]
                if tokens >= MIN_TOKENS:
                    written[lifetime] += max(0, tokens - covered)
                    covered = max(covered, tokens)
                    if not self._refresh(key, now):
                        self._entries[key] = _CachedPrefix(reply_begins, now, LIFETIMES[lifetime])
        return CacheUse(read, written["5m"], written["1h"])

    def _refresh(self, key: bytes, now: float) -> bool:
        entry = self._entries.get(key)
        if entry is None or not entry.readable_from <= now <= entry.last_used + entry.lifetime:
            return False
        entry.last_used = now
        return True
