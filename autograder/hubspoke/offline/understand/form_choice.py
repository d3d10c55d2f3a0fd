"""When forms disagree: a forced tool, then a schema, then the user's turn, then the system prompt."""

from dataclasses import replace

from hubspoke.offline.blocks import Json
from hubspoke.offline.forms.schema import form_of_schema
from hubspoke.offline.forms.shape import LIST_STYLES, PROSE, Form, field_named
from hubspoke.offline.understand.job import HUB_JOBS, job_of_form
from hubspoke.offline.understand.reading import Reading
from hubspoke.offline.understand.tools import Tool

ALIKE = {"analyse": "research", "delegate": "synthesise"}


def binding_form(request: Json, tools: tuple[Tool, ...]) -> Form | None:
    choice = request.get("tool_choice") or {}
    forced = [tool for tool in tools if choice.get("type") == "tool" and tool.name == choice.get("name")]
    if choice.get("type") == "any" and len(tools) == 1:
        forced = list(tools)
    if forced and forced[0].purpose != "server_search":
        return forced[0].form
    output = (request.get("output_config") or {}).get("format") or request.get("output_format")
    if isinstance(output, dict) and isinstance(output.get("schema"), dict):
        return form_of_schema(output["schema"])
    return None


def form_for(job: str, reading: Reading) -> Form:
    delegates, job = job == "delegate", ALIKE.get(job, job)
    handed_over = {exchange.tool for exchange in reading.turns.recent if not exchange.is_error}
    outputs = reading.tools_for("output")
    if not outputs and (reading.must_call_a_tool or job in ("plan", "route", "review")):
        outputs = reading.tools_for("other")
    named = [tool for tool in outputs if tool.name in reading.user.text]
    if job == "plan" and len(outputs) > 1 and reading.lookup:
        outputs = [tool for tool in outputs if not tool.form.lists_parts] or outputs
    offered = _suiting(
        job, [tool.form for tool in (named if len(named) == 1 else outputs)], strictly=delegates
    )
    if offered and (offered.tool not in handed_over or reading.must_call_a_tool):
        return offered
    from_user = _suiting(job, list(reading.user.forms))
    from_system = _suiting(
        job,
        list(reading.phase.forms),
        strictly=reading.phase is reading.system and reading.role in ("hub", ""),
    )
    if from_user and from_user.style == "json" and not from_user.shape and from_system and from_system.shape:
        from_user = replace(from_user, shape=from_system.shape)
    earlier = [form for turn in reading.passages[1 : len(reading.turns.said)] for form in turn.forms]
    form = from_user or from_system or _suiting(job, earlier, strictly=True) or PROSE
    if form.style == "json" and not form.shape:
        form = next((other for other in earlier if other.style == "json" and other.shape), form)
    form = _of_product(form, reading.product)
    said_alone = any(
        other.style == "json" and not other.fenced
        for other in (*reading.user.forms, *reading.phase.forms, *reading.system.forms)
    )
    return replace(form, fenced=False) if form.fenced and said_alone else form


def _of_product(form: Form, product: str) -> Form:
    """A bare list, or prose, holds the thing that was asked for."""
    if not product or product == "figures":
        return form
    if form.style in LIST_STYLES or (
        form.style == "prose" and product in ("queries", "questions", "sources", "recommendations")
    ):
        return replace(
            form, style=form.style if form.style in LIST_STYLES else "bulleted", shape=field_named(product)
        )
    if form.style == "prose":
        return Form("word", field_named(product, kind="string"))
    return (
        replace(form, shape=replace(form.shape, name=product))
        if form.shape and form.shape.kind == "list"
        else form
    )


def _suiting(job: str, forms: list[Form], *, strictly: bool = False) -> Form | None:
    """A prompt that serves every phase states forms for other jobs too."""
    same = [form for form in forms if job_of_form(form) == job]
    kindred = [
        form
        for form in forms
        if not job_of_form(form) or (job_of_form(form) in HUB_JOBS) == (job in HUB_JOBS)
    ]
    fitting = same or kindred or ([] if strictly else forms)
    # Of two examples of one reply, the fuller one is the rule and the other a special case.
    return max(fitting, key=lambda form: len(form.shape.parts) if form.shape else 0, default=None)
