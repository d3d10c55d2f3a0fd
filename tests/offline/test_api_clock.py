"""The simulated timeline. Every call here is alike, so its start is a whole number of calls' lengths."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from hubspoke.lab.client import connect, connect_async, trace_of
from hubspoke.offline.api.models import SPOKE_MODEL


def ask(client):
    return client.messages.create(
        model=SPOKE_MODEL, max_tokens=500, messages=[{"role": "user", "content": "Hi"}]
    )


@pytest.fixture(scope="module", autouse=True)
def imports_done():
    ask(connect())


def waves(client):
    calls = trace_of(client).calls
    return sorted(round(call.start / calls[0].end) for call in calls)


def in_a_loop(client):
    for _ in range(3):
        ask(client)


def in_a_pool(client, workers=6, jobs=6, work=ask):
    with ThreadPoolExecutor(workers) as pool:
        list(pool.map(work, [client] * jobs))


def one_future_at_a_time(client):
    with ThreadPoolExecutor(6) as pool:
        for _ in range(3):
            pool.submit(ask, client).result()


def two_rounds_in_one_pool(client):
    ask(client)
    with ThreadPoolExecutor(6) as pool:
        for _ in range(2):
            list(pool.map(ask, [client] * 3))
    ask(client)


def in_plain_threads(client):
    gate = threading.Semaphore(2)

    def work():
        with gate:
            ask(client)

    threads = [threading.Thread(target=work, daemon=True) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    ask(client)


def in_threads_from_asyncio(client):
    async def main():
        for _ in range(2):
            await asyncio.gather(*(asyncio.to_thread(ask, client) for _ in range(3)))

    asyncio.run(main())


def blocking_calls_in_coroutines(client):
    async def one():
        ask(client)

    async def main():
        await asyncio.gather(one(), one(), one())

    asyncio.run(main())


@pytest.mark.parametrize(
    ("program", "expected"),
    [
        (in_a_loop, [0, 1, 2]),
        (in_a_pool, [0] * 6),
        (lambda client: in_a_pool(client, workers=2), [0, 0, 1, 1, 2, 2]),
        (lambda client: in_a_pool(client, jobs=2, work=in_a_loop), [0, 0, 1, 1, 2, 2]),
        (lambda client: in_a_pool(client, jobs=2, work=in_a_pool), [0] * 12),
        (one_future_at_a_time, [0, 1, 2]),
        (two_rounds_in_one_pool, [0, 1, 1, 1, 2, 2, 2, 3]),
        (in_plain_threads, [0, 0, 1, 1, 2]),
        (in_threads_from_asyncio, [0, 0, 0, 1, 1, 1]),
        (blocking_calls_in_coroutines, [0, 1, 2]),
    ],
)
def test_threads_overlap_as_they_would_with_a_slow_model(program, expected):
    for _ in range(3):
        program(client := connect())
        assert waves(client) == expected
        assert trace_of(client).most_at_once == max(map(expected.count, expected))


@pytest.mark.parametrize(
    ("limit", "expected"), [(1, [0, 1, 2, 3, 4]), (2, [0, 0, 1, 1, 2]), (9, [0, 0, 0, 0, 1])]
)
def test_tasks_overlap_as_they_would_with_a_slow_model(limit, expected):
    async def main(client):
        gate = asyncio.Semaphore(limit)

        async def one():
            async with gate:
                await ask(client)

        await asyncio.gather(*(one() for _ in range(4)))
        await asyncio.wait_for(ask(client), 30)

    asyncio.run(main(client := connect_async()))
    assert waves(client) == expected
    assert trace_of(client).seconds == pytest.approx((expected[-1] + 1) * trace_of(client)[0].end)


def test_calls_made_one_after_another_look_into_no_thread(monkeypatch):
    monkeypatch.setattr(threading, "enumerate", lambda: [threading.current_thread()])
    monkeypatch.delattr("hubspoke.offline.api.clock.Glance")
    in_a_loop(client := connect())
    assert waves(client) == [0, 1, 2]


@pytest.mark.parametrize(
    ("program", "expected"),
    [
        (lambda client: in_a_pool(client, workers=2, jobs=4), [0, 0, 1, 1]),
        (one_future_at_a_time, [0, 1, 2]),
    ],
)
def test_threads_overlap_where_the_system_does_not_show_their_states(
    program, expected, monkeypatch, tmp_path
):
    monkeypatch.setattr("hubspoke.offline.api.idle._THREADS", tmp_path / "missing")
    program(client := connect())
    assert waves(client) == expected


def test_a_thread_that_never_rests_is_waited_for_only_twice(monkeypatch):
    monkeypatch.setattr("hubspoke.offline.api.clock._PATIENCE", 0.5)
    monkeypatch.setattr("hubspoke.offline.api.idle.Glance.are_waiting", lambda _: glances.append(1) or False)
    client, glances = connect(), []
    with ThreadPoolExecutor(1) as pool:
        list(pool.map(ask, [client] * 2))
        glances.clear()
        pool.submit(ask, client).result()
    assert waves(client) == [0, 1, 2] and 0 < len(glances) <= 500


def test_a_cancelled_call_holds_nobody_up():
    async def main(client):
        tasks = [asyncio.create_task(ask(client)) for _ in range(4)]
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        assert any([task.cancel() for task in tasks])  # noqa: C419 (cancels them all)
        await ask(client)

    asyncio.run(main(client := connect_async()))
    assert waves(client) == [0, 0, 0, 0, 1]
