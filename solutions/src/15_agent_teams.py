# %% [markdown]
# # Agent teams: peers and a task list
#
# *About 30 minutes. No API key needed.*
#
# A subagent is handed one job and answers its parent. A *teammate* is a session of its own. It takes work
# from a shared **task list**, and writes to anyone through a **mailbox**. A **lead** sets the tasks and
# combines the results.
#
# That gives up the hub's control, and you will write the rules that replace it. The teammates here are real
# threads, at work on a scratch copy of a made-up repository. The offline model illustrates how teams behave,
# and is no evidence of how Claude would do.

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
# Start a team on work that only reads. Each teammate loops: claim a task, do it, claim another. It is sent
# its task's brief and its mail, and none of the lead's conversation. A task's `tell` says who is to get the
# result.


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
print(f"One agent finds {len(LARDER.flaws_in(review))} of the {len(LARDER.flaws)} planted flaws.")
print(f"The team finds {len(LARDER.flaws_in(team.inbox('lead')))}.")
compare_runs({"one agent": alone, "team of three": together})

# %% [markdown]
# The team finds more, for several times the tokens, since each teammate reads everything. That one reviewer
# favours its first lens is a rule of this simulation: measure it on your own work.
#
# ## Two claims on one task
#
# `careless_claim` worked by luck. `races` takes the luck away: it stops one teammate at each step of its
# claim in turn, and lets a second one run. A line that writes counts as several steps.

# %% tags=["demo"]
show_table(
    [{"first is stopped before": r.stopped_before, "task goes to": r.winners} for r in races(careless_claim)]
)

# %% [markdown]
# Between looking and writing there is a moment when the task still seems open. Both teammates then do it, and
# you pay twice. The function also ignores `task.needs`, the ids of the tasks that must be finished first.
#
# ### Exercise 1: claim safely
#
# *Medium, 6 minutes.* `board.tasks` maps ids to tasks, whose `status` is `"open"`, `"claimed"` or `"done"`.
# Take a task that is open, is `assigned_to` this teammate or to `None`, and whose `needs` are all done. Set
# its `status` and `owner`, and return it. Return `None` if there is none. `with board.lock:` lets in one
# thread at a time.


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
# ## A feature across three layers
#
# Now the team writes code: gift notes, in the back end, the front end and the tests. The back end is to
# message the front end when it is ready, and the tests need both. These teammates are eager to help beyond
# their brief.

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
# All three started at once, so the front end never got its message in time. And all three edited `order.py`.
# Agents that share a file can undo each other's work, as in the last lesson.
#
# ### Exercise 2: one owner for each file
#
# *Medium, 6 minutes.* The team asks `may_edit` before every write. `owners` maps folders or single files to
# teammates, and its entries do not overlap. Allow the write only if both of these hold:
#
# - The path is, or lies inside, an entry of this teammate's. Mind `web/../services/x.py` and `website/x.js`.
# - The teammate is in `approved`. Until the lead approves its plan, a teammate may only read.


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
# The lead owns no files, so your rule stops it too. It is better still not to offer it the tools. A lead that
# can edit tends to start on the work itself, as its first move here shows.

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
# ## Done, or only said to be
#
# For risky work the lead reviews each plan against criteria that you give it. A rejected plan goes back with
# feedback, to be revised. This lead has been told that `order.py` is frozen, so the back end never gets to
# write.


# %%
def no_changes_to_orders(plan):
    return (2, "Leave order.py as it is.") if "order.py" in plan else (0, "")


def only_if_approved(teammate, path, owners, approved):
    return teammate in approved


# %% tags=["demo"]
build_feature(Rules(careless_claim, OWNERS, only_if_approved, review_plan=no_changes_to_orders), FEATURE[:1])

# %% [markdown]
# The back end changed nothing, and the board says that its task is done. A teammate's word is not enough.
#
# A *hook* is your own code, run at a fixed moment whatever the model thinks. It answers with an exit code and
# feedback. **Code 2 blocks**, and the feedback goes to the teammate. Code 0 allows. Any other code, even 1,
# only means that the hook itself went wrong, and blocks nothing.
#
# ### Exercise 3: the completion gate
#
# *Easy, 5 minutes.* Return `(2, feedback)` if any of `task.files` is not in `workspace.changed`, or if
# `workspace.failing_tests()` lists any. The feedback names the file or the test. Otherwise return `(0, "")`.
# A task with no `files` only reads, and passes even while tests fail.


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
# Here are your three rules together. Each teammate should wait its turn and edit one file. Freeze `order.py`,
# and the first task should stay unfinished and hold back the other two. Then switch the gate off.


# %% tags=["demo"]
def with_your_rules(orders_frozen=False, completion_gate=True):
    rules = Rules(claim, OWNERS, may_edit, review_plan=no_changes_to_orders if orders_frozen else None)
    build_feature(replace(rules, on_task_completed=on_task_completed) if completion_gate else rules)


explore("When can you believe the board?", with_your_rules, orders_frozen=False, completion_gate=True)

# %% [markdown]
# With `order.py` frozen and no gate, the board shows three tasks done, and not one file has changed.
#
# Look at the timeline too. Once the dependencies are respected, nobody works at the same time as anyone else.
# This feature is a pipeline, and one agent would have done it without the coordination.
#
# ## Competing hypotheses
#
# Some customers are charged twice. One agent tends to settle on the first plausible cause. So each teammate
# tests one theory, and sends its evidence to a rival who can challenge it. The lead then sums up its own
# mail.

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
# The single agent is wrong. The team found the cause, but the lead never heard of it, and could only guess.
# The result exists only in messages between teammates. Under a hub that cannot happen.
#
# ### Exercise 4: the idle gate
#
# *Medium, 6 minutes.* This hook runs when a teammate is about to stop. Look at each task whose `owner` it is.
# Return `(2, feedback)` if the task is not done, or if `mail` holds no message whose `sender` is this
# teammate, whose `to` is `"lead"` and whose `task` is that task's `id`. The feedback names the task's id and
# says what to do, such as to send the result to the lead. Otherwise return `(0, "")`.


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
# The lead should now rule out two theories, and confirm the retried payment.

# %% tags=["demo"]
debate(Rules(careless_claim, on_idle=on_idle))

# %% [markdown]
# ## When a team is worth it
#
# | | Subagents | A team |
# |---|---|---|
# | Results go | To the parent | To whoever is messaged |
# | Work is given out by | The parent | A shared task list |
# | Cost | Lower: only a summary enters the parent's context | Higher: each teammate is a whole session |
# | Suits | Focused jobs, where only the result matters | Independent work that gains from discussion |
#
# A team is still a star at heart: the lead divides the work, unblocks it and gives one answer. It also suits
# a design question seen from several sides, with one teammate as devil's advocate. For steps in sequence,
# edits to one file or many dependencies, use one session or subagents. If you do run a team:
#
# - **Brief it fully.** Teammates load the project's instructions, servers and skills, but not the lead's
#   history.
# - **Size the tasks.** Each needs one clear deliverable: enough to repay the coordination, and little enough
#   to check. Five or six for each teammate is a common rule of thumb.
# - **Approve routine operations beforehand,** or every teammate's permission requests pile up at the lead.
# - **Watch and steer.** You can write to any teammate directly. An unwatched wrong turn is paid for in full.
#   If a task seems stuck, see whether it was finished and never marked.
# - **Shut the teammates down before you clean up.** `run_team` returns only when every thread has ended.
#
# > **In Claude Code, as of 2 January 2027** (as documented, and not run here). Teams are experimental and
# > need an interactive session. They were introduced behind `CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS=1`, set in
# > the shell or under `env` in `settings.json`. You ask for a team in plain words, and can name each
# > teammate's model. Your two gates are the `TaskCompleted` and `TeammateIdle` hooks. Teammates share one
# > terminal, or get a pane each under tmux or iTerm2. A git worktree gives one its own copy of the files;
# > messaging needs no repository.
# >
# > Earlier guides list these limits: one team to a session, a fixed lead, no teams within teams, teammates
# > that start with the lead's permissions and are not restored on resuming, and a status that can lag and
# > block its dependants. The key bindings, clean-up and plan approval have changed since those guides, and
# > their "delegate mode" for the lead seems to be gone. Rely on the ideas, and look the controls up.
#
# **In the exam, a team is the wrong answer.** Task 1.2 tests hub and spoke, where every message goes through
# the coordinator. You have just seen why: messages between peers escape its log, its error handling and its
# control of who knows what, and it took four rules to win part of that back.
#
# ## Exam practice

# %% tags=["demo"]
ask("15_agent_teams")

# %% [markdown]
# That is the last lesson. The course map in [the first one](00_start.ipynb) shows anything that you have left
# open.
