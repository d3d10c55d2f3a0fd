# %% [markdown]
# # Topologies: does another agent pay?
#
# *About 30 minutes. No API key needed.*
#
# A *topology* is the shape in which agents hand work to each other. You have built one, the star. Here it
# runs beside two others and beside the one that people forget to try: a single agent.
#
# The offline model illustrates how each shape behaves. Its tokens, prices and times are simulated, and are no
# evidence of how Claude would do.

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
# Every shape is made of the same part: a role, one brief and one call.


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
    """The brief for an agent that starts a task, or that builds on another's findings."""
    if findings:
        return f"Task: {task}\n<findings>\n{findings}\n</findings>"
    return f"Research this in its full breadth: {task}"


# %% [markdown]
# ## Four shapes, two tasks
#
# | Shape | How work moves | It suits | Its weak point |
# |---|---|---|---|
# | Single agent | One conversation does it all | Most tasks | One thing at a time |
# | Pipeline | Each stage feeds the next | Ordered steps, each in a clean context | A blocked stage |
# | Parallel | Fixed slices run at once, then merge | Slices that share nothing | Shared state |
# | Star | A hub plans and delegates | Work whose parts are not known yet | The plan, and its overhead |
#
# In a star, "the hub only plans and delegates" is a convention. It holds by force only if you withhold the
# tools.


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
# Before you run the next cell, guess which shape wins on the plain question. Then switch to the broad topic.


# %% tags=["demo"]
def race(task=LOOKUP):
    shapes = {"single": single, "pipeline": pipeline, "parallel": parallel, "star": star}
    clients = {name: connect() for name in shapes}
    rows = [{"shape": name} | scorecard(shapes[name](task, c), c) for name, c in clients.items()]
    show_table(rows, title="Distinct facts in the answer, and what they took (simulated)")
    show_timeline(clients)


explore("What do the extra agents buy?", race, task=[LOOKUP, TOPIC])

# %% [markdown]
# On the question, the single agent wins: all four find the one fact, and nobody finds it sooner or for less.
# On the broad topic all four again find the same facts. The star and the parallel pair buy time, and pay in
# tokens. The pipeline buys neither, since this task does not need its stages.
#
# Others have measured real models, and their results point both ways:
#
# - Anthropic, in "How we built our multi-agent research system": their system did 90.2% better than one agent
#   on their own evaluation. Agents used about 4 times the tokens of a chat, and multi-agent systems about 15
#   times.
# - arXiv 2512.08296 (v3): a hub's average score (0.463) was no better than a single agent's (0.466). Errors
#   were amplified 17.2 times among independent agents, and 4.4 times under a hub.
# - arXiv 2503.13657 (v3): such systems fail in 14 ways. Of the failures, 44% lay in design, 32% in
#   misalignment between agents and 24% in verification.
#
# So no size of repository or context tells you when to add agents. Add them when the work splits into
# independent scopes, each result can be verified alone, and the gain outweighs the coordination. And settle
# five things first: a **budget**, a **stop condition**, the **state to recover from**, the one **owner of the
# synthesis**, and whether the result needs an **independent reviewer**.
#
# ## A blocked stage
#
# The analyst is overloaded. You run the pipeline, and when it fails you run it again.

# %% tags=["demo"]
client = connect(Scenario(faults=[Fault("overloaded", job="analyse", attempts=3)]))
for run in (1, 2):
    try:
        pipeline(TOPIC, client)
        print(f"Run {run} finished.")
    except anthropic.APIError as error:
        print(f"Run {run} was blocked: {type(error).__name__}")
show_trace(client)

# %% [markdown]
# The first run never reached the writer, and it threw away a finished search. Calls 1 and 5 are the same
# search, paid for twice.
#
# ### Exercise 1: a pipeline that can be resumed
#
# *Medium, 8 minutes.* Run `stages`, a list of `Role`s, in order. Brief each with `hand_over(task, text)`,
# where `text` is the output of the stage just before it. Return the last stage's output: that stage owns the
# synthesis.
#
# - **Recovery state.** Put each output in `saved[role.name]`, and skip a stage that is already there.
# - **Budget.** Start no further stage once this run has used `budget` tokens or more.
# - **Stop condition.** Return `None` if the budget stops you, or if a stage raises `anthropic.APIError`.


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
# The same outage again. You should see one search, not two.

# %% tags=["demo"]
client, saved = connect(Scenario(faults=[Fault("overloaded", job="analyse", attempts=3)])), {}
for run in (1, 2):
    report = run_stages(TOPIC, [SEARCHER, ANALYST, WRITER], saved, 20_000, client)
    print(f"Run {run} {'finished' if report else 'was blocked'}. Saved: {', '.join(saved)}")
show_trace(client)

# %% [markdown]
# ## Shared state
#
# Three agents work at once. Each reads a file, researches its subtopic, and writes the file back with its own
# section added. Two of them use the same file.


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
# Three calls succeeded, and two sections survive. The timeline shows why: both writers of `pricing.md` read
# it before either had written, so the later one erased the earlier. Nothing raised an error.
#
# ### Exercise 2: run together only what shares nothing
#
# *Medium, 7 minutes.* Two jobs *clash* if one writes a file that the other reads or writes. Return a list of
# waves, each a list of job names. Put each job in the earliest wave that comes after every earlier job that
# it clashes with.


# %% tags=["reference"]
class Job(NamedTuple):
    name: str
    reads: set[str]
    writes: set[str]


# %% exercise="waves"
def waves(jobs: list[Job]) -> list[list[str]]:
    ### BEGIN SOLUTION
    def clash(a: Job, b: Job) -> bool:
        return bool(a.writes & (b.reads | b.writes) or b.writes & a.reads)

    wave_of: dict[str, int] = {}
    for place, job in enumerate(jobs):
        wave_of[job.name] = max(
            (wave_of[other.name] + 1 for other in jobs[:place] if clash(job, other)), default=0
        )
    return [[name for name in wave_of if wave_of[name] == wave] for wave in sorted(set(wave_of.values()))]
    ### END SOLUTION


# %% check="waves-safe"
check(waves, "waves-safe")

# %% check="waves-parallel"
check(waves, "waves-parallel")

# %% [markdown]
# All three sections should now survive, in two waves. If every job needed a wave of its own you would have a
# pipeline, and one agent could do the work.

# %% tags=["demo"]
run_in_waves(waves([Job(subtopic, {path}, {path}) for subtopic, path in FILE_OF.items()]))

# %% [markdown]
# ## Marking your own work
#
# This author follows a plan of two subtopics, and is then asked whether it has finished.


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
# Nothing is missing, because the draft was judged against the plan that produced it. When a result matters,
# or its author cannot credibly verify it, get a reviewer who shares none of the author's assumptions.
#
# ### Exercise 3: an independent reviewer
#
# *Easy, 5 minutes.* `conversation` is the author's list of messages, and the last one's `content` is the
# draft. Send a fresh reviewer the topic and the draft, and nothing else of the author's. Return the names of
# the areas of the topic that the draft leaves out.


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
# You should see five areas that the author never thought of.

# %% tags=["demo"]
client = connect()
second_opinion(TOPIC, drafted(client), client)

# %% [markdown]
# ## A trial decides
#
# Start with the smallest team, add one agent at a time, and record each run of the same work. Here the plan
# is dealt out among the agents. An area with two sources is an *accepted* task. A fact that is reported twice
# is a *conflict*, and we assume that it takes a person six seconds to clear up.


# %%
def trial(agents, own_slices=True):
    client = connect()
    plan = divide(TOPIC, client)
    slices = [plan[n::agents] if own_slices else plan for n in range(agents)]
    briefs = [f"Research goal: {TOPIC}\nYour subtopics: {', '.join(own)}" for own in slices]
    return record_trial(search_all(briefs, client), client)


# %% tags=["demo"]
show_table([asdict(trial(agents)) for agents in range(1, 6)], title="Five trials (simulated)")

# %% [markdown]
# The time stops falling at three agents. The plan has six areas, so with four agents or five, somebody still
# has two.
#
# ### Exercise 4: when to stop adding
#
# *Easy, 5 minutes.* A trial's cost is its `dollars`, plus its `minutes` and `rework_minutes` at `rate`
# dollars a minute. What counts is the cost **for each accepted task**, which is infinite if none was
# accepted.
#
# `trials` goes from the smallest team to the largest. Move on to the next only if it cuts that figure by more
# than 10% and has no more `conflicts`. Return the `agents` of the trial where you stop.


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
# Set the rate to zero, as for a job that runs overnight. Then put it back, and take away the agents' own
# slices.


# %% tags=["demo"]
def decide(rate=0.5, own_slices=True):
    trials = [trial(agents, own_slices) for agents in range(1, 6)]
    size, sizes = team_size(trials, rate), [t.agents for t in trials]
    cents = [100 * (t.dollars + (t.minutes + t.rework_minutes) * rate) / t.accepted for t in trials]
    alt = f"Cents for each accepted task, from one agent to five: {', '.join(f'{c:.1f}' for c in cents)}."
    title = f"Your rule stops at a team of {size}"
    with figure(title, x="Agents", y="Cents per accepted task (simulated)", alt=alt) as axes:
        axes.bar(sizes, cents, label="tried")
        axes.bar([size], [cents[size - 1]], label="chosen")


explore("What is a minute of your time worth, in dollars?", decide, rate=(0.0, 2.0, 0.1), own_slices=True)

# %% [markdown]
# One limit is not in the record: take on no more work than you can verify. Ten agents that outrun their
# reviewer give you a queue of unchecked results.
#
# ## Exam practice

# %% tags=["demo"]
ask("14_topologies")

# %% [markdown]
# Next, [agent teams](15_agent_teams.ipynb): agents that pick their own work and talk to each other.
