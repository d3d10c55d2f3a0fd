format: 1
questions:
  - id: topology-for-ordered-steps
    objective: topologies
    lesson: 14_topologies
    scenario: >-
      A schema change needs an analysis, then a design based on it, then edits to one migration file. A colleague
      proposes three agents at once, because the repository is large.
    question: What is the best response?
    options:
      - text: Keep it sequential, since each step needs the result of the last.
        right: true
        why: There are no independent scopes here. One agent, or a pipeline, fits the work.
      - text: Agree, since a repository of that size is too much for one agent.
        why: Size gives no threshold. What matters is whether the work divides into parts that can be verified alone.
      - text: Agree, but have the three agents message each other as they go.
        why: Two of them would be waiting or guessing, and the messages add cost without removing the dependency.
      - text: Agree, but give each agent its own copy of the repository.
        why: Copies stop them overwriting each other. The design would still start without the analysis.
  - id: topology-lost-section
    objective: topologies
    lesson: 14_topologies
    scenario: >-
      Four agents each add a section to one summary file at the same time. All four report success, but the file ends
      up with two sections.
    question: Which changes remove the cause?
    options:
      - text: Give each agent its own file, and one owner the merge.
        right: true
        why: Nothing is shared while they run, and the synthesis has one owner.
      - text: Run the agents that write that file one after another.
        right: true
        why: Each then reads what the last one wrote. It is slower, and it is correct.
      - text: Retry any agent whose call ends in an error from the API.
        why: No call failed. A later write replaced an earlier one.
      - text: Have each agent read the file again just before it writes.
        why: That narrows the window. Two agents can still both read before either writes.
  - id: topology-fourth-agent
    objective: topologies
    lesson: 14_topologies
    scenario: >-
      With a fourth agent, a trial ends 5% sooner. The same number of tasks is accepted, merge conflicts double, and
      a person spends much longer on rework.
    question: What does the record support?
    options:
      - text: Staying at three, as each accepted task now costs more.
        right: true
        why: The small gain in time is outweighed by conflicts and rework, which belong in the cost.
      - text: Keeping four, as elapsed time is what extra agents are for.
        why: Time is one of four measures, and the others got worse or stood still.
      - text: Trying a fifth, to take the rework off the person.
        why: Nothing in the record suggests that another agent would help. The conflicts are what grew with
          the team.
      - text: Keeping four, and dropping the review to win the time back.
        why: That hides the rework. The team should not outgrow what you can verify.
