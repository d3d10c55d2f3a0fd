"""Lesson 6: each round goes after the gaps. The loop stops, and declares those that remain."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from hubspoke.checks import CLIENT, Attempt, Mistake, Run, judge
from hubspoke.checks.common.briefs import Brief, names
from hubspoke.checks.common.earlier import worked_parts
from hubspoke.checks.common.one_agent import as_findings, is_told_the_goal
from hubspoke.checks.common.study import Traffic, completeness_adds_up
from hubspoke.checks.common.worlds import unseen, world_of
from hubspoke.checks.reference import reference
from hubspoke.lab.findings import Finding
from hubspoke.lab.report import Report
from hubspoke.offline.library.topic import Area, Topic
from hubspoke.offline.scenario import PUBLIC, Scenario, found_on
from hubspoke.offline.trace.conversations import facts_stated

Found = dict[str, list[Finding]]
CARRY = "Pass that area's findings to `gather` as `known`, and say in `gap` what is lacking."
BUDGET = 60
MANY_ROUNDS = 6


@dataclass(frozen=True)
class FirstPass:
    """What it left behind: one area thin, one empty and one that nobody was assigned."""

    topic: Topic
    scenario: Scenario
    thin: Area
    empty: Area  # nothing was found. Whether anything can be is up to the scenario
    unassigned: Area

    @property
    def gaps(self) -> tuple[Area, ...]:
        return self.thin, self.empty, self.unassigned

    def findings(self) -> dict[str, list[Finding]]:
        """A new dict each time, since an answer may change it."""
        found = {area: found_on(area, self.scenario, PUBLIC, targeted=False)[:2] for area in self.topic.areas}
        found[self.empty] = []
        return {area.name: as_findings(facts) for area, facts in found.items() if area is not self.unassigned}

    def coverage(self) -> dict[str, str]:
        gaps = {self.thin.name: "partial", self.empty.name: "missing", self.unassigned.name: "missing"}
        return {area.name: "well-covered" for area in self.topic.areas} | gaps


def _first_pass(attempt: Attempt, *, hopeless: bool = False) -> FirstPass:
    topic = unseen(attempt, 0)
    thin, empty, unassigned = Random(f"gaps {attempt.seed}").sample(topic.areas, 3)
    scenario = world_of(attempt, topic, thin=[thin.name], empty=[empty.name] if hopeless else [])
    return FirstPass(topic, scenario, thin, empty, unassigned)


def _leaves_covered_areas_alone(searches: list[Brief], start: FirstPass) -> None:
    if redone := [(brief, area) for brief in searches for area in brief.areas if area not in start.gaps]:
        raise Mistake(
            f"Only {names(start.gaps)} needed more work, but you also paid again for areas that were well "
            f"covered: {names(area for _, area in redone)}.",
            advice='Send follow-ups only where the status is not `"well-covered"`.',
            at=redone[0][0].call,
        )


@judge("follow-up-targets")
def follow_ups_go_to_the_gaps_only(attempt: Attempt) -> str:
    start = _first_pass(attempt)
    _, searches = _round(attempt, start)
    _leaves_covered_areas_alone(searches, start)
    skipped = {
        start.thin: ("is only partial", 'A partial area is a gap too. Skip only what is `"well-covered"`.'),
        start.empty: ("is missing", "Search again for a subtopic whose first search found nothing."),
        start.unassigned: ("is in `coverage` but not yet in `findings`", "Loop over `coverage`."),
    }
    for area, (state, advice) in skipped.items():
        if not any(area in brief.areas for brief in searches):
            raise Mistake(f"{area.name} {state}, and it was not re-delegated.", advice=advice)
    return "The three gaps were followed up, and nothing else was."


@judge("follow-up-brief")
def a_follow_up_carries_what_is_known(attempt: Attempt) -> str:
    start = _first_pass(attempt)
    _, searches = _round(attempt, start)
    area = start.thin
    if not (brief := next((brief for brief in searches if area in brief.areas), None)):
        raise Mistake(
            f"There was no follow-up on {area.name}, which is partial, so there is no prompt to check.",
            advice="Re-delegate each subtopic that is not well covered.",
            symptom_of="follow-up-targets",
        )
    if not brief.reading.held_on(area):
        raise _carries_nothing(brief, area.name)
    if brief.text == reference("02_isolation").write_brief(
        start.topic.name, area.name, start.findings()[area.name]
    ):
        raise Mistake(
            f"The follow-up on {area.name} (call {brief.number}) says what is known, "
            "but not what is lacking: its `gap` is empty.",
            advice=CARRY,
            at=brief.call,
        )
    for each in searches:
        is_told_the_goal(each.call, start.topic)
        if others := [a for a in start.topic.areas if a not in each.areas and each.reading.held_on(a)]:
            raise Mistake(
                f"Call {each.number} is about {names(each.areas)}, but also contains the "
                f"findings on {names(others)}.",
                advice="Give each follow-up the findings on its own area only.",
                at=each.call,
            )
    return "The follow-up on the partial subtopic contained the goal and what was already known."


@judge("follow-up-merge")
def a_round_adds_to_the_last(attempt: Attempt) -> str:
    start = _first_pass(attempt)
    merged, searches = _round(attempt, start)
    for name, earlier in start.findings().items():
        if any(finding not in merged.get(name, []) for finding in earlier):
            raise Mistake(
                f"This round overwrote the last: what the first pass found on {name} is gone."
                if name in merged
                else f"{name} is not in what you returned, so the first pass's findings on it are lost.",
                advice="Start from a copy of `findings`, and add each area's new findings to its old ones.",
            )
    for brief in searches:
        for area in set(brief.areas).intersection(start.gaps):
            stated = {fact.text for fact in brief.conversation.stated if fact in area.facts}
            if stated and not stated & {finding.claim for finding in merged.get(area.name, [])}:
                raise Mistake(
                    f"Call {brief.number} found facts on {area.name}, and none is under that name in your "
                    "result.",
                    advice="Store what comes back under the area's name in `coverage`.",
                    at=brief.call,
                )
    # With nothing more to be found, a subagent reports again what it was told.
    known = start.findings()[start.thin.name]
    everything = {start.thin.name: merged.get(start.thin.name, known)}
    again = attempt.run(start.scenario, start.topic.name, everything, {start.thin.name: "partial"}, CLIENT)
    for name, found in (*merged.items(), *again.value_as(Found).items()):
        if len({(finding.claim, finding.source_url) for finding in found}) < len(found):
            raise Mistake(
                f"A follow-up on {name} came back with a finding that you already had, and now "
                "you have it twice. The loop would count that as progress.",
                advice="Add only the findings that are not already in the list.",
            )
    return "The new findings were added to the old, and none is there twice."


def _round(attempt: Attempt, start: FirstPass) -> tuple[Found, list[Brief]]:
    run = attempt.run(start.scenario, start.topic.name, start.findings(), start.coverage(), CLIENT)
    merged = run.value_as(Found)
    if not (searches := Traffic(run.trace).searches):
        raise Mistake(
            f"There were gaps in {names(start.gaps)}, and none of them was re-delegated.",
            advice="Call `gather` for each area of `coverage` that is not well covered.",
            cause="no-follow-up",
        )
    return merged, searches


def _carries_nothing(brief: Brief, area: str) -> Mistake:
    if "memory" in brief.reading.wishes:
        fault = (
            "assumes memory. It refers to earlier work without including it, and this subagent "
            "has never seen that work."
        )
    elif "gap" in brief.reading.wishes:
        fault = (
            "says that there is a gap, but not what you already have, so it cannot tell what would be new."
        )
    else:
        fault = (
            "is the same prompt again. Nothing in it says what was found or what is lacking, "
            "so the subagent runs the same search and brings back the same one fact."
        )
    return Mistake(f"The follow-up on {area} (call {brief.number}) {fault}", advice=CARRY, at=brief.call)


@judge("stop-rule")
def there_are_three_ways_to_stop(attempt: Attempt) -> str:
    random = Random(f"stop {attempt.seed}")
    n, cap, goal = random.randrange(5, 30), random.randrange(3, 6), random.choice((0.7, 0.75, 0.8, 0.9))
    rising = [(round(0.2 + 0.05 * step, 2), n + step) for step in range(cap + 1)]
    rounds = "The first entry is the first pass, so the number of rounds made is `len(history) - 1`."
    progress = "Count findings, not completeness: an area that goes from missing to partial is progress."
    order = "Take the rules in the table's order."
    cases = [
        ([(0.5, n), (1.0, n + 4)], cap, "sufficient", "Completeness is above the threshold."),
        ([(goal, n)], cap, "sufficient", "Reaching the threshold is enough, even on the first pass."),
        ([(0.5, n)], cap, None, "No round has been made yet, so none has failed to make progress."),
        ([(0.4, n), (0.5, n + 3), (0.5, n + 3)], cap, "no progress", "The latest round added no findings."),
        ([(0.5, n), (0.5, n + 1)], cap, None, progress),
        (
            rising,
            cap,
            "cap",
            f"Without a limit, one new finding in each round keeps the loop running. {rounds}",
        ),
        (rising[:-1], cap, None, rounds),
        ([(0.5, n)], 0, "cap", rounds),
        ([(0.5, n), (goal, n + 2)], 1, "sufficient", order),
        ([(0.5, n), (0.5, n)], 1, "no progress", order),
    ]
    for history, max_rounds, right, why in cases:
        reason = attempt.call([attempt.lesson.Progress(*entry) for entry in history], goal, max_rounds)
        if (reason or None) != right:
            raise Mistake(
                f"With (completeness, findings) going {history}, a threshold of {goal} and "
                f"`max_rounds={max_rounds}`, `why_stop` gave {reason!r}. It should give {right!r}.",
                advice=why,
            )
    return "The rule stops on sufficient coverage, on no progress and at the limit, and not before."


@judge("refine-fills")
def gaps_are_filled_judged_and_written_up(attempt: Attempt) -> str:
    start = _first_pass(attempt)
    run = _refined(attempt, start, max_rounds=1)  # so the round that fills the gaps is also the last
    report, searches = run.value_as(Report), Traffic(run.trace).searches
    _leaves_covered_areas_alone(searches, start)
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
    completeness_adds_up(report, "refine-admits")
    return "One round filled the gaps, and the report was evaluated and written after it."


@judge("refine-stops")
def the_loop_stops_for_each_reason(attempt: Attempt) -> str:
    start = _first_pass(attempt, hopeless=True)
    run = _refined(attempt, start, max_rounds=1)
    if (rounds := _rounds(run, start)) > 1:
        raise Mistake(
            f"`max_rounds` was 1, and {start.empty.name} was followed up {rounds} times.",
            advice="Pass `max_rounds` to `why_stop`, and add one entry to the history for each round.",
            at=Traffic(run.trace).searches[-1].call,
        )
    run = _refined(attempt, start, max_rounds=MANY_ROUNDS)
    if (rounds := _rounds(run, start)) != 2:
        raise Mistake(
            f"{start.empty.name} has no sources. Round 2 added nothing, yet your loop made {rounds} rounds."
            if rounds > 2
            else "Round 1 made progress and left a gap, yet there was no round 2.",
            advice="Repeat until `why_stop` gives a reason, with the whole history so far.",
            at=Traffic(run.trace).searches[-1].call,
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
                at=Traffic(each.trace).searches[-1].call,
            )
    return "The loop stopped at the limit, on no progress and at the threshold."


@judge("refine-admits")
def what_is_still_missing_is_declared(attempt: Attempt) -> str:
    start = _first_pass(attempt, hopeless=True)
    report = _refined(attempt, start, max_rounds=2).value_as(Report)
    name = start.empty.name
    if (status := report.coverage.get(name)) != "missing":
        hidden = (
            "leaves it out of `coverage`. The gap is hidden: "
            "a reader would take the other areas for the whole topic"
        )
        raise Mistake(
            f"{name} has no sources, and the report {f'calls it {status}' if status else hidden}.",
            advice="Report your last evaluation as it is, missing areas included. Only `sections` "
            "skips them.",
        )
    completeness_adds_up(report)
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
            at=run.last_call,
            cause="budget",
        )
    return run


def _refined(attempt: Attempt, start: FirstPass, **options: float) -> Run:
    run = _run(attempt, start, **options)
    run.value_as(Report)
    if not Traffic(run.trace).searches:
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
    asked = Counter(brief.agent for brief in Traffic(run.trace).searches if start.empty in brief.areas)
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
