"""Effort fits the query."""

from collections import Counter

from hubspoke.checks import Attempt, Mistake, judge
from hubspoke.checks.common.study import Study, clipped, on
from hubspoke.checks.common.worlds import unseen
from hubspoke.curriculum.lesson_09_capstone.origins import why_missing
from hubspoke.curriculum.lesson_09_capstone.research import needs_research
from hubspoke.offline.library.topic import Lookup
from hubspoke.offline.topic_file import built_in_topic

BANK = "why customers close their bank accounts"


@judge("trap-pipeline")
def a_lookup_takes_one_subagent(attempt: Attempt) -> str:
    broad = needs_research(on(attempt, unseen(attempt, 0)))
    invented, bank = unseen(attempt, 1), built_in_topic(BANK)
    asked = [(bank, bank.lookups[0]), *((invented, lookup) for lookup in invented.lookups[:2])]
    for topic, lookup in asked:
        _is_answered_cheaply(on(attempt, topic, lookup.question), lookup)
    if unresearched := [area for area in broad.topic.areas if not broad.briefs_on(area)]:
        headline = (
            f'Questions about one fact are cheap, but the broad topic "{broad.topic.name}" was not '
            "researched in full."
        )
        was_planned = bool(broad.calls_for("plan", "delegate")) or len(broad.briefs) > 1
        raise why_missing(
            broad, unresearched, headline, ("unseen-topics", "six-energy") if was_planned else ()
        )
    return (
        f"Each of {len(asked)} questions about one fact used at most one subagent, and a broad "
        "topic was still researched in full."
    )


def _is_answered_cheaply(study: Study, lookup: Lookup) -> None:
    if not study.run.over_budget:
        _ = study.run.value
    subagents = list({brief.conversation: brief for brief in study.briefs}.values())
    if len(subagents) > 1:
        kinds = ", ".join(
            f"{count} {label}" for label, count in Counter(b.conversation.label for b in subagents).items()
        )
        routes = study.calls_for("route")
        decided = (
            f"Call {routes[0].number} answered {clipped(routes[0])}, and your code"
            if routes
            else "Your coordinator"
        )
        raise Mistake(
            f'"{lookup.question}" asks for one fact. {decided} invoked {len(subagents)} subagents ({kinds}).',
            advice="Decide first what the query needs, and send a question about one fact to one search "
            "subagent. A cache does not help: a new question still runs every subagent.",
            at=subagents[1].call,
        )
    found = any(lookup.fact in conversation.stated for conversation in study.conversations)
    if not (found and any(lookup.fact in study.facts_in(section) for section in study.report.sections)):
        raise Mistake(
            f'"{lookup.question}" was not answered: '
            + (
                "the answer was found, but no section states it." if found else "no call returned the answer."
            ),
            advice="Put the question itself in one subagent's prompt, and its answer in a section of the "
            "report.",
            at=study.run.trace.calls[-1] if study.run.trace.calls else None,
            symptom_of=("trap-isolation", "six-energy") if found else (),
        )
