# %% [markdown]
# # Isolation
#
# *About 30 minutes. No API key needed.*
#
# Your hub has talked with the bank, made a plan and collected some findings. It is natural to feel that the
# system now knows these things. Only the hub does. A subagent knows what is in its own request, and nothing
# else. Here are two calls on one client. Will the second know what the first was told?

# %% tags=["demo"]
from hubspoke import connect
from hubspoke.lab import SPOKE_MODEL

client = connect()
for text in ["Remember this: the client is Fennowick Bank.", "Remind me, who is the client?"]:
    messages = [{"role": "user", "content": text}]
    reply = client.messages.create(model=SPOKE_MODEL, max_tokens=1000, messages=messages)
print("".join(block.text for block in reply.content if block.type == "text"))

# %% [markdown]
# Nothing carries over. You will test how far that goes with `say`, which makes one call and returns its text.

# %% tags=["reference"]
from textwrap import shorten
from typing import NamedTuple

import anthropic

from hubspoke import NotStarted, check, connect, hint, reveal
from hubspoke.lab import SPOKE_MODEL, WEB_SEARCH, Finding, Findings, Scenario
from hubspoke.lab import ask, explore, show_table, show_text, show_trace, trace_of

GOAL = "why customers close their bank accounts"
SEARCHER = "You are a web search subagent. Report only what your sources say."
SYNTHESISER = "You are a synthesis subagent. Use only the findings that you are given."


def say(system, text, client, history=(), tools=()):
    messages = [*history, {"role": "user", "content": text}]
    reply = client.messages.create(
        model=SPOKE_MODEL, max_tokens=8000, system=system, messages=messages, tools=tools
    )
    return "".join(block.text for block in reply.content if block.type == "text")


# %% [markdown]
# ## See it break
#
# The hub has a system prompt and a history. Ask it about each, then put the same questions to a subagent,
# on the same client.

# %%
HUB = "You are the coordinator of a research team. The client is Fennowick Bank."
HISTORY = [
    {"role": "user", "content": f"Find out {GOAL}. In confidence: our deadline is the merger vote on 9 May."},
    {"role": "assistant", "content": "Understood. I will start with fees."},
]

# %% tags=["demo"]
client = connect()
show_table(
    [
        {"question": text, "hub": say(HUB, text, client, HISTORY), "subagent": say(SYNTHESISER, text, client)}
        for text in ["Remind me, who is the client?", "What did I tell you about the deadline?"]
    ]
)

# %% [markdown]
# The subagent has neither. Now let a searcher find something, and see whether another subagent knows of it,
# or even the same one a moment later. Last, send the sort of brief that makes perfect sense to the hub.

# %% tags=["demo"]
client = connect()
steps = [
    ("web search", SEARCHER, f"Research goal: {GOAL}\nYour subtopic: Fees and charges", [WEB_SEARCH]),
    ("synthesis", SYNTHESISER, "Summarise the findings above.", []),
    ("web search", SEARCHER, "What did you find last time?", [WEB_SEARCH]),
    ("web search", SEARCHER, "Now research fees.", [WEB_SEARCH]),
]
rows = [
    {"to": agent, "brief": brief, "reply": shorten(say(system, brief, client, tools=tools), 230)}
    for agent, system, brief, tools in steps
]
show_table(rows)
show_trace(client, open=4, reading=False)

# %% [markdown]
# Call 4 is open: that is all that the searcher was sent. Nothing in it mentions a bank, so tuition fees are
# a fair answer. It raised no error either. When a subagent's work is poor, read its input before you blame
# it.
#
# A subagent has none of these unless the hub puts them in its brief:
#
# 1. the hub's system prompt
# 2. the hub's history
# 3. another subagent's results
# 4. its own earlier calls
#
# There is no shared memory behind them. (A *fork* is the one exception, and has [its own
# lesson](08_forks.ipynb).)
#
# ## Why not paste everything in?
#
# Suppose a first search on fees came back thin, with one fact, and the hub sends a follow-up. These are the
# pieces that it could put in the brief.

# %% tags=["demo"]
client = connect(Scenario(thin=["Fees and charges"]))
others = ["Interest rates", "Branch closures", "Mobile app", "Customer service", "Competitor offers"]
found = {
    name: say(SEARCHER, f"Research goal: {GOAL}\nYour subtopic: {name}", client, tools=[WEB_SEARCH])
    for name in ["Fees and charges", *others]
}
PIECES = {
    "goal": f"Research goal: {GOAL}",
    "subtopic": "Your subtopic: Fees and charges",
    "own_findings": f"Already known:\n<findings>\n{found['Fees and charges']}\n</findings>",
    "other_findings": "<findings>\n" + "\n".join(found[name] for name in others) + "\n</findings>",
    "hub_history": f"<history>\n{HISTORY}\n</history>",
}


# %% [markdown]
# Only the subtopic is ticked. Add the other pieces one at a time, from the left. Watch the tokens more than
# the price, which jumps as soon as the searcher really searches.


# %% tags=["demo"]
def try_a_brief(**ticked):
    client = connect(Scenario(thin=["Fees and charges"]))
    brief = "\n".join(text for piece, text in PIECES.items() if ticked[piece]) or "Carry on."
    answer = say(SEARCHER, brief, client, tools=[WEB_SEARCH])
    trace = trace_of(client)
    print(f"The brief has {len(brief.split())} words. Simulated: {trace.tokens:,} tokens, ${trace.cost:.5f}.")
    print("The merger vote reached web search:", "merger" in brief)
    show_text(answer, "The answer")


explore("What does this brief need?", try_a_brief, **{piece: piece == "subtopic" for piece in PIECES})

# %% [markdown]
# The goal stops the drift, and its own findings stop the searcher from bringing back the same fact. The
# last two boxes add no facts. The other findings are paid for again in every brief, and grow with the run.
# The hub's history gives away a secret. So give a subagent all that it needs and no more.
#
# Isolation also keeps the hub's context clean: the pages that a searcher reads stay in its own conversation,
# and only its findings come back.
#
# ## Build the briefs
#
# Whatever a subagent finds will be read by another that was not there, so each finding has to stand alone
# too. `Finding` and `Findings` are these pydantic models:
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
# `Findings(findings=known).model_dump_json()` turns a list of them into text, with nothing lost.
#
# ### Exercise 1: a brief that stands alone
#
# *Medium, 7 minutes.* Return a brief for a searcher that holds the goal, the subtopic and the form of the
# reply: each finding as a claim with its source URL and date. For a follow-up, it also holds the `known`
# findings with their sources, and the `gap` to fill. The wording is yours: the checks send it and see what
# comes back.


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
# *Medium, 6 minutes.* Send your brief to a fresh searcher, and return a list of `Finding`.
# `client.messages.parse` takes the same arguments as `create`, and one more: with `output_format=Findings`,
# the reply's `parsed_output` is a `Findings`.


# %% exercise="gather"
def gather(goal: str, subtopic: str, client: anthropic.Anthropic, known=(), gap: str = "") -> list[Finding]:
    ### BEGIN SOLUTION
    reply = client.messages.parse(
        model=SPOKE_MODEL,
        max_tokens=4000,
        system=SEARCHER,
        messages=[{"role": "user", "content": write_brief(goal, subtopic, known, gap)}],
        tools=[WEB_SEARCH],
        output_format=Findings,
    )
    return reply.parsed_output.findings
    ### END SOLUTION


# %% check="gather-findings"
check(gather, "gather-findings")

# %% check="gather-afresh"
check(gather, "gather-afresh")

# %% [markdown]
# ### Exercise 3: who needs to know what
#
# *Easy, 4 minutes.* Halfway through a run, the hub holds all of this:


# %% tags=["reference"]
class Notes(NamedTuple):
    goal: str
    history: list[dict]  # the hub's conversation with its client
    findings: dict[str, list[Finding]]  # by subtopic, for those researched so far
    gaps: dict[str, str]  # for each subtopic that needs more work, what is missing


# %% [markdown]
# Return a dict with a brief for each subtopic in `notes.gaps`, made by the `write_brief` that you are handed.
# Choose what each searcher needs. A subtopic may have no findings yet.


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
# ### Exercise 4: pass the findings on
#
# *Medium, 5 minutes.* Have a synthesis subagent combine `findings`, a list for each subtopic, and return
# its text. This subagent does need everyone's findings, with their sources and dates, and the goal. You can
# use `say`.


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
    return say(SYNTHESISER, brief, client)
    ### END SOLUTION


# %% check="write-up-relay"
check(write_up, "write-up-relay")

# %% [markdown]
# ## See it work
#
# Two searches, a follow-up on the thin one, and a write-up. You should see four calls that share nothing but
# what your hub passed on. Open call 3 to find the fact from call 1, and call 4 to find them all.

# %% tags=["demo"]
client = connect(Scenario(thin=["Fees and charges"]))
findings = {name: gather(GOAL, name, client) for name in ["Fees and charges", "Mobile app"]}
known = findings["Fees and charges"]
findings["Fees and charges"] = known + gather(
    GOAL, "Fees and charges", client, known, "only one source so far"
)
show_text(write_up(GOAL, findings, client), "The write-up")
show_trace(client)

# %% [markdown]
# ## Exam practice

# %% tags=["demo"]
ask("02_isolation")

# %% [markdown]
# Next, [Dynamic selection](03_dynamic_selection.ipynb): you can brief any subagent, but which ones does a
# query need?
