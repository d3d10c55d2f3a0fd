"""A page with no code, such as the revision sheet. JupyterLab would open a Markdown file as raw text."""

import re
from pathlib import Path

from nbformat import NotebookNode, from_dict

from hubspoke.authoring.notebooks import KERNEL, LANGUAGE


def page_notebook(source: Path) -> NotebookNode:
    """One cell for each section of a Markdown file."""
    sections = re.split(r"\n+(?=##+ )", source.read_text(encoding="utf-8-sig").strip())
    cells: list[dict[str, object]] = [
        {"cell_type": "markdown", "id": f"section-{number}", "metadata": {}, "source": text}
        for number, text in enumerate(sections)
    ]
    metadata = {"kernelspec": KERNEL, "language_info": LANGUAGE}
    notebook: NotebookNode = from_dict(
        {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    )
    return notebook
