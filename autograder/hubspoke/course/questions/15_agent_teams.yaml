format: 1
questions:
  - id: team-in-the-exam
    objective: teams
    lesson: 15_agent_teams
    scenario: >-
      In a hub-and-spoke research system, synthesis often needs another search. Someone proposes making the subagents
      a team, so that they can message each other and save a round trip.
    question: What should the architect do?
    options:
      - text: Keep sending those requests through the coordinator.
        right: true
        why: That keeps one log, one policy for errors and control over what each subagent sees.
      - text: Adopt the team, and have the lead read the final results.
        why: The lead would see what came out, but not what the teammates told each other or which of their
          calls failed.
      - text: Allow direct messages, and copy them to the coordinator afterwards.
        why: A copy restores the log. It does not let the coordinator handle an error or withhold anything.
      - text: Give the subagents one shared memory to read from.
        why: That is direct communication by another route, with shared state as well.
    note:
      date: 2027-01-02
      text: Claude Code does offer teams, and lets subagents message each other. The exam tests the strict hub.
  - id: team-hook-exit-code
    objective: teams
    lesson: 15_agent_teams
    scenario: >-
      A `TaskCompleted` hook runs the tests and passes on their exit code, which is 1 when they fail. Tasks with
      failing tests are still being marked done.
    question: Why?
    options:
      - text: Only exit code 2 blocks, so the hook has to turn a failure into 2.
        right: true
        why: Any other code but 0 is taken as a fault in the hook, and the completion goes ahead.
      - text: A hook is only advice, which the teammate is free to ignore.
        why: A hook is code, and with the right exit code it blocks whatever the model thinks.
      - text: The lead must approve the hook's result before it takes effect.
        why: The lead approves plans. Hooks need no approval.
      - text: That hook runs only when the teammate is about to go idle.
        why: That is `TeammateIdle`. This one runs as a task is being marked complete.
  - id: team-worth-its-cost
    objective: teams
    lesson: 15_agent_teams
    scenario: You have four pieces of work, and a team costs several times the tokens of one session.
    question: Which are the best candidates for a team?
    options:
      - text: Testing four rival theories of an outage against each other.
        right: true
        why: The theories are independent, and each gains from being challenged.
      - text: Reviewing a large change for security, speed and tests.
        right: true
        why: The lenses are independent and only read, so nothing can conflict.
      - text: Making six related edits to one long configuration file.
        why: One file has one owner, so the others would wait or overwrite it.
      - text: Running a migration in which each step needs the one before.
        why: Only one task is ever ready, so you would pay for a team and get a pipeline.
