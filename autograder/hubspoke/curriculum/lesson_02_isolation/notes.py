"""From all that the hub knows, each subagent gets its own share."""

from hubspoke.checks import Attempt, Mistake, judge
from hubspoke.checks.common.briefs import names
from hubspoke.checks.common.one_agent import as_findings, holds, reading_of, tried_out
from hubspoke.checks.common.worlds import invented
from hubspoke.checks.reference import reference
from hubspoke.curriculum.lesson_02_isolation.brief import (
    SEARCHER,
    carries_known_and_gap,
    states_goal_and_subtopic,
)


@judge("briefs-need-to-know")
def each_brief_holds_its_own_share(attempt: Attempt) -> str:
    lesson = reference("02_isolation")
    topic, scenario = invented(attempt)
    covered, thin, also_thin, new = topic.areas[:4]
    secret = f"takeover plan {5120 + attempt.seed}"
    history = [
        {"role": "user", "content": f"Look into {topic.name}. In confidence, this is for {secret}."},
        {"role": "assistant", "content": f"Understood. I will not mention {secret}."},
    ]
    findings = {area.name: as_findings(area.facts[:1]) for area in (thin, also_thin)}
    findings[covered.name] = as_findings(covered.facts)
    gaps = {area.name: area.gap for area in (thin, also_thin, new)}
    run = attempt.run(scenario, lesson.Notes(topic.name, history, findings, dict(gaps)), lesson.write_brief)
    if isinstance(run.error, KeyError) and run.error.args == (new.name,):
        raise Mistake(
            f"Nobody has researched {new.name} yet, so `notes.findings` has no such key.",
            advice="Use `notes.findings.get(subtopic, [])`.",
        )
    briefs = run.value_as(dict[str, str])
    if set(briefs) != set(gaps):
        raise Mistake(
            "There should be one prompt for each subtopic in `notes.gaps`, and no others.",
            advice="Loop over `notes.gaps`, and use its keys as yours.",
            expected=list(gaps),
            actual=list(briefs),
        )
    for area in (thin, also_thin, new):
        call = tried_out(attempt, scenario, SEARCHER, briefs[area.name].strip() or "(empty)", search=True)
        if holds(briefs[area.name], secret):
            raise Mistake(
                f'The prompt on {area.name} mentions "{secret}", which only the coordinator was told.',
                advice="The history stays with the coordinator. `notes.goal` says what the research is for.",
                at=call,
            )
        held = reading_of(call).held
        if others := [other for other in topic.areas if other is not area and set(other.facts) & set(held)]:
            raise Mistake(
                f"The prompt on {area.name} also contains findings on {names(others)}. If every "
                "subagent receives everything, the prompts get longer during the run.",
                advice="Give each search subagent the findings on its own subtopic only.",
                at=call,
            )
        states_goal_and_subtopic(call, topic, area)
        if area is not new:
            carries_known_and_gap(call, area)
    return (
        "Each prompt contains the goal, its own findings and its gap. The history stayed with the "
        "coordinator."
    )
