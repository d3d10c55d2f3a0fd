"""The process that runs one hand-in. It does as its judge says, and holds nothing that decides a mark."""

import asyncio
import inspect
import linecache
import os
import re
import sys
import tempfile
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from hubspoke.checks.framework.attempt import is_async
from hubspoke.checks.framework.judging import Judging
from hubspoke.checks.notebook.check import check
from hubspoke.checks.reference import is_the_reference
from hubspoke.checks.running.execution import OtherClient
from hubspoke.checks.running.patching import Patches
from hubspoke.checks.verdicts import verdict_of
from hubspoke.course.outline import CAPSTONE, exercise_with_check, exercises
from hubspoke.marking import warm_up
from hubspoke.marking.arguments import unpacked
from hubspoke.marking.borrowing import report_borrowing
from hubspoke.marking.confinement import confine
from hubspoke.marking.harmless import go_offline, make_harmless, silence_prompts
from hubspoke.marking.limits import Limits, set_resource_limits
from hubspoke.marking.outputs import CapturedStream, Outputs
from hubspoke.marking.piped import Link, PipedExecution
from hubspoke.marking.plain import error_to_plain, to_plain

Reply = dict[str, Any]


def main(orders_fd: int, replies_fd: int) -> None:
    os.write(replies_fd, b"%d\n" % os.getpid())
    with open(orders_fd, "rb") as orders, open(replies_fd, "wb") as replies:
        link = Link(orders, replies)
        lesson, *settings = link.receive()
        warm_up.get_ready(lesson)  # already done, if this is a fork
        student = Student(link, _shut_in(*settings), is_notebook=bool(lesson))
        report_borrowing(link, lesson or CAPSTONE)
        loop = asyncio.new_event_loop()
        reply: Reply = {"kind": "finished"}
        while True:
            order, *arguments = link.ask(**reply)
            done = getattr(student, order)(*arguments)
            reply = loop.run_until_complete(done) if inspect.isawaitable(done) else done


def _shut_in(workdir: str, limits: Limits, readable: list[str] | None) -> Outputs:
    os.chdir(workdir)
    os.environ.update(dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), workdir))
    tempfile.tempdir = None
    sys.dont_write_bytecode = True
    nowhere = os.open(os.devnull, os.O_RDWR)
    go_offline()
    set_resource_limits(limits)
    if readable is not None:
        confine(Path(workdir), readable)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    outputs = Outputs(limits.output_chars)
    sys.stdout, sys.stderr = CapturedStream(outputs, "stdout"), CapturedStream(outputs, "stderr")
    return outputs


class Student:
    """Each public method is an order that the judge may give."""

    def __init__(self, link: Link, outputs: Outputs, *, is_notebook: bool) -> None:
        self._link, self._outputs = link, outputs
        self._variables: dict[str, Any] = {}
        self._judgings: dict[str, Judging] = {}
        if is_notebook:
            from hubspoke.marking.shell import shell

            self._shell = shell()
            self._shell.outputs, self._variables = outputs, self._shell.user_ns
            make_harmless(self._shell)
            sys.path.append("")  # as in Jupyter, a module that a cell writes can be imported

    async def run_cell(self, source: str) -> Reply:
        self._judgings.clear()
        await self._shell.run(source)
        return {"kind": "finished", "outputs": self._outputs.take()}

    async def run_test(self, source: str) -> Reply:
        """An instructor's own. The student may have used the name `check` for something else."""
        with Patches() as patches:
            patches.item(self._variables, "check", check)
            return await self.run_cell(source)

    def import_script(self, path: str, source: str) -> Reply:
        try:
            self._variables = vars(_imported(Path(path), source))
        except BaseException as error:
            self._outputs.error(error)
        return {"kind": "finished", "outputs": self._outputs.take()}

    def describe(self, name: str) -> Reply:
        if name not in self._variables:
            return {"kind": "variable", "is_defined": False}
        value, exercise = self._variables[name], exercises().get(name)
        reply = {"kind": "variable", "is_the_reference": bool(exercise and is_the_reference(exercise, value))}
        if not callable(value):
            return reply | {"value": to_plain(value)}
        parameters = {"parameters": _parameters(value, True), "outer_parameters": _parameters(value, False)}
        return reply | {"function": {"is_async": is_async(value), **parameters}}

    def call(self, name: str, packed: bytes, paced: bool) -> Reply:
        function = self._variables[name]
        execution = PipedExecution(self._link, paced, is_async(function))
        args, kwargs = unpacked(packed, lambda: execution.client)
        given = [*args, *kwargs.values()]
        before = [to_plain(each) for each in given]
        ending = execution.perform(partial(function, *args, **kwargs), function, patience=1)
        return {
            "kind": "ended",
            "value": to_plain(ending.value),
            "error": error_to_plain(ending.error),
            "used_another_client": isinstance(ending.error, OtherClient),
            "lines": ending.lines[-200:],
            "thread_errors": [error_to_plain(error) for error in ending.thread_errors[:1]],
            "printed": ending.printed,
            "unwritten": error_to_plain(ending.unwritten),
            "changed": {at: now for at, each in enumerate(given) if (now := to_plain(each)) != before[at]},
            "left_threads_running": execution.left_threads_running,
        }

    def judge(self, name: str, check_id: str, seed: int) -> Reply:
        fresh = Judging(self._variables[name], exercise_with_check(check_id))
        verdict = verdict_of(*self._judgings.setdefault(name, fresh).results(check_id, seed))
        return {"kind": "judged", "status": verdict.status, "message": verdict.message}


def _parameters(function: Any, follow_wrapped: bool) -> list[Reply]:
    try:
        signature = inspect.signature(function, follow_wrapped=follow_wrapped)
    except ValueError:  # some built-ins have none
        signature = inspect.signature(lambda *args, **kwargs: None)
    return [
        {
            "name": each.name,
            "kind": each.kind,
            "default": "none"
            if each.default is each.empty
            else "async"
            if is_async(each.default)
            else "plain",
        }
        for each in signature.parameters.values()
    ]


def _imported(path: Path, source: str) -> ModuleType:
    """As `import` would, from the script's own folder, so that its `__main__` block does not run."""
    silence_prompts()
    os.chdir(path.parent)
    sys.path.insert(0, str(path.parent))
    sys.argv = [str(path)]
    name = re.sub(r"\W", "_", path.stem)
    if name in sys.modules or name in sys.stdlib_module_names:
        name = "hand_in"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    linecache.cache[str(path)] = (len(source), None, source.splitlines(keepends=True), str(path))
    exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
    return module


if __name__ == "__main__":
    main(os.dup(0), os.dup(1))
