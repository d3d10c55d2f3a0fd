import ast
import csv
import json
import re

import yaml


def route_triage_nurse(ask, query):
    return (
        "GREEN"
        in ask(
            f"Triage this request: {query}\nGREEN = one fact will settle it. RED = broad, needs a full report. Give the colour only.",
            system="You are on the triage desk.",
        ).upper()
    )


def route_lazy(ask, query):
    return ask(f"is this asking for just one fact? yes/no\n{query}").strip(" *\n").lower().startswith("yes")


def route_electronics(ask, query):
    return (
        ask(
            query,
            system="Act as a comparator. Output 1 if the input asks for a single fact, 0 if it is a wide topic needing a report. One digit.",
        ).strip()
        == "1"
    )


def route_exam_style(ask, query):
    reply = ask(
        f'"{query}"\n\nThe above is best described as:\n(A) a request for one fact\n(B) a broad topic requiring a full report\n\nWrite the letter only.'
    )
    return re.findall(r"\b[AB]\b", reply)[:1] == ["A"]


def route_software_eng(ask, query):
    schema = {
        "type": "object",
        "properties": {"is_single_fact": {"type": "boolean"}},
        "required": ["is_single_fact"],
        "additionalProperties": False,
    }
    return ask(
        f"Decide if one fact answers this, as opposed to a full report: {query}",
        system="You are the coordinator.",
        schema=schema,
    )["is_single_fact"]


def route_law_moot(ask, query):
    reply = ask(
        f"Issue: whether '{query}' seeks one fact or a broad inquiry. Reason briefly, then end with 'Held: FACT' or 'Held: INQUIRY'.",
        system="You are a moot court judge.",
    )
    return bool(re.search(r"Held:\W*FACT", reply, re.I))


def route_esl_teacher(ask, query):
    turns = []
    for q, a in [("How tall is Mount Fuji?", "closed"), ("The effects of tourism on Asia", "open")]:
        turns += [{"role": "user", "content": q}, {"role": "assistant", "content": a}]
    return (
        "closed"
        in ask(
            turns + [{"role": "user", "content": query}],
            system="Label each message closed (one fact) or open (needs a whole report).",
        ).lower()
    )


def route_survey_methods(ask, query):
    reply = ask(
        f"On a scale from 1 (asks for a single fact) to 5 (broad subject for a full report), rate: {query}\nJust the number."
    )
    m = re.search(r"[1-5]", reply)
    return bool(m) and int(m[0]) <= 2


def route_frontend(ask, query):
    reply = ask(
        f'Query: {query}\nSend back {{"route": "lookup"}} for a one-fact question or {{"route": "report"}} for a big topic.',
        system="You are a JSON router.",
    )
    return json.loads(re.search(r"\{.*?\}", reply, re.S)[0])["route"] == "lookup"


def route_barista(ask, query):
    return (
        "espresso"
        in ask(
            f"Order: {query}\nSay espresso if they want one quick fact, or pot if it's a whole topic to write a report on. One word."
        ).lower()
    )


def route_digital_humanities(ask, query):
    reply = ask(
        f"<query>{query}</query>\nTag it <scope>fact</scope> or, if it calls for a full study, <scope>survey</scope>.",
        system="You classify scholarly queries.",
    )
    return bool(re.search(r"<scope>\s*fact", reply))


def route_call_centre(ask, query):
    reply = ask(
        f"Customer says: {query}",
        system="Tier 1 handles questions with a single factual answer. Tier 2 handles broad subjects that need a written report. State only which tier gets the call.",
    )
    return bool(re.search(r"\b1\b", reply))


def route_logic(ask, query):
    return (
        "true"
        in ask(
            f"Proposition: the query '{query}' can be fully answered by exactly one fact. Give its truth value, True or False, with no proof."
        ).lower()
    )


def route_cloud_cert(ask, query):
    reply = ask(
        f"Request: {query}\nAnswer in two YAML lines:\nsize: small (one fact) or large (full report)\nwhy: a few words",
        system="You size workloads.",
    )
    return bool(re.search(r"size:\W*small", reply, re.I))


def route_info_science(ask, query):
    schema = {
        "type": "object",
        "properties": {"enquiry_type": {"type": "string", "enum": ["ready_reference", "in_depth"]}},
        "required": ["enquiry_type"],
        "additionalProperties": False,
    }
    return (
        ask(
            query,
            system="Ready reference means one fact. In depth means a broad subject needing a report. Classify the enquiry.",
            schema=schema,
        )["enquiry_type"]
        == "ready_reference"
    )


def route_civil_servant(ask, query):
    reply = ask(
        f"Enquiry received: {query}\nReturn this form with an x in one box.\n[ ] Single fact\n[ ] Full report",
        system="You process incoming correspondence.",
    )
    return bool(re.search(r"\[x\]\s*Single", reply, re.I))


def route_actuarial(ask, query):
    m = re.search(
        r"\d*\.?\d+",
        ask(
            f"Estimate the probability, 0 to 1, that this wants a single fact rather than a broad report: {query}. Number only."
        ),
    )
    return bool(m) and float(m[0]) > 0.5


def route_sao_paulo(ask, query):
    return (
        "SIMPLE"
        in ask(
            f"I have a doubt about this question: {query}. It is SIMPLE (only one fact) or COMPLEX (needs complete report)? Respond only the word.",
            system="You are a classifier of questions.",
        ).upper()
    )


def route_reporter(ask, query):
    return (
        ask(
            f"Pitch: {query}\nIs it a BRIEF (one checkable fact) or a FEATURE (wide subject, full write-up)? First word is your call.",
            system="You are the assignments editor.",
        )
        .strip(" *#\n")
        .upper()
        .startswith("BRIEF")
    )


def route_cognitive_science(ask, query):
    reply = ask(
        f"Think step by step about how much it takes to answer: {query}\nOn your last line put only NARROW for one fact or BROAD for a report."
    )
    return "NARROW" in reply.strip().splitlines()[-1].upper()


def route_warehouse(ask, query):
    return (
        "PARCEL"
        in ask(
            f"Sort this: {query}",
            system="One fact = PARCEL. Big topic needing a report = PALLET. Print the label and nothing more.",
        ).upper()
    )


def route_maths_olympiad(ask, query):
    reply = ask(
        f"Classify '{query}' as fact (one datum suffices) or report (it does not). Put the final answer in \\boxed{{}}."
    )
    return bool(re.search(r"\\boxed\{(?:\\text\{)?fact", reply, re.I))


def route_teenager_gap_year(ask, query):
    return "👍" in ask(
        f"{query}\n\n^ dont answer it, just send 👍 if thats a one fact question or 👎 if its a whole report type thing"
    )


def route_ux_changer(ask, query):
    schema = {
        "type": "object",
        "properties": {"user_need": {"type": "string"}, "needs_full_report": {"type": "boolean"}},
        "required": ["user_need", "needs_full_report"],
        "additionalProperties": False,
    }
    return not ask(
        f"A user typed '{query}'. Would one fact satisfy them, or do they need a full report?",
        system="You analyse search intent.",
        schema=schema,
    )["needs_full_report"]


def route_pilot_cadet(ask, query):
    return (
        "AFFIRM"
        in ask(
            f"Confirm following is a request for one fact only, not a broad report: {query}. Reply AFFIRM or NEGATIVE.",
            system="Standard phraseology only.",
        ).upper()
    )


def route_tax_trainee(ask, query):
    reply = ask(
        f"Code this query: {query}\nF01 single fact\nR02 broad topic, report required\nReply as code,reason",
        system="You code items for the ledger.",
    )
    return "F01" in reply.split(",")[0]


def route_cloze(ask, query):
    return (
        "sentence"
        in ask(
            f"Fill the blank with 'sentence' (one fact) or 'report' (broad subject). Give just the missing word.\nTo answer \"{query}\" properly I would need to write a ____."
        ).lower()
    )


def route_qa_tester(ask, query):
    for _ in range(2):
        label = ask(
            f"Input: {query}\nExpected output: exactly SINGLE_FACT or FULL_REPORT",
            system="Classify by how much research the input needs.",
        ).strip(" `*.\n")
        if label in ("SINGLE_FACT", "FULL_REPORT"):
            return label == "SINGLE_FACT"
    return False


def route_ml_masters(ask, query):
    reply = ask(
        f"Label as factoid or overview. Output the label alone.\n\nWho wrote Dracula? => factoid\nFuture of farming => overview\nBoiling point of ethanol => factoid\n{query} =>"
    )
    return "factoid" in reply.lower()


def route_seoul_business(ask, query):
    reply = ask(
        f"Please mark O or X. O means the question wants only one fact. X means it is wide topic for report.\nQuestion: {query}",
        system="Answer with one character.",
    )
    return reply.strip(" *\n").upper().startswith("O")


def route_estate_agent(ask, query):
    return (
        ask(
            f"A client emailed me this: {query}. Does it need a full report? Say No if a single fact would do, otherwise Yes. That's all I need.",
            system="You are my office assistant.",
        )
        .strip(" *\n")
        .lower()
        .startswith("no")
    )


def route_industrial_eng(ask, query):
    schema = {
        "type": "object",
        "properties": {
            "effort": {"type": "string", "enum": ["one_fact", "full_report"]},
            "confidence": {"type": "number"},
        },
        "required": ["effort", "confidence"],
        "additionalProperties": False,
    }
    return (
        ask(f"Choose the least effort that fully meets this demand: {query}", schema=schema)["effort"]
        == "one_fact"
    )


def route_vet_student(ask, query):
    reply = ask(
        f"Presenting question: {query}\nWrite\nObservation: one line\nDiagnosis: focal (a single fact) or systemic (a broad topic for a report)",
        system="You assess questions without answering them.",
    )
    return bool(re.search(r"Diagnosis:\W*focal", reply, re.I))


def route_linux_club(ask, query):
    return "--quick" in ask(
        f"Pick the flag for: research '{query}'\n  --quick  look up one fact\n  --deep   full report on a broad topic\nPrint the flag only."
    )


def route_theology(ask, query):
    system = "You help a mature student plan his reading.\n\nSome questions have one settled answer, such as a date or a name. Others open onto a whole field and deserve a report. Say which this is by ending with [[answer]] or [[field]]. If in doubt, choose field."
    return re.findall(r"\[\[(\w+)\]\]", ask(query, system=system).lower())[-1:] == ["answer"]


def plan_education(ask, topic):
    reply = ask(
        f"Design a unit on {topic}: five or more lessons that together cover all of it, including new developments and controversies. Write 'Lesson 1: short title' and so on, titles only.",
        system="You are a curriculum designer.",
    )
    return [t.strip(" *") for t in re.findall(r"Lesson \d+:(.+)", reply)]


def plan_night_before(ask, topic):
    return [
        s.strip(" .\n")
        for s in ask(
            f"5+ short subtopics covering all of {topic}, incl new and debated stuff. comma separated, no other text"
        ).split(",")
        if s.strip()
    ]


def plan_consulting_club(ask, topic):
    reply = ask(
        f"Break {topic} into at least five MECE buckets. Collectively exhaustive includes nascent and contested areas. Numbered list, bucket names only.",
        system="You are a case interview coach.",
    )
    return [s.strip(" *") for s in re.findall(r"^\d+[.)]\s+(.+)", reply, re.M)]


def plan_backend_bootcamp(ask, topic):
    reply = ask(
        f"Return a JSON array of 5 to 9 short strings: subtopics spanning the entirety of {topic}, emerging and disputed ones too.",
        system="No prose.",
    )
    return json.loads(reply[reply.index("[") : reply.rindex("]") + 1])


def plan_informatics(ask, topic):
    schema = {
        "type": "object",
        "properties": {"subtopics": {"type": "array", "items": {"type": "string"}}},
        "required": ["subtopics"],
        "additionalProperties": False,
    }
    return ask(
        f"Decompose {topic} in minimum five short-named subtopics. Nothing may be left out, also not emerging or controversial fields.",
        system="You coordinate a research team.",
        schema=schema,
    )["subtopics"]


def plan_classics(ask, topic):
    reply = ask(
        f"Outline {topic} under no fewer than five brief heads, in Roman numerals, without subheads. The outline should embrace the whole subject, the novel and the contested alike."
    )
    return [s.strip(" *") for s in re.findall(r"^[#* ]*[IVX]+\.\s+(.+)", reply, re.M)]


def plan_architecture(ask, topic):
    reply = ask(
        f"Draw a Mermaid graph with root R for {topic} and at least five children mapping the full territory, frontier and disputed zones included. Edges like R --> A[Short name]. One level.",
        system="You think in diagrams.",
    )
    return [s.strip('" ') for s in re.findall(r"-->\s*\w+\[(.+?)\]", reply)]


def plan_wedding_planner(ask, topic):
    reply = ask(
        f"Make me a checklist of everything to research on {topic} so nothing is forgotten, even the up-and-coming or argued-over bits. At least five items, a few words each, as - [ ] item",
        system="You are wonderfully organised.",
    )
    return [s.strip(" *") for s in re.findall(r"\[ \] (.+)", reply)]


def plan_latex_user(ask, topic):
    return re.findall(
        r"\\section\{(.+?)\}",
        ask(
            f"Give \\section{{}} lines for a complete survey of {topic}. Five at minimum, short, no intro or conclusion; recent and unsettled areas must appear."
        ).replace("\\&", "&"),
    )


def plan_sysadmin(ask, topic):
    reply = ask(
        f"YAML please, key 'areas', a list of five or more short names giving full coverage of {topic}. Count experimental and disputed areas in.",
        system="Output valid YAML and nothing else.",
    )
    return [str(s) for s in yaml.safe_load(re.sub(r"```\w*", "", reply))["areas"]]


def plan_geography(ask, topic):
    reply = ask(
        f"Map out the whole of {topic} in a table: | Area | Status |, status being established, emerging or disputed. At least five rows, with all three kinds, and short area names.",
        system="You help scope dissertations.",
    )
    rows = [l.split("|")[1].strip(" *") for l in reply.splitlines() if l.startswith("|")]
    return rows[2:]


def plan_podcaster(ask, topic):
    reply = ask(
        f"I want a season that tells the full story of {topic}, the cutting edge and the fights included. Five episodes or more. Format: **plain subtopic name** - why it matters. Bold nothing else."
    )
    return [s.strip() for s in re.findall(r"\*\*(.+?)\*\*\s*[-–—]", reply)]


def plan_biotech(ask, topic):
    item = {
        "type": "object",
        "properties": {
            "name": {"type": "string"},
            "maturity": {"type": "string", "enum": ["mature", "emerging", "disputed"]},
        },
        "required": ["name", "maturity"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"branches": {"type": "array", "items": item}},
        "required": ["branches"],
        "additionalProperties": False,
    }
    return [
        b["name"]
        for b in ask(
            f"Give a complete taxonomy of {topic}, at least five briefly named branches, from mature through emerging to disputed.",
            schema=schema,
        )["branches"]
    ]


def plan_tech_writer(ask, topic):
    reply = ask(
        f"Subject: {topic}\nWrap each short subtopic name in <subtopic> tags. Supply five or more, so that the subject is covered end to end, with its new and contentious parts.",
        system="You plan documentation.",
    )
    return [s.strip() for s in re.findall(r"<subtopic>(.*?)</subtopic>", reply, re.S)]


def plan_group_leader(ask, topic):
    reply = ask(
        f"Our group project is {topic}. Split ALL of it among at least five people, and someone has to get the new and the controversial areas. Lines like 'Person 1: short subtopic', no explanations."
    )
    return [s.strip(" *") for s in re.findall(r"Person \d+:(.+)", reply)]


def plan_python_101(ask, topic):
    reply = ask(
        f"Complete this line of Python with at least 5 short strings that cover every part of {topic} (also emerging or debated parts):\nsubtopics = ",
        system="Only write the code.",
    )
    return ast.literal_eval(re.search(r"\[.*\]", reply, re.S)[0])


def plan_dentistry_cairo(ask, topic):
    reply = ask(
        f"Enumerate the divisions of {topic}, not less than five, covering it completely with the recent advances and the points of controversy. Use a), b), c) and headings only.",
        system="You are a professor preparing revision notes.",
    )
    return [s.strip(" *") for s in re.findall(r"^\W*[a-z]\)\s*(.+)", reply, re.M)]


def plan_blogger(ask, topic):
    reply = ask(
        f"Give me just the H2s (##) for the ultimate guide to {topic}. Five minimum, plain short subtopic names, no intro or FAQ. Leave no gaps: rising trends and hot debates too.",
        system="You are a content strategist.",
    )
    return [l[3:].strip() for l in reply.splitlines() if l.startswith("## ")]


def plan_music_student(ask, topic):
    turns = [
        {"role": "user", "content": "jazz"},
        {
            "role": "assistant",
            "content": "Early jazz / Swing / Bebop / Free jazz / Fusion / Smooth jazz / AI improvisation",
        },
        {"role": "user", "content": topic},
    ]
    return [
        s.strip()
        for s in ask(
            turns,
            system="Name five or more parts that span the whole subject, newest and most argued about included, separated by slashes.",
        ).split(" / ")
    ]


def plan_site_manager(ask, topic):
    reply = ask(
        f"Work breakdown for researching {topic}. 100% of scope, new and disputed areas as well. Five packages or more, one per line: WP1 - short name",
        system="You are a planner. No commentary.",
    )
    return [s.strip(" *") for s in re.findall(r"WP\d+\W*?[-–—:]\s*(.+)", reply)]


def plan_midwife(ask, topic):
    schema = {
        "type": "object",
        "properties": {
            "thinking": {"type": "string"},
            "themes": {"type": "array", "items": {"type": "string"}},
        },
        "required": ["thinking", "themes"],
        "additionalProperties": False,
    }
    return ask(
        f"Look at {topic} holistically. Which themes, five at the least and a few words each, would cover all of it? Remember what is only now emerging and where experts differ.",
        system="You supervise literature reviews.",
        schema=schema,
    )["themes"]


def plan_anthropology(ask, topic):
    reply = ask(
        f"First reflect on what a conventional account of {topic} leaves out, especially emergent and contested areas. Then write FINAL LIST and bullet at least five short subtopic names that take in the whole field. Stop there.",
        system="You are a reflexive researcher.",
    )
    return [s.strip(" *") for s in re.findall(r"^[-*•] (.+)", reply.split("FINAL LIST")[-1], re.M)]


def plan_admin_assistant(ask, topic):
    reply = ask(
        f"I need folder names for filing everything on {topic}, with room for new and disputed matters. Five or more, short, ordinary words with spaces. One per line and nothing else, as I'll paste them straight in."
    )
    return [l.strip("-*• ") for l in reply.splitlines() if l.strip() and not l.startswith("```")]


def plan_finance_msc(ask, topic):
    reply = ask(
        f"Allocate research effort over the entire universe of {topic}: at least five segments, speculative and contested ones included. CSV rows of short_name,weight_percent. No header.",
        system="You build diversified research plans.",
    )
    return [
        r[0].strip().replace("_", " ")
        for r in csv.reader(reply.splitlines())
        if len(r) == 2 and re.search(r"\d", r[1])
    ]


def plan_wiki_editor(ask, topic):
    return re.findall(
        r"\[\[(.+?)\]\]",
        ask(
            f"List five or more sub-articles that would make coverage of {topic} comprehensive, with due weight for emerging and disputed areas. Each as a short [[wikilink]], unpiped, and link nothing else."
        ),
    )


def plan_telecom_hanoi(ask, topic):
    reply = ask(
        f"Help me divide {topic} to at least 5 small topics. Together they must cover all, also new trend and thing people still argue. Write short names in one line, split by semicolon.",
        system="Give the answer directly.",
    )
    line = max(reply.splitlines(), key=lambda l: l.count(";"))
    return [s.strip(" .") for s in line.split(";") if s.strip(" .")]


def plan_police_leaver(ask, topic):
    reply = ask(
        f"Set out all lines of enquiry into {topic}, five minimum, not overlooking fresh or disputed ones. JSON object, where each key is a short name and its value is what to establish.",
        system="You are the senior investigator. Keep an open mind.",
    )
    return list(json.loads(re.search(r"\{.*\}", reply, re.S)[0]))


def plan_sports_science(ask, topic):
    item = {
        "type": "object",
        "properties": {"title": {"type": "string"}, "question": {"type": "string"}},
        "required": ["title", "question"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"plan": {"type": "array", "items": item}},
        "required": ["plan"],
        "additionalProperties": False,
    }
    return [
        p["title"]
        for p in ask(
            f"Game plan for studying {topic} top to bottom: five or more short titles with a guiding question each. Don't skip the newcomers or the controversies.",
            system="You are a study coach.",
            schema=schema,
        )["plan"]
    ]


def review_examiner(ask, topic, findings):
    reply = ask(
        f"The question set was the whole of {topic}. The candidate covered:\n{findings}\nMark against the full subject, not their own outline. One line per omitted area, 'MISSING: short name'. Write PASS if none.",
        system="You are an external examiner.",
    )
    return [s.strip(" *") for s in re.findall(r"MISSING:(.+)", reply)]


def review_quick(ask, topic, findings):
    reply = ask(
        f"did {', '.join(findings)}. out of everything in {topic} whats left? names only, commas, or 'none'"
    ).strip(" .\n")
    return [] if reply.lower() == "none" else [s.strip() for s in reply.split(",") if s.strip()]


def review_audit_junior(ask, topic, findings):
    counts = {s: len(r) for s, r in findings.items()}
    reply = ask(
        f"Completeness test. The population is all of {topic}. Sources held per area: {counts}. Table every area that should exist as | Area | Result |, the result being OK, THIN or ABSENT.",
        system="You audit for omissions.",
    )
    return [s.strip(" *") for s in re.findall(r"^\|([^|]+)\|\W*(?:THIN|ABSENT)", reply, re.M)]


def review_comp_eng(ask, topic, findings):
    schema = {
        "type": "object",
        "properties": {"gaps": {"type": "array", "items": {"type": "string"}}},
        "required": ["gaps"],
        "additionalProperties": False,
    }
    return ask(
        f"Compare these results with the full breadth of {topic} and name the unresearched areas.\n{json.dumps(findings)}",
        system="You evaluate coverage.",
        schema=schema,
    )["gaps"]


def review_set_theory(ask, topic, findings):
    reply = ask(
        f"Let U be all major areas of {topic} and S = {list(findings)}. Give U minus S as a JSON list of short names, [] if empty. Only the list."
    )
    return json.loads(re.search(r"\[.*\]", reply, re.S)[0])


def review_shop_manager(ask, topic, findings):
    shelf = "\n".join(f"{s}: {len(r)} facts" for s, r in findings.items())
    reply = ask(
        f"Stocktake:\n{shelf}\nWe should carry the entire range of {topic}. Bullet the names of areas we don't stock at all, names alone. If we're complete say so with no bullets.",
        system="You check research like inventory.",
    )
    return [s.strip(" *") for s in re.findall(r"^[-*•] (.+)", reply, re.M)]


def review_phd_first_year(ask, topic, findings):
    reply = ask(
        f"Here is my literature on {topic}:\n{findings}\n\nJudge it against the field as a whole. Comment freely, but put the short name of each area I never touched in <gap></gap>.",
        system="You are Reviewer 2.",
    )
    return [s.strip() for s in re.findall(r"<gap>(.+?)</gap>", reply)]


def review_devops_trainee(ask, topic, findings):
    reply = ask(
        f"Desired state: every area of {topic} researched. Actual state: { {s: len(r) for s, r in findings.items()} } (source counts). Report drift as YAML with two lists of names, missing and thin.",
        system="YAML only.",
    )
    data = yaml.safe_load(re.sub(r"```\w*", "", reply))
    return (data.get("missing") or []) + (data.get("thin") or [])


def review_homeschool_parent(ask, topic, findings):
    reply = ask(
        f"Write a checklist of all the main parts of {topic}, not just ours. Tick [x] those we've studied and leave [ ] on the others. Short names, no notes. We've studied: {'; '.join(findings)}",
        system="You are a patient tutor.",
    )
    return [s.strip(" *") for s in re.findall(r"\[ \] (.+)", reply)]


def review_git_learner(ask, topic, findings):
    reply = ask(
        "Show a diff from my list to one that covers "
        + topic
        + " entirely. Added areas start with +, name only.\n"
        + "\n".join(findings)
    )
    return [
        l[1:].strip()
        for l in reply.splitlines()
        if l.startswith("+") and not l.startswith("+++") and l[1:].strip()
    ]


def review_environmental(ask, topic, findings):
    item = {
        "type": "object",
        "properties": {
            "area": {"type": "string"},
            "status": {"type": "string", "enum": ["covered", "thin", "not researched"]},
        },
        "required": ["area", "status"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"assessment": {"type": "array", "items": item}},
        "required": ["assessment"],
        "additionalProperties": False,
    }
    data = ask(
        f"Assess each area belonging to {topic}, whether or not it occurs in our data: {findings}",
        system="You carry out scoping assessments.",
        schema=schema,
    )
    return [a["area"] for a in data["assessment"] if a["status"] != "covered"]


def review_radiographer(ask, topic, findings):
    reply = ask(
        f"Field of view should be all of {topic}. Captured so far: {findings}\nReport in two lines.\nImpression: one sentence\nNot covered: area names split by semicolons, or nil",
        system="You give second reads.",
    )
    m = re.search(r"Not covered:(.*)", reply.replace("*", ""), re.I)
    return [s.strip(" .") for s in m[1].split(";") if s.strip(" .").lower() not in ("", "nil")] if m else []


def review_ir_warsaw(ask, topic, findings):
    reply = ask(
        f"My chapters are: {list(findings)}. Taking into account the entire problem of {topic}, which chapters are lacking? Number them, only titles. If nothing lacks, write COMPLETE.",
        system="You are a demanding thesis promoter.",
    )
    return [s.strip(" *") for s in re.findall(r"^\d+[.)] (.+)", reply, re.M)]


def review_scrum_convert(ask, topic, findings):
    reply = ask(
        f"Epic: {topic}. Definition of done: the whole epic is covered, beyond the tickets we happened to write. Delivered: {findings}\nRaise a line 'TODO: area name' for each untouched area.",
        system="You are the product owner.",
    )
    return [s.strip(" *`") for s in re.findall(r"TODO:(.+)", reply)]


def review_app_builder(ask, topic, findings):
    reply = ask(
        f'Is {topic} covered in its entirety by this? {json.dumps(findings)}\nShape: {{"complete": bool, "missingAreas": [{{"name": "", "reason": ""}}]}}',
        system="Respond with raw JSON.",
    )
    return [
        a["name"] for a in json.loads(reply[reply.find("{") : reply.rfind("}") + 1]).get("missingAreas", [])
    ]


def review_creative_writing(ask, topic, findings):
    reply = ask(
        f"My nonfiction piece claims to be about all of {topic}. It has sections on {', '.join(findings)}. Use two headings, 'What works' and then 'What is absent'. Under the second, just bullet the names of absent areas, if any, and finish.",
        system="You lead a writing workshop.",
    )
    parts = re.split(r"(?i)what is absent", reply)
    return [s.strip(" *") for s in re.findall(r"^[-*] (.+)", parts[-1], re.M)] if len(parts) > 1 else []


def review_food_safety(ask, topic, findings):
    reply = ask(
        f"Inspect this file against the complete scope of {topic}: {findings}\nOne line for every area of that scope: name = RED (no research), AMBER (one source) or GREEN.",
        system="You are an inspector. No remarks.",
    )
    return [s.strip("-* ") for s in re.findall(r"^(.+?)\s*=\s*\W*(?:RED|AMBER)", reply, re.M)]


def review_occupational_therapy(ask, topic, findings):
    names = {"type": "array", "items": {"type": "string"}}
    schema = {
        "type": "object",
        "properties": {"not_started": names, "needs_more": names},
        "required": ["not_started", "needs_more"],
        "additionalProperties": False,
    }
    data = ask(
        f"My goal is understanding every side of {topic}. Progress: {findings}. By name, which sides have I not started, and which need more?",
        schema=schema,
    )
    return data["not_started"] + data["needs_more"]


def review_quiz_captain(ask, topic, findings):
    reply = ask(
        f"Questions could come from anywhere in {topic}. We've revised {', '.join(findings)}. Name our blind spots, each in double quotes, and quote nothing else. There may be none."
    )
    return [s.strip(" ,.") for s in re.findall(r'["“](.+?)["”]', reply)]


def review_merchant_navy(ask, topic, findings):
    log = "\n".join(f"{s}: {c}" for s, rows in findings.items() for c, _, _ in rows)
    reply = ask(
        f"Areas surveyed: {list(findings)}\nLog:\n{log}\n\nCheck against the full chart of {topic}. Put unsurveyed area names in a code block, one to a line. Empty block if all is done.",
        system="You are the relieving officer checking the log.",
    )
    m = re.search(r"```\w*\n(.*?)```", reply, re.S)
    return [l.strip("- ") for l in m[1].splitlines() if l.strip()] if m else []
