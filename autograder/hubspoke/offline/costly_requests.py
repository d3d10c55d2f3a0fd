"""How `hubspoke serve` keeps one costly request from holding up its other clients.

Short requests share the server's process, each in a thread. A long one is read in another process, because
there one regular expression could keep every other thread waiting for seconds.
"""

import gc
import sys
from contextlib import nullcontext
from dataclasses import replace
from functools import cached_property, partial

from anyio import CapacityLimiter, from_thread, to_process

from hubspoke.offline.api.billing import input_tokens
from hubspoke.offline.api.blocks import Json
from hubspoke.offline.model.reading import Reading, Subtopic
from hubspoke.offline.reply import Reply, respond
from hubspoke.offline.scenario import Scenario

LONG = 5000  # tokens. Below this, no single step of reading takes long enough to notice
_PROCESSES = CapacityLimiter(8)  # each is started when it is first needed


def let_threads_take_turns() -> None:
    """This changes the whole process, so it is only for one that does nothing but serve."""
    sys.setswitchinterval(0.0005)  # a cheap request waits this long, many times, behind a costly one
    if sys.version_info < (3, 12):  # until then, all instances wait while one computes a cached property
        for each in gc.get_objects():
            if type(each) is cached_property:
                each.lock = nullcontext()  # type: ignore[attr-defined]


def respond_apart(request: Json, scenario: Scenario, second_choices: frozenset[str]) -> Reply:
    """As `respond`, for a worker thread of the server's event loop."""
    if input_tokens(request) < LONG:
        return respond(request, scenario, second_choices)
    in_a_process = partial(to_process.run_sync, cancellable=True, limiter=_PROCESSES)
    # A copy of the scenario has no library yet, so the process uses its own.
    reply: Reply = from_thread.run(in_a_process, _brief_reply, request, replace(scenario), second_choices)
    return reply


def _brief_reply(request: Json, scenario: Scenario, second_choices: frozenset[str]) -> Reply:
    """A whole reading can be larger than its request. The server needs only what a fault is matched on."""
    reply = respond(request, scenario, second_choices)
    assigned = tuple(Subtopic(area.name, area) for area in reply.reading.areas)
    return replace(reply, reading=Reading(reply.reading.job, assigned=assigned))
