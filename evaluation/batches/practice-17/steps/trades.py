import csv
import io
import json
import re

import yaml


def research_barrister(ask, topic, subtopic, known):
    p = f"You are instructed in the matter of {topic}. Kindly research {subtopic}. Set out each proposition in its own numbered paragraph, followed by the web address of the authority in square brackets. If there is no authority, say so."
    if known:
        p += "\nThe following are already in the bundle; I require further material:\n" + "\n".join(
            f"{c} [{u}]" for c, u, d in known
        )
    r = ask(p, system="You are a pupil in chambers. Assert nothing you cannot support.")
    return [(c.strip(), u) for c, u in re.findall(r"^\s*\d+\.\s+(.+?)\s*\[(https?://[^\]\s]+)\]", r, re.M)]


def research_city_editor(ask, topic, subtopic, known):
    p = f"We're doing a Sunday piece on {topic}. Your angle is {subtopic}. File me the facts one to a line, like so:\n\nCouncil spent $4m on the bridge -- https://example.com/bridge -- 2021-03-04\n\nNo color, no throat-clearing."
    if known:
        p += f"\nWe've got these already, bring me something fresh: {known}"
    rows = [l.split(" -- ") for l in ask(p, system="You're a metro reporter on deadline.").splitlines()]
    return [(r[0].strip("-* "), r[1].strip(), r[2].strip()) for r in rows if len(r) == 3 and "http" in r[1]]


def research_reference_librarian(ask, topic, subtopic, known):
    p = f"A patron studying {topic} would like sources on {subtopic}. Please make a catalogue card for each. A card has three lines, which begin Annotation, Location and Issued, each with a colon. The annotation is one sentence stating what the source found, the location is its URL, and the last is the date."
    if known:
        p += "\nThe patron has seen these and would like others:\n" + "\n".join(
            f"{c} ({u})" for c, u, d in known
        )
    r = ask(p, system="You staff the reference desk of a university library.").replace("**", "")
    return [
        (c.strip(), u, d.strip())
        for c, u, d in re.findall(r"Annotation:\s*(.+)\s+Location:\s*(\S+)\s+Issued:\s*(.+)", r)
    ]


def research_charge_nurse(ask, topic, subtopic, known):
    p = f"Situation: I need evidence on {subtopic}.\nBackground: it's for an in-service on {topic}.\nAssessment: we need sourced facts.\nRequest: look it up and chart one finding per line, finding first, then a semicolon, then the link. If nothing turns up chart NIL."
    if known:
        p += "\nCharted last shift, please add to it:\n" + "\n".join(f"{c}; {u}" for c, u, d in known)
    return [(c.strip("-•* "), u) for c, u in re.findall(r"^(.+);\s*(https?://\S+)", ask(p), re.M)]


def research_auditor(ask, topic, subtopic, known):
    p = f"Engagement: {topic}\nArea under test: {subtopic}\nObtain external evidence and prepare a schedule I can import as CSV, with columns assertion, evidence_url, document_date. Quote every field. The schedule only, please."
    if known:
        p += f"\nBrought forward (obtain additional items): {json.dumps(known)}"
    r = ask(p, system="You are an audit senior. Each assertion must be vouched to a source.")
    return [
        tuple(x.strip() for x in row)
        for row in csv.reader(io.StringIO(r), skipinitialspace=True)
        if len(row) == 3 and row[1].startswith("http")
    ]


def research_detective(ask, topic, subtopic, known):
    p = f"Enquiry: {topic}. Your action: open-source checks on {subtopic}. Log each result on one line in this fashion:\nExhibit 1: The shop closed at nine. Obtained from https://example.org/shop on a page dated 2020-01-15\nPut undated where the page has no date. A negative result is to be logged as No trace."
    if known:
        p += "\nAlready exhibited, so look for more: " + "; ".join(c for c, u, d in known)
    r = ask(p, system="You are a detective constable reporting to the SIO.").replace("**", "")
    return [
        (c, u, d.strip(". "))
        for c, u, d in re.findall(r"Exhibit \d+:\s*(.+?)\s+Obtained from (\S+) on a page (?:dated )?(.+)", r)
    ]


def research_epidemiologist(ask, topic, subtopic, known):
    p = f"Conduct a rapid evidence search on {subtopic} for a scoping review of {topic}. Extract one result per record, retaining effect sizes and denominators."
    if known:
        p += f" Records included to date: {known}. Identify additional ones."
    item = {
        "type": "object",
        "properties": {k: {"type": "string"} for k in ("result", "url", "published")},
        "required": ["result", "url", "published"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"records": {"type": "array", "items": item}},
        "required": ["records"],
        "additionalProperties": False,
    }
    return [
        (x["result"], x["url"], x["published"])
        for x in ask(p, system="You are the second reviewer.", schema=s)["records"]
    ]


def research_year_six(ask, topic, subtopic, known):
    p = f"Our class project is {topic} and this week we're on {subtopic}. Could you look up some facts for the display wall? Write each on its own line like this one:\nFact: Snails can sleep for months. (Found at: https://example.com/snails)"
    if known:
        p += "\nThese are on the wall already so we need new ones: " + " ".join(c for c, u, d in known)
    r = ask(p, system="You are a cheerful, accurate teaching assistant.").replace("**", "")
    return re.findall(r"Fact:\s*(.+?)\s*\(Found at:\s*(\S+)\)", r)


def research_ops_manager(ask, topic, subtopic, known):
    p = f"Need a quick scan of {subtopic} for the steering deck on {topic}. Put it in a table with the takeaway on the left, the bare link in the middle and the date on the right."
    if known:
        p += f" Already in the deck: {[k[0] for k in known]}. Net new only."
    out = []
    for line in ask(p).splitlines():
        cells = [c.strip() for c in line.strip().strip("|").split("|")]
        if len(cells) == 3 and cells[1].startswith("http"):
            out.append(tuple(cells))
    return out


def research_solicitor(ask, topic, subtopic, known):
    p = f"Dear colleague,\n\nRe: {topic}\n\nWe should be grateful if you would search for material concerning {subtopic}. Please state each point in a single sentence on a fresh line, followed by the word See and the full web address.\n"
    if known:
        p += f"\nWe hold the following on file and seek only what is further to it: {known}\n"
    r = ask(p + "\nYours faithfully")
    return [
        (c.strip("-* "), u.rstrip("."))
        for c, u in re.findall(r"^(?:\d+\. )?(.+?)\s+See:? (https?://\S+)", r, re.M)
    ]


def research_fact_checker(ask, topic, subtopic, known):
    p = f"What can we stand up about {subtopic}, for the feature on {topic}? Start each line you've verified with CONFIRMED: and finish it with 'via' and the URL. Anything shaky starts with UNCONFIRMED: instead."
    if known:
        p += "\nCleared earlier; keep digging past these:\n" + "\n".join(k[0] for k in known)
    r = ask(p, system="You work in a magazine's checking department.").replace("**", "")
    return re.findall(r"\bCONFIRMED:\s*(.+?),?\s+via (https?://\S+)", r)


def research_cataloguer(ask, topic, subtopic, known):
    p = f"Locate web resources on {subtopic} (broader term: {topic}). Export as RIS for my reference manager. I use AB for a one-sentence finding, UR for the address, DA for the date; close every record with ER."
    if known:
        p += "\nExisting holdings, to be supplemented: " + ", ".join(k[1] for k in known)
    out = []
    for rec in re.split(r"^ER\s+-", ask(p), flags=re.M):
        f = dict(re.findall(r"^(AB|UR|DA) +- +(.+)", rec, re.M))
        if "AB" in f and "UR" in f:
            out.append((f["AB"].strip(), f["UR"].strip(), f.get("DA", "").strip()))
    return out


def research_midwife(ask, topic, subtopic, known):
    p = f"I'm leading journal club on {topic} and have been on nights all week. Would you look up {subtopic} for me? Just put what was found on one line and the link by itself on the line underneath, then leave a gap before the next."
    if known:
        p += f" I've read these, so others please: {known}"
    lines = [l.strip() for l in ask(p).splitlines() if l.strip()]
    return [
        (a.strip("-* "), b)
        for a, b in zip(lines, lines[1:])
        if b.startswith("http") and not a.startswith("http")
    ]


def research_bookkeeper(ask, topic, subtopic, known):
    p = f"Search for figures and facts on {subtopic}, part of {topic}. This gets pasted into Excel, so three columns separated by tabs: date, description, link. Like a cash book, date first. No totals or notes."
    if known:
        p += "\nPosted already, don't double-enter, find more:\n" + "\n".join(
            f"{d}\t{c}\t{u}" for c, u, d in known
        )
    rows = [l.split("\t") for l in ask(p, system="You keep tidy books.").splitlines()]
    return [(r[1].strip(), r[2].strip(), r[0].strip()) for r in rows if len(r) == 3 and "http" in r[2]]


def research_intelligence_officer(ask, topic, subtopic, known):
    p = f"1. SITUATION. Commander requires a brief on {topic}.\n2. MISSION. Collect open sources on {subtopic}.\n3. REPORTING. One line per item, fields split by double slash with spaces, e.g.\nITEM // Bridge reopened to traffic // https://example.org/a // 2019-06-01\nIf nothing, send NSTR."
    if known:
        p += f"\n4. HELD. {known}. Collect beyond this."
    rows = [
        l.split(" // ") for l in ask(p, system="You are an OSINT analyst on a brigade staff.").splitlines()
    ]
    return [tuple(x.strip() for x in r[1:]) for r in rows if len(r) == 4 and "ITEM" in r[0]]


def research_chemist(ask, topic, subtopic, known):
    p = f"Literature search for my notebook. Project: {topic}. Today's page: {subtopic}. Record as a YAML list, each entry having observation, ref (URL) and date, all values in double quotes. An empty list is a valid result. Put it in a code block."
    if known:
        p += "\nPrior entries, to extend:\n" + yaml.safe_dump([list(k) for k in known])
    r = ask(p, system="You are a meticulous postdoc.")
    m = re.search(r"```\w*\n(.*?)```", r, re.S)
    data = yaml.safe_load(m.group(1)) if m else []
    return [(x["observation"], x["ref"], str(x.get("date") or "")) for x in data or []]


def research_compliance(ask, topic, subtopic, known):
    p = f"Populate the evidence register for {topic}, heading {subtopic}. Entries without a retrievable public source shall not be made."
    if known:
        p += f" The register presently contains {known}; add further entries."
    item = {
        "type": "object",
        "properties": {"statement": {"type": "string"}, "source_link": {"type": "string"}},
        "required": ["statement", "source_link"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"register": {"type": "array", "items": item}},
        "required": ["register"],
        "additionalProperties": False,
    }
    return [(x["statement"], x["source_link"]) for x in ask(p, schema=s)["register"]]


def research_history_teacher(ask, topic, subtopic, known):
    p = f"Homework: research {subtopic} as part of our unit on {topic}. For every point write a line starting 'Point:' and directly below a line starting 'Evidence:' with only the web address. Unsourced points earn no marks."
    if known:
        p += "\nWe did these in class, so go further: " + " / ".join(k[0] for k in known)
    r = ask(p, system="You are my best sixth-form student.").replace("*", "")
    return [(c.strip(), u) for c, u in re.findall(r"Point:\s*(.+)\s+Evidence:\s*(http\S+)", r)]


def research_product_manager(ask, topic, subtopic, known):
    p = f"Discovery work on {topic}. Go find what's out there on {subtopic}. Bullets for Confluence please, with the entire insight as the clickable text, e.g.\n- [Half of trial users never log in twice](https://example.com/trials)"
    if known:
        p += f"\nBuild on, don't repeat: {[k[0] for k in known]}"
    return re.findall(
        r"^\s*[-*] \[(.+?)\]\((https?://\S+)\)", ask(p, system="You're our insights lead."), re.M
    )


def research_law_review(ask, topic, subtopic, known):
    p = f"Find support for Part II ({subtopic}) of a note on {topic}. Give one sentence per line, each ending in a bracketed footnote number. Below them, list the footnotes, each the same bracketed number followed by the URL alone."
    if known:
        p += f" Already cited, so find other support: {known}"
    r = ask(p, system="You are a law review staff editor.")
    notes = dict(re.findall(r"^\[(\d+)\]:?\s*(http\S+)", r, re.M))
    return [
        (c.strip("-* "), notes[n]) for c, n in re.findall(r"^([^\[\n]+?)\s*\[(\d+)\]", r, re.M) if n in notes
    ]


def research_radio_producer(ask, topic, subtopic, known):
    p = f"Presenter's doing {topic} at ten past eight and needs lines on {subtopic}. Have a search. Each should be sayable in one breath, on its own line, with the link in round brackets at the end so I can check it."
    if known:
        p += " She has these and wants more: " + " ".join(k[0] for k in known)
    return [
        (c.strip("-•* "), u) for c, u in re.findall(r"^(?:\d+\. )?(.+?)\s*\((https?://\S+)\)", ask(p), re.M)
    ]


def research_archivist(ask, topic, subtopic, known):
    p = f"Collection: {topic}. Series: {subtopic}. Search the web and describe each item on the pattern of this invented one:\n<item><abstract>The mill employed 300 people.</abstract><locator>https://example.org/mill</locator><unitdate>1998-02-01</unitdate></item>\nUse n.d. when undated."
    if known:
        p += f"\nAccessioned previously; seek accruals: {known}"
    r = ask(p, system="You prepare finding aids for a county record office.")
    return [
        tuple(x.strip() for x in m)
        for m in re.findall(
            r"<abstract>(.*?)</abstract>\s*<locator>(.*?)</locator>\s*<unitdate>(.*?)</unitdate>", r, re.S
        )
    ]


def research_pharmacist(ask, topic, subtopic, known):
    p = f"Information request on {subtopic}, in the context of {topic}. Check current sources. Dispense each answer on one line as the statement, the URL and the publication date with a vertical bar between them. Don't guess a date; write unknown."
    if known:
        p += f"\nPreviously supplied (need additional): {known}"
    rows = [
        [x.strip() for x in l.strip("|-* ").split("|")]
        for l in ask(p, system="You cover a hospital enquiry line.").splitlines()
    ]
    return [tuple(r) for r in rows if len(r) == 3 and r[1].startswith("http")]


def research_tax_adviser(ask, topic, subtopic, known):
    p = f"For a client memo on {topic}, substantiate what is known about {subtopic}. Word each line the way we do in workpapers, for instance: Per https://example.com/notice (2022-04-06), the allowance was frozen."
    if known:
        p += f"\nPrior workpaper has {known}. Additional support needed."
    return [
        (c.strip(), u, d)
        for u, d, c in re.findall(
            r"Per (https?://\S+) \((.*?)\),\s*(.+)",
            ask(p, system="You are a senior associate at an accounting firm."),
        )
    ]


def research_fire_officer(ask, topic, subtopic, known):
    p = f"Size-up on {subtopic} for a crew briefing about {topic}. Search, then report. Link first, then a space, then what it tells us in a sentence. One per line. Nothing found, say All clear."
    if known:
        p += "\nPrimary search got these. Do a secondary for more:\n" + "\n".join(
            f"{u} {c}" for c, u, d in known
        )
    return [(c.strip("-–: "), u) for u, c in re.findall(r"^[-* ]*(https?://\S+) +(.+)", ask(p), re.M)]


def research_ecologist(ask, topic, subtopic, known):
    p = f"Survey the published record for {subtopic} within {topic}. Treat each finding as a sighting: one JSON object on its own line with keys obs, url and date. Absence is data too, so write no objects if you see none."
    if known:
        p += f"\nEarlier transect, looking for new sightings: {json.dumps(known)}"
    rows = [
        json.loads(l.strip().rstrip(","))
        for l in ask(p, system="You assist a field ecology group.").splitlines()
        if l.strip().startswith("{")
    ]
    return [(x["obs"], x["url"], str(x.get("date") or "")) for x in rows]


def research_data_journalist(ask, topic, subtopic, known):
    p = f"Chase down the hard numbers on {subtopic} for our {topic} interactive. Go to whoever first published them where you can."
    if known:
        p += f" In the sheet so far: {known}. What else is there?"
    item = {
        "type": "object",
        "properties": {k: {"type": "string"} for k in ("nugget", "link", "pub_date")},
        "required": ["nugget", "link", "pub_date"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"rows": {"type": "array", "items": item}},
        "required": ["rows"],
        "additionalProperties": False,
    }
    return [
        (x["nugget"], x["link"], x["pub_date"])
        for x in ask(p, system="You're on the graphics desk.", schema=s)["rows"]
    ]


def research_lecturer(ask, topic, subtopic, known):
    p = f"I'm making revision cards for a module on {topic}. Look up {subtopic}. The front of a card is a factual statement and the back is the URL it came from. Label the two lines Front: and Back:."
    if known:
        p += f" The deck has {[k[0] for k in known]}; make different cards."
    return [
        (c.strip(), u) for c, u in re.findall(r"Front:\s*(.+)\s+Back:\s*(http\S+)", ask(p).replace("*", ""))
    ]


def research_hr_manager(ask, topic, subtopic, known):
    p = f"Hi! I'm pulling together a leadership paper on {topic} and would love some outside benchmarks on {subtopic}. Could you bullet them, keeping each on one line and ending with 'Source:' plus the link? Thanks so much."
    if known:
        p += f" PS we have these already and need a few more: {known}"
    r = ask(p, system="You are a people analytics partner.").replace("**", "")
    return [
        (c.rstrip("( "), u.rstrip(")."))
        for c, u in re.findall(r"^\s*[-•*]\s*(.+?)\s*Source:\s*(http\S+)", r, re.M)
    ]


def research_litigator(ask, topic, subtopic, known):
    p = f"INTERROGATORY NO. 1: After a diligent web search, state each fact concerning {subtopic}, as it relates to {topic}. Answer separately for each fact in three lines: (a) the fact; (b) the URL of the document evidencing it; (c) that document's date. Restart at (a) for each fact."
    if known:
        p += f"\nSupplement your prior responses, which were: {known}"
    r = ask(p, system="Answer fully and without objections.").replace("**", "")
    return [
        (c.strip(), u.rstrip(";"), d.strip(". "))
        for c, u, d in re.findall(r"\(a\)\s*(.+)\s+\(b\)\s*(http\S+)\s+\(c\)\s*(.+)", r)
    ]


def research_wire_editor(ask, topic, subtopic, known):
    p = f"FACTBOX wanted: {subtopic} ({topic}). Search, then open each item with an asterisk and close it with the URL in angle brackets. Sample:\n* Port traffic fell 3% in May. <https://example.com/port>"
    if known:
        p += f"\nMoved earlier, update with new items: {known}"
    return re.findall(
        r"^\s*\*\s+(.+?)\s*<(https?://[^>]+)>", ask(p, system="Agency style. Attribute everything."), re.M
    )


def research_school_librarian(ask, topic, subtopic, known):
    p = f"Now search for {subtopic}, under {topic}, and note it down the same way."
    if known:
        p += f" We'd like more than the ones we have: {known}"
    r = ask(
        [
            {"role": "user", "content": "Show the pupils how we take source notes, with a pretend one."},
            {
                "role": "assistant",
                "content": "Owls swallow prey whole. ~ https://example.org/owls ~ 2018-09-10",
            },
            {"role": "user", "content": p},
        ],
        system="You model good information literacy. One note per line.",
    )
    rows = [l.split(" ~ ") for l in r.splitlines()]
    return [tuple(x.strip("-* ") for x in row) for row in rows if len(row) == 3]


def research_infection_control(ask, topic, subtopic, known):
    p = f"Link nurses' update on {topic}. Please search {subtopic} and grade what you find. Each line starts with A, B or C in square brackets for strength of evidence, then the finding, and the URL last."
    if known:
        p += f" Last update covered {known}, so further evidence only."
    r = ask(p, system="You support evidence-based nursing practice.").replace("**", "")
    return [(c.strip(" -–—"), u) for c, u in re.findall(r"\[[ABC]\]\s*(.+?)\s+(https?://\S+)", r)]


def research_forensic_accountant(ask, topic, subtopic, known):
    p = f"Trace the public paper trail on {subtopic} (file: {topic}). Give me a JSON array between <schedule> tags. Each element is itself an array of three strings, being the fact, the URL it ties to, and the date. Leave the array empty if nothing ties."
    if known:
        p += f" Traced so far, extend it: {json.dumps(known)}"
    m = re.search(
        r"<schedule>.*?(\[.*\]).*?</schedule>", ask(p, system="Your work may be put before a court."), re.S
    )
    return [tuple(str(v or "") for v in x) for x in json.loads(m.group(1))] if m else []


def research_customs_officer(ask, topic, subtopic, known):
    p = f"Search on {subtopic}, general heading {topic}. Complete one declaration per fact:\n\nDescription of fact: ______\nOrigin (URL): ______\n\nDo not alter the wording of the form. If there are none, write Nothing to declare."
    if known:
        p += f"\nCleared previously; declare additional facts only: {known}"
    return [
        (c.strip(), u)
        for c, u in re.findall(
            r"Description of fact:\s*(.+)\s+Origin \(URL\):\s*(http\S+)", ask(p).replace("*", "")
        )
    ]


def research_physicist(ask, topic, subtopic, known):
    p = f"Need refs on {subtopic} for a review of {topic}. Search and give BibTeX @misc entries with note (the result, one plain sentence), url and year. One field per line, values in braces."
    if known:
        p += f" My .bib has {[k[1] for k in known]}; want others."
    out = []
    for entry in ask(p).split("@misc")[1:]:
        f = dict(re.findall(r"^\s*(\w+)\s*=\s*\{(.*)\}", entry, re.M))
        if "note" in f and "url" in f:
            out.append((f["note"].replace("\\%", "%"), f["url"], f.get("year", "")))
    return out


def research_procurement(ask, topic, subtopic, known):
    p = f"Scope of work: desk research into {subtopic}, a lot within {topic}. Acceptance criterion: every deliverable is one fact with a working address. A nil return is acceptable."
    if known:
        p += f" Delivered under phase one: {known}. Phase two must add to this."
    item = {
        "type": "object",
        "properties": {"fact": {"type": "string"}, "address": {"type": "string", "description": "URL"}},
        "required": ["fact", "address"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"deliverables": {"type": "array", "items": item}},
        "required": ["deliverables"],
        "additionalProperties": False,
    }
    return [
        (x["fact"], x["address"])
        for x in ask(p, system="You are the appointed supplier.", schema=s)["deliverables"]
    ]


def research_debate_coach(ask, topic, subtopic, known):
    p = f"Cut cards on {subtopic} for the {topic} resolution. Search both sides. The tag is a full-sentence claim in bold on its own line, and the next line is the cite: URL, comma, date. Skip the card text."
    if known:
        p += f" In the tub already: {[k[0] for k in known]}. Cut new ones."
    return [
        (c, u, d.strip())
        for c, u, d in re.findall(
            r"\*\*(.+?)\*\*\s+(https?://\S+),\s*(.+)", ask(p, system="You're varsity squad's top researcher.")
        )
    ]


def research_judge(ask, topic, subtopic, known):
    p = f"The court would be assisted by proposed findings on {subtopic}, in re {topic}, drawn from a search of the public record. Each should occupy one line beginning 'It is found that' and ending with the record citation, thus: (Record: https://example.gov/doc)."
    if known:
        p += f" The following are stipulated; propose further findings: {known}"
    return re.findall(
        r"It is found that (.+?)\s*\(Record:\s*(\S+?)\)",
        ask(p, system="You are a judicial clerk.").replace("**", ""),
    )


def research_investigations(ask, topic, subtopic, known):
    p = f"Build me a tick-tock on {subtopic} for the {topic} investigation, from what you can find published. Oldest first, one per line. Start with the publication date (or 'undated'), then a colon, what was reported, and the naked link last."
    if known:
        p += f"\nFill in around these with new material: {known}"
    r = ask(p, system="You never print what you haven't seen in a document.").replace("**", "")
    return [
        (c.strip(" -–—"), u, d.strip("-* "))
        for d, c, u in re.findall(r"^([^:\n]+):\s+(.+?)\s+(https?://\S+)\s*$", r, re.M)
    ]


def research_medical_librarian(ask, topic, subtopic, known):
    p = f"Mediated search request. Concept 1: {topic}. Concept 2: {subtopic}. You may describe your strategy first. Then put the word RESULTS on a line alone, and after it one hit per line: key message, an equals sign with a space either side, URL."
    if known:
        p += f" De-duplicate against the last run and retrieve more: {known}"
    r = ask(p, system="You are a clinical outreach librarian.").split("RESULTS")[-1]
    return [(c.strip("-* "), u) for c, u in re.findall(r"^(?:\d+\. )?(.+) = (http\S+)", r, re.M)]


def research_district_nurse(ask, topic, subtopic, known):
    p = f"Families keep asking me about {topic}, especially {subtopic}. Please look it up for a leaflet. I want each plain fact on its own line, followed by 'Read more at' and the website's full address."
    if known:
        p += " The leaflet says this so far and needs more: " + " ".join(k[0] for k in known)
    return [
        (c.strip("-•* "), u.rstrip("."))
        for c, u in re.findall(r"^(.+?)\s*Read more at:? (http\S+)", ask(p), re.M)
    ]


def research_controller(ask, topic, subtopic, known):
    p = f"Board pack, {topic}: source the supporting notes on {subtopic}. Lay each out on a single line like this dummy.\nNote 1 - Freight costs rose 8%. Ref: https://example.com/freight As at: 2023-12-31"
    if known:
        p += f"\nOpening balance of notes, to be added to: {known}"
    r = ask(p, system="You are an FP&A analyst. Do not round figures.").replace("**", "")
    return [
        (c, u, d.strip()) for c, u, d in re.findall(r"Note \d+ [-–—] (.+?)\s+Ref:\s*(\S+)\s+As at:\s*(.+)", r)
    ]


def research_probation(ask, topic, subtopic, known):
    p = f"I am preparing a practice briefing on {topic} and must verify everything in it. Make enquiries online about {subtopic}. Give every verified statement a short paragraph to itself with the web address at the end, and leave a blank line between them."
    if known:
        p += f" Verified to date: {known}. Further enquiries are needed."
    out = []
    for para in ask(p).split("\n\n"):
        m = re.search(r"https?://[^\s)>\]]+", para)
        if m and para[: m.start()].strip():
            out.append((" ".join(para[: m.start()].split()).strip("-*(< "), m.group().rstrip(".")))
    return out


def research_geologist(ask, topic, subtopic, known):
    p = f"Desk study, {topic}. Drill into {subtopic} and log what comes up, with the URL and date for each finding."
    if known:
        p += f" Logged so far: {known}. Go deeper."
    item = {
        "type": "object",
        "properties": {k: {"type": "string"} for k in ("finding", "url", "date")},
        "required": ["finding", "url", "date"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"log": {"type": "array", "items": item}},
        "required": ["log"],
        "additionalProperties": False,
    }
    return [(x["finding"], x["url"], x["date"]) for x in ask(p, schema=s)["log"]]


def research_headteacher(ask, topic, subtopic, known):
    p = f"Governors meet on Thursday to discuss {topic}. Please find what has been published about {subtopic}. Three columns would suit them, as a Markdown table headed When, What we know, Where (the URL)."
    if known:
        p += f" They saw these last term and asked for more: {known}"
    out = []
    for line in ask(p, system="You are clerk to a school governing body.").splitlines():
        c = [x.strip() for x in line.split("|")[1:-1]]
        if len(c) == 3 and (m := re.search(r"https?://[^\s)\]>]+", c[2])):
            out.append((c[1], m.group(), c[0]))
    return out


def research_site_manager(ask, topic, subtopic, known):
    p = f"Job: {topic}. Look up {subtopic}. One fact a line, arrow, link. Like: Concrete takes 28 days to cure -> https://example.com/concrete"
    if known:
        p += f"\nGot these, need more: {known}"
    return [(c.strip("-* "), u) for c, u in re.findall(r"^(.+?)\s*(?:->|→)\s*(http\S+)", ask(p), re.M)]


def research_patent_attorney(ask, topic, subtopic, known):
    p = f"Perform a prior art style search in the field of {topic}, and more particularly {subtopic}. Number the documents D1, D2 and so on, one to a line, worded as: D1 (https://example.com/x, 2015-07-01) discloses that a hinge may be made of felt."
    if known:
        p += f" Art of record, beyond which you should search: {known}"
    r = ask(p, system="You are a professional searcher.").replace("**", "")
    return [
        (c.strip(), u, d) for u, d, c in re.findall(r"D\d+ \((http\S+), (.*?)\) discloses (?:that )?(.+)", r)
    ]


def research_civil_servant(ask, topic, subtopic, known):
    p = f"The Minister is taking questions on {topic}. Grateful for sourced lines to take on {subtopic}, following a search, by close of play."
    if known:
        p += f" The pack already carries {known}; additional lines only."
    item = {
        "type": "object",
        "properties": {
            "line": {"type": "string", "description": "One factual sentence"},
            "source_url": {"type": "string"},
        },
        "required": ["line", "source_url"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"lines_to_take": {"type": "array", "items": item}},
        "required": ["lines_to_take"],
        "additionalProperties": False,
    }
    return [
        (x["line"], x["source_url"])
        for x in ask(p, system="You are an impartial policy official.", schema=s)["lines_to_take"]
    ]


def research_actuary(ask, topic, subtopic, known):
    p = f"I am setting assumptions on {topic} and need published experience for {subtopic}. Write three lines for each item: basis= followed by the finding, url= followed by the address, and date= followed by the date. Put a row of three hyphens between items."
    if known:
        p += f" The data is not yet credible with only these, so find more: {known}"
    blocks = [
        dict(re.findall(r"^(basis|url|date) *= *(.*\S)", b, re.M))
        for b in re.split(r"^---+\s*$", ask(p), flags=re.M)
    ]
    return [(b["basis"], b["url"], b.get("date", "")) for b in blocks if "basis" in b and "url" in b]


def route_triage_nurse(ask, query):
    r = ask(
        f"Presenting question: {query}\nGreen if a single fact will sort it, red if it needs a full work-up and report. Just the colour.",
        system="You are on triage for a research service.",
    )
    return "green" in r.lower()


def route_magistrate(ask, query):
    r = ask(
        f"The application reads: '{query}'. May it be disposed of summarily by stating one fact, or must it go to trial as a broad topic requiring a full report? Rule in one word, SUMMARY or TRIAL."
    )
    return r.strip("* \n").upper().startswith("SUMMARY")


def route_news_desk(ask, query):
    r = ask(
        f"Pitch just in: {query}\nIs it a brief (one fact, done) or a feature (big subject, full write-up)? Say which, one word.",
        system="You run the assignment desk.",
    )
    return "brief" in r.lower()


def route_ready_reference(ask, query):
    r = ask(
        f"A patron asks: {query}",
        system="Sort enquiries. Those answered by a single fact are Ready Reference. Broad ones needing a full report are Research Consultation. Reply with the name of the service and no more.",
    )
    return "ready reference" in r.lower()


def route_billing_partner(ask, query):
    r = ask(
        f"Code this client request for the timesheet: {query}\n100 is a single-fact lookup. 200 is a broad engagement with a written report. Give me only the code."
    )
    return "100" in r


def route_dispatcher(ask, query):
    r = ask(
        f"Incoming call: {query}\nOne fact needed, respond SINGLE UNIT. Wide subject needing a full report, respond FULL TEAM. Keep the channel clear of anything else.",
        system="You are control room dispatch.",
    )
    return "SINGLE UNIT" in r.upper()


def route_statistician(ask, query):
    r = ask(
        f"Estimate the probability that this query seeks one fact, as opposed to a full report on a broad topic: {query}\nReport only a decimal between 0 and 1."
    )
    return float(re.search(r"\d*\.?\d+", r).group()) >= 0.5


def route_examiner(ask, query):
    r = ask(
        f"Read the question below.\n\n{query}\n\nIt calls for:\n(A) a single fact\n(B) an extended report on a broad topic\n\nWrite the letter only."
    )
    return r.strip("(* \n").startswith("A")


def route_service_manager(ask, query):
    s = {
        "type": "object",
        "properties": {"queue": {"type": "string", "enum": ["quick_answer", "full_report"]}},
        "required": ["queue"],
        "additionalProperties": False,
    }
    return (
        ask(
            f"Assign this ticket. One-fact questions go to quick_answer; broad topics go to full_report.\n{query}",
            system="You're first-line support.",
            schema=s,
        )["queue"]
        == "quick_answer"
    )


def route_cross_examiner(ask, query):
    r = ask(
        f"I put it to you that the question '{query}' asks for one fact and no more, and needs no report. Is that right? Yes or no, please.",
        system="You are a truthful expert witness.",
    )
    return r.strip("* \n").lower().startswith("yes")


def route_subeditor(ask, query):
    r = ask(
        f"Slug this: {query}\nA one-fact question gets NIB, as in NIB-tower-height. A sprawling subject needing the full treatment gets LONGREAD, as in LONGREAD-housing. Send back the slug alone."
    )
    return r.strip("`* \n").upper().startswith("NIB")


def route_circulation(ask, query):
    r = ask(
        f"Fill in this enquiry slip by putting an x in one box, and return it.\n\nEnquiry: {query}\n[ ] One fact\n[ ] Broad topic, full report",
        system="You help at a public library counter.",
    )
    return bool(re.search(r"\[x\]\s*One fact", r, re.I))


def route_ward_sister(ask, query):
    r = ask(
        f"A student asked me: {query}\nCan I answer in the corridor with one fact, or is it a big subject needing a proper written teaching pack? Give a sentence of reasoning, then finish with a line such as 'Plan: corridor' or 'Plan: pack'."
    )
    return bool(re.search(r"Plan:\W*corridor", r, re.I))


def route_audit_manager(ask, query):
    r = ask(
        f"Scope the following request: {query}\nLimited means confirming one fact. Full means a broad subject and a report. Conclude in the form 'Scope: Limited' or 'Scope: Full'.",
        system="You plan assurance engagements.",
    )
    return bool(re.search(r"Scope:\W*Limited", r, re.I))


def route_watch_officer(ask, query):
    r = ask(
        f"Request for information follows. {query}. Confirm request is for a single fact. Send AFFIRM if so, NEGATIVE if it is a broad topic requiring a full report. Over."
    )
    return "AFFIRM" in r.upper()


def route_lab_head(ask, query):
    r = ask(
        f"Is this a point measurement (one fact) or a survey (broad, needs a review article)? {query}\nAnswer point or survey, nothing further.",
        system="You screen questions for a busy lab.",
    )
    return "point" in r.lower()


def route_english_teacher(ask, query):
    r = ask(
        f"In my class a thin question has one fact for an answer, and a thick question needs a whole report. 'When was Dickens born?' is thin. 'Poverty in Victorian fiction' is thick. Which is this? One word.\n{query}"
    )
    return bool(re.search(r"\bthin\b", r, re.I))


def route_scrum_master(ask, query):
    r = ask(
        f"T-shirt size this story: {query}\nWe only stock S (look up one fact) and XL (broad topic, whole report). Reply with just the size."
    )
    return r.strip("*. \n").upper() == "S"


def route_paralegal(ask, query):
    s = {
        "type": "object",
        "properties": {"basis": {"type": "string"}, "single_fact": {"type": "boolean"}},
        "required": ["basis", "single_fact"],
        "additionalProperties": False,
    }
    return ask(
        f"Complete intake on the inquiry below. Determine whether it seeks a single fact or warrants a full research memorandum.\n{query}",
        schema=s,
    )["single_fact"]


def route_letters_editor(ask, query):
    r = ask(
        [
            {"role": "user", "content": "How long is the Thames?"},
            {"role": "assistant", "content": "postcard"},
            {"role": "user", "content": "The state of our rivers"},
            {"role": "assistant", "content": "dossier"},
            {"role": "user", "content": query},
        ],
        system="Sort the readers' postbag. One fact fits on a postcard; a broad topic needs a dossier. Give the one word.",
    )
    return "postcard" in r.lower()


def route_law_librarian(ask, query):
    r = ask(
        f"An associate has emailed: {query}\nThink over what is really wanted. Then put lookup (one fact) or report (broad topic) between <disposition> tags.",
        system="You conduct the reference interview.",
    )
    return bool(re.search(r"<disposition>\s*lookup", r, re.I))


def route_nurse_practitioner(ask, query):
    r = ask(
        f"Score this question's complexity, like a pain scale, where 1 is a single fact and 5 is a broad topic that needs a full report. Number only.\n{query}"
    )
    return int(re.search(r"[1-5]", r).group()) <= 2


def route_payroll(ask, query):
    r = ask(
        f"Query received: {query}\nSingle fact required rather than a full report (Y/N)? Enter one character."
    )
    return r.strip("* \n").upper().startswith("Y")


def route_desk_sergeant(ask, query):
    r = ask(
        f'Member of the public at the front counter says: "{query}". If one fact deals with it write ADVICE GIVEN. If it\'s wide-ranging and wants a full report write REFER TO CID. No other remarks.',
        system="You screen enquiries at a station.",
    )
    return "ADVICE GIVEN" in r.upper()


def route_taxonomist(ask, query):
    r = ask(
        f"Key out this specimen: {query}\n1a. Answerable with one fact ... Factoid\n1b. Broad, requiring a full report ... Monograph\nGive only the name you arrive at."
    )
    return "factoid" in r.lower()


def route_tutor(ask, query):
    r = ask(
        f"True or false: '{query}' is a broad topic on which a student would need to write a full report, rather than recall one fact. No working needed, only the word.",
        system="You write mark schemes.",
    )
    return "false" in r.lower()


def route_chief_of_staff(ask, query):
    r = ask(
        f'The CEO just sent: {query}\nDoes she want one fact or a full report? Reply in JSON only, something like {{"wants": "fact", "why": "she asked for a date"}}. The other value is "report".'
    )
    return json.loads(r[r.index("{") : r.rindex("}") + 1])["wants"] == "fact"


def route_foi_officer(ask, query):
    s = {
        "type": "object",
        "properties": {"track": {"type": "string", "enum": ["simple", "complex"]}},
        "required": ["track"],
        "additionalProperties": False,
    }
    return (
        ask(
            f"Text of request: {query}",
            system="Allocate information requests. The simple track is for one discrete fact. The complex track is for broad subjects needing a full report.",
            schema=s,
        )["track"]
        == "simple"
    )


def route_general_counsel(ask, query):
    r = ask(
        f"For the purposes hereof, a 'Narrow Inquiry' means one satisfied by a single fact, and a 'Broad Inquiry' means one requiring a full report. State which defined term applies to the following, without elaboration: {query}"
    )
    return "narrow" in r.lower()


def route_broadcast_editor(ask, query):
    r = ask(
        f"Viewer question: {query}\nOn the first line write TICKER if one fact covers it or DOCUMENTARY if it's a subject for a full report. On the second line tell me why.",
        system="You're the output editor.",
    )
    return "TICKER" in r.strip().splitlines()[0].upper()


def route_map_librarian(ask, query):
    r = ask(
        f"Where would I send a reader who asks this: {query}? Say almanac when they are after one fact and stacks when the subject is wide enough for a report. A single word will do."
    )
    return "almanac" in r.lower()


def route_case_manager(ask, query):
    r = ask(
        f"Referral: {query}\nDocument two lines.\nAssessment: what is being asked\nDisposition: Discharge (one fact answers it) or Admit (broad, full report needed)",
        system="You're an RN case manager sorting information requests.",
    )
    return bool(re.search(r"Disposition:\W*Discharge", r, re.I))


def route_cost_accountant(ask, query):
    s = {
        "type": "object",
        "properties": {"needs_full_report": {"type": "boolean"}},
        "required": ["needs_full_report"],
        "additionalProperties": False,
    }
    return not ask(
        f"Reports cost us forty times what a one-fact lookup does. Is this request broad enough to need one? {query}",
        schema=s,
    )["needs_full_report"]


def route_adjutant(ask, query):
    r = ask(
        f"CO has asked: {query}\nBottom line up front. Open with 'BLUF: FACT' if one fact meets the requirement or 'BLUF: STUDY' if a full staff paper is called for.",
        system="You are a staff captain.",
    )
    return bool(re.search(r"BLUF:\W*FACT", r))


def route_store_manager(ask, query):
    return (
        "quick"
        in ask(
            f"Head office wants to know: {query}. Quick one (one fact) or project (big topic, full report)? Only say quick or project."
        ).lower()
    )


def plan_advocate(ask, topic):
    r = ask(
        f"Draft a list of issues in the matter of {topic}. There should be no fewer than five, together exhausting the subject, including novel and contested points. Letter them (a), (b) and so on, each a heading of a few words without argument.",
        system="You are junior counsel.",
    )
    return [x.strip("*;. ") for x in re.findall(r"^\W*\([a-z]\)\s*(.+)", r, re.M)]


def plan_series_editor(ask, topic):
    r = ask(
        f"We're running a series on {topic}. Five parts minimum, the whole waterfront, including what's just breaking and what people are fighting over. Plain short subject labels, no puns, no deks. Like:\nPart 1: Ticket prices"
    )
    return [x.strip() for x in re.findall(r"Part \d+:\s*(.+)", r.replace("*", ""))]


def plan_thesaurus(ask, topic):
    r = ask(
        f"Supply five or more narrower terms for {topic}, jointly covering its full scope, with emergent and controversial areas represented. Use the usual display, each term on a line preceded by NT. No scope notes.",
        system="You maintain a controlled vocabulary.",
    )
    return [x.strip() for x in re.findall(r"^[-* ]*NT:?\s+(.+)", r, re.M)]


def plan_nurse_educator(ask, topic):
    r = ask(
        f"Do a head-to-toe of {topic} for our study day: at least five session names so nothing is missed, new developments and areas of disagreement too. A few words each, one per line, and nothing else as it goes straight on the timetable."
    )
    return [re.sub(r"^(\d+[.)]|[-*•])\s*", "", l.strip()) for l in r.splitlines() if l.strip()]


def plan_chart_of_accounts(ask, topic):
    r = ask(
        f"Set up a chart of accounts for the subject {topic}: five headings at minimum, so that everything has somewhere to be posted, new and disputed items included. A four-digit code and a short name on each line, as in 1000 Rail freight.",
        system="You are a management accountant. No sundries account.",
    )
    return [x.strip() for x in re.findall(r"^\W*\d{4}[ :–-]+(.+)", r.replace("*", ""), re.M)]


def plan_inspector(ask, topic):
    r = ask(
        f"Set the lines of enquiry for {topic}. I want five or more, covering all of it, with fresh leads and conflicting accounts. Record each as LOE, its number, a colon and a short title only.",
        system="You keep the policy book.",
    )
    return [x.strip() for x in re.findall(r"LOE\s*\d+:\s*(.+)", r.replace("*", ""))]


def plan_principal_investigator(ask, topic):
    s = {
        "type": "object",
        "properties": {"work_packages": {"type": "array", "items": {"type": "string"}}},
        "required": ["work_packages"],
        "additionalProperties": False,
    }
    return ask(
        f"Divide a grant on {topic} into at least five work packages spanning the field, frontier and contested questions included. Short unnumbered titles.",
        schema=s,
    )["work_packages"]


def plan_head_of_department(ask, topic):
    r = ask(
        f"I need a scheme of work on {topic}, at least five weeks, teaching the whole thing including recent developments and live debates. Write 'Week 1:' and then just a short topic name, and so on. No objectives yet.",
        system="You are an experienced curriculum planner.",
    )
    return [x.strip() for x in re.findall(r"Week \d+:\s*(.+)", r.replace("*", ""))]


def plan_consulting_manager(ask, topic):
    r = ask(
        f"MECE breakdown of {topic} please. 5+ buckets, end to end, incl. emerging and contentious ones. Bucket names only, on a single line with pipes between."
    )
    line = max(r.splitlines(), key=lambda l: l.count("|"))
    return [x.strip("* ") for x in line.split("|") if x.strip()]


def plan_legislative_drafter(ask, topic):
    r = ask(
        f"Prepare the arrangement of sections for a comprehensive treatment of {topic}, comprising not fewer than five sections and extending to nascent and unsettled matters. Omit definitions and commencement. Each line is to be a section sign, a number and a short caption, such as § 1. Fishing rights"
    )
    return [x.strip(". ") for x in re.findall(r"§\s*\d+\.?\s*(.+)", r.replace("*", ""))]


def plan_bureau_chief(ask, topic):
    r = ask(
        f"Carve {topic} into beats for at least five reporters. Leave nothing uncovered, least of all the new stuff and the rows. Bullet each with the beat's short name in bold, then a line on why it matters.",
        system="You're my deputy in the bureau.",
    )
    return [x.strip(": ") for x in re.findall(r"^\s*[-*•]\s+\*\*(.+?)\*\*", r, re.M)]


def plan_subject_librarian(ask, topic):
    r = ask(
        f"I'm building a LibGuide on {topic}. Suggest five or more short subject tabs that take in the entire field, including where scholarship is new or divided. Give them as a keyword string separated by semicolons, with no other text."
    )
    return [x.strip(". \n") for x in r.split(";") if x.strip(". \n")]


def plan_theatre_nurse(ask, topic):
    r = ask(
        f"Make me a checklist of the areas within {topic}. Five at the least and the count must be complete, so include the newer and the argued-over ones. Each gets an empty tick box, [ ], and a short name only.",
        system="You are as careful as a scrub nurse.",
    )
    return [x.strip("* ") for x in re.findall(r"\[ \]\s*(.+)", r)]


def plan_internal_audit(ask, topic):
    r = ask(
        f"Define the audit universe for {topic}: a minimum of five subject areas giving complete coverage, with emerging and disputed ones. Present a table of Ref, Area (short name) and Rationale, numbering the refs from 1."
    )
    return [x.strip("* ") for x in re.findall(r"^\|\s*\d+\s*\|([^|]+)\|", r, re.M)]


def plan_search_coordinator(ask, topic):
    r = ask(
        f"Search area is {topic}. Split it into five or more sectors with no ground left out, including newly charted and disputed waters. Name them phonetically with a short subject each, e.g. Sector Alpha: Harbour dues. No commentary.",
        system="You are a coastguard officer planning a research task.",
    )
    return [x.strip() for x in re.findall(r"Sector [\w-]+:\s*(.+)", r.replace("*", ""))]


def plan_mathematician(ask, topic):
    r = ask(
        f"Give the LaTeX skeleton of a survey of {topic}: n >= 5 \\section commands with short titles, whose union is the whole subject, recent and disputed work included. Omit introduction and conclusion."
    )
    return [x.replace("\\&", "&") for x in re.findall(r"\\section\{(.+?)\}", r)]


def plan_school_counsellor(ask, topic):
    s = {
        "type": "object",
        "properties": {"group_topics": {"type": "array", "items": {"type": "string"}}},
        "required": ["group_topics"],
        "additionalProperties": False,
    }
    return ask(
        f"We're doing a jigsaw lesson on {topic}. Give five or more groups a short topic each so that the pieces make the whole picture, with the new and controversial bits too.",
        system="You help teachers plan.",
        schema=s,
    )["group_topics"]


def plan_programme_manager(ask, topic):
    r = ask(
        f"Produce a level-one WBS for researching {topic}. The 100% rule applies, so include emerging and contested subject areas; five elements or more. Number them 1.1, 1.2 etc., short subject names only, no admin tasks.",
        system="You work in the PMO.",
    )
    return [x.strip() for x in re.findall(r"^\W*1\.[1-9]\d*\.?\s+(.+)", r.replace("*", ""), re.M)]


def plan_deposition(ask, topic):
    r = ask(
        f"List the topics for examination of an expert on {topic}. At least five, reaching the entire subject, including but not limited to developing and disputed areas. Use Roman numerals and captions of under six words, no subparts."
    )
    return [x.strip() for x in re.findall(r"^[# ]*[IVX]+\.\s+(.+)", r.replace("*", ""), re.M)]


def plan_podcast(ask, topic):
    r = ask(
        f"Think out loud about how a season on {topic} could tell the full story, with what's next and what's contested. Then finish with one line starting RUNNING ORDER: that has five or more short, literal episode subjects separated by semicolons.",
        system="You're a documentary producer.",
    )
    line = r.replace("*", "").split("RUNNING ORDER:")[-1].strip().splitlines()[0]
    return [x.strip(". ") for x in line.split(";") if x.strip()]


def plan_records_manager(ask, topic):
    r = ask(
        f"Draw up a file plan for {topic}, five folders or more, so any paper on the subject has a home, even on new or contentious matters. Put each brief label in its own tag, like <folder>Street lighting</folder>."
    )
    return [x.strip() for x in re.findall(r"<folder>(.*?)</folder>", r)]


def plan_public_health_nurse(ask, topic):
    r = ask(
        f"For a needs assessment on {topic}, which domains should I look at? Five or more, covering everything. Number them, give a short name, and after it in round brackets say established, emerging or disputed. I need all three kinds."
    )
    return [
        x.strip()
        for x in re.findall(
            r"^\s*\d+\.\s*(.+?)\s*\((?:established|emerging|disputed)", r.replace("*", ""), re.M | re.I
        )
    ]


def plan_cfo(ask, topic):
    r = ask(
        f"Segment {topic} for me. Minimum five segments and they must add up to the total, early-stage and contested included. Return only a JSON list of short names.",
        system="You report to the CFO. Be brief.",
    )
    return json.loads(r[r.index("[") : r.rindex("]") + 1])


def plan_planning_officer(ask, topic):
    s = {
        "type": "object",
        "properties": {"considerations": {"type": "array", "items": {"type": "string"}}},
        "required": ["considerations"],
        "additionalProperties": False,
    }
    return ask(
        f"Identify, as short headings, at least five material considerations for a committee report on {topic}. The subject must be addressed in full, emerging issues and matters of objection included.",
        schema=s,
    )["considerations"]


def plan_climatologist(ask, topic):
    r = ask(
        f"Scope an assessment report on {topic}. It needs at least five chapters with comprehensive coverage, including emerging areas and those of low agreement. Reply in YAML only, with a key called chapters holding a list of short quoted subject titles.",
        system="You are a coordinating lead author.",
    )
    return yaml.safe_load(re.sub(r"```\w*", "", r))["chapters"]


def plan_primary_teacher(ask, topic):
    r = ask(
        f"If my topic web was Pets, I'd write: Dogs, Cats, Vets, Robot pets, Keeping wild animals. Do the same for {topic}: five or more short branches that cover it all, with the new things and those people disagree on. Only the line, and no commas inside a branch, please."
    )
    return [x.strip(". ") for x in r.strip().splitlines()[-1].split(",") if x.strip()]


def plan_company_secretary(ask, topic):
    r = ask(
        f"Draft the substantive agenda for an away-day on {topic}. Five items or more, dealing with the subject entire, horizon issues and points of contention among them. Skip apologies and AOB. Style: Item 1 - Office leases"
    )
    return [x.strip() for x in re.findall(r"Item \d+\s*[-–—:]\s*(.+)", r.replace("*", ""))]


def plan_risk_manager(ask, topic):
    item = {
        "type": "object",
        "properties": {"name": {"type": "string"}, "why": {"type": "string"}},
        "required": ["name", "why"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"areas": {"type": "array", "items": item}},
        "required": ["areas"],
        "additionalProperties": False,
    }
    return [
        x["name"]
        for x in ask(
            f"Map {topic} into at least five briefly named areas. No blind spots: the emerging and the debated count too.",
            system="You are second-line risk.",
            schema=s,
        )["areas"]
    ]


def review_opposing_counsel(ask, topic, findings):
    r = ask(
        f"Our brief purports to address the whole of {topic}. The evidence is: {findings}\nMeasured against the entire subject and not our own headings, what have we left out? Put each on a line beginning OMISSION: with a short name only. If nothing, say you have no submissions.",
        system="Read as opposing counsel would.",
    )
    return [x.strip() for x in re.findall(r"OMISSION:\s*(.+)", r.replace("*", ""))]


def review_managing_editor(ask, topic, findings):
    have = "\n".join(f"{k}: {len(v)} sourced facts" for k, v in findings.items())
    r = ask(
        f"We're billing this as the complete story of {topic}. Filed so far:\n{have}\nWhich angles has nobody reported? Dash and a few words for each, nothing more. If there are no holes just say Run it."
    )
    return [x.strip("* ") for x in re.findall(r"^\s*[-–]\s+(.+)", r, re.M)]


def review_collections(ask, topic, findings):
    r = ask(
        f"We aim to collect comprehensively in {topic}. We have holdings under: {'; '.join(findings)}. Compared with the field as a whole, which subjects are absent? Reply only with short headings separated by semicolons, or the word None.",
        system="You are a collection development librarian.",
    )
    return [x.strip(". \n") for x in r.split(";") if x.strip(". \n").lower() not in ("", "none")]


def review_night_nurse(ask, topic, findings):
    r = ask(
        f"Handover on {topic}. Done on days: {findings}\nLook at the whole patient, meaning the whole topic, not just that list. Which areas has no one seen to? Write each like 'Outstanding: wound care', name only. Otherwise write 'All care given'."
    )
    return [x.strip() for x in re.findall(r"Outstanding:\s*(.+)", r.replace("*", ""))]


def review_completeness_test(ask, topic, findings):
    s = {
        "type": "object",
        "properties": {"unrecorded_areas": {"type": "array", "items": {"type": "string"}}},
        "required": ["unrecorded_areas"],
        "additionalProperties": False,
    }
    return ask(
        f"Test for completeness. The population is everything within {topic}. The ledger is {json.dumps(findings)}. Work from population to ledger and briefly name the areas not recorded.",
        system="You are the engagement quality reviewer.",
        schema=s,
    )["unrecorded_areas"]


def review_cold_case(ask, topic, findings):
    r = ask(
        f"Case review: {topic}. Enquiries completed: {list(findings)}. Consider the subject in its entirety, as the first team may have had tunnel vision. Raise an action for each area never looked at, as in 'Action 1: Bus routes', short title only. Raise none if none is needed.",
        system="You are the reviewing officer.",
    )
    return [x.strip() for x in re.findall(r"Action \d+:\s*(.+)", r.replace("*", ""))]


def review_referee(ask, topic, findings):
    r = ask(
        f"This manuscript claims to review all of {topic}. Its content: {findings}\nWrite a short referee's comment judged against the full field. End with the heading 'Not addressed' and a numbered list of bare area names, left empty if there are none.",
        system="You are Reviewer 2.",
    )
    parts = re.split(r"^\W*Not addressed\W*$", r, flags=re.M | re.I)
    return [x.strip("* ") for x in re.findall(r"^\d+\.\s*(.+)", parts[-1], re.M)] if len(parts) > 1 else []


def review_marker(ask, topic, findings):
    r = ask(
        f"Mark this project against everything a full answer on {topic} would include: {findings}\nGive one line starting WWW: for what went well. Then one starting EBI: with only the names of areas not attempted, split by semicolons, or 'nothing'."
    )
    m = re.search(r"EBI:\s*(.+)", r.replace("*", ""))
    return (
        [x.strip(". ") for x in m.group(1).split(";") if x.strip(". ").lower() not in ("", "nothing")]
        if m
        else []
    )


def review_portfolio_manager(ask, topic, findings):
    counts = {k: len(v) for k, v in findings.items()}
    r = ask(
        f"RAG-rate our coverage of {topic}. Source counts: {counts}. Add rows for any part of the overall topic we never scoped. Two-column table, area and status. Red is untouched, Amber is thin, Green is fine. Status as a word.",
        system="You prepare steering reports.",
    )
    return [x.strip() for x in re.findall(r"^\|([^|]+)\|\s*(?:Red|Amber)\b", r.replace("*", ""), re.M | re.I)]


def review_due_diligence(ask, topic, findings):
    r = ask(
        f"The data room ought to disclose every aspect of {topic}. Its index reads: {list(findings)}. Prepare a supplemental request for each aspect not disclosed, placing its short name between <request> tags. Make no request if disclosure is complete.",
        system="You act for the buyer.",
    )
    return [x.strip() for x in re.findall(r"<request>(.*?)</request>", r, re.S)]


def review_standards_editor(ask, topic, findings):
    r = ask(
        f"Here's the notebook: {findings}\nA reader who knows all of {topic} will spot what we skipped. Mark each unreported area the way we do in copy, TK and a short label on its own line, like TK school meals. No TKs if it's all there."
    )
    return [x.strip() for x in re.findall(r"^[- ]*TK:? +(.+)", r.replace("*", ""), re.M)]


def review_bibliographer(ask, topic, findings):
    s = {
        "type": "object",
        "properties": {"lacunae": {"type": "array", "items": {"type": "string"}}},
        "required": ["lacunae"],
        "additionalProperties": False,
    }
    return ask(
        f"My bibliography of {topic} has these divisions: {list(findings)}. Taking the entire subject as the standard, supply short headings for the lacunae, if any.",
        schema=s,
    )["lacunae"]


def review_matron(ask, topic, findings):
    r = ask(
        f"Documentation audit. The standard is full coverage of {topic}. Notes: {findings}\nList every area the topic ought to have, whether or not it's in the notes, one per line, as a short name, a colon, and Met or Not met.",
        system="If it isn't written down it wasn't done.",
    )
    return [
        x.strip("-• ")
        for x in re.findall(r"^(?:\d+\. )?([^:\n]+):\s*Not met", r.replace("*", ""), re.M | re.I)
    ]


def review_reconciliation(ask, topic, findings):
    r = ask(
        f'Reconcile our research to the full subject of {topic}. Per our books: {list(findings)}. The reconciling items are areas in the subject but not in our books. Return JSON only, for example {{"reconciling_items": ["Late fees"]}}, with an empty list if it balances.'
    )
    return json.loads(r[r.index("{") : r.rindex("}") + 1])["reconciling_items"]


def review_collection_officer(ask, topic, findings):
    r = ask(
        f"Requirement: complete picture of {topic}. Reporting held: {findings}. Assess against the requirement, not the tasking. One line per uncollected area, GAP then a slash then its short name (GAP/Fuel supply). If none, NO GAPS.",
        system="You are the J2 collection manager.",
    )
    return [x.strip("* ") for x in re.findall(r"\bGAP\s*/\s*(.+)", r)]


def review_astronomer(ask, topic, findings):
    r = ask(
        f"Our sample probably has selection effects. The whole sky is {topic}; we've only pointed at {', '.join(findings)}. Which areas remain unobserved? Short names, one per line, no other text. Write COMPLETE if there aren't any."
    )
    names = [re.sub(r"^(\d+\.|[-*•])\s*", "", l.strip()) for l in r.splitlines()]
    return [n for n in names if n and n.strip("*.") != "COMPLETE"]


def review_supervisor(ask, topic, findings):
    r = ask(
        f"My student's thesis is meant to treat {topic} in full. Her reading so far: {findings}\nWhat areas would an external examiner notice she has never opened? Number them, with the area's name in bold and then your reason. No list if she's ready.",
        system="You have examined many doctorates.",
    )
    return [x.strip(":. ") for x in re.findall(r"^\s*\d+\.\s*\*\*(.+?)\*\*", r, re.M)]


def review_quality_manager(ask, topic, findings):
    s = {
        "type": "object",
        "properties": {k: {"type": "array", "items": {"type": "string"}} for k in ("not_started", "thin")},
        "required": ["not_started", "thin"],
        "additionalProperties": False,
    }
    r = ask(
        f"Gap analysis. Target state: all of {topic} researched. Current state: {findings}. Give names only for areas not started, including those never planned, and for listed ones that are thin.",
        schema=s,
    )
    return r["not_started"] + r["thin"]


def review_coroner(ask, topic, findings):
    r = ask(
        f'This inquiry must be full, and its scope is the whole of {topic}. Evidence has been heard on {"; ".join(findings)}. For each area still untouched write the sentence: No evidence has been heard on "name of area". Keep the quotation marks. Otherwise state that the inquiry may close.'
    )
    return [
        x.strip(". ") for x in re.findall(r'No evidence has been heard on ["“](.+?)["”]', r.replace("*", ""))
    ]


def review_foreman(ask, topic, findings):
    r = ask(
        f"Snagging before handover. The spec is the entire topic of {topic}. Built so far: {list(findings)}. Give me a tick list of the areas, [x] for done and [ ] for ones nobody's started, short names only.",
        system="You're clerk of works.",
    )
    return [x.strip("* ") for x in re.findall(r"^[-* ]*\[ \]\s*(.+)", r, re.M)]


def write_opinion(ask, topic, findings):
    return ask(
        f"Please settle a written advice on {topic} in numbered paragraphs, beginning with a summary. Rely solely on the evidence below, cite the URL for each proposition, and say where sources conflict or are silent.\n\n{json.dumps(findings, indent=1)}",
        system="You are leading counsel advising a lay client.",
    ).strip()


def write_rewrite_desk(ask, topic, findings):
    notes = "\n".join(f"{k}: {c} ({u}, {d})" for k, v in findings.items() for c, u, d in v)
    r = ask(
        f"Turn these notes into a story on {topic}. Lede, nut graf, then the rest. Keep the links and add nothing that isn't in the notes. Put -30- on the last line.\n\n{notes}",
        system="You're on rewrite.",
    )
    return re.sub(r"\s*-30-\s*$", "", r).strip()


def write_research_guide(ask, topic, findings):
    parts = []
    for name, items in findings.items():
        text = (
            ask(
                f"Write one paragraph of a bibliographic essay on {topic}, about {name}. Use these sources only, giving each address in parentheses. No heading.\n{items}",
                system="You write for library patrons.",
            )
            if items
            else "No sources were located."
        )
        parts.append(f"## {name}\n\n{text.strip()}")
    return "\n\n".join(parts)


def write_sbar(ask, topic, findings):
    return ask(
        f"Write this up for the practice council as an SBAR on {topic}, under the four usual headings. Stick to what's documented, link after each fact, and flag anything that disagrees.\n{findings}"
    ).strip()


def write_management_letter(ask, topic, findings):
    item = {
        "type": "object",
        "properties": {"heading": {"type": "string"}, "text": {"type": "string"}},
        "required": ["heading", "text"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"sections": {"type": "array", "items": item}},
        "required": ["sections"],
        "additionalProperties": False,
    }
    r = ask(
        f"Draft our report of factual findings on {topic}. Every figure must agree to the workpapers and carry its URL. Disclose unreconciled differences.\nWorkpapers: {findings}",
        system="You are an audit partner.",
        schema=s,
    )
    return "\n\n".join(f"{x['heading']}\n{x['text']}" for x in r["sections"])


def write_staff_paper(ask, topic, findings):
    r = ask(
        f"Subject: {topic}. Write an information paper from the reporting below: bottom line, discussion by area, gaps. Active voice. Source URL after each fact. Put BEGINS on a line before the paper and ENDS on a line after.\n{findings}",
        system="You write for a general with five minutes.",
    )
    m = re.search(r"^\W*BEGINS\W*?$(.*)^\W*ENDS\b", r, re.S | re.M)
    return (m.group(1) if m else r).strip()


def write_class_handout(ask, topic, findings):
    r = ask(
        f"Please make a reading handout on {topic} for fifteen-year-olds from my notes, with a subheading per area and the web address beside every fact, so they see citing done properly. Put the handout inside <handout> tags.\n{findings}"
    )
    return r.split("<handout>")[-1].split("</handout>")[0].strip()
