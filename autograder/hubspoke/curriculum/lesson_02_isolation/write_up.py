"""Synthesis knows only the findings that the hub passes on."""

from hubspoke.checks import CLIENT, Attempt, Mistake, judge
from hubspoke.checks.common.briefs import names
from hubspoke.checks.common.one_agent import as_findings, first_request, reading_of, returns_the_reply, sent
from hubspoke.checks.common.worlds import invented
from hubspoke.offline.trace.conversations import facts_stated


@judge("write-up-relay")
def synthesis_is_given_the_findings(attempt: Attempt) -> str:
    topic, scenario = invented(attempt)
    given = {area: area.facts[:3] for area in topic.areas[-3:]}
    facts = [fact for own in given.values() for fact in own]
    findings = {area.name: as_findings(own) for area, own in given.items()}
    run = attempt.run(scenario, topic.name, findings, CLIENT)
    call = first_request(run)
    held = {fact for each in run.trace for fact in reading_of(each).held}
    text = "\n".join(map(sent, run.trace))
    if not held:
        raise Mistake(
            f"Call {call.number} contains none of the {len(facts)} findings, so synthesis has "
            "nothing to work on. They are in your Python variable, which the model cannot see.",
            advice="Write each finding into the prompt. Looping over a dict gives only its keys: use "
            "`.items()`.",
            at=call,
        )
    if short := [area for area, own in given.items() if not held.issuperset(own)]:
        raise Mistake(
            f"Synthesis was given {len(held)} of the {len(facts)} findings. "
            f"Some on {names(short)} never reached it.",
            advice="Pass on every finding of every subtopic.",
            at=call,
        )
    if not all(fact.document.url in text and fact.document.date in text for fact in facts):
        raise Mistake(
            "The claims reached synthesis without their source URLs or dates, and it cannot get them back.",
            advice="Include each finding completely, as in `Findings(findings=found).model_dump_json()`.",
            at=call,
        )
    if not reading_of(call).states_goal:
        raise Mistake(
            f"Call {call.number} has the findings, but never says what the synthesis is for.",
            advice="Put `goal` in this prompt too.",
            at=call,
        )
    if not any(facts_stated(last := run.trace.calls[-1])):
        raise Mistake(
            f"Call {last.number} had what it needed, but its reply has no finding: {last.text[:200]}",
            advice="Ask it to combine the findings, and offer it no tools.",
            at=last,
        )
    returns_the_reply(run)
    return f"Synthesis was given the goal and all {len(facts)} findings, with their sources and dates."
