"""Work that was once unseen. It has been mended against, so it measures nothing, but it must stay mended.

All of it takes ten minutes, so only a sample runs unless ALL_PRACTICE=1. Set that after retraining.
"""

import os

import pytest

from evaluation.steps import steps
from evaluation.verdicts import BATCHES, answers, coordinators, still_missed

STEP = 1 if os.environ.get("ALL_PRACTICE") else 6
HELD, MISJUDGED = still_missed("held"), still_missed("misjudged")
WORK = {
    f"{batch.name}/{work.name}": work
    for batch in sorted(BATCHES.glob("practice-*"))
    for work in (*coordinators(batch), *answers(batch))[::STEP]
    if f"{batch.name}/{work.name}" not in MISJUDGED
}


@pytest.mark.parametrize("name", WORK)
def test_it_gets_the_verdict_that_it_was_written_for(name):
    judged = WORK[name].judged()
    is_fair = judged.is_as_expected or (name in HELD and judged.is_only_doubted)
    assert is_fair, [verdict for verdict in judged.verdicts if verdict.status != "passed"][:1]


@pytest.mark.parametrize("batch", sorted(path.parent.name for path in BATCHES.glob("*/steps")))
def test_each_prompt_gets_a_reply_that_its_own_parser_reads(batch):
    missed = still_missed("steps")
    faults = {
        step.name: step.fault() for step in steps(BATCHES / batch) if f"{batch}/{step.name}" not in missed
    }
    assert faults and {name: fault for name, fault in faults.items() if fault} == {}
