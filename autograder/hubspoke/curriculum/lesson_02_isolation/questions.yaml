format: 1
questions:
  - id: isolation-ignored-region
    objective: isolation
    lesson: 02_isolation
    scenario: >-
      A user tells the coordinator that only Irish customers matter. Later, the coordinator invokes the web search
      subagent with the prompt "Research complaints about bank fees". The subagent returns good sources about American
      banks.
    question: Where is the root cause?
    options:
      - text: In the subagent's prompt, which left out something that the user told the coordinator.
        right: true
        why: Only the coordinator's history contains the user's words, and history is not inherited.
      - text: In the subagent, which ignored a requirement from an earlier part of the conversation.
        why: The subagent never received that conversation. It did what its prompt asked.
      - text: In the coordinator's system prompt, which should have given the name of the country.
        why: The coordinator's system prompt is not inherited either.
      - text: In the search tool, which puts American pages above the pages of all other countries.
        why: The tool received no query about Ireland, because the subagent's prompt did not mention Ireland.
    note:
      date: 2027-01-02
      text: >-
        In today's Agent SDK, a fork does inherit the conversation. The exam asks about ordinary subagents, which do
        not.

  - id: isolation-same-three-articles
    objective: isolation
    lesson: 02_isolation
    scenario: >-
      A web search subagent returns three articles about bank branches that closed. The coordinator invokes it again
      with the same prompt, and adds "Find different articles this time". The subagent returns the same three articles.
    question: What should the coordinator have added to the second prompt?
    options:
      - text: The three articles that the first invocation already found.
        right: true
        why: >-
          The second invocation has no memory of the first. It can avoid an article only if its prompt names that
          article.
      - text: A stronger instruction that it must not repeat earlier results.
        why: The subagent does not know what the earlier results were, so it cannot follow the instruction.
      - text: The coordinator's whole conversation history until that moment.
        why: >-
          The history contains the articles. But it also contains much text that costs tokens, and some text that is
          private.
      - text: The id of the first request, so that it can read that request.
        why: A subagent has no access to earlier requests, even with an id.

  - id: isolation-lost-citations
    objective: briefs
    lesson: 02_isolation
    scenario: >-
      The search subagents give a source for every claim. The coordinator summarises each reply in one paragraph, and
      passes the paragraphs to the synthesis subagent. In the final report, many claims have no source.
    question: Which change brings the sources back into the report?
    options:
      - text: Pass each finding as a structured record that includes its source URL.
        right: true
        why: The coordinator's summaries lost the sources. A record keeps each source together with its claim.
      - text: Tell the synthesis subagent that every claim must have a source.
        why: It cannot cite sources that it never received. If you insist, it may invent them.
      - text: Let the synthesis subagent ask the search subagents for the sources.
        why: >-
          That is direct communication between subagents. Also, a new invocation does not remember the earlier search.
      - text: Have the report subagent search for a source for each claim.
        why: You pay for the research twice, and the new source may not be the one that the claim came from.
