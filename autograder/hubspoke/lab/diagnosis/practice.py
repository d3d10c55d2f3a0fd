"""Endless practice: a case, a diagnosis, and the chosen fix tried on the spot."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from hubspoke.course.errors import PlainError
from hubspoke.lab.diagnosis import answers
from hubspoke.lab.diagnosis.cases import draw_case
from hubspoke.lab.diagnosis.catalogue import COMPONENTS, TRAPS
from hubspoke.lab.diagnosis.origins import explanation, fair_calls
from hubspoke.lab.diagnosis.trial import trial_of
from hubspoke.lab.diagnosis.views import case_view, trial_view
from hubspoke.lab.views.table import note_view
from hubspoke.lab.views.view import View, page, show_widget


def practise(start: int = 1, *, traps_only: bool = False) -> None:
    """Show numbered cases, one after another. `traps_only` keeps to the exam's four traps."""
    if not isinstance(start, int):
        raise PlainError(f"A practice case has a whole number, as in practise(42), not {start!r}.")
    desk = Desk(start, traps_only)
    first = desk.case_page()
    widget = _widget_class()(case=first.html, result="")

    def on_press(_widget: object, message: dict[str, Any], _buffers: object) -> None:
        if message["action"] == "next":
            desk.move_on()
            widget.case, widget.result = desk.case_page().html, ""
        else:
            result = desk.judge(message["answer"]) if message["action"] == "try" else desk.give_up()
            widget.result = result.html

    widget.on_msg(on_press)
    show_widget(widget, page("still_sheet.html", first.text, form=first.html))


class Desk:
    """The case in hand, and the score so far."""

    def __init__(self, number: int, traps_only: bool = False) -> None:
        self.number = number
        self.first_tries: dict[int, bool] = {}
        self._among = TRAPS if traps_only else []
        self.case = draw_case(number, self._among)

    def move_on(self) -> None:
        self.number += 1
        self.case = draw_case(self.number, self._among)

    def case_page(self) -> View:
        dossier = case_view(self.case)
        title = f"{'Trap' if self._among else 'Practice'} case {self.number}"
        filled = [(blank, ()) for blank in answers.blanks_for(self.case)]
        return page(
            "practice.html", f"{title}\n{dossier.text}", title=title, dossier=dossier.html, filled=filled
        )

    def judge(self, answer: Mapping[str, object]) -> View:
        case = self.case
        try:
            diagnosis = answers.read_diagnosis(case, answer)
        except answers.Incomplete as gap:
            return note_view(str(gap))
        trial = trial_of(case, case.fixes[diagnosis.fix])
        marks = {
            "component": answers.names_the_component(case, diagnosis),
            "call": answers.names_the_call(case, diagnosis),
            "fix": trial.works,
        }
        return self._result(marks, trial_view(case, trial), explained=all(marks.values()))

    def give_up(self) -> View:
        trial = trial_of(self.case, next(f for f in self.case.fixes.values() if f.name == self.case.kind.fix))
        return self._result({}, trial_view(self.case, trial), explained=True)

    def _result(self, marks: dict[str, bool], trial: View, *, explained: bool) -> View:
        self.first_tries.setdefault(self.number, bool(marks) and all(marks.values()))
        score = f"Solved at the first try: {sum(self.first_tries.values())} of {len(self.first_tries)}."
        kind, why = self.case.kind, explanation(self.case) if explained else ""
        said = [f"The {part}: {'right' if right else 'not right'}" for part, right in marks.items()]
        return page(
            "diagnosis.html",
            "\n".join(filter(None, [*said, trial.text, why, score])),
            marks=marks,
            trial=trial.html,
            why=why,
            who=COMPONENTS[kind.component],
            calls=fair_calls(self.case),
            kind=kind,
            score=score,
        )


@cache
def _widget_class() -> Any:
    from anywidget import AnyWidget
    from traitlets import Unicode

    class Practice(AnyWidget):
        _esm = Path(__file__).with_name("practice.js").read_text(encoding="utf-8")
        case = Unicode().tag(sync=True)
        result = Unicode().tag(sync=True)

    return Practice
