"""The trace viewer: who called whom and when, and what each call was sent and answered."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from hubspoke.lab.views.requests import Piece, content_pieces, message_pieces, setting_pieces, tool_pieces
from hubspoke.lab.views.runs import Span, TraceSource, agents_view, spans_of, totals, trace_from
from hubspoke.lab.views.view import View, clipped, note_view, page
from hubspoke.offline.trace import Call
from hubspoke.offline.trace.conversations import conversations

LONG_TEXT = 600  # characters; a shorter text is easier to read again than to look up
LONG_HISTORY = 6  # blocks
LONG_SETTING = 80  # characters; a longer one, such as an output schema, is folded
PAGE = 50  # calls; a longer trace is folded into pages of this many
USAGE = (
    "{input_tokens:,} in, {cache_read_input_tokens:,} read from the cache, "
    "{cache_creation_input_tokens:,} written to it, {output_tokens:,} out"
)


@dataclass
class Repeats:
    """What the page has shown so far, and under which call.

    It keeps the page linear in size, though every turn of a conversation sends all the earlier ones.
    """

    texts: dict[str, int] = field(default_factory=dict)
    histories: dict[tuple[int, str, str], tuple[int, int]] = field(default_factory=dict)

    def shorten(self, pieces: Iterable[Piece], call: int) -> list[Piece]:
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


class Row:
    """What the page says about one call."""

    def __init__(self, span: Span, repeats: Repeats, reading: bool) -> None:
        call, request = span.call, span.call.request
        messages, settings = message_pieces(request), setting_pieces(request)
        asked = next((piece.text for piece in reversed(messages) if piece.label == "user"), "")
        one_line = " / ".join(filter(str.strip, asked.splitlines()))
        answer = content_pieces("assistant", (call.response or {}).get("content"))
        self.span = span
        self.subject = clipped((reading and span.area) or one_line, 70)
        self.problem = _problem(call, messages)
        self.system = repeats.shorten(content_pieces("system", request.get("system")), call.number)
        self.tools = repeats.shorten(tool_pieces(request), call.number)
        self.messages = repeats.shorten_history(messages, call.number)
        self.answer = repeats.shorten(answer, call.number)
        self.settings = ", ".join(f"{p.label}={p.text}" for p in settings if len(p.text) <= LONG_SETTING)
        self.long_settings = repeats.shorten((p for p in settings if len(p.text) > LONG_SETTING), call.number)
        self.usage = USAGE.format_map(call.usage)
        self.reading = call.reading if reading else None


def show_trace(source: TraceSource, *, reading: bool = True, open: int | None = None) -> None:
    """Show the calls of a client, a trace or a saved trace. Open a call to see inside it.

    `reading=False` hides what the offline model took each call to mean. `open` is the number of a
    call to show already opened.
    """
    trace_view(source, reading=reading, open=open).show()


def trace_view(source: TraceSource, *, reading: bool = True, open: int | None = None) -> View:
    from hubspoke.offline.model.explanations import taken_as

    trace = trace_from(source)
    if not len(trace):
        return note_view("This trace is empty: no call has been made yet.")
    agents = conversations(trace)
    repeats = Repeats()
    rows = [Row(span, repeats, reading) for span in spans_of(agents)]
    pages = [rows[start : start + PAGE] for start in range(0, len(rows), PAGE)]
    lines = [
        f"{row.span.call.number:>3}  {row.span.start:5.1f} s  {row.span.agent.label}: {row.subject}"
        + (f"  [{row.problem}]" if row.problem else "")
        for row in rows
    ]
    return page(
        "trace.html",
        "\n".join([totals(trace), *lines]),
        totals=totals(trace),
        simulated=trace.simulated,
        picture=agents_view(agents, reading=reading).html if len(rows) > 1 else "",
        troubled=[row.span.call.number for row in rows if row.problem],
        pages=pages,
        length=max(row.span.end for row in rows) or 1,
        opened=open,
        taken_as=taken_as,
    )


def _problem(call: Call, messages: list[Piece]) -> str:
    if call.error:
        return f"error {call.status}"
    stop = (call.response or {}).get("stop_reason")
    if stop not in (None, "end_turn", "tool_use", "stop_sequence"):
        return str(stop)
    for piece in reversed(messages):  # the last turn only: an old error is not this call's
        if piece.error:
            return "tool error"
        if piece.label.startswith("assistant"):
            break
    return ""
