"""Finding files and reading them."""

from collections.abc import Iterable

from hubspoke.offline.code.situation import NextMove, Situation, reason_of
from hubspoke.offline.code.words import say

EVERY_FILE = {"list": "**/*", "search": "e"}  # every file holds the letter


def look(situation: Situation, paths: Iterable[str], *, knows_all: bool) -> NextMove | None:
    """The next listing or the next reads. None when there is nothing more that it can see."""
    if not knows_all and all(tried.is_error for tried in situation.done(*EVERY_FILE)):
        for role, pattern in EVERY_FILE.items():
            if (tool := situation.tool(role)) and not situation.done(role):
                return NextMove(uses=(tool.use(pattern=pattern),))
    reader = situation.tool("read")
    uses = tuple(reader.use(path=path) for path in paths if reader and not situation.done_to(path, "read"))
    return NextMove(uses=uses) if uses else None


def unread(situation: Situation, paths: Iterable[str]) -> list[str]:
    reads = ((path, situation.done_to(path, "read")) for path in paths)
    return [
        say("unread", path=path, reason=reason_of(read)) for path, read in reads if read and read.is_error
    ]


def services_in(paths: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(path.rpartition("/")[0] for path in paths if path.startswith("services/")))
