"""No check passes for want of anything to judge."""

from hubspoke.checks import Mistake
from hubspoke.checks.common.study import Study, Traffic, clipped


def needs_research(study: Study) -> Study:
    """The run ended without an error, and found something. What it returned need not be a report."""
    _ = study.run.value
    has_research(study)
    return study


def has_research(study: Traffic) -> None:
    if study.produced:
        return
    if not study.trace.calls:
        raise Mistake(
            "`coordinator` made no request, so nothing in its report was researched in this run.",
            advice="Use the `client` argument to decompose the topic, and have subagents research each "
            "subtopic.",
            cause="no-research",
        )
    if refused := next((call for call in study.trace if call.status == 400), None):
        raise Mistake(
            f"The API refused call {refused.number}, and no subagent returned a finding.\n{refused.error}",
            advice="The real API refuses this request too. Its message says which part to change.",
            at=refused,
            cause="400",
            symptom_of=("trap-isolation",) if refused.turns.replies else (),
        )
    if not any(brief.gathers for brief in study.briefs):
        planning = study.calls_for("plan", "delegate") or study.trace.calls
        raise Mistake(
            f"No subagent was asked to research anything. Call {planning[0].number} answered: "
            f"{clipped(planning[0])}",
            advice="Check that your code can read that reply. Then invoke a subagent for each subtopic. "
            "That is a `client.messages.create` call with its own system prompt.",
            at=planning[0],
            cause="no-research",
        )
    last = next(brief for brief in study.briefs if brief.gathers).conversation.calls[-1]
    waiting = last.response and last.response["stop_reason"] == "tool_use"
    raise Mistake(
        f"Call {last.number} asked to use a tool and was never given the result, so no subagent "
        "found anything."
        if waiting
        else f"No subagent returned a finding. Call {last.number} answered: {clipped(last)}",
        advice="While `stop_reason` is `tool_use`, run the tools, append the results and call again."
        if waiting
        else "Open that call. A subagent's prompt needs the research goal and one of the plan's subtopics.",
        at=last,
        cause="no-findings",
        symptom_of=() if waiting else ("trap-isolation", "unseen-topics"),
    )
