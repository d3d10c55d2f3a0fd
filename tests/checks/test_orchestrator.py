import re

import pytest

from one_mistake import assert_fails_once, assert_passes, named
from worked import worked

LESSON = worked("12_orchestrator")


def text_of(reply):
    return "".join(block.text for block in reply.content if block.type == "text")


def calls_of(reply):
    return [block for block in reply.content if block.type == "tool_use"]


def loop(
    stop=lambda reply: reply.stop_reason != "tool_use",
    answer=lambda calls, run: [run(call) for call in calls],
    keep=lambda reply: reply.content,
    turns=lambda most: most,
    own_list=False,
    gives_up=False,
):
    def agent_loop(agent, run, client, max_turns=10):
        agent = agent | {"messages": list(agent["messages"])} if own_list else agent
        for _ in range(turns(max_turns)):
            reply = client.messages.create(**agent)
            agent["messages"].append({"role": "assistant", "content": keep(reply)})
            if stop(reply):
                return text_of(reply)
            agent["messages"].append({"role": "user", "content": answer(calls_of(reply), run) or "Go on."})
        if gives_up:
            return text_of(reply)
        raise RuntimeError("Out of turns.")

    return agent_loop


def whitelist(allows=lambda name, names: name in names, refuse=None):
    def run_allowed(block, agent, workspace):
        if allows(block.name, [tool["name"] for tool in agent["tools"]]):
            return workspace.run(block)
        return refuse(block) if refuse else LESSON.result_of(block, "No.") | {"is_error": True}

    return run_allowed


def runs_then_refuses(block, agent, workspace):
    result = workspace.run(block)
    return result if any(t["name"] == block.name for t in agent["tools"]) else result | {"is_error": True}


def by_prefix(text, commands):
    for name, template in commands.items():
        if text.startswith(name):
            return template.replace("$ARGUMENTS", text[len(name) :].strip())
    return text


def first_argument_only(text, commands):
    words = [*text.split(), ""]
    return commands[words[0]].replace("$ARGUMENTS", words[1]) if words[0] in commands else text


def tell(hub, text):
    hub["messages"].append({"role": "user", "content": text})


def first_round_only(hub, take_turn, jobs):
    said = take_turn()
    for _ in range(len(jobs.running)):
        tell(hub, jobs.wait())
        said = take_turn()
    return said


def polls(hub, take_turn, jobs):
    said = take_turn()
    while jobs.running:
        tell(hub, "Are they finished yet?")
        said = take_turn()
    return said


def drops_reports(hub, take_turn, jobs):
    said = take_turn()
    while jobs.running:
        jobs.wait()
        tell(hub, "A worker has finished.")
        said = take_turn()
    return said


def keeps_the_first_reply(hub, take_turn, jobs):
    said = take_turn()
    while jobs.running:
        tell(hub, jobs.wait())
        take_turn()
    return said


WRONG = [
    ("agent_loop", loop(answer=lambda calls, run: [run(calls[0])]), "A tool call has no result"),
    (
        "agent_loop",
        loop(answer=lambda calls, run: [r for r in map(run, calls) if not r.get("is_error")]),
        "made 3 tool calls, and call 3 has results for 2",
    ),
    ("agent_loop", loop(answer=lambda calls, run: [run(c) and run(c) for c in calls]), "called 8 times"),
    (
        "agent_loop",
        loop(keep=lambda reply: text_of(reply) or "."),
        "not contain the coordinator's own tool calls",
    ),
    ("agent_loop", loop(own_list=True), "does not contain the whole conversation"),
    ("agent_loop", loop(stop=lambda r: "done" in text_of(r) or not calls_of(r)), "its tool calls (3)"),
    ("agent_loop", loop(stop=text_of), "its tool calls (1)"),
    ("agent_loop", loop(stop=lambda reply: "FINISHED" in text_of(reply)), "the loop sent another request"),
    ("agent_loop", loop(turns=lambda most: 1000), "made 3 requests"),
    ("agent_loop", loop(turns=lambda most: most - 1), "with `max_turns=3` the loop raised an error"),
    ("agent_loop", loop(gives_up=True), "but the work was not finished"),
    ("agent_loop", lambda agent, run, client, max_turns=10: "Audited.", "made no request"),
    ("run_allowed", whitelist(lambda name, names: True), "and it was run"),
    ("run_allowed", whitelist(lambda name, names: name in names or name != "edit_file"), "`write_file`"),
    ("run_allowed", runs_then_refuses, "and it was run"),
    ("run_allowed", whitelist(lambda name, names: name in LESSON.READ_ONLY), "the tool was not run"),
    ("run_allowed", whitelist(refuse=lambda block: "Not allowed."), "not a `tool_result` for that call"),
    ("run_allowed", whitelist(refuse=lambda block: LESSON.result_of(block, "No.")), "looks like a success"),
    ("expand", by_prefix, "`/maps is missing` is wrong"),
    ("expand", first_argument_only, "`/explain how a refund works` is wrong"),
    ("expand", lambda text, commands: text, "`/map` is wrong"),
    ("supervise", lambda hub, take_turn, jobs: take_turn(), "were still running (1)"),
    ("supervise", first_round_only, "were still running (3)"),
    ("supervise", polls, "That is polling"),
    ("supervise", drops_reports, "never received it"),
    ("supervise", keeps_the_first_reply, "did not return the text of the coordinator"),
    ("supervise", lambda hub, take_turn, jobs: "Audited.", "never had a turn"),
]


async def async_loop(agent, run, client, max_turns=10):
    turns = 0
    while (turns := turns + 1) <= max_turns:
        async with client.messages.stream(**agent) as stream:
            reply = await stream.get_final_message()
        agent["messages"] += [{"role": "assistant", "content": reply.content}]
        if not calls_of(reply):
            return text_of(reply)
        agent["messages"] += [{"role": "user", "content": [run(call)]} for call in reversed(calls_of(reply))]
    raise RuntimeError("Out of turns.")


def by_pattern(text, commands):
    found = re.fullmatch(r"(/\w+)\s*(.*)", text)
    return commands[found[1]].replace("$ARGUMENTS", found[2]) if found and found[1] in commands else text


def a_round_at_a_time(hub, take_turn, jobs):
    while True:
        said = take_turn()
        if not jobs.running:
            return said
        tell(hub, [{"type": "text", "text": f"Finished:\n{jobs.wait()}"} for _ in range(len(jobs.running))])


RIGHT = {
    "agent_loop": async_loop,
    "run_allowed": whitelist(),
    "expand": by_pattern,
    "supervise": a_round_at_a_time,
}


@pytest.mark.parametrize("seed", [0, 1, 20])
@pytest.mark.parametrize("name", RIGHT)
def test_the_worked_answers_pass(name, seed):
    assert_passes(named(name, getattr(LESSON, name)), seed)


@pytest.mark.parametrize("name", RIGHT)
def test_other_right_answers_pass(name):
    assert_passes(named(name, RIGHT[name]))


@pytest.mark.parametrize(("name", "answer", "message"), WRONG, ids=[case[2] for case in WRONG])
def test_one_mistake_draws_one_failure(name, answer, message):
    assert_fails_once(named(name, answer), message)
