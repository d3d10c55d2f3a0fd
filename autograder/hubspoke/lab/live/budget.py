"""The spending cap. A request is sent only once the most that it can cost has been set aside.

The count is kept in a file, because all the processes of a program share it.
"""

import logging
import math
import os
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
from filelock import FileLock
from pydantic import BaseModel

from hubspoke.lab.live.errors import CapReached, LiveError
from hubspoke.whole_file import write_whole

DEFAULT_CAP = 1.0
_SECONDS_BETWEEN_TRIES = 0.05


class Reservation(BaseModel):
    amount: float
    process: int

    def is_abandoned(self) -> bool:
        try:
            return bool(psutil.Process(self.process).status() == psutil.STATUS_ZOMBIE)
        except psutil.Error:
            return True


class Ledger(BaseModel):
    latest_cap: float = DEFAULT_CAP
    settled: float = 0.0
    reserved: dict[str, Reservation] = {}

    @property
    def spent(self) -> float:
        """A call whose process has ended will never be settled, so it counts at its worst."""
        return self.settled + sum(each.amount for each in self.reserved.values() if each.is_abandoned())

    @property
    def committed(self) -> float:
        return self.settled + sum(each.amount for each in self.reserved.values())


class SpendingCap:
    """One client's limit on what the whole program spends. With no `cap`, it follows the latest one given."""

    def __init__(self, cap: float | None, program: str) -> None:
        self._cap = cap
        self._has_warned = False
        self._file = Path(tempfile.gettempdir()) / f"hubspoke-budget-{program}" / "ledger.json"
        if cap is None:
            return
        if isinstance(cap, bool) or not isinstance(cap, int | float) or not 0 <= cap < math.inf:
            raise LiveError("`cap` is the most that you will spend, as a number of dollars, such as 0.5.")
        with self._ledger() as ledger:
            ledger.latest_cap = cap

    def reserve(self, amount: float) -> str:
        """Waits while calls that are under way might still leave room. Returns what `settle` needs."""
        ticket = uuid.uuid4().hex
        while True:
            with self._ledger() as ledger:
                cap = ledger.latest_cap if self._cap is None else self._cap
                if ledger.committed + amount <= cap:
                    ledger.reserved[ticket] = Reservation(amount=amount, process=os.getpid())
                    return ticket
                if ledger.spent + amount > cap:
                    self._warn(cap)
                    raise CapReached(
                        f"Not sent: this request could cost up to ${amount:.3f}, and this notebook or script "
                        f"has used ${ledger.spent:.3f} of your ${cap:.2f} spending cap. Lower max_tokens or "
                        "the search tool's max_uses, use a cheaper model, or allow a higher total with "
                        "connect(live=True, cap=...), or --cap for an exported script."
                    )
            time.sleep(_SECONDS_BETWEEN_TRIES)

    def _warn(self, cap: float) -> None:
        """Code that catches every exception would otherwise return a short report with no reason."""
        if not self._has_warned:
            self._has_warned = True
            logging.getLogger(__name__).warning(
                "Not sent: a request would pass your $%.2f spending cap.", cap
            )

    def settle(self, ticket: str, cost: float) -> None:
        with self._ledger() as ledger:
            ledger.reserved.pop(ticket, None)
            ledger.settled += cost

    @contextmanager
    def _ledger(self) -> Iterator[Ledger]:
        try:
            self._file.parent.mkdir(mode=0o700, exist_ok=True)
            with FileLock(self._file.with_suffix(".lock")):
                before = self._file.read_text(encoding="utf-8") if self._file.exists() else "{}"
                ledger = Ledger.model_validate_json(before)
                yield ledger
                if (after := ledger.model_dump_json()) != before:
                    write_whole(self._file, after)
        except OSError as error:
            raise LiveError(f"Stopped: the spending cap cannot keep count. {error}") from error
