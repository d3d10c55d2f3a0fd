"""Each assertion passes a right coordinator and names the call of a wrong one, with no report to look at."""

import pytest

from capstone.test_wrong_coordinators import result, tool
from hubspoke.lab import SEARCH_TOOL, Scenario, connect, trace_of
from hubspoke.offline.trace import Trace
from hubspoke.testing import assert_bounded_refinement, assert_isolated, assert_no_direct_links
from plain_coordinator import Plain

ENERGY = "renewable energy technologies"
ASSERTIONS = (assert_isolated, assert_no_direct_links, assert_bounded_refinement)
TROUBLED = Scenario(thin=["Wind power"], empty=["Tidal power"], tempted=True)


def trace(coordinator, topic=ENERGY):
    client = connect(TROUBLED)
    coordinator(topic, client)
    return trace_of(client)


class NoGoal(Plain):
    def analyse(self, name, found):
        return self.talk(self.analyst, f"Area: {name}\nSearch results:\n{found}")


class AsksAPeer(Plain):
    def analyse(self, name, found):
        self.subtopic, asking = name, tool("ask_search_agent", "Ask the web search subagent.")
        return self.talk(self.analyst, f"Goal: {self.topic}\nArea: {name}\nResults:\n{found}", tools=[asking])

    def use(self, block):
        is_search = block.name == SEARCH_TOOL["name"]
        return super().use(block) if is_search else result(block, self.search(self.subtopic))


class RedoesEverything(Plain):
    rounds = 2

    def gaps(self, notes):
        return list(notes)


class Persists(Plain):
    rounds = 5


def test_a_right_coordinator_passes_also_from_a_saved_trace(tmp_path):
    made = trace(Plain())
    made.save(tmp_path / "run.jsonl")
    for assertion in ASSERTIONS:
        assertion(made)
        assertion(Trace.load(tmp_path / "run.jsonl"))
    with pytest.raises(AssertionError, match="follow-up 2 on Tidal power, and the limit is 1"):
        assert_bounded_refinement(made, max_follow_ups=1)


@pytest.mark.parametrize(
    ("kind", "assertion", "words"),
    [
        (NoGoal, assert_isolated, r"Call \d+ .* never says what the report is for"),
        (AsksAPeer, assert_no_direct_links, r"In call \d+ .* used `ask_search_agent`"),
        (RedoesEverything, assert_bounded_refinement, r"Solar power had several sources, but call \d+"),
        (Persists, assert_bounded_refinement, r"Call \d+ is follow-up 4 on Tidal power"),
    ],
)
def test_a_mistake_is_named(kind, assertion, words):
    with pytest.raises(AssertionError, match=words):
        assertion(trace(kind()))


@pytest.mark.parametrize("assertion", ASSERTIONS)
def test_nothing_passes_for_want_of_anything_to_judge(assertion):
    with pytest.raises(AssertionError, match="made no request"):
        assertion(Trace())
    with pytest.raises(AssertionError, match="add a topic file"):
        assertion(trace(Plain(), "the history of chess"))
    with pytest.raises(TypeError, match="trace_of"):
        assertion(connect())
