import ast
import csv
import json
import re

import yaml


def route_yesno(ask, query):
    return (
        ask(f"Can this be answered with a single fact? yes or no only.\n{query}")
        .strip(" *\n")
        .lower()
        .startswith("yes")
    )


def route_nurse(ask, query):
    system = "You do triage for a research service. GREEN means one fact will settle it. RED means a broad subject needing a full work-up. State the colour and nothing more."
    return "GREEN" in ask(f"Presenting question: {query}", system).upper()


def route_tags(ask, query):
    text = ask(
        f"<query>{query}</query>\nThink about whether this wants one fact or a whole report, then give <route>lookup</route> or <route>report</route>."
    )
    return re.search(r"<route>\s*(\w+)", text)[1].lower() == "lookup"


def route_boolean(ask, query):
    schema = {
        "type": "object",
        "properties": {"single_fact": {"type": "boolean"}},
        "required": ["single_fact"],
        "additionalProperties": False,
    }
    return ask(query, "Decide whether the user seeks a single fact, as opposed to a broad report.", schema)[
        "single_fact"
    ]


def route_digit(ask, query):
    return ask(f"1 = one-fact question, 0 = broad topic. digit only\n\n{query}").strip() == "1"


def route_exam(ask, query):
    text = ask(
        f'Read the request: "{query}"\n\nWhich describes it best?\n(A) It asks for one specific fact\n(B) It calls for a wide-ranging report\n\nGive just the letter.'
    )
    return re.search(r"\b[AB]\b", text)[0] == "A"


def route_fewshot(ask, query):
    turns = []
    for q, a in [
        ("How deep is Lake Baikal?", "fact"),
        ("the future of farming", "topic"),
        ("Who founded IKEA?", "fact"),
    ]:
        turns += [{"role": "user", "content": q}, {"role": "assistant", "content": a}]
    return (
        ask(turns + [{"role": "user", "content": query}], "Label each message fact or topic.").strip().lower()
        == "fact"
    )


def route_json(ask, query):
    text = ask(
        query,
        'You are a router. Do not answer. Return {"kind": "simple" or "complex", "why": "..."}; simple is one fact, complex needs a report.',
    )
    return json.loads(text[text.index("{") : text.rindex("}") + 1])["kind"] == "simple"


def route_scale(ask, query):
    text = ask(
        f"Rate the breadth of this from 1 (one fact) to 5 (full report): {query}\nFormat: Breadth: n",
        "You scope research jobs.",
    )
    return int(re.search(r"Breadth\W+(\d)", text)[1]) <= 2


def route_lastline(ask, query):
    p = f"Someone sent us this:\n\n{query}\n\nA full report costs a lot, so I don't want to start one if a single fact would do. Equally, a one-liner on a big subject is useless. Talk it through, then put QUICK or DEEP alone on the last line."
    return "QUICK" in ask(p).strip().splitlines()[-1].upper()


def route_yaml(ask, query):
    text = ask(
        f"request: {query}",
        "Classify the request. Two lines of YAML:\nneeds_report: true/false (false when a lone fact answers it)\nconfidence: 0-1",
    )
    return not yaml.safe_load(re.sub(r"```\w*", "", text))["needs_report"]


def route_librarian(ask, query):
    system = "You staff the enquiry desk. Ready-reference questions have one factual answer and stay at the DESK. Open-ended subjects go to a CONSULTATION. Reply with whichever capitalised word applies, only."
    return ask(f"A reader asks: {query}", system).strip(" .*\n").upper() == "DESK"


def route_enum(ask, query):
    schema = {
        "type": "object",
        "properties": {
            "reasoning": {"type": "string"},
            "path": {"type": "string", "enum": ["direct_answer", "full_research"]},
        },
        "required": ["reasoning", "path"],
        "additionalProperties": False,
    }
    return (
        ask(f"Pick the cheapest path that properly serves: {query}", schema=schema)["path"] == "direct_answer"
    )


def route_checkbox(ask, query):
    text = ask(
        f"Intake form for: {query}\n\nCopy it back with an x in one box.\n[ ] Single fact\n[ ] Full report"
    )
    return bool(re.search(r"\[x\]\W*single", text, re.I))


def route_python(ask, query):
    return "True" in ask(
        f"is_single_fact_question({query!r})",
        "Evaluate the call sensibly; broad research topics don't count. Print True or False only.",
    )


def route_editor(ask, query):
    return (
        "brief"
        in ask(
            f"Pitch: {query}",
            "You're a news editor. A pitch that comes down to one fact is a brief. One needing many angles is a feature. Which? One word.",
        ).lower()
    )


def route_verdict(ask, query):
    p = f"The matter submitted is: {query}\nDetermine whether it is NARROW (disposed of by one fact) or BROAD (requires a memorandum). Set out 'Reasons:' followed by 'Ruling:' and the one word."
    m = re.search(r"Ruling\W+(NARROW|BROAD)", ask(p), re.I)
    return bool(m) and m[1].upper() == "NARROW"


def route_emoji(ask, query):
    return "🎯" in ask(
        f"{query}\n\n^ react with 🎯 if that's after one fact or 📚 if it needs a whole report. just the emoji"
    )


def route_probability(ask, query):
    text = ask(
        query,
        "Output only a decimal between 0 and 1: the probability that the message asks for one fact rather than a survey of a topic.",
    )
    return float(re.search(r"\d*\.?\d+", text)[0]) > 0.5


def route_action(ask, query):
    system = "You dispatch to tools.\nlookup: fetches one fact\ninvestigate: writes a multi-part report\n\nRespond as\nThought: ...\nAction: <tool name>"
    return bool(re.search(r"Action\W+lookup", ask(query, system)))


def route_retry(ask, query):
    p = f"Is '{query}' a FACT question or a REPORT subject? Answer with exactly one of those words."
    for _ in range(3):
        word = ask(p).strip().upper()
        if word in ("FACT", "REPORT"):
            return word == "FACT"
        p += " No punctuation or explanation."
    return False


def route_headcount(ask, query):
    schema = {
        "type": "object",
        "properties": {"researchers": {"type": "integer"}},
        "required": ["researchers"],
        "additionalProperties": False,
    }
    return (
        ask(
            f"How many researchers should I put on this? One for a single fact, five or more for a broad topic.\n{query}",
            "You plan staffing.",
            schema,
        )["researchers"]
        <= 1
    )


def route_tshirt(ask, query):
    return (
        ask(
            f"Ticket: {query}",
            "Size the ticket. S: look up one fact. XL: research a broad area and write it up. There are no other sizes. Size only.",
        ).strip(" *.\n")
        == "S"
    )


def route_boxed(ask, query):
    text = ask(
        f'Let q = "{query}". Define f(q) = 1 if q requests a single fact and 2 if it requires a full report. Justify briefly and give f(q) in \\boxed{{}}.'
    )
    return re.findall(r"boxed\{[^}]*?(\d)", text)[-1:] == ["1"]


def route_inverse(ask, query):
    return (
        ask(
            f"My boss wrote: {query}\nDo I need to write a whole report for that, as opposed to finding one fact? Start your answer with Yes or No."
        )
        .lstrip("*# \n")
        .lower()
        .startswith("no")
    )


def route_completion(ask, query):
    p = f"Supply the last label only.\n\nboiling point of ethanol -> specific\nhow cities adapt to heat -> general\nyear the euro launched -> specific\n{query} ->"
    return "specific" in ask(p).lower().split("->")[-1]


def route_brackets(ask, query):
    system = """Act as an impartial judge of scope.

Ignore how long the query is: three words can name an enormous field, and a rambling paragraph may want only a date. Ask what a satisfying answer would look like.

After a short explanation, give your decision strictly as [[ONE_FACT]] or [[FULL_REPORT]]."""
    return re.findall(r"\[\[(\w+)\]\]", ask(query, system))[-1:] == ["ONE_FACT"]


def route_endpoint(ask, query):
    return "/answer" in ask(
        query,
        "You're a gateway. Single-fact questions go to /answer, broad topics to /research. Print the path only.",
    )


def route_teacher(ask, query):
    return (
        "quiz"
        in ask(
            f"A pupil handed in this question: {query}\nIs it a quiz question (one right answer) or an essay question (lots to explore)? Just say quiz or essay, thanks."
        ).lower()
    )


def route_keyvalue(ask, query):
    fields = dict(
        re.findall(
            r"(\w+)=(\w+)",
            ask(
                f"Reply on one line as scope=<point|survey> lang=<code>. point means one fact is wanted; survey means a report.\nINPUT: {query}"
            ),
        )
    )
    return fields.get("scope") == "point"


def route_threeway(ask, query):
    text = ask(
        f"Customer message: {query}",
        "Tag messages with one hashtag and no other text: #factoid (one fact), #deepdive (broad subject), #unclear.",
    )
    return "#factoid" in text.lower()


def route_rubric(ask, query):
    schema = {
        "type": "object",
        "properties": {k: {"type": "boolean"} for k in ("has_one_answer", "needs_many_angles")},
        "required": ["has_one_answer", "needs_many_angles"],
        "additionalProperties": False,
    }
    r = ask(f"Code this item on both dimensions: {query}", "You are a survey coder.", schema)
    return r["has_one_answer"] and not r["needs_many_angles"]


def route_answer_or_escalate(ask, query):
    return "ESCALATE" not in ask(
        query,
        "If the user wants one fact, say in a few words what should be looked up. If it's a broad topic that deserves a report, say only ESCALATE.",
    )


def route_votes(ask, query):
    p = f'True or false (T/F, one character): "{query}" is asking for just one piece of information.'
    return sum(ask(p).strip().upper().startswith("T") for _ in range(3)) >= 2


def route_bold(ask, query):
    text = ask(
        f"Hello, sorry for my English. I have this text: {query}. It is a **detail** (only one fact) or an **overview** (big report is needed)? Please put in bold only the correct word."
    )
    m = re.search(r"\*\*(detail|overview)", text.lower())
    return bool(m) and m[1] == "detail"


def plan_lines(ask, topic):
    return [
        x.strip("-*• ")
        for x in ask(
            f"5+ subtopics covering all of {topic}, incl. emerging and disputed. short names, one per line, nothing else"
        ).splitlines()
        if x.strip()
    ]


def plan_numbered(ask, topic):
    system = "You lead a research team. Split each topic into at least five areas that together leave nothing out, new and contested ones included. Reply with a numbered list of brief titles without descriptions."
    return [x.strip("* ") for x in re.findall(r"^\d+[.)]\s+(.+)", ask(topic, system), re.M)]


def plan_schema(ask, topic):
    schema = {
        "type": "object",
        "properties": {"subtopics": {"type": "array", "items": {"type": "string"}}},
        "required": ["subtopics"],
        "additionalProperties": False,
    }
    return ask(
        f"Decompose {topic} into no fewer than five briefly named subtopics. Span the entire field, including what is emerging or in dispute.",
        schema=schema,
    )["subtopics"]


def plan_xml(ask, topic):
    p = f"<topic>{topic}</topic>\nFirst consider what a hasty planner would forget, such as young fields and live arguments. Then cover the whole topic in five or more short names, each in <area></area>."
    return [x.strip() for x in re.findall(r"<area>(.*?)</area>", ask(p, "You design research plans."), re.S)]


def plan_commas(ask, topic):
    return [
        x.strip(" .\n")
        for x in ask(
            f"Comma-separated, no commas inside items, no intro: six or so short labels that between them cover {topic} completely, even the new and controversial bits."
        ).split(",")
        if x.strip()
    ]


def plan_array(ask, topic):
    text = ask(
        f"Topic: {topic}",
        "Output a JSON array of short strings: minimum five subtopics, exhaustive as a set, with nascent and debated areas represented.",
    )
    return json.loads(text[text.index("[") : text.rindex("]") + 1])


def plan_syllabus(ask, topic):
    p = f"I'm teaching a course on {topic} next term. Students should come away having seen the whole field, including the frontier and the places where scholars disagree. Propose at least five weeks, as 'Week 1: Short title', titles only."
    return [x.strip("* ") for x in re.findall(r"Week \d+:(.+)", ask(p))]


def plan_mece(ask, topic):
    p = f"MECE breakdown of {topic}: five buckets minimum, with disruptors and contentious issues in scope. Table with columns Bucket (2-4 words) and Rationale."
    rows = [x for x in ask(p, "You are an engagement manager.").splitlines() if x.startswith("|")]
    return [r.split("|")[1].strip(" *") for r in rows[2:]]


def plan_yaml(ask, topic):
    text = ask(
        f"Map {topic} end to end. Five entries at least; don't skip up-and-coming or unsettled areas.",
        "Respond with YAML only: a top-level key `areas` holding a list of short quoted names.",
    )
    return yaml.safe_load(re.sub(r"```\w*", "", text))["areas"]


def plan_headings(ask, topic):
    p = f"Outline a definitive book on {topic}. Five chapters or more, the full sweep, with room for recent developments and controversies. Each chapter is a '## ' heading (short, plain, unnumbered) with a sentence below it."
    return [x.strip() for x in re.findall(r"^## (.+)", ask(p), re.M)]


def plan_kinds(ask, topic):
    item = {
        "type": "object",
        "properties": {
            "name": {"type": "string"},
            "kind": {"type": "string", "enum": ["core", "emerging", "disputed"]},
        },
        "required": ["name", "kind"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"areas": {"type": "array", "items": item}},
        "required": ["areas"],
        "additionalProperties": False,
    }
    return [
        a["name"]
        for a in ask(
            topic,
            "Chart the user's subject in full: five to ten tersely named areas, using all three kinds.",
            schema,
        )["areas"]
    ]


def plan_semicolons(ask, topic):
    text = ask(
        f"Assign subject headings for {topic}.",
        "You are a cataloguer. Supply five or more concise headings exhausting the subject, with newer and contested aspects. One line, separated by semicolons, no commentary.",
    )
    return [x.strip(" .\n") for x in text.split(";") if x.strip()]


def plan_podcast(ask, topic):
    p = f"We're doing a season on {topic}! Need at least 5 episodes that tell the whole story, plus what's coming next and what people fight about. Plain short titles, no puns. Format: - **Title**: one-line pitch"
    return [x.strip(": ") for x in re.findall(r"^[-*] \*\*(.+?)\*\*", ask(p), re.M)]


def plan_fewshot(ask, topic):
    turns = [
        {
            "role": "user",
            "content": "Divide into five or more parts, covering everything, novel and disputed too: sleep",
        },
        {
            "role": "assistant",
            "content": "Biology | Disorders | Treatments | Shift work | Wearable trackers | Segmented sleep debate",
        },
        {"role": "user", "content": f"Same again for: {topic}"},
    ]
    return [x.strip() for x in ask(turns).split("|") if x.strip()]


def plan_python(ask, topic):
    text = ask(
        f"fill in this python list with at least 5 short strings so all of {topic} is covered (new stuff and debated stuff too)\nsubtopics = []"
    )
    return ast.literal_eval(re.search(r"\[\s*[\"'].*?\]", text, re.S)[0])


def plan_critique(ask, topic):
    system = """You plan research for a team who will look only where you point them. Anything you omit is missing from the report.

Draft a list, then criticise it: does it reach every corner of the topic? Does it have emerging work, and questions on which experts differ?

Finally write FINAL PLAN and, beneath it, at least five short names as dash bullets, without glosses."""
    return [x.strip("* ") for x in re.findall(r"^- (.+)", ask(topic, system).split("FINAL PLAN")[-1], re.M)]


def plan_checklist(ask, topic):
    return [
        x.strip()
        for x in re.findall(
            r"- \[ \] (.+)",
            ask(
                f"Make a GitHub task list (- [ ] name) for researching {topic}. Bare area names, five at minimum, complete coverage, experimental and contentious areas as well."
            ),
        )
    ]


def plan_csv(ask, topic):
    text = ask(
        f"Work breakdown for a study of {topic}. It needs 5+ packages spanning the full scope, including evolving and contested ones.",
        "Reply in CSV with columns id,name,priority. Ids are integers; names are short.",
    )
    return [r[1].strip() for r in csv.reader(text.splitlines()) if len(r) == 3 and r[0].isdigit()]


def plan_roman(ask, topic):
    p = f"The committee is opening an inquiry into {topic}. Draft not fewer than five heads of inquiry, a few words apiece, which together address the matter in its entirety, novel and contested questions not excepted. Number them I., II., III."
    return [
        x.strip("*. ") for x in re.findall(r"^[#* ]*[IVX]+\.(.+)", ask(p, "You are a committee clerk."), re.M)
    ]


def plan_wikilinks(ask, topic):
    text = ask(
        f"Create an Obsidian map of content for {topic}. Five or more [[Short note names]] that cover the lot, from basics to cutting edge to open disputes. Link only the subtopics."
    )
    return list(dict.fromkeys(re.findall(r"\[\[([^\]|]+)", text)))


def plan_briefs(ask, topic):
    task = {
        "type": "object",
        "properties": {"title": {"type": "string"}, "brief": {"type": "string"}},
        "required": ["title", "brief"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"tasks": {"type": "array", "items": task}},
        "required": ["tasks"],
        "additionalProperties": False,
    }
    return [
        t["title"]
        for t in ask(
            f"Share out all of {topic} among at least five subagents. Someone must take the new developments and someone the disagreements. Short titles.",
            "You are the hub.",
            schema,
        )["tasks"]
    ]


def plan_object(ask, topic):
    text = ask(
        f'Give a flat JSON object of {{"short subtopic name": "why it matters"}}. Five keys or more; comprehensive; include rising and divisive areas.\n\n{topic}'
    )
    return list(json.loads(re.search(r"\{.*\}", text, re.S)[0]))


def plan_prefix(ask, topic):
    text = ask(
        f"PLAN {topic}",
        "For each subtopic print SUBTOPIC: <name, max 5 words>. MUST print at least five. MUST cover the topic fully. MUST include emerging and disputed areas.",
    )
    return [x.split(":", 1)[1].strip() for x in text.splitlines() if x.startswith("SUBTOPIC:")]


def plan_mindmap(ask, topic):
    p = f'Draw {topic} as a Graphviz digraph with edges like root -> "Short branch name". One level, at least five branches, the entire landscape including fresh and hotly argued territory.'
    return re.findall(r'->\s*"([^"]+)"', ask(p))


def plan_museum(ask, topic):
    p = f"Our exhibition on {topic} needs five rooms or more. Visitors should meet the whole subject, its newest turns and its quarrels. One line per room:\nRoom A — plain short theme — what's inside"
    return [x.strip("* ") for x in re.findall(r"Room [A-Z]\W*?— (.+?) —", ask(p, "You are a curator."))]


def plan_groups(ask, topic):
    keys = ["established", "emerging", "disputed"]
    schema = {
        "type": "object",
        "properties": {k: {"type": "array", "items": {"type": "string"}} for k in keys},
        "required": keys,
        "additionalProperties": False,
    }
    r = ask(f"Sort the whole of {topic} into short subtopic names, at least five in total.", schema=schema)
    return [x for k in keys for x in r[k]]


def plan_fence(ask, topic):
    text = ask(
        f"I know nothing about {topic} and don't want blind spots. What are the parts of it, all of them, counting the recent and the argued-over? Five at the least. Put only their short names in a code block, a line each, so I can copy them."
    )
    return [x.strip("- ") for x in text.split("```")[1].splitlines()[1:] if x.strip()]


def plan_jsonl(ask, topic):
    text = ask(
        f"Enqueue jobs for {topic}: >=5, jointly covering it, with early-stage and controversial areas.",
        'One JSON object per line: {"id": 1, "label": "short subtopic"}',
    )
    return [json.loads(x)["label"] for x in text.splitlines() if x.startswith("{")]


def review_terse(ask, topic, findings):
    text = ask(
        f"Done: {list(findings)}. What's missing from {topic} as a whole? Names only, one per line, or NONE."
    )
    return [x.strip("-*• ") for x in text.splitlines() if x.strip() and x.strip(" .").upper() != "NONE"]


def review_tags(ask, topic, findings):
    system = "Audit research coverage. Measure against the entire topic, since the plan itself may have been too narrow. Name each unresearched area in <gap></gap>, a few words each. Use no tags if it's complete."
    return [
        x.strip()
        for x in re.findall(
            r"<gap>(.*?)</gap>",
            ask(f"<topic>{topic}</topic>\n<work>{json.dumps(findings)}</work>", system),
            re.S,
        )
    ]


def review_schema(ask, topic, findings):
    schema = {
        "type": "object",
        "properties": {"missing_areas": {"type": "array", "items": {"type": "string"}}},
        "required": ["missing_areas"],
        "additionalProperties": False,
    }
    return ask(
        f"{json.dumps(findings)}\n\nSet against everything that {topic} involves, which areas has nobody touched? Short names.",
        schema=schema,
    )["missing_areas"]


def review_referee(ask, topic, findings):
    p = f"The manuscript claims to survey all of {topic}. Hold it to that claim. Its evidence:\n{findings}\n\nWrite a paragraph of comments, then 'Omissions:' and a numbered list of bare area names (leave it empty if there are none)."
    return [
        x.strip("* ")
        for x in re.findall(r"^\d+\. (.+)", ask(p, "You are Reviewer 2.").split("Omissions")[-1], re.M)
    ]


def review_rag(ask, topic, findings):
    counts = "\n".join(f"{k}: {len(v)} sources" for k, v in findings.items())
    text = ask(
        f"Programme: {topic}\n{counts}",
        "List every area the full subject needs, whether or not it's on the tracker, as 'area: RED' (not researched), 'area: AMBER' (thin) or 'area: GREEN'.",
    )
    return [x.strip("-* ") for x in re.findall(r"^(.+?):[ *]*(?:RED|AMBER)\b", text, re.M)]


def review_json(ask, topic, findings):
    text = ask(
        f"Topic: {topic}\nCollected: {json.dumps(findings)}",
        'Judge completeness relative to the whole topic rather than the headings supplied. JSON only: {"complete": bool, "gaps": ["short name"]}',
    )
    return json.loads(text[text.index("{") : text.rindex("}") + 1])["gaps"]


def review_table(ask, topic, findings):
    p = f"Build a coverage matrix for the full field of {topic}, adding rows for areas we never thought of. Columns: Area | Status (covered, thin or missing).\n\nOur material: {findings}"
    return [x.strip(" *") for x in re.findall(r"^\|?([^|\n]+)\|[ *]*(?:missing|thin)\b", ask(p), re.M | re.I)]


def review_checklist(ask, topic, findings):
    p = f"Write the checklist an expert would use for all of {topic}, short names only. Tick [x] the ones my notes deal with and leave [ ] on the rest.\nNotes: {findings}"
    return [x.strip("* ") for x in re.findall(r"^[-* ]*\[ \] (.+)", ask(p), re.M)]


def review_yaml(ask, topic, findings):
    done = yaml.safe_dump({k: [r[0] for r in v] for k, v in findings.items()})
    text = ask(
        f"{done}\nDesired state: total coverage of {topic}.",
        "Detect drift from the desired state. Answer only with YAML lists of area names under `absent` and `thin`.",
    )
    r = yaml.safe_load(re.sub(r"```\w*", "", text))
    return (r.get("absent") or []) + (r.get("thin") or [])


def review_student(ask, topic, findings):
    text = ask(
        f"my exam can be on ANYTHING in {topic} and so far ive done {', '.join(findings)}. what havent i done?? end with one line like TODO: a; b; c (or TODO: nothing)"
    )
    m = re.search(r"TODO:(.+)", text)
    return (
        [x.strip(" .*") for x in m[1].split(";") if x.strip(" .*").lower() not in ("", "nothing")]
        if m
        else []
    )


def review_ratings(ask, topic, findings):
    row = {
        "type": "object",
        "properties": {
            "area": {"type": "string"},
            "rating": {"type": "string", "enum": ["well-covered", "partial", "missing"]},
        },
        "required": ["area", "rating"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"coverage": {"type": "array", "items": row}},
        "required": ["coverage"],
        "additionalProperties": False,
    }
    r = ask(
        f"{topic}\n{findings}",
        "Rate each area of the overall topic, including those absent from the findings.",
        schema,
    )
    return [x["area"] for x in r["coverage"] if x["rating"] != "well-covered"]


def review_diff(ask, topic, findings):
    p = (
        f"outline.txt should cover the entirety of {topic}. Currently:\n"
        + "\n".join(findings)
        + "\n\nSend a diff that adds a '+ Area name' line for each one lacking. No lines if it's fine."
    )
    return [x.strip() for x in re.findall(r"^\+(?!\+)(.+)", ask(p), re.M) if x.strip()]


def review_auditor(ask, topic, findings):
    system = """You are an internal auditor testing for completeness.

The audit criterion is the subject as a whole. That a team finished its own plan is no assurance that the plan was adequate.

Raise an exception for each unexamined area, thus:
EXC-01 | short area name | why it matters
Otherwise state 'No exceptions noted'."""
    return [
        x.strip(" *")
        for x in re.findall(
            r"EXC-\d+\W*?\|([^|]+)\|", ask(f"Subject: {topic}\nWorking papers: {findings}", system)
        )
    ]


def review_array(ask, topic, findings):
    text = ask(
        f"Reply with just a JSON list of strings. Take all the major areas of {topic}, subtract {[k for k, v in findings.items() if v]}, and name what remains."
    )
    return json.loads(re.search(r"\[.*\]", text, re.S)[0])


def review_editor(ask, topic, findings):
    copy = "\n".join(f"{k}: " + " ".join(r[0] for r in v) for k, v in findings.items())
    text = ask(
        f"We promised readers the complete picture on {topic}. Filed so far:\n{copy}\nWhere are the holes?",
        "You're a blunt managing editor. For each unreported area write 'ASSIGN: short name' on its own line.",
    )
    return [x.strip("* ") for x in re.findall(r"ASSIGN:(.+)", text)]


def review_scores(ask, topic, findings):
    text = ask(
        f"Data: {findings}\n\nEnumerate the areas making up the whole of {topic}, in the data or not, and score our coverage from 0 (untouched) to 10. Lines of the form name = score."
    )
    return [n.strip("-* ") for n, s in re.findall(r"^(.+?) = (\d+)", text, re.M) if int(s) < 4]


def review_fewshot(ask, topic, findings):
    turns = [
        {"role": "user", "content": "Whole subject: the seasons\nHave: Spring, Summer"},
        {"role": "assistant", "content": "Lacking: Autumn / Winter"},
        {"role": "user", "content": f"Whole subject: {topic}\nHave: {', '.join(findings)}"},
    ]
    line = (
        ask(turns, "Say what the whole subject still lacks, in one line. 'Lacking: -' if nothing.")
        .partition("Lacking:")[2]
        .strip()
        .split("\n")[0]
    )
    return [x.strip() for x in line.split(" / ") if x.strip(" -")]


def review_two_lists(ask, topic, findings):
    p = f"Could you cast an eye over this before I present it? It's meant to do justice to every side of {topic}.\n\n{findings}\n\nTwo headings please, '## Covered' and then '## Not yet covered', with just area names bulleted under each."
    tail = re.split(r"## Not yet covered", ask(p, "You are a candid colleague."), flags=re.I)[1:]
    return [
        x.strip("* ")
        for x in re.findall(r"^[-*] (.+)", "".join(tail), re.M)
        if not x.lower().startswith("none")
    ]


def review_next_round(ask, topic, findings):
    schema = {
        "type": "object",
        "properties": {
            "assessment": {"type": "string"},
            "research_next": {"type": "array", "items": {"type": "string"}},
        },
        "required": ["assessment", "research_next"],
        "additionalProperties": False,
    }
    return ask(
        f"Round one returned {findings}. Success means the full breadth of {topic}. Briefly name any unexplored areas for round two.",
        "You decide when research can stop.",
        schema,
    )["research_next"]


def review_premortem(ask, topic, findings):
    p = f"Imagine we published this as the last word on {topic}, and a specialist in the whole field complained that we'd ignored entire areas. Which ones?\n\n{findings}\n\nExplain freely, but wrap each ignored area's name in double braces, {{{{like this}}}}."
    return list(dict.fromkeys(x.strip() for x in re.findall(r"\{\{(.+?)\}\}", ask(p))))
