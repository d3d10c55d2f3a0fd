# %% [markdown]
# # Forks
#
# *About 50 minutes. No API key needed.*
#
# After this lesson you will be able to:
#
# - start a subagent in three ways: as a fork, fresh, or resumed
# - explain when a fork can read the prompt cache
# - choose the right way for a task
#
# Some tasks need most of the coordinator's conversation, so a short prompt is not enough. Can a subagent
# receive the whole conversation, without you paying the full price for it again?
#
# In the code, an agent is a dict of arguments for `messages.create`. `run_agent` appends every turn to that
# agent's own `messages` list.

# %% tags=["reference"]
import anthropic

from hubspoke import NotStarted, check, connect, hint, reveal, try_capstone_checks
from hubspoke.lab import HUB_MODEL, SEARCH_TOOL, SPOKE_MODEL, new_agent, run_agent, trace_of
from hubspoke.lab import ask, explore, show_requests, show_table, show_text
from hubspoke.lab.lessons.break_even import show_break_even
from hubspoke.lab.lessons.hub_history import hub_request, minutes

# %% [markdown]
# ## Copying the history under a new system prompt
#
# `hub_request` returns the coordinator as an agent, with its findings so far. The next cell runs it for one
# turn. Then it gives a subagent, called `helper`, its own system prompt and a copy of the coordinator's
# history.

# %% tags=["demo"]
client, hub = connect(), hub_request(drop_block=False)
run_agent(hub, client)

task = {"role": "user", "content": "Research competitor offers."}
helper = hub | {"system": "You are a research subagent.", "messages": [*hub["messages"], task]}
try:
    run_agent(helper, client)
except anthropic.BadRequestError as error:
    print(error.body["error"]["message"])

# %% [markdown]
# The API refuses this request. The coordinator's reply contains a **thinking block**, which is the model's
# reasoning. A thinking block is valid only with the same system prompt, tools and earlier messages. If you
# change any of these three, you must remove the thinking blocks.
#
# The next cell removes the thinking blocks, so the request succeeds. Now look at its cost. The coordinator's
# request has `cache_control`, so the API keeps it in the **prompt cache** for five minutes. Text that is read
# from this cache is much cheaper.

# %% tags=["demo"]
client, hub = connect(), hub_request(drop_block=False)
review = {"role": "assistant", "content": run_agent(hub, client)}  # only the text, without the thinking
helper = hub | {"system": "You are a research subagent.", "messages": [hub["messages"][0], review, task]}
run_agent(helper, client)

hub_call, helper_call = trace_of(client).calls[:2]
show_table(
    {"request": name, "written to cache": call.usage["cache_creation_input_tokens"]}
    | {"read from cache": call.usage["cache_read_input_tokens"]}
    for name, call in {"coordinator": hub_call, "helper": helper_call}.items()
)

# %% [markdown]
# The helper read nothing from the cache. You paid to write its whole request to the cache. Only the
# coordinator's reply and the task were new. The rest, about 2,000 simulated tokens, was already there. On the
# coordinator's model, a million tokens cost `$2.50` to write and `$0.10` to read. So these 2,000 tokens cost
# 25 times as much as necessary.
#
# Find the first place where the two requests differ.

# %% tags=["demo"]
show_requests({"coordinator": hub_call, "helper": helper_call})

# %% [markdown]
# The cache matches a **prefix**, which is the beginning of a request. Each model has its own cache. The cache
# compares the tools, then the system prompt, and then the messages. It stops at the first difference. Here
# the system prompts differ, so the messages after them cannot be read from the cache.
#
# A **fork** is a subagent that starts with a copy of the coordinator's whole conversation. The agent that it
# copies is its *parent*. The fork inherits the parent's model, tools, system prompt and history, and gets one
# new message. The fork's prefix is the same as the parent's, so the thinking blocks are valid and the cache
# matches. The fork's tool calls stay in its own copy, and only its final answer comes back.
#
# ## Exercise 1: a fork
#
# *Medium, 5 minutes.* Write `fork(parent, task, client)`. `parent` is an agent whose last message is from the
# assistant. Run a fork of it with `task` as the new message, and return the fork's answer as a string. Do not
# change `parent`.


# %% exercise="fork"
def fork(parent: dict, task: str, client: anthropic.Anthropic) -> str:
    ### BEGIN SOLUTION
    messages = [*parent["messages"], {"role": "user", "content": task}]
    child = parent | {"messages": messages}
    return run_agent(child, client)
    ### END SOLUTION


# %% check="fork-prefix"
check(fork, "fork-prefix")

# %% check="fork-contained"
check(fork, "fork-contained")

# %% [markdown]
# The task does not mention banks, but the answer should be about banks. The fork should read about 2,000
# tokens from the cache. The coordinator should still have two messages.

# %% tags=["demo"]
client, hub = connect(), hub_request(drop_block=False)
run_agent(hub, client)
show_text(fork(hub, "Research competitor offers.", client))

hub_call, fork_call = trace_of(client).calls[:2]
print(f"Read from the cache: {fork_call.usage['cache_read_input_tokens']:,} simulated tokens.")
print(f"The coordinator has {len(hub['messages'])} messages.")
show_requests({"coordinator": hub_call, "fork": fork_call})

# %% [markdown]
# ## Exercise 2: a fresh subagent
#
# *Easy, 5 minutes.* A fork must use its parent's model and tools, and it has seen its parent's opinions. A
# **fresh** subagent starts with a new conversation and inherits nothing. All your subagents until now were
# fresh.
#
# Write `start_fresh(goal, task, client)`. Build an agent on `SPOKE_MODEL`, with its own system prompt, the
# tool `SEARCH_TOOL`, and one prompt that contains the goal and the task. Run it. Then return **the agent
# dict**, which now contains the whole conversation.


# %% exercise="start_fresh"
def start_fresh(goal: str, task: str, client: anthropic.Anthropic) -> dict:
    ### BEGIN SOLUTION
    system = "You are a web search subagent. Report only what your sources say."
    agent = new_agent(system, f"Research goal: {goal}\nYour task: {task}", [SEARCH_TOOL])
    run_agent(agent, client)
    return agent
    ### END SOLUTION


# %% check="fresh-start"
check(start_fresh, "fresh-start")

# %% [markdown]
# ## Exercise 3: resume a subagent
#
# *Easy, 3 minutes.* The model remembers nothing, but you kept the conversation. A **resumed** subagent
# receives its own history again, with a new task. It still receives none of the coordinator's history.
#
# Write `resume_agent(agent, task, client)`, which returns the answer to `task`. Add the new messages to
# `agent` itself, so that you can resume it again later.


# %% exercise="resume_agent"
def resume_agent(agent: dict, task: str, client: anthropic.Anthropic) -> str:
    ### BEGIN SOLUTION
    agent["messages"].append({"role": "user", "content": task})
    return run_agent(agent, client)
    ### END SOLUTION


# %% check="resume-history"
check(resume_agent, "resume-history")

# %% [markdown]
# The next cell asks the same question to the subagent that did the search, and to a new subagent. Only the
# subagent that did the search can answer.

# %% tags=["demo"]
client, goal = connect(), "why customers close their bank accounts"
searcher = start_fresh(goal, "Research competitor offers.", client)
newcomer = searcher | {"messages": []}

question = "Remind me, what did you find earlier?"
show_text(resume_agent(searcher, question, client), title="Resumed")
show_text(resume_agent(newcomer, question, client), title="New")

# %% [markdown]
# ## Which is cheaper?
#
# A fork reads a long history from the cache, at a low price for each token. A fresh subagent's short prompt
# is written to the cache, at a high price for each token. The next cell runs your `fork` on a coordinator
# with a long history. It compares that with fresh subagents whose prompts get longer and longer. Only the
# input is counted, because the answer costs about the same in both cases.


# %% tags=["demo"]
def cost_of_each(history_tokens=40_000, longest_prompt=20, fresh_model=HUB_MODEL, cache_has_expired=False):
    task = "Sum up these notes."
    client, hub = connect(), hub_request(padding=history_tokens - 2000, drop_block=False) | {"tools": []}
    run_agent(hub, client)
    client = connect() if cache_has_expired else client  # a new client has an empty cache
    fork(hub, task, client)
    fork_call, fresh_calls = trace_of(client)[-1], {}
    for percent in (longest_prompt * tenths // 10 for tenths in (0, 1, 3, 6, 10)):
        brief = f"<notes>\n{minutes(history_tokens * percent // 100)}</notes>\n{task}"
        run_agent(hub | new_agent("You are a research subagent.", brief, model=fresh_model), client)
        fresh_calls[percent] = trace_of(client)[-1]
    show_break_even(fork_call, fresh_calls)


explore(
    "Where do the lines cross? What changes on the small model, or after the cache has expired?",
    cost_of_each,
    history_tokens=(20_000, 80_000, 20_000),
    longest_prompt=(10, 100, 10),
    fresh_model=[HUB_MODEL, SPOKE_MODEL],
    cache_has_expired=False,
)

# %% [markdown]
# On the coordinator's model, the lines cross near 4%. That is `$0.10` divided by `$2.50`. So a fork is
# cheaper only if the task needs more than about 4% of the history, and only until the cache expires.
#
# A fork cannot use a different model. A fresh subagent on the small model is cheaper until its prompt is
# about 80% of the history. Set *longest prompt* to 100 to see this. That result applies up to 100,000 tokens.
# For a longer prompt, the small model charges five times as much for every token.
#
# ## Exercise 4: choose how to start
#
# *Medium, 5 minutes.* Write `choose_start`, which returns `"fork"`, `"fresh"` or `"resume"`. Its arguments
# describe one task. `brief_tokens` is the length of the prompt that a fresh subagent would need. Use the
# first rule that applies.
#
# 1. **Independence.** An `independent` task, such as a second opinion, must not see any earlier reasoning.
# 2. **Need.** A task that `continues` one subagent's own work goes back to that subagent. Otherwise, if
#    `brief_tokens` is `None`, the task needs the coordinator's whole conversation.
# 3. **Cost.** Choose the cheaper way. A fork reads `history_tokens` at `READ_PRICE`. A fresh subagent writes
#    its prompt, which has `brief_tokens`, at `write_price`.

# %% exercise="choose_start"
READ_PRICE = 0.10  # dollars for a million cached tokens, on the coordinator's model


def choose_start(history_tokens, brief_tokens, independent=False, continues=False, write_price=2.50) -> str:
    ### BEGIN SOLUTION
    if independent:
        return "fresh"
    if continues:
        return "resume"
    if brief_tokens is None:
        return "fork"
    return "fresh" if brief_tokens * write_price < history_tokens * READ_PRICE else "fork"
    ### END SOLUTION


# %% check="start-choice"
check(choose_start, "start-choice")

# %% [markdown]
# Here are five tasks for a coordinator with 40,000 tokens of history. You should get fresh, fork, fresh,
# resume and fresh.

# %% tags=["demo"]
tasks = {
    "Look up one number": {"brief_tokens": 200},
    "Write a paper for the board from the whole conversation": {"brief_tokens": None},
    "Give a second opinion on that paper": {"brief_tokens": 6000, "independent": True},
    "Ask the search subagent about its third source": {"brief_tokens": 900, "continues": True},
    "Put the findings in a table, on the small model": {"brief_tokens": 6000, "write_price": 0.125},
}
show_table({"task": task, "start": choose_start(40_000, **needs)} for task, needs in tasks.items())

# %% [markdown]
# ## Three things that are called "fork"
#
# | Name | What it is | Has the history |
# |---|---|---|
# | A fork | A subagent that starts as a copy of its parent, and returns one result to it | Yes |
# | `fork_session` | An option of the Agent SDK (lesson 13) that copies a saved conversation, or *session*, into a new session. It is not a subagent | Yes |
# | A skill's `context: fork` | A setting that runs a skill (a set of instructions that Claude can load) in a separate subagent | No |
#
# > **The exam and today (2 January 2027).** In the exam, a subagent starts with only its prompt, and
# > remembers nothing between invocations. Answer exam questions that way.
# >
# > Today, a custom subagent (one that you define) in Claude Code or the Agent SDK still receives none of the
# > conversation. But it does load the project's instructions, in `CLAUDE.md` files, and the git status. There
# > are also forks (`subagent_type: "fork"`), which are enabled by default. A fork cannot start another fork.
# > And the `SendMessage` tool can resume a subagent that has finished.
#
# ## Your coordinator so far
#
# Each of its subagents needs only a short prompt and runs on the small model. So they all stay fresh, and
# your coordinator does not change. This cell runs the version from the end of lesson 7 with your latest
# answers. It should pass all 11 checks.

# %% tags=["demo"]
try_capstone_checks("07_failures")

# %% [markdown]
# ## Exam practice

# %% tags=["demo"]
ask("08_forks")

# %% [markdown]
# ## Recap
#
# - A fork inherits its parent's model, tools, system prompt and history. A fresh subagent inherits none of
#   them.
# - A fork can read the prompt cache, and resend thinking blocks, only if the prefix is unchanged.
# - Use a fork when the task needs much of the conversation. Use a fresh subagent for a short or independent
#   task.
#
# Next, [The capstone](09_capstone.ipynb): join your answers into one complete coordinator.
