# Model-written practice questions, not taken from the real exam. Every eight make one paper.
# Saved answers go by number and letter: reordering questions or options, or changing an id, changes the key.
format: 1
questions:
  - id: food-waste-fix
    objective: decomposition
    lesson: 04_partitioning
    scenario: Reports on broad topics keep missing whole areas. For "food waste", the plan was household
      leftovers, meal planning, fridge storage and date labels. Farms, factories, shops and restaurants
      never appeared.
    question: Which changes would help on the next broad topic too?
    options:
      - text: Have the planner list a topic's main dimensions before it cuts any slices.
        right: true
        why: Starting from the whole keeps the plan from settling in the first corner that comes to mind.
      - text: Review the findings against the original topic, and delegate what is absent.
        right: true
        why: That catches what the first plan missed, whatever the topic.
      - text: Require at least eight subtopics in every plan.
        why: A count does not measure breadth. The planner can return eight household subtopics.
      - text: Name farms, factories, shops and restaurants in the coordinator's prompt.
        why: That mends this topic and no other.
      - text: Check that every planned subtopic came back with findings, and retry any that did not.
        why: All four did come back. A check against the plan cannot see what the plan left out.

  - id: catalogue-tools
    objective: tool-scope
    lesson: 01_hub_and_spoke
    scenario: A museum gives all four of its subagents the same sixteen tools, to keep the configuration
      simple. The provenance researcher has twice edited a catalogue record while looking something up,
      and the label writer keeps running searches of its own.
    question: What is the most reliable fix?
    options:
      - text: Offer each subagent just the tools for its role.
        right: true
        why: A tool that is not offered cannot be called. It also leaves fewer to choose between.
      - text: Tell each subagent in its prompt which tools it must never call.
        why: A prompt makes misuse less likely. Withholding the tool makes it impossible.
      - text: Have the coordinator review the catalogue for stray edits after each run.
        why: That finds damage afterwards, and does nothing about the needless searches.
      - text: Rewrite each tool's description to say which role it is for.
        why: Better descriptions help a model to choose. Every subagent could still edit the catalogue.

  - id: startup-loop
    objective: refinement
    lesson: 06_refinement
    scenario: A due-diligence coordinator repeats its research until every subtopic is well covered. One
      subtopic is a private company's unpublished margins. The run is stopped by hand after 31 rounds,
      the last 29 of which added nothing.
    question: Which changes should be made?
    options:
      - text: Stop chasing a gap once a whole round has brought nothing new.
        right: true
        why: Lack of progress is the sign that the evidence is not there.
      - text: Set a cap on rounds, and declare whatever is still open.
        right: true
        why: A cap bounds the cost when other rules fail, and the reader is told what is unknown.
      - text: Drop unanswered subtopics from the plan before scoring.
        why: The loop would end, with a report that claims to be complete and is not.
      - text: Reword the brief on margins afresh in each round.
        why: A second wording is worth trying, but none finds what was not published, and the loop still has
          no end.
      - text: Lower the bar, so that partial coverage counts as enough.
        why: The margins are missing, not partial, so the loop still would not end. Gaps that could be
          filled would be let through.

  - id: parallel-glossary
    objective: isolation
    lesson: 02_isolation
    scenario: Three translation subagents work at once on chapters of one manual. The first decides to
      render "torque limiter" in a particular way. The other two render it differently. All three use
      the same model and the same agent definition.
    question: Which change makes the term consistent?
    options:
      - text: Settle a glossary first and include it in all three briefs.
        right: true
        why: A decision that several subagents depend on has to be made before they start, and given to
          each.
      - text: Run the three one after another, with the same briefs as now.
        why: Order changes nothing unless the hub passes the first one's choices to the next.
      - text: Set the temperature to zero for all three subagents.
        why: They are sent different chapters, so they can still choose differently, however little each one
          varies.
      - text: Tell each to always follow the terms that the others chose.
        why: None of them can see what the others chose.

  - id: insurer-handoff
    objective: hub
    lesson: 01_hub_and_spoke
    scenario: An insurer's claims assistant has a coordinator, a document reader and a fraud scorer.
      Relaying the reader's long output through the coordinator adds 900 ms to each claim. Auditors require
      one place that approves and records what every agent is told, before it is told.
    question: What should the team do about the delay?
    options:
      - text: Keep the relay, and trim the reader's result to what is used.
        right: true
        why: A smaller result is quicker to produce and to pass on, and the coordinator still sees, filters
          and records every message.
      - text: Let the reader call the scorer itself, and copy the coordinator in afterwards.
        why: A copy restores part of the log, but the coordinator can no longer filter what the scorer
          sees or handle its failure.
      - text: Have the reader write to a queue that the scorer watches for new claims.
        why: A queue between two subagents is direct communication by another name. The same three controls
          are lost.
      - text: Give the scorer the reader's tools, so that it can open each document for itself.
        why: The documents are then read twice, and the scorer gains access that its role does not need.
    note:
      date: 2027-01-02
      text: A subagent in the Agent SDK can reach a sibling with `SendMessage`. The exam still counts
        direct messages as wrong.

  - id: router-length
    objective: selection
    lesson: 03_dynamic_selection
    scenario: To save money, a publisher routes queries of under twelve words to a single search, and
      all others to the full team. "Compare European and Asian textbook markets" now gets a thin answer.
      A rambling request for one ISBN gets a six-page report.
    question: What should the routing depend on?
    options:
      - text: How many distinct things have to be found out.
        right: true
        why: Effort should follow what the query requires. Length is a poor sign of that, in both directions.
      - text: A word limit that has been tuned on last month's queries.
        why: No limit separates short broad questions from long narrow ones.
      - text: Whether the first search subagent decides to call in the others.
        why: That moves selection to a spoke, which sees less and would be starting its peers.
      - text: Whether the query holds a word such as "compare" or "analyse".
        why: That mends the first example. A broad question need not use such a word, and a lookup may.

  - id: misread-table
    objective: diagnosis
    lesson: 10_diagnosis
    scenario: A report gives a clinic's waiting time as 41 weeks. The true figure is 14. The analyst's
      brief named the right document and measure. Its tool returned a table that says 14, and its reply
      says 41. Every later message says 41.
    question: Which component introduced the error?
    options:
      - text: The document analysis subagent.
        right: true
        why: It had a good brief and the right data, and its output is the first place where 41 appears.
      - text: The coordinator, in writing the brief.
        why: The brief named the right document and the right measure.
      - text: The tool that fetched the table.
        why: It returned 14.
      - text: The coordinator, in relaying the result.
        why: It passed on exactly what it was given. A check there might catch the error, but did not
          cause it.

  - id: cut-off
    objective: failures
    lesson: 07_failures
    scenario: An analysis subagent is asked to list the risks in eight supplier contracts. Its reply covers
      five and ends in mid-sentence, with `stop_reason` set to `max_tokens`. The report says that three
      contracts carry no risks.
    question: What was the mistake?
    options:
      - text: The coordinator took an unfinished reply for a complete one.
        right: true
        why: The stop reason said that the reply was cut off. The hub should have asked for the rest,
          or split the task.
      - text: The subagent judged three of the contracts to be harmless.
        why: It never got as far as those three.
      - text: The brief did not ask for a verdict on each contract by name.
        why: That might have made the gap easier to see, but the reply would have been cut off at the same
          limit.
      - text: The contracts were too long for the subagent's context window.
        why: '`max_tokens` is the limit on output. A full context window is reported differently.'

  - id: lease-upload
    objective: selection
    lesson: 03_dynamic_selection
    scenario: A tenant uploads a lease and asks, "What notice period does this give me?" The coordinator
      has subagents for web search, document analysis, synthesis and report writing.
    question: Which statements about handling this are true?
    options:
      - text: Document analysis is the only subagent that this question needs.
        right: true
        why: The answer is in one document, and there is nothing to combine or format.
      - text: Running the other stages could make the answer worse.
        right: true
        why: A search would bring in other leases' terms, which synthesis may blend with this one's.
      - text: A web search for usual notice periods is needed to confirm the answer.
        why: The question is what this lease says. Other leases cannot confirm that.
      - text: Synthesis must run before any answer goes to the user.
        why: With one finding there is nothing to synthesise.
      - text: Starting all four at once would remove the waste.
        why: Their tokens are spent all the same, and the later stages need the output of the earlier ones.

  - id: outage-fork
    objective: forks
    lesson: 08_forks
    scenario: A coordinator has spent 90,000 tokens working through an outage with an engineer. It now
      wants a side task done that depends on nearly all of that discussion and will involve many noisy
      log searches. It wants only the conclusion back.
    question: Which suits the task best?
    options:
      - text: A fork of the coordinator.
        right: true
        why: It starts with the whole discussion, reads it from the cache, and keeps its own tool calls
          to itself.
      - text: A fresh subagent with a short summary.
        why: The task needs nearly everything, and a summary would lose much of it.
      - text: A fresh subagent with the transcript pasted in.
        why: It would have the context, but under another prefix, so all 90,000 tokens are paid for in
          full.
      - text: The coordinator itself.
        why: The log searches would then fill its own context.
    note:
      date: 2027-01-02
      text: 'Forks are on by default in Claude Code and the Agent SDK. Exam guide v1.0 does not cover
        them: unless a question names a fork, assume that a subagent starts fresh.'

  - id: council-roles
    objective: tool-scope
    lesson: 01_hub_and_spoke
    scenario: A town council is designing a system that answers planning enquiries, with a coordinator
      and subagents for web search, document analysis and synthesis.
    question: Which jobs belong to the coordinator?
    options:
      - text: Choosing which subagents an enquiry needs.
        right: true
        why: Selection needs a view of the whole request, which only the hub has.
      - text: Judging whether the combined findings are enough to stop.
        right: true
        why: The hub compares the result with the goal and decides on another round.
      - text: Reading each planning document to extract its conditions.
        why: That is document analysis. Doing it at the hub fills the one context that has to stay clear.
      - text: Rewording a search query that returned too many pages.
        why: A subagent handles the details of its own task.
      - text: Keeping a memory that the subagents read as they work.
        why: There is no shared memory. The hub puts what is needed in each brief.

  - id: fixed-three
    objective: refinement
    lesson: 06_refinement
    scenario: A news desk's coordinator runs exactly three rounds of research on every story. Logs show
      that most stories are fully covered after one round, and that a few still have fillable gaps after
      three.
    question: What should be the main rule for stopping?
    options:
      - text: Coverage of the request is sufficient.
        right: true
        why: The loop exists to close gaps, so it ends when they are closed. A generous cap remains as
          a backstop.
      - text: Five rounds have run, to suit the hardest stories.
        why: Most stories would now waste four rounds.
      - text: Every subagent has returned without an error.
        why: A subagent can succeed at its task while the story still has holes.
      - text: The latest round has found no new source.
        why: That is a good backstop. As the main rule it spends a further round on every finished story,
          and runs on while sources keep turning up.

  - id: honest-gap
    objective: diagnosis
    lesson: 10_diagnosis
    scenario: A manager complains that a report on a new pesticide marks long-term effects as missing.
      The trace shows that the area was planned and briefed with the goal. Two differently worded searches
      ran without error and found nothing. The product went on sale last spring, and the report says that
      no studies were found.
    question: What does the trace show to be at fault?
    options:
      - text: Nothing, since the gap is real and declared.
        right: true
        why: Planning, briefing, follow-up and reporting all worked. A declared gap is the right result.
      - text: The coordinator's plan, which was too narrow for the topic.
        why: The area was in the plan.
      - text: The coordinator's loop, which gave up before reaching its cap on rounds.
        why: A cap is a limit, not a target. A follow-up that brings nothing new is a reason to stop.
      - text: The search subagent, which hid a failure as an empty result.
        why: The searches ran without error. These results really were empty.

  - id: hospital-mesh
    objective: hub
    lesson: 01_hub_and_spoke
    scenario: A hospital's literature service let its search subagent pass results straight to its summariser.
      Since then a patient identifier has turned up in a summary, and one search timeout ended a run with
      nothing in the log.
    question: Which capabilities would routing through the coordinator restore?
    options:
      - text: Deciding what the summariser is allowed to see.
        right: true
        why: 'Controlled information flow: the hub could have removed the identifier before passing anything
          on.'
      - text: Applying one recovery policy whenever a subagent fails.
        right: true
        why: The hub sees every failure, so it can record the timeout and retry, reroute or declare a
          gap.
      - text: Letting the summariser look up the searcher's earlier turns.
        why: Subagents stay isolated under a hub. The summariser gets only what is put in its prompt.
      - text: Cutting the number of messages in a run.
        why: A relay adds a hop. The hub is chosen for control, not for fewer messages.
      - text: Removing identifiers from results without anyone writing a rule for it.
        why: The hub is a place to put a filter. It removes only what you have it remove.

  - id: sleep-count
    objective: decomposition
    lesson: 04_partitioning
    scenario: A team makes its planner return at least six subtopics. For "what affects sleep" it returns
      coffee, tea, energy drinks, caffeine timing, caffeine tolerance and decaf. The check on the count
      passes.
    question: What does this show?
    options:
      - text: A plan can meet a count and still never leave one corner of its topic.
        right: true
        why: All six are caffeine. Breadth has to be asked for and checked against the topic; counting
          does not measure it.
      - text: The minimum is too low, and twelve would bring in the other areas.
        why: It may just as well return twelve kinds of caffeine.
      - text: The slices overlap, and merging the duplicates would mend the plan.
        why: Merging saves repeated work. What is left is still caffeine, with no light, noise or stress.
      - text: Planning should be left to the search subagents, which see the sources.
        why: Each sees only its own slice. Only the hub can see what no slice covers.

  - id: housing-citations
    objective: briefs
    lesson: 02_isolation
    scenario: A housing think tank's search subagents return fluent paragraphs. The coordinator condenses
      them and passes them to synthesis. The final report's figures are right, but half have no source
      and some carry the wrong one.
    question: Which change addresses the cause?
    options:
      - text: Have findings returned as claim, source and date, and relay those records whole.
        right: true
        why: The link between a claim and its source is lost in prose and in condensing. A record keeps
          them together at each hop.
      - text: Tell synthesis that it must always give a source for every figure in the report.
        why: It cannot cite what it was not given, and pressing it invites invented sources.
      - text: Have the coordinator append a list of all the pages visited to the finished report.
        why: A list does not say which page supports which figure.
      - text: Add a subagent that searches afterwards for a page to match each figure.
        why: That pays for the research twice, and may find a page other than the one the figure came
          from.

  - id: stale-draft
    objective: refinement
    lesson: 06_refinement
    scenario: A coordinator finds that its draft on warehouse safety lacks forklift accidents. It sends
      a targeted brief and gets five good findings. Its coverage table now says "well covered", but the
      delivered report still has nothing on forklifts.
    question: Which step is most likely missing?
    options:
      - text: Invoking synthesis again, with the old findings and the new ones together.
        right: true
        why: The table was updated from the findings, while the text is still the first draft.
      - text: A further search on forklifts, to confirm the five findings.
        why: The evidence is already there. It never reached the text.
      - text: Having the searcher send its findings on to synthesis.
        why: Results return to the hub, and that invocation of synthesis has ended.
      - text: A wider first plan, so that the coordinator never needs a second round.
        why: That might have avoided this gap, but any follow-up would still be lost in the same way.

  - id: coral-overlap
    objective: partitioning
    lesson: 04_partitioning
    scenario: A coordinator starts four search subagents at once, each with the brief "Research the decline
      of coral reefs". They return 40 sources, of which 13 are distinct.
    question: What should change?
    options:
      - text: Give each brief its own cause of decline, and say what is left to the others.
        right: true
        why: Identical briefs lead to the same obvious searches. The split has to be made before the work
          starts.
      - text: Have the coordinator remove the duplicate sources before it passes them to synthesis.
        why: The report is tidier, but four searches were paid for and breadth is no better.
      - text: Let the subagents post the pages that they have claimed to a list that all four read.
        why: That is shared state outside the hub, and they race to claim the same pages.
      - text: Add "avoid what the other researchers are covering" to the brief.
        why: None of them knows what the others are covering.

  - id: tourism-hundred
    objective: coverage
    lesson: 05_coverage
    scenario: A tourist board's coordinator scores completeness as the share of its planned subtopics
      that came back with findings. A report on "the region's visitor economy" scores 100%. The board
      points out that it covers hotels and campsites and nothing else.
    question: What is wrong with the score?
    options:
      - text: It takes the plan as its yardstick, so whatever the plan left out cannot lower it.
        right: true
        why: Coverage has to be judged against the original topic. Against itself, any finished plan is
          complete.
      - text: It asks too little of each subtopic, and should need three sources apiece.
        why: That measures depth. Hotels and campsites could pass, with the same areas absent.
      - text: It weights all subtopics alike, though some matter far more than others.
        why: Every planned subtopic came back, so any weights would still give 100%.
      - text: It is taken too early, before the report has been written up.
        why: Writing up adds no areas, so the score would be the same.

  - id: vineyard-above
    objective: isolation
    lesson: 02_isolation
    scenario: 'A user spends ten turns telling a coordinator about her vineyard: chalk soil, late frosts,
      organic certification. The coordinator then briefs a custom search subagent: "Find suitable grape
      varieties, given the constraints above." The results are generic.'
    question: Why?
    options:
      - text: The subagent was sent that sentence and none of the ten turns.
        right: true
        why: A subagent starts from its prompt. "Above" points at nothing, so the constraints have to
          be written out.
      - text: The ten turns were passed on, but were too far back to get attention.
        why: They were not passed on at all. History is not inherited.
      - text: The subagent's own system prompt overrode the user's constraints.
        why: There was no conflict, because the constraints never arrived.
      - text: The coordinator's history was summarised on the way, losing detail.
        why: Nothing summarises it automatically. The brief is all that travels.
    note:
      date: 2027-01-02
      text: A fork does start with the whole conversation. Custom subagents do not, and they are what
        the exam asks about.

  - id: ferry-brief
    objective: briefs
    lesson: 02_isolation
    scenario: 'A coordinator is preparing a report on whether an island should switch to electric ferries.
      In round one it learned that the harbour''s grid connection is limited to 2 MW. Its round-two brief
      to an analysis subagent reads, in full: "Charging."'
    question: Which additions will most improve the result?
    options:
      - text: The decision that the report has to inform.
        right: true
        why: Without the goal, "charging" could mean fares, phones or cars.
      - text: The 2 MW limit, with where it came from.
        right: true
        why: The analysis has to build on this finding, and the subagent has no other way to learn it.
      - text: Every round-one transcript.
        why: One finding matters. The rest costs tokens and draws attention elsewhere.
      - text: A reminder to bear the earlier findings in mind.
        why: The subagent has never seen them.
      - text: A line telling it to be thorough and to think step by step.
        why: Effort is not what it lacks. It does not know what the question is.

  - id: second-opinion
    objective: forks
    lesson: 08_forks
    scenario: Over a long conversation a coordinator has become convinced that a firm is a good acquisition.
      It now wants an unbiased check of the firm's accounts, which run to three pages, and would like
      to use a cheaper model.
    question: Why is a fresh subagent a better choice than a fork?
    options:
      - text: A fork would inherit the reasoning that it is meant to test.
        right: true
        why: Independence needs a context without the earlier conclusions.
      - text: A fork has to run on the same model that its parent runs on.
        right: true
        why: It copies the model along with the system prompt, tools and history.
      - text: A fork's tool calls would be added to the parent's history.
        why: They stay inside the fork. Only its result comes back.
      - text: A fork cannot read anything from its parent's prompt cache.
        why: It can, because its prefix is the same. That is its main saving.
      - text: A fork is given none of the tools that its parent has.
        why: It has the same tools.

  - id: migration-runtime
    objective: orchestrator
    lesson: 12_orchestrator
    scenario: 'A tool upgrades dependencies through a fixed chain of three agents: scan, edit, test. It
      is wasteful on one-line changes. It also fails on repositories that turn out, once scanned, to hold
      several separate services.'
    question: Which redesign deals with both?
    options:
      - text: Give one agent the goal and a tool for delegating, and let it decide after each result.
        right: true
        why: It can make a small edit itself, or start one worker for each service once it knows that
          they exist.
      - text: Lengthen the chain with a scan, an edit and a test stage for each of up to five services.
        why: The shape is still fixed before anything is known, and small changes get slower still.
      - text: Put a classifier in front, which reads the request and picks a short chain or a long one.
        why: That helps with one-line changes. The separate services come to light only after the scan, when
          the chain has been chosen.
      - text: Let each agent in the chain pass work back to the one before it.
        why: That adds loops between peers, and nobody is placed to skip or divide the work.

  - id: tariff-fact
    objective: hub
    lesson: 01_hub_and_spoke
    scenario: A trade consultancy's synthesis subagent is halfway through a briefing when it finds that
      it needs a full history of steel tariffs in three countries. That is several searches' worth of
      work, and a search subagent exists.
    question: What should happen next?
    options:
      - text: Synthesis reports what it lacks; the coordinator briefs search and invokes synthesis again
          with the results.
        right: true
        why: The request goes back to the hub, which decides whether it is worth doing, records it and
          passes on the answer.
      - text: Synthesis starts the search subagent itself and waits, since it knows best what is needed.
        why: Knowing what is needed is a reason to describe it well. Starting a peer takes the work out
          of the hub's sight and budget.
      - text: The coordinator gives synthesis the search tools, so that it can finish without another
          hand-over.
        why: A narrow tool can suit a single fact. A whole investigation is the job of search, and would
          fill the context that synthesis needs.
      - text: Synthesis finishes without it; the coordinator briefs search and appends the results to the
          briefing.
        why: The hub is in control, but the conclusions were drawn without the history that they needed.
    note:
      date: 2027-01-02
      text: In Claude Code a subagent can start subagents of its own, three levels deep. The exam expects
        the request to go through the coordinator.

  - id: grant-log
    objective: hub
    lesson: 01_hub_and_spoke
    scenario: A charity's grant screener has an eligibility subagent and a budget subagent. Its coordinator
      logs every brief and result, yet the bill shows a fifth more model calls than the log does, and some
      budget failures are never retried. The eligibility subagent has a tool named `consult_budget`, which
      runs the budget subagent.
    question: Which change deals with the cause?
    options:
      - text: Remove the tool, and have eligibility return its budget questions to the coordinator with
          its result.
        right: true
        why: The unlogged calls are one subagent starting another. Once the questions come back to the
          hub, it makes those calls and logs them.
      - text: Add logging inside the tool, so that those calls are written to the coordinator's log as
          well.
        why: The numbers would match, but error handling and the choice of context would still happen
          outside the hub.
      - text: Tell eligibility in its system prompt never to use the tool unless it is really unsure.
        why: The path around the hub is still there, and is now taken less predictably.
      - text: Have the budget subagent send the coordinator a copy of each answer that it gives to
          eligibility.
        why: The coordinator hears afterwards. It still does not choose the call, its context or what
          follows a failure.

  - id: patent-timeout
    objective: failures
    lesson: 07_failures
    scenario: A patent-search subagent gets through two of its three databases. The third keeps timing
      out, even after the subagent's own brief retries.
    question: What should it return?
    options:
      - text: The kind of failure, the query that failed, the results so far and what else might be tried.
        right: true
        why: With these the hub can choose between retrying, rerouting and carrying on with a declared
          gap.
      - text: The results from two databases as a success, so that the coordinator is not held up.
        why: The hub would believe that the search was complete, which in a patent search is a costly
          mistake.
      - text: A standard "search unavailable" status, the same for every kind of failure.
        why: It discards two databases' results and gives the hub nothing to decide with.
      - text: An exception that ends the run, so that a partial report is never delivered.
        why: One slow database would cost all the other work. A partial report is fine if it says so.

  - id: sdk-no-delegation
    objective: agent-sdk
    lesson: 13_agent_sdk
    scenario: A team defines three subagents with `AgentDefinition`, each with a clear description, prompt
      and tools. The coordinator is restricted to `Read` and `Grep`. It says that it will delegate, and
      then does all the work itself.
    question: What is missing?
    options:
      - text: The tool that starts subagents, among the coordinator's own tools.
        right: true
        why: Delegating is a tool call. The exam calls that tool `Task`, and expects it in the coordinator's
          `allowedTools`.
      - text: The tool that starts subagents, among each subagent's tools.
        why: That would let the spokes delegate. The hub still could not.
      - text: A setting that shares the coordinator's history with the subagents.
        why: They need no history to be started. They get a prompt.
      - text: A line in each subagent's prompt that says when it should step in.
        why: A subagent does not run until it is invoked, so it cannot volunteer.
    note:
      date: 2027-01-02
      text: The tool is now called `Agent`, with `Task` as an alias, and it need not be listed in `allowedTools`.
        Leaving it out of `tools` still removes it.

  - id: script-prompt
    objective: briefs
    lesson: 02_isolation
    scenario: 'A market-research coordinator''s prompt lists nine steps: search these three sites, take
      five results from each, and so on. It does well on consumer goods. Asked about industrial adhesives,
      it follows all nine steps and returns almost nothing useful.'
    question: How should the prompt change?
    options:
      - text: State the goal and what a good result must contain.
        right: true
        why: Goals and quality criteria let the coordinator fit its delegation to a query that nobody
          foresaw.
      - text: Add a second list of steps for industrial products.
        why: That repairs one case. The next unfamiliar market fails in the same way.
      - text: Add worked examples of the nine steps done well.
        why: It already follows the steps. They are the wrong ones for this market.
      - text: Add a tenth step, which repeats the nine if too little was found.
        why: The same three sites would be searched again, with the same result.

  - id: recruiter-again
    objective: isolation
    lesson: 02_isolation
    scenario: A recruiter's coordinator invokes its sourcing subagent and gets twelve candidates. It invokes
      the same subagent again with "Find ten more for the same role, without repeating any." The reply
      asks what the role is.
    question: What should the second brief have held?
    options:
      - text: The description of the role, and the twelve names that are to be left out.
        right: true
        why: Each invocation starts fresh. It needs both the task and the earlier results that it is to
          avoid.
      - text: The twelve names, since the role is known from the first call.
        why: The first call left nothing behind, the role included.
      - text: The role, since the subagent recalls whom it returned.
        why: It recalls nothing, so it would very likely find the same twelve.
      - text: An instruction to consult its previous invocation.
        why: It has no way to do that.
    note:
      date: 2027-01-02
      text: The Agent SDK can resume a finished subagent with its history. That has to be asked for; a
        new invocation still starts fresh.

  - id: fork-cache
    objective: forks
    lesson: 08_forks
    scenario: A developer builds a fork by hand. She copies the parent's model, tools and messages, replaces
      the system prompt with "You are a fact checker", and appends the task. The parent's history was
      cached a few seconds ago, but none of it is read from the cache.
    question: What will fix that?
    options:
      - text: Restore the parent's system prompt, and put the new role in the appended message.
        right: true
        why: 'The cache matches a prefix: tools, then system, then messages. A change to the system prompt
          spoils everything after it.'
      - text: Keep the new system prompt, and add a breakpoint to each copied message.
        why: A breakpoint says where to cache. It cannot make different prefixes match.
      - text: Remove the tools that a fact checker will not need from the request.
        why: Tools come first in the prefix, so that changes it even earlier.
      - text: Have the parent cache its history for an hour instead of five minutes.
        why: The entry had not expired. It did not match.

  - id: salmon-conflict
    objective: coverage
    lesson: 05_coverage
    scenario: Two subagents report a river's salmon count. One gives 4,100, from an agency survey in 2021.
      The other gives 2,600, from a university survey in 2025. Both sources are credible.
    question: What should go forward to synthesis?
    options:
      - text: Both figures, each with its source and date.
        right: true
        why: The difference may be a real decline or a difference of method. The reader can weigh that
          only with both in view.
      - text: The 2025 figure and its source, as the more recent.
        why: Dropping the older one hides what may be the main finding, a fall.
      - text: A range of 2,600 to 4,100, citing both sources.
        why: Without the dates, what may be a fall over four years reads as doubt about one count.
      - text: Whichever figure a third search supports.
        why: They are counts of different years, so both may be right. A vote would discard good evidence.

  - id: battery-sources
    objective: partitioning
    lesson: 04_partitioning
    scenario: 'A carmaker wants one narrow question answered thoroughly: why a particular battery cell
      swells in cold weather. Evidence lies in journals, in trade news and in the firm''s own test reports.
      Three subagents are available.'
    question: Which split wastes the least work?
    options:
      - text: One takes the journals, one the trade news and one the test reports.
        right: true
        why: When the question will not divide, the sources can. No two subagents read the same material.
      - text: One takes the causes, one the mechanisms and one the contributing factors.
        why: These are three names for one thing, so all three would find the same papers.
      - text: All three take everything, and the coordinator keeps what two agree on.
        why: It triples the cost, and drops anything that only one of them happened to find.
      - text: Each takes all three kinds of source, with differently worded queries.
        why: Different words for one narrow question lead to much the same documents.

  - id: airline-knows
    objective: isolation
    lesson: 02_isolation
    scenario: An airline's coordinator has the system prompt "Quote all prices in euros". It has already
      received a fares table from one subagent. It now starts a custom subagent, defined with its own
      system prompt, and gives it a two-line brief.
    question: What can the new subagent draw on?
    options:
      - text: The two lines that the coordinator wrote for it.
        right: true
        why: The brief is the only thing that the coordinator hands over.
      - text: The system prompt in its own definition.
        right: true
        why: That is sent with each of its requests.
      - text: The rule that prices are quoted in euros.
        why: It is in the coordinator's system prompt, which is not inherited.
      - text: The fares table from the other subagent.
        why: Results go to the hub and stay there unless it passes them on.
      - text: The traveller's first message.
        why: That is part of the coordinator's history.
    note:
      date: 2027-01-02
      text: A fork would have the coordinator's system prompt and history, the fares table included.

  - id: dropped-section
    objective: diagnosis
    lesson: 10_diagnosis
    scenario: A report on a city's water supply says nothing about leaks. The trace shows that the plan
      included leaks, that a searcher returned four sourced findings on them, and that all four are in
      the synthesis prompt, which asks for every subtopic to be covered. The synthesis reply ends normally
      and omits them.
    question: Where did the fault begin?
    options:
      - text: In the synthesis subagent.
        right: true
        why: Its input was complete and its instruction clear. This is the first call with good input
          and bad output.
      - text: In the coordinator's decomposition.
        why: That is the usual cause of a missing area, but here the plan had it.
      - text: In the coordinator's hand-over to synthesis.
        why: The trace shows all four findings in the prompt.
      - text: In the search subagent.
        why: It returned what it was asked for.

  - id: recall-empty
    objective: failures
    lesson: 07_failures
    scenario: A retailer's report says "No safety recalls were found for this product." There were two.
      The recall service had answered 503, and the subagent's tool wrapper catches every exception and
      returns an empty list.
    question: What needs to change?
    options:
      - text: The wrapper, so that a failed search differs from one with no matches.
        right: true
        why: The two call for opposite responses. Once they look alike, nothing downstream can tell them
          apart.
      - text: The coordinator, so that it always retries when a result comes back empty.
        why: Real empty results would be retried for nothing, and a longer outage would still read as
          "no recalls".
      - text: The plan, so that two subagents are assigned to recalls.
        why: Both would use the same wrapper and return the same empty list.
      - text: The report writer, so that it words negative findings more cautiously.
        why: Hedging every negative hides the difference between checked and not checked.

  - id: dental-status
    objective: coverage
    lesson: 05_coverage
    scenario: A coordinator is grading coverage for a report on access to dentists. For rural areas it
      holds 300 words which explain that no data was found. For children it holds one sourced figure.
      For cost it holds six sourced findings that answer the brief.
    question: How should it grade rural areas, children and cost, in that order?
    options:
      - text: Missing, partial, well covered.
        right: true
        why: Coverage counts evidence. There is none, a little, and enough.
      - text: Partial, partial, well covered.
        why: A long account of finding nothing is still nothing.
      - text: Missing, well covered, well covered.
        why: One figure is a start. Calling it enough means that no follow-up is sent.
      - text: Missing, missing, well covered.
        why: That ignores a real finding, which the follow-up should build on.

  - id: one-file
    objective: topologies
    lesson: 14_topologies
    scenario: A developer has to rework one 400-line pricing module. Each change depends on the one before,
      and all of them touch the same few functions. The work fits easily in one context.
    question: Which arrangement is likely to do best?
    options:
      - text: A single agent that makes the changes in order and runs the tests as it goes.
        right: true
        why: The work does not divide into independent parts, so more agents add hand-overs and conflicts
          and save no time.
      - text: A coordinator with a subagent for each change, all run at once.
        why: Each would edit the same functions without the change that it depends on.
      - text: A pipeline with a fresh agent for each change.
        why: The order is right, but each hand-over loses context that one agent would simply keep.
      - text: A team of peers who agree on edits by message.
        why: They would spend tokens negotiating work that cannot be done in parallel.

  - id: port-retries
    objective: hub
    lesson: 01_hub_and_spoke
    scenario: A port authority runs five subagents. Each has its own retry code, written by a different
      team. During a provider outage one retried forty times, one gave up at once, and one returned last
      week's data without saying so.
    question: Which design prevents this mixture?
    options:
      - text: Subagents report what they cannot resolve, and the coordinator always decides what follows.
        right: true
        why: One place sees every failure and the whole budget, so like failures are treated alike.
      - text: Subagents tell each other about outages, so that all five can back off at the same moment.
        why: That adds messages outside the hub, and still leaves five different ideas of what to do next.
      - text: The coordinator gives every subagent the same retry limit and the same wait between tries.
        why: The counts would agree, but each would still decide for itself what follows, and stale data
          could still pass as fresh.
      - text: A sixth subagent watches the other five and restarts any that stop.
        why: It would be a second hub with less context, and would miss the one that failed silently.

  - id: helpdesk-cache
    objective: selection
    lesson: 03_dynamic_selection
    scenario: A university helpdesk sends every question through search, analysis, synthesis and report
      subagents. Seven in ten are like "When does the library close?" and take 40 seconds. They are seldom
      worded alike.
    question: Which change helps most?
    options:
      - text: Invoke just the subagents that each question needs.
        right: true
        why: A lookup then costs one search. The work that was not needed is never started.
      - text: Keep all four stages, and have the coordinator cache what the last three return.
        why: Each stage is still invoked, and a cache helps only when its input repeats.
      - text: Run the four subagents at the same time on every question.
        why: Each depends on the one before, and all four are still paid for.
      - text: Move the last three subagents to a smaller, faster model.
        why: Needless stages get cheaper, and the hard questions get worse.

  - id: festival-slices
    objective: partitioning
    lesson: 04_partitioning
    scenario: 'For a report on the costs of a music festival, a coordinator plans five slices: artist
      fees, headliner contracts, staging, security, and "everything else".'
    question: Which faults does this plan have?
    options:
      - text: Two of the slices will turn up much the same material.
        right: true
        why: Headliner contracts are part of artist fees.
      - text: One slice hides several areas that nobody is told to cover.
        right: true
        why: Insurance, licences, transport and sanitation depend on what one subagent happens to think
          of.
      - text: The slices cannot be researched at the same time.
        why: None needs another's result, so they can run at once.
      - text: It divides by subtopic where it must divide by source type.
        why: Either is a sound way to split, provided that the slices are distinct.
      - text: Staging and security are too broad for one subagent each.
        why: Each is one distinct cost, which one subagent can research. The trouble is where the other
          lines are drawn.

  - id: wrong-mercury
    objective: diagnosis
    lesson: 10_diagnosis
    scenario: 'A report on mercury in freshwater fish has a section on spacecraft. The plan lists "Mercury:
      recent measurements". The searcher''s whole prompt was those three words, and it returned accurate
      findings about the planet. Synthesis included them.'
    question: Which change goes to the origin of the fault?
    options:
      - text: Put the research goal in every brief.
        right: true
        why: The searcher answered the prompt that it had. The fault began when the brief left out what
          the report is about.
      - text: Run the searcher on a stronger model.
        why: No model can tell from those three words which mercury is meant.
      - text: Have synthesis discard findings that seem off topic.
        why: The spacecraft would go, and the measurements in fish would still be missing.
      - text: Block astronomy sites in the search tool.
        why: That treats one symptom. The next ambiguous brief drifts somewhere else.

  - id: city-transport
    objective: decomposition
    lesson: 04_partitioning
    scenario: A report on "how people get around the city" is detailed on buses, trams and the metro,
      and silent on walking, cycling and cars. The log shows three briefs, for buses, trams and the metro.
      Each subagent returned plenty, and synthesis used all of it.
    question: Where did the gap begin?
    options:
      - text: In the coordinator's split of the topic.
        right: true
        why: It narrowed getting around to public transport. What nobody is assigned, nobody researches.
      - text: In the search subagents' choice of queries.
        why: They searched well for what they were given. A bus brief should not return cycling.
      - text: In synthesis, which did not notice what was absent.
        why: It used everything that it received. The gap was there before it ran.
      - text: In the briefs, which did not ask for enough depth.
        why: Each subagent returned plenty. More depth on buses would not reach cycling.

  - id: lawfirm-paste
    objective: isolation
    lesson: 02_isolation
    scenario: After a subagent missed a deadline mentioned earlier in the conversation, a law firm began
      pasting the coordinator's whole history into every brief. Costs have tripled, and a subagent that
      searches the public web was sent a client's settlement figure.
    question: What should the firm do?
    options:
      - text: Write each brief from the goal, the assignment and the facts that bear on it.
        right: true
        why: The deadline goes to whoever needs it, and the settlement figure goes to nobody who does
          not.
      - text: Keep pasting the history, and cache it so that the repeated tokens cost less.
        why: The bill falls, but the confidential figure still reaches the web searcher.
      - text: Paste just the coordinator's last five turns.
        why: Recent is not the same as relevant. It can drop the deadline and keep the figure.
      - text: Keep pasting the history, and tell the subagents never to repeat anything confidential.
        why: The figure is still exposed, the cost is unchanged, and safety rests on an instruction.

  - id: pharma-verify
    objective: tool-scope
    lesson: 01_hub_and_spoke
    scenario: A drug-safety report writer often needs to confirm a date or a dose. Each time it returns
      to the coordinator, which starts a search, and these round trips now take a third of the run. Nine
      in ten are single facts. The rest need real investigation.
    question: Which change is best?
    options:
      - text: Give the writer one read-only fact-check tool, and leave investigations to the coordinator.
        right: true
        why: A narrow tool removes most round trips without reaching another agent. The hard cases keep
          the hub's oversight.
      - text: Give the writer all the search subagent's tools, so that it never has to hand back control.
        why: It solves the delay by turning the writer into a second researcher, with more tools to misuse
          and no oversight of its digging.
      - text: Let the writer message the search subagent directly for the single facts.
        why: Small messages bypass the hub just as large ones do. A tool that only reads sources does
          the job without that.
      - text: Have the writer save up its questions and send them to the coordinator when the draft is
          done.
        why: Later sentences may depend on an earlier answer, so the draft would be built on guesses.

  - id: team-or-hub
    objective: teams
    lesson: 15_agent_teams
    scenario: A regulator wants a system that researches six independent subtopics and merges the results.
      Every instruction to an agent must be recorded in one place, and cost matters. A colleague proposes
      an agent team, whose members message each other freely.
    question: Which are good reasons to prefer a coordinator with subagents?
    options:
      - text: The six workers have no need to discuss anything while they work.
        right: true
        why: A team earns its cost when members must challenge or build on each other's work as they go.
      - text: Messages between teammates would not pass through the lead.
        right: true
        why: The single record that the regulator wants is what a hub gives by design.
      - text: Teammates cannot work on their tasks at the same time.
        why: They can. Both designs run in parallel.
      - text: Subagents share one context, so they use fewer tokens.
        why: Each subagent has a context of its own.
      - text: Teammates always start with the whole of the lead's conversation.
        why: They do not inherit it. They need a full brief, as subagents do.
    note:
      date: 2027-01-02
      text: Agent teams exist in Claude Code and need an interactive session. The exam tests hub-and-spoke
        alone.

  - id: bakery-none
    objective: selection
    lesson: 03_dynamic_selection
    scenario: 'A coordinator has just delivered a report on flour suppliers, which is still in its conversation.
      The user writes: "Put those three prices in order, cheapest first."'
    question: Which subagents should it invoke?
    options:
      - text: None of them.
        right: true
        why: The coordinator already holds the prices. Briefing a subagent would take more work than answering.
      - text: Search alone.
        why: Nothing new has to be found.
      - text: Synthesis alone.
        why: The prices would have to be copied into a brief so that another model could sort three numbers.
      - text: Analysis, then report.
        why: Two calls and two briefs add delay and nothing else.

  - id: two-errors
    objective: failures
    lesson: 07_failures
    scenario: In one run, a coordinator's news subagent fails with "overloaded". Its archive subagent
      fails with "permission denied" for a collection that the firm has no licence for. Four other subagents
      succeed.
    question: Which responses are sound?
    options:
      - text: Retry the news subagent after a wait, a limited number of times.
        right: true
        why: Overload passes, so a bounded retry is likely to work.
      - text: Look for another source for the archive's part, or declare it a gap.
        right: true
        why: The refusal will not change, so the hub reroutes or says what is missing.
      - text: Retry the archive subagent after a wait, a limited number of times.
        why: Waiting does not grant a licence.
      - text: Pass the archive task to the news subagent, to try the same collection.
        why: The firm has no licence, whichever subagent asks.
      - text: Deliver the four results and leave the failed parts out of the contents.
        why: The reader would take the report for complete.

  - id: museum-followup
    objective: refinement
    lesson: 06_refinement
    scenario: A first draft on a museum's falling attendance is strong on five subtopics. On school visits
      it has a single figure, and nothing about why they fell.
    question: What should the coordinator do next?
    options:
      - text: Send one brief with that figure and the open question, then synthesise again.
        right: true
        why: The follow-up goes to the gap alone and says what is known, so it can find something new.
          The draft is then rebuilt.
      - text: Send the original brief on school visits again, then synthesise again.
        why: The same brief is likely to bring back the same figure.
      - text: Run all six subtopics again with a request for more depth, then synthesise again.
        why: Five of the six would be paid for twice with nothing to gain.
      - text: Ask synthesis to expand the section on school visits to match the other five.
        why: With no new evidence it can only pad or invent.
