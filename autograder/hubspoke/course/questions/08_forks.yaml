format: 1
questions:
  - id: fork-reviewer
    objective: forks
    lesson: 08_forks
    scenario: >-
      Over a long session, a coordinator has come to believe that a supplier's firmware causes a run of meter faults.
      Before the claim goes to the supplier, the team wants it challenged. The session's cache is warm.
    question: How should the challenger be started?
    options:
      - text: Fresh, with the claim and the raw fault logs in its brief.
        right: true
        why: It gets the evidence without the reasoning that led to the claim, so its agreement would mean something.
      - text: As a fork, since reading the warm cache is the cheapest way to brief it.
        why: It may well be cheaper, but a fork inherits the very argument that it is meant to test.
      - text: By resuming the subagent that first analysed the logs.
        why: That subagent would be marking its own work, with its earlier conclusions in front of it.
      - text: As a fork whose system prompt tells it to be sceptical.
        why: It still holds the coordinator's reasoning, and the new system prompt loses the cache as well.
  - id: fork-fewer-tools
    objective: forks
    lesson: 08_forks
    scenario: >-
      A developer copies a coordinator's 60,000-token request to run a side task. To be careful, she removes two tools
      that the task does not need, and leaves everything else alone. The usage shows no cache reads.
    question: Why was nothing read?
    options:
      - text: Tools come first in the prefix, so nothing after the change can match.
        right: true
        why: The order is tools, system prompt, messages, and a match ends at the first difference.
      - text: The new task at the end made the request differ from the cached one.
        why: Adding to the end is harmless. Everything before the addition still matches.
      - text: A cache entry can be read only by the conversation that wrote it.
        why: The cache knows prefixes, not conversations. That is what lets a fork read its parent's.
      - text: The history is longer than the largest prefix that can be cached.
        why: There is a minimum length for caching, and 60,000 tokens is well above it. Length is not the trouble.
  - id: fork-skill-name
    objective: forks
    lesson: 08_forks
    scenario: >-
      A user tells the coordinator that all prices must be in euros. The coordinator then invokes a custom pricing
      subagent with the prompt "Compare the three quotes", followed by the quotes. The comparison comes back in dollars.
    question: What is the most direct fix?
    options:
      - text: State the currency in the prompt that the pricing subagent is given.
        right: true
        why: A custom subagent starts with its prompt alone, and one sentence carries all that was missing.
      - text: "Move the comparison into a skill that is marked `context: fork`."
        why: Despite the name, that skill runs in a subagent that does not get the conversation.
      - text: Set `fork_session`, so that subagents share the coordinator's session.
        why: That option branches a resumed session. It changes nothing about what a subagent is sent.
      - text: Add the currency rule to the coordinator's own system prompt.
        why: A custom subagent has its own system prompt and never sees the coordinator's.
    note:
      date: 2027-01-02
      text: A fork would have seen the user's instruction. The exam assumes subagents that start from their prompt alone.
