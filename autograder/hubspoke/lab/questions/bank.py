"""The question files, and the unmarked questions at the end of a lesson."""

import datetime
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path
from typing import Literal, Self

import yaml
from pydantic import BaseModel, ConfigDict, Field, model_validator

from hubspoke.course import paths
from hubspoke.course.outline import objectives
from hubspoke.decoding import yaml_in
from hubspoke.lab.questions.sheet import Blank
from hubspoke.lab.views.panel import Panel
from hubspoke.lab.views.view import page

_HOW_MANY = {2: "two", 3: "three", 4: "four", 5: "five"}


class _Entry(BaseModel):
    # Built on first use, because a lesson imports `ask` long before it asks anything.
    model_config = ConfigDict(
        frozen=True, extra="forbid", str_strip_whitespace=True, str_min_length=1, defer_build=True
    )


class Option(_Entry):
    text: str
    why: str
    right: bool = False


class Note(_Entry):
    """Where today's product differs from the exam's answer."""

    date: datetime.date
    text: str


class Question(_Entry):
    id: str
    objective: str
    lesson: str
    scenario: str
    question: str
    options: tuple[Option, ...] = Field(min_length=3, max_length=6)
    note: Note | None = None

    @model_validator(mode="after")
    def _can_be_marked(self) -> Self:
        if not 0 < sum(option.right for option in self.options) < len(self.options):
            raise ValueError(f"{self.id} needs at least one right option and one wrong one")
        if self.objective not in objectives():
            raise ValueError(f"{self.id}: the objective must be one of {', '.join(objectives())}")
        return self

    @cached_property
    def lettered(self) -> dict[str, Option]:
        """The options as they are shown. Their order follows from the id, never from the author."""
        places = sorted(range(len(self.options)), key=lambda n: sha256(f"{self.id}/{n}".encode()).digest())
        return {"ABCDEF"[place]: self.options[n] for place, n in enumerate(places)}

    @property
    def key(self) -> tuple[str, ...]:
        return tuple(letter for letter, option in self.lettered.items() if option.right)

    def blank(self, number: int) -> Blank:
        several = len(self.key) > 1
        prompt = f"{self.question} Choose {_HOW_MANY[len(self.key)]}." if several else self.question
        options = {letter: option.text for letter, option in self.lettered.items()}
        return Blank(number, prompt, options, several, self.scenario, f"Question {number}")


class _QuestionFile(_Entry):
    format: Literal[1]
    questions: tuple[Question, ...] = Field(min_length=1)


@cache
def questions(name: str) -> tuple[Question, ...]:
    """The questions of one lesson, such as "02_isolation"."""
    names = paths.lesson_files("questions.yaml")
    if name not in names:
        raise ValueError(f"There are no questions for {name!r}. There are some for: {', '.join(names)}.")
    return load_questions(names[name])


def load_questions(path: Path) -> tuple[Question, ...]:
    try:
        return _QuestionFile.model_validate(yaml_in(path, typed=True)).questions
    except (ValueError, yaml.YAMLError) as error:
        raise ValueError(f"{path} is not a question file: {error}") from None


def ask(lesson: str, *ids: str) -> None:
    """Show a lesson's questions, or only those with the given ids."""
    bank = questions(lesson)
    if unknown := set(ids) - {question.id for question in bank}:
        raise ValueError(
            f"{lesson} has no question {min(unknown)!r}. It has: {', '.join(q.id for q in bank)}."
        )
    asked = [(q, q.blank(number)) for number, q in enumerate(bank, 1) if not ids or q.id in ids]
    view = page("ask.html", "\n\n".join(str(blank) for _, blank in asked), asked=asked)
    Panel(lesson, [question.id for question, _ in asked], "answers").show(view)
