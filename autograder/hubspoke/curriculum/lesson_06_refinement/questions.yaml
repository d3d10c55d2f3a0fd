format: 1
questions:
  - id: refine-night-trains
    objective: refinement
    lesson: 06_refinement
    scenario: >-
      A draft report on night trains covers demand, vehicles and ticket prices well. Its section on the fees for using
      the tracks has only one source, a blog post. The coordinator has noticed this gap.
    question: What should the coordinator do next?
    options:
      - text: Re-delegate track fees, with the blog post in the prompt, and then run synthesis again.
        right: true
        why: >-
          Only the gap is researched again. The subagent knows what has already been found, and the new draft includes
          its findings.
      - text: Run all four searches again with their original prompts, and then run synthesis again.
        why: >-
          You pay again for three searches that were already good. The fourth has the same prompt, so it finds the same
          post.
      - text: Ask the synthesis subagent to make the section on track fees as long as the other sections.
        why: The synthesis subagent has no new findings. It can only add empty words or invent facts.
      - text: Tell the search subagent to look for more sources than it found in its previous attempt.
        why: A new invocation knows nothing about the previous attempt or its results.

  - id: refine-private-firms
    objective: refinement
    lesson: 06_refinement
    scenario: >-
      A coordinator repeats its iterative refinement loop until every area is well covered. One area is the profits of
      companies that do not publish their accounts. In one night the system makes 900 searches. Only the first few add a
      finding.
    question: Which changes solve this problem?
    options:
      - text: Stop when a round adds no findings, and report the area as missing.
        right: true
        why: A round with no progress shows that more rounds are unlikely to help. The reader is told about the gap.
      - text: Set a maximum number of rounds that applies at any level of coverage.
        right: true
        why: A maximum limits the cost, even if every round finds something that is new but useless.
      - text: Remove areas that have no findings, so that coverage can reach 100%.
        why: The loop ends, but the report now hides its gap from the reader.
      - text: Run the search subagent on a larger model in the later rounds.
        why: No model can find accounts that were never published, so the loop still does not end.

  - id: refine-shrinking
    objective: refinement
    lesson: 06_refinement
    scenario: >-
      After the first round, one area has one source. The coordinator re-delegates the area and names that source in the
      prompt. The subagent returns one different source. The coordinator still rates the area as partial, and the first
      source is no longer in the report.
    question: What is the root cause?
    options:
      - text: The coordinator replaced the earlier findings with the new findings.
        right: true
        why: >-
          Two sources were found, but only one was kept. Aggregation must add each round's findings to the earlier
          findings.
      - text: The subagent should have returned the first source again with the new one.
        why: It was asked for new findings, and it returned them. Aggregation is the coordinator's job.
      - text: The second prompt should not have mentioned the first source.
        why: Without that information, the subagent would probably have found the same source again.
      - text: The rule for "well covered" asks for too many sources in this area.
        why: The run found enough sources for the rule. A weaker rule would only hide that one source was lost.
