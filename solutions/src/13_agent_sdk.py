# %% [markdown]
# # The Agent SDK: the real thing, on the wire
#
# *About 30 minutes. No API key needed.*
#
# Claude Code and the Claude Agent SDK run lesson 12's loop for you. You supply the worker types, often as
# Markdown files in `.claude/agents/`. The YAML at the top describes the agent, and the body is its system
# prompt.
#
# ## See it break
#
# This reviewer is meant only to read. `try_agent` runs it on Larder, with the offline model tempted to edit.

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
# ## Find out why

# %% tags=["demo"]
show_agents([parse_agent(CARELESS_FILE)])

# %% [markdown]
# `allowed-tools` belongs in a skill's file. In an agent's file it is an unknown key, and is ignored. With no
# `tools` key an agent gets **every** tool.
#
# | Key | What it does | If you leave it out |
# |---|---|---|
# | `name` | What the hub calls it. The file's own name does not count | The file is not loaded |
# | `description` | The hub chooses by this, so say when to use it | The file is not loaded |
# | `tools` | The whitelist: `Read`, `Glob`, `Grep`, `Edit`, `Write`, `Bash`, `Agent`... | Every tool |
# | `disallowedTools` | Tools to take away | None is taken away |
# | `model` | `haiku` for narrow work, `sonnet` or `opus` for harder judgement | The hub's model |
#
# A good prompt gives the form of the output, the criteria to judge by and an example or two, and is tried on
# real tasks before you rely on it.
#
# ## Exercise 1: an agent file
#
# *Easy, 5 minutes.* Write the text of a file for an agent named `reviewer` that reviews code for
# **performance**. It should run on `haiku`, be able to find and read files, and be able to do nothing else.
# Its brief may say no more than "Review the repository", so its speciality belongs in the body.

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
# Stuck? Run `hint("REVIEWER_FILE")` in a new cell, up to three times, or `reveal("REVIEWER_FILE")`.
#
# Agents in `~/.claude/agents/` are yours in every project. Those in a project's `.claude/agents/` travel with
# its code, and win when a name is in both. To audit your own, which only reads them, run:
#
# ```python
# show_agents(load_agents("~/.claude/agents", "my-project/.claude/agents"))
# ```
#
# Now try other ways to write the careless file's one line about tools.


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
    "Which lines keep the files safe? Which would still be safe if a new tool were added?",
    try_a_line,
    line=lines,
)

# %% [markdown]
# Denied `Edit`, the agent used `Write`. A deny list has to foresee every way to do harm, and a whitelist does
# not.
#
# ## Exercise 2: from files to definitions
#
# In a program you pass agents to the SDK by name, as `AgentDefinition(description=..., prompt=..., ...)`.
#
# *Medium, 6 minutes.* Write `definitions(personal, project)`. Each is a list of `AgentFile`, with `.name`,
# `.description`, `.prompt`, `.tools`, `.disallowed_tools` and `.model`. Return a dict from each name to a
# dict with the keys `description`, `prompt`, `tools`, `disallowedTools` and `model`. A project's agent
# replaces a personal one of the same name, whole. Mind that `tools=None` is every tool, and `tools=[]` is
# none.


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
# ## On the wire
#
# The next cells run the real SDK. It is an optional download of about 150 MB: without it they say how to get
# it, and the last exercise still works. `show_sdk_run(prompt, options)` runs this in a process of its own:
#
# ```python
# agents = {name: AgentDefinition(**fields) for name, fields in options.pop("agents").items()}
# async for message in query(prompt=prompt, options=ClaudeAgentOptions(**options, agents=agents)):
#     ...
# ```
#
# That process talks to the offline model, works on a temporary copy of Larder, and has an empty home folder,
# so your own settings and login play no part. It has no shell or web tools. The requests are the SDK's own,
# and only the replies are simulated.
#
# Only the hub is told a ticket number. Who else will be sent it?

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
# This is lesson 8 again. The custom subagent has its own model and tools, a small request, and no ticket
# number. The fork has the hub's model, tools and history. Both ran in the background, and the hub was
# notified, as in your `supervise`. There are built-in types too, such as the read-only `Explore` and `Plan`,
# and `general-purpose`.
#
# By default the SDK is looser than hub and spoke. `SendMessage` reaches another agent, and resumes one that
# has finished. And a subagent that has `Agent` can start subagents of its own.

# %% tags=["demo", "nbval-ignore-output"]
prompt = f"""{REVIEW} Then ask the same agent to review it for performance.
Then use the lead agent to audit the repository."""
show_sdk_run(prompt, OPTIONS, picture=True)

# %% [markdown]
# The hub never saw the briefs that `lead` wrote. Look at the tools, too: `lead` cannot edit, yet it started
# an agent that can.
#
# ## Exercise 3: a strict hub
#
# | Option | Effect |
# |---|---|
# | `tools` | The pool of built-in tools for the whole run. A subagent can use only those that are in it |
# | `allowed_tools` | Tools that run without asking for permission. It takes none away |
# | `disallowed_tools` | Tools to take out of the pool |
# | `env` | A dict of variables, whose values are strings |
#
# | Variable | Effect |
# |---|---|
# | `CLAUDE_CODE_FORK_SUBAGENT` | `0` switches forks off |
# | `CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH` | How many levels of subagents there may be below the hub |
# | `CLAUDE_CODE_DISABLE_BACKGROUND_TASKS` | `1` makes the hub wait for each result |
#
# *Medium, 6 minutes.* Write `STRICT_HUB`, a dict of such options. The hub must still delegate, and its
# reviewer must still find and read files. There must be no forks, no nesting, no background work, no
# `SendMessage`, and no way to change a file.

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
# The checks read your options. This cell runs them, with your own reviewer. It should find two slow spots,
# `lead` should have lost `Agent` and done its job alone, and the fork should be refused.

# %% tags=["demo", "nbval-ignore-output"]
if ... in (REVIEWER_FILE, STRICT_HUB):
    raise NotStarted("This cell runs once you have written all three exercises.")

agents = definitions([parse_agent(CARELESS_FILE)], [parse_agent(REVIEWER_FILE)]) | {"lead": LEAD}
prompt = """This is ticket LARDER-41. Use the reviewer agent to review the repository.
Use the lead agent to audit the repository. Then use a fork to sum up the findings."""
show_sdk_run(prompt, OPTIONS | {"agents": agents} | STRICT_HUB, look_for="LARDER-41", picture=True)

# %% [markdown]
# **The exam and today (2 January 2027, SDK 0.2.205).** The exam describes the strict hub that you have just
# built, so answer from the left column.
#
# | The exam | Today's default |
# |---|---|
# | The tool is `Task`, and must be in `allowedTools` | It is `Agent` (alias `Task`), and works unlisted |
# | A subagent starts with its prompt alone | True of a custom subagent. A fork copies the conversation |
# | Subagents never delegate or talk to each other | They can nest three deep, and have `SendMessage` |
# | The coordinator waits for each subagent | Subagents run in the background |
#
# ## Exam practice

# %% tags=["demo"]
ask("13_agent_sdk")

# %% [markdown]
# Next: [topologies](14_topologies.ipynb), where the hub has to earn its cost against a single agent.
