format: 1
questions:
  - id: spoke-shortcut-proposal
    objective: hub
    lesson: 01_hub_and_spoke
    scenario: >-
      An insurance company has a research system. Its report subagent sometimes needs a paragraph from a contract, and
      only the document analysis subagent can find it. To save time, a developer proposes a message queue between the
      two subagents.
    question: What should happen when the report subagent needs a paragraph?
    options:
      - text: It tells the coordinator, which invokes document analysis and passes the result back.
        right: true
        why: The coordinator logs the request, handles any error, and decides what each subagent receives.
      - text: It uses the queue, and it copies each message to the coordinator's log afterwards.
        why: The log is then complete. But the coordinator still cannot handle errors or remove private information.
      - text: It invokes a document analysis subagent itself, and then it waits for the answer.
        why: The coordinator cannot see or control that subagent. This is also direct communication between subagents.
      - text: It receives the tools of document analysis, so that it does not need to ask anyone.
        why: Two subagents then do the same job, and whole documents fill the context of the report subagent.
    note:
      date: 2027-01-02
      text: >-
        In today's Agent SDK, subagents can invoke other subagents and send messages to each other. In the exam, direct
        communication between subagents is still the wrong answer.

  - id: spoke-what-the-hub-buys
    objective: hub
    lesson: 01_hub_and_spoke
    scenario: >-
      A team removes the direct connections between its five subagents. Every message now goes through the coordinator.
      A manager asks what the benefits of this change are.
    question: Which statements are true?
    options:
      - text: The same error handling now applies to every subagent that fails.
        right: true
        why: The coordinator makes every invocation, so one set of rules covers all failures.
      - text: One component now decides what information each subagent receives.
        right: true
        why: A subagent receives information only if the coordinator puts it in that subagent's prompt.
      - text: A fact now goes from one subagent to another subagent in fewer steps.
        why: >-
          It needs one more step. In return, you get observability, consistent error handling and control of the
          information.
      - text: Each subagent can now use everything that the others have found.
        why: Only the coordinator sees all the results. A subagent still knows only what its own prompt contains.

  - id: spoke-synthesis-strays
    objective: tool-scope
    lesson: 01_hub_and_spoke
    scenario: >-
      All four subagents in a research system have the same twelve tools. The trace shows that the synthesis subagent
      runs its own web searches. It then cites pages that the coordinator never saw.
    question: What is the best fix?
    options:
      - text: Give each subagent only the tools that its role needs.
        right: true
        why: >-
          Without a search tool, the synthesis subagent cannot search. A model also chooses better from a short list of
          tools.
      - text: Tell the synthesis subagent that it must not search.
        why: An instruction makes a search less likely. Removing the tool makes a search impossible.
      - text: Run the synthesis subagent on a more capable model.
        why: Any model may use a tool that looks helpful. The problem is that the subagent has the tool.
      - text: Have the coordinator delete the unknown citations.
        why: The searches continue, and the report now contains claims that have no source.
