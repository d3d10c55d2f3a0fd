format: 1
questions:
  - id: orchestrator-unknown-shape
    objective: orchestrator
    lesson: 12_orchestrator
    scenario: A team audits its customers' repositories. Some hold one script and some hold a dozen services. Every audit runs the same four workers in the same order, and the large ones come out shallow.
    question: Which change addresses the cause?
    options:
      - text: Let the hub choose its workers after it has seen a first survey.
        right: true
        why: The right split depends on what is in the repository, so it can only be chosen after looking.
      - text: Lengthen the pipeline to twelve workers, to suit the largest repositories.
        why: The split is still fixed in advance, and now the one-script audits pay for twelve workers.
      - text: Move the four workers to a larger model with a longer context window.
        why: They would do the same four jobs. Nobody would be assigned to each service.
      - text: Let the four workers message each other about what they find.
        why: That adds traffic which the hub cannot see, and leaves the split as it was.
  - id: orchestrator-pending-call
    objective: orchestrator
    lesson: 12_orchestrator
    scenario: A hub's reply reads "The survey is complete" and also holds two `tool_use` blocks. Its `stop_reason` is `tool_use`. One of the two tools fails when it is run.
    question: What should the loop send next?
    options:
      - text: Both results, with the failed one marked as an error.
        right: true
        why: Every call needs its result, and the model can only work around a failure that it is told of.
      - text: Nothing, since the reply says that the work is complete.
        why: The text is commentary. `stop_reason` says that the model is waiting for results.
      - text: The one good result, so that the failure does not mislead it.
        why: The API refuses a request in which a `tool_use` has no `tool_result`.
      - text: A user message that asks whether it has finished.
        why: That leaves both calls unanswered, which the API refuses.
  - id: orchestrator-read-only
    objective: orchestrator
    lesson: 12_orchestrator
    scenario: You write your own tool loop. All workers share one function that runs any tool by name. A reviewer, which should only read, has edited a file.
    question: Which change guarantees that it cannot happen again?
    options:
      - text: Check each call against that worker's list before running it.
        right: true
        why: Your code is what runs a tool, so that is where a limit can be enforced.
      - text: Say in the reviewer's system prompt that it must never edit a file.
        why: A prompt makes it less likely. It does not make it impossible.
      - text: Leave the edit tool out of the reviewer's requests.
        why: Do that too, but a model can still name a tool that it was not offered, and the shared function would run it.
      - text: Have the hub read each report for signs of an edit.
        why: By then the file has changed, and a report need not mention it.
