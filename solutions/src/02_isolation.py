# %% [markdown]
# # Isolation
#
# *About 50 minutes. No API key needed.*
#
# After this lesson you will be able to:
#
# - say what a subagent does not inherit from the coordinator
# - write a prompt that gives a subagent all that it needs, and no more
# - pass results from one subagent to another with their sources
#
# A model's **context** is everything that it receives in one request: the system prompt, the tools and the
# messages. Here are two calls on the same client. Will the second call know what the first call was told?

# %% tags=["demo"]
from hubspoke import connect
from hubspoke.lab import new_agent, run_agent

client = connect()
for text in ["Remember this: the client is Fennowick Bank.", "Remind me, who is the client?"]:
    answer = run_agent(new_agent("You are a helpful assistant.", text), client)
print(answer)

# %% [markdown]
# It does not know. The API keeps nothing from one call to the next.
#
# To **inherit** something is to receive it automatically from the coordinator. A subagent does not inherit
# the coordinator's context. It knows only what its own request contains. This is called **context
# isolation**.

# %% tags=["reference"]
from textwrap import shorten
from typing import NamedTuple

import anthropic

from hubspoke import NotStarted, carry_over, check, connect, hint, reveal, try_capstone_checks
from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Finding, Findings, Plan, Scenario
from hubspoke.lab import new_agent, report_of, run_agent, sections_of
from hubspoke.lab import ask, explore, show_table, show_text, show_trace, trace_of

GOAL = "why customers close their bank accounts"
SEARCHER = "You are a web search subagent. Report only what your sources say."
SYNTHESISER = "You are a synthesis subagent. Use only the findings that you are given."

# %% [markdown]
# ## What a subagent does not inherit
#
# The coordinator has a system prompt and a conversation history. The next cells ask the coordinator one
# question about its system prompt, and one about its history. Then they ask a subagent the same questions, on
# the same client.

# %%
HUB = "You are the coordinator of a research team. The client is Fennowick Bank."
HISTORY = [
    {"role": "user", "content": f"Find out {GOAL}. In confidence: our deadline is the merger vote on 9 May."},
    {"role": "assistant", "content": "Understood. I will start with fees."},
]

# %% tags=["demo"]
client, rows = connect(), []
for text in ["Remind me, who is the client?", "What did I tell you about the deadline?"]:
    hub = new_agent(HUB, text)
    hub["messages"] = [*HISTORY, *hub["messages"]]
    answers = {"coordinator": hub, "subagent": new_agent(SYNTHESISER, text)}
    rows.append({"question": text} | {name: run_agent(agent, client) for name, agent in answers.items()})
show_table(rows)

# %% [markdown]
# The subagent can answer neither question.
#
# In the next cell, a search subagent finds some facts. Does the synthesis subagent know them? Does the search
# subagent know them a moment later? The last prompt is clear to the coordinator, but is it clear to a
# subagent?

# %% tags=["demo"]
client = connect()
agents = [
    new_agent(SEARCHER, f"Research goal: {GOAL}\nYour subtopic: Fees and charges", [WEB_SEARCH]),
    new_agent(SYNTHESISER, "Summarise the findings above."),
    new_agent(SEARCHER, "What did you find last time?", [WEB_SEARCH]),
    new_agent(SEARCHER, "Now research fees.", [WEB_SEARCH]),
]
show_table(
    {"prompt": agent["messages"][0]["content"], "reply": shorten(run_agent(agent, client), 230)}
    for agent in agents
)
show_trace(client, open=4, reading=False)

# %% [markdown]
# Call 4 is open, so you can see everything that this subagent received. Nothing in it mentions a bank, so it
# is reasonable that the subagent researched university fees. No error was raised. When a subagent's result is
# poor, first read what the coordinator sent to it.
#
# A subagent knows none of these, unless the coordinator puts them in its prompt:
#
# 1. the coordinator's system prompt
# 2. the coordinator's conversation history
# 3. the results of other subagents
# 4. its own earlier invocations
#
# There is no shared memory. [Lesson 8](08_forks.ipynb) shows two exceptions: a *fork* receives the
# coordinator's conversation, and a *resumed* subagent receives its own earlier conversation.
#
# ## Why not send everything?
#
# Suppose that the first search on fees found only one fact, so the coordinator wants a second search. The
# next cell prepares five pieces of text that the coordinator could put in that prompt.

# %% tags=["demo"]
client, found = connect(Scenario(thin=["Fees and charges"])), {}  # "thin": a first search finds one fact
others = ["Interest rates", "Branch closures", "Mobile app", "Customer service", "Competitor offers"]
for name in ["Fees and charges", *others]:
    brief = f"Research goal: {GOAL}\nYour subtopic: {name}"
    found[name] = run_agent(new_agent(SEARCHER, brief, [WEB_SEARCH]), client)
PIECES = {
    "goal": f"Research goal: {GOAL}",
    "subtopic": "Your subtopic: Fees and charges",
    "own_findings": f"Already known:\n<findings>\n{found['Fees and charges']}\n</findings>",
    "other_findings": "<findings>\n" + "\n".join(found[name] for name in others) + "\n</findings>",
    "hub_history": f"<history>\n{HISTORY}\n</history>",
}


# %% [markdown]
# Only the subtopic is ticked. Add the other pieces one at a time, from the left. Watch the answer and the
# number of tokens. The goal raises the cost most, because the subagent then searches, and each search has a
# fee. The later pieces add many tokens, but little cost.


# %% tags=["demo"]
def try_a_prompt(**ticked):
    client = connect(Scenario(thin=["Fees and charges"]))
    brief = "\n".join(text for piece, text in PIECES.items() if ticked[piece]) or "Carry on."
    answer = run_agent(new_agent(SEARCHER, brief, [WEB_SEARCH]), client)
    trace = trace_of(client)
    print(f"The prompt has {len(brief.split())} words. Simulated: {trace.tokens:,} tokens, ${trace.cost:.5f}")
    print("The merger vote reached web search:", "merger" in brief)
    show_text(answer, "The answer")


explore("What does this prompt need?", try_a_prompt, **{piece: piece == "subtopic" for piece in PIECES})

# %% [markdown]
# With the goal, the subagent researches the right kind of fees. With the earlier result on its own subtopic,
# it does not return the same fact again.
#
# The last two pieces add no facts. The results on other subtopics cost tokens in every prompt, and there are
# more of these results after each search. The coordinator's history contains a secret. So give a subagent all
# that it needs, and no more.
#
# Context isolation also keeps the coordinator's context small. The pages that a subagent reads stay in the
# subagent's conversation. Only its results come back.
#
# ## Write the prompts
#
# A **finding** is one claim, with its source and date. The next subagent did not see the search, so each
# finding must contain the claim, the source and the date. `Finding` and `Findings` are these pydantic
# classes:
#
# ```python
# class Finding(BaseModel):
#     claim: str
#     source_url: str
#     date: str
#
# class Findings(BaseModel):
#     findings: list[Finding]
# ```
#
# `Findings(findings=known).model_dump_json()` turns a list of findings into text, and loses nothing.
#
# ### Exercise 1: a complete prompt
#
# *Medium, 7 minutes.* In the code, a subagent's prompt is called `brief`. Write `write_brief`, which returns
# the prompt for a search subagent. The prompt contains:
#
# - the `goal` and the `subtopic`
# - what to return: each finding as a claim with its source URL and date
# - the `known` findings with their sources, if there are any
# - the `gap`, which says what is still missing, if it is not empty
#
# Use your own words. The checks send your prompt and look at the reply.


# %% exercise="write_brief"
def write_brief(goal: str, subtopic: str, known=(), gap: str = "") -> str:
    ### BEGIN SOLUTION
    lines = [
        f"Research goal: {goal}",
        f"Your subtopic: {subtopic}",
        "Give each finding as a claim with its source URL and date.",
    ]
    if gap:
        lines.append(f"Gap: {gap}")
    if known:
        lines.append(f"Already known: {Findings(findings=known).model_dump_json()}")
    return "\n".join(lines)
    ### END SOLUTION


# %% check="brief-stands-alone"
check(write_brief, "brief-stands-alone")

# %% check="brief-follow-up"
check(write_brief, "brief-follow-up")

# %% [markdown]
# ### Exercise 2: findings as data
#
# *Medium, 6 minutes.* Write `gather`. It invokes one new search subagent with the prompt from
# `write_brief`, and returns a list of `Finding`. The subagent needs the tool `WEB_SEARCH`. Keep to one
# subagent: the capstone uses `gather` for a question about one fact, which must not invoke more.
#
# With `schema=Findings`, `run_agent` returns a `Findings`. It takes the data from the **last** text block of
# the reply, because a model that uses tools may write other text first. The `anthropic` package's
# `client.messages.parse` raises an error on such a reply, so do not use `parse` for a subagent that has
# tools.


# %% exercise="gather"
def gather(goal: str, subtopic: str, client: anthropic.Anthropic, known=(), gap: str = "") -> list[Finding]:
    ### BEGIN SOLUTION
    agent = new_agent(SEARCHER, write_brief(goal, subtopic, known, gap), [WEB_SEARCH])
    return run_agent(agent, client, schema=Findings).findings
    ### END SOLUTION


# %% check="gather-findings"
check(gather, "gather-findings")

# %% check="gather-afresh"
check(gather, "gather-afresh")

# %% [markdown]
# ### Exercise 3: choose what each subagent receives
#
# *Easy, 4 minutes.* In the middle of a run, the coordinator has all of this information:


# %% tags=["reference"]
class Notes(NamedTuple):
    goal: str
    history: list[dict]  # the coordinator's conversation with the bank
    findings: dict[str, list[Finding]]  # for each subtopic that has been researched
    gaps: dict[str, str]  # for each subtopic that needs more work, what is missing


# %% [markdown]
# Write `briefs_for`. It returns a dict with one prompt for each subtopic in `notes.gaps`. Make each prompt
# with the `write_brief` argument, and give it only what that subagent needs. A subtopic may have no findings
# yet.


# %% exercise="briefs_for"
def briefs_for(notes: Notes, write_brief) -> dict[str, str]:
    ### BEGIN SOLUTION
    return {
        subtopic: write_brief(notes.goal, subtopic, notes.findings.get(subtopic, []), gap)
        for subtopic, gap in notes.gaps.items()
    }
    ### END SOLUTION


# %% check="briefs-need-to-know"
check(briefs_for, "briefs-need-to-know")

# %% [markdown]
# ### Exercise 4: pass the findings to synthesis
#
# *Medium, 5 minutes.* Write `write_up`. It receives `findings`, a dict with a list for each subtopic. Invoke
# a synthesis subagent to combine them, and return its text. This subagent needs the goal and all the
# findings, with their sources and dates.


# %% exercise="write_up"
def write_up(goal: str, findings: dict[str, list[Finding]], client: anthropic.Anthropic) -> str:
    ### BEGIN SOLUTION
    evidence = "\n".join(
        f"{subtopic}: {Findings(findings=found).model_dump_json()}" for subtopic, found in findings.items()
    )
    brief = (
        f"Research goal: {goal}\n<findings>\n{evidence}\n</findings>\n"
        "Combine these findings, and cite the source of each claim."
    )
    return run_agent(new_agent(SYNTHESISER, brief), client)
    ### END SOLUTION


# %% check="write-up-relay"
check(write_up, "write-up-relay")

# %% [markdown]
# The next cell runs two searches, a second search on fees, and synthesis. The four calls share only what the
# coordinator passed to them. Open call 3 to find the fact from call 1. Open call 4 to find all the facts.

# %% tags=["demo"]
client = connect(Scenario(thin=["Fees and charges"]))
findings = {name: gather(GOAL, name, client) for name in ["Fees and charges", "Mobile app"]}
known = findings["Fees and charges"]
findings["Fees and charges"] = known + gather(GOAL, "Fees and charges", client, known, "only one source")
show_text(write_up(GOAL, findings, client), "The synthesis")
show_trace(client)

# %% [markdown]
# ## Your coordinator so far
#
# Every prompt now contains the goal, and every claim keeps its source. Your coordinator should pass at least
# 4 of the capstone's checks.
#
# `carry_over` gives you an answer from an earlier lesson. You get your own answer if it passed its checks,
# and the worked answer if it did not. `sections_of` makes a summary section, and one section for each
# subtopic with a citation (a reference to the source) after each claim.


# %% tags=["demo"]
HUB_PROMPT = carry_over("HUB_PROMPT")


def coordinator_so_far(topic, client):
    planner = new_agent(HUB_PROMPT, f"Divide this topic into subtopics: {topic}", model=HUB_MODEL)
    subtopics = run_agent(planner, client, schema=Plan).subtopics
    findings = {subtopic: gather(topic, subtopic, client) for subtopic in subtopics}
    return report_of(topic, sections_of(write_up(topic, findings, client), findings), coverage={})


try_capstone_checks(coordinator_so_far)

# %% [markdown]
# ## Exam practice

# %% tags=["demo"]
ask("02_isolation")

# %% [markdown]
# ## Recap
#
# - A subagent does not inherit the coordinator's system prompt, its history or other subagents' results.
# - The coordinator must put the goal, the subtopic and any findings that are needed in each prompt.
# - Pass each finding with its source and date, because a later subagent cannot find them in any other way.
#
# Next, [Dynamic selection](03_dynamic_selection.ipynb): how the coordinator chooses which subagents to
# invoke.
