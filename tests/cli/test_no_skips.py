import os
import shutil
import subprocess
import sys

import pytest

from hubspoke.course import paths


@pytest.mark.parametrize(("ci", "outcome"), [("true", "1 failed, 1 error"), ("", "2 skipped")])
def test_a_skip_fails_only_in_ci(tmp_path, ci, outcome):
    shutil.copy(paths.ROOT / "tests" / "conftest.py", tmp_path)
    for name, text in (("a", "def test():\n    pytest.skip('no')"), ("b", "pytest.importorskip('no_such')")):
        (tmp_path / f"test_{name}.py").write_text(f"import pytest\n{text}", encoding="utf-8")
    ran = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--continue-on-collection-errors"],
        cwd=tmp_path,
        env=os.environ | {"CI": ci, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert outcome in ran.stdout
