"""Work that was once unseen. It has been mended against, so it measures nothing, but it must stay mended.

All of it takes eight minutes, so only a sample runs unless ALL_PRACTICE=1. Set that after retraining.
"""

import os
import tomllib

import pytest

from evaluation.verdicts import BATCHES, answers, coordinators

STEP = 1 if os.environ.get("ALL_PRACTICE") else 6
MISSES = tomllib.loads((BATCHES / "still-missed.toml").read_text(encoding="utf-8"))
WORK = {
    f"{batch.name}/{work.name}": work
    for batch in sorted(BATCHES.glob("practice-*"))
    for work in (*coordinators(batch), *answers(batch))[::STEP]
    if work.name not in MISSES.get(batch.name, ())
}


@pytest.mark.parametrize("name", WORK)
def test_it_gets_the_verdict_that_it_was_written_for(name):
    judged = WORK[name].judged()
    assert judged.is_as_expected, [verdict for verdict in judged.verdicts if verdict.status != "passed"][:1]
