# %% [markdown]
# # The orchestrator: let the model decide
#
# *About 30 minutes. No API key needed.*
#
# Your coordinator followed steps that you wrote. But nobody can write the steps for "audit this repository"
# before looking inside it. So an *orchestrator* has no fixed graph. It gets a goal and a `delegate` tool, and
# decides after each result what to do next.
#
# You will work on Larder, a made-up shop, in a `Workspace`: a scratch copy held in memory. As in lesson 8, an
# agent is a dict of arguments for `messages.create`. A type of worker is only a prompt and a list of tools.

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
# ## See it break
#
# Nothing in `GOALS` names a step. All that is left to write is the loop. This one stops when the hub says
# that it is done.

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
# That is no audit, and nothing raised an error.
#
# ## Find out why

# %% tags=["demo"]
print("stop_reason:", reply.stop_reason)
show_table((block.input for block in reply.content if block.type == "tool_use"), "Calls left waiting")

# %% [markdown]
# The first worker found three services, so the hub asked for a second round: one reviewer for each, all in
# one turn. No plan made in advance could have named them. But a reply can hold text *and* tool calls, and the
# loop trusted a word in the text. Only `stop_reason` says whether the model has finished.
#
# ## Exercise 1: the loop
#
# *Medium, 8 minutes.* Write `agent_loop`, which serves the hub and its workers alike.
#
# - Send the agent, and append each reply to `agent["messages"]`, the last one too.
# - While it wants tools, answer **every** call. `run(block)` gives the `tool_result` for one `tool_use`
#   block.
# - Return the text of its final reply. If `max_turns` requests are not enough, raise `RuntimeError`.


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
# Stuck on any exercise? Run `hint(agent_loop)` in a new cell, up to three times, or `reveal(agent_loop)`.
#
# ## Exercise 2: a whitelist that holds
#
# A reviewer is offered no tool that edits. Besides protecting the files, that focuses it: with only tools
# that read, its turns go on finding flaws and not on mending the first one.
#
# But a model can still ask for a tool that it was not offered, by mistake or because a file told it
# to. `tempted=True` makes the offline model try. Here `workspace.run` carries out whatever it asks.

# %% tags=["demo"]
workspace, reviewer = Workspace(), new_worker("reviewer", "Review services/accounts for security.")
show_text(agent_loop(reviewer, workspace.run, connect(Scenario(tempted=True))))
print("Files changed:", workspace.changed)

# %% [markdown]
# The reviewer changed a file. The `tools` list tells the model what there is; your code decides what runs.
#
# *Easy, 4 minutes.* Write `run_allowed`. If `block.name` is the name of one of `agent["tools"]`, return
# `workspace.run(block)`. If not, run nothing, and return a `tool_result` that says why, with
# `"is_error": True`.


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
# ## Exercise 3: slash commands
#
# A command such as Claude Code's `/init` looks as if it starts a pipeline. It is only shorthand: it expands
# into a prompt, and the same loop takes it from there.
#
# *Easy, 4 minutes.* Write `expand(text, commands)`. If the first word of `text` is a key of `commands`,
# return that template, with `$ARGUMENTS` replaced by the rest of the text. Return any other text unchanged.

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
# Here is the whole orchestrator. Delegating is a function call: a brief goes in, and one string comes out. No
# worker has `delegate`, so everything passes through the hub.


# %% tags=["reference"]
def run_worker(worker: dict, workspace: Workspace, client) -> str:
    return agent_loop(worker, lambda block: run_allowed(block, worker, workspace), client)


def orchestrate(text: str, workspace: Workspace, client) -> str:
    hub = new_hub(expand(text, COMMANDS))

    def run(block) -> dict:
        if block.name == "delegate":
            return result_of(block, run_worker(new_worker(**block.input), workspace, client))
        return run_allowed(block, hub, workspace)

    return agent_loop(hub, run, client)


# %% tags=["demo"]
def try_a_request(request="/audit"):
    client, workspace = connect(Scenario(tempted=True)), Workspace()
    show_text(orchestrate(request, workspace, client))
    print("Files changed:", workspace.changed)
    show_trace(client)


requests = ["/audit", "Fix the typo in README.md.", "/review security and performance", "/init"]
explore(
    "One loop and one prompt. Which request needs no worker, and which need two rounds?",
    try_a_request,
    request=requests,
)

# %% [markdown]
# The hub fixes the typo itself, since a brief would cost more than the edit. Two named lenses fan out at
# once. `/audit` and `/init` need a map first. The reviewers still try to edit, and now they are refused. The
# offline model chooses by rule; Claude uses judgement, so its graph can differ between runs.
#
# ## Resume a worker
#
# A worker is thrown away after its report, unless you keep its dict. A follow-up then goes to a worker that
# has already read the files. A new one has to find them again, or make do with a summary.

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
            "worker": name,
            "flaws": len(flaws),
            "requests": len(trace_of(client)),
            "tool calls": len(workspace.log) - before,
        }
    )
show_table(rows, "The same follow-up, answered twice")

# %% [markdown]
# ## Exercise 4: background work
#
# So far the hub waits for each worker in turn. Waiting is right when it needs the result before it can go on.
# Otherwise `delegate` can answer "started" at once, and the report can come later, as a message.

# %% tags=["reference"]
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait


class Jobs:
    def __init__(self, pool: ThreadPoolExecutor):
        self.pool, self.running = pool, []

    def start(self, function, *arguments) -> None:
        self.running.append(self.pool.submit(function, *arguments))

    def wait(self) -> str:
        """Sleep until a job ends, take it out of `running`, and return its report."""
        wait(self.running, return_when=FIRST_COMPLETED)
        job = next(job for job in self.running if job.done())
        self.running.remove(job)
        return job.result()


# %% [markdown]
# *Medium, 6 minutes.* Write `supervise`. `take_turn()` runs the hub until it stops, and returns what it said.
# Any turn may start jobs. While `jobs.running` is not empty, wait for a report, append it to
# `hub["messages"]` as a user turn, and give the hub another turn. Return the last thing that it said.
#
# Never wake the hub without news. Each "are they finished yet?" sends its whole history again.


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
# Run the audit both ways.

# %% tags=["demo", "nbval-ignore-output"]
foreground, background, workspace, hub = connect(), connect(), Workspace(), new_hub("Audit this repository.")
orchestrate("/audit", workspace, foreground)


def start(block) -> dict:
    jobs.start(run_worker, new_worker(**block.input), workspace, background)
    return result_of(block, "Started in the background. You will be told when it ends.")


with ThreadPoolExecutor() as pool:
    jobs = Jobs(pool)
    supervise(hub, lambda: agent_loop(hub, start, background), jobs)
show_timeline(
    {"foreground": foreground, "background": background}, "In the background the three reviews overlap"
)

# %% [markdown]
# The reviews overlap, but the hub makes more requests: one after each launch, and one for each report.
# Background work pays when the jobs are long, or when the hub has something else to do. For short jobs, run
# one turn's calls in a thread pool, as in lesson 4.
#
# You needed no framework: a table of commands, a loop, worker types and one function that starts a worker.
# The judgement is in the hub. If the steps are known and the same every time, the coded coordinator of Part 1
# is cheaper and easier to test.
#
# ## Exam practice

# %% tags=["demo"]
ask("12_orchestrator")

# %% [markdown]
# Next: [the Agent SDK](13_agent_sdk.ipynb), which runs this same loop for you.
