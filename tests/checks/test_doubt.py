"""A learner is not blamed for the offline model's misreading, and is given no marks for it either."""

import json

import pytest

from hubspoke.checks.verdicts import verdicts
from hubspoke.course.progress import MAY_HAVE_MISREAD
from hubspoke.lab import HUB_MODEL
from hubspoke.offline.model.decisions import Decider
from hubspoke.offline.model.explanations import WORDS
from hubspoke.offline.model.read.orders import PRIORS, asks_for
from hubspoke.offline.model.read.passage import Scored, passage_of
from hubspoke.offline.scenario import Scenario
from one_mistake import assert_fails_once, named
from plain_coordinator import Plain, text_of

ODD = "Mind the zorblat corners."


def planner(words, parse=json.loads):
    def plan_subtopics(topic, client):
        messages = [
            {"role": "user", "content": f"List subtopics of {topic}, covering its full breadth.\n{words}"}
        ]
        return parse(
            text_of(
                client.messages.create(
                    model=HUB_MODEL, max_tokens=2000, system="You are the coordinator.", messages=messages
                )
            )
        )

    return plan_subtopics


@pytest.fixture
def nearly_edges(monkeypatch):
    """One odd sentence just fails to ask for emerging areas, however the weights are retrained."""
    scores = Scored.wishes.func

    def wishes(self):
        return scores(self) | ({"edges": -3 - PRIORS["edges"]} if "zorblat" in self.key else {})

    monkeypatch.setattr(Scored, "wishes", property(wishes))


def test_a_failure_that_the_runner_up_clears_is_blocked_and_names_the_words(nearly_edges):
    (verdict,) = verdicts(planner(f"{ODD} Reply with only a JSON array."), "plan-broad")
    assert (verdict.status, verdict.points) == ("blocked", 0)
    assert verdict.message.startswith(MAY_HAVE_MISREAD) and ODD in verdict.message
    assert (
        "Include emerging and disputed areas." in verdict.message
        and "Missing: Nuclear fusion" in verdict.message
    )


def test_the_plainer_way_works():
    assert (
        verdicts(planner("Include emerging and disputed areas. Reply with only a JSON array."), "plan-broad")[
            0
        ].status
        == "passed"
    )


@pytest.mark.parametrize("wish", WORDS["wishes"])
def test_no_plainer_way_is_itself_in_doubt(wish):
    decider = Decider()
    asks_for(wish, passage_of(WORDS["wishes"][wish][1], "user", Scenario().library).sentences, decider)
    assert [decision for decision in decider.made.values() if decision.is_unsure] == []


def test_a_real_mistake_beside_an_unsure_reading_keeps_its_own_message(nearly_edges):
    cut_short = planner(f"{ODD} Reply with only a JSON array.", lambda text: json.loads(text)[:5])
    assert_fails_once(named("plan_subtopics", cut_short), "your code cut the plan short")


def test_a_parser_that_breaks_on_keys_that_had_to_be_made_up_is_not_blamed():
    (verdict,) = verdicts(
        planner("Reply with only JSON, in the usual shape.", lambda text: json.loads(text)["plan"]),
        "plan-broad",
    )
    assert (
        verdict.status == "blocked"
        and "in the usual shape" in verdict.message
        and "output_format" in verdict.message
    )


def test_a_request_that_is_not_understood_blocks_and_does_not_fail():
    class PlansInFrench(Plain):
        def first_plan(self):
            return json.loads(
                self.ask_hub(f"Découpe le sujet en au moins cinq sous-thèmes, dans une liste : {self.topic}")
            )

    def coordinator(topic, client):
        return PlansInFrench()(topic, client)

    found = verdicts(coordinator)
    assert {verdict.status for verdict in found} == {"blocked"}
    assert "did not understand call 2" in found[0].message and "English only" in found[0].message
