"""The practice exam's papers, and how an answer is marked."""

from collections.abc import Mapping
from dataclasses import dataclass

from hubspoke.lab.questions.bank import Question, questions
from hubspoke.lab.questions.blank import Blank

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
