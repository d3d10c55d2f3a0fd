"""The practice exam: its papers, how an answer is marked, and the results."""

from collections.abc import Mapping
from dataclasses import dataclass

from hubspoke.course.outline import objectives
from hubspoke.lab.questions.bank import Question, questions
from hubspoke.lab.questions.sheet import Blank
from hubspoke.lab.views.view import note_view, page

EXAM = "11_practice_exam"
PAPERS = 6
PAPER_LENGTH = 8
PASS_MARK = 6


@dataclass(frozen=True)
class Answered:
    number: int
    question: Question
    chosen: tuple[str, ...]

    @property
    def right(self) -> bool:
        """A multiple response earns nothing unless it is exactly right."""
        return self.chosen == self.question.key


def paper(number: int) -> dict[int, Question]:
    """A paper's questions, by their numbers in the whole exam."""
    if number not in range(1, PAPERS + 1):
        raise ValueError(f"The papers are numbered 1 to {PAPERS}, so there is no paper {number!r}.")
    start = (number - 1) * PAPER_LENGTH
    return dict(enumerate(questions(EXAM)[start : start + PAPER_LENGTH], start + 1))


def exam_paper(number: int) -> list[Blank]:
    """One paper, for `answer_sheet`."""
    return [question.blank(n) for n, question in paper(number).items()]


def marked(asked: Mapping[int, Question], answers: Mapping[object, object]) -> list[Answered]:
    given = {str(number).strip(): answer for number, answer in answers.items()}  # 3 or "3"
    return [Answered(n, q, q.blank(n).read(given.get(str(n)))) for n, q in asked.items()]


def show_results(*papers: object) -> None:
    """Show the score for each objective, weakest first. Only answered questions are explained."""
    bank = dict(enumerate(questions(EXAM), 1))
    answers = {n: a for paper in papers if isinstance(paper, Mapping) for n, a in paper.items()}
    answered = [each for each in marked(bank, answers) if each.chosen]
    if not answered:
        note_view("Not started: answer some questions above, then run this cell again.").show()
        return
    scores = [
        (objective, sum(each.right for each in theirs), theirs)
        for objective in objectives().values()
        if (theirs := [each for each in answered if each.question.objective == objective.id])
    ]
    scores.sort(key=lambda score: score[1] / len(score[2]))
    right, left = sum(each.right for each in answered), len(bank) - len(answered)
    summary = f"{right} of {len(answered)} right ({right / len(answered):.0%})"
    summary += f", with {left} still to answer" if left else ""
    lines = [summary, *(f"  {n} of {len(theirs)}  {o.title} ({o.lesson})" for o, n, theirs in scores)]
    page("results.html", "\n".join(lines), summary=summary, scores=scores, answered=answered).show()
