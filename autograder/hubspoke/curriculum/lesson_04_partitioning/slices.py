"""Each slice goes to one searcher, and what it finds comes back under that slice's name."""

import random
from collections.abc import Iterable

from hubspoke.checks import CLIENT, Attempt, Mistake, judge
from hubspoke.checks.common.briefs import Brief, names
from hubspoke.checks.common.study import Study
from hubspoke.checks.common.worlds import unseen, world_of
from hubspoke.lab.findings import Finding
from hubspoke.offline.library.topic import Fact, SourceKind, Topic

SHELVES: dict[str, SourceKind] = {"news": "news", "papers": "paper"}


@judge("fan-out-slices")
def each_subtopic_has_one_searcher(attempt: Attempt) -> str:
    topic = unseen(attempt, 2)
    areas = random.Random(attempt.seed).sample(topic.areas, len(topic.areas))
    asked = {area.name.lower(): area for area in areas}
    study = _study(attempt, topic, list(asked))
    found = study.run.value_as(dict[str, list[Finding]])
    briefs = _searches(study)
    for brief in briefs:
        if len(brief.areas) != 1:
            raise Mistake(
                f"Call {brief.number} was given "
                + (
                    f"{len(brief.areas)} subtopics at once."
                    if brief.areas
                    else "no subtopic, so it chose the obvious areas."
                ),
                advice="Give each search subagent one subtopic of its own.",
                at=brief.call,
            )
    for area in areas:
        if len(own := [brief for brief in briefs if area in brief.areas]) > 1:
            raise Mistake(
                f"Calls {own[0].number} and {own[1].number} were both given {area.name}, so you paid "
                "twice for "
                "the same documents.",
                advice="Start one job for each subtopic. A `lambda` in a loop may see only the last one.",
                at=own[1].call,
            )
    if unbriefed := [area for area in areas if not study.briefs_on(area)]:
        raise Mistake(
            f"The plan had {len(areas)} subtopics, but no subagent was assigned {names(unbriefed)}.",
            advice="Limit how many run at once with `max_workers`, and not by cutting the list.",
        )
    if set(found) != set(asked):
        raise Mistake(
            "The keys that you returned are not the subtopics that you were given.",
            advice="Use each subtopic as its key, spelt as it came.",
            expected=list(asked),
            actual=list(found),
        )
    for name, area in asked.items():
        _are_filed_rightly(name, found[name], area.facts, study.briefs_on(area)[0])
    return (
        f"Each of {len(areas)} subtopics had one search subagent, and its findings came back under its name."
    )


@judge("fan-out-concurrent")
def the_searchers_run_at_once(attempt: Attempt) -> str:
    topic = unseen(attempt, 3)
    study = _study(attempt.with_options(paced=True), topic, [area.name for area in topic.areas[:3]])
    _ = study.run.value
    calls = study.run.trace.calls
    if study.run.trace.most_at_once < 2:
        raise Mistake(
            "No two search subagents ever ran at the same time, so the wait is the sum of them all.",
            advice="Submit every job before you ask for any `.result()`. Pass the pool the function "
            "and its arguments, as in `pool.submit(gather, ...)`, without calling it yourself.",
            at=calls[1] if len(calls) > 1 else None,
            symptom_of=("fan-out-slices",) if len(calls) < 3 else (),
        )
    return "The search subagents ran in parallel."


@judge("source-slices")
def two_searchers_read_different_shelves(attempt: Attempt) -> str:
    topic = unseen(attempt, 4)
    area = topic.areas[-1]
    study = _study(attempt, topic, area.name)
    found = study.run.value_as(dict[str, list[Finding]])
    briefs = _searches(study)
    for brief in briefs:
        if brief.reading.areas != (area,):
            raise Mistake(
                f"Call {brief.number} was not told its subtopic, {area.name}.",
                advice="Each prompt needs the goal, the subtopic and one type of source.",
                at=brief.call,
            )
        if len(brief.reading.source_kinds) != 1:
            raise Mistake(
                f"Call {brief.number} is not limited to one type of source, so it reads both news and "
                "papers.",
                advice="A search subagent never sees your dict's keys. In each prompt, name one type of "
                'source and do not mention the other: "Use only news articles." or "Use only academic '
                'papers."',
                at=brief.call,
            )
    if set(found) != set(SHELVES):
        raise Mistake(
            "The keys are not the two that the task asks for.", expected=list(SHELVES), actual=list(found)
        )
    for key, kind in SHELVES.items():
        own = [brief for brief in briefs if brief.reading.source_kinds == (kind,)]
        if len(own) != 1:
            raise Mistake(
                f"{len(own)} search subagents were sent to {key}.",
                advice="Send one search subagent to news, and one to academic papers.",
                at=briefs[-1].call,
            )
        _are_filed_rightly(key, found[key], [f for f in area.facts if f.document.kind == kind], own[0])
    return "One search subagent read news and the other read papers, with no document in common."


def _study(attempt: Attempt, topic: Topic, work: object) -> Study:
    world = world_of(attempt, topic)
    return Study(attempt.run(world, topic.name, work, CLIENT), topic)


def _searches(study: Study) -> list[Brief]:
    if not (briefs := [brief for brief in study.briefs if brief.gathers]):
        raise Mistake(
            "No search subagent was started.",
            advice="Invoke one for each subtopic, with the `client` you are given.",
        )
    for brief in briefs:
        if not brief.reading.states_goal:
            raise Mistake(
                f"Call {brief.number} was never told the goal.",
                advice="A subagent sees only its prompt. Put the goal in every one.",
                at=brief.call,
            )
    return briefs


def _are_filed_rightly(key: str, findings: list[Finding], facts: Iterable[Fact], brief: Brief) -> None:
    urls = {finding.source_url for finding in findings} - {""}
    if not urls:
        raise Mistake(
            f'Nothing with a source came back under "{key}", though call {brief.number} researched it.',
            advice="Give the search subagent a search tool, and return its findings.",
            at=brief.call,
        )
    if not urls <= {fact.document.url for fact in facts}:
        raise Mistake(
            f'The findings under "{key}" belong to another key. Its own came from call {brief.number}.',
            advice="Keep each name beside its job, with a list of its own. Jobs can finish in any order.",
            at=brief.call,
        )
