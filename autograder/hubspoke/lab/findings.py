"""The words that the lessons share, so that one lesson's function fits the next."""

import threading
from collections.abc import Iterable
from typing import Any, Literal

from pydantic import BaseModel

WEB_SEARCH: Any = {"type": "web_search_20260318", "name": "web_search", "max_uses": 2}
OutcomeKind = Literal["ok", "empty", "transient", "incomplete", "permanent"]


class Finding(BaseModel):
    claim: str
    source_url: str
    date: str


class Findings(BaseModel):
    findings: list[Finding]


class Plan(BaseModel):
    subtopics: list[str]


class Outcome(BaseModel):
    kind: OutcomeKind
    query: str  # the subtopic or task that was tried
    findings: list[Finding] = []  # all of them, or as many as arrived
    alternatives: list[str] = []  # what to try next, in order
    reason: str = ""  # the error message, if the task failed
    result: Any = None  # what a task returned, if that was not a list of findings


class Budget:
    """A count of how many more times something may happen. Threads can share one."""

    def __init__(self, times: int) -> None:
        self._left = threading.Semaphore(times)

    def take(self) -> bool:
        """Use one and return True, or return False if there is none left."""
        return self._left.acquire(blocking=False)


class BadReply(Exception):
    """The request succeeded, but its reply is not a complete answer."""

    def __init__(self, message: str, kind: OutcomeKind, findings: Iterable[Finding] = ()) -> None:
        super().__init__(message)
        self.kind = kind
        self.findings = list(findings)  # those that arrived
