# %% [markdown]
# # Topologies: is another agent worth its cost?
#
# *About 60 minutes. No API key needed.*
#
# After this lesson you will be able to:
#
# - choose between one agent, a pipeline, parallel agents and hub-and-spoke
# - resume a failed pipeline, and get an independent review of a result
# - decide from measurements how many agents to use
#
# A **topology** is the way in which agents are connected and pass work to each other. You have built one
# topology: hub-and-spoke, also called a **star**. Here you compare it with two other topologies, and with a
# single agent.
#
# The offline model shows how each topology behaves. Its tokens, prices and times are simulated, so they do
# not tell you how well Claude would do.

# %% tags=["reference"]
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from typing import NamedTuple

import anthropic
from pydantic import BaseModel

from hubspoke import NotStarted, check, connect, hint, last_trace, reveal
from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Fault, Scenario
from hubspoke.lab import ask, explore, figure, show_table, show_text, show_timeline, show_trace
from hubspoke.lab.lessons.trial import Trial, record_trial, scorecard

LOOKUP = "What is the central bank's current interest rate?"
TOPIC = "why customers close their bank accounts"

# %% [markdown]
# This lesson has its own, simpler `run_agent`, which every topology uses. It makes one call with a role (a
# system prompt and tools) and a prompt. In the code, the prompt is called `brief`.


# %% tags=["reference"]
class Role(NamedTuple):
    name: str
    system: str
    tools: tuple = ()


SEARCHER = Role("search", "You are a web search agent. Give each finding with its source.", (WEB_SEARCH,))
ANALYST = Role("analysis", "You are an analyst. Keep the findings that bear on the task, with their sources.")
WRITER = Role("report", "You are a report writer. Write up the findings, with their sources.")


def run_agent(role: Role, brief: str, client: anthropic.Anthropic) -> tuple[str, int]:
    """The reply's text, and the tokens that the call used."""
    messages = [{"role": "user", "content": brief}]
    reply = client.messages.create(
        model=SPOKE_MODEL, max_tokens=8000, system=role.system, tools=role.tools, messages=messages
    )
    text = "".join(block.text for block in reply.content if block.type == "text")
    return text, reply.usage.input_tokens + reply.usage.output_tokens


def hand_over(task: str, findings: str = "") -> str:
    """The prompt for an agent that starts a task, or that continues from another agent's findings."""
    if findings:
        return f"Task: {task}\n<findings>\n{findings}\n</findings>"
    return f"Research this in its full breadth: {task}"


# %% [markdown]
# ## Four topologies, two tasks
#
# | Topology | How it works | Use it for | Its main weakness |
# |---|---|---|---|
# | Single agent | One conversation does all the work | Most tasks | It does one thing at a time |
# | **Pipeline** | Agents run in a fixed order. Each is a **stage**, and its output is the next stage's input | Steps that have an order, and that each need a small context | If one stage fails, the later stages cannot run |
# | **Parallel** | Agents do fixed parts at the same time. Their results are then merged | Parts that are independent | Agents that change the same data can overwrite each other's work |
# | Star | A coordinator decomposes the task and delegates the parts | Tasks whose parts are not known before the run | The decomposition costs time and tokens, and can be wrong |
#
# In this lesson's star, the coordinator only decomposes and delegates. To enforce this, do not give it the
# subagents' tools. (Lesson 12's orchestrator has those tools, so that it can do a very small task itself.)


# %%
def single(task, client):
    return run_agent(SEARCHER, hand_over(task), client)[0]


def pipeline(task, client):
    text = ""
    for role in (SEARCHER, ANALYST, WRITER):
        text, _ = run_agent(role, hand_over(task, text), client)
    return text


def search_all(briefs, client):
    with ThreadPoolExecutor(max_workers=8) as pool:
        return list(pool.map(lambda brief: run_agent(SEARCHER, brief, client)[0], briefs))


def parallel(task, client):
    briefs = [f"Research goal: {task}\nSearch {kind} only." for kind in ("news", "academic papers")]
    return "\n".join(search_all(briefs, client))


# %%
class Plan(BaseModel):
    subtopics: list[str]


def divide(task, client):
    messages = [
        {"role": "user", "content": f"Divide this into subtopics that cover its full breadth: {task}"}
    ]
    system = "You coordinate a research team."
    return client.messages.parse(
        model=HUB_MODEL, max_tokens=4000, system=system, messages=messages, output_format=Plan
    ).parsed_output.subtopics


def star(task, client):
    found = search_all([f"Research goal: {task}\nYour subtopic: {s}" for s in divide(task, client)], client)
    return run_agent(WRITER, hand_over(task, "\n".join(found)), client)[0]


# %% [markdown]
# The next cell runs all four topologies on a simple question. Before you run it, guess which is best. Then
# select the broad topic.


# %% tags=["demo"]
def race(task=LOOKUP):
    shapes = {"single": single, "pipeline": pipeline, "parallel": parallel, "star": star}
    clients = {name: connect() for name in shapes}
    rows = [{"topology": name} | scorecard(shapes[name](task, c), c) for name, c in clients.items()]
    show_table(rows, title="The number of different facts in each answer, and its cost (simulated)")
    show_timeline(clients)


explore("Do more agents find more facts, or finish sooner?", race, task=[LOOKUP, TOPIC])

# %% [markdown]
# For the simple question, the single agent is best. All four topologies find the one fact, and no other
# topology is faster or cheaper.
#
# For the broad topic, all four again find the same facts. The star and the parallel design finish sooner, but
# use more tokens. The pipeline is neither faster nor cheaper, because this task does not need separate
# stages.
#
# Other people have measured real models. Some results support using several agents, and some do not:
#
# - Anthropic, "How we built our multi-agent research system": their system scored 90.2% better than one agent
#   on their own evaluation. An agent used about 4 times as many tokens as a chat, and a multi-agent system
#   about 15 times as many.
# - arXiv 2512.08296 (v3): on average, a system with a coordinator (0.463) scored no better than a single
#   agent (0.466). Errors were multiplied by 17.2 among independent agents, and by 4.4 with a coordinator.
# - arXiv 2503.13657 (v3): multi-agent systems fail in 14 ways. Of the failures, 44% came from the design, 32%
#   from poor coordination between agents, and 24% from poor checking of results.
#
# So do not add agents only because a repository or a context is large. Add them when all of these are true:
#
# - The task can be divided into independent parts.
# - You can check the result of each part separately.
# - The benefit is larger than the cost of coordination.
#
# Before you add agents, decide five things:
#
# 1. The **budget**: how many tokens or how much money the run may use.
# 2. The **stop condition**: when the run ends.
# 3. The **recovery state**: what you save, so that a failed run can continue later.
# 4. The **owner of the synthesis**: the one agent that writes the final result.
# 5. Whether the result needs an **independent reviewer**: an agent that did not help to produce it.
#
# ## When a stage fails
#
# In the next cell, the API is overloaded during the analysis stage. The pipeline fails, and then it runs a
# second time.

# %% tags=["demo"]
client = connect(Scenario(faults=[Fault("overloaded", containing=ANALYST.system, attempts=3)]))
for run in (1, 2):
    try:
        pipeline(TOPIC, client)
        print(f"Run {run} finished.")
    except anthropic.APIError as error:
        print(f"Run {run} failed: {type(error).__name__}")
show_trace(client)

# %% [markdown]
# Calls 2 to 4 are the analysis request and the SDK's two automatic retries. The first run stopped before the
# report stage, and the result of its search was lost. Calls 1 and 5 are the same search, so you paid for it
# twice.
#
# ### Exercise 1: a pipeline that can be resumed
#
# *Medium, 8 minutes.* Write `run_stages`. Each item in the list `stages` is a `Role`. Run the stages in order
# with `run_agent`. The prompt for each stage is `hand_over(task, text)`, where `text` is the output of the
# previous stage. For the first stage, `text` is `""`. The last stage is the owner of the synthesis, so return
# its output.
#
# - **Recovery state.** Save each output in `saved[role.name]`. If a stage is already in `saved`, use its
#   saved output and do not run it again.
# - **Budget.** Do not start another stage if this run has already used `budget` tokens or more.
# - **Stop condition.** Return `None` if the budget stops the run, or if a stage raises `anthropic.APIError`.


# %% exercise="run_stages"
def run_stages(task: str, stages: list[Role], saved: dict, budget: int, client) -> str | None:
    ### BEGIN SOLUTION
    text, spent = "", 0
    for role in stages:
        if role.name not in saved:
            if spent >= budget:
                return None
            try:
                saved[role.name], tokens = run_agent(role, hand_over(task, text), client)
            except anthropic.APIError:
                return None
            spent += tokens
        text = saved[role.name]
    return text
    ### END SOLUTION


# %% check="stages-in-order"
check(run_stages, "stages-in-order")

# %% check="stages-resume"
check(run_stages, "stages-resume")

# %% check="stages-budget"
check(run_stages, "stages-budget")

# %% [markdown]
# Here is the same failure again, with your function. The trace should now show only one search.

# %% tags=["demo"]
client, saved = connect(Scenario(faults=[Fault("overloaded", containing=ANALYST.system, attempts=3)])), {}
for run in (1, 2):
    report = run_stages(TOPIC, [SEARCHER, ANALYST, WRITER], saved, 20_000, client)
    print(f"Run {run} {'finished' if report else 'failed'}. Saved: {', '.join(saved)}")
show_trace(client)

# %% [markdown]
# ## Shared state
#
# **Shared state** is data that several agents can read and change, such as a file. Below, three agents work
# in parallel. Each reads a file, researches its subtopic, and then writes the file again with one more
# section. Two of the agents use the same file.
#
# `run_in_waves` takes a list of waves. A **wave** is a group of jobs that run at the same time. The next wave
# starts when the previous wave has finished. Here, all three jobs are in one wave.


# %%
def add_section(files, path, subtopic, client):
    before = files.get(path, {})
    text, _ = run_agent(SEARCHER, f"Research goal: {TOPIC}\nYour subtopic: {subtopic}", client)
    files[path] = before | {subtopic: text}


def run_in_waves(schedule):
    files, client = {}, connect()
    for wave in schedule:
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda subtopic: add_section(files, FILE_OF[subtopic], subtopic, client), wave))
    show_table([{"file": path, "sections": list(files[path])} for path in sorted(files)])
    show_timeline({"agents": client})


FILE_OF = {"Fees": "pricing.md", "Interest rates": "pricing.md", "Mobile app": "service.md"}

# %% tags=["demo"]
run_in_waves([["Fees", "Interest rates", "Mobile app"]])

# %% [markdown]
# All three calls succeeded, but the files contain only two sections. The timeline shows why. Two agents read
# `pricing.md` before either of them had written to it. So the second write removed the first agent's section.
# No error was raised.
#
# To fix this, give each agent its own file, or put jobs that use the same file in different waves.
#
# ### Exercise 2 (optional): calculate the waves
#
# *Medium, 7 minutes.* This exercise practises Python, not orchestration. You can skip it: the rest of the
# lesson runs without it. It still counts for 3 points.
#
# Two jobs **conflict** if one of them writes a file that the other reads or writes. Write `waves(jobs)`. It
# returns a list of waves, and each wave is a list of job names. There are two rules:
#
# - If a job conflicts with a job that is earlier in `jobs`, it must be in a later wave than that job.
# - Each job goes in the first wave that the rule above allows.


# %% tags=["reference"]
class Job(NamedTuple):
    name: str
    reads: set[str]
    writes: set[str]


# %% exercise="waves"
def waves(jobs: list[Job]) -> list[list[str]]:
    ### BEGIN SOLUTION
    def conflict(a: Job, b: Job) -> bool:
        return bool(a.writes & (b.reads | b.writes) or b.writes & a.reads)

    wave_of: dict[str, int] = {}
    for place, job in enumerate(jobs):
        wave_of[job.name] = max(
            (wave_of[other.name] + 1 for other in jobs[:place] if conflict(job, other)), default=0
        )
    return [[name for name in wave_of if wave_of[name] == wave] for wave in sorted(set(wave_of.values()))]
    ### END SOLUTION


# %% check="waves-safe"
check(waves, "waves-safe")

# %% check="waves-parallel"
check(waves, "waves-parallel")

# %% [markdown]
# The next cell uses two waves, so that the two agents that write `pricing.md` do not run at the same time.
# Your `waves` function calculates a schedule like this one. All three sections are now saved.
#
# If every job needs its own wave, you have a pipeline, and one agent could do the work.

# %% tags=["demo"]
run_in_waves([["Fees", "Mobile app"], ["Interest rates"]])

# %% [markdown]
# ## When an agent reviews its own work
#
# Below, an agent writes a draft from a plan that has only two subtopics. We call this agent the author. Then
# we ask the author whether anything is missing.


# %% tags=["reference"]
class Review(BaseModel):
    missing: list[str]


# %%
def drafted(client):
    """An author's conversation, which ends in its draft."""
    brief = f"Research goal: {TOPIC}\nOur plan has two subtopics: fees and interest rates. Research both."
    draft, _ = run_agent(SEARCHER, brief, client)
    return [{"role": "user", "content": brief}, {"role": "assistant", "content": draft}]


# %% tags=["demo"]
client = connect()
question = {"role": "user", "content": "Review your draft. Did you cover the plan? List what is missing."}
client.messages.parse(
    model=HUB_MODEL, max_tokens=4000, messages=[*drafted(client), question], output_format=Review
).parsed_output

# %% [markdown]
# The author says that nothing is missing. It compared the draft with its own plan, so it could not notice
# what the plan left out. Use an independent reviewer when a result is important, or when the author cannot
# check it reliably. That reviewer must not receive the author's plan or assumptions.
#
# ### Exercise 3: an independent reviewer
#
# *Easy, 5 minutes.* Write `second_opinion`. `conversation` is the author's list of messages. The `content` of
# the last message is the draft.
#
# Start a new conversation for the reviewer. Send it the topic and the draft, but nothing else from the
# author's conversation. Return a list with the names of the areas of the topic that the draft does not cover.
# You can use `Review` as the output schema.


# %% exercise="second_opinion"
def second_opinion(topic: str, conversation: list[dict], client) -> list[str]:
    ### BEGIN SOLUTION
    prompt = (
        f"Topic: {topic}\n<draft>\n{conversation[-1]['content']}\n</draft>\n"
        "Which major areas of the topic does the draft leave out?"
    )
    return client.messages.parse(
        model=HUB_MODEL,
        max_tokens=4000,
        system="You are an independent reviewer.",
        messages=[{"role": "user", "content": prompt}],
        output_format=Review,
    ).parsed_output.missing
    ### END SOLUTION


# %% check="reviewer-independent"
check(second_opinion, "reviewer-independent")

# %% [markdown]
# You should see five areas that were not in the author's plan.

# %% tags=["demo"]
client = connect()
second_opinion(TOPIC, drafted(client), client)

# %% [markdown]
# ## Measure before you add an agent
#
# Start with one agent, and add one agent at a time. Run the same task with each number of agents, and record
# the results. One such run is a **trial**. Below, the subtopics are divided among the agents. Each trial
# records the time, the money and three more numbers:
#
# - `accepted`: the number of tasks with a good result. Here, these are the subtopics that have at least two
#   sources.
# - `conflicts`: how often the agents' results overlap. Here, each repeated fact is one conflict. This is not
#   the conflict between jobs in exercise 2.
# - `rework_minutes`: the time that a person needs to correct the results. We assume six seconds for each
#   conflict.


# %%
def trial(agents, partitioned=True):
    client = connect()
    plan = divide(TOPIC, client)
    parts = [plan[n::agents] if partitioned else plan for n in range(agents)]
    briefs = [f"Research goal: {TOPIC}" + "".join(f"\nYour subtopic: {s}" for s in own) for own in parts]
    return record_trial(search_all(briefs, client), client)


# %% tags=["demo"]
show_table([asdict(trial(agents)) for agents in range(1, 6)], title="Five trials (simulated)")

# %% [markdown]
# With more than three agents, the run does not become faster. There are six subtopics. So with four or five
# agents, at least one agent still has two subtopics.
#
# ### Exercise 4: when to stop adding agents
#
# *Easy, 5 minutes.* Write `team_size(trials, rate)`. The argument `rate` is the value of one minute, in
# dollars. The total cost of a trial is `dollars + (minutes + rework_minutes) * rate`. Divide this by
# `accepted` to get the **cost per accepted task**. If `accepted` is 0, that cost is infinite.
#
# `trials` is in order, from the smallest team to the largest. Start at the first trial. Move to the next
# trial only if both of these are true:
#
# - The next trial's cost per accepted task is more than 10% lower than the current trial's.
# - It does not have more `conflicts` than the current trial.
#
# Return the `agents` value of the trial where you stop.


# %% exercise="team_size"
def team_size(trials: list[Trial], rate: float) -> int:
    ### BEGIN SOLUTION
    def unit_cost(t: Trial) -> float:
        cost = t.dollars + (t.minutes + t.rework_minutes) * rate
        return cost / t.accepted if t.accepted else float("inf")

    best = trials[0]
    for larger in trials[1:]:
        if unit_cost(larger) >= 0.9 * unit_cost(best) or larger.conflicts > best.conflicts:
            break
        best = larger
    return best.agents
    ### END SOLUTION


# %% check="trial-decides"
check(team_size, "trial-decides")

# %% [markdown]
# The best number of agents depends on the value of your time. Set `rate` to 2, and then to zero. Zero
# describes a job that runs at night, when nobody is waiting for it. Then set `rate` to 0.5 again, and untick
# "partitioned", so that every agent researches every subtopic.


# %% tags=["demo"]
def decide(rate=0.5, partitioned=True):
    trials = [trial(agents, partitioned) for agents in range(1, 6)]
    size, sizes = team_size(trials, rate), [t.agents for t in trials]
    cents = [100 * (t.dollars + (t.minutes + t.rework_minutes) * rate) / t.accepted for t in trials]
    alt = f"Cents for each accepted task, from one agent to five: {', '.join(f'{c:.1f}' for c in cents)}."
    title = f"Your rule chooses a team of {size}"
    with figure(title, x="Agents", y="Cents per accepted task (simulated)", alt=alt) as axes:
        axes.bar(sizes, cents, label="tried")
        axes.bar([size], [cents[size - 1]], label="chosen")


explore("What is a minute of your time worth, in dollars?", decide, rate=(0.0, 2.0, 0.1), partitioned=True)

# %% [markdown]
# There is one more limit, which the trials do not measure. Use only as many agents as you can check. If ten
# agents produce results faster than you can review them, you get many results that nobody has checked.
#
# ## Exam practice

# %% tags=["demo"]
ask("14_topologies")

# %% [markdown]
# ## Recap
#
# - Start with one agent. Add agents only if the task has independent parts, and measurements show a benefit.
# - Save the output of each pipeline stage, and do not run agents in parallel if one writes a file that
#   another uses.
# - An independent reviewer receives the topic and the result, but not the author's plan.
#
# Next, [Agent teams](15_agent_teams.ipynb): agents that choose their own tasks and send messages to each
# other.
