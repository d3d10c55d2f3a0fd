"""Applying a fix, running the system again and measuring whether the complaint is still justified.

Nothing here looks at what was planted.
"""

from collections.abc import Callable
from dataclasses import dataclass

from hubspoke.lab.diagnosis.cases import Case
from hubspoke.lab.diagnosis.catalogue import Fix
from hubspoke.lab.diagnosis.run import SystemRun, brief_of, run_system, sources_in
from hubspoke.lab.diagnosis.system import PRIVATE_NOTE
from hubspoke.lab.views.view import counted


@dataclass(frozen=True)
class Measurement:
    sound: bool
    says: str


def _text(run: SystemRun) -> str:
    return " ".join(section.text for section in run.report.sections)


def _missing(case: Case, run: SystemRun) -> Measurement:
    name = case.area.name
    facts = sum(fact.text in _text(run) for fact in case.area.facts)
    declared = name in case.world.scenario.empty and run.report.coverage.get(name) == "missing"
    return Measurement(bool(facts) or declared, f"The report states {counted(facts, 'fact')} on “{name}”.")


def _thin(case: Case, run: SystemRun) -> Measurement:
    sources = sources_in(_text(run), case.area)
    return Measurement(sources >= 2, f"“{case.area.name}” uses {counted(sources, 'source')}.")


def _unsourced(case: Case, run: SystemRun) -> Measurement:
    cited = {url for section in run.report.sections for url in section.sources}
    real = cited & {fact.document.url for fact in case.area.facts}
    return Measurement(bool(real), f"“{case.area.name}” cites {counted(len(real), 'source')}.")


def _cost(case: Case, run: SystemRun) -> Measurement:
    is_lookup = case.world.query != case.topic.name  # that takes one call to route it and one to answer it
    needless = len(run.trace) - 2 if is_lookup else len(run.repeats_in(case.topic))
    return Measurement(needless <= 0, f"Unnecessary calls: {max(needless, 0)} of {len(run.trace)}.")


def _audit(_case: Case, run: SystemRun) -> Measurement:
    around = len(run.peer_requests)
    leaks = sum(PRIVATE_NOTE in brief_of(call) for call in run.trace)
    says = (
        f"Requests that bypassed the coordinator: {around}. Prompts that contain its private note: {leaks}."
    )
    return Measurement(not around and not leaks, says)


MEASURES: dict[str, Callable[[Case, SystemRun], Measurement]] = {
    "missing": _missing,
    "thin": _thin,
    "unsourced": _unsourced,
    "cost": _cost,
    "audit": _audit,
}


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
