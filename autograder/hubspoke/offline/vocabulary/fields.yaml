# What the name of a field, a tag or a placeholder means. The longest phrase wins.
id: [id, identifier, index, slug, key]
topic: [topic, goal, objective, original topic, research goal, overall goal, main topic, purpose]
name: [name, title, heading, label, header, headline]
part: [subtopic, sub topic, area, aspect, angle, dimension, facet, theme, category, branch, subfield, slice,
  subtask, sub task, topics, plan, decomposition, item, subject, assignment, sub question, subquestion,
  strand, part, entry, workstream, domain, pillar, subarea, delegation, step, chapter, sector, segment,
  outline, field, corner, beat, group, lens, ways]
section: [section, report]
scope: [scope, description, focus, definition, boundary, covers, in scope, what, what to find, what it covers,
  remit]
query: [query, question, search terms, keyword, term, search query, key questions, search string, search]
brief: [brief, prompt, instruction, task, request, message, directive, guidance, ask, input,
  briefs]
reason: [reason, reasoning, rationale, why, justification, explanation, note, comment, thought, thinking,
  feedback, critique, remark, scratchpad, thoughts, scratch]
status: [status, coverage, verdict, rating, level, state, assessment, evaluation, grade, depth, judgement,
  judgment, outcome, review, quality]
score: [score, completeness, percent, percentage, pct, ratio, share, fraction]
confidence: [confidence, certainty, reliability, credibility, relevance, strength, trust]
enough: [sufficient, complete, enough, done, adequate, finished, satisfied, ok, pass, approved, stop, ready,
  comprehensive, substantive, good, valid]
more: [needs more, more, continue, another round, refine, refinement, retry, needs work, further, again,
  incomplete]
gap: [gap, follow up, todo, remaining, next, open questions, unanswered, limitations, caveat, weakness,
  unknown, unresolved, to research, outstanding, hole, issue, shortfall, still needed, uncertainty, redo,
  still missing, what is needed, needed]
missing: [missing, uncovered, not covered, absent, unaddressed, lacking, miss, not found, no sources,
  no results, empty, no evidence]
partial: [partial, partially covered, thin, weak, shallow, under covered]
covered: [covered, well covered, fully covered, strong, addressed, present]
new: [new, additional, extra, unplanned, overlooked, unassigned, omitted, add, added, blind spot, unlisted,
  suggested, forgotten, left out, not in plan, addition, omission, unresearched]
claim: [findings, fact, claim, point, insight, statement, evidence, result, takeaway, bullet, observation,
  highlight, key findings, key points, key facts, hit, learning]
text: [text, summary, content, body, answer, analysis, synthesis, overview, detail, paragraph, prose,
  narrative, response, conclusion, introduction, write up, markdown, snippet, excerpt, quote, information,
  output, reply, meaning, abstract]
context: [context, prior findings, known, background, previous findings, earlier findings, prior, material,
  already known]
source: [source, citation, reference, document, article, bibliography, provenance]
url: [url, link, address, uri, href]
date: [date, published, year, when, timestamp, published date, publication date]
publisher: [publisher, author, organization, outlet, publication]
source_kind: [source type, source kind, document type]
agent: [agent, subagent, sub agent, worker, role, specialist, assignee, agent type, subagent type,
  assigned to, agent name, stage, pipeline, spoke, tool, recipient]
route: [route, type, kind, mode, complexity, classification, intent, query type, strategy, path, decision,
  effort, class, tier, size, scale]
conflict: [conflict, contradiction, disagreement, discrepancy, inconsistency]
error: [error, failure, failed, problem]
found: [found, success, has sources, has evidence, has findings, supported, verified, available]
count: [count, number, n, total, how many]
priority: [priority, rank, order, importance, weight]
exclusion: [exclude, exclusion, out of scope, avoid, not cover]
figure: [value, figure, statistic]
advice: [recommendation, advice, next steps]
