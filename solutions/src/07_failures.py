# %% [markdown]
# # Failures
#
# *About 70 minutes. No API key needed.*
#
# After this lesson you will be able to:
#
# - distinguish a failed search from a search that found nothing
# - decide which failures to retry
# - recover from failures within a budget, and report those that remain
#
# A subagent can time out, be overloaded or stop in the middle of a sentence. Every result goes to the
# coordinator, so the coordinator is the one place that can decide what to do. But the coordinator must be
# told what happened.

# %% tags=["reference"]
from functools import partial

import anthropic

from hubspoke import NotStarted, carry_over, check, connect, hint, reveal, try_capstone_checks
from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Budget, Fault, Findings, Outcome, Scenario
from hubspoke.lab import BadReply, Section, new_agent, report_of, sections_of
from hubspoke.lab import ask, explore, show_code, show_report, show_table, show_trace, trace_of
from hubspoke.lab.lessons.replies import findings_in, last_text_in, search_failed

GOAL = "renewable energy technologies"
PLAN = ["Solar power", "Wind power", "Tidal power", "Geothermal energy"]
SEARCHER = "You are a web search subagent. Report only what your sources say."


def search_request(goal: str, subtopic: str, model: str = SPOKE_MODEL) -> dict:
    agent = new_agent(SEARCHER, f"Research goal: {goal}\nYour subtopic: {subtopic}", [WEB_SEARCH], model)
    output = {"type": "json_schema", "schema": anthropic.transform_schema(Findings)}
    return agent | {"max_tokens": 2000, "output_config": {"format": output}}


# %% [markdown]
# In this lesson you read the replies yourself, so you send `search_request(...)` without `run_agent`.
# `findings_in(reply)` returns every whole finding in a reply, even if the reply was **cut off**, which means
# that it stopped at the `max_tokens` limit.
#
# ## One failure ends the whole run
#
# The subagent on tidal power is overloaded. The subagents on solar and wind have already finished.

# %% tags=["demo"]
client, found = connect(Scenario(faults=[Fault("overloaded", area="Tidal power")])), {}
try:
    found = {name: findings_in(client.messages.create(**search_request(GOAL, name))) for name in PLAN}
except anthropic.APIError as error:
    print(f"The run ended with {type(error).__name__}. Subtopics kept: {len(found)}.")
show_trace(client)

# %% [markdown]
# The SDK (the `anthropic` package) tried three times and then raised an error. You paid for two good results
# and lost them. Geothermal energy was never started.
#
# A common fix is to catch the error and return an empty list. The next cell tries that in five situations.


# %% tags=["demo"]
def quiet_search(subtopic, client):
    try:
        return findings_in(client.messages.create(**search_request(GOAL, subtopic)))
    except anthropic.APIError:
        return []


clients = {"there are no sources": connect(Scenario(empty=["Tidal power"]))}
for kind in ["overloaded", "search_error", "pause", "cut_off"]:
    clients[kind] = connect(Scenario(faults=[Fault(kind)]))
show_table({"situation": s, "findings": len(quiet_search("Tidal power", c))} for s, c in clients.items())

# %% [markdown]
# The first four situations look the same to the coordinator. It would report that nothing is known about
# tidal power, and in three of these situations that is false. The fifth situation looks like a success, but a
# complete answer has six findings. Look at how the last request ended in each situation.

# %% tags=["demo"]
last = {name: trace_of(c)[-1] for name, c in clients.items()}
show_table(
    {"situation": name, "HTTP status": call.status, "stop_reason": (call.response or {}).get("stop_reason")}
    for name, call in last.items()
)

# %% [markdown]
# Only the overload raised an error. A pause and a cut-off appear only in `stop_reason`. A failed web search
# is an error block inside a successful reply, and `search_failed(reply)` looks for it.
#
# Two other kinds of reply look like failures, but you can use them. The error code `max_uses_exceeded` only
# means that the subagent used all the searches that it was allowed. And a model may write other text before
# its data. The SDK's `parse` raises an error on that reply, so read the last text block, as these functions
# do.

# %% tags=["demo"]
show_code(last_text_in, findings_in, search_failed)

# %% [markdown]
# ## Exercise 1: finish an unfinished reply
#
# *Medium, 6 minutes.* Write `see_through(request, client)`. Send `request` with `client.messages.create`, and
# follow this table. Send **at most three** requests, and return the last reply. Do not catch exceptions.
#
# | `stop_reason` | What to do |
# |---|---|
# | `"pause_turn"` | The server paused. Add `reply.content` to the messages as an assistant turn, and send again |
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
# ## Exercise 2: transient or permanent?
#
# *Easy, 4 minutes.* A **transient** failure may go away if you try again. A **permanent** failure will not go
# away, so another try only wastes time. Write `failure_kind(error)`. It receives an `anthropic.APIError`, and
# returns `"transient"` or `"permanent"`.
#
# | Return | For | Examples |
# |---|---|---|
# | `"transient"` | An error with no `status_code` | A timeout, a lost connection |
# | `"transient"` | The status 408, 409 or 429, or 500 and above | A rate limit, an overload |
# | `"permanent"` | Any other status | 400 bad request, 401 wrong key, 403 not allowed, 404 no such model, 413 too large |


# %% exercise="failure_kind"
def failure_kind(error: anthropic.APIError) -> str:
    ### BEGIN SOLUTION
    status = getattr(error, "status_code", None)
    return "transient" if status in (None, 408, 409, 429) or status >= 500 else "permanent"
    ### END SOLUTION


# %% check="error-kinds"
check(failure_kind, "error-kinds")

# %% [markdown]
# ## Exercise 3: tell the coordinator what happened
#
# A subagent first tries to solve a problem itself, as `see_through` does. If it cannot, it tells the
# coordinator four things: the kind of failure, the query that it tried, any partial results, and the
# alternatives (what the coordinator could try next). An `Outcome` has a field for each. There are two
# alternatives. To *retry* is to send the same search again. To *reroute* is to send it to another model.

# %% tags=["demo"]
show_code(Outcome)

# %% tags=["reference"]
ALTERNATIVES = {"transient": ["retry", "reroute"], "incomplete": ["reroute"]}  # other kinds have none
MODEL_FOR = {"retry": SPOKE_MODEL, "reroute": HUB_MODEL}

# %% [markdown]
# *Medium, 8 minutes.* Write `try_search`. Send `search_request(goal, subtopic, model)` with `see_through`.
# Always return an `Outcome`, even when the API raises an error. Take its `kind` from the first row that is
# true. If there is a reply, its findings are `findings_in(reply)`.
#
# | When | `kind` |
# |---|---|
# | The request raised `anthropic.APIError` | What `failure_kind` returns |
# | `stop_reason` is `"refusal"` | `"permanent"` |
# | `search_failed(reply)`, or `stop_reason` is `"schema_enforcement_failed"` | `"transient"` |
# | `stop_reason` is not `"end_turn"` | `"incomplete"` |
# | There are findings | `"ok"` |
# | There are no findings | `"empty"` |
#
# The last two parameters are your functions from exercises 1 and 2. The checks replace them with correct
# versions. If you change one of those exercises later, run this cell again too.


# %% exercise="try_search"
def try_search(goal, subtopic, client, model=SPOKE_MODEL, see_through=see_through, failure_kind=failure_kind):
    def outcome(kind, findings=()):
        return Outcome(kind=kind, query=subtopic, findings=findings, alternatives=ALTERNATIVES.get(kind, []))

    ### BEGIN SOLUTION
    try:
        reply = see_through(search_request(goal, subtopic, model), client)
    except anthropic.APIError as error:
        return outcome(failure_kind(error))
    found = findings_in(reply)
    if reply.stop_reason == "refusal":
        return outcome("permanent", found)
    if search_failed(reply) or reply.stop_reason == "schema_enforcement_failed":
        return outcome("transient", found)
    if reply.stop_reason != "end_turn":
        return outcome("incomplete", found)
    return outcome("ok" if found else "empty", found)
    ### END SOLUTION


# %% check="failure-kinds"
check(try_search, "failure-kinds")

# %% check="failure-retries"
check(try_search, "failure-retries")

# %% [markdown]
# ## The coordinator's failure policy
#
# A **failure policy** is one set of rules for every failure. You write it in three steps.
#
# ### Exercise 4: keep the better outcome
#
# *Easy, 3 minutes.* A second try can be worse than the first. Write `better_outcome(earlier, later)`. Return
# `earlier` if it has more findings than `later`, and `later` is not `"ok"`. Otherwise return `later`.


# %% exercise="better_outcome"
def better_outcome(earlier: Outcome, later: Outcome) -> Outcome:
    ### BEGIN SOLUTION
    return earlier if later.kind != "ok" and len(earlier.findings) > len(later.findings) else later
    ### END SOLUTION


# %% check="keeps-the-better"
check(better_outcome, "keeps-the-better")

# %% [markdown]
# ### Exercise 5: try the alternatives for one task
#
# *Medium, 7 minutes.* Write `try_again`. `first` is the outcome of the first try. `attempt(alternative)`
# makes one more try and returns its outcome. `budget` limits the extra tries: `budget.take()` uses one and
# returns `True`, or returns `False` if no try is left.
#
# For each alternative in `first.alternatives`, in order:
#
# 1. Stop if `budget.take()` returns `False`.
# 2. Call `attempt(alternative)`, and keep the better outcome.
# 3. Stop if this new try has no alternatives. That means that it has succeeded, or has failed permanently.
#
# Return the outcome that you kept.


# %% exercise="try_again"
def try_again(first: Outcome, attempt, budget: Budget, better_outcome=better_outcome) -> Outcome:
    ### BEGIN SOLUTION
    best = first
    for alternative in first.alternatives:
        if not budget.take():
            break
        latest = attempt(alternative)
        best = better_outcome(best, latest)
        if not latest.alternatives:
            break
    return best
    ### END SOLUTION


# %% check="tries-alternatives"
check(try_again, "tries-alternatives")

# %% [markdown]
# ### Exercise 6: apply the policy to every subtopic
#
# *Medium, 5 minutes.* Write `recover`. It returns a dict from each subtopic to its `Outcome`. For each
# subtopic, call `try_search` once, and pass that outcome to `try_again`. The `attempt` for a subtopic is
# `partial(search_again, subtopic)`.
#
# `budget` is the number of extra tries for the **whole run**, so make only one `Budget(budget)`. Then your
# costs stay limited, even if the API fails for a long time.


# %% exercise="recover"
def recover(goal, subtopics, client, budget=4, try_search=try_search, try_again=try_again):
    def search_again(subtopic, alternative):
        return try_search(goal, subtopic, client, MODEL_FOR[alternative])

    ### BEGIN SOLUTION
    extra_tries = Budget(budget)
    return {
        subtopic: try_again(try_search(goal, subtopic, client), partial(search_again, subtopic), extra_tries)
        for subtopic in subtopics
    }
    ### END SOLUTION


# %% check="recover-policy"
check(recover, "recover-policy")

# %% check="recover-budget"
check(recover, "recover-budget")

# %% [markdown]
# ## Exercise 7: declare the gaps
#
# *Easy, 4 minutes.* To **declare** a gap is to state it in the report. The reader must be able to distinguish
# "we found nothing" from "we could not search". Write `declare_gaps(outcomes)`. It returns a dict with a note
# for each subtopic whose kind is not `"ok"`. Use your own words. The note for a failure must contain its
# `kind`, and must differ from the note for `"empty"`.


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
# In the next cell you choose how the search on tidal power fails. A search that did not finish is never
# marked as well covered.

# %% tags=["demo"]
rate = carry_over("rate")


def inject(fault="overloaded", affects="every model", budget=4):
    model = SPOKE_MODEL if affects == "the small model" else None
    client = connect(Scenario(faults=[Fault(fault, area="Tidal power", model=model)]))
    outcomes = recover(GOAL, ["Tidal power", "Solar power"], client, budget, try_search, try_again)
    print(f"{len(trace_of(client))} calls. Tidal power ended as: {outcomes['Tidal power'].kind}.")
    findings, notes = {name: each.findings for name, each in outcomes.items()}, declare_gaps(outcomes)
    coverage = {name: rate(found[:1] if name in notes else found) for name, found in findings.items()}
    gaps = [Section(title=f"Gap: {name}", text=note) for name, note in notes.items()]
    show_report(report_of(GOAL, gaps + sections_of("", findings), coverage))


faults = ["overloaded", "timeout", "search_error", "cut_off", "pause", "schema_enforcement_failed"]
faults += ["bad_request", "authentication", "refusal", "max_uses_exceeded", "prose_first"]
question = "Which failures does a reroute solve? Which are never tried twice?"
explore(question, inject, fault=faults, affects=["every model", "the small model"], budget=(0, 4))

# %% [markdown]
# In every case the findings on solar power are kept, and the report says what failed. Look at the number of
# calls. The SDK makes up to three calls for each of your tries, so three tries can make nine calls. The SDK
# also waits longer before each of its retries.
#
# ## Your coordinator so far
#
# Your `fan_out` and `follow_up` lose every result if one search raises an error. So the first pass now uses
# `recover`, and each follow-up has its own `try` and `except`. Your coordinator should pass all 11 of the
# capstone's checks. The capstone applies your policy to the other calls too.


# %% tags=["demo"]
select_agents, plan_subtopics = carry_over("select_agents"), carry_over("plan_subtopics")
gather, follow_up, refine = carry_over("gather"), carry_over("follow_up"), carry_over("refine")


def follow_up_each(topic, findings, coverage, client):
    for subtopic, status in coverage.items():
        try:
            findings = follow_up(topic, findings, {subtopic: status}, client)
        except (anthropic.APIError, BadReply):
            findings = {subtopic: []} | findings  # the subtopic is still a gap
    return findings


def coordinator_so_far(topic, client):
    if select_agents(topic, client) == ["web_search"]:
        return report_of(topic, sections_of("", {topic: gather(topic, topic, client)}), coverage={})
    outcomes = recover(topic, plan_subtopics(topic, client), client)  # new in this lesson
    findings = {subtopic: outcome.findings for subtopic, outcome in outcomes.items()}
    return refine(topic, findings, client, follow_up=follow_up_each)


# %% tags=["demo"]
try_capstone_checks(coordinator_so_far)

# %% [markdown]
# ## Exam practice

# %% tags=["demo"]
ask("07_failures")

# %% [markdown]
# ## Recap
#
# - A failed subagent returns the kind of failure, its query, any partial results and the alternatives. It
#   never returns a failure as an empty result.
# - Retry only transient failures, with one budget for the whole run.
# - Keep the other subagents' findings, and say in the report which parts failed.
#
# Next, [Forks](08_forks.ipynb): the one kind of subagent that does inherit the coordinator's conversation.
