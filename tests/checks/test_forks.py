"""Lesson 8's checks, on right and wrong answers, and the figures that its text quotes."""

from copy import deepcopy

import pytest

from hubspoke.lab import HUB_MODEL, SEARCH_TOOL, SPOKE_MODEL, WEB_SEARCH, connect, trace_of
from hubspoke.lab.lessons.break_even import break_even, input_cost
from hubspoke.lab.lessons.hub_history import hub_request, minutes
from one_mistake import assert_passes, failures, named
from worked import worked

lesson = worked("08_forks")
run_agent = lesson.run_agent


def user(text):
    return {"role": "user", "content": text}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", ["fork", "start_fresh", "resume_agent", "choose_start"])
def test_the_worked_answers_pass(name, seed):
    assert_passes(getattr(lesson, name), seed)


def fork_with(**changes):
    return lambda parent, task, client: run_agent(
        parent | {"messages": [*parent["messages"], user(task)]} | changes, client
    )


def leaks(parent, task, client):
    child = parent.copy()
    child["messages"].append(user(task))
    return run_agent(child, client)


def pastes(parent, task, client):
    return run_agent(parent | {"messages": [user(f"{parent['messages'][0]['content']}\n{task}")]}, client)


def forgets_the_mark(parent, task, client):
    child = {key: parent[key] for key in ("model", "max_tokens", "tools", "system")}
    return run_agent(child | {"messages": [*parent["messages"], user(task)]}, client)


def returns_everything(parent, task, client):
    child = parent | {"messages": [*parent["messages"], user(task)]}
    run_agent(child, client)
    return str(child["messages"])


def stops_at_the_tool_call(parent, task, client):
    return str(client.messages.create(**parent | {"messages": [*parent["messages"], user(task)]}).content)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (fork_with(system="You are a research subagent."), "system prompt differs"),
        (fork_with(tools=[SEARCH_TOOL]), "list of tools differs"),
        (fork_with(model=SPOKE_MODEL), "model differs"),
        (fork_with(tool_choice={"type": "auto"}), "`tool_choice`"),
        (forgets_the_mark, "no `cache_control`"),
        (pastes, "does not begin with its parent's history"),
        (leaks, "of the fork's messages"),
        (returns_everything, "whole transcript"),
        (stops_at_the_tool_call, "asked to use a tool"),
        (lambda parent, task, client: "Done.", "made no request"),
    ],
)
def test_a_wrong_fork_draws_one_message(answer, said):
    (message,) = failures(named("fork", answer))
    assert said in message


def test_a_fork_with_a_deep_copy_and_a_breakpoint_of_its_own_passes():
    def fork(parent, task, client):
        child = deepcopy(parent)
        mark = child.pop("cache_control")
        child["messages"].append(
            user([{"type": "text", "text": f"Side task: {task}", "cache_control": mark}])
        )
        return run_agent(child, client)

    assert_passes(fork)


def fresh_with(brief="Goal: {goal}\n{task}", history=None, answer_only=False, **changes):
    def start_fresh(goal, task, client):
        messages = [] if history is None else history
        messages.append(user(brief.format(goal=goal, task=task)))
        agent = {"model": SPOKE_MODEL, "max_tokens": 900, "system": "You research.", "tools": [SEARCH_TOOL]}
        agent |= {"messages": messages} | changes
        answer = run_agent(agent, client)
        return answer if answer_only else agent

    return start_fresh


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"brief": "{task}"}, "lacks the goal"),
        ({"brief": "Research {goal}."}, "lacks the task"),
        ({"history": []}, "not fresh"),
        ({"model": HUB_MODEL}, "model of the hub"),
        ({"tools": []}, "no search tool"),
        ({"answer_only": True}, "cannot be resumed"),
    ],
)
def test_a_wrong_fresh_start_draws_its_message(options, said):
    (message,) = failures(named("start_fresh", fresh_with(**options)))
    assert said in message


def test_a_fresh_subagent_may_search_on_the_server():
    assert_passes(fresh_with("{task} This is for a report on {goal}.", tools=[WEB_SEARCH]))


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (fork_with(), "did not keep the new turns"),
        (
            lambda agent, task, client: run_agent(agent | {"messages": [user(task)]}, client),
            "its own history",
        ),
        (fork_with(system="You are a new subagent."), "no longer the same subagent"),
    ],
)
def test_a_wrong_resumption_draws_its_message(answer, said):
    (message,) = failures(named("resume_agent", answer))
    assert said in message


def test_resuming_may_replace_the_list():
    def resume_agent(agent, task, client):
        agent["messages"] = agent["messages"] + [user(f"Next: {task}")]
        return run_agent(agent, client)

    assert_passes(resume_agent)


def rule(share=None, need_first=False):
    def choose_start(history, brief, independent=False, continues=False, write_price=2.5):
        if brief is None and need_first and not continues:
            return "fork"
        if independent or continues:
            return "fresh" if independent else "resume"
        return "fork" if brief is None or brief / history >= (share or 0.1 / write_price) else "fresh"

    return choose_start


def test_the_choice_of_start():
    assert_passes(rule())
    assert "write_price=0.125" in failures(named("choose_start", rule(share=0.04)))[0]
    assert "gave 'fresh', and should give 'fork'" in failures(named("choose_start", rule(share=1)))[0]
    assert "None, independent=True" in failures(named("choose_start", rule(need_first=True)))[0]


@pytest.mark.parametrize("history", [20_000, 80_000])
def test_measured_runs_break_even_near_four_percent(history):
    client, hub = connect(), hub_request(padding=history - 2000) | {"tools": []}
    run_agent(hub, client)
    lesson.fork(hub, "Sum up these notes.", client)
    fork, fresh = input_cost(trace_of(client)[-1]), {}
    for percent in (0, 2, 5, 10):
        run_agent(
            hub | {"messages": [user(f"{minutes(history * percent // 100)}Sum up these notes.")]}, client
        )
        fresh[percent] = input_cost(trace_of(client)[-1])
    assert break_even(fork, fresh) == pytest.approx(4, abs=0.5)
    assert break_even(25 * fork, fresh) is None
