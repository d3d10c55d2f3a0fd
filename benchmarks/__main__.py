"""Time hubspoke, and print the table of docs/speed.md. Run it on an idle Linux machine."""

import argparse
import compileall
import os
import platform
import sys
import tempfile
import time
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from benchmarks.measure import Bench
from hubspoke.course import paths

GROUPS = ("classroom", "notebooks", "commands", "calls", "growth")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("groups", metavar="GROUP", nargs="*", help=f"{', '.join(GROUPS)}; default: all")
    parser.add_argument("--quick", action="store_true", help="small classes, three lessons and few repeats")
    parser.add_argument("--details", action="store_true", help="also print the parts of each row, to stderr")
    options = parser.parse_args()
    if unknown := set(options.groups) - set(GROUPS):
        parser.error(f"there is no group {', '.join(sorted(unknown))}")

    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])  # the targets are for two cores
    compileall.compile_dir(paths.ROOT / "autograder", quiet=1)  # as pip does for anthropic
    for name in [name for name in os.environ if name.startswith(("ANTHROPIC_", "CLAUDE_", "HUBSPOKE_"))]:
        del os.environ[name]
    os.environ["HUBSPOKE_OFFLINE"] = "1"

    start, load = time.perf_counter(), os.getloadavg()[0]
    print("| What | Measured | Target | Met |\n|---|---|---|---|")
    for group in options.groups or GROUPS:
        with tempfile.TemporaryDirectory() as folder:
            bench = Bench(Path(folder), options.quick, options.details)
            for row in import_module(f"benchmarks.{group}").rows(bench):
                print(row, flush=True)
    print(
        f"\n`python -m benchmarks{''.join(f' {word}' for word in sys.argv[1:])}` took "
        f"{time.perf_counter() - start:.0f} s on {len(os.sched_getaffinity(0))} cores of {_processor()}, "
        f"with a load of {load:.1f} at the start.\n{platform.system()}, Python {platform.python_version()}, "
        f"anthropic {version('anthropic')}, nbgrader {version('nbgrader')}."
    )


def _processor() -> str:
    lines = Path("/proc/cpuinfo").read_text(encoding="utf-8").splitlines()
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.machine())


if __name__ == "__main__":
    main()
