# %% [markdown]
# # Hub and spoke
#
# *About 55 minutes. No API key needed.*
#
# After this lesson you will be able to:
#
# - give three reasons why every message should go through the coordinator
# - give each subagent one role and only the tools that it needs
# - pass a question between two subagents through the coordinator
#
# In the **hub-and-spoke** design, all communication goes through the coordinator. The coordinator is the hub,
# and the subagents are the spokes.
#
# A bank wants to know why customers close their accounts. Its coordinator has four subagents. Run this cell
# to see them. Someone has also added one direct link between two subagents.

# %% tags=["demo"]
from hubspoke.lab import show_network

spokes = [("hub", name) for name in ["web_search", "document_analysis", "report", "synthesis"]]
show_network([*spokes, ("synthesis", "web_search")])

# %% [markdown]
# The dashed arrow is the direct link. This lesson first explains what a subagent is, and then shows the
# problems that this link causes.
#
# ## What a subagent is
#
# A subagent is one conversation. It has a system prompt for its role, a prompt for its task, and some tools.
# To **invoke** a subagent is to start it by sending it a prompt. In the code, a subagent's prompt is often
# called `brief`.
#
# Lessons 1 to 9 use the same two functions for every agent. `new_agent` builds the request. `run_agent` sends
# it, and runs any tool that the model asks for. Read them now.

# %% tags=["reference"]
from typing import NamedTuple

import anthropic

from hubspoke import NotStarted, check, connect, hint, reveal, try_capstone_checks
from hubspoke.lab import DOCUMENTS_TOOL, HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Fault, Plan, Scenario
from hubspoke.lab import Section, new_agent, report_of, run_agent
from hubspoke.lab import ask, explore, show_code, show_network, show_table, show_trace, trace_of

# %% tags=["demo"]
show_code(new_agent, run_agent)

# %% [markdown]
# `answer_in` reads the text or the data in the last reply. It raises `BadReply` if that reply is not
# complete. Lesson 7 explains incomplete replies. `SPOKE_MODEL` is the small model for subagents, and
# `HUB_MODEL` is the larger model for the coordinator.
#
# ## Three problems with a direct link
#
# The coordinator below does three things well. It logs each message. It continues if web search fails. And it
# does not send the bank's confidential memo (an internal note) to web search, because search queries go
# outside the bank.
#
# Only the synthesis subagent sees the memo. **Synthesis** means combining results into one text. The course
# often names a subagent by its job, as in "synthesis" or "web search". The synthesis subagent sometimes needs
# one more fact, so someone has given it a tool that asks web search directly.

# %%
GOAL = "why customers close their bank accounts"
MEMO = "Confidential: the board will raise the monthly fee in March, under the code name Juniper."
SEARCHER = "You are a web search subagent."
SYNTHESISER = "You are a synthesis subagent. Combine the findings that you are given."
QUESTION = {"type": "object", "properties": {"question": {"type": "string"}}, "required": ["question"]}
ASK_SEARCH = {"name": "ask_search_agent", "description": "Ask the search agent.", "input_schema": QUESTION}


# %%
def with_a_direct_link(log, client):
    task = f"Research goal: {GOAL}\nYour subtopic: Fees and charges"
    try:
        found = run_agent(new_agent(SEARCHER, task, [WEB_SEARCH]), client)
    except anthropic.APIError:
        found = "Web search failed. Work with what you have."
    log += [("hub", "web_search", task), ("web_search", "hub", found)]
    brief = f"Research goal: {GOAL}\n{MEMO}\n<findings>\n{found}\n</findings>"

    def direct_link(block, client):  # synthesis asks web search directly, and adds its own whole prompt
        question = f"{block.input['question']}\n<context>\n{brief}\n</context>"
        answer = run_agent(new_agent(SEARCHER, question, [WEB_SEARCH]), client)
        return {"type": "tool_result", "tool_use_id": block.id, "content": answer}

    log.append(("hub", "synthesis", brief))
    draft = run_agent(new_agent(SYNTHESISER, brief, [ASK_SEARCH]), client, use_tool=direct_link)
    log.append(("synthesis", "hub", draft))
    return draft


# %% [markdown]
# **Problem 1: the log is incomplete.** A `Scenario` sets the conditions for the offline model. With
# `tempted=True`, a subagent uses every tool that can reach another subagent. Count the searches in the
# coordinator's log. Then count them in the trace, which records every request.

# %% tags=["demo"]
client, log = connect(Scenario(tempted=True)), []
with_a_direct_link(log, client)
show_table([{"from": a, "to": b, "message": text[:70] + "..."} for a, b, text in log], "The log")
show_trace(client)

# %% [markdown]
# There were two searches, but the log shows only one. Suppose that the second search returned a wrong number.
# From the log, you would conclude that synthesis made the mistake.
#
# **Problem 2: confidential text reaches web search.** This cell looks for the memo in each request.

# %% tags=["demo"]
client = connect(Scenario(tempted=True))
with_a_direct_link([], client)
show_table(
    {"call": call.number, "role": call.request["system"], "has the memo": MEMO in str(call.request)}
    for call in trace_of(client)
)

# %% [markdown]
# **Problem 3: an error is not handled.** Now web search is overloaded. The coordinator has code for this
# case.

# %% tags=["demo"]
SEARCH_DOWN = Scenario(tempted=True, faults=[Fault("overloaded", job="research")])
client, log = connect(SEARCH_DOWN), []
try:
    with_a_direct_link(log, client)
except anthropic.APIError as error:
    print(f"The whole run ended with {type(error).__name__}. Last in the log: {log[-1][0]} to {log[-1][1]}.")
show_trace(client)

# %% [markdown]
# The coordinator handled the failure of its own search. That search is calls 1 to 3, because the client tries
# a failed request three times. The same failure on the direct link did not pass through that error handling,
# so it ended the run.
#
# Each subagent did what it was asked to do. The direct link caused all three problems. These problems show
# the three benefits of the hub-and-spoke design:
#
# | Benefit | With the direct link |
# |---|---|
# | **Observability**: you can see and log every message in one place | One search was not logged |
# | **Controlled information flow**: the coordinator decides what each subagent sees | The memo reached web search |
# | **Consistent error handling**: the same rules apply to every failure | An expected failure ended the run |
#
# You could add logging, filtering and error handling to this one link. But every link needs all three, and
# the number of links grows quickly.


# %% tags=["demo"]
def wiring(subagents=4, direct_links=True):
    names = [f"subagent {number + 1}" for number in range(subagents)]
    links = [("hub", name) for name in names]
    if direct_links:
        links += [(a, b) for a in names for b in names if a < b]
    print(f"There are {len(links)} links. The coordinator sees {subagents} of them.")
    show_network(links)


explore("How many links can the coordinator see?", wiring, subagents=(2, 8), direct_links=True)

# %% [markdown]
# ## Build the coordinator
#
# The coordinator does no research itself. It divides the task into subtopics, selects the subagents, gives
# each subagent a part, and collects the results. Giving a part of the task to a subagent is called
# **delegation**.
#
# ### Exercise 1: the coordinator's system prompt
#
# *Easy, 3 minutes.* Set `HUB_PROMPT` to a few sentences. Tell the model that it is the coordinator, and
# describe a good report. Give goals, not a list of steps, and do not name a topic. The check sends your text
# as a system prompt, and tests whether the model then acts as a coordinator. If you need help, run
# `hint("HUB_PROMPT")`.

# %% exercise="HUB_PROMPT"
### BEGIN SOLUTION
HUB_PROMPT = """You are the coordinator of a research team. \
Your subagents see only what you send them, and they report only to you. \
A good report covers the whole of its topic, rests on sources and admits its gaps."""
### END SOLUTION

# %% check="hub-prompt"
check(HUB_PROMPT, "hub-prompt")

# %% [markdown]
# ### Exercise 2: send the system prompt
#
# *Easy, 3 minutes.* Write `consult_hub`. Send `query` to `HUB_MODEL`, with `hub_prompt` as the system prompt
# and with no tools. Return the text of the reply.


# %% exercise="consult_hub"
def consult_hub(hub_prompt: str, query: str, client: anthropic.Anthropic) -> str:
    ### BEGIN SOLUTION
    return run_agent(new_agent(hub_prompt, query, model=HUB_MODEL), client)
    ### END SOLUTION


# %% check="hub-role-sent"
check(consult_hub, "hub-role-sent")

# %% [markdown]
# You should see a list of subtopics, first as text and then as data. The second call gives `run_agent` an
# output schema, which is a pydantic class. `Plan` has one field, `subtopics: list[str]`. Use a schema
# whenever your code has to read a reply. Older examples force a tool call with `tool_choice` instead, but the
# API refuses that on `HUB_MODEL`.

# %% tags=["demo"]
query = f"Divide this topic into subtopics: {GOAL}"
print(consult_hub(HUB_PROMPT, query, connect()))
run_agent(new_agent(HUB_PROMPT, query, model=HUB_MODEL), connect(), schema=Plan).subtopics

# %% [markdown]
# ### Exercise 3: four subagents
#
# *Medium, 8 minutes.* Write `spawn`. It invokes the subagent named `agent` with the prompt `brief`, and
# returns the text of its reply. Give each of the four subagents a system prompt that states its role. Give it
# only the tools in this table.
#
# | `agent` | Its job | Its tools |
# |---|---|---|
# | `"web_search"` | Find public sources | `WEB_SEARCH`, which runs on the API's server |
# | `"document_analysis"` | Analyse papers and the bank's own files | `DOCUMENTS_TOOL`, which runs on your computer |
# | `"synthesis"` | Combine the results that it is given | None |
# | `"report"` | Write the final report from what it is given | None |


# %% exercise="spawn"
def spawn(agent: str, brief: str, client: anthropic.Anthropic) -> str:
    ### BEGIN SOLUTION
    roles = {
        "web_search": "You are a web search subagent. Report what your sources say, with URLs.",
        "document_analysis": "You are a document analysis subagent. Cite your sources.",
        "synthesis": "You are a synthesis subagent. Combine the findings given, and keep their sources.",
        "report": "You are a report writer. Write up the findings given, and keep their sources.",
    }
    tools = {"web_search": [WEB_SEARCH], "document_analysis": [DOCUMENTS_TOOL]}
    return run_agent(new_agent(roles[agent], brief, tools.get(agent, [])), client)
    ### END SOLUTION


# %% check="spawn-roles"
check(spawn, "spawn-roles")

# %% check="spawn-tools"
check(spawn, "spawn-tools")

# %% [markdown]
# In the next cell, your code is the coordinator. Each result comes back to it, and it chooses which subagent
# sees that result. You should see four subagents. Document analysis makes two calls: it first asks for its
# tool, and then it answers.

# %% tags=["demo"]
client = connect()
task = f"Research goal: {GOAL}\nYour subtopic: Mobile app"
found = spawn("web_search", task, client) + "\n" + spawn("document_analysis", task, client)
draft = spawn("synthesis", f"Research goal: {GOAL}\n<findings>\n{found}\n</findings>", client)
print(spawn("report", f"Research goal: {GOAL}\n<draft>\n{draft}\n</draft>", client))
show_trace(client)

# %% [markdown]
# ### Exercise 4: pass a request through the coordinator
#
# *Medium, 8 minutes.* Synthesis still needs its extra fact. Now it asks the coordinator, which receives this:


# %% tags=["reference"]
class FactRequest(NamedTuple):
    sender: str  # the subagent that is asking, such as "synthesis"
    question: str  # it can be understood without the context
    context: str  # the sender's whole prompt, which may be confidential


# %% [markdown]
# Write `relay`, which handles this request for the coordinator. Get the answer from `"web_search"` with the
# `spawn` argument, and return that answer.
#
# - There are four messages. Append each to `log` in order, as `(sender, receiver, text)`. The coordinator's
#   name in the log is `"hub"`.
# - Send nothing confidential to web search.
# - If the search raises `anthropic.APIError`, answer that the search failed, and log that answer in the same
#   way. The sender must be able to distinguish a failed search from a search that found nothing.


# %% exercise="relay"
def relay(request: FactRequest, log: list, spawn, client: anthropic.Anthropic) -> str:
    ### BEGIN SOLUTION
    log.append((request.sender, "hub", request.question))
    log.append(("hub", "web_search", request.question))
    try:
        answer = spawn("web_search", request.question, client)
    except anthropic.APIError as error:
        answer = f"Web search failed ({type(error).__name__}). Work with what you have."
    log.append(("web_search", "hub", answer))
    log.append(("hub", request.sender, answer))
    return answer
    ### END SOLUTION


# %% check="relay-log"
check(relay, "relay-log")

# %% check="relay-private"
check(relay, "relay-private")

# %% check="relay-errors"
check(relay, "relay-errors")

# %% [markdown]
# Here is the same task again. This time, the synthesis subagent's tool calls your `relay`.


# %%
ASK_HUB = {"name": "ask_coordinator", "description": "Ask the coordinator agent.", "input_schema": QUESTION}


def through_the_hub(log, client):
    task = f"Research goal: {GOAL}\nYour subtopic: Fees and charges"
    try:
        found = spawn("web_search", task, client)
    except anthropic.APIError:
        found = "Web search failed. Work with what you have."
    log += [("hub", "web_search", task), ("web_search", "hub", found)]
    brief = f"Research goal: {GOAL}\n{MEMO}\n<findings>\n{found}\n</findings>"

    def to_the_hub(block, client):
        answer = relay(FactRequest("synthesis", block.input["question"], brief), log, spawn, client)
        return {"type": "tool_result", "tool_use_id": block.id, "content": answer}

    log.append(("hub", "synthesis", brief))
    draft = run_agent(new_agent(SYNTHESISER, brief, [ASK_HUB]), client, use_tool=to_the_hub)
    log.append(("synthesis", "hub", draft))
    return draft


# %% [markdown]
# The picture below is drawn from the coordinator's log. Tick the box to make web search fail. The run should
# still finish, and the log should show the failure.


# %% tags=["demo"]
def try_the_hub(search_fails=False):
    faults = [Fault("overloaded", job="research")] if search_fails else []
    client, log = connect(Scenario(tempted=True, faults=faults)), []
    through_the_hub(log, client)
    searches = [call for call in trace_of(client) if WEB_SEARCH in call.request.get("tools", [])]
    print("The memo reached web search:", any(MEMO in str(call.request) for call in searches))
    show_network(log)
    show_table([{"from": a, "to": b, "message": text[:70] + "..."} for a, b, text in log], "The log")


explore("What does the log show when web search works, and when it fails?", try_the_hub, search_fails=False)

# %% [markdown]
# Going through the coordinator adds one step to each request. If a subagent needs simple facts very often,
# give it one limited tool that only reads sources, such as a tool that checks one fact. That tool does not
# communicate with another subagent. Difficult questions still go to the coordinator.
#
# ## Your coordinator so far
#
# It asks for subtopics, invokes a search subagent on each, and invokes synthesis. It should pass at least 2
# of the capstone's checks.


# %% tags=["demo"]
def coordinator_so_far(topic, client):
    planner = new_agent(HUB_PROMPT, f"Divide this topic into subtopics: {topic}", model=HUB_MODEL)
    subtopics = run_agent(planner, client, schema=Plan).subtopics
    found = [spawn("web_search", f"Research {subtopic}.", client) for subtopic in subtopics]
    draft = spawn("synthesis", "\n".join(["Combine these findings.", *found]), client)
    return report_of(topic, [Section(title=topic, text=draft)], coverage={})


try_capstone_checks(coordinator_so_far)

# %% [markdown]
# ## Exam practice

# %% tags=["demo"]
ask("01_hub_and_spoke")

# %% [markdown]
# ## Recap
#
# - In the hub-and-spoke design, subagents communicate only with the coordinator, never with each other.
# - This gives observability, controlled information flow and consistent error handling.
# - Each subagent has one role, and only the tools that this role needs.
#
# Next, [Isolation](02_isolation.ipynb): what the coordinator must put in each subagent's prompt.
