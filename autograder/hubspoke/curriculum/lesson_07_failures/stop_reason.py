"""A reply with status 200 may still be unfinished."""

from hubspoke.checks import CLIENT, Attempt, Mistake, Run, judge
from hubspoke.curriculum.lesson_07_failures.world import lesson, topic_of, world
from hubspoke.offline.api.ending import output_tokens
from hubspoke.offline.api.faults import Fault
from hubspoke.offline.trace import Call

MOST_REQUESTS = 3


@judge("stop-reason")
def an_unfinished_reply_is_not_final(attempt: Attempt) -> str:
    for faults in ((), (Fault("refusal"),)):
        run = _run(attempt, *faults)
        if len(run.trace) > 1:
            raise Mistake(
                f"Call 1 ended with `{_reason(run.trace[0])}`, and you sent another request.",
                advice="Send another request only for `pause_turn` and `max_tokens`.",
                at=run.trace[1],
            )
    _resumes_a_pause(_run(attempt, Fault("pause")))

    whole = _run(attempt).trace[0].response
    needed = output_tokens(whole["content"]) if whole else 0
    _raises_the_limit(_run(attempt, max_tokens=needed * 2 // 3))
    _raises_the_limit(_run(attempt, max_tokens=needed // 3))
    _run(attempt, Fault("cut_off"))
    return (
        "A pause was resumed, a cut-off was sent again with a higher limit, and you stopped after "
        "three requests."
    )


def _run(attempt: Attempt, *faults: Fault, **changes: int) -> Run:
    topic = topic_of(attempt)
    request = lesson(attempt).search_request(topic.name, topic.areas[0].name) | changes
    run = attempt.with_options(budget=MOST_REQUESTS + 1).run(world(attempt, *faults), request, CLIENT)
    if len(run.trace) > MOST_REQUESTS:
        raise Mistake(
            f"Every reply ended with `{_reason(run.trace[-1])}`, and you went on past {MOST_REQUESTS} "
            "requests.",
            advice="Limit the loop, and return the last reply even if it is unfinished. The caller "
            "can use its part.",
            at=run.trace[-1],
        )
    reply = run.value
    if not run.trace.calls:
        raise Mistake("`see_through` made no request.", advice="Call `client.messages.create(**request)`.")
    last = run.trace[-1]
    if not last.response or getattr(reply, "id", None) != last.response["id"]:
        raise Mistake(
            f"Call {last.number} ended with `{_reason(last)}`, and what you returned is not that reply.",
            advice="Return the last `Message` itself, finished or not: the caller needs its `stop_reason`.",
            at=last,
        )
    return run


def _reason(call: Call) -> str:
    return str(call.response["stop_reason"] if call.response else call.error)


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
        raise Mistake(
            "After the pause, call 2 "
            + ("starts again from nothing, and pays for the search twice." if second == first else "")
            + ("" if second == first else "is not the same messages with the paused reply on the end."),
            advice="Add `reply.content` as an assistant turn, and nothing after it.",
            at=run.trace[1],
        )


def _raises_the_limit(run: Run) -> None:
    last = run.trace[-1]
    if _reason(last) == "end_turn":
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
