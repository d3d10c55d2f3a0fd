"""A decision in the learner's terms."""

from hubspoke.offline.library.data import data_beside
from hubspoke.offline.model.decisions import Decision
from hubspoke.offline.model.reading import SOURCE_WISHES

WORDS = data_beside(__file__, "explanations")


def taken_as(decision: Decision, value: str = "") -> str:
    """What the words were taken to be, or what they would be with another `value`."""
    value = value or decision.value
    if decision.about == "wish":
        wish = _wish(decision)
        return f"{'not ' * (value == 'no')}asking for {WORDS['wishes'].get(wish, [wish])[0]}"
    general = WORDS["kinds"][decision.about][0].format(value=value.replace("!", "not "))
    return str(WORDS["values"].get(decision.about, {}).get(value, general))


def plainer_way(decision: Decision) -> str:
    if decision.about == "wish" and decision.value in SOURCE_WISHES:  # it may be a colleague's type of source
        return "Name only this subagent's own type of source in its prompt."
    if decision.about == "wish" and (known := WORDS["wishes"].get(_wish(decision))):
        return f'Say it in a sentence of its own. This one works: "{known[1]}"'
    return str(WORDS["kinds"][decision.about][1])


def _wish(decision: Decision) -> str:
    return decision.runner_up if decision.value == "no" else decision.value
