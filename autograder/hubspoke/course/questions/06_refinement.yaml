format: 1
questions:
  - id: refine-night-trains
    objective: refinement
    lesson: 06_refinement
    scenario: >-
      A draft on reviving night trains is strong on demand, rolling stock and pricing. Its section on track access
      charges rests on a single blog post. The coordinator has noticed.
    question: What should it do next?
    options:
      - text: Brief a search on access charges with the post attached, then synthesise again.
        right: true
        why: The work goes only to the gap, the subagent knows what to look beyond, and the draft catches up.
      - text: Run all four searches again, so that every section is as fresh as the others.
        why: Three are paid for twice, and the fourth gets the same brief and so the same post.
      - text: Ask the synthesis subagent to expand the section until it matches the rest.
        why: Synthesis has no new evidence. It can only pad the section or invent.
      - text: Tell the search subagent to go further than it did on its previous attempt.
        why: A new invocation knows of no previous attempt, or of what it found.
  - id: refine-private-firms
    objective: refinement
    lesson: 06_refinement
    scenario: >-
      A coordinator repeats its follow-ups until every area is well covered. One area is the profit margins of firms that
      publish no accounts. Overnight it makes 900 searches, and after the first few none adds a finding.
    question: Which changes address this?
    options:
      - text: Stop when a round adds nothing, and report the area as missing.
        right: true
        why: A round without progress is the sign that more of the same will not help, and the reader is told.
      - text: Set a limit on rounds that holds whatever the coverage is.
        right: true
        why: A cap bounds the cost even when each round turns up something new but useless.
      - text: Drop areas with no findings, so that completeness can reach 1.0.
        why: The loop ends, but only because the report now hides its gap.
      - text: Move the search subagent to a larger model for the later rounds.
        why: No model can retrieve accounts that were never published, and the loop still has no way out.
  - id: refine-shrinking
    objective: refinement
    lesson: 06_refinement
    scenario: >-
      After the first pass, an area has one source. The follow-up is told about it and returns one different source. The
      coordinator still rates the area partial, and the first source is no longer in the report.
    question: Where is the fault?
    options:
      - text: The coordinator replaced the area's findings with the latest round's.
        right: true
        why: Two sources were found and one was kept. Each round has to be added to those before it.
      - text: The subagent should have remembered the first source and repeated it.
        why: It was asked for what is new, and delivered. Holding the total is the coordinator's job.
      - text: The follow-up brief should not have mentioned the first source.
        why: Without it the subagent would probably have found the same source again.
      - text: The threshold for being well covered is too high for this area.
        why: The run found enough to meet it. Lowering it would hide the loss.
