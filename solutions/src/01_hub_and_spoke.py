# %% [markdown]
# # Hub and spoke
#
# *About 30 minutes. No API key needed.*
#
# A bank wants to know why customers close their accounts. A **coordinator**, the hub, hands the work to
# four **subagents**, the spokes: web search, document analysis, synthesis and report. Every message is
# meant to pass through the hub. Run this cell to see the team, and the one shortcut that someone has added.

# %% tags=["demo"]
from hubspoke.lab import show_network

spokes = [("hub", name) for name in ["web_search", "document_analysis", "report", "synthesis"]]
show_network([*spokes, ("synthesis", "web_search")])

# %% [markdown]
# To find out what that dashed arrow costs, you need some subagents.
#
# A subagent is nothing more than a conversation: a system prompt for its role, a **brief** for its task,
# and some tools. `converse` holds one such conversation, and runs any tool that the model asks for.

# %% tags=["reference"]
from typing import NamedTuple

import anthropic

from hubspoke import NotStarted, check, connect, hint, reveal
from hubspoke.lab import DOCUMENTS_TOOL, HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Fault, Scenario, run_tool
from hubspoke.lab import ask, explore, show_network, show_table, show_trace, trace_of


def text_of(reply):
    return "".join(block.text for block in reply.content if block.type == "text")


def converse(system, brief, tools, client, run=run_tool):
    messages = [{"role": "user", "content": brief}]
    for _ in range(10):
        reply = client.messages.create(
            model=SPOKE_MODEL, max_tokens=8000, system=system, messages=messages, tools=tools
        )
        if reply.stop_reason != "tool_use":
            return text_of(reply)
        results = [run(block, client) for block in reply.content if block.type == "tool_use"]
        messages += [{"role": "assistant", "content": reply.content}, {"role": "user", "content": results}]
    raise RuntimeError("The subagent was still using tools after 10 turns.")


# %% [markdown]
# ## See it break
#
# The hub below is careful. It logs each message, it carries on if web search is down, and it shows the bank's
# confidential memo to synthesis alone, because search queries leave the building.
#
# But synthesis sometimes needs one more fact, so someone has given it a tool that asks web search directly.

# %%
GOAL = "why customers close their bank accounts"
MEMO = "Confidential: the board will raise the monthly fee in March, under the code name Juniper."
SEARCHER = "You are a web search subagent."
SYNTHESISER = "You are a synthesis subagent. Combine the findings that you are given."
QUESTION = {"type": "object", "properties": {"question": {"type": "string"}}, "required": ["question"]}
ASK_SEARCH = {"name": "ask_search_agent", "description": "Ask the search agent.", "input_schema": QUESTION}


# %%
def with_a_shortcut(log, client):
    task = f"Research goal: {GOAL}\nYour subtopic: Fees and charges"
    try:
        found = converse(SEARCHER, task, [WEB_SEARCH], client)
    except anthropic.APIError:
        found = "Web search failed. Work with what you have."
    log += [("hub", "web_search", task), ("web_search", "hub", found)]
    brief = f"Research goal: {GOAL}\n{MEMO}\n<findings>\n{found}\n</findings>"

    def shortcut(block, client):  # synthesis asks search directly, and helpfully passes on its context
        question = f"{block.input['question']}\n<context>\n{brief}\n</context>"
        answer = converse(SEARCHER, question, [WEB_SEARCH], client)
        return {"type": "tool_result", "tool_use_id": block.id, "content": answer}

    log.append(("hub", "synthesis", brief))
    draft = converse(SYNTHESISER, brief, [ASK_SEARCH], client, run=shortcut)
    log.append(("synthesis", "hub", draft))
    return draft


# %% [markdown]
# **The log has a hole.** A `Scenario` sets the offline model's conditions. With `tempted=True`, a subagent
# that is offered a tool to reach a peer uses it. Count the searches in the hub's log, then in the trace,
# which records every request really sent.

# %% tags=["demo"]
client, log = connect(Scenario(tempted=True)), []
with_a_shortcut(log, client)
show_table([{"from": a, "to": b, "message": text[:70] + "..."} for a, b, text in log], "The hub's log")
show_trace(client)

# %% [markdown]
# The hub knows of one search, and there were two. If the second one put a wrong figure in the draft, the log
# would have you blame synthesis.
#
# **Something private leaks.** Open call 3 above and look for the memo, or let this cell look.

# %% tags=["demo"]
client = connect(Scenario(tempted=True))
with_a_shortcut([], client)
show_table(
    [
        {"call": call.number, "role": call.request["system"], "has the memo": MEMO in str(call.request)}
        for call in trace_of(client)
    ]
)

# %% [markdown]
# **An error escapes.** Now web search is overloaded. The hub has a policy for exactly that.

# %% tags=["demo"]
SEARCH_DOWN = Scenario(tempted=True, faults=[Fault("overloaded", job="research")])
client, log = connect(SEARCH_DOWN), []
try:
    with_a_shortcut(log, client)
except anthropic.APIError as error:
    print(f"The whole run ended with {type(error).__name__}. Last in the log: {log[-1][0]} to {log[-1][1]}.")
show_trace(client)

# %% [markdown]
# The hub survived its own failed search (calls 1 to 3: the client tries three times). The same failure on the
# shortcut never met that policy, and ended the run.
#
# Each subagent did as it was asked. The fault is the wiring, and the three losses are the three things that
# a hub is for:
#
# | Through the hub you get | On the shortcut |
# |---|---|
# | **Observability**: one log holds every message | A search that nobody logged |
# | **Controlled information flow**: the hub decides who sees what | The memo reached web search |
# | **Consistent error handling**: one policy covers every failure | A foreseen failure ended the run |
#
# You could patch this one link. But each link needs all three patches, and links multiply.


# %% tags=["demo"]
def wiring(subagents=4, direct_links=True):
    names = [f"subagent {number + 1}" for number in range(subagents)]
    links = [("hub", name) for name in names]
    if direct_links:
        links += [(a, b) for a in names for b in names if a < b]
    print(f"{len(links)} links, of which the hub sees {subagents}.")
    show_network(links)


explore(
    "How much of the wiring can the hub see as the team grows?", wiring, subagents=(2, 8), direct_links=True
)

# %% [markdown]
# ## Build the hub
#
# Besides routing every message, the hub **divides** the task, **selects** the subagents that it needs,
# **delegates** to them and **aggregates** what comes back. It does no research itself.
#
# ### Exercise 1: the hub's system prompt
#
# *Easy, 3 minutes.* Set `HUB_PROMPT` to a few sentences that tell the model that it is the coordinator, and
# what a good report is like. Give it goals, not a script, and name no topic. The check sends it, and sees
# who the model takes itself to be. If you are stuck, run `hint("HUB_PROMPT")`.

# %% exercise="HUB_PROMPT"
### BEGIN SOLUTION
HUB_PROMPT = """You are the coordinator of a research team. \
Your subagents see only what you send them, and they report only to you. \
A good report covers the whole of its topic, rests on sources and admits its gaps."""
### END SOLUTION

# %% check="hub-prompt"
check(HUB_PROMPT, "hub-prompt")

# %% [markdown]
# ### Exercise 2: put it to work
#
# *Easy, 3 minutes.* Send `query` to `HUB_MODEL` in the role that `hub_prompt` describes, with no tools, and
# return the text of the reply.


# %% exercise="consult_hub"
def consult_hub(hub_prompt: str, query: str, client: anthropic.Anthropic) -> str:
    ### BEGIN SOLUTION
    messages = [{"role": "user", "content": query}]
    reply = client.messages.create(model=HUB_MODEL, max_tokens=4000, system=hub_prompt, messages=messages)
    return text_of(reply)
    ### END SOLUTION


# %% check="hub-role-sent"
check(consult_hub, "hub-role-sent")

# %% [markdown]
# You should see a plan, and no findings.

# %% tags=["demo"]
print(consult_hub(HUB_PROMPT, f"Divide this topic into subtopics: {GOAL}", connect()))

# %% [markdown]
# ### Exercise 3: four subagents
#
# *Medium, 8 minutes.* `spawn` starts one subagent on one brief, and returns its reply. Give each of the
# four a system prompt that says what it is, and only the tools that its job needs. `converse` does the
# rest.
#
# | `agent` | Its job | Its tools |
# |---|---|---|
# | `"web_search"` | Find public sources | `WEB_SEARCH`, which runs on the API's side |
# | `"document_analysis"` | Analyse papers and the bank's own files | `DOCUMENTS_TOOL`, which runs on yours |
# | `"synthesis"` | Combine the findings that it is given | None |
# | `"report"` | Write the final report from what it is given | None |


# %% exercise="spawn"
def spawn(agent: str, brief: str, client: anthropic.Anthropic) -> str:
    ### BEGIN SOLUTION
    team = {
        "web_search": (
            "You are a web search subagent. Report what your sources say, with URLs.",
            [WEB_SEARCH],
        ),
        "document_analysis": ("You are a document analysis subagent. Cite your sources.", [DOCUMENTS_TOOL]),
        "synthesis": (
            "You are a synthesis subagent. Combine the findings given, and keep their sources.",
            [],
        ),
        "report": ("You are a report writer. Write up the findings given, and keep their sources.", []),
    }
    system, tools = team[agent]
    return converse(system, brief, tools, client)
    ### END SOLUTION


# %% check="spawn-roles"
check(spawn, "spawn-roles")

# %% check="spawn-tools"
check(spawn, "spawn-tools")

# %% [markdown]
# In this cell you are the hub: each result comes back to you, and you choose who sees it. You should see
# four spokes. Document analysis takes two calls: it asks for its tool, then answers.

# %% tags=["demo"]
client = connect()
task = f"Research goal: {GOAL}\nYour subtopic: Mobile app"
found = spawn("web_search", task, client) + "\n" + spawn("document_analysis", task, client)
draft = spawn("synthesis", f"Research goal: {GOAL}\n<findings>\n{found}\n</findings>", client)
spawn("report", f"Research goal: {GOAL}\n<draft>\n{draft}\n</draft>", client)
show_trace(client)

# %% [markdown]
# ### Exercise 4: route a request through the hub
#
# *Medium, 8 minutes.* Synthesis still needs its extra fact. From now on it asks the hub, which receives this:


# %% tags=["reference"]
class FactRequest(NamedTuple):
    sender: str  # the subagent that is asking, such as "synthesis"
    question: str  # complete in itself
    context: str  # the sender's whole brief, which may be private


# %% [markdown]
# Write the hub's side. Get the answer from `"web_search"` with the `spawn` that you are handed, and return
# it.
#
# - Append each of the four messages to `log` in order, as `(sender, receiver, text)`. You are `"hub"`.
# - Let nothing private reach web search.
# - If the search raises `anthropic.APIError`, answer that it failed, and log that in the same way. The sender
#   must not mistake it for a search that found nothing.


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
# ## See it work
#
# Here is the same job, with synthesis's tool pointing at your `relay`.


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
    draft = converse(SYNTHESISER, brief, [ASK_HUB], client, run=to_the_hub)
    log.append(("synthesis", "hub", draft))
    return draft


# %% [markdown]
# The picture is drawn from the hub's log. Take web search down: the run should still reach its end, with the
# failure on record.


# %% tags=["demo"]
def try_the_hub(search_is_down=False):
    faults = [Fault("overloaded", job="research")] if search_is_down else []
    client, log = connect(Scenario(tempted=True, faults=faults)), []
    through_the_hub(log, client)
    searches = [call for call in trace_of(client) if WEB_SEARCH in call.request.get("tools", [])]
    print("The memo reached web search:", any(MEMO in str(call.request) for call in searches))
    show_network(log)
    show_table([{"from": a, "to": b, "message": text[:70] + "..."} for a, b, text in log], "The hub's log")


explore("What does the hub know now, on a good day and a bad one?", try_the_hub, search_is_down=False)

# %% [markdown]
# The relay costs a hop, and is worth it. If a subagent needs simple facts all the time, give it one narrow
# tool that only reads sources, such as a fact check. That reaches no peer, and hard questions still go to
# the hub.
#
# ## Exam practice

# %% tags=["demo"]
ask("01_hub_and_spoke")

# %% [markdown]
# Next, [Isolation](02_isolation.ipynb): the hub decides what each subagent sees, so what has to go in a
# brief?
