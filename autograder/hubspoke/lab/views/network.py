"""Who talked to whom: the hub in the middle, and everyone else around it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from hubspoke.lab.views.view import View, clipped, counted, page, render, svg_address

WIDTH = 720
BOX = (168, 40)
LONGEST = 60  # characters of a label. The browser shortens it further, to fit its box
MOST_SPOKES = 14  # more boxes than this would overlap

Point = tuple[float, float]


@dataclass(frozen=True)
class Node:
    name: str
    detail: str = ""
    failed: bool = False


def show_network(messages: Iterable[Sequence[str]], hub: str = "hub") -> None:
    """Draw `(sender, receiver)` pairs. A message that goes around the hub stands out."""
    pairs = list(dict.fromkeys((str(sender), str(receiver)) for sender, receiver, *_ in messages))
    names = list(dict.fromkeys([hub, *(name for pair in pairs for name in pair)]))
    if len(names) > MOST_SPOKES + 1:
        raise ValueError(
            f"The picture has room for {MOST_SPOKES} agents beside the hub, not {len(names) - 1}."
        )
    links = [(names.index(sender), names.index(receiver)) for sender, receiver in pairs]
    network_view([Node(name) for name in names], links).show()


def network_view(nodes: Sequence[Node], links: Iterable[tuple[int, int]]) -> View:
    """The first node is the hub. A link holds the indices of its sender and its receiver."""
    links = [(a, b) for a, b in dict.fromkeys(links) if a != b]
    spokes = len(nodes) - 1
    height = 60 if spokes <= 2 else 230 if spokes <= 6 else 300 if spokes <= 10 else 380
    bypasses = [f"{nodes[a].name} to {nodes[b].name}" for a, b in links if a and b]
    if bypasses:
        height = max(height, 230)
    places = [(WIDTH / 2, height / 2), *_ring(spokes, height)]
    arrows = [(_path(places[a], places[b], places[0], bent=bool(a and b)), bool(a and b)) for a, b in links]
    boxes = [
        (round(x), round(y), clipped(node.name, LONGEST), clipped(node.detail, LONGEST), node.failed)
        for node, (x, y) in zip(nodes, places, strict=True)
    ]
    svg = render("network.svg", width=WIDTH, height=height, box=BOX, boxes=boxes, arrows=arrows)
    around = "; ".join(", ".join(filter(None, (n.name, n.detail, "failed" * n.failed))) for n in nodes[1:])
    alt = f"{nodes[0].name} in the middle, with {counted(spokes, 'other agent')}{around and ': '}{around}."
    warning = (
        f"Dashed arrows are messages that bypass the {nodes[0].name}: {'; '.join(bypasses)}."
        if bypasses
        else ""
    )
    text = f"{alt} {warning}".strip()
    return page("picture.html", text, address=svg_address(svg), alt=text, caption=warning)


def _ring(count: int, height: int) -> list[Point]:
    """Clockwise from the top right, in two bowed columns, so that wide boxes never overlap."""
    right = (count + 1) // 2
    places = []
    for side, size in ((1, right), (-1, count - right)):
        for row in range(size):
            level = side * (2 * row / (size - 1) - 1) if size > 1 else 0.0
            reach = (WIDTH - BOX[0]) / 2 - 4 - 70 * level**2
            places.append((WIDTH / 2 + side * reach, height / 2 + level * (height - BOX[1] - 8) / 2))
    return places


def _path(start: Point, end: Point, hub: Point, *, bent: bool) -> str:
    """An SVG path from the side of one box to the side of another."""
    (x1, y1), (x2, y2) = _port(start, end, hub), _port(end, start, hub)
    if not bent:
        return f"M{x1:.0f} {y1:.0f}L{x2:.0f} {y2:.0f}"
    x, y = (x1 + x2) / 2, (y1 + y2) / 2
    if (x1 < hub[0]) == (x2 < hub[0]):
        x += math.copysign(50, hub[0] - x)
    elif abs(y - hub[1]) < BOX[1]:  # a straight line would cross the hub
        y += math.copysign(150, x2 - x1)
    return f"M{x1:.0f} {y1:.0f}Q{x:.0f} {y:.0f} {x2:.0f} {y2:.0f}"


def _port(box: Point, other: Point, hub: Point) -> Point:
    towards = other[0] if box == hub else hub[0]
    return box[0] + math.copysign(BOX[0] / 2 + 3, towards - box[0]), box[1] + (other[1] - box[1]) / 12
