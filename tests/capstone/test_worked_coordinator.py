"""The worked capstone, on bad days."""

import re
from dataclasses import replace
from typing import get_args
from unittest.mock import patch

import pytest

from hubspoke import connect
from hubspoke.lab import WEB_SEARCH, Fault, Finding, Scenario, show_report, trace_of
from hubspoke.lab.live.errors import CapReached
from hubspoke.offline.api.faults import Kind
from hubspoke.offline.invented import invent_topic
from hubspoke.offline.topic_file import built_in_topic
from worked import worked

capstone = worked("09_capstone")
BANK = "why customers close their bank accounts"
SMALL = replace(invent_topic(7), areas=tuple(replace(a, facets=()) for a in invent_topic(7).areas[:2]))
PLAIN, THIN = (area.name for area in SMALL.areas)
# Between them, these strike every call of a run on SMALL.
CALLS = {
    "select": {"job": "route"},
    "plan": {"job": "plan"},
    "search": {"containing": "web search subagent", "area": PLAIN},
    "every search": {"containing": "web search subagent"},
    "follow-up": {"containing": "Already known"},
    "analysis": {"containing": "document analysis subagent"},
    "analysis after its tool": {"containing": '"kind": "internal"'},
    "review": {"job": "review"},
    "synthesis": {"containing": "synthesis subagent"},
    "report": {"containing": "report writer"},
}
HARMLESS = ("pause", "max_uses_exceeded", "prose_first", "json_first")
TRANSIENT = (
    "overloaded",
    "rate_limit",
    "server_error",
    "timeout",
    "search_error",
    "schema_enforcement_failed",
)


def run(topic, **scenario):
    client, log = connect(Scenario(**scenario)).with_options(max_retries=0), []
    return capstone.coordinator(topic, client, log), trace_of(client), log


def small_run(*faults):
    plan = capstone.plan_subtopics  # it asks for at least five, and two keep these many runs short
    with patch.object(capstone, "plan_subtopics", lambda topic, client: plan(topic, client)[:2]):
        return run(SMALL.name, topics=[SMALL], thin=[THIN], faults=faults)


def section(report, title):
    return next((each for each in report.sections if each.title == title), None)


def searches(trace):
    return [call for call in trace if WEB_SEARCH in call.request["tools"]]


@pytest.fixture(scope="module")
def good_day():
    return small_run()


def test_the_faults_below_reach_every_call(good_day):
    _, trace, _ = good_day
    faults = [Fault("overloaded", **where) for where in CALLS.values()]
    struck = {
        (call.number, fault)
        for call in trace
        for fault in faults
        if fault.strikes(call.request, call.reading.job, [area.name for area in call.reading.areas], 1, 1)
    }
    assert {number for number, _ in struck} == {call.number for call in trace}
    assert {fault for _, fault in struck} == set(faults)


@pytest.mark.parametrize("kind", get_args(Kind))
def test_it_survives_this_fault_at_every_call(kind, good_day):
    for name, where in CALLS.items():
        report, _, log = small_run(Fault(kind, **where))
        for area in (PLAIN, THIN):
            sources = section(report, area).sources if section(report, area) else []
            assert report.coverage[area] != "well-covered" or len(sources) > 1, name
        assert section(report, PLAIN), name  # the web or the files still have something on it
        reasons = {row["reason"] for row in log} - {""}
        if reasons:
            assert kind not in HARMLESS, name
            assert all(reason in section(report, "Gaps").text for reason in reasons), name
        else:
            assert report == good_day[0], name


@pytest.mark.parametrize("kind", TRANSIENT)
def test_a_transient_fault_that_clears_changes_nothing(kind, good_day):
    for name, where in CALLS.items():
        if name != "analysis":  # that fails each of the subagent's two turns, and a task gets one retry
            assert small_run(Fault(kind, attempts=1, **where))[0] == good_day[0], name


@pytest.mark.parametrize("query", [BANK, "When was Fennowick Bank founded?", "Thanks, that is all."])
@pytest.mark.parametrize("fault", [Fault("authentication"), Fault("overloaded")], ids=lambda f: f.kind)
def test_when_every_call_fails_it_says_why_and_stops(query, fault):
    report, trace, _ = run(query, faults=[fault])
    assert report.completeness == 0 and [each.title for each in report.sections] == ["Gaps"]
    assert f"{fault.kind.title()}Error" in report.sections[0].text
    assert len(trace) <= (5 if fault.kind == "authentication" else 5 + capstone.MAX_RETRIES)


@pytest.mark.parametrize("query", [BANK, "When was Fennowick Bank founded?"])
def test_when_every_search_fails_it_says_why(query):
    report, _, _ = run(query, faults=[Fault("permission", job="research")])
    assert set(report.coverage.values()) == {"missing"}
    assert "PermissionDeniedError" in section(report, "Gaps").text


def test_a_topic_with_no_sources_is_not_covered():
    report, _, _ = run("the history of chess")
    assert report.completeness == 0 and set(report.coverage.values()) == {"missing"}
    assert "found no sources" in section(report, "Gaps").text


def test_a_search_that_was_cut_off_keeps_its_findings_and_is_not_called_covered():
    fault = Fault("cut_off", job="research", area="Tidal power")
    report, _, _ = run("renewable energy technologies", faults=[fault])
    assert report.coverage["Tidal power"] == "partial" and section(report, "Tidal power").sources


def test_a_narrow_plan_is_not_called_complete_when_the_review_fails():
    faults = [Fault("overloaded", job="review")]
    report, _, _ = run("renewable energy technologies", narrow_plans=True, faults=faults)
    assert 0 < report.completeness < 1


def test_reaching_the_cap_is_not_swallowed(monkeypatch):
    def gather(*arguments):
        raise CapReached("Not sent")

    monkeypatch.setattr(capstone, "gather", gather)
    with pytest.raises(CapReached):
        run(BANK)


def test_a_huge_plan_is_bounded_and_so_are_the_searches(monkeypatch):
    plan = [f"Chess opening {number}" for number in range(50)]
    monkeypatch.setattr(capstone, "plan_subtopics", lambda topic, client: plan)
    _, trace, log = run("the history of chess")
    assert len({row["task"] for row in log if row["agent"] == "web_search"}) == capstone.MAX_SUBTOPICS
    assert len(searches(trace)) == capstone.MAX_SEARCHES and WEB_SEARCH["max_uses"] == 2


def test_the_banks_own_files_never_reach_web_search(monkeypatch):
    memo = Finding(claim="The fee rises in March.", source_url="https://bank.example/memo", date="2026-01-01")
    monkeypatch.setattr(capstone, "analyse", lambda topic, subtopic, client: [memo])
    report, trace, _ = run(BANK, empty=["Mobile app"])
    assert report.coverage["Mobile app"] == "partial" and len(searches(trace)) > len(report.coverage)
    assert not any("rises in March" in str(call.request) for call in searches(trace))


def test_the_report_has_a_summary_citations_dates_conflicts_and_gaps():
    report, trace, log = run(BANK, thin=["Mobile app"], empty=["Branch closures"])
    assert {"web_search", "document_analysis", "synthesis", "report"} <= {row["agent"] for row in log}
    assert [call.reading.role for call in trace.calls[-2:]] == ["synthesiser", "reporter"]
    assert len(trace.calls[-2].reading.held_on(built_in_topic(BANK).area("Mobile app"))) > 1
    summary, *chapters, conflicts, gaps = report.sections
    assert summary.title == "Summary" and len(chapters) == 6
    for chapter in (summary, *chapters):
        assert re.fullmatch(r"(?:[^\[]+?\.\[\d\] ?)+", chapter.text) and not re.search(
            r"\. [A-Z]", chapter.text
        )
        assert all(re.search(r"\(20\d\d-\d\d-\d\d\)$", line) for line in chapter.references())
    assert "34 percent against 21 percent" in conflicts.text
    assert gaps.text.startswith("- Branch closures (missing)")
    markdown = report.to_markdown()
    assert all(f"## {each.title}\n\n{each.text}" in markdown for each in report.sections)


def test_a_source_that_the_report_subagent_invents_is_removed():
    real = Finding(claim="Real.", source_url="https://a.example", date="2024-01-01")
    claims = [real.model_copy(update={"date": "1999"}), Finding(claim="No.", source_url="https://b", date="")]
    writing = capstone.Writing(sections=[{"subtopic": "A", "claims": claims}], conflicts=[])
    summary, only = capstone.checked_sections(writing, {"A": [real]})
    for each in (summary, only):
        assert (each.text, each.references()) == ("Real.[1]", ["[1] https://a.example (2024-01-01)"])


def test_a_lookup_has_one_heading_with_a_capital_letter():
    report, _, _ = run("when was Fennowick Bank founded?")
    headings = re.findall(r"^#.*", report.to_markdown(), re.MULTILINE)
    assert headings == ["# When was Fennowick Bank founded?", "## Coverage"]


def test_a_shown_citation_cannot_wrap_away_from_its_claim(good_day):
    with patch("IPython.display.display") as display:
        show_report(good_day[0])
    html = display.call_args.args[0].html
    assert ".\u2060[1]" in html and ".[" not in html
