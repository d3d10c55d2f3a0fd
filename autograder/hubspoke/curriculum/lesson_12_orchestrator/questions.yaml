format: 1
questions:
  - id: orchestrator-unknown-shape
    objective: orchestrator
    lesson: 12_orchestrator
    scenario: >-
      A team reviews its customers' code repositories. Some repositories contain one script, and others contain twelve
      services. Every review runs the same four subagents in the same order. The reviews of large repositories have too
      little detail.
    question: Which change fixes the cause?
    options:
      - text: Let the coordinator decompose the task after it has seen an overview of the code.
        right: true
        why: >-
          The right decomposition depends on what the repository contains. So the coordinator must look before it
          decides.
      - text: Extend the pipeline to twelve subagents, which is enough for the largest repositories.
        why: The decomposition is still fixed before the run. A review of one script now pays for twelve subagents.
      - text: Run the four subagents on a larger model that has a longer context window.
        why: They would do the same four jobs. There would still be no subagent for each service.
      - text: Let the four subagents send messages to each other about what they have found.
        why: The coordinator cannot see those messages, and the decomposition does not change.

  - id: orchestrator-pending-call
    objective: orchestrator
    lesson: 12_orchestrator
    scenario: >-
      A coordinator's reply contains the text "The overview is complete" and two `tool_use` blocks. Its `stop_reason` is
      `tool_use`. Your loop runs both tools, and one of them fails.
    question: What should the loop send next?
    options:
      - text: Both results, with the failed one marked as an error.
        right: true
        why: Every tool call needs a result. The model can react to a failure only if you report the failure.
      - text: Nothing, because the reply says that the work is complete.
        why: Do not use the text to decide. `stop_reason` shows that the model is waiting for tool results.
      - text: Only the good result, so that the model is not confused.
        why: The API rejects a request in which a `tool_use` has no `tool_result`.
      - text: A user message that asks whether it has finished.
        why: Then neither tool call has a result, so the API rejects the request.

  - id: orchestrator-read-only
    objective: orchestrator
    lesson: 12_orchestrator
    scenario: >-
      You write your own agent loop. All subagents share one function, which runs any tool when it receives the tool's
      name. A review subagent should only read files, but it has edited a file.
    question: Which change guarantees that this cannot happen again?
    options:
      - text: Run a tool call only if the tool is in that subagent's list.
        right: true
        why: Your code runs the tools, so your code is the place where a limit can be enforced.
      - text: Say in the review subagent's system prompt that it must not edit.
        why: An instruction makes an edit less likely, but not impossible.
      - text: Leave the edit tool out of the review subagent's requests.
        why: >-
          Do that too. But a model can still ask for a tool that is not in the request, and the shared function would
          run it.
      - text: Have the coordinator check each result for signs of an edit.
        why: By then the file has already changed. Also, the result may not mention the edit.
