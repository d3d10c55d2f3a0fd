format: 1
questions:
  - id: failure-archive
    objective: failures
    lesson: 07_failures
    scenario: >-
      A subagent has to read five years of building permits from an archive. After it has read three years, the archive
      stops responding. The subagent's own retries also fail. A copy of the archive exists on another server.
    question: What should the subagent return to the coordinator?
    options:
      - text: The type of failure, its query, its results for three years, and the copy as an alternative.
        right: true
        why: With this information the coordinator can retry, use the copy, or continue and report the gap.
      - text: Its results for three years, marked as a success, so that the rest of the run is not delayed.
        why: The report would then suggest that there were no permits in the two years that nobody read.
      - text: A short status message, "archive unavailable", which is the same for every type of failure.
        why: The partial results are lost, and the coordinator cannot decide what to try next.
      - text: The exception itself, so that it reaches the top level of the program and ends the whole run.
        why: One failure, which could be handled, would then destroy the work of all the other subagents.

  - id: failure-short-list
    objective: failures
    lesson: 07_failures
    scenario: >-
      A subagent lists the known side effects of a medicine. When a medicine has many side effects, the list is shorter
      than the list in the source, and its last item stops in the middle. Every request has HTTP status 200, and the
      coordinator logs no errors.
    question: What should the coordinator do that it does not do now?
    options:
      - text: Read `stop_reason` before it treats a reply as complete.
        right: true
        why: >-
          A reply that reaches `max_tokens` still has status 200. Only the stop reason shows that the reply is
          incomplete.
      - text: Catch `APIError` around each invocation of the subagent.
        why: No exception is raised, so there is nothing to catch.
      - text: Increase the number of retries that the SDK makes.
        why: The SDK retries requests that failed. These requests succeeded.
      - text: Tell the subagent in its prompt to list every side effect.
        why: It was already doing that when it reached the token limit. A prompt cannot change that limit.

  - id: failure-storm
    objective: failures
    lesson: 07_failures
    scenario: >-
      Each of twelve subagents retries up to five times, in addition to the SDK's own retries. When the API is
      unavailable for ten minutes, the system sends hundreds of requests. The reports from that time also leave out
      subtopics, and do not say so.
    question: Which change fixes both problems?
    options:
      - text: Return failures to the coordinator, which limits the total retries and reports the gaps.
        right: true
        why: >-
          Only the coordinator sees the whole run. So only it can limit the total and tell the reader what is missing.
      - text: Have a subagent that fails pass its subtopic to another subagent that has already finished.
        why: >-
          The API is unavailable for the other subagents too. The coordinator also no longer knows who has which
          subtopic.
      - text: Allow each subagent only two retries, and have it return an empty list if both of them fail.
        why: There are fewer requests. But a failure still looks like a search that found nothing.
      - text: Stop the whole run at the first error, and start it again from the beginning a minute later.
        why: Finished work is lost and must be paid for again, so the system sends even more requests.
