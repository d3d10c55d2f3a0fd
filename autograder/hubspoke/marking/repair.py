"""Putting the course's own graded cells back into a hand-in, whatever was done to them."""

import copy
import re
from collections.abc import Iterator
from functools import lru_cache

from hubspoke.marking.notebook_file import Cell, Notebook, grading, is_check, new_cell
from hubspoke.notebook_code.statements import names_in

SKIP = "skip-execution"  # the tag that nbclient honours too
FEWEST_WORDS = 20
ONLY_A_CHECK = re.compile(r"""check\((\w+)(?:,["']([\w-]+)["'])?(?:,seed=\d+)?,?\)""")


def repair(notebook: Notebook, master: Notebook) -> Notebook:
    """The hand-in with each of the master's nbgrader cells exactly once, and no other."""
    theirs: list[Cell] = notebook["cells"]
    cells = [
        new_cell(cell["cell_type"], cell["source"], f"cell-{number}") for number, cell in enumerate(theirs, 1)
    ]
    free = set(range(len(theirs)))
    missing: list[Cell] = []
    late: list[Cell] = []
    after: dict[int, Cell] = {}
    for position, own in enumerate(master["cells"]):
        if not grading(own):
            continue
        if grading(own).get("solution"):
            place = _find_answer(theirs, master["cells"], position, free)
            if place is None:
                missing.append(_as(own, ""))
            else:
                cells[place] = _as(own, theirs[place]["source"])
                free.remove(place)
            continue
        copies = [place for place in sorted(free) if _is_copy(theirs[place], own)]
        free -= set(copies)
        for place in copies:
            # An edited copy stays as an ordinary cell, since it may hold part of the answer.
            if _bare(theirs[place]["source"]) == _bare(own["source"]) or _check_call(theirs[place]):
                cells[place] = {}
        if copies and not (is_check(own) and _answer_comes_later(theirs, copies[-1], own, master)):
            after[copies[-1]] = _as(own, own["source"])
        else:
            (late if is_check(own) else missing).append(_as(own, own["source"]))
    ordered = [cell for place in range(len(cells)) for cell in (cells[place], after.get(place)) if cell]
    repaired = [*ordered, *missing, *late]
    metadata = copy.deepcopy(master["metadata"])
    notes = [*_restore_given_cells(repaired, master), *_gather_written_answers(repaired, master)]
    metadata["hubspoke"]["notes"] = notes
    _skip_demonstrations(repaired, master)
    return {"cells": repaired, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def _as(own: Cell, source: str) -> Cell:
    cell_id = own.get("id") or grading(own)["grade_id"]
    return new_cell(own["cell_type"], source, cell_id, copy.deepcopy(own["metadata"]))


@lru_cache(maxsize=256)  # each cell is compared with each of the master's
def _bare(source: str) -> str:
    return re.sub(r"(?m)#.*$|\s", "", source)


def _check_call(cell: Cell) -> tuple[str, ...] | None:
    """The exercise and the check's id, if the cell is one call to `check` and nothing else."""
    source = cell["source"]
    call = ONLY_A_CHECK.fullmatch(_bare(source)) if len(source) < 1000 and "check" in source else None
    return call.groups("") if call else None


def _same_label(cell: Cell, own: Cell) -> bool:
    same_id = bool(cell.get("id")) and cell["id"] == own.get("id")
    return bool(same_id or grading(cell).get("grade_id") == grading(own)["grade_id"])


def _is_copy(cell: Cell, own: Cell) -> bool:
    if _same_label(cell, own) or cell["source"].strip() == own["source"].strip():
        return True
    return is_check(own) and _check_call(own) is not None and _check_call(cell) == _check_call(own)


def _defines(cell: Cell) -> frozenset[str]:
    return names_in(cell["source"]).defines if cell["cell_type"] == "code" else frozenset()


def _find_answer(theirs: list[Cell], master: list[Cell], position: int, free: set[int]) -> int | None:
    """Where the answer is: by its label, else by what it defines, else by the cell before it."""
    own, before = master[position], master[position - 1]["source"].strip()
    name = grading(own)["grade_id"].partition("-")[2]
    wanted = {name} & _defines(own) or _defines(own)
    places = sorted(free)
    for candidates in (
        [place for place in places if _same_label(theirs[place], own)],
        [place for place in places if wanted and wanted <= _defines(theirs[place])],
        [
            place
            for place in places
            if place and theirs[place - 1]["source"].strip() == before
            if theirs[place]["cell_type"] == own["cell_type"] and not _check_call(theirs[place])
        ],
    ):
        written = [place for place in candidates if theirs[place]["source"] != own["source"]]
        if candidates:
            return (written or candidates)[-1]
    return None


def _answer_comes_later(theirs: list[Cell], place: int, check: Cell, master: Notebook) -> bool:
    """True if the check would find only the starter, or nothing, while an answer stands below it."""
    names = set(re.findall(r"\bcheck\(\s*(\w+)", check["source"]))
    starters = {cell["source"].strip() for cell in master["cells"]}
    defining = [at for at, cell in enumerate(theirs) if names & _defines(cell)]
    above = [at for at in defining if at <= place]
    answered = bool(above) and theirs[above[-1]]["source"].strip() not in starters
    return not answered and any(at > place for at in defining)


def _restore_given_cells(cells: list[Cell], master: Notebook) -> Iterator[str]:
    """Put back the course's cells that define what the notebook uses and lacks. The kernel had run them."""
    given, lacking = master["cells"], _lacking(cells)
    for position, own in reversed(list(enumerate(given))):
        if grading(own) or lacking.isdisjoint(_defines(own)):
            continue
        places = (
            at for earlier in given[:position] for at, cell in enumerate(cells) if _is_same(cell, earlier)
        )
        cells.insert(max(places, default=-1) + 1, new_cell("code", own["source"], f"restored-{position}"))
        if "demo" not in own["metadata"].get("tags", []):
            name = min(lacking & _defines(own))
            yield f"The course's cell that defines `{name}` was missing, and was put back."
        lacking = _lacking(cells)


def _lacking(cells: list[Cell]) -> set[str]:
    names = [names_in(cell["source"]) for cell in cells if cell["cell_type"] == "code" and not is_check(cell)]
    return {name for each in names for name in each.uses}.difference(*(each.defines for each in names))


def _is_same(cell: Cell, own: Cell) -> bool:
    return _same_label(cell, own) if grading(own) else cell["source"].strip() == own["source"].strip()


def _gather_written_answers(cells: list[Cell], master: Notebook) -> Iterator[str]:
    """An untouched answer gets 0 without being read. So text that may be the answer is copied into it."""
    given = {"", *(cell["source"].strip() for cell in master["cells"])}
    for place, cell in enumerate(cells):
        label = grading(cell)
        if not (label.get("grade") and label.get("solution") and cell["source"].strip() in given):
            continue
        marked = [at for at, other in enumerate(cells) if grading(other).get("grade") and at != place]
        start = max((at for at in marked if at < place), default=-1)
        end = min((at for at in marked if at > place), default=len(cells))
        own = {at: other for at, other in enumerate(cells) if not grading(other)}
        texts = {at: other["source"] for at, other in own.items() if other["source"].strip() not in given}
        near = [text for at, text in texts.items() if start < at < end and _is_prose(own[at], at > place)]
        if found := near or [text for at, text in texts.items() if _is_prose(own[at], is_expected=False)]:
            cell["source"] = "\n\n".join(found)
            yield f"{label['grade_id']} was not answered in its own cell, so other cells' text was put there."


def _is_prose(cell: Cell, is_expected: bool) -> bool:
    """Below the question any text will do. Elsewhere it has to be long, and in a text cell."""
    words = len(cell["source"].split())
    if cell["cell_type"] != "code":
        return is_expected or words >= FEWEST_WORDS
    return is_expected and words >= FEWEST_WORDS


def _skip_demonstrations(cells: list[Cell], master: Notebook) -> None:
    """Tag the course's unedited demonstrations, but for those whose names the learner went on to use."""
    demos = {cell["source"].strip() for cell in master["cells"] if "demo" in cell["metadata"].get("tags", [])}
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    skipped = [cell for cell in code if cell["source"].strip() in demos and not grading(cell)]
    needed = _lacking([cell for cell in code if cell not in skipped])
    for cell in code:
        if _check_call(cell) and not grading(cell):  # the student's own, which earns nothing
            cell["metadata"]["tags"] = [SKIP]
    for cell in reversed(skipped):
        names = names_in(cell["source"])
        if names.defines & needed:
            needed |= names.uses
        else:
            cell["metadata"]["tags"] = [SKIP]
