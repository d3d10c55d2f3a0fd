"""Collecting what a cell prints and displays as notebook outputs, up to a cap."""

import base64
import io
import json
import traceback
from pathlib import Path
from typing import Any

from hubspoke.course.errors import PlainError

Output = dict[str, Any]

DISPLAY_CHARS = 4_000_000  # pictures and pages, in a whole notebook
DISPLAYS = 200  # outputs of one cell
ENDLESS = 100  # times the cap: printing that goes on so long is not going to stop
PACKAGE = str(Path(__file__).parents[1])


class EndlessOutput(BaseException):
    """Not an Exception, so that the loop's own `except Exception` lets it through."""


class Outputs:
    def __init__(self, most_chars: int) -> None:
        self._most = most_chars
        self._room = DISPLAY_CHARS
        self._outputs: list[Output] = []
        self._printed = 0
        self._cut = False

    def write(self, stream: str, text: str) -> None:
        kept = text[: max(self._most - self._printed, 0)] if len(self._outputs) < DISPLAYS else ""
        self._printed += len(text)
        self._cut |= kept != text
        if kept and self._outputs and self._outputs[-1].get("name") == stream:
            self._outputs[-1]["text"] += kept
        elif kept:
            self._outputs.append({"output_type": "stream", "name": stream, "text": kept})
        if self._printed - len(text) > self._most * ENDLESS:
            raise EndlessOutput("The cell kept printing, so it was stopped.")

    def display(self, data: dict[str, Any], **fields: Any) -> None:
        data = {
            str(kind): base64.b64encode(value).decode() if isinstance(value, bytes) else value
            for kind, value in data.items()
        }
        text = json.dumps(data, default=repr, skipkeys=True)
        if len(text) > self._room or len(self._outputs) >= DISPLAYS:
            self._cut = True
            return
        self._room -= len(text)
        self._outputs.append(
            {"output_type": "display_data", "data": json.loads(text), "metadata": {}} | fields
        )

    def error(self, error: BaseException) -> None:
        self._outputs.append(error_output(error))

    def take(self) -> list[Output]:
        """The outputs so far. The next cell starts afresh."""
        outputs, cut = self._outputs, self._cut
        self._outputs, self._printed, self._cut = [], 0, False
        notice = {
            "output_type": "stream",
            "name": "stdout",
            "text": "\n[Too much output: the rest is cut.]\n",
        }
        return [*outputs, notice] if cut else outputs


class CapturedStream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, outputs: Outputs, name: str) -> None:
        self._outputs, self.name = outputs, name
        self.buffer = io.BytesIO()

    def write(self, text: str) -> int:
        self._outputs.write(self.name, text)
        return len(text)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1 if self.name == "stdout" else 2

    def reconfigure(self, **_options: object) -> None:
        """Scripts written on Windows often start with `sys.stdout.reconfigure(encoding="utf-8")`."""


def error_output(error: BaseException) -> Output:
    """The error with the learner's own lines, and none from the package or a library."""
    summary = traceback.TracebackException.from_exception(error, limit=-200)
    own = [
        frame
        for frame in summary.stack
        if not frame.filename.startswith((PACKAGE, "<frozen", str(Path(io.__file__).parent)))
        and "site-packages" not in frame.filename
    ]
    value = str(summary)[:2000]
    if isinstance(error, SyntaxError) and error.lineno:
        value = f"{error.msg}, at line {error.lineno}: {(error.text or '').strip()[:200]}"
    elif own and not isinstance(error, PlainError):
        where = f"at line {own[-1].lineno}: {(own[-1].line or '')[:200]}"
        value = f"{value.rstrip('.')}, {where}" if value else where
    return stopped_output(type(error).__name__, value)


def stopped_output(name: str, value: str) -> Output:
    return {"output_type": "error", "ename": name, "evalue": value, "traceback": [f"{name}: {value}"]}
