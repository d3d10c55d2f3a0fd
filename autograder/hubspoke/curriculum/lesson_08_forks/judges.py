"""Lesson 8: a fork, a fresh subagent, a resumed one, and the choice between them."""

from copy import deepcopy
from random import Random
from typing import Any

from hubspoke.checks import CLIENT, Attempt, Mistake, Run, judge
from hubspoke.checks.common.one_agent import first_request, is_finished, reading_of, returns_the_reply
from hubspoke.checks.common.worlds import invented
from hubspoke.lab.lessons.hub_history import hub_request
from hubspoke.lab.tools import FACT_CHECK_TOOL, SEARCH_TOOL
from hubspoke.offline.api.blocks import Json, as_blocks, essence, text_of
from hubspoke.offline.api.cache import PromptCache, breakpoints
from hubspoke.offline.api.models import HUB_MODEL, SPOKE_MODEL
from hubspoke.offline.trace import Call
from hubspoke.offline.trace.conversations import facts_in, facts_stated

SETTINGS = {"model": "model", "tools": "list of tools", "system": "system prompt"}  # in the cache's order
RUN_IT = "Pass the agent to `run_agent`"
READ_PRICE, HUB_WRITE_PRICE, SPOKE_WRITE_PRICE = 0.10, 2.50, 0.125


@judge("fork-prefix")
def a_fork_reads_its_parents_cache(attempt: Attempt) -> str:
    run, parent, _, task = _forked(attempt)
    call = first_request(run, RUN_IT)
    cache = PromptCache()
    written = cache.use(parent | {"messages": parent["messages"][:-1]}, 0, 0).written_5m
    if changed := _changed_setting(parent, call.request):
        raise Mistake(
            f"The fork's {changed} differs from its parent's (call {call.number}). The cache stops at the "
            f"first difference, so the history is paid for again: {written:,} simulated tokens.",
            advice="Copy everything in `parent`, and change only `messages`. Whatever you want to tell the "
            "fork goes in the new user turn.",
            at=call,
        )
    _continues(call, parent, task, "fork", "its parent's")
    if (read := cache.use(call.request, 1, 1).read) < written:
        raise Mistake(
            f"The history is right, but call {call.number} read {read:,} of its {written:,} cached tokens. "
            + (
                "A change to `tool_choice` or `thinking` loses the cached messages."
                if breakpoints(call.request)
                else "It has no `cache_control`, so the API never looked."
            ),
            advice="Copy every key of `parent`, and add no setting of your own.",
            at=call,
        )
    _returns_the_answer(run)
    return f"The fork kept its parent's prefix, and read {read:,} simulated tokens from the cache."


@judge("fork-contained")
def a_forks_turns_stay_inside_it(attempt: Attempt) -> str:
    run, before, after, _ = _forked(attempt)
    first_request(run, RUN_IT)
    if after != before:
        added = len(after.get("messages", ())) - len(before["messages"])
        raise Mistake(
            f"`parent` has gained {added} of the fork's messages, and the coordinator would "
            "send them in every later request."
            if added > 0
            else "`fork` changed `parent`, so the coordinator's next request would be different.",
            advice="`parent.copy()` and `parent | {...}` still share the `messages` list. Give the fork a "
            "new list.",
            at=run.trace.calls[-1],
        )
    _returns_the_answer(run)
    return "The fork's search stayed inside it. Only its answer came back, and the parent is unchanged."


@judge("fresh-start")
def a_fresh_subagent_starts_from_its_brief(attempt: Attempt) -> str:
    topic, scenario = invented(attempt)
    for area in topic.areas[-2:]:  # twice, to catch a message list that outlives the call
        run = attempt.run(scenario, topic.name, f"Research {area.name}.", CLIENT)
        call = first_request(run, RUN_IT)
        _starts_afresh(call)
        reading = reading_of(call)
        has_the_goal = reading.states_goal and reading.topic is topic
        if not (has_the_goal and area in reading.areas):
            raise Mistake(
                f"The prompt in call {call.number} lacks the {'task' if has_the_goal else 'goal'}. "
                "Unlike a fork, this subagent has no other way to learn it.",
                advice="Put both `goal` and `task` in the user turn.",
                at=call,
            )
        is_finished(run.trace[-1])
        agent = run.value if isinstance(run.value, dict) else {}
        messages = agent.get("messages")
        kept = isinstance(messages, list) and len(messages) > len(run.trace.calls[-1].request["messages"])
        if not kept or _changed_setting(call.request, agent):
            raise Mistake(
                "What `start_fresh` returned is not the agent with its whole conversation, so it cannot be "
                "resumed.",
                advice="Return the dict that you passed to `run_agent`, not the answer or a copy made "
                "beforehand.",
            )
    return "The subagent started from its prompt alone, on the small model, and you kept its conversation."


@judge("resume-history")
def a_resumed_subagent_keeps_its_history(attempt: Attempt) -> str:
    topic, scenario = invented(attempt)
    first, second = topic.areas[:2]
    before = {
        "model": SPOKE_MODEL,
        "max_tokens": 4000,
        "tools": [SEARCH_TOOL],
        "system": f"You are a web search subagent. Your desk number is {attempt.seed + 7}.",
        "messages": [
            {"role": "user", "content": f"Research goal: {topic.name}\nYour subtopic: {first.name}"},
            {"role": "assistant", "content": " ".join(fact.text for fact in first.facts[:3])},
        ],
    }
    agent: Json = deepcopy(before)
    task = f"Now research {second.name}."
    run = attempt.run(scenario, agent, task, CLIENT)
    call = first_request(run, RUN_IT)
    if changed := _changed_setting(before, call.request):
        raise Mistake(
            f"Call {call.number} has a different {changed}, so it is no longer the same subagent.",
            advice="Send `agent` as it is, with one more turn.",
            at=call,
        )
    _continues(call, before, task, "resumed subagent", "its own")
    _returns_the_answer(run)
    if len(agent.get("messages", ())) <= len(run.trace.calls[-1].request["messages"]):
        raise Mistake(
            "`agent` did not keep the new turns, so the next time you resume it, this work is forgotten. "
            "That is a fork of the subagent.",
            advice='Append to `agent["messages"]` itself, and run `agent`, not a copy.',
        )
    return "The subagent was sent its own history and the new task, and kept the new turns."


@judge("start-choice")
def the_start_is_chosen_by_independence_need_and_cost(attempt: Attempt) -> str:
    random = Random(f"start {attempt.seed}")
    for history in (random.randrange(8, 20) * 1000, random.randrange(300, 600) * 1000):
        even = int(history * READ_PRICE / HUB_WRITE_PRICE)
        short, long = even * 3 // 4, even * 3 // 2
        independence = "A fork or a resumed subagent has seen the reasoning that it is meant to check."
        own_work = "That subagent has its own sources and steps, which the coordinator never saw."
        cost = "Compare `brief_tokens * write_price` with `history_tokens * READ_PRICE`."
        small = {"write_price": SPOKE_WRITE_PRICE}
        cases: list[tuple[int | None, dict[str, Any], str, str]] = [
            (short, {}, "fresh", f"A short prompt costs less than reading the whole history. {cost}"),
            (long, {}, "fork", f"This prompt costs more than reading the history from the cache. {cost}"),
            (long, small, "fresh", f"The small model makes a fresh subagent cheaper. {cost}"),
            (None, {}, "fork", "No prompt could contain what this task needs."),
        ]
        for brief in (short, long, None):  # the first two rules hold whatever the cost
            cases += [
                (brief, {"continues": True}, "resume", own_work),
                (brief, {"independent": True}, "fresh", independence),
                (brief, {"independent": True, "continues": True}, "fresh", independence),
            ]
        for brief, options, right, why in cases:
            if (chosen := attempt.call(history, brief, **options)) != right:
                shown = ", ".join([str(history), str(brief), *(f"{k}={v}" for k, v in options.items())])
                raise Mistake(
                    f"`choose_start({shown})` gave {chosen!r}, and should give {right!r}.", advice=why
                )
    return "Independence came first, then need, then cost."


def _forked(attempt: Attempt) -> tuple[Run, Json, Json, str]:
    """The run, the parent before and after it, and the task. The parent is not the one in the lesson."""
    topic, scenario = invented(attempt)
    before: Json = hub_request(topic, drop_block=False) | {"tools": [SEARCH_TOOL, FACT_CHECK_TOOL]}
    before["system"] += f" This is project {attempt.seed + 7}."
    before["messages"].append({"role": "assistant", "content": f"{topic.areas[-1].name}: missing"})
    parent, task = deepcopy(before), f"Research {topic.areas[-1].name}."
    return attempt.run(scenario, parent, task, CLIENT), before, parent, task


def _changed_setting(ours: Json, theirs: Json) -> str:
    def seen(request: Json, key: str) -> object:
        return request.get(key) if key == "model" else [essence(b) for b in as_blocks(request.get(key))]

    return next((name for key, name in SETTINGS.items() if seen(ours, key) != seen(theirs, key)), "")


def _turns(request: Json) -> list[tuple[str, list[Json]]]:
    return [(m["role"], [essence(block) for block in as_blocks(m["content"])]) for m in request["messages"]]


def _continues(call: Call, earlier: Json, task: str, who: str, whose: str) -> None:
    length = len(earlier["messages"])
    if _turns(call.request)[:length] != _turns(earlier):
        raise Mistake(
            f"The {who} does not begin with {whose} history (call {call.number}). A history "
            "that is cut, summarised or pasted into one turn is a different conversation.",
            advice="Send every earlier message as it is, and put the task after them.",
            at=call,
        )
    if not any(task in text_of(message["content"]) for message in call.request["messages"][length:]):
        raise Mistake(
            f"The {who} was never given its task (call {call.number}).",
            advice='End its messages with `{"role": "user", "content": task}`.',
            at=call,
        )


def _starts_afresh(call: Call) -> None:
    request = call.request
    rules = [
        (
            len(request["messages"]) > 1 and any(m["role"] == "assistant" for m in request["messages"]),
            "starts with an earlier conversation, so this subagent is not fresh.",
            "Make a new `messages` list inside the function, with only the prompt in it.",
        ),
        (
            request["model"] != SPOKE_MODEL,
            f"is on {'the model of the hub' if request['model'] == HUB_MODEL else request['model']}.",
            "Use `SPOKE_MODEL`: the freedom to take a cheaper model is one reason to start fresh.",
        ),
        (not request.get("system"), "has no system prompt.", "Give the subagent a role of its own."),
        (
            not (call.reading and call.reading.tools_for("search", "server_search")),
            "has no search tool.",
            "A fresh subagent inherits no tools. Give it `[SEARCH_TOOL]`.",
        ),
    ]
    for broken, fault, advice in rules:
        if broken:
            raise Mistake(f"Call {call.number} {fault}", advice=advice, at=call)


def _returns_the_answer(run: Run) -> None:
    returns_the_reply(run)
    last, answer = run.trace[-1], run.value_as(str)
    if "tool_use_id" in answer or set(facts_in(answer, last)) - set(facts_stated(last)):
        extra = "the whole transcript, tool calls and all" if "tool_use_id" in answer else "earlier turns too"
        raise Mistake(
            f"`{run.name}` returned {extra}.",
            advice="Return only the final answer. Delegation keeps the rest out of the coordinator's "
            "context.",
            at=last,
            cause="answer",
        )
