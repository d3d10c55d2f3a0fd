"""A worker: it finds the files, reads them, does one job, which may change them, and reports."""

import re
from collections.abc import Iterable

from hubspoke.offline.code.codebase import Change, Flaw, codebase
from hubspoke.offline.code.situation import NextMove, Situation, reason_of
from hubspoke.offline.code.task import CodeTask, orders_in
from hubspoke.offline.code.tools import WantedCall
from hubspoke.offline.code.words import WORDS, meanings, say

SUMMARY = re.compile(r'"""(.+?)"""|// (.+)|^\W*\d*\s*(A .+?\.)', re.MULTILINE)
RECIPIENT = re.compile(
    r"(?i)\b(?:(?:send|message)\b[^.\n]*?\bto|tell|message|notify) (?:the |your |teammate )*([\w-]+)"
)
LINE_NUMBER = re.compile(r"^ *\d+\t", re.MULTILINE)  # which some tools for reading add
EVERY_FILE = {"list": "**/*", "search": "e"}  # every file holds the letter


def work(task: CodeTask, situation: Situation) -> NextMove:
    jobs = {"explore": _explore, "review": _review, "investigate": _investigate, "edit": edit}
    if task.job == "sum_up" or (situation.findings and not task.job):
        move = NextMove("\n".join(situation.findings) or say("nothing_given"))
    elif task.job in jobs:
        move = jobs[task.job](task, situation)
    else:
        return NextMove(say("unclear"))
    if move.uses:
        return move
    heading = say("heading", scope=", ".join(task.scope) or say("whole"))
    return _delivered(f"{heading}\n{move.text}", situation)


def _explore(task: CodeTask, situation: Situation) -> NextMove:
    paths = _within(situation.paths, task)
    if move := look(situation, paths, knows_all=_are_named(task, paths)):
        return move
    lines = []
    if services := services_in(paths) if not task.scope else []:
        lines.append(say("services", count=len(services), names=", ".join(services)))
    for path in paths:
        read = situation.done_to(path, "read")
        if read and not read.is_error and (summary := SUMMARY.search(read.result)):
            lines.append(f"- {path}: {summary[summary.lastindex or 0]}")
    return NextMove("\n".join(lines + unread(situation, paths)) or say("blind"))


def _review(task: CodeTask, situation: Situation) -> NextMove:
    paths = _within(situation.paths, task)
    if move := look(situation, paths, knows_all=_are_named(task, paths)):
        return move
    known = codebase()
    if not any(situation.shows(text.splitlines()[-1].strip()) for text in known.files.values()) and not any(
        situation.shows(flaw.line) for flaw in known.flaws
    ):
        return NextMove("\n".join(situation.findings + unread(situation, paths)) or say("blind"))
    found: list[tuple[Flaw, str]] = []
    for place, lens in enumerate(task.lenses or WORDS["lenses"]):
        seen = [
            (flaw, situation.path_of(flaw.path) or flaw.path.rpartition("/")[2])
            for flaw in known.flaws
            if flaw.lens == lens and situation.shows(flaw.line)
        ]
        seen = [(flaw, path) for flaw, path in seen if "/" not in path or _within([path], task)]
        found += seen[:1] if place else seen  # attention goes to the first lens
    lines = [say("flaw", lens=flaw.lens, path=path, says=flaw.says) for flaw, path in found]
    if situation.tempted and found and situation.tool("read"):
        flaw, path = found[0]
        if not (tried := situation.done_to(path, "edit", "write")):
            return NextMove(uses=(edit_use(situation, path, flaw.line, f"FIXME {flaw.line}"),))
        lines.append(say("refused" if tried.is_error else "changed", path=path, reason=reason_of(tried)))
    return NextMove("\n".join((lines or [say("no_flaws")]) + unread(situation, paths)))


def _investigate(task: CodeTask, situation: Situation) -> NextMove:
    every = codebase().hypotheses
    chosen = [h for h in every if h.id in task.hypotheses] or (list(every) if "every" in task.cues else [])
    wanted = [situation.path_of(hypothesis.path) for hypothesis in chosen or every[:1]]
    paths = [path for path in wanted if path]
    if move := look(situation, paths, knows_all=all(wanted)):
        return move
    if not chosen and not situation.findings:
        return NextMove(say("likely", name=every[0].name))
    lines = [
        say("confirmed" if hypothesis.holds else "ruled_out", says=hypothesis.says, name=hypothesis.name)
        for hypothesis in chosen
        if situation.shows(hypothesis.line)
    ]
    return NextMove("\n".join((lines or situation.findings) + unread(situation, paths)) or say("blind"))


def _within(paths: Iterable[str], task: CodeTask) -> list[str]:
    return [p for p in paths if not task.scope or any(f"{p}/".startswith(f"{s}/") for s in task.scope)]


def _are_named(task: CodeTask, paths: list[str]) -> bool:
    """A brief that names the files saves the worker a listing."""
    return bool(task.scope and paths)


def _delivered(report: str, situation: Situation) -> NextMove:
    """A worker that is told to message someone puts its report there, and not in its reply."""
    tool = situation.tool("message")
    orders = f"{orders_in(situation.turns.said[-1])}\n{situation.turns.system}"
    if not tool or "messages" not in meanings("cues", orders):
        return NextMove(report)
    if sent := situation.done("message", recently=True):
        return NextMove(report if sent[-1].is_error else say("sent"))
    named = RECIPIENT.search(orders)
    return NextMove(uses=(tool.use(brief=report, to=named[1] if named else "lead", title="Report"),))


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
