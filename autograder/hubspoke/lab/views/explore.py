"""A widget that is a question and a plain function."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any
from zlib import crc32

from hubspoke import NotStarted
from hubspoke.lab.views.controls import control_for
from hubspoke.lab.views.panel import Panel, PanelUpdate
from hubspoke.lab.views.table import note_view
from hubspoke.lab.views.view import View, page

NOT_STARTED = "Not started: this needs an exercise above. Do it, then run this cell again."


def explore(question: str, function: Callable[..., object], /, **controls: Any) -> None:
    """Ask a question, and call `function` afresh whenever one of its controls is moved.

    A control is `(low, high)` or `(low, high, step)` for a slider, a list for a menu, a bool for a
    tick box or a string for a text box. Sliders and menus start at the function's own default.
    Whatever the function shows, prints or returns appears under the controls.
    """
    defaults = {name: each.default for name, each in inspect.signature(function).parameters.items()}
    inputs = [control_for(name, given, defaults.get(name)) for name, given in controls.items()]

    def drawn(kept: Mapping[str, str]) -> View:
        settings = [(each, kept.get(each.name, each.start)) for each in inputs]
        arguments = {each.name: each.value(setting) for each, setting in settings}
        shown_for = ", ".join(f"{each.label} = {arguments[each.name]}" for each in inputs)
        try:
            result = _outcome(function, arguments)
        except Exception as error:
            if not kept or isinstance(error, NotStarted):
                raise
            # With no controls on show, the learner could not leave a setting that fails.
            result = note_view(f"With these settings: {type(error).__name__}: {error}")
        values = {"question": question, "settings": settings, "shown_for": shown_for, "result": result.html}
        return page("explore.html", f"{question}\n({shown_for})\n{result.text}", **values)

    # Editing a control changes the name, so a setting that it no longer offers is left behind.
    offered = [(each.name, each.start, list(each.choices), each.scale) for each in inputs]
    name = f"{question} {crc32(ascii(offered).encode()):08x}"
    panel = Panel(name, list(controls), "settings", lambda event: PanelUpdate(drawn(event.values)))
    try:
        panel.show(drawn(panel.kept()))
    except NotStarted:
        note_view(NOT_STARTED).show()


def _outcome(function: Callable[..., object], arguments: dict[str, Any]) -> View:
    from IPython.display import display
    from IPython.utils.capture import capture_output

    with capture_output(stderr=False) as captured:
        value = function(**arguments)
        if isinstance(value, str):
            print(value)
        elif value is not None:
            display(value)
    views = [_plain(captured.stdout.rstrip())] if captured.stdout.strip() else []
    for output in captured.outputs:
        text = output.data.get("text/markdown", output.data["text/plain"])
        views.append(View(output.data["text/html"], text) if "text/html" in output.data else _plain(text))
    return View("".join(view.html for view in views), "\n".join(view.text for view in views))


def _plain(text: str) -> View:
    return page("text.html", text, text=text, title="")
