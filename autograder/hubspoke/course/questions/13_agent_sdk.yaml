format: 1
questions:
  - id: sdk-same-name
    objective: agent-sdk
    lesson: 13_agent_sdk
    scenario: "Your `~/.claude/agents/` has a `reviewer` with `tools: Read, Grep`. You clone a project whose `.claude/agents/` also has a `reviewer`, with no `tools` key."
    question: Which tools does `reviewer` have in that project?
    options:
      - text: Every tool in the session.
        right: true
        why: The project's file replaces yours whole, and a file with no `tools` key inherits everything.
      - text: Only `Read` and `Grep`, filled in from your file.
        why: The two files are not merged. One of them is used.
      - text: None, until its file lists some.
        why: An empty list means none. A missing key means all.
      - text: It does not load, because the names clash.
        why: A clash is settled by precedence, and the project wins.
  - id: sdk-never-chosen
    objective: agent-sdk
    lesson: 13_agent_sdk
    scenario: A `migrations` subagent has a careful system prompt, and the description "Helper". It does well when a user asks for it by name, but the coordinator never picks it unprompted.
    question: What should you change?
    options:
      - text: The description, so that it says when to use the agent.
        right: true
        why: The coordinator chooses from names and descriptions.
      - text: The system prompt, so that it opens with when to use the agent.
        why: Only the subagent is sent its system prompt, and only after it has been chosen.
      - text: The model, so that it matches the coordinator's.
        why: It already does the work well. The fault is in the choosing.
      - text: The tools, so that they include `Agent`.
        why: That lets it start subagents. It does not help it to be started.
  - id: sdk-ticket
    objective: agent-sdk
    lesson: 13_agent_sdk
    scenario: Early in a conversation a user tells the coordinator to leave one folder alone. Later the coordinator starts a custom subagent with the prompt "Tidy the imports", and the subagent edits that folder.
    question: Why?
    options:
      - text: The restriction was in neither of the subagent's prompts.
        right: true
        why: A custom subagent starts from its definition and its brief. The coordinator has to pass the restriction on.
      - text: Its smaller model lost the start of the long conversation.
        why: It was never sent that conversation, whatever its model.
      - text: It ran in the background, and so saw an older copy of the history.
        why: Background work changes when the result arrives, not what the subagent is sent.
      - text: Its own system prompt takes priority over the user's words.
        why: There was no conflict to settle, since the user's words never reached it.
    note:
      date: 2027-01-02
      text: A fork would have been sent the restriction, with the rest of the conversation.
