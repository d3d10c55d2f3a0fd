format: 1
questions:
  - id: parcel-desk-cache
    objective: selection
    lesson: 03_dynamic_selection
    scenario: >-
      A courier's research assistant sends every query through search, analysis, synthesis and report subagents.
      Most queries ask for one fact, such as a country's customs limit, and few are asked twice. The answers are
      right, but slow and dear.
    question: Which change helps most?
    options:
      - text: Have the coordinator judge each query and start only the subagents it needs.
        right: true
        why: A lookup then takes one routing call and one search. The needless work is never started.
      - text: Keep the four stages, and cache the output of those that a lookup does not need.
        why: A new question misses the cache, so it still pays for all four. You watched this save nothing.
      - text: Start all four subagents at once, so that none of them waits for another.
        why: You still pay for four, and three of them now start without the findings that they work on.
      - text: Let search hand its result straight to the report subagent.
        why: That goes around the hub, and still runs a stage that a lookup does not need.
  - id: orchard-effort
    objective: selection
    lesson: 03_dynamic_selection
    scenario: >-
      To cut costs, a growers' co-operative now gives every query exactly one search subagent. Questions about
      today's apple price are fine. A request to survey the threats to its orchards comes back with two threats.
    question: What should the coordinator do?
    options:
      - text: Set the number of subagents by what each query asks for.
        right: true
        why: One searcher suits one fact, and a broad topic needs several. Any fixed number is wrong for one of them.
      - text: Go back to giving every query the whole team of subagents.
        why: That mends the survey, and makes every price lookup pay for a team again.
      - text: Give longer queries more subagents than shorter ones.
        why: Length is a poor guide. "Threats to our orchards" is four words, and as broad as any query they get.
      - text: Let the one searcher start helpers when it feels the need.
        why: The hub would then neither see nor limit that work. Deciding who runs is its job.
