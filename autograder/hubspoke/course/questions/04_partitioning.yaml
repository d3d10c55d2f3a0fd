format: 1
questions:
  - id: sport-injuries-plan
    objective: decomposition
    lesson: 04_partitioning
    scenario: >-
      A report on injuries in amateur sport deals only with football. The log shows three briefs: knee injuries
      in football, heading the ball, and artificial football pitches. Each searcher returned sound sources, and
      synthesis used them all.
    question: What is the root cause?
    options:
      - text: The coordinator divided the topic too narrowly.
        right: true
        why: No brief named another sport, so no subagent had a reason to look for one.
      - text: The searchers' queries were too specific.
        why: Their queries matched their briefs. Better queries about football find more football.
      - text: Synthesis failed to fill in the other sports.
        why: It had no findings on them. Anything that it added would have had no source.
      - text: Three searchers are too few for such a topic.
        why: Three could have had three different sports. More of them on this plan would read the same sources.
  - id: library-hours-overlap
    objective: partitioning
    lesson: 04_partitioning
    scenario: >-
      Four searchers run at once on the future of public libraries. They have the same brief, and they return
      nearly the same dozen articles.
    question: Which changes would reduce the duplication?
    options:
      - text: Give each searcher subtopics of its own.
        right: true
        why: The hub sees the whole job, so it can hand out slices that do not overlap.
      - text: Give each searcher one type of source.
        right: true
        why: Searchers can share a subject if one reads news, another papers, and so on.
      - text: Tell each searcher not to repeat the others.
        why: It cannot see the others, so it has no way to obey. The lesson's first run tried this.
      - text: Have synthesis drop the repeated articles.
        why: The report gets tidier, but you have already paid four times for one searcher's reading.
