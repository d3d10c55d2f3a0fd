format: 1
questions:
  - id: topology-for-ordered-steps
    objective: topologies
    lesson: 14_topologies
    scenario: >-
      A change to a database needs three steps. First comes an analysis, then a design that is based on the analysis,
      and then edits to one file. A colleague proposes three agents in parallel, because the repository is large.
    question: What is the best response?
    options:
      - text: Keep the steps in sequence, because each step needs the result of the step before it.
        right: true
        why: The task has no independent parts. One agent, or a pipeline, suits it.
      - text: Use three agents in parallel, because the repository is too large for one agent.
        why: >-
          Size does not decide this. Parallel agents help when the task has independent parts that you can check
          separately.
      - text: Use three agents in parallel, and let them send messages to each other.
        why: >-
          Two agents would have to wait or guess. The messages cost tokens, and each step still depends on the one
          before.
      - text: Use three agents in parallel, and give each its own copy of the repository.
        why: >-
          With copies, the agents cannot overwrite each other's work. But the design would still start without the
          analysis.

  - id: topology-lost-section
    objective: topologies
    lesson: 14_topologies
    scenario: >-
      Four agents run in parallel, and each adds one section to the same summary file. All four report success, but at
      the end the file has only two sections.
    question: Which changes remove the cause?
    options:
      - text: Give each agent its own file, and have one agent merge the files.
        right: true
        why: The agents share no file while they run, and only one agent writes the summary.
      - text: Run the agents that write to the file one after another.
        right: true
        why: Each agent then reads what the previous agent wrote. This is slower, but correct.
      - text: Retry any agent whose call ends with an error from the API.
        why: No call failed. A later write replaced an earlier write.
      - text: Have each agent read the file again just before it writes.
        why: That makes the problem less frequent. Two agents can still both read the file before either one writes.

  - id: topology-fourth-agent
    objective: topologies
    lesson: 14_topologies
    scenario: >-
      A team tests its system with four agents instead of three. The run is 5% faster. The number of accepted tasks is
      the same, and there are twice as many merge conflicts. A person needs much more time to correct the results.
    question: Which decision do these measurements support?
    options:
      - text: Use three agents, because each accepted task costs more with four agents.
        right: true
        why: >-
          The time for conflicts and corrections is part of the cost. It is larger than the small amount of time saved.
      - text: Use four agents, because the purpose of more agents is to save time.
        why: Time is only one of four measurements. The other three became worse or stayed the same.
      - text: Try five agents, so that the fifth can make the corrections.
        why: Nothing in the measurements suggests that another agent would help. More agents caused more conflicts.
      - text: Use four agents, and stop the review to save the person's time.
        why: The mistakes would still be there, but nobody would see them. Use only as many agents as you can check.
