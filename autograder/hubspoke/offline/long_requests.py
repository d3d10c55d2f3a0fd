"""`hubspoke serve` reads a long request in another process, so that it holds up no other client.

A thread is not enough: one regular expression can keep every other thread waiting for seconds.
"""

from dataclasses import replace
from functools import partial

from anyio import CapacityLimiter, from_thread, to_process

from hubspoke.offline.api.billing import input_tokens
from hubspoke.offline.api.blocks import Json
from hubspoke.offline.model.reading import Reading, Subtopic
from hubspoke.offline.reply import Reply, respond
from hubspoke.offline.scenario import Scenario

LONG = 5000  # tokens. Below this, no single step of reading takes long enough to notice
_PROCESSES = CapacityLimiter(8)  # each is started when it is first needed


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
