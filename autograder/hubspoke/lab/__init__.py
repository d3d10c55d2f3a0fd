"""What lessons import: the client, tools, report types, figures and widgets.

Each name is imported when it is first asked for, so a lesson pays only for what it uses.
"""

from typing import Any

from hubspoke.course.importing import name_from

_EXPORTS = {
    "hubspoke.lab.agent": ("new_agent", "run_agent"),
    "hubspoke.lab.client": ("connect", "connect_async", "scenario_of", "trace_of"),
    "hubspoke.lab.findings": ("WEB_SEARCH", "Finding", "Findings", "Plan"),
    "hubspoke.lab.live.report": ("measure_report",),
    "hubspoke.lab.outcomes": ("BadReply", "Budget", "Outcome"),
    "hubspoke.lab.questions.ask": ("ask",),
    "hubspoke.lab.questions.blank": ("Blank",),
    "hubspoke.lab.questions.exam": ("exam_paper",),
    "hubspoke.lab.questions.results": ("show_results",),
    "hubspoke.lab.questions.sheet": ("answer_sheet",),
    "hubspoke.lab.report": ("Report", "Section", "report_of", "sections_of"),
    "hubspoke.lab.tools": ("DOCUMENTS_TOOL", "FACT_CHECK_TOOL", "SEARCH_TOOL", "run_tool"),
    "hubspoke.lab.views.code": ("show_code",),
    "hubspoke.lab.views.explore": ("explore",),
    "hubspoke.lab.views.figure": ("figure",),
    "hubspoke.lab.views.network": ("show_network",),
    "hubspoke.lab.views.palette": ("COLOURS",),
    "hubspoke.lab.views.report": ("show_coverage", "show_report"),
    "hubspoke.lab.views.requests": ("show_requests",),
    "hubspoke.lab.views.runs": ("compare_runs", "show_timeline"),
    "hubspoke.lab.views.table": ("show_table", "show_text"),
    "hubspoke.lab.views.trace": ("show_trace",),
    "hubspoke.offline.api.faults": ("Fault",),
    "hubspoke.offline.api.models": ("HUB_MODEL", "SPOKE_MODEL"),
    "hubspoke.offline.scenario": ("Scenario",),
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return name_from(_HOMES[name], name)


def __dir__() -> list[str]:
    return __all__
