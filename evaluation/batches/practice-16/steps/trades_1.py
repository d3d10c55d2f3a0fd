import csv
import json
import re

import yaml


def research_barrister(ask, topic, subtopic, known):
    p = f"You are instructed in the matter of {topic}. Kindly search for authority on {subtopic}. Set out each proposition in its own numbered paragraph, followed by the word 'See' and the web address relied upon. If there is no authority, simply say so."
    if known:
        p += "\nThe following are already in the bundle; I require further material:\n" + "\n".join(
            f"{c} ({u})" for c, u, d in known
        )
    r = ask(p, system="You are a pupil in chambers. You never cite what you have not read.")
    return [
        (c.strip(), u.rstrip("."))
        for c, u in re.findall(r"^\d+\.\s+(.+?)\s+See:?\s+<?(https?://[^\s>]+)", r, re.M)
    ]


def research_wire_desk(ask, topic, subtopic, known):
    p = f"Story: {topic}. Your angle: {subtopic}. Hit the web and file what you can stand up. One fact a line, like so:\nHarbor traffic fell 8% last year -- https://example.com/harbor -- 2022-05-09\nNo color, no lede."
    if known:
        p += f"\nAlready moved on the wire, get me something fresh: {known}"
    rows = [l.split(" -- ") for l in ask(p, system="You are a wire reporter on deadline.").splitlines()]
    return [tuple(x.strip("-* ") for x in r) for r in rows if len(r) == 3 and "http" in r[1]]


def research_reference_librarian(ask, topic, subtopic, known):
    p = f"A patron working on {topic} has asked about {subtopic}. Please search and make an index card for each useful fact. A card has three lines, beginning Note, Location and Issued, each followed by a colon. Location is the URL. Leave a blank line between cards."
    if known:
        p += "\nShe has seen these and would like others:\n" + "\n".join(" / ".join(k) for k in known)
    r = ask(p, system="You staff the reference desk of a public library.").replace("*", "")
    return [tuple(x.strip() for x in m) for m in re.findall(r"Note:(.+)\nLocation:(.+)\nIssued:(.+)", r)]


def research_ward_nurse(ask, topic, subtopic, known):
    p = f"Situation: I need evidence on {subtopic}.\nBackground: it is for a project on {topic}.\nRequest: look it up and chart one finding per line, with the date first, then the finding, then the link, separated by vertical bars. If nothing turns up, chart NAD."
    if known:
        p += "\nHanded over from last shift (add to these):\n" + "\n".join(
            f"{d} | {c} | {u}" for c, u, d in known
        )
    out = []
    for l in ask(p).splitlines():
        x = [s.strip() for s in l.strip("-| ").split("|")]
        if len(x) == 3 and x[2].startswith("http"):
            out.append((x[1], x[2], x[0]))
    return out


def research_auditor(ask, topic, subtopic, known):
    p = f"Engagement: {topic}\nAudit area: {subtopic}\nObtain third-party evidence online. Prepare the working paper as CSV under the headings Assertion,Evidence URL,Document date. Put quotation marks round any text containing commas."
    if known:
        p += f"\nBrought forward, not to be retested; extend the sample: {known}"
    rows = csv.reader(
        ask(p, system="You are an audit senior. Every assertion is vouched to a source.").splitlines(),
        skipinitialspace=True,
    )
    return [tuple(x.strip() for x in r) for r in rows if len(r) == 3 and r[1].startswith("http")]


def research_detective(ask, topic, subtopic, known):
    p = f"Operation: {topic}. Line of enquiry: {subtopic}. Carry out open-source checks. Log each result in this manner:\nExhibit 1: The depot closed in March. Obtained from https://example.org/depot on a page dated 2021-04-02\nA negative result is logged as NO TRACE."
    if known:
        p += "\nAlready exhibited, so look for further leads:\n" + "\n".join(f"{c} {u}" for c, u, _ in known)
    return re.findall(
        r"Exhibit \d+: (.+?) Obtained from (\S+) on a page dated ([\w-]+)",
        ask(p, system="You are a detective constable.").replace("*", ""),
    )


def research_epidemiologist(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {k: {"type": "string"} for k in ("result", "url", "published")},
        "required": ["result", "url", "published"],
        "additionalProperties": False,
    }
    p = f"Run a rapid evidence search on {subtopic} for our review of {topic}. Extract each result with its estimate as reported."
    if known:
        p += f" Previously included, so identify additional records: {json.dumps(known)}"
    r = ask(
        p,
        schema={
            "type": "object",
            "properties": {"records": {"type": "array", "items": item}},
            "required": ["records"],
            "additionalProperties": False,
        },
    )
    return [(x["result"], x["url"], x["published"]) for x in r["records"]]


def research_history_teacher(ask, topic, subtopic, known):
    p = f"My Year 9s are studying {topic}. Could you look up some facts about {subtopic}? Give each its own bullet point and pop the web address in round brackets at the end, just as I ask them to."
    if known:
        p += " We have done these, so new ones please: " + "; ".join(f"{c} ({u})" for c, u, _ in known)
    return re.findall(r"^\s*[-*•]\s+(.+?)\s*\((https?://[^\s)]+)\)", ask(p), re.M)


def research_ops_manager(ask, topic, subtopic, known):
    p = f"Need data points on {subtopic} for the {topic} steering deck. Search, then send a markdown table with three columns: takeaway, link, as-of date. Bare links please."
    if known:
        p += f"\nOn the slide already, need incremental ones: {known}"
    rows = [
        [c.strip() for c in l.strip().strip("|").split("|")]
        for l in ask(p, system="You are my business analyst.").splitlines()
    ]
    return [tuple(r) for r in rows if len(r) == 3 and r[1].startswith("http")]


def research_paralegal(ask, topic, subtopic, known):
    p = f"Re: {topic}\nPlease research {subtopic} online. State each fact in a sentence ending with a footnote number in square brackets, one sentence per line. At the foot, list each bracketed number again with only its URL after it."
    if known:
        p += f"\nSupplement, but do not duplicate, the existing record: {known}"
    r = ask(p, system="You support a litigation team.")
    notes = dict(re.findall(r"^\[(\d+)\]:?\s*(http\S+)", r, re.M))
    return [
        (c.strip("-* "), notes[n]) for c, n in re.findall(r"^(.+?)\s*\[(\d+)\]\.?\s*$", r, re.M) if n in notes
    ]


def research_fact_checker(ask, topic, subtopic, known):
    p = f"We're closing a feature on {topic} and the {subtopic} passage is all TKs. Find checkable facts. For each write CONFIRMED: and the fact, and on the next line PER: and the URL. Leave out whatever you can't confirm."
    if known:
        p += "\nThese have cleared; keep digging:\n" + "\n".join(f"{c} per {u}" for c, u, _ in known)
    return re.findall(
        r"CONFIRMED:\s*(.+?)\s*\n\s*PER:\s*(http\S+)",
        ask(p, system="You work in a magazine's checking department.").replace("*", ""),
    )


def research_cataloguer(ask, topic, subtopic, known):
    p = f"Search for resources on {subtopic} (broader term: {topic}). Export as RIS records, using just AB for one sentence giving the finding, UR for the address and DA for the date, and closing each with ER."
    if known:
        p += f" Existing holdings, to be added to: {known}"
    out = []
    for rec in re.split(r"(?m)^ER\b.*$", ask(p)):
        f = {k: v.strip() for k, v in re.findall(r"(?m)^(AB|UR|DA) +- *(.*)$", rec)}
        if "AB" in f and "UR" in f:
            out.append((f["AB"], f["UR"], f.get("DA", "")))
    return out


def research_staff_officer(ask, topic, subtopic, known):
    p = f"1. SITUATION. Staff study on {topic}.\n2. MISSION. Collect open-source information on {subtopic}.\n3. REPORTING. One line per item, thus: ITEM // what was learned // URL // date. Keep a space either side of the slashes. Otherwise send NSTR."
    if known:
        p += f"\n4. PRIOR REPORTING. Collect beyond the following: {known}"
    rows = [
        l.split(" // ") for l in ask(p, system="You are a staff analyst. Brevity is expected.").splitlines()
    ]
    return [tuple(x.strip() for x in r[1:]) for r in rows if len(r) == 4 and "http" in r[2]]


def research_chemist(ask, topic, subtopic, known):
    p = f"Literature check for my notebook: {subtopic}, in the context of {topic}. Record as a YAML list whose entries have observation, ref (a URL) and date. Quote all values, retain units. YAML only; an empty list for a null result."
    if known:
        p += "\nEarlier entries, to be extended:\n" + yaml.safe_dump([list(k) for k in known])
    r = ask(p)
    m = re.search(r"```(?:yaml)?\n(.*?)```", r, re.S)
    data = yaml.safe_load(m[1] if m else r)
    return (
        [(x["observation"], x["ref"], str(x.get("date", ""))) for x in data] if isinstance(data, list) else []
    )


def research_tax_adviser(ask, topic, subtopic, known):
    p = f"A client has raised {topic}. Please establish the current position on {subtopic} from published sources. I should like one point to a line, ending as this invented one does:\nThe threshold rose to 900 crowns. (Source: https://example.com/t, dated 2020-01-15)"
    if known:
        p += f"\nOur file note covers the following; what else is there? {known}"
    return [
        (c.strip("-* "), u, d)
        for c, u, d in re.findall(
            r"(.+?)\s*\(Source: (\S+), dated ([^)]+)\)",
            ask(p, system="You work in a practice's technical department."),
        )
    ]


def research_compliance(ask, topic, subtopic, known):
    row = {
        "type": "object",
        "properties": {"statement": {"type": "string"}, "evidence_link": {"type": "string"}},
        "required": ["statement", "evidence_link"],
        "additionalProperties": False,
    }
    p = f"Populate the evidence register for {subtopic} under the thematic review of {topic}. Public web sources only. An empty register is preferable to an unsupported entry."
    if known:
        p += f" Further entries are required beyond: {known}"
    r = ask(
        p,
        system="You are a second-line compliance analyst.",
        schema={
            "type": "object",
            "properties": {"register": {"type": "array", "items": row}},
            "required": ["register"],
            "additionalProperties": False,
        },
    )
    return [(x["statement"], x["evidence_link"]) for x in r["register"]]


def research_radio_producer(ask, topic, subtopic, known):
    p = f"We're on air at seven with {topic}. Find the presenter some lines on {subtopic}. Each should be a single sentence she can read out, with the link by itself on the line underneath."
    if known:
        p += f" She used these yesterday and wants more: {known}"
    ls = [l.strip("-*• ") for l in ask(p).splitlines() if l.strip()]
    return [
        (re.sub(r"^\d+\.\s+", "", a), b)
        for a, b in zip(ls, ls[1:])
        if b.startswith("http") and not a.startswith("http")
    ]


def research_archivist(ask, topic, subtopic, known):
    p = f"Collection: {topic}. Series: {subtopic}. Survey what is online. Provenance comes first, so begin each line with the URL, then the page's date in square brackets (n.d. if lacking), then a sentence stating what it establishes."
    if known:
        p += "\nAccessioned so far; accruals wanted:\n" + "\n".join(f"{u} [{d}] {c}" for c, u, d in known)
    return [
        (c.strip(), u, d)
        for u, d, c in re.findall(
            r"(https?://\S+) \[(.*?)\] (.+)", ask(p, system="You are an assistant archivist.")
        )
    ]


def research_midwife(ask, topic, subtopic, known):
    p = f"I'm putting together a study day on {topic}. Please see what's been published on {subtopic}. Nothing fancy, just the key message, an arrow (->) and the link, a line for each."
    if known:
        p += f" I've got these and need a few more: {known}"
    return [(c.strip("-*• "), u) for c, u in re.findall(r"(.+?)\s*(?:->|→)\s*(http\S+)", ask(p))]


def research_bookkeeper(ask, topic, subtopic, known):
    p = f"Look up {subtopic} for my file on {topic}. It's going straight into Excel, so put a tab between the fact, the web address and the date. No header row, no totals."
    if known:
        p += f" Posted already, only send new entries: {known}"
    rows = [l.split("\t") for l in ask(p).splitlines()]
    return [tuple(x.strip() for x in r) for r in rows if len(r) == 3]


def research_judge(ask, topic, subtopic, known):
    p = f"The inquiry concerns {topic}. The present issue is {subtopic}. Having searched the public record, draft findings of fact, each on a separate line in the form: I find that the bridge opened in 1998, on the evidence of https://example.org/bridge. Make no finding where evidence is wanting."
    if known:
        p += f"\nThese findings stand and further ones are sought: {known}"
    return [
        (c, u.rstrip("."))
        for c, u in re.findall(
            r"I find that (.+?),? on the evidence of (http\S+)",
            ask(p, system="You are a judicial assistant."),
        )
    ]


def research_ecologist(ask, topic, subtopic, known):
    p = f"Desk survey of {subtopic}, part of a wider study of {topic}. Search online and log one JSON object per line, with keys obs, url and date. Where studies disagree, log both."
    if known:
        p += f" First-pass records follow; sample further. {json.dumps(known)}"
    rows = [
        json.loads(l)
        for l in ask(p, system="You are a careful field assistant.").splitlines()
        if l.startswith("{")
    ]
    return [(x["obs"], x["url"], str(x.get("date") or "")) for x in rows]


def research_primary_teacher(ask, topic, subtopic, known):
    p = f"Our class topic is {topic}! Please search for true facts on {subtopic} for the display wall. Here is a pretend one to show the layout:\n\nFact: Snails can sleep for three years.\nWhere we found it: https://example.com/snails"
    if known:
        p += f"\n\nThese are up already and we have room for more: {known}"
    return re.findall(r"Fact:\s*(.+?)\s*\n\s*Where we found it:\s*(\S+)", ask(p).replace("*", ""))


def research_procurement(ask, topic, subtopic, known):
    p = f"Request for information. Category: {topic}. Lot: {subtopic}. Conduct desk research. Responses shall consist of bullet points in which the finding is the clickable text of a markdown link to its source. Non-conforming lines will be disregarded."
    if known:
        p += f" Responses shall be additional to: {known}"
    return re.findall(r"\[([^\]]+)\]\((https?://[^)]+)\)", ask(p, system="You are a category analyst."))


def research_data_journalist(ask, topic, subtopic, known):
    row = {
        "type": "object",
        "properties": {k: {"type": "string"} for k in ("nugget", "link", "pub_date")},
        "required": ["nugget", "link", "pub_date"],
        "additionalProperties": False,
    }
    p = f"Chase down the numbers on {subtopic} for our {topic} explainer. Each nugget is one full sentence. Go to whoever published it first."
    if known:
        p += f" The sheet has these; add rows: {known}"
    r = ask(
        p,
        system="You're on the data desk.",
        schema={
            "type": "object",
            "properties": {"rows": {"type": "array", "items": row}},
            "required": ["rows"],
            "additionalProperties": False,
        },
    )
    return [(x["nugget"], x["link"], x["pub_date"]) for x in r["rows"]]


def research_pharmacist(ask, topic, subtopic, known):
    p = f"Information enquiry regarding {subtopic} (background: {topic}). Check online references. Label each item on a single line exactly as here:\nEvidence: Tablets keep for two years; Ref: https://example.org/t; Revised: 2019-08-01"
    if known:
        p += f"\nAlready supplied to the enquirer, who wants more: {known}"
    return [
        tuple(x.strip() for x in m)
        for m in re.findall(
            r"Evidence:(.+?); Ref:(.+?); Revised:(.+)",
            ask(p, system="You run an enquiry answering service. Never guess.").replace("*", ""),
        )
    ]


def research_patent_attorney(ask, topic, subtopic, known):
    p = f"Conduct a search in the field of {topic}, limited to {subtopic}. Designate the documents D1, D2 and so forth, one per line, wherein each line reads: D1 (URL, publication date) discloses that, followed by the fact disclosed."
    if known:
        p += f" Art of record, beyond which you are to search: {known}"
    return [
        (c.strip(), u, d)
        for u, d, c in re.findall(
            r"D\d+ \((http\S+), ([^)]+)\) discloses that,? (.+)", ask(p).replace("*", "")
        )
    ]


def research_fire_officer(ask, topic, subtopic, known):
    p = f"Briefing the watch on {topic}. Your sector is {subtopic}. Search it and report back. Numbered points, one line each, link last. All clear if you find nothing."
    if known:
        p += f" First sweep got these, do a second: {known}"
    return [
        (c.rstrip(" -–—:("), u.rstrip(")."))
        for c, u in re.findall(r"^\d+[.)] (.+?)(https?://\S+)", ask(p), re.M)
    ]


def research_professor(ask, topic, subtopic, known):
    p = f"I am revising a lecture on {topic} and my material on {subtopic} is stale. Please search, and give an annotated list. Each entry occupies one line: the finding in a sentence, the year in parentheses, then 'Retrieved from' and the URL."
    if known:
        p += f" I cite these at present and want others: {known}"
    r = ask(p, system="You are a doctoral research assistant.")
    return [
        (re.sub(r"^(\d+\.|[-*])\s+", "", c), u, d)
        for c, d, u in re.findall(r"(.+?) \((\d{4}|n\.d\.)\)[.,]? Retrieved from (\S+)", r)
    ]


def research_hr_manager(ask, topic, subtopic, known):
    p = f"Hi, leadership has asked for a paper on {topic}. Could you gather outside evidence on {subtopic}? Please put each insight in double quotes with its link straight after, so I can lift them out. Thanks so much."
    if known:
        p += f" Building on, rather than repeating: {known}"
    return [
        (c, u.rstrip(".,")) for c, u in re.findall(r'["“]([^"”\n]+)["”][\s(:–—-]*(https?://[^\s)]+)', ask(p))
    ]


def research_records_officer(ask, topic, subtopic, known):
    p = f"Locate public web records responsive to '{subtopic}' within the request '{topic}'. Our system imports each as <record><summary>one fact</summary><url>address</url><date>date</date></record>. If none, state 'No responsive records.'"
    if known:
        p += f" A supplemental search is required. Released to date: {known}"
    return [
        tuple(x.strip() for x in m)
        for m in re.findall(
            r"<summary>(.*?)</summary>\s*<url>(.*?)</url>\s*<date>(.*?)</date>",
            ask(p, system="You are a public records officer."),
            re.S,
        )
    ]


def research_actuary(ask, topic, subtopic, known):
    row = {
        "type": "object",
        "properties": {k: {"type": "string"} for k in ("finding", "source_url", "as_at")},
        "required": ["finding", "source_url", "as_at"],
        "additionalProperties": False,
    }
    p = f"To support assumption setting on {topic}, find published experience on {subtopic}. Do not smooth or blend figures from different sources."
    if known:
        p += f" Credibility is low with only these, so obtain more: {known}"
    r = ask(
        p,
        schema={
            "type": "object",
            "properties": {"basis": {"type": "array", "items": row}},
            "required": ["basis"],
            "additionalProperties": False,
        },
    )
    return [(x["finding"], x["source_url"], x["as_at"]) for x in r["basis"]]


def research_investigations_editor(ask, topic, subtopic, known):
    p = f"We're investigating {topic}. Pull the clips on {subtopic}. Poke around all you like, but finish with a line saying WHAT WE HAVE, and under it one dash per fact with its URL at the end. Legal only reads that part."
    if known:
        p += f" Move it on from here: {known}"
    tail = ask(p, system="You are a newsroom researcher.").partition("WHAT WE HAVE")[2]
    return [
        (c.rstrip(" (-–—:"), u.rstrip(").")) for c, u in re.findall(r"^- (.+?)(https?://\S+)", tail, re.M)
    ]


def research_medical_librarian(ask, topic, subtopic, known):
    p = f"Mediated search: ({topic}) AND ({subtopic}). Group the results by source. Write 'Source:' and the URL on one line, and beneath it bullet the findings taken from that page."
    if known:
        p += f" This is an update search; deduplicate against {known}"
    out, url = [], None
    for l in ask(p, system="You are a clinical information specialist.").splitlines():
        m = re.search(r"Source:\W*(https?://[^\s*]+)", l)
        if m:
            url = m[1]
        elif url and l.strip().startswith(("- ", "* ", "• ")):
            out.append((l.strip()[2:], url))
    return out


def research_infection_nurse(ask, topic, subtopic, known):
    p = f"Our link nurses meet Thursday about {topic}. Find current evidence on {subtopic} and make it a checklist, e.g.\n[ ] Sinks were cleaned twice daily in most units (https://example.org/sinks, 2023-02-01)"
    if known:
        p += f"\nTicked off last month, so different ones: {known}"
    return re.findall(
        r"\[ \] (.+?) \((http\S+), ([^)]+)\)", ask(p, system="You help a practice development team.")
    )


def research_forensic_accountant(ask, topic, subtopic, known):
    p = f"Trace what is publicly documented about {subtopic} in connection with {topic}. Schedule the items as A-1, A-2 and onward. Each line carries the reference, the fact, the URL and the date, divided by pipes. A nil return is acceptable."
    if known:
        p += f" Continue the schedule from: {known}"
    return [
        tuple(x.strip() for x in m)
        for m in re.findall(
            r"A-\d+\s*\|([^|\n]+)\|([^|\n]+)\|([^|\n]+)",
            ask(p, system="You assist an expert witness.").replace("*", ""),
        )
    ]


def research_customs_officer(ask, topic, subtopic, known):
    p = f"Search the web on {subtopic}, under the general heading {topic}. Declare every fact on three lines:\nDESCRIPTION: the fact\nORIGIN: the URL\nDATE: when published\nIf empty-handed, write NOTHING TO DECLARE."
    if known:
        p += f"\nCleared earlier; additional items only: {known}"
    return [
        tuple(x.strip() for x in m)
        for m in re.findall(r"DESCRIPTION:(.+)\s+ORIGIN:(.+)\s+DATE:(.+)", ask(p).replace("*", ""))
    ]


def research_physicist(ask, topic, subtopic, known):
    p = f"Quick lit search, {subtopic} ({topic}). Output a JSON array of [result, url, date] triples, all strings. [] if null."
    if known:
        p += f" Go beyond {json.dumps(known)}."
    m = re.search(r"\[\s*\[.*\]\s*\]", ask(p), re.S)
    return [tuple(map(str, x)) for x in json.loads(m[0])] if m else []


def research_debate_coach(ask, topic, subtopic, known):
    p = f"The resolution is about {topic}. Cut cards on {subtopic} from real web sources, both sides. A card is a TAG: line with the claim, then a CITE: line with the URL, a comma and the date."
    if known:
        p += f" The squad's file has these and needs depth: {known}"
    return [
        (c.strip(), u, d.strip())
        for c, u, d in re.findall(
            r"TAG:(.+)\s+CITE:\s*(http\S+),(.+)",
            ask(p, system="You are an assistant debate coach.").replace("*", ""),
        )
    ]


def research_project_manager(ask, topic, subtopic, known):
    row = {
        "type": "object",
        "properties": {"learning": {"type": "string"}, "url": {"type": "string"}},
        "required": ["learning", "url"],
        "additionalProperties": False,
    }
    p = f"Project: {topic}\nWork package: {subtopic}\nDefinition of done: web research complete, each learning traceable to a link."
    if known:
        p += f"\nDelivered last sprint (we need more): {known}"
    r = ask(
        p,
        system="You own this work package.",
        schema={
            "type": "object",
            "properties": {"deliverables": {"type": "array", "items": row}},
            "required": ["deliverables"],
            "additionalProperties": False,
        },
    )
    return [(x["learning"], x["url"]) for x in r["deliverables"]]


def research_solicitor(ask, topic, subtopic, known):
    p = f"Dear colleague,\n\nWe act for a client interested in {topic}. I should be grateful if you would look into {subtopic} online. Please confine each point to one unnumbered line and enclose the address of its source in angle brackets at the end."
    if known:
        p += f"\n\nFurther to your last letter, which gave the points below, is there anything to add?\n{known}"
    return [(c.strip("-*• "), u) for c, u in re.findall(r"(.+?)<(https?://[^>]+)>", ask(p))]


def research_subeditor(ask, topic, subtopic, known):
    p = f"Need a fact box on {subtopic} to sit beside the {topic} spread. Look it up. House style is:\nAccording to https://example.com/buses (2021-06-30), half the buses ran late.\nOne such sentence per line."
    if known:
        p += f"\nBox is running short with just these: {known}"
    return [
        (c.strip(), u, d)
        for u, d, c in re.findall(
            r"According to (http\S+) \(([^)]+)\), (.+)", ask(p, system="You are a downtable sub.")
        )
    ]


def research_parliament_librarian(ask, topic, subtopic, known):
    system = "You prepare impartial briefings for Members. Search before answering. Give one fact per line, then two colons, its URL, two colons again, and its date. Members do not read preambles."
    p = f"A Member speaking on {topic} requests the facts on {subtopic}."
    if known:
        p += f" Her office has the following and asks for more: {known}"
    rows = [l.split("::") for l in ask(p, system=system).splitlines()]
    return [tuple(x.strip("-* ") for x in r) for r in rows if len(r) == 3 and "http" in r[1]]


def research_nurse_educator(ask, topic, subtopic, known):
    p = f"Now for real, using a search. Module: {topic}. Session: {subtopic}."
    if known:
        p += f" Students have had these, so find extra: {known}"
    r = ask(
        [
            {
                "role": "user",
                "content": "Show me with a made-up example how you'll write up teaching points.",
            },
            {
                "role": "assistant",
                "content": "Teaching point: Most falls happen at night. [https://example.org/falls]",
            },
            {"role": "user", "content": p},
        ],
        system="You help a clinical educator source her sessions.",
    )
    return re.findall(r"Teaching point:\s*(.+?)\s*\[(http[^\]]+)\]", r.replace("*", ""))


def research_controller(ask, topic, subtopic, known):
    p = f"For the board pack on {topic}, pull external support on {subtopic}. Semicolon-delimited, date then URL then the fact, a line apiece. Figures must tie to the source."
    if known:
        p += f" Opening balance, to be added to: {known}"
    rows = [
        [x.strip("-* ") for x in l.split(";", 2)]
        for l in ask(p, system="You are an FP&A analyst.").splitlines()
    ]
    return [(r[2], r[1], r[0]) for r in rows if len(r) == 3 and r[1].startswith("http")]


def research_planning_officer(ask, topic, subtopic, known):
    p = f"I am drafting a committee report on {topic}. Research the material considerations under {subtopic}. Number the paragraphs 4.1, 4.2, etc., one fact in each, and close each on the same line with 'Background paper:' and the URL."
    if known:
        p += f" Members deferred for more evidence than this: {known}"
    return [
        (c, u.rstrip("."))
        for c, u in re.findall(
            r"^4\.\d+\.?\s+(.+?)\s*Background paper:\s*(\S+)", ask(p).replace("*", ""), re.M
        )
    ]


def research_geologist(ask, topic, subtopic, known):
    row = {
        "type": "object",
        "properties": {k: {"type": "string"} for k in ("observation", "url", "date")},
        "required": ["observation", "url", "date"],
        "additionalProperties": False,
    }
    p = f"Reconnaissance of the online literature on {subtopic}, for a memoir on {topic}. Log observations and leave interpretation to me."
    if known:
        p += f" Drill deeper than these: {known}"
    r = ask(
        p,
        schema={
            "type": "object",
            "properties": {"log": {"type": "array", "items": row}},
            "required": ["log"],
            "additionalProperties": False,
        },
    )
    return [(x["observation"], x["url"], x["date"]) for x in r["log"]]


def research_headteacher(ask, topic, subtopic, known):
    p = f"Governors will question me on {topic}, especially {subtopic}. Search for the evidence and set it out as a likely question (Q:), a one-sentence answer that stands alone (A:), and the link (Link:), on three lines."
    if known:
        p += f" I am prepared on these; what else? {known}"
    return re.findall(
        r"^A:\s*(.+?)\s*\nLink:\s*(http\S+)", ask(p, system="You are my deputy.").replace("*", ""), re.M
    )


def research_social_worker(ask, topic, subtopic, known):
    p = f"My team is reflecting on {topic}. What does published research say about {subtopic}? Please search, then write short plain paragraphs, each with one finding and ending in the full web address it came from."
    if known:
        p += f" We discussed these in supervision and would value others: {known}"
    out = []
    for para in ask(p).split("\n\n"):
        m = re.search(r"https?://[^\s)>]+", para)
        if m and m.start() > 10:
            out.append(
                (
                    re.sub(r"\s*Source$", "", " ".join(para[: m.start()].split()).strip(" -*(<:")),
                    m[0].rstrip("."),
                )
            )
    return out


def research_claims_manager(ask, topic, subtopic, known):
    p = f"File: {topic}. Please investigate {subtopic} on the web and diary what you learn. Diary notes look like this fictitious one:\n2020-11-03: Roof repairs averaged nine days (via https://example.com/roofs)\nUse the source's date, or the word undated."
    if known:
        p += f"\nReopened for further enquiries. Notes to date: {known}"
    return [
        (c, u, d)
        for d, c, u in re.findall(
            r"(\d{4}[\d-]*|[Uu]ndated): (.+?) \(via (http[^)]+)\)",
            ask(p, system="You are a desk adjuster.").replace("*", ""),
        )
    ]


def write_counsel(ask, topic, findings):
    bundle = "\n".join(f"{s}: {c} ({u}, {d})" for s, fs in findings.items() for c, u, d in fs)
    return ask(
        f"Draft a memorandum of advice on {topic} in numbered paragraphs, under a heading for each issue. Confine yourself to the bundle, cite the URL for every proposition, and note any conflict of evidence.\n\n{bundle}",
        system="You are junior counsel.",
    ).strip()


def write_features(ask, topic, findings):
    r = ask(
        f"Here's my notebook on {topic}:\n{json.dumps(findings)}\nTurn it into copy. Strong lede, nut graf, a crosshead per subject, links kept in. Nothing that isn't in the notes. Sign off with ENDS on its own line."
    )
    return re.split(r"(?m)^\W*ENDS\W*$", r)[0].strip()


def write_charge_nurse(ask, topic, findings):
    return ask(
        f"Write up this evidence on {topic} as an SBAR, with the headings Situation, Background, Assessment and Recommendation. Keep each link by its fact and tell the team where we have no evidence.\n{findings}",
        system="Your readers are tired night staff.",
    ).strip()


def write_subject_librarian(ask, topic, findings):
    parts = []
    for s, fs in findings.items():
        if fs:
            parts.append(
                f"## {s}\n"
                + ask(
                    f"For our subject guide to {topic}, compose one paragraph on {s} from these sources alone, giving addresses in parentheses. I will add the heading.\n{fs}"
                ).strip()
            )
    return "\n\n".join(parts)


def write_audit_partner(ask, topic, findings):
    sec = {
        "type": "object",
        "properties": {"heading": {"type": "string"}, "text": {"type": "string"}},
        "required": ["heading", "text"],
        "additionalProperties": False,
    }
    r = ask(
        f"Prepare a report of factual findings on {topic} from the working papers below. Reference each to its URL, and disclose unreconciled figures and limitations of scope.\n{json.dumps(findings)}",
        schema={
            "type": "object",
            "properties": {"sections": {"type": "array", "items": sec}},
            "required": ["sections"],
            "additionalProperties": False,
        },
    )
    return "\n\n".join(f"{s['heading']}\n{s['text']}" for s in r["sections"])


def write_commander(ask, topic, findings):
    return ask(
        f"SUBJECT: {topic}\nProduce an information paper from the reporting below. Open with BLUF: and one sentence. Follow with a lettered paragraph per area, sources in brackets. Close with GAPS.\n\n{yaml.safe_dump({s: [list(f) for f in fs] for s, fs in findings.items()})}",
        system="You write for a general officer.",
    ).strip()


def write_lab_head(ask, topic, findings):
    r = ask(
        f"Synthesise these extracted results into a mini-review of {topic}: abstract, themed sections, open questions. Cite URLs inline and don't overclaim. Put the manuscript between <manuscript> tags, and any notes to me outside.\n{findings}",
        system="You are my co-author.",
    )
    return r.split("<manuscript>")[-1].split("</manuscript>")[0].strip()
