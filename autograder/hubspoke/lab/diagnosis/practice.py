"""Endless practice: a case, a diagnosis, and the chosen fix tried on the spot."""

from collections.abc import Mapping
from typing import Any

from hubspoke.course.errors import PlainError
from hubspoke.lab.diagnosis import answers
from hubspoke.lab.diagnosis.cases import draw_case
from hubspoke.lab.diagnosis.catalogue import COMPONENTS, TRAPS
from hubspoke.lab.diagnosis.trial import trial_of
from hubspoke.lab.diagnosis.views import case_view, trial_view
from hubspoke.lab.views.panel import Event, Panel, PanelUpdate
from hubspoke.lab.views.view import View, note_view, page

PARTS = ("component", "call", "fix")


def practise(start: int = 1, *, traps_only: bool = False) -> None:
    """Show numbered cases, one after another. `traps_only` keeps to the exam's four traps."""
    if not isinstance(start, int):
        raise PlainError(f"A practice case has a whole number, as in practise(42), not {start!r}.")

    def practice_from(kept: Mapping[str, Any]) -> Practice:
        return Practice(kept.get("case", start), traps_only, kept.get("first_tries", {}))

    def react(event: Event) -> PanelUpdate:
        if event.pressed is None:
            return PanelUpdate()
        practice = practice_from(event.values)
        if event.pressed == "next":
            practice.move_on()
            return PanelUpdate(practice.case_page(), {"case": practice.number, **dict.fromkeys(PARTS, "")})
        result = practice.judge(event.values) if event.pressed == "try" else practice.give_up()
        return PanelUpdate(practice.case_page(result), {"first_tries": practice.first_tries})

    panel = Panel(f"{'traps' if traps_only else 'cases'} from {start}", PARTS, "answers", react)
    panel.show(practice_from(panel.kept()).case_page())


class Practice:
    """The case in hand, and the score so far."""

    def __init__(self, number: int, traps_only: bool = False, first_tries: Mapping[str, bool] = {}) -> None:
        self.number = number
        self.first_tries = dict(first_tries)  # by the case's number, as JSON has it
        self._among = TRAPS if traps_only else []
        self.case = draw_case(number, self._among)

    @property
    def score(self) -> str:
        return f"Solved at the first try: {sum(self.first_tries.values())} of {len(self.first_tries)}."

    def move_on(self) -> None:
        self.number += 1
        self.case = draw_case(self.number, self._among)

    def case_page(self, result: View | None = None) -> View:
        evidence = case_view(self.case)
        title = f"{'Trap' if self._among else 'Practice'} case {self.number}"
        return page(
            "practice.html",
            f"{title}\n{evidence.text}",
            title=title,
            evidence=evidence.html,
            blanks=answers.blanks_for(answers.question_on(self.case)),
            result=result.html if result else "",
            score=self.score if self.first_tries else "",
        )

    def judge(self, answer: Mapping[str, object]) -> View:
        case = self.case
        try:
            diagnosis = answers.read_diagnosis(answers.question_on(case), answer)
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
        self.first_tries.setdefault(str(self.number), bool(marks) and all(marks.values()))
        kind, why = self.case.kind, answers.explanation(self.case) if explained else ""
        said = [f"The {part}: {'right' if right else 'not right'}" for part, right in marks.items()]
        return page(
            "diagnosis.html",
            "\n".join(filter(None, [*said, trial.text, why, self.score])),
            marks=marks,
            trial=trial.html,
            why=why,
            who=COMPONENTS[kind.component],
            calls=answers.fair_calls(self.case),
            kind=kind,
        )
