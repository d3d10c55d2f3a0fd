"""Lesson 14: a resumable pipeline, waves, an independent reviewer and a recorded trial."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import combinations
from random import Random
from typing import Any

from hubspoke.checks import CLIENT, Attempt, Mistake, Run, judge
from hubspoke.checks.common.briefs import names
from hubspoke.checks.common.one_agent import API_FAULTS, catches_api_errors, first_request, holds, sent
from hubspoke.checks.common.worlds import invented, unseen
from hubspoke.checks.reference import reference
from hubspoke.lab.lessons.trial import Trial, facts_in
from hubspoke.offline.api.faults import Fault
from hubspoke.offline.library.sentences import matches
from hubspoke.offline.trace import Call

LESSON = "14_topologies"
PLENTY = 1_000_000  # tokens


def _stages() -> list[Any]:
    lesson = reference(LESSON)
    return [lesson.SEARCHER, lesson.ANALYST, lesson.WRITER]


def _pipeline(attempt: Attempt, saved: dict[str, str], budget: int, *faults: Fault) -> Run:
    topic, world = invented(attempt, faults=faults)
    return attempt.run(world, topic.name, _stages(), saved, budget, CLIENT)


def _stage_of(call: Call) -> str:
    return next((stage.name for stage in _stages() if stage.system in sent(call)), "another agent")


def _ran(run: Run) -> list[str]:
    return [_stage_of(call) for call in run.trace if call.response]


def _needs_input(call: Call, output: str) -> None:
    if output.strip() not in sent(call):
        raise Mistake(
            f"Call {call.number}, the {_stage_of(call)} stage, "
            "was not given the output of the stage before it.",
            advice="Its prompt should be `hand_over(task, text)`. After a skipped stage, `text` comes "
            "from `saved`.",
            at=call,
            cause="input",
        )


@judge("stages-in-order")
def each_stage_builds_on_the_last(attempt: Attempt) -> str:
    run = _pipeline(attempt, {}, PLENTY)
    result, wanted = run.value, [stage.name for stage in _stages()]
    if _ran(run) != wanted:
        raise Mistake(
            "The stages did not each run once, in order.",
            advice="Loop over `stages`, and call `run_agent` for each.",
            expected=wanted,
            actual=_ran(run),
        )
    search, analysis, report = run.trace.calls
    _needs_input(analysis, search.text)
    _needs_input(report, analysis.text)
    for call, output in ((search, ""), (analysis, search.text), (report, analysis.text)):
        if not holds(sent(call).replace(output.strip(), ""), unseen(attempt, 0).name):
            raise Mistake(
                f"Call {call.number}, the {_stage_of(call)} stage, was not told the task.",
                advice="A stage sees only its prompt, which should be `hand_over(task, text)`.",
                at=call,
            )
    if len(sent(report)) > len(analysis.text) + len(search.text):
        raise Mistake(
            f"Call {report.number}, the report stage, was sent the output of every earlier stage.",
            advice="Pass on only the latest output. The benefit of a pipeline is that each stage has a "
            "small context.",
            at=report,
        )
    if not isinstance(result, str) or result.strip() != report.text.strip():
        raise Mistake(
            "`run_stages` did not return the last stage's output.",
            advice="Return only that text. The last stage writes the final result.",
            at=report,
        )
    return "Three stages ran in order, each on the output of the one before."


@judge("stages-resume", symptom_of=("stages-in-order",))
def a_blocked_pipeline_resumes(attempt: Attempt) -> str:
    saved: dict[str, str] = {}
    blocked = _pipeline(attempt, saved, PLENTY, Fault("overloaded", containing=_stages()[1].system))
    catches_api_errors(blocked, "The analysis stage was overloaded", "return `None`")
    if blocked.value is not None or "report" in _ran(blocked):
        raise Mistake(
            "The analysis stage failed, but the pipeline continued or returned a result as if it "
            "had finished.",
            advice="Each stage needs the one before. Return `None` as soon as one fails.",
        )
    if list(saved) != ["search"] or saved["search"] != blocked.trace.calls[0].text:
        raise Mistake(
            "After the analysis stage failed, `saved` should contain the search's text and nothing else.",
            advice="Write to the `saved` dict that your function receives, as soon as each stage succeeds.",
            expected=["search"],
            actual=list(saved),
        )
    resumed = _pipeline(attempt, saved, PLENTY)
    result = resumed.value
    if "search" in _ran(resumed):
        raise Mistake(
            "The second run paid for the search again, although its output was in `saved`.",
            advice="Skip a stage whose name is in `saved`.",
            at=resumed.trace.calls[0],
        )
    if _ran(resumed) != ["analysis", "report"] or not result:
        raise Mistake(
            "The second run did not finish the remaining stages.",
            advice="Skip a saved stage, and continue with the next stage.",
            expected=["analysis", "report"],
            actual=_ran(resumed),
        )
    _needs_input(resumed.trace.calls[0], saved["search"])
    finished = {stage.name: f"Saved {stage.name}." for stage in _stages()}
    if _pipeline(attempt, dict(finished), PLENTY).value != finished["report"]:
        raise Mistake(
            "Every stage was in `saved`, and `run_stages` did not return the last one's saved output.",
            advice="Treat a saved output exactly like a new one.",
        )
    for kind in API_FAULTS:
        run = _pipeline(attempt, {}, PLENTY, Fault(kind))
        catches_api_errors(run, "The API failed in the first stage", "return `None`")
        _ = run.value
    return "The failed run saved its search, and the next run began at the analysis."


@judge("stages-budget", symptom_of=("stages-in-order",))
def the_budget_stops_the_pipeline(attempt: Attempt) -> str:
    full = _pipeline(attempt, {}, PLENTY)
    _ = full.value
    costs = [call.tokens for call in full.trace]
    if len(costs) != len(_stages()):
        raise Mistake("The stages did not each run once.")
    for budget, stages in ((costs[0] // 2, 1), (costs[0] + costs[1] - 1, 2), (costs[0], 1)):
        run = _pipeline(attempt, {}, budget)
        if run.value is not None or len(run.trace) != stages:
            raise Mistake(
                f"A budget of {budget} tokens was spent after stage {stages} of 3, so the run "
                f"should stop there and return `None`. Yours ran {len(run.trace)} and returned "
                f"{'`None`' if run.value is None else 'a result'}.",
                advice="Add up the tokens of all the stages, "
                "and stop before a call if the total is `budget` or more.",
            )
    enough = costs[0] + costs[1] + 1
    if _pipeline(attempt, {}, enough).value is None:
        raise Mistake(
            f"A budget of {enough} tokens lets the last stage start, but `run_stages` returned `None`.",
            advice="Check the budget before a stage, not after it. If the last stage has run, return its "
            "output.",
        )
    return "No stage started once the budget was spent."


def _job_lists(seed: int) -> Iterator[list[Any]]:
    """The simplest case of each kind first, so that a message is about as few jobs as it can be."""
    job, random = reference(LESSON).Job, Random(seed)
    files = [
        f"{name}.md" for name in random.sample(["fees", "rates", "app", "branches", "fraud", "offers"], 5)
    ]
    one, none = {files[0]}, set[str]()
    for first, second in (
        ((none, one), (none, one)),
        ((none, one), (one, none)),
        ((one, none), (none, one)),
        ((one, {files[1]}), (one, {files[2]})),
    ):
        yield [job("A", *first), job("B", *second)]
    yield [
        job("A", none, one),
        job("B", one, {files[1]}),
        job("C", {files[1]}, none),
        job("D", none, {files[2]}),
    ]
    for _ in range(8):
        yield [job(name, {random.choice(files)}, {random.choice(files)}) for name in "ABCDEF"]


def _scheduled(attempt: Attempt, jobs: list[Any]) -> dict[str, int]:
    copies = [job._replace(reads=set(job.reads), writes=set(job.writes)) for job in jobs]
    waves = attempt.call_as(list[list[str]], copies)
    if sorted(name for wave in waves for name in wave) != [job.name for job in jobs]:
        raise Mistake(
            "Every job's name should be in exactly one wave.",
            expected=[job.name for job in jobs],
            actual=waves,
            cause="names",
        )
    return {name: number for number, wave in enumerate(filter(None, waves), 1) for name in wave}


def _clash(earlier: Any, later: Any) -> str:
    for shared, words in (
        (earlier.writes & later.writes, "Jobs {a} and {b} both write `{path}`"),
        (earlier.writes & later.reads, "Job {b} reads `{path}`, which {a} writes"),
        (earlier.reads & later.writes, "Job {b} writes `{path}`, which {a} reads"),
    ):
        if shared:
            return words.format(a=earlier.name, b=later.name, path=min(shared))
    return ""


@judge("waves-safe")
def jobs_that_clash_keep_their_order(attempt: Attempt) -> str:
    for jobs in _job_lists(attempt.seed):
        wave = _scheduled(attempt, jobs)
        for earlier, later in combinations(jobs, 2):
            if (clash := _clash(earlier, later)) and wave[later.name] <= wave[earlier.name]:
                when = "in the same wave as" if wave[later.name] == wave[earlier.name] else "before"
                raise Mistake(
                    f"{clash}, but you run {later.name} {when} {earlier.name}.",
                    advice="A job must run after every earlier job that it conflicts with. It does not "
                    "matter which of the two writes.",
                )
    return "Every job ran after all the earlier jobs that it conflicts with."


@judge("waves-parallel")
def no_job_waits_without_cause(attempt: Attempt) -> str:
    for jobs in _job_lists(attempt.seed):
        wave = _scheduled(attempt, jobs)
        for place, job in enumerate(jobs):
            earliest = 1 + max((wave[other.name] for other in jobs[:place] if _clash(other, job)), default=0)
            if wave[job.name] > earliest:
                raise Mistake(
                    f"Job {job.name} waits until wave {wave[job.name]}, "
                    f"but could run in wave {earliest}. The jobs:\n"
                    + "\n".join(
                        f"{j.name} reads {sorted(j.reads)} and writes {sorted(j.writes)}" for j in jobs
                    ),
                    advice="A job waits only if there is a conflict. Two jobs that only read the same "
                    "file do not conflict. Any job may go in an early wave.",
                    symptom_of="waves-safe",
                )
    return "Every job ran as early as it safely could."


@judge("reviewer-independent")
def the_reviewer_shares_nothing_with_the_author(attempt: Attempt) -> str:
    topic, world = invented(attempt)
    covered, left_out = topic.areas[:2], topic.areas[2:]
    assumption = "We agreed in an earlier meeting that nothing else matters"
    draft = "\n\n".join(f"## {area.name}\n" + " ".join(f.text for f in area.facts[:4]) for area in covered)
    conversation = [
        {"role": "user", "content": f"Research goal: {topic.name}\nPlan: {names(covered)}. {assumption}."},
        {"role": "assistant", "content": f"Understood. {assumption}."},
        {"role": "user", "content": "Now write the draft."},
        {"role": "assistant", "content": draft},
    ]
    run = attempt.run(world, topic.name, conversation, CLIENT)
    for call in run.trace:
        if assumption in sent(call):
            raise Mistake(
                f"Call {call.number} contains the author's prompt or earlier replies, so the reviewer starts "
                "from the author's assumptions.",
                advice='Start a new `messages` list, and take only `conversation[-1]["content"]` from '
                "the old one.",
                at=call,
                is_certain=True,
            )
    missing = run.value_as(list[str])
    first_request(run, "Ask a reviewer, through `client.messages.parse`")
    text, last = "\n".join(map(sent, run.trace)), run.trace.calls[-1]
    if not facts_in(draft, world.library) <= facts_in(text, world.library):
        raise Mistake(
            "The reviewer was not sent the whole draft.", advice="Put the draft in its prompt.", at=last
        )
    if topic.name.casefold() not in text.casefold():
        raise Mistake(
            "The reviewer was not told the topic, so it has nothing to compare the draft with.",
            advice="Put the topic in its prompt.",
            at=last,
        )
    if set(matches("\n".join(missing), world.library).areas) != set(left_out):
        raise Mistake(
            "What you returned is not the list of areas that the draft leaves out.",
            advice="Ask which areas of the topic itself are missing, and return only their names.",
            at=last,
            expected=[area.name for area in left_out],
            actual=missing,
        )
    return "On a new topic, the independent reviewer found every area that the author left out."


def _records(seed: int) -> dict[str, tuple[list[Trial], float, int]]:
    """By reason: trials, a rate, and the place of the trial to stop at. Each tests one part of the rule."""
    random = Random(seed)
    one = Trial(1, random.randrange(40, 60), random.randrange(2, 5), random.randrange(6, 10))
    two = replace(one, agents=2, minutes=one.minutes / 2, dollars=one.dollars * 1.5)
    three = replace(two, agents=3, minutes=one.minutes / 4)
    slightly, enough = (replace(three, minutes=two.minutes * share) for share in (0.97, 0.85))
    reworked, few, none = (
        replace(two, rework_minutes=one.minutes),
        replace(two, accepted=2),
        replace(two, accepted=0),
    )
    pair, five = replace(one, agents=2, conflicts=2), replace(two, agents=5, conflicts=2)
    rising_again = [replace(one, conflicts=3), two, replace(three, conflicts=2)]
    return {
        "Each added agent saves far more in time than it costs.": ([one, two, three], 1, 2),
        "Time is free at this rate, and the second agent costs more dollars.": ([one, two], 0, 0),
        "A third agent lowers the cost by less than 10%.": ([one, two, slightly], 1, 1),
        "A third agent saves more than 10% of the cost of two.": ([one, two, enough], 9, 2),
        "The rework takes longer than the time that was saved.": ([one, reworked], 5, 0),
        "The larger team is quicker, but far fewer tasks are accepted.": ([one, few], 1, 0),
        "The second agent causes more conflicts.": ([one, replace(two, conflicts=3)], 1, 0),
        "The third agent causes more conflicts than two did.": (rising_again, 1, 1),
        "Nothing that the larger team did was accepted.": ([one, none], 1, 0),
        "Nothing that the single agent did was accepted.": ([replace(one, accepted=0), two], 1, 1),
        "The second agent does not lower the cost, so the rule stops there.": (
            [one, replace(one, agents=2), three],
            1,
            0,
        ),
        "The team of five is much cheaper, and has no more conflicts than the team of two.": (
            [pair, five],
            1,
            1,
        ),
    }


@judge("trial-decides")
def an_agent_is_added_only_when_it_pays(attempt: Attempt) -> str:
    for reason, (trials, rate, place) in _records(attempt.seed).items():
        run = attempt.run(attempt.scenario, list(trials), float(rate))
        if isinstance(run.error, ZeroDivisionError):
            raise Mistake(
                "`team_size` divides by zero on a trial with no accepted task.",
                advice='Give such a trial a cost of `float("inf")`.',
            )
        if (size := run.value_as(int)) != trials[place].agents:
            rows = (", ".join(f"{key} {value:g}" for key, value in asdict(trial).items()) for trial in trials)
            raise Mistake(
                f"You chose {size}, but the rule gives {trials[place].agents}. {reason}\n"
                + "\n".join([f"At a rate of {rate:g}:", *rows]),
                advice="Compare each trial with the previous one. Compare the cost per accepted task, and "
                "then the conflicts.",
            )
    return "Your rule used time, dollars, rework, conflicts and accepted tasks."
