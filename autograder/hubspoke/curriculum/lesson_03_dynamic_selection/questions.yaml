format: 1
questions:
  - id: parcel-desk-cache
    objective: selection
    lesson: 03_dynamic_selection
    scenario: >-
      A delivery company's research system sends every query through four subagents, for search, analysis, synthesis and
      the report. Most queries ask for one fact, such as one country's import limit. Few queries are asked twice. The
      answers are correct, but slow and expensive.
    question: Which change helps most?
    options:
      - text: Let the coordinator decide for each query which of the subagents are really necessary.
        right: true
        why: >-
          A question about one fact then needs one call to choose the subagents, and one search. The other three
          subagents do not run.
      - text: Keep all four subagents, and cache the output of those that a query does not need.
        why: A cache helps only when a query is repeated. A new query still runs all four subagents.
      - text: Invoke all four subagents at the same time, so that no subagent waits for another.
        why: You still pay for four subagents. Three of them now start without the findings that they need.
      - text: Let the search subagent send its result directly to the report subagent.
        why: That bypasses the coordinator. It also still runs the report subagent, which a simple query does not need.

  - id: orchard-effort
    objective: selection
    lesson: 03_dynamic_selection
    scenario: >-
      To reduce costs, a group of apple farmers now gives every query exactly one search subagent. Questions about
      today's apple price get good answers. A request for an overview of all the threats to their trees returns only two
      threats.
    question: What should the coordinator do?
    options:
      - text: Match the number of subagents to what each query needs.
        right: true
        why: One subagent is enough for one fact, and a broad topic needs several. No fixed number suits both.
      - text: Give every query the whole team of subagents, as it did before.
        why: That fixes the overview. But every question about a price then costs as much as a broad topic.
      - text: Give a long query more subagents than it gives a short query.
        why: Length does not show how broad a query is. "Threats to our trees" has four words and is very broad.
      - text: Let the one search subagent invoke more subagents if necessary.
        why: The coordinator could not see or limit that work. Selecting subagents is the coordinator's job.
