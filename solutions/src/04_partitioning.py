# %% [markdown]
# # Partitioning: no overlaps, no holes
#
# *About 30 minutes. No API key needed.*
#
# A broad topic deserves several searchers. So start three, tell each that it is one of a team, and ask
# them not to repeat one another.

# %% tags=["reference"]
from concurrent.futures import ThreadPoolExecutor

from pydantic import BaseModel

from hubspoke import NotStarted, carry_over, check, connect, hint, reveal
from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Finding, Findings, answer_sheet, ask, explore
from hubspoke.lab import show_coverage, show_table, show_timeline, show_trace, trace_of
from hubspoke.lab.areas import areas_covered
from hubspoke.lab.lessons.narrow_case import ROOT_CAUSE, solar_and_wind_case
from hubspoke.lab.lessons.overlap import show_overlap

HUB_PROMPT = carry_over("HUB_PROMPT")
gather = carry_over("gather")
CREATIVE = "the impact of AI on creative industries"


def search(brief: str, client) -> list[Finding]:
    reply = client.messages.parse(
        model=SPOKE_MODEL,
        max_tokens=8000,
        system="You are a web search subagent.",
        messages=[{"role": "user", "content": brief}],
        tools=[WEB_SEARCH],
        output_format=Findings,
    )
    return reply.parsed_output.findings


# %% tags=["demo"]
client = connect()
brief = f"Research goal: {CREATIVE}\nYou are one of three searchers. Do not duplicate their work."
show_overlap({f"Searcher {n}": search(brief, client) for n in (1, 2, 3)})

# %% [markdown]
# You paid for three searchers and got the reading of one. None can see what the others are doing, so each
# goes for the obvious. Only the hub sees the whole job, so the hub has to hand out the slices.
#
# ## Slices can go wrong too
#
# This coordinator asks for a plan, gives each subtopic to a searcher, and has the findings written up. Its
# parameters are for later. `areas_covered` is the course's answer key: it says which of the topic's areas a
# text states facts about.


# %% tags=["reference"]
class Plan(BaseModel):
    subtopics: list[str]


def first_try(topic, client, request="List its main subtopics.", tip="", writer=SPOKE_MODEL, searchers=1):
    role = "You are the coordinator of a research team."
    messages = [{"role": "user", "content": f"Topic: {topic}\n{request}"}]
    plan = client.messages.parse(
        model=HUB_MODEL, max_tokens=2000, system=role, messages=messages, output_format=Plan
    )
    found = []
    for subtopic in plan.parsed_output.subtopics * searchers:
        found += search(f"Research goal: {topic}\nYour subtopic: {subtopic}\n{tip}", client)
    evidence = "\n".join(f"- {finding.claim} ({finding.source_url})" for finding in found)
    messages = [{"role": "user", "content": f"Write a report on {topic}.\nFindings:\n{evidence}"}]
    reply = client.messages.create(
        model=writer, max_tokens=8000, system="You are a synthesis subagent.", messages=messages
    )
    return "".join(block.text for block in reply.content if block.type == "text")


# %% tags=["demo"]
client = connect()
show_coverage(areas_covered(CREATIVE, first_try(CREATIVE, client)))
show_trace(client, open=1)

# %% [markdown]
# No call failed, yet the report has nothing on music, writing, film or games. Read the trace from the end.
# Synthesis used all that it was given. Each searcher covered what it was assigned. The plan, in call 1, holds
# three kinds of visual art and nothing else.
#
# Three fixes get proposed for a report like this. Decide which you expect to help, then run them.

# %% tags=["demo"]
fixes = {
    "No fix": {},
    "Better search queries": {"tip": "Search exhaustively, with many different queries and synonyms."},
    "A stronger synthesis model": {"writer": HUB_MODEL},
    "Three times the searchers": {"searchers": 3},
}
rows = []
for label, fix in fixes.items():
    client = connect()
    areas = areas_covered(CREATIVE, first_try(CREATIVE, client, **fix))
    missing = [area for area, status in areas.items() if status == "missing"]
    rows.append({"fix": label, "missing": missing, "simulated cost": f"${trace_of(client).cost:.3f}"})
show_table(rows)

# %% [markdown]
# The same four areas are missing every time, and only the bill moves. A better query about photography finds
# photography. A stronger writer was given nothing on music. Extra searchers get the same three assignments.
# All three fixes act after the plan, and the areas were lost in the plan.
#
# Try all three at once. Then leave them off, change the plan request and press Enter.


# %% tags=["demo"]
def try_fixes(better_queries=False, stronger_synthesis=False, searchers=1, plan_request=""):
    client = connect()
    tip = "Search exhaustively, with many different queries and synonyms." if better_queries else ""
    writer = HUB_MODEL if stronger_synthesis else SPOKE_MODEL
    report = first_try(CREATIVE, client, plan_request, tip, writer, searchers)
    print(f"{len(trace_of(client))} calls, ${trace_of(client).cost:.3f} (simulated)")
    show_coverage(areas_covered(CREATIVE, report))


switches = {"better_queries": False, "stronger_synthesis": False, "searchers": (1, 4)}
explore("What brings music into the report?", try_fixes, **switches, plan_request="List its main subtopics.")

# %% [markdown]
# ## Exercise 1: a plan with the whole topic in it
#
# *Easy, 6 minutes.* Write `plan_subtopics(topic, client)`. It returns at least five distinct subtopics that
# together cover any broad topic, out to its edges. Each is a plain name, and none is a catch-all such as
# "Other". Send `HUB_PROMPT` as the system prompt. Name no subtopic yourself: the checks also use topics that
# nobody has met.
#
# **About fusion.** The exam's list for "renewable energy technologies" is solar, wind, geothermal, tidal,
# biomass and fusion. Fusion is not strictly renewable, so a sensible model may leave it out. Writing "fusion"
# into your prompt would pass that one test and help with no other topic. The honest route is to ask for
# emerging and disputed areas too, and then, in the next lesson, to review the result against the topic.


# %% exercise="plan_subtopics"
def plan_subtopics(topic: str, client) -> list[str]:
    ### BEGIN SOLUTION
    prompt = (
        f"Topic: {topic}\nDivide it into at least 5 distinct subtopics that together cover "
        "its full breadth, including emerging and disputed areas."
    )
    reply = client.messages.parse(
        model=HUB_MODEL,
        max_tokens=2000,
        system=HUB_PROMPT,
        messages=[{"role": "user", "content": prompt}],
        output_format=Plan,
    )
    return reply.parsed_output.subtopics
    ### END SOLUTION


# %% check="plan-broad"
check(plan_subtopics, "plan-broad")

# %% check="plan-distinct"
check(plan_subtopics, "plan-distinct")

# %% [markdown]
# ## Exercise 2: fan out
#
# *Medium, 7 minutes.* Slices that do not overlap need not wait for each other. Write
# `fan_out(goal, subtopics, client)`. It starts one searcher for each subtopic, several at a time, and returns
# `{subtopic: its findings}` under the names that it was given.
#
# Lesson 2's `gather(goal, subtopic, client)` runs one searcher. With a `ThreadPoolExecutor`,
# `pool.submit(function, *arguments)` starts a job, and the job's `.result()` waits for it. Threads can share
# one client. Keep `fan_out` a plain `def`, with threads and not `asyncio`: `gather` is not async, and a
# notebook already has an event loop running.


# %% exercise="fan_out"
def fan_out(goal: str, subtopics: list[str], client) -> dict[str, list[Finding]]:
    ### BEGIN SOLUTION
    with ThreadPoolExecutor(max_workers=8) as pool:
        jobs = {subtopic: pool.submit(gather, goal, subtopic, client) for subtopic in subtopics}
    return {subtopic: job.result() for subtopic, job in jobs.items()}
    ### END SOLUTION


# %% check="fan-out-slices"
check(fan_out, "fan-out-slices")

# %% check="fan-out-concurrent"
check(fan_out, "fan-out-concurrent")

# %% [markdown]
# Now put your plan and your fan-out together, beside a plain loop over the same plan.

# %% tags=["demo"]
subtopics = plan_subtopics(CREATIVE, connect())
in_turn, together = connect(), connect()
for subtopic in subtopics:
    gather(CREATIVE, subtopic, in_turn)
show_overlap(fan_out(CREATIVE, subtopics, together))
show_timeline({"One after another": in_turn, "Fanned out": together})

# %% [markdown]
# Music, writing, film and games are in, and no document was fetched twice. Running at once changes the wait
# and leaves the bill as it was.
#
# ## Exercise 3: slice by source type
#
# *Easy, 4 minutes.* Two searchers can share a subtopic if they read different things. Write
# `split_by_source(goal, subtopic, client)`. Using `search` from the first cell, it sends one searcher to news
# alone and one to academic papers alone, and returns `{"news": [...], "papers": [...]}`.


# %% exercise="split_by_source"
def split_by_source(goal: str, subtopic: str, client) -> dict[str, list[Finding]]:
    ### BEGIN SOLUTION
    brief = f"Research goal: {goal}\nYour subtopic: {subtopic}"
    return {
        "news": search(f"{brief}\nUse only news articles.", client),
        "papers": search(f"{brief}\nUse only academic papers.", client),
    }
    ### END SOLUTION


# %% check="source-slices"
check(split_by_source, "source-slices")

# %% tags=["demo"]
show_overlap(split_by_source(CREATIVE, "Music", connect()))

# %% [markdown]
# Both searchers worked on music, and they should have no document in common.
#
# ## Exercise 4: find the root cause
#
# *Medium, 4 minutes.* Someone else's coordinator was asked about renewable energy technologies, and its
# report covers only solar and wind. You have the trace and not the code. Open the calls, and compare what
# each was asked with what it returned. Then run the `root_cause` cell and fill in its form, which writes
# your answers into that cell.

# %% tags=["demo"]
show_trace(solar_and_wind_case(), reading=False)

# %% exercise="root_cause"
### BEGIN SOLUTION
root_cause = {"component": "coordinator", "call": "2", "fix": "replan"}
### END SOLUTION
answer_sheet("root_cause", ROOT_CAUSE)

# %% check="narrow-root-cause"
check(root_cause, "narrow-root-cause")

# %% [markdown]
# ## Exam practice

# %% tags=["demo"]
ask("04_partitioning")

# %% [markdown]
# A well-worded request makes a narrow plan rarer, but cannot rule one out. Next you catch one when it comes:
# [coverage](05_coverage.ipynb).
