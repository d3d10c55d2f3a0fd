"""Three questions about one run of a student's coordinator, with the answers that its trace gives."""

from collections.abc import Iterable

from hubspoke.checks.common.briefs import Brief, briefs_in, names
from hubspoke.offline.library.sentences import matches
from hubspoke.offline.trace import Call, Trace
from hubspoke.offline.trace.conversations import conversations

Question = dict[str, str]


def fullest(traces: list[Trace]) -> Trace | None:
    """The first run with a re-delegation if there is one, since there is most to say about it."""
    briefs = {trace: briefs_in(conversations(trace)) for trace in traces[:4]}
    researched = [trace for trace, found in briefs.items() if found]
    return max(
        researched,
        key=lambda trace: any(_is_re_delegation(each, trace) for each in briefs[trace]),
        default=None,
    )


def questions(trace: Trace) -> tuple[Question, ...]:
    briefs = briefs_in(conversations(trace))
    chosen = briefs[trace.tokens % len(briefs)]  # so that classmates are asked about different calls
    return _decomposition(trace, briefs), _context(chosen), _ending(trace, briefs)


def _decomposition(trace: Trace, briefs: list[Brief]) -> Question:
    plans = [call for call in _calls_for(trace, "plan", "delegate") if call.number < briefs[0].number]
    first_round = (brief for brief in briefs if brief.gathers and not _is_re_delegation(brief, trace))
    assigned = names(area for brief in first_round for area in brief.areas) or "nothing"
    if plans and (library := plans[-1].library):
        listed = names(matches(plans[-1].text, library).areas)
        found = f"Call {plans[-1].number}" + (f", whose reply lists {listed}." if listed else ".")
    else:
        found = "No call did: the subtopics come from the student's own code."
    return {
        "question": "Which call decomposed the topic, and which subtopics went to subagents? "
        "Show the lines that turn its reply into their prompts.",
        "answer": f"{found} In the first round, subagents were asked to research {assigned}.",
    }


def _context(brief: Brief) -> Question:
    reading = brief.reading
    tools = ", ".join(tool.name for tool in reading.tools)
    return {
        "question": f"Without opening call {brief.number}: what was that subagent told, and which tools "
        "did it have? Show the lines that build its request.",
        "answer": f"It is the {brief.conversation.label} subagent"
        + (f" for {names(brief.areas)}" if brief.areas else "")
        + f". It {'was' if reading.states_goal else 'was not'} told the research goal, and was given "
        f"{len(reading.held) or 'no'} earlier finding{'s' * (len(reading.held) != 1)}. "
        f"Tools: {tools or 'none'}. Model: {brief.call.request['model']}.",
    }


def _ending(trace: Trace, briefs: list[Brief]) -> Question:
    reviews = _calls_for(trace, "review")
    again = [brief for brief in briefs if _is_re_delegation(brief, trace)]
    evaluated = (
        f"Coverage was evaluated in {_numbers(reviews)}." if reviews else "No call evaluated coverage."
    )
    delegated = "Nothing was re-delegated."
    if again:
        gaps = names(area for brief in again for area in brief.areas) or "the gaps"
        delegated = (
            f"{gaps} went to subagents in a later round, in {_numbers(brief.call for brief in again)}."
        )
    return {
        "question": "Where was coverage evaluated, and what was re-delegated? Show the line that ended "
        "the loop, and say what would have made it run again.",
        "answer": f"{evaluated} {delegated} The run ended after call {len(trace)}.",
    }


def _is_re_delegation(brief: Brief, trace: Trace) -> bool:
    """A review that comes before any research is of the plan."""
    earlier = [call.reading.job for call in trace.calls[: brief.number - 1] if call.reading]
    was_reviewed = "research" in earlier and "review" in earlier[earlier.index("research") :]
    return brief.gathers and (brief.follows_up or was_reviewed)


def _calls_for(trace: Trace, *jobs: str) -> list[Call]:
    return [call for call in trace if call.reading and call.reading.job in jobs]


def _numbers(calls: Iterable[Call]) -> str:
    numbers = [str(call.number) for call in calls]
    return f"call{'s' * (len(numbers) > 1)} {', '.join(numbers)}"
