format: 1
questions:
  - id: failure-archive
    objective: failures
    lesson: 07_failures
    scenario: >-
      A subagent is reading five years of planning decisions. It gets through three before the archive stops responding,
      and its own retries fail. A mirror of the archive exists.
    question: What should it send to the coordinator?
    options:
      - text: The kind of failure, its query, the three years it has, and the mirror as an option.
        right: true
        why: With those four things the coordinator can retry, reroute or go on with a declared gap.
      - text: The three years that it has, marked as a success so that the run is not held up.
        why: The report would treat two unread years as years in which nothing was decided.
      - text: A short status saying that the archive is unavailable, the same for every failure.
        why: The partial results are lost, and the coordinator cannot tell what is worth trying next.
      - text: The exception itself, left to reach a top-level handler that ends the run.
        why: One recoverable failure would throw away every other subagent's work.
  - id: failure-short-list
    objective: failures
    lesson: 07_failures
    scenario: >-
      A subagent lists a product's known side effects. For products with many, the list is shorter than the source's and
      its last entry breaks off. Every request has status 200, and the coordinator logs no errors.
    question: What is the coordinator failing to do?
    options:
      - text: Read `stop_reason` before it treats a reply as whole.
        right: true
        why: A reply that hits `max_tokens` is a successful request. Only the stop reason says that it is unfinished.
      - text: Catch `APIError` around each call to the subagent.
        why: Nothing is raised, so there is nothing to catch.
      - text: Raise the number of retries that the SDK makes.
        why: The SDK retries failed requests, and these succeeded.
      - text: Tell the subagent in its prompt to list every side effect.
        why: It was doing so when it ran out of tokens. A prompt cannot lift that limit.
  - id: failure-storm
    objective: failures
    lesson: 07_failures
    scenario: >-
      Each of twelve subagents retries up to five times, on top of the SDK's own retries. During a ten-minute outage the
      system sends hundreds of requests, and the reports from that time leave topics out without saying so.
    question: Which change fixes both problems?
    options:
      - text: Return failures to the coordinator, which holds one retry budget and declares the gaps.
        right: true
        why: Only the hub sees the whole run, so only it can bound the total and tell the reader what is lacking.
      - text: Have a failing subagent pass its topic to whichever of its peers has already finished.
        why: The peers face the same outage, and the hub loses sight of who is doing what.
      - text: Lower each subagent to two retries, and return an empty list when those are used up.
        why: There are fewer requests, but the failure is still passed off as a search that found nothing.
      - text: Stop the whole run at the first error, and start it again from the plan a minute later.
        why: Finished work is thrown away and bought again, which adds to the load.
