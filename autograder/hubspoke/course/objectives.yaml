# What the course sets out to teach. Every question names one of these.
format: 1
objectives:
  - id: hub
    title: Route every message through the hub, and say what that buys
    lesson: 01_hub_and_spoke
  - id: tool-scope
    title: Give each subagent one role and only the tools that it needs
    lesson: 01_hub_and_spoke
  - id: isolation
    title: Predict what a subagent knows, and what it does not
    lesson: 02_isolation
  - id: briefs
    title: Write self-contained briefs, and pass findings on with their sources
    lesson: 02_isolation
  - id: selection
    title: Invoke only the subagents that a query needs
    lesson: 03_dynamic_selection
  - id: partitioning
    title: Split the work into slices that do not overlap
    lesson: 04_partitioning
  - id: decomposition
    title: Recognise a plan that is too narrow, and widen it
    lesson: 04_partitioning
  - id: coverage
    title: Aggregate findings, and judge coverage against the topic
    lesson: 05_coverage
  - id: refinement
    title: Chase gaps with targeted follow-ups, and know when to stop
    lesson: 06_refinement
  - id: failures
    title: Recover from a failed subagent with one policy at the hub
    lesson: 07_failures
  - id: forks
    title: Choose between a fork, a fresh subagent and a resumed one
    lesson: 08_forks
  - id: diagnosis
    title: Trace a failure to the call where it began
    lesson: 10_diagnosis
  - id: orchestrator
    title: Let the model decide at run time what to delegate
    lesson: 12_orchestrator
  - id: agent-sdk
    title: Define and run subagents with the Agent SDK
    lesson: 13_agent_sdk
  - id: topologies
    title: Choose a topology, and judge whether another agent pays
    lesson: 14_topologies
  - id: teams
    title: Run an agent team, and know when not to
    lesson: 15_agent_teams
