format: 1
questions:
  - id: sdk-same-name
    objective: agent-sdk
    lesson: 13_agent_sdk
    scenario: >-
      Your folder `~/.claude/agents/` has an agent named `reviewer`, with `tools: Read, Grep`. You clone a project. Its
      folder `.claude/agents/` also has a `reviewer`, with no `tools` key.
    question: Which tools does `reviewer` have in that project?
    options:
      - text: Every tool that the session has.
        right: true
        why: The project's file replaces your file completely. An agent with no `tools` key inherits every tool.
      - text: Only `Read` and `Grep`, from your file.
        why: The two files are not merged. Only the project's file is used.
      - text: None, until its file lists some.
        why: An empty list means no tools. A missing key means all tools.
      - text: It does not load, because of the name.
        why: Two agents may have the same name. The project's agent then has priority.

  - id: sdk-never-chosen
    objective: agent-sdk
    lesson: 13_agent_sdk
    scenario: >-
      A subagent named `migrations` has a detailed system prompt. Its description is "Helper". It works well when a user
      asks for it by name, but the coordinator never selects it by itself.
    question: What should you change?
    options:
      - text: The description, so that it says when to use this agent.
        right: true
        why: The coordinator selects a subagent by its name and its description.
      - text: The system prompt, so that it says when to use the subagent.
        why: Only the subagent receives its system prompt, and only after the coordinator has selected it.
      - text: The model, so that it is the same as the coordinator's model.
        why: The subagent already does the work well. The problem is that it is not selected.
      - text: The tools, so that the subagent also has the `Agent` tool.
        why: That lets it invoke other subagents. It does not help the coordinator to select it.

  - id: sdk-ticket
    objective: agent-sdk
    lesson: 13_agent_sdk
    scenario: >-
      Early in a conversation, a user tells the coordinator not to change one folder. Later, the coordinator invokes a
      custom subagent with the prompt "Sort the imports". The subagent edits files in that folder.
    question: Why did this happen?
    options:
      - text: The user's rule was not in the context that the subagent received.
        right: true
        why: >-
          A custom subagent does not inherit the conversation. The coordinator must put the rule in the subagent's
          prompt.
      - text: The subagent's smaller model forgot the start of the long conversation.
        why: The subagent never received that conversation, so the model makes no difference.
      - text: The subagent ran in the background, so it saw an older copy of the history.
        why: Running in the background changes when the result arrives. It does not change what the subagent receives.
      - text: The subagent's own system prompt has priority over the user's rule.
        why: There was no conflict between the two, because the subagent never received the user's rule.
    note:
      date: 2027-01-02
      text: >-
        A custom subagent does load the project's CLAUDE.md, so it would have received a rule written there. A fork
        would have received the whole conversation.
