"""What a learner is shown of a case, of a fix that they try, and of systems that draw the same complaint."""

from typing import Any

from hubspoke.course.display import is_marking, shell
from hubspoke.course.errors import PlainError
from hubspoke.lab.diagnosis.answers import blanks_for, question_on
from hubspoke.lab.diagnosis.cases import Case, plant
from hubspoke.lab.diagnosis.catalogue import COMPONENTS, KINDS
from hubspoke.lab.diagnosis.graded import NO_ID, chosen, graded_case, plain_id, unpacked
from hubspoke.lab.diagnosis.run import SystemRun, brief_of, sources_in
from hubspoke.lab.diagnosis.trial import TriedFix, trial_of
from hubspoke.lab.questions.sheet import answer_sheet
from hubspoke.lab.views.report import coverage_view
from hubspoke.lab.views.runs import totals
from hubspoke.lab.views.trace import trace_view
from hubspoke.lab.views.view import View, note_view, page

SUSPECTS = (
    "narrow-plan",
    "plan-cut-short",
    "honest-gap",
    "search-drops",
    "findings-trimmed",
    "analysis-drops",
    "synthesis-drops",
)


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
    answer_sheet(f"case_{number}", blanks_for(shown))


def as_shown(case: Case) -> dict[str, Any]:
    """All that a student sees of a graded case, and nothing else."""
    view = case_view(case)
    return question_on(case) | {"html": view.html, "text": view.text}


def case_view(case: Case, *, with_fixes: bool = False) -> View:
    fixes = question_on(case)["fixes"] if with_fixes else {}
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


def show_lineup(case: Case) -> None:
    """Run seven systems that all lose the last subtopic of this case's topic, and follow it through each."""
    area = case.topic.areas[-1]
    cases = [plant(KINDS[name], case.topic, name, area) for name in SUSPECTS]
    rows = [(stages_reached(each), COMPONENTS[each.kind.component]) for each in cases]
    title = f"Seven reports say nothing on “{area.name}”, each for a different reason"
    lines = [" ".join("●" if seen else "○" for seen in stages.values()) + f"  {who}" for stages, who in rows]
    page("lineup.html", "\n".join([title, " | ".join(rows[0][0]), *lines]), title=title, rows=rows).show()


def stages_reached(case: Case) -> dict[str, bool]:
    run, area = case.run, case.area
    searches, analysis = run.searches_on(area), run.calls_of("analysis")[0]
    return {
        "In the plan": area.name in run.plans[0].text,
        "In a search prompt": bool(searches),
        "In search results": any(call.retrieved for call in searches),
        "In the search reply": any(sources_in(call.text, area) for call in searches),
        "In the analysis prompt": bool(sources_in(brief_of(analysis), area)),
        "In the analysis reply": bool(sources_in(analysis.text, area)),
        "In the synthesis reply": bool(sources_in(run.calls_of("synthesis")[-1].text, area)),
    }
