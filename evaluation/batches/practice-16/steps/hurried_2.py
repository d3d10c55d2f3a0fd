import csv
import json
import re

import yaml


def route_01(ask, query):
    return (
        "simple"
        in ask(
            f"Is this a simple one-fact question or a broad research topic? One word, SIMPLE or BROAD.\n\n{query}"
        ).lower()
    )


def route_02(ask, query):
    return (
        ask(
            query,
            system="Say yes if the user's message asks for a single fact, no if it needs a full report. Only yes or no.",
        )
        .strip()
        .lower()
        .startswith("yes")
    )


def route_03(ask, query):
    return (
        ask(
            f"Query: {query}\nReply FACT or REPORT depending on what it needs.",
            system="You are a router. One-word replies.",
        )
        .strip(" .*\n")
        .upper()
        == "FACT"
    )


def route_04(ask, query):
    schema = {
        "type": "object",
        "properties": {"single_fact": {"type": "boolean"}},
        "required": ["single_fact"],
        "additionalProperties": False,
    }
    return ask(f"Does this want just one fact, as opposed to a whole report? {query}", schema=schema)[
        "single_fact"
    ]


def route_05(ask, query):
    t = ask(
        f'Classify "{query}". Return {{"type": "fact"}} for a single fact or {{"type": "topic"}} for a broad subject.',
        system="JSON only.",
    )
    return json.loads(re.search(r"\{.*\}", t, re.S)[0])["type"] == "fact"


def route_06(ask, query):
    return (
        ask(
            f"{query}\n\nprint 1 if that is a one-fact lookup, 0 if it needs a full report. digit only",
            system="You are called from a shell script.",
        ).strip()
        == "1"
    )


def route_07(ask, query):
    t = ask(
        f"<query>{query}</query>\nPut lookup (one fact) or research (broad) in <route> tags.",
        system="You triage requests.",
    )
    return bool(re.search(r"<route>\s*lookup", t, re.I))


def route_08(ask, query):
    t = ask(
        f"What kind of question is this: {query}\nA) wants one fact\nB) big topic, needs a report\nJust the letter."
    )
    return t.strip(" *(\n").startswith("A")


def route_09(ask, query):
    t = ask(
        f"Request: {query}\n\nAnswer in two lines\nReason: why\nType: fact or broad",
        system="Decide whether a request is for one fact or a broad report.",
    )
    return bool(re.search(r"Type:\W*fact", t, re.I))


def route_10(ask, query):
    return (
        "true"
        in ask(
            f"True or False: '{query}' can be answered with one fact. Don't explain.",
            system="You are a helpful assistant.",
        ).lower()
    )


def route_11(ask, query):
    return (
        ask(
            f"Would this need a full research report, rather than a single fact? Y/N\n{query}",
            system="Reply with one character.",
        )
        .strip()
        .upper()
        .startswith("N")
    )


def route_12(ask, query):
    schema = {
        "type": "object",
        "properties": {"route": {"type": "string", "enum": ["quick_fact", "full_report"]}},
        "required": ["route"],
        "additionalProperties": False,
    }
    return ask(query, system="Pick the route for the incoming query.", schema=schema)["route"] == "quick_fact"


def route_13(ask, query):
    msgs = [
        {"role": "user", "content": "How tall is Everest?"},
        {"role": "assistant", "content": "fact"},
        {"role": "user", "content": "The future of farming"},
        {"role": "assistant", "content": "topic"},
        {"role": "user", "content": query},
    ]
    return ask(msgs, system="Label every message fact or topic.").strip().lower() == "fact"


def route_14(ask, query):
    t = ask(
        f"Ticket: {query}\nOutput mode=quick if one fact closes it, mode=deep if it takes a full report.",
        system="Helpdesk triage. One line.",
    )
    return "mode=quick" in t.replace(" ", "").lower()


def route_15(ask, query):
    t = ask(
        f"Input: {query}\nGive JSON with isSimple (true when only one fact is wanted, false for a wide topic) and reason.",
        system="You are request middleware.",
    )
    return json.loads(t[t.find("{") : t.rfind("}") + 1])["isSimple"]


def route_16(ask, query):
    t = ask(
        f'Think briefly about whether "{query}" is after one specific fact or a wide overview. Last line should be just NARROW or WIDE.'
    )
    return "NARROW" in t.strip().splitlines()[-1].upper()


def route_17(ask, query):
    t = ask(
        f"Categorise as label,confidence where label is fact (single data point) or report (broad analysis). One row, no header.\n{query}",
        system="You label data.",
    )
    return t.strip("` \n").split(",")[0].strip().lower() == "fact"


def route_18(ask, query):
    answer = ask(
        "My user typed: "
        + query
        + "\nIs it a question with one answer or a topic to research? Please only say question or topic."
    )
    if "question" in answer.lower():
        return True
    return False


def route_19(ask, query):
    t = ask(f"Size this up: {query}\nYAML, one key, scope: single_fact or scope: broad", system="No prose.")
    return yaml.safe_load(re.sub(r"```\w*", "", t))["scope"] == "single_fact"


def route_20(ask, query):
    schema = {
        "type": "object",
        "properties": {"reason": {"type": "string"}, "needs_report": {"type": "boolean"}},
        "required": ["reason", "needs_report"],
        "additionalProperties": False,
    }
    return not ask(
        f"A stakeholder asked: {query}\nDo I owe them a full report, or is it one fact?",
        "You scope analytics requests.",
        schema,
    )["needs_report"]


def route_21(ask, query):
    return (
        "[FACT]"
        in ask(
            f"Tag this [FACT] if it asks for one piece of info, [REPORT] if it's broad. Tag only.\n{query}"
        ).upper()
    )


def route_22(ask, query):
    t = ask(
        f"Choose a number for: {query}\n1 = single fact\n2 = broad topic needing a report",
        system="Respond with the number.",
    )
    m = re.search(r"[12]", t)
    return bool(m) and m[0] == "1"


def route_23(ask, query):
    s = "You're the coordinator. One-fact queries go to SEARCH. Broad topics go to PIPELINE. Name the destination and nothing more."
    return "SEARCH" in ask(f"Incoming: {query}", system=s).upper()


def route_24(ask, query):
    t = ask(
        f"Can a single fact settle this? {query}\nFormat: ANSWER: yes/no",
        system="Judge the question, don't answer it.",
    )
    return bool(re.search(r"answer:\W*yes", t, re.I))


def route_25(ask, query):
    t = ask(
        f"{query}\n---\nAbove: one fact (simple) or full report (complex)? Write verdict | short reason",
        system="You sort questions.",
    )
    return t.split("|")[0].strip(" *\n").lower() == "simple"


def route_26(ask, query):
    return (
        "complex"
        not in ask(
            f"simple or complex? (simple = one fact, complex = needs a report) one word\n{query}"
        ).lower()
    )


def route_27(ask, query):
    t = ask(
        f"Search box text: {query}\nIf it's asking for one fact reply <simple>true</simple>, if it's a big subject <simple>false</simple>.",
        system="You classify site searches.",
    )
    return "<simple>true</simple>" in t.lower()


def route_28(ask, query):
    schema = {
        "type": "object",
        "properties": {
            "kind": {"type": "string", "enum": ["fact", "broad"]},
            "confidence": {"type": "number"},
        },
        "required": ["kind", "confidence"],
        "additionalProperties": False,
    }
    return (
        ask(f"One fact or broad topic? -> {query}", system="Query classifier.", schema=schema)["kind"]
        == "fact"
    )


def route_29(ask, query):
    t = ask(
        f"How long an answer does '{query}' need? SHORT means a single fact, LONG means a report. Only that word.",
        system="You estimate effort.",
    )
    return t.strip(" .*\n").upper() == "SHORT"


def route_30(ask, query):
    t = ask(
        f"Rate the breadth of this from 1 (one fact) to 5 (needs a whole report). Number only.\n\n{query}",
        system="You score queries.",
    )
    return int(re.search(r"\d", t)[0]) <= 2


def route_31(ask, query):
    t = ask(
        f"Here's a query: {query}\nStart your reply with Factual (one fact wanted) or Exploratory (broad subject), then explain if you like."
    )
    return t.lstrip("*# \n").lower().startswith("factual")


def route_32(ask, query):
    t = ask(
        json.dumps({"q": query}),
        system='Route q. One fact: {"handler":"lookup"}. Broad topic: {"handler":"report"}. Send back only the object.',
    )
    return bool(re.search(r'"handler"\s*:\s*"lookup"', t))


def route_33(ask, query):
    t = ask(
        f'Someone in my Discord asked "{query}". Is that trivia (one fact) or essay (broad)? Put your pick in bold.',
        system="You help run a bot.",
    )
    m = re.search(r"\*\*(.+?)\*\*", t)
    return bool(m) and "trivia" in m[1].lower()


def route_34(ask, query):
    s = "Rules:\n- asks for a single name, number, date or similar: DIRECT\n- open-ended or many-sided: DELEGATE\nOutput one of the two words."
    return ask(query, system=s).strip().upper().startswith("DIRECT")


def route_35(ask, query):
    t = ask(
        f"Fill in the category (single fact / broad topic), nothing else.\n\nText: {query}\nCategory:",
        system="You are a text classifier.",
    )
    return "single fact" in t.lower()


def plan_01(ask, topic):
    t = ask(
        f"List at least 5 subtopics that cover all of {topic}, including emerging and disputed ones. One short name per line, nothing else."
    )
    return [l.strip("-*• ") for l in t.splitlines() if l.strip()]


def plan_02(ask, topic):
    t = ask(
        f"Break {topic} into 6-8 parts covering the whole thing, new and controversial areas too. Numbered list, names only.",
        system="You plan research.",
    )
    return [x.strip("* ") for x in re.findall(r"^\d+[.)]\s*(.+)", t, re.M)]


def plan_03(ask, topic):
    t = ask(
        f"JSON array of five or more short subtopic strings spanning {topic} end to end. Don't skip up-and-coming or contested areas.",
        system="Return valid JSON.",
    )
    return json.loads(t[t.index("[") : t.rindex("]") + 1])


def plan_04(ask, topic):
    schema = {
        "type": "object",
        "properties": {"subtopics": {"type": "array", "items": {"type": "string"}}},
        "required": ["subtopics"],
        "additionalProperties": False,
    }
    return ask(
        f"Decompose {topic}. Minimum five short names, full coverage, emerging and debated areas included.",
        "You are the coordinator.",
        schema,
    )["subtopics"]


def plan_05(ask, topic):
    t = ask(
        f"give me 5+ subtopics for {topic}, comma separated, no other text. cover everything, even the new or argued-about stuff"
    )
    return [x.strip(" .\n") for x in t.split(",") if x.strip()]


def plan_06(ask, topic):
    t = ask(
        f"Map out the entire field of {topic}, frontier and disputed parts as well. At least five short names, each in <subtopic> tags.",
        system="You are a research lead.",
    )
    return [x.strip() for x in re.findall(r"<subtopic>(.*?)</subtopic>", t, re.S)]


def plan_07(ask, topic):
    t = ask(
        f"What are the areas of {topic}? I need at least five bullets, a few words each, no descriptions. Leave nothing out, including recent developments and controversies.",
        system="You are a helpful tutor.",
    )
    return [l[2:].strip("* ") for l in t.splitlines() if l.startswith(("- ", "* ", "• "))]


def plan_08(ask, topic):
    t = ask(
        f"Segment {topic} into no fewer than 5 categories that are exhaustive (count emerging and contested ones). Markdown table: Subtopic | Why it matters. Short names.",
        system="You are an analyst.",
    )
    rows = [l.split("|")[1].strip("* ") for l in t.splitlines() if l.startswith("|")]
    return rows[2:]


def plan_09(ask, topic):
    t = ask(
        f"Split {topic} into five to nine jobs that together cover all of it, bleeding-edge and disputed bits included. Each line: SUBTOPIC: <short name>",
        system="A script parses this.",
    )
    return [x.strip("* ") for x in re.findall(r"SUBTOPIC:(.+)", t)]


def plan_10(ask, topic):
    t = ask(
        f"YAML list under the key subtopics for {topic}. >=5 short entries, complete coverage, incl. emerging + disputed.",
        system="Only YAML.",
    )
    return [str(x) for x in yaml.safe_load(re.sub(r"```\w*", "", t))["subtopics"]]


def plan_11(ask, topic):
    sub = {
        "type": "object",
        "properties": {"name": {"type": "string"}, "why": {"type": "string"}},
        "required": ["name", "why"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"plan": {"type": "array", "items": sub}},
        "required": ["plan"],
        "additionalProperties": False,
    }
    return [
        x["name"]
        for x in ask(
            f"Plan a study of {topic}: five or more briefly named strands that leave no gap, with new and unsettled ones.",
            schema=schema,
        )["plan"]
    ]


def plan_12(ask, topic):
    t = ask(
        f"On one line, separated by semicolons, name at least five facets of {topic}. They should cover it completely, with the emerging and the controversial.",
        system="No preamble.",
    )
    return [x.strip(" .\n") for x in t.split(";") if x.strip()]


def plan_13(ask, topic):
    t = ask(
        f"Outline a complete guide to {topic} as ## headings only. Six or more, short, and have some on what's new and what people disagree about.",
        system="You write documentation.",
    )
    return [x.strip() for x in re.findall(r"^## +(?:\d+\.\s*)?(.+)", t, re.M)]


def plan_14(ask, topic):
    t = ask(
        f"CSV with columns subtopic,status (established/emerging/disputed) for {topic}. At least 5 rows, all three statuses, whole topic covered, short names.",
        system="You make spreadsheets.",
    )
    return [
        r[0].strip()
        for r in csv.reader(t.splitlines())
        if len(r) == 2 and r[1].strip().lower() in ("established", "emerging", "disputed")
    ]


def plan_15(ask, topic):
    t = ask(
        f'I\'m building nav for a site on {topic}. Return {{"sections": ["..."]}} with 5+ short labels that cover the full subject, trends and debates too.',
        system="You are a JSON endpoint.",
    )
    return json.loads(re.search(r"\{.*\}", t, re.S)[0])["sections"]


def plan_16(ask, topic):
    t = ask(
        f"Divide up {topic} so nothing is missed, not even young or contentious areas. Five minimum. Format: - short name: one line description",
        system="You organise projects.",
    )
    return [x.strip("* ") for x in re.findall(r"^- ([^:\n]+):", t, re.M)]


def plan_17(ask, topic):
    t = ask(
        f"{topic}\n\nsubtopics, pipe-delimited, single line, min 5, terse. must span the lot incl. emerging/disputed"
    )
    return [x.strip("` \n") for x in t.split("|") if x.strip("` \n")]


def plan_18(ask, topic):
    schema = {
        "type": "object",
        "properties": {
            k: {"type": "array", "items": {"type": "string"}} for k in ("core", "emerging", "disputed")
        },
        "required": ["core", "emerging", "disputed"],
        "additionalProperties": False,
    }
    r = ask(
        f"Sort the whole of {topic} into core, emerging and disputed subtopics. Short names, at least five in total.",
        system="You build taxonomies.",
        schema=schema,
    )
    return r["core"] + r["emerging"] + r["disputed"]


def plan_19(ask, topic):
    t = ask(
        f"Think about everything {topic} includes, also newer and hotly debated areas. Then put five or more short subtopic names between <plan> and </plan>, one per line.",
        system="You are a thorough planner.",
    )
    return [l.strip("-* ") for l in t.split("<plan>")[-1].split("</plan>")[0].splitlines() if l.strip()]


def plan_20(ask, topic):
    t = ask(
        "Hi, I have to research "
        + topic
        + ". Can you give me at least 5 subtopics so I cover all of it, including new things and things experts argue about? Write them like 1. **Name** - explanation"
    )
    return re.findall(r"^\d+\.\s*\*\*(.+?)\*\*", t, re.M)


def plan_21(ask, topic):
    t = ask(
        f"Make a research checklist for {topic} using '- [ ] name'. Seven or so short items (never under five), covering the full range plus emerging and disputed corners.",
        system="You write todo lists.",
    )
    return [x.strip("* ") for x in re.findall(r"- \[ \] (.+)", t)]


def plan_22(ask, topic):
    t = ask(
        f"Python list of strings, double quotes: at least five brief subtopics that add up to all of {topic}, with nascent and contested ones.",
        system="Just the list, no code around it.",
    )
    return re.findall(r'"([^"\n]+)"', t)


def plan_23(ask, topic):
    t = ask(
        f"Write 'Subtopic 1: name', 'Subtopic 2: name' and so on, on separate lines, for {topic}. Go to at least 5. Short names, whole topic, new and disputed parts too.",
        system="You are a study helper.",
    )
    return [x.strip("* ") for x in re.findall(r"Subtopic \d+:(.+)", t)]


def plan_24(ask, topic):
    schema = {
        "type": "object",
        "properties": {"areas": {"type": "array", "items": {"type": "string", "description": "2-4 words"}}},
        "required": ["areas"],
        "additionalProperties": False,
    }
    return ask(
        topic,
        system="Given a topic, name 5 to 10 areas that cover it fully. Always think of emerging and disputed ones.",
        schema=schema,
    )["areas"]


def plan_25(ask, topic):
    t = ask(
        f"A <ul> with five or more short <li> items, plain text inside, giving a complete breakdown of {topic}. Include what's on the rise and what's in dispute.",
        system="Respond in HTML.",
    )
    return [x.strip() for x in re.findall(r"<li>(.*?)</li>", t, re.S)]


def plan_26(ask, topic):
    msgs = [
        {"role": "user", "content": "Topic: coffee"},
        {
            "role": "assistant",
            "content": "Farming\nTrade\nRoasting\nBrewing\nLab-grown coffee\nHealth debates",
        },
        {"role": "user", "content": f"Topic: {topic}"},
    ]
    t = ask(
        msgs,
        system="Answer each topic with 5+ subtopics that exhaust it, emerging and disputed among them, a line apiece.",
    )
    return [l.strip() for l in t.splitlines() if l.strip()]


def plan_27(ask, topic):
    t = ask(
        f"Create work items for researching every side of {topic}, novel and controversial included. At least five. JSON list of objects with id and title (short).",
        system="You are a project manager.",
    )
    return [x["title"] for x in json.loads(re.search(r"\[.*\]", t, re.S)[0])]


def plan_28(ask, topic):
    t = ask(
        f"Scope {topic} in full, with early-stage and disputed areas. One row each, five rows or more: number | short name | search query",
        system="You prepare searches.",
    )
    return [x.strip("* ") for x in re.findall(r"^\|?\s*\d+\.?\s*\|([^|\n]+)\|", t, re.M)]


def review_01(ask, topic, findings):
    t = ask(
        f"Topic: {topic}\nDone: {', '.join(findings)}\nWhich areas of the whole topic are missing? Names only, one per line, or NONE.",
        system="You check coverage.",
    )
    return [l.strip("-* ") for l in t.splitlines() if l.strip() and l.strip(" .").upper() != "NONE"]


def review_02(ask, topic, findings):
    t = ask(
        f"{json.dumps(findings)}\n\nCompare that with everything {topic} involves. JSON array of unresearched area names, [] if complete.",
        system="Reply in JSON.",
    )
    return json.loads(t[t.index("[") : t.rindex("]") + 1])


def review_03(ask, topic, findings):
    schema = {
        "type": "object",
        "properties": {"gaps": {"type": "array", "items": {"type": "string"}}},
        "required": ["gaps"],
        "additionalProperties": False,
    }
    return ask(
        f"Judge this against all of {topic}, not only my list. Name the areas nobody has covered.\n{findings}",
        "You are a reviewer.",
        schema,
    )["gaps"]


def review_04(ask, topic, findings):
    counts = "\n".join(f"{k}: {len(v)} findings" for k, v in findings.items())
    t = ask(
        f"{counts}\n\nFor {topic} as a whole, print 'GAP: name' for every area not researched yet. Just the name after GAP.",
        system="You are an auditor.",
    )
    return [x.strip("* ") for x in re.findall(r"GAP:(.+)", t)]


def review_05(ask, topic, findings):
    t = ask(
        f"<research>{findings}</research>\nWhat would a full treatment of {topic} have that this lacks? Each area's name in <missing> tags.",
        system="You are a critical editor.",
    )
    return [x.strip() for x in re.findall(r"<missing>(.*?)</missing>", t, re.S) if x.strip()]


def review_06(ask, topic, findings):
    t = ask(
        f"i want to cover all of {topic} and so far i did {list(findings)}. what did i forget? short bullet list of names, no explanations. no bullets if nothing"
    )
    return [x.strip("* ") for x in re.findall(r"^\s*[-*•] (.+)", t, re.M)]


def review_07(ask, topic, findings):
    counts = {k: len(v) for k, v in findings.items()}
    t = ask(
        f"Finding counts: {counts}\nMake a table Area | Status for every area of {topic}, including ones not in my data. Status is covered, thin or missing.",
        system="You do data quality checks.",
    )
    rows = [[c.strip("* ") for c in l.strip().strip("|").split("|")] for l in t.splitlines()]
    return [r[0] for r in rows if len(r) > 1 and r[1].lower() in ("thin", "missing")]


def review_08(ask, topic, findings):
    t = ask(
        f"Have: {'; '.join(findings)}. Want: the entirety of {topic}. Give the difference as comma-separated names, or the word complete.",
        system="One line of output.",
    )
    return (
        [] if t.strip(" .\n").lower() == "complete" else [x.strip(" .\n") for x in t.split(",") if x.strip()]
    )


def review_09(ask, topic, findings):
    t = ask(
        f'Is {topic} fully covered, taken as a whole, by this?\n{json.dumps(findings, indent=1)}\nRespond {{"complete": bool, "missing": [area names]}}',
        system="You are a validation service.",
    )
    return json.loads(re.search(r"\{.*\}", t, re.S)[0]).get("missing", [])


def review_10(ask, topic, findings):
    gap = {
        "type": "object",
        "properties": {
            "area": {"type": "string"},
            "status": {"type": "string", "enum": ["covered", "thin", "missing"]},
        },
        "required": ["area", "status"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"coverage": {"type": "array", "items": gap}},
        "required": ["coverage"],
        "additionalProperties": False,
    }
    r = ask(
        f"Rate every part of {topic}, whether or not it appears below.\n{findings}",
        system="Coverage analyst.",
        schema=schema,
    )
    return [x["area"] for x in r["coverage"] if x["status"] != "covered"]


def review_11(ask, topic, findings):
    t = ask(
        f"My notes:\n{findings}\n\nThinking of the full subject of {topic}, number the areas I haven't touched. Names only. If there are none, say so without a list.",
        system="You are my teacher.",
    )
    return [x.strip("* ") for x in re.findall(r"^\d+\.\s+(.+)", t, re.M)]


def review_12(ask, topic, findings):
    state = yaml.safe_dump({k: [f[0] for f in v] for k, v in findings.items()})
    t = ask(
        f"{state}\nDiff this against the complete scope of {topic}. YAML out, key 'missing' with a list of area names.",
        system="Emit YAML and nothing else.",
    )
    return yaml.safe_load(re.sub(r"```\w*", "", t)).get("missing") or []


def review_13(ask, topic, findings):
    t = ask(
        f"We looked at {list(findings)}. Assess that against the topic of {topic} overall. End with a line 'Missing: a; b; c' (or 'Missing: none').",
        system="You are a peer reviewer.",
    )
    m = re.findall(r"^Missing:(.*)", t.replace("*", ""), re.M)
    return [x.strip(" .") for x in m[-1].split(";") if x.strip(" .").lower() not in ("", "none")] if m else []


def review_14(ask, topic, findings):
    t = ask(
        f"Gap analysis for {topic}, benchmark is the entire topic. Researched: {list(findings)}. CSV of the gaps: area,priority (high/medium/low)",
        system="You output CSV files.",
    )
    return [
        r[0].strip()
        for r in csv.reader(t.splitlines())
        if len(r) == 2 and r[1].strip().lower() in ("high", "medium", "low")
    ]


def review_15(ask, topic, findings):
    notes = "\n".join(f"{k}: " + " ".join(f[0] for f in v) for k, v in findings.items())
    t = ask(
        f"{notes}\n\nSpot the blind spots relative to {topic} in its entirety. One per line as: - area name | why it matters",
        system="Play devil's advocate.",
    )
    return [x.strip("* ") for x in re.findall(r"^- ([^|\n]+)\|", t, re.M)]


def review_16(ask, topic, findings):
    schema = {
        "type": "object",
        "properties": {"done": {"type": "boolean"}, "todo": {"type": "array", "items": {"type": "string"}}},
        "required": ["done", "todo"],
        "additionalProperties": False,
    }
    return ask(
        f"Are we done with all aspects of {topic}? Finished so far: {list(findings)}. Put the names of untouched areas in todo.",
        schema=schema,
    )["todo"]


def review_17(ask, topic, findings):
    t = ask(
        f"Checklist of all the main areas of {topic}, names only. Mark - [x] if it's among {list(findings)} and - [ ] if no one has researched it.",
        system="You track progress.",
    )
    return [x.strip("* ") for x in re.findall(r"- \[ \] (.+)", t)]


def review_18(ask, topic, findings):
    t = ask(
        f"Collected: {findings}\nThe target is {topic} from start to finish. Reason a bit, then list uncovered area names line by line inside <gaps></gaps>. Empty tags if none.",
        system="You are QA for a research team.",
    )
    m = re.search(r"<gaps>(.*?)</gaps>", t, re.S)
    return [l.strip("-* ") for l in m[1].splitlines() if l.strip()] if m else []


def review_19(ask, topic, findings):
    t = ask(
        f"health check. scope: all of {topic}. results: { {k: len(v) for k, v in findings.items()} }. print 'OK name' or 'MISSING name' per area, also areas I never listed",
        system="Behave like a monitoring plugin.",
    )
    return [x.strip() for x in re.findall(r"^MISSING:?\s+(.+)", t, re.M)]


def review_20(ask, topic, findings):
    t = ask(
        f"My blog series should cover {topic} completely. Posts so far: {', '.join(findings)}. Reply with two headings, ## Covered and ## Not covered, with bare bullet names under each."
    )
    tail = re.split(r"##\s*Not covered", t, flags=re.I)[1:]
    return [
        x.strip("* ")
        for x in re.findall(r"^[-*] (.+)", "".join(tail), re.M)
        if x.strip(" .").lower() != "none"
    ]


def write_01(ask, topic, findings):
    return ask(
        f"Write a report on {topic} from these findings. Cite the URLs.\n{findings}",
        system="You are a report writer.",
    )


def write_02(ask, topic, findings):
    return "\n\n".join(
        f"## {k}\n"
        + ask(
            f"One paragraph on {k} ({topic}), no heading, links in brackets, using only: {v}",
            system="Write plainly.",
        ).strip()
        for k, v in findings.items()
        if v
    )


def write_03(ask, topic, findings):
    sec = {
        "type": "object",
        "properties": {"heading": {"type": "string"}, "body": {"type": "string"}},
        "required": ["heading", "body"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"sections": {"type": "array", "items": sec}},
        "required": ["sections"],
        "additionalProperties": False,
    }
    r = ask(
        f"Turn this data into a sourced write-up of {topic}, a section per subtopic: {json.dumps(findings)}",
        "You are an analyst.",
        schema,
    )
    return "\n\n".join(s["heading"] + "\n" + s["body"] for s in r["sections"])


def write_04(ask, topic, findings):
    t = ask(
        f"<findings>{findings}</findings>\nSummarise what we learned about {topic}, keep the sources and flag conflicts. Put it in <report> tags.",
        system="Stick to the findings.",
    )
    return t.split("<report>")[-1].split("</report>")[0].strip()


def write_05(ask, topic, findings):
    notes = "\n".join(f"- {k}: {c} ({u}, {d})" for k, v in findings.items() for c, u, d in v)
    return ask(
        f"please make my notes on {topic} into a markdown article with a short summary at the top and keep the links\n\n{notes}"
    ).strip()


def write_06(ask, topic, findings):
    t = ask(
        f"Draft a post about {topic} with inline source URLs. JSON with title and body.\nData: {json.dumps(findings)}",
        system="You generate CMS content.",
    )
    d = json.loads(t[t.index("{") : t.rindex("}") + 1], strict=False)
    return d["title"] + "\n\n" + d["body"]


def write_07(ask, topic, findings):
    t = ask(
        f"Plain-text briefing on {topic}, one section per area with sources, sections separated by a line of ===\n{yaml.safe_dump({k: [list(f) for f in v] for k, v in findings.items()})}",
        system="This goes out by email, no markdown.",
    )
    return "\n\n".join(s.strip() for s in re.split(r"^={3,}\s*$", t, flags=re.M) if s.strip())
