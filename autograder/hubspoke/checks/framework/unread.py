"""Signs that the learner's code could not read a reply which had no output schema."""

import json
import re
from collections.abc import Iterable

from hubspoke.checks.framework.mistake import Mistake
from hubspoke.checks.framework.run import Run
from hubspoke.course.outline import COORDINATOR
from hubspoke.offline.library.index import Named
from hubspoke.offline.library.sentences import matches
from hubspoke.offline.library.topic import Fact
from hubspoke.offline.model.decisions import Decision
from hubspoke.offline.model.read.styles import STYLES
from hubspoke.offline.trace import Call

PARSING_ERRORS = (KeyError, IndexError, ValueError, TypeError, AttributeError, StopIteration)
SPEAKS_OF_A_FORM = re.compile(
    r"(?i)\b(?:lines?|format\w*|\w*separated|columns?|rows?|markup|tags?|python|json|array)\b"
)


def unread_reply(run: Run, mistake: Mistake) -> Call | None:
    if unparsed := _unparsed(run):
        return unparsed
    could_be_parsing = (
        isinstance(run.error, (*PARSING_ERRORS, ZeroDivisionError)) if run.error else run.value is not None
    )
    trips_on_a_fence = isinstance(run.error, json.JSONDecodeError) and run.error.doc.startswith("```")
    # Claude fences its JSON too, and findings that go missing beside a failed call were not misread.
    if not could_be_parsing or trips_on_a_fence or run.scenario.failing:
        return None
    free = [call for call in run.trace if call.reading and not call.reading.form.is_binding and call.text]
    return (
        next((call for call in free if _had_its_form_made_up(call, run, mistake)), None)
        or _before_a_stray_brief(free, run, mistake)
        or _unused(free, run, "plan", Named)
        or _unused(free, run, "research", Fact)
        or _partly_read(free, run)
        or next((call for call in free if _form_is_in_doubt(call) and _went_unheeded(call, run)), None)
    )


def unsure_in(call: Call) -> list[Decision]:
    return [decision for decision in call.reading.decisions if decision.is_unsure] if call.reading else []


def _unparsed(run: Run) -> Call | None:
    """The reply in a layout of the learner's own, straight after which their code broke as a parser does."""
    error, last = run.error, run.trace.calls[-1] if run.trace.calls else None
    if not last or not last.reading or last.reading.form.is_binding or not isinstance(error, PARSING_ERRORS):
        return None
    prompt = f"{last.turns.system}\n{last.turns.said[-1]}"
    if isinstance(error, json.JSONDecodeError):
        return last if "json" in prompt.lower() and last.reading.form.shape.kind != "json" else None
    if isinstance(error, KeyError):
        key = str(next(iter(error.args), ""))
        return last if key and (key in prompt or key in last.text) else None
    is_about_a_match = (
        not isinstance(error, AttributeError | TypeError) or "NoneType" in str(error) or "'str'" in str(error)
    )
    return last if is_about_a_match and last.reading.form.shape.kind != "prose" else None


def _had_its_form_made_up(call: Call, run: Run, mistake: Mistake) -> bool:
    is_a_guess = any(not decision.runner_up for decision in unsure_in(call))
    return is_a_guess and bool(run.error or call is mistake.at or (call.reading and call.reading.is_hub))


def _before_a_stray_brief(free: list[Call], run: Run, mistake: Mistake) -> Call | None:
    """The hub's reply, after which one brief names no subtopic. Code that forgets them forgets them all."""
    briefs = _briefs(run)
    strays = [call for call in briefs if call.reading and not call.reading.areas]
    if not (mistake.at and mistake.at in strays) or len(strays) == len(briefs) > 2:
        return None
    hubs = [
        call for call in run.trace if call.number < mistake.at.number and call.reading and call.reading.is_hub
    ]
    is_a_follow_up = hubs and len(strays) < len(briefs) and matches(hubs[-1].text, run.scenario.library).areas
    return hubs[-1] if hubs and hubs[-1] in free and not is_a_follow_up else None


def _unused(free: list[Call], run: Run, job: str, kind: type[object]) -> Call | None:
    """The first reply for this job, in a form of the learner's own, if nothing in any of them was used."""
    own = _of_job(free, job)
    if not (own and own[0].reading):
        return None
    prompt = f"{own[0].turns.system} {own[0].turns.said[-1]}"
    if own[0].reading.form.shape.kind == "prose" and not SPEAKS_OF_A_FORM.search(prompt):
        return None
    said = {thing for call in own for thing in matches(call.text, run.scenario.library).of(kind)}
    went_on = run.error or own[0] is not run.last_call or job == "research"
    return own[0] if said and went_on and said.isdisjoint(_passed_on(own[0], run)) else None


def _partly_read(free: list[Call], run: Run) -> Call | None:
    """Findings from several sources, of which the next brief on that area knows only one."""
    for call in _of_job(free, "research"):
        sources = {fact.document for fact in matches(call.text, run.scenario.library).facts}
        later = (each.reading for each in _briefs(run) if each.number > call.number and each.reading)
        known = ({fact.document for fact in reading.held} for reading in later)
        if len(sources) > 1 and any(len(each) == 1 and each < sources for each in known):
            return call
    return None


def _went_unheeded(call: Call, run: Run) -> bool:
    """Code can also just ignore a reply, so this counts only where its form was in doubt."""
    assert call.reading
    if call.reading.job == "review":
        listed = {subtopic.area for subtopic in call.reading.listed}
        new = set(matches(call.text, run.scenario.library).areas) - listed
        return bool(new) and new.isdisjoint(e.area for e in _passed_on(call, run) if isinstance(e, Named))
    if call is not run.trace.calls[0] or not call.reading.is_hub or run.name != COORDINATOR:
        return False
    says_one_will_do = call.reading.effort == "lookup" and not matches(call.text, run.scenario.library).areas
    return call is run.last_call or (
        says_one_will_do and "everyone" not in call.reading.wishes and len(_briefs(run)) > 2
    )


def _passed_on(call: Call, run: Run) -> set[object]:
    """The library's names and facts in all that the code sent or returned after this call."""
    later = [repr(run.ending.value), *(each.turns.text for each in run.trace if each.number > call.number)]
    return {thing for text in later for thing in matches(text, run.scenario.library).things}


def _briefs(run: Run) -> list[Call]:
    """The first request of each search subagent."""
    return [call for call in _of_job(run.trace, "research") if not call.turns.replies]


def _of_job(calls: Iterable[Call], job: str) -> list[Call]:
    return [call for call in calls if call.reading and call.reading.job == job]


def _form_is_in_doubt(call: Call) -> bool:
    if call.reading and call.reading.job == "route":  # one misread word is enough to lose the decision
        return True
    is_a_review = call.reading and call.reading.job == "review"  # it abounds in words that could be options
    kinds = ("layout", "mark") if is_a_review else ("layout", "mark", "word")
    is_prose = call.reading and call.reading.form.shape.kind == "prose"
    if is_prose and SPEAKS_OF_A_FORM.search(call.turns.said[-1].rpartition("http")[2]):
        return True
    return any(
        decision.about in kinds or {decision.value, decision.runner_up} & {*STYLES}
        for decision in unsure_in(call)
    )
