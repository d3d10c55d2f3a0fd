format: 1
questions:
  - id: flood-defence-score
    objective: coverage
    lesson: 05_coverage
    scenario: >-
      A coordinator plans a report on flood defences as sea walls and river embankments. Both come back well
      sourced, and it scores the report at 100%. A reader asks where wetlands, drainage and warning systems are.
    question: Which change to the coverage check would have caught this?
    options:
      - text: Review the findings against the original topic.
        right: true
        why: Only the topic can show an area that the plan never held.
      - text: Require five sources for each planned subtopic.
        why: That tests depth. Sea walls could have fifty sources, and wetlands would still be on no list.
      - text: Have a stronger model compare findings and plan.
        why: Every item of the plan was done, so any judge that is asked about the plan will pass it.
      - text: Ask each searcher whether its work is complete.
        why: Each knows only its own slice, and would rightly say yes.
  - id: school-meals-gaps
    objective: coverage
    lesson: 05_coverage
    scenario: >-
      In a study of school meals, the searcher on nutrition returns three claims from one article. The searcher
      on food waste returns a long note saying that it found nothing. Nobody was briefed on cost.
    question: How should the coordinator record the three areas?
    options:
      - text: Nutrition is partial. Food waste and cost are missing.
        right: true
        why: One source is partial, however many claims it gives. The other two areas have no source at all.
      - text: Nutrition is well covered. Food waste and cost are missing.
        why: Three claims from one article are one source, and nothing confirms it.
      - text: Nutrition and food waste are partial. Cost is missing.
        why: A note that nothing was found is not evidence, whatever its length.
      - text: Nutrition is partial, food waste is missing, and cost is left off.
        why: Cost belongs to the topic. Leaving it off hides a gap in scope and raises the score.
  - id: rent-figures-clash
    objective: coverage
    lesson: 05_coverage
    scenario: >-
      One subagent reports that a town's rents rose by 4 percent, from a council paper. Another reports 9 percent,
      from a later survey of letting agents. Both sources look sound.
    question: What should the coordinator pass to synthesis?
    options:
      - text: Both figures, each with its source and date.
        right: true
        why: The reader can then see the conflict, and that dates or methods may explain it.
      - text: The later figure, since it replaces the earlier.
        why: The two may measure different things. Dropping one makes an open question look settled.
      - text: The mean of the two, citing both sources.
        why: Neither source says 6.5 percent, so both citations would be false.
      - text: Neither, until the subagents agree on one.
        why: Subagents do not confer, and the disagreement is itself worth reporting.
