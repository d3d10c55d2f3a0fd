"""Adding a test to an assignment that has marks, or removing one. nbgrader alone refuses both."""

import copy
from typing import Any

from nbformat import NotebookNode
from nbgrader.api import Comment, Grade, MissingEntry
from nbgrader.preprocessors import CheckCellMetadata, IncludeHeaderFooter, SaveCells

from hubspoke.classroom.gradebook import all_or_nothing

# For each kind of cell, the rows that every submission has for it.
_ROWS = {"grade": (Grade,), "solution": (Comment,), "task": (Grade, Comment), "source": ()}


def make_room(notebook: NotebookNode, resources: Any, parent: Any) -> None:
    """Give the gradebook the cells that the notebook now has, before nbgrader compares the two."""
    if (matcher := _MatchCells(parent=parent)).enabled:
        notebook = copy.deepcopy(notebook)
        for step in (IncludeHeaderFooter(parent=parent), CheckCellMetadata(parent=parent), matcher):
            notebook, _ = step.preprocess(notebook, resources)


class _MatchCells(SaveCells):  # type: ignore[misc]
    def _create_notebook(self, nb: NotebookNode) -> None:
        with all_or_nothing(self.gradebook):
            try:
                notebook = self.gradebook.find_notebook(self.notebook_id, self.assignment_id)
            except MissingEntry:
                return
            for kind in _ROWS if notebook.submissions else ():
                old = {cell.name: cell for cell in getattr(notebook, f"{kind}_cells")}
                new = getattr(self, f"new_{kind}_cells")
                for name in old.keys() - new.keys():
                    self._remove(old[name], notebook.submissions)
                for name in new.keys() - old.keys():
                    add = getattr(self.gradebook, f"add_{kind}_cell")
                    cell = add(name, self.notebook_id, self.assignment_id, **new[name])
                    for submission in notebook.submissions:
                        self.gradebook.db.add_all(
                            row(cell_id=cell.id, notebook=submission) for row in _ROWS[kind]
                        )
            self.gradebook.db.commit()

    def _remove(self, cell: Any, submissions: list[Any]) -> None:
        rows = [
            row for each in submissions for row in (*each.grades, *each.comments) if row.cell_id == cell.id
        ]
        by_hand = ("manual_score", "extra_credit", "manual_comment")
        if any(getattr(row, field, None) not in (None, "") for row in rows for field in by_hand):
            raise RuntimeError(
                f"The cell {cell.name} has marks or comments made by hand, so it cannot be removed. "
                "Put it back. To make it count for nothing, give it 0 points."
            )
        for each in (*rows, cell):
            self.gradebook.db.delete(each)
