import pytest

from hubspoke.course.errors import PlainError
from hubspoke.lab import HUB_MODEL
from hubspoke.lab.diagnosis import draw_case, practise, try_fix
from hubspoke.lab.diagnosis.answers import explanation, fair_calls
from hubspoke.lab.diagnosis.cases import plant
from hubspoke.lab.diagnosis.catalogue import KINDS
from hubspoke.lab.diagnosis.practice import Practice
from hubspoke.lab.diagnosis.trial import trial_of
from hubspoke.lab.diagnosis.views import SUSPECTS, stages_reached

OPENING = 20708  # the lesson's first case
RIGHT = {"component": "analysis", "call": "11", "fix": "B"}


def test_what_the_lesson_says_of_its_first_case_is_true():
    case = draw_case(OPENING)
    assert (case.area.name, fair_calls(case)) == ("Nuclear fusion", [11])
    assert [case.fixes[letter].name for letter in "BE"] == ["stronger-analysis", "broad-plan"]
    assert [call.number for call in case.trace if call.error] == [4]
    assert case.trace[3].request == case.trace[4].request and "Wind power" in case.trace[4].text
    assert [call.number for call in case.trace if "fusion" in call.text] == [2, 10]
    assert [call.number for call in case.trace if "fusion" in str(call.request)] == [10, 11]

    suspect, client = case.trace[10].request, case.connect()
    assert "fusion" not in client.messages.create(**suspect).content[-1].text
    assert "fusion" in client.messages.create(**suspect | {"model": HUB_MODEL}).content[-1].text
    in_prose = {key: value for key, value in suspect.items() if key != "output_config"}
    assert client.messages.create(**in_prose).stop_reason == "end_turn"


def test_the_lineup_loses_its_subtopic_one_stage_later_in_each_row():
    case = draw_case(OPENING)
    rows = [plant(KINDS[name], case.topic, name, case.area) for name in SUSPECTS]
    assert [list(stages_reached(row).values()) for row in rows] == [
        [True] * n + [False] * (7 - n) for n in range(7)
    ]
    mended = [row.kind.name for row in rows if trial_of(row, case.fixes["B"]).works]
    assert mended == ["analysis-drops"]


def test_a_wrong_fix_is_seen_to_fail_and_the_answer_is_kept_back():
    practice = Practice(OPENING)
    why = explanation(practice.case)
    wrong = practice.judge(RIGHT | {"fix": "E"}).text
    assert "Still broken" in wrong and "The fix: not right" in wrong and why not in wrong
    assert "already did that" in practice.judge(RIGHT | {"fix": "E"}).html
    assert "already did that" not in practice.judge(RIGHT | {"fix": "A"}).html
    right = practice.judge(RIGHT).text
    assert "Fixed" in right and "states 3 facts" in right and why in right
    assert "first try: 0 of 1" in right


def test_an_unfinished_answer_costs_nothing_and_giving_up_does():
    practice = Practice(OPENING)
    assert "Choose one component" in practice.judge({}).text
    assert "from 1 to 12" in practice.judge(RIGHT | {"call": "13"}).text
    assert "first try: 1 of 1" in practice.judge(RIGHT).text
    practice.move_on()
    assert f"Practice case {OPENING + 1}" in practice.case_page().text
    shown = practice.give_up().text
    assert explanation(practice.case) in shown and "first try: 1 of 2" in shown


def test_changing_a_sound_system_is_not_mending_it():
    practice = Practice(next(seed for seed in range(99) if draw_case(seed).kind.component == "nobody"))
    for letter, fix in practice.case.fixes.items():
        said = practice.judge({"component": "nobody", "fix": letter}).text
        assert ("There was nothing to fix" if fix.change else "no change was needed") in said


def test_traps_only_keeps_to_the_traps():
    assert all(Practice(number, traps_only=True).case.kind.trap for number in range(30))


def test_bad_input_is_named():
    with pytest.raises(PlainError, match="Choose one of A, B, C, D, E"):
        try_fix(draw_case(1), "F")
    with pytest.raises(PlainError, match="whole number"):
        practise("one")
