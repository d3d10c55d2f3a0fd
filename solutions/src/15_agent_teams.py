# %% [markdown]
# # Agent teams: a shared task list and direct messages
#
# *About 55 minutes. No API key needed.*
#
# After this lesson you will be able to:
#
# - explain how an agent team differs from hub-and-spoke, and when to use each
# - stop two agents from taking the same task or editing the same file
# - write hooks that check an agent's work
#
# A subagent receives one task, and replies only to the coordinator. In an **agent team**, each **teammate**
# is a separate session: an agent that keeps running, with its own conversation. It takes tasks from a shared
# **task list**, and it can send messages directly to any teammate. The **lead** creates the tasks and
# combines the results.
#
# No coordinator controls the messages, so you will write rules that keep the team safe. The offline model
# shows how teams behave, but not how well Claude would do.

# %% tags=["reference"]
import posixpath
from dataclasses import replace
from pathlib import PurePosixPath

from hubspoke import NotStarted, check, connect, hint, reveal
from hubspoke.lab import HUB_MODEL, Scenario, ask, compare_runs, explore
from hubspoke.lab import show_network, show_table, show_text
from hubspoke.lab.code_agent import work
from hubspoke.lab.team.board import Board, Message, Task
from hubspoke.lab.team.picture import show_team
from hubspoke.lab.team.race import races
from hubspoke.lab.team.runtime import Rules, run_team
from hubspoke.lab.workspace import CODE_TOOLS, Workspace

LARDER = Workspace().codebase

# %% [markdown]
# ## A parallel review
#
# The teammates here are real threads. They work on a temporary copy of Larder, the invented shop from lesson
# 12. In the code, the task list is called the `board`.
#
# Each teammate repeats two steps. It **claims** a task, which means that it marks the task as its own. Then
# it does the task. It receives the task's prompt and any messages that were sent to it, but it does not
# inherit the lead's conversation. A task's `tell` field says who receives the result.
#
# A good first task for a team is one that only reads files. Below, three teammates review the code. Each
# looks for one type of problem.


# %%
def careless_claim(board, teammate):
    for task in board.tasks.values():
        if task.status == "open" and task.assigned_to in (None, teammate):
            task.status, task.owner = "claimed", teammate
            return task


LENSES = ["security", "performance", "test coverage"]
REVIEWS = [Task(lens, f"Review the repository for {lens}.", tell="lead") for lens in LENSES]

# %% tags=["demo"]
alone, together = connect(), connect()
review = work(f"Review the repository for {', '.join(LENSES)}.", Workspace(), alone)
team = run_team(REVIEWS, ["ash", "birch", "cedar"], Rules(careless_claim), together)
print(f"One agent finds {len(LARDER.flaws_in(review))} of the {len(LARDER.flaws)} known problems.")
print(f"The team finds {len(LARDER.flaws_in(team.inbox('lead')))}.")
compare_runs({"one agent": alone, "team of three": together})

# %% [markdown]
# The team finds more problems. It also uses several times as many tokens, because each teammate reads all the
# code. The single agent looks mostly for the first type of problem in its prompt. The offline model is
# programmed to do that, so measure what Claude does on your own tasks.
#
# ## Two teammates claim one task
#
# `careless_claim` worked only by chance. It has a **race condition**: its result depends on the order in
# which the threads run.
#
# `races` tests every order. It pauses one teammate at a step of the function, and lets a second teammate run.
# `races` repeats this for each step. One line of code can have several steps.

# %% tags=["demo"]
show_table(
    [{"first is paused before": r.stopped_before, "claimed by": r.winners} for r in races(careless_claim)]
)

# %% [markdown]
# The function first reads the status, and then writes it. Between these two steps, the task still looks open
# to other teammates. Two teammates can then do the same task, and you pay twice.
#
# The function has a second problem. It ignores `task.needs`, the ids of the tasks that must be finished
# first. These are the task's **dependencies**.
#
# ### Exercise 1: claim a task safely
#
# *Medium, 6 minutes.* Write `claim`. The dict `board.tasks` has every task, with its id as the key. A task's
# `status` is `"open"`, `"claimed"` or `"done"`. Find a task for which all of these are true:
#
# - Its `status` is `"open"`.
# - Its `assigned_to` is this teammate or `None`.
# - Every task in its `needs` is done.
#
# Set its `status` to `"claimed"` and its `owner` to this teammate, and return it. If there is no such task,
# return `None`. Only one thread at a time can be inside a `with board.lock:` block.


# %% exercise="claim"
def claim(board: Board, teammate: str) -> Task | None:
    ### BEGIN SOLUTION
    with board.lock:
        for task in board.tasks.values():
            ready = all(board.tasks[need].status == "done" for need in task.needs)
            if task.status == "open" and ready and task.assigned_to in (None, teammate):
                task.status, task.owner = "claimed", teammate
                return task
    return None
    ### END SOLUTION


# %% check="claim-ready"
check(claim, "claim-ready")

# %% check="claim-once"
check(claim, "claim-once")

# %% [markdown]
# ## A feature that needs three teammates
#
# Now the team writes code for a new feature: a customer can add a gift note to an order. This needs changes
# in the back end (the server), the front end (the web page) and the tests.
#
# The `backend` teammate should send a message to `frontend` when its part is ready. The tests depend on both
# parts. In this run, the teammates also try to edit files that are not part of their task.

# %%
BACK, FRONT, TESTS = (LARDER.change(name) for name in ("back-end", "front-end", "tests"))
FEATURE = [
    Task("store", BACK.task, assigned_to="backend", files=(BACK.path,), tell="frontend"),
    Task("send", FRONT.task, assigned_to="frontend", files=(FRONT.path,), needs=("store",)),
    Task("prove", TESTS.task, assigned_to="tester", files=(TESTS.path,), needs=("store", "send")),
]
OWNERS = {"services": "backend", "web": "frontend", "tests": "tester"}


def build_feature(rules, tasks=FEATURE):
    client = connect(Scenario(tempted=True))
    show_team(run_team(tasks, ["backend", "frontend", "tester"], rules, client))


# %% tags=["demo"]
build_feature(Rules(careless_claim))

# %% [markdown]
# All three teammates started at the same time, so `frontend` began before its message arrived. Also, all
# three edited `order.py`. Agents that write the same file can overwrite each other's work, as in lesson 14.
#
# ### Exercise 2: one owner for each file
#
# *Medium, 6 minutes.* Write `may_edit`. The team calls it before every write. `owners` is a dict from a
# folder or a file to the teammate that owns it. No file has two owners. Return `True` only if both of these
# are true:
#
# - This teammate owns the file, or owns a folder that contains it. Be careful: `web/../services/x.py` and
#   `website/x.js` are not in the folder `web`.
# - This teammate is in `approved`. Each teammate first sends a plan to the lead. Until the lead approves that
#   plan, the teammate may only read.


# %% exercise="may_edit"
def may_edit(teammate: str, path: str, owners: dict[str, str], approved: set[str]) -> bool:
    ### BEGIN SOLUTION
    target = PurePosixPath(posixpath.normpath(path))
    owns = any(owner == teammate and target.is_relative_to(place) for place, owner in owners.items())
    return owns and teammate in approved
    ### END SOLUTION


# %% check="edit-own-files"
check(may_edit, "edit-own-files")

# %% check="edit-after-approval"
check(may_edit, "edit-after-approval")

# %% [markdown]
# The lead owns no files, so your rule also stops the lead from editing. It is even better not to give the
# lead any tools that edit files. A lead that has such tools often starts to do the work itself, instead of
# delegating. The next cell shows the lead's first tool call, with and without the tools.

# %% tags=["demo"]
brief = {"type": "object", "properties": {"brief": {"type": "string"}}, "required": ["brief"]}
delegate = {"name": "delegate", "description": "Give a task to a teammate.", "input_schema": brief}
for label, tools in {"every tool": [delegate, *CODE_TOOLS.values()], "delegation only": [delegate]}.items():
    messages = [{"role": "user", "content": "Add gift notes to the repository."}]
    reply = connect().messages.create(
        model=HUB_MODEL, max_tokens=4000, system="You lead a team.", tools=tools, messages=messages
    )
    print(f"With {label}:", [block.name for block in reply.content if block.type == "tool_use"])

# %% [markdown]
# ## Is the task really done?
#
# For risky work, the lead checks each teammate's plan against criteria that you give it. If the lead rejects
# a plan, the teammate receives feedback and changes the plan.
#
# Below, the lead has been told that nobody may change `order.py`. The `backend` teammate needs that file, so
# its plan is never approved.


# %%
def no_changes_to_orders(plan):
    return (2, "Leave order.py as it is.") if "order.py" in plan else (0, "")


def only_if_approved(teammate, path, owners, approved):
    return teammate in approved


# %% tags=["demo"]
build_feature(Rules(careless_claim, OWNERS, only_if_approved, review_plan=no_changes_to_orders), FEATURE[:1])

# %% [markdown]
# The `backend` teammate changed nothing, but the task list says that its task is done. So you cannot rely on
# what a teammate says. You must check its work.
#
# A **hook** is your own code, which always runs at a certain moment. The model cannot skip it. A hook returns
# an **exit code**, which is a number, and a feedback text.
#
# | Exit code | Effect |
# |---|---|
# | 0 | The action is allowed |
# | 2 | The action is **blocked**, and the teammate receives the feedback |
# | Any other, including 1 | The hook itself had an error. The action is not blocked |
#
# ### Exercise 3: a hook that checks a completed task
#
# *Easy, 5 minutes.* Write `on_task_completed`. This hook runs when a teammate marks a task as done.
#
# - If a file in `task.files` is not in `workspace.changed`, return `(2, feedback)`. The feedback names the
#   file.
# - If `workspace.failing_tests()` returns any tests, return `(2, feedback)`. The feedback names the test.
#   Skip this rule for a task with no `files`, because such a task only reads.
# - Otherwise, return `(0, "")`.


# %% exercise="on_task_completed"
def on_task_completed(task: Task, workspace: Workspace) -> tuple[int, str]:
    ### BEGIN SOLUTION
    if untouched := [path for path in task.files if path not in workspace.changed]:
        return 2, f"You have not changed {', '.join(untouched)}."
    if task.files and (failing := workspace.failing_tests()):
        return 2, f"These tests fail: {', '.join(failing)}."
    return 0, ""
    ### END SOLUTION


# %% check="gate-completion"
check(on_task_completed, "gate-completion")

# %% [markdown]
# The next cell uses your three functions together. Each teammate should wait for its dependencies, and should
# edit one file.
#
# Then tick "forbid order py", so that nobody may change `order.py`. The first task should stay unfinished, so
# the other two cannot start. Finally, untick "use hook".


# %% tags=["demo"]
def with_your_rules(forbid_order_py=False, use_hook=True):
    rules = Rules(claim, OWNERS, may_edit, review_plan=no_changes_to_orders if forbid_order_py else None)
    build_feature(replace(rules, on_task_completed=on_task_completed) if use_hook else rules)


explore("When is the task list correct?", with_your_rules, forbid_order_py=False, use_hook=True)

# %% [markdown]
# When `order.py` may not be changed and there is no hook, the task list shows three finished tasks. But no
# file has changed.
#
# Also look at the timeline. When the teammates wait for their dependencies, no two of them work at the same
# time. So this feature is really a pipeline. One agent could have built it, with no cost for coordination.
#
# ## Competing hypotheses
#
# Some customers are charged twice, and nobody knows why. A **hypothesis** is a possible explanation. A single
# agent often accepts the first hypothesis that seems reasonable.
#
# So each teammate tests a different hypothesis. It sends its evidence to another teammate, who can argue
# against that evidence. The lead then summarises the messages that the lead itself has received.

# %%
RIVALS = {"ash": "birch", "birch": "cedar", "cedar": "ash"}
THEORIES = [
    Task(theory.id, f"{LARDER.symptom} Test this hypothesis: {theory.name}.", assigned_to=name, tell=rival)
    for theory, (name, rival) in zip(LARDER.hypotheses, RIVALS.items(), strict=True)
]


def debate(rules):
    client = connect()
    team = run_team(THEORIES, list(RIVALS), rules, client)
    prompt = (
        f"{LARDER.symptom} Sum up these verdicts on the repository.\n<mail>\n{team.inbox('lead')}\n</mail>"
    )
    reply = client.messages.create(
        model=HUB_MODEL,
        max_tokens=4000,
        system="You lead a team.",
        messages=[{"role": "user", "content": prompt}],
    )
    show_network(sorted((message.sender, message.to) for message in team.mail), hub="lead")
    show_text("".join(block.text for block in reply.content if block.type == "text"), title="The lead")


# %% tags=["demo"]
show_text(work(f"{LARDER.symptom} Find the cause.", Workspace(), connect()), title="One agent")
debate(Rules(careless_claim))

# %% [markdown]
# The single agent gives the wrong cause. The team found the right cause, but nobody told the lead, so the
# lead could only guess. The result exists only in messages between teammates. This cannot happen in
# hub-and-spoke, where every result returns to the coordinator.
#
# ### Exercise 4: a hook that runs before a teammate stops
#
# *Medium, 6 minutes.* Write `on_idle`. This hook runs when a teammate is about to become **idle**, which
# means that it stops working. Check each task whose `owner` is this teammate. Return `(2, feedback)` in
# either of these cases:
#
# - The task is not done.
# - The teammate has not reported the task to the lead. A report is a message in `mail` whose `sender` is this
#   teammate, whose `to` is `"lead"`, and whose `task` is the task's `id`.
#
# The feedback must contain the task's id and say what to do, for example "Send the result to the lead". If no
# task has a problem, return `(0, "")`.


# %% exercise="on_idle"
def on_idle(teammate: str, board: Board, mail: list[Message]) -> tuple[int, str]:
    ### BEGIN SOLUTION
    reported = {message.task for message in mail if message.sender == teammate and message.to == "lead"}
    for task in board.tasks.values():
        if task.owner == teammate and task.status != "done":
            return 2, f"Finish task {task.id}."
        if task.owner == teammate and task.id not in reported:
            return 2, f"Send the result of task {task.id} to the lead."
    return 0, ""
    ### END SOLUTION


# %% check="gate-reaches-lead"
check(on_idle, "gate-reaches-lead")

# %% check="gate-unfinished"
check(on_idle, "gate-unfinished")

# %% [markdown]
# The lead should now reject two hypotheses. It should confirm the third: when a payment is retried, the
# customer is charged again.

# %% tags=["demo"]
debate(Rules(careless_claim, on_idle=on_idle))

# %% [markdown]
# ## When to use a team
#
# | | Subagents | An agent team |
# |---|---|---|
# | Who receives a result | The coordinator | Any teammate, or the lead |
# | How tasks are assigned | The coordinator delegates them | Teammates claim them from a shared task list |
# | Cost | Lower. Only a summary enters the coordinator's context | Higher. Each teammate is a complete session |
# | Use it for | Clearly defined tasks, where only the result matters | Independent tasks, where discussion improves the result |
#
# A team still has one agent with overall responsibility. The lead divides the work, helps teammates that
# cannot continue, and gives one final answer. A team is also useful for a design question with several points
# of view, where one teammate's job is to argue against the others.
#
# Use one session or subagents when the steps have a fixed order, when the edits are in one file, or when
# there are many dependencies. If you do use a team:
#
# - **Write complete prompts.** Teammates load the project's CLAUDE.md, tool servers and skills. They do not
#   inherit the lead's conversation.
# - **Choose the size of each task.** A task needs one clear result. It should be small enough to check, but
#   large enough that the work takes longer than the coordination. A common recommendation is five or six
#   tasks for each teammate.
# - **Give permission for common, safe actions before you start.** Otherwise the teammates often have to ask
#   the lead for permission.
# - **Monitor the team.** You can send a message to any teammate. If a teammate does the wrong work and nobody
#   notices, you still pay for it. If a task makes no progress, check whether it was finished but not marked
#   as done.
# - **Stop the teammates before you delete the team's files.** `run_team` returns only when every thread has
#   ended.
#
# > **In Claude Code, on 2 January 2027.** This note comes from the documentation. The course has not tested
# > it.
# >
# > Agent teams are experimental, and need an interactive session. When they were introduced, you enabled them
# > with `CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS=1`, in the shell or under `env` in `settings.json`. You ask for
# > a team in ordinary words, and you can choose each teammate's model. Your two hooks are called
# > `TaskCompleted` and `TeammateIdle`.
# >
# > Teammates share one terminal. With tmux or iTerm2, each can have its own part of the window. A git
# > worktree gives a teammate its own copy of the files. Messages work without a git repository.
# >
# > Earlier guides list several limits. A session has only one team, and its lead cannot change. A teammate
# > cannot start its own team. Teammates start with the lead's permissions, and are not restored when you
# > resume a session. A task's status can be updated late, which delays the tasks that depend on it.
# >
# > Since those guides were written, the keyboard shortcuts, the clean-up and the plan approval have changed.
# > The lead's "delegate mode" seems to have been removed. Learn the ideas here, and read the current
# > documentation for the details.
#
# **In the exam, an agent team is the wrong answer.** Task 1.2 tests hub-and-spoke, where every message goes
# through the coordinator. You have just seen why. The coordinator cannot log direct messages, handle their
# errors or control what they contain. Your four functions restored only part of that control.
#
# ## Exam practice

# %% tags=["demo"]
ask("15_agent_teams")

# %% [markdown]
# ## Recap
#
# - Teammates claim tasks from a shared list and send direct messages. A team is good for independent tasks
#   that benefit from discussion.
# - A team needs rules in code: a lock for claiming tasks, one owner for each file, and hooks that block with
#   exit code 2.
# - In the exam, choose hub-and-spoke, where all communication goes through the coordinator.
#
# Next, [Shipping](16_shipping.ipynb): prepare your coordinator for real users.
