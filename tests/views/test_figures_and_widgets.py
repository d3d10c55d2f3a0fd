import subprocess
import sys

import ipywidgets
import pytest

from hubspoke import NotStarted, lab
from hubspoke.lab import Blank, answer_sheet, explore, figure, show_coverage, show_report, show_table

WIDGET = "application/vnd.jupyter.widget-view+json"


def widget_in(shown):
    return ipywidgets.widgets.widget._instances[shown.data[WIDGET]["model_id"]]


def test_every_export_exists():
    assert all(getattr(lab, name) is not None for name in lab.__all__)


def test_importing_a_view_imports_nothing_heavy():
    code = (
        "import sys; from hubspoke.lab import show_trace, explore, figure, ask, answer_sheet, show_report;"
        "print({'anthropic', 'matplotlib', 'ipywidgets', 'jinja2', 'IPython'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_figure_is_small_described_and_the_same_every_time(shown):
    def draw():
        with figure("It costs $1, not $2", x="Round", y="Cost", alt="A rising line.") as axes:
            axes.plot([1, 2], [3, 4], label="cost")

    view = shown(draw)
    assert view == shown(draw)
    assert 'alt="It costs $1, not $2. A rising line."' in view.html
    assert len(view.html) < 25_000


def test_explore_shows_the_defaults_and_follows_its_controls(shown):
    def total(rounds=3, cached=False):
        print("working")
        show_table([{"total": 12 // rounds, "cached": cached}])

    still = shown(explore, "How many?", total, rounds=(0, 6), cached=False)
    assert still.text == "How many?\n(rounds = 3, cached = False)\nworking\ntotal  cached\n4      no"
    _, controls, result = widget_in(shown).children
    controls.children[0].value = 2
    assert ">6</td>" in result.value
    controls.children[0].value = 0
    assert "ZeroDivisionError" in result.value


def test_explore_is_calm_about_unfinished_work_and_not_about_a_bug(shown):
    def unfinished(rounds):
        raise NotStarted

    assert shown(explore, "How many?", unfinished, rounds=(1, 3)).text.startswith("Not started")
    with pytest.raises(ZeroDivisionError):
        explore("How many?", lambda rounds: 1 / 0, rounds=(1, 3))


def test_a_sheet_starts_from_the_answers_in_its_cell(shown, shell):
    shell.user_ns["case"] = {"who": "Hub", "call": 3}
    blanks = [Blank("who", "Who?", {"search": "Search", "hub": "Hub"}), Blank("call", "Which call?")]
    still = shown(answer_sheet, "case", blanks)
    assert 'value="hub" checked' in widget_in(shown).html
    assert 'value="3"' in widget_in(shown).html
    assert "<fieldset disabled" in still.html


def test_coverage_is_set_beside_its_target(shown):
    view = shown(
        show_coverage,
        {"solar": "well-covered", "Wind": "partial", "Hydro": "missing"},
        ["Solar", "Wind", "Tidal"],
    )
    assert view.text.splitlines() == [
        "1 of 3 match the target",
        "  Solar: well-covered (target: well-covered)",
        "  Wind: partial (target: well-covered)",
        "  Tidal: not listed (target: well-covered)",
        "  Hydro: missing (target: none)",
    ]


def test_a_report_may_be_a_model_or_a_dict_and_nothing_else(shown):
    section = {"title": "Fees", "text": "They **rose**.", "sources": ["https://example.org/fees"]}
    report = {"topic": "Closures", "sections": [section], "coverage": {"Fees": "partial"}, "completeness": 0}
    view = shown(show_report, report)
    assert view == shown(show_report, lab.Report(**report))
    assert "<strong>rose</strong>" in view.html
    assert "https://example.org/fees" in view.html
    with pytest.raises(TypeError, match=r"not a report\. coverage\.Fees: Input should be 'well-covered'"):
        show_report(report | {"coverage": {"Fees": "good"}})
