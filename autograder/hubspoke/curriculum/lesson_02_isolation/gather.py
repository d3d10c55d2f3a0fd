"""One fresh searcher, whose findings come back as data."""

import inspect
from dataclasses import replace

from hubspoke.checks import CLIENT, Attempt, Mistake, Run, Unattempted, judge
from hubspoke.checks.common.one_agent import as_findings, first_request, holds, reading_of, sent
from hubspoke.checks.common.worlds import invented
from hubspoke.curriculum.lesson_02_isolation.brief import carries_known_and_gap, states_goal_and_subtopic
from hubspoke.lab.findings import Finding
from hubspoke.offline.trace.conversations import facts_in, facts_stated


def _first_search(attempt: Attempt) -> Run:
    topic, scenario = invented(attempt)
    return attempt.run(scenario, topic.name, topic.areas[-1].name, CLIENT)


def _left_to_write_brief(attempt: Attempt, run: Run, *arguments: object) -> bool:
    """What `write_brief` leaves out is marked there, and not a second time here."""
    write_brief = getattr(inspect.unwrap(attempt.answer), "__globals__", {}).get("write_brief")
    if not callable(write_brief):
        return False
    try:  # with a list of runs of its own, so that a failure still shows the run of `gather`
        written = replace(attempt, runs=[]).drive(write_brief, run.scenario, *arguments)
    except Unattempted:  # `gather` ran, so it does without
        return False
    return not written.error and holds(sent(first_request(run)), str(written.value))


@judge("gather-findings")
def findings_come_back_with_sources(attempt: Attempt) -> str:
    topic, _ = invented(attempt)
    area, run = topic.areas[-1], _first_search(attempt)
    call = first_request(run)
    reading = reading_of(call)
    if not _left_to_write_brief(attempt, run, topic.name, area.name):
        states_goal_and_subtopic(call, topic, area)
    if not reading.can_search:
        raise Mistake(
            "The search subagent has no search tool, so it answered from memory, and cannot "
            "give source URLs.",
            advice="Pass `tools=[WEB_SEARCH]`.",
            at=call,
        )
    if hasattr(run.value, "findings"):
        raise Mistake(
            "`gather` returned the `Findings` object, and not the list inside it.",
            advice="Return its `.findings`.",
        )
    findings = run.value_as(list[Finding])
    stated = {fact for each in run.trace for fact in facts_stated(each)}
    kept = {fact: finding for finding in findings for fact in facts_in(finding.claim, call)}
    if not stated or set(kept) != stated:
        raise Mistake(
            f"The search subagent stated {len(stated)} facts, and `gather` returned "
            f"{len(stated & set(kept))} of them"
            + (", with others that this search did not find." if set(kept) - stated else "."),
            advice="Use `schema=Findings`, and return all of this reply's findings.",
            at=run.trace.calls[-1],
            symptom_of=("gather-afresh",),
        )
    for fact, finding in kept.items():
        if (finding.source_url, finding.date) != (fact.document.url, fact.document.date):
            raise Mistake(
                "A finding has lost its own source URL or date.",
                advice="Have the model fill in all three fields, and pass them on unchanged.",
                at=run.trace.calls[-1],
                expected=as_findings([fact])[0].model_dump(),
                actual=finding.model_dump(),
            )
    return f"{len(findings)} findings came back, each with the source and date that the search gave it."


@judge("gather-afresh")
def every_call_starts_afresh(attempt: Attempt) -> str:
    first_request(_first_search(attempt))
    earlier, _ = invented(attempt)
    topic, scenario = invented(attempt, 1)
    area = topic.areas[1]
    known = as_findings(area.facts[:1])
    scenario = replace(scenario, thin=(area.name,))
    run = attempt.run(scenario, topic.name, area.name, CLIENT, known=known, gap=area.gap)
    call = first_request(run)
    if any(holds(sent(call), text) for text in (earlier.name, earlier.areas[-1].facts[0].text)):
        raise Mistake(
            f'A search on "{topic.name}" still contains the one before it, on "{earlier.name}". '
            "Each request will be longer than the last.",
            advice="Make a new list of messages inside `gather`, every time. "
            "A global or a default list is shared.",
            at=call,
        )
    if not _left_to_write_brief(attempt, run, topic.name, area.name, known, area.gap):
        carries_known_and_gap(call, area)
    return "The second search contained nothing of the first, and `known` and `gap` were passed on."
