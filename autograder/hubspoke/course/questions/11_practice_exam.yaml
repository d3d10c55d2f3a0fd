# Model-written practice questions, not taken from the real exam. Every eight make one paper.
# Saved answers go by number and letter: reordering questions or options, or changing an id, changes the key.
format: 1
questions:
  - id: food-waste-fix
    objective: decomposition
    lesson: 04_partitioning
    scenario: >-
      A system's reports on broad topics often miss whole areas. The coordinator decomposed "food waste" into uneaten
      meals at home, meal planning, fridge storage and date labels. The report said nothing about farms, factories,
      shops or restaurants.
    question: Which changes would also help with the next broad topic?
    options:
      - text: Have the coordinator list the main aspects of a topic before it chooses subtopics.
        right: true
        why: The decomposition then starts from the whole topic, and not from the first part that the model thinks of.
      - text: Compare the findings with the original topic, and re-delegate what is missing.
        right: true
        why: For any topic, this finds the areas that the first decomposition missed.
      - text: Require at least eight subtopics in every task decomposition.
        why: The number of subtopics does not measure breadth. All eight could be about food waste at home.
      - text: Add farms, factories, shops and restaurants to the coordinator's system prompt.
        why: That fixes this topic, but no other topic.
      - text: Check that every delegated subtopic has findings, and retry any subtopic that has none.
        why: >-
          All four subtopics had findings. A check of the assigned subtopics cannot find an area that was never
          assigned.

  - id: catalogue-tools
    objective: tool-scope
    lesson: 01_hub_and_spoke
    scenario: >-
      To keep its configuration simple, a museum gives the same sixteen tools to all four of its subagents. The subagent
      that researches an object's history has twice edited the catalogue by mistake. The subagent that writes labels
      often runs its own searches.
    question: What is the most reliable fix?
    options:
      - text: Give each subagent only the tools that its role needs.
        right: true
        why: A subagent cannot use a tool that it does not have. It also chooses better from a short list.
      - text: Tell each subagent in its prompt which tools it must never use.
        why: An instruction makes a mistake less likely. Removing the tool makes the mistake impossible.
      - text: Have the coordinator check the catalogue after each run.
        why: That finds wrong edits only after they happen. It does not stop the unnecessary searches.
      - text: Say in each tool's description which role should use it.
        why: Better descriptions help a model to choose. But every subagent could still edit the catalogue.

  - id: startup-loop
    objective: refinement
    lesson: 06_refinement
    scenario: >-
      A coordinator researches a company for an investor. It repeats its iterative refinement loop until every subtopic
      is well covered. One subtopic is the company's profit, which has never been published. A person stops the run
      after 31 rounds. The last 29 rounds added no findings.
    question: Which changes should be made?
    options:
      - text: Stop working on a gap when a whole round finds nothing new.
        right: true
        why: A round with no progress suggests that the evidence does not exist.
      - text: Set a maximum number of rounds, and report any gaps that remain.
        right: true
        why: A maximum limits the cost even when the other rules fail. The reader is told what is unknown.
      - text: Remove subtopics with no findings before coverage is calculated.
        why: The loop would end. But the report would say that it is complete, and that would be false.
      - text: Re-delegate the subtopic with a differently worded prompt in each round.
        why: >-
          A second wording can help. But no wording finds something that was never published, so the loop still does not
          end.
      - text: Accept partial coverage of a subtopic as sufficient.
        why: >-
          The subtopic is missing, not partial, so the loop still does not end. Gaps that could be filled would also be
          accepted.

  - id: parallel-glossary
    objective: isolation
    lesson: 02_isolation
    scenario: >-
      Three subagents translate different chapters of one manual in parallel. The first subagent chooses one translation
      for the term "safety valve". The other two choose different translations. All three use the same model and the
      same agent definition.
    question: Which change makes all three use the same translation?
    options:
      - text: Decide on a list of terms first, and include it in all three prompts.
        right: true
        why: If several subagents depend on a decision, make it before they start and pass it to each of them.
      - text: Invoke the three subagents one after another, in the order of the chapters.
        why: The order makes no difference unless the coordinator passes the first subagent's choices to the next.
      - text: Set the temperature to zero for all three subagents.
        why: >-
          They receive different chapters, so they could still choose differently. Also, current Claude models do not
          accept this setting.
      - text: Tell each subagent always to use the terms that the others chose.
        why: Because of context isolation, no subagent can see what the others chose.

  - id: insurer-handoff
    objective: hub
    lesson: 01_hub_and_spoke
    scenario: >-
      An insurance company's system has a coordinator, a subagent that reads documents and a subagent that detects
      fraud. The coordinator passes the reading subagent's long output to the fraud subagent. This step adds 900 ms to
      each case. Auditors require one component that approves and records every message before an agent receives it.
    question: What should the team do about the delay?
    options:
      - text: Keep the same route, but pass on only the parts that the fraud subagent uses.
        right: true
        why: >-
          A shorter result is faster to produce and to pass on. The coordinator still approves and records every
          message.
      - text: Let the reading subagent invoke the fraud subagent, and send the coordinator a copy afterwards.
        why: The copy is recorded. But the coordinator can no longer approve the message first, or handle a failure.
      - text: Have the reading subagent write to a queue, which the fraud subagent checks for new cases.
        why: >-
          A queue between two subagents is direct communication. The coordinator cannot record it, filter it or handle
          its errors.
      - text: Give the fraud subagent the reading tools, so that it can open each document itself.
        why: Each document is then read twice, and the fraud subagent gets access that its role does not need.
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
      long message that asks for the price of one book gets a six-page report.
    question: What should the selection of subagents depend on?
    options:
      - text: The number of different things that must be researched.
        right: true
        why: >-
          The work should match what the query needs. A short query can need much work, and a long query can need
          little.
      - text: A word limit that is calculated from last month's queries.
        why: No word limit can separate short, broad queries from long, narrow queries.
      - text: Whether the first search subagent decides to invoke the others.
        why: >-
          A subagent would then do the selection. It sees less than the coordinator, and it should not invoke other
          subagents.
      - text: Whether the query contains a word such as "compare" or "analyse".
        why: >-
          That fixes the first example only. A broad query may not contain such a word, and a simple query may contain
          one.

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
      An analysis subagent is asked to list the risks in eight contracts. Its reply covers five contracts and stops in
      the middle of a sentence. The `stop_reason` is `max_tokens`. The final report says that three contracts have no
      risks.
    question: Which mistake put this false statement in the report?
    options:
      - text: The coordinator treated an incomplete reply as a complete reply.
        right: true
        why: >-
          The stop reason showed that the reply was incomplete. The coordinator should have asked for the rest, or
          divided the task.
      - text: The subagent decided that three of the contracts had no risks.
        why: Its reply stopped before it reached those three contracts.
      - text: The prompt did not ask for a separate answer for each contract.
        why: That might have made the gap easier to see. But the reply would have stopped at the same limit.
      - text: The contracts were too long for the subagent's context window.
        why: >-
          `max_tokens` is the limit on the output. A full context window has a different stop reason.

  - id: lease-upload
    objective: selection
    lesson: 03_dynamic_selection
    scenario: >-
      A user uploads the rental contract for her flat. She asks, "How many months before I move out must I tell the
      owner?" The coordinator has subagents for web search, document analysis, synthesis and report writing.
    question: Which statements about this query are true?
    options:
      - text: Document analysis is the only subagent that this query needs.
        right: true
        why: The answer is in one document. There is nothing to combine or to format.
      - text: Invoking the other subagents could make the answer worse.
        right: true
        why: >-
          A search would find rules from other contracts. The synthesis subagent might mix them with the rules of this
          contract.
      - text: A web search for typical contracts is needed to confirm the answer.
        why: The question is about what this contract says. Other contracts cannot confirm that.
      - text: Synthesis must run before any answer goes to the user.
        why: There is only one finding, so there is nothing to combine.
      - text: Invoking all four subagents in parallel would remove the waste.
        why: All four would still use tokens. Also, the later subagents need the output of the earlier ones.

  - id: outage-fork
    objective: forks
    lesson: 08_forks
    scenario: >-
      A coordinator and an engineer have discussed a system failure for 90,000 tokens. The coordinator now has an extra
      task, which depends on almost all of that discussion. The task needs many searches in logs, with long outputs. The
      coordinator needs only the conclusion.
    question: Which agent should do the task?
    options:
      - text: A fork that is started from the coordinator.
        right: true
        why: A fork inherits the whole discussion and reads it from the cache. Its tool calls stay in its own context.
      - text: A fresh subagent that receives the task and a summary.
        why: The task needs almost the whole discussion, and a summary would lose much of it.
      - text: A fresh subagent with the whole discussion in its prompt.
        why: >-
          It would have the context. But its request starts differently, so it cannot use the cache. You pay the full
          price for 90,000 tokens.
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
      A town council is designing a system that answers questions about building permits. The system has a coordinator,
      and subagents for web search, document analysis and synthesis.
    question: Which jobs belong to the coordinator?
    options:
      - text: Selecting the subagents that a question needs.
        right: true
        why: To select subagents, an agent must see the whole request. Only the coordinator sees it.
      - text: Deciding whether the aggregated findings are sufficient.
        right: true
        why: The coordinator compares the findings with the goal, and decides whether another round is needed.
      - text: Reading each permit document to extract its conditions.
        why: That is the job of document analysis. Whole documents would fill the coordinator's context.
      - text: Rewriting a search query that returned too many pages.
        why: A subagent handles the details of its own task.
      - text: Keeping a memory that the subagents read while they work.
        why: There is no shared memory. The coordinator puts the necessary information in each prompt.

  - id: fixed-three
    objective: refinement
    lesson: 06_refinement
    scenario: >-
      A newspaper's coordinator runs exactly three rounds of research for every story. The logs show that most stories
      are fully covered after one round. A few stories still have gaps after three rounds, and more research could fill
      those gaps.
    question: What should be the main condition for ending the iterative refinement loop?
    options:
      - text: The findings cover the original request sufficiently.
        right: true
        why: >-
          The purpose of the loop is to fill gaps, so it should end when they are filled. Also keep a high maximum
          number of rounds, for safety.
      - text: Five rounds have run, which is enough for the hardest stories.
        why: Most stories would then have four unnecessary rounds.
      - text: Every subagent has returned without an error.
        why: A subagent can complete its task while the story still has gaps.
      - text: The latest round found no new source.
        why: >-
          That is a good second condition. As the main condition, it adds a round to every finished story, and continues
          for as long as new sources appear.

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
      - text: Nothing, because the gap is real and the report states it.
        right: true
        why: >-
          Decomposition, delegation, re-delegation and reporting all worked. When no evidence exists, the correct result
          is to say so.
      - text: The coordinator decomposed the topic too narrowly.
        why: The subtopic was in the decomposition.
      - text: The coordinator stopped before its maximum number of rounds.
        why: The maximum is a limit, not a target. A round that finds nothing new is a good reason to stop.
      - text: The search subagent reported a failure as an empty result.
        why: The searches ran without errors. The results really were empty.

  - id: hospital-mesh
    objective: hub
    lesson: 01_hub_and_spoke
    scenario: >-
      A hospital's research system was changed so that its search subagent passes results directly to its summary
      subagent. Since then, a patient's ID number has appeared in a summary. Also, a search timeout ended one run, and
      the log showed nothing.
    question: What would be possible if all messages went through the coordinator again?
    options:
      - text: Decide what information the summary subagent receives.
        right: true
        why: >-
          This is controlled information flow. The coordinator could have removed the ID number before it passed on the
          results.
      - text: Handle the failure of any subagent with the same rules.
        right: true
        why: >-
          The coordinator sees every failure. It can log the timeout, and then retry, use another source or report a
          gap.
      - text: Let the summary subagent read the search subagent's history.
        why: Context isolation still applies. The summary subagent receives only what is in its prompt.
      - text: Reduce the number of messages in each run.
        why: Going through the coordinator adds a message. Hub-and-spoke gives you control, not fewer messages.
      - text: Rely on context isolation to remove ID numbers from the results.
        why: >-
          Context isolation does not change what the coordinator passes on. Someone must still write a filter for ID
          numbers.

  - id: sleep-count
    objective: decomposition
    lesson: 04_partitioning
    scenario: >-
      A team requires every task decomposition to have at least six subtopics. For "what affects sleep", the coordinator
      returns coffee, tea, energy drinks, cola, the time of day for caffeine, and the amount of caffeine. The check on
      the number of subtopics passes.
    question: What does this show?
    options:
      - text: A decomposition can have enough subtopics and still cover only one small part of the topic.
        right: true
        why: >-
          All six subtopics are about caffeine. You must ask for breadth and check it against the topic. A count does
          not measure breadth.
      - text: The minimum is too low, and a minimum of twelve subtopics would add the other areas.
        why: The coordinator might return twelve subtopics about caffeine.
      - text: The subtopics overlap, and merging the similar subtopics would fix the decomposition.
        why: >-
          Merging avoids duplicate work. But the result is still only about caffeine, with nothing on light, noise or
          stress.
      - text: The search subagents should choose the subtopics, because they see the sources.
        why: Each subagent sees only its own subtopic. Only the coordinator can see which areas have no subagent.

  - id: housing-citations
    objective: briefs
    lesson: 02_isolation
    scenario: >-
      In a research system on housing, the search subagents return their results as paragraphs of text. The coordinator
      shortens the paragraphs and passes them to the synthesis subagent. The numbers in the final report are correct.
      But half of them have no source, and some have the wrong source.
    question: Which change fixes the cause?
    options:
      - text: Have each finding returned as a record that includes its source, and pass that record on unchanged.
        right: true
        why: >-
          When text is shortened, claims get separated from their sources. A record keeps them together at every step.
      - text: Tell the synthesis subagent that it must always cite a source, and a date, for each number.
        why: It cannot cite sources that it did not receive. If you insist, it may invent them.
      - text: Have the coordinator add a list of all the visited pages to the end of the finished report.
        why: A list does not show which page supports which number.
      - text: Add a subagent that reads the finished report and searches for a page to match each number.
        why: You pay for the research twice. The new page may not be the page that the number came from.

  - id: stale-draft
    objective: refinement
    lesson: 06_refinement
    scenario: >-
      A coordinator finds that its draft on warehouse safety says nothing about vehicle accidents. It re-delegates that
      subtopic and receives five good findings. Its coverage table now says "well covered". But the delivered report
      still says nothing about vehicle accidents.
    question: Which step is most likely missing?
    options:
      - text: Invoking the synthesis subagent again with all the findings.
        right: true
        why: The coverage table was updated from the new findings, but the text is still the first draft.
      - text: Delegating one more search, to confirm the five new findings.
        why: The evidence already exists. The problem is that it was never added to the text.
      - text: Having the search subagent send its findings to the synthesis subagent.
        why: >-
          Results must return to the coordinator. Also, the earlier invocation of the synthesis subagent has already
          ended.
      - text: Including vehicle accidents in the first decomposition.
        why: That might have avoided this gap. But the findings of any later round would still not reach the report.

  - id: coral-overlap
    objective: partitioning
    lesson: 04_partitioning
    scenario: >-
      A coordinator invokes four search subagents in parallel. Each has the prompt "Research why coral reefs are dying".
      Together they return 40 sources, but only 13 of these are different.
    question: What should change?
    options:
      - text: Assign a different cause to each subagent, and say in its prompt what the others cover.
        right: true
        why: Identical prompts lead to the same searches. The scope must be partitioned before the work starts.
      - text: Have the coordinator remove the duplicate sources during aggregation, before synthesis starts.
        why: The report has no duplicates. But you still paid for four similar searches, and the coverage is no broader.
      - text: Let the subagents write the pages that they are reading to a list that all four can see.
        why: >-
          That is shared memory, which the coordinator does not control. Two subagents can also choose the same page at
          the same moment.
      - text: Add the sentence "Avoid what the other subagents are covering" to each prompt.
        why: Because of context isolation, no subagent knows what the others are covering.

  - id: tourism-hundred
    objective: coverage
    lesson: 05_coverage
    scenario: >-
      A tourist office's coordinator calculates coverage as the percentage of its planned subtopics that have findings.
      A report on "the economy of tourism in the region" scores 100%. A reader notices that the report covers only
      hotels and campsites.
    question: What is wrong with the score?
    options:
      - text: It is measured against the plan, so areas outside the plan cannot lower it.
        right: true
        why: >-
          Coverage must be measured against the original topic. Measured against the plan, every finished plan scores
          100%.
      - text: It asks for too little evidence, and should require three sources for each subtopic.
        why: >-
          That measures depth. Hotels and campsites could each have three sources, and the same areas would be missing.
      - text: It gives all subtopics the same weight, although some are much more important.
        why: Every planned subtopic has findings, so the score would be 100% with any weights.
      - text: It is calculated too early, before the report subagent has written the report.
        why: Writing the report adds no new areas, so the score would be the same.

  - id: vineyard-above
    objective: isolation
    lesson: 02_isolation
    scenario: >-
      In ten messages, a user tells a coordinator about her farm. The soil is dry, spring is cold, and she uses no
      chemicals. The coordinator then invokes a custom search subagent with the prompt "Find suitable types of grape for
      the conditions above". The results are general, and do not fit her farm.
    question: Why did this happen?
    options:
      - text: The subagent received that one sentence, but none of the ten earlier messages.
        right: true
        why: >-
          A subagent does not inherit the conversation, so "above" refers to nothing. The coordinator must write the
          conditions in the prompt.
      - text: The subagent inherited the ten messages, but gave priority to the newest message.
        why: The subagent did not receive them at all. Conversation history is not inherited.
      - text: The subagent's own system prompt had priority over the user's conditions.
        why: There was no conflict between the two, because the subagent never received the conditions.
      - text: The coordinator's history was summarised for the subagent, and lost details.
        why: Nothing summarises the history automatically. The coordinator passes only the prompt.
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
      analysis subagent is one word, "Charging".
    question: Which additions to the prompt will improve the result most?
    options:
      - text: The decision about ferries that the island has to make.
        right: true
        why: Without the research goal, "charging" could be about ticket prices, phones or cars.
      - text: The limit of 2 MW, together with its source.
        right: true
        why: The analysis depends on this finding. The subagent can learn it only from its prompt.
      - text: All the conversations from the first round.
        why: Only one finding matters here. The rest costs tokens and distracts the subagent.
      - text: An instruction to use the findings of the first round.
        why: The subagent has never seen the earlier findings.
      - text: An instruction to be careful and to think step by step.
        why: More effort does not help, because the subagent does not know what the question is.

  - id: second-opinion
    objective: forks
    lesson: 08_forks
    scenario: >-
      During a long conversation, a coordinator has concluded that its client should buy a certain company. It now wants
      an independent check of the company's accounts, which are three pages long. It would like to use a cheaper model
      for this check.
    question: Why is a fresh subagent a better choice than a fork?
    options:
      - text: A fork would inherit the reasoning that it should test.
        right: true
        why: For an independent check, the context must not contain the earlier conclusions.
      - text: A fork must run on the same model as the coordinator.
        right: true
        why: A fork copies the coordinator's model, system prompt, tools and history.
      - text: A fork's tool calls would be added to the coordinator's history.
        why: The tool calls stay in the fork's own context. Only its result returns to the coordinator.
      - text: A fork cannot read from the coordinator's prompt cache.
        why: It can, because its request starts with the same content. That is the main way in which a fork saves money.
      - text: A fork inherits none of the coordinator's tools.
        why: A fork has the same tools as the coordinator.

  - id: migration-runtime
    objective: orchestrator
    lesson: 12_orchestrator
    scenario: >-
      A tool upgrades the libraries in a code repository. It always runs a pipeline of three agents, which scan, edit
      and test. This is wasteful for a change of one line. It also fails when the scan shows that a repository contains
      several separate services.
    question: Which new design solves both problems?
    options:
      - text: Give the goal to one agent with a tool for delegation, and let it decide after each result.
        right: true
        why: >-
          That agent can make a small edit itself. When it learns that there are several services, it can invoke one
          subagent for each.
      - text: Extend the pipeline with scan, edit and test stages for each of up to five services.
        why: The design is still fixed before anything is known about the repository. Small changes become even slower.
      - text: Add a first step that reads the request and selects either a short or a long pipeline.
        why: >-
          That helps with small changes. But the separate services are found only by the scan, after the pipeline has
          been selected.
      - text: Let each agent in the pipeline send its work back to the previous agent if necessary.
        why: That adds loops between the agents. There is still no agent that can skip a stage or divide the work.

  - id: tariff-fact
    objective: hub
    lesson: 01_hub_and_spoke
    scenario: >-
      A synthesis subagent has written half of a report on trade. It then finds that it needs all the past import taxes
      on steel in three countries. That needs several searches. The system has a search subagent.
    question: What should happen next?
    options:
      - text: Synthesis says what is missing. The coordinator delegates the searches, and then invokes synthesis again.
        right: true
        why: >-
          The request returns to the coordinator. The coordinator decides whether the work is needed, logs it and passes
          on the results.
      - text: >-
          Synthesis invokes the search subagent itself and waits for it, because synthesis knows best what is needed.
        why: >-
          Synthesis should describe what it needs. If it invokes another subagent, the coordinator cannot see that work
          or limit its cost.
      - text: >-
          The coordinator gives all the search tools to synthesis, so that it can finish the report in one invocation.
        why: >-
          One limited tool can be right for checking single facts. A whole investigation is the search subagent's job,
          and would fill the synthesis context.
      - text: >-
          Synthesis finishes without those taxes. The coordinator delegates the searches, and adds the results at the
          end.
        why: The coordinator keeps control. But the conclusions were written without the facts that they depend on.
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
      coordinator logs every prompt and result. But the bill shows 20% more model calls than the log, and some failures
      of the budget subagent are never retried. The rules subagent has a tool, `consult_budget`, which invokes the
      budget subagent.
    question: Which change fixes the cause?
    options:
      - text: Remove the tool, and have the rules subagent return its budget questions to the coordinator.
        right: true
        why: >-
          The calls that are missing from the log happen when one subagent invokes another. After this change, the
          coordinator makes and logs those calls.
      - text: Add logging inside the tool, so that its calls are also written to the coordinator's log.
        why: The log would match the bill. But the coordinator still could not handle the errors or choose the context.
      - text: Tell the rules subagent in its system prompt never to use the tool unless it is very unsure.
        why: The subagent can still bypass the coordinator. It is now harder to predict when it will.
      - text: Have the budget subagent send the coordinator a copy of every answer that it gives through the tool.
        why: >-
          The coordinator learns about each call afterwards. It still does not control the call, its context or its
          error handling.

  - id: patent-timeout
    objective: failures
    lesson: 07_failures
    scenario: >-
      A subagent has to search three patent databases. It completes two of them. The search of the third database ends
      with a timeout every time, even after the subagent has retried a few times.
    question: What should the subagent return?
    options:
      - text: The type of failure, the failed query, partial results and possible alternatives.
        right: true
        why: With this information the coordinator can retry, use another source, or continue and report the gap.
      - text: The results from the two databases, marked as a success, so that the coordinator can continue.
        why: >-
          The coordinator would believe that the search was complete. In a patent search, that mistake can be expensive.
      - text: A standard status message, "search unavailable", which the coordinator can easily recognise.
        why: The results from two databases are lost, and the coordinator has no information for its decision.
      - text: An exception that ends the run, so that nobody relies on an incomplete patent search.
        why: >-
          One slow database would destroy all the other work. A partial report is acceptable if it says what is missing.

  - id: sdk-no-delegation
    objective: agent-sdk
    lesson: 13_agent_sdk
    scenario: >-
      A team defines three subagents with `AgentDefinition`. Each has a clear description, a prompt and tools. The
      coordinator's tools are limited to `Read` and `Grep`. The coordinator says that it will delegate, but then it does
      all the work itself.
    question: What is missing?
    options:
      - text: The tool that invokes subagents, in the coordinator's list of tools.
        right: true
        why: >-
          Delegation is a tool call. The exam calls this tool `Task`, and expects it in the coordinator's
          `allowedTools`.
      - text: The tool that invokes subagents, in each subagent's list of tools.
        why: That would let the subagents delegate. The coordinator still could not.
      - text: A setting that lets the subagents inherit the coordinator's history.
        why: A subagent does not need the history in order to start. It needs only a prompt.
      - text: A sentence in each subagent's prompt that says when it should start.
        why: A subagent runs only when it is invoked. It cannot start by itself.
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
      coordinator follows all nine steps and returns almost nothing useful.
    question: How should the system prompt change?
    options:
      - text: Replace the steps with the goal and the criteria for a good result.
        right: true
        why: With a goal and quality criteria, the coordinator can adapt its delegation to a query that nobody expected.
      - text: Add a second list of steps, which is written for industrial products.
        why: That fixes one case. The next unusual market will fail in the same way.
      - text: Add examples that show how to do each of the nine steps well.
        why: The coordinator already follows the steps. They are the wrong steps for this market.
      - text: Add a tenth step, which repeats the nine steps if too little was found.
        why: The same three sites would be searched again, with the same result.

  - id: recruiter-again
    objective: isolation
    lesson: 02_isolation
    scenario: >-
      A coordinator invokes a subagent to find candidates for a job, and receives twelve names. It invokes the same
      subagent again with the prompt "Find ten more for the same job, and do not repeat any". The subagent replies by
      asking what the job is.
    question: What should the second prompt have contained?
    options:
      - text: The description of the job, and the twelve names that it must leave out.
        right: true
        why: An invocation has no memory of earlier invocations. It needs both the task and the earlier results.
      - text: The twelve names, because it knows the job from the first invocation.
        why: It remembers nothing from the first invocation, so it does not know the job.
      - text: The description of the job, because it remembers the names that it returned.
        why: It does not remember the names, so it would probably find the same twelve people.
      - text: An instruction to read the conversation from its previous invocation.
        why: It has no access to that conversation.
    note:
      date: 2027-01-02
      text: >-
        The Agent SDK can resume a finished subagent with its history, but the coordinator must ask for that. A new
        invocation still has no history.

  - id: fork-cache
    objective: forks
    lesson: 08_forks
    scenario: >-
      A developer builds a fork in her own code. She copies the coordinator's model, tools and messages, which contain
      thinking blocks. She replaces the system prompt with "You are a fact checker", and adds the task as a new message.
      The API rejects the request. She wants the fork to run, and to read the history from the prompt cache.
    question: Which change achieves both?
    options:
      - text: Use the coordinator's system prompt, and describe the new role in the added message.
        right: true
        why: >-
          Thinking blocks are valid only with the same tools, system prompt and earlier messages. The cache also needs
          these to be unchanged.
      - text: Keep the new system prompt, and add a cache breakpoint to each of the copied messages.
        why: >-
          A breakpoint only marks what to cache. The system prompt is still different, so the API still rejects the
          thinking blocks.
      - text: Keep the new system prompt, and remove the tools that a fact checker does not need.
        why: That is a second change. Thinking blocks and the cache both depend on the tools too.
      - text: Have the coordinator cache its history for one hour instead of for five minutes.
        why: An expired cache entry does not cause an error. The changed system prompt caused it.

  - id: salmon-conflict
    objective: coverage
    lesson: 05_coverage
    scenario: >-
      Two subagents report the number of salmon in a river. One reports 4,100, from a government survey in 2021. The
      other reports 2,600, from a university survey in 2025. Both sources are reliable.
    question: What should the coordinator pass to the synthesis subagent?
    options:
      - text: Both numbers, each with its source and its date.
        right: true
        why: >-
          The number of fish may have fallen, or the methods may differ. The reader needs both numbers to consider this.
      - text: The number from 2025 and its source, because it is newer.
        why: >-
          Without the older number, the reader cannot see a possible fall. That fall may be the most important finding.
      - text: A range of 2,600 to 4,100, with both sources.
        why: Without the dates, a possible fall over four years looks like uncertainty about one number.
      - text: The number that a third search agrees with.
        why: The numbers are from different years, so both may be correct. Choosing one would remove good evidence.

  - id: battery-sources
    objective: partitioning
    lesson: 04_partitioning
    scenario: >-
      A car maker wants a thorough answer to one narrow question, which is why one type of battery fails in cold
      weather. There is evidence in academic journals, in industry news and in the company's own test reports. Three
      subagents are available.
    question: Which way of partitioning the scope causes the least duplicate work?
    options:
      - text: One subagent reads the journals, one the industry news and one the test reports.
        right: true
        why: If the question cannot be divided, divide the sources. No two subagents then read the same material.
      - text: One subagent researches the causes, one the mechanisms, and one the related factors.
        why: These are three names for almost the same thing, so all three subagents would find the same papers.
      - text: All three research everything, and the coordinator keeps what two of them agree on.
        why: That costs three times as much. It also removes every finding that only one subagent found.
      - text: All three read every type of source, but each uses differently worded queries.
        why: Different words for one narrow question find almost the same documents.

  - id: airline-knows
    objective: isolation
    lesson: 02_isolation
    scenario: >-
      An airline's coordinator has the system prompt "Give all prices in euros". It has already received a table of
      ticket prices from one subagent. It now invokes a custom subagent, which is defined with its own system prompt.
      The coordinator writes a prompt of two lines for it.
    question: What is in the context of the new subagent?
    options:
      - text: The two lines that the coordinator wrote for it.
        right: true
        why: This prompt is the only thing that the coordinator passes to the subagent.
      - text: The system prompt from its own definition.
        right: true
        why: That system prompt is part of every request that the subagent makes.
      - text: The rule that all prices must be in euros.
        why: That rule is in the coordinator's system prompt, which a subagent does not inherit.
      - text: The table of prices from the other subagent.
        why: Results return to the coordinator. Another subagent receives them only if the coordinator passes them on.
      - text: The first message that the traveller sent.
        why: That message is in the coordinator's conversation history, which a subagent does not inherit.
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
      A shop's report says "No safety warnings were found for this product". In fact there were two warnings. The safety
      database had answered with HTTP error 503. The subagent's search tool catches every exception and returns an empty
      list.
    question: What needs to change?
    options:
      - text: The tool, so that a failed search looks different from a search with no matches.
        right: true
        why: >-
          The two cases need different responses. If the tool returns the same value for both, no later component can
          distinguish them.
      - text: The coordinator, so that it always re-delegates after an empty result.
        why: >-
          Correct empty results would be retried for no reason. A longer failure would still be reported as "no
          warnings".
      - text: The task decomposition, so that two subagents search for safety warnings.
        why: Both subagents would use the same tool and receive the same empty list.
      - text: The report subagent, so that it uses more careful words when nothing was found.
        why: The reader still could not distinguish "we searched and found nothing" from "the search failed".

  - id: dental-status
    objective: coverage
    lesson: 05_coverage
    scenario: >-
      A coordinator is rating the coverage of a report on access to dentists. For rural areas, it has 300 words which
      explain that no data was found. For children, it has one finding with a source. For cost, it has six findings with
      sources, which fully answer the question.
    question: How should it rate rural areas, children and cost, in that order?
    options:
      - text: Missing, partial, well covered.
        right: true
        why: Coverage depends on the evidence. The three areas have no evidence, a little evidence and enough evidence.
      - text: Partial, partial, well covered.
        why: A long text which says that nothing was found is not evidence.
      - text: Missing, well covered, well covered.
        why: One finding is not enough. With this rating, the coordinator would not re-delegate the subtopic.
      - text: Missing, missing, well covered.
        why: That ignores a real finding. The coordinator should keep it, and include it in the next prompt.

  - id: one-file
    objective: topologies
    lesson: 14_topologies
    scenario: >-
      A developer has to rewrite one pricing module of 400 lines. Each change depends on the previous change, and all
      the changes are in the same few functions. The whole task fits easily in one context window.
    question: Which design is likely to work best?
    options:
      - text: A single agent, which makes the changes in order and tests each of them.
        right: true
        why: The task has no independent parts. More agents would add messages and conflicts, and would save no time.
      - text: A coordinator, which invokes one subagent for each change, in parallel.
        why: Each subagent would edit the same functions, without the earlier change that it depends on.
      - text: A pipeline, which uses a new agent for each of the changes.
        why: The order is right. But each new agent loses context that a single agent would keep.
      - text: An agent team, whose members send messages to agree on edits.
        why: They would use tokens to discuss work that cannot be done in parallel.

  - id: port-retries
    objective: hub
    lesson: 01_hub_and_spoke
    scenario: >-
      A shipping company's system has five subagents. Each has its own retry code, which a different team wrote. One day
      a data provider was unavailable. One subagent retried forty times, and one stopped immediately. A third returned
      last week's data and did not say so.
    question: Which design prevents this inconsistent behaviour?
    options:
      - text: Subagents report failures that they cannot solve, and the coordinator always decides what happens next.
        right: true
        why: One component sees every failure and the whole budget, so similar failures are handled in the same way.
      - text: Subagents tell each other when a provider is unavailable, so that all five wait at the same time.
        why: Those messages bypass the coordinator. There are still five different rules for what to do next.
      - text: The coordinator gives every subagent the same retry limit, and the same waiting time between retries.
        why: >-
          The number of retries would be the same. But each subagent still decides what to do next, and could still
          return old data.
      - text: A sixth subagent monitors the other five subagents, and restarts any subagent that has stopped.
        why: >-
          It would be a second coordinator with less context. It would not notice the subagent that returned old data.

  - id: helpdesk-cache
    objective: selection
    lesson: 03_dynamic_selection
    scenario: >-
      A university help desk sends every question through four subagents, for search, analysis, synthesis and the
      report. About 70% of the questions are simple, such as "When does the library close?", but each takes 40 seconds.
      Users almost never ask a question in exactly the same words.
    question: Which change helps most?
    options:
      - text: For each question, invoke only the subagents that the question needs.
        right: true
        why: A simple question then needs only one search. The unnecessary subagents do not run.
      - text: Keep all four subagents, and have the coordinator cache the results of the last three.
        why: Every subagent is still invoked. A cache helps only when the same input is repeated.
      - text: For each question, invoke all four subagents at the same time.
        why: Each subagent needs the result of the previous one, and you still pay for all four.
      - text: Run the last three subagents on a smaller and faster model.
        why: The unnecessary work becomes cheaper, but it still runs. The answers to difficult questions become worse.

  - id: festival-slices
    objective: partitioning
    lesson: 04_partitioning
    scenario: >-
      A coordinator decomposes "the costs of a music festival" into five subtopics. They are payments to artists,
      payments to the most famous artists, stages, security, and "everything else".
    question: Which problems does this decomposition have?
    options:
      - text: Two of the subtopics will lead to almost the same sources.
        right: true
        why: Payments to the most famous artists are a part of payments to artists.
      - text: One subtopic contains several areas that no prompt names.
        right: true
        why: Insurance, licences, transport and toilets are researched only if one subagent thinks of them by chance.
      - text: The five subtopics cannot be researched in parallel.
        why: No subtopic needs the result of another, so they can run in parallel.
      - text: It partitions by subtopic, but it must partition by source type.
        why: Both ways of partitioning are correct, if the parts do not overlap.
      - text: Stages and security are each too broad for one subagent.
        why: >-
          Each is one clear type of cost, which one subagent can research. The problems are in the other three
          subtopics.

  - id: wrong-mercury
    objective: diagnosis
    lesson: 10_diagnosis
    scenario: >-
      A report on the metal mercury in river fish has a section on spacecraft. One subtopic was "Mercury, recent
      measurements". Those three words were the whole prompt of the search subagent. It returned correct findings about
      the planet Mercury, and the synthesis subagent included them.
    question: Which change fixes the root cause?
    options:
      - text: Include the research goal in every subagent's prompt.
        right: true
        why: The search subagent answered the prompt that it received. That prompt did not say what the report is about.
      - text: Run the search subagent on a more capable model.
        why: No model can know from those three words whether the metal or the planet is meant.
      - text: Have the synthesis subagent remove findings on other topics.
        why: The section on spacecraft would disappear, but the measurements in fish would still be missing.
      - text: Block websites about astronomy in the search tool.
        why: That prevents only this one mistake. The next unclear prompt will lead to a different wrong subject.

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
      - text: In the synthesis, which did not notice what was missing.
        why: The synthesis subagent used everything that it received. The gap existed before it ran.
      - text: In the prompts, which did not ask for enough detail.
        why: Each subagent returned many findings. More detail on buses would not add cycling.

  - id: lawfirm-paste
    objective: isolation
    lesson: 02_isolation
    scenario: >-
      At a law firm, a user told the coordinator about a deadline, but a subagent did not know about it. The firm then
      began to copy the coordinator's whole conversation history into every subagent's prompt. Costs are now three times
      as high. Also, a subagent that searches the public web received confidential details of a client's payment.
    question: What should the firm do?
    options:
      - text: Put only the task and the facts that are relevant to it in each prompt.
        right: true
        why: >-
          The subagents that need the deadline receive it. The subagents that do not need the payment details never see
          them.
      - text: Continue to copy the history, and cache it so that the repeated tokens cost less.
        why: The cost falls, but the web search subagent still receives the confidential details.
      - text: Put only the last five messages of the coordinator's history in each prompt.
        why: >-
          Recent messages are not always the relevant ones. They may leave out the deadline and include the payment
          details.
      - text: Continue to copy the history, and tell the subagents never to repeat confidential facts.
        why: >-
          The subagents still receive the payment details, and the cost is the same. Only an instruction protects the
          secret.

  - id: pharma-verify
    objective: tool-scope
    lesson: 01_hub_and_spoke
    scenario: >-
      A subagent that writes reports on medicine safety often needs to confirm a date or a dose. Each time, it returns
      to the coordinator, which invokes a search subagent. These extra steps now take a third of the running time. About
      90% of the checks are single facts. The others need real research.
    question: Which change is best?
    options:
      - text: Give the report subagent one read-only tool for checking facts, and send research to the coordinator.
        right: true
        why: >-
          One limited tool removes most of the extra steps, with no communication between subagents. The coordinator
          still controls the difficult cases.
      - text: >-
          Give the report subagent all the tools of the search subagent, so that it never returns to the coordinator.
        why: >-
          The delay disappears, but the report subagent becomes a second search subagent. It has more tools to misuse,
          and nobody controls its research.
      - text: Let the report subagent send its questions about single facts directly to the search subagent.
        why: >-
          Small direct messages also bypass the coordinator. A tool that only reads sources solves the problem without
          them.
      - text: >-
          Have the report subagent collect its questions, and send them to the coordinator when the draft is finished.
        why: Later sentences may depend on earlier answers, so the draft would be based on guesses.

  - id: team-or-hub
    objective: teams
    lesson: 15_agent_teams
    scenario: >-
      A government agency wants a system that researches six independent subtopics and aggregates the results. Every
      instruction to an agent must be recorded in one place, and the cost must be low. A colleague proposes an agent
      team, whose members (teammates) can send messages directly to each other.
    question: Which are good reasons to prefer a coordinator with subagents?
    options:
      - text: The six agents do not need to discuss anything while they work.
        right: true
        why: >-
          A team is worth its higher cost only when its members must challenge or use each other's work during the task.
      - text: Messages between teammates would not go through the team lead.
        right: true
        why: The agency wants one complete record. In hub-and-spoke, the coordinator has that record.
      - text: Teammates cannot work on their tasks at the same time.
        why: They can. Both designs can run agents in parallel.
      - text: Subagents share one context, so they use fewer tokens in total.
        why: Each subagent has its own separate context.
      - text: Teammates always inherit the whole conversation of the team lead.
        why: They do not inherit it. Like subagents, they need a complete prompt.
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
        why: Nothing new has to be found.
      - text: Only the synthesis subagent.
        why: >-
          The coordinator would have to copy the prices into a prompt, only so that another model could sort three
          numbers.
      - text: Analysis, and then report.
        why: Two invocations add delay and cost, and do not improve the answer.

  - id: two-errors
    objective: failures
    lesson: 07_failures
    scenario: >-
      In one run, the news subagent fails with the error "overloaded". The archive subagent fails with "permission
      denied", because the company has no licence for that archive. Four other subagents succeed.
    question: Which responses by the coordinator are correct?
    options:
      - text: Wait and retry the news subagent, a limited number of times.
        right: true
        why: An overload is a transient (temporary) failure, so a retry will probably succeed.
      - text: Find another source instead of the archive, or report the gap.
        right: true
        why: This failure is permanent. The coordinator must use another source or say what is missing.
      - text: Wait and retry the archive subagent, a limited number of times.
        why: Waiting does not give the company a licence.
      - text: Re-delegate the search of the same archive to the news subagent.
        why: The company has no licence, so every subagent would get the same error.
      - text: Deliver the four results as the report, because most subagents succeeded.
        why: The reader would believe that the report is complete.

  - id: museum-followup
    objective: refinement
    lesson: 06_refinement
    scenario: >-
      A first draft explains why a museum has fewer visitors than before. It covers five subtopics well. On school
      visits, it has only one number, and it does not say why school visits fell.
    question: What should the coordinator do next?
    options:
      - text: Re-delegate school visits with a prompt about what is missing, and run synthesis again.
        right: true
        why: >-
          The new prompt targets only the gap and says what is already known, so the subagent can find something new.
          The draft is then rewritten.
      - text: Retry the first search on school visits, and then run synthesis again with its result.
        why: A retry sends the same prompt, so it will probably return the same number.
      - text: Re-delegate all six subtopics with a request for much more detail, and run synthesis again.
        why: You would pay again for five subtopics that are already well covered.
      - text: Ask the synthesis subagent to make the section on school visits as long as the other five.
        why: It has no new findings, so it can only repeat itself or invent facts.
