"""One offline call, against the same client with a handler that returns a constant."""

import json
import multiprocessing
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from statistics import mean

import anthropic
import httpx2

from benchmarks.measure import Bench, Row, ratio, seconds_of
from hubspoke import connect
from hubspoke.lab import SPOKE_MODEL, Scenario, trace_of
from hubspoke.offline.topic_file import built_in_topics

WARM_UP = {
    "model": SPOKE_MODEL,
    "max_tokens": 999,
    "messages": [{"role": "user", "content": "Research fees."}],
}


def rows(bench: Bench) -> Iterator[Row]:
    requests = varied_requests(bench)
    # In a process of its own, which has read none of them.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        times = pool.submit(_replay, [request for request, _ in requests]).result()
    by_job = defaultdict(list)
    for (_, job), each in zip(requests, times, strict=True):
        by_job[job].append(each)
    for job, rows_of_job in by_job.items():
        for name, column in zip(("new", "repeated", "constant"), zip(*rows_of_job, strict=True), strict=True):
            bench.note(f"{job} ({len(column)}), {name}", mean(column))
    new, _, constant = map(mean, zip(*times, strict=True))
    yield ratio(f"One new offline call, mean of {len(times)}, against a constant reply", new, constant, 2)


def varied_requests(bench: Bench) -> list[tuple[dict, str]]:
    """What each right style of coordinator sends, with its job. No request appears twice."""
    from capstone.test_correct_coordinators import STYLES

    found, topics = {}, built_in_topics()
    for place, kind in enumerate(STYLES[::4] if bench.quick else STYLES):
        client = connect(Scenario(cut_offs=False))
        kind()(topics[place % len(topics)].name, client)
        calls = (call for call in trace_of(client) if not call.request.get("stream"))
        found |= {json.dumps(call.request): (call.request, call.reading.job) for call in calls}
    return list(found.values())


def _replay(requests: list[dict]) -> list[tuple[float, float, float]]:
    offline = connect()
    reply = offline.messages.create(**WARM_UP).to_json()
    headers = {"content-type": "application/json"}
    handler = httpx2.MockTransport(lambda _: httpx2.Response(200, headers=headers, content=reply))
    constant = anthropic.Anthropic(
        api_key="not-a-key", base_url="http://offline.invalid", http_client=httpx2.Client(transport=handler)
    )
    constant.messages.create(**WARM_UP)
    # In turn, so that a busy moment slows all three alike.
    return [
        tuple(seconds_of(client.messages.create, **request) for client in (offline, offline, constant))
        for request in requests
    ]
