import re
from collections import Counter, defaultdict
from dataclasses import replace
from functools import lru_cache
from statistics import mean

import pytest

from diagnosis.detective import solve
from hubspoke.course.outline import lesson_named
from hubspoke.lab.diagnosis.answers import explanation, fair_calls
from hubspoke.lab.diagnosis.cases import OPTIONS, draw_case
from hubspoke.lab.diagnosis.catalogue import COMPONENTS, FIXES, KINDS, NOTHING, SYMPTOMS, TRAPS
from hubspoke.lab.diagnosis.run import run_system
from hubspoke.lab.diagnosis.system import Design
from hubspoke.lab.diagnosis.trial import MEASURES, trial_of
from hubspoke.lab.diagnosis.views import case_view


@pytest.fixture(scope="module")
def cases():
    """200 seeds, and one more of every kind so that the rare ones are there too."""
    return [*map(draw_case, range(200)), *(draw_case(name, [kind]) for name, kind in KINDS.items())]


@pytest.fixture(scope="module")
def many():
    """Drawn and not run, which is all that a guess needs."""
    return [draw_case(seed) for seed in range(3000)]


def test_the_right_fix_mends_and_no_other_on_offer_does(cases, monkeypatch):
    # Many fixes ask for what the system does already, and one design always runs the same way (see below).
    monkeypatch.setattr("hubspoke.lab.diagnosis.trial.run_system", lru_cache(maxsize=8)(run_system))
    for case in cases:
        trials = [trial_of(case, fix) for fix in case.fixes.values()]
        assert [trial.fix.name for trial in trials if trial.works] == [case.kind.fix], case.kind.name
        assert trials[0].before.sound == (case.kind.component == "nobody")
        (mended,) = (trial.rerun for trial in trials if trial.works)
        # One fault only: once it is mended, no other complaint would be justified either.
        about_the_area = case.kind.world not in ("lookup", "empty")
        for symptom in MEASURES if about_the_area else ("cost", "audit"):
            assert MEASURES[symptom](case, mended).sound, (case.kind.name, symptom)


def test_the_evidence_is_in_the_trace(cases):
    for case in cases:
        component, call = solve(case.complaint, case.trace)
        assert component == case.kind.component, case.kind.name
        assert call in (fair_calls(case) or [None]), case.kind.name
        assert "None" not in explanation(case)


def test_whether_a_fix_works_is_measured_and_not_looked_up():
    case = draw_case(0, [KINDS["narrow-plan"]])
    broken_twice = replace(case, design=case.design.changed({"most_relayed": 1}))
    assert not trial_of(broken_twice, FIXES["broad-plan"]).works
    assert trial_of(case, replace(FIXES["broad-plan"], name="another-name")).works


def test_a_seed_always_gives_the_same_calls(cases):
    for seed, case in enumerate(cases[:25]):
        again = draw_case(seed)
        assert (again.complaint, again.fixes) == (case.complaint, case.fixes)
        assert [(c.request, c.response) for c in again.trace] == [(c.request, c.response) for c in case.trace]


def test_a_learner_is_shown_nothing_of_what_was_planted(cases):
    for case in cases[200:]:
        view = case_view(case)
        for secret in (case.kind.name, explanation(case), "offline model's reading"):
            assert secret not in view.html + view.text


def test_an_error_in_the_trace_is_usually_innocent(cases):
    flagged = [case for case in cases if any(call.error for call in case.trace)]
    assert len(flagged) > 30 and mean(case.kind.fix == "retry" for case in flagged) < 0.2


def test_the_catalogue_is_whole():
    assert len({kind.trap for kind in TRAPS}) == 4
    assert sum(kind.component != "nobody" for kind in KINDS.values()) >= 12
    remedies = {name for symptom in SYMPTOMS.values() for name in symptom.remedies}
    assert {kind.fix for kind in KINDS.values()} | remedies == set(FIXES)
    for kind in KINDS.values():
        assert kind.fix not in SYMPTOMS[kind.symptom].remedies
        assert bool(kind.calls) == (kind.fix != NOTHING) == (kind.component != "nobody")
    assert all(Design().changed(FIXES[name].change) != Design() for name in remedies)


@pytest.mark.parametrize("lesson", sorted({kind.lesson for kind in KINDS.values()}))
def test_an_explanation_points_to_a_real_lesson(lesson):
    assert lesson_named(lesson).name == lesson


@pytest.mark.parametrize("component", COMPONENTS)
def test_always_blaming_one_component_is_near_chance(many, component):
    assert mean(case.kind.component == component for case in many) == pytest.approx(0.2, abs=0.04)


def mentions(pattern):
    return lambda letter, text: bool(re.search(pattern, text, re.IGNORECASE))


TRICKS = {
    "fix the coordinator": mentions(r"coordinator|\bplan"),
    "a stronger model": mentions("stronger"),
    "change nothing": mentions("change nothing"),
    "longest": lambda letter, text: len(text),
    "shortest": lambda letter, text: -len(text),
    "avoid always and never": lambda letter, text: not mentions(r"\b(always|never)\b")(letter, text),
    **{f"always {place}": lambda letter, text, place=place: letter == place for place in "ABCDE"},
}


@pytest.mark.parametrize("trick", TRICKS)
def test_no_trick_picks_the_fix(many, trick):
    def chance_of_being_right(case):
        liking = {fix.name: TRICKS[trick](letter, fix.text) for letter, fix in case.fixes.items()}
        favourites = [name for name in liking if liking[name] == max(liking.values())]
        return (case.kind.fix in favourites) / len(favourites)

    assert all(len(set(case.fixes.values())) == OPTIONS for case in many)
    assert mean(map(chance_of_being_right, many)) == pytest.approx(1 / OPTIONS, abs=0.07)


def test_the_wording_of_a_complaint_does_not_give_the_kind_away(many):
    behind = defaultdict(Counter)
    for case in many:
        behind[re.sub("“.+”", "", case.complaint)][case.kind] += 1
    for kinds in behind.values():
        assert len(kinds) >= 4 and len({kind.component for kind in kinds}) >= 2
        assert max(kinds.values()) / kinds.total() < 0.45
