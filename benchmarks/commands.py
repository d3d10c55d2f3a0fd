"""The learner's commands, each as a whole process."""

import http.client
import json
import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import cycle, takewhile
from operator import sub
from random import Random
from statistics import median, quantiles

from benchmarks.calls import varied_requests
from benchmarks.coordinators import right_scripts, spread
from benchmarks.growth import JUNK
from benchmarks.measure import Bench, Row, hubspoke, python, ratio, seconds_of, shown
from cli.capstone_script import worked_script
from hubspoke.lab import SPOKE_MODEL
from learner_in_jupyterlab import started

CLIENTS = 50
NOTICEABLE, WATCHED = 0.1, 4  # seconds
JSON = {"content-type": "application/json"}


def rows(bench: Bench) -> Iterator[Row]:
    scripts = [worked_script(), *spread(list(right_scripts().values()), bench.repeats - 1)]
    imports, grades, helps, copies = [], [], [], []
    for number, script in enumerate(scripts):
        path = bench.folder / f"coordinator_{number}.py"
        path.write_text(script, encoding="utf-8")
        imports.append(python("-c", "import anthropic").seconds)
        grades.append(hubspoke("grade", path).seconds)
        helps.append(hubspoke("--help").seconds)
        copies.append(hubspoke("start", bench.folder / f"course_{number}", "--no-open").seconds)
    yardstick = median(imports)
    what = f'`hubspoke grade FILE.py`, median of {len(scripts)}, against `python -c "import anthropic"`'
    yield ratio(what, median(grades), yardstick, 2)
    yield ratio("`hubspoke --help`", median(helps), yardstick, 0.2)
    yield ratio("`hubspoke start --no-open`", median(copies), yardstick)
    start = time.perf_counter()
    with _muted(), started(bench.folder / "course", bench.folder / "home"):
        opened = time.perf_counter() - start
    yield ratio("`hubspoke start`, until JupyterLab listens", opened, yardstick)
    bodies = [json.dumps(request).encode() for request, _ in varied_requests(bench)]
    yield _many_clients(bodies)
    yield _beside_a_costly_request(bodies)


@contextmanager
def _muted() -> Iterator[None]:
    """JupyterLab's log would land in the table."""
    kept = {descriptor: os.dup(descriptor) for descriptor in (1, 2)}
    with open(os.devnull, "wb") as nowhere:
        for descriptor in kept:
            os.dup2(nowhere.fileno(), descriptor)
    try:
        yield
    finally:
        for descriptor, copy in kept.items():
            os.dup2(copy, descriptor)
            os.close(copy)


def _many_clients(bodies: list[bytes]) -> Row:
    alone, _ = _served(bodies, 1)
    together, waits = _served(bodies, CLIENTS)
    return Row(
        f"`hubspoke serve`, {len(bodies)} different requests from {CLIENTS} clients at once, against one",
        f"{together / alone:.2f} times ({shown(together)} against {shown(alone)}); "
        f"95% of replies within {shown(quantiles(waits, n=20)[-1])}",
    )


def _served(bodies: list[bytes], clients: int) -> tuple[float, list[float]]:
    """The time that a fresh server takes over all the requests, and the wait for each."""
    with _server(bodies[0]) as address:
        start = time.perf_counter()
        with ThreadPoolExecutor(clients) as pool:
            shares = pool.map(lambda first: _client(address, bodies[first::clients]), range(clients))
            waits = [wait for share in shares for wait in share]
        return time.perf_counter() - start, waits


def _beside_a_costly_request(bodies: list[bytes]) -> Row:
    messages = [{"role": "user", "content": JUNK["brackets"](600_000, Random(0))}]
    costly = json.dumps({"model": SPOKE_MODEL, "max_tokens": 999, "messages": messages}).encode()
    with _server(bodies[0]) as address, closing(http.client.HTTPConnection(address)) as other:
        alone = _client(address, bodies)
        other.request("POST", "/v1/messages", costly, JSON)  # its reply is not awaited
        end = time.perf_counter() + WATCHED
        beside = _client(address, takewhile(lambda _: time.perf_counter() < end, cycle(bodies)))
    longest = max(map(sub, beside, cycle(alone)))
    return Row(
        "Another client of `serve`, while one sends 600 kB of brackets",
        f"no reply came more than {shown(max(longest, 0))} later than without them",
        f"not noticeable: at most {shown(NOTICEABLE)}",
        longest <= NOTICEABLE,
    )


@contextmanager
def _server(first_request: bytes) -> Iterator[str]:
    """The address of a fresh server."""
    command = [sys.executable, "-m", "hubspoke", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", process_group=0) as server:
        try:
            address = re.search(r"http://(\S+)", server.stdout.readline())[1]
            _client(address, [first_request])
            yield address
        finally:
            os.killpg(server.pid, signal.SIGKILL)  # with any process that is still reading a request


def _client(address: str, bodies: Iterable[bytes]) -> list[float]:
    connection = http.client.HTTPConnection(address)

    def post(body: bytes) -> None:
        connection.request("POST", "/v1/messages", body, JSON)
        reply = connection.getresponse()
        said = reply.read()
        assert reply.status == 200, said

    waits = [seconds_of(post, body) for body in bodies]
    connection.close()
    return waits
