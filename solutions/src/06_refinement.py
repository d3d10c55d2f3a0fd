# %% [markdown]
# # Refinement
#
# *About 50 minutes. No API key needed.*
#
# After this lesson you will be able to:
#
# - re-delegate only the gaps, with a prompt that says what is already known
# - build an iterative refinement loop
# - give three reasons to stop that loop
#
# Your coordinator can list its gaps, but it does nothing about them. Here is its **first pass**, which is one
# search on each subtopic. The plan leaves out two areas. Sources on the mobile app and on fraud are hard to
# find, and there are no sources on branch closures.

# %% tags=["reference"]
from typing import NamedTuple

from hubspoke import NotStarted, carry_over, check, connect, hint, reveal, try_capstone_checks
from hubspoke.lab import Finding, Report, Scenario, Section, report_of, sections_of, trace_of
from hubspoke.lab import ask, explore, show_coverage, show_requests, show_table
from hubspoke.lab.lessons.rounds import show_rounds

gather = carry_over("gather")  # (goal, subtopic, client, known=(), gap="") -> list[Finding]
write_up = carry_over("write_up")  # (goal, {subtopic: findings}, client) -> str
judge_coverage = carry_over("judge_coverage")  # (topic, {subtopic: findings}, client) -> {subtopic: status}

TOPIC = "why customers close their bank accounts"
PLAN = ["Fees and charges", "Interest rates", "Branch closures", "Mobile app", "Customer service"]
WORLD = Scenario(thin=["Mobile app", "Fraud and trust"], empty=["Branch closures"])


def first_pass(client) -> dict[str, list[Finding]]:
    return {subtopic: gather(TOPIC, subtopic, client) for subtopic in PLAN}


# %% tags=["demo"]
client = connect(WORLD)
findings = first_pass(client)
show_coverage(judge_coverage(TOPIC, findings, client))

# %% [markdown]
# ## Sending the same prompt again does not help
#
# Three of the seven areas are well covered. The next cell sends the prompt about the mobile app two more
# times. Then it sends a prompt that says what is already known.

# %% tags=["demo"]
client = connect(WORLD)
known = gather(TOPIC, "Mobile app", client)
tries = {
    "the same prompt": gather(TOPIC, "Mobile app", client),
    "the same prompt again": gather(TOPIC, "Mobile app", client),
    "with what is known": gather(TOPIC, "Mobile app", client, known, "Only one source so far."),
}
show_table(
    {"follow-up": name, "new findings": sum(f not in known for f in found)} for name, found in tries.items()
)

# %% [markdown]
# Only the last prompt found anything new. Compare what the subagents received.

# %% tags=["demo"]
calls = trace_of(client).calls
show_requests({"first pass": calls[0], "the same prompt": calls[1], "with what is known": calls[-1]})

# %% [markdown]
# The second subagent did not know that there was an earlier search. So it ran the same search and found the
# same page. "Search more deeply than last time" would not help, because the subagent has no memory of last
# time.
#
# **Re-delegation** is delegating again, with a prompt that targets one gap. That prompt, the *follow-up*,
# must contain what is already known and say what is missing. In one **round**, the coordinator re-delegates
# every gap once.
#
# ## Exercise 1: one round of re-delegation
#
# *Medium, 8 minutes.* Write `follow_up(topic, findings, coverage, client)`. `coverage` gives each subtopic
# the status `"well-covered"`, `"partial"` or `"missing"`. It may name subtopics that are not in `findings`
# yet.
#
# - Call `gather` for each subtopic that is not well covered, and for no other.
# - Pass that subtopic's findings as `known`. If it has findings, say in `gap` what is missing.
# - Return a dict like `findings` that contains **all** the findings, old and new, with no duplicates.


# %% exercise="follow_up"
def follow_up(topic: str, findings: dict, coverage: dict[str, str], client) -> dict[str, list[Finding]]:
    ### BEGIN SOLUTION
    merged = dict(findings)
    for area, status in coverage.items():
        if status != "well-covered":
            known = findings.get(area, [])
            gap = "Only one source so far. Find others." if known else ""
            found = gather(topic, area, client, known, gap)
            merged[area] = known + [finding for finding in found if finding not in known]
    return merged
    ### END SOLUTION


# %% check="follow-up-targets"
check(follow_up, "follow-up-targets")

# %% check="follow-up-brief"
check(follow_up, "follow-up-brief")

# %% check="follow-up-merge"
check(follow_up, "follow-up-merge")

# %% [markdown]
# After one round, five of the seven areas should be well covered. It is six if you also give a `gap` for
# subtopics that have no findings. Branch closures will always be missing.

# %% tags=["demo"]
client = connect(WORLD)
findings = first_pass(client)
findings = follow_up(TOPIC, findings, judge_coverage(TOPIC, findings, client), client)
show_coverage(judge_coverage(TOPIC, findings, client))

# %% [markdown]
# ## Exercise 2: when to stop
#
# A loop that repeats until coverage is complete would search for branch closures for ever. So the loop needs
# three reasons to stop. To decide whether to stop, record the `Progress` after the first pass and after each
# round. **Completeness** is the fraction of the subtopics that are well covered, from 0 to 1.


# %% tags=["reference"]
class Progress(NamedTuple):
    completeness: float
    findings: int  # the total number of findings


def progress(findings: dict, coverage: dict[str, str]) -> Progress:
    covered = list(coverage.values()).count("well-covered")
    return Progress(covered / len(coverage), sum(map(len, findings.values())))


# %% [markdown]
# *Easy, 5 minutes.* Write `why_stop(history, threshold, max_rounds)`. `threshold` is the completeness that is
# sufficient. `history[0]` is the progress after the first pass. Each later entry is the progress after one
# round of re-delegation. Return the first reason in this table that is true. Return `None` if the loop should
# continue.
#
# | Return | When |
# |---|---|
# | `"sufficient"` | The latest completeness is `threshold` or more |
# | `"no progress"` | The latest round added no findings |
# | `"cap"` | The loop has done `max_rounds` rounds, which is its limit |


# %% exercise="why_stop"
def why_stop(history: list[Progress], threshold: float, max_rounds: int) -> str | None:
    ### BEGIN SOLUTION
    if history[-1].completeness >= threshold:
        return "sufficient"
    if len(history) > 1 and history[-1].findings == history[-2].findings:
        return "no progress"
    if len(history) - 1 >= max_rounds:
        return "cap"
    return None
    ### END SOLUTION


# %% check="stop-rule"
check(why_stop, "stop-rule")

# %% [markdown]
# ## Exercise 3: the loop
#
# *Hard, 10 minutes.* **Iterative refinement** is this loop: evaluate coverage, re-delegate the gaps, and run
# synthesis again on all the findings. It stops when coverage is sufficient or a limit is reached.
#
# Write `refine`. It receives the `findings` of a first pass.
#
# 1. Evaluate them with `judge_coverage`, and record the `progress`.
# 2. Until `why_stop` gives a reason, call `follow_up` and do step 1 again.
# 3. Give **all** the findings to `write_up`, for synthesis.
# 4. Return `report_of(topic, sections_of(text, findings), coverage)`. `text` is the synthesis, and `coverage`
#    is your last evaluation, including its gaps.
#
# The last two parameters are your functions from exercises 1 and 2. Keep these parameters. The checks use
# them to give `refine` correct versions, and later lessons give it a different `follow_up`.


# %% exercise="refine"
def refine(topic, findings, client, threshold=1.0, max_rounds=3, follow_up=follow_up, why_stop=why_stop):
    ### BEGIN SOLUTION
    coverage = judge_coverage(topic, findings, client)
    history = [progress(findings, coverage)]
    while not why_stop(history, threshold, max_rounds):
        findings = follow_up(topic, findings, coverage, client)
        coverage = judge_coverage(topic, findings, client)
        history.append(progress(findings, coverage))
    return report_of(topic, sections_of(write_up(topic, findings, client), findings), coverage)
    ### END SOLUTION


# %% check="refine-fills"
check(refine, "refine-fills")

# %% check="refine-stops"
check(refine, "refine-stops")

# %% check="refine-admits"
check(refine, "refine-admits")

# %% [markdown]
# You should see that six of the seven areas are well covered, and that branch closures is marked as missing.

# %% tags=["demo"]
client = connect(WORLD)
report = refine(TOPIC, first_pass(client), client, follow_up=follow_up, why_stop=why_stop)
show_coverage(report.coverage)

# %% [markdown]
# Every round costs money, and later rounds add less. The next cell runs your loop. It records the cost each
# time that the loop calls `why_stop`.


# %% tags=["demo"]
def try_a_threshold(threshold=1.0, max_rounds=4):
    client, rounds = connect(WORLD), []

    def recording(history, threshold, max_rounds):
        reason = why_stop(history, threshold, max_rounds)
        rounds.append((history[-1].completeness, trace_of(client).cost, reason))
        return reason

    refine(TOPIC, first_pass(client), client, threshold, max_rounds, follow_up, recording)
    show_rounds(rounds, threshold)


explore(
    "What is the highest threshold that this topic can reach? What does a higher threshold cost?",
    try_a_threshold,
    threshold=(0.4, 1.0, 0.05),
    max_rounds=(0, 5),
)

# %% [markdown]
# With the "no progress" rule, you pay for only one round that finds nothing. Without that rule, you would pay
# for such rounds until the loop reached `max_rounds`. You still need the limit, because a real search can
# return something new but useless in every round.
#
# The exam describes the loop with synthesis in every round: evaluate the synthesis, re-delegate targeted
# queries, and invoke synthesis again. Your loop evaluates the findings, so it needs synthesis only at the
# end. In both versions, the final text is written after the last round.
#
# ## Your coordinator so far
#
# It now fills its gaps, even when the first plan is too narrow. It should pass at least 10 of the
# capstone's checks.


# %% tags=["demo"]
select_agents, plan_subtopics = carry_over("select_agents"), carry_over("plan_subtopics")
fan_out = carry_over("fan_out")


def coordinator_so_far(topic, client):
    if select_agents(topic, client) == ["web_search"]:
        return report_of(topic, sections_of("", {topic: gather(topic, topic, client)}), coverage={})
    findings = fan_out(topic, plan_subtopics(topic, client), client)
    return refine(topic, findings, client, follow_up=follow_up, why_stop=why_stop)  # new in this lesson


try_capstone_checks(coordinator_so_far)

# %% [markdown]
# ## Exam practice

# %% tags=["demo"]
ask("06_refinement")

# %% [markdown]
# ## Recap
#
# - Iterative refinement evaluates coverage, re-delegates the gaps, and invokes synthesis on all the findings.
# - A follow-up prompt contains what is known and what is missing, because the subagent remembers nothing.
# - Stop when coverage is sufficient, when a round adds nothing, or at a limit. Report the gaps that remain.
#
# Next, [Failures](07_failures.ipynb): what the coordinator does when a subagent fails.
