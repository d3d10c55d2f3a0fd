"""Applying a fix, running the system again and measuring what happens."""

from dataclasses import dataclass

from hubspoke.lab.diagnosis.cases import Case
from hubspoke.lab.diagnosis.catalogue import Fix
from hubspoke.lab.diagnosis.run import SystemRun, run_system
from hubspoke.lab.diagnosis.symptoms import MEASURES, Measurement


@dataclass(frozen=True)
class TriedFix:
    fix: Fix
    rerun: SystemRun
    before: Measurement
    after: Measurement

    @property
    def works(self) -> bool:
        """A change mends only what was broken. Where nothing was, the right thing is to leave it."""
        return self.after.sound and not (self.before.sound and self.fix.change)


def trial_of(case: Case, fix: Fix) -> TriedFix:
    measure = MEASURES[case.kind.symptom]
    rerun = run_system(case.design.changed(fix.change), case.world)
    return TriedFix(fix, rerun, measure(case, case.run), measure(case, rerun))
