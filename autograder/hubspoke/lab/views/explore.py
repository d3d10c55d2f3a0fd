"""A widget that is a question and a plain function."""

import inspect
from collections.abc import Callable
from typing import Any

from hubspoke import NotStarted
from hubspoke.lab.views.table import note_view
from hubspoke.lab.views.view import View, page, show_widget

NOT_STARTED = "Not started: this uses an exercise above. Write it, then run this cell again."


def explore(question: str, function: Callable[..., object], /, **controls: Any) -> None:
    """Ask a question, and call `function` afresh whenever one of its controls is moved.

    A control is `(low, high)` or `(low, high, step)` for a slider, a list for a menu, a bool for a
    tick box or a string for a text box. Sliders and menus start at the function's own default.
    Whatever the function shows, prints or returns appears under the controls.
    """
    import ipywidgets

    inputs = {name: _control(name, control, function) for name, control in controls.items()}

    def outcome() -> View:
        return _outcome(function, {name: control.value for name, control in inputs.items()})

    try:
        first = outcome()
    except NotStarted:
        note_view(NOT_STARTED).show()
        return

    result = ipywidgets.HTML(first.html)

    def redraw(_change: object) -> None:
        try:
            result.value = outcome().html
        except NotStarted:
            result.value = note_view(NOT_STARTED).html
        except Exception as error:  # otherwise it goes to a log that nobody reads
            result.value = note_view(f"With these settings: {type(error).__name__}: {error}").html

    for control in inputs.values():
        control.observe(redraw, "value")
    heading = ipywidgets.HTML(page("explore.html", "", question=question, settings="", result="").html)
    row = ipywidgets.HBox(list(inputs.values()), layout={"flex_flow": "row wrap"})
    for part in (heading, result):
        part.add_class("jp-RenderedHTMLCommon")

    settings = ", ".join(f"{c.description} = {getattr(c, 'label', c.value)}" for c in inputs.values())
    text = f"{question}\n({settings})\n{first.text}"
    still = page("explore.html", text, question=question, settings=settings, result=first.html)
    show_widget(ipywidgets.VBox([heading, row, result]), still)


def _control(name: str, control: Any, function: Callable[..., object]) -> Any:
    from ipywidgets import interactive

    parameter = inspect.signature(function).parameters.get(name)
    default = inspect.Parameter.empty if parameter is None else parameter.default
    widget = interactive.widget_from_abbrev(control, default)
    if widget is None:
        raise TypeError(f"{name}={control!r} is no control. Give (low, high), a list, a bool or a string.")
    widget.description = widget.description or name.replace("_", " ")
    widget.style.description_width = "initial"
    widget.layout.margin = "2px 24px 2px 0"
    widget.layout.width = "360px" if widget.has_trait("readout") else "auto"
    if widget.has_trait("continuous_update"):
        widget.continuous_update = False  # one run for a drag, not one for each pixel
    return widget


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
