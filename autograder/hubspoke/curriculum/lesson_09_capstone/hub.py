"""There is a hub, and there are spokes."""

from hubspoke.checks import Attempt, Mistake, judge
from hubspoke.checks.common.study import Study, on_energy
from hubspoke.curriculum.lesson_09_capstone.research import needs_research

KINDS = 2


def hub_prompts(study: Study) -> set[str]:
    calls = study.calls_for("plan", "delegate", "route", "review")
    return {"", *(call.turns.system.strip() for call in calls if call.reading)}


@judge("hub")
def a_hub_directs_two_kinds_of_subagent(attempt: Attempt) -> str:
    study = needs_research(on_energy(attempt))
    steering = study.calls_for("plan", "delegate") or study.calls_for("route", "review")
    if not steering:
        raise Mistake(
            "No call decomposed the topic, selected subagents or evaluated findings. So there is "
            "no coordinator: every call was a subagent's.",
            advice="Have the model decompose the topic, in a call that has the coordinator's system prompt.",
            at=study.briefs[0].call,
        )
    prompts = {call.turns.system.strip() for call in steering if call.reading} - {""}
    if not prompts:
        raise Mistake(
            f"The coordinator's request (call {steering[0].number}) has no system prompt, so the "
            "model was never told its role.",
            advice="Defining a prompt does not send it. Pass it as `system=` in each of the coordinator's "
            "calls.",
            at=steering[0],
        )
    spokes = [brief for brief in study.briefs if not brief.conversation.is_hub]
    writers = {call.turns.system.strip() for call in study.calls_for("synthesise") if call.reading}
    in_the_hubs_name = writers - {brief.call.turns.system.strip() for brief in spokes} - hub_prompts(study)
    kinds = {brief.agent for brief in spokes} | in_the_hubs_name  # a prompt of its own makes it a subagent
    if len(kinds) >= KINDS:
        return f"The coordinator has a system prompt, and {len(kinds)} kinds of subagent did the work."
    first = study.briefs[0]
    if not spokes or first.call.turns.system.strip() in prompts:
        raise Mistake(
            f"The coordinator did the research itself: call {first.number} does research with the "
            "coordinator's own system prompt.",
            advice="Give each kind of subagent its own system prompt, and a new list of messages.",
            at=first.call,
        )
    raise Mistake(
        f"One kind of subagent ({first.conversation.label}, as in call {first.number}) did all the work.",
        advice="Add a second kind with its own system prompt, such as one that analyses or synthesises "
        "the findings.",
        at=first.call,
        symptom_of=("trap-pipeline",)
        if len(spokes) == 1
        else ()
        if not study.has_report or study.reported
        else ("sources",),
    )
