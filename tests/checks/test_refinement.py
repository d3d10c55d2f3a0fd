"""Lesson 6's checks, on right and wrong answers."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from hubspoke.lab import Report, connect
from one_mistake import assert_passes, failures
from worked import worked

lesson = worked("06_refinement")
GAPS = ("partial", "missing")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", ["follow_up", "why_stop", "refine"])
def test_the_worked_answers_pass(name, seed):
    assert_passes(getattr(lesson, name), seed)


def round_with(statuses=GAPS, carry="own", gap=None, merge="new", only_assigned=False, keep_rest=True):
    def follow_up(topic, findings, coverage, client):
        merged = dict(findings) if keep_rest else {}
        for area in findings if only_assigned else coverage:
            if coverage[area] in statuses:
                own = findings.get(area, [])
                known = {"own": own, "none": [], "all": [f for fs in findings.values() for f in fs]}[carry]
                found = lesson.gather(
                    topic, area, client, known, "Find more." * bool(known) if gap is None else gap
                )
                new = [finding for finding in found if finding not in own]
                merged[area] = {"new": own + new, "all": own + found, "replace": new, "drop": own}[merge]
        return merged

    return follow_up


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"statuses": ()}, "none of them was re-delegated"),
        ({"statuses": (*GAPS, "well-covered")}, "paid again for areas that were well covered"),
        ({"statuses": ("missing",)}, "is only partial"),
        ({"only_assigned": True}, "not yet in `findings`"),
        ({"carry": "none"}, "the same prompt again"),
        ({"carry": "none", "gap": "Dig deeper than last time."}, "assumes memory"),
        ({"carry": "none", "gap": "Go beyond what you found earlier."}, "assumes memory"),
        ({"carry": "none", "gap": "Only one source so far."}, "not what you already have"),
        ({"gap": ""}, "its `gap` is empty"),
        ({"carry": "all"}, "also contains the findings"),
        ({"merge": "replace"}, "overwrote the last"),
        ({"keep_rest": False}, "is not in what you returned"),
        ({"merge": "drop"}, "none is under that name"),
        ({"merge": "all"}, "have it twice"),
    ],
)
def test_a_wrong_round_draws_one_message(options, said):
    (message,) = failures(round_with(**options))
    assert said in message


def test_a_round_may_use_threads_and_change_its_argument():
    def follow_up(topic, findings, coverage, client):
        def chase(area):
            known = findings.setdefault(area, [])
            found = lesson.gather(topic, area, client, known, f"{area} is {coverage[area]}")
            findings[area] = list({finding.claim: finding for finding in known + found}.values())

        with ThreadPoolExecutor(3) as pool:
            list(pool.map(chase, [area for area in coverage if coverage[area] in GAPS]))
        return findings

    assert_passes(follow_up)


def test_pointing_back_finds_nothing_new_as_the_lesson_says():
    client = connect(lesson.WORLD)
    first = lesson.gather(lesson.TOPIC, "Mobile app", client)
    assert lesson.gather(lesson.TOPIC, "Mobile app", client, gap="Dig deeper than last time.") == first


def rule(field=1, slack=0, margin=0):
    def why_stop(history, threshold, max_rounds):
        reasons = {
            "sufficient": history[-1][0] >= threshold + margin,
            "no progress": any(
                a[field] >= b[field] for a, b in zip(history[-2:], history[-2:][1:], strict=False)
            ),
            "cap": len(history) > max_rounds + slack,
        }
        return next((reason for reason, applies in reasons.items() if applies), None)

    return why_stop


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"field": 0}, "gave 'no progress'. It should give None"),
        ({"slack": -1}, "gave 'cap'. It should give None"),
        ({"slack": 99}, "gave None. It should give 'cap'"),
        ({"margin": 1e-9}, "It should give 'sufficient'"),
    ],
)
def test_a_wrong_stop_rule_is_shown_its_case(options, said):
    (message,) = failures(rule(**options))
    assert said in message


def test_a_stop_rule_may_be_a_table():
    assert_passes(rule())


def loop_with(fault=""):
    """It drafts in every round, and has no parameters for the earlier exercises."""

    def refine(topic, findings, client, threshold=1.0, max_rounds=3):
        history, coverage, draft = [], {}, ""
        while True:
            last = len(history) == max_rounds
            if not (fault == "unjudged" and last):
                coverage = lesson.judge_coverage(topic, findings, client)
            if not (fault == "old draft" and draft):
                draft = lesson.write_up(topic, findings, client)
            history.append(lesson.progress(findings, coverage))
            reason = lesson.why_stop(
                history, 1.0 if fault == "threshold" else threshold, 3 if fault == "own cap" else max_rounds
            )
            stops = {
                "one pass": True,
                "no cap": reason == "sufficient",
                "stubborn": reason == "sufficient" or last,
                "one round": bool(reason) or len(history) == 2,
            }
            if stops.get(fault, reason):
                break
            findings = lesson.follow_up(topic, findings, coverage, client)
        if fault == "hides":
            coverage = {area: status for area, status in coverage.items() if status != "missing"}
        share = 1.0 if fault == "boasts" else lesson.progress(findings, coverage).completeness
        sections = lesson.sections_of("" if fault == "no summary" else draft, findings)
        return Report(topic=topic, sections=sections, coverage=coverage, completeness=share).model_dump()

    return refine


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("one pass", "not iterative refinement"),
        ("no cap", "has no limit"),
        ("own cap", "`max_rounds` was 1"),
        ("stubborn", "Round 2 added nothing"),
        ("one round", "no round 2"),
        ("threshold", "A threshold of 0.8"),
        ("unjudged", "coverage is from before it"),
        ("old draft", "is out of date"),
        ("no summary", "in no section"),
        ("hides", "The gap is hidden"),
        ("boasts", "Completeness is 1.00"),
    ],
)
def test_a_wrong_loop_draws_one_message(fault, said):
    (message,) = failures(loop_with(fault))
    assert said in message


def test_a_loop_may_draft_in_every_round():
    assert_passes(loop_with())


def test_a_wrong_round_is_not_marked_down_again_in_the_loop():
    wrong = round_with(merge="replace")

    def refine(topic, findings, client, threshold=1.0, max_rounds=3, follow_up=wrong):
        return lesson.refine(topic, findings, client, threshold, max_rounds, follow_up)

    assert_passes(refine)
