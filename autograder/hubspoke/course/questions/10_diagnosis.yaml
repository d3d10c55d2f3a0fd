format: 1
questions:
  - id: loud-but-harmless
    objective: diagnosis
    lesson: 10_diagnosis
    scenario: A report on coastal flooding says nothing about insurance. The plan lists sea walls, drainage,
      warnings and evacuation. The search on drainage timed out once and succeeded on a retry. Synthesis covered
      every finding that it was sent.
    question: Where did the fault begin?
    options:
      - text: In the plan, which left a subtopic out.
        right: true
        why: Insurance is in no plan and so in no brief. Every later call did what it was asked.
      - text: In the search that timed out on its first attempt.
        why: That search was on drainage, and the retry recovered it. It is the loudest event, and it lost nothing.
      - text: In synthesis, which wrote the report.
        why: The gap shows there, but synthesis was sent nothing on insurance.
      - text: Nowhere, since every subagent succeeded.
        why: Subagents can all succeed at a list of tasks that does not cover the topic.

  - id: addresses-vanish
    objective: diagnosis
    lesson: 10_diagnosis
    scenario: A report on school meals cites nothing. Each searcher's reply gives an address for every claim. The
      analyst's brief lists the same claims with no addresses, and so do its reply and the synthesis brief.
    question: Which change mends it?
    options:
      - text: Have the coordinator relay each claim with its address.
        right: true
        why: The addresses are in the searchers' replies and not in the next brief. Only the coordinator stands
          between the two.
      - text: Move the analyst to a model that follows instructions better.
        why: No model can keep an address that it was never sent.
      - text: Tell synthesis that it must always cite its sources.
        why: Synthesis has none to cite. Pressing it invites made-up addresses.
      - text: Let the analyst ask the searchers for the addresses.
        why: That opens a route around the hub, and leaves the lossy relay as it is.

  - id: replay-one-call
    objective: diagnosis
    lesson: 10_diagnosis
    scenario: A forty-call run produces a report with no section on night trains. The findings on them are in the
      synthesis brief, and the synthesis reply stops in mid-sentence with the stop reason `max_tokens`.
    question: What is the most direct test of your diagnosis?
    options:
      - text: Send that one request again with a higher output limit.
        right: true
        why: The input stays the same and one thing changes, so a complete reply confirms the cause.
      - text: Run it all again with a wider plan and a stronger model.
        why: With two changes and forty new calls, a better report would not tell you what had been wrong.
      - text: Ask the synthesis subagent why it left the section out.
        why: A new invocation knows nothing of the last one, and the stop reason has already told you.
      - text: Send a second searcher after night trains.
        why: The findings were already in the brief. More of them make the reply longer still.
