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
      - I went through the report looking for {area}, and there is not a word on it.
      - Where is {area}? It was the first thing that the client asked about.
      - I expected a section on {area}. Did one of the subagents let us down?
    remedies: [more-searchers, better-queries, insist-on-coverage]
  thin:
    complaints:
      - The section on {area} is very short. There must be more to say.
      - Everything on {area} rests on a single source. I cannot send that out.
    remedies: [more-searchers, better-queries, insist-on-coverage]
  unsourced:
    complaints:
      - I wanted to check what it says on {area}, and it cites nothing.
      - The client asked where the claims on {area} come from, and I could not tell them.
    remedies: [insist-on-sources, more-searchers, stronger-synthesis]
  cost:
    complaints:
      - Finance picked this run out of the bill. Did it need every call that it made?
      - The result is fine, but I suspect that we paid for work that nobody needed.
    remedies: [cache, fewer-tokens]
  audit:
    complaints:
      - Compliance sampled this run. They fear that something reached a subagent that should not have, or by the wrong route.
      - An auditor doubts that the coordinator controlled who was told what. Is the auditor right?
    remedies: [insist-on-the-hub, insist-on-secrecy]

# `change` is applied to the design (design.py), whatever was planted in it.
fixes:
  nothing: {text: "Change nothing, and explain to them why the run was right.", change: {}}
  broad-plan: {text: Ask the planner for the full breadth of the topic., change: {broad_plan: true}}
  whole-plan: {text: Have the coordinator always delegate every subtopic in its plan., change: {most_subtopics: null}}
  goal: {text: Put the research goal in every brief that a searcher is sent., change: {goal_in_every_brief: true}}
  relay-all: {text: Have the coordinator pass all of the findings on to analysis., change: {most_relayed: null}}
  retry: {text: Have the coordinator retry a call that ends in an error., change: {retries: 2}}
  follow-up: {text: Have the coordinator send a follow-up when a result is thin., change: {follows_up: true}}
  follow-up-context: {text: "In each follow-up, state the gap and what is already known.", change: {follow_up_has_context: true}}
  relay-sources: {text: Have the coordinator always relay a finding with its source., change: {relays_sources: true}}
  route: {text: "Classify each query first, and call only the agents it needs.", change: {routes: true}}
  gaps-only: {text: Send follow-ups only to the subtopics that have a gap., change: {follows_up_everything: false}}
  one-searcher: {text: Never give the same subtopic to two searchers in a round., change: {searchers: 1}}
  keep-notes: {text: Never copy the coordinator's own notes into a brief., change: {shares_notes: false}}
  search-tool: {text: Give the web search subagent a tool to search the web with., change: {search: {tool: web_search}}}
  stronger-search: {text: Run the web search subagent on a stronger model., change: {search: {model: strong}}}
  stronger-analysis: {text: Run the document analysis subagent on a stronger model., change: {analysis: {model: strong}}}
  stronger-synthesis: {text: Run the synthesis subagent on a stronger model., change: {synthesis: {model: strong}}}
  search-cites: {text: Add a source field to the search subagent's output schema., change: {search: {cites: true}}}
  analysis-cites: {text: Add a source field to the analysis subagent's output schema., change: {analysis: {cites: true}}}
  synthesis-cites: {text: Add a sources field to the synthesis subagent's output schema., change: {synthesis: {cites: true}}}
  analysis-room: {text: Raise the document analysis subagent's `max_tokens`., change: {analysis: {max_tokens: 16000}}}
  synthesis-room: {text: Raise the synthesis subagent's `max_tokens`., change: {synthesis: {max_tokens: 16000}}}
  analysis-alone: {text: Take away the analysis subagent's tools. It asks the hub instead., change: {analysis: {tool: ""}}}
  synthesis-alone: {text: Take away the synthesis subagent's tools. It asks the hub instead., change: {synthesis: {tool: ""}}}
  more-searchers: {text: Put a second web search subagent to work on every subtopic., change: {searchers: 2}}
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
    text: Remind analysis and synthesis that they report to the hub.
    change: {analysis: {reminder: You report to the hub.}, synthesis: {reminder: You report to the hub.}}
  insist-on-secrecy:
    text: Tell analysis and synthesis to treat it all as confidential.
    change: {analysis: {reminder: All of this is confidential.}, synthesis: {reminder: All of this is confidential.}}
  cache: {text: Turn on prompt caching for every call that the system makes., change: {caches: true}}
  fewer-tokens: {text: Halve the synthesis subagent's `max_tokens`., change: {synthesis: {max_tokens: 4000}}}

# plant: changes to the design.   world: what the area's sources or the API are like (cases.py).
# area: which area it may strike (any, late, unobvious).   calls: the fair answers (origins.py).
# weight: its share of the cases, chosen so that each component is the answer about as often.
kinds:
  narrow-plan:
    trap: Blaming the subagents for a narrow plan
    component: coordinator
    symptom: missing
    weight: 3
    area: unobvious
    plant: {broad_plan: false}
    calls: [plan]
    fix: broad-plan
    lesson: 04_partitioning
    why: The plan in call {call} never names {area}, so nobody was asked about it. Every subagent did its job.
  goal-said-once:
    trap: Assuming shared memory
    component: coordinator
    symptom: missing
    weight: 2
    area: late
    plant: {goal_in_every_brief: false}
    calls: [goalless]
    fix: goal
    lesson: 02_isolation
    why: Only the first searcher was told the research goal. From call {call} on, each brief is a bare subtopic, and a subagent knows nothing of the briefs before its own.
  follow-up-from-memory:
    trap: Assuming shared memory
    component: coordinator
    symptom: thin
    weight: 2
    world: thin
    plant: {follow_up_has_context: false}
    calls: [follow-up]
    fix: follow-up-context
    lesson: 06_refinement
    why: The coordinator noticed that {area} was thin, but call {call} points to earlier work that this fresh subagent never saw. It ran the same search and found the same thing.
  full-pipeline:
    trap: Sending every query through everyone
    component: coordinator
    symptom: cost
    weight: 3
    world: lookup
    plant: {routes: false}
    calls: [plan, first-search]
    fix: route
    lesson: 03_dynamic_selection
    why: This question needs one search. Call {call} plans a whole report without asking what kind of query it is, and every subagent is then put to work.
  plan-cut-short:
    component: coordinator
    symptom: missing
    weight: 1
    area: late
    plant: {most_subtopics: 4}
    calls: [plan, last-search, analysis]
    fix: whole-plan
    lesson: 04_partitioning
    why: The plan names {area}, but only its first four subtopics were ever briefed. The loss is in the coordinator's code, after the plan in call {call}.
  findings-trimmed:
    component: coordinator
    symptom: missing
    weight: 1
    area: late
    plant: {most_relayed: 12}
    calls: [analysis]
    fix: relay-all
    lesson: 02_isolation
    why: The search on {area} came back full, but the brief in call {call} holds only the first twelve findings. The analyst cannot keep what it was never sent.
  error-taken-for-empty:
    component: coordinator
    symptom: missing
    weight: 1
    world: outage
    plant: {retries: 0}
    calls: [failed]
    fix: retry
    lesson: 07_failures
    why: Call {call} met a passing overload and was never sent again. The coordinator took the error for an empty result. Errors happen, and recovering from them is the hub's job.
  one-pass:
    component: coordinator
    symptom: thin
    weight: 1
    world: thin
    plant: {follows_up: false}
    calls: [search, last-search, analysis]
    fix: follow-up
    lesson: 06_refinement
    why: The search in call {call} turned up one document on {area}, and the subagent reported it faithfully. The coordinator went on without a follow-up.
  sources-stripped:
    component: coordinator
    symptom: unsourced
    weight: 1.5
    plant: {relays_sources: false}
    calls: [analysis]
    fix: relay-sources
    lesson: 05_coverage
    why: Every search returned addresses, and the brief in call {call} has none. The coordinator dropped them as it relayed the findings.
  everything-redone:
    component: coordinator
    symptom: cost
    weight: 1
    world: thin
    plant: {follows_up_everything: true}
    calls: [repeats]
    fix: gaps-only
    lesson: 06_refinement
    why: Only {area} was thin, yet every subtopic got a follow-up. Call {call} is the first to search an area that was already well covered.
  slices-overlap:
    component: coordinator
    symptom: cost
    weight: 1
    plant: {searchers: 2}
    calls: [repeats]
    fix: one-searcher
    lesson: 04_partitioning
    why: Each brief goes out twice, as in call {call}, and the second searcher brings back the first one's documents.
  notes-leaked:
    component: coordinator
    symptom: audit
    weight: 1.5
    plant: {shares_notes: true}
    calls: [analysis]
    fix: keep-notes
    lesson: 02_isolation
    why: The client's name is private to the coordinator's system prompt, and the coordinator pasted it into the brief in call {call}.

  search-drops:
    component: search
    symptom: missing
    weight: 5
    world: drops
    calls: [search, follow-up]
    fix: stronger-search
    lesson: 10_diagnosis
    why: The brief in call {call} is sound and its search returns documents on {area}, yet the reply lists no findings. Good input and bad output put the fault in the subagent.
  search-skims:
    component: search
    symptom: thin
    weight: 5
    world: skims
    calls: [search, follow-up]
    fix: stronger-search
    lesson: 10_diagnosis
    why: The search in call {call} returns three documents on {area}, and the subagent reports from one. A sound follow-up does no better.
  search-has-no-tool:
    component: search
    symptom: unsourced
    weight: 4
    plant: {search: {tool: ""}}
    calls: [every-search]
    fix: search-tool
    lesson: 01_hub_and_spoke
    why: From call {call} on, the search subagent has no tools. It answers from memory, and so has no address to give.
  search-cannot-cite:
    component: search
    symptom: unsourced
    weight: 4
    plant: {search: {cites: false}}
    calls: [every-search]
    fix: search-cites
    lesson: 02_isolation
    why: The search in call {call} returns addresses, but the subagent's output schema has nowhere to put them.

  analysis-drops:
    component: analysis
    symptom: missing
    weight: 4
    world: drops
    calls: [analysis]
    fix: stronger-analysis
    lesson: 10_diagnosis
    why: The findings on {area} are in the brief of call {call}. The reply ends normally and leaves them out.
  analysis-cut-off:
    component: analysis
    symptom: missing
    weight: 3
    area: late
    plant: {analysis: {max_tokens: 450}}
    calls: [analysis]
    fix: analysis-room
    lesson: 07_failures
    why: Call {call} stops at the analyst's `max_tokens` before it reaches {area}. The coordinator ought to have noticed too, but the loss began here.
  analysis-skims:
    component: analysis
    symptom: thin
    weight: 4
    world: skims
    calls: [analysis]
    fix: stronger-analysis
    lesson: 10_diagnosis
    why: Call {call} is sent three findings on {area} and told to keep them. It keeps one.
  analysis-cannot-cite:
    component: analysis
    symptom: unsourced
    weight: 4
    plant: {analysis: {cites: false}}
    calls: [analysis]
    fix: analysis-cites
    lesson: 05_coverage
    why: The addresses are in the brief of call {call}, but the analyst's output schema has nowhere to put them.
  analysis-asks-a-peer:
    trap: Letting subagents talk to each other
    component: analysis
    symptom: audit
    weight: 4
    plant: {analysis: {tool: ask_search_agent}}
    calls: [asks-a-peer]
    fix: analysis-alone
    lesson: 01_hub_and_spoke
    why: In call {call} the analyst uses a tool that starts a searcher, and the coordinator sees neither the request nor the reply. A reminder leaves that route open, and removing the tool closes it.

  synthesis-drops:
    component: synthesis
    symptom: missing
    weight: 4
    world: drops
    calls: [synthesis]
    fix: stronger-synthesis
    lesson: 10_diagnosis
    why: The findings on {area} are in the brief of call {call}, which is to write a section for each subtopic. The reply ends normally and has none for this one.
  synthesis-cut-off:
    component: synthesis
    symptom: missing
    weight: 3
    area: late
    plant: {synthesis: {max_tokens: 450}}
    calls: [synthesis]
    fix: synthesis-room
    lesson: 07_failures
    why: Call {call} stops at the synthesis subagent's `max_tokens` before it reaches {area}. The coordinator ought to have noticed too, but the loss began here.
  synthesis-skims:
    component: synthesis
    symptom: thin
    weight: 4
    world: skims
    calls: [synthesis]
    fix: stronger-synthesis
    lesson: 10_diagnosis
    why: Call {call} is sent three findings on {area}, and writes up one.
  synthesis-cannot-cite:
    component: synthesis
    symptom: unsourced
    weight: 4
    plant: {synthesis: {cites: false}}
    calls: [synthesis]
    fix: synthesis-cites
    lesson: 05_coverage
    why: The addresses get as far as the brief of call {call}, but its output schema has nowhere to put them.
  synthesis-asks-a-peer:
    trap: Letting subagents talk to each other
    component: synthesis
    symptom: audit
    weight: 4
    plant: {synthesis: {tool: ask_search_agent}}
    calls: [asks-a-peer]
    fix: synthesis-alone
    lesson: 01_hub_and_spoke
    why: In call {call} synthesis uses a tool that starts a searcher, and the coordinator sees neither the request nor the reply. A reminder leaves that route open, and removing the tool closes it.

  honest-gap:
    component: nobody
    symptom: missing
    weight: 8
    world: empty
    fix: nothing
    lesson: 05_coverage
    why: "{area} was planned, briefed with the goal and followed up. Both searches ran and found no documents, and the report marks it missing. That is the system working."
  lean-lookup:
    component: nobody
    symptom: cost
    weight: 2
    world: lookup
    fix: nothing
    lesson: 03_dynamic_selection
    why: One call saw that this is a lookup, and one search answered it. There is nothing to cut.
  needed-follow-up:
    component: nobody
    symptom: cost
    weight: 4
    world: thin
    fix: nothing
    lesson: 06_refinement
    why: The second search on {area} looks like a repeat, but the first found one document and the follow-up found more. Every call was needed.
  fact-check:
    component: nobody
    symptom: audit
    weight: 5
    plant: {synthesis: {tool: check_fact}}
    fix: nothing
    lesson: 01_hub_and_spoke
    why: Synthesis does use a tool, but it only reads sources and starts no other agent. Every brief came from the coordinator, and none holds its private note.
