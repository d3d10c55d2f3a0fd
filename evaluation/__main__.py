"""python -m evaluation [--batch NAME] [--only decisions|coordinators|answers|steps] [--misses]"""

import argparse
import textwrap

from evaluation.decisions import TEST_SET, cases
from evaluation.steps import TRIALS, Step, steps
from evaluation.verdicts import BATCHES, Judged, answers, coordinators
from training.examples import Examples


def report_decisions(with_misses: bool) -> None:
    examples = Examples(TEST_SET)
    print("| Decision | Cases | Right | Unsure | Silently wrong |\n|---|---|---|---|---|")
    for name in Examples.HEADS:
        found = cases(name, examples)
        counts = [
            sum(c.is_right for c in found),
            sum(c.is_unsure for c in found),
            sum(not (c.is_right or c.is_unsure) for c in found),
        ]
        print(
            f"| {name} | {len(found)} | "
            + " | ".join(f"{count / max(len(found), 1):.1%}" for count in counts)
            + " |"
        )
        for case in found if with_misses else ():
            if not case.is_right:
                print(f"    {case.expected} -> {case.got}{'?' * case.is_unsure}: {case.words[:200]!r}")


def report_verdicts(kind: str, judged: list[Judged], with_misses: bool) -> None:
    right, wrong = ([each for each in judged if each.work.is_right == is_right] for is_right in (True, False))
    missed = [each for each in right if not each.passes]
    print(
        f"\nRight {kind} with full marks: {len(right) - len(missed)} of {len(right)}\n"
        f"  of the others, held as possibly misread and not blamed: "
        f"{sum(e.is_only_doubted for e in missed)} of {len(missed)}\n"
        f"Wrong {kind} that got their own message: "
        f"{sum(each.is_as_expected for each in wrong)} of {len(wrong)}\n"
        f"  passed: {sum(each.passes for each in wrong)}; "
        f"held as possibly misread: {sum(e.is_only_doubted for e in wrong)}"
    )
    for each in judged if with_misses else ():
        if not each.is_as_expected:
            print(f"== {each.work.name} (expected {' '.join(each.work.checks) or each.work.is_right})")
            causes = {
                v.message: v
                for v in each.verdicts
                if v.status != "passed" and not v.message.startswith("This waits")
            }
            for verdict in list(causes.values())[:2]:
                print(f"  {verdict.id}, {verdict.status}: {textwrap.shorten(verdict.message, 420)}")


def report_steps(tried: list[Step], with_misses: bool) -> None:
    faults = {step: step.fault() for step in tried}
    print("\n| Step | Samples | Right |\n|---|---|---|")
    for kind in TRIALS:
        own = [fault for step, fault in faults.items() if step.kind == kind]
        print(f"| {kind} | {len(own)} | {own.count('')} |")
    for step, fault in faults.items() if with_misses else ():
        if fault:
            print(f"== {step.name}: {textwrap.shorten(fault, 300)}")


parser = argparse.ArgumentParser(prog="python -m evaluation")
newest = max(BATCHES.glob("practice-*"), key=lambda batch: int(batch.name.partition("-")[2]))
parser.add_argument("--batch", default=newest.name, help="a folder in evaluation/batches")
parser.add_argument("--only", choices=["decisions", "coordinators", "answers", "steps"])
parser.add_argument(
    "--misses", action="store_true", help="list them. A set that you mend against measures nothing"
)
options = parser.parse_args()
if options.only in (None, "decisions"):
    report_decisions(options.misses)
for kind, works in (("coordinators", coordinators), ("answers", answers)):
    if options.only in (None, kind):
        report_verdicts(kind, [work.judged() for work in works(BATCHES / options.batch)], options.misses)
if options.only in (None, "steps"):
    report_steps(list(steps(BATCHES / options.batch)), options.misses)
