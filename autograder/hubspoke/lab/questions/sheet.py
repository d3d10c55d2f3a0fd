"""Questions under a cell: unmarked ones, and forms that write each choice into their cell for a marker."""

from collections.abc import Mapping, Sequence

from hubspoke.course.display import shell
from hubspoke.lab.questions.blank import Blank
from hubspoke.lab.views.panel import Event, Panel, PanelUpdate
from hubspoke.lab.views.view import page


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


def ask(lesson: str, *ids: str) -> None:
    """Show a lesson's questions, or only those with the given ids."""
    from hubspoke.lab.questions.bank import questions

    bank = questions(lesson)
    if unknown := set(ids) - {question.id for question in bank}:
        raise ValueError(
            f"{lesson} has no question {min(unknown)!r}. It has: {', '.join(q.id for q in bank)}."
        )
    asked = [(q, q.blank(number)) for number, q in enumerate(bank, 1) if not ids or q.id in ids]
    view = page("ask.html", "\n\n".join(str(blank) for _, blank in asked), asked=asked)
    Panel(lesson, [question.id for question, _ in asked], "answers").show(view)
