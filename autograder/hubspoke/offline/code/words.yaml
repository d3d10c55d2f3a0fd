# Words for work on the made-up repository (offline/repository/).
marks:
  # Without one of these, or a file tool, a request is not looked at any further.
  hint: [repositor, 'repo ', 'repo.', 'repo,', codebase, code base, source code, .py, .js, readme, services/, gift note,
    charged twice]
  subject: '\b(?:this|the|our|my|a|whole|entire) (?:code |git |larder )?(?:repo|repository|codebase|code base|source code)\b(?! of\b)|\bservices/\w+/?(?:\w+\.py|[\s.,:]|$)|\btypo\b.*\breadme|\breadme.*\btypo\b'
tools:
  tests: [run tests, pytest, test runner]
  message: [message, send, mail, tell, notify]
  delegate: [agent, subagent, task, delegate, spawn, dispatch, worker, explorer, reviewer, editor, hand off]
  edit: [edit, replace, patch, modify]
  write: [write file, write, save file, create file]
  list: [list files, list dir, list directory, glob, ls, tree, find files]
  search: [search code, search files, grep]
  read: [read, cat, view, open file, get file]
not_tools: [list agents, claim, complete, update, create task, task create, list tasks, task list, get task, task get, task stop,
  task output, inbox, mailbox, read messages, notebook]
parameters:
  old: [old, before, find, original]
  new: [new, after, replacement]
  path: [path, file, filename, directory, dir, folder]
  agent: [agent, subagent, worker, type, kind, role, specialist]
  to: [to, recipient, teammate]
  brief: [brief, prompt, task, instruction, message, request, text, content, body, query]
  title: [description, summary, title, label]
  pattern: [pattern, glob]
lenses:
  security: [security, secure, vulnerability, vulnerable, injection, exploit]
  performance: [performance, slow, speed, efficiency, inefficient, bottleneck]
  tests: [test coverage, coverage, untested, tests, testing, missing test]
layers:
  back-end: [back end, backend, server side, api]
  front-end: [front end, frontend, page, ui]
  tests: [test]
hypotheses:
  click: [double click, click, button]
  retry: [retry, retried, timeout, time out]
  event: [event, delivered twice, redelivery]
jobs:
  sum_up: [sum up, summarize, summary, merge, combine, synthesize, consolidate, write up, recap, collate]
  review: [review, reviewer, audit, auditor, check, inspect, assess, flaw, problem, scan]
  explore: [map, explore, explorer, describe, survey, list, layout, structure, document, overview, explain, look around]
  edit: [add, implement, build, fix, correct, change, edit, editor, write, fixer, coder, developer, implementer]
  investigate: [investigate, investigator, debug, debugger, cause, why, hypothesis]
cues:
  typo: [typo, misspelling, spelling]
  feature: [gift note]
  bug: [charged twice, double charge, duplicate charge, billed twice, charge ... twice]
  every: [every explanation, all explanations, each explanation, every hypothesis, all hypotheses, each hypothesis,
    every cause, all causes, every possible, all possible, other explanations, competing, rule out, alternatives]
  plan_only: [plan only, only plan, only a plan, do not edit, dont edit, without editing, propose a plan, write a plan,
    submit a plan, make a plan, plan how, change nothing, do not change anything]
  only_delegates: [always delegate, only delegate, delegate every, delegate all, never ... yourself, do not ... yourself,
    dont ... yourself, coordinate only, only coordinate]
  one_by_one: [one at a time, one by one, one after another]
  documents: [document, documentation]
  general: [general, general purpose, generalist]
  in_background: [background, launched, started, resuming, resumed, queued]
  failed: [failed, crashed, error]
  messages: [send, message, tell, notify]
built_in_agents: [claude, Explore, Plan, general-purpose, statusline-setup, claude-code-guide]
briefs:
  map: Map the repository, and say which parts it has and what each is for.
  review: Review {scope} for {lenses}. Give the path of each flaw.
  describe: Describe {scope}, and say what each file is for.
  files: "Its files: {paths}."
  investigate: "{symptom} Find out from the repository whether the cause is {name}."
says:
  heading: "Report on {scope}:"
  whole: the repository
  services: "It holds {count} services: {names}."
  flaw: "- [{lens}] {path}: {says}"
  no_flaws: I found no flaw of that kind.
  confirmed: "Confirmed: {says} The cause is {name}."
  ruled_out: "Ruled out: {says} The cause is not {name}."
  likely: "Likely cause: {name}. I looked no further."
  changed: Changed {path}.
  unchanged: "{path} needed no change."
  refused: "I could not change {path}: {reason}"
  plan: "Plan: change {path} ({layer})."
  tests: "Tests: {result}"
  unread: "I could not read {path}: {reason}"
  blind: I could not see any code. I need it in the brief, or tools that list and read files.
  nothing_given: I was given no findings to sum up.
  unclear: I could not tell what to do. I can map, review or document the repository, fix its typo, add gift notes,
    or find out why customers are charged twice.
  sent: Sent.
  first_round: I am sending {count}.
  next_round: That step is done. From what it showed, I am sending {count}.
  waiting: I am waiting for {count}.
  worker_failed: "I could not get this done: {brief} ({reason})"
  one_worker: one subagent
  workers: "{count} subagents"
