"""How long people wait. docs/speed.md has the method and the figures."""

import sys
from pathlib import Path

TESTS = Path(__file__).parents[1] / "tests"
sys.path.insert(0, str(TESTS))  # the coordinators and hand-ins there are the inputs
