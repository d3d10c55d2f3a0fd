"""A run keeps to a budget of money and calls, and reports honestly what it could not finish."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from math import isclose
from threading import Barrier, BrokenBarrierError
from typing import Any

from anthropic import Anthropic
from anthropic.types import Message

from hubspoke.checks import CLIENT, Attempt, Mistake, Run, judge
from hubspoke.checks.common.briefs import calls_on
from hubspoke.checks.common.earlier import worked_parts
from hubspoke.checks.common.one_agent import catches_api_errors, first_request, holds, stop_reason
from hubspoke.checks.common.study import Study, completeness_adds_up
from hubspoke.checks.common.worlds import invented, unseen, world_of
from hubspoke.checks.framework.attempt import is_async
from hubspoke.lab.lessons.replies import findings_in
from hubspoke.lab.shipping.limits import Allowance, LimitReached, worst_cost
from hubspoke.offline.api.blocks import Json
from hubspoke.offline.api.faults import Fault
from hubspoke.offline.api.models import SEARCH_PRICE
from hubspoke.offline.library.topic import Area

PLENTY = Allowance(dollars=5, calls=30)


def _request(attempt: Attempt) -> Json:
    topic = unseen(attempt, 0)
    request: Json = attempt.lesson.search_request(topic.name, topic.areas[0].name)
    return request


def _send(attempt: Attempt, before: Allowance, *faults: Fault) -> tuple[Run, Allowance]:
    left = replace(before)
    return attempt.run(invented(attempt, faults=faults)[1], _request(attempt), left, CLIENT), left


def _reached_the_limit(run: Run) -> bool:
    """By name, since it may come from another process."""
    return type(run.error).__name__ == LimitReached.__name__


@judge("limit-refuses")
def a_request_that_may_not_fit_is_not_sent(attempt: Attempt) -> str:
    worst = worst_cost(_request(attempt))
    too_little = {
        "no calls were left": Allowance(5, 0),
        f"it could cost ${worst:.3f} and only ${worst * 0.9:.3f} was left": Allowance(worst * 0.9, 5),
    }
    for why, before in too_little.items():
        run, left = _send(attempt, before)
        if run.trace.calls:
            raise Mistake(
                f"The request was sent, although {why}.",
                advice="First compare `left.calls` with 1, and `left.dollars` with `worst_cost(request)`.",
                at=run.trace.calls[0],
            )
        if not _reached_the_limit(run):
            _ = run.value
            raise Mistake(
                f"`send_within` returned without an error when {why}.",
                advice="Raise `LimitReached`, so that the coordinator knows why there is no reply.",
            )
        if left != before:
            raise Mistake(
                "The request was not sent, but the allowance changed.",
                advice="Check both limits before you subtract anything. A cheaper request may still fit.",
                expected=before,
                actual=left,
            )
    run, _ = _send(attempt, Allowance(worst * 1.01, 1))
    if _reached_the_limit(run):
        raise Mistake(
            "One call and enough money were left, but the request was refused.",
            advice="The last call may be used. Check the limits first, and subtract afterwards.",
        )
    first_request(run)
    return "A request was sent only when a call and its worst cost were left."


class _SharedAllowance(Allowance):
    """Before it changes, it waits briefly for a second thread to do the same. A lock keeps that one out."""

    def __init__(self, before: Allowance, *, waits_at_refund: bool) -> None:
        vars(self).update(vars(before))
        self._waits_at_refund, self._meeting = waits_at_refund, Barrier(2, timeout=0.3)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in ("dollars", "calls") and (value > getattr(self, name)) == self._waits_at_refund:
            with suppress(BrokenBarrierError):
                self._meeting.wait()
        super().__setattr__(name, value)


def _send_two_at_once(attempt: Attempt, left: Allowance) -> Run:
    request = _request(attempt)

    def send_two(client: Anthropic) -> None:
        with ThreadPoolExecutor(2) as pool:
            for job in [pool.submit(attempt.answer, deepcopy(request), left, client) for _ in range(2)]:
                with suppress(LimitReached):
                    job.result()

    run = attempt.drive(send_two, invented(attempt)[1], CLIENT)
    _ = run.value
    return run


@judge("limit-parallel")
def parallel_requests_share_one_allowance(attempt: Attempt) -> str:
    first_request(_send(attempt, PLENTY)[0])
    if is_async(attempt.answer):
        return "An `async` function runs in one thread, so it needs no lock."
    run = _send_two_at_once(attempt, _SharedAllowance(Allowance(5, 1), waits_at_refund=False))
    if len(run.trace) > 1:
        raise Mistake(
            "One call was left. Two subagents checked the allowance together, and both sent a request.",
            advice="Check the limits and subtract inside one `with LOCK:`. All calls must share that lock.",
            at=run.trace.calls[1],
            symptom_of=("limit-refuses", "limit-counts"),
        )
    run = _send_two_at_once(attempt, left := _SharedAllowance(PLENTY, waits_at_refund=True))
    if not isclose(PLENTY.dollars - left.dollars, run.trace.cost, abs_tol=1e-6):
        raise Mistake(
            "Two replies arrived at the same time, and one change to `left.dollars` was lost.",
            advice="Use `with LOCK:` again when you add the unused money back.",
            symptom_of=("limit-refuses", "limit-counts"),
        )
    return "Two parallel subagents shared one allowance, and it stayed correct."


@judge("limit-counts")
def every_request_is_counted(attempt: Attempt) -> str:
    run, left = _send(attempt, PLENTY)
    call = first_request(run)
    if not call.response or getattr(run.value, "id", None) != call.response["id"]:
        raise Mistake(
            "`send_within` did not return the reply.", advice="Return the message from `create`.", at=call
        )
    _was_charged(
        left, run.trace.cost, "After one reply", "Return the reserved money, and subtract the actual cost."
    )

    run, left = _send(attempt, PLENTY, Fault("server_error"))
    if len(run.trace) > 1:
        raise Mistake(
            f"The request failed, and was sent {len(run.trace)} times. The allowance counts only one call.",
            advice="The SDK retries by default. Send with `client.with_options(max_retries=0)`.",
            at=run.trace.calls[1],
        )
    if getattr(run.error, "status_code", None) != 500:
        _ = run.value
        raise Mistake(
            "The request failed, and `send_within` hid the error.",
            advice="Do not catch it. The coordinator's failure policy decides what to do.",
        )
    advice = "Subtract the call and the worst cost before you send, and do not return them after an error."
    _was_charged(left, worst_cost(_request(attempt)), "After a request that failed", advice)
    return "A reply was charged at its actual cost, and a failed request at its worst cost."


def _was_charged(left: Allowance, dollars: float, when: str, advice: str) -> None:
    used = Allowance(PLENTY.dollars - left.dollars, PLENTY.calls - left.calls)
    if used.calls != 1 or not isclose(used.dollars, dollars, abs_tol=1e-6):
        raise Mistake(
            f"{when}, the wrong amount was taken from the allowance.",
            advice=advice if used.calls == 1 else "Subtract 1 from `left.calls` before you send.",
            expected=f"calls: 1, dollars: {dollars:.4f}",
            actual=f"calls: {used.calls}, dollars: {used.dollars:.4f}",
        )


def _studies(attempt: Attempt) -> list[tuple[Study, Allowance]]:
    """One search pauses, one is cut off, one finds little and one times out. The budgets end among them."""
    topic = unseen(attempt, 0)
    names = [area.name for area in topic.areas]
    faults = [Fault("pause", area=names[1]), Fault("cut_off", area=names[2]), Fault("timeout", area=names[4])]
    scenario = world_of(attempt, topic, faults=faults, thin=[names[3]])
    three_searches = worst_cost(_request(attempt)) + 2.6 * SEARCH_PRICE
    parts, studies = worked_parts(attempt, "send_within"), []
    for before in (PLENTY, Allowance(5, 2), Allowance(three_searches, 30)):
        run = attempt.run(scenario, topic.name, list(names), replace(before), CLIENT, **parts)
        studies.append((Study(run, topic), before))
    return studies


@judge("partial-in-budget")
def the_run_keeps_to_its_budget(attempt: Attempt) -> str:
    studies = _studies(attempt)
    for study, allowed in studies:
        trace = study.trace
        if len(trace) > allowed.calls or trace.cost > allowed.dollars:
            raise Mistake(
                f"The budget was {allowed.calls} calls and ${allowed.dollars:.3f}, but the run used "
                f"{len(trace)} calls and ${trace.cost:.3f}.",
                advice="Send every request with `send_within` and `left`, also the one after a pause.",
                at=trace.calls[-1],
            )
        happened = "The budget ran out" if _reached_the_limit(study.run) else "A search failed"
        catches_api_errors(study.run, happened, "continue with the next subtopic")
        _ = study.report
    study, _ = studies[0]
    first_request(study.run)
    for area in study.topic.areas:
        calls = calls_on(study.trace, area)
        if not calls or stop_reason(calls[-1]) == "pause_turn":
            raise Mistake(
                f"The search on {area.name} paused (call {calls[0].number}), and was never continued."
                if calls
                else f"There was enough budget, but {area.name} was not researched.",
                advice="Search every subtopic, also after an error. After a pause, add `reply.content` to "
                "the messages as an assistant turn, and send again.",
                at=calls[0] if calls else None,
                cause="lost",
            )
        if cut_off := [call for call in calls[:-1] if stop_reason(call) == "max_tokens"]:
            raise Mistake(
                f"The reply on {area.name} was cut off (call {cut_off[0].number}), and you sent it again.",
                advice="Money is limited here. Keep the findings that arrived, and go on to the next "
                "subtopic.",
                at=cut_off[0],
            )
    return f"With {len(studies)} different budgets, the run kept to the limit and returned a report."


@judge("partial-honest")
def the_report_declares_what_is_unfinished(attempt: Attempt) -> str:
    for study, allowed in _studies(attempt):
        if study.run.error or (allowed is PLENTY and not study.trace.calls):
            raise Mistake("There is no researched report to check.", symptom_of="partial-in-budget")
        for area in study.topic.areas:
            _is_reported_truly(study, area)
        completeness_adds_up(study.report)
    return "Every whole finding was kept, and every unfinished subtopic was declared."


def _is_reported_truly(study: Study, area: Area) -> None:
    report, calls = study.report, calls_on(study.trace, area)
    last = calls[-1] if calls else None
    found = findings_in(Message.model_validate(last.response)) if last and last.response else []
    is_finished = bool(last and stop_reason(last) == "end_turn")
    what = (
        f"The search on {area.name} ended with {stop_reason(last)} (call {last.number})"
        if last
        else f"The budget ended before {area.name} was researched"
    )
    text = "\n".join(section.text for section in report.sections)
    if not all(holds(text, finding.claim) for finding in found):
        raise Mistake(
            f"{what}. It returned {len(found)} whole findings, but the report does not contain them all.",
            advice="You paid for them. Keep `findings_in(reply)`, also when the reply was cut off.",
            at=last,
        )
    sources = {finding.source_url for finding in found}
    right = "missing" if not found else "well-covered" if is_finished and len(sources) > 1 else "partial"
    if (status := report.coverage.get(area.name)) != right:
        raise Mistake(
            f"{what}, but "
            + (f"the report calls it {status}. It is {right}." if status else "`coverage` does not list it."),
            advice="List every subtopic. Use `rate` for a search that finished. Any other is partial if it "
            "has findings, and missing if it has none.",
            at=last,
        )
    gaps = "\n".join(section.text for section in report.sections if section.title.strip().lower() == "gaps")
    is_named = holds(gaps, area.name)  # a finished search that found little may be named or not
    if (is_named and right == "well-covered") or not (is_named or is_finished):
        raise Mistake(
            f'{what}, but the "Gaps" section {"names" if is_finished else "does not name"} it.',
            advice='In a section called "Gaps", name exactly the subtopics whose search did not finish.',
            at=last,
        )
