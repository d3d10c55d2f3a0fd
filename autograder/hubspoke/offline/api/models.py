"""Model ids and prices. Nothing else in the package names either."""

from dataclasses import dataclass

HUB_MODEL = "claude-sonnet-5-6"
SPOKE_MODEL = "claude-haiku-5-5"

SEARCH_PRICE = 0.01  # dollars for one server-side search
CACHE_WRITE_FACTORS = {"5m": 1.25, "1h": 2.0}
LONG_PROMPT = 100_000  # tokens; over this, some models charge more for the whole request
MAX_OUTPUT = 128_000  # tokens; the most of any model


@dataclass(frozen=True)
class Price:
    """Dollars per million tokens."""

    input: float
    output: float
    cache_read: float
    long_prompt_factor: float = 1


@dataclass(frozen=True)
class Model:
    id: str
    family: str
    price: Price
    price_checked: bool  # if not, the price is that of the family's newest model
    tokens_per_second: int  # invented, for the simulated clock
    thinking_types: tuple[str, ...]  # those that it takes, with its default first
    binds_thinking: bool  # a thinking block is valid only after what it first came after
    takes_forced_tools: bool
    takes_prefill: bool
    takes_sampling: bool


PRICES = {  # as published on 2 January 2027
    "claude-opus-5-6": Price(4, 20, 0.20),
    "claude-sonnet-5-6": Price(2, 10, 0.10),
    "claude-haiku-5-5": Price(0.10, 0.50, 0.01, long_prompt_factor=5),
}

# Each family's stand-in for price, its simulated speed, and its versions.
_FAMILIES = {
    "opus": ("claude-opus-5-6", 50, "5-6 5-5 5 4-8 4-7 4-6 4-5 4-5-20251101"),
    "sonnet": ("claude-sonnet-5-6", 80, "5-6 5-5 5 4-6"),
    "haiku": ("claude-haiku-5-5", 160, "5-5 4-5 4-5-20251001"),
    "fable": ("claude-opus-5-6", 50, "5-2 5-1 5"),
    "mythos": ("claude-opus-5-6", 50, "5-2 5-1 5"),
}


def _thinking_types(family: str, release: float) -> tuple[str, ...]:
    if release < 5:
        return {4.5: ("disabled", "enabled"), 4.6: ("disabled", "adaptive", "enabled")}.get(
            release, ("disabled", "adaptive")
        )
    if family == "haiku" or (family in ("opus", "sonnet") and release == 5):
        return ("adaptive", "disabled")
    return ("adaptive", "between_tools") if family == "sonnet" else ("adaptive",)


def _model(family: str, version: str) -> Model:
    priced_as, speed, _ = _FAMILIES[family]
    name, release = f"claude-{family}-{version}", float(".".join(version.split("-")[:2]))
    return Model(
        id=name,
        family=family,
        price=PRICES[priced_as],
        price_checked=name in PRICES,
        tokens_per_second=speed,
        thinking_types=_thinking_types(family, release),
        binds_thinking=release > 5,
        takes_forced_tools=family not in ("opus", "sonnet") or release < 5.5,
        takes_prefill=release == 4.5,
        takes_sampling=release < 4.7,
    )


MODELS = {
    f"claude-{family}-{version}": _model(family, version)
    for family, (_, _, versions) in _FAMILIES.items()
    for version in versions.split()
}
