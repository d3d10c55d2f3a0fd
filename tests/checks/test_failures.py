"""Lesson 7's checks, on right and wrong answers."""

import anthropic
import pytest

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL
from hubspoke.lab.lessons.replies import findings_in, search_failed
from one_mistake import assert_passes, failures
from worked import worked

lesson = worked("07_failures")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", ["see_through", "try_search", "recover", "declare_gaps"])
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
        try:
            reply = lesson.see_through(request, client.with_options(max_retries=0))
            found = findings_in(reply)
            endings = {"end_turn": "ok" if found else "empty", "refusal": "permanent"}
            kind = endings.get(reply.stop_reason, "ok" if fault == "no stop reason" else "incomplete")
            kind = "transient" if search_failed(reply) and fault != "trusts 200" else kind
        except caught as error:
            kind = (
                "permanent"
                if getattr(error, "status_code", 0) == 400 and fault != "one kind"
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


@pytest.mark.parametrize("style", [sender, searcher, policy, notes])
def test_an_answer_unlike_the_worked_one_passes(style):
    assert_passes(style())


@pytest.mark.parametrize(
    ("style", "fault", "said"),
    [
        (sender, "pause_turn", "`pause_turn`, and you took it as final"),
        (sender, "max_tokens", "`max_tokens`, and you took it as final"),
        (sender, "restarts", "starts again from nothing"),
        (sender, "same limit", "cut off three times"),
        (sender, "no cap", "past 3 requests"),
        (sender, "nags", "`refusal`, and you sent another"),
        (sender, "gives nothing", "is not that reply"),
        (searcher, "quiet", "passed off as a search that found nothing"),
        (searcher, "trusts 200", "The server's search failed"),
        (searcher, "no timeout", "`APITimeoutError` escaped"),
        (searcher, "one kind", 'It is `"permanent"`'),
        (searcher, "no stop reason", 'It is `"incomplete"`'),
        (searcher, "no partial", "are not in the outcome"),
        (searcher, "no advice", "what to try next"),
        (searcher, "one model", "could never reroute"),
        (policy, "no retry", "never tried it again"),
        (policy, "no reroute", "fails on the small model only"),
        (policy, "retries empty", "paid to try it again"),
        (policy, "keeps last", "partial results are lost"),
        (policy, "as empty", "passed it off"),
        (policy, "drops", "could not even declare"),
        (policy, "budget each", "extra tries"),
        (policy, "gives up", "was never tried"),
        (notes, "one note", "just like an empty search's"),
        (notes, "by findings", "no word of it"),
    ],
)
def test_a_wrong_answer_draws_one_message(style, fault, said):
    (message,) = failures(style(fault))
    assert said in message
