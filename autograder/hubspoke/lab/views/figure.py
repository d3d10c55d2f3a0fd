"""A matplotlib figure in the course's style."""

import re
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from io import StringIO
from typing import TYPE_CHECKING, Any

from hubspoke.lab.views.view import COLOURS, TEMPLATES, page, svg_address

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@contextmanager
def figure(title: str, *, x: str, y: str, alt: str, size: tuple[float, float] = (7, 3.4)) -> "Iterator[Axes]":
    """Give axes to draw on, and show the figure when the block ends.

    `title` states the finding, `x` and `y` label the axes, and `alt` describes the picture to
    someone who cannot see it. Anything drawn with a `label` gets a legend.
    """
    from matplotlib import rc_context
    from matplotlib.figure import Figure
    from matplotlib.rcsetup import cycler

    colours: dict[Any, Any] = {"axes.prop_cycle": cycler(color=list(COLOURS.values()))}
    with rc_context(colours, fname=TEMPLATES / "figure.mplstyle"):
        drawing = Figure(figsize=size, layout="constrained")
        axes = drawing.subplots()
        axes.set(xlabel=x, ylabel=y, title=textwrap.fill(title, int(size[0] * 10)))
        yield axes
        if axes.get_legend() is None and axes.get_legend_handles_labels()[0]:
            axes.legend()
        svg = StringIO()
        drawing.savefig(svg, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    address = svg_address(re.sub(r"\s*\n\s*", " ", svg.getvalue()))
    page("picture.html", f"{title}\n{alt}", address=address, alt=f"{title}. {alt}").show()
