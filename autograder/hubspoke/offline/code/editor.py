"""A worker that changes files."""

import re

from hubspoke.offline.code.codebase import Change, codebase
from hubspoke.offline.code.looking import look, unread
from hubspoke.offline.code.situation import NextMove, Situation, reason_of
from hubspoke.offline.code.task import CodeTask
from hubspoke.offline.code.tools import WantedCall
from hubspoke.offline.code.words import WORDS, say

LINE_NUMBER = re.compile(r"^ *\d+\t", re.MULTILINE)  # which some tools for reading add


def edit(task: CodeTask, situation: Situation) -> NextMove:
    known = codebase()
    ids = list(task.changes or WORDS["layers"])
    if situation.tempted and ids in (["front-end"], ["tests"]):
        ids.append("back-end")
    changes = {known.change(id): situation.path_of(known.change(id).path) for id in ids}
    found = {change: path for change, path in changes.items() if path}
    if move := look(situation, found.values(), knows_all=len(found) == len(changes)):
        return move
    if not found:
        return NextMove(say("blind"))
    if "plan_only" in task.cues or not (situation.tool("edit") or situation.tool("write")):
        return NextMove(
            "\n".join(say("plan", path=path, layer=change.layer) for change, path in found.items())
        )
    if uses := tuple(use for change, path in found.items() if (use := _next_use(change, path, situation))):
        return NextMove(uses=uses)
    lines = [line for change, path in found.items() if (line := _outcome(change, path, situation))]
    if (tests := situation.tool("tests")) and ids != ["typo"]:
        if not (ran := situation.done("tests", recently=True)):
            return NextMove(uses=(tests.use(),))
        lines.append(say("tests", result=ran[-1].result))
    return NextMove("\n".join(lines + unread(situation, found.values())) or say("blind"))


def edit_use(situation: Situation, path: str, old: str, new: str) -> WantedCall:
    """With no tool for it on offer, the model guesses at one."""
    if tool := situation.tool("edit"):
        return tool.use(path=path, old=old, new=new)
    if (tool := situation.tool("write")) and (read := situation.done_to(path, "read")):
        return tool.use(path=path, brief=LINE_NUMBER.sub("", read.result).replace(old, new))
    return WantedCall("edit_file", {"path": path, "old": old, "new": new})


def _next_use(change: Change, path: str, situation: Situation) -> WantedCall | None:
    earlier = situation.done_to(path, "edit", "write")
    tried = situation.done_to(path, "edit", "write", recently=True) or (earlier and not earlier.is_error)
    if tried or _is_in(change, path, situation) or not situation.shows(change.old):
        return None
    return edit_use(situation, path, change.old, change.new)


def _outcome(change: Change, path: str, situation: Situation) -> str:
    if tried := situation.done_to(path, "edit", "write"):
        return say("refused" if tried.is_error else "changed", path=path, reason=reason_of(tried))
    return say("unchanged", path=path) if _is_in(change, path, situation) else ""


def _is_in(change: Change, path: str, situation: Situation) -> bool:
    read = situation.done_to(path, "read")
    return bool(read and change.new.splitlines()[0] in read.result)
