import json
import subprocess
import sys

import pytest

from hubspoke import NotStarted, lab
from hubspoke.lab import Blank, answer_sheet, explore, figure, show_coverage, show_report, show_table
from hubspoke.lab.views.panel import PANEL, respond
from hubspoke.lab.views.view import listed


def reply_to(shown, **event):
    return respond(json.dumps({"name": shown.data[PANEL]["name"], "event": event})).data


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
    assert ">6</td>" in reply_to(shown, values={"rounds": "2"}, changed="rounds")["page"]["text/html"]
    assert (
        "ZeroDivisionError" in reply_to(shown, values={"rounds": "0"}, changed="rounds")["page"]["text/html"]
    )


def test_each_control_gives_the_function_a_value_of_its_own_type(shown):
    def echo(count, share=0.52, size=20, on=None, text=None):
        return repr([count, share, size, on, text])

    controls = {"count": (1, 5), "share": (0.4, 1, 0.05), "size": [10, 20], "on": True, "text": "<b>"}
    assert shown(explore, "Which?", echo, **controls).text.endswith("[3, 0.5, 20, True, '<b>']")
    assert "<b>'" not in shown.data["text/html"] and 'value="<b>' not in shown.data["text/html"]
    moved = {"count": "5", "share": "1", "size": "10", "on": "", "text": ""}
    page = reply_to(shown, values=moved, changed="on")["page"]
    assert page["text/plain"].endswith("[5, 1.0, 10, False, '']")


@pytest.mark.parametrize(
    ("control", "start"), [([0.5, 11.0], 11.0), ((0, 11, 4), 8), ((10.7, 11, 0.1), 11.0)]
)
def test_a_control_starts_at_a_setting_that_it_offers(shown, control, start):
    assert shown(explore, "Which?", lambda size=11: repr(size), size=control).text.endswith(f"\n{start}")


def test_a_column_of_numbers_with_a_gap_is_still_aligned_as_numbers(shown):
    assert '<td style="text-align:right">3<' in shown(show_table, [{"found": 3}, {"found": None}]).html


def test_the_floats_of_a_column_have_the_same_decimals(shown):
    table = shown(show_table, [{"cost": cost} for cost in (0.0776, 0.111, 1.0, 2e-07, 3)])
    assert table.text.split() == ["cost", "0.0776", "0.1110", "1.0000", "2e-07", "3"]


def test_a_text_in_a_table_keeps_its_paragraphs_and_a_date_stays_on_one_line(shown):
    table = shown(show_table, [{"text": "# Finance\n\nRent fell.", "date": "2025-04-24"}])
    assert 'pre-line"># Finance\n\nRent fell.<' in table.html and 'nowrap">2025-04-24<' in table.html
    assert table.text.splitlines()[1] == "# Finance Rent fell.  2025-04-24"


@pytest.mark.parametrize(
    ("items", "text"), [([], ""), ([3], "3"), ("AC", "A and C"), ([3, 4, 5], "3, 4 and 5")]
)
def test_a_list_in_a_sentence(items, text):
    assert listed(items) == text


@pytest.mark.parametrize("control", [3, (5, 1), (1, 5, 0), (1, 2, 3, 4), ("a", "b"), []])
def test_what_is_no_control_is_named(control):
    with pytest.raises(TypeError, match=r"rounds=.* is no control"):
        explore("How many?", lambda rounds: rounds, rounds=control)


def test_a_panel_whose_cell_has_not_run_gets_no_reply():
    assert respond(json.dumps({"name": "never shown", "event": {"values": {}}})) is None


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
    assert 'value="hub" checked' in still.html
    assert 'value="3"' in still.html
    assert 'class="hs-panel" disabled' in still.html
    assert "<b>hub</b>" not in still.html  # its label names it already
    reply_to(shown, values={"who": "search", "call": "3"}, changed="who")
    assert shell.user_ns["case"] == {"who": "search", "call": 3}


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
