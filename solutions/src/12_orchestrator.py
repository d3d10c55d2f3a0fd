# %% [markdown]
# # The orchestrator: let the model decide
#
# *About 50 minutes. No API key needed.*
#
# After this lesson you will be able to:
#
# - write the loop that lets a model delegate through a tool
# - enforce in code which tools a subagent may use
# - run subagents in the background
#
# In Part 1, your code decided the order of the steps. But you cannot know the steps for "audit this
# repository" (check all its code for problems) until you look inside it. An **orchestrator** is a coordinator
# with no fixed steps. It receives a goal and a `delegate` tool. After each result, the model decides what to
# do next.
#
# You will work on Larder, the code of an invented online shop. A `Workspace` is a temporary copy of that
# code.

# %% tags=["reference"]
from hubspoke import NotStarted, check, connect, hint, reveal
from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, Scenario, trace_of
from hubspoke.lab import ask, explore, show_table, show_text, show_timeline, show_trace
from hubspoke.lab.code_agent import work
from hubspoke.lab.workspace import CODE_TOOLS, EDITING, READ_ONLY, Workspace

WORKERS = {
    "explorer": ("You explore code and describe it.", READ_ONLY),
    "reviewer": ("You review code and report its flaws.", READ_ONLY),
    "editor": ("You edit code. Keep each change small.", EDITING),
}


def new_worker(kind: str, brief: str) -> dict:
    system, names = WORKERS[kind]
    agent = {"model": SPOKE_MODEL, "max_tokens": 4000, "system": system}
    return agent | {"tools": [CODE_TOOLS[n] for n in names], "messages": [{"role": "user", "content": brief}]}


# %% tags=["reference"]
DELEGATE = {
    "name": "delegate",
    "description": "Hand one self-contained task to a new worker, which sees only the brief.",
    "input_schema": {
        "type": "object",
        "properties": {"kind": {"type": "string", "enum": list(WORKERS)}, "brief": {"type": "string"}},
        "required": ["kind", "brief"],
    },
}
GOALS = "You look after a code repository. Reach the user's goal, and spend effort in proportion to the task."


def new_hub(goal: str) -> dict:
    agent = {"model": HUB_MODEL, "max_tokens": 4000, "system": GOALS}
    return agent | {
        "tools": [DELEGATE, *CODE_TOOLS.values()],
        "messages": [{"role": "user", "content": goal}],
    }


def result_of(block, text: str) -> dict:
    return {"type": "tool_result", "tool_use_id": block.id, "content": text}


# %% [markdown]
# ## A loop that stops too early
#
# In the code above, an agent is a dict of arguments for `messages.create`. The coordinator is called `hub`, a
# subagent is called `worker`, and a subagent's prompt is called `brief`. A type of subagent is only a system
# prompt and a list of tools.
#
# The coordinator's system prompt, `GOALS`, names no steps. So the only code that you need is an **agent
# loop**: send a request, run the tools that the model asks for, send back their results, and repeat. The loop
# below stops when the coordinator's text contains the word "done".

# %% tags=["demo"]
client, hub = connect(), new_hub("Audit this repository.")
for _ in range(10):
    reply = client.messages.create(**hub)
    text = "".join(block.text for block in reply.content if block.type == "text")
    if "done" in text:
        break
    calls = [block for block in reply.content if block.type == "tool_use"]
    results = [result_of(call, work(call.input["brief"], Workspace(), client)) for call in calls]
    hub["messages"] += [{"role": "assistant", "content": reply.content}, {"role": "user", "content": results}]

show_text(text, "The audit")

# %% [markdown]
# The loop ended before any code was reviewed, and no error was raised.
#
# ## Find out why

# %% tags=["demo"]
print("stop_reason:", reply.stop_reason)
show_table(
    (block.input for block in reply.content if block.type == "tool_use"),
    "Tool calls that the loop did not answer",
)

# %% [markdown]
# The first subagent found three services. So the coordinator asked for three review subagents in one reply,
# one for each service. A plan written before the run could not have named those services.
#
# But a reply can contain both text and tool calls. The loop saw the word "done" in the text, and ignored the
# tool calls. Only `stop_reason` tells you whether the model has finished.
#
# ## Exercise 1: the agent loop
#
# *Medium, 8 minutes.* Write `agent_loop`. The coordinator and its subagents will all use it.
#
# 1. Send the request with `client.messages.create(**agent)`.
# 2. Append the reply to `agent["messages"]`. Do this for every reply, including the last one.
# 3. If the model has finished, return the text of this reply.
# 4. Otherwise, call `run(block)` for **every** `tool_use` block. It returns the `tool_result` for that block.
#    Append all the results as one user message, and go back to step 1.
#
# If the model has not finished after `max_turns` requests, raise `RuntimeError`.


# %% exercise="agent_loop"
def agent_loop(agent: dict, run, client, max_turns: int = 10) -> str:
    ### BEGIN SOLUTION
    for _ in range(max_turns):
        reply = client.messages.create(**agent)
        agent["messages"].append({"role": "assistant", "content": reply.content})
        if reply.stop_reason != "tool_use":
            return "".join(block.text for block in reply.content if block.type == "text")
        results = [run(block) for block in reply.content if block.type == "tool_use"]
        agent["messages"].append({"role": "user", "content": results})
    raise RuntimeError(f"The agent was still calling tools after {max_turns} turns.")
    ### END SOLUTION


# %% check="loop-answers"
check(agent_loop, "loop-answers")

# %% check="loop-stops"
check(agent_loop, "loop-stops")

# %% check="loop-cap"
check(agent_loop, "loop-cap")

# %% [markdown]
# If you need help with an exercise, run `hint("agent_loop")` in a new cell, up to three times.
# `reveal(agent_loop)` shows an answer.
#
# ## Exercise 2: enforce the list of tools
#
# The review subagent has no tool that edits files. This protects the files. It also helps the subagent to
# finish its task: it looks for all the problems, and is not distracted by fixing the first problem.
#
# But a model can still ask for a tool that is not in its request. It may do this by mistake, or because a
# file that it read contained such an instruction. `tempted=True` makes the offline model do this. Below,
# `workspace.run` runs every tool that the model asks for.

# %% tags=["demo"]
workspace, reviewer = Workspace(), new_worker("reviewer", "Review services/accounts for security.")
show_text(agent_loop(reviewer, workspace.run, connect(Scenario(tempted=True))))
print("Files changed:", workspace.changed)

# %% [markdown]
# The review subagent changed a file. The `tools` list only tells the model which tools exist. Your code
# decides which tools really run. So your code needs an **allow list** (also called a whitelist): your code
# runs the tools in this list, and refuses all other tools.
#
# *Easy, 4 minutes.* Write `run_allowed`. If `block.name` is the name of a tool in `agent["tools"]`, return
# `workspace.run(block)`. Otherwise, do not run the tool. Return a `tool_result` that has `"is_error": True`
# and explains why the tool was refused.


# %% exercise="run_allowed"
def run_allowed(block, agent: dict, workspace: Workspace) -> dict:
    ### BEGIN SOLUTION
    allowed = [tool["name"] for tool in agent["tools"]]
    if block.name in allowed:
        return workspace.run(block)
    refusal = f"You may not use {block.name}. Your tools are {', '.join(allowed)}."
    return result_of(block, refusal) | {"is_error": True}
    ### END SOLUTION


# %% check="whitelist-holds"
check(run_allowed, "whitelist-holds")

# %% check="whitelist-answers"
check(run_allowed, "whitelist-answers")

# %% [markdown]
# ## Exercise 3 (optional): slash commands
#
# A **slash command**, such as `/init` in Claude Code, may seem to start a special program. In fact it is only
# a short name for a prompt. The command is replaced by its prompt, and then the same agent loop runs.
#
# *Easy, 4 minutes.* This exercise practises Python, not orchestration. You can skip it: the rest of the
# lesson runs without it. It still counts for 1 point.
#
# Write `expand(text, commands)`. If the first word of `text` is a key of `commands`, return the prompt for
# that key. In that prompt, replace `$ARGUMENTS` with the rest of `text`. Return any other text unchanged.

# %% exercise="expand"
COMMANDS = {
    "/init": "Document this repository for a newcomer.",
    "/audit": "Audit this repository.",
    "/review": "Review this repository for $ARGUMENTS.",
}


def expand(text: str, commands: dict[str, str]) -> str:
    ### BEGIN SOLUTION
    name, _, arguments = text.partition(" ")
    if name not in commands:
        return text
    return commands[name].replace("$ARGUMENTS", arguments.strip())
    ### END SOLUTION


# %% check="slash-expands"
check(expand, "slash-expands")

# %% [markdown]
# ## See it work
#
# Here is the whole orchestrator. Delegation is a function call: the function receives a prompt and returns
# one string. No subagent has the `delegate` tool, so all communication goes through the coordinator.


# %% tags=["reference"]
def run_worker(worker: dict, workspace: Workspace, client) -> str:
    return agent_loop(worker, lambda block: run_allowed(block, worker, workspace), client)


def orchestrate(goal: str, workspace: Workspace, client) -> str:
    hub = new_hub(goal)

    def run(block) -> dict:
        if block.name == "delegate":
            return result_of(block, run_worker(new_worker(**block.input), workspace, client))
        return run_allowed(block, hub, workspace)

    return agent_loop(hub, run, client)


# %% tags=["demo"]
def try_a_request(request="Audit this repository."):
    client, workspace = connect(Scenario(tempted=True)), Workspace()
    show_text(orchestrate(request, workspace, client))
    print("Files changed:", workspace.changed)
    show_trace(client)


requests = [
    "Audit this repository.",
    "Fix the typo in README.md.",
    "Review this repository for security and performance.",
    "Document this repository for a newcomer.",
]
explore(
    "Which request needs no subagent? Which requests need two rounds of delegation?",
    try_a_request,
    request=requests,
)

# %% [markdown]
# The coordinator decomposes each request differently:
#
# - It fixes the spelling mistake (the typo) itself, because delegation would cost more than the edit.
# - For security and performance, it immediately invokes two subagents, one for each.
# - For the audit and the documentation, it first asks one subagent for an overview. Then it delegates the
#   rest.
#
# The review subagents still try to edit files, but now your code refuses. The offline model makes these
# decisions by fixed rules. Claude may decide differently in each run.
#
# ## Resume a subagent
#
# When a subagent has returned its result, its conversation is normally deleted. If you keep its dict, you can
# **resume** it: add a new message to its conversation, and run it again. A resumed subagent has already read
# the files. A new subagent must read them again, or work from a summary. Compare the requests and tool calls
# below.

# %% tags=["demo"]
workspace, reviewer = Workspace(), new_worker("reviewer", "Review the repository for security.")
run_worker(reviewer, workspace, connect())

follow_up = "Review the repository for performance."
reviewer["messages"].append({"role": "user", "content": follow_up})
rows = []
for name, worker in {"resumed": reviewer, "new": new_worker("reviewer", follow_up)}.items():
    client, before = connect(), len(workspace.log)
    flaws = workspace.codebase.flaws_in(run_worker(worker, workspace, client))
    rows.append(
        {
            "subagent": name,
            "problems found": len(flaws),
            "requests": len(trace_of(client)),
            "tool calls": len(workspace.log) - before,
        }
    )
show_table(rows, "The same second task, for a resumed subagent and a new one")

# %% [markdown]
# ## Exercise 4: background work
#
# Until now, the coordinator has waited for each subagent to finish. This is called running in the
# **foreground**. Use the foreground when the coordinator needs the result before it can continue.
#
# A subagent can also run in the **background**. The `delegate` tool then answers "started" immediately, and
# the subagent's result arrives later, as a new message. `Jobs` keeps a list of the subagents that are running
# in the background.

# %% tags=["reference"]
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait


class Jobs:
    def __init__(self, pool: ThreadPoolExecutor):
        self.pool, self.running = pool, []

    def start(self, function, *arguments) -> None:
        self.running.append(self.pool.submit(function, *arguments))

    def wait(self) -> str:
        """Wait until a job ends, remove it from `running`, and return its result."""
        wait(self.running, return_when=FIRST_COMPLETED)
        job = next(job for job in self.running if job.done())
        self.running.remove(job)
        return job.result()


# %% [markdown]
# *Medium, 6 minutes.* Write `supervise`. The function `take_turn()` runs the coordinator until it stops, and
# returns its text. The coordinator may start new jobs in any turn.
#
# 1. Give the coordinator its first turn.
# 2. While `jobs.running` is not empty, get the next result from `jobs.wait()`. Append the result to
#    `hub["messages"]` as a user message, and give the coordinator another turn.
# 3. Return the text of the coordinator's last turn.
#
# Do not give the coordinator a turn when there is no new result. Asking repeatedly whether a job has finished
# is called **polling**. Polling is expensive, because every turn sends the whole conversation again.


# %% exercise="supervise"
def supervise(hub: dict, take_turn, jobs: Jobs) -> str:
    ### BEGIN SOLUTION
    said = take_turn()
    while jobs.running:
        hub["messages"].append({"role": "user", "content": jobs.wait()})
        said = take_turn()
    return said
    ### END SOLUTION


# %% check="background-notifies"
check(supervise, "background-notifies")

# %% check="background-no-polling"
check(supervise, "background-no-polling")

# %% [markdown]
# Run the audit twice: first in the foreground, and then in the background.

# %% tags=["demo", "nbval-ignore-output"]
foreground, background, workspace, hub = connect(), connect(), Workspace(), new_hub("Audit this repository.")
orchestrate("Audit this repository.", workspace, foreground)


def start(block) -> dict:
    jobs.start(run_worker, new_worker(**block.input), workspace, background)
    return result_of(block, "Started in the background. You will be told when it ends.")


with ThreadPoolExecutor() as pool:
    jobs = Jobs(pool)
    supervise(hub, lambda: agent_loop(hub, start, background), jobs)
show_timeline(
    {"foreground": foreground, "background": background}, "In the background, the reviews run in parallel"
)

# %% [markdown]
# In the background, the three reviews run at the same time. But the coordinator makes more requests: one
# after it starts jobs, and one for each result. So background work is useful when the jobs are long, or when
# the coordinator has other work to do. For short jobs, run the tool calls of one reply in parallel with a
# thread pool, as in lesson 4.
#
# You did not need a framework. An orchestrator is an agent loop, some types of subagent, and one function
# that invokes a subagent. The model makes the decisions. If the steps are known and are always the same, use
# a coordinator with fixed steps, as in Part 1. Such a coordinator is cheaper and easier to test.
#
# ## Exam practice

# %% tags=["demo"]
ask("12_orchestrator")

# %% [markdown]
# ## Recap
#
# - An orchestrator has a goal and a tool for delegation, and the model decides the next step after each
#   result.
# - An agent loop answers every tool call, and uses `stop_reason`, not the text, to decide when to stop.
# - A model can ask for a tool that it was not given, so your code must enforce each subagent's list of tools.
#
# Next, [The Agent SDK](13_agent_sdk.ipynb): a library that runs this same loop for you.
