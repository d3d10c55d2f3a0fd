"""What a judge raises."""

from collections.abc import Iterable

from hubspoke.course.progress import MAY_HAVE_MISREAD
from hubspoke.offline.trace import Call


class Mistake(Exception):
    """What happened, where, and what to try. Text in backticks is shown as code.

    If a check in `symptom_of` fails too, this one is blocked. Of the checks that fail with the same
    `cause`, the first in the outline reports it and the rest are blocked. One that `is_certain` is plain
    from the requests themselves, so no misreading is looked for behind it.
    """

    def __init__(
        self,
        message: str,
        *,
        advice: str = "",
        at: Call | None = None,
        symptom_of: Iterable[str] = (),
        cause: str = "",
        expected: object = None,
        actual: object = None,
        code: str = "",
        is_certain: bool = False,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.advice = advice
        self.at = at
        self.symptom_of = (symptom_of,) if isinstance(symptom_of, str) else tuple(symptom_of)
        self.cause = cause
        self.expected = expected
        self.actual = actual
        self.code = code  # the learner's own lines, quoted
        self.is_certain = is_certain


class Unattempted(Mistake):
    """There is nothing to judge yet."""


class Doubt(Mistake):
    """The offline model may have misread a prompt, so the answer cannot be judged."""

    def __init__(self, misreading: str, advice: str, at: Call, mistake: Mistake) -> None:
        found = f"If it read you rightly, this is what went wrong: {mistake.message} {mistake.advice}".strip()
        super().__init__(f"{MAY_HAVE_MISREAD} {misreading}\n{found}", advice=advice, at=at, code=mistake.code)


class OurFault(Mistake):
    """The course's code broke, so the answer cannot be judged."""

    def __init__(self, error: BaseException) -> None:
        super().__init__(
            f"The course's own code broke while judging this ({type(error).__name__}: {error}). "
            "That says nothing about your answer.",
            advice="Report this message to your instructor or to the course's maintainers.",
        )
        self.__cause__ = error
