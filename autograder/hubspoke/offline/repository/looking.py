"""Finding files and reading them."""

from collections.abc import Iterable

from hubspoke.offline.repository.situation import Move, Situation
from hubspoke.offline.repository.words import say


def look(situation: Situation, paths: Iterable[str], *, knows_all: bool) -> Move | None:
    """The next listing or the next reads. None when there is nothing more that it can see."""
    if not knows_all and not situation.done("list", "search"):
        if tool := situation.tool("list"):
            return Move(uses=(tool.use(pattern="**/*"),))
        if tool := situation.tool("search"):
            return Move(uses=(tool.use(pattern="e"),))  # every file holds the letter
    reader = situation.tool("read")
    uses = tuple(reader.use(path=path) for path in paths if reader and not situation.done_to(path, "read"))
    return Move(uses=uses) if uses else None


def unread(situation: Situation, paths: Iterable[str]) -> list[str]:
    reads = ((path, situation.done_to(path, "read")) for path in paths)
    return [say("unread", path=path, reason=read.result) for path, read in reads if read and read.is_error]


def services_in(paths: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(path.rpartition("/")[0] for path in paths if path.startswith("services/")))
