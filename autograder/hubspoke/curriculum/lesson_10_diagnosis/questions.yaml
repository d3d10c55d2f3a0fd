format: 1
questions:
  - id: loud-but-harmless
    objective: diagnosis
    lesson: 10_diagnosis
    scenario: >-
      A report on floods at the coast says nothing about insurance. The coordinator's plan lists sea walls, drains,
      warnings and evacuation. The search on drains had one timeout, and then succeeded on a retry. The synthesis
      subagent used every finding that it received.
    question: Where is the root cause?
    options:
      - text: In the task decomposition, which left out a subtopic.
        right: true
        why: >-
          Insurance is not in the plan, so it is in no subagent's prompt. Every later call did what it was asked to do.
      - text: In the search that had a timeout on its first attempt.
        why: >-
          That search was about drains, and the retry succeeded. The timeout is easy to see in the trace, but nothing
          was lost.
      - text: In the synthesis subagent, which wrote the report.
        why: You see the gap in its output, but it received no findings about insurance.
      - text: Nowhere, because every subagent completed its task.
        why: Every subagent can succeed while the list of tasks does not cover the topic.

  - id: addresses-vanish
    objective: diagnosis
    lesson: 10_diagnosis
    scenario: >-
      A report on school meals cites no sources. In the replies of the search subagents, every claim has a URL. The
      prompt of the analysis subagent lists the same claims without URLs. Its reply and the synthesis prompt have no
      URLs either.
    question: Which change fixes this?
    options:
      - text: Have the coordinator pass on each claim together with its URL.
        right: true
        why: >-
          The URLs are in the search replies but not in the next prompt. The coordinator wrote that prompt, so the
          coordinator lost them.
      - text: Run the analysis subagent on a model that is more careful.
        why: No model can keep a URL that it never received.
      - text: Tell the synthesis subagent that it must cite its sources.
        why: It has no sources to cite. If you insist, it may invent URLs.
      - text: Let the analysis subagent ask the search subagents for URLs.
        why: That is direct communication between subagents. The coordinator would also still lose the URLs.

  - id: replay-one-call
    objective: diagnosis
    lesson: 10_diagnosis
    scenario: >-
      A run of forty calls produces a report with no section on night trains. The findings on night trains are in the
      synthesis prompt. The synthesis reply stops in the middle of a sentence, with the stop reason `max_tokens`. You
      think that the output limit is the cause.
    question: What is the most direct way to test this?
    options:
      - text: Send the synthesis request again with a higher output limit.
        right: true
        why: Only one thing changes. If the reply is now complete, the limit was the cause.
      - text: Run everything again with a broader plan and a stronger model.
        why: Two things change, and there are forty new calls. A better report would not show what the cause was.
      - text: Ask the synthesis subagent why it left out that section.
        why: A new invocation knows nothing about the previous one. The stop reason already gives the answer.
      - text: Invoke a second search subagent to research night trains.
        why: The findings were already in the prompt. With more findings, the reply would need even more tokens.
