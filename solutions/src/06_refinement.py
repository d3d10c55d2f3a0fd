# %% [markdown]
# # Refinement: going back for the gaps
#
# *About 30 minutes. No API key needed.*
#
# You can now plan, delegate and tell what is missing. But a hub that lists its gaps and stops there is only a
# dispatcher. A coordinator goes back for them, and knows when to give up.
#
# Here is a first pass at the bank's question. The plan leaves two areas out. Sources on the mobile app and on
# fraud are hard to find, and on branch closures there are none. The cell below brings in your earlier work.

# %% tags=["reference"]
from typing import NamedTuple

from hubspoke import NotStarted, carry_over, check, connect, hint, reveal
from hubspoke.lab import Finding, Report, Scenario, Section, trace_of
from hubspoke.lab import ask, explore, show_coverage, show_requests, show_table
from hubspoke.lab.lessons.rounds import show_rounds

gather = carry_over("gather")  # (goal, subtopic, client, known=(), gap="") -> list[Finding]
write_up = carry_over("write_up")  # (goal, {area: findings}, client) -> str
judge_coverage = carry_over("judge_coverage")  # (topic, {area: findings}, client) -> {area: status}

TOPIC = "why customers close their bank accounts"
PLAN = ["Fees and charges", "Interest rates", "Branch closures", "Mobile app", "Customer service"]
WORLD = Scenario(thin=["Mobile app", "Fraud and trust"], empty=["Branch closures"])


def first_pass(client) -> dict[str, list[Finding]]:
    return {subtopic: gather(TOPIC, subtopic, client) for subtopic in PLAN}


# %% [markdown]
# ## See it break

# %% tags=["demo"]
client = connect(WORLD)
findings = first_pass(client)
show_coverage(judge_coverage(TOPIC, findings, client))

# %% [markdown]
# Three areas of seven are well covered. The obvious cure is to try again, so send the mobile app's brief
# twice more. Then send one that says what you already have.

# %% tags=["demo"]
client = connect(WORLD)
known = gather(TOPIC, "Mobile app", client)
tries = {
    "the same brief": gather(TOPIC, "Mobile app", client),
    "the same brief again": gather(TOPIC, "Mobile app", client),
    "with what is known": gather(TOPIC, "Mobile app", client, known, "Only one source so far."),
}
show_table(
    {"follow-up": name, "new findings": sum(f not in known for f in found)} for name, found in tries.items()
)

# %% [markdown]
# ## Find out why
#
# Only the last follow-up found anything new. Compare what the subagents were sent.

# %% tags=["demo"]
calls = trace_of(client).calls
show_requests({"first pass": calls[0], "the same brief": calls[1], "with what is known": calls[-1]})

# %% [markdown]
# To you the second call was a second try. To the subagent it was the first, so it ran the same search and
# found the same page. "Dig deeper than last time" would do no better, because it has no last time. A
# follow-up has to carry what is known and say what is lacking.
#
# ## Exercise 1: one round of follow-ups
#
# *Medium, 8 minutes.* Write `follow_up(topic, findings, coverage, client)`. `coverage` maps each area to
# `"well-covered"`, `"partial"` or `"missing"`, and may name areas that are not yet in `findings`.
#
# Call `gather` for each area that is not well covered, and for no other. Pass that area's findings so far as
# `known` and, if it has any, say in `gap` what is lacking. Return a dict like `findings` with **everything**
# in it, old and new, and no finding twice.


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
# One round should bring you to five areas of seven, or six if you also gave a `gap` for the areas that had
# no findings yet. Branch closures stays missing, and always will.

# %% tags=["demo"]
client = connect(WORLD)
findings = first_pass(client)
findings = follow_up(TOPIC, findings, judge_coverage(TOPIC, findings, client), client)
show_coverage(judge_coverage(TOPIC, findings, client))

# %% [markdown]
# ## Exercise 2: when to stop
#
# "Repeat until it is complete" would search for branch closures for ever. A loop needs three ways out. To
# choose between them, note the `Progress` after the first pass and after each round.


# %% tags=["reference"]
class Progress(NamedTuple):
    completeness: float  # the share of areas that are well covered
    findings: int  # how many you hold in all


def progress(findings: dict, coverage: dict[str, str]) -> Progress:
    covered = list(coverage.values()).count("well-covered")
    return Progress(covered / len(coverage), sum(map(len, findings.values())))


# %% [markdown]
# *Easy, 5 minutes.* Write `why_stop(history, threshold, max_rounds)`. `history[0]` is the first pass, and
# each later entry is one round of follow-ups. Return the first of these that applies, or `None` to carry
# on.
#
# | Return | When |
# |---|---|
# | `"sufficient"` | The latest completeness has reached `threshold` |
# | `"no progress"` | The latest round added no findings |
# | `"cap"` | `max_rounds` rounds of follow-ups have been made |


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
# *Hard, 10 minutes.* Write `refine`. It is handed the `findings` of a first pass. Judge them, and until
# `why_stop` gives a reason, follow up and judge again. Then have `write_up` synthesise **all** that you now
# hold.
#
# Return a `Report(topic, sections, coverage, completeness)`, by keyword. `sections_of` below makes its
# sections. `coverage` is your last judgement, with the gaps left in.
#
# The last two parameters are exercises 1 and 2. The checks pass in worked ones, so one mistake is not
# marked twice.


# %% tags=["reference"]
def sections_of(summary: str, findings: dict[str, list[Finding]]) -> list[Section]:
    sections = [Section(title="Summary", text=summary)]
    for area, found in findings.items():
        if found:
            sources = list(dict.fromkeys(finding.source_url for finding in found))
            sections.append(Section(title=area, text=" ".join(f.claim for f in found), sources=sources))
    return sections


# %% exercise="refine"
def refine(topic, findings, client, threshold=1.0, max_rounds=3, follow_up=follow_up, why_stop=why_stop):
    ### BEGIN SOLUTION
    coverage = judge_coverage(topic, findings, client)
    history = [progress(findings, coverage)]
    while not why_stop(history, threshold, max_rounds):
        findings = follow_up(topic, findings, coverage, client)
        coverage = judge_coverage(topic, findings, client)
        history.append(progress(findings, coverage))
    sections = sections_of(write_up(topic, findings, client), findings)
    return Report(topic=topic, sections=sections, coverage=coverage, completeness=history[-1].completeness)
    ### END SOLUTION


# %% check="refine-fills"
check(refine, "refine-fills")

# %% check="refine-stops"
check(refine, "refine-stops")

# %% check="refine-admits"
check(refine, "refine-admits")

# %% [markdown]
# ## See it work
#
# You should see six areas of seven well covered, and branch closures declared missing.

# %% tags=["demo"]
client = connect(WORLD)
report = refine(TOPIC, first_pass(client), client, follow_up=follow_up, why_stop=why_stop)
show_coverage(report.coverage)

# %% [markdown]
# Every round costs money, and the later ones buy less. This runs your loop, and notes the bill each time
# that it asks whether to stop.


# %% tags=["demo"]
def try_a_threshold(threshold=1.0, max_rounds=4):
    client, rounds = connect(WORLD), []

    def noting(history, threshold, max_rounds):
        reason = why_stop(history, threshold, max_rounds)
        rounds.append((history[-1].completeness, trace_of(client).cost, reason))
        return reason

    refine(TOPIC, first_pass(client), client, threshold, max_rounds, follow_up, noting)
    show_rounds(rounds, threshold)


explore(
    "What is the highest threshold that this topic can meet? What do you pay for asking for more?",
    try_a_threshold,
    threshold=(0.4, 1.0, 0.05),
    max_rounds=(0, 5),
)

# %% [markdown]
# Stopping on no progress costs one empty round. Without it you would pay for empty rounds up to the cap. You
# still need the cap, because a live search can turn up something new and useless every time.
#
# The exam describes the same cycle with the draft inside it: evaluate the synthesis, delegate targeted
# queries, and invoke synthesis again. Your loop judges the findings, so it needs only the last draft.
# Either way, what goes out must be written and judged after the last round.
#
# ## Exam practice

# %% tags=["demo"]
ask("06_refinement")

# %% [markdown]
# Next: [failures](07_failures.ipynb), where a subagent does not come back at all.
