"""The hub retries, reroutes or accepts, within one budget."""

from typing import Any

from hubspoke.checks import CLIENT, Attempt, Mistake, Run, judge
from hubspoke.checks.common.earlier import worked_parts
from hubspoke.curriculum.lesson_07_failures.world import lesson, topic_of, world
from hubspoke.offline.api.faults import Fault
from hubspoke.offline.api.models import HUB_MODEL, SPOKE_MODEL
from hubspoke.offline.library.topic import Area
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.trace import Call

# The SDK does not retry a failed server-side search, so with that fault each call is one of the hub's tries.
AMPLE = 20


@judge("recover-policy")
def each_failure_gets_its_own_remedy(attempt: Attempt) -> str:
    fine, blip, down, rejected, empty, cut = topic_of(attempt).areas[:6]
    faults = (
        Fault("search_error", area=blip.name, attempts=1),
        Fault("search_error", area=down.name, model=SPOKE_MODEL),
        Fault("bad_request", area=rejected.name),
        Fault("overloaded", area=cut.name, model=HUB_MODEL),
        Fault("cut_off", area=cut.name),
    )
    run, outcomes = _recover(attempt, world(attempt, *faults, empty=(empty.name,)), AMPLE)
    settled = {fine: "went well", empty: "has no sources", rejected: "was rejected permanently"}
    for area, state in settled.items():
        if len(calls := _calls_on(run, area)) > 1:
            raise Mistake(
                f"The search on {area.name} {state}, and you paid to try it again.",
                advice="Try again only what has `alternatives`.",
                at=calls[1],
            )
    remedies = {
        blip: ("failed once, and a retry would succeed", [SPOKE_MODEL] * 2),
        down: ("fails on the small model only", [SPOKE_MODEL, SPOKE_MODEL, HUB_MODEL]),
    }
    for area, (state, wanted) in remedies.items():
        calls = _calls_on(run, area)
        if (models := [call.request["model"] for call in calls]) != wanted:
            raise Mistake(
                f"The search on {area.name} {state}. "
                + (
                    "You never tried it again."
                    if len(models) == 1
                    else f"Your tries went to {', '.join(models)}, and should go to {', '.join(wanted)}."
                ),
                advice='Take the alternatives in order: `"retry"` on the same model, then `"reroute"` on '
                "`HUB_MODEL`. Stop as soon as a try has no alternatives.",
                at=calls[-1],
            )
    for area in (fine, blip, down):
        if outcomes[area.name].kind != "ok" or not outcomes[area.name].findings:
            raise Mistake(
                f"The last try on {area.name} worked, but that is not the outcome that you returned.",
                advice="Store the outcome of a try that works.",
                at=_calls_on(run, area)[-1],
            )
    if not outcomes[cut.name].findings:
        raise Mistake(
            f"The search on {cut.name} was cut off with some findings, and a later try failed with none. "
            "You kept the later one, so the partial results are lost.",
            advice="Keep the earlier outcome when a later try fails with fewer findings.",
            at=_calls_on(run, cut)[-1],
        )
    for area in (rejected, cut):
        if outcomes[area.name].kind in ("ok", "empty"):
            raise Mistake(
                f'The search on {area.name} failed, and you reported it as `"{outcomes[area.name].kind}"`.',
                advice="Return a failure as it is, so that the report can declare it.",
                at=_calls_on(run, area)[-1],
            )
    return (
        "One search was retried and one rerouted, permanent failures were accepted, and partial "
        "results were kept."
    )


@judge("recover-budget")
def one_budget_covers_the_whole_run(attempt: Attempt) -> str:
    subtopics = len(topic_of(attempt).areas)
    for budget in (3 + attempt.seed % 3, 0):
        run, _ = _recover(attempt, world(attempt, Fault("search_error")), budget)
        if (extra := len(run.trace) - subtopics) != budget:
            raise Mistake(
                f"Every search failed. With a budget of {budget}, you made {extra} extra tries.",
                advice="Keep one count for the whole run, and subtract one for each retry or reroute. "
                "A subtopic's first try is free.",
                at=run.trace[-1],
                symptom_of=("recover-policy",) if extra < budget else (),
            )
    return "In an outage every subtopic had its first try, and the extra ones stopped at the budget."


def _recover(attempt: Attempt, scenario: Scenario, budget: int) -> tuple[Run, dict[str, Any]]:
    topic, parts = topic_of(attempt), worked_parts(attempt, "try_search", "try_again")
    subtopics = [area.name for area in topic.areas]
    run = attempt.with_options(budget=60).run(scenario, topic.name, subtopics, CLIENT, budget=budget, **parts)
    outcome: Any = lesson(attempt).Outcome
    outcomes = run.value_as(dict[str, outcome])
    for area in topic.areas:
        if not _calls_on(run, area):
            raise Mistake(
                f"{area.name} was never tried.",
                advice="Give every subtopic its first try, even if others failed or the budget is used up.",
                cause="untried",
            )
        if area.name not in outcomes:
            raise Mistake(
                f"{area.name} is not in what you returned, so the report could not even declare it as a gap.",
                advice="Return an `Outcome` for every subtopic, the failed ones too.",
                at=_calls_on(run, area)[-1],
                cause="dropped",
            )
    return run, outcomes


def _calls_on(run: Run, area: Area) -> list[Call]:
    return [call for call in run.trace if call.reading and area in call.reading.areas]
