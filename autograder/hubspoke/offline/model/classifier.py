"""The trained model: one linear head for each kind of judgement. All its arithmetic is on integers."""

import struct
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights")
SCALE = 16  # weights to one unit of log-odds
LANE = 32  # bits

Scores = dict[str, int]


class Head:
    """A feature's weights for all the labels are packed into one integer, so one addition scores them all."""

    def __init__(self, text: str) -> None:
        self._rows = text.split("\n")[:-1]  # they are sorted, and a dictionary would take longer to load
        self.labels = self._rows.pop(0).split()
        self._packed = lru_cache(maxsize=100_000)(self._pack)
        self._signs = sum(1 << (LANE * place + LANE - 1) for place in range(len(self.labels)))
        self._lanes = struct.Struct(f"<{len(self.labels)}i")

    def scores(self, features: Iterable[str]) -> Scores:
        total = (sum(map(self._packed, {"", *features})) + self._signs) ^ self._signs
        return dict(
            zip(self.labels, self._lanes.unpack(total.to_bytes(self._lanes.size, "little")), strict=True)
        )

    def knows(self, feature: str) -> bool:
        return bool(self._row(feature))

    def _row(self, feature: str) -> str:
        row = self._rows[bisect_left(self._rows, f"{feature}\t") % len(self._rows)]
        name, _, weights = row.partition("\t")
        return weights if name == feature else ""

    def _pack(self, feature: str) -> int:
        pairs = (pair.partition(":") for pair in self._row(feature).split())
        return sum(int(weight) << (LANE * int(place)) for place, _, weight in pairs)


@cache
def head(name: str) -> Head:
    return Head((WEIGHTS / f"{name}.tsv").read_text(encoding="utf-8"))
