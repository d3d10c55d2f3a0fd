"""A failure says what it is: to the hub, and then to the reader."""

from typing import Any

import anthropic
import httpx2

from hubspoke.checks import CLIENT, Attempt, Mistake, Run, judge
from hubspoke.checks.common.earlier import worked_parts
from hubspoke.curriculum.lesson_07_failures.world import lesson, topic_of, world
from hubspoke.lab.client import connect
from hubspoke.lab.findings import Finding
from hubspoke.offline.api.faults import Fault, Kind
from hubspoke.offline.api.models import HUB_MODEL
from hubspoke.offline.trace.conversations import facts_stated

CATCH = (
    "Catch `anthropic.APIError`, and use `failure_kind`. An overload, a rate limit and a "
    "timeout are transient."
)
FAULTS: dict[Kind, tuple[str, str, str]] = {  # what happened, its kind, and what to try
    "overloaded": ("The model was overloaded", "transient", CATCH),
    "rate_limit": ("The request met a rate limit", "transient", CATCH),
    "timeout": ("The request timed out", "transient", CATCH),
    "bad_request": (
        "The request was rejected",
        "permanent",
        "Use `failure_kind`. A bad request fails again if you send it again.",
    ),
    "refusal": ("The model refused", "permanent", "A refusal raises nothing. Look at `stop_reason`."),
    "search_error": (
        "The server's search failed",
        "transient",
        "That raises nothing. Ask `search_failed(reply)`.",
    ),
    "cut_off": ("Every reply was cut off", "incomplete", "Look at `stop_reason` before you call a reply ok."),
    "pause": ("The reply was paused once", "ok", "Send the request through `see_through`."),
}
NO_RETRY = "Use `failure_kind`. The same request would be refused again."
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
STATUSES = {"transient": (408, 409, 429, 500, 503, 529), "permanent": (400, 401, 403, 404, 413, 422)}


@judge("error-kinds")
def each_error_is_transient_or_permanent(attempt: Attempt) -> str:
    for kind, statuses in (*STATUSES.items(), ("transient", ("timeout", "lost connection"))):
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


@judge("failure-retries")
def only_a_transient_failure_offers_a_retry(attempt: Attempt) -> str:
    try:
        for fault, expected in EASILY_MISTAKEN.items():
            _is(attempt, _try(attempt, Fault(fault)), *expected)
    except Mistake as mistake:
        mistake.symptom_of = ("failure-kinds",)
        raise
    return "Refused requests are permanent, a schema failure is transient, and good findings are kept."


@judge("failure-kinds")
def a_failure_carries_its_kind(attempt: Attempt) -> str:
    area = topic_of(attempt).areas[0].name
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
    areas = topic_of(attempt).areas
    for shift in (0, 1):  # the kinds change places, so a note cannot follow from the name
        kinds = ["ok", "empty", "transient", "incomplete", "permanent"]
        names = dict(zip(kinds, (area.name for area in areas[shift:]), strict=False))
        outcomes = {name: _outcome(attempt, kind, name) for kind, name in names.items()}
        notes = attempt.run(world(attempt), outcomes).value_as(dict[str, str])
        if notes.get(names["ok"]):
            raise Mistake(f"{names['ok']} went well, and has a note.", advice='Leave out what is `"ok"`.')
        said = {kind: notes.get(name, "").replace(name, "").strip().lower() for kind, name in names.items()}
        for kind in kinds[1:]:
            if not said[kind]:
                raise Mistake(
                    f'{names[kind]} ended as `"{kind}"`, and the report would not mention it.',
                    advice='Write a note for every kind but `"ok"`, even if some findings arrived.',
                )
            if kind != "empty" and (kind not in said[kind] or said[kind] == said["empty"]):
                raise Mistake(
                    f"The search on {names[kind]} failed, but its note "
                    + (
                        "reads just like an empty search's."
                        if said[kind] == said["empty"]
                        else "omits the kind."
                    ),
                    advice="Put `outcome.kind` in the note, so that nobody concludes that there was "
                    "nothing to find.",
                )
    return "Every gap has a note, and a failed search cannot be confused with an empty one."


def _outcome(attempt: Attempt, kind: str, name: str) -> Any:
    fact = topic_of(attempt).area(name).facts[0]
    found = [Finding(claim=fact.text, source_url=fact.document.url, date=fact.document.date)]
    return lesson(attempt).Outcome(
        kind=kind,
        query=name,
        findings=found if kind in ("ok", "incomplete") else [],
        alternatives=lesson(attempt).ALTERNATIVES.get(kind, []),
    )


def _try(attempt: Attempt, *faults: Fault, empty: tuple[str, ...] = (), **options: str) -> Run:
    topic, parts = topic_of(attempt), worked_parts(attempt, "see_through", "failure_kind")
    scenario = world(attempt, *faults, empty=empty)
    return attempt.run(scenario, topic.name, topic.areas[0].name, CLIENT, **options, **parts)


def _is(attempt: Attempt, run: Run, happened: str, kind: str, advice: str) -> None:
    last = run.trace.calls[-1] if run.trace.calls else None
    if last and last.error and type(run.error).__module__.startswith("anthropic"):
        raise Mistake(
            f"{happened}, and `{type(run.error).__name__}` escaped. It would end the run, and "
            "the other subagents' findings would be lost.",
            advice="Catch `anthropic.APIError`, which covers timeouts too, and return an `Outcome`.",
            at=last,
        )
    outcome = run.value_as(lesson(attempt).Outcome)
    if not last:
        raise Mistake(
            "`try_search` made no request.", advice="Send `search_request(...)` through `see_through`."
        )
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
    wanted = lesson(attempt).ALTERNATIVES.get(kind, [])
    if topic_of(attempt).areas[0].name not in outcome.query or outcome.alternatives != wanted:
        raise Mistake(
            f"{happened}, but the outcome does not tell the coordinator what was tried and what to try next.",
            advice=f"Give the subtopic as `query`, and `{wanted}` as `alternatives`.",
            at=last,
        )
