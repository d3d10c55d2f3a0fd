# %% [markdown]
# # Failures: one policy, at the hub
#
# *About 30 minutes. No API key needed.*
#
# Subagents time out, get overloaded and stop in mid-sentence. Everything passes through the hub, so the hub
# is the one place that can decide what to do about it, provided that it is told what happened.
#
# The cell below builds a search subagent's request. `findings_in(reply)` reads every whole finding in a
# reply, even one that was cut short.

# %% tags=["reference"]
from typing import Literal

import anthropic
from pydantic import BaseModel

from hubspoke import NotStarted, carry_over, check, connect, hint, reveal
from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Fault, Scenario
from hubspoke.lab import Finding, Findings, Report, Section
from hubspoke.lab import ask, explore, show_report, show_table, show_trace, trace_of
from hubspoke.lab.lessons.replies import findings_in, search_failed

rate = carry_over("rate")  # findings -> "well-covered", "partial" or "missing"
GOAL = "renewable energy technologies"
PLAN = ["Solar power", "Wind power", "Tidal power", "Geothermal energy"]


def search_request(goal: str, subtopic: str, model: str = SPOKE_MODEL) -> dict:
    return {
        "model": model,
        "max_tokens": 2000,
        "system": "You are a web search subagent. Report only what your sources say.",
        "messages": [{"role": "user", "content": f"Research goal: {goal}\nYour subtopic: {subtopic}"}],
        "tools": [WEB_SEARCH],
        "output_config": {"format": {"type": "json_schema", "schema": anthropic.transform_schema(Findings)}},
    }


# %% [markdown]
# ## See it break
#
# The subagent on tidal power is overloaded. Solar and wind have already come back.

# %% tags=["demo"]
client, found = connect(Scenario(faults=[Fault("overloaded", area="Tidal power")])), {}
try:
    found = {name: findings_in(client.messages.create(**search_request(GOAL, name))) for name in PLAN}
except anthropic.APIError as error:
    print(f"The run ended with {type(error).__name__}. Subtopics kept: {len(found)}.")
show_trace(client)

# %% [markdown]
# The SDK tried three times, then raised. Two good results were paid for and lost, and geothermal was never
# started. The tempting cure is to catch the error and return an empty list. Try that in five different
# worlds.


# %% tags=["demo"]
def quiet_search(subtopic, client):
    try:
        return findings_in(client.messages.create(**search_request(GOAL, subtopic)))
    except anthropic.APIError:
        return []


worlds = {"there are no sources": Scenario(empty=["Tidal power"])}
worlds |= {
    kind: Scenario(faults=[Fault(kind)]) for kind in ["overloaded", "search_error", "pause", "cut_off"]
}
clients = {name: connect(world) for name, world in worlds.items()}
show_table({"world": name, "findings": len(quiet_search("Tidal power", c))} for name, c in clients.items())

# %% [markdown]
# Four worlds look the same to the hub, and in three of them "nothing is known about tidal power" is false.
# The fifth looks like a success, though a whole answer has six findings.
#
# ## Find out why
#
# Look at how the last request ended in each world.

# %% tags=["demo"]
last = {name: trace_of(c)[-1] for name, c in clients.items()}
show_table(
    {"world": name, "HTTP status": call.status, "stop_reason": (call.response or {}).get("stop_reason")}
    for name, call in last.items()
)

# %% [markdown]
# Only the overload raised. A failed server-side search is an error block inside a successful reply, which
# `search_failed(reply)` looks for. A pause and a cut-off show only in `stop_reason`.
#
# ## Exercise 1: read the stop reason
#
# *Medium, 6 minutes.* Write `see_through(request, client)`. Send `request` with `client.messages.create`, and
# return the last reply, after **at most three** requests. Let exceptions through.
#
# | `stop_reason` | What to do |
# |---|---|
# | `"pause_turn"` | The server paused. Add `reply.content` as an assistant turn, and send again |
# | `"max_tokens"` | The reply was cut off. Send the same messages with twice the `max_tokens` |
# | Anything else | Return the reply |


# %% exercise="see_through"
def see_through(request: dict, client: anthropic.Anthropic) -> anthropic.types.Message:
    ### BEGIN SOLUTION
    for _ in range(3):
        reply = client.messages.create(**request)
        if reply.stop_reason == "pause_turn":
            paused = {"role": "assistant", "content": reply.content}
            request = request | {"messages": [*request["messages"], paused]}
        elif reply.stop_reason == "max_tokens":
            request = request | {"max_tokens": 2 * request["max_tokens"]}
        else:
            break
    return reply
    ### END SOLUTION


# %% check="stop-reason"
check(see_through, "stop-reason")

# %% [markdown]
# ## Exercise 2: an error that says something
#
# The subagent mends what it can by itself. What is left goes to the hub with four things: the kind of
# failure, the query that was tried, any partial results, and the alternatives.


# %% tags=["reference"]
class Outcome(BaseModel):
    kind: Literal["ok", "empty", "transient", "incomplete", "permanent"]
    query: str  # the subtopic that was tried
    findings: list[Finding]  # all of them, or as many as arrived
    alternatives: list[str]  # what is worth trying next, in order


ALTERNATIVES = {"transient": ["retry", "reroute"], "incomplete": ["reroute"]}  # other kinds have none

# %% [markdown]
# *Medium, 8 minutes.* Write `try_search`. Send `search_request(goal, subtopic, model)` through
# `see_through`, and return an `Outcome` whatever the API does.
#
# | `kind` | When |
# |---|---|
# | `"permanent"` | `anthropic.BadRequestError`, or a `stop_reason` of `"refusal"` |
# | `"transient"` | Any other `anthropic.APIError`, or `search_failed(reply)` |
# | `"incomplete"` | Any other `stop_reason` but `"end_turn"`. Keep `findings_in(reply)` |
# | `"ok"`, `"empty"` | The search finished, with findings or without |
#
# The last parameter is exercise 1. The check passes in a worked one, so one mistake is not marked twice.
# If you change exercise 1 later, run this cell again too.


# %% exercise="try_search"
def try_search(goal: str, subtopic: str, client, model=SPOKE_MODEL, see_through=see_through) -> Outcome:
    def outcome(kind, findings=()):
        return Outcome(kind=kind, query=subtopic, findings=findings, alternatives=ALTERNATIVES.get(kind, []))

    ### BEGIN SOLUTION
    try:
        reply = see_through(search_request(goal, subtopic, model), client)
    except anthropic.APIError as error:
        return outcome("permanent" if isinstance(error, anthropic.BadRequestError) else "transient")
    found = findings_in(reply)
    if reply.stop_reason == "refusal":
        return outcome("permanent")
    if search_failed(reply):
        return outcome("transient", found)
    if reply.stop_reason != "end_turn":
        return outcome("incomplete", found)
    return outcome("ok" if found else "empty", found)
    ### END SOLUTION


# %% check="failure-kinds"
check(try_search, "failure-kinds")

# %% [markdown]
# ## Exercise 3: the hub's policy
#
# *Hard, 8 minutes.* Write `recover`, which returns an `Outcome` for every subtopic. Try each one once. Then
# go through that outcome's `alternatives` in order: `"retry"` is the same search again, and `"reroute"` is
# that search on `HUB_MODEL`.
#
# - Stop as soon as a try comes back with no alternatives of its own.
# - If a later try fails with fewer findings, keep the earlier outcome.
# - `budget` is the number of extra tries for the **whole run**, so that an outage cannot multiply your bill.


# %% exercise="recover"
def recover(goal: str, subtopics: list[str], client, budget=4, try_search=try_search) -> dict[str, Outcome]:
    ### BEGIN SOLUTION
    outcomes = {subtopic: try_search(goal, subtopic, client) for subtopic in subtopics}
    for subtopic, first in list(outcomes.items()):
        for alternative in first.alternatives:
            if budget == 0:
                break
            budget -= 1
            latest = try_search(
                goal, subtopic, client, HUB_MODEL if alternative == "reroute" else SPOKE_MODEL
            )
            if latest.kind == "ok" or len(latest.findings) >= len(outcomes[subtopic].findings):
                outcomes[subtopic] = latest
            if not latest.alternatives:
                break
    return outcomes
    ### END SOLUTION


# %% check="recover-policy"
check(recover, "recover-policy")

# %% check="recover-budget"
check(recover, "recover-budget")

# %% [markdown]
# ## Exercise 4: declare the gaps
#
# *Easy, 4 minutes.* The reader needs to tell "we found nothing" from "we could not look". Write
# `declare_gaps(outcomes)`, which returns a dict with a note for each subtopic that is not `"ok"`. Use your
# own words. A failure's note includes its `kind`, and must differ from the note for an empty search.


# %% exercise="declare_gaps"
def declare_gaps(outcomes: dict[str, Outcome]) -> dict[str, str]:
    ### BEGIN SOLUTION
    notes = {}
    for subtopic, outcome in outcomes.items():
        if outcome.kind == "empty":
            notes[subtopic] = "The search ran, and found no sources."
        elif outcome.kind != "ok":
            notes[subtopic] = f"The search failed ({outcome.kind}), so sources may exist that are not here."
    return notes
    ### END SOLUTION


# %% check="gaps-declared"
check(declare_gaps, "gaps-declared")

# %% [markdown]
# ## See it work
#
# The hub now builds its report from outcomes. A search that did not finish is never called well covered.


# %% tags=["demo"]
def report_on(outcomes: dict[str, Outcome]) -> Report:
    notes, sections, coverage = declare_gaps(outcomes), [], {}
    for name, outcome in outcomes.items():
        text = " ".join([notes.get(name, ""), *(finding.claim for finding in outcome.findings)]).strip()
        sections.append(
            Section(title=name, text=text, sources=sorted({f.source_url for f in outcome.findings}))
        )
        coverage[name] = "partial" if name in notes and outcome.findings else rate(outcome.findings)
    completeness = list(coverage.values()).count("well-covered") / len(coverage)
    return Report(topic=GOAL, sections=sections, coverage=coverage, completeness=completeness)


# %% tags=["demo"]
def inject(fault="overloaded", strikes="every model", budget=4):
    model = SPOKE_MODEL if strikes == "the small model" else None
    client = connect(Scenario(faults=[Fault(fault, area="Tidal power", model=model)]))
    outcomes = recover(GOAL, ["Tidal power", "Solar power"], client, budget, try_search)
    print(f"{len(trace_of(client))} calls. Tidal power ended as: {outcomes['Tidal power'].kind}.")
    show_report(report_on(outcomes))


explore(
    "Which faults does a reroute cure, and on what budget? Which are never tried twice?",
    inject,
    fault=["overloaded", "timeout", "search_error", "cut_off", "pause", "bad_request", "refusal"],
    strikes=["every model", "the small model"],
    budget=(0, 4),
)

# %% [markdown]
# Whatever happens to tidal power, solar survives and the report says what it could not do. Notice the count
# of calls: the SDK's three attempts sit inside each of your tries, so retries at two levels multiply. The
# SDK waits longer before each attempt; live, you would wait before your own retry too.
#
# ## Exam practice

# %% tags=["demo"]
ask("07_failures")

# %% [markdown]
# Next: [forks](08_forks.ipynb), the one kind of subagent that does see the hub's conversation.
