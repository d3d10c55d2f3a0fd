"""What a trace is made of. It holds bodies only: a header, and so a key, can never get in."""

from dataclasses import dataclass
from functools import cached_property

from hubspoke.offline.api.blocks import Json, text_of
from hubspoke.offline.api.turns import Turns, turns_of
from hubspoke.offline.code.unwrap import unwrapped
from hubspoke.offline.library.index import Library
from hubspoke.offline.library.topic import Fact
from hubspoke.offline.model.reading import Reading

TOKEN_COUNTS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens")


@dataclass(frozen=True, eq=False, repr=False)
class Call:
    """One attempt at one request. A retry by the SDK is a call of its own."""

    number: int
    request: Json
    response: Json | None  # the whole message, also when it was streamed
    status: int  # 0 when a live request got no answer
    error: str | None
    reading: Reading | None  # None when the request was malformed
    retrieved: tuple[Fact, ...]
    start: float
    end: float
    cost: float
    library: Library | None = None  # that it was read with

    @cached_property
    def turns(self) -> Turns:
        """The texts of the request. One that was not valid has none."""
        return turns_of(unwrapped(self.request) if self.reading else {"messages": []})

    @property
    def text(self) -> str:
        return text_of(self.response["content"]) if self.response else ""

    @property
    def usage(self) -> dict[str, int]:
        """The four token counts under the API's names. They are zero for a call that failed."""
        usage = self.response["usage"] if self.response else {}
        return {name: usage.get(name) or 0 for name in TOKEN_COUNTS}

    @property
    def tokens(self) -> int:
        return sum(self.usage.values())

    def __repr__(self) -> str:
        outcome = self.error or f"{self.tokens:,} tokens"
        return f"<Call {self.number}: {self.reading.job if self.reading else 'not valid'}, {outcome}>"


@dataclass(frozen=True)
class ToolRun:
    """What one of the course's client tools handed back."""

    tool_use_id: str
    name: str
    facts: tuple[Fact, ...]
