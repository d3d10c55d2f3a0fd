"""No test, and no process that a test starts, may see a real key or a developer's own settings."""

import os
import shutil

import pytest

for name in list(os.environ):
    if name.upper().startswith(("ANTHROPIC_", "CLAUDE_", "HUBSPOKE_")):
        del os.environ[name]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_a_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_a_skip_in_ci((yield))


def fail_a_skip_in_ci(report):
    """CI installs everything, so a skip there means that something went untested."""
    if report.skipped and os.environ.get("CI") == "true" and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"Nothing may skip in CI. {report.longrepr}"
    return report


def pytest_runtest_setup(item):
    if "browser" in getattr(item, "fixturenames", ()) and not shutil.which("chromium"):
        pytest.skip("browser tests need `chromium` on the PATH")
