"""A form that writes each choice into the source of its own cell, where a marker finds it."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from hubspoke.lab.questions.blank import Blank
from hubspoke.lab.views.view import page, show_widget


def answer_sheet(name: str, blanks: Sequence[Blank]) -> None:
    """Show `blanks` under a cell that begins `name = {key: "answer", ...}`.

    A choice changes both that text and the variable, so it counts at once and is saved with the notebook.
    """
    from IPython.core.getipython import get_ipython

    shell = get_ipython()
    if shell is None:  # a lesson imported as a module has no cell to write in
        return
    variables = shell.user_ns
    keys = [blank.key for blank in blanks]

    def answers() -> dict[object, object]:
        value = variables.get(name)
        return dict(value) if isinstance(value, Mapping) else dict.fromkeys(keys, "")

    def note(_widget: object, choice: dict[str, Any], _buffers: object) -> None:
        # A new dict, so that `check` cannot take it for an answer that it has already judged.
        variables[name] = answers() | {choice["key"]: choice["value"]}

    filled = [(blank, blank.read(answers().get(blank.key))) for blank in blanks]
    form = page("sheet.html", "\n\n".join(map(str, blanks)), filled=filled)
    widget = _sheet_class()(name=name, blanks=keys, html=form.html)
    widget.on_msg(note)
    show_widget(widget, page("still_sheet.html", form.text, form=form.html))


@cache
def _sheet_class() -> Any:
    from anywidget import AnyWidget
    from traitlets import List, Unicode

    class Sheet(AnyWidget):
        _esm = Path(__file__).with_name("sheet.js").read_text(encoding="utf-8")
        name = Unicode().tag(sync=True)
        html = Unicode().tag(sync=True)
        blanks: Any = List().tag(sync=True)

    return Sheet
