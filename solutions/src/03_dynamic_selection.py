# %% [markdown]
# # Dynamic selection
#
# *About 45 minutes. No API key needed.*
#
# After this lesson you will be able to:
#
# - explain why a query should not always go through every subagent
# - explain why a cache does not solve that problem
# - select the subagents that a query needs, and how many
#
# The simplest coordinator sends every query through all four subagents, one after another. This is called
# the **full pipeline**. Now someone at the bank asks for one number. Run these two cells to see how many
# calls the full pipeline makes.

# %% tags=["reference"]
from typing import Literal

from pydantic import BaseModel

from hubspoke import NotStarted, carry_over, check, connect, hint, reveal, try_capstone_checks
from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, Plan, new_agent, report_of, run_agent, sections_of
from hubspoke.lab import ask, compare_runs, explore, show_table, show_text, show_trace, trace_of

HUB_PROMPT = carry_over("HUB_PROMPT")
spawn = carry_over("spawn")

AGENTS = ["web_search", "document_analysis", "synthesis", "report"]
LOOKUPS = [  # a lookup is a question that asks for one fact
    "What is the central bank's current interest rate?",
    "When was Fennowick Bank founded?",
    "What is the capacity of the Skerrow Sound tidal array?",
]


def full_pipeline(query: str, client, spawn=spawn) -> str:
    found = spawn("web_search", f"Query: {query}", client)
    analysed = spawn("document_analysis", f"Query: {query}\nFindings: {found}", client)
    draft = spawn("synthesis", f"Query: {query}\nFindings: {analysed}", client)
    return spawn("report", f"Query: {query}\nFindings: {draft}", client)


# %% tags=["demo"]
client = connect()
show_text(full_pipeline(LOOKUPS[0], client), "The answer")
show_trace(client, open=1)

# %% [markdown]
# The answer is right, so a test of the output would pass. But call 1 already had the answer. Open the later
# calls. Three more subagents add nothing, and each must wait for the subagent before it. (Document analysis
# makes two calls, because it uses a tool.)
#
# Unnecessary subagents waste time and money, and they can also lower quality. Each subagent rewrites the
# previous reply, so it can lose a detail or change a number. Call 1 gives the date of its source, which
# matters for a *current* rate. Is that date in the final answer?
#
# ## Does a cache help?
#
# A colleague suggests keeping the pipeline, and caching the replies of the unnecessary subagents. A cache
# stores each reply under a key. The next cells try two keys on three different **lookups**, which are
# questions that ask for one fact. The first key is the subagent's name with its prompt (`brief`). The second
# key is the name alone.


# %% tags=["reference"]
def cached_spawn(key):
    """A `spawn` that remembers replies under `key(agent, brief)`. Web search always runs."""
    cache = {}

    def remembering(agent: str, brief: str, client) -> str:
        if agent == "web_search" or key(agent, brief) not in cache:
            cache[key(agent, brief)] = spawn(agent, brief, client)
        return cache[key(agent, brief)]

    return remembering


# %% tags=["demo"]
keys = {"The key is the subagent and its prompt": lambda agent, brief: (agent, brief)}
keys["The key is the subagent alone"] = lambda agent, brief: agent

for title, key in keys.items():
    remembering, rows = cached_spawn(key), []
    for query in LOOKUPS:
        client = connect()
        answer = full_pipeline(query, client, remembering)
        rows.append({"query": query, "calls": len(trace_of(client)), "answer": answer.split("\n")[0]})
    show_table(rows, title)

# %% [markdown]
# With the prompt in the key, a new question is never in the cache, so all four subagents still run. Without
# the prompt in the key, each later question needs only one call, but its answer is wrong. The question about
# the tidal array gets the interest rate as its answer.
#
# A cache saves only work that is repeated. The work of the three extra subagents was never needed. The
# solution is **dynamic selection**: the coordinator looks at each query, and invokes only the subagents that
# this query needs.
#
# ## Exercise 1: select the subagents
#
# *Medium, 7 minutes.* Write `select_agents(query, client)`. It returns a list of the subagents that the query
# needs, with names from `AGENTS`. It does not invoke them.
#
# | The query | It needs |
# |---|---|
# | A thank-you or a greeting | No subagent: `[]` |
# | One fact | `["web_search"]` |
# | A broad topic | `"web_search"` and `"synthesis"`. You may add the others |
#
# A short question can be broad, and a long question can ask for one fact. So let a model decide. Run an agent
# with `HUB_PROMPT` and `schema=Selection`. You pay for this call on every query, so it must use the cheaper
# `SPOKE_MODEL`, which is the default of `new_agent`.


# %% exercise="select_agents"
class Selection(BaseModel):
    agents: list[Literal["web_search", "document_analysis", "synthesis", "report"]]


def select_agents(query: str, client) -> list[str]:
    ### BEGIN SOLUTION
    prompt = f"Query: {query}\nWhich subagents does this query need? Choose as few as will do, or none."
    return run_agent(new_agent(HUB_PROMPT, prompt), client, schema=Selection).agents
    ### END SOLUTION


# %% check="select-by-need"
check(select_agents, "select-by-need")

# %% check="select-nobody"
check(select_agents, "select-nobody")

# %% [markdown]
# If you need help, run `hint("select_agents")` up to three times, and then `reveal("select_agents")`.
#
# ## Exercise 2: invoke only the selected subagents
#
# *Medium, 7 minutes.* Write `run_selected(query, agents, client)`. It invokes each subagent in `agents` once
# with `spawn`, in the order given, and returns the last reply. Every prompt contains the query. Every prompt
# after the first also contains the previous reply, as in `full_pipeline`.
#
# If `agents` is empty, the coordinator answers by itself, in one call with `HUB_PROMPT` and no tools.


# %% exercise="run_selected"
def run_selected(query: str, agents: list[str], client) -> str:
    ### BEGIN SOLUTION
    if not agents:
        return run_agent(new_agent(HUB_PROMPT, query, model=HUB_MODEL), client)
    brief = f"Query: {query}"
    for agent in agents:
        answer = spawn(agent, brief, client)
        brief = f"Query: {query}\nFindings: {answer}"
    return answer
    ### END SOLUTION


# %% check="run-selected"
check(run_selected, "run-selected")

# %% [markdown]
# Here are the three lookups again. Selection also has a cost: one extra call for each query. Compare the four
# runs, and then move the slider.


# %% tags=["demo"]
def compare(times_each_is_asked=1):
    runs = {label: connect() for label in ["Full", "Full, cached", "Selected", "Selected, cached"]}
    remembering, choices = cached_spawn(lambda agent, brief: (agent, brief)), {}
    for query in LOOKUPS * times_each_is_asked:
        full_pipeline(query, runs["Full"])
        full_pipeline(query, runs["Full, cached"], remembering)
        run_selected(query, select_agents(query, runs["Selected"]), runs["Selected"])
        if query not in choices:  # here the cache stores the coordinator's choice
            choices[query] = select_agents(query, runs["Selected, cached"])
        run_selected(query, choices[query], runs["Selected, cached"])
    compare_runs(runs)


explore("If questions are repeated, is a cache as good as selection?", compare, times_each_is_asked=(1, 5))

# %% [markdown]
# On new questions, the cache saves nothing. Selection needs less than half of the calls, and answers sooner.
# The cached pipeline is as good only after many repeats. If you also cache the coordinator's choice,
# selection is better again.
#
# The cost changes very little here, because most of it is the fee for the one search. The cost would change
# more with longer findings or a more expensive model. Selection must cost less than the work that it avoids.
# With `HUB_MODEL` in `select_agents`, these lookups would cost more than the full pipeline.
#
# ## Exercise 3: decide how many subagents
#
# *Medium, 6 minutes.* Write `count_searchers(query, client)`. It returns the number of search subagents to
# invoke:
#
# | Nothing to look up | One fact | A comparison of a few things | A broad topic |
# |---|---|---|---|
# | 0 | 1 | 2 to 4 | 5 to 8 |
#
# Ask the model which kind of query it is, and keep the numbers in your code. Then a wrong reply from the
# model cannot invoke too many subagents.


# %% exercise="count_searchers"
def count_searchers(query: str, client) -> int:
    ### BEGIN SOLUTION
    class Effort(BaseModel):
        kind: Literal["none", "lookup", "comparison", "broad"]

    prompt = f"Query: {query}\nClassify this query by how much research it needs."
    effort = run_agent(new_agent(HUB_PROMPT, prompt), client, schema=Effort)
    return {"none": 0, "lookup": 1, "comparison": 2, "broad": 6}[effort.kind]
    ### END SOLUTION


# %% check="effort-scales"
check(count_searchers, "effort-scales")

# %% tags=["demo"]
queries = ["Thanks, that is all I needed.", LOOKUPS[0], "Compare solar power and wind power."]
queries.append("Why do customers close their bank accounts?")
show_table(
    {
        "query": query,
        "subagents": select_agents(query, connect()) or "none",
        "search subagents": count_searchers(query, connect()),
    }
    for query in queries
)

# %% [markdown]
# The last query is broad, so it still gets several subagents.
#
# ## Your coordinator so far
#
# A lookup now goes to one search subagent. Your coordinator should still pass at least 4 of the capstone's
# checks. The check on selection also requires that a broad topic is researched completely. So that check may
# not pass until the next lesson.


# %% tags=["demo"]
gather, write_up = carry_over("gather"), carry_over("write_up")


def coordinator_so_far(topic, client):
    if select_agents(topic, client) == ["web_search"]:  # new in this lesson
        return report_of(topic, sections_of("", {topic: gather(topic, topic, client)}), coverage={})
    planner = new_agent(HUB_PROMPT, f"Divide this topic into subtopics: {topic}", model=HUB_MODEL)
    subtopics = run_agent(planner, client, schema=Plan).subtopics
    findings = {subtopic: gather(topic, subtopic, client) for subtopic in subtopics}
    return report_of(topic, sections_of(write_up(topic, findings, client), findings), coverage={})


try_capstone_checks(coordinator_so_far)

# %% [markdown]
# ## Exam practice

# %% tags=["demo"]
ask("03_dynamic_selection")

# %% [markdown]
# ## Recap
#
# - With dynamic selection, the coordinator invokes only the subagents that a query needs.
# - A cache does not fix a full pipeline, because every new question still goes through every subagent.
# - Let the model classify the query, and keep the limit on the number of subagents in your code.
#
# Next, [Partitioning](04_partitioning.ipynb): how to divide a broad topic among several subagents.
