# Decisions in the learner's terms. For each kind: what the model took the words to be, and a plainer way that works.
schema: &schema >-
  Ask for an output schema, with `client.messages.parse(..., output_format=YourModel)`. It is the surest way to get
  data back, here and with Claude.
kinds:
  job: ['a request to {value}', 'Start the message with the job: "Divide this topic into subtopics", "Research this subtopic", "Review these findings against the topic" or "Write a report from these findings".']
  role: ['the system prompt of: {value}', 'Start the system prompt with the role: "You are the coordinator of a research team" or "You are a web search subagent".']
  goal: ['naming the topic as: {value}', 'Put the topic on a line of its own, after "Research goal:".']
  area: ['naming a subtopic as: {value}', 'Put the assignment on a line of its own, after "Your subtopic:". Put other subtopics after "Do not cover:".']
  effort: ['a query of the kind: {value}', 'Put the query on a line of its own, after "Query:".']
  sentence: ['a sentence of the kind: {value}', 'Put pasted findings between <findings> and </findings>, each with its URL.']
  phase: ['meant for {value} job', 'Give each job its instructions in the user message, and keep the system prompt for the role.']
  wish: ['asking for: {value}', *schema]
  layout: ['a pattern for the reply: {value}', *schema]
  word: ['a word of the kind: {value}', *schema]
  mark: ['{value}', *schema]
  number: ['a count of the kind: {value}', 'Give the count in a sentence of its own: "Return at least 5 subtopics."']
  form: ['asking for {value}', *schema]
  kind: ['a field of the type: {value}', *schema]
  field: ['a field for: {value}', 'Use a plain name, such as `subtopics`, `claim`, `source_url`, `date`, `status` or `missing_areas`.']
  flag: ['true when: {value}', 'Use a plain name, such as `is_lookup` or `is_complete`.']
  option: ['an option that means: {value}', &options 'Use plain words: `lookup` and `broad` for a query, or `well-covered`, `partial` and `missing` for coverage.']
  options: ['options that mean: {value}', *options]
  tool: ['a tool of the kind: {value}', 'Name the tool for what it does, such as `search_web`, `delegate` or `submit_report`.']
# The values whose labels would mean nothing to a learner.
values:
  layout: {layout: a pattern for the reply, none: 'ordinary text, and no pattern for the reply'}
  word: {key: a key of the reply, inner: a key of each entry, option: a word to choose, instead: the reply when there is nothing to list, none: an ordinary word}
  mark: {before: the mark before each entry, between: the mark between entries, within: the mark between the parts of an entry, around: the marks round each entry, tail: the marks round the end of an entry, opens: the line before the list, closes: the line after the list, none: no part of the reply}
  number: {least: the fewest to return, most: the most to return, exactly: the number to return, facts: the most facts to return, none: no limit on the reply}
  goal: {input: naming the topic to work on, example: naming a topic only as an example}
  role: {hub: making it the coordinator, adviser: 'making it a planner or reviewer, with no subagents', none: giving it no role}
  sentence: {order: an instruction, material: pasted material, empty: a note that nothing was found, failed: a note that a search failed}
# For each thing that a sentence can ask for: its name in plain words, and a sentence that asks for it.
wishes:
  wide: [the whole breadth, Cover the full breadth of the topic.]
  edges: [emerging and disputed areas, Include emerging and disputed areas.]
  no_edges: [established areas only, Include emerging and disputed areas.]
  beyond: [a review against the topic, 'Review this against the topic itself, and name the areas that nobody was assigned.']
  each: [a verdict on each listed subtopic, 'Review this against the topic itself, and name the areas that nobody was assigned.']
  plan_only: [a review against the plan only, 'Review this against the topic itself, and name the areas that nobody was assigned.']
  thin: [the thin areas too, Also list the areas that have only one source.]
  news: [news only, Use only news articles.]
  papers: [papers only, Use only academic papers.]
  internal: [internal documents only, Use only internal documents.]
  cite: [sources, Give the source URL and date of each finding.]
  gap: [a follow-up on a gap, 'Gap: only one source so far.']
  memory: [work from an earlier call, 'Gap: only one source so far.']
  refine: [follow-ups on the gaps, 'Check the coverage, and follow up on any gaps.']
  everyone: [every agent for every query, Choose as few subagents as will do.]
  always_search: [a search for every message, A greeting or a thank-you needs no subagent.]
  by_form: [routing by length or punctuation, Decide by what the query means.]
  catch_all: [a catch-all entry, Do not include a catch-all entry.]
  bare: [JSON with no code fence, 'Reply with JSON only, with no code fence.']
  one_if_simple: [one subtopic for a lookup, 'If the query is a simple question, return a list with one item.']
  none_if_simple: [no subtopics for a lookup, 'If the query is a simple question, return an empty list.']
