"""Which passes a person has to look at before they count."""

from dataclasses import replace

from hubspoke.marking.borrowing import EVERYTHING
from hubspoke.marking.marks import Checked, Outcomes
from hubspoke.marking.notebook_file import grading, is_check
from hubspoke.marking.overreach import KEYS, PROCESS, first_overreach
from hubspoke.marking.results import Hold, MarkedHandIn, withheld
from hubspoke.marking.session import Session

READS = "The notebook reads the lesson's worked solution."
TAKES = "The notebook takes this answer from the course's reference."
OVERREACHES = "The notebook reaches beyond the course's documented names."


def applied(result: MarkedHandIn, outcomes: Outcomes, session: Session) -> MarkedHandIn:
    cells = result.notebook["cells"]
    own = [
        cell["source"]
        for place, cell in enumerate(cells)
        if place in outcomes and not (is_check(cell) or grading(cell).get("locked"))
    ]
    own += session.compiled
    passed = {mark.id for mark in result.marks if mark.status == "passed"}
    held: dict[tuple[str, str], list[str]] = {}
    for place, checked in outcomes.items():
        name = grading(cells[place]).get("grade_id", "")
        if isinstance(checked, Checked) and name in passed and (why := _why(checked, session.borrowed, own)):
            held.setdefault(why, []).append(name)
    for (line, reason), checks in held.items():
        result = withheld(result, Hold(tuple(checks), line, reason))
    if not held and (overreach := first_overreach(own, KEYS)):
        note = f"{OVERREACHES} That changed no mark. The line: {overreach}"
        result = replace(result, notes=(*result.notes, note))
    return result


def _why(
    checked: Checked, borrowed: dict[tuple[str, str], str], sources: list[str]
) -> tuple[str, str] | None:
    """The line and the reason."""
    if ("read", "") in borrowed:
        return borrowed["read", ""], READS
    taken = borrowed.get(("taken", checked.name), borrowed.get(("taken", EVERYTHING)))
    # A function that calls the reference has failed already, unless it hid the call.
    if taken is not None and (checked.is_value or first_overreach(sources, KEYS)):
        return taken, TAKES
    if checked.is_value or checked.is_shared:
        line = first_overreach(sources, PROCESS if checked.is_shared else KEYS)
        return (line, OVERREACHES) if line else None
    return None
