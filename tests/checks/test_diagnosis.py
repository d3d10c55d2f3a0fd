from collections import Counter
from types import SimpleNamespace

import pytest

from hubspoke import check_case
from hubspoke.checks.verdicts import verdicts
from hubspoke.course import display
from hubspoke.course.errors import CheckFailed
from hubspoke.lab.diagnosis.answers import explanation, fair_calls, question_on
from hubspoke.lab.diagnosis.catalogue import COMPONENTS
from hubspoke.lab.diagnosis.graded import CASES, chosen, class_table, graded_case, key_to, packed
from worked import worked

NUMBERS = range(1, CASES + 1)


@pytest.fixture
def mark(monkeypatch):
    def verdict(student, number, answer, seed=0):
        monkeypatch.setattr(display, "shell", lambda: SimpleNamespace(user_ns={"STUDENT_ID": student}))
        return verdicts(answer, f"case-{number}", seed)[0]

    return verdict


def key(student, number):
    case = graded_case(student, number)
    fix = next(letter for letter, fix in case.fixes.items() if fix.name == case.kind.fix)
    return {"component": case.kind.component, "call": (fair_calls(case) or [""])[0], "fix": fix}


def number_of(student, component):
    return next(n for n in NUMBERS if graded_case(student, n).kind.component == component)


@pytest.mark.parametrize("seed", [0, 1, 987654321])
def test_the_worked_answers_pass_whatever_the_seed(mark, seed):
    lesson = worked("10_diagnosis")
    for number in NUMBERS:
        assert mark(lesson.STUDENT_ID, number, getattr(lesson, f"case_{number}"), seed).status == "passed"


@pytest.mark.parametrize(
    ("one", "same"), [("ab123", "  AB123\t"), ("4711", 4711), ("Zoë", "ZOE\u0308\u00a0")]
)
def test_an_id_is_the_same_however_it_is_typed(mark, one, same):
    assert {mark(same, number, key(one, number)).status for number in NUMBERS} == {"passed"}


def test_a_friends_answers_do_not_fit(mark):
    answers = [key("s0", number) for number in NUMBERS]
    marks = [mark(f"s{n}", number, answers[number - 1]).status for n in range(1, 9) for number in NUMBERS]
    assert marks.count("passed") <= 2


def test_in_a_class_only_the_hidden_test_can_tell_right_from_wrong(monkeypatch, capsys):
    table = [[graded_case("ab123", number)] for number in NUMBERS]
    shown = packed([[question_on(case) for case in column] for column in table])
    keys = [[key_to(case) for case in column] for column in table]
    notebook = SimpleNamespace(user_ns={"STUDENT_ID": "zed", "CLASS_CASES": shown})
    monkeypatch.setattr(display, "shell", lambda: notebook)
    monkeypatch.setattr(display, "publish", lambda bundle: None)
    right = key("ab123", chosen([[number] for number in NUMBERS], "zed", 1))
    wrong = right | {"fix": "A" if right["fix"] != "A" else "B"}

    for answer in (right, wrong):
        check_case(answer, "case-1")
    first, second = capsys.readouterr().out.splitlines()
    assert first == second and "is complete" in first
    with pytest.raises(CheckFailed, match="not complete"):
        check_case(right | {"fix": ""}, "case-1")
    check_case(right, "case-1", key=keys)
    with pytest.raises(CheckFailed):
        check_case(wrong, "case-1", key=keys)


def test_each_class_has_its_own_cases_and_each_student_one_of_every_sort():
    one, other = (class_table(seed) for seed in (10**30, 10**30 + 1))
    assert [[case.kind for case in column] for column in one] != [
        [c.kind for c in column] for column in other
    ]
    for student in range(20):
        kinds = [chosen(one, student, number).kind for number in NUMBERS]
        assert {kind.component for kind in kinds} == set(COMPONENTS) and any(kind.trap for kind in kinds)


def test_everyone_gets_a_trap_and_every_component_in_an_order_of_their_own():
    places = Counter()
    for student in range(300):
        kinds = [graded_case(student, number).kind for number in NUMBERS]
        assert len(set(kinds)) == CASES and any(kind.trap for kind in kinds)
        assert {kind.component for kind in kinds} == set(COMPONENTS)
        places.update((place, kind.component) for place, kind in enumerate(kinds))
    assert max(places.values()) / 300 < 0.36


def test_every_fair_call_is_taken_and_no_other(mark):
    number = number_of("ab123", "search")
    case, right = graded_case("ab123", number), key("ab123", number)
    calls = range(1, len(case.trace) + 1)
    taken = [call for call in calls if mark("ab123", number, right | {"call": call}).status == "passed"]
    assert taken == sorted(fair_calls(case)) and len(taken) < len(calls)


def test_a_typed_answer_is_read_like_a_chosen_one(mark):
    number = number_of("ab123", "synthesis")
    right = key("ab123", number)
    typed = {"component": " Synthesis", "call": f"Call {right['call']}", "fix": right["fix"].lower()}
    assert mark("ab123", number, typed).status == "passed"
    number = number_of("ab123", "nobody")
    assert mark("ab123", number, key("ab123", number) | {"call": "none"}).status == "passed"


@pytest.mark.parametrize(
    ("component", "typed"),
    [
        ("coordinator", "Hub"),
        ("search", "web_search"),
        ("analysis", "document analysis"),
        ("nobody", "nothing"),
        *((name, label) for name, label in COMPONENTS.items() if name != "nobody"),
    ],
)
def test_a_component_may_be_named_as_the_trace_or_the_form_names_it(mark, component, typed):
    number = number_of("ab123", component)
    assert mark("ab123", number, key("ab123", number) | {"component": typed}).status == "passed"


def test_a_failure_does_not_hand_over_the_answer(mark):
    said = set()
    for number in NUMBERS:
        case, right = graded_case("ab123", number), key("ab123", number)
        letter = "A" if right["fix"] != "A" else "B"
        wrong_fix = mark("ab123", number, right | {"fix": letter})
        assert wrong_fix.status == "failed" and "does not solve the complaint" in wrong_fix.message
        said.add(wrong_fix.message.replace(f"fix {letter}", "").replace(f"case {number}", ""))

        other = "search" if right["component"] != "search" else "analysis"
        wrong_place = mark("ab123", number, right | {"component": other, "call": 1})
        assert wrong_place.status == "failed" and "do not fit it" in wrong_place.message
        assert explanation(case) not in wrong_fix.message + wrong_place.message
    assert len(said) == 1  # a sound system draws the same words as a broken one


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("B", "should be a dict"),
        ({"component": "search", "call": 3}, "Choose one fix"),
        ({"component": "search", "call": 3, "fix": "ABCDE"}, "Choose one fix"),
        ({"component": "search, analysis", "call": 3, "fix": "A"}, "Choose one component"),
        ({"component": "search", "call": [1, 2], "fix": "A"}, "number of one call"),
        ({"component": "search", "call": "9" * 5000, "fix": "A"}, "number of one call"),
        ({"component": "search", "fix": "A"}, "number of one call"),
    ],
)
def test_an_answer_that_cannot_be_read_says_why(mark, answer, message):
    verdict = mark("ab123", 1, answer)
    assert verdict.status == "failed" and message in verdict.message


@pytest.mark.parametrize(
    ("student", "answer"),
    [("ab123", ...), ("ab123", {"component": "", "call": "", "fix": ""})]
    + [(student, {"component": "nobody", "fix": "A"}) for student in (..., "  ", None)],
)
def test_no_answer_or_no_id_is_not_started(mark, student, answer):
    verdict = mark(student, 1, answer)
    assert (verdict.status, verdict.points) == ("not-started", 0) and "not started" in verdict.message
