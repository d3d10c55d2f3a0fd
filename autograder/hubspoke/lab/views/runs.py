"""Several runs side by side."""

from collections.abc import Mapping

from hubspoke.lab.views.agents import agents_of
from hubspoke.lab.views.source import TraceSource, traces_from
from hubspoke.lab.views.timeline import spans_of, totals
from hubspoke.lab.views.view import dollars, page


def show_timeline(runs: Mapping[str, TraceSource], title: str = "") -> None:
    """Show when each call of each run began and ended, on one scale."""
    traces = traces_from(runs)
    lanes = [(label, totals(trace), spans_of(agents_of(trace))) for label, trace in traces.items()]
    length = max((span.end for _, _, spans in lanes for span in spans), default=0) or 1
    text = "\n".join([title, *(f"{label}: {summary}" for label, summary, _ in lanes)]).strip()
    page("timeline.html", text, title=title, lanes=lanes, length=length).show()


def compare_runs(runs: Mapping[str, TraceSource], title: str = "") -> None:
    """Show each run's calls, tokens, cost and time as bars."""
    traces = traces_from(runs)
    measures = [(len(trace), trace.tokens, trace.cost, trace.seconds) for trace in traces.values()]
    most = [max(column) or 1 for column in zip(*measures, strict=True)]
    rows = []
    for label, values in zip(traces, measures, strict=True):
        calls, tokens, cost, seconds = values
        figures = (f"{calls:,}", f"{tokens:,}", dollars(cost), f"{seconds:,.1f} s")
        rows.append((label, [(f, 100 * v / top) for f, v, top in zip(figures, values, most, strict=True)]))
    simulated = [label for label, trace in traces.items() if trace.simulated]
    text = "\n".join([title, *(f"{label}: {totals(trace)}" for label, trace in traces.items())]).strip()
    page("runs.html", text, title=title, rows=rows, simulated=simulated).show()
