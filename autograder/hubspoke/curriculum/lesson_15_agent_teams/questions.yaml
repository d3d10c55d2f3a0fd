format: 1
questions:
  - id: team-in-the-exam
    objective: teams
    lesson: 15_agent_teams
    scenario: >-
      In a hub-and-spoke research system, the synthesis subagent often needs one more search. Someone proposes to make
      the subagents an agent team. They could then send messages directly to each other, which saves one step.
    question: What should the architect do?
    options:
      - text: Continue to send those requests through the coordinator.
        right: true
        why: This keeps observability, consistent error handling and control of what each subagent receives.
      - text: Use the team, and have the team lead read the final results.
        why: The lead would see the results. It would not see the teammates' messages or their failed calls.
      - text: Allow direct messages, and copy them to the coordinator later.
        why: The log is then complete. But the coordinator still cannot handle an error or remove private information.
      - text: Give all the subagents one shared memory to read from.
        why: A shared memory is another form of direct communication. The coordinator does not control it.
    note:
      date: 2027-01-02
      text: >-
        Claude Code does have agent teams, and its subagents can send messages to each other. The exam tests strict
        hub-and-spoke, where they cannot.

  - id: team-hook-exit-code
    objective: teams
    lesson: 15_agent_teams
    scenario: >-
      A `TaskCompleted` hook runs the tests and returns their exit code. The exit code is 1 when a test fails. But tasks
      with failing tests are still marked as done.
    question: Why does this happen?
    options:
      - text: Only exit code 2 blocks the action, but the hook gives 1.
        right: true
        why: >-
          Exit code 1 is treated as an error in the hook itself, so the task is still completed. The hook must return 2.
      - text: A hook only gives advice, and the teammate may ignore it.
        why: A hook is code. With the right exit code it blocks the action, and the model cannot change that.
      - text: The lead must approve the hook's result before it has an effect.
        why: The result of a hook needs no approval.
      - text: This hook runs only when a teammate is about to stop working.
        why: That describes `TeammateIdle`. `TaskCompleted` runs when a task is about to be marked as done.

  - id: team-worth-its-cost
    objective: teams
    lesson: 15_agent_teams
    scenario: You have four tasks. An agent team uses several times as many tokens as one session.
    question: Which tasks suit an agent team best?
    options:
      - text: Testing four competing explanations of a system failure.
        right: true
        why: Each explanation can be tested independently, and teammates can use their evidence to challenge each other.
      - text: Reviewing a large change for security, for speed and for tests.
        right: true
        why: The three reviews are independent. They only read files, so there can be no conflict.
      - text: Making six related edits to one long configuration file.
        why: Only one teammate can safely edit a file. The others would wait, or overwrite its edits.
      - text: Running a migration in which each step needs the step before.
        why: Only one step is ready at any time. You would pay for a team, but only one teammate could work.
