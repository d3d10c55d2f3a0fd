"""Things for a learner to answer, and the form that writes each choice into its cell for a marker."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from hubspoke.course.display import shell
from hubspoke.lab.views.panel import Event, Panel, PanelUpdate
from hubspoke.lab.views.view import page


@dataclass(frozen=True)
class Blank:
    """`options` maps what is saved to what is shown. With no options it is a text box."""

    key: int | str
    prompt: str
    options: Mapping[str, str] = field(default_factory=dict)
    several: bool = False
    context: str = ""  # paragraphs above the prompt
    title: str = ""

    def read(self, answer: object) -> tuple[str, ...]:
        """The values in an answer, however it was typed: "AC", "c, a", "A and C" and ["A", "C"] agree.

        A value that is not on offer is kept as it was typed, so that a caller can say so.
        """
        if answer is None or answer is ...:
            return ()
        several = isinstance(answer, list | tuple | set | frozenset)
        text = ",".join(map(str, answer)) if several else str(answer)  # type: ignore[call-overload]
        if not self.options:
            return (text.strip(),) if text.strip() else ()
        spelling = {value.casefold(): value for value in self.options}
        if all(len(value) == 1 for value in self.options):
            words = re.findall(r"\w", re.sub(r"\band\b", "", text, flags=re.IGNORECASE))
        else:
            words = [text] if text.strip().casefold() in spelling else text.split(",")
        return tuple(sorted({spelling.get(word.strip().casefold(), word.strip()) for word in words} - {""}))

    def __str__(self) -> str:
        options = (f"  {value}. {label}" for value, label in self.options.items())
        return "\n".join(filter(None, (self.title or str(self.key), self.context, self.prompt, *options)))


def answer_sheet(name: str, blanks: Sequence[Blank]) -> None:
    """Show `blanks` under a cell that begins `name = {key: "answer", ...}`.

    A choice changes both that text and the variable, so it counts at once and is saved with the notebook.
    """
    if shell() is None:  # a lesson imported as a module has no cell to write in
        return
    variables = shell().user_ns
    keys = [blank.key for blank in blanks]

    def answers() -> dict[object, object]:
        value = variables.get(name)
        return dict(value) if isinstance(value, Mapping) else dict.fromkeys(keys, "")

    def note(event: Event) -> PanelUpdate:
        # A new dict, so that `check` cannot take it for an answer that it has already judged.
        variables[name] = answers() | {event.changed: event.values[str(event.changed)]}
        return PanelUpdate()

    filled = [(blank, blank.read(answers().get(blank.key))) for blank in blanks]
    Panel(name, keys, "source", note).show(page("sheet.html", "\n\n".join(map(str, blanks)), filled=filled))
