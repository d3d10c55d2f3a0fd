format: 1
questions:
  - id: spoke-shortcut-proposal
    objective: hub
    lesson: 01_hub_and_spoke
    scenario: >-
      In an insurer's research system, the report subagent sometimes needs a policy clause that only document
      analysis can find. A developer proposes a queue between the two, to save a hop.
    question: What should happen when the report subagent needs a clause?
    options:
      - text: It tells the coordinator, which briefs document analysis and relays the result.
        right: true
        why: The hub logs the request, applies its error policy and chooses what each side sees.
      - text: It uses the queue, and copies each message to the coordinator's log afterwards.
        why: That mends the log alone. Failures and private context still bypass the hub.
      - text: It starts a document analysis subagent of its own, and waits for the answer.
        why: The hub cannot see or control that subagent. It is the same shortcut in another form.
      - text: It is given every tool that document analysis has, so that it never needs to ask.
        why: Two agents now share one job, and the report writer's context fills with raw documents.
    note:
      date: 2027-01-02
      text: >-
        Today's Agent SDK lets subagents start their own and message each other. In the exam, direct
        communication between subagents is still the wrong answer.
  - id: spoke-what-the-hub-buys
    objective: hub
    lesson: 01_hub_and_spoke
    scenario: >-
      A team removes the direct links between its five subagents and sends every message through the
      coordinator. A manager asks what the change has bought.
    question: Which claims can the team make?
    options:
      - text: A failed subagent now meets the same recovery policy, whoever needed it.
        right: true
        why: Every call is made from one place, so one policy covers them all.
      - text: One component now decides what each subagent is shown.
        right: true
        why: Nothing reaches a subagent unless the hub puts it in a brief.
      - text: A fact now gets from one subagent to another in fewer steps.
        why: It takes one more. That hop is the price of the log, the policy and the control.
      - text: Each subagent can now draw on whatever the others have already found.
        why: Only the hub sees it all. A subagent still knows nothing beyond its brief.
  - id: spoke-synthesis-strays
    objective: tool-scope
    lesson: 01_hub_and_spoke
    scenario: >-
      All four subagents are offered the same twelve tools. The trace shows synthesis running searches of its
      own, and citing pages that the coordinator never saw.
    question: What is the best fix?
    options:
      - text: Offer each subagent only the tools that its own job needs.
        right: true
        why: A tool that is not offered cannot be used, and a short list is easier to choose from.
      - text: Tell synthesis in its system prompt that it must never search.
        why: An instruction makes it less likely. Taking the tool away makes it impossible.
      - text: Move synthesis to a more capable model.
        why: Any model may use a tool that looks helpful. The fault is in what it was offered.
      - text: Have the coordinator drop unknown citations.
        why: That hides the symptom, and leaves claims in the report with no source.
