"""What each round of refinement bought, and what it cost."""

from collections.abc import Sequence

from hubspoke.lab.views.figure import figure
from hubspoke.lab.views.view import COLOURS, counted, note_view


def show_rounds(rounds: Sequence[tuple[float, float, str | None]], threshold: float) -> None:
    """From the first pass on: the completeness, the dollars spent so far and any reason to stop."""
    if not rounds:
        note_view("Nothing to draw: `refine` never called the `why_stop` that it was given.").show()
        return
    reached, _, reason = rounds[-1]
    title = f"Stopped at {reached:.0%} after {counted(len(rounds) - 1, 'round')} of re-delegation: {reason}"
    names = ["first pass", *(f"round {number}" for number in range(1, len(rounds)))]
    alt = " ".join(f"After {name}: {r[0]:.0%}, ${r[1]:.3f}." for name, r in zip(names, rounds, strict=True))
    cents, shares = [100 * cost for _, cost, _ in rounds], [100 * share for share, _, _ in rounds]
    line, limit = list(COLOURS.values())[:2]
    with figure(title, x="Simulated cost so far (cents)", y="Completeness (%)", alt=alt) as axes:
        axes.plot(cents, shares, "o-", color=line)
        axes.axhline(100 * threshold, color=limit, linestyle="--", label="threshold")
        backing = {"facecolor": axes.get_facecolor(), "edgecolor": "none", "pad": 1}
        for number, point in enumerate(zip(cents, shares, strict=True)):
            offset = (0, 7 if number % 2 else -15)  # late rounds lie close together
            axes.annotate(
                names[number], point, xytext=offset, textcoords="offset points", ha="center", bbox=backing
            )
        axes.set(xlim=(0, 1.15 * cents[-1] or 1), ylim=(0, 112))
        axes.legend(loc="lower right")
