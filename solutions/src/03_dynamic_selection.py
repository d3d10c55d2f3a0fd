# %% [markdown]
# # Dynamic selection: call only who you need
#
# *About 25 minutes. No API key needed.*
#
# You have four subagents, and the simplest coordinator sends every query through all of them. Now an
# analyst at the bank asks for a single number. Run these two cells to see what that number takes.

# %% tags=["reference"]
from typing import Literal

from pydantic import BaseModel

from hubspoke import NotStarted, carry_over, check, connect, hint, reveal
from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, ask, compare_runs, explore
from hubspoke.lab import show_table, show_text, show_trace, trace_of

HUB_PROMPT = carry_over("HUB_PROMPT")
spawn = carry_over("spawn")

AGENTS = ["web_search", "document_analysis", "synthesis", "report"]
LOOKUPS = [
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
# The answer is right, so no test of the output would complain. But call 1 already had it. Open the later
# calls: three more subagents add nothing to that one fact, and each has to wait for the one before.
# (Document analysis takes two calls, because it uses a tool.)
#
# Needless stages can lower quality as well as waste time and money. Each one rewrites the reply before it,
# so it can drop a detail, blur a figure or bury the answer in padding. Call 1 gives its source's date, which
# matters for a *current* rate. See whether that date reaches the answer.
#
# ## The tempting fix: a cache
#
# A colleague wants to keep the pipeline and cache what the unneeded subagents return. A cache needs a key.
# Try both candidates on three different lookups: the subagent with its brief, and the subagent alone.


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
keys = {"Keyed by subagent and brief": lambda agent, brief: (agent, brief)}
keys["Keyed by subagent alone"] = lambda agent, brief: agent

for title, key in keys.items():
    remembering, rows = cached_spawn(key), []
    for query in LOOKUPS:
        client = connect()
        answer = full_pipeline(query, client, remembering)
        rows.append({"query": query, "calls": len(trace_of(client)), "answer": answer.split("\n")[0]})
    show_table(rows, title)

# %% [markdown]
# With the brief in the key, every new question misses the cache and runs all four subagents. Without it, the
# calls fall to one, and whoever asks about the tidal array is told the interest rate.
#
# A cache can only save work that is repeated. This work should never have been started, and only the hub
# can decide that.
#
# ## Exercise 1: choose the subagents
#
# *Medium, 7 minutes.* Write `select_agents(query, client)`. It returns the names, from `AGENTS`, of the
# subagents that the query needs, and starts none of them.
#
# | The query | It needs |
# |---|---|
# | A thank-you or a greeting | Nobody: `[]` |
# | One fact | `["web_search"]` |
# | A broad topic | `"web_search"` and `"synthesis"`, and the others if you like |
#
# A short question can be broad, and a long one can ask for one fact, so let a model decide. Call
# `client.messages.parse` with `HUB_PROMPT` and `output_format=Selection`. This is the hub's decision, but a
# small one that every query pays for, so use the cheaper `SPOKE_MODEL`.


# %% exercise="select_agents"
class Selection(BaseModel):
    agents: list[Literal["web_search", "document_analysis", "synthesis", "report"]]


def select_agents(query: str, client) -> list[str]:
    ### BEGIN SOLUTION
    prompt = f"Query: {query}\nWhich subagents does this query need? Choose as few as will do, or none."
    reply = client.messages.parse(
        model=SPOKE_MODEL,
        max_tokens=2000,
        system=HUB_PROMPT,
        messages=[{"role": "user", "content": prompt}],
        output_format=Selection,
    )
    return reply.parsed_output.agents
    ### END SOLUTION


# %% check="select-by-need"
check(select_agents, "select-by-need")

# %% check="select-nobody"
check(select_agents, "select-nobody")

# %% [markdown]
# If you are stuck, run `hint("select_agents")` up to three times, then `reveal("select_agents")`.
#
# ## Exercise 2: run only those
#
# *Medium, 7 minutes.* Write `run_selected(query, agents, client)`. It runs each subagent in `agents` once, in
# the order given, and returns the last one's reply. Every brief holds the query, and each brief after the
# first also holds the reply before it, as in `full_pipeline`.
#
# If `agents` is empty, the hub replies for itself: one `client.messages.create` call with `HUB_PROMPT`.


# %% exercise="run_selected"
def run_selected(query: str, agents: list[str], client) -> str:
    ### BEGIN SOLUTION
    if not agents:
        messages = [{"role": "user", "content": query}]
        reply = client.messages.create(model=HUB_MODEL, max_tokens=2000, system=HUB_PROMPT, messages=messages)
        return "".join(block.text for block in reply.content if block.type == "text")
    brief = f"Query: {query}"
    for agent in agents:
        answer = spawn(agent, brief, client)
        brief = f"Query: {query}\nFindings: {answer}"
    return answer
    ### END SOLUTION


# %% check="run-selected"
check(run_selected, "run-selected")

# %% [markdown]
# ## See it work
#
# Here are the three lookups again. Selection has a price of its own: one routing call for each query.
# Compare the four runs, then move the slider.


# %% tags=["demo"]
def race(times_each_is_asked=1):
    runs = {label: connect() for label in ["Full", "Full, cached", "Selected", "Selected, cached"]}
    remembering, choices = cached_spawn(lambda agent, brief: (agent, brief)), {}
    for query in LOOKUPS * times_each_is_asked:
        full_pipeline(query, runs["Full"])
        full_pipeline(query, runs["Full, cached"], remembering)
        run_selected(query, select_agents(query, runs["Selected"]), runs["Selected"])
        if query not in choices:  # here the cache holds the hub's choice
            choices[query] = select_agents(query, runs["Selected, cached"])
        run_selected(query, choices[query], runs["Selected, cached"])
    compare_runs(runs)


explore("If questions repeat, does the cache make selection needless?", race, times_each_is_asked=(1, 5))

# %% [markdown]
# On new questions the cache saves nothing, while selection needs less than half the calls and tokens, and
# answers sooner. Only after many repeats does the cached pipeline catch up, and if you cache the hub's choice
# too, selection is ahead again. A pipeline runs its needless subagents for every new question, cached or not.
#
# The cost hardly moves here, because the fee for the one search is nearly all of it. It would move more with
# longer findings or a dearer model. Routing has to stay cheaper than the work that it avoids: with
# `HUB_MODEL` in `select_agents`, these lookups cost more than the full pipeline.
#
# ## Exercise 3: scale the effort
#
# *Medium, 6 minutes.* "Who" is half of the decision, and "how many" is the other half. Write
# `count_searchers(query, client)`, which returns how many search subagents to start:
#
# | Nothing to look up | One fact | A comparison of a few things | A broad topic |
# |---|---|---|---|
# | 0 | 1 | 2 to 4 | 5 to 8 |
#
# Have the model name the kind of query, and keep the numbers in your code. Then no reply can start fifty
# searchers.


# %% exercise="count_searchers"
def count_searchers(query: str, client) -> int:
    ### BEGIN SOLUTION
    class Effort(BaseModel):
        kind: Literal["none", "lookup", "comparison", "broad"]

    prompt = f"Query: {query}\nClassify this query by how much research it needs."
    reply = client.messages.parse(
        model=SPOKE_MODEL,
        max_tokens=2000,
        system=HUB_PROMPT,
        messages=[{"role": "user", "content": prompt}],
        output_format=Effort,
    )
    return {"none": 0, "lookup": 1, "comparison": 2, "broad": 6}[reply.parsed_output.kind]
    ### END SOLUTION


# %% check="effort-scales"
check(count_searchers, "effort-scales")

# %% tags=["demo"]
queries = ["Thanks, that is all I needed.", LOOKUPS[0], "Compare solar power and wind power."]
queries.append("Why do customers close their bank accounts?")
show_table(
    {
        "query": query,
        "subagents": select_agents(query, connect()) or "nobody",
        "searchers": count_searchers(query, connect()),
    }
    for query in queries
)

# %% [markdown]
# The last query still gets a full team. Selection fits the effort to the query, in both directions.
#
# ## Exam practice

# %% tags=["demo"]
ask("03_dynamic_selection")

# %% [markdown]
# Next, a broad topic gets several searchers, and you have to keep them apart:
# [partitioning](04_partitioning.ipynb).
