"""`hubspoke export`: the learner's coordinator as a script that needs as little of the course as it can."""

import ast
import os
import pprint
from collections.abc import Iterator
from pathlib import Path

import hubspoke.lab
from hubspoke.course import paths
from hubspoke.course.errors import CommandError
from hubspoke.course.outline import COORDINATOR
from hubspoke.marking.notebook_file import Unreadable, read_notebook
from hubspoke.notebook_code.selection import needed_for
from hubspoke.notebook_code.statements import Statement, as_source, statements_in
from hubspoke.whole_file import write_whole

TEMPLATE = Path(__file__).parent / "templates" / "script.py.txt"
# Of lab/, each after those that it uses. They are small, and need nothing else of the course but STAND_INS.
COPIED = ("findings.py", "report.py", "lessons/replies.py", "agent.py")
STAND_INS = {
    "NotStarted": "NotStarted = NotImplementedError",
    "run_tool": "from hubspoke.lab.script_tools import run_tool",
}


def export(notebook: Path, target: Path) -> list[str]:
    """Returns what to tell the learner."""
    if os.path.lexists(target):
        raise CommandError(f"{target} is already there. Choose another name with --output.")
    kept = needed_for({COORDINATOR}, list(_statements(notebook)))
    if not any(COORDINATOR in each.defines for each in kept):
        raise CommandError(f"{notebook} does not define a `{COORDINATOR}` of your own.")
    for each in kept:
        if each.node is None:
            raise CommandError(f"The cell that defines `{min(each.defines)}` has a syntax error.")
    unwritten = [name for each in kept if _is_a_starter(each) for name in each.defines]
    if COORDINATOR in unwritten:
        raise CommandError(f"`{COORDINATOR}` is not started in {notebook}. Have you saved the notebook?")
    script = TEMPLATE.read_text(encoding="utf-8").replace("# CODE", as_source(kept))
    write_whole(target, script)

    ours = sorted({name for each in kept if _is_from_the_course(each) for name in each.defines})
    return [
        f"Wrote {target}. "
        + (f"It needs hubspoke for {', '.join(ours)}." if ours else "It needs hubspoke only for --live."),
        *(f"It uses `{name}`, which is not started." for name in unwritten),
        "The top of the file says how to grade it and run it.",
    ]


def _statements(notebook: Path) -> Iterator[Statement]:
    try:
        cells = read_notebook(notebook)["cells"]
    except Unreadable as error:
        raise CommandError(f"{notebook}: {error}") from error
    written = [
        each for cell in cells if cell["cell_type"] == "code" for each in statements_in(cell["source"])
    ]
    sources = ((paths.PACKAGE / "lab" / name).read_text(encoding="utf-8") for name in COPIED)
    course = [each for source in sources for each in statements_in(source)]
    copied = {name for each in course if not each.is_import for name in each.defines}
    imported = {_original_name(each) for each in written}
    yield from needed_for(imported & copied, list(_without_the_course(course, copied)))
    yield from _without_the_course(written, copied)


def _without_the_course(statements: list[Statement], copied: set[str]) -> Iterator[Statement]:
    """With each import from the course replaced, where it can be."""
    for each in statements:
        name = _original_name(each)
        if name in STAND_INS:
            yield from statements_in(STAND_INS[name])
        elif name.isupper() and name in hubspoke.lab.__all__ and name not in copied:
            value = getattr(hubspoke.lab, name)  # a model's id or a tool's definition
            yield from statements_in(f"{name} = {pprint.pformat(value, sort_dicts=False, width=100)}")
        elif name not in copied:
            yield each
            continue
        if name not in each.defines:  # imported under another name
            yield from statements_in(f"{min(each.defines)} = {name}")


def _original_name(statement: Statement) -> str:
    """What a `from hubspoke... import` takes. Empty for any other statement."""
    node = statement.node
    return node.names[0].name if isinstance(node, ast.ImportFrom) and _is_from_the_course(statement) else ""


def _is_from_the_course(statement: Statement) -> bool:
    return statement.is_import and statement.text.split()[1].split(".")[0] == "hubspoke"


def _is_a_starter(statement: Statement) -> bool:
    body = getattr(statement.node, "body", [])
    return [ast.unparse(each) for each in body if not isinstance(each, ast.Expr)] == ["raise NotStarted"]
