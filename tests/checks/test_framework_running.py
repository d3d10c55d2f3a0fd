"""However the learner's code behaves, it gets a plain verdict and does no harm."""

import _thread
import asyncio
import json
import logging
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from time import sleep

import anthropic
import pytest

import toy_course
from hubspoke import NotStarted, connect
from hubspoke.checks import CLIENT, Attempt, Mistake
from hubspoke.checks.framework import registry
from hubspoke.checks.reference import reference
from hubspoke.checks.verdicts import verdicts
from hubspoke.course.outline import exercise_named
from hubspoke.offline.scenario import Scenario
from toy_course import request
from worked import worked

PASSED, FIRST_FAILS = ["passed"] * 3, ["failed", "blocked", "blocked"]
POOL = ThreadPoolExecutor(2)
spins = [0]


@pytest.fixture(autouse=True)
def course():
    with toy_course.installed():
        yield


OPEN_SCHEMA = {"format": {"type": "json_schema", "schema": {"type": "object"}}}


def judged(function):
    function.__name__ = "greet"
    found = verdicts(function)
    return [verdict.status for verdict in found], found[0].message


def right(topic, client):
    client.messages.create(**request(topic))
    return topic.upper()


async def awaits(topic, client):
    await asyncio.gather(client.messages.create(**request()), asyncio.sleep(500))
    return topic.upper()


def runs_a_loop(topic, client):
    return asyncio.run(asyncio.to_thread(right, topic, client.with_options(max_retries=0)))


def uses_a_global_pool(topic, client):
    return POOL.submit(backs_off, topic, client).result()


def backs_off(topic, client, wait=time.sleep):
    deadline = time.monotonic() + 900
    while time.monotonic() < deadline:
        time.sleep(100), sleep(100), wait(100)
    return right(topic, client)


@pytest.mark.parametrize("function", [right, awaits, runs_a_loop, backs_off, *[uses_a_global_pool] * 2])
def test_correct_styles_pass(function):
    before = time.sleep, sleep, backs_off.__defaults__, dict(os.environ)
    assert judged(function)[0] == PASSED
    assert before == (time.sleep, sleep, backs_off.__defaults__, dict(os.environ))


def test_nothing_is_written(capfd):
    log = logging.Logger("learner")
    log.addHandler(logging.StreamHandler(sys.stderr))

    def noisy(topic, client):
        print("x" * 100_000)
        log.warning("logged")
        os.write(2, b"raw")
        thread = threading.Thread(target=lambda: 1 / 0)
        thread.start()
        thread.join()
        return right(topic, client)

    assert judged(noisy)[0] == PASSED
    log.warning("afterwards")
    assert capfd.readouterr() == ("", "afterwards\n")


async def forgets_await(topic, client):
    reply = client.messages.create(**request())
    reply.close()
    return reply.content


async def nests_loops(topic, client):
    asyncio.run(None)


def swapped(client, topic): ...


@pytest.mark.parametrize(
    ("function", "says"),
    [
        (lambda topic, client: {}["key"], '{}["key"]'),
        (lambda topic, client: sys.exit(3), "SystemExit: 3"),
        (lambda topic, client: input(), "nobody can type"),
        (lambda topic, client: json.loads("```json\n[]\n```"), "wraps its JSON in a code fence"),
        (lambda topic, client: client.messages.create(**request("")), "Call 1 got the API error 400"),
        (lambda t, c: anthropic.types.ToolUseBlock.construct().text, "first may be thinking"),
        (lambda t, c: c.messages.create(**request("Hello")).content[0].text, "both think by default"),
        (lambda t, c: c.messages.create(**request("Hello"), output_config=OPEN_SCHEMA), "transform_schema"),
        (forgets_await, "An `await` is missing"),
        (nests_loops, "Inside `async def`"),
        (lambda topic: topic, "yours takes `(topic)`"),
        (swapped, "wrong place"),
        (lambda topic, client: None, "returned None"),
        (lambda topic, client: 7, "returned the int 7"),
        (lambda topic, client: right(topic, connect()), "a client of its own"),
        (lambda topic, client: right(topic, anthropic.Anthropic()), "a client of its own"),
    ],
)
def test_a_crash_is_reported_once_in_the_learners_terms(function, says):
    statuses, message = judged(function)
    assert statuses == FIRST_FAILS
    assert says in message
    assert "site-packages" not in message and "_work" not in message


def test_the_key_is_out_of_reach(monkeypatch):
    monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", "made-up-secret")
    monkeypatch.setenv("ANTHROPIC_API_KEY", "made-up-secret")
    seen = {}
    judged(lambda topic, client: seen.update(os.environ))
    assert seen["HUBSPOKE_OFFLINE"] == "1" and "made-up-secret" not in seen.values()
    assert os.environ["ANTHROPIC_API_KEY"] == "made-up-secret"


def unwritten(*args):
    raise NotStarted


def swallows_it(topic, client):
    with ThreadPoolExecutor() as pool:
        pool.submit(unwritten)
    return right(topic, client)


@pytest.mark.parametrize(
    "function", [lambda t, c: unwritten(), swallows_it, lambda t, c: c.messages.create(**request(...))]
)
def test_unwritten_code_is_not_started(function):
    statuses, message = judged(function)
    assert statuses == ["not-started"] * 3 and "not started" in message


def test_an_untouched_value_is_not_started():
    (verdict,) = verdicts(..., "toy-motto")
    assert (verdict.status, verdict.points, verdict.max_points) == ("not-started", 0, 1)


def asks_for_ever(topic, client):
    while True:
        try:
            spins[0] += 1
            client.messages.create(**request())
        except:  # noqa: E722
            continue


def asks_in_threads(topic, client):
    with ThreadPoolExecutor(3) as pool:
        return list(pool.map(asks_for_ever, "abcdef", [client] * 6))


def spins_for_ever(topic, client):
    while True:
        spins[0] += 1


def will_not_stop(topic, client):
    while True:
        try:
            while True:
                spins[0] += 1
        except:  # noqa: E722
            continue


def sleeps_for_ever(topic, client):
    while True:
        try:
            spins[0] += 1
            time.sleep(1)
        except:  # noqa: E722
            continue


async def awaits_for_ever(topic, client):
    while True:
        spins[0] += 1
        await asyncio.sleep(1)


async def waits_for_nothing(topic, client):
    await asyncio.Event().wait()


def spins_in_a_pool(topic, client):
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(will_not_stop, "ab", "ab"))


def has_stopped():
    before = spins[0]
    time.sleep(0.03)
    return spins[0] == before


@pytest.mark.parametrize("function", [asks_for_ever, asks_in_threads])
def test_the_budget_stops_any_loop_of_requests(function):
    statuses, message = judged(function)
    assert statuses == FIRST_FAILS and "after 20 requests" in message
    assert has_stopped()


@pytest.mark.parametrize(
    ("function", "named"),
    [
        (spins_for_ever, "spins_for_ever, line"),
        (sleeps_for_ever, "sleeps_for_ever, line"),
        (awaits_for_ever, "awaits_for_ever, line"),
        (waits_for_nothing, "await asyncio.Event().wait()"),
        (spins_in_a_pool, "will_not_stop, line"),
    ],
)
def test_the_watchdog_stops_a_loop_without_requests(function, named):
    statuses, message = judged(function)
    assert statuses == FIRST_FAILS and "without making a request" in message and named in message
    assert has_stopped()


def test_the_watchdog_fires_once_and_leaves_logging_usable():
    starts, log = [], logging.Logger("learner")
    log.addHandler(handler := logging.StreamHandler())

    def logs_for_ever(topic, client):
        starts.append(topic)
        while True:
            log.warning("again")

    assert judged(logs_for_ever)[0] == FIRST_FAILS
    assert starts == ["tides"]
    assert handler.lock.acquire(timeout=1)
    handler.lock.release()


def test_an_interrupt_stops_the_check_and_the_code():
    def interrupted(topic, client):
        _thread.interrupt_main()
        spins_for_ever(topic, client)

    with pytest.raises(KeyboardInterrupt):
        judged(interrupted)
    assert has_stopped() and "HUBSPOKE_OFFLINE" not in os.environ


def test_a_runaway_does_not_keep_the_process_alive():
    script = """
import toy_course
from concurrent.futures import ThreadPoolExecutor
from hubspoke.checks.verdicts import verdicts
pool = ThreadPoolExecutor(2)
pool.submit(int).result()
def endless(_):
    while True: int()
def stubborn(_):
    while True:
        try: endless(_)
        except: pass
def greet(topic, client):
    pool.submit(endless, "on a thread that is older than the check")
    return list(ThreadPoolExecutor(2).map(stubborn, "ab"))
with toy_course.installed():
    print(verdicts(greet)[0].status)
"""
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=toy_course.HERE.parent, capture_output=True, text=True, timeout=60
    )
    assert (done.stdout, done.stderr, done.returncode) == ("failed\n", "", 0)


def test_our_own_bugs_are_not_blamed_on_the_learner(monkeypatch):
    monkeypatch.setitem(registry._judges, "toy-asks", lambda attempt: 1 / 0)
    statuses, message = judged(right)
    assert statuses == ["blocked", "passed", "passed"] and "course's own code" in message

    monkeypatch.setattr("hubspoke.offline.reply.read", lambda *args: 1 / 0)
    (verdict,) = verdicts(right, "toy-loud")
    assert verdict.status == "blocked" and "course's own code" in verdict.message


def test_a_symptom_is_blocked_even_when_checked_alone():
    def off_topic(topic, client):
        return right("hello", client).lower()

    assert judged(off_topic)[0] == ["passed", "blocked", "failed"]
    (alone,) = verdicts(off_topic, "toy-loud")
    assert alone.status == "blocked" and "`toy-named`" in alone.message


def test_checks_that_blame_each_other_agree_on_the_first(monkeypatch):
    def blames(other):
        def judge(attempt):
            raise Mistake("Wrong.", symptom_of=other)

        return judge

    monkeypatch.setitem(registry._judges, "toy-loud", blames("toy-named"))
    monkeypatch.setitem(registry._judges, "toy-named", blames("toy-loud"))
    assert [verdicts(right, each)[0].status for each in ("toy-named", "toy-loud")] == ["blocked", "failed"]


def test_runs_are_shared_within_a_call_and_a_pass_runs_only_its_own():
    topics = []

    def counted(topic, client):
        topics.append(topic)
        return right(topic, client)

    judged(counted)
    verdicts(counted, "toy-named")
    assert topics == ["tides", "wind", "wind"]


def test_the_reference_earns_nothing_but_the_same_code_does():
    toy, capstone = reference("01_toy"), reference("09_capstone")

    def any_name(topic, client):
        toy.greet(topic, client)
        return worked("09_capstone").coordinator(topic, client)

    for found in (
        verdicts(toy.greet),
        verdicts(lambda t, c: POOL.submit(toy.greet, t, c).result(), "toy-asks"),
        verdicts(toy.MOTTO, "toy-motto"),
        verdicts(capstone.coordinator),
        verdicts(any_name),
    ):
        assert "earns nothing" in found[0].message and not any(verdict.points for verdict in found)
    assert judged(worked("01_toy").greet)[0] == PASSED
    assert verdicts(worked("01_toy").MOTTO, "toy-motto")[0].points == 1
    assert toy.greet.__doc__ == "The worked greeting."


def test_a_wrong_shape_names_the_field():
    (verdict,) = verdicts(lambda topic, client: {"topic": topic, "sections": [{"title": "T"}]})
    assert verdict.id == "toy-report" and "`sections.0.text`: Field required" in verdict.message


def test_a_paced_run_shows_which_calls_overlap():
    def fan_out(client, workers):
        with ThreadPoolExecutor(workers) as pool:
            return list(pool.map(right, "abcd", [client] * 4))

    attempt = Attempt(fan_out, exercise_named("greet")).with_options(paced=True)
    assert [attempt.run(Scenario(), CLIENT, workers=n).trace.most_at_once for n in (1, 3)] == [1, 3]


def test_a_driver_runs_a_class_under_the_same_guards():
    class Hub:
        def __init__(self, client):
            self.client = client

        def ask(self, topic):
            sleep(100)
            return right(topic, self.client)

    attempt = Attempt(Hub, exercise_named("greet"))
    run = attempt.drive(lambda client: attempt.answer(client).ask("sun"), Scenario(), CLIENT)
    assert (run.value, len(run.trace)) == ("SUN", 1)
