format: 1
questions:
  - id: flood-defence-score
    objective: coverage
    lesson: 05_coverage
    scenario: >-
      A coordinator decomposes the topic "protection against floods" into two subtopics, sea walls and river walls. Both
      get good sources, and the coordinator rates the coverage as 100%. A reader asks why the report says nothing about
      drains or warning systems.
    question: Which change to the coverage check would have found this gap?
    options:
      - text: Compare the findings with the original topic.
        right: true
        why: Only a comparison with the topic can show an area that the decomposition left out.
      - text: Require five sources for each planned subtopic.
        why: That tests depth, not breadth. Sea walls could have fifty sources, and drains would still be missing.
      - text: Have a stronger model compare the findings with the plan.
        why: Every subtopic in the plan has findings. Any model that looks only at the plan will find no gap.
      - text: Ask each subagent whether its work is complete.
        why: Each subagent knows only its own subtopic, so it would correctly say yes.

  - id: school-meals-gaps
    objective: coverage
    lesson: 05_coverage
    scenario: >-
      In a study of school meals, the subagent for nutrition returns three claims from one article. The subagent for
      food waste returns a long text which says that it found nothing. No subagent was assigned to cost.
    question: How should the coordinator rate the coverage of the three areas?
    options:
      - text: Nutrition is partial. Food waste and cost are both missing.
        right: true
        why: One source gives partial coverage, even if it has many claims. The other two areas have no source.
      - text: Nutrition is well covered. Food waste and cost are missing.
        why: Three claims from one article are still one source, and no other source confirms them.
      - text: Nutrition and food waste are partial. Cost is missing.
        why: A text which says that nothing was found is not evidence, even if it is long.
      - text: Nutrition is partial. Food waste is missing. Cost is not rated.
        why: Cost is part of the topic. If it is not rated, the gap is hidden and the score is too high.

  - id: rent-figures-clash
    objective: coverage
    lesson: 05_coverage
    scenario: >-
      One subagent reports that rents in a town rose by 4 percent. Its source is a paper from the town council. Another
      subagent reports 9 percent, from a later survey of property agents. Both sources seem reliable.
    question: What should the coordinator pass to the synthesis subagent?
    options:
      - text: Both numbers, each with its source and its date.
        right: true
        why: The reader can then see that the sources disagree, and that their dates or methods may explain this.
      - text: The later number, because it replaces the earlier one.
        why: >-
          The two sources may measure different things. With only one number, the reader would not know that they
          disagree.
      - text: The average of the numbers, with both sources.
        why: Neither source says 6.5 percent, so both citations would be false.
      - text: Neither number, until the two subagents agree.
        why: Subagents do not communicate with each other. The disagreement is also useful information for the reader.
