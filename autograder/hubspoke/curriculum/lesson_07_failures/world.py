"""An invented topic in which given things go wrong."""

from typing import Any

from hubspoke.checks import Attempt
from hubspoke.checks.reference import reference
from hubspoke.offline.api.faults import Fault
from hubspoke.offline.invented import invent_topic
from hubspoke.offline.library.topic import Topic
from hubspoke.offline.scenario import Scenario


def topic_of(attempt: Attempt) -> Topic:
    return invent_topic(attempt.seed)


def world(attempt: Attempt, *faults: Fault, empty: tuple[str, ...] = ()) -> Scenario:
    return Scenario(seed=attempt.seed, topics=(topic_of(attempt),), faults=faults, empty=empty)


def lesson(attempt: Attempt) -> Any:
    """What the notebook gives the learner: `Outcome`, `ALTERNATIVES` and `search_request`."""
    return reference(attempt.exercise.lesson)
