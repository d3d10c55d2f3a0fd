# %% [markdown]
# # Coverage: 100% of what?
#
# *About 25 minutes. No API key needed.*
#
# Before it returns a report, a coordinator should know what the report lacks. This one has a plan of two
# subtopics for renewable energy. It marks each as covered if the searcher sent something back.

# %% tags=["reference"]
from pydantic import BaseModel

from hubspoke import NotStarted, carry_over, check, connect, hint, reveal
from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, Finding, Findings, Scenario, ask, explore
from hubspoke.lab import show_coverage, show_table, show_text, show_trace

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
# Two of two is 100%. Beside the six energy types that the exam expects, four are not even listed. A score
# that is worked out from the plan cannot show what the plan left out.
#
# Perhaps a model would be a wiser judge. Give it the findings, and ask how the plan went.

# %% tags=["demo"]
client = connect()
replies = search_each(["Solar power", "Wind power"], client)
prompt = f"Plan: {', '.join(replies)}\nFindings: {replies}\nIs each planned subtopic covered?"
role = "You are the coordinator of a research team."
reply = client.messages.create(
    model=HUB_MODEL, max_tokens=2000, system=role, messages=[{"role": "user", "content": prompt}]
)
show_text("".join(block.text for block in reply.content if block.type == "text"), "The review")
show_trace(client)

# %% [markdown]
# It agrees. Open the last call to see why: it was asked about the plan, and the plan was carried out. The
# yardstick is at fault, whoever holds it.
#
# The score has a second flaw. In this run the sources on wind are thin, and there are none on tidal.

# %% tags=["demo"]
replies = search_each(
    ["Wind power", "Tidal power"], connect(Scenario(thin=["Wind power"], empty=["Tidal power"]))
)
coverage = naive_coverage(replies)
show_table({"subtopic": name, "marked": coverage[name], "reply": replies[name]} for name in replies)

# %% [markdown]
# A polite "nothing found" is text too. To judge coverage you need findings with sources, so start by keeping
# those safe.
#
# ## Exercise 1: aggregate without loss
#
# *Medium, 7 minutes.* Several subagents may report on one subtopic. Write `aggregate(batches)`, which takes a
# list of `(subtopic, findings)` pairs and returns `{subtopic: findings}`.
#
# - Names that differ only in case or surrounding spaces are one subtopic. Keep the first spelling.
# - Drop a finding only if that subtopic already has an equal one: the same claim, source and date.
# - Keep a subtopic that has no findings. It is a gap, and you will need to report it.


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
# Here a news searcher and a papers searcher both report on music. An analyst looks for conflicts, first in
# the last batch alone, which is what `dict.update` would leave you, and then in your aggregate.


# %% tags=["demo"]
class Conflicts(BaseModel):
    conflicts: list[str]


client = connect()
slices = split_by_source(CREATIVE, "Music", client)
merged = aggregate([("Music", slices["news"]), ("music", slices["papers"])])
for label, found in {"The last batch alone": slices["papers"], "Your aggregate": merged["Music"]}.items():
    brief = f"Analyse these findings on {CREATIVE} for figures that conflict.\n"
    reply = client.messages.parse(
        model=SPOKE_MODEL,
        max_tokens=2000,
        system="You are a document analysis subagent.",
        messages=[{"role": "user", "content": brief + Findings(findings=found).model_dump_json()}],
        output_format=Conflicts,
    )
    show_text("\n".join(reply.parsed_output.conflicts) or "No conflicts.", label)
show_table(finding.model_dump() for finding in merged["Music"] if "percent" in finding.claim)

# %% [markdown]
# Lose one batch and 38 percent looks settled. Keep both, and the reader can see two sources and two dates:
# the surveys may disagree, or use may have grown between them. Show both figures. Do not pick one or average.
#
# ## Exercise 2: rate the depth
#
# *Easy, 4 minutes.* Write `rate(findings)` for one subtopic. It returns `"well-covered"` for two or more
# different sources, `"partial"` for one and `"missing"` for none. A finding with an empty `source_url` has no
# source, whatever it says.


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
# ## Exercise 3: judge against the topic
#
# *Medium, 8 minutes.* Counting can rate the subtopics that you have. It takes the model to name those that
# you lack. Write `judge_coverage(topic, findings, client)`, which returns `{subtopic: status}` with:
#
# - every key of `findings`, spelt as it is there, with the status that `rate` gives it;
# - every area of the *topic* that nobody was assigned, as `"missing"`.
#
# Tell the hub's model the topic and what was researched, and ask what is absent, with
# `output_format=Omissions`. Keep the `rate` parameter: the checks pass in a correct one.
#
# This review is the second half of the honest route to fusion. Fusion is not strictly renewable, but the
# exam's list includes it. Ask for emerging and disputed areas, and your code never has to name it.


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
    reply = client.messages.parse(
        model=HUB_MODEL,
        max_tokens=2000,
        system=HUB_PROMPT,
        messages=[{"role": "user", "content": prompt}],
        output_format=Omissions,
    )
    coverage = {subtopic: rate(found) for subtopic, found in findings.items()}
    for area in reply.parsed_output.missing_areas:
        coverage.setdefault(area, "missing")
    return coverage
    ### END SOLUTION


# %% check="coverage-scope"
check(judge_coverage, "coverage-scope")

# %% check="coverage-depth"
check(judge_coverage, "coverage-depth")

# %% check="coverage-names"
check(judge_coverage, "coverage-names")

# %% [markdown]
# ## See it work
#
# This is the plan of two again, with thin sources on wind. *Dig deeper* sends a follow-up for each partial
# subtopic. *Widen the plan* assigns the missing areas. Tick one at a time.


# %% tags=["demo"]
def mend(dig_deeper=False, widen_the_plan=False):
    client = connect(Scenario(thin=["Wind power"]))
    findings = fan_out(ENERGY, ["Solar power", "Wind power"], client)
    for name, status in judge_coverage(ENERGY, findings, client, rate).items():
        if status == "partial" and dig_deeper:
            findings[name] += gather(ENERGY, name, client, findings[name], "Only one source so far.")
        if status == "missing" and widen_the_plan:
            findings[name] = gather(ENERGY, name, client)
    show_coverage(judge_coverage(ENERGY, findings, client, rate), target=SIX)


explore("Which remedy closes which gap?", mend, dig_deeper=False, widen_the_plan=False)

# %% [markdown]
# The run that scored 100% now shows its gaps, fusion among them. They are of two kinds, and the remedy for
# one does nothing for the other.
#
# | Gap | In the trace | Remedy |
# |---|---|---|
# | **Depth** (wind) | A subagent was briefed and brought back too little | A follow-up on that subtopic |
# | **Scope** (tidal, fusion and the rest) | No brief names it: the plan is at fault | A new assignment |
#
# The review also names hydropower. The exam's list leaves it out, but it belongs to the topic, and an extra
# area does no harm.
#
# ## Exam practice

# %% tags=["demo"]
ask("05_coverage")

# %% [markdown]
# You ticked those boxes by hand. Next the coordinator does it, and knows when to stop:
# [refinement](06_refinement.ipynb).
