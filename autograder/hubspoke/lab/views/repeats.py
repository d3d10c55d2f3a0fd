"""Keeps a trace's page linear in size, though every turn of a conversation sends all the earlier ones."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from hubspoke.lab.views.content import Piece
from hubspoke.lab.views.view import clipped

LONG_TEXT = 600  # characters; a shorter text is easier to read again than to look up
LONG_HISTORY = 6  # blocks


@dataclass
class Repeats:
    """What the page has shown so far, and under which call."""

    texts: dict[str, int] = field(default_factory=dict)
    histories: dict[tuple[int, str, str], tuple[int, int]] = field(default_factory=dict)

    def shorten(self, pieces: Sequence[Piece], call: int) -> list[Piece]:
        """Replace each long text that an earlier call showed with its opening and a pointer."""
        shown = []
        for piece in pieces:
            first = self.texts.setdefault(piece.text, call) if len(piece.text) > LONG_TEXT else call
            if first != call:
                label = f"{piece.label}: {len(piece.text):,} characters, shown in full under call {first}"
                piece = Piece(label, clipped(piece.text, 160), piece.breakpoint, piece.error)
            shown.append(piece)
        return shown

    def shorten_history(self, pieces: Sequence[Piece], call: int) -> list[Piece]:
        """As `shorten`, and a long opening that an earlier call also had becomes one pointer."""
        node, repeated, source = 0, 0, call
        for count, piece in enumerate(pieces, 1):
            step = (node, piece.label, piece.text)
            node, first = self.histories.setdefault(step, (len(self.histories) + 1, call))
            if first != call:
                repeated, source = count, first
        if repeated <= LONG_HISTORY:
            return self.shorten(pieces, call)
        pointer = Piece(f"the first {repeated} blocks are those of call {source}, sent again", "")
        return [pointer, *self.shorten(pieces[repeated:], call)]
