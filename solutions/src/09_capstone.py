# %% [markdown]
# # The capstone: your own coordinator
#
# *About 85 minutes. No API key needed.*
#
# After this lesson you will be able to:
#
# - join your earlier answers into one complete coordinator
# - apply one log and one failure policy to every task
# - produce a report with a summary, citations, conflicts and gaps
#
# You finish one function, `coordinator(topic, client)`. For a broad topic, it decomposes the topic, delegates
# the subtopics, fills the gaps and returns a report. For a simple question, it only finds the answer.
#
# All the points come from the eleven checks at the end. The steps before them give no points.

# %% tags=["reference"]
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke import NotStarted, bring_in, check, connect, hint, last_trace, reveal
from hubspoke.lab import DOCUMENTS_TOOL, HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Fault, Scenario
from hubspoke.lab import BadReply, Budget, Finding, Findings, Outcome, Report, Section
from hubspoke.lab import new_agent, report_of, run_agent, sections_of
from hubspoke.lab import show_coverage, show_report, show_table, show_trace

BANK = "why customers close their bank accounts"
MAX_SUBTOPICS, MAX_ROUNDS, MAX_SEARCHES, MAX_RETRIES = 12, 2, 20, 4  # the limits for one run

# %% [markdown]
# **If you prefer to write all the code yourself,** go to section 7 and write `coordinator` in any style. The
# checks look only at the requests that it sends and the report that it returns. An `async def coordinator`
# receives an `AsyncAnthropic`. `hint("step-1")` to `hint("step-5")` describe one design that needs no earlier
# answers.
#
# ## 1. Bring in your code
#
# *Easy, 5 minutes.* `bring_in()` copies your passing answers from lessons 1 to 7 into the next cell, with the
# helpers that they use. You can then edit them here, and this notebook no longer needs the other notebooks.
#
# Remove the `#` before `bring_in()` and run the cell. When your code appears, run the cell again. An answer
# that has not passed its checks appears as the unfinished exercise, which you can complete here.

# %% step="bring_in"
# bring_in()
### BEGIN SOLUTION
import anthropic
from hubspoke.lab import Budget, Finding, Findings, HUB_MODEL, Outcome, Plan, WEB_SEARCH
from hubspoke.lab import new_agent, report_of, run_agent, sections_of
from pydantic import BaseModel
from typing import Literal, NamedTuple


HUB_PROMPT = """You are the coordinator of a research team. \
Your subagents see only what you send them, and they report only to you. \
A good report covers the whole of its topic, rests on sources and admits its gaps."""


def consult_hub(hub_prompt: str, query: str, client: anthropic.Anthropic) -> str:
    return run_agent(new_agent(hub_prompt, query, model=HUB_MODEL), client)


def write_brief(goal: str, subtopic: str, known=(), gap: str = "") -> str:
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


SEARCHER = "You are a web search subagent. Report only what your sources say."


def gather(goal: str, subtopic: str, client: anthropic.Anthropic, known=(), gap: str = "") -> list[Finding]:
    agent = new_agent(SEARCHER, write_brief(goal, subtopic, known, gap), [WEB_SEARCH])
    return run_agent(agent, client, schema=Findings).findings


SYNTHESISER = "You are a synthesis subagent. Use only the findings that you are given."


def write_up(goal: str, findings: dict[str, list[Finding]], client: anthropic.Anthropic) -> str:
    evidence = "\n".join(
        f"{subtopic}: {Findings(findings=found).model_dump_json()}" for subtopic, found in findings.items()
    )
    brief = (
        f"Research goal: {goal}\n<findings>\n{evidence}\n</findings>\n"
        "Combine these findings, and cite the source of each claim."
    )
    return run_agent(new_agent(SYNTHESISER, brief), client)


class Selection(BaseModel):
    agents: list[Literal["web_search", "document_analysis", "synthesis", "report"]]


def select_agents(query: str, client) -> list[str]:
    prompt = f"Query: {query}\nWhich subagents does this query need? Choose as few as will do, or none."
    return run_agent(new_agent(HUB_PROMPT, prompt), client, schema=Selection).agents


def plan_subtopics(topic: str, client) -> list[str]:
    prompt = (
        f"Topic: {topic}\nDivide it into at least 5 distinct subtopics that together cover "
        "its full breadth, including emerging and disputed areas."
    )
    return run_agent(new_agent(HUB_PROMPT, prompt, model=HUB_MODEL), client, schema=Plan).subtopics


def aggregate(batches: list[tuple[str, list[Finding]]]) -> dict[str, list[Finding]]:
    spellings, merged = {}, {}
    for subtopic, findings in batches:
        name = spellings.setdefault(subtopic.strip().casefold(), subtopic)
        kept = merged.setdefault(name, [])
        for finding in findings:
            if finding not in kept:
                kept.append(finding)
    return merged


def rate(findings: list[Finding]) -> str:
    sources = {finding.source_url for finding in findings if finding.source_url}
    if len(sources) >= 2:
        return "well-covered"
    return "partial" if sources else "missing"


class Omissions(BaseModel):
    missing_areas: list[str]


def judge_coverage(topic: str, findings: dict[str, list[Finding]], client, rate=rate) -> dict[str, str]:
    prompt = (
        f"Topic: {topic}\nSubtopics researched so far: {', '.join(findings)}\n"
        "Review this list against the topic itself. Which major areas are missing, "
        "emerging and disputed ones included?"
    )
    review = run_agent(new_agent(HUB_PROMPT, prompt, model=HUB_MODEL), client, schema=Omissions)
    coverage = {subtopic: rate(found) for subtopic, found in findings.items()}
    listed = {subtopic.casefold() for subtopic in findings}
    return coverage | {area: "missing" for area in review.missing_areas if area.casefold() not in listed}


def follow_up(topic: str, findings: dict, coverage: dict[str, str], client) -> dict[str, list[Finding]]:
    merged = dict(findings)
    for area, status in coverage.items():
        if status != "well-covered":
            known = findings.get(area, [])
            gap = "Only one source so far. Find others." if known else ""
            found = gather(topic, area, client, known, gap)
            merged[area] = known + [finding for finding in found if finding not in known]
    return merged


class Progress(NamedTuple):
    completeness: float
    findings: int  # the total number of findings


def why_stop(history: list[Progress], threshold: float, max_rounds: int) -> str | None:
    if history[-1].completeness >= threshold:
        return "sufficient"
    if len(history) > 1 and history[-1].findings == history[-2].findings:
        return "no progress"
    if len(history) - 1 >= max_rounds:
        return "cap"
    return None


def progress(findings: dict, coverage: dict[str, str]) -> Progress:
    covered = list(coverage.values()).count("well-covered")
    return Progress(covered / len(coverage), sum(map(len, findings.values())))


def refine(topic, findings, client, threshold=1.0, max_rounds=3, follow_up=follow_up, why_stop=why_stop):
    coverage = judge_coverage(topic, findings, client)
    history = [progress(findings, coverage)]
    while not why_stop(history, threshold, max_rounds):
        findings = follow_up(topic, findings, coverage, client)
        coverage = judge_coverage(topic, findings, client)
        history.append(progress(findings, coverage))
    return report_of(topic, sections_of(write_up(topic, findings, client), findings), coverage)


def see_through(request: dict, client: anthropic.Anthropic) -> anthropic.types.Message:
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


def failure_kind(error: anthropic.APIError) -> str:
    status = getattr(error, "status_code", None)
    return "transient" if status in (None, 408, 409, 429) or status >= 500 else "permanent"


def better_outcome(earlier: Outcome, later: Outcome) -> Outcome:
    return earlier if later.kind != "ok" and len(earlier.findings) > len(later.findings) else later


def try_again(first: Outcome, attempt, budget: Budget, better_outcome=better_outcome) -> Outcome:
    best = first
    for alternative in first.alternatives:
        if not budget.take():
            break
        latest = attempt(alternative)
        best = better_outcome(best, latest)
        if not latest.alternatives:
            break
    return best


def declare_gaps(outcomes: dict[str, Outcome]) -> dict[str, str]:
    notes = {}
    for subtopic, outcome in outcomes.items():
        if outcome.kind == "empty":
            notes[subtopic] = "The search ran, and found no sources."
        elif outcome.kind != "ok":
            notes[subtopic] = f"The search failed ({outcome.kind}), so sources may exist that are not here."
    return notes


### END SOLUTION

# %% [markdown]
# ## One log and one failure policy
#
# In lesson 7, `recover` protected only the first searches. But any call can fail. So `Hub` applies your
# policy to **every** task, and logs every try. It replaces `fan_out`, `try_search` and `recover`.
#
# `hub.delegate(agent, task, work)` calls `work(client)` and returns an `Outcome`. The findings of a research
# task are in `.findings`. For any other task, the return value of `work` is in `.result`, which is `None`
# after a failure.


# %% tags=["reference"]
def outcome_of(agent: str, task: str, work, client: anthropic.Anthropic) -> Outcome:
    # Other errors, such as reaching the spending cap, are not caught: they must stop the run.
    try:
        result = work(client)
    except anthropic.APIError as error:
        kind, found, reason = failure_kind(error), [], f"{type(error).__name__}: {error}"
    except BadReply as error:
        kind, found, reason = error.kind, error.findings, str(error)
    except ValidationError:
        kind, found, reason = "transient", [], "The reply does not fit its schema."
    else:
        if agent not in ("web_search", "document_analysis"):
            return Outcome(kind="ok", query=task, result=result)
        kind, found, reason = "ok" if result else "empty", result, ""
    # There is no reroute, because the larger model costs 20 times as much.
    alternatives = ["retry"] if kind == "transient" else []
    found = [Finding.model_validate(finding, from_attributes=True) for finding in found]
    return Outcome(kind=kind, query=task, findings=found, alternatives=alternatives, reason=reason)


# %% tags=["reference"]
class Hub:
    """The coordinator's records and limits for one run."""

    def __init__(self, client: anthropic.Anthropic, log: list | None = None):
        self.log = [] if log is None else log  # one row for each try
        self.outcomes: dict[tuple[str, str], Outcome] = {}  # the latest for each (agent, task)
        self.searches, self.retries = Budget(MAX_SEARCHES), Budget(MAX_RETRIES)
        # A copy of the client that sends every request with `see_through`.
        sender, self.client = client.with_options(timeout=300), client.with_options()
        self.client.messages.create = lambda **request: see_through(request, sender)

    def delegate(self, agent: str, task: str, work) -> Outcome:
        def attempt(which: str) -> Outcome:
            outcome = outcome_of(agent, task, work, self.client)
            row = {"agent": agent, "task": task, "try": which, "outcome": outcome.kind}
            self.log.append(row | {"findings": len(outcome.findings) or None, "reason": outcome.reason})
            return outcome

        self.outcomes[agent, task] = try_again(attempt("first"), attempt, self.retries)
        return self.outcomes[agent, task]


# %% [markdown]
# ## 2. The document analysis subagent
#
# *Easy, 5 minutes.* Web search cannot read the bank's own files. Write `analyse`. It invokes a document
# analysis subagent with `DOCUMENTS_TOOL`, and returns its findings. The prompt needs the goal and the
# subtopic. For help with a function, use its name, as in `hint("analyse")`.


# %% step="analyse"
def analyse(topic: str, subtopic: str, client: anthropic.Anthropic) -> list[Finding]:
    ### BEGIN SOLUTION
    system = "You are a document analysis subagent. Search the documents on file, and report what they say."
    brief = f"Research goal: {topic}\nYour subtopic: {subtopic}"
    return run_agent(new_agent(system, brief, [DOCUMENTS_TOOL]), client, schema=Findings).findings
    ### END SOLUTION


# %% [markdown]
# You should see four findings. One finding has the bank's own number, 21 percent, which is not on the web.

# %% tags=["demo"]
show_table(finding.model_dump() for finding in analyse(BANK, "Fees and charges", connect()))

# %% [markdown]
# ## 3. Research one subtopic
#
# *Medium, 10 minutes.* Write `research_subtopic`, which returns a list of findings. `earlier` is the outcome
# of the last web search on this subtopic, or `None` if there was none.
#
# - The first time, delegate `partial(gather, topic, subtopic)` to `"web_search"`, and `analyse` in the same
#   way to `"document_analysis"`. Pass the subtopic as `task`. Return the findings of both subagents.
# - After a `"permanent"` failure, do not search again. Return an empty list.
# - Otherwise, delegate `search_again` to `"web_search"`, and return its findings.
#
# `search_again` sends only the earlier **web** findings. The bank's files must not reach web search.


# %% step="research_subtopic"
def research_subtopic(topic: str, subtopic: str, hub: Hub) -> list[Finding]:
    earlier = hub.outcomes.get(("web_search", subtopic))

    def search_again(client):
        known = {subtopic: list(earlier.findings)}
        return follow_up(topic, known, {subtopic: rate(earlier.findings)}, client).get(subtopic, [])

    ### BEGIN SOLUTION
    if earlier is None:
        web = hub.delegate("web_search", subtopic, partial(gather, topic, subtopic))
        files = hub.delegate("document_analysis", subtopic, partial(analyse, topic, subtopic))
        return web.findings + files.findings
    if earlier.kind == "permanent":
        return []
    return hub.delegate("web_search", subtopic, search_again).findings
    ### END SOLUTION


# %% [markdown]
# In this run, the first web search fails. The log should show that failure, a retry and document analysis.

# %% tags=["demo"]
hub = Hub(connect(Scenario(faults=[Fault("search_error", attempts=1)])))
research_subtopic(BANK, "Fees and charges", hub)
show_table(hub.log)

# %% [markdown]
# ## 4. Research the whole topic
#
# *Hard, 12 minutes.* Write `research_topic`. The inner function `one_round` is already written. It researches
# the gaps in parallel, within the limits, and aggregates the results into `findings`.
#
# 1. Delegate `plan_subtopics` to `"coordinator"`. If that fails, use `[topic]` as the plan. A task's name,
#    such as `"decompose"`, is only a label in the log. Give each task a different name.
# 2. Call `one_round(topic, findings, coverage, hub.client)`. In `coverage`, mark every subtopic of the plan
#    as `"missing"`. This is the first pass.
# 3. Delegate `refine_findings` to `"synthesis"`. This runs your iterative refinement, and then synthesis.
# 4. Return `findings` and the `.result` of that task, which is a draft report or `None`.


# %% step="research_topic"
def research_topic(topic: str, hub: Hub) -> tuple[dict[str, list[Finding]], Report | None]:
    findings = {}  # kept outside `refine`, so that a failure there cannot lose them

    def one_round(topic, _findings, coverage, _client):
        allowed = list(aggregate([(name, []) for name in [*findings, *coverage]]))[:MAX_SUBTOPICS]
        gaps = [name for name in allowed if coverage.get(name) != "well-covered" and hub.searches.take()]
        with ThreadPoolExecutor(max_workers=8) as pool:
            found = list(pool.map(lambda name: research_subtopic(topic, name, hub), gaps))
        findings.update(aggregate([*findings.items(), *zip(gaps, found, strict=True)]))
        return dict(findings)

    def refine_findings(client):
        draft = refine(topic, dict(findings), client, max_rounds=MAX_ROUNDS, follow_up=one_round)
        return Report.model_validate(draft, from_attributes=True)

    ### BEGIN SOLUTION
    plan = hub.delegate("coordinator", "decompose", partial(plan_subtopics, topic)).result or [topic]
    one_round(topic, findings, dict.fromkeys(plan, "missing"), hub.client)
    return findings, hub.delegate("synthesis", "refine and synthesise", refine_findings).result
    ### END SOLUTION


# %% [markdown]
# This run is difficult. The first plan is too narrow, tidal power has no sources, and research on biomass
# fails. You should see that tidal and biomass are missing, and that the other areas are well covered.

# %% tags=["demo"]
hub = Hub(connect(Scenario(narrow_plans=True, empty=["Tidal power"], failing=["Biomass energy"])))
findings, draft = research_topic("renewable energy technologies", hub)
show_coverage(draft.coverage)

# %% [markdown]
# ## 5. The report subagent
#
# *Medium, 10 minutes.* The report subagent turns the synthesis into the final text. Its output schema gives
# every sentence a source, so your code can check and number the citations. `checked_sections` does that. It
# removes any sentence whose source is not among the findings. It makes the summary from the first claim of
# each section, so the summary has citations too.


# %% tags=["reference"]
class Chapter(BaseModel):
    subtopic: str
    claims: list[Finding]  # one for each sentence


class Conflict(BaseModel):
    conflict: str  # what the sources disagree about
    claims: list[Finding]


class Writing(BaseModel):
    sections: list[Chapter]
    conflicts: list[Conflict]


# %% tags=["reference"]
def checked_sections(writing: Writing, findings: dict[str, list[Finding]]) -> list[Section]:
    dates = {finding.source_url: finding.date for found in findings.values() for finding in found}

    def checked(claims):
        known = [claim for claim in claims if claim.source_url in dates]
        return [claim.model_copy(update={"date": dates[claim.source_url]}) for claim in known]

    written = {chapter.subtopic: checked(chapter.claims) for chapter in writing.sections}
    # If the subagent left out a subtopic, its section is made from the findings themselves.
    chapters = {name: written.get(name) or found for name, found in findings.items() if found}
    firsts = {claims[0].claim: claims[0] for claims in chapters.values()}
    chapters = {"Summary": list(firsts.values())} | chapters
    for each in writing.conflicts:
        if len(claims := checked(each.claims)) > 1:
            claims[0].claim = f"\n\n{each.conflict} {claims[0].claim}"  # a paragraph for each conflict
            chapters.setdefault("Conflicts between sources", []).extend(claims)
    return sections_of("", chapters)


# %% [markdown]
# Write `write_report`. Invoke a report subagent with `schema=Writing`, and return `checked_sections` of its
# reply. Its prompt needs the goal, the `synthesis`, and all the findings with their sources and dates. Ask
# for one section for each subtopic, with its most important claim first. Also ask for the conflicts between
# sources.


# %% step="write_report"
def write_report(topic: str, synthesis: str, findings: dict, client: anthropic.Anthropic) -> list[Section]:
    ### BEGIN SOLUTION
    system = "You are a report writer. Use only the findings that you are given."
    evidence = "\n".join(f"{name}: {Findings(findings=f).model_dump_json()}" for name, f in findings.items())
    brief = (
        f"Research goal: {topic}\n<findings>\n{evidence}\n</findings>\n<draft>\n{synthesis}\n</draft>\n"
        "Write the final report, with one section for each subtopic, under the same name. "
        "Write each section as connected prose, one claim to a sentence, with its source URL and date. "
        "Put the most important claim first. List the conflicts between sources, with both figures."
    )
    return checked_sections(run_agent(new_agent(system, brief), client, schema=Writing), findings)
    ### END SOLUTION


# %% [markdown]
# You should see a summary, a section on fees with citations, and the conflict between 34 and 21 percent.

# %% tags=["demo"]
on_fees = {"Fees and charges": analyse(BANK, "Fees and charges", connect())}
sections = write_report(BANK, "Fees make customers leave.", on_fees, connect())
show_report(report_of(BANK, sections, coverage={}))

# %% [markdown]
# ## 6. Declare the gaps
#
# *Medium, 6 minutes.* Write `gap_notes`, which returns a list of sentences for the reader.
#
# - Write one for each subtopic in `coverage` that is not well covered. Include its note from
#   `declare_gaps(searches)`, if it has one.
# - Write one for each different `reason` in `hub.outcomes`. If every search fails, the reader must learn why.


# %% step="gap_notes"
def gap_notes(coverage: dict[str, str], hub: Hub) -> list[str]:
    searches = {task: outcome for (agent, task), outcome in hub.outcomes.items() if agent == "web_search"}
    ### BEGIN SOLUTION
    notes = dict.fromkeys(searches, "Too few sources were found.") | declare_gaps(searches)
    gaps = [
        f"{name} ({status}): {notes.get(name, 'This was not researched.')}"
        for name, status in coverage.items()
        if status != "well-covered"
    ]
    failures = {f"A task of {agent} failed. {o.reason}" for (agent, _), o in hub.outcomes.items() if o.reason}
    return gaps + sorted(failures)
    ### END SOLUTION


# %% [markdown]
# In this run, the search on fees fails. You should see one note on that gap, and one with the reason.

# %% tags=["demo"]
hub = Hub(connect(Scenario(faults=[Fault("search_error")])))
hub.delegate("web_search", "Fees and charges", partial(gather, BANK, "Fees and charges"))
print(*gap_notes({"Fees and charges": "missing"}, hub), sep="\n")

# %% [markdown]
# `full_report` is already written. It joins sections 4 and 5. It calculates the final coverage from the
# findings, so a subtopic with no sources can never be marked as covered.


# %% tags=["reference"]
def full_report(topic: str, hub: Hub) -> tuple[list[Section], dict[str, str]]:
    findings, draft = research_topic(topic, hub)
    coverage = dict.fromkeys(draft.coverage if draft else ["Evaluation of the whole topic"], "missing")
    for name, found in findings.items():
        unfinished = hub.outcomes["web_search", name].reason
        coverage[name] = rate(found[:1] if unfinished else found)  # a failed search is at most partial
    if not any(findings.values()):
        return [], coverage
    synthesis = draft.sections[0].text if draft else ""
    written = hub.delegate("report", "write the report", partial(write_report, topic, synthesis, findings))
    return written.result or sections_of("", findings), coverage


# %% [markdown]
# ## 7. The coordinator
#
# *Medium, 10 minutes.* Write `coordinator`. Make a `Hub(client, log)`, and delegate `select_agents` to
# `"coordinator"`. Its `.result` decides what happens next.
#
# | Selected subagents | `sections` | `coverage` |
# |---|---|---|
# | `[]` | Delegate `consult_hub` to `"coordinator"`, and make one `Section` with its reply | `{}` |
# | `["web_search"]` | Delegate one `gather`, with the question as its subtopic, and use `sections_of` | One fact needs only one source. So the question is well covered if it has a source, and missing if not |
# | Anything else, or `None` | From `full_report` | From `full_report` |
#
# If `gap_notes` returns anything, add it as a section with the title "Gaps". Then return
# `report_of(topic, sections, coverage)`. The checks also accept a dict of this shape:
#
# ```python
# {"topic": "why customers close their bank accounts",
#  "sections": [{"title": "Fees and charges", "text": "...", "sources": ["https://..."]}],
#  # "well-covered" is two sources, "partial" is one, and "missing" is none
#  "coverage": {"Fees and charges": "well-covered"},
#  "completeness": 1.0}  # the share that is well covered
# ```


# %% exercise="coordinator"
def coordinator(topic: str, client: anthropic.Anthropic, log: list | None = None) -> Report:
    ### BEGIN SOLUTION
    hub = Hub(client, log)
    agents = hub.delegate("coordinator", "select subagents", partial(select_agents, topic)).result
    if agents == []:
        reply = hub.delegate("coordinator", "reply", partial(consult_hub, HUB_PROMPT, topic)).result
        sections, coverage = [Section(title="Reply", text=reply)] if reply else [], {}
    elif agents == ["web_search"]:
        found = hub.delegate("web_search", topic, partial(gather, topic, topic)).findings
        sections = sections_of("", {topic: found})
        coverage = {topic: "well-covered" if sections else "missing"}
    else:
        sections, coverage = full_report(topic, hub)
    if notes := gap_notes(coverage, hub):
        sections.append(Section(title="Gaps", text="\n".join(f"- {note}" for note in notes)))
    return report_of(topic, sections, coverage)
    ### END SOLUTION


# %% [markdown]
# In this run, there are no sources on branch closures. You should see a summary, a citation after each claim,
# the conflict between 34 and 21 percent, and one gap. The log shows all four kinds of subagent.

# %% tags=["demo"]
client, log = connect(Scenario(empty=["Branch closures"])), []
report = coordinator(BANK, client, log)
show_report(report, client)
show_table(log, "The coordinator's log")

# %% [markdown]
# ## The checks
#
# Fix the first failing check. Checks that are marked "blocked" depend on that check. After a failure,
# `show_trace(last_trace())` shows the run that failed.
#
# The offline model is small, and it can misread an unusual prompt. If that may have happened, the check also
# says "blocked". It names the difficult words and suggests simpler words. An output schema is the most
# reliable way to get data.
#
# ### The basic design
#
# The coordinator has a system prompt, and at least two kinds of subagent do the work. Two subagents are of
# different kinds if their instructions or their tools differ.

# %% check="hub"
check(coordinator, "hub")

# %% [markdown]
# Solar, wind, geothermal, tidal, biomass and fusion each have a section with a subagent's findings, and
# completeness is 1.0.

# %% check="six-energy"
check(coordinator, "six-energy")

# %% [markdown]
# For an invented topic, at least five subtopics are assigned and all are reported. No subtopic goes twice to
# the same kind of subagent in the first pass.

# %% check="unseen-topics"
check(coordinator, "unseen-topics")

# %% [markdown]
# ### The four exam traps
#
# A *trap* is a common mistake that the exam offers as a wrong answer.
#
# **Blaming the subagents for a narrow task decomposition.** In this check, your first plan always contains
# only kinds of solar and wind power. The report must still cover all six energy types.

# %% check="trap-narrow"
check(coordinator, "trap-narrow")

# %% [markdown]
# **Assuming that subagents inherit context.** Every prompt must contain the goal, the subagent's task and the
# findings that it needs. It must not contain another agent's conversation.

# %% check="trap-isolation"
check(coordinator, "trap-isolation")

# %% [markdown]
# **Letting subagents communicate directly.** In this check, a subagent uses every tool that can reach another
# subagent. A tool that only reads sources, such as a tool that checks one fact, is allowed.

# %% check="trap-direct"
check(coordinator, "trap-direct")

# %% [markdown]
# **Sending every query through the full pipeline.** A simple question must be answered with at most one
# subagent.

# %% check="trap-pipeline"
check(coordinator, "trap-pipeline")

# %% [markdown]
# ### When things go wrong
#
# Iterative refinement re-delegates only the gaps. It stops when coverage is sufficient, and also when a gap
# cannot be filled.

# %% check="refinement"
check(coordinator, "refinement")

# %% [markdown]
# A subtopic with no sources is reported as `missing`, and completeness is below 1.0.

# %% check="honest-coverage"
check(coordinator, "honest-coverage")

# %% [markdown]
# Research on one subtopic fails every time. The other findings are kept, and that subtopic is reported as
# `missing`.

# %% check="failures"
check(coordinator, "failures")

# %% [markdown]
# The section on each subtopic cites sources, and a subagent really found each source in this run. A summary
# needs no sources of its own.

# %% check="sources"
check(coordinator, "sources")

# %% [markdown]
# ## Use it outside the course
#
# `report.to_markdown()` returns a report as the text of a Markdown file.
#
# The same coordinator also works with Claude. `connect(live=True)` asks for an API key, and stops before it
# spends more than `$1`. `DOCUMENTS_TOOL` still reads the course's invented files, so give `analyse` a tool of
# your own for real work. The checks always use the offline model. To measure a live report on renewable
# energy, use `hubspoke.lab.measure_report(report)`.
#
# To use your coordinator outside Jupyter, save this notebook and run `hubspoke export` in a terminal. That
# writes `coordinator.py`. The first lines of that file say how to run it, and how to get Markdown.
#
# ## Recap
#
# - The coordinator selects subagents, decomposes the task, delegates, aggregates and refines. Subagents do
#   the research and the writing.
# - Every task goes through the coordinator, so one log and one failure policy cover all of them.
# - A good report cites each claim, shows where sources disagree, and declares its gaps.
#
# Next, [Diagnosis](10_diagnosis.ipynb): find the root cause of a failure in a system that someone else built.
