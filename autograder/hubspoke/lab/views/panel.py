"""Every form and widget is a panel: a page of HTML, and values that are kept in the notebook.

The course's JupyterLab extension draws it from the saved output, keeps its values in the cell, and passes
events to the kernel. It finds its way by class:

    hs-field    holds the inputs of one value, in the order of `fields`
    hs-part     is replaced when the kernel redraws it differently
    hs-notice   says how to wake a panel that the kernel does not know, or what went wrong
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

from hubspoke.course import paths
from hubspoke.course.display import shell
from hubspoke.lab.views.view import View, page

STATIC = paths.PACKAGE / "course" / "jupyter" / "labextensions" / "hubspoke" / "static"
PANEL = "application/vnd.hubspoke.panel+json"
WIDGET = "application/vnd.jupyter.widget-view+json"


@dataclass(frozen=True)
class Event:
    values: Mapping[str, Any]
    changed: int | str | None = None  # the key of a field
    pressed: str | None = None  # the value of a button


@dataclass(frozen=True)
class PanelUpdate:
    view: View | None = None
    keep: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Panel:
    name: str  # the same in every run. For values kept in the source, it is their variable
    fields: Sequence[int | str]
    kept_in: Literal["source", "answers", "settings"]  # the last two are in the cell's metadata
    react: Callable[[Event], PanelUpdate] | None = None

    def kept(self) -> dict[str, Any]:
        """The values in the metadata of the cell that is running, which JupyterLab sends with its code."""
        request = getattr(shell(), "parent_header", None) or {}
        return dict(request.get("metadata", {}).get(f"hubspoke_{self.kept_in}", {}).get(self.name, {}))

    def show(self, view: View) -> None:
        from IPython.display import display

        _SHOWN[self.name] = self
        live = self.react is not None
        spec = {"name": self.name, "fields": list(self.fields), "kept_in": self.kept_in, "live": live}
        bundle: dict[str, Any] = {PANEL: spec, **self._page(view)}
        if live:  # for editors that lack the extension
            widget = _widget_class()(spec=spec, html=bundle["text/html"], values=self.kept())
            widget.on_msg(lambda _widget, event, _buffers: widget.send(self.reply_to(Event(**event))))
            bundle[WIDGET] = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
        display(bundle, raw=True)

    def reply_to(self, event: Event) -> dict[str, Any]:
        if self.react is None or (event.changed is None and event.pressed is None):
            return {}
        try:
            reply = self.react(event)
        except Exception as error:  # otherwise it goes to a log that nobody reads
            return {"error": f"{type(error).__name__}: {error}"}
        return {"keep": reply.keep or None, "page": reply.view and self._page(reply.view)}

    def _page(self, view: View) -> dict[str, str]:
        style = (STATIC / "panel.css").read_text(encoding="utf-8")
        whole = page("panel.html", view.text, body=view.html, style=style, live=self.react is not None)
        return {"text/html": whole.html, "text/plain": whole.text}


_SHOWN: dict[str, Panel] = {}


def respond(message: str) -> object:
    """What the extension calls. It gives None for a panel whose cell has not run in this kernel."""
    from IPython.display import JSON

    sent = json.loads(message)
    panel = _SHOWN.get(sent["name"])
    return panel and JSON(panel.reply_to(Event(**sent["event"])))


@cache
def _widget_class() -> Any:
    from anywidget import AnyWidget
    from traitlets import Dict, Unicode

    class Widget(AnyWidget):
        _esm = (STATIC / "panel.js").read_text(encoding="utf-8")
        spec = Dict().tag(sync=True)
        values = Dict().tag(sync=True)
        html = Unicode().tag(sync=True)

    return Widget
