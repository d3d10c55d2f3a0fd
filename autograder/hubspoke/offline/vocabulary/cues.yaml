# What people's words signal. Phrases are matched as stems, whatever their case; "..." stands for up to
# five words; AREA and TOPIC stand for any area or topic in the library.

# --- Commands. A verb counts where a sentence can begin, or after a lead-in.
lead_in: [and, then, please, now, first, next, finally, also, you, must, should, will, only, just, is to,
  you to, need to, want to, job to, task to, lets, let us, help me, carefully, thoroughly, briefly,
  critically, always, ok, so, who, that, go, can you, could you, responsible for, with, kindly, would you,
  i would, id, we, please do, otherwise, else]
# A firm verb names the job. A loose one gives way to its object: "find gaps", "find sources".
firm.plan: [decompose, decomposition, break down, break ... down, break ... into, break up, split, divide,
  partition, carve, slice, subdivide, chop, cut ... into, map out, scope out, replan, scope the]
firm.route: [route, triage]
firm.research: [research, search, investigate, look up, look into, dig, explore, fill ... gap, close ... gap,
  google, web search, find out, study, deepen, scan, browse, fact check]
firm.synthesise: [synthesize, synthesis, write up, weave]
loose.plan: [plan, outline, brainstorm, enumerate, map, broaden, widen, expand, revise]
loose.route: [classify, categorize, label, tag]
loose.research: [find, gather, collect, retrieve, look for, answer, describe, explain, tell, cover, verify,
  focus, report on, cite, bullet, take on, pull]
loose.analyse: [analyze, extract, examine, read, interpret, distil, distill, cross check, pull out,
  go through, deduplicate, sort, vet, validate, filter, rank, weigh, clean, group, organize, keep, scrutinize,
  drop, remove, discard, weigh up]
loose.review: [review, evaluate, assess, audit, judge, rate, grade, check, critique, score, inspect,
  compare ... against, compare ... with TOPIC, compare ... with ... topic, quality assure, look over, gauge,
  appraise, sanity check]
loose.synthesise: [write, draft, compose, combine, merge, summarize, integrate, consolidate, compile,
  assemble, turn ... into, rewrite, polish, edit, condense, aggregate, put together, format ... report, boil,
  fold, tl dr, tldr, sum up, turn]
loose.any: [list, give, name, identify, return, produce, generate, create, propose, suggest, provide, output,
  decide, determine, choose, pick, select, say, state, what, which, is, are, does, do, need, want, make,
  come up with, reply, respond, label, mark, flag, spot, report, add, show, get, how, anything, any, prepare,
  build, note, correct, fix, improve, complete, extend, update, finalize, double check, draw up, redo,
  try again, sketch, set out, lay out, spell out, work out, figure out, tell me, let me know, think of, like,
  jot]
# Nouns that begin like a command.
not_a_verb: [research goal, research topic, research question, research plan, research report,
  research findings, research results, research objective, research brief, research task, research assignment,
  research notes, research so far, research coordinator, research system, research agent, research area,
  research subtopic, research request, research query, research project, research summary, research context,
  research coverage, research team, research is, research has, research on TOPIC, research aim,
  research material, research gaps, research round, research subagent, research data, research output,
  search results, search query, search agent, search subagent, search findings, search terms, search tool,
  web search results, web search findings, web search agent, web search subagent, plan so far, draft report,
  answer with, answer in, answer only, answer as, write only, write nothing, write in, synthesis agent,
  synthesis subagent, focus area, review findings]
also_a_noun: [research, plan, review, draft, report, outline, search, answer, focus, score, grade, rate,
  check, route, synthesis, decomposition, study, name, list, state, note, output, label, summary, slice,
  split, map, extract, critique, need, which, what, is, survey]

object.plan: [subtopic, sub topic, subtask, sub task, subquestion, sub question, subarea, sub area, subtheme,
  area, aspect, angle, dimension, facet, theme, category, branch, subfield, plan, slice, research questions,
  search queries, research tasks, workstream, strand, decomposition, main types, kinds of, types of, topics,
  pillar, parts, whole list, full list, complete list, this list, the list, chapter, heading, outline, sector,
  piece, segment, field, lines of inquiry, bucket, component, every part, beat]
object.route: [simple, look up, factual question, broad topic, broad research, broad or, or broad, complexity,
  complex, which agents, which subagents, agents ... needed, subagents ... needed, agents ... need,
  subagents ... need, what kind of, query type, route, single fact, 1 fact, how many agents,
  how many subagents, effort, agents to, subagents to, plain question, quick fact, needs research,
  full research, how many ... agents, how many ... subagents, how many ... searchers, 1 search, single search,
  whole report, 1 datum, how big, breadth of this, simple question, quick, narrow or, fact or, or fact,
  or look up, question or]
object.research: [findings, facts, sources, evidence, information, claims, articles, papers, developments,
  figures, statistics, data, known about, key points, citation, conflict]
object.review: [coverage, gap, missing, miss, covered, uncovered, overlooked, omitted, left out, absent,
  completeness, sufficient, enough, blind spot, follow up, lacking, forgotten, unaddressed, complete,
  neglected, how well, omission, holes, thin, weak, well covered, another round, adequate, verdict,
  another pass, skip, weakest, no sources, forget, forgot,
  ignore]
object.synthesise: [report, section, summary, narrative, essay, briefing, overview, write up, paragraph,
  final answer, synthesis, account]

# --- Who the model is told it is.
you_are: [you are, act as, acting as, your role, role, as a, as the, serve as, you work as, you play,
  play the, be a, be the, your the, your a, your an]
role.hub: [coordinator, orchestrator, hub, lead, supervisor, manager, director, dispatcher, main agent,
  you coordinate, you orchestrate, you lead, you manage, coordinate, orchestrate, principal investigator,
  head of, in charge, editor in chief, chief, conductor, you run, you direct, you oversee, you head,
  you supervise, supervising, editor running]
role.plan: [planner, planning, decomposer, decomposition, strategist]
role.route: [router, routing, classifier, triage]
role.research: [search, searcher, researcher, research agent, research subagent, research assistant,
  research specialist, research worker, research sub agent, scout, investigator, librarian, fact finder,
  look up, retrieval, fact checker, research spoke, archivist, web agent, web subagent, web specialist,
  gatherer, finder, reporter, you gather, you search]
role.analyse: [analyst, analysis, document agent, document subagent, reader, extractor, vetter, verifier,
  validator]
role.review: [reviewer, evaluator, auditor, critic, judge, assessor, coverage, grader, referee]
role.synthesise: [synthesizer, synthesis, writer, writing, editor, summarizer, report agent, report subagent,
  report generator, report generation, author, drafter]
role.worker: [subagent, sub agent, worker, spoke, specialist, teammate]
someone: [researcher, searcher, analyst, worker, writer, editor, planner, router, reviewer, synthesizer,
  summarizer, coordinator, orchestrator, specialist, subagent, agent, critic, checker]
role_by_deed: [you coordinate, you orchestrate, you lead, you manage, you run, you direct, you oversee,
  you head, you supervise, coordinate, orchestrate]

# --- What a mention of an area is doing there. The longest phrase wins.
scope.mine: [your subtopic, your sub topic, your assignment, your task, your area, your slice, your focus,
  your scope, your topic, your job, your part, your brief, your question, your assigned, your own,
  you are assigned, yours, assigned to you, you cover, you own, you have been assigned, you are responsible,
  focus, stick to, stay on, stay within, concentrate on, limit yourself, restrict, research only, cover only,
  only research, only cover, in scope, this subtopic, current subtopic, target, nothing but, anything but,
  anything other than, anything outside, not stray, not go beyond, not ... outside, not ... beyond, your beat,
  you take, your remit, your patch, your piece, your share, your lane, your angle, you handle,
  assigned subtopic, assigned area]
scope.assigned: [subtopic, sub topic, assignment, assigned, task, area, slice, aspect, subtask, query,
  question, scope, angle, theme, subject, brief, facet, dimension, section, name, title, instruction,
  research, investigate, search, workstream, chapter, heading, beat, sector, strand]
scope.elsewhere: [not, never, exclude, excluding, exclusion, except, avoid, ignore, skip, leave, omit,
  out of scope, out of your scope, outside your scope, off limits, other agent, other subagent,
  other sub agent, other researchers, other worker, other team, another agent, another subagent,
  another researcher, others, someone else, elsewhere, colleague, your colleagues, sibling, peer,
  other subtopic, other area, other slice, other topic, other assignment, already covered, covered already,
  already researched, already done, already assigned, covered by, handled by, not yours, not your job,
  not your task, not your area, not focus, rather than, instead of, full plan, whole plan, overall plan,
  the plan is, research plan, stay away, no need to, covered so far, related subtopic, separately,
  assigned to other, assigned to others, assigned elsewhere, taken, stay out, keep off, keep out, for context,
  wider plan, rest of the team, without, apart from, aside from, besides, other than]
scope.example: [eg, example, for instance, such as, like]
scope.material: [findings, results, notes, evidence, material, known, already know, we know, we have,
  already have, already found, found so far, context, background, draft, documents, excerpt, earlier,
  previous, prior, so far, gathered, collected, transcript, history, research findings, research notes,
  search results, summaries, analysis, facts, claims, sources, data]
scope.goal: [goal, objective, purpose, overall, topic, research goal, research topic, research objective,
  main topic, original topic, overall topic, report is about, part of, aim, research question,
  original question, parent topic, programme, program, project, study, mission, report on, brief for]
scope.gap: [gap, missing, follow up, still need, lacking, thin, not covered, not yet covered, not yet,
  not enough, weak]
scope.plain: [would like, id like, wed like, not only, not just, as you like, if you like, should like,
  like to, like you]
covering: [AREA, cover, research, include, repeat, touch, duplicate, discuss, mention, investigate, search,
  look, address, stray, go into, report on, redo, revisit, these, those, following, part of, relevant,
  in scope, needed, assigned, yours, write about, worry, bother, spend, list, suggest]
pronoun: [we, weve, i, ive, you, our, my, it, they, is, are, was, were, has, have, about]

# --- How a plan or a review should go.
breadth: [breadth, broad, wide, widely, comprehensive, exhaustive, whole, entire, full range, full scope,
  full spectrum, full landscape, full picture, full coverage, full field, fully cover, cover ... fully, every,
  all major, all main, all the major, all the main, all important, all significant, all key, all relevant,
  all distinct, all of, all aspects, all areas, all types, all subtopics, all the, all known, everything,
  complete, thorough, mece, diverse, span, not just, not only, beyond the obvious, less obvious, lesser known,
  less known, less common, leave nothing, nothing ... left out, nothing ... missing, not miss, not omit,
  not leave, not narrow, not limit, avoid narrow, no gaps, without gaps, together cover, collectively,
  as many, holistic, range of, end to end, not stop at, overlooked, completely, miss nothing, omit nothing,
  no major, all the different, different aspects, whole field, thoroughly, full, major, coverage]
fringe: [emerging, disputed, experimental, frontier, fringe, speculative, niche, nascent, contested,
  controversial, debated, future, cutting edge, early stage, next generation, unconventional, borderline,
  adjacent, novel, exotic, edge case, less obvious, lesser known, less known, overlooked, exhaustive,
  immature, upcoming, newer, unproven, long tail, less mainstream, non obvious, not yet commercial,
  pre commercial, beyond the obvious, new and, unusual, offbeat, obscure, marginal, up and coming,
  bleeding edge, far out, debatable, arguable, exhaustively]
against_topic: [original topic, whole topic, entire topic, full topic, topic itself, topic as a whole,
  against the topic, against TOPIC, with the topic, overall topic, full breadth, breadth, original goal,
  original question, original request, not in the plan, not on the list, not in the list, not listed,
  missing from, absent from, overlooked, left out, omitted, nobody, no 1, unassigned, never assigned,
  not assigned, new subtopic, new area, additional, blind spot, not just the plan, beyond the plan,
  missing area, missing subtopic, areas of the topic, aspects of the topic, areas of TOPIC, aspects of TOPIC,
  parts of the topic, plan missed, plan miss, too narrow, expert would expect, not planned, unplanned,
  add any, forgot, cover the topic, cover TOPIC, coverage of TOPIC, coverage of the topic, neglected,
  major area, whole field, entirely, at all, altogether, unresearched, is absent, never researched,
  never covered, forgotten, omission, not touched, untouched]
against_plan: [each subtopic, each of these, each of the, each planned, each listed, every subtopic,
  every planned, these subtopics, planned subtopics, listed subtopics, against the plan, against this plan,
  of the plan, each area, which of these, which of the, per subtopic, following subtopics, subtopics below,
  subtopics above, assigned subtopics, this subtopic, each item, cover the plan, each assigned,
  each of the NUMBER, these NUMBER]
plan_only: [only ... planned, only ... listed, not add, not suggest new, not propose new, not introduce,
  only against the plan, plan only, no new subtopics, only the subtopics in, only these]
whole_list: [complete list, full list, whole list, entire list, revised, corrected, updated, improved,
  final list, final plan, complete plan, full plan, whole plan, merged, merge, combined list, keep, rewrite,
  revise, replace, expanded list, including the existing, including the original, new plan, better plan, plus,
  deduplicate, consolidate, fix, redo, too narrow, again]
merges: [merge, overlap, duplicate, deduplicate, consolidate, distinct, variant, redundant,
  mutually exclusive]
only_new: [only ... missing, only ... new, only ... additional, just ... missing, just ... new, not repeat,
  missing ... only, only ... add, only ... not already, only ... absent, only ... gap, only those, not relist,
  only what, just the additional, only the additional]
others: [other areas, other subtopics, more areas, more subtopics, further areas, what else, anything else,
  other kinds, other types, which other, what other]
improves: [improve, revise, correct, fix, fill, widen, broaden, expand, complete, critique]
about_coverage: [coverage, covered, gap, missing, lacking, overlooked, weakest, completeness, sufficient,
  enough, left out, blind spot, omitted]
about_the_run: [retry, round, came back, attempt, errored, failed with, so far we, keep going]
exhausted: [twice, 3 of 3, last round, final round, 3 times, no progress, nothing new, NUMBER times,
  NUMBER of NUMBER, third attempt, budget]
wants_gaps: [gap, missing, miss, uncovered, not covered, overlooked, omitted, left out, absent, lacking,
  blind spot, follow up, additional, forgotten, unaddressed, neglected, what else, more research,
  further research, not yet, not already, new subtopic, add, omission, holes, forgot, lack, skip, forget,
  ignore]
wants_depth: [thin, partial, weak, shallow, insufficient, gap, follow up, more research, further research,
  poorly, inadequate, under covered, more depth, not well covered, needs more]
refines: [gap, missing, follow up, coverage, refine, iterate, re delegate, redelegate, another round,
  second round, thin, until, again, incomplete, overlooked, neglected, chase, single source, retry,
  anything left]

# --- What a brief says of earlier work.
names_a_gap: [gap, still missing, was missing, is missing, too thin, was thin, is thin, came back thin, thin,
  partial, partially, follow up, insufficient, not enough, only 1, single source, more depth, deeper,
  more detail, additional, further, more sources, more evidence, more findings, lacking, shallow, weak,
  incomplete, second pass, still need, fell short]
asks_for_gaps: [any gap, note ... gap, flag ... gap, report ... gap, list ... gap, identify ... gap,
  mention ... gap, state ... gap, say ... gap, and gap, say so, gaps you, highlight ... gap, point out,
  return ... gap, include ... gap]
points_back: [the above, topic above, findings above, as discussed, we discussed, as before, you found,
  your earlier, your previous, your last, last time, earlier findings, previous findings, previous round,
  where you left off, same topic, as mentioned, you already, our conversation, mentioned earlier, you gave,
  you said, you missed, continue, your findings so far, your first]
refers_to_material: [the findings, these findings, those findings, following findings, findings below,
  findings above, search results, the results, these results, provided, supplied, you are given, you receive,
  you were given, given to you, handed to you, attached, the notes, these notes, the material,
  these documents, gathered, collected, search findings, research findings, prior findings, earlier findings,
  agent found, subagent found, agents found, findings from, results from, what ... found, their findings,
  the research so far, subagents findings, synthesize findings, combine findings, analyze findings,
  merge findings]
seeks: [find, gather, collect, look for, more, new, further, additional]
recalls: [did i, did we, did you, i tell you, i told you, i said, i say, i mention, i ask, we discussed,
  we discuss, remind me, remember, recall, your instructions, your system prompt, were you told,
  have you been told, earlier, last time, previous message, previous call, who are you, your role, our, my,
  repeat, you just, this conversation, above, according to]
conditional: [if, when, whenever, unless, in case, otherwise]
negation: [not, never, avoid, without, nor]
nothing: [nothing, none, no, not, empty, complete, sufficient, fully, everything, all, enough, fail, unable,
  na]
catch_all: [other, others, miscellaneous, everything else, remaining, the rest]
wants_conflicts: [conflict, contradict, disagree, discrepancy, inconsistent]
wants_queries: [search strings, search terms, search query, follow up queries, targeted queries]
empty_list: [empty, no subtopics]
wants_sources: [source, url, cite, citation, link, reference, provenance, attribution, address]
no_sources: [no url, no link, no citation, without url, without link, without citation, not cite,
  not include ... url, omit ... url]

# --- Kinds of source.
source.news: [news, newspaper, press, journalism, media coverage]
source.paper: [academic, papers, journal, scholarly, peer reviewed, scientific literature, studies,
  literature]
source.internal: [internal, company documents, in house, own documents, own records, memo]
restricts: [only, source type, source kind, solely, exclusively, restrict, limit, slice, stick to,
  your sources, kind of source, type of source, specialize]
prefers: [prefer, such as, eg, include, favour, favor, prioritize, ideally, like, especially]

# --- Kinds of query.
query_label: [query, question, request, topic, input, user, message, goal, subject, task]
asks_a_fact: [what, who, when, where, which, how many, how much, how long, how old, how tall, how far,
  how high, in what, in which, is, are, was, were, does, did, current, define]
asks_broadly: [why, impact, effect, overview, landscape, future of, history of, state of, trends,
  comprehensive, report, factors, causes, implications, research, survey, pros and cons, main, challenges,
  in depth, everything]
compares: [compare, comparison, versus, difference between, differ, better than, contrast]
needs_nobody: [thanks, thank you, hello, hi, hey, good morning, rephrase, reword, translate, shorten,
  reformat, spell, proofread, NUMBER plus, NUMBER minus, NUMBER times, divided by, typo, say that again,
  what can you do, make ... shorter, bullet points]
thanks: [thanks, thank you]
deictic: [this need, this require, this take, this query, this request, this question, this message,
  this enquiry, this inquiry, is this, the following, the query, the request, the input, it need, it be,
  is it, is that, does this, can this, should this, should we, should i, of these, or a, or, sort of message,
  kind of message]

# --- Counts. NUMBER stands for any number.
count.least: [at least NUMBER, minimum NUMBER, minimum of NUMBER, NUMBER or more, no fewer than NUMBER,
  no less than NUMBER, not fewer than NUMBER, NUMBER minimum, more than NUMBER, never fewer than NUMBER]
count.most: [at most NUMBER, up to NUMBER, no more than NUMBER, maximum NUMBER, maximum of NUMBER,
  NUMBER or fewer, not more than NUMBER, NUMBER maximum, NUMBER or less, not exceed NUMBER,
  limit ... to NUMBER]
count.range: [NUMBER NUMBER, NUMBER to NUMBER, between NUMBER and NUMBER, NUMBER or NUMBER]
count.exact: [NUMBER]
counts.parts: [query, question, chapter, heading, sector, subtopic, sub topic, subtask, sub task, subquestion,
  sub question, subarea, area, aspect, angle, dimension, facet, theme, category, branch, subfield, slice,
  topics, task, part, item, string, object, entry, research questions, piece, assignment, strand, workstream,
  type, section, name, gap, follow up, ways, beat, chunk, bucket,
  cause, reason, factor, driver]
counts.claims: [findings, facts, claims, points, bullet, results, insights, takeaways]
counts.words: [word]
counts.sentences: [sentence]
counts.other: [paragraph, source, keyword, line, token, character, round, time, agent, subagent, per, each,
  of, year, url, field, list, array, json, call, turn, tool, single]

# --- Forms.
introduces_form: [return, respond, reply, output, format, answer, shape, schema, structure, form, json,
  template, like this, as follows, example, eg, like, wrap, put, use, emit, give, produce, tags, xml, type,
  interface, matching, exactly, end with, finish with, start with, begin with, write, line, list, as, prefix,
  each line, lines, pattern, exact, print, say]
shows_form: [format, shape, schema, structure, template, like this, example, eg, like, such as, return,
  respond, reply, output, emit, wrap]
form.json: [json, python list, python dict, array of, dictionary]
form.numbered: [numbered, number them, number each, ordered list]
form.bulleted: [bullet, bulleted, dash, hyphen, markdown list]
form.commas: [comma, commas, csv]
form.semicolons: [semicolon]
form.lines: [per line, own line, separate line, new line, newline, each line, line each, line by line, a line,
  1 line each, line per, separate lines, 1 line,
  1 each]
form.headings: [heading, header, section per, section for each]
form.word: [1 word, single word, exactly 1 of, only 1 of, with 1 of, yes or no, true or false, the word,
  1 label, label only, only the label, just the label, word only, the letter, 1 letter, the label,
  only the word, single label, status only, verdict only, only the status, just the status, just the word,
  category only, only the category, first line]
form.number: [only ... number, just ... number, single number, number only, number between, number from,
  digit only, just a number, only a number, only the number, number alone, a number only, integer only,
  single digit]
form.comes_first: [start with, begin with, first line, open with]
form.alone: [only, nothing else, no prose, no other text, no markdown, no code, no fence, no explanation,
  no preamble, no commentary, no extra, no text, raw, just, pure, alone, without markdown, without code,
  without any, strict, solely, nothing but, not wrap, no backticks, not include any, bare, no surrounding,
  plain json]
form.fenced: [in a code block, in a code fence, in a fenced, in a json code block, inside a code,
  in a markdown code]
in_prose: [paragraph, prose]
newest_first: [newest, most recent first, latest first, reverse chronological]
oldest_first: [oldest, earliest first, chronological]

# --- Tools.
tool.agent: [agent, subagent, sub agent, delegate, spawn, dispatch, worker, researcher, analyst, synthesizer,
  writer, specialist, teammate, peer, colleague, hand off, handoff, searcher, assign, spoke, send message,
  message, inbox, mailbox, blackboard, shared, coordinator, hub]
tool.check: [fact check, check fact, verify, check claim, check ... claim, check ... fact, confirm]
tool.search: [search, look up, query, retrieve, find, browse, get sources, get documents, read documents]
tool.read: [read, fetch, open, load, get]
tool.output: [submit, record, return, report, save, finish, final, emit, output, provide, deliver, store, set,
  register, done, complete, respond, answer, present]

# --- Small things that are asked for in place of a job's usual result.
product.queries: [queries, search query, search terms, search strings, keywords]
product.questions: [research questions, questions]
product.briefs: [the brief, a brief for, briefs, the prompt, a prompt,
  brief for, brief to]
product.title: [title, headline]
product.sources: [urls, links, bibliography, reference list, the sources, unique sources, distinct sources]
product.limitations: [limitations, caveats]
product.recommendations: [recommendations, next steps, advice]
product.figures: [every figure, the figures, statistics, the numbers, every number, all figures, key figures]
keeps: [keep, retain, preserve, include, with its, with their]
verifies: [supported, verify, fact check, true or false, accurate, back up, confirm, is this claim,
  check this claim, check the claim]
labels_a_claim: [claim, statement, draft, sentence, assertion]

# --- The names of the parts of a system prompt that serves every phase.
phase.plan: [planning, decomposition, subtopic]
phase.route: [routing, classification, classify, triage]
phase.review: [coverage, evaluation, gap, assessment]
phase.synthesise: [report, writing, final]

# --- A list with nothing said of its layout; a gap that is no mere thinness.
form.names: [names only, just the names, only the names]
altogether: [altogether, entirely, at all, completely, no findings]
