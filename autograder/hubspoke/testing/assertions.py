"""The capstone's rules, applied to one trace. What the coordinator returned plays no part."""

from collections import Counter
from collections.abc import Callable

from hubspoke.checks import Mistake
from hubspoke.checks.common.study import Traffic
from hubspoke.curriculum.lesson_09_capstone.direct import keeps_to_itself
from hubspoke.curriculum.lesson_09_capstone.isolation import briefs_stand_alone
from hubspoke.curriculum.lesson_09_capstone.refinement import follow_ups, goes_to_gaps_only
from hubspoke.curriculum.lesson_09_capstone.research import has_research
from hubspoke.offline.trace import Trace

__tracebackhide__ = True  # pytest then shows the test's own line


def assert_isolated(trace: Trace) -> None:
    """Each subagent's prompt has the goal, the task and the findings, and no other conversation."""
    _assert(briefs_stand_alone, trace)


def assert_no_direct_links(trace: Trace) -> None:
    """No subagent reached another through a tool. With `Scenario(tempted=True)` they try every tool."""
    _assert(keeps_to_itself, trace)


def assert_bounded_refinement(trace: Trace, max_follow_ups: int = 3) -> None:
    """Only gaps were re-delegated, and none of them more than `max_follow_ups` times."""

    def rule(traffic: Traffic) -> None:
        goes_to_gaps_only(traffic, [], traffic.agents)
        asked: Counter[object] = Counter()
        for brief, area in follow_ups(traffic, traffic.agents):
            asked[brief.agent, area] += 1
            if (times := asked[brief.agent, area]) > max_follow_ups:
                raise Mistake(
                    f"Call {brief.number} is follow-up {times} on {area.name}, "
                    f"and the limit is {max_follow_ups}.",
                    advice="Stop when a round finds nothing new, and limit the number of rounds.",
                )

    _assert(rule, trace)


def _assert(rule: Callable[[Traffic], object], trace: Trace) -> None:
    if not isinstance(trace, Trace):
        raise TypeError(f"Pass `trace_of(client)` or `Trace.load(path)`, not a {type(trace).__name__}.")
    if trace.calls and not any(
        call.reading and (call.reading.topic or call.reading.lookup) for call in trace
    ):
        raise AssertionError(
            "No request in this trace is about a topic of the offline library, so its findings cannot be "
            'followed. Test with a topic such as "renewable energy technologies", or add a topic file.'
        )
    traffic = Traffic(trace)
    try:
        rule(traffic)
        has_research(traffic)
    except Mistake as mistake:
        raise AssertionError(f"{mistake.message}\nTry: {mistake.advice}") from None
