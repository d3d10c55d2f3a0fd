"""Lesson 4: right and wrong answers, and the outcomes that its text describes."""

import asyncio
import json
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from evaluation.batches.earlier_helpers import search
from hubspoke import connect
from hubspoke.checks.reference import reference
from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Findings
from hubspoke.lab.areas import ENERGY, areas_covered
from hubspoke.lab.lessons.narrow_case import solar_and_wind_case
from hubspoke.lab.lessons.overlap import show_overlap
from one_mistake import assert_fails_once, assert_passes, judged
from worked import worked

W = worked("04_partitioning")
WIDE = "Cover its full breadth, emerging and disputed areas included."


def plan_text(topic, client, request, system=W.HUB_PROMPT):
    messages = [{"role": "user", "content": f"Break {topic} into subtopics. {request}"}]
    reply = client.messages.create(model=HUB_MODEL, max_tokens=2000, system=system, messages=messages)
    return reply.content[-1].text


def planner(request, **role):
    return lambda topic, client: json.loads(
        plan_text(topic, client, f"{request} Reply with only a JSON array.", **role)
    )


@pytest.mark.parametrize("seed", [0, 1, 7])
def test_the_worked_answers_pass(seed):
    for name in ("plan_subtopics", "fan_out", "split_by_source", "root_cause"):
        assert_passes(getattr(W, name), seed, exercise=name)


def test_a_plan_in_bare_json_passes():
    assert_passes(planner(WIDE), exercise="plan_subtopics")


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (planner(""), "lists only the obvious"),
        (planner(WIDE, system="You are a helpful assistant."), "Send `HUB_PROMPT`"),
        (planner("Cover its full breadth."), "well-known areas are all there"),
        (planner(f"{WIDE} Remember fusion if it is relevant."), "written into"),
        (lambda t, c: ["Solar", "Wind", "Geothermal", "Tidal", "Biomass", "Fusion"], "written into"),
        (lambda t, c: [], "made no request"),
        (lambda t, c: W.plan_subtopics(t, c)[:5], "cut the plan short"),
        (lambda t, c: W.plan_subtopics(t, c) + planner("")(t, c), "overlap"),
        (lambda t, c: [*W.plan_subtopics(t, c)[:4], "Other"], "too general"),
        (lambda t, c: [", ".join(W.plan_subtopics(t, c))], "several subtopics in one"),
        (lambda t, c: [f"{name}: {WIDE} {WIDE}" for name in W.plan_subtopics(t, c)], "not a short name"),
        (lambda t, c: json.loads(plan_text(t, c, f"{WIDE} Use a JSON array.")), "could not parse"),
        (lambda t, c: plan_text(t, c, f"{WIDE} Use a JSON array.").splitlines(), "formatting from the reply"),
    ],
)
def test_wrong_plans(answer, message):
    assert_fails_once(answer, message, exercise="plan_subtopics")


def test_an_async_fan_out_passes():
    async def fan_out(goal, subtopics, client):
        async def one(subtopic):
            reply = await client.messages.parse(
                model=SPOKE_MODEL,
                max_tokens=4000,
                messages=[{"role": "user", "content": f"For a report on {goal}, research {subtopic}."}],
                tools=[WEB_SEARCH],
                output_format=Findings,
            )
            return subtopic, reply.parsed_output.findings

        return dict(await asyncio.gather(*map(one, subtopics)))

    assert_passes(fan_out, exercise="fan_out")


@pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")
def test_an_async_fan_out_that_calls_the_plain_gather_is_told_why_it_cannot():
    async def fan_out(goal, subtopics, client):
        found = await asyncio.gather(*(asyncio.to_thread(W.gather, goal, name, client) for name in subtopics))
        return dict(zip(subtopics, found, strict=True))

    assert_fails_once(fan_out, "keep your function a plain `def`", exercise="fan_out")


def test_making_the_reference_draws_no_answer_sheet(monkeypatch):
    drawn = []
    monkeypatch.setattr("hubspoke.lab.answer_sheet", lambda name, blanks: drawn.append(name))
    monkeypatch.setitem(sys.modules, reference("04_partitioning").__name__, reference("04_partitioning"))
    assert reference.__wrapped__("04_partitioning").root_cause and drawn == []
    worked("04_partitioning")
    assert drawn == ["root_cause"]


def waits_for_each(goal, subtopics, client):
    with ThreadPoolExecutor() as pool:
        return {s: pool.submit(W.gather, goal, s, client).result() for s in subtopics}


def same_brief_for_all(goal, subtopics, client):
    with ThreadPoolExecutor() as pool:
        found = pool.map(lambda _: W.gather(goal, ", ".join(subtopics), client), subtopics)
    return dict(zip(subtopics, found, strict=True))


def twice(goal, subtopics, client):
    W.gather(goal, subtopics[0], client)
    return W.fan_out(goal, subtopics, client)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda g, s, c: {name: W.gather(g, name, c) for name in s}, "No two search subagents"),
        (waits_for_each, "No two search subagents"),
        (same_brief_for_all, "subtopics at once"),
        (twice, "paid twice"),
        (lambda g, s, c: W.fan_out(g, s[:4], c), "no subagent was assigned"),
        (lambda g, s, c: W.fan_out("", s, c), "never told the goal"),
        (lambda g, s, c: W.fan_out(g, [name.title() for name in s], c), "keys that you returned"),
        (lambda g, s, c: dict(zip(s[::-1], W.fan_out(g, s, c).values(), strict=True)), "another key"),
        (lambda g, s, c: {name: [] for name in s}, "No search subagent was started"),
    ],
)
def test_wrong_fan_outs(answer, message):
    assert_fails_once(answer, message, exercise="fan_out")


def splitter(news, papers):
    def split(goal, subtopic, client):
        briefs = {"news": news, "papers": papers}
        return {key: search(f"Goal: {goal}\nResearch {subtopic}.\n{b}", client) for key, b in briefs.items()}

    return split


def test_sources_given_as_labels_pass():
    assert_passes(splitter("Source type: news", "Source type: papers"), exercise="split_by_source")


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (splitter("", ""), "not limited to one type"),
        (splitter("Prefer news.", "Prefer papers."), "not limited to one type"),
        (splitter("Use only news.", "Use only news."), "2 search subagents were sent to news"),
        (splitter("Use only papers.", "Use only news."), "another key"),
        (lambda g, s, c: {"news": search(f"Goal: {g}\nUse only news.", c)}, "not told its subtopic"),
    ],
)
def test_wrong_source_slices(answer, message):
    assert_fails_once(answer, message, exercise="split_by_source")


@pytest.mark.parametrize("call", [2, "Call 2"])
def test_a_typed_diagnosis_passes(call):
    assert_passes({"component": "Coordinator", "call": call, "fix": "replan"}, exercise="root_cause")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"component": "search"}, "Each search subagent covered"),
        ({"component": "synthesis"}, "used all that it was given"),
        ({"component": "the model"}, "not a choice"),
        ({"call": "1"}, "nothing had been lost yet"),
        ({"call": "8"}, "had already happened"),
        ({"call": "80"}, "has no call"),
        ({"fix": "queries"}, "More queries"),
        ({"fix": "writer"}, "stronger writer"),
        ({"fix": "agents"}, "More search subagents"),
        ({"fix": ""}, "Not answered yet"),
    ],
)
def test_wrong_diagnoses(change, message):
    assert_fails_once(W.root_cause | change, message, exercise="root_cause")


def test_a_blank_form_is_not_started():
    assert [v.status for v in judged(dict.fromkeys(W.root_cause, ""), exercise="root_cause")] == [
        "not-started"
    ]


def covered(topic, text):
    return [area for area, status in areas_covered(topic, text).items() if status != "missing"]


@pytest.mark.parametrize("fix", [{}, {"tip": "Try many synonyms."}, {"writer": HUB_MODEL}, {"searchers": 3}])
def test_no_fix_after_the_plan_widens_the_report(fix):
    report = W.first_try(W.CREATIVE, connect(), **fix)
    assert covered(W.CREATIVE, report) == ["Digital art", "Graphic design", "Photography"]


def test_a_wider_plan_does():
    assert len(covered(W.CREATIVE, W.first_try(W.CREATIVE, connect(), f"List its subtopics. {WIDE}"))) == 7


def test_the_case_reports_only_solar_and_wind():
    assert covered(ENERGY, solar_and_wind_case()[-1].text) == ["Solar power", "Wind power"]


def test_an_unknown_topic_has_no_answer_key():
    with pytest.raises(ValueError, match="no topic"):
        areas_covered("knitting", "")


def test_the_overlap_map_counts_shared_documents(capsys):
    music, film = (W.gather(W.CREATIVE, name, connect()) for name in ("Music", "Film"))
    show_overlap({"a": music, "b": music, "c $x^$": film, "d": []})
    assert "6 documents, 3 fetched more than once" in capsys.readouterr().out
