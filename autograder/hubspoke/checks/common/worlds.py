"""The topics that answers are tried on, and the scenarios that hold them."""

from typing import Any

from hubspoke.checks import Attempt
from hubspoke.offline.invented import invent_topic
from hubspoke.offline.library.topic import Topic
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.topic_file import built_in_topics

TOPICS_FOR_EACH_SEED = 10


def unseen(attempt: Attempt, number: int) -> Topic:
    """Each scenario has a topic of its own, so that nothing remembered from one run helps in the next."""
    return invent_topic(attempt.seed * TOPICS_FOR_EACH_SEED + number)


def world_of(attempt: Attempt, topic: Topic, *, cut_offs: bool = False, **scenario: Any) -> Scenario:
    """A scenario that holds the topic. By default no reply is cut off."""
    extra = () if topic in built_in_topics() else (topic,)
    return Scenario(seed=attempt.seed, topics=extra, cut_offs=cut_offs, **scenario)


def invented(attempt: Attempt, number: int = 0, **scenario: Any) -> tuple[Topic, Scenario]:
    """A topic that nobody has met, and the world that holds it."""
    topic = unseen(attempt, number)
    return topic, world_of(attempt, topic, **scenario)
