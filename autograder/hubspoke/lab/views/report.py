"""A report, and the coverage grid."""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import ValidationError

from hubspoke.lab.report import Report
from hubspoke.lab.views.runs import TraceSource, agents_view, totals, trace_from
from hubspoke.lab.views.view import COLOURS, ERROR, GOOD, SPOKE, View, page
from hubspoke.offline.trace.conversations import conversations

# A shape as well as a colour, so that neither has to carry the meaning alone.
_MARKS = {
    "well-covered": ("●", GOOD),
    "partial": ("◐", SPOKE),
    "missing": ("○", ERROR),
    "not listed": ("?", ERROR),
}


def show_report(report: Report | Mapping[str, Any], trace: "TraceSource | None" = None) -> None:
    """Show a report's coverage, sections and sources. With a trace, show who made it too."""
    report = _validated(report)
    coverage = coverage_view(report.coverage)
    run = None if trace is None else trace_from(trace)
    lines = [f"{report.topic} (completeness {report.completeness:.0%})", coverage.text]
    for section in report.sections:
        lines += ["", section.title, section.text, *(f"  {line}" for line in section.references())]
    made_by = {"totals": totals(run), "picture": agents_view(conversations(run)).html} if run else None
    page("report.html", "\n".join(lines), report=report, coverage=coverage.html, run=made_by).show()


def show_coverage(
    coverage: Mapping[str, str], target: Mapping[str, str] | Iterable[str] | None = None
) -> None:
    """Show each subtopic's status. `target` is the statuses to expect, or the names to cover well."""
    coverage_view(coverage, target).show()


def coverage_view(
    coverage: Mapping[str, str], target: Mapping[str, str] | Iterable[str] | None = None
) -> View:
    if not isinstance(coverage, Mapping):
        raise TypeError(f'Coverage is a dict such as {{"Fees": "partial"}}, not {type(coverage).__name__}.')
    attempt = {str(name): str(status) for name, status in coverage.items()}
    if target is None:
        good = sum(status == "well-covered" for status in attempt.values())
        summary = f"{good} of {len(attempt)} well covered"
        text = "\n".join([summary, *(f"  {name}: {status}" for name, status in attempt.items())])
        return page("coverage.html", text, summary=summary, attempt=attempt, rows=None, mark=_mark)

    wanted = target if isinstance(target, Mapping) else dict.fromkeys(target, "well-covered")
    unmatched = {name.strip().casefold(): name for name in attempt}
    rows = []
    for name, status in wanted.items():
        theirs = unmatched.pop(name.strip().casefold(), None)
        rows.append((name, status, "not listed" if theirs is None else attempt[theirs]))
    summary = f"{sum(want == got for _, want, got in rows)} of {len(rows)} match the target"
    rows += [(name, "", attempt[name]) for name in unmatched.values()]
    lines = (f"  {name}: {got} (target: {want or 'none'})" for name, want, got in rows)
    return page("coverage.html", "\n".join([summary, *lines]), summary=summary, rows=rows, mark=_mark)


def _mark(status: str) -> tuple[str, str]:
    return _MARKS.get(status, ("·", COLOURS["grey"]))


def _validated(report: object) -> Report:
    try:
        return Report.model_validate(report, from_attributes=True)
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, e['loc'])) or 'report'}: {e['msg']}" for e in error.errors()[:4])
        raise TypeError(f"This {type(report).__name__} is not a report. {'; '.join(faults)}.") from None
