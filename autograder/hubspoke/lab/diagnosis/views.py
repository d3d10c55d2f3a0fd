"""What a learner is shown of a case, and of a fix that they try."""

from typing import Any

from hubspoke.course.display import is_marking, shell
from hubspoke.course.errors import PlainError
from hubspoke.lab.diagnosis.answers import blanks_for
from hubspoke.lab.diagnosis.cases import Case
from hubspoke.lab.diagnosis.class_cases import ClassCase, chosen, question, unpacked
from hubspoke.lab.diagnosis.graded import NO_ID, graded_case, plain_id
from hubspoke.lab.diagnosis.run import SystemRun
from hubspoke.lab.diagnosis.trial import TriedFix, trial_of
from hubspoke.lab.questions.sheet import answer_sheet
from hubspoke.lab.views.report import coverage_view
from hubspoke.lab.views.table import note_view
from hubspoke.lab.views.timeline import totals
from hubspoke.lab.views.trace import trace_view
from hubspoke.lab.views.view import View, page


def show_case(case: Case) -> None:
    """Show the complaint, the report, the trace and the fixes on offer."""
    case_view(case, with_fixes=True).show()


def try_fix(case: Case, letter: str) -> None:
    """Apply one of the fixes on offer, run the system again and show what changed."""
    fix = case.fixes.get(str(letter).strip().upper())
    if fix is None:
        raise PlainError(f"There is no fix {letter!r}. Choose one of {', '.join(case.fixes)}.")
    trial_view(case, trial_of(case, fix)).show()


def sit_case(number: int, student_id: object, class_cases: str = "") -> None:
    """Show one of a student's graded cases, above a form that fills in `case_<number>`."""
    if shell() is None or is_marking():  # nobody is looking
        return
    if not plain_id(student_id):
        note_view(f"Not started. {NO_ID.replace('`', '')}").show()
        return
    if class_cases:
        shown = chosen(unpacked(class_cases), student_id, number)
    else:
        shown = as_shown(graded_case(student_id, number))
    View(shown["html"], shown["text"]).show()
    answer_sheet(f"case_{number}", blanks_for(ClassCase.of(shown)))


def as_shown(case: Case) -> dict[str, Any]:
    """All that a student sees of a graded case, and nothing else."""
    view = case_view(case)
    return question(case) | {"html": view.html, "text": view.text}


def case_view(case: Case, *, with_fixes: bool = False) -> View:
    fixes = {letter: fix.text for letter, fix in case.fixes.items()} if with_fixes else {}
    report, trace = _report_view(case.run), trace_view(case.trace, reading=False)
    lines = [f"Query: {case.world.query}", f"Complaint: {case.complaint}", report.text, trace.text]
    return page(
        "case.html",
        "\n".join([*lines, *(f"{letter}. {text}" for letter, text in fixes.items())]),
        query=case.world.query,
        complaint=case.complaint,
        sections=len(case.report.sections),
        report=report.html,
        trace=trace.html,
        fixes=fixes,
    )


def trial_view(case: Case, trial: TriedFix) -> View:
    if trial.before.sound:
        verdict = "Correct: no change was needed" if trial.works else "There was nothing to fix"
    else:
        verdict = "Fixed" if trial.works else "Still broken"
    same = [call.request for call in trial.rerun.trace] == [call.request for call in case.trace]
    remark = "No request changed. The system already did that." if same and trial.fix.change else ""
    rows = [
        ("Before", trial.before.says, totals(case.trace)),
        ("After", trial.after.says, totals(trial.rerun.trace)),
    ]
    return page(
        "trial.html",
        "\n".join([f"{verdict}: {trial.fix.text}", *(f"{when}: {says} {cost}" for when, says, cost in rows)]),
        verdict=verdict,
        works=trial.works,
        fix=trial.fix.text,
        rows=rows,
        remark=remark,
        report=_report_view(trial.rerun).html,
        trace=trace_view(trial.rerun.trace, reading=False).html,
    )


def _report_view(run: SystemRun) -> View:
    coverage = coverage_view(run.report.coverage)
    return page("report.html", coverage.text, report=run.report, coverage=coverage.html, run=None)
