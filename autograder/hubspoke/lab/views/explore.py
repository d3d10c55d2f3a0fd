"""A widget that is a question and a plain function."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal
from zlib import crc32

from hubspoke import NotStarted
from hubspoke.lab.views.panel import Panel, PanelUpdate
from hubspoke.lab.views.table import text_view
from hubspoke.lab.views.view import View, note_view, page

NOT_STARTED = "Not started: this needs an exercise above. Do it, then run this cell again."


@dataclass(frozen=True)
class Control:
    """Its setting is text, as it is in the browser and in the notebook."""

    name: str
    kind: Literal["checkbox", "text", "select", "range"]
    start: str
    choices: dict[str, Any] = field(default_factory=dict)  # of a tick box or a menu, by setting
    scale: tuple[float, ...] = ()  # a slider's low, high and step

    @property
    def label(self) -> str:
        return self.name.replace("_", " ")

    def value(self, setting: str) -> Any:
        if self.scale:
            return (int if all(isinstance(each, int) for each in self.scale) else float)(setting)
        return self.choices[setting] if self.choices else setting


def control_for(name: str, given: Any, default: object) -> Control:
    match given:
        case bool():
            return Control(name, "checkbox", "yes" if given else "", {"yes": True, "": False})
        case str():
            return Control(name, "text", given)
        case list() if given:
            start = next((choice for choice in given if choice == default), given[0])
            return Control(name, "select", str(start), {str(choice): choice for choice in given})
        case (int() | float() as low, int() | float() as high, *step) if len(step) < 2 and low < high:
            (size,) = step or [1 if isinstance(low + high, int) else 0.1]
            if size > 0:
                wanted = max(default, low) if isinstance(default, int | float) else (low + high) / 2
                steps = min(round((wanted - low) / size), int(round((high - low) / size, 10)))
                return Control(name, "range", str(round(low + steps * size, 10)), scale=(low, high, size))
    raise TypeError(f"{name}={given!r} is no control. Give (low, high), a list, a bool or a string.")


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
    views = [text_view(captured.stdout.rstrip())] if captured.stdout.strip() else []
    for output in captured.outputs:
        text = output.data.get("text/markdown", output.data["text/plain"])
        views.append(View(output.data["text/html"], text) if "text/html" in output.data else text_view(text))
    return View("".join(view.html for view in views), "\n".join(view.text for view in views))
