"""Lesson 7's checks, on right and wrong answers."""

from functools import reduce

import anthropic
import pytest

from hubspoke.course.outline import lesson_named
from hubspoke.lab import HUB_MODEL, SPOKE_MODEL
from hubspoke.lab.lessons.replies import findings_in, search_failed
from one_mistake import assert_passes, failures
from worked import worked

lesson = worked("07_failures")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", [exercise.name for exercise in lesson_named("07_failures").exercises])
def test_the_worked_answers_pass(name, seed):
    assert_passes(getattr(lesson, name), seed)


def sender(fault=""):
    def see_through(request, client, left=2):
        reply = client.messages.create(**request)
        reason = reply.stop_reason
        if reason in ("end_turn", fault) or (reason == "refusal" and fault != "nags"):
            return reply
        if left <= 0 and fault != "no cap":
            return None if fault == "gives nothing" else reply
        if reason == "pause_turn" and fault != "restarts":
            request["messages"].append({"role": "assistant", "content": reply.content})
        if reason == "max_tokens" and fault != "same limit":
            request["max_tokens"] *= 2
        return see_through(request, client, left - 1)

    return see_through


def searcher(fault=""):
    def try_search(goal, subtopic, client, model=SPOKE_MODEL):
        request = lesson.search_request(goal, subtopic, SPOKE_MODEL if fault == "one model" else model)
        found, caught = [], anthropic.APIStatusError if fault == "no timeout" else anthropic.APIError
        refused = [400] if fault == "only 400" else [400, 401, 403, 404, 413]
        try:
            reply = lesson.see_through(request, client.with_options(max_retries=0))
            found = findings_in(reply)
            endings = {"end_turn": "ok" if found else "empty", "refusal": "permanent"}
            endings |= {} if fault == "no schema failure" else {"schema_enforcement_failed": "transient"}
            kind = endings.get(reply.stop_reason, "ok" if fault == "no stop reason" else "incomplete")
            kind = "transient" if search_failed(reply) and fault != "trusts 200" else kind
        except caught as error:
            kind = (
                "permanent"
                if getattr(error, "status_code", 0) in refused and fault != "one kind"
                else "transient"
            )
            kind = "empty" if fault == "quiet" else kind
        return {
            "kind": kind,
            "query": f"{goal}: {subtopic}",
            "findings": [] if fault == "no partial" and kind != "ok" else found,
            "alternatives": [] if fault == "no advice" else lesson.ALTERNATIVES.get(kind, []),
        }

    return try_search


def classifier(fault=""):
    def failure_kind(error):
        if fault != "no timeout" and isinstance(error, anthropic.APIConnectionError):
            return "transient"
        last = 400 if fault == "only 400" else 499
        is_busy = error.status_code in (408, 409, 429) and fault != "every 4xx"
        return "permanent" if error.status_code <= last and not is_busy else "transient"

    return failure_kind


def chooser(fault=""):
    def better_outcome(earlier, later):
        pair = [earlier, later] if fault == "tie" else [later, earlier]
        best = max(pair, key=lambda each: (each.kind == "ok" and fault != "count", len(each.findings)))
        return later if fault == "last" else best

    return better_outcome


def retrier(fault=""):
    def try_again(first, attempt, budget):
        tries, waiting = [first], list(first.alternatives)
        while (
            waiting and (tries[-1].alternatives or fault == "goes on") and (fault == "free" or budget.take())
        ):
            tries.append(attempt(waiting.pop(-1 if fault == "backwards" else 0)))
        return tries[-1] if fault == "last" else reduce(lesson.better_outcome, tries)

    return try_again


def policy(fault=""):
    def recover(goal, subtopics, client, budget=4):
        outcomes, left = {}, budget
        for subtopic in subtopics:
            if fault == "gives up" and not left:
                break
            left = budget if fault == "budget each" else left
            tries = [lesson.try_search(goal, subtopic, client)]
            steps = ["retry"] if fault == "retries empty" and not tries[0].findings else []
            for step in [] if fault == "no retry" else tries[0].alternatives or steps:
                if left and (tries[-1].alternatives or steps):
                    left -= 1
                    model = HUB_MODEL if step == "reroute" and fault != "no reroute" else SPOKE_MODEL
                    tries.append(lesson.try_search(goal, subtopic, client, model))
            best = tries[-1] if fault == "keeps last" else max(reversed(tries), key=lambda t: len(t.findings))
            if fault == "as empty" and not best.findings:
                best.kind = "empty"
            if best.findings or fault != "drops":
                outcomes[subtopic] = best
        return outcomes

    return recover


def notes(fault=""):
    def declare_gaps(outcomes):
        return {
            name: f"Nothing on {name}." if fault == "one note" else f"{name}: {outcome.kind.upper()}"
            for name, outcome in outcomes.items()
            if (not outcome.findings if fault == "by findings" else outcome.kind != "ok")
        }

    return declare_gaps


@pytest.mark.parametrize("style", [sender, classifier, searcher, chooser, retrier, policy, notes])
def test_an_answer_unlike_the_worked_one_passes(style):
    assert_passes(style())


@pytest.mark.parametrize(
    ("style", "fault", "said"),
    [
        (sender, "pause_turn", "`pause_turn`, and you treated it as final"),
        (sender, "max_tokens", "`max_tokens`, and you treated it as final"),
        (sender, "restarts", "starts again from nothing"),
        (sender, "same limit", "cut off three times"),
        (sender, "no cap", "past 3 requests"),
        (sender, "nags", "`refusal`, and you sent another"),
        (sender, "gives nothing", "is not that reply"),
        (searcher, "quiet", "reported as a search that found nothing"),
        (searcher, "trusts 200", "The server's search failed"),
        (searcher, "no timeout", "APITimeoutError escaped"),
        (searcher, "one kind", 'It is `"permanent"`'),
        (searcher, "no stop reason", 'It is `"incomplete"`'),
        (searcher, "no partial", "are not in the outcome"),
        (searcher, "no advice", "what to try next"),
        (searcher, "one model", "could never reroute"),
        (searcher, "only 400", "API key was wrong (401)"),
        (searcher, "no schema failure", "`schema_enforcement_failed`"),
        (classifier, "only 400", "the status 401 (`AuthenticationError`)"),
        (classifier, "every 4xx", "the status 408"),
        (classifier, "no timeout", "status_code"),
        (chooser, "last", "did not return the earlier one"),
        (chooser, "count", 'the later try was `"ok"`'),
        (chooser, "tie", 'the later try was `"empty"`'),
        (retrier, "goes on", "did not try the right alternatives"),
        (retrier, "backwards", "did not try the right alternatives"),
        (retrier, "free", "extra tries, but left"),
        (retrier, "last", "did not return the best outcome"),
        (policy, "no retry", "never tried it again"),
        (policy, "no reroute", "fails on the small model only"),
        (policy, "retries empty", "paid to try it again"),
        (policy, "keeps last", "partial results are lost"),
        (policy, "as empty", "reported it as"),
        (policy, "drops", "could not even declare"),
        (policy, "budget each", "extra tries"),
        (policy, "gives up", "was never tried"),
        (notes, "one note", "just like an empty search's"),
        (notes, "by findings", "would not mention it"),
    ],
)
def test_a_wrong_answer_draws_one_message(style, fault, said):
    (message,) = failures(style(fault))
    assert said in message
