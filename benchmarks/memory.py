"""Peak memory of JupyterLab with one worked lesson running in a browser. Binder guarantees 450 MB.

python benchmarks/memory.py [LESSON...]
"""

import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from hubspoke.course import paths
from hubspoke.course.outline import lessons

sys.path.insert(0, str(paths.ROOT / "tests"))
from learner_in_jupyterlab import PATIENCE, chromium, started, wait_for_kernel


def megabytes(server):
    """Resident memory, in which shared libraries count once for each process."""
    total = 0
    for process in [server, *server.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 1e6


def peak_of_run_all(page, server):
    page.set_default_timeout(PATIENCE)
    wait_for_kernel(page)
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_text("Run All Cells", exact=True).click()
    page.wait_for_selector(".jp-Notebook-ExecutionIndicator[data-status=busy]")
    peak = idle = 0
    while idle < 10:
        page.wait_for_timeout(100)
        peak = max(peak, megabytes(server))
        idle = (idle + 1) * page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").count()
    return peak


def main(names):
    with chromium() as browser:
        for name in names or [lesson.name for lesson in lessons()]:
            with tempfile.TemporaryDirectory() as folder:
                # Under the name that `hubspoke start` opens, so that no second kernel runs.
                shutil.copy(paths.SOLUTIONS / f"{name}.ipynb", Path(folder, f"{lessons()[0].name}.ipynb"))
                with started(folder, Path(folder, ".jupyter")) as address, browser.new_page() as page:
                    (server,) = (child for child in psutil.Process().children() if folder in child.cmdline())
                    page.goto(address)
                    print(f"{name:<22}{peak_of_run_all(page, server):4.0f} MB", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
