format: 1
questions:
  - id: fork-reviewer
    objective: forks
    lesson: 08_forks
    scenario: >-
      During a long session, a coordinator has concluded that a supplier's software causes many faults in electricity
      meters. Before the team tells the supplier, it wants another agent to test this conclusion. The session's history
      is in the prompt cache.
    question: How should that agent be started?
    options:
      - text: As a fresh subagent, with the conclusion and the fault logs in its prompt.
        right: true
        why: It receives the evidence but not the coordinator's reasoning, so its opinion is independent.
      - text: As a fork, because reading the cache is the cheapest way to give it context.
        why: A fork may be cheaper. But it inherits the reasoning that it should test, so it is not independent.
      - text: By resuming the subagent that made the first analysis of the fault logs.
        why: That subagent would check its own work, with its earlier conclusions in its context.
      - text: As a fork, with a new system prompt that tells it to doubt the conclusion.
        why: >-
          It would still inherit the reasoning. Also, the API rejects a history's thinking blocks if the system prompt
          has changed.

  - id: fork-fewer-tools
    objective: forks
    lesson: 08_forks
    scenario: >-
      A developer builds a fork. She copies the coordinator's request of 60,000 tokens, whose history contains thinking
      blocks, and adds a new task at the end. She also removes two tools that the task does not need. The API rejects
      the request with an error.
    question: What caused the error?
    options:
      - text: The tools changed, so the thinking blocks no longer match the request.
        right: true
        why: >-
          A thinking block is valid only with the same tools, system prompt and earlier messages. Changing the tools
          would also lose the cache, because tools come first in the cached prefix.
      - text: The new task at the end made the request different from the original.
        why: Adding a message at the end is allowed. Everything before that message stays the same.
      - text: A history can be sent again only by the conversation that created it.
        why: >-
          The API checks the content of the request, not who sends it. That is why a fork can use its parent's history
          and cache.
      - text: The history is longer than the maximum that can be copied into a fork.
        why: A fork has no special limit. The coordinator already sent this history in one request without an error.

  - id: fork-skill-name
    objective: forks
    lesson: 08_forks
    scenario: >-
      A user tells the coordinator that all prices must be in euros. The coordinator then invokes a custom subagent for
      pricing. The prompt is "Compare the three offers", followed by the offers. The subagent returns a comparison in
      dollars.
    question: What is the most direct fix?
    options:
      - text: State the currency in the prompt that the pricing subagent receives.
        right: true
        why: >-
          A custom subagent does not inherit the conversation. One more sentence in its prompt gives it the missing
          information.
      - text: >-
          Move the comparison into a skill that has the setting `context: fork`.
        why: The name is confusing. Such a skill runs in a subagent that does not receive the conversation.
      - text: Set `fork_session`, so that subagents share the coordinator's session.
        why: That option makes a new branch of a resumed session. It does not change what a subagent receives.
      - text: Add the rule about the currency to the coordinator's system prompt.
        why: A custom subagent has its own system prompt. It does not inherit the coordinator's system prompt.
    note:
      date: 2027-01-02
      text: >-
        A fork would have received the user's instruction. A custom subagent in the Agent SDK loads CLAUDE.md, but not
        the conversation. The exam assumes that a subagent starts with only its prompt.
