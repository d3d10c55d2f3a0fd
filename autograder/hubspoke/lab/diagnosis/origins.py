"""The calls that are a fair answer to "where did it begin?". The best answer comes first."""

from hubspoke.lab.diagnosis.cases import Case
from hubspoke.lab.diagnosis.run import brief_of


def fair_calls(case: Case) -> list[int]:
    run = case.run
    searches, on_area = run.calls_of("search"), run.searches_on(case.area)
    asking = run.peer_requests
    places = {
        "plan": run.plans,
        "search": on_area[:1],
        "follow-up": on_area[1:],
        "first-search": searches[:1],
        "last-search": searches[-1:],
        "every-search": searches,
        "goalless": [call for call in searches if case.world.query not in brief_of(call)],
        "failed": [call for call in on_area if call.error],
        "repeats": run.repeats_in(case.topic),
        "analysis": run.calls_of("analysis"),
        "synthesis": run.calls_of("synthesis"),
        # The call that asks, and the one that this starts.
        "asks-a-peer": [*asking, *(run.trace[call.number] for call in asking)],
    }
    return list(dict.fromkeys(call.number for place in case.kind.calls for call in places[place]))


def explanation(case: Case) -> str:
    return case.kind.why.format(area=f"“{case.area.name}”", call=next(iter(fair_calls(case)), None))
