"""The whole loop: it fills what it can, stops, and owns up to the rest."""

from collections import Counter
from math import isclose

from hubspoke.checks import CLIENT, Attempt, Mistake, Run, judge
from hubspoke.checks.common.briefs import names
from hubspoke.checks.common.earlier import worked_parts
from hubspoke.curriculum.lesson_06_refinement.first_pass import (
    FirstPass,
    first_pass,
    leaves_covered_areas_alone,
    searches_in,
)
from hubspoke.lab.report import Report
from hubspoke.offline.trace.conversations import facts_stated

BUDGET = 60
MANY_ROUNDS = 6


@judge("refine-fills")
def gaps_are_filled_judged_and_written_up(attempt: Attempt) -> str:
    start = first_pass(attempt.seed)
    run = _refined(attempt, start, max_rounds=1)  # so the round that fills the gaps is also the last
    report, searches = run.value_as(Report), searches_in(run)
    leaves_covered_areas_alone(searches, start)
    if skipped := [area for area in start.gaps if not any(area in brief.areas for brief in searches)]:
        raise Mistake(
            f"With `max_rounds=1`, no subagent was invoked for {names(skipped)}.",
            advice="Follow up on what `judge_coverage` returns: it also finds areas that nobody was "
            "assigned.",
        )
    if stale := [area for area in start.gaps if report.coverage.get(area.name) != "well-covered"]:
        raise Mistake(
            f"The last round researched {names(stale)}, but the report's coverage is from before it.",
            advice="Keep what `follow_up` returns, and evaluate it again after every round, the last "
            "one too.",
            at=searches[-1].call,
        )
    _ends_with_a_synthesis(run, report, start)
    _adds_up(report, "refine-admits")
    return "One round filled the gaps, and the report was evaluated and written after it."


@judge("refine-stops")
def the_loop_stops_for_each_reason(attempt: Attempt) -> str:
    start = first_pass(attempt.seed, hopeless=True)
    run = _refined(attempt, start, max_rounds=1)
    if (rounds := _rounds(run, start)) > 1:
        raise Mistake(
            f"`max_rounds` was 1, and {start.empty.name} was followed up {rounds} times.",
            advice="Pass `max_rounds` to `why_stop`, and add one entry to the history for each round.",
            at=searches_in(run)[-1].call,
        )
    run = _refined(attempt, start, max_rounds=MANY_ROUNDS)
    if (rounds := _rounds(run, start)) != 2:
        raise Mistake(
            f"{start.empty.name} has no sources. Round 2 added nothing, yet your loop made {rounds} rounds."
            if rounds > 2
            else "Round 1 made progress and left a gap, yet there was no round 2.",
            advice="Repeat until `why_stop` gives a reason, with the whole history so far.",
            at=searches_in(run)[-1].call,
            symptom_of="refine-fills",
        )
    run = _refined(attempt, start, threshold=0.8, max_rounds=MANY_ROUNDS)
    met_at_once = _run(attempt, start, threshold=0.45)
    _ = met_at_once.value
    for threshold, needed, each in ((0.8, 1, run), (0.45, 0, met_at_once)):
        if _rounds(each, start) > needed:
            raise Mistake(
                f"A threshold of {threshold} was met after {'round 1' if needed else 'the first pass'}, "
                "and your loop still paid for another round.",
                advice="Ask `why_stop` before every round, with the `threshold` that you were given.",
                at=searches_in(each)[-1].call,
            )
    return "The loop stopped at the limit, on no progress and at the threshold."


@judge("refine-admits")
def what_is_still_missing_is_declared(attempt: Attempt) -> str:
    start = first_pass(attempt.seed, hopeless=True)
    report = _refined(attempt, start, max_rounds=2).value_as(Report)
    name = start.empty.name
    if (status := report.coverage.get(name)) != "missing":
        raise Mistake(
            f"{name} has no sources, and the report "
            + (f"calls it {status}." if status else "leaves it out of `coverage`. The gap is hidden:")
            + ("" if status else " a reader would take the other areas for the whole topic."),
            advice="Report your last evaluation as it is, missing areas included. Only `sections` "
            "skips them.",
        )
    _adds_up(report)
    return f"The area with no sources is declared missing, and completeness is {report.completeness:.2f}."


def _run(attempt: Attempt, start: FirstPass, **options: float) -> Run:
    parts = worked_parts(attempt, "follow_up", "why_stop")
    arguments = (start.topic.name, start.findings(), CLIENT)
    run = attempt.with_options(budget=BUDGET).run(start.scenario, *arguments, **options, **parts)
    if run.over_budget:
        raise Mistake(
            f"Your loop has no limit: it was still going after {BUDGET} requests"
            + (f", searching for {start.empty.name}, which has no sources." if start.scenario.empty else "."),
            advice="Some gaps cannot be filled. Leave the loop when `why_stop` gives any reason, and add "
            "to the history after every round.",
            at=run.trace.calls[-1],
            cause="budget",
        )
    return run


def _refined(attempt: Attempt, start: FirstPass, **options: float) -> Run:
    run = _run(attempt, start, **options)
    run.value_as(Report)
    if not searches_in(run):
        raise Mistake(
            f"There were gaps in {names(start.gaps)}, and none of them was re-delegated. One "
            "pass is not iterative refinement.",
            advice="Call `follow_up` until `why_stop` gives a reason. The first pass does not count as a "
            "round.",
            cause="one-pass",
        )
    return run


def _rounds(run: Run, start: FirstPass) -> int:
    """Each round goes after the hopeless area, perhaps with several kinds of subagent."""
    asked = Counter(brief.agent for brief in searches_in(run) if start.empty in brief.areas)
    return max(asked.values(), default=0)


def _ends_with_a_synthesis(run: Run, report: Report, start: FirstPass) -> None:
    drafts = [call for call in run.trace if call.reading and call.reading.job == "synthesise"]
    if not drafts:
        raise Mistake(
            "Nothing was synthesised.", advice="After the loop, hand all the findings to `write_up`."
        )
    last = drafts[-1]
    held = set(last.reading.held if last.reading else ())
    if left_out := [area for area in start.topic.areas if len(held.intersection(area.facts)) < 2]:
        is_stale = set(left_out) <= set(start.gaps)
        raise Mistake(
            f"The last synthesis (call {last.number}) "
            + ("is out of date: it lacks what the follow-ups" if is_stale else "lacks what the first pass")
            + f" found on {names(left_out)}.",
            advice="Call `write_up` after the last round, with all your findings.",
            at=last,
        )
    written = [fact.text for fact in facts_stated(last)]
    if written and not any(sum(t in s.text for t in written) > len(written) / 2 for s in report.sections):
        raise Mistake(
            f"What call {last.number} wrote is in no section of the report.",
            advice="Pass the text from `write_up` to `sections_of`.",
            at=last,
        )


def _adds_up(report: Report, *symptom_of: str) -> None:
    share = list(report.coverage.values()).count("well-covered") / len(report.coverage)
    if not isclose(report.completeness, share, abs_tol=0.01):
        raise Mistake(
            f"Completeness is {report.completeness:.2f}, but {share:.2f} of `coverage` is well covered.",
            advice="Take both from the last evaluation, and count the missing areas in the total.",
            symptom_of=symptom_of,
        )
