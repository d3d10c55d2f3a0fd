"""The cost of a fork against that of a fresh subagent, drawn from measured runs."""

from collections.abc import Mapping
from itertools import pairwise

from hubspoke.lab.views.figure import figure
from hubspoke.lab.views.view import COLOURS
from hubspoke.offline.api.billing import cost_of
from hubspoke.offline.api.models import MODELS
from hubspoke.offline.trace import Call

CENTS = 100


def break_even(fork: float, fresh: Mapping[float, float]) -> float | None:
    """The size of brief at which the two cost the same, if that lies between two of the runs."""
    for (left, low), (right, high) in pairwise(sorted(fresh.items())):
        if low < fork <= high:
            return left + (right - left) * (fork - low) / (high - low)
    return None


def input_cost(call: Call) -> float:
    return cost_of(call.usage | {"output_tokens": 0}, MODELS[call.request["model"]].price)


def show_break_even(fork_call: Call, fresh_calls: Mapping[float, Call]) -> None:
    """`fresh_calls` has a call for each size of brief, as a percentage of the history."""
    fork, fresh = input_cost(fork_call), {size: input_cost(call) for size, call in fresh_calls.items()}
    sizes = sorted(fresh)
    crossing = break_even(fork, fresh)
    if crossing is not None:
        title = f"The fresh subagent is cheaper until its prompt is {crossing:.1f}% of the history"
    else:
        crossing, winner = (sizes[-1], "fresh subagent") if fresh[sizes[0]] < fork else (sizes[0], "fork")
        title = f"The {winner} is cheaper for every prompt up to {sizes[-1]:g}% of the history"
    alt = "The fork's cost is constant. The fresh subagent's cost rises with its prompt."
    fork_colour, fresh_colour = list(COLOURS.values())[:2]
    with figure(title, x="Prompt, as % of the history", y="Simulated input cost (cents)", alt=alt) as axes:
        axes.axhline(fork * CENTS, color=fork_colour, linestyle="--", label="fork")
        axes.plot(sizes, [fresh[s] * CENTS for s in sizes], "o-", color=fresh_colour, label="fresh subagent")
        if crossing > sizes[0]:
            axes.axvspan(sizes[0], crossing, color=fresh_colour, alpha=0.12, label="fresh wins")
        axes.set_ylim(0, 1.15 * CENTS * max(fork, *fresh.values()))
