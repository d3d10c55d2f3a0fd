format: 1
questions:
  - id: sport-injuries-plan
    objective: decomposition
    lesson: 04_partitioning
    scenario: >-
      A report on injuries in amateur sport covers only football. The log shows three delegated subtopics, which are
      knee injuries in football, head injuries in football, and artificial grass in football. Each search subagent
      returned good sources, and the synthesis subagent used all of them.
    question: What is the root cause?
    options:
      - text: The coordinator decomposed the topic too narrowly.
        right: true
        why: No subagent's prompt named another sport, so no subagent had a reason to research one.
      - text: The queries of the search subagents were too specific.
        why: The queries matched the prompts. Better queries about football only find more about football.
      - text: The synthesis subagent did not add the other sports.
        why: It had no findings about other sports. Anything that it added would have had no source.
      - text: Three search subagents are too few for this topic.
        why: >-
          Three subagents could have covered three sports. With this decomposition, more subagents would also research
          only football.

  - id: library-hours-overlap
    objective: partitioning
    lesson: 04_partitioning
    scenario: >-
      Four search subagents research the future of public libraries in parallel. All four have the same prompt, and they
      return almost the same twelve articles.
    question: Which changes would reduce the duplicate work?
    options:
      - text: Assign different subtopics to each search subagent.
        right: true
        why: The coordinator sees the whole task, so it can partition the scope into parts that do not overlap.
      - text: Assign a different source type to each search subagent.
        right: true
        why: Subagents can share a subject if, for example, one reads news and another reads academic papers.
      - text: Tell each search subagent not to repeat the others' work.
        why: Because of context isolation, a subagent cannot see the others' work. So it cannot follow this instruction.
      - text: Have the synthesis subagent remove repeated articles.
        why: The report has no repeats. But you have already paid four times for the same research.
