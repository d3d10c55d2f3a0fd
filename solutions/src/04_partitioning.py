# %% [markdown]
# # Partitioning
#
# *About 45 minutes. No API key needed.*
#
# After this lesson you will be able to:
#
# - decompose a broad topic into subtopics that cover all of it
# - divide the work so that no two subagents read the same documents
# - recognise when a narrow decomposition is the cause of an incomplete report
#
# A broad topic needs several search subagents. These cells invoke three of them with the same prompt. The
# prompt asks them not to repeat each other's work.

# %% tags=["reference"]
from concurrent.futures import ThreadPoolExecutor

from pydantic import BaseModel

from hubspoke import NotStarted, carry_over, check, connect, hint, reveal, try_capstone_checks
from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Finding, Findings, Plan
from hubspoke.lab import new_agent, report_of, run_agent, sections_of
from hubspoke.lab import answer_sheet, ask, explore, show_coverage, show_table, show_timeline
from hubspoke.lab import show_trace, trace_of
from hubspoke.lab.areas import areas_covered
from hubspoke.lab.lessons.narrow_case import ROOT_CAUSE, solar_and_wind_case
from hubspoke.lab.lessons.overlap import show_overlap

HUB_PROMPT = carry_over("HUB_PROMPT")
gather = carry_over("gather")
CREATIVE = "the impact of AI on creative industries"
SEARCHER = "You are a web search subagent. Report only what your sources say."

# %% tags=["demo"]
client = connect()
brief = f"Research goal: {CREATIVE}\nYou are one of three searchers. Do not duplicate their work."
agents = {f"Subagent {n}": new_agent(SEARCHER, brief, [WEB_SEARCH]) for n in (1, 2, 3)}
show_overlap({name: run_agent(agent, client, schema=Findings).findings for name, agent in agents.items()})

# %% [markdown]
# All three subagents read the same documents, so you paid three times for one result. A subagent cannot see
# what the others are doing, so each chose the most obvious subtopics.
#
# Only the coordinator sees the whole task, so the coordinator must divide it. Dividing a task into subtopics
# is called **task decomposition**. The list of subtopics is the decomposition, or the **plan**. Giving each
# subagent different subtopics or different types of source is called **scope partitioning**.
#
# ## A decomposition that is too narrow
#
# The coordinator below asks for a plan, delegates each subtopic to a search subagent, and invokes synthesis.
# You will use its other parameters later. `areas_covered` knows the areas that a topic really has. For each
# area, it says whether a text has facts about that area.


# %% tags=["reference"]
def first_try(topic, client, request="List its main subtopics.", tip="", writer=SPOKE_MODEL, searchers=1):
    role = "You are the coordinator of a research team."
    plan = run_agent(new_agent(role, f"Topic: {topic}\n{request}", model=HUB_MODEL), client, schema=Plan)
    found = []
    for subtopic in plan.subtopics * searchers:
        brief = f"Research goal: {topic}\nYour subtopic: {subtopic}\n{tip}"
        found += run_agent(new_agent(SEARCHER, brief, [WEB_SEARCH]), client, schema=Findings).findings
    evidence = "\n".join(f"- {finding.claim} ({finding.source_url})" for finding in found)
    brief = f"Write a report on {topic}.\nFindings:\n{evidence}"
    return run_agent(new_agent("You are a synthesis subagent.", brief, model=writer), client)


# %% tags=["demo"]
client = connect()
show_coverage(areas_covered(CREATIVE, first_try(CREATIVE, client)))
show_trace(client, open=1)

# %% [markdown]
# No call failed, but the report says nothing about music, writing, film or games. Read the trace from the
# last call to the first. Synthesis used all that it was given. Each search subagent researched its subtopic.
# But the plan, in call 1, contains only three kinds of visual art.
#
# People often suggest three fixes for a report like this. Decide which you expect to help, and then run them.

# %% tags=["demo"]
fixes = {
    "No fix": {},
    "Better search queries": {"tip": "Search exhaustively, with many different queries and synonyms."},
    "A stronger synthesis model": {"writer": HUB_MODEL},
    "Three times as many subagents": {"searchers": 3},
}
rows = []
for label, fix in fixes.items():
    client = connect()
    areas = areas_covered(CREATIVE, first_try(CREATIVE, client, **fix))
    missing = [area for area, status in areas.items() if status == "missing"]
    rows.append({"fix": label, "missing": missing, "simulated cost": f"${trace_of(client).cost:.3f}"})
show_table(rows)

# %% [markdown]
# The same four areas are missing every time. Only the cost changes. A better query about photography still
# finds only photography. The stronger model received no findings on music. The extra subagents received the
# same three subtopics.
#
# The **root cause** of a problem is the first mistake, which led to the later ones. Here the root cause is
# the coordinator's decomposition. All three fixes change later steps, so they cannot help.
#
# Try all three fixes together. Then turn them off. Change the text in *plan request*, which asks the
# coordinator for its plan, and press Enter.


# %% tags=["demo"]
def try_fixes(better_queries=False, stronger_synthesis=False, searchers=1, plan_request=""):
    client = connect()
    tip = "Search exhaustively, with many different queries and synonyms." if better_queries else ""
    writer = HUB_MODEL if stronger_synthesis else SPOKE_MODEL
    report = first_try(CREATIVE, client, plan_request, tip, writer, searchers)
    print(f"{len(trace_of(client))} calls, ${trace_of(client).cost:.3f} (simulated)")
    show_coverage(areas_covered(CREATIVE, report))


switches = {"better_queries": False, "stronger_synthesis": False, "searchers": (1, 4)}
explore("What adds music to the report?", try_fixes, **switches, plan_request="List its main subtopics.")

# %% [markdown]
# ## Exercise 1: decompose the whole topic
#
# *Easy, 6 minutes.* Write `plan_subtopics(topic, client)`. It returns at least five different subtopics that
# together cover any broad topic. Each subtopic is a short name. No subtopic may be a general label such as
# "Other".
#
# Send `HUB_PROMPT` as the system prompt, and use `schema=Plan`. Do not name any subtopic yourself, because
# the checks also use invented topics.
#
# **About fusion.** For "renewable energy technologies", the exam expects solar, wind, geothermal, tidal,
# biomass and fusion. Nuclear fusion is not always counted as renewable, so a model may leave it out. If you
# write "fusion" in your prompt, that helps with this one topic only. Instead, also ask for emerging areas
# (which are new) and disputed areas (which only some people include). That works for every topic.


# %% exercise="plan_subtopics"
def plan_subtopics(topic: str, client) -> list[str]:
    ### BEGIN SOLUTION
    prompt = (
        f"Topic: {topic}\nDivide it into at least 5 distinct subtopics that together cover "
        "its full breadth, including emerging and disputed areas."
    )
    return run_agent(new_agent(HUB_PROMPT, prompt, model=HUB_MODEL), client, schema=Plan).subtopics
    ### END SOLUTION


# %% check="plan-broad"
check(plan_subtopics, "plan-broad")

# %% check="plan-distinct"
check(plan_subtopics, "plan-distinct")

# %% [markdown]
# ## Exercise 2: run the subagents in parallel
#
# *Medium, 7 minutes.* Subagents with different subtopics do not have to wait for each other. Write
# `fan_out(goal, subtopics, client)`. It invokes one search subagent for each subtopic, several at the same
# time. It returns a dict from each subtopic, spelt as it was given, to its findings.
#
# Lesson 2's `gather(goal, subtopic, client)` runs one search subagent. With a `ThreadPoolExecutor`,
# `pool.submit(function, *arguments)` starts a job, and the job's `.result()` waits for it. Threads can share
# one client. Use threads and not `asyncio`, because `gather` is not an async function.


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
# This cell researches your plan twice: in a simple loop, and with your `fan_out`.

# %% tags=["demo"]
subtopics = plan_subtopics(CREATIVE, connect())
in_turn, together = connect(), connect()
for subtopic in subtopics:
    gather(CREATIVE, subtopic, in_turn)
show_overlap(fan_out(CREATIVE, subtopics, together))
show_timeline({"One after another": in_turn, "In parallel": together})

# %% [markdown]
# Music, writing, film and games are now included, and no document was read twice. Running in parallel takes
# less time, and costs the same.
#
# ## Exercise 3: partition by type of source
#
# *Easy, 4 minutes.* Two subagents can have the same subtopic if they read different types of source. Write
# `split_by_source(goal, subtopic, client)`. It invokes one search subagent that may use only news, and one
# that may use only academic papers. It returns their findings as `{"news": [...], "papers": [...]}`. The
# first example in this lesson shows how to invoke a search subagent with a prompt of your own.


# %% exercise="split_by_source"
def split_by_source(goal: str, subtopic: str, client) -> dict[str, list[Finding]]:
    ### BEGIN SOLUTION
    found = {}
    for key, sources in {"news": "news articles", "papers": "academic papers"}.items():
        brief = f"Research goal: {goal}\nYour subtopic: {subtopic}\nUse only {sources}."
        found[key] = run_agent(new_agent(SEARCHER, brief, [WEB_SEARCH]), client, schema=Findings).findings
    return found
    ### END SOLUTION


# %% check="source-slices"
check(split_by_source, "source-slices")

# %% tags=["demo"]
show_overlap(split_by_source(CREATIVE, "Music", connect()))

# %% [markdown]
# Both subagents researched music, but they should have read different documents.
#
# ## Exercise 4: find the root cause
#
# *Medium, 4 minutes.* Another person's coordinator was asked about renewable energy technologies. Its report
# covers only solar and wind. You have the trace, but not the code.
#
# Open the calls, and compare each request with its reply. Then run the `root_cause` cell and fill in its
# form. The form writes your answers into that cell.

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
# ## Your coordinator so far
#
# It now decomposes the whole topic and researches the subtopics in parallel. It should pass at least 7 of
# the capstone's checks. It marks every subtopic as well covered without checking the findings, and the next
# lesson fixes that.


# %% tags=["demo"]
select_agents, write_up = carry_over("select_agents"), carry_over("write_up")


def coordinator_so_far(topic, client):
    if select_agents(topic, client) == ["web_search"]:
        return report_of(topic, sections_of("", {topic: gather(topic, topic, client)}), coverage={})
    findings = fan_out(topic, plan_subtopics(topic, client), client)  # new in this lesson
    coverage = dict.fromkeys(findings, "well-covered")
    return report_of(topic, sections_of(write_up(topic, findings, client), findings), coverage)


try_capstone_checks(coordinator_so_far)

# %% [markdown]
# ## Exam practice

# %% tags=["demo"]
ask("04_partitioning")

# %% [markdown]
# ## Recap
#
# - The coordinator partitions the scope: each subagent gets different subtopics or different types of source.
# - If whole areas are missing and every subagent did its task, the root cause is a narrow task decomposition.
# - Better queries, a stronger synthesis model and more subagents cannot add an area that nobody was assigned.
#
# Next, [Coverage](05_coverage.ipynb): how the coordinator notices that its plan was too narrow.
