"""A course of two tiny lessons, on which the check framework is tested."""

import sys
from contextlib import contextmanager
from pathlib import Path

from hubspoke import Report
from hubspoke.checks import CLIENT, Mistake, judge
from hubspoke.checks.reference import reference
from hubspoke.checks.running import watchdog
from hubspoke.checks.running.patching import Patches
from hubspoke.course import outline, paths
from hubspoke.offline.api.models import SPOKE_MODEL
from hubspoke.offline.scenario import Scenario

HERE = Path(__file__).parent


@contextmanager
def installed():
    """In place of the real course, and with a quicker watchdog."""
    with Patches() as patches:
        for cached in (outline.lessons, reference):
            cached.cache_clear()
            patches.callback(cached.cache_clear)
        patches.item(sys.modules, "hubspoke_reference_09_capstone", None)
        patches.attribute(paths, "CURRICULUM", HERE)
        patches.attribute(paths, "SOURCES", HERE)
        patches.attribute(watchdog, "CPU_SECONDS", 0.3)
        patches.attribute(watchdog, "BLOCKED_SECONDS", 0.6)
        yield


def request(text="Hello"):
    return {"model": SPOKE_MODEL, "max_tokens": 50, "messages": [{"role": "user", "content": text}]}


def greeting(attempt, topic):
    return attempt.with_options(budget=20).run(Scenario(seed=attempt.seed), topic, CLIENT)


@judge("toy-asks")
def asks(attempt):
    run = greeting(attempt, "tides")
    if run.value_as(str) and not run.trace.calls:
        raise Mistake("It made no request.")
    return "It asked."


@judge("toy-loud")
def loud(attempt):
    run = greeting(attempt, "tides")
    if not run.value_as(str).isupper():
        raise Mistake(
            f"{run.value} is quiet.",
            advice="Use `upper`.",
            at=run.trace.calls[0] if run.trace.calls else None,
            symptom_of=("toy-named",),
            expected=run.value.upper(),
            actual=run.value,
        )


@judge("toy-named")
def named(attempt):
    if "wind" not in greeting(attempt, "wind").value_as(str).lower():
        raise Mistake("The topic is missing.")


@judge("toy-motto")
def motto(attempt):
    if "hub" not in attempt.answer:
        raise Mistake("No hub.")


@judge("toy-report")
def report(attempt):
    attempt.run(Scenario(), "tides", CLIENT).value_as(Report)
