# What one of a set of given words means. The longest phrase wins.
status:
  well-covered: [covered, well, well covered, fully covered, full, complete, good, sufficient, ok, success,
    strong, found, done, adequate, high, thorough, solid, "yes", pass, enough, deep, substantive, rich,
    approve, accept, stop, finish, green, "true", supported, verified, confirmed, skip, give up]
  partial: [partial, partially covered, partly covered, partly, thin, weak, shallow, insufficient, incomplete,
    limited, medium, some, needs more, needs work, under covered, moderate, sparse, continue, refine, revise,
    more, amber, yellow, poorly covered, not enough, inadequate, gaps found, has gaps, retry, again, go on]
  missing: [missing, none, not covered, uncovered, absent, empty, no results, not found, no sources, nothing,
    nothing found, gap, no coverage, no evidence, no data, low, "no", poor, red, no findings, "false",
    unsupported, refuted, not supported]
  failed: [error, failed, failure, unavailable, timed out, timeout, overloaded, errored]
effort:
  nobody: [none, nobody, no agent, no research, chat, chitchat, trivial, direct, self, answer directly,
    conversational, no subagent, small talk, greeting]
  lookup: [simple, look up, factual, fact, quick, narrow, single, question, easy, low, shallow, small, light,
    basic, specific, search only, simple question, factual question, plain, fast, short, 1 fact, single fact,
    datum, 1 search, single search, self serve, quick fact, answer, 1 off, brief, overkill, unnecessary,
    1 look up]
  comparison: [comparison, compare, moderate, medium, comparative, focused, standard, versus]
  broad: [broad, complex, research, report, deep, full, topic, comprehensive, high, survey, large, heavy,
    multi, pipeline, open ended, decompose, decomposition, investigation, exploratory, research question,
    broad question, wide, hard, team, overview, engagement, whole report, study, multi part, big, major,
    in depth, project, plan, more than 1, several, multiple, researchers, dive, involved]
agent:
  search: [search, searcher, web, researcher, research, scout, retriever, retrieval, news, finder, look up,
    gatherer, explore, general purpose, general, reporter, find]
  documents: [document, document analysis, document analyst, papers, academic, internal, literature, reader,
    library, archive]
  analysis: [analysis, analyst, analyze, extractor, extract]
  synthesis: [synthesis, synthesizer, synthesize, summarizer, summary, summarize, combine, merge]
  report: [report, writer, write, editor, formatter]
  review: [reviewer, review, critic, evaluator, evaluate, coverage, auditor, checker]
source_kind:
  news: [news, press, web, media, article]
  paper: [paper, academic, journal, scholarly, study, research, literature]
  internal: [internal, company, memo, document, report]
