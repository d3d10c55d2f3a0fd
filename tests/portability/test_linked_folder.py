import subprocess
import sys

from hubspoke.course import paths


def test_our_frames_are_not_the_learners_when_the_package_is_reached_through_a_link(tmp_path):
    (tmp_path / "hubspoke").symlink_to(paths.PACKAGE, target_is_directory=True)
    program = "from hubspoke.checks.running import frames; print(frames.is_learners(frames.__file__))"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path).strip() == b"False"
