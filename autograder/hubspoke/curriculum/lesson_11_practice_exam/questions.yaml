# Model-written practice questions, not taken from the real exam. Every eight make one paper.
# Saved answers go by number and letter: reordering questions or options, or changing an id, changes the key.
format: 1
questions:
  - id: food-waste-fix
    objective: decomposition
    lesson: 04_partitioning
    scenario: >-
      A system's reports on broad topics often miss whole areas. The coordinator decomposed "food waste" into uneaten
      meals at home, meal planning, fridge storage and date labels. Each subagent returned many findings from different
      sources, and the report used all of them. It said nothing about farms, factories, shops or restaurants.
    question: Which changes would also help with the next broad topic?
    options:
      - text: Have the coordinator list the main aspects of a topic before it chooses subtopics.
        right: true
        why: The decomposition then starts from the whole topic, and not from the first part that the model thinks of.
      - text: Compare the findings with the original topic, and re-delegate what is missing.
        right: true
        why: For any topic, this finds the areas that the first decomposition missed.
      - text: Rate each subtopic by its number of sources, and re-delegate those that have too few.
        why: >-
          All four subtopics had many sources. A rating of the assigned subtopics cannot find an area that was never
          assigned.
      - text: Have each search subagent start with broad queries on its subtopic, and then narrow them.
        why: >-
          The searches already returned many findings. A better query about fridge storage still finds nothing about
          farms.
      - text: Have the coordinator compare the draft with the findings, and restore what was left out.
        why: The report used all the findings, so synthesis left nothing out.

  - id: catalogue-tools
    objective: tool-scope
    lesson: 01_hub_and_spoke
    scenario: >-
      A museum's four subagents all have the same sixteen tools, and each tool has a clear description. The subagent
      that researches an object's history has twice edited the catalogue by mistake. The subagent that writes labels
      often runs its own searches, although its prompt contains every fact that it needs.
    question: What is the most reliable fix?
    options:
      - text: Shorten the list of tools in each subagent's definition to those that its own role uses.
        right: true
        why: A subagent cannot use a tool that it does not have. It also chooses better from a short list.
      - text: Pass the relevant findings to each subagent, so that it has no reason to search.
        why: The prompt for labels already contains every fact. This also does not stop the edits to the catalogue.
      - text: Give the subagent that writes labels one read-only tool for checking single facts.
        why: >-
          That helps a subagent that lacks facts. This subagent has every fact, and both subagents would keep the tools
          that they misuse.
      - text: Rewrite the tools' descriptions, so that similar tools are easy to tell apart.
        why: The descriptions are already clear. Every subagent could still edit the catalogue.

  - id: startup-loop
    objective: refinement
    lesson: 06_refinement
    scenario: >-
      A coordinator researches a company for an investor. It refines its findings until every subtopic is well covered,
      and each new prompt says what is known and what is missing. One subtopic is the company's profit, which has never
      been published. A person stops the run after 31 rounds. Every search ran without errors, but the last 29 rounds
      added no findings.
    question: Which changes should be made?
    options:
      - text: Stop working on a gap when a whole round finds nothing new.
        right: true
        why: A round with no progress suggests that the evidence does not exist.
      - text: Set a maximum number of rounds, and report any gaps that remain.
        right: true
        why: A maximum limits the cost even when the other rules fail. The reader is told what is unknown.
      - text: Limit the retries of failed searches, with one budget for the whole run.
        why: No search failed, so a limit on retries would never apply. The loop would continue.
      - text: Put the earlier findings in each follow-up prompt, and name the gap.
        why: >-
          Each prompt already says what is known and what is missing. No prompt can find a number that was never
          published.
      - text: Stop retrying after a permanent error, and name that error in the report.
        why: >-
          Every search ran without errors. A search that finds nothing has not failed, so this rule would not end the
          loop.

  - id: parallel-glossary
    objective: isolation
    lesson: 02_isolation
    scenario: >-
      Three subagents translate different chapters of one manual in parallel. Each prompt contains the goal, the
      intended readers and one chapter. The subagents choose three different translations for the term "safety valve",
      and all three are correct. They use the same model and the same agent definition.
    question: Which change makes all three use the same translation?
    options:
      - text: Have the coordinator choose the technical terms itself, and list them in all three prompts.
        right: true
        why: If several subagents depend on a decision, make it before they start and pass it to each of them.
      - text: Invoke the subagents one after another, with the same three prompts as now.
        why: Each prompt contains only one chapter. A later subagent would still not see what an earlier subagent chose.
      - text: Give each subagent a read-only tool for checking terms in technical dictionaries.
        why: >-
          That prevents wrong translations. Here all three translations are correct, so a dictionary could confirm each
          of them.
      - text: Have the coordinator state the manual's purpose and audience in each prompt.
        why: Each prompt already contains the goal and the readers. Neither says which of three correct terms to use.

  - id: insurer-handoff
    objective: hub
    lesson: 01_hub_and_spoke
    scenario: >-
      An insurance company's coordinator passes the long output of a reading subagent to a fraud subagent. This step
      adds 900 ms to each case, because of the length. The fraud subagent uses five fields of that output, and cannot
      start without them. Every case must have both steps. Auditors require one component that approves and records
      every message before an agent receives it.
    question: What should the team do about the delay?
    options:
      - text: Have the reading subagent return a shorter record for the coordinator to pass on.
        right: true
        why: >-
          The fraud subagent uses only five fields, and the length causes the delay. The coordinator still approves and
          records every message.
      - text: Send the output straight to the fraud subagent, with a full copy to the coordinator's audit log.
        why: The copy is recorded. But the auditors require approval before an agent receives the message.
      - text: Have the coordinator invoke both subagents in parallel, and aggregate their results.
        why: That works for independent tasks. The fraud subagent cannot start without the reading subagent's output.
      - text: Have the coordinator invoke the fraud subagent only for the cases that need it.
        why: Dynamic selection removes unnecessary work. Here every case must have both steps.
    note:
      date: 2027-01-02
      text: >-
        In the Agent SDK, a subagent can send a message to another subagent with `SendMessage`. In the exam, direct
        messages are still the wrong answer.

  - id: router-length
    objective: selection
    lesson: 03_dynamic_selection
    scenario: >-
      To save money, a publisher sends queries of fewer than twelve words to one search subagent. All other queries go
      to all the subagents. "Compare European and Asian textbook markets" now gets an answer with too little detail. A
      long message that asks for the price of one book gets a six-page report. Both were new conversations, needed only
      public web pages, and asked for no special format.
    question: To handle both queries well, what should the selection of subagents depend on?
    options:
      - text: The number of different things that must be researched.
        right: true
        why: >-
          The work should match what the query needs. A short query can need much work, and a long query can need
          little.
      - text: The types of source that are needed to answer the query.
        why: Both queries need only public web pages, so this rule would treat them alike.
      - text: How much of the answer the coordinator already has in its context.
        why: Both were new conversations, so the coordinator had no part of either answer.
      - text: The form of answer that the user has asked to receive.
        why: Neither user asked for a format. The queries differ in how much research they need.

  - id: misread-table
    objective: diagnosis
    lesson: 10_diagnosis
    scenario: >-
      A report says that the waiting time at a clinic is 41 weeks. The true number is 14. The prompt of the document
      analysis subagent named the right document and the right measurement. Its tool returned a table that says 14, and
      its reply says 41. Every later message says 41.
    question: Which component introduced the error?
    options:
      - text: The document analysis subagent, when it replied.
        right: true
        why: It had a good prompt and the right data. Its reply is the first place where 41 appears.
      - text: The coordinator, when it wrote the prompt.
        why: The prompt named the right document and the right measurement.
      - text: The tool, when it returned the table.
        why: The tool returned 14, which is correct.
      - text: The coordinator, when it passed on the result.
        why: >-
          It passed on exactly what it received. A check at that point might find the error, but the error already
          existed.

  - id: cut-off
    objective: failures
    lesson: 07_failures
    scenario: >-
      An analysis subagent is asked to list the risks in each of eight contracts, and its prompt contains all eight. Its
      reply covers five contracts and stops in the middle of a sentence. The `stop_reason` is `max_tokens`. The
      coordinator tells the synthesis subagent that the other three contracts have no risks, and the report repeats
      this.
    question: Which mistake put this false statement in the report?
    options:
      - text: The coordinator did not check why the subagent's reply had ended.
        right: true
        why: >-
          The stop reason showed that the reply was incomplete. The coordinator should have asked for the rest, or
          divided the task.
      - text: The synthesis subagent stated a conclusion that its input did not contain.
        why: The statement was in its input. The coordinator wrote it.
      - text: The coordinator assumed that the subagent could see documents that were not in its prompt.
        why: The prompt contained all eight contracts.
      - text: The coordinator sent more text than the subagent's context window could contain.
        why: >-
          `max_tokens` is the limit on the output. A full context window has a different stop reason.

  - id: lease-upload
    objective: selection
    lesson: 03_dynamic_selection
    scenario: >-
      A user uploads the rental contract for her flat, which has two pages. She asks, "According to this contract, how
      many months before I move out must I tell the owner?" One sentence in the contract gives the answer. The
      coordinator cannot open files. It has subagents for web search, document analysis, synthesis and report writing.
    question: Which statements about this query are true?
    options:
      - text: The coordinator should invoke document analysis.
        right: true
        why: The answer is in one document, which the coordinator cannot open. No other subagent is needed.
      - text: A web search could make the answer less accurate.
        right: true
        why: A search would find rules from other contracts, which might be mixed with the rules of this contract.
      - text: The coordinator should answer without invoking a subagent.
        why: That is right when the answer is already in its context. This coordinator cannot open the contract.
      - text: The findings need synthesis, so that conflicts between sources are shown.
        why: There is one source and one finding, so there is nothing to combine.
      - text: The reading should be partitioned, so that no work is done twice.
        why: Partitioning divides a large task among several subagents. One subagent can read two pages.

  - id: outage-fork
    objective: forks
    lesson: 08_forks
    scenario: >-
      A coordinator and an engineer have discussed a system failure for 90,000 tokens, which are in the prompt cache.
      The coordinator now has an extra task, which depends on almost every detail of that discussion. The task needs
      many searches in logs, with long outputs. The coordinator needs only the conclusion. An earlier subagent searched
      the logs once, before the discussion began.
    question: Which agent should do the task?
    options:
      - text: A fork that is started from the coordinator.
        right: true
        why: A fork inherits the whole discussion and reads it from the cache. Its tool calls stay in its own context.
      - text: A fresh subagent that receives the goal and the key findings.
        why: That is best when a short prompt is enough. This task needs almost every detail of the discussion.
      - text: The earlier subagent, resumed with its own history.
        why: A resumed subagent has only its own history. This subagent ran before the discussion began.
      - text: The coordinator, in its own conversation.
        why: The long outputs of the searches would then fill the coordinator's own context.
    note:
      date: 2027-01-02
      text: >-
        Claude Code and the Agent SDK allow forks by default. Version 1.0 of the exam guide does not cover them. If a
        question does not mention a fork, assume that a subagent does not inherit the conversation.

  - id: council-roles
    objective: tool-scope
    lesson: 01_hub_and_spoke
    scenario: >-
      A town council's system answers questions about building permits. It has a coordinator, and subagents for web
      search, document analysis and synthesis. Every question now goes to all three subagents, although many questions
      need only one search. Answers to broad questions are delivered after one round, often with gaps. The logs show no
      failed calls, no repeated searches and no lost sources.
    question: Which of the coordinator's jobs are not being done?
    options:
      - text: Selecting the subagents that a question needs.
        right: true
        why: To select subagents, an agent must see the whole request. Only the coordinator sees it.
      - text: Deciding whether the aggregated findings are sufficient.
        right: true
        why: The coordinator compares the findings with the goal, and decides whether another round is needed.
      - text: Partitioning the scope among the subagents.
        why: Without partitioning, subagents repeat each other's work. The logs show no repeated searches.
      - text: Deciding what happens after a subagent reports an error.
        why: That is the coordinator's job, but no call failed.
      - text: Keeping each claim with its source during aggregation.
        why: That is the coordinator's job, and it is being done. No source was lost.

  - id: fixed-three
    objective: refinement
    lesson: 06_refinement
    scenario: >-
      A newspaper's coordinator runs exactly three rounds of research for every story. Most stories have all that the
      editor asked for after one round, although further searches always find more sources. A few stories still have
      gaps after three rounds, and more research could fill those gaps. Some gaps are areas that the first plan left
      out.
    question: What should be the main condition for ending the iterative refinement loop?
    options:
      - text: The findings answer the editor's request.
        right: true
        why: >-
          The purpose of the loop is to fill gaps, so it should end when coverage is sufficient. Also keep a high
          maximum number of rounds, for safety.
      - text: The run has used the budget that was set for the story.
        why: >-
          A budget is a good safety limit. As the main condition, it continues stories that were finished after one
          round.
      - text: Every subtopic in the plan is well covered.
        why: Some gaps are areas that the plan left out. The loop would end with those gaps still there.
      - text: The latest round added no new findings.
        why: >-
          That is a good second condition. Here further searches always find more, so finished stories would continue.

  - id: honest-gap
    objective: diagnosis
    lesson: 10_diagnosis
    scenario: >-
      A report on a new farm chemical marks "long-term effects" as missing, and a manager complains. The trace shows
      that the coordinator delegated this subtopic, with the research goal in the prompt. Two searches with different
      wording ran without errors and found nothing. The product has been on sale for less than a year. The report says
      that no studies were found.
    question: According to the trace, what went wrong?
    options:
      - text: Nothing. The coordinator was right to stop and report the gap.
        right: true
        why: >-
          Decomposition, delegation, re-delegation and reporting all worked. When no evidence exists, the correct result
          is to say so.
      - text: The coordinator's decomposition left out an area of the topic.
        why: The trace shows that the coordinator delegated this subtopic.
      - text: The coordinator reported the gap without trying a second, different search.
        why: There were two searches with different wording. A round that finds nothing new is a good reason to stop.
      - text: The search subagent reported a failure as an empty result.
        why: The searches ran without errors. The results really were empty.

  - id: hospital-mesh
    objective: hub
    lesson: 01_hub_and_spoke
    scenario: >-
      A hospital's research system was changed so that its search subagent passes results directly to its summary
      subagent. Since then, a patient's ID number has appeared in a summary. Also, a search timeout ended one run, and
      the log showed nothing. The summaries that are delivered are complete, and every query needs both subagents. The
      team will send all messages through the coordinator again.
    question: Which jobs of the coordinator address the problems that the hospital has had?
    options:
      - text: Choosing what goes into each subagent's prompt.
        right: true
        why: >-
          This is controlled information flow. The coordinator could have removed the ID number before it passed on the
          results.
      - text: Applying one set of rules to every failure.
        right: true
        why: >-
          The coordinator sees every failure. It can log the timeout, and then retry, use another source or report a
          gap.
      - text: Checking each result for gaps, and re-delegating them.
        why: >-
          The delivered summaries are complete. A check for gaps removes no ID number, and the run with the timeout had
          no result to check.
      - text: Invoking only the subagents that a query needs.
        why: Every query needs both subagents, so the same two would run.
      - text: Keeping each subagent's conversation separate from the others.
        why: The ID number was in the results that were passed on. Context isolation does not filter those results.

  - id: sleep-count
    objective: decomposition
    lesson: 04_partitioning
    scenario: >-
      A team requires every task decomposition to have at least six subtopics. A user asks for a full review of "what
      affects sleep". The coordinator returns coffee, tea, energy drinks, cola, chocolate and caffeine tablets. Each
      subagent receives the research goal and returns good findings. No two subagents read the same page.
    question: What is the main problem with this run?
    options:
      - text: The subtopics meet the required number, but all belong to the same area of the topic.
        right: true
        why: >-
          All six subtopics are about caffeine, with nothing on light, noise or stress. A count does not measure
          breadth.
      - text: The required number makes a simple query use more subagents than it needs.
        why: That would be true for one fact. The user asked for a full review of a broad topic.
      - text: The subtopics have different names, but lead to duplicate research.
        why: No two subagents read the same page. Merging the subtopics would add nothing on light, noise or stress.
      - text: The subtopics are passed on without the context that the subagents need.
        why: Each subagent received the research goal, and returned good findings.

  - id: housing-citations
    objective: briefs
    lesson: 02_isolation
    scenario: >-
      In a research system on housing, the search subagents return paragraphs of text, which name the right source for
      every number. The coordinator shortens the paragraphs, and the shorter text often has no sources. The synthesis
      subagent receives that text, and cites every source that it finds there. The numbers in the report are correct,
      and no two sources disagree. But half of the numbers have no source.
    question: Which change fixes the cause?
    options:
      - text: Have each finding returned as a record with fixed fields, and pass it on unchanged.
        right: true
        why: >-
          When text is shortened, claims get separated from their sources. A record keeps them together at every step.
      - text: Give the synthesis subagent an output schema that requires a source for each claim.
        why: >-
          The sources are lost before synthesis. It cannot cite sources that it did not receive, and a required field
          may make it invent them.
      - text: Have the coordinator keep both numbers, with their dates, when two sources conflict.
        why: That is the right way to aggregate a conflict. Here no two sources disagree.
      - text: State in each search prompt that a claim must come with its source and date.
        why: The search subagents already name the right source for every number. The coordinator loses it later.

  - id: stale-draft
    objective: refinement
    lesson: 06_refinement
    scenario: >-
      A coordinator finds that its draft on warehouse safety says nothing about vehicle accidents. It re-delegates that
      subtopic and receives five good findings, which it stores with the others. It evaluates coverage again, and every
      area is well covered. The delivered report is identical to the first draft.
    question: Which step is most likely missing?
    options:
      - text: Invoking the synthesis subagent again with all the findings.
        right: true
        why: The coverage table was updated from the new findings, but the text is still the first draft.
      - text: Evaluating coverage against the original topic after each round.
        why: >-
          The coordinator found the gap, and evaluated coverage again afterwards. An evaluation does not change the
          text.
      - text: Aggregating the new findings with those of the first round.
        why: The coordinator stored the five findings with the others.
      - text: Re-delegating the gap with a prompt that says what is already known.
        why: The re-delegation worked. It returned five good findings.

  - id: coral-overlap
    objective: partitioning
    lesson: 04_partitioning
    scenario: >-
      A coordinator invokes four search subagents in parallel, in its first round. Each has the prompt "Research why
      coral reefs are dying, for a government report". Together they return 40 sources, but only 13 of these are
      different. All 13 are reliable and relevant. The topic has many causes, and the report must cover all of them in
      depth.
    question: What should change?
    options:
      - text: Name a different cause in each prompt, and say which causes the subagent should leave out.
        right: true
        why: Identical prompts lead to the same searches. The scope must be partitioned before the work starts.
      - text: Invoke one search subagent, so that the effort matches the query.
        why: That is right for one fact. This topic has many causes, and each must be covered in depth.
      - text: List the earlier findings in each prompt, so that they are not found again.
        why: >-
          That is right for a follow-up. In the first round there are no earlier findings, and the four prompts would
          still be identical.
      - text: State the research goal and the criteria for a good source in each prompt.
        why: >-
          All 13 sources are already reliable and relevant. Four identical prompts would still lead to the same
          searches.

  - id: tourism-hundred
    objective: coverage
    lesson: 05_coverage
    scenario: >-
      A tourist office's coordinator calculates coverage as the percentage of its subtopics that have findings. A report
      on "the economy of tourism in the region" scores 100%. Its two subtopics are hotels and campsites. Each has eight
      findings from different sources, and the report uses them all. A reader complains that the report is incomplete.
    question: Why did the score not show the problem?
    options:
      - text: It is measured against the plan, and not against the request.
        right: true
        why: >-
          Transport, restaurants and jobs were never planned, so they cannot lower the score. Coverage must be measured
          against the original topic.
      - text: It counts a subtopic with a single source as well covered.
        why: Each subtopic has eight sources. A stricter rule on sources would still give 100%.
      - text: It counts any reply as evidence, even a reply that says nothing was found.
        why: Both subtopics have real findings with sources.
      - text: It is measured on the findings, and not on the text that was delivered.
        why: The report uses all the findings, so both would give the same score.

  - id: vineyard-above
    objective: isolation
    lesson: 02_isolation
    scenario: >-
      In ten messages, a user tells a coordinator about her farm. The soil is dry, spring is cold, and she uses no
      chemicals. The coordinator then invokes a custom search subagent with the prompt "Find suitable types of grape for
      the conditions above". The subagent's searches succeed, but its reply is general and does not fit her farm. The
      coordinator gives her that reply unchanged.
    question: Why did this happen?
    options:
      - text: The coordinator's prompt depended on earlier messages that the subagent did not receive.
        right: true
        why: >-
          A subagent does not inherit the conversation, so "above" refers to nothing. The coordinator must write the
          conditions in the prompt.
      - text: The subagent's context was so long that it missed the facts in the middle.
        why: Its prompt was one sentence. A custom subagent does not inherit the ten messages.
      - text: The coordinator lost the specific details when it summarised the result.
        why: The coordinator passed on the reply unchanged. The reply was already general.
      - text: The subagent did not report a failed search, and answered from general knowledge.
        why: Its searches succeeded. It did not know which conditions to search for.
    note:
      date: 2027-01-02
      text: >-
        A fork does inherit the whole conversation. A custom subagent does not, and the exam asks about custom
        subagents.

  - id: ferry-brief
    objective: briefs
    lesson: 02_isolation
    scenario: >-
      A coordinator is preparing a report on whether an island should change to electric ferries. In the first round, it
      learned that the harbour's electricity supply is limited to 2 MW. In the second round, its whole prompt to an
      analysis subagent is one word, "Charging". No other subagent runs in this round. This subagent's definition sets
      the format of its reply, and gives it one set of approved documents.
    question: Which additions to the prompt will improve the result most?
    options:
      - text: The goal of the research.
        right: true
        why: Without the island's decision about ferries, "charging" could be about ticket prices, phones or cars.
      - text: A finding from the first round, with its source.
        right: true
        why: The analysis depends on the limit of 2 MW. The subagent can learn it only from its prompt.
      - text: The fields that the reply must contain.
        why: The subagent's definition already sets the format of its reply.
      - text: The subtopics that the other subagents are covering.
        why: That prevents duplicate work in parallel. No other subagent runs in this round.
      - text: The types of source to use.
        why: The subagent has only one set of approved documents, so it has no sources to choose between.

  - id: second-opinion
    objective: forks
    lesson: 08_forks
    scenario: >-
      During a long conversation, a coordinator has concluded that its client should buy a certain company. It now wants
      an independent check of the company's accounts, which are three pages long. It would like to use a cheaper model
      for this check. Its conversation is in the prompt cache and contains nothing confidential. All its tools only
      read.
    question: Why is a fresh subagent a better choice than a fork here?
    options:
      - text: A fork would inherit the coordinator's conclusions.
        right: true
        why: For an independent check, the context must not contain the earlier conclusions.
      - text: A fork must run on the coordinator's model.
        right: true
        why: The coordinator wants a cheaper model. A fork copies its model, system prompt, tools and history.
      - text: A fork would receive private details that the task does not need.
        why: A fork does receive the whole history. But this conversation contains nothing confidential.
      - text: A fork would pay the full price for the long history.
        why: That happens after the cache has expired. This conversation is in the cache.
      - text: A fork would inherit tools that can change data.
        why: A fork does inherit the coordinator's tools. But all these tools only read.

  - id: migration-runtime
    objective: orchestrator
    lesson: 12_orchestrator
    scenario: >-
      A tool upgrades the libraries in a code repository. It always runs a pipeline of three agents, which scan, edit
      and test. This is wasteful for a change of one line. It also fails when a repository contains several separate
      services. Every request has the same wording, and only the scan shows how much work there is.
    question: Which new design solves both problems?
    options:
      - text: Give the goal to one agent that can delegate, and let it choose each next step.
        right: true
        why: >-
          That agent can make a small edit itself. When the scan shows several services, it can invoke one subagent for
          each.
      - text: Decompose the request by service before any agent runs, and invoke the subagents in parallel.
        why: The services are not known until the scan has run. A change of one line would also still use every stage.
      - text: Classify each request with a small model, and invoke only the agents that it needs.
        why: Every request has the same wording, so the request does not show which agents are needed.
      - text: Evaluate the test results, and re-delegate only the failed edits, up to a limit.
        why: That improves edits that fail. A change of one line would still go through all three agents.

  - id: tariff-fact
    objective: hub
    lesson: 01_hub_and_spoke
    scenario: >-
      A synthesis subagent has written half of a report on trade. It then finds that its conclusions depend on all the
      past import taxes on steel in three countries. Nobody has researched these yet. They are published, but finding
      them needs many searches. The system has a search subagent, and most of the run's budget is unused.
    question: What should happen next?
    options:
      - text: >-
          Synthesis stops with an unfinished report and a list of needs, and is invoked again after the coordinator
          delegates more research.
        right: true
        why: >-
          Synthesis says what is missing. The coordinator decides whether the work is needed, logs it and passes on the
          results.
      - text: >-
          Synthesis sends a precise request to the search subagent, and the coordinator logs both the request and the
          result.
        why: >-
          A log is not control. The coordinator could not approve these many searches, limit their cost or handle their
          failures.
      - text: Synthesis gets one read-only tool for checking single facts, and continues without an extra invocation.
        why: That is right for a date or a number. This is a whole investigation, which is the search subagent's job.
      - text: >-
          Synthesis finishes with the findings that it has, and the coordinator states the gap clearly in the report.
        why: >-
          That is right when a gap cannot be filled. These taxes are published, budget remains, and the conclusions
          depend on them.
    note:
      date: 2027-01-02
      text: >-
        In Claude Code, a subagent can invoke its own subagents, to a depth of three levels. The exam expects the
        request to go through the coordinator.

  - id: grant-log
    objective: hub
    lesson: 01_hub_and_spoke
    scenario: >-
      A charity receives applications for money. A rules subagent and a budget subagent check each application. The
      coordinator logs every prompt that it sends, and retries every transient failure that it sees. But the bill shows
      20% more model calls than the log, and some failures of the budget subagent are never retried. The rules subagent
      has a tool, `consult_budget`, which invokes the budget subagent.
    question: Which change fixes the cause?
    options:
      - text: Remove a tool from the rules subagent, and have it return its open questions with its result.
        right: true
        why: >-
          The missing calls happen when one subagent invokes another. Without `consult_budget`, the coordinator makes,
          logs and retries those calls.
      - text: Record every model call in one central trace, with the name of the agent that made it.
        why: >-
          The log would match the bill. But `consult_budget` would still bypass the coordinator, so its failures would
          still not be retried.
      - text: Have the coordinator retry transient failures, with one budget for the whole run.
        why: >-
          It already retries every transient failure that it sees. It never sees the calls that `consult_budget` makes.
      - text: Have the budget subagent return structured errors, with the type of failure and the query.
        why: >-
          Through `consult_budget`, those errors would go to the rules subagent. The coordinator would still not see the
          calls.

  - id: patent-timeout
    objective: failures
    lesson: 07_failures
    scenario: >-
      A subagent has to search three patent databases. It completes two of them, and finds several patents. The search
      of the third database ends with a timeout every time, even after the subagent has retried a few times. That
      database worked yesterday, and another service has a copy of it. Only the coordinator can approve the use of that
      service.
    question: What should the subagent do?
    options:
      - text: Stop searching, and return the patents with an error that names the failed query and another source.
        right: true
        why: >-
          With the type of failure, the query, partial results and alternatives, the coordinator can retry, use the copy
          or report the gap.
      - text: Retry with a longer wait each time, and involve the coordinator only for permanent errors.
        why: >-
          A subagent should first try to solve a problem itself. This subagent has already retried, and the timeout
          continues.
      - text: Return the patents with their sources, and mark the third search as a valid empty result.
        why: An empty result means that a search ran and found nothing. This search never finished.
      - text: Recover by using another source, and return the patents with a note that explains the change.
        why: Only the coordinator can approve the other service. The subagent should suggest it as an alternative.

  - id: sdk-no-delegation
    objective: agent-sdk
    lesson: 13_agent_sdk
    scenario: >-
      A team defines three subagents with `AgentDefinition`. Each has a prompt, the tools for its role and a description
      that says when to use it. The coordinator's tools are limited to `Read` and `Grep`. The coordinator names the
      right subagent and says that it will delegate. But then it does all the work itself.
    question: What is missing?
    options:
      - text: An entry in the coordinator's list of tools.
        right: true
        why: >-
          Delegation is a tool call. The exam calls this tool `Task`, and expects it in the coordinator's
          `allowedTools`.
      - text: An entry in each subagent's list of tools.
        why: Each subagent has the tools for its role. No subagent is ever invoked, so its tools make no difference.
      - text: A rule in the coordinator's system prompt about when to delegate.
        why: The coordinator already decides to delegate. With only `Read` and `Grep`, it has no way to do so.
      - text: A more specific description in each subagent's definition.
        why: Descriptions help the coordinator to choose, and it already names the right subagent.
    note:
      date: 2027-01-02
      text: >-
        The tool is now called `Agent`, and the name `Task` still works. It does not have to be in `allowedTools`. But
        if you set `tools` and leave it out, the coordinator cannot delegate.

  - id: script-prompt
    objective: briefs
    lesson: 02_isolation
    scenario: >-
      The system prompt of a market research coordinator lists nine fixed steps, such as "Search these three sites" and
      "Take five results from each". This works well for consumer products. For a query about industrial glue, the
      coordinator follows all nine steps and returns almost nothing useful. The three sites do not cover industry. Next
      month's queries will be about markets that nobody can predict.
    question: How should the system prompt change?
    options:
      - text: Remove the steps and describe a good result, so that the coordinator chooses its own method.
        right: true
        why: With a goal and quality criteria, the coordinator can adapt its delegation to a query that nobody expected.
      - text: Classify each query first, and apply the procedure for that type of market.
        why: >-
          That works when the types are known. Nobody can predict next month's markets, so they would have no procedure.
      - text: Add a few varied examples that show the coordinator how each step is done well.
        why: The coordinator already follows the steps. They lead to three sites that do not cover this market.
      - text: Add a check of coverage, and repeat the research for the gaps that it finds.
        why: The check would find the gaps. But the steps would search the same three sites again, with the same result.

  - id: recruiter-again
    objective: isolation
    lesson: 02_isolation
    scenario: >-
      A coordinator invokes a subagent to find candidates for a job. It receives twelve suitable names, in the format
      that the subagent's definition sets. It then starts a new invocation of that subagent, with the prompt "Find ten
      more for the same job, and do not repeat any". The subagent replies by asking what the job is.
    question: What should the second prompt have contained?
    options:
      - text: The description of the job, and the names from the first reply.
        right: true
        why: >-
          An invocation has no memory of earlier invocations. It needs both the task and the names that it must leave
          out.
      - text: The names from the first reply, and a statement of what is still missing.
        why: That is a good follow-up only if it also states the task. The subagent asked what the job is.
      - text: The description of the job, and the criteria for a suitable candidate.
        why: This new invocation does not know the twelve names, so it could not avoid repeating them.
      - text: The goal of the search, its limits and the format of the reply.
        why: >-
          The definition already sets the format. Without the twelve names, the subagent would probably find the same
          people.
    note:
      date: 2027-01-02
      text: >-
        The Agent SDK can resume a finished subagent with its history, but the coordinator must ask for that. A new
        invocation still has no history.

  - id: fork-cache
    objective: forks
    lesson: 08_forks
    scenario: >-
      A developer builds a fork in her own code, seconds after the coordinator's last request was cached. She copies the
      coordinator's model, tools and messages, which contain thinking blocks. She replaces the system prompt with "You
      are a fact checker", and adds the task as a new message. The API rejects the request. She wants the fork to run,
      and to read the history from the prompt cache.
    question: Which change achieves both?
    options:
      - text: Describe the new role in the last message, and copy the rest of the request.
        right: true
        why: >-
          Thinking blocks are valid only with the same tools, system prompt and earlier messages. The cache also needs
          these to be unchanged.
      - text: Remove the thinking blocks from the copied messages before sending the request.
        why: >-
          The request would run. But the system prompt is still different, so the history cannot be read from the cache.
      - text: Send the coordinator's tools in the same order, so that the prefix matches.
        why: She already copies the tools. The first difference is in the system prompt.
      - text: Put the cache breakpoint on the last copied message, before the new task.
        why: >-
          A breakpoint only marks what to cache. The system prompt is still different, so the API still rejects the
          thinking blocks.

  - id: salmon-conflict
    objective: coverage
    lesson: 05_coverage
    scenario: >-
      A user asks for the published counts of the salmon in a river. One subagent reports 4,100, from a government
      survey in 2021. Another reports 2,600, from a university survey in 2025. Both subagents quoted the original
      surveys correctly. Both sources are reliable, and no other survey exists.
    question: What should the coordinator do next?
    options:
      - text: Pass both numbers to synthesis as separate findings, each with its year.
        right: true
        why: >-
          The number of fish may have fallen, or the methods may differ. The reader needs both numbers, with their
          sources and dates.
      - text: Pass the later number to synthesis, with its source and its date.
        why: >-
          Nothing shows that the later survey corrects the earlier one. The user asked for all counts, and a possible
          fall would be hidden.
      - text: Pass both numbers to synthesis, and mark them as a conflict in which one source is wrong.
        why: The surveys are four years apart and both are reliable, so both numbers may be correct.
      - text: Re-delegate a check of each number against its original source, before synthesis.
        why: Both subagents quoted the original surveys correctly, so the check would return the same two numbers.

  - id: battery-sources
    objective: partitioning
    lesson: 04_partitioning
    scenario: >-
      A car maker wants a thorough answer to one narrow question, which is why one type of battery fails in cold
      weather. There is evidence in academic journals, in industry news and in the company's own test reports. Almost
      every document discusses all the suspected causes together, and gives results from several countries. Nearly all
      were published in the same year. Three subagents are available.
    question: Which way of partitioning the scope causes the least duplicate work?
    options:
      - text: Give each subagent a different type of source.
        right: true
        why: If the question cannot be divided, divide the sources. No two subagents then read the same material.
      - text: Give each subagent a different suspected cause.
        why: Almost every document discusses all the causes, so the three subagents would read the same documents.
      - text: Give each subagent a different period of publication.
        why: Nearly all the documents are from one year, so this does not divide the work.
      - text: Give each subagent a different region.
        why: Almost every document has results from several countries, so the subagents would read the same documents.

  - id: airline-knows
    objective: isolation
    lesson: 02_isolation
    scenario: >-
      An airline's coordinator has the system prompt "Give all prices in euros". A traveller has told it her dates, and
      one subagent has returned a table of ticket prices. The coordinator now invokes a custom subagent, which is
      defined with the system prompt "Quote the airline's rules exactly". Its prompt is "Find the baggage limit for
      flights to Oslo".
    question: What is in the context of the new subagent?
    options:
      - text: The destination of the flight.
        right: true
        why: Oslo is named in the prompt, which is the only thing that the coordinator passes to the subagent.
      - text: The instruction about quoting rules.
        right: true
        why: That is the subagent's own system prompt, which is part of every request that it makes.
      - text: The instruction about the currency.
        why: That rule is in the coordinator's system prompt, which a subagent does not inherit.
      - text: The prices of the tickets.
        why: The table returned to the coordinator, which did not put it in this prompt.
      - text: The dates of the journey.
        why: The dates are in the coordinator's conversation history, which a subagent does not inherit.
    note:
      date: 2027-01-02
      text: >-
        In the Agent SDK, a custom subagent also loads CLAUDE.md and the git status. A fork would inherit the
        coordinator's system prompt and history, including the table.

  - id: dropped-section
    objective: diagnosis
    lesson: 10_diagnosis
    scenario: >-
      A report on a city's water supply says nothing about leaking pipes. The trace shows that the decomposition
      included leaks, and that a search subagent returned four findings on leaks, with sources. All four are in the
      synthesis prompt, which asks for every subtopic to be covered. The synthesis reply ends normally, but does not
      mention leaks.
    question: Where is the root cause?
    options:
      - text: In the work of the synthesis subagent.
        right: true
        why: >-
          Its input was complete and its instruction was clear. This is the first call with good input and bad output.
      - text: In the coordinator's task decomposition.
        why: That is the usual cause of a missing area. But here the decomposition included leaks.
      - text: In the coordinator's aggregation of the findings.
        why: The trace shows that all four findings are in the synthesis prompt.
      - text: In the work of the search subagent.
        why: It returned what it was asked for.

  - id: recall-empty
    objective: failures
    lesson: 07_failures
    scenario: >-
      A shop's report says "No safety warnings were found for this product". In fact there were two warnings. The
      subagent's query was correct, but the safety database answered with HTTP error 503. The subagent's search tool
      catches every exception and returns an empty list. The coordinator retries or reports every failure that it is
      told about.
    question: What needs to change?
    options:
      - text: The search tool, so that the subagent receives the database's errors as well as its results.
        right: true
        why: >-
          A failed search must look different from a search with no matches. If the tool returns the same value for
          both, no later component can distinguish them.
      - text: The coordinator, so that it retries transient failures within a budget.
        why: It already retries the failures that it is told about. It received an empty list, and no failure.
      - text: The subagent's prompt, so that it names the product and the research goal.
        why: The subagent's query was correct. A better prompt would lead to the same empty list.
      - text: The report, so that it separates failed searches from searches with no matches.
        why: The report needs that information from the tool, which returns an empty list in both cases.

  - id: dental-status
    objective: coverage
    lesson: 05_coverage
    scenario: >-
      A coordinator is rating the coverage of a report on access to dentists. For rural areas, it has 300 words which
      explain that no data was found. For children, it has three findings, all from the same source. For cost, it has
      two findings from two different sources, which fully answer the question.
    question: How should it rate rural areas, children and cost, in that order?
    options:
      - text: Missing, partial, well covered.
        right: true
        why: Coverage depends on the evidence. The three areas have no source, one source and enough different sources.
      - text: Partial, well covered, well covered.
        why: >-
          That measures the amount of text. The 300 words contain no evidence, and the findings on children have only
          one source.
      - text: Missing, well covered, partial.
        why: >-
          That counts findings. The three findings on children have only one source, and the two on cost fully answer
          the question.
      - text: Missing, partial, partial.
        why: The findings on cost come from two sources and fully answer the question, so cost needs no more research.

  - id: one-file
    objective: topologies
    lesson: 14_topologies
    scenario: >-
      A developer has to rewrite one pricing module of 400 lines. Each change depends on the previous change and on the
      reasons for it. All the changes are in the same few functions, and the design is already agreed. The whole task
      fits easily in one context window.
    question: Which design is likely to work best?
    options:
      - text: A single agent, which keeps the whole task in one conversation.
        right: true
        why: The task has no independent parts. More agents would add messages and conflicts, and would save no time.
      - text: A coordinator, which gives each subagent a separate part of the work.
        why: There are no separate parts. Every change is in the same functions, and depends on the previous change.
      - text: A pipeline, in which each agent passes a tested result to the next.
        why: >-
          The order is right. But each change needs the reasons for the previous one, and a single agent keeps those in
          its context.
      - text: An agent team, whose members challenge each other's proposals.
        why: That helps when the approach is uncertain. Here the design is agreed, and the work cannot run in parallel.

  - id: port-retries
    objective: hub
    lesson: 01_hub_and_spoke
    scenario: >-
      A shipping company's system has five subagents. Each has its own code for errors, which a different team wrote.
      One day a data provider was unavailable for hours, and all five recognised the error as transient. One subagent
      retried forty times, and one stopped immediately. A third returned last week's data, marked as a success.
    question: Which design prevents this inconsistent behaviour?
    options:
      - text: Subagents return the failures that they cannot solve, and the coordinator chooses the next step.
        right: true
        why: One component sees every failure and the whole budget, so similar failures are handled in the same way.
      - text: Subagents publish each provider's status on a shared channel, so that all five act on the same facts.
        why: >-
          Those messages bypass the coordinator. All five already knew about the error, and still followed five
          different rules.
      - text: Subagents classify each error as transient or permanent, and retry only the transient errors.
        why: All five already classified this error correctly. They differed in what they did next.
      - text: Subagents keep their own code for errors, and the coordinator re-delegates the results marked as failed.
        why: >-
          The old data was marked as a success, so this check would accept it. The forty retries also happen before any
          result returns.

  - id: helpdesk-cache
    objective: selection
    lesson: 03_dynamic_selection
    scenario: >-
      A university help desk sends every question through four subagents, for search, analysis, synthesis and the
      report. Each uses the result of the previous one. About 70% of the questions are simple, such as "When does the
      library close?", but each takes 40 seconds. The search alone answers these in 5 seconds. The other questions need
      all four subagents. Users rarely repeat a question.
    question: Which change helps most?
    options:
      - text: Add a model call before the others, which decides whether the later subagents run.
        right: true
        why: >-
          This is dynamic selection. A simple question then needs only one search, and a difficult question still gets
          all four subagents.
      - text: Cache each subagent's result under its prompt, so that no work is paid for twice.
        why: A cache helps only when the same input is repeated, and users rarely repeat a question.
      - text: Have the coordinator invoke independent subagents in parallel, and aggregate their results.
        why: None of the four is independent. Each uses the result of the previous one.
      - text: Replace the pipeline with one search subagent, which is the simplest design.
        why: That suits the simple questions. The other 30% need all four subagents.

  - id: festival-slices
    objective: partitioning
    lesson: 04_partitioning
    scenario: >-
      A coordinator decomposes "the costs of a music festival" into five subtopics. They are payments to artists,
      payments to the most famous artists, stages, security, and "everything else". The user wants a full budget. Each
      prompt states the research goal, and no search has to wait for another.
    question: Which problems does this decomposition have?
    options:
      - text: Two of the subtopics will lead to almost the same sources.
        right: true
        why: Payments to the most famous artists are a part of payments to artists.
      - text: One subtopic contains several areas that no prompt names.
        right: true
        why: Insurance, licences, transport and toilets are researched only if one subagent thinks of them by chance.
      - text: One subtopic needs the result of another, so they cannot run in parallel.
        why: No search has to wait for another, so all five can run in parallel.
      - text: It uses more subagents than a query of this kind needs.
        why: A full budget is a broad topic, so five subagents are not too many.
      - text: One subtopic is outside the scope of the user's request.
        why: The user wants a full budget, and all five subtopics are costs of the festival.

  - id: wrong-mercury
    objective: diagnosis
    lesson: 10_diagnosis
    scenario: >-
      A report on the metal mercury in river fish has a section on spacecraft. The decomposition covered the whole
      topic, and one subtopic was "Mercury, recent measurements". Those three words were the whole prompt of the search
      subagent. It returned correct findings about the planet Mercury, with reliable sources. The synthesis subagent
      included them.
    question: Which change fixes the root cause?
    options:
      - text: Include the research goal in each search prompt.
        right: true
        why: The search subagent answered the prompt that it received. That prompt did not say what the report is about.
      - text: Require a source and a date for each finding.
        why: The findings already had reliable sources. They were about the wrong subject.
      - text: Check the findings against the topic, and re-delegate the gaps.
        why: >-
          That could repair the report afterwards. The first mistake was the prompt of three words, and it would happen
          again.
      - text: Have the coordinator list the topic's main areas before it delegates.
        why: The decomposition already covered the whole topic. The subagent was not told what that topic was.

  - id: city-transport
    objective: decomposition
    lesson: 04_partitioning
    scenario: >-
      A report on "how people travel in the city" covers buses, trams and the metro in detail. It says nothing about
      walking, cycling or cars. The log shows three delegated subtopics, which are buses, trams and the metro. Each
      subagent returned many findings, and the synthesis subagent used all of them.
    question: Where is the root cause of the gap?
    options:
      - text: In the coordinator's decomposition of the topic.
        right: true
        why: >-
          The coordinator reduced the topic to public transport. No subagent was asked about the other ways to travel.
      - text: In the queries that the search subagents chose.
        why: Their queries matched their subtopics. A subagent that is asked about buses should not research cycling.
      - text: In the aggregation, which lost findings before synthesis.
        why: The synthesis subagent used all the findings. No finding on walking, cycling or cars ever existed.
      - text: In the coordinator's prompts, which lacked the context for each task.
        why: Each subagent returned many findings on its subtopic. A better prompt about buses would not add cycling.

  - id: lawfirm-paste
    objective: isolation
    lesson: 02_isolation
    scenario: >-
      At a law firm, a user mentioned a deadline early in a long conversation, but a subagent did not know about it. The
      firm then began to copy the coordinator's whole history into every subagent's prompt. Costs are now three times as
      high. Also, a subagent that searches the public web received confidential details of a client's payment. Each
      client has different deadlines.
    question: What should the firm do?
    options:
      - text: Have the coordinator choose the facts for each prompt separately.
        right: true
        why: >-
          The subagents that need the deadline receive it. The subagents that do not need the payment details never see
          them.
      - text: Start each subagent as a fork, so that it reads the history from the prompt cache.
        why: >-
          The cost falls, but a fork inherits everything. The web search subagent still receives the confidential
          details.
      - text: Send each subagent only its task, and put fixed rules in its own system prompt.
        why: A deadline differs for each client, so it is not a fixed rule. The subagents would again not know about it.
      - text: Have the coordinator keep one short record of all the case's facts, and include it in every prompt.
        why: The cost falls, but the payment is one of those facts. The web search subagent would still receive it.

  - id: pharma-verify
    objective: tool-scope
    lesson: 01_hub_and_spoke
    scenario: >-
      A subagent that writes reports on medicine safety often needs to confirm a date or a dose before it can continue.
      Each time, it returns to the coordinator, which invokes a search subagent. These extra steps now take a third of
      the running time. About 90% of the checks are single facts, and the others need real research. Nobody can predict
      the checks, and the facts are not among the earlier findings.
    question: Which change is best?
    options:
      - text: >-
          Give the report subagent a limited search tool of its own for simple checks, and keep the present route for
          the rest.
        right: true
        why: >-
          One limited tool removes most of the extra steps, with no communication between subagents. The coordinator
          still controls the difficult cases.
      - text: Have the coordinator put the relevant findings, with their sources, in the report subagent's prompt.
        why: The facts are not among the earlier findings, and nobody can predict which are needed.
      - text: Let the report subagent ask the search subagent for single facts, and log each exchange centrally.
        why: >-
          Even with a log, these messages bypass the coordinator. Each single fact would also still need a second
          subagent.
      - text: Have the report subagent return all its questions together, for the coordinator to delegate in parallel.
        why: The subagent needs each answer before it can continue, so it cannot collect its questions first.

  - id: team-or-hub
    objective: teams
    lesson: 15_agent_teams
    scenario: >-
      A government agency wants a system that researches six independent subtopics and aggregates the results. Every
      instruction to an agent must be recorded in one place. The agents only read public sources, and edit no files. An
      employee will run the system in an interactive session. A colleague proposes an agent team, whose members
      (teammates) can send messages directly to each other.
    question: Which are good reasons for this agency to prefer a coordinator with subagents?
    options:
      - text: A team pays for discussion that the task does not need.
        right: true
        why: >-
          The subtopics are independent. A team is worth its higher cost only when its members must challenge or use
          each other's work.
      - text: Messages between teammates would not go through the team lead.
        right: true
        why: The agency wants one complete record. In hub-and-spoke, the coordinator has that record.
      - text: Teammates could overwrite each other's changes to a file.
        why: That is a real risk in a team. But these agents edit no files.
      - text: A team cannot run as an automatic job, with no person present.
        why: A team does need an interactive session. But the agency will run the system in one.
      - text: A coordinator can keep confidential data away from the agents that do not need it.
        why: It can, but these agents read only public sources.
    note:
      date: 2027-01-02
      text: Claude Code has agent teams, and they need an interactive session. The exam tests only hub-and-spoke.

  - id: bakery-none
    objective: selection
    lesson: 03_dynamic_selection
    scenario: >-
      A coordinator has just delivered a report on the prices of three suppliers of flour. The report is still in its
      conversation history. The user writes, "Put those three prices in order, with the cheapest first."
    question: Which subagents should the coordinator invoke?
    options:
      - text: None of the subagents.
        right: true
        why: The coordinator already has the prices. Delegation would be more work than answering directly.
      - text: Only the search subagent.
        why: That is right for one new fact. These prices are already in the coordinator's history.
      - text: Only the synthesis subagent.
        why: >-
          The coordinator would have to copy the prices into a prompt, only so that another model could sort three
          numbers.
      - text: One search subagent for each supplier.
        why: That suits a comparison that needs research. The report already contains all three prices.

  - id: two-errors
    objective: failures
    lesson: 07_failures
    scenario: >-
      In one run, the news subagent fails with the error "overloaded". The archive subagent fails with "permission
      denied", because the company has no licence for that archive. Neither subagent returns any findings, and nothing
      has been retried yet. Four other subagents succeed, and their subtopics are well covered.
    question: Which responses by the coordinator are correct?
    options:
      - text: Wait and retry the news subagent, a limited number of times.
        right: true
        why: An overload is a transient (temporary) failure, so a retry will probably succeed.
      - text: Find another source instead of the archive, or report the gap.
        right: true
        why: This failure is permanent. The coordinator must use another source or say what is missing.
      - text: Wait and retry the archive subagent, a limited number of times.
        why: That is right for a transient failure. Waiting does not give the company a licence.
      - text: Treat the failure of the news search as permanent, and report the gap.
        why: An overload is transient, and nothing has been retried yet.
      - text: Pass the partial results of the failed subagents to synthesis, marked as incomplete.
        why: Partial results are worth keeping, but neither subagent returned any findings.

  - id: museum-followup
    objective: refinement
    lesson: 06_refinement
    scenario: >-
      A first draft explains why a museum has fewer visitors than before. Its six subtopics include every area of the
      topic, and five are well covered. On school visits, the search ran without errors and returned one number, which
      the draft uses. The draft does not say why school visits fell. Only one round has run, and most of the budget is
      unused.
    question: What should the coordinator do next?
    options:
      - text: Re-delegate only school visits with a different prompt, and then run synthesis again.
        right: true
        why: >-
          The new prompt targets only the gap in school visits, and says what is already known. So the subagent can find
          something new.
      - text: Retry the search on school visits after a short wait, and run synthesis again.
        why: >-
          A retry is for a transient failure. This search ran without errors, so the same prompt will probably return
          the same number.
      - text: Broaden the decomposition, and delegate the areas that were never assigned.
        why: The subtopics already include every area. School visits were assigned, but have too few findings.
      - text: End the loop, and mark school visits as partly covered in the report.
        why: >-
          That is right at a limit, or after a round with no progress. Here no follow-up has been tried, and budget
          remains.
