# What the course sets out to teach. Every question names one of these.
format: 1
objectives:
  - id: hub
    title: Route every message through the coordinator, and explain the benefits
    lesson: 01_hub_and_spoke
  - id: tool-scope
    title: Give each subagent one role and only the tools that it needs
    lesson: 01_hub_and_spoke
  - id: isolation
    title: Predict what a subagent knows under context isolation
    lesson: 02_isolation
  - id: briefs
    title: Put all the necessary context in a prompt, and pass findings with their sources
    lesson: 02_isolation
  - id: selection
    title: Invoke only the subagents that a query needs
    lesson: 03_dynamic_selection
  - id: partitioning
    title: Partition the scope so that no two subagents do the same work
    lesson: 04_partitioning
  - id: decomposition
    title: Recognise a task decomposition that is too narrow, and make it broader
    lesson: 04_partitioning
  - id: coverage
    title: Aggregate findings, and evaluate coverage against the topic
    lesson: 05_coverage
  - id: refinement
    title: Re-delegate gaps in an iterative refinement loop, and know when to stop
    lesson: 06_refinement
  - id: failures
    title: Handle every subagent's failure with the same rules, in the coordinator
    lesson: 07_failures
  - id: forks
    title: Choose between a fork, a fresh subagent and a resumed one
    lesson: 08_forks
  - id: diagnosis
    title: Find the root cause of a failure in a trace
    lesson: 10_diagnosis
  - id: orchestrator
    title: Let the model decide at run time what to delegate
    lesson: 12_orchestrator
  - id: agent-sdk
    title: Define and run subagents with the Agent SDK
    lesson: 13_agent_sdk
  - id: topologies
    title: Choose a topology, and decide whether another agent is worth its cost
    lesson: 14_topologies
  - id: teams
    title: Run an agent team, and know when a team is the wrong design
    lesson: 15_agent_teams
  - id: shipping
    title: Prepare a coordinator for real use, with its own sources, safe tools, a budget and an evaluation
    lesson: 16_shipping
