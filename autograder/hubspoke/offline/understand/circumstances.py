"""Votes from what a request holds and the kind of reply that it wants, whatever its words."""

from hubspoke.offline.forms.shape import Form
from hubspoke.offline.understand.job import (
    WORKERS,
    Votes,
    first_command,
)
from hubspoke.offline.understand.reading import Reading


def invited(reading: Reading, form: Form | None) -> Votes:
    """A closed question with no findings is routing, a list of names a plan, and findings invite a review."""
    evidence, cues = reading.evidence, reading.user.cues
    is_free = reading.role not in WORKERS and not reading.can_search
    has_results = bool(evidence or evidence.stated)
    has_one_area = len(reading.areas) == 1 and reading.states_goal
    is_closed = bool(form and form.is_closed)
    wants_names = bool(form and form.wants_names) or "object.plan" in cues
    about_the_run = has_results or bool(reading.areas and reading.states_goal) or "about_the_run" in cues
    spoken = frozenset().union(
        *(part.clause.cues for part in reading.user.placed if not part.is_label and not part.is_item)
    )
    asks_for_gaps = bool(spoken & cues & {"wants_gaps", "object.review", "object.plan"}) or bool(
        form and form.wants_names and evidence.stated
    )
    asks_for_gaps = asks_for_gaps and first_command(reading.user) not in ("synthesise", "analyse")
    return {
        "route": 7.0 * (is_free and is_closed and not about_the_run),
        "plan": 4.0
        * (
            is_free
            and wants_names
            and not is_closed
            and not has_results
            and not has_one_area
            and first_command(reading.user) != "route"
        ),
        "review": 5.0
        * (is_closed and about_the_run and reading.role != "synthesise" and not reading.can_search)
        + 3.0 * (is_free and has_results and asks_for_gaps),
    }


def hindered(reading: Reading) -> Votes:
    """A job is less likely when the request lacks what it would need."""
    has_findings, can_search = bool(reading.evidence), reading.can_search
    has_one_area, is_worker = len(reading.areas) == 1, reading.role in WORKERS
    is_sent_out = can_search and (is_worker or has_one_area)
    steers = reading.role == "hub" and not can_search and not has_one_area
    return {
        "research": 3.0 * can_search + 1.5 * (has_one_area and not has_findings) - 3.0 * steers,
        "plan": -3.0 * (has_one_area and reading.states_goal)
        - has_findings
        - 2.0 * is_worker
        - 5.0 * is_sent_out,
        "review": -1.5 * (not has_findings and len(reading.areas) < 2) - 2.0 * is_worker - 5.0 * is_sent_out,
        "route": -2.0 * is_worker - 4.0 * has_findings - 5.0 * is_sent_out,
        "synthesise": -2.5 * reading.has_nothing_to_write_up,
    }
