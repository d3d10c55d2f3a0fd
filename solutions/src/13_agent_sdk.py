# %% [markdown]
# # The Agent SDK: define and limit subagents
#
# *About 45 minutes. No API key needed.*
#
# After this lesson you will be able to:
#
# - define a subagent in a file, with only the tools that it needs
# - say what the SDK sends to a custom subagent and to a fork
# - configure the SDK for strict hub-and-spoke
#
# The **Claude Agent SDK** is a library that runs lesson 12's agent loop for you, as Claude Code does. A
# **custom subagent** is a type of subagent that you define, often in a Markdown file in `.claude/agents/`.
# The YAML at the top has its settings. The text below, the **body**, is its system prompt.
#
# ## A reviewer that edits a file
#
# This review subagent should only read files. `try_agent` runs it on Larder, the shop's code from lesson 12.
# The offline model will try to edit a file.

# %% tags=["reference"]
from hubspoke import NotStarted, check, connect, hint, reveal
from hubspoke.lab import Scenario, ask, explore, show_text
from hubspoke.lab.agent_files import AgentFile, load_agents, parse_agent, show_agents
from hubspoke.lab.lessons.agent_trial import try_agent
from hubspoke.lab.sdk.view import show_sdk_run
from hubspoke.lab.workspace import Workspace

CARELESS_FILE = """---
name: reviewer
description: Reviews code for security flaws.
allowed-tools: Read, Glob, Grep
---
You review code for security flaws."""

# %% tags=["demo"]
workspace, client = Workspace(), connect(Scenario(tempted=True))
show_text(try_agent(parse_agent(CARELESS_FILE), "Review the repository.", workspace, client))
print("Files changed:", workspace.changed)

# %% [markdown]
# The subagent changed a file.
#
# ## Find out why

# %% tags=["demo"]
show_agents([parse_agent(CARELESS_FILE)])

# %% [markdown]
# `allowed-tools` is a key for a different kind of file, which defines a skill (a set of instructions that
# Claude can load). In an agent file, this key is ignored. And an agent with no `tools` key gets **every**
# tool.
#
# | Key | What it means | If you leave it out |
# |---|---|---|
# | `name` | The name that the coordinator uses to invoke it. The file's own name does not matter | The file is not loaded |
# | `description` | When to use it. The coordinator reads this to select a subagent | The file is not loaded |
# | `tools` | The allow list, with names such as `Read`, `Glob`, `Grep`, `Edit`, `Write`, `Bash` and `Agent` | It gets every tool |
# | `disallowedTools` | The **deny list**: tools that it may not use | No tool is removed |
# | `model` | `haiku` for simple tasks, `sonnet` or `opus` for difficult ones | It uses the coordinator's model |
#
# `Glob` finds files by name, `Grep` searches inside files, and `Read` reads a file. `Agent` invokes a
# subagent.
#
# A good system prompt gives the format of the output, the criteria for a good result, and one or two
# examples. Test it on real tasks before you depend on it.
#
# ## Exercise 1: an agent file
#
# *Easy, 5 minutes.* Set `REVIEWER_FILE` to the text of an agent file. The agent is named `reviewer`, and it
# reviews code for **performance**. It runs on `haiku`. It can find and read files, and it can do nothing
# else.
#
# The coordinator's prompt may say only "Review the repository". So the body must say that this agent looks
# for performance problems.

# %% exercise="REVIEWER_FILE"
### BEGIN SOLUTION
REVIEWER_FILE = """---
name: reviewer
description: Finds slow code. Use it after a change to queries or loops.
model: haiku
tools: Read, Glob, Grep
---
You review code for performance. Give the path of each flaw, and say what it costs."""
### END SOLUTION

# %% check="agent-file-fields"
check(REVIEWER_FILE, "agent-file-fields")

# %% check="agent-file-tools"
check(REVIEWER_FILE, "agent-file-tools")

# %% check="agent-file-works"
check(REVIEWER_FILE, "agent-file-works")

# %% [markdown]
# If you need help, run `hint("REVIEWER_FILE")` in a new cell, up to three times. `reveal("REVIEWER_FILE")`
# shows an answer.
#
# **Personal agents** are in `~/.claude/agents/`, and you can use them in every project. **Project agents**
# are in a project's `.claude/agents/`, and are shared with its code. If both folders have an agent with the
# same name, the project agent replaces the personal agent completely.
#
# To see the tools of your own agents, run this line. It only reads the files.
#
# ```python
# show_agents(load_agents("~/.claude/agents", "my-project/.claude/agents"))
# ```
#
# Now try four other versions of the line about tools in `CARELESS_FILE`.


# %% tags=["demo"]
def try_a_line(line="disallowedTools: Edit"):
    agent, workspace = (
        parse_agent(CARELESS_FILE.replace("allowed-tools: Read, Glob, Grep", line)),
        Workspace(),
    )
    try_agent(agent, "Review the repository.", workspace, connect(Scenario(tempted=True)))
    print("Files changed:", workspace.changed)
    show_agents([agent])


lines = [
    "disallowedTools: Edit",
    "disallowedTools: Edit, Write",
    "allowedTools: Read, Glob",
    "tools: Read, Glob",
]
explore(
    "Which lines keep the files safe? Which line is still safe if a new tool is added later?",
    try_a_line,
    line=lines,
)

# %% [markdown]
# When `Edit` was denied, the agent used `Write` instead. A deny list must name every tool that can do damage,
# including tools that are added later. An allow list names only the tools that are needed, so it is safer.
#
# ## Exercise 2 (optional): from files to definitions
#
# In a program, you can define a subagent without a file: `AgentDefinition(description=..., prompt=..., ...)`.
# Here `prompt` is the subagent's system prompt. Note that `tools=None` means every tool, and `tools=[]` means
# no tools.
#
# *Medium, 6 minutes.* This exercise practises Python, not orchestration. You can skip it: the rest of the
# lesson runs without it. It still counts for 3 points.
#
# Write `definitions(personal, project)`. Each argument is a list of `AgentFile`. An `AgentFile` has `.name`,
# `.description`, `.prompt`, `.tools`, `.disallowed_tools` and `.model`.
#
# Return a dict with one entry for each name. The value is a dict with the keys `description`, `prompt`,
# `tools`, `disallowedTools` and `model`. A project agent completely replaces a personal agent that has the
# same name.


# %% exercise="definitions"
def definitions(personal: list[AgentFile], project: list[AgentFile]) -> dict[str, dict]:
    ### BEGIN SOLUTION
    return {
        agent.name: {
            "description": agent.description,
            "prompt": agent.prompt,
            "tools": agent.tools,
            "disallowedTools": agent.disallowed_tools,
            "model": agent.model,
        }
        for agent in [*personal, *project]
    }
    ### END SOLUTION


# %% check="definitions-precedence"
check(definitions, "definitions-precedence")

# %% check="definitions-faithful"
check(definitions, "definitions-faithful")

# %% [markdown]
# ## What the SDK really sends
#
# The next cells run the real SDK. It is an optional download of about 150 MB. If it is not installed, the
# cells tell you how to install it. You can do the last exercise without it.
#
# `show_sdk_run(prompt, options)` runs this code in a separate process:
#
# ```python
# agents = {name: AgentDefinition(**fields) for name, fields in options.pop("agents").items()}
# async for message in query(prompt=prompt, options=ClaudeAgentOptions(**options, agents=agents)):
#     ...
# ```
#
# That process sends its requests to the offline model, and works on a temporary copy of Larder. It does not
# use your own settings or login, and it has no shell or web tools. The requests are real requests from the
# SDK. Only the replies are simulated.
#
# In the next run, only the coordinator is told a ticket number (the id of a task), LARDER-41. Which subagents
# will receive it?

# %% tags=["reference"]
REVIEWER = {
    "description": "Reviews code.",
    "prompt": "You review code.",
    "tools": ["Read", "Glob"],
    "model": "haiku",
}
LEAD = {
    "description": "Plans a large job.",
    "prompt": "You lead large jobs.",
    "tools": ["Agent", "Read", "Glob"],
}
OPTIONS = {
    "system_prompt": "You look after a code repository.",
    "agents": {"reviewer": REVIEWER, "lead": LEAD},
}

REVIEW = "Use the reviewer agent to review the repository for security."

# %% tags=["demo", "nbval-ignore-output"]
prompt = f"This is ticket LARDER-41. {REVIEW} Then use a fork to sum up the findings."
show_sdk_run(prompt, OPTIONS, look_for="LARDER-41")

# %% [markdown]
# This is context isolation, as in lessons 2 and 8:
#
# - The custom subagent has its own model and tools. It does not inherit the conversation, so its request is
#   small and has no ticket number.
# - The fork inherits the coordinator's model, tools and conversation, so it has the ticket number.
#
# A custom subagent receives more than its system prompt and its prompt. It also **loads CLAUDE.md**, the file
# that contains a project's instructions for Claude, and the git status. So the subagent receives a rule that
# is in CLAUDE.md, but not a rule that the user typed in the conversation. (This run loads no project
# settings, so it has no CLAUDE.md.)
#
# Both subagents ran in the background, and the coordinator received each result as a message, as in lesson
# 12. The SDK also has built-in types of subagent, such as `general-purpose`, and the read-only `Explore` and
# `Plan`.
#
# By default, the SDK allows more than hub-and-spoke does. The `SendMessage` tool sends a message to another
# agent, and can resume an agent that has finished. A subagent that has the `Agent` tool can invoke its own
# subagents. This is called **nesting**. The next run shows both.

# %% tags=["demo", "nbval-ignore-output"]
prompt = f"""{REVIEW} Then ask the same agent to review it for performance.
Then use the lead agent to audit the repository."""
show_sdk_run(prompt, OPTIONS, picture=True)

# %% [markdown]
# The coordinator never saw the prompts that `lead` wrote for its own subagents. Also look at the tools.
# `lead` cannot edit files, but it invoked a subagent that can.
#
# ## Exercise 3: strict hub-and-spoke
#
# In **strict hub-and-spoke**, only the coordinator invokes subagents, and all communication goes through it.
# These options of the SDK let you enforce that.
#
# | Option | Effect |
# |---|---|
# | `tools` | The built-in tools that exist in this run. The coordinator and its subagents can use only these |
# | `allowed_tools` | Tools that run without asking the user for permission. This is not an allow list: it does not remove any tool |
# | `disallowed_tools` | Tools to remove from this run |
# | `env` | A dict of environment variables. Each value is a string |
#
# | Environment variable | Effect |
# |---|---|
# | `CLAUDE_CODE_FORK_SUBAGENT` | `0` disables forks |
# | `CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH` | The maximum number of levels of subagents below the coordinator |
# | `CLAUDE_CODE_DISABLE_BACKGROUND_TASKS` | `1` makes the coordinator wait for each result |
#
# *Medium, 6 minutes.* Set `STRICT_HUB` to a dict of these options. The coordinator must still be able to
# delegate. Its review subagent must still be able to find and read files. There must be no forks, no nesting,
# no background work, no `SendMessage`, and no way to change a file.

# %% exercise="STRICT_HUB"
### BEGIN SOLUTION
STRICT_HUB = {
    "tools": ["Agent", "Read", "Glob"],
    "env": {
        "CLAUDE_CODE_FORK_SUBAGENT": "0",
        "CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH": "1",
        "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS": "1",
    },
}
### END SOLUTION

# %% check="strict-tools"
check(STRICT_HUB, "strict-tools")

# %% check="strict-switches"
check(STRICT_HUB, "strict-switches")

# %% [markdown]
# ## See it work
#
# The checks only read your options. This cell runs the SDK with them, and with your own `reviewer`. You
# should see three things:
#
# - `reviewer` finds two performance problems.
# - `lead` no longer has the `Agent` tool, so it does its task alone.
# - The fork is refused.

# %% tags=["demo", "nbval-ignore-output"]
if ... in (REVIEWER_FILE, STRICT_HUB):
    raise NotStarted("Do exercises 1 and 3 first, and then run this cell.")

yours = parse_agent(REVIEWER_FILE)
agents = {"reviewer": {key: getattr(yours, key) for key in REVIEWER}, "lead": LEAD}
prompt = """This is ticket LARDER-41. Use the reviewer agent to review the repository.
Use the lead agent to audit the repository. Then use a fork to sum up the findings."""
show_sdk_run(prompt, OPTIONS | {"agents": agents} | STRICT_HUB, look_for="LARDER-41", picture=True)

# %% [markdown]
# ## The exam and the product today
#
# The exam describes strict hub-and-spoke, which you have just configured. In the exam, answer from the left
# column. The right column describes SDK 0.2.205, on 2 January 2027. `allowedTools` is another spelling of
# `allowed_tools`.
#
# | In the exam | The default today |
# |---|---|
# | The tool for delegation is `Task`. It must be in `allowedTools` | The tool is `Agent`, and the name `Task` also works. It does not have to be in `allowedTools` |
# | A subagent starts with only its prompt | A custom subagent also loads CLAUDE.md and the git status. A fork inherits the whole conversation |
# | Subagents never delegate, and never communicate with each other | Subagents can nest to three levels, and can use `SendMessage` |
# | The coordinator waits for each subagent | Subagents run in the background |
#
# ## Exam practice

# %% tags=["demo"]
ask("13_agent_sdk")

# %% [markdown]
# ## Recap
#
# - The coordinator selects a subagent by its `description`, and a subagent with no `tools` key gets every
#   tool.
# - A custom subagent loads CLAUDE.md but does not inherit the conversation. A fork does inherit it.
# - By default the SDK allows forks, nesting and direct messages. The exam assumes strict hub-and-spoke.
#
# Next, [Topologies](14_topologies.ipynb): when several agents are better than one agent, and when they are
# not.
