"""A worker: it finds the files, reads them, does one job and reports."""

import re
from collections.abc import Iterable

from hubspoke.offline.code.codebase import Flaw, codebase
from hubspoke.offline.code.editor import edit, edit_use
from hubspoke.offline.code.looking import look, services_in, unread
from hubspoke.offline.code.situation import NextMove, Situation, reason_of
from hubspoke.offline.code.task import CodeTask, orders_in
from hubspoke.offline.code.words import WORDS, meanings, say

SUMMARY = re.compile(r'"""(.+?)"""|// (.+)|^\W*\d*\s*(A .+?\.)', re.MULTILINE)
RECIPIENT = re.compile(
    r"(?i)\b(?:(?:send|message)\b[^.\n]*?\bto|tell|message|notify) (?:the |your |teammate )*([\w-]+)"
)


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
