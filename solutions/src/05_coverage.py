# %% [markdown]
# # Coverage
#
# *About 45 minutes. No API key needed.*
#
# After this lesson you will be able to:
#
# - aggregate the results of several subagents without losing a source
# - evaluate coverage against the topic: compare the findings with the topic, and not with the plan
# - distinguish a subtopic with too few findings from an area that was never assigned
#
# **Coverage** is how much of the topic the findings cover. A **gap** is a part of the topic with no findings,
# or too few. The coordinator below plans only two subtopics for renewable energy. It marks a subtopic as well
# covered if the subagent returned any text.

# %% tags=["reference"]
from pydantic import BaseModel

from hubspoke import NotStarted, carry_over, check, connect, hint, reveal, try_capstone_checks
from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, Finding, Findings, Scenario
from hubspoke.lab import new_agent, report_of, run_agent, sections_of
from hubspoke.lab import ask, explore, show_coverage, show_table, show_text, show_trace

HUB_PROMPT = carry_over("HUB_PROMPT")
spawn = carry_over("spawn")
gather = carry_over("gather")
fan_out = carry_over("fan_out")
split_by_source = carry_over("split_by_source")

ENERGY = "renewable energy technologies"
CREATIVE = "the impact of AI on creative industries"
SIX = ["Solar power", "Wind power", "Geothermal energy", "Tidal power", "Biomass energy", "Nuclear fusion"]


def search_each(plan: list[str], client) -> dict[str, str]:
    return {
        name: spawn("web_search", f"Research goal: {ENERGY}\nYour subtopic: {name}", client) for name in plan
    }


def naive_coverage(replies: dict[str, str]) -> dict[str, str]:
    return {name: "well-covered" if reply else "missing" for name, reply in replies.items()}


# %% tags=["demo"]
coverage = naive_coverage(search_each(["Solar power", "Wind power"], connect()))
show_coverage(coverage)
show_coverage(coverage, target=SIX)

# %% [markdown]
# Two of two subtopics is 100%. But the exam expects six energy types, and four of them are not even listed.
# A score that is calculated from the plan cannot show what the plan left out.
#
# Would a model evaluate coverage better? This cell gives a model the plan and the findings, and asks for a
# review.

# %% tags=["demo"]
client = connect()
replies = search_each(["Solar power", "Wind power"], client)
prompt = f"Plan: {', '.join(replies)}\nFindings: {replies}\nIs each planned subtopic covered?"
reviewer = new_agent("You are the coordinator of a research team.", prompt, model=HUB_MODEL)
show_text(run_agent(reviewer, client), "The review")
show_trace(client)

# %% [markdown]
# The model also finds no gap. Open the last call to see why. The review compared the findings with the plan,
# so it could not notice what the plan left out.
#
# The score has a second problem. In the next run, the search on wind finds one fact, and the search on tidal
# power finds nothing.

# %% tags=["demo"]
client = connect(Scenario(thin=["Wind power"], empty=["Tidal power"]))
replies = search_each(["Wind power", "Tidal power"], client)
coverage = naive_coverage(replies)
show_table({"subtopic": name, "marked": coverage[name], "reply": replies[name]} for name in replies)

# %% [markdown]
# "No sources were found" is also text, so tidal power is marked as well covered. To evaluate coverage, you
# need findings with their sources.
#
# ## Exercise 1: aggregate the results
#
# *Medium, 7 minutes.* **Aggregation** is collecting the subagents' results into one set, with their sources.
# The coordinator does it. Several subagents may report on the same subtopic.
#
# Write `aggregate(batches)`. Each batch is the result of one subagent, as a pair `(subtopic, findings)`. The
# function receives a list of batches, and returns a dict from each subtopic to all its findings.
#
# - Two names are the same subtopic if they differ only in capital letters, or in spaces at the start or end.
#   Keep the first spelling.
# - Remove a finding only if that subtopic already has an equal finding, with the same claim, source and date.
# - Keep a subtopic that has no findings. It is a gap, and the report must show it.


# %% exercise="aggregate"
def aggregate(batches: list[tuple[str, list[Finding]]]) -> dict[str, list[Finding]]:
    ### BEGIN SOLUTION
    spellings, merged = {}, {}
    for subtopic, findings in batches:
        name = spellings.setdefault(subtopic.strip().casefold(), subtopic)
        kept = merged.setdefault(name, [])
        for finding in findings:
            if finding not in kept:
                kept.append(finding)
    return merged
    ### END SOLUTION


# %% check="aggregate-keeps"
check(aggregate, "aggregate-keeps")

# %% check="aggregate-merges"
check(aggregate, "aggregate-merges")

# %% [markdown]
# In the next cell, two subagents report on music: one from news and one from papers. A document analysis
# subagent then looks for numbers that conflict. First it receives only the last batch, which is all that
# `dict.update` would keep. Then it receives the result of your `aggregate`.


# %% tags=["demo"]
class Conflicts(BaseModel):
    conflicts: list[str]


client = connect()
batches = split_by_source(CREATIVE, "Music", client)
merged = aggregate([("Music", batches["news"]), ("music", batches["papers"])])
for label, found in {"Only the last batch": batches["papers"], "Your aggregate": merged["Music"]}.items():
    brief = f"Analyse these findings on {CREATIVE} for figures that conflict.\n"
    brief += Findings(findings=found).model_dump_json()
    analysis = run_agent(new_agent("You are a document analysis subagent.", brief), client, schema=Conflicts)
    show_text("\n".join(analysis.conflicts) or "No conflicts.", label)
show_table(finding.model_dump() for finding in merged["Music"] if "percent" in finding.claim)

# %% [markdown]
# With only one batch, a reader would think that 38 percent is certain. With both batches, the reader sees two
# sources and two dates. The surveys may disagree, or the number may have grown between the dates. Report both
# numbers with their sources. Do not choose one, and do not take the average.
#
# ## Exercise 2: rate one subtopic
#
# *Easy, 4 minutes.* Write `rate(findings)`. It receives the findings on one subtopic, and returns a status.
# A finding with an empty `source_url` has no source.
#
# | Different sources | Status |
# |---|---|
# | Two or more | `"well-covered"` |
# | One | `"partial"` |
# | None | `"missing"` |


# %% exercise="rate"
def rate(findings: list[Finding]) -> str:
    ### BEGIN SOLUTION
    sources = {finding.source_url for finding in findings if finding.source_url}
    if len(sources) >= 2:
        return "well-covered"
    return "partial" if sources else "missing"
    ### END SOLUTION


# %% check="rate-by-sources"
check(rate, "rate-by-sources")

# %% [markdown]
# ## Exercise 3: evaluate coverage against the topic
#
# *Medium, 8 minutes.* Your code can rate the subtopics that were researched. Only the model can name the
# areas that were not researched. Write `judge_coverage(topic, findings, client)`. It returns a dict from
# names to statuses, which contains:
#
# - every key of `findings`, with the same spelling, and with the status that `rate` gives it
# - every area of the *topic* that was not assigned to a subagent, with the status `"missing"`
#
# Tell the coordinator's model the topic and the subtopics that were researched. Ask which areas are missing,
# including emerging (new) and disputed areas. Use `schema=Omissions`.
#
# Keep the `rate` parameter. The checks pass a correct `rate`, so that one mistake does not lose points twice.


# %% exercise="judge_coverage"
class Omissions(BaseModel):
    missing_areas: list[str]


def judge_coverage(topic: str, findings: dict[str, list[Finding]], client, rate=rate) -> dict[str, str]:
    ### BEGIN SOLUTION
    prompt = (
        f"Topic: {topic}\nSubtopics researched so far: {', '.join(findings)}\n"
        "Review this list against the topic itself. Which major areas are missing, "
        "emerging and disputed ones included?"
    )
    review = run_agent(new_agent(HUB_PROMPT, prompt, model=HUB_MODEL), client, schema=Omissions)
    coverage = {subtopic: rate(found) for subtopic, found in findings.items()}
    listed = {subtopic.casefold() for subtopic in findings}
    return coverage | {area: "missing" for area in review.missing_areas if area.casefold() not in listed}
    ### END SOLUTION


# %% check="coverage-scope"
check(judge_coverage, "coverage-scope")

# %% check="coverage-depth"
check(judge_coverage, "coverage-depth")

# %% check="coverage-names"
check(judge_coverage, "coverage-names")

# %% [markdown]
# ## Two kinds of gap
#
# Here is the plan with two subtopics again, and the first search on wind finds only one fact. *Search again*
# invokes another subagent on each partial subtopic. *Widen the plan* assigns the missing areas. Tick one box
# at a time.


# %% tags=["demo"]
def fill_gaps(search_again=False, widen_the_plan=False):
    client = connect(Scenario(thin=["Wind power"]))
    findings = fan_out(ENERGY, ["Solar power", "Wind power"], client)
    for name, status in judge_coverage(ENERGY, findings, client, rate).items():
        if status == "partial" and search_again:
            findings[name] += gather(ENERGY, name, client, findings[name], "Only one source so far.")
        if status == "missing" and widen_the_plan:
            findings[name] = gather(ENERGY, name, client)
    show_coverage(judge_coverage(ENERGY, findings, client, rate), target=SIX)


explore("Which action fills which gap?", fill_gaps, search_again=False, widen_the_plan=False)

# %% [markdown]
# The run that scored 100% now shows its gaps. There are two kinds, and each needs a different action.
#
# | Gap | What the trace shows | Action |
# |---|---|---|
# | **Depth** (wind) | A subagent had this subtopic, and found too little | Search again on that subtopic |
# | **Scope** (tidal and the others) | No prompt names this area, so the decomposition was too narrow | Assign it as a new subtopic |
#
# The review also names hydropower. It is not in the exam's list, but it is part of the topic. An extra area
# is not a mistake.
#
# ## Your coordinator so far
#
# Its report now states its gaps. It should pass at least 8 of the capstone's checks.


# %% tags=["demo"]
select_agents, plan_subtopics = carry_over("select_agents"), carry_over("plan_subtopics")
write_up = carry_over("write_up")


def coordinator_so_far(topic, client):
    if select_agents(topic, client) == ["web_search"]:
        return report_of(topic, sections_of("", {topic: gather(topic, topic, client)}), coverage={})
    findings = fan_out(topic, plan_subtopics(topic, client), client)
    coverage = judge_coverage(topic, findings, client)  # new in this lesson
    return report_of(topic, sections_of(write_up(topic, findings, client), findings), coverage)


try_capstone_checks(coordinator_so_far)

# %% [markdown]
# ## Exam practice

# %% tags=["demo"]
ask("05_coverage")

# %% [markdown]
# ## Recap
#
# - Aggregation keeps every claim with its source and date, even when two sources disagree.
# - Evaluate coverage against the topic. A comparison with the plan cannot find what the plan left out.
# - A subtopic with too few findings needs another search. An area that was never assigned needs a new
#   subagent.
#
# Next, [Refinement](06_refinement.ipynb): how the coordinator fills the gaps, and when it stops.
