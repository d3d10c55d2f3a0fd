import json
import re

import yaml


def route_clerk(ask, query):
    return (
        "SUMMARY"
        in ask(
            f"Allocate this matter: {query}\nA request for a single fact goes to the summary track. A broad subject requiring a full report goes to trial. Endorse it with one word, SUMMARY or TRIAL.",
            system="You are a listing clerk.",
        ).upper()
    )


def route_city_editor(ask, query):
    return (
        ask(
            f"Pitch: {query}\nIs that a brief (one fact and done) or a feature (big subject, full write-up)? One word, I'm busy."
        )
        .strip("* \n")
        .lower()
        .startswith("brief")
    )


def route_reference_desk(ask, query):
    return (
        "ready"
        in ask(
            f'A patron asks: "{query}"\nFor the desk tally, is this ready reference, meaning one fact to look up, or a consultation, meaning a whole subject to report on? Give just the category.'
        ).lower()
    )


def route_triage_nurse(ask, query):
    return (
        "GREEN"
        in ask(
            f"Presenting question: {query}",
            system="Triage each question. Green means one fact will settle it. Red means it is broad and needs a full work-up and report. Call the colour and nothing else.",
        ).upper()
    )


def route_audit_manager(ask, query):
    r = ask(
        f"Scope this client request: {query}\nIs it a single fact to be confirmed, as opposed to a subject needing a full report?",
        schema={
            "type": "object",
            "properties": {"single_fact": {"type": "boolean"}},
            "required": ["single_fact"],
            "additionalProperties": False,
        },
    )
    return r["single_fact"]


def route_dispatcher(ask, query):
    m = re.search(
        r"[12]",
        ask(
            f"Call received: {query}\nCode 1 is a single-fact check. Code 2 is a wide enquiry with a full report to follow. Transmit the code only.",
            system="You are a control room officer.",
        ),
    )
    return bool(m) and m[0] == "1"


def route_biologist(ask, query):
    return bool(
        re.search(
            r"\b1a\b",
            ask(
                f"Key out this query: {query}\n1a. Asks for one datum\n1b. Broad subject, needs a review article\nReturn only the lead that matches."
            ).lower(),
        )
    )


def route_english_teacher(ask, query):
    return (
        "short"
        in ask(
            f'If I set "{query}" in an exam, would it be a short answer (one fact, one mark) or an essay (a whole topic)? Just say which of the two.'
        ).lower()
    )


def route_service_manager(ask, query):
    return bool(
        re.search(
            r"Queue:\W*quick",
            ask(
                f"Ticket: {query}\nOne-fact tickets go to Quick; broad ones that need a report go to Projects. Fill it in like this sample:\nQueue: Projects\nWhy: spans several areas"
            ),
            re.I,
        )
    )


def route_cross_examiner(ask, query):
    return (
        ask(
            f'I put it to you that "{query}" asks for one fact only, and is not a broad subject calling for a report. Is that correct? Yes or no, please.'
        )
        .strip("* \n")
        .lower()
        .startswith("yes")
    )


def route_checker(ask, query):
    r = ask(
        f"Reader writes in: {query}\nThink it over in a sentence, then on the last line put CHECK if it's one fact to run down, or DIG if it's a subject for a long piece.",
        system="You sort the newsroom mailbag.",
    )
    return "CHECK" in r.strip().splitlines()[-1]


def route_law_librarian(ask, query):
    r = ask(
        f"A fee earner has sent the library this: {query}. Class it as lookup (a single fact) or research_memo (a wide subject).",
        schema={
            "type": "object",
            "properties": {"service": {"type": "string", "enum": ["lookup", "research_memo"]}},
            "required": ["service"],
            "additionalProperties": False,
        },
    )
    return r["service"] == "lookup"


def route_practice_nurse(ask, query):
    return bool(
        re.search(
            r"\[[xX✓]\]\s*One fact",
            ask(
                f"Please complete the intake slip for: {query}\nCopy it back with an x in one box.\n[ ] One fact needed\n[ ] Broad topic, full report needed"
            ),
        )
    )


def route_billing(ask, query):
    return "4100" in ask(
        f"Code this job: {query}\n4100 Single-fact enquiries\n4200 Full reports on broad subjects\nAccount number only.",
        system="You keep the practice's time ledger.",
    )


def route_watch_officer(ask, query):
    return (
        "AFFIRM"
        in ask(
            f"Incoming request reads: {query}. Can it be satisfied with one fact, no full report required? Respond AFFIRM or NEGATIVE only."
        ).upper()
    )


def route_statistician(ask, query):
    m = re.search(
        r"\d*\.?\d+",
        ask(
            f"Give your probability, from 0 to 1, that this query seeks a single fact rather than a survey of a broad topic. The number alone.\n{query}"
        ),
    )
    return float(m[0]) > 0.5


def route_tutor(ask, query):
    r = ask(
        [
            {"role": "user", "content": "When was Magna Carta sealed?"},
            {"role": "assistant", "content": "flashcard"},
            {"role": "user", "content": "Life in medieval towns"},
            {"role": "assistant", "content": "coursework"},
            {"role": "user", "content": query},
        ],
        system="Sort my pupils' questions: flashcard for one fact, coursework for a wide topic.",
    )
    return "flashcard" in r.lower()


def route_chief_of_staff(ask, query):
    return not re.search(
        r"\bdeck\b",
        ask(
            f"The CEO just asked: {query}\nDo I send a text (she wants one fact) or commission a deck (she wants the whole landscape)? Say only text or deck."
        ),
        re.I,
    )


def route_arbitrator(ask, query):
    return bool(
        re.search(
            r"HELD:\W*narrow",
            ask(
                f"The question referred is: {query}\nDetermine whether it is narrow (one fact disposes of it) or general (a full report is needed). Give brief reasons and conclude with 'HELD:' and the one word.",
                system="You sit as sole arbitrator.",
            ),
            re.I,
        )
    )


def route_assignment_desk(ask, query):
    r = ask(
        f"Slug this for the budget: {query}\nSample: FERRY-FARES / QUICKHIT\nAfter the slash goes QUICKHIT for a lone fact or LONGREAD for a broad subject. That line only."
    )
    return "QUICKHIT" in r.split("/")[-1].upper()


def route_school_librarian(ask, query):
    return (
        "almanac"
        in ask(
            f"A student came in with \"{query}\". Do I hand over the almanac, because it's one fact, or walk them to the stacks, because it's a whole report topic? Answer almanac or stacks, no more."
        ).lower()
    )


def route_matron(ask, query):
    r = ask(
        f"Assess the acuity of this staff query: {query}",
        system="Low acuity is a single fact. High acuity is a broad topic requiring a full evidence report.",
        schema={
            "type": "object",
            "properties": {
                "rationale": {"type": "string"},
                "acuity": {"type": "string", "enum": ["low", "high"]},
            },
            "required": ["rationale", "acuity"],
            "additionalProperties": False,
        },
    )
    return r["acuity"] == "low"


def route_treasurer(ask, query):
    r = ask(
        f'Before I approve spend on "{query}", tell me whether it is just one fact or needs a full report. My sheet reads JSON such as {{"full_report": true}}.'
    )
    return not json.loads(re.search(r"\{.*?\}", r, re.S)[0])["full_report"]


def route_desk_sergeant(ask, query):
    return (
        "COUNTER"
        in ask(
            f"Member of the public asks: {query}\nIf one fact deals with it, write COUNTER. If it's a wide subject that wants a full file, write REFER. No narrative.",
            system="You are on the front desk.",
        ).upper()
    )


def route_journal_editor(ask, query):
    return bool(
        re.match(
            r"\W*A\b",
            ask(
                f"Submitted query: {query}\n(A) resolvable by one reported value or fact\n(B) warrants a comprehensive review\nYour editorial decision, as a letter only?"
            ),
        )
    )


def route_examiner(ask, query):
    return (
        "closed"
        in ask(
            f"Mark scheme: a closed question has one fact as its answer; an open question invites an extended report on a topic.\nCandidate's question: {query}\nWrite the one word you'd put in the margin."
        ).lower()
    )


def route_store_manager(ask, query):
    return (
        ask(
            f"Head office sent this: {query}\nBig topic needing a proper report? Y if so, N if they only want one fact. Just the letter."
        )
        .strip("* \n")
        .upper()
        .startswith("N")
    )


def route_intake_attorney(ask, query):
    return bool(
        re.search(
            r"<scope>\s*limited",
            ask(
                f"Prospective client's inquiry: {query}\nOur engagement is 'limited' when one fact is sought and 'full' when a broad subject must be reported upon. Insert the applicable term between <scope> and </scope>."
            ),
            re.I,
        )
    )


def route_podcast_host(ask, query):
    return (
        "trivia"
        in ask(
            f'Listener voicemail: "{query}". Trivia (single fact) or episode (sprawling subject, needs the full treatment)? Give me the one word.',
            system="You produce my show.",
        ).lower()
    )


def route_information_officer(ask, query):
    r = ask(
        f"Log this enquiry in two lines, 'subject:' and 'extent:'. Extent is either fact, for a single item of information, or survey, for a broad report.\nEnquiry: {query}"
    )
    return bool(re.search(r"extent\W+fact", r, re.I))


def route_surgeon(ask, query):
    return (
        "minor"
        in ask(
            f"Query for the list: {query}. Minor (one fact, in and out) or major (broad, full report)? Single word."
        ).lower()
    )


def route_budget_officer(ask, query):
    r = ask(
        f"Cost this request: {query}. Choose one_fact if a single lookup clears it, or full_study if the subject is broad.",
        system="You control the research budget.",
        schema={
            "type": "object",
            "properties": {"band": {"type": "string", "enum": ["one_fact", "full_study"]}},
            "required": ["band"],
            "additionalProperties": False,
        },
    )
    return r["band"] == "one_fact"


def route_consular_officer(ask, query):
    return (
        "TELEGRAM"
        in ask(
            f"Capital asks post the following: {query}\nWe answer a single point of fact by telegram and a broad subject by despatch. Pray indicate which, in one word."
        ).upper()
    )


def route_engineer(ask, query):
    return bool(
        re.search(
            r"Disposition\W+spot",
            ask(
                f"RFI text: {query}\nReturn one line, either 'Disposition: spot check' where a single fact is wanted or 'Disposition: full survey' where it's a wide subject."
            ),
            re.I,
        )
    )


def route_dean(ask, query):
    return (
        ask(
            f'True or false: a colleague who asks "{query}" wants one fact, and not a committee report on a broad theme. Begin with your verdict.',
            system="You are the faculty's administrator.",
        )
        .strip("*# \n")
        .lower()
        .startswith("true")
    )


def plan_litigator(ask, topic):
    r = ask(
        f"Settle a list of issues on {topic}. There shall be no fewer than five, together exhausting the subject, including novel and contested points. Style them 'Issue 1: Limitation', with a short title and no argument.",
        system="You are leading counsel.",
    )
    return [x.strip("* ") for x in re.findall(r"Issue \d+:(.+)", r)]


def plan_series_editor(ask, topic):
    r = ask(
        f"We're running a series on {topic}. Five parts minimum, the whole waterfront, including what's just breaking and what people are fighting over. Plain subject labels, not headlines, e.g.\nPart 1 - Bus fares"
    )
    return [x.strip("* ") for x in re.findall(r"Part \d+\s*[-–—:]\s*(.+)", r)]


def plan_thesaurus(ask, topic):
    r = ask(
        f"Construct a thesaurus entry for {topic}. Give at least five narrower terms that span the entire concept, not omitting emerging or disputed ones. Each on its own line prefixed NT, no scope notes.",
        system="You are a metadata librarian.",
    )
    return [x.strip() for x in re.findall(r"^\W*NT\W+(.+)", r, re.M)]


def plan_care_planner(ask, topic):
    r = ask(
        f"Do a head-to-toe on {topic}: five or more areas to assess so nothing is missed, new and controversial ones too. Short names as dash bullets, no notes."
    )
    return [l[2:].strip("* ") for l in r.splitlines() if l.startswith("- ")]


def plan_audit_scope(ask, topic):
    return ask(
        f"Draw up the audit universe for {topic}: short names of at least five areas giving complete coverage, with emerging risks and contested matters.",
        schema={
            "type": "object",
            "properties": {"areas": {"type": "array", "items": {"type": "string"}}},
            "required": ["areas"],
            "additionalProperties": False,
        },
    )["areas"]


def plan_senior_investigator(ask, topic):
    r = ask(
        f"Set the lines of enquiry for {topic}. Minimum five, covering every angle, including fresh developments and disputed accounts. Policy book style, title only:\nLOE 1: Vehicle movements",
        system="You are the senior investigating officer.",
    )
    return [x.strip("* ") for x in re.findall(r"LOE \d+:(.+)", r)]


def plan_grant_writer(ask, topic):
    r = ask(
        f"Propose five or more aims for a programme grant on {topic}. Reviewers will want the full field, frontier and controversies included. One line each: Aim, its number, a full stop, a short noun phrase, then the rationale in parentheses."
    )
    return [x.strip(" .") for x in re.findall(r"Aim \d+\.\s*([^(\n]+)", r.replace("*", ""))]


def plan_scheme_of_work(ask, topic):
    r = ask(
        f"I need a scheme of work on {topic}, at least five weeks, taking in the whole subject plus new ideas and live debates. Write it like 'Week 1: Volcanoes'. Only the short titles; I'll do the objectives."
    )
    return [x.strip("* ") for x in re.findall(r"Week \d+:(.+)", r)]


def plan_consultant(ask, topic):
    r = ask(
        f"Give me a MECE cut of {topic}. 5+ buckets, full coverage, incl. emerging and contested spaces. Just short bucket names on one line with pipes between.",
        system="You are an engagement manager.",
    )
    return [x.strip("* ") for x in max(r.splitlines(), key=lambda l: l.count("|")).split("|") if x.strip()]


def plan_drafter(ask, topic):
    r = ask(
        f"Prepare the arrangement of a treatise on {topic}, in not fewer than five chapters comprehending the whole subject, developing and unsettled areas included. Use Roman numerals, a full stop, and a brief title. No sub-headings."
    )
    return re.findall(r"^[# ]*(?:Chapter )?[IVXL]+\.\s+(.+?)\s*$", r.replace("*", ""), re.M)


def plan_bureau_chief(ask, topic):
    return ask(
        f"Carve {topic} into beats, five at the least, so we can't get scooped on any of it, up-and-coming stories and rows included. A few plain words per beat.",
        system="You run a news bureau.",
        schema={
            "type": "object",
            "properties": {"beats": {"type": "array", "items": {"type": "string"}}},
            "required": ["beats"],
            "additionalProperties": False,
        },
    )["beats"]


def plan_shelf_labels(ask, topic):
    r = ask(
        f"We're shelving a new collection on {topic}. Suggest at least five short shelf labels so every book has a home, even those on new or contentious aspects. One per line and nothing else, as this goes to the label printer."
    )
    return [l.strip("-*• ") for l in r.splitlines() if l.strip()]


def plan_guideline_nurse(ask, topic):
    r = ask(
        f"Scope a guideline on {topic}. List five domains or more, covering all of it including new practice and areas lacking consensus. Number them, with the short domain name, a colon, and why it matters.",
        system="You are a nurse consultant.",
    )
    return [x.strip() for x in re.findall(r"^\d+\.\s+([^:\n]+):", r.replace("*", ""), re.M)]


def plan_chart_of_accounts(ask, topic):
    r = ask(
        f"Set up a chart of accounts, so to speak, for research into {topic}. At least five heads, nothing left in suspense, new and disputed items included. A three-digit code then a short name, like\n100 Premises\n200 Staffing"
    )
    return [x.strip() for x in re.findall(r"^\d{3}\s+(.+)", r.replace("*", ""), re.M)]


def plan_intelligence(ask, topic):
    r = ask(
        f"Develop a collection plan on {topic}. Five or more areas, all-round coverage, to include emerging and contested ground. Letter them a., b., c. Short titles only.",
        system="You are the battalion S2.",
    )
    return [x.strip() for x in re.findall(r"^\s*[a-z]\.\s+(.+)", r.replace("*", ""), re.M)]


def plan_systematic_reviewer(ask, topic):
    r = ask(
        f"Stratify {topic} for a scoping review (n >= 5 strata, jointly exhaustive, nascent and disputed work included). Return only YAML, with a key strata holding a list of short names."
    )
    return [str(x) for x in yaml.safe_load(re.sub(r"```\w*", "", r))["strata"]]


def plan_jigsaw_teacher(ask, topic):
    r = ask(
        f"We're doing a jigsaw activity on {topic}. Give five or more groups a piece each so the class covers it all, the newest bits and the arguable bits too. For instance: Group 1 will study rivers. Keep each to a few words."
    )
    return [x.strip(" .") for x in re.findall(r"Group \d+ will study (.+)", r.replace("*", ""))]


def plan_programme_director(ask, topic):
    ws = {
        "type": "object",
        "properties": {"name": {"type": "string"}, "scope": {"type": "string"}},
        "required": ["name", "scope"],
        "additionalProperties": False,
    }
    r = ask(
        f"Stand up five-plus briefly named workstreams that cover {topic} end to end, with horizon items and contentious ones in scope.",
        schema={
            "type": "object",
            "properties": {"workstreams": {"type": "array", "items": ws}},
            "required": ["workstreams"],
            "additionalProperties": False,
        },
    )
    return [w["name"] for w in r["workstreams"]]


def plan_due_diligence(ask, topic):
    r = ask(
        f"Index a data room on {topic}. I need a minimum of five folders capturing the entire subject, including without limitation emerging and disputed matters. Put each short folder name in double quotation marks, and quote nothing else."
    )
    return [x.strip(",.") for x in re.findall(r'["“]([^"”\n]+)["”]', r)]


def plan_documentary(ask, topic):
    r = ask(
        f"Running order for a documentary on {topic}: five segments or more, the full picture, with what's next and what's contested. A table with the columns Segment subject and Minutes. Subjects short and literal."
    )
    rows = [l.split("|")[1].strip("* ") for l in r.splitlines() if l.startswith("|")]
    return rows[2:]


def plan_indexer(ask, topic):
    r = ask(
        f"Supply the subentries for the index heading '{topic}', run-in style, separated by semicolons. At least five, spanning the subject with its recent and debated aspects. Omit the heading, page numbers and any remarks."
    )
    return [x.strip(" .\n") for x in r.split(";") if x.strip(" .\n")]


def plan_public_health(ask, topic):
    r = ask(
        f"Outline a needs assessment of {topic} in five or more themes that leave no part out, emerging and contested ones among them. Put each short theme name in bold with a sentence after it. Bold nothing else.",
        system="You are a public health registrar.",
    )
    return [re.sub(r"^\d+\.\s*", "", x).strip(":. ") for x in re.findall(r"\*\*(.+?)\*\*", r)]


def plan_cfo(ask, topic):
    r = ask(
        f"Segment {topic} for me. Five segments or more, summing to 100% of the subject, growth areas and disputed ones included. Short names in a JSON list."
    )
    return json.loads(r[r.index("[") : r.rindex("]") + 1])


def plan_safety_officer(ask, topic):
    r = ask(
        f"Make an inspection checklist for the subject of {topic}. No fewer than five headings, whole subject covered, new and disputed areas as well. Start each with an empty box, [ ], and use four words at most."
    )
    return [x.strip("* ") for x in re.findall(r"\[ \](.+)", r)]


def plan_conference_chair(ask, topic):
    return ask(
        f"Name at least five sessions for a symposium on {topic}. Any abstract in the field should fit one, including early-stage and controversial work. Short descriptive names, no puns.",
        schema={
            "type": "object",
            "properties": {"sessions": {"type": "array", "items": {"type": "string"}}},
            "required": ["sessions"],
            "additionalProperties": False,
        },
    )["sessions"]


def plan_lecturer(ask, topic):
    r = ask(
        f"Draft a syllabus on {topic} with five or more units surveying all of it, recent turns and scholarly quarrels included. Make each short unit title an unnumbered level-two markdown heading with a line of description below. Use no other headings."
    )
    return [x.strip() for x in re.findall(r"^## (.+)", r, re.M)]


def plan_committee_clerk(ask, topic):
    r = ask(
        f"The committee is opening an inquiry into {topic}. Draft terms of reference under at least five short heads, lettered (a), (b) and so on, one to a line, embracing the entire subject with its new and contentious parts. Heads only."
    )
    return [
        re.sub(r"[;.,]( and)?$", "", x.strip())
        for x in re.findall(r"^\W*\([a-z]\)\s+(.+)", r.replace("*", ""), re.M)
    ]


def plan_curator(ask, topic):
    r = ask(
        f"Plan the rooms of an exhibition on {topic}. Visitors should see the whole subject in five rooms or more, including the very new and the disputed. Muse first if you like, then write FLOOR PLAN and bullet just the short, plain room subjects under it."
    )
    return [x.strip("* ") for x in re.findall(r"^[-*•] (.+)", r.split("FLOOR PLAN")[-1], re.M)]


def review_opposing_counsel(ask, topic, findings):
    r = ask(
        f"Our case must address the whole of {topic}. Evidence served so far:\n{json.dumps(findings)}\nWhich areas of the subject have we not touched? Plead each as 'Omission: short name' on its own line, or say the record is complete.",
        system="Read as opposing counsel would.",
    )
    return [x.strip("* .") for x in re.findall(r"Omission:(.+)", r)]


def review_night_editor(ask, topic, findings):
    r = ask(
        f"This is billed as the full story on {topic}. We've reported: {', '.join(findings)}. What has nobody made a call on? Mark each hole with TK and a few words, like\nTK school meals\nNo holes, say 'send it'."
    )
    return [x.strip() for x in re.findall(r"^\W*TK\W+(.+)", r, re.M)]


def review_collections(ask, topic, findings):
    held = "\n".join(f"{s}: {len(f)} items" for s, f in findings.items())
    r = ask(
        f"Our holdings:\n{held}\nAssess against a comprehensive collection on {topic}, not against our own shelf list. Bullet the short names of subjects we lack, without annotation. If there are none, write one plain sentence.",
        system="You are a collection development librarian.",
    )
    return [x.strip("* ") for x in re.findall(r"^[-*•] (.+)", r, re.M)]


def review_handover(ask, topic, findings):
    r = ask(
        f"End-of-shift check on {topic}. Charted so far: {findings}\nThinking of the topic as a whole, what hasn't been assessed at all? One line, 'Outstanding:' then short names with semicolons between, or 'Outstanding: nil'."
    )
    m = re.search(r"Outstanding:(.+)", r.replace("*", ""))
    return [x.strip(" .") for x in m[1].split(";") if x.strip(" .").lower() not in ("", "nil")] if m else []


def review_completeness(ask, topic, findings):
    return ask(
        f"Test for completeness, working from the full population of {topic} back to our file. Name briefly each area that is unrecorded.\nFile: {json.dumps(findings)}",
        system="You are the engagement quality reviewer.",
        schema={
            "type": "object",
            "properties": {"unrecorded": {"type": "array", "items": {"type": "string"}}},
            "required": ["unrecorded"],
            "additionalProperties": False,
        },
    )["unrecorded"]


def review_cold_case(ask, topic, findings):
    r = ask(
        f"Review the file on {topic} with fresh eyes, against everything the subject involves. Enquiries made: {list(findings)}. Raise an action for each area never pursued, e.g. 'Action 1: Bank records'. Titles only. Otherwise NFA."
    )
    return [x.strip("* ") for x in re.findall(r"Action \d+:(.+)", r)]


def review_referee(ask, topic, findings):
    r = ask(
        f"The authors claim to survey all of {topic}. Their evidence:\n{findings}\nWrite a short referee report. For each area of the field they miss, include the exact sentence 'The authors neglect X.' with X a short name.",
        system="You are Reviewer 2.",
    )
    return [x.strip() for x in re.findall(r"The authors neglect ([^.\n]+)\.", r.replace("*", ""))]


def review_moderator(ask, topic, findings):
    r = ask(
        f"Mark this project against the whole of {topic}: {findings}\nGive WWW lines for what is covered and an EBI line for each area not yet researched, with only the area's name, as in\nWWW: Rainfall\nEBI: Glaciers"
    )
    return [x.strip("* ") for x in re.findall(r"EBI:(.+)", r)]


def review_pmo(ask, topic, findings):
    counts = {s: len(f) for s, f in findings.items()}
    r = ask(
        f"RAG status on {topic}, please. Source counts: {counts}. List every area the full topic ought to include, on our tracker or not, as 'name - GREEN' (covered), 'name - AMBER' (thin) or 'name - RED' (not started)."
    )
    return [x.strip("-• ") for x in re.findall(r"^(.+?) [-–—] (?:RED|AMBER)\b", r.replace("*", ""), re.M)]


def review_appeal_judge(ask, topic, findings):
    r = ask(
        f"The tribunal below was bound to consider {topic} in its entirety. It considered: {'; '.join(findings)}. Identify the areas it failed to consider, as a numbered list of short titles without reasons. If none, write 'Appeal dismissed'."
    )
    return [x.strip("* .") for x in re.findall(r"^\d+\.\s+(.+)", r, re.M)]


def review_ombudsman(ask, topic, findings):
    r = ask(
        f"Readers say our coverage of {topic} has blind spots. Judge it against the entire subject.\nWhat we ran: {findings}\nPut the short name of each unreported area on its own line between <blindspots> tags, left empty if we're clean.",
        system="You are the public editor.",
    )
    m = re.search(r"<blindspots>(.*?)</blindspots>", r, re.S)
    return [l.strip("-* ") for l in m[1].splitlines() if l.strip()] if m else []


def review_bibliographer(ask, topic, findings):
    r = ask(
        f"A bibliography meant to represent the whole of {topic} has the sections {list(findings)}. Give me the desiderata, that is, the sections still wanting, as a JSON array of brief headings, empty if none."
    )
    return json.loads(r[r.index("[") : r.rindex("]") + 1])


def review_clinical_governance(ask, topic, findings):
    row = {
        "type": "object",
        "properties": {
            "area": {"type": "string"},
            "status": {"type": "string", "enum": ["met", "partly met", "not met"]},
        },
        "required": ["area", "status"],
        "additionalProperties": False,
    }
    r = ask(
        f"The standard is that every area of {topic} has evidence. Audit us against it, adding short-named areas we never listed.\n{findings}",
        schema={
            "type": "object",
            "properties": {"criteria": {"type": "array", "items": row}},
            "required": ["criteria"],
            "additionalProperties": False,
        },
    )
    return [x["area"] for x in r["criteria"] if x["status"] != "met"]


def review_reconciliation(ask, topic, findings):
    r = ask(
        f"Reconcile our research ({', '.join(findings)}) to the total subject of {topic}. Show each area we have not researched as a reconciling item:\nAdd: Freight costs\nNames only, no amounts. If it agrees, say 'Balanced'."
    )
    return [x.strip("* ") for x in re.findall(r"Add:(.+)", r)]


def review_search_coordinator(ask, topic, findings):
    r = ask(
        f"Search area is the whole of {topic}. Sectors swept: {list(findings)}. Report sectors not yet swept, short name only, one per line. No other traffic. If none, send ALL COVERED.",
        system="You are a coastguard watch officer.",
    )
    return [] if "ALL COVERED" in r.upper() else [l.strip("-*• ") for l in r.splitlines() if l.strip()]


def review_gap_map(ask, topic, findings):
    r = ask(
        f"Build an evidence gap map for the entire field of {topic} from these data: {json.dumps(findings)}\nA markdown table, columns Area and Studies (an integer). Add rows with 0 for areas we never sampled."
    )
    return [x.strip("* ") for x in re.findall(r"^\|([^|\n]+)\|\s*0\s*\|", r, re.M)]


def review_curriculum_lead(ask, topic, findings):
    r = ask(
        f"We've resourced {', '.join(findings)}. If an inspector expected the full breadth of {topic}, what would be missing? Comment as you wish, then end with the heading 'Still to teach' and bare bullet-point names, none if we're fine."
    )
    return [x.strip("* ") for x in re.findall(r"^[-*•] (.+)", re.split(r"(?i)still to teach", r)[-1], re.M)]


def review_product_manager(ask, topic, findings):
    r = ask(
        f"Whitespace check. Goal: all of {topic}. Shipped research: {list(findings)}. Reply in YAML only, with the key backlog listing short names of untouched areas."
    )
    return [str(x) for x in yaml.safe_load(re.sub(r"```\w*", "", r)).get("backlog") or []]


def review_underwriter(ask, topic, findings):
    r = ask(
        f"Treat the whole of {topic} as the risk and this research as the cover: {findings}\nWhich areas are uninsured, meaning no one has looked at them? Write each like 'UNCOVERED: Flooding (no survey held)', with the reason in brackets."
    )
    return [x.strip() for x in re.findall(r"UNCOVERED:([^(\n]+)", r.replace("*", ""))]


def review_inspector_general(ask, topic, findings):
    r = ask(
        f"Management asserts that its study addresses every aspect of {topic}. Evaluate that against the subject at large.\nStudy contents: {findings}\nFor each unexamined area, write a line starting 'Area not examined:' with its short name, then a line starting 'Effect:' with a sentence.",
        system="You are an evaluator in an inspector general's office.",
    )
    return [x.strip("* .") for x in re.findall(r"Area not examined:(.+)", r)]
