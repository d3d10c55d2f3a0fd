"""The solution regions of an answer cell, and what a learner gets in their place.

nbgrader's ClearSolutions has one stub for every region. A value exercise needs another than a
function does, or running an untouched lesson would raise.
"""

import ast
import re
import textwrap

from hubspoke.course.errors import CommandError
from hubspoke.course.source import SOLUTION_MARK

REGION = re.compile(
    r"^(?P<indent>[ \t]*)### BEGIN SOLUTION[ \t]*\n.*?^[ \t]*### END SOLUTION[ \t]*$",
    re.MULTILINE | re.DOTALL,
)
SHEET = re.compile(r"\{(\d+: '[A-Z]+'(, )?)+\}")
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def worked(source: str) -> str:
    """The cell with its solution, and without the marks around it."""
    return SOLUTION_MARK.sub("", source).strip("\n")


def starter(source: str) -> str:
    """The cell as the learner gets it."""
    tree = ast.parse(source)

    def stub(region: re.Match[str]) -> str:
        first, last = (source.count("\n", 0, offset) + 1 for offset in region.span())
        lines = ["# Your code here", *_placeholder(tree, first, last, region["indent"])]
        return textwrap.indent("\n".join(lines), region["indent"])

    cleared, regions = REGION.subn(stub, source)
    if not regions or len(SOLUTION_MARK.findall(source)) != 2 * regions:
        raise CommandError("an answer cell needs a BEGIN SOLUTION line and an END SOLUTION line for each")
    ast.parse(cleared)
    return cleared


def _placeholder(tree: ast.Module, first: int, last: int, indent: str) -> list[str]:
    if not indent:
        inside = [node for node in tree.body if first < node.lineno < last]
        if inside and isinstance(inside[0], ast.Import | ast.ImportFrom):  # a whole program has no blanks
            return []
        blanks = {name: _blank(node) for node in inside for name in _bound_by(node)}
        return [f"{name} = {blank}" for name, blank in blanks.items()]
    # A region may end its function, whose last line then comes before the END mark.
    around = [
        node
        for node in ast.walk(tree)
        if isinstance(node, Definition) and node.lineno < first < (node.end_lineno or 0)
    ]
    in_function = any(not isinstance(node, ast.ClassDef) for node in around)
    return ["raise NotStarted" if in_function else "..."]


def _blank(node: ast.stmt) -> str:
    """`...`, but an answer sheet such as `{1: "B", 2: "AC"}` keeps its question numbers."""
    sheet = node.value if isinstance(node, ast.Assign | ast.AnnAssign) else None
    if isinstance(sheet, ast.Dict) and SHEET.fullmatch(ast.unparse(sheet)):
        return "{\n" + "".join(f'    {number}: "",\n' for number in ast.literal_eval(sheet)) + "}"
    return "..."


def _bound_by(node: ast.stmt) -> list[str]:
    match node:
        case ast.Assign(targets=targets):
            return [ast.unparse(target) for target in targets if isinstance(target, ast.Name)]
        case ast.AnnAssign(target=ast.Name(id=name)):
            return [name]
    return [node.name] if isinstance(node, Definition) else []
