"""Lesson 5: right and wrong answers, and the outcomes that its text describes."""

from typing import Literal

import pytest
from pydantic import BaseModel

from hubspoke import connect
from hubspoke.lab import HUB_MODEL, Findings, Scenario
from one_mistake import assert_fails_once, assert_passes
from worked import worked

W = worked("05_coverage")


@pytest.mark.parametrize("seed", [0, 1, 7])
@pytest.mark.parametrize("name", ["aggregate", "rate", "judge_coverage"])
def test_the_worked_answers_pass(name, seed):
    assert_passes(getattr(W, name), seed, exercise=name)


def merger(key=lambda f: f.model_dump_json(), tidy=lambda name: name.strip().lower()):
    def aggregate(batches):
        groups = {}
        for name, found in batches:
            groups.setdefault(tidy(name), (name, {}))[1].update({key(f): f for f in found})
        return {name: list(found.values()) for name, found in groups.values()}

    return aggregate


def test_merging_by_key_passes():
    assert_passes(merger(), exercise="aggregate")


def undated(batches):
    return {
        n: [f.model_copy(update={"date": ""}) for f in found] for n, found in W.aggregate(batches).items()
    }


def one_seen_set(batches):
    merged, seen = merger()(batches), []
    for name, findings in merged.items():
        merged[name] = [finding for finding in findings if finding not in seen]
        seen += findings
    return merged


def repeats(batches):
    return {name: found * 2 for name, found in W.aggregate(batches).items()}


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda batches: dict(batches), "only one figure is left"),
        (lambda batches: {}, "did not come out"),
        (merger(key=lambda f: f.claim), "that source is gone"),
        (merger(key=lambda f: (f.claim, f.source_url)), "one date is gone"),
        (merger(key=lambda f: f.source_url), "came from one document"),
        (undated, "without its source or its date"),
        (lambda batches: {n: f for n, f in W.aggregate(batches).items() if f}, "has vanished"),
        (merger(tidy=str), "became two subtopics"),
        (lambda batches: {n.lower(): f for n, f in W.aggregate(batches).items()}, "first spelling"),
        (repeats, "3 different findings"),
        (one_seen_set, "the second has lost it"),
    ],
)
def test_wrong_aggregates(answer, message):
    assert_fails_once(answer, message, exercise="aggregate")


def by_count(count):
    return ("missing", "partial", "well-covered")[min(count, 2)]


def test_rating_by_index_passes():
    assert_passes(lambda found: by_count(len({f.source_url for f in found} - {""})), exercise="rate")


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda found: "well-covered", "An empty list"),
        (lambda found: "well-covered" if found else "missing", 'Without "partial"'),
        (lambda found: "well-covered" if len(found) > 1 else "missing", 'Without "partial"'),
        (lambda found: by_count(len(found)), "Two claims from one document"),
        (lambda found: by_count(len({f.source_url for f in found})), "No sources were found"),
        (lambda found: W.rate(found).replace("-", "_"), "not a status"),
    ],
)
def test_wrong_ratings(answer, message):
    assert_fails_once(answer, message, exercise="rate")


class Entry(BaseModel):
    subtopic: str
    status: Literal["well-covered", "partial", "missing"]


class Review(BaseModel):
    coverage: list[Entry]


def reviewer(request):
    def judge_coverage(topic, findings, client):
        evidence = "\n".join(f"{n}: {Findings(findings=f).model_dump_json()}" for n, f in findings.items())
        prompt = f"<findings>\n{evidence}\n</findings>\n{request.format(topic)}"
        messages = [{"role": "user", "content": prompt}]
        reply = client.messages.parse(
            model=HUB_MODEL, max_tokens=4000, messages=messages, output_format=Review
        )
        return {entry.subtopic: entry.status for entry in reply.parsed_output.coverage}

    return judge_coverage


def test_judging_by_the_model_alone_passes():
    request = (
        "Review coverage of {}. Rate each subtopic, and add any area of the topic that nobody was assigned."
    )
    assert_passes(reviewer(request), exercise="judge_coverage")


def test_a_wrong_rate_is_not_marked_down_twice():
    def judge_coverage(topic, findings, client, rate=lambda found: "well-covered"):
        return W.judge_coverage(topic, findings, client, rate)

    assert_passes(judge_coverage, exercise="judge_coverage")


async def rate_later(found):
    return W.rate(found)


@pytest.mark.parametrize("own", [lambda found: "well-covered", rate_later], ids=["wrong", "async"])
def test_an_async_review_gets_the_worked_rate_unless_it_awaits_its_own(own):
    async def judge_coverage(topic, findings, client, rate=own):
        prompt = f"Topic: {topic}\nResearched: {list(findings)}\nWhich areas are missing, disputed ones too?"
        messages = [{"role": "user", "content": prompt}]
        reply = await client.messages.parse(
            model=HUB_MODEL, max_tokens=2000, messages=messages, output_format=W.Omissions
        )
        statuses = {name: await rate(f) if own is rate_later else rate(f) for name, f in findings.items()}
        return dict.fromkeys(reply.parsed_output.missing_areas, "missing") | statuses

    assert_passes(judge_coverage, exercise="judge_coverage")


def rated(findings):
    return {name: W.rate(found) for name, found in findings.items()}


def every_area_by_name(topic, findings, client):
    return dict.fromkeys(worked("04_partitioning").plan_subtopics(topic, client), "missing") | rated(findings)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda t, f, c: rated(f), "compared the findings only with the plan"),
        (lambda t, f, c: {}, "compared the findings only with the plan"),
        (reviewer("Rate each planned subtopic."), "never told the topic"),
        (reviewer("Topic: {}\nRate only the planned subtopics."), "did not look beyond the plan"),
        (
            lambda t, f, c: {n: s for n, s in W.judge_coverage(t, f, c).items() if n in f},
            "your code left it out",
        ),
        (lambda t, f, c: W.judge_coverage(t, f, c) | {"Nuclear fusion": "missing"}, "written into"),
        (lambda t, f, c: W.judge_coverage(t, f, c) | dict.fromkeys(f, "well-covered"), "only a heading"),
        (lambda t, f, c: W.judge_coverage(t, f, c, lambda x: by_count(2 * len(x))), "has one source"),
        (lambda t, f, c: W.judge_coverage(t, f, c, lambda x: by_count(len(x))), "nothing found"),
        (lambda t, f, c: {n.title(): s for n, s in W.judge_coverage(t, f, c).items()}, "could not match"),
        (every_area_by_name, "listed twice"),
    ],
)
def test_wrong_reviews(answer, message):
    assert_fails_once(answer, message, exercise="judge_coverage")


def test_the_naive_score_counts_an_apology():
    replies = W.search_each(["Tidal power"], connect(Scenario(empty=["Tidal power"])))
    assert "No sources" in replies["Tidal power"]
    assert W.naive_coverage(replies) == {"Tidal power": "well-covered"}


def test_a_follow_up_mends_depth_and_not_scope():
    client = connect(Scenario(thin=["Wind power"]))
    findings = W.fan_out(W.ENERGY, ["Solar power", "Wind power"], client)
    before = W.judge_coverage(W.ENERGY, findings, client)
    findings["Wind power"] += W.gather(
        W.ENERGY, "Wind power", client, findings["Wind power"], "Only one source."
    )
    assert (before["Wind power"], before["Nuclear fusion"]) == ("partial", "missing")
    assert W.judge_coverage(W.ENERGY, findings, client) == before | {"Wind power": "well-covered"}
