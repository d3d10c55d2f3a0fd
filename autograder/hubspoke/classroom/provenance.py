"""Signs, in a notebook's source, that an answer is not the student's own."""

import ast
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

from hubspoke.authoring import regions
from hubspoke.classroom.hand_ins import HandIn
from hubspoke.classroom.marks import enrolled
from hubspoke.classroom.people import Person, plain
from hubspoke.course.source import cells
from hubspoke.marking.notebook_file import CLASS_CASES, Notebook, grading
from hubspoke.marking.results import Hold, MarkedHandIn

WORKED_ID = "worked-example"  # the STUDENT_ID of the instructor's copy of the diagnosis lesson
# In syntax nodes beyond the starter. Below this, honest answers often come out the same.
DISTINCTIVE = 60
# Two hand-ins match when this share of the smaller one's own code is in both, and that is at least so long.
MATCHING_SHARE, MATCHING_LENGTH = 0.8, 1500
LOOKED_UP = 20  # of a hand-in's longest statements


def published_answers(notebook: Notebook, lesson: str) -> list[str]:
    """The exercises whose answer is the worked one, but for names, comments and layout."""
    written = {shape for source in _code(notebook) for shape in _shapes(source)}
    return [name for name, shapes in _published(lesson).items() if shapes <= written]


def matching(notebooks: Mapping[str, Notebook], lesson: str) -> list[tuple[list[str], list[str]]]:
    """Each group of students whose answers match one another, and the exercises in which they do."""
    work = {student: _own_statements(notebook, lesson) for student, notebook in notebooks.items()}
    groups: dict[str, tuple[list[str], dict[str, None]]] = {}  # by the first student of each
    first_with: dict[str, str] = {}  # so that nobody is compared with the whole class
    for student, own in work.items():
        longest = sorted(own, key=len)[-LOOKED_UP:]
        for other in dict.fromkeys(first_with[shape] for shape in longest if shape in first_with):
            shared = [shape for shape in own if shape in work[other]]
            smaller = min(sum(map(len, own)), sum(map(len, work[other])))
            if sum(map(len, shared)) >= max(MATCHING_SHARE * smaller, MATCHING_LENGTH):
                groups[other][0].append(student)
                groups[other][1].update(dict.fromkeys(own[shape] for shape in shared))
                break
        else:
            groups[student] = [student], {}
            first_with |= {shape: student for shape in own if shape not in first_with}
    return [(students, list(names)) for students, names in groups.values() if len(students) > 1]


def answers_other_cases(hand_in: HandIn, notebook: Notebook, result: MarkedHandIn) -> Hold | None:
    """`notebook` is as it was handed in."""
    started = tuple(mark.id for mark in result.marks if mark.status in ("passed", "failed"))
    has_own_cases = any(grading(cell).get("grade_id") == CLASS_CASES for cell in result.notebook["cells"])
    if has_own_cases and not any("CLASS_CASES" in cell["source"] for cell in notebook["cells"]):
        return Hold(started, "", "The notebook is the public lesson, whose cases are not this class's.")
    if result.student_ids:
        folders = (path.name for path in (hand_in.course.root / "submitted").iterdir())
        others = {WORKED_ID, *folders, *(person.id for person in enrolled(hand_in.course))}
        if Person(hand_in.student).is_anonymous:  # any id on the roster may be this student's own
            others = {WORKED_ID}
        taken = {plain(each) for each in others} - {plain(hand_in.student), ""}
        for given in (each for each in result.student_ids if plain(each) in taken):
            reason = "The notebook answers the cases of another student, or of the worked example."
            return Hold(started, f"STUDENT_ID = {given[:100]!r}", reason)
    return None


def declared_id(notebook: Notebook) -> str | None:
    """The last text given to STUDENT_ID, from which the diagnosis lesson draws a student's cases."""
    found = None
    for node in (node for source in _code(notebook) if "STUDENT_ID" in source for node in _parse(source)):
        match node:
            case ast.Assign([ast.Name("STUDENT_ID")], value) | ast.AnnAssign(
                ast.Name("STUDENT_ID"), _, value
            ) if value:
                given = value.value if isinstance(value, ast.Constant) else ast.unparse(value)
                found = None if given is ... else str(given).strip() or None
    return found


@cache
def _published(lesson: str) -> dict[str, frozenset[str]]:
    found = {}
    for cell in cells(lesson):
        if name := cell.exercise or cell.step:
            starter = regions.starter(cell.source)
            if _size(cell.worked) - _size(starter) >= DISTINCTIVE and "sheet" not in cell.tags:
                found[name] = _shapes(cell.worked) - _shapes(starter)
    return found


def _own_statements(notebook: Notebook, lesson: str) -> dict[str, str]:
    """The shapes in the answer cells that the published lesson does not have, each with its exercise."""
    return {
        shape: str(grading(cell).get("grade_id")).partition("-")[2]
        for cell in notebook["cells"]
        if cell["cell_type"] == "code" and grading(cell).get("solution")
        for shape in _simple_shapes(cell["source"])
        if shape not in _published_statements(lesson)
    }


@cache
def _published_statements(lesson: str) -> frozenset[str]:
    return frozenset(shape for cell in cells(lesson) for shape in _simple_shapes(cell.source))


@lru_cache(maxsize=2048)
def _simple_shapes(source: str) -> tuple[str, ...]:
    """Of the statements that hold no others, so that moving or adding some hides nothing."""
    nodes = (node for statement in _parse(source) for node in ast.walk(statement))
    return tuple(_shape(node) for node in nodes if isinstance(node, ast.stmt) and not hasattr(node, "body"))


def _code(notebook: Notebook) -> Iterator[str]:
    return (cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code")


def _parse(source: str) -> list[ast.stmt]:
    python = "\n".join(line for line in source.split("\n") if not line.startswith(("%", "!")))
    try:
        return ast.parse(python).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def _size(source: str) -> int:
    return sum(1 for statement in _parse(source) for _ in ast.walk(statement))


@lru_cache(maxsize=2048)  # most cells are the same in every hand-in
def _shapes(source: str) -> frozenset[str]:
    return frozenset(map(_shape, _parse(source)))


def _shape(statement: ast.stmt) -> str:
    """The statement with its names numbered in order of appearance, and without docstrings."""
    numbers: dict[str, int] = {}
    parts: list[object] = []
    waiting: list[ast.AST] = [statement]
    while waiting:
        match node := waiting.pop():
            case ast.Expr(ast.Constant()):
                continue
            case ast.Name(name) | ast.arg(name):
                parts.append(numbers.setdefault(name, len(numbers)))
            case ast.Constant(str(text)) | ast.Attribute(attr=text):
                parts.append(text)
        parts.append(type(node).__name__)
        waiting.extend(ast.iter_child_nodes(node))
    return repr(parts)
