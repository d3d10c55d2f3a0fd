format: 1
questions:
  - id: isolation-ignored-region
    objective: isolation
    lesson: 02_isolation
    scenario: >-
      A user tells the coordinator that only Irish customers matter. The coordinator later briefs web search
      with "Research complaints about overdrafts", and gets back good sources on American banks.
    question: Where is the fault?
    options:
      - text: In the brief, which left out something that only the coordinator was told.
        right: true
        why: The user's words are in the hub's history, and no subagent inherits that.
      - text: In the subagent, which ignored a constraint from earlier in the conversation.
        why: It was never in that conversation. It did well with what it was sent.
      - text: In the coordinator's system prompt, which should have named the country.
        why: A subagent does not see the hub's system prompt either.
      - text: In the search tool, which ranks American pages above all the others.
        why: The tool was never asked about Ireland, because the subagent had not heard of it.
    note:
      date: 2027-01-02
      text: >-
        In today's Agent SDK a fork does inherit the conversation. The exam means an ordinary subagent, which
        starts with its prompt alone.
  - id: isolation-same-three-articles
    objective: isolation
    lesson: 02_isolation
    scenario: >-
      Web search returns three articles on branch closures. The coordinator invokes it again with the same
      brief and the words "find different ones this time". The same three come back.
    question: What should the second brief have added?
    options:
      - text: The three articles, and what they leave unanswered.
        right: true
        why: The second invocation starts afresh. It can avoid only what its brief shows it.
      - text: A firmer instruction not to repeat earlier results.
        why: However firm the words, it does not know what those results were.
      - text: The coordinator's whole conversation up to that point.
        why: The articles would be in there, along with much to pay for and some that is private.
      - text: The id of the first request, so that it can look it up.
        why: There is no store of earlier calls for a subagent to look in.
  - id: isolation-lost-citations
    objective: briefs
    lesson: 02_isolation
    scenario: >-
      Searchers cite their sources well. The coordinator boils each reply down to a paragraph for synthesis,
      and the final report has claims that nobody can trace.
    question: Which change restores the citations?
    options:
      - text: Pass findings on as records of claim, source URL and date.
        right: true
        why: The sources were lost at the hand-over. A record keeps each one beside its claim.
      - text: Tell synthesis that every claim must have a citation.
        why: It cannot cite what it was never given, and pressing it invites invented sources.
      - text: Let synthesis ask the searchers where each claim came from.
        why: That goes around the hub, and a new invocation would not remember anyway.
      - text: Have the report subagent search for a source to fit each claim.
        why: That pays for the research twice, and finds a source that is not the one used.
