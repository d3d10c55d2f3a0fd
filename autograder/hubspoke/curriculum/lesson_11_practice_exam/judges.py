"""Judges of the practice exam: one for each paper."""

from collections.abc import Iterable, Mapping
from functools import partial

from hubspoke.checks import Attempt, Mistake, Unattempted, judge
from hubspoke.lab.questions.exam import PAPERS, PASS_MARK, Answered, marked, paper


def passes_paper(number: int, attempt: Attempt) -> str:
    asked = paper(number)
    first, last = min(asked), max(asked)
    if not isinstance(attempt.answer, Mapping):
        raise Mistake(
            f"`{attempt.exercise.name}` should be a dict, not {type(attempt.answer).__name__}.",
            advice=f'Give letters by question number, as in `{{{first}: "B", {first + 1}: "AC"}}`.',
        )
    answers = marked(asked, attempt.answer)
    if not any(each.chosen for each in answers):
        if any(attempt.answer.values()):
            raise Mistake(
                f"None of these answers is for this paper, whose questions are {first} to {last}.",
                advice="Use the number that is shown above each question.",
            )
        raise Unattempted(f"This paper is not started. Answer questions {first} to {last} above.")

    right = sum(each.right for each in answers)
    score = " ".join([f"{right} of {len(answers)} right.", *_slips(answers)])
    if right >= PASS_MARK:
        return score
    lessons = sorted({each.question.lesson for each in answers if each.chosen and not each.right})
    revise = f"Look again at {', '.join(lessons)}. The results at the end explain every option."
    raise Mistake(f"{score} A pass is {PASS_MARK}.", advice=revise if lessons else "Answer the rest.")


def _slips(answers: list[Answered]) -> Iterable[str]:
    """What was lost for a reason other than choosing wrongly."""
    if blank := [str(each.number) for each in answers if not each.chosen]:
        yield f"Not answered: {', '.join(blank)}."
    for each in answers:
        letters, wanted = list(each.question.lettered), len(each.question.key)
        if not set(each.chosen) <= set(letters):
            yield f"Question {each.number} takes only the letters A to {letters[-1]}."
        elif each.chosen and len(each.chosen) != wanted:
            yield f"Question {each.number} asks for {wanted}, and you chose {len(each.chosen)}."


for _number in range(1, PAPERS + 1):
    judge(f"paper-{_number}")(partial(passes_paper, _number))
