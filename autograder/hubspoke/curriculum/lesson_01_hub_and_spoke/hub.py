"""The hub has a role, and is told it."""

from hubspoke.checks import CLIENT, Attempt, Mistake, judge
from hubspoke.checks.common.one_agent import (
    first_request,
    holds,
    reading_of,
    returns_the_reply,
    sent,
    tried_out,
)
from hubspoke.checks.common.worlds import invented
from hubspoke.offline.library.sentences import matches


@judge("hub-prompt")
def the_prompt_makes_a_coordinator(attempt: Attempt) -> str:
    prompt = attempt.answer
    if not isinstance(prompt, str) or not prompt.strip():
        raise Mistake(
            "`HUB_PROMPT` contains no text." if isinstance(prompt, str) else "`HUB_PROMPT` is not a string.",
            advice="Set it to a few sentences in quotes, with no comma after them.",
        )
    topic, scenario = invented(attempt)
    call = tried_out(attempt, scenario, prompt, f"Divide this topic into subtopics: {topic.name}")
    reading = reading_of(call)
    role = reading.role
    if role in ("searcher", "analyst", "synthesiser", "reporter"):
        raise Mistake(
            "With this prompt the model acts as one of the subagents, so the coordinator would "
            "do the work itself.",
            advice="Begin by saying that it is the coordinator, and leave searching and writing to "
            "its subagents.",
            at=call,
        )
    if role != "hub":
        raise Mistake(
            "Nothing in this prompt tells the model that it coordinates anyone.",
            advice="Say who it is, and that it has subagents to do the research.",
            at=call,
        )
    if named := matches(prompt, scenario.library).topic:
        raise Mistake(
            f'The prompt is about "{named.name}", so it would mislead the coordinator on "{topic.name}".',
            advice="The system prompt contains the role. The topic comes in each query.",
            at=call,
        )
    return "With this prompt the model acts as the coordinator on any topic."


@judge("hub-role-sent")
def the_role_is_sent_as_the_system_prompt(attempt: Attempt) -> str:
    topic, scenario = invented(attempt)
    prompt = f"You are the coordinator of research team {attempt.seed + 17}. Your subagents report to you."
    query = f"Divide this topic into subtopics: {topic.name}"
    run = attempt.run(scenario, prompt, query, CLIENT)
    call = first_request(run)
    reading = reading_of(call)
    if not holds(call.turns.system, prompt):
        if holds(sent(call), prompt):
            fault = "has the coordinator's role in a user message, and not in the system prompt"
        elif call.turns.system:
            fault = "has a system prompt, but not the `hub_prompt` that you were given"
        else:
            fault = "has no system prompt, so the model was never told that it is the coordinator"
        raise Mistake(
            f"Call {call.number} {fault}.",
            advice="Defining a prompt does not send it. Pass `system=hub_prompt`, in every call that "
            "the coordinator makes.",
            at=call,
        )
    if not holds(sent(call), query):
        raise Mistake(
            f"Call {call.number} does not contain the query.",
            advice="Send `query` as the user message.",
            at=call,
        )
    if reading.can_search:
        raise Mistake(
            f"Call {call.number} gives the coordinator a search tool, so it may do the research itself.",
            advice="Offer the coordinator no search tools. Search results would fill its context, "
            "which it needs for the whole run.",
            at=call,
        )
    returns_the_reply(run)
    return "The coordinator was told its role, and you returned its plan."
