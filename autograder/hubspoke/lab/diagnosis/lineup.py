"""Several systems that draw one complaint, and how far the missing subtopic got in each."""

from hubspoke.lab.diagnosis.cases import Case, plant
from hubspoke.lab.diagnosis.catalogue import COMPONENTS, KINDS
from hubspoke.lab.diagnosis.run import brief_of, sources_in
from hubspoke.lab.views.view import page

SUSPECTS = (
    "narrow-plan",
    "plan-cut-short",
    "honest-gap",
    "search-drops",
    "findings-trimmed",
    "analysis-drops",
    "synthesis-drops",
)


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
