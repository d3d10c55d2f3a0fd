import ast
import csv
import html
import io
import json
import re
import xml.etree.ElementTree as ET

import yaml


def research_nursing_student(ask, topic, subtopic, known):
    prompt = f"I am reviewing the evidence on {topic}. Please search for {subtopic}. Chart each result like this:\nFinding: one sentence\nSource: the URL\nDate: when published\nIf there is no evidence write NIL."
    if known:
        prompt += f"\nAlready charted, so I need further evidence: {known}"
    text = ask(prompt, system="You are a careful evidence-based practice assistant.").replace("**", "")
    return [
        tuple(x.strip() for x in m)
        for m in re.findall(r"Finding:\s*(.+)\s+Source:\s*(http\S+)\s+Date: *(.*)", text)
    ]


def research_freshman(ask, topic, subtopic, known):
    p = f"look up {subtopic} (for {topic}). one fact per line, fact | url, nothing else"
    if known:
        p += f"\ni have these, get more: {known}"
    rows = [line.rsplit("|", 1) for line in ask(p).splitlines() if "|" in line]
    return [(a.strip("-* "), b.strip()) for a, b in rows if "http" in b]


def research_bookkeeper(ask, topic, subtopic, known):
    prompt = f"Engagement: {topic}\nLine item: {subtopic}\nSearch for supporting facts. Deliver a CSV with the header claim,url,date and double quotes around every field. Header only if there is nothing to enter."
    if known:
        prompt += "\nBrought forward (post additional entries only):\n" + "\n".join(
            ", ".join(k) for k in known
        )
    rows = csv.reader(
        io.StringIO(ask(prompt, system="Every entry you make must be traceable to a document.")),
        skipinitialspace=True,
    )
    return [tuple(c.strip() for c in r) for r in rows if len(r) == 3 and r[1].startswith("http")]


def research_cs_lagos(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {k: {"type": "string"} for k in ("claim", "url", "date")},
        "required": ["claim", "url", "date"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"findings": {"type": "array", "items": item}},
        "required": ["findings"],
        "additionalProperties": False,
    }
    prompt = f"Kindly research {subtopic} as part of our work on {topic}."
    if known:
        prompt += f" We have gathered these already, so bring more: {json.dumps(known)}"
    data = ask(prompt, system="You are the web search subagent. Report sourced claims only.", schema=schema)
    return [(f["claim"], f["url"], f["date"]) for f in data["findings"]]


def research_law_student(ask, topic, subtopic, known):
    prompt = f"""In the matter of {topic}, you are instructed to research {subtopic}.

Set out each proposition in a numbered paragraph of one line, followed by its authority, thus:
1. The proposition. See <URL> (date).

Do not assert anything for which you have no authority."""
    if known:
        prompt += "\n\nThe following are on the record; further authority is sought:\n" + "\n".join(
            f"{c} See {u} ({d})." for c, u, d in known
        )
    return re.findall(
        r"^\d+\.\s+(.+?)\s+See <?(https?://[^\s>]+)>?\s+\((.*?)\)",
        ask(prompt, system="You are a judicial clerk."),
        re.M,
    )


def research_marketing_intern(ask, topic, subtopic, known):
    prompt = f"I'm building a deck on {topic} and need stats for the {subtopic} slide! Search and give me a markdown table with columns Insight, Link, Published. Raw links please."
    if known:
        prompt += f" The slide has these so far, I need fresh ones: {known}"
    out = []
    for line in ask(prompt, system="You are an insights analyst.").splitlines():
        cells = [c.strip(" *") for c in line.strip().strip("|").split("|")]
        if len(cells) == 3 and cells[1].startswith("http"):
            out.append(tuple(cells))
    return out


def research_helpdesk(ask, topic, subtopic, known):
    prompt = f"Ticket: web research on {subtopic}\nParent ticket: {topic}\nRespond with a YAML list in a code block, keys claim, url, date, all values quoted. Use [] for no hits."
    if known:
        prompt += "\nPrevious results, requester wants more:\n" + yaml.safe_dump([list(k) for k in known])
    text = ask(prompt, system="You resolve research tickets.")
    block = re.search(r"```(?:ya?ml)?\n(.*?)```", text, re.S)
    data = yaml.safe_load(block[1] if block else text)
    return [(d["claim"], d["url"], str(d.get("date") or "")) for d in data] if isinstance(data, list) else []


def research_linguistics(ask, topic, subtopic, known):
    prompt = f'Collect attested statements about {subtopic}, in the domain of {topic}. Annotate each as <claim src="URL" date="DATE">statement</claim>.'
    if known:
        prompt += f" Extend this corpus with new items: {known}"
    hits = re.findall(
        r'<claim src="(.*?)" date="(.*?)">(.*?)</claim>',
        ask(prompt, system="You search the web and annotate consistently."),
        re.S,
    )
    return [(c.strip(), u, d) for u, d, c in hits]


def research_bootcamp_js(ask, topic, subtopic, known):
    prompt = f'Search "{subtopic}" in the context of "{topic}". Return a JSON array like [{{"text": "...", "sourceUrl": "...", "publishedAt": "..."}}], empty if no results.'
    if known:
        prompt += " Load more after these: " + json.dumps(known)
    m = re.search(r"\[\s*\{.*\}\s*\]", ask(prompt, system="Act like a REST endpoint. JSON only."), re.S)
    return [(x["text"], x["sourceUrl"], x.get("publishedAt") or "") for x in json.loads(m[0])] if m else []


def research_history_ma(ask, topic, subtopic, known):
    prompt = f"For an essay on {topic}, consult the web regarding {subtopic}. Write one statement per line, ending in a footnote mark like [1]. Underneath, give the notes as\n[1] URL, date"
    if known:
        prompt += f"\nMy notes hold the following already; please go beyond them. {known}"
    text = ask(prompt, system="You are an archivist who cares about provenance.")
    notes = {n: (u, d.strip()) for n, u, d in re.findall(r"^\[(\d+)\]:? (http\S+), *(.*)", text, re.M)}
    return [
        (c.strip("-* "), *notes[n]) for c, n in re.findall(r"^([^\[\n]+)\[(\d+)\]", text, re.M) if n in notes
    ]


def research_chef(ask, topic, subtopic, known):
    prompt = f"Big picture is {topic}. Your station is {subtopic}. Go find facts. One bullet each, link in round brackets at the end. No garnish."
    if known:
        prompt += " Already prepped, need more: " + "; ".join(f"{c} ({u})" for c, u, _ in known)
    return re.findall(r"^\s*[-*•]\s+(.+?)\s*\((https?://\S+)\)", ask(prompt), re.M)


def research_bioinformatics(ask, topic, subtopic, known):
    prompt = f"Literature search. Field: {topic}. Target: {subtopic}. Output TSV, no header, three columns: result sentence, URL, date (NA if missing)."
    if known:
        prompt += "\nAppend new rows to these, and output only the new:\n" + "\n".join(
            "\t".join(k) for k in known
        )
    rows = [l.split("\t") for l in ask(prompt, system="Your output is piped into a script.").splitlines()]
    return [
        (r[0].strip(), r[1].strip(), r[2].strip().replace("NA", ""))
        for r in rows
        if len(r) == 3 and "http" in r[1]
    ]


def research_journalism(ask, topic, subtopic, known):
    prompt = f"We're running a feature on {topic}. Dig into the {subtopic} angle. File each fact on its own line as: fact -- URL -- publication date. If nothing stands up, say NO STORY."
    if known:
        prompt += f"\nIn the notebook already: {known}. Get me a second source or something new."
    return re.findall(
        r"^[-*\d. ]*?(?:- |\d\. )?([^\s].*?) (?:--|—) (http\S+) (?:--|—) (.+?)\s*$",
        ask(prompt, system="You are a newsroom fact checker."),
        re.M,
    )


def research_librarian(ask, topic, subtopic, known):
    prompt = f"A patron studying {topic} needs material on {subtopic}. Search, then export RIS records with TY, AB (the key finding in one sentence), UR, DA and ER."
    if known:
        prompt += f" The patron has seen these and would like others: {known}"
    out = []
    for record in re.split(r"(?m)^ER\s+-", ask(prompt, system="You work at the reference desk.")):
        f = dict(re.findall(r"(?m)^([A-Z]{2}) +- +(.+)", record))
        if "AB" in f and "UR" in f:
            out.append((f["AB"].strip(), f["UR"].strip(), f.get("DA", "").strip()))
    return out


def research_maths_phd(ask, topic, subtopic, known):
    prompt = f"Let the topic be {topic}. Find sources on {subtopic}. Give a BibTeX @misc entry for each, one field per line, with note (what it claims, one sentence), url and year."
    if known:
        prompt += f" Enlarge the following set; do not restate its members: {known}"
    out = []
    for entry in ask(prompt).split("@misc")[1:]:
        f = dict(re.findall(r"(\w+)\s*=\s*\{(.*)\}", entry))
        if "note" in f and "url" in f:
            out.append((f["note"].replace("\\%", "%"), f["url"], f.get("year", "")))
    return out


def research_pharmacy(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {"statement": {"type": "string"}, "reference_url": {"type": "string"}},
        "required": ["statement", "reference_url"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"evidence": {"type": "array", "items": item}},
        "required": ["evidence"],
        "additionalProperties": False,
    }
    extra = f" On file already, please supplement: {known}" if known else ""
    data = ask(
        f"Information request about {subtopic}, background {topic}. Copy figures exactly.{extra}",
        system="Verify online before you answer. An empty list is acceptable.",
        schema=schema,
    )
    return [(e["statement"], e["reference_url"]) for e in data["evidence"]]


def research_primary_teacher(ask, topic, subtopic, known):
    messages = [
        {"role": "user", "content": "Let's practise. Our project is space. Find facts about the Moon."},
        {
            "role": "assistant",
            "content": "Fact: The Moon has no liquid water on its surface.\nWhere I found it: https://science.nasa.gov/moon/",
        },
        {
            "role": "user",
            "content": f"Lovely! Now our project is {topic}. Find facts about {subtopic}, set out the same way."
            + (f" We know these, so find different ones: {known}" if known else ""),
        },
    ]
    return re.findall(
        r"Fact: (.+?)\s*\nWhere I found it: (http\S+)",
        ask(messages, system="Always look things up. Never guess."),
    )


def research_veteran(ask, topic, subtopic, known):
    prompt = f"SITUATION: Study of {topic}.\nMISSION: Search open sources on {subtopic}.\nREPORT: One line per item, FACT // URL // DATE. If negative, send NSTR."
    if known:
        prompt += f"\nPRIOR REPORTING: {known}. Collect additional."
    rows = [l.split(" // ") for l in ask(prompt, system="You are a staff analyst. Be brief.").splitlines()]
    return [tuple(x.strip() for x in r) for r in rows if len(r) == 3 and "http" in r[1]]


def research_data_science(ask, topic, subtopic, known):
    prompt = f"Build a small dataset of web-sourced claims on {subtopic} (domain: {topic}). JSONL, keys claim/url/date."
    if known:
        prompt += f" Existing rows, add non-duplicates: {known}"
    out = []
    for line in ask(prompt, system="You collect data. Do not impute.").splitlines():
        try:
            row = json.loads(line)
            out.append((row["claim"], row["url"], str(row.get("date") or "")))
        except (ValueError, KeyError, TypeError):
            continue
    return out


def research_illustrator(ask, topic, subtopic, known):
    prompt = f"I'm drawing a zine about {topic}. Could you hunt down some facts on {subtopic}? Make each whole fact a markdown link, like [the fact](url), one under another."
    if known:
        prompt += f" I've drawn these ones, so more please: {known}"
    return re.findall(r"\[([^\]]+)\]\((https?://\S+)\)", ask(prompt))


def research_physics_undergrad(ask, topic, subtopic, known):
    prompt = f"Search for results on {subtopic} within {topic}. Print a Python list of (claim, url, date) string tuples so I can literal_eval it."
    if known:
        prompt += f" Previous run gave {known!r}; get further ones."
    m = re.search(r"\[\s*\(.*\)\s*,?\s*\]", ask(prompt, system="Keep units on all numbers."), re.S)
    return [tuple(map(str, t)) for t in ast.literal_eval(m[0])] if m else []


def research_bank_java(ask, topic, subtopic, known):
    prompt = f"Please do a web search on {subtopic} for the project {topic} and revert with well-formed XML: <results><result><claim/><url/><date/></result></results>. Escape ampersands."
    if known:
        prompt += f" Below are received earlier, please share additional ones.\n{known}"
    m = re.search(r"<results>.*</results>", ask(prompt, system="You are a research service."), re.S)
    if not m:
        return []
    return [tuple(r.findtext(t, "").strip() for t in ("claim", "url", "date")) for r in ET.fromstring(m[0])]


def research_bwl_munich(ask, topic, subtopic, known):
    prompt = f"For my seminar paper about {topic} I need informations to {subtopic}. Please research and give per line Statement;URL;Date so that I can import in Excel. Use no semicolon inside the statement."
    if known:
        prompt += f" These I have already, I need further: {known}"
    rows = [
        [c.strip() for c in l.split(";")]
        for l in ask(prompt, system="You are a scientific assistant.").splitlines()
    ]
    return [tuple(r) for r in rows if len(r) == 3 and r[1].startswith("http")]


def research_psych_apa(ask, topic, subtopic, known):
    prompt = f"Make an annotated bibliography on {subtopic} for my paper on {topic}. Two lines per source: the APA reference with (year) and ending in the URL, then a line starting 'Annotation:' with the main finding."
    if known:
        prompt += f" My tutor wants more than these: {known}"
    hits = re.findall(
        r"\((\d{4}|n\.d\.)[^)]*\).*?(https?://\S+)\s+Annotation:\s*(.+)",
        ask(prompt, system="Cite only pages you retrieved.").replace("*", ""),
    )
    return [(c.strip(), u, y) for y, u, c in hits]


def research_econ_santiago(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {k: {"type": "string"} for k in ("dato", "fuente", "fecha")},
        "required": ["dato", "fuente", "fecha"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"datos": {"type": "array", "items": item}},
        "required": ["datos"],
        "additionalProperties": False,
    }
    prompt = f"Investigate {subtopic} for my thesis of {topic}. In English: dato is the fact, fuente is the URL, fecha is the date."
    if known:
        prompt += f" Search others apart from these: {known}"
    return [(d["dato"], d["fuente"], d["fecha"]) for d in ask(prompt, schema=schema)["datos"]]


def research_med_flashcards(ask, topic, subtopic, known):
    prompt = f"Search {subtopic} (deck: {topic}) and make flashcards.\nQ: question\nA: full sentence that makes sense without the question\nRef: url"
    if known:
        prompt += f"\nCards I own, make new ones: {known}"
    return re.findall(
        r"A:\s*(.+?)\s*\n+Ref:\s*(http\S+)",
        ask(prompt, system="High-yield facts only, all sourced.").replace("**", ""),
    )


def research_electrician(ask, topic, subtopic, known):
    prompt = f"Job is {topic}. Trace some facts on {subtopic} back to their source. Put them as fact -> web address, a line each."
    if known:
        prompt += f" Got these, want a few more: {known}"
    return [
        (re.sub(r"^([-*]|\d+\.)\s+", "", a), b)
        for a, b in re.findall(r"^(.+?)\s*(?:->|→)\s*(http\S+)", ask(prompt), re.M)
    ]


def research_debater(ask, topic, subtopic, known):
    prompt = f"Cut evidence cards from the web on {subtopic}. The motion concerns {topic}. Both sides welcome. Each card has TAG: (the claim), CITE: (URL only), DATE:. Put --- between cards."
    if known:
        prompt += f" Our case file has {known}. We need more cards."
    out = []
    for card in re.split(
        r"(?m)^---+", ask(prompt, system="You coach a university debate team.").replace("**", "")
    ):
        f = {k: v.strip() for k, v in re.findall(r"(TAG|CITE|DATE):(.*)", card)}
        if f.get("TAG") and f.get("CITE"):
            out.append((f["TAG"], f["CITE"], f.get("DATE", "")))
    return out


def research_web_design(ask, topic, subtopic, known):
    prompt = f'My page about {topic} needs researched facts on {subtopic}. Give HTML items exactly like <li><a href="URL">fact</a> <time>date</time></li>'
    if known:
        prompt += f"\nLive on the page now, add to them: {known}"
    hits = re.findall(
        r'<a href="(.*?)">(.*?)</a>\s*<time[^>]*>(.*?)</time>',
        ask(prompt, system="You write accurate web content."),
        re.S,
    )
    return [(html.unescape(c.strip()), html.unescape(u), d) for u, c, d in hits]


def research_sociology(ask, topic, subtopic, known):
    prompt = f"What has been published about {subtopic}, in relation to {topic}? Group by source: the URL as a ### heading, with what that source says as bullets below it."
    if known:
        prompt += f" I'd like to hear more voices than these: {known}"
    out, url = [], None
    for line in ask(prompt, system="You assist with desk research.").splitlines():
        if line.startswith("#"):
            m = re.search(r"https?://[^\s)\]>]+", line)
            url = m[0] if m else None
        elif url and line.startswith(("- ", "* ")):
            out.append((line[2:].strip(), url))
    return out


def research_mech_osaka(ask, topic, subtopic, known):
    prompt = f"Theme: {topic}\nItem: {subtopic}\nPlease survey this item on the web. Please write each result in one line.\n[Fact] ... [URL] ... [Date] ...\nThank you for your cooperation."
    if known:
        prompt += f"\nP.S. Last survey result is below. Please add new ones.\n{known}"
    return re.findall(
        r"\[Fact\]\s*(.+?)\s*\[URL\]\s*(http\S+)\s*\[Date\] *(.*\S)",
        ask(prompt, system="You are a laboratory assistant."),
    )


def research_network_tech(ask, topic, subtopic, known):
    prompt = f"Look online for {subtopic}, scope {topic}. Write INI style: sections [finding1], [finding2] and so on, each with claim=, url=, date= in that order, unquoted."
    if known:
        prompt += f" Running config is {known}, give additions."
    return re.findall(r"claim *= *(.+)\nurl *= *(http\S+)\s*\ndate *= *(.*)", ask(prompt))


def research_public_health(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {
            "finding": {"type": "string"},
            "link": {"type": "string"},
            "published": {"type": ["string", "null"]},
            "quality": {"type": "string", "enum": ["high", "moderate", "low"]},
        },
        "required": ["finding", "link", "published", "quality"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"studies": {"type": "array", "items": item}},
        "required": ["studies"],
        "additionalProperties": False,
    }
    prompt = f"Rapid review of {topic}, workstream {subtopic}. Search, extract and grade."
    if known:
        prompt += f" Included so far: {known}. Identify additional records."
    return [
        (s["finding"], s["link"], s["published"] or "")
        for s in ask(prompt, system="You are a systematic reviewer.", schema=schema)["studies"]
    ]


def research_archaeology(ask, topic, subtopic, known):
    prompt = f"Survey the web for {subtopic}, part of {topic}. Log finds date first, one to a line: (date) what was reported <url>. Use (undated) where needed."
    if known:
        prompt += f" Last season's finds were {known}; dig deeper."
    return [
        (c, u, d)
        for d, c, u in re.findall(
            r"\(([^)\n]+)\) (.+?) <(http[^>]+)>", ask(prompt, system="You keep a tidy finds register.")
        )
    ]


def research_retired_postie(ask, topic, subtopic, known):
    prompt = f"Good morning. I am learning about {topic} and wonder if you could look up {subtopic} for me. Please put each fact on a line and its web address by itself on the very next line. Many thanks."
    if known:
        prompt += f" You found me these before and I should like some more: {known}"
    lines = [l.strip() for l in ask(prompt).splitlines() if l.strip()]
    return [
        (re.sub(r"^([-*]|\d+\.)\s+", "", a), b)
        for a, b in zip(lines, lines[1:])
        if b.startswith("http") and not a.startswith("http")
    ]


def research_philosophy(ask, topic, subtopic, known):
    prompt = f"What do we have reason to believe about {subtopic}, as it bears on {topic}? Search first. Phrase every line as: According to URL, CLAIM."
    if known:
        prompt += f" Take these as granted and supply others: {known}"
    return [
        (c.strip(), u)
        for u, c in re.findall(
            r"According to (http\S+), (.+)",
            ask(prompt, system="Distinguish testimony from your own opinion, and give only the former."),
        )
    ]


def research_mba(ask, topic, subtopic, known):
    system = "You are an associate at a strategy firm.\n\nYou may think out loud while searching, but finish with a line KEY TAKEAWAYS, followed by numbered lines in the form: takeaway | URL | date. Leave that part empty if the search draws a blank."
    prompt = f"Client question: {topic}. You own the {subtopic} workstream."
    if known:
        prompt += f" Build on last week's fact base with incremental findings: {known}"
    tail = ask(prompt, system=system).split("KEY TAKEAWAYS")[-1]
    return re.findall(r"^\d+\.\s*(.+?)\s*\|\s*(http\S+)\s*\|\s*(.*\S)", tail, re.M)


def research_sql_learner(ask, topic, subtopic, known):
    prompt = f"Research {subtopic} for a database on {topic}. One statement per fact: INSERT INTO facts VALUES ('claim', 'url', 'date');"
    if known:
        prompt += f" The table contains {known}, insert different rows."
    hits = re.findall(r"VALUES\s*\('(.+?)',\s*'(http.*?)',\s*'(.*?)'\);", ask(prompt, system="Reply in SQL."))
    return [(c.replace("''", "'"), u, d) for c, u, d in hits]


def research_agronomy(ask, topic, subtopic, known):
    prompt = f"Assist me to get information on {subtopic} under {topic}. End each point with Source: and the link, on the same line. If you get none, just tell me so."
    if known:
        prompt += f" Add on top of these ones: {known}"
    hits = re.findall(
        r"^(.+?)\s*Source:\s*(http\S+)",
        ask(prompt, system="You are an extension officer who checks facts online.").replace("**", ""),
        re.M,
    )
    return [(re.sub(r"^([-•]|\d+\.)\s+", "", c), u.rstrip(".")) for c, u in hits]


def research_game_dev(ask, topic, subtopic, known):
    prompt = f"Main quest: {topic}. Side quest: search the web for {subtopic}. Return one JSON object mapping each source URL to a list of facts from it. {{}} if no loot."
    if known:
        prompt += f" Inventory (find new items): {known}"
    m = re.search(r"\{.*\}", ask(prompt), re.S)
    return [(c, u) for u, facts in json.loads(m[0]).items() for c in facts] if m else []


def research_hr_changer(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {"point": {"type": "string"}, "website": {"type": "string", "description": "Full URL"}},
        "required": ["point", "website"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"found_anything": {"type": "boolean"}, "points": {"type": "array", "items": item}},
        "required": ["found_anything", "points"],
        "additionalProperties": False,
    }
    prompt = f"Welcome to the {topic} team! Your first assignment is researching {subtopic}." + (
        f" Handover from your predecessor, please expand on it: {known}" if known else ""
    )
    data = ask(prompt, system="Role: Research Assistant. Duties: search and give references.", schema=schema)
    return [(p["point"], p["website"]) for p in data["points"]] if data["found_anything"] else []


def research_obsidian_user(ask, topic, subtopic, known):
    prompt = f"Research notes for {subtopic}, parent note {topic}. Dataview format, one bullet per fact:\n- the fact [source:: url] [date:: date]"
    if known:
        prompt += f"\nMy vault has these, add others: {known}"
    return re.findall(
        r"- (.+?) \[source:: *(http[^\]]+)\] *\[date:: *([^\]]*)\]",
        ask(prompt, system="Write atomic notes from web sources."),
    )


def research_literature(ask, topic, subtopic, known):
    prompt = f"Read around {subtopic} online, with {topic} in mind. Give me the one telling sentence from each source as a blockquote, and beneath it a dash and the URL:\n> sentence\n— URL"
    if known:
        prompt += f"\nMy commonplace book has these; bring me others. {known}"
    return [(c.strip(' "“”'), u) for c, u in re.findall(r"> *(.+)\n[>\s]*[—–-]+ *(http\S+)", ask(prompt))]


def research_chem_eng(ask, topic, subtopic, known):
    prompt = f"Input: {subtopic} (system: {topic}). Process: web search. Output: for each result three lines CLAIM_n=, URL_n=, DATE_n= with n = 1, 2, 3..."
    if known:
        prompt += f" Recycle stream, do not output again but find more: {known}"
    f = {
        k: v.strip()
        for k, v in re.findall(
            r"([A-Z]+_\d+) *=(.*)", ask(prompt, system="Follow the output specification exactly.")
        )
    }
    ids = [k[6:] for k in f if k.startswith("CLAIM_")]
    return [(f["CLAIM_" + n], f["URL_" + n], f.get("DATE_" + n, "")) for n in ids if "URL_" + n in f]


def research_social_worker(ask, topic, subtopic, known):
    prompt = f"I'm trying to get my head around {topic}, especially {subtopic}. Can you search and tell me what's known? Keep each point to one line with its link on that same line."
    if known:
        prompt += f" I've read these, is there anything else? {known}"
    out = []
    for line in ask(prompt, system="Use plain language.").splitlines():
        m = re.search(r"https?://[^\s)\]>]+", line)
        if m:
            claim = re.sub(r"\[[^\]]*\]\($|\(?(Source|Link): *$", "", line[: m.start()])
            claim = re.sub(r"^\d+\.\s+", "", claim).replace("**", "").strip(" -•:(<—")
            if claim:
                out.append((claim, m[0].rstrip(".,")))
    return out


def research_rust_hobbyist(ask, topic, subtopic, known):
    prompt = f"Find sourced claims: {subtopic}, under {topic}. Emit TOML [[finding]] tables having string keys claim, url, date."
    if known:
        prompt += f" Extend, without cloning: {known}"
    tables = [
        dict(re.findall(r'(\w+) *= *"(.*)"', t))
        for t in ask(prompt, system="Machine-readable output only.").split("[[finding]]")[1:]
    ]
    return [
        (t["claim"].replace('\\"', '"'), t["url"], t.get("date", ""))
        for t in tables
        if "claim" in t and "url" in t
    ]


def research_translator(ask, topic, subtopic, known):
    prompt = f"I must document myself on {topic}, more precisely {subtopic}. After searching, present each fact so: « fact in English » (URL, date)"
    if known:
        prompt += f"\nI dispose already of these, thank you to complete them: {known}"
    return re.findall(
        r"«\s*(.+?)\s*»\s*\((http\S+), *([^)]*)\)", ask(prompt, system="You are a rigorous documentalist.")
    )


def research_statistics(ask, topic, subtopic, known):
    col = {"type": "array", "items": {"type": "string"}}
    schema = {
        "type": "object",
        "properties": {"claims": col, "urls": col, "dates": col},
        "required": ["claims", "urls", "dates"],
        "additionalProperties": False,
    }
    prompt = f"Sample the web for evidence on {subtopic} ({topic}). Fill three vectors of equal length, aligned by index."
    if known:
        prompt += f" Increase n beyond these observations: {known}"
    d = ask(prompt, schema=schema)
    return list(zip(d["claims"], d["urls"], d["dates"]))


def research_cabin_crew(ask, topic, subtopic, known):
    prompt = f"Hi! Please check online for {subtopic}, it's for my assignment on {topic}. Show each one like\n✅ the fact 🔗 the link 📅 the date\nor just ❌ if there's nothing."
    if known:
        prompt += f"\nThese are on board already, more would be great: {known}"
    return re.findall(
        r"✅\s*(.+?)\s*🔗\s*(http\S+)\s*📅 *(.*\S)", ask(prompt, system="You are a friendly study buddy.")
    )


def research_polisci(ask, topic, subtopic, known):
    prompt = f"Prepare evidence on {subtopic} for a policy memo about {topic}. Where sources disagree, include both. Use nested bullets:\n- claim\n  - URL\n  - date"
    if known:
        prompt += f"\nThe current draft rests on too little, so strengthen it with new sources: {known}"
    return re.findall(
        r"^[-*] (.+)\n +[-*] (?:URL: )?(http\S+) *\n +[-*] (?:[Dd]ate: )?(.+)",
        ask(prompt, system="You are a non-partisan parliamentary researcher."),
        re.M,
    )


def write_essayist(ask, topic, findings):
    notes = "\n".join(f"{s}: {c} ({u}, {d})" for s, rows in findings.items() for c, u, d in rows)
    return ask(
        f"Turn my notes into an essay on {topic}, with an introduction, a paragraph per theme and a conclusion. Keep the URL after each claim.\n\n{notes}",
        system="You are a writing centre tutor. Add no facts of your own.",
    ).strip()


def write_lab_report(ask, topic, findings):
    text = ask(
        f"Write up {topic} as Abstract, Results, Discussion, Limitations, References. Flag values that disagree. Put it all between <report> tags.\nData: {json.dumps(findings)}",
        system="You write concise lab reports.",
    )
    m = re.search(r"<report>(.*?)</report>", text, re.S)
    return (m[1] if m else text).strip()


def write_one_at_a_time(ask, topic, findings):
    parts = []
    for name, rows in findings.items():
        body = (
            ask(
                f"one paragraph on {name} for my {topic} report, no heading, cite the links, use only this: {rows}"
            )
            if rows
            else "No sources found."
        )
        parts.append(f"## {name}\n{body.strip()}")
    return "\n\n".join(parts)


def write_project_manager(ask, topic, findings):
    item = {
        "type": "object",
        "properties": {"heading": {"type": "string"}, "body": {"type": "string"}},
        "required": ["heading", "body"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"sections": {"type": "array", "items": item}},
        "required": ["sections"],
        "additionalProperties": False,
    }
    data = ask(
        f"Draft the stakeholder report on {topic}. Summary first, then each subtopic with source URLs, then open gaps.\n{findings}",
        system="You write for busy sponsors.",
        schema=schema,
    )
    return "\n\n".join(s["heading"] + "\n" + s["body"] for s in data["sections"])


def write_paramedic(ask, topic, findings):
    return ask(
        f"Give me an SBAR handover on {topic} from these findings alone. Link every fact and say where we have nothing.\n{findings}",
        system="Be clear enough for someone at the end of a night shift.",
    ).strip()


def write_radio_student(ask, topic, findings):
    notes = yaml.safe_dump({s: [list(r) for r in rows] for s, rows in findings.items()})
    text = ask(
        f"Write an explainer article on {topic} for the campus station's site. Start with HEADLINE: and then STORY:. Attribute everything by URL.\n{notes}",
        system="Stick to the reporter's notes.",
    )
    return re.sub(r"(?m)^[*# ]*(HEADLINE|STORY):\** *", "", text).strip()


def write_paralegal(ask, topic, findings):
    exhibits = "\n\n".join(
        s.upper() + "\n" + ("\n".join(f"- {c} [{u}; {d}]" for c, u, d in rows) or "(no evidence)")
        for s, rows in findings.items()
    )
    text = ask(
        f"RE: {topic}\n\nDraft a memorandum from the material below, citing each source and noting conflicts. Separate the sections with a line of =====.\n\n{exhibits}",
        system="Do not go outside the record.",
    )
    return "\n\n".join(p.strip() for p in re.split(r"={5,}", text) if p.strip())
