"""The practice exam's results, by objective and then question by question."""

from collections.abc import Mapping
from dataclasses import dataclass

from hubspoke.course.outline import Objective, objectives
from hubspoke.lab.questions.bank import questions
from hubspoke.lab.questions.exam import EXAM, Answered, marked
from hubspoke.lab.views.table import note_view
from hubspoke.lab.views.view import page


@dataclass(frozen=True)
class ObjectiveScore:
    objective: Objective
    answered: list[Answered]

    @property
    def missed(self) -> list[int]:
        return [each.number for each in self.answered if not each.right]

    @property
    def right(self) -> int:
        return len(self.answered) - len(self.missed)


def show_results(*papers: object) -> None:
    """Show the score for each objective, weakest first. Only answered questions are explained."""
    bank = dict(enumerate(questions(EXAM), 1))
    answers = {n: a for paper in papers if isinstance(paper, Mapping) for n, a in paper.items()}
    answered = [each for each in marked(bank, answers) if each.chosen]
    if not answered:
        note_view("Not started: answer some questions above, then run this cell again.").show()
        return
    scores = [
        ObjectiveScore(objective, theirs)
        for objective in objectives().values()
        if (theirs := [each for each in answered if each.question.objective == objective.id])
    ]
    scores.sort(key=lambda score: score.right / len(score.answered))
    right, left = sum(score.right for score in scores), len(bank) - len(answered)
    summary = f"{right} of {len(answered)} right ({right / len(answered):.0%})"
    summary += f", with {left} still to answer" if left else ""
    lines = (f"  {s.right} of {len(s.answered)}  {s.objective.title} ({s.objective.lesson})" for s in scores)
    page(
        "results.html", "\n".join([summary, *lines]), summary=summary, scores=scores, answered=answered
    ).show()
