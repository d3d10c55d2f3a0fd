"""Lesson 3: right and wrong answers, and the outcomes that its text describes."""

import pytest
from pydantic import BaseModel

from hubspoke import connect
from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, trace_of
from one_mistake import assert_fails_once, assert_passes
from worked import worked

W = worked("03_dynamic_selection")


def say(client, text, system=W.HUB_PROMPT, tools=(), model=SPOKE_MODEL):
    messages = [{"role": "user", "content": text}]
    reply = client.messages.create(
        model=model, max_tokens=4000, system=system, messages=messages, tools=tools
    )
    return "".join(block.text for block in reply.content if block.type == "text")


@pytest.mark.parametrize("seed", [0, 1, 7])
@pytest.mark.parametrize("name", ["select_agents", "run_selected", "count_searchers"])
def test_the_worked_answers_pass(name, seed):
    assert_passes(getattr(W, name), seed, exercise=name)


def kind_of(query, client):
    return say(client, f"Query: {query}\nClassify it in one word: none, lookup, comparison or broad.").strip()


def test_one_word_routing_passes():
    teams = {"none": [], "lookup": ["web_search"], "broad": ["web_search", "synthesis"]}
    assert_passes(lambda query, client: teams[kind_of(query, client)], exercise="select_agents")
    sizes = {"none": 0, "lookup": 1, "comparison": 4, "broad": 8}
    assert_passes(lambda query, client: sizes[kind_of(query, client)], exercise="count_searchers")


def searches_first(query, client):
    W.spawn("web_search", f"Research goal: {query}", client)
    return W.select_agents(query, client)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda q, c: W.AGENTS, "full pipeline again"),
        (lambda q, c: [], "needs web search alone, and you chose nobody"),
        (lambda q, c: ["web_search"], "is a broad topic"),
        (lambda q, c: ["web_search"] if q.endswith("?") else W.AGENTS, '"What should we know'),
        (lambda q, c: W.AGENTS[::-1][: len(W.select_agents(q, c))], "place in the list"),
        (lambda q, c: W.select_agents(q, c) or ["web_search"], "needs no research"),
        (lambda q, c: ["search"], "no subagent called 'search'"),
        (searches_first, "while you were still choosing"),
    ],
)
def test_wrong_selections(answer, message):
    assert_fails_once(answer, message, exercise="select_agents")


def test_relaying_every_earlier_reply_passes():
    def run(query, agents, client):
        replies = []
        for agent in agents:
            replies.append(W.spawn(agent, "\n".join([query, "<findings>", *replies, "</findings>"]), client))
        return replies[-1] if replies else say(client, query, model=HUB_MODEL)

    assert_passes(run, exercise="run_selected")


def cached_pipeline(query, agents, client):
    return W.full_pipeline(query, client, W.cached_spawn(lambda agent, brief: (agent, brief)))


def with_tools(tools):
    def run(query, agents, client):
        answer = ""
        for agent in agents:
            role = f"You are a {agent.replace('_', ' ')} subagent."
            answer = say(client, f"Query: {query}\n{answer}", role, tools)
        return answer

    return run


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (cached_pipeline, "but 4 ran"),
        (lambda q, a, c: "Done.", "but 0 ran"),
        (lambda q, a, c: W.run_selected(q, W.AGENTS[: len(a)], c), "went to document analysis"),
        (
            lambda q, a, c: [W.spawn(agent, f"Query: {q}", c) for agent in a][-1],
            "not given what web search found",
        ),
        (lambda q, a, c: W.run_selected("the above", a, c), "never told the query"),
        (lambda q, a, c: W.run_selected(q, a, c) and "Done.", "contains none of the findings"),
        (lambda q, a, c: W.run_selected(q, a, c) if a else "", "nobody replied"),
        (lambda q, a, c: W.run_selected(q, a or ["web_search"], c), "yet a subagent ran"),
        (with_tools([WEB_SEARCH]), "synthesis has a search tool"),
        (with_tools([]), "web search has no search tool"),
    ],
)
def test_wrong_runs(answer, message):
    assert_fails_once(answer, message, exercise="run_selected")


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda q, c: 5, "asks for one fact"),
        (lambda q, c: 1, "is a broad topic"),
        (lambda q, c: 1 if W.count_searchers(q, c) < 2 else 6, "is a comparison"),
        (lambda q, c: W.count_searchers(q, c) or 1, "needs no research"),
    ],
)
def test_wrong_effort(answer, message):
    assert_fails_once(answer, message, exercise="count_searchers")


def lookups(answer):
    client = connect()
    return [answer(query, client) for query in W.LOOKUPS], trace_of(client)


def test_a_sound_cache_saves_nothing_and_selection_wins_on_every_measure():
    cache = W.cached_spawn(lambda agent, brief: (agent, brief))
    _, full = lookups(W.full_pipeline)
    _, cached = lookups(lambda q, c: W.full_pipeline(q, c, cache))
    answers, selected = lookups(lambda q, c: W.run_selected(q, W.select_agents(q, c), c))
    assert len(cached) == len(full) > 2 * len(selected) and "3.75" in answers[0]
    assert (
        selected.cost < cached.cost
        and 2 * selected.tokens < cached.tokens
        and selected.seconds < cached.seconds
    )


def test_a_cache_by_subagent_answers_the_wrong_question():
    cache = W.cached_spawn(lambda agent, brief: agent)
    answers, _ = lookups(lambda q, c: W.full_pipeline(q, c, cache))
    assert all("interest rate" in answer.split("\n")[0] for answer in answers)


def test_routing_on_the_dearer_model_costs_more_than_it_saves_and_fails():
    def select_agents(query, client):
        agent = W.new_agent(W.HUB_PROMPT, f"Query: {query}\nWhich subagents does it need?", model=HUB_MODEL)
        return W.run_agent(agent, client, W.Selection).agents

    _, selected = lookups(lambda q, c: W.run_selected(q, select_agents(q, c), c))
    assert selected.cost > lookups(W.full_pipeline)[1].cost
    assert_fails_once(select_agents, "used `HUB_MODEL`")


def test_a_number_that_the_model_chooses_needs_a_limit():
    class Effort(BaseModel):
        searchers: int

    def unlimited(query, client):
        prompt = f"How many searchers does this query need? Say 0 if it needs none.\nQuery: {query}"
        return W.run_agent(W.new_agent(W.HUB_PROMPT, prompt), client, Effort).searchers

    assert_fails_once(unlimited, "Nothing in your code limits", exercise="count_searchers")
    assert_passes(lambda query, client: min(unlimited(query, client), 8), exercise="count_searchers")


def test_the_needless_stages_lose_the_date_that_web_search_found():
    client = connect()
    answer = W.full_pipeline(W.LOOKUPS[0], client)
    (fact,) = trace_of(client).calls[0].retrieved
    assert fact.document.date in trace_of(client).calls[0].text and fact.document.date not in answer
