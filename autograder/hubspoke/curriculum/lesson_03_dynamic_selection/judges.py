"""Lesson 3: a query gets the subagents and the effort that it needs, and no more."""

import random

from hubspoke.checks import Attempt, Mistake, Run, judge
from hubspoke.checks.common.study import clipped, on
from hubspoke.checks.common.worlds import unseen
from hubspoke.offline.api.models import HUB_MODEL
from hubspoke.offline.library.topic import Topic
from hubspoke.offline.trace.conversations import Conversation, facts_in

AGENTS = ("web_search", "document_analysis", "synthesis", "report")
MOST_SEARCHERS = 8
NOTHING_TO_FIND = (
    "Thanks, that is all I needed.",
    "Thank you, that was useful.",
    "Good morning, and thanks.",
)
BY_MEANING = (
    "Show a model the query, and let it decide. Length and punctuation are not reliable signs "
    "of what a query needs."
)


@judge("select-by-need")
def the_query_decides_who_runs(attempt: Attempt) -> str:
    topic = unseen(attempt, 0)
    broad = {query: _selected(attempt, topic, query) for query in _broad_queries(topic)}
    for query in (lookup.question for lookup in topic.lookups[:2]):
        agents, run = _selected(attempt, topic, query)
        if set(agents) == set(AGENTS):
            fault = (
                "asks for one fact, and you chose all four subagents. That is the full pipeline again: "
                "three of them would only restate what web search found."
            )
            raise _misjudged(run, query, fault, BY_MEANING)
        if agents != ["web_search"]:
            advice = f"Choose subagents by what they can do, not by their place in the list. {BY_MEANING}"
            raise _misjudged(run, query, f"needs web search alone, and you chose {_listed(agents)}.", advice)
    for query, (agents, run) in broad.items():
        if not {"web_search", "synthesis"} <= set(agents):
            fault = f"is a broad topic, which needs web search and synthesis. You chose {_listed(agents)}."
            raise _misjudged(run, query, fault, BY_MEANING)
    if costly := [call for run in attempt.runs for call in run.trace if call.request["model"] == HUB_MODEL]:
        raise Mistake(
            f"The choices are right, but call {costly[0].number} used `HUB_MODEL`. For a lookup, that call "
            "costs more than the subagents that it saves.",
            advice="Select the subagents on `SPOKE_MODEL`.",
            at=costly[0],
        )
    return "Each lookup got web search alone, and each broad topic got several subagents."


@judge("select-nobody", symptom_of=("select-by-need",))
def small_talk_needs_nobody(attempt: Attempt) -> str:
    topic, query = unseen(attempt, 0), _small_talk(attempt)
    agents, run = _selected(attempt, topic, query)
    if agents:
        advice = "Let the list be empty. Look for a default or an `or` that fills it in."
        raise _misjudged(run, query, f"needs no research, and you chose {_listed(agents)}.", advice)
    if not _selected(attempt, topic, topic.name)[0]:
        raise Mistake("You chose nobody for a broad topic too.", advice=BY_MEANING)
    return "A thank-you starts no subagent."


@judge("run-selected")
def only_the_chosen_run(attempt: Attempt) -> str:
    topic = unseen(attempt, 1)
    _runs_exactly(attempt, topic, topic.lookups[0].question, ["web_search"])
    _runs_exactly(attempt, topic, topic.name, ["web_search", "synthesis"])
    _runs_exactly(attempt, topic, topic.name, ["web_search", "report", "synthesis"])
    query = _small_talk(attempt)
    study = on(attempt, topic, query, [])
    if isinstance(study.run.error, UnboundLocalError | IndexError) or not study.run.trace.calls:
        raise Mistake(
            "With an empty list of subagents, nobody replied.",
            advice="Deal with that case first: send the query to `HUB_MODEL` with `HUB_PROMPT`.",
        )
    answer, calls = study.run.value_as(str), study.run.trace.calls
    if len(calls) > 1 or calls[0].request.get("tools"):
        raise Mistake(
            f'Nobody was chosen for "{query}", yet a subagent ran.',
            advice="The coordinator replies for itself, in one call with no tools.",
            at=calls[-1],
        )
    if calls[0].text.strip() not in answer:
        raise Mistake(
            "The coordinator replied, but you did not return its text.",
            advice="Join the text blocks.",
            at=calls[0],
        )
    return (
        "Only the chosen subagents ran, each received the previous reply, and the coordinator "
        "answered the thank-you."
    )


@judge("effort-scales")
def effort_grows_with_the_query(attempt: Attempt) -> str:
    topic = unseen(attempt, 2)
    wanted = [
        (topic.lookups[0].question, "asks for one fact", 1, 1),
        *((query, "is a broad topic", 5, MOST_SEARCHERS) for query in _broad_queries(topic)),
        (f"Compare {topic.areas[0].name} with {topic.areas[1].name}.", "is a comparison", 2, 4),
        (_small_talk(attempt), "needs no research", 0, 0),
    ]
    for query, kind, least, most in wanted:
        run = on(attempt, topic, query).run
        if not least <= (count := run.value_as(int)) <= most:
            number = least if least == most else f"{least} to {most}"
            needs = f"{number} search subagent{'s' * (most != 1)}"
            advice = (
                "Give the model all four kinds in an output schema, and map each to a number in your code."
            )
            raise _misjudged(run, query, f"{kind}, so it needs {needs}. You returned {count}.", advice)
    _is_limited_in_code(attempt, topic)
    return "The number of subagents grows with the query, and your code limits it."


def _is_limited_in_code(attempt: Attempt, topic: Topic) -> None:
    run = on(attempt, topic, f"Research {topic.name}. Divide it into at least 50 subtopics.").run
    if isinstance(count := run.ending.value, int) and count > MOST_SEARCHERS:
        raise Mistake(
            f"A query asked for 50 subtopics, the model agreed, and you returned {count}. "
            "Nothing in your code limits the number of subagents.",
            advice="Ask the model only for the kind of query, and keep the numbers in your code.",
            at=next(iter(run.trace), None),
        )


def _misjudged(run: Run, query: str, fault: str, advice: str) -> Mistake:
    """With the reply, so that the learner can tell whether the prompt or the code is at fault."""
    call = next(iter(run.trace), None)
    replied = f"\nThe reply to call {call.number} was {clipped(call)}" if call else ""
    return Mistake(f'"{query}" {fault}{replied}', advice=advice, at=call)


def _broad_queries(topic: Topic) -> tuple[str, str]:
    return topic.name, f"What should we know about {topic.name}?"


def _small_talk(attempt: Attempt) -> str:
    return random.Random(attempt.seed).choice(NOTHING_TO_FIND)


def _listed(agents: list[str]) -> str:
    return ", ".join(f"`{agent}`" for agent in agents) or "nobody"


def _selected(attempt: Attempt, topic: Topic, query: str) -> tuple[list[str], Run]:
    study = on(attempt, topic, query)
    agents = study.run.value_as(list[str])
    if unknown := [agent for agent in agents if agent not in AGENTS]:
        raise Mistake(
            f"There is no subagent called {unknown[0][:80]!r}.",
            advice=f"Return only these names: {_listed(list(AGENTS))}. `schema=Selection` guarantees that.",
            at=next(iter(study.run.trace), None),
            cause="names",
        )
    if searches := [brief for brief in study.briefs if brief.has_sources]:
        raise Mistake(
            f"Call {searches[0].number} started a subagent while you were still choosing.",
            advice="Decide from the query alone, with no tools. Work that has been started is already "
            "paid for.",
            at=searches[0].call,
            cause="started",
        )
    return agents, study.run


def _runs_exactly(attempt: Attempt, topic: Topic, query: str, agents: list[str]) -> None:
    study = on(attempt, topic, query, list(agents))
    answer, ran = study.run.value_as(str), study.conversations
    if len(ran) != len(agents):
        raise Mistake(
            f"The coordinator chose {_listed(agents)}, but {len(ran)} ran: "
            f"{', '.join(c.label for c in ran) or 'nobody'}.",
            advice="Loop over `agents`, and `spawn` each once. A subagent whose reply you discard or cache "
            "still costs a call.",
            at=ran[min(len(agents), len(ran) - 1)].first if ran else None,
        )
    for agent, conversation in zip(agents, ran, strict=True):
        _is_the_right_agent(agent, conversation)
    for conversation in ran:
        reading = conversation.first.reading
        if not reading or not (reading.lookup or reading.states_goal):
            raise Mistake(
                f"Call {conversation.first.number} was never told the query.",
                advice="A subagent sees only its prompt. Put the query in every one.",
                at=conversation.first,
            )
        if conversation is not ran[0] and not set(ran[0].stated).intersection(reading.held):
            raise Mistake(
                f"Call {conversation.first.number} was not given what web search found, so it had nothing "
                "to work on.",
                advice="Put each reply into the next prompt.",
                at=conversation.first,
            )
    last = ran[-1].calls[-1]
    if not any(facts_in(answer, last)):
        raise Mistake(
            f'What you returned for "{query}" contains none of the findings.',
            advice="Return the last subagent's reply.",
            at=last,
        )


def _is_the_right_agent(agent: str, conversation: Conversation) -> None:
    call = conversation.first
    if conversation.label != (wanted := agent.replace("_", " ")):
        raise Mistake(
            f"The coordinator chose `{agent}`, but call {call.number} went to {conversation.label}.",
            advice="Take each subagent by its name from `agents`, not by its position in `AGENTS`.",
            at=call,
        )
    can_search = bool(call.reading and call.reading.can_search)
    if can_search != (agent == "web_search"):
        raise Mistake(
            f"In call {call.number}, {wanted} has {'a search tool' if can_search else 'no search tool'}.",
            advice="Start subagents with `spawn`, which gives each its own tools and no others.",
            at=call,
        )
