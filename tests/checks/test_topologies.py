import json

import anthropic
import nbformat
import pytest

from hubspoke import connect
from hubspoke.checks.verdicts import verdicts
from hubspoke.course import paths
from hubspoke.course.source import cells
from hubspoke.lab.lessons.trial import scorecard
from one_mistake import assert_fails_once, assert_passes, named
from worked import worked

LESSON = "14_topologies"
own = worked(LESSON)


@pytest.mark.parametrize("seed", [0, 1, 7])
@pytest.mark.parametrize("name", ["run_stages", "waves", "second_opinion", "team_size"])
def test_the_worked_answers_pass(name, seed):
    assert_passes(getattr(own, name), seed)


def stages_with(slip):
    def run_stages(task, stages, saved, budget, client):
        text, spent = "", 0
        saved = dict(saved) if slip == "copy" else saved
        for role in stages:
            if role.name in saved and slip != "redo":
                text = text if slip == "forget" else saved[role.name]
                continue
            if spent > budget or (spent == budget and slip != "exact"):
                return None
            try:
                output, tokens = own.run_agent(
                    role, own.hand_over(task, "" if slip == "bare" else text), client
                )
            except anthropic.APIError as error:
                if slip == "escape" or (
                    slip == "overload only" and getattr(error, "status_code", 529) != 529
                ):
                    raise
                if slip == "carry on":
                    continue
                return None
            saved[role.name] = output
            text = text + output if slip == "pile up" else output
            spent = tokens if slip == "last only" else spent + tokens
        return None if slip == "discard" and spent >= budget else text

    return run_stages


def test_a_pipeline_in_another_style_passes():
    assert_passes(stages_with(None))


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ("bare", "was not given the output"),
        ("forget", "was not given the output"),
        ("pile up", "every earlier stage"),
        ("escape", "did not catch the error"),
        ("carry on", "pipeline continued"),
        ("copy", "`saved` should contain"),
        ("redo", "paid for the search again"),
        ("last only", "spent after stage 2"),
        ("exact", "spent after stage 1"),
        ("discard", "lets the last stage start"),
        ("overload only", "BadRequestError escaped"),
    ],
)
def test_pipeline_slips(slip, words):
    assert_fails_once(stages_with(slip), words)


def test_a_pipeline_that_does_nothing_earns_nothing():
    assert {v.points for v in verdicts(named("run_stages", lambda *arguments: None))} == {0}


def waves_with(clash, first_fit=False):
    def waves(jobs):
        plan = []
        for job in jobs:
            busy = [n for n, wave in enumerate(plan) if any(clash(other, job) for other in wave)]
            place = min(set(range(len(plan) + 1)) - set(busy)) if first_fit else max(busy, default=-1) + 1
            if place == len(plan):
                plan.append([])
            plan[place].append(job)
        return [tuple(job.name for job in wave) for wave in plan]

    return waves


def really_clash(a, b):
    return a.writes & b.writes or a.writes & b.reads or a.reads & b.writes


def test_waves_built_another_way_pass():
    assert_passes(waves_with(really_clash))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (waves_with(lambda a, b: False), "Jobs A and B both write"),
        (waves_with(lambda a, b: a.writes & b.writes), "B reads"),
        (waves_with(lambda a, b: a.writes & (b.writes | b.reads)), "B writes"),
        (waves_with(really_clash, first_fit=True), "you run C before B"),
        (waves_with(lambda a, b: (a.reads | a.writes) & (b.reads | b.writes)), "could run in wave 1"),
        (named("waves", lambda jobs: []), "exactly one wave"),
    ],
)
def test_wave_slips(answer, words):
    assert_fails_once(answer, words)


def reviewer_with(prompt, history=False):
    async def second_opinion(topic, conversation, client):
        text = prompt.format(topic=topic, draft=conversation[-1]["content"], all=conversation)
        text += "\nReply with only a JSON array of strings."
        messages = [*(conversation if history else []), {"role": "user", "content": text}]
        reply = await client.messages.create(model=own.SPOKE_MODEL, max_tokens=2000, messages=messages)
        return json.loads(reply.content[-1].text)

    return second_opinion


def test_an_async_reviewer_passes():
    assert_passes(
        reviewer_with("Review this report on {topic}. List the subtopics it is missing.\n\n{draft}")
    )


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (reviewer_with("What is missing from {topic}?", history=True), "the author's assumptions"),
        (reviewer_with("What is missing from {topic}? {all}"), "the author's assumptions"),
        (reviewer_with("List the subtopics of {topic}."), "not sent the whole draft"),
        (reviewer_with("Review this. What is missing?\n{draft}"), "not told the topic"),
        (named("second_opinion", lambda topic, conversation, client: []), "made no request"),
    ],
)
def test_reviewer_slips(answer, words):
    assert_fails_once(answer, words)


def size_with(slip):
    def team_size(trials, rate):
        def cost(t):
            total = t.dollars + rate * (t.minutes + (0 if slip == "rework" else t.rework_minutes))
            return total / (1 if slip == "total" else t.accepted if slip == "zero" else t.accepted or 1e-9)

        for now, then in zip(trials, trials[1:], strict=False):  # noqa: RUF007
            calm = slip == "conflicts" or then.conflicts <= now.conflicts
            if not (calm and cost(then) / cost(now) < (1 if slip == "margin" else 0.9)):
                return now.agents
        return trials[-1].agents

    return team_size


def test_another_form_of_the_rule_passes():
    assert_passes(size_with(None))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (size_with("rework"), "rework takes longer"),
        (size_with("total"), "fewer tasks are accepted"),
        (size_with("zero"), "divides by zero"),
        (size_with("conflicts"), "more conflicts"),
        (size_with("margin"), "less than 10%"),
        (named("team_size", lambda trials, rate: 1), "rule gives 3"),
    ],
)
def test_trial_slips(answer, words):
    assert_fails_once(answer, words)


def test_what_the_lesson_says_of_its_runs_is_true():
    lesson = {}
    for cell in cells(LESSON):
        if cell.source.startswith(("def ", "class ", "from ")):
            exec(cell.source.partition("\nexplore(")[0], lesson)

    def cards(task):
        clients = {shape: connect() for shape in ("single", "pipeline", "parallel", "star")}
        return {shape: scorecard(lesson[shape](task, client), client) for shape, client in clients.items()}

    lookup, broad = cards(own.LOOKUP), cards(own.TOPIC)
    assert {card["facts"] for card in lookup.values()} == {1}
    for measure in ("tokens", "cents", "seconds"):
        assert lookup["single"][measure] == min(card[measure] for card in lookup.values())
    assert {card["facts"] for card in broad.values()} == {broad["single"]["facts"]} != {0}
    quicker = {shape for shape, card in broad.items() if card["seconds"] < broad["single"]["seconds"]}
    assert quicker == {"star", "parallel"}
    assert min(broad, key=lambda shape: broad[shape]["tokens"]) == "single"

    trials = [lesson["trial"](agents) for agents in range(1, 6)]
    assert [trial.accepted for trial in trials] == [6] * 5
    assert trials[4].minutes == pytest.approx(trials[2].minutes, rel=0.05)
    assert [own.team_size(trials, rate) for rate in (0, 0.5, 2)] == [1, 2, 3]
    assert own.team_size([trials[0], lesson["trial"](2, partitioned=False)], 0.5) == 1


def test_the_lessons_overloaded_stage_fails_once_and_then_succeeds():
    notebook = nbformat.read(paths.SOLUTIONS / f"{LESSON}.ipynb", as_version=4)
    printed = "".join(out.get("text", "") for cell in notebook.cells for out in cell.get("outputs", []))
    assert (printed.count("Run 1 failed"), printed.count("Run 2 finished")) == (2, 2)
