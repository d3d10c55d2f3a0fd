"""What a team did: its log, its board and when each teammate was at work."""

from hubspoke.lab.client import trace_of
from hubspoke.lab.team.runtime import Team, system_prompt
from hubspoke.lab.views.figure import figure
from hubspoke.lab.views.table import show_table
from hubspoke.lab.views.view import SPOKE


def show_team(team: Team) -> None:
    show_table(team.log, title="What happened, in order")
    show_table(
        [{"task": task.id, "status": task.status} for task in team.board.tasks.values()], "The task list"
    )
    trace = trace_of(team.client)
    lanes = {
        name: [call for call in trace if call.request.get("system") == system_prompt(name)]
        for name in team.names
    }
    alt = " ".join(
        f"{name} works from {calls[0].start:.1f} to {calls[-1].end:.1f} s."
        if calls
        else f"{name} does nothing."
        for name, calls in lanes.items()
    )
    most = trace.most_at_once
    title = f"{most} teammates worked in parallel" if most > 1 else "No two teammates worked in parallel"
    x = "Seconds (simulated)" if trace.simulated else "Seconds"
    with figure(title, x=x, y="Teammate", alt=alt, size=(7, 2)) as axes:
        for row, calls in enumerate(lanes.values()):
            spans = [(call.start, call.end - call.start) for call in calls]
            axes.broken_barh(spans, (row - 0.3, 0.6), facecolor=SPOKE, edgecolor="white")
        axes.set_yticks(range(len(lanes)), list(lanes))
        axes.set_ylim(len(lanes) - 0.5, -0.5)
