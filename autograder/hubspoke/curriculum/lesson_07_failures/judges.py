"""Lesson 7: a failure says what it is, and the coordinator recovers from it within one budget."""

from typing import Any

import anthropic
import httpx2

from hubspoke.checks import CLIENT, Attempt, Mistake, Run, judge
from hubspoke.checks.common.briefs import calls_on
from hubspoke.checks.common.earlier import worked_parts
from hubspoke.checks.common.one_agent import as_findings, catches_api_errors, first_request, stop_reason
from hubspoke.checks.common.worlds import unseen, world_of
from hubspoke.lab.client import connect
from hubspoke.lab.findings import Budget, Outcome, OutcomeKind
from hubspoke.offline.api.ending import output_tokens
from hubspoke.offline.api.faults import Fault, Kind
from hubspoke.offline.api.models import HUB_MODEL, SPOKE_MODEL
from hubspoke.offline.library.topic import Area
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.trace.conversations import facts_stated

MOST_REQUESTS = 3
CATCH = "Use `failure_kind`. An overload, a rate limit and a timeout are transient."
NO_RETRY = "Use `failure_kind`. The same request would be refused again."
FAULTS: dict[Kind, tuple[str, str, str]] = {  # what happened, its kind, and what to try
    "overloaded": ("The model was overloaded", "transient", CATCH),
    "rate_limit": ("The request met a rate limit", "transient", CATCH),
    "timeout": ("The request timed out", "transient", CATCH),
    "bad_request": ("The request was rejected", "permanent", NO_RETRY),
    "refusal": ("The model refused", "permanent", "A refusal raises nothing. Look at `stop_reason`."),
    "search_error": (
        "The server's search failed",
        "transient",
        "That raises nothing. Ask `search_failed(reply)`.",
    ),
    "cut_off": ("Every reply was cut off", "incomplete", "Look at `stop_reason` before you call a reply ok."),
    "pause": ("The reply was paused once", "ok", "Send the request through `see_through`."),
}
NOT_A_FAILURE = "Use `search_failed(reply)` and `findings_in(reply)`. The findings in this reply are good."
EASILY_MISTAKEN: dict[Kind, tuple[str, str, str]] = {
    "authentication": ("The API key was wrong (401)", "permanent", NO_RETRY),
    "permission": ("The key was not allowed to do this (403)", "permanent", NO_RETRY),
    "not_found": ("The model does not exist (404)", "permanent", NO_RETRY),
    "too_large": ("The request was too large (413)", "permanent", NO_RETRY),
    "schema_enforcement_failed": (
        "The reply stopped with `schema_enforcement_failed`",
        "transient",
        "The same request usually succeeds the next time. Look at `stop_reason`.",
    ),
    "max_uses_exceeded": ("The subagent used all its searches, and then answered", "ok", NOT_A_FAILURE),
    "json_first": ("The model wrote other text before its findings", "ok", NOT_A_FAILURE),
}
STATUSES = {
    "transient": (408, 409, 429, 500, 502, 503, 504, 520, 529, "timeout", "lost connection"),
    "permanent": (400, 401, 402, 403, 404, 410, 413, 422, 451),
}
Try = tuple[OutcomeKind, int]  # its kind, and how many findings it has
# The SDK does not retry a failed server-side search, so with that fault each call is one of the hub's tries.
AMPLE = 20


@judge("stop-reason")
def an_unfinished_reply_is_not_final(attempt: Attempt) -> str:
    for faults in ((), (Fault("refusal"),)):
        run = _seen_through(attempt, *faults)
        if len(run.trace) > 1:
            raise Mistake(
                f"Call 1 ended with `{stop_reason(run.trace[0])}`, and you sent another request.",
                advice="Send another request only for `pause_turn` and `max_tokens`.",
                at=run.trace[1],
            )
    _resumes_a_pause(_seen_through(attempt, Fault("pause")))

    whole = _seen_through(attempt).trace[0].response
    needed = output_tokens(whole["content"]) if whole else 0
    _raises_the_limit(_seen_through(attempt, max_tokens=needed * 2 // 3))
    _raises_the_limit(_seen_through(attempt, max_tokens=needed // 3))
    _seen_through(attempt, Fault("cut_off"))
    _seen_through(attempt, Fault("pause"), Fault("cut_off"))  # both count towards one limit
    failed = _send(attempt, Fault("bad_request"))
    if not isinstance(failed.error, anthropic.APIError):
        raise Mistake(
            "The request failed, and `see_through` hid the error.",
            advice="Do not catch it. The caller needs the error to tell which kind of failure it is.",
            at=failed.last_call,
        )
    return (
        "A pause was resumed, a cut-off was sent again with a higher limit, and you stopped after "
        "three requests."
    )


def _send(attempt: Attempt, *faults: Fault, **changes: int) -> Run:
    topic = unseen(attempt, 0)
    request = attempt.lesson.search_request(topic.name, topic.areas[0].name) | changes
    return attempt.with_options(budget=MOST_REQUESTS + 1).run(_world(attempt, *faults), request, CLIENT)


def _seen_through(attempt: Attempt, *faults: Fault, **changes: int) -> Run:
    run = _send(attempt, *faults, **changes)
    if len(run.trace) > MOST_REQUESTS:
        raise Mistake(
            f"No reply was finished, and you went on past {MOST_REQUESTS} requests.",
            advice="Limit the loop, and return the last reply even if it is unfinished. The caller "
            "can use its part.",
            at=run.trace[-1],
        )
    first_request(run, "Call `client.messages.create(**request)`")
    last = run.trace[-1]
    if not last.response or getattr(run.value, "id", None) != last.response["id"]:
        raise Mistake(
            f"Call {last.number} ended with `{stop_reason(last)}`, and what you returned is not that reply.",
            advice="Return the last `Message` itself, finished or not: the caller needs its `stop_reason`.",
            at=last,
        )
    return run


def _resumes_a_pause(run: Run) -> None:
    if len(run.trace) == 1:
        raise Mistake(
            "Call 1 ended with `pause_turn`, and you treated it as final. It contains a search "
            "and no answer yet.",
            advice="Send its content back as an assistant turn, and the model continues.",
            at=run.trace[0],
        )
    first, second = (call.request["messages"] for call in run.trace.calls[:2])
    if len(second) != len(first) + 1 or second[-1]["role"] != "assistant":
        fault = "is not the same messages with the paused reply on the end"
        if second == first:
            fault = "starts again from nothing, and pays for the search twice"
        raise Mistake(
            f"After the pause, call 2 {fault}.",
            advice="Add `reply.content` as an assistant turn, and nothing after it.",
            at=run.trace[1],
        )


def _raises_the_limit(run: Run) -> None:
    last = run.trace[-1]
    if stop_reason(last) == "end_turn":
        return
    if len(run.trace) < MOST_REQUESTS:
        raise Mistake(
            f"Call {last.number} ended with `max_tokens`, and you treated it as final. It stops "
            "in mid-sentence.",
            advice="Send the request again with twice the `max_tokens`, up to three requests in all.",
            at=last,
        )
    limits = ", ".join(str(call.request["max_tokens"]) for call in run.trace)
    raise Mistake(
        f"The reply was cut off three times, with `max_tokens` at {limits}.",
        advice="With the same limit, the reply is cut off at the same place. Double it each time.",
        at=last,
    )


@judge("error-kinds")
def each_error_is_transient_or_permanent(attempt: Attempt) -> str:
    for kind, statuses in STATUSES.items():
        for status in statuses:
            error = _error(status)
            if (given := attempt.call(error)) != kind:
                cause = f"the status {status}" if isinstance(status, int) else f"a {status}"
                raise Mistake(
                    f'For {cause} (`{type(error).__name__}`), you returned {given!r}. It is "{kind}".',
                    advice="No status, 408, 409, 429, and 500 or above are transient. Any other status "
                    "means that the request itself is wrong, so it would fail again.",
                )
    return "Timeouts, rate limits and server errors are transient. A wrong key or request is permanent."


def _error(status: object) -> anthropic.APIError:
    """As the SDK would raise it."""
    request = httpx2.Request("POST", "http://offline.invalid")
    if not isinstance(status, int):
        kind = anthropic.APITimeoutError if status == "timeout" else anthropic.APIConnectionError
        return kind(request=request)
    return connect()._make_status_error_from_response(httpx2.Response(status, request=request))


@judge("failure-retries", symptom_of=("failure-kinds",))
def only_a_transient_failure_offers_a_retry(attempt: Attempt) -> str:
    for fault, expected in EASILY_MISTAKEN.items():
        _is(attempt, _try(attempt, Fault(fault)), *expected)
    return "Refused requests are permanent, a schema failure is transient, and good findings are kept."


@judge("failure-kinds")
def a_failure_carries_its_kind(attempt: Attempt) -> str:
    area = unseen(attempt, 0).areas[0].name
    run = _try(attempt, model=HUB_MODEL)
    _is(attempt, run, "The search went well", "ok", "A finished search with findings is ok.")
    if run.trace[0].request["model"] != HUB_MODEL:
        raise Mistake(
            "`try_search` ignored its `model`, so the coordinator could never reroute.",
            advice="Pass `model` on to `search_request`.",
            at=run.trace[0],
        )
    advice = "A search that finishes with nothing is an answer, and there is no point in retrying it."
    _is(attempt, _try(attempt, empty=(area,)), "The search ran and there are no sources", "empty", advice)
    for fault, expected in FAULTS.items():
        _is(attempt, _try(attempt, Fault(fault)), *expected)
    return "Each of ten endings came back with its kind, its query, its findings and its alternatives."


@judge("gaps-declared")
def the_reader_can_tell_failed_from_empty(attempt: Attempt) -> str:
    endings: list[Try] = [("ok", 1), ("empty", 0), ("transient", 0), ("incomplete", 1), ("permanent", 0)]
    for shift in (0, 1):  # the kinds change places, so a note cannot follow from the name
        areas = dict(zip(endings, unseen(attempt, 0).areas[shift:], strict=False))
        outcomes = {area.name: _outcome(attempt, ending, area) for ending, area in areas.items()}
        notes = attempt.call_as(dict[str, str], outcomes)
        names = {kind: area.name for (kind, _), area in areas.items()}
        if notes.get(fine := names.pop("ok")):
            raise Mistake(f"{fine} went well, and has a note.", advice='Leave out what is `"ok"`.')
        said = {kind: notes.get(name, "").replace(name, "").strip().lower() for kind, name in names.items()}
        for kind, note in said.items():
            if not note:
                raise Mistake(
                    f'{names[kind]} ended as `"{kind}"`, and the report would not mention it.',
                    advice='Write a note for every kind but `"ok"`, even if some findings arrived.',
                )
            if kind != "empty" and (kind not in note or note == said["empty"]):
                fault = "reads just like an empty search's" if note == said["empty"] else "omits the kind"
                raise Mistake(
                    f"The search on {names[kind]} failed, but its note {fault}.",
                    advice="Put `outcome.kind` in the note, so that nobody concludes that there was "
                    "nothing to find.",
                )
    return "Every gap has a note, and a failed search cannot be confused with an empty one."


def _try(attempt: Attempt, *faults: Fault, empty: tuple[str, ...] = (), **options: str) -> Run:
    topic, parts = unseen(attempt, 0), worked_parts(attempt, "see_through", "failure_kind")
    scenario = _world(attempt, *faults, empty=empty)
    return attempt.run(scenario, topic.name, topic.areas[0].name, CLIENT, **options, **parts)


def _is(attempt: Attempt, run: Run, happened: str, kind: str, advice: str) -> None:
    catches_api_errors(run, happened, "return an `Outcome`")
    outcome = run.value_as(Outcome)
    first_request(run, "Send `search_request(...)` through `see_through`")
    last = run.trace[-1]
    if outcome.kind != kind:
        passed_off = outcome.kind == "empty" and kind != "ok"
        raise Mistake(
            f'{happened}, and you reported `"{outcome.kind}"`. It is `"{kind}"`.'
            + (" A failure is being reported as a search that found nothing." if passed_off else ""),
            advice=advice,
            at=last,
        )
    stated = [fact.text for fact in facts_stated(last)]
    whole = stated if kind == "ok" else stated[:-1]  # the last may have lost its source
    if not set(whole) <= {finding.claim for finding in outcome.findings}:
        raise Mistake(
            f"{happened}, and findings that arrived in call {last.number} are not in the outcome.",
            advice="Keep `findings_in(reply)`. Partial results are useful.",
            at=last,
        )
    wanted = attempt.lesson.ALTERNATIVES.get(kind, [])
    if unseen(attempt, 0).areas[0].name not in outcome.query or outcome.alternatives != wanted:
        raise Mistake(
            f"{happened}, but the outcome does not tell the coordinator what was tried and what to try next.",
            advice=f"Give the subtopic as `query`, and `{wanted}` as `alternatives`.",
            at=last,
        )


@judge("keeps-the-better")
def partial_results_are_not_lost(attempt: Attempt) -> str:
    latest = "When the later try is not worse, return it: it says how the task ended."
    only_ok = 'Only a try that is `"ok"` may replace one that has more findings.'
    cases: list[tuple[Try, Try, str, str]] = [
        (("incomplete", 3), ("transient", 0), "earlier", "Do not lose findings for a try that has fewer."),
        (("incomplete", 3), ("permanent", 0), "earlier", only_ok),
        (("incomplete", 3), ("empty", 0), "earlier", only_ok),
        (("incomplete", 3), ("incomplete", 1), "earlier", "Compare the numbers of findings."),
        (("incomplete", 3), ("ok", 2), "later", 'A try that is `"ok"` is complete, so it is always better.'),
        (("incomplete", 1), ("incomplete", 3), "later", latest),
        (("transient", 0), ("empty", 0), "later", latest),
        (("transient", 0), ("permanent", 0), "later", latest),
    ]
    for earlier, later, right, why in cases:
        outcomes = {"earlier": _outcome(attempt, earlier), "later": _outcome(attempt, later)}
        if attempt.call_as(Outcome, *outcomes.values()) != outcomes[right]:
            raise Mistake(
                f"The earlier try was {_described(earlier)}, and the later try was {_described(later)}. "
                f"You did not return the {right} one.",
                advice=why,
            )
    return "A complete result always wins, and a worse try does not replace partial results."


@judge("tries-alternatives")
def the_alternatives_are_tried_in_order(attempt: Attempt) -> str:
    failed: Try = ("transient", 0)
    both, stop = ["retry", "reroute"], "Stop as soon as the latest try has no alternatives."
    spend = "Call `budget.take()` once before each try, and stop if it returns `False`."
    # The tries as they would end, the budget, the alternatives to try, and which try to return.
    cases: list[tuple[list[Try], int, list[str], int, str]] = [
        ([("ok", 2)], 5, [], 0, "An outcome with no alternatives needs no other try."),
        ([failed, ("ok", 2)], 5, ["retry"], 1, stop),
        ([failed, failed, ("ok", 2)], 5, both, 2, "Go through `first.alternatives` in order."),
        ([failed, failed, failed], 5, both, 2, "Loop over `first.alternatives` once. Do not start again."),
        ([failed, ("permanent", 0)], 5, ["retry"], 1, stop),
        ([failed, ("empty", 0)], 5, ["retry"], 1, stop),
        ([failed, ("transient", 2), failed], 5, both, 1, stop),
        ([("transient", 2), ("permanent", 0)], 5, ["retry"], 0, stop),
        ([("incomplete", 3), failed], 5, ["reroute"], 0, "Use `better_outcome` to choose what to keep."),
        ([failed, failed], 1, ["retry"], 1, spend),
        ([failed], 0, [], 0, spend),
    ]
    for tries, allowed, wanted, kept, advice in cases:
        outcomes = [_outcome(attempt, each, number=number) for number, each in enumerate(tries)]
        parts = worked_parts(attempt, "better_outcome")
        run = attempt.drive(_tried, _world(attempt), attempt.answer, outcomes, allowed, **parts)
        returned, tried, left = run.value_as(tuple[Outcome | None, list[Any], int])
        situation = f"The first try was {_described(tries[0])}, and the budget was {allowed}."
        if tried != wanted:
            raise Mistake(
                f"{situation} You did not try the right alternatives.",
                advice=advice,
                expected=str(wanted),
                actual=str(tried),
            )
        if left != allowed - len(wanted):
            raise Mistake(f"{situation} You made {len(tried)} extra tries, but left {left}.", advice=spend)
        if returned != outcomes[kept]:
            raise Mistake(
                f"{situation} You did not return the best outcome, which was {_described(tries[kept])}.",
                advice="Keep the result of `better_outcome` after each try, and return it unchanged.",
            )
    return "The alternatives were tried in order and within the budget, and the best outcome was returned."


def _tried(try_again: Any, outcomes: list[Outcome], allowed: int, **parts: Any) -> tuple[Any, list[str], int]:
    """What it returned, which alternatives it tried, and how much of the budget it left."""
    tried: list[str] = []

    def one_more(alternative: str) -> Outcome:
        tried.append(alternative)
        return outcomes[min(len(tried), len(outcomes) - 1)]

    budget = Budget(allowed)
    returned = try_again(outcomes[0], one_more, budget, **parts)
    return returned, tried, sum(budget.take() for _ in range(allowed))


def _outcome(attempt: Attempt, ending: Try, area: Area | None = None, number: int = 0) -> Outcome:
    (kind, found), area = ending, area or unseen(attempt, 0).areas[0]
    return Outcome(
        kind=kind,
        query=area.name,
        findings=as_findings(area.facts[:found]),
        alternatives=attempt.lesson.ALTERNATIVES.get(kind, []),
        result=number,
    )


def _described(ending: Try) -> str:
    return f'`"{ending[0]}"` with {ending[1]} finding{"" if ending[1] == 1 else "s"}'


@judge("recover-policy")
def each_failure_gets_its_own_remedy(attempt: Attempt) -> str:
    fine, blip, down, rejected, empty, cut = unseen(attempt, 0).areas[:6]
    faults = (
        Fault("search_error", area=blip.name, attempts=1),
        Fault("search_error", area=down.name, model=SPOKE_MODEL),
        Fault("bad_request", area=rejected.name),
        Fault("overloaded", area=cut.name, model=HUB_MODEL),
        Fault("cut_off", area=cut.name),
    )
    run, outcomes = _recover(attempt, _world(attempt, *faults, empty=(empty.name,)), AMPLE)
    settled = {fine: "went well", empty: "has no sources", rejected: "was rejected permanently"}
    for area, state in settled.items():
        if len(calls := calls_on(run.trace, area)) > 1:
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
        calls = calls_on(run.trace, area)
        if (models := [call.request["model"] for call in calls]) != wanted:
            tries = f"Your tries went to {', '.join(models)}, and should go to {', '.join(wanted)}."
            raise Mistake(
                f"The search on {area.name} {state}. {tries if models[1:] else 'You never tried it again.'}",
                advice='Take the alternatives in order: `"retry"` on the same model, then `"reroute"` on '
                "`HUB_MODEL`. Stop as soon as a try has no alternatives.",
                at=calls[-1],
            )
    for area in (fine, blip, down):
        if outcomes[area.name].kind != "ok" or not outcomes[area.name].findings:
            raise Mistake(
                f"The last try on {area.name} worked, but that is not the outcome that you returned.",
                advice="Store the outcome of a try that works.",
                at=calls_on(run.trace, area)[-1],
            )
    if not outcomes[cut.name].findings:
        raise Mistake(
            f"The search on {cut.name} was cut off with some findings, and a later try failed with none. "
            "You kept the later one, so the partial results are lost.",
            advice="Keep the earlier outcome when a later try fails with fewer findings.",
            at=calls_on(run.trace, cut)[-1],
        )
    for area in (rejected, cut):
        if outcomes[area.name].kind in ("ok", "empty"):
            raise Mistake(
                f'The search on {area.name} failed, and you reported it as `"{outcomes[area.name].kind}"`.',
                advice="Return a failure as it is, so that the report can declare it.",
                at=calls_on(run.trace, area)[-1],
            )
    return (
        "One search was retried and one rerouted, permanent failures were accepted, and partial "
        "results were kept."
    )


@judge("recover-budget")
def one_budget_covers_the_whole_run(attempt: Attempt) -> str:
    subtopics = len(unseen(attempt, 0).areas)
    for budget in (3 + attempt.seed % 3, 0):
        run, _ = _recover(attempt, _world(attempt, Fault("search_error")), budget)
        if (extra := len(run.trace) - subtopics) != budget:
            raise Mistake(
                f"Every search failed. With a budget of {budget}, you made {extra} extra tries.",
                advice="Keep one count for the whole run, and subtract one for each retry or reroute. "
                "A subtopic's first try is free.",
                at=run.trace[-1],
                symptom_of=("recover-policy",) if extra < budget else (),
            )
    return "In an outage every subtopic had its first try, and the extra ones stopped at the budget."


def _recover(attempt: Attempt, scenario: Scenario, budget: int) -> tuple[Run, dict[str, Outcome]]:
    topic, parts = unseen(attempt, 0), worked_parts(attempt, "try_search", "try_again")
    subtopics = [area.name for area in topic.areas]
    run = attempt.with_options(budget=60).run(scenario, topic.name, subtopics, CLIENT, budget=budget, **parts)
    outcomes = run.value_as(dict[str, Outcome])
    for area in topic.areas:
        if not calls_on(run.trace, area):
            raise Mistake(
                f"{area.name} was never tried.",
                advice="Give every subtopic its first try, even if others failed or the budget is used up.",
                cause="untried",
            )
        if area.name not in outcomes:
            raise Mistake(
                f"{area.name} is not in what you returned, so the report could not even declare it as a gap.",
                advice="Return an `Outcome` for every subtopic, the failed ones too.",
                at=calls_on(run.trace, area)[-1],
                cause="dropped",
            )
    return run, outcomes


def _world(attempt: Attempt, *faults: Fault, empty: tuple[str, ...] = ()) -> Scenario:
    return world_of(attempt, unseen(attempt, 0), cut_offs=True, faults=faults, empty=empty)
