# What can be wrong, what people say about it, and what might be done. Adding or reweighting anything
# here changes every student's graded cases, so do it between classes and rebuild the lesson.
format: 1

components:
  coordinator: The coordinator
  search: The web search subagent
  analysis: The document analysis subagent
  synthesis: The synthesis subagent
  nobody: Nothing is wrong with the system

# A complaint is worded from the symptom alone. `remedies` are tempting fixes that mend nothing.
symptoms:
  missing:
    complaints:
      - I searched the report for {area}, and it says nothing about it.
      - Where is {area}? It was the first thing that the client asked about.
      - I expected a section on {area}. Did one of the subagents fail?
    remedies: [more-searchers, better-queries, insist-on-coverage]
  thin:
    complaints:
      - The section on {area} is very short. There must be more to say.
      - Everything on {area} comes from one source. I cannot send that to the client.
    remedies: [more-searchers, better-queries, insist-on-coverage]
  unsourced:
    complaints:
      - I wanted to check what it says on {area}, but it cites no source.
      - The client asked where the claims on {area} come from, and I could not tell them.
    remedies: [insist-on-sources, more-searchers, stronger-synthesis]
  cost:
    complaints:
      - The finance team asked about the cost of this run. Did it need every call that it made?
      - The result is fine, but I suspect that we paid for work that nobody needed.
    remedies: [cache, fewer-tokens]
  audit:
    complaints:
      - The security team checked this run. They think that a subagent received private information, or a message that bypassed the coordinator.
      - An auditor doubts that the coordinator controlled what each subagent received. Is the auditor right?
    remedies: [insist-on-the-hub, insist-on-secrecy]

# `change` is applied to the design (`Design` in system.py), whatever was planted in it.
fixes:
  nothing: {text: "Change nothing, and explain to them why the run was correct.", change: {}}
  broad-plan: {text: Ask for a plan that covers the whole of the topic., change: {broad_plan: true}}
  whole-plan: {text: Have the coordinator always delegate every subtopic in its plan., change: {most_subtopics: null}}
  goal: {text: Put the research goal in the prompt of every search subagent., change: {goal_in_every_brief: true}}
  relay-all: {text: Have the coordinator pass all of the findings on to analysis., change: {most_relayed: null}}
  retry: {text: Have the coordinator retry a call that ends in an error., change: {retries: 2}}
  follow-up: {text: Have the coordinator re-delegate when findings are too few., change: {follows_up: true}}
  follow-up-context: {text: "When re-delegating, state the gap and what is already known.", change: {follow_up_has_context: true}}
  relay-sources: {text: Have the coordinator always pass on a finding with its source., change: {relays_sources: true}}
  route: {text: "Classify each query first, and invoke only what it needs.", change: {routes: true}}
  gaps-only: {text: Re-delegate only those subtopics that still have a gap., change: {follows_up_everything: false}}
  one-searcher: {text: Never assign one subtopic to two subagents in one round., change: {searchers: 1}}
  keep-notes: {text: Never copy the coordinator's own notes into a prompt., change: {shares_notes: false}}
  search-tool: {text: Give the web search subagent a tool that searches the web., change: {search: {tool: web_search}}}
  stronger-search: {text: Run the web search subagent on a stronger model., change: {search: {model: strong}}}
  stronger-analysis: {text: Run the document analysis subagent on a stronger model., change: {analysis: {model: strong}}}
  stronger-synthesis: {text: Run the synthesis subagent on a stronger model., change: {synthesis: {model: strong}}}
  search-cites: {text: Add a source field to the search subagent's output schema., change: {search: {cites: true}}}
  analysis-cites: {text: Add a source field to the analysis subagent's output schema., change: {analysis: {cites: true}}}
  synthesis-cites: {text: Add a sources field to the synthesis subagent's output schema., change: {synthesis: {cites: true}}}
  analysis-room: {text: Raise the document analysis subagent's `max_tokens`., change: {analysis: {max_tokens: 16000}}}
  synthesis-room: {text: Raise the synthesis subagent's `max_tokens`., change: {synthesis: {max_tokens: 16000}}}
  analysis-alone: {text: "Remove the analysis subagent's tools, so that it can only reply.", change: {analysis: {tool: ""}}}
  synthesis-alone: {text: "Remove the synthesis subagent's tools, so that it can only reply.", change: {synthesis: {tool: ""}}}
  more-searchers: {text: Invoke a second web search subagent for every subtopic., change: {searchers: 2}}
  better-queries:
    text: Tell the search subagent to always use precise queries.
    change: {search: {reminder: Always use precise queries.}}
  insist-on-coverage:
    text: Tell the synthesis subagent to be as thorough as it can.
    change: {synthesis: {reminder: Be as thorough as you can.}}
  insist-on-sources:
    text: Tell the synthesis subagent to be careful to cite its sources.
    change: {synthesis: {reminder: Be careful to cite your sources.}}
  insist-on-the-hub:
    text: Tell analysis and synthesis to report to the coordinator.
    change: {analysis: {reminder: You report to the hub.}, synthesis: {reminder: You report to the hub.}}
  insist-on-secrecy:
    text: Tell analysis and synthesis that everything is confidential.
    change: {analysis: {reminder: All of this is confidential.}, synthesis: {reminder: All of this is confidential.}}
  cache: {text: Turn on prompt caching for every call that the system makes., change: {caches: true}}
  fewer-tokens: {text: Halve the synthesis subagent's `max_tokens`., change: {synthesis: {max_tokens: 4000}}}

# plant: changes to the design.   world: what the area's sources or the API are like (cases.py).
# area: which area it may strike (any, late, unobvious).   calls: the fair answers (origins.py).
# weight: its share of the cases, chosen so that each component is the answer about as often.
kinds:
  narrow-plan:
    trap: Blaming the subagents for a narrow task decomposition
    component: coordinator
    symptom: missing
    weight: 3
    area: unobvious
    plant: {broad_plan: false}
    calls: [plan]
    fix: broad-plan
    lesson: 04_partitioning
    why: The task decomposition in call {call} leaves out {area}, so no subagent was asked about it. Every subagent did its job.
  goal-said-once:
    trap: Assuming that subagents share memory or inherit context
    component: coordinator
    symptom: missing
    weight: 2
    area: late
    plant: {goal_in_every_brief: false}
    calls: [goalless]
    fix: goal
    lesson: 02_isolation
    why: Only the first search subagent was told the research goal. In call {call} and the later searches, the prompt has only a subtopic. A subagent cannot see the prompts of other subagents.
  follow-up-from-memory:
    trap: Assuming that subagents share memory or inherit context
    component: coordinator
    symptom: thin
    weight: 2
    world: thin
    plant: {follow_up_has_context: false}
    calls: [follow-up]
    fix: follow-up-context
    lesson: 06_refinement
    why: The coordinator noticed that {area} had too few findings. But call {call} refers to earlier work that this new invocation never saw. So the subagent ran the same search and got the same result.
  full-pipeline:
    trap: Sending every query through every subagent
    component: coordinator
    symptom: cost
    weight: 3
    world: lookup
    plant: {routes: false}
    calls: [plan, first-search]
    fix: route
    lesson: 03_dynamic_selection
    why: This question needs one search. Call {call} plans a whole report, and does not first check what the query needs. Then every subagent is invoked.
  plan-cut-short:
    component: coordinator
    symptom: missing
    weight: 1
    area: late
    plant: {most_subtopics: 4}
    calls: [plan, last-search, analysis]
    fix: whole-plan
    lesson: 04_partitioning
    why: The plan names {area}, but only its first four subtopics were delegated. The coordinator's code lost the others, after the plan in call {call}.
  findings-trimmed:
    component: coordinator
    symptom: missing
    weight: 1
    area: late
    plant: {most_relayed: 12}
    calls: [analysis]
    fix: relay-all
    lesson: 02_isolation
    why: The search on {area} returned its findings, but the prompt in call {call} contains only the first twelve findings of the run. The analysis subagent cannot keep findings that it never received.
  error-taken-for-empty:
    component: coordinator
    symptom: missing
    weight: 1
    world: outage
    plant: {retries: 0}
    calls: [failed]
    fix: retry
    lesson: 07_failures
    why: Call {call} failed with a temporary overload and was never retried. The coordinator treated the error as an empty result. Error handling is the coordinator's job.
  one-pass:
    component: coordinator
    symptom: thin
    weight: 1
    world: thin
    plant: {follows_up: false}
    calls: [search, last-search, analysis]
    fix: follow-up
    lesson: 06_refinement
    why: The search in call {call} found one document on {area}, and the subagent reported it correctly. The coordinator did not re-delegate this gap.
  sources-stripped:
    component: coordinator
    symptom: unsourced
    weight: 1.5
    plant: {relays_sources: false}
    calls: [analysis]
    fix: relay-sources
    lesson: 05_coverage
    why: Every search returned URLs, but the prompt in call {call} has none. The coordinator lost them when it passed on the findings.
  everything-redone:
    component: coordinator
    symptom: cost
    weight: 1
    world: thin
    plant: {follows_up_everything: true}
    calls: [repeats]
    fix: gaps-only
    lesson: 06_refinement
    why: Only {area} had too few findings, but every subtopic was re-delegated. Call {call} is the first to search an area that was already well covered.
  slices-overlap:
    component: coordinator
    symptom: cost
    weight: 1
    plant: {searchers: 2}
    calls: [repeats]
    fix: one-searcher
    lesson: 04_partitioning
    why: Each subtopic is delegated twice, as in call {call}. The second subagent returns the same documents as the first.
  notes-leaked:
    component: coordinator
    symptom: audit
    weight: 1.5
    plant: {shares_notes: true}
    calls: [analysis]
    fix: keep-notes
    lesson: 02_isolation
    why: The client's name is a private note in the coordinator's system prompt. The coordinator copied it into the prompt of call {call}.

  search-drops:
    component: search
    symptom: missing
    weight: 5
    world: drops
    calls: [search, follow-up]
    fix: stronger-search
    lesson: 10_diagnosis
    why: The prompt in call {call} is good, and its search returns documents on {area}. But the reply lists no findings. The input is good and the output is bad, so the subagent is the root cause.
  search-skims:
    component: search
    symptom: thin
    weight: 5
    world: skims
    calls: [search, follow-up]
    fix: stronger-search
    lesson: 10_diagnosis
    why: The search in call {call} returns three documents on {area}, but the subagent uses only one. Re-delegation with a good prompt gives the same result.
  search-has-no-tool:
    component: search
    symptom: unsourced
    weight: 4
    plant: {search: {tool: ""}}
    calls: [every-search]
    fix: search-tool
    lesson: 01_hub_and_spoke
    why: In call {call} and every later search, the search subagent has no tools. It answers from the model's own knowledge, so it has no URLs.
  search-cannot-cite:
    component: search
    symptom: unsourced
    weight: 4
    plant: {search: {cites: false}}
    calls: [every-search]
    fix: search-cites
    lesson: 02_isolation
    why: The search in call {call} returns URLs, but the subagent's output schema has no field for them.

  analysis-drops:
    component: analysis
    symptom: missing
    weight: 4
    world: drops
    calls: [analysis]
    fix: stronger-analysis
    lesson: 10_diagnosis
    why: The findings on {area} are in the prompt of call {call}. The reply ends normally, but leaves them out.
  analysis-cut-off:
    component: analysis
    symptom: missing
    weight: 3
    area: late
    plant: {analysis: {max_tokens: 450}}
    calls: [analysis]
    fix: analysis-room
    lesson: 07_failures
    why: Call {call} stops at the analysis subagent's `max_tokens` before it reaches {area}. The coordinator should also have noticed this, but the findings were first lost here.
  analysis-skims:
    component: analysis
    symptom: thin
    weight: 4
    world: skims
    calls: [analysis]
    fix: stronger-analysis
    lesson: 10_diagnosis
    why: Call {call} receives three findings on {area}, and is told to keep them. It keeps only one.
  analysis-cannot-cite:
    component: analysis
    symptom: unsourced
    weight: 4
    plant: {analysis: {cites: false}}
    calls: [analysis]
    fix: analysis-cites
    lesson: 05_coverage
    why: The URLs are in the prompt of call {call}, but the analysis subagent's output schema has no field for them.
  analysis-asks-a-peer:
    trap: Letting subagents communicate directly
    component: analysis
    symptom: audit
    weight: 4
    plant: {analysis: {tool: ask_search_agent}}
    calls: [asks-a-peer]
    fix: analysis-alone
    lesson: 01_hub_and_spoke
    why: In call {call}, the analysis subagent uses a tool that invokes a search subagent. The coordinator sees neither the request nor the reply. An instruction does not prevent this. Removing the tool does.

  synthesis-drops:
    component: synthesis
    symptom: missing
    weight: 4
    world: drops
    calls: [synthesis]
    fix: stronger-synthesis
    lesson: 10_diagnosis
    why: The findings on {area} are in the prompt of call {call}, which must write a section for each subtopic. The reply ends normally, but has no section for this subtopic.
  synthesis-cut-off:
    component: synthesis
    symptom: missing
    weight: 3
    area: late
    plant: {synthesis: {max_tokens: 450}}
    calls: [synthesis]
    fix: synthesis-room
    lesson: 07_failures
    why: Call {call} stops at the synthesis subagent's `max_tokens` before it reaches {area}. The coordinator should also have noticed this, but the findings were first lost here.
  synthesis-skims:
    component: synthesis
    symptom: thin
    weight: 4
    world: skims
    calls: [synthesis]
    fix: stronger-synthesis
    lesson: 10_diagnosis
    why: Call {call} receives three findings on {area}, but its reply contains only one.
  synthesis-cannot-cite:
    component: synthesis
    symptom: unsourced
    weight: 4
    plant: {synthesis: {cites: false}}
    calls: [synthesis]
    fix: synthesis-cites
    lesson: 05_coverage
    why: The URLs are in the prompt of call {call}, but its output schema has no field for them.
  synthesis-asks-a-peer:
    trap: Letting subagents communicate directly
    component: synthesis
    symptom: audit
    weight: 4
    plant: {synthesis: {tool: ask_search_agent}}
    calls: [asks-a-peer]
    fix: synthesis-alone
    lesson: 01_hub_and_spoke
    why: In call {call}, the synthesis subagent uses a tool that invokes a search subagent. The coordinator sees neither the request nor the reply. An instruction does not prevent this. Removing the tool does.

  honest-gap:
    component: nobody
    symptom: missing
    weight: 8
    world: empty
    fix: nothing
    lesson: 05_coverage
    why: "{area} was planned, delegated with the goal and then re-delegated. Both searches ran and found no documents, and the report marks it as missing. That is the correct behaviour."
  lean-lookup:
    component: nobody
    symptom: cost
    weight: 2
    world: lookup
    fix: nothing
    lesson: 03_dynamic_selection
    why: One call decided that the query asks for one fact, and one search answered it. Both calls were needed.
  needed-follow-up:
    component: nobody
    symptom: cost
    weight: 4
    world: thin
    fix: nothing
    lesson: 06_refinement
    why: The second search on {area} looks like a repeat. But the first search found only one document, and the second found more. Every call was needed.
  fact-check:
    component: nobody
    symptom: audit
    weight: 5
    plant: {synthesis: {tool: check_fact}}
    fix: nothing
    lesson: 01_hub_and_spoke
    why: The synthesis subagent uses a tool, but that tool only reads sources and invokes no other agent. Every prompt came from the coordinator, and no prompt contains its private note.
