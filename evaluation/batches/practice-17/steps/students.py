import ast
import configparser
import csv
import html
import io
import json
import re
import xml.etree.ElementTree as ET

import yaml


def research_nurse(ask, topic, subtopic, known):
    p = f"Look up the evidence on {subtopic} (part of {topic}). Chart each result on three lines:\nFinding:\nSource: (URL)\nDate:\nIf there is none, write NIL."
    if known:
        p += f"\nAlready charted, so I need others: {known}"
    r = ask(p, system="You are a careful evidence-based practice librarian.").replace("**", "")
    return [
        tuple(x.strip() for x in m) for m in re.findall(r"Finding:(.+)\s+Source:\s*(http\S+)\s+Date:(.*)", r)
    ]


def research_freshman(ask, topic, subtopic, known):
    p = "search for facts about " + subtopic + " in " + topic + ". one per line like fact | url"
    if len(known) > 0:
        p = p + " i already have these so find more: " + str(known)
    out = []
    for line in ask(p).split("\n"):
        parts = line.split("|")
        if len(parts) == 2 and parts[1].strip().startswith("http"):
            out.append((parts[0].strip("-* "), parts[1].strip()))
    return out


def research_accountant(ask, topic, subtopic, known):
    p = f"Prepare a schedule of facts on '{subtopic}' for a review of {topic}. CSV with the header claim,url,date. Quote every field. Header only for a nil return."
    if known:
        p += "\nBrought forward (add new entries only):\n" + "\n".join(k[0] for k in known)
    rows = csv.reader(
        io.StringIO(ask(p, system="Every entry must be vouched to a web source.")), skipinitialspace=True
    )
    return [tuple(c.strip() for c in r) for r in rows if len(r) == 3 and r[1].startswith("http")]


def research_german_engineer(ask, topic, subtopic, known):
    p = f"Please make a research to the theme {subtopic}, overall theme is {topic}. Per result one line: Statement;URL;Date. Inside the statement no semicolon is allowed."
    if known:
        p += f" Following is already known, we need further results: {known}"
    zeilen = [
        z.split(";") for z in ask(p, system="You work exact and only with proven sources.").splitlines()
    ]
    return [tuple(t.strip() for t in z) for z in zeilen if len(z) == 3 and "http" in z[1]]


def research_cs_junior(ask, topic, subtopic, known):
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
    p = f"Goal: {topic}\nYour subtopic: {subtopic}\nSearch and return sourced findings."
    if known:
        p += f"\nExtend this list without duplicating it: {json.dumps(known)}"
    return [
        (f["claim"], f["url"], f["date"])
        for f in ask(p, "You are a web search subagent.", schema)["findings"]
    ]


def research_blogger(ask, topic, subtopic, known):
    p = f"I'm doing a post on {topic} and need good material for the bit about {subtopic}. Give me bullets where the whole fact is the link text, like - [the fact](link)."
    if known:
        p += " I've used these already, so fresh ones please: " + "; ".join(k[0] for k in known)
    return re.findall(r"^\s*[-*] \[(.+)\]\((https?://\S+)\)", ask(p), re.M)


def research_paralegal(ask, topic, subtopic, known):
    p = f"""Re: {topic}
Issue: {subtopic}

Please locate authority on the above issue. Set out each proposition in its own numbered paragraph, thus:

1. Proposition. See URL (date).

Use n.d. where undated. Should none exist, state "No authority located." """
    if known:
        p += "\nThe following are of record; kindly supplement them:\n" + "\n".join(
            f"{c} See {u}" for c, u, d in known
        )
    return re.findall(
        r"^\d+\.\s+(.+?)\s+See (http\S+) \((.+?)\)",
        ask(p, system="You are a research clerk. Never cite what you have not read."),
        re.M,
    )


def research_sysadmin(ask, topic, subtopic, known):
    p = yaml.safe_dump({"project": topic, "search_for": subtopic})
    if known:
        p += yaml.safe_dump({"already_have_find_more": [list(k) for k in known]})
    r = ask(
        p,
        system="Run web searches for the job. Output a fenced yaml list with keys claim, url, date, values double-quoted. [] on no hits.",
    )
    m = re.search(r"```(?:ya?ml)?\n(.*?)```", r, re.S)
    return (
        [(x["claim"], x["url"], str(x.get("date") or "")) for x in (yaml.safe_load(m[1]) or [])] if m else []
    )


def research_marketing(ask, topic, subtopic, known):
    p = f"We're building a deck on {topic}. Pull the strongest proof points for the {subtopic} slide into a table with columns Insight, Link, Published. Raw URLs please!"
    if known:
        p += f"\nOn the slide already (need more): {[k[0] for k in known]}"
    out = []
    for line in ask(p, system="You're a sharp insights analyst.").splitlines():
        c = [x.strip(" *") for x in line.strip().strip("|").split("|")]
        if len(c) == 3 and c[1].startswith("http"):
            out.append(tuple(c))
    return out


def research_librarian(ask, topic, subtopic, known):
    p = f"A patron studying {topic} wants sources on {subtopic}. Export them as RIS records: TY, then AB (one sentence stating the finding), UR, DA, ER."
    if known:
        p += " Please go beyond those the patron holds: " + ", ".join(k[1] for k in known)
    out = []
    for rec in re.split(r"(?m)^ER\s+-", ask(p, system="You staff a reference desk.")):
        f = {k: v.strip() for k, v in re.findall(r"(?m)^([A-Z]{2}) +- (.*)", rec)}
        if "AB" in f and "UR" in f:
            out.append((f["AB"], f["UR"], f.get("DA", "")))
    return out


def research_physics_phd(ask, topic, subtopic, known):
    p = f"Literature search: {subtopic} (context: {topic}). BibTeX @misc entries, one field per line, braces. Fields: note (the result, one sentence, no LaTeX escapes), url, year."
    if known:
        p += f" Want results in addition to {known}."
    out = []
    for e in ask(p).split("@misc")[1:]:
        f = dict(re.findall(r"(\w+)\s*=\s*\{(.*)\}", e))
        if "note" in f and "url" in f:
            out.append((f["note"], f["url"], f.get("year", "")))
    return out


def research_brazil_business(ask, topic, subtopic, known):
    p = f"Hello! I am making my final work about {topic}. Can you search informations about {subtopic}? Put each one in a line this way: information -> link"
    if known:
        p += f"\nThese I already have, bring me others: {known}"
    resposta = ask(p, system="You help university students with researches.")
    return [(a.strip("-*• "), b) for a, b in re.findall(r"(.+?)\s*(?:->|→)\s*(http\S+)", resposta)]


def research_bootcamp(ask, topic, subtopic, known):
    p = f'Research {subtopic} for my app about {topic}. Respond with just a JSON array: [{{"text": "a fact", "href": "its url"}}]. Empty array if no results.'
    if known:
        p += " Load more, excluding: " + json.dumps(known)
    m = re.search(r"\[\s*\{.*\}\s*\]", ask(p, system="You are a REST API."), re.S)
    return [(x["text"], x["href"]) for x in json.loads(m[0])] if m else []


def research_journalist(ask, topic, subtopic, known):
    p = f"Story: {topic}. Your angle: {subtopic}. File what you can stand up, wire style, a line each:\nDATE -- what we know -- URL\nUNDATED if there's no date. Nothing solid, say so."
    if known:
        p += "\nWe've run these. Move the story on:\n" + "\n".join(k[0] for k in known)
    r = ask(p, system="You're a newsroom researcher with a hard-nosed editor.")
    return [
        (c, u, d.strip("-* ")) for d, c, u in re.findall(r"(?m)^(.+?) (?:--|—) (.+) (?:--|—) (http\S+)", r)
    ]


def research_teacher(ask, topic, subtopic, known):
    p = f"My class is learning about {topic}. Look online and make flashcards on {subtopic}. Each card has\nFront: a question\nBack: the fact, as a full sentence that makes sense alone\nLink: the web address"
    if known:
        p += f"\nMake new cards, because we have learned these: {[k[0] for k in known]}"
    r = ask(p, system="You are a teaching assistant who checks every fact.").replace("*", "")
    return [(a.strip(), b) for a, b in re.findall(r"Back:(.+)\s+Link:\s*(http\S+)", r)]


def research_java_student(ask, topic, subtopic, known):
    p = f"Kindly search regarding {subtopic} under {topic} and revert in well-formed XML: <results><result><claim/><url/><date/></result></results>. Escape ampersands."
    if known:
        p += f" Below are done already, kindly provide additional ones.\n{known}"
    m = re.search(r"<results>.*</results>", ask(p, system="You are ResearchService."), re.S)
    if m is None:
        return []
    return [tuple(e.findtext(t, "").strip() for t in ("claim", "url", "date")) for e in ET.fromstring(m[0])]


def research_biologist(ask, topic, subtopic, known):
    p = f"Collect published observations on {subtopic}; the study is {topic}. Write them like FASTA: a header line '>URL date', and the observation on the next line."
    if known:
        p += f" Sampled previously, look for new ones: {known}"
    return [
        (c.strip(), u, d.strip()) for u, d, c in re.findall(r"(?m)^>\s*(http\S+)(.*)\n([^>\n].*)", ask(p))
    ]


def research_pharmacist(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {
            "statement": {"type": "string"},
            "reference_url": {"type": "string"},
            "strength": {"type": "string", "enum": ["strong", "moderate", "weak"]},
        },
        "required": ["statement", "reference_url", "strength"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"evidence": {"type": "array", "items": item}},
        "required": ["evidence"],
        "additionalProperties": False,
    }
    p = f"Enquiry on {subtopic}, with {topic} as background. Search and grade each piece of evidence."
    if known:
        p += f" This is a follow-up; supply more than we sent last time: {known}"
    return [
        (e["statement"], e["reference_url"]) for e in ask(p, "You run an information service.", s)["evidence"]
    ]


def research_historian(ask, topic, subtopic, known):
    p = f"I am writing a chapter on {topic} and have reached {subtopic}. Consult the web and set down what is attested, one sentence to a line, each ending with a footnote mark such as [^1]. Give the notes beneath as [^1]: URL."
    if known:
        p += (
            " My draft contains the following, which I should like to enlarge upon with new sources: "
            + " ".join(k[0] for k in known)
        )
    r = ask(p, system="You are a scrupulous archival assistant.")
    notes = dict(re.findall(r"\[\^(\d+)\]:\s*(http\S+)", r))
    return [(c.strip("-* "), notes[n]) for c, n in re.findall(r"(?m)^(.+?)\[\^(\d+)\]", r) if n in notes]


def research_veteran(ask, topic, subtopic, known):
    p = f"MISSION: {topic}\nSECTOR: {subtopic}\nEXECUTION: Search open sources.\nREPORT FORMAT, one line each: INTEL: fact // SRC: url // DATE: date\nNothing found: NSTR"
    if known:
        p += f"\nPREVIOUSLY REPORTED (need new intel): {known}"
    return [
        tuple(x.strip() for x in m)
        for m in re.findall(
            r"INTEL:(.+?)// SRC:\s*(\S+)\s*// DATE:(.*)", ask(p, system="You are an OSINT analyst. Be brief.")
        )
    ]


def research_china_masters(ask, topic, subtopic, known):
    p = f"My research direction is {topic}. Please help me search {subtopic}. Each result use this format: 【content】【url】【date】. Thank you."
    if known:
        p += f" I have found below, please supplement more: {known}"
    return re.findall(
        r"【(.+?)】\s*【(http.+?)】\s*【(.*?)】", ask(p, system="You are a rigorous academic assistant.")
    )


def research_economist(ask, topic, subtopic, known):
    p = f"Empirical evidence on {subtopic}, for a paper on {topic}. Prefer numbers. Tab-separated, no header: year, url, result. NA for a missing year."
    if known:
        p += f" Only observations that add to this sample: {known}"
    rows = [l.split("\t") for l in ask(p, system="You are my RA.").splitlines()]
    return [(r[2].strip(), r[1].strip(), r[0].strip()) for r in rows if len(r) == 3 and "http" in r[1]]


def research_chef(ask, topic, subtopic, known):
    p = f"Big subject is {topic}, your station is {subtopic}. Go online and get me real facts. One fact per bullet, link in round brackets at the end. No garnish."
    if known:
        p += " Got these already, need more: " + " / ".join(k[0] for k in known)
    return re.findall(r"(?m)^[-*•]\s+(.+?)\s*\((https?://\S+)\)\.?\s*$", ask(p))


def research_data_science(ask, topic, subtopic, known):
    p = f'Build a small dataset from the web about {subtopic} (domain: {topic}). JSONL, one record per line with keys "fact", "source", "published" (null if unknown).'
    if known:
        p += f" Append new rows to: {known}"
    out = []
    for line in ask(p, system="You are a data collector. Do not impute.").splitlines():
        try:
            d = json.loads(line)
            out.append((d["fact"], d["source"], str(d.get("published") or "")))
        except (ValueError, KeyError, TypeError):
            pass
    return out


def research_psych(ask, topic, subtopic, known):
    p = f"For my lit review on {topic}, find sources about {subtopic}. Keep it APA-ish, one line each: Key finding. (Year). Retrieved from URL"
    if known:
        p += f"\nMy supervisor wants more than these: {known}"
    r = ask(p, system="You are a thesis tutor.")
    return [
        (c.lstrip("-* "), u, y)
        for c, y, u in re.findall(
            r"(?m)^(?:\d+\. )?(.+?)\s*\((\d{4}|n\.d\.)\)\.? Retrieved from (http\S+)", r
        )
    ]


def research_french_law(ask, topic, subtopic, known):
    p = f"In the frame of a memoir on {topic}, search what is established concerning {subtopic}. Put each affirmation between « » and directly after it the address of the site."
    if known:
        p += f" I dispose already of these, complete with others: {known}"
    return [
        (c, u.rstrip(".,)"))
        for c, u in re.findall(
            r"«\s*([^»]+?)\s*»[^«]*?(https?://\S+)", ask(p, system="You are a documentalist.")
        )
    ]


def research_designer(ask, topic, subtopic, known):
    p = f'I need real, searched content for a page about {topic}, section "{subtopic}". Mark up each fact as <li><a href="URL">fact</a></li>.'
    if known:
        p += f" The page shows these now, add different ones: {[k[0] for k in known]}"
    return [
        (html.unescape(c.strip()), html.unescape(u))
        for u, c in re.findall(r'<a href="(http[^"]+)"[^>]*>(.*?)</a>', ask(p), re.S)
    ]


def research_actuary(ask, topic, subtopic, known):
    col = {"type": "array", "items": {"type": "string"}}
    s = {
        "type": "object",
        "properties": {"claims": col, "urls": col},
        "required": ["claims", "urls"],
        "additionalProperties": False,
    }
    p = f"Search {subtopic} as a factor in {topic}. Fill two lists of equal length, where urls[i] supports claims[i]."
    if known:
        p += f" Go beyond the existing data: {known}"
    d = ask(p, schema=s)
    return list(zip(d["claims"], d["urls"]))


def research_fewshot_linguist(ask, topic, subtopic, known):
    q = f"{topic} > {subtopic}"
    if known:
        q += f"\nMore, apart from: {known}"
    turns = [
        {"role": "user", "content": "world languages > Basque"},
        {
            "role": "assistant",
            "content": "Basque is a language isolate. <https://en.wikipedia.org/wiki/Basque_language>",
        },
        {"role": "user", "content": q},
    ]
    r = ask(
        turns,
        system="Search the web on the item after the arrow. Give several facts, a line each, patterned on your earlier answer.",
    )
    return [(c.strip("- "), u) for c, u in re.findall(r"(.+)<(http[^>]+)>", r)]


def research_helpdesk(ask, topic, subtopic, known):
    p = f"Ticket: need web info on {subtopic}. Category: {topic}. Answer as an INI file with sections [item1], [item2] etc, each with claim=, url= and date=."
    if known:
        p += f" Reopened, user wants more than: {known}"
    r = ask(p, system="You are tier 2 support.")
    cfg = configparser.ConfigParser(interpolation=None, strict=False)
    cfg.read_string("\n".join(l for l in r.splitlines() if re.match(r"\[item\d+\]|(claim|url|date)\s*=", l)))
    return [(cfg[s]["claim"], cfg[s]["url"], cfg[s].get("date", "")) for s in cfg.sections()]


def research_math(ask, topic, subtopic, known):
    p = f"Let T = {topic!r} and S = {subtopic!r}. Find on the web facts about S relevant to T. Return a Python list of (claim, url, date) string triples, possibly empty."
    if known:
        p += f" It should be disjoint from K = {known}."
    m = re.search(r"\[\s*\(.*\)\s*,?\s*\]", ask(p), re.S)
    return [tuple(map(str, t)) for t in ast.literal_eval(m[0])] if m else []


def research_social_worker(ask, topic, subtopic, known):
    p = f"I'm trying to understand {topic}, and especially {subtopic}. Could you see what reliable organisations say? Please put each point on one line and its web address by itself on the line underneath."
    if known:
        p += f" I've read these, and would be grateful for anything else: {known}"
    lines = [l.strip("-*• ") for l in ask(p, system="Use plain, kind language.").splitlines() if l.strip()]
    return [
        (re.sub(r"^\d+\.\s+", "", a), b)
        for a, b in zip(lines, lines[1:])
        if b.startswith("http") and not a.startswith("http")
    ]


def research_debater(ask, topic, subtopic, known):
    p = f"Cut cards on {subtopic} for a round on {topic}, from both sides. Each card is TAG: one-sentence claim, then on the next line CITE: url, year"
    if known:
        p += f"\nIn the file already, cut new ones: {known}"
    r = ask(p, system="You coach college debate. Fabricated evidence loses.").replace("**", "")
    return [(c.strip(), u, y.strip()) for c, u, y in re.findall(r"TAG:(.+)\s+CITE:\s*(http\S+), (.+)", r)]


def research_japan_sales(ask, topic, subtopic, known):
    p = f"Excuse me, please investigate {subtopic} for our report of {topic}. Format is below.\n■ fact\n※ URL\nIf not found, please write only 'Not applicable'."
    if known:
        p += f"\nThese are confirmed already. Additional ones please.\n{known}"
    return [
        (c.strip(), u)
        for c, u in re.findall(r"■([^■※]+)※\s*(http\S+)", ask(p, system="You are a polite investigator."))
    ]


def research_dba(ask, topic, subtopic, known):
    p = f"Populate findings(claim, url, date) from a web search on {subtopic}, parent subject {topic}. One INSERT INTO findings VALUES ('..', '..', '..'); per row. Empty string instead of NULL."
    if known:
        p += f" Existing rows, insert only new: {known}"
    rows = re.findall(
        r"\(\s*'((?:[^']|'')*)',\s*'(http[^']*)',\s*'([^']*)'\s*\)", ask(p, system="Output SQL only.")
    )
    return [(c.replace("''", "'"), u, d) for c, u, d in rows]


def research_mba(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {k: {"type": "string"} for k in ("takeaway", "so_what", "link", "as_of")},
        "required": ["takeaway", "so_what", "link", "as_of"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"insights": {"type": "array", "items": item}},
        "required": ["insights"],
        "additionalProperties": False,
    }
    p = f"Engagement: {topic}. Workstream: {subtopic}. Do the desk research and build the fact base."
    if known:
        p += f" Incremental insights only, on top of {known}"
    return [
        (i["takeaway"], i["link"], i["as_of"]) for i in ask(p, "You are a strategy associate.", s)["insights"]
    ]


def research_musician(ask, topic, subtopic, known):
    p = f"hey, dig around online about {subtopic} (it's for a thing on {topic}). write each like: fact ~ link ~ when it came out"
    if known:
        p += f"\nheard these already, what else is there? {known}"
    bits = [l.split(" ~ ") for l in ask(p).splitlines()]
    return [tuple(x.strip("-* ") for x in b) for b in bits if len(b) == 3 and "http" in b[1]]


def research_police(ask, topic, subtopic, known):
    p = f"Case: {topic}. Line of enquiry: {subtopic}. Search and log what you find as Exhibit A, Exhibit B and so on. Under each heading put 'Shows:' with the fact and 'Obtained from:' with the URL."
    if known:
        p += f" Further exhibits are required beyond {known}"
    r = ask(p, system="Record facts, not opinion.").replace("*", "")
    return [(c.strip(), u) for c, u in re.findall(r"Shows:(.+)[\s-]+Obtained from:\s*(http\S+)", r)]


def research_kenya_agri(ask, topic, subtopic, known):
    p = f"Greetings. Assist me to search on {subtopic} for my project on {topic}. Group by website: first a line SOURCE: url, then the facts from that page as dashes below it."
    if known:
        p += f" I have so far gathered {known}. Add others."
    out, url = [], None
    for line in ask(p, system="You are an extension officer who explains research.").splitlines():
        m = re.search(r"SOURCE:\W*(http[^\s*]+)", line)
        if m:
            url = m[1]
        elif url and line.strip().startswith("- "):
            out.append((line.strip()[2:], url))
    return out


def research_philosophy(ask, topic, subtopic, known):
    p = f"What do we have reason to believe about {subtopic}, insofar as it bears on {topic}? Search first. Think aloud if you wish, but end with the word CONCLUSIONS and then lines of the form P1: proposition [url]."
    if known:
        p += f" Take these as granted and seek further ones: {known}"
    return re.findall(
        r"P\d+:\s*(.+?)\s*\[(http[^\]]+)\]",
        ask(p, system="Assert nothing without warrant.").split("CONCLUSIONS")[-1].replace("**", ""),
    )


def research_game_dev(ask, topic, subtopic, known):
    p = f"Main quest: {topic}. Side quest: search the web for facts on {subtopic}. Drop each as [url=ADDRESS]the fact[/url], forum BBCode."
    if known:
        p += f" In my inventory, so find new loot: {known}"
    return [(c.strip(), u) for u, c in re.findall(r"\[url=(http[^\]]+)\](.+?)\[/url\]", ask(p), re.S)]


def research_russia_applied(ask, topic, subtopic, known):
    p = f"Task: find in internet facts on {subtopic}. General theme: {topic}. First line of answer is number N. Then N lines: url, space, text of fact."
    if known:
        p += f" Need new facts, these are given: {known}"
    return [
        (c.strip(), u)
        for u, c in re.findall(
            r"(?m)^(https?://\S+) +(.+)",
            ask(p, system="Follow output format strictly, it is read by checker."),
        )
    ]


def research_architect(ask, topic, subtopic, known):
    p = f"Precedent study for {topic}, focusing on {subtopic}. Search, then lay out every finding as a ### heading containing the full factual sentence, with the URL as a caption below."
    if known:
        p += f" Pinned up already, bring more: {known}"
    out = []
    for block in ask(p, system="You are a studio research assistant.").split("### ")[1:]:
        head, _, body = block.partition("\n")
        m = re.search(r"https?://[^\s)*>\]]+", body)
        if m:
            out.append((head.strip(), m[0]))
    return out


def research_epidemiology(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {k: {"type": "string"} for k in ("result", "url", "year")},
        "required": ["result", "url", "year"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"search_terms": {"type": "string"}, "included": {"type": "array", "items": item}},
        "required": ["search_terms", "included"],
        "additionalProperties": False,
    }
    p = f"Conduct a rapid review of {subtopic} within {topic}. Exclude anything without a URL."
    if known:
        p += f" Update the earlier review with new studies. It included {known}"
    return [
        (x["result"], x["url"], x["year"]) for x in ask(p, "You are a systematic reviewer.", s)["included"]
    ]


def research_hr(ask, topic, subtopic, known):
    p = f"Hi,\n\nI'm putting together a briefing on {topic}. Would you mind looking into {subtopic}? For each point, please use the wording: According to <URL>, <fact>. One per line.\n"
    if known:
        p += f"\nFurther to your last message, I need a few beyond these: {known}\n"
    return [
        (c.strip(), u.strip("<>"))
        for u, c in re.findall(r"According to (<?http\S+), (.+)", ask(p + "\nMany thanks"))
    ]


def research_electrician(ask, topic, subtopic, known):
    p = f'Job: {topic}. Look up {subtopic}. Label each result on one line as fact="..." url="..." date="...". No double quotes inside the values.'
    if known:
        p += f" Done so far, keep going: {known}"
    return re.findall(
        r'fact="(.+?)"\s+url="(.+?)"\s+date="(.*?)"',
        ask(p, system="Short answers. Check before you sign off."),
    )


def research_turkish_ir(ask, topic, subtopic, known):
    system = """You are a policy researcher in a think tank. Always search before answering, and prefer official sources.

If two sources are in conflict, give both of them. Write every finding as three plain lines without labels: the finding, the URL, the date (or unknown). Put --- before and after each finding."""
    p = f"Dossier is {topic}. Today's file is {subtopic}."
    if known:
        p += f" Deepen it with new findings, we have {known}"
    blocks = [
        [l.strip() for l in b.splitlines() if l.strip()] for b in re.split(r"(?m)^---+\s*$", ask(p, system))
    ]
    return [tuple(b) for b in blocks if len(b) == 3 and b[1].startswith("http")]


def research_translator(ask, topic, subtopic, known):
    p = f'<subject>{topic}</subject>\n<segment>{subtopic}</segment>\nResearch the segment. Render each finding in English as <fact src="URL" date="DATE">text</fact>.'
    if known:
        p += f"\n<memory>{known}</memory> Find what the memory lacks."
    return [
        (c.strip(), u, d)
        for u, d, c in re.findall(
            r'<fact src="(.+?)" date="(.*?)">(.+?)</fact>',
            ask(p, system="Stay faithful to the source text."),
            re.S,
        )
    ]


def research_two_pass(ask, topic, subtopic, known):
    p = f"Tell me what the internet says about {subtopic} in relation to {topic}, with full URLs."
    if known:
        p += f" Something other than {known} please."
    notes = ask(p)
    r = ask(
        "Tidy these notes into lines of claim :: url. Drop anything unsourced, and don't search again.\n\n"
        + notes
    )
    return [(c.strip("-* "), u) for c, u in re.findall(r"(.+?)::\s*(http\S+)", r)]


def research_flight_attendant(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {"fact": {"type": "string"}, "website": {"type": "string", "description": "full URL"}},
        "required": ["fact", "website"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"found_anything": {"type": "boolean"}, "facts": {"type": "array", "items": item}},
        "required": ["found_anything", "facts"],
        "additionalProperties": False,
    }
    p = f"Please check the web for {subtopic}. My assignment is about {topic}."
    if known:
        p += f" I'd love some extras besides {known}"
    d = ask(p, "You are friendly and accurate.", s)
    return [(f["fact"], f["website"]) for f in d["facts"]] if d["found_anything"] else []


def route_nurse(ask, query):
    r = ask(
        f"Triage this: {query}\nGREEN = one fact will answer it. RED = broad, needs a full report. Colour only.",
        system="You are on the triage desk.",
    )
    return "GREEN" in r.upper()


def route_freshman(ask, query):
    return (
        ask("is this asking for just one fact? say yes or no: " + query)
        .strip("* \n")
        .lower()
        .startswith("yes")
    )


def route_accountant(ask, query):
    r = ask(
        f"Assign a cost code to '{query}'. 100 is a single fact lookup; 200 is a full research report. State the code alone.",
        system="You code incoming work.",
    )
    return "100" in r


def route_cs_junior(ask, query):
    s = {
        "type": "object",
        "properties": {"is_simple": {"type": "boolean"}},
        "required": ["is_simple"],
        "additionalProperties": False,
    }
    return ask(
        query, "Set is_simple when the query wants a single fact rather than a report on a broad topic.", s
    )["is_simple"]


def route_teacher(ask, query):
    r = ask(
        f'"{query}" is best described as:\n(a) a short-answer question with one fact\n(b) an essay topic needing a whole report\nWrite the letter only.'
    )
    return re.search(r"\b[ab]\b", r.lower())[0] == "a"


def route_paralegal(ask, query):
    r = ask(
        f"Question presented: {query}\nDoes it seek a single fact, or require a full memorandum? Give brief reasons, then 'HELD: FACT' or 'HELD: MEMO'.",
        system="You handle intake.",
    )
    return bool(re.search(r"HELD\W+FACT", r))


def route_german_engineer(ask, query):
    r = ask(
        f"Please classify the request. 1 means it asks one single fact, 0 means an extensive report is necessary. Only the digit.\nRequest: {query}",
        system="You are a classificator.",
    )
    return r.strip() == "1"


def route_fewshot_linguist(ask, query):
    turns = []
    for q, a in [
        ("How many cases does Finnish have?", "narrow"),
        ("language death", "broad"),
        ("Who devised Hangul?", "narrow"),
    ]:
        turns += [{"role": "user", "content": q}, {"role": "assistant", "content": a}]
    return (
        ask(
            turns + [{"role": "user", "content": query}],
            system="Tag each utterance narrow (one fact) or broad (needs a report).",
        )
        .strip()
        .lower()
        == "narrow"
    )


def route_statistics(ask, query):
    r = ask(
        f"Estimate the probability that a single fact, as opposed to a full report, satisfies this query: {query}\nJust a decimal from 0 to 1."
    )
    return float(re.search(r"\d*\.?\d+", r)[0]) >= 0.5


def route_chef(ask, query):
    return (
        "snack"
        in ask(
            f"Order in: {query}\nIs that a SNACK (one quick fact) or a BANQUET (big topic, full report)? One word back."
        ).lower()
    )


def route_sysadmin(ask, query):
    r = ask(
        f"input: {query}",
        system="Emit one YAML line. 'single_fact: true' if the input wants one fact, 'single_fact: false' if it needs a report.",
    )
    return yaml.safe_load(re.sub(r"```\w*", "", r))["single_fact"] is True


def route_bootcamp(ask, query):
    r = ask(
        f'Pick the endpoint for "{query}": /fact serves one fact, /report serves broad topics. Send back {{"endpoint": "..."}}',
        system="You are a router middleware.",
    )
    return json.loads(r[r.index("{") : r.rindex("}") + 1])["endpoint"] == "/fact"


def route_librarian(ask, query):
    r = ask(
        f"A patron asks: {query}\nIs this READY REFERENCE (a single fact) or a CONSULTATION (a wide subject calling for a report)? Just name the service.",
        system="You are an experienced subject librarian.",
    )
    return "ready" in r.lower()


def route_journalist(ask, query):
    return (
        ask(
            f"Pitch: {query}\nFact-check or feature? A fact-check settles one fact, a feature takes full reporting. Give me just your call.",
            system="You run the assignment desk.",
        )
        .strip("* \n")
        .lower()
        .startswith("fact")
    )


def route_java_student(ask, query):
    r = ask(
        f"I have one doubt, whether this query is for a single fact or a detailed report: {query}. Kindly return <type>FACT</type> or <type>REPORT</type>."
    )
    m = re.search(r"<type>\s*(\w+)", r)
    return m is not None and m[1] == "FACT"


def route_mba(ask, query):
    s = {
        "type": "object",
        "properties": {
            "rationale": {"type": "string"},
            "scope": {"type": "string", "enum": ["single_data_point", "full_report"]},
        },
        "required": ["rationale", "scope"],
        "additionalProperties": False,
    }
    return (
        ask(f"Right-size the deliverable for this client ask: {query}", "You are an engagement manager.", s)[
            "scope"
        ]
        == "single_data_point"
    )


def route_psych(ask, query):
    r = ask(
        f"Rate the item from 1 (clearly asks for one fact) to 5 (clearly a broad topic needing a report). Number only.\nItem: {query}",
        system="You are a trained rater.",
    )
    return int(re.search(r"[1-5]", r)[0]) <= 2


def route_veteran(ask, query):
    return (
        "NEGATIVE"
        not in ask(
            f"REQUEST: {query}\nCan one fact close this out, with no full report? Respond AFFIRM or NEGATIVE. Nothing follows.",
            system="You are the watch officer.",
        ).upper()
    )


def route_brazil_business(ask, query):
    r = ask(
        f"My colleague sent this: {query}. It is a punctual question (only one fact) or an ample theme (needs report)? Answer only P or A."
    )
    return r.strip("* \n").upper()[:1] == "P"


def route_china_masters(ask, query):
    return (
        "【simple】"
        in ask(
            f"Please judge the question type: {query}\nOnly need one fact, output 【simple】. Need complete report, output 【complex】. No need explain.",
            system="You are a question classification expert.",
        ).lower()
    )


def route_pilot(ask, query):
    r = ask(
        f"Query: {query}\nCopy this checklist and put an x in exactly one box.\n[ ] One fact\n[ ] Full report",
        system="Run checklists exactly as written.",
    )
    return bool(re.search(r"\[x\]\W*one fact", r, re.I))


def route_math(ask, query):
    return (
        "true"
        in ask(
            f"Define f(q) = True if q asks for exactly one fact, and False if q is a broad topic requiring a report. Evaluate f({query!r}). Value only."
        ).lower()
    )


def route_philosophy(ask, query):
    r = ask(
        f"Consider the inquiry '{query}'. Would one fact exhaust it, or does it call for an extended report? Deliberate, then put PARTICULAR (one fact) or GENERAL (report) alone on your last line.",
        system="You draw careful distinctions.",
    )
    return "PARTICULAR" in r.strip().splitlines()[-1].upper()


def route_marketing(ask, query):
    return "⚡" in ask(
        f"Someone just DMed us: {query}\nReact with ⚡ if they want one quick fact or 📚 if it deserves a full report. Emoji only!",
        system="You manage our inbox.",
    )


def route_bank_teller(ask, query):
    r = ask(
        f"The customer says: {query}\nWhere do I send them? Reply COUNTER or APPOINTMENT.",
        system="The counter answers questions about one fact. Appointments are for wide subjects that need a written report. Reply with one word.",
    )
    return "counter" in r.lower()


def route_pharmacist(ask, query):
    s = {
        "type": "object",
        "properties": {"needs_full_report": {"type": "boolean"}},
        "required": ["needs_full_report"],
        "additionalProperties": False,
    }
    return not ask(
        f"Screen this enquiry. Will a single fact do, or is it wide enough for a full report?\n{query}",
        schema=s,
    )["needs_full_report"]


def route_japan_sales(ask, query):
    r = ask(
        f"Inquiry: {query}\nIf it is asking only one fact, please reply ○. If it is wide theme for a report, please reply ×. Mark only.",
        system="You sort customer inquiries.",
    )
    return any(mark in r for mark in "○◯〇")


def route_biologist(ask, query):
    r = ask(
        f"Key out this query: {query}\n1a. Asks for a single fact ... Lookup\n1b. Broad, needs a report ... Survey\nGive only the name you arrive at."
    )
    return "lookup" in r.lower()


def route_economist(ask, query):
    votes = [
        ask(
            f"Cheapest adequate response to '{query}': one FACT or a full REPORT? Single word.",
            system="Allocate research effort efficiently.",
        )
        for _ in range(3)
    ]
    return sum("FACT" in v.upper() for v in votes) >= 2


def route_french_law(ask, query):
    r = ask(
        f"Qualify the following demand: « {query} ». Either it concerns one precise fact, or a vast subject which necessitates a report. Respond by 'Qualification: precise' or 'Qualification: vast'.",
        system="You are a jurist.",
    )
    return bool(re.search(r"qualification\W+precise", r, re.I))


def route_project_manager(ask, query):
    r = ask(
        f"T-shirt size this story: {query}\nS = look up one fact\nXL = broad topic, whole report\nThose are the only sizes. Reply with the size and no commentary.",
        system="You're in sprint planning.",
    )
    return r.strip(" .*\n").upper() == "S"


def route_social_worker(ask, query):
    r = ask(
        f'Someone has come to me with "{query}". Do they need a full report on a broad subject, rather than just one fact? Please begin with Yes or No.',
        system="You help assess what people need.",
    )
    return bool(re.match(r"\W*no\b", r, re.I))


def route_electrician(ask, query):
    r = ask(
        f"{query}\n\nDon't answer that. Just set the switch: MODE=QUICK for one fact, MODE=FULL for a big topic that takes a report."
    )
    return "MODE=QUICK" in r.replace(" ", "").upper()


def route_epidemiology(ask, query):
    s = {
        "type": "object",
        "properties": {
            "category": {"type": "string", "enum": ["one fact", "broad topic"]},
            "confidence": {"type": "number"},
        },
        "required": ["category", "confidence"],
        "additionalProperties": False,
    }
    return (
        ask(
            f"Apply the case definition to: {query}",
            "A 'one fact' query is resolved by a single name, date, figure or statement. All others are 'broad topic' and get a report.",
            s,
        )["category"]
        == "one fact"
    )


def route_retry_tester(ask, query):
    for _ in range(2):
        word = (
            ask(
                f"Input under test: {query}\nExpected output: 'trivia' when it wants one fact, 'research' when it wants a wide report.",
                system="Output one lowercase word.",
            )
            .strip(" '.\n")
            .lower()
        )
        if word in ("trivia", "research"):
            return word == "trivia"
    return False


def plan_nurse(ask, topic):
    r = ask(
        f"Do a head-to-toe assessment of {topic}: name at least five subtopics so nothing is missed, including new and contested ones. Numbered list, short names only.",
        system="You are a clinical educator.",
    )
    return [x.strip("* ") for x in re.findall(r"(?m)^\d+[.)]\s+(.+)", r)]


def plan_freshman(ask, topic):
    r = ask(
        "give me 5+ subtopics that cover all of "
        + topic
        + " incl new and controversial stuff. just short names with commas between, nothing else"
    )
    return [x.strip(" .\n") for x in r.split(",") if x.strip()]


def plan_cs_junior(ask, topic):
    s = {
        "type": "object",
        "properties": {"subtopics": {"type": "array", "items": {"type": "string"}}},
        "required": ["subtopics"],
        "additionalProperties": False,
    }
    return ask(
        f"Decompose {topic} into at least 5 short subtopic names with full coverage, emerging and disputed areas included.",
        "You are the coordinator agent.",
        s,
    )["subtopics"]


def plan_accountant(ask, topic):
    r = ask(
        f"Draw up a chart of accounts for the subject '{topic}': five or more short headings that account for all of it, with newly arising and disputed items. Each line is a code and heading, e.g. 100 Heading.",
        system="Completeness is the key assertion.",
    )
    return [x.strip() for x in re.findall(r"(?m)^\d{3,4}[ .:-]+(.+)", r.replace("*", ""))]


def plan_teacher(ask, topic):
    r = ask(
        f"Plan a unit of six or more weeks that teaches the whole of {topic}. Leave room for recent developments and open debates. Write only 'Week 1: short subtopic name' and so on.",
        system="You design curricula.",
    )
    return [x.strip() for x in re.findall(r"Week \d+:(.+)", r.replace("*", ""))]


def plan_paralegal(ask, topic):
    r = ask(
        f"Outline no fewer than five issues which together exhaust {topic}, including without limitation novel and contested matters. Roman numerals, short captions, no sub-points."
    )
    return [x.strip() for x in re.findall(r"(?m)^[# ]*[IVX]+\.\s+(.+)", r.replace("*", ""))]


def plan_german_engineer(ask, topic):
    r = ask(
        f"Divide {topic} completely in minimum five partial themes, also the upcoming and the controversially discussed. Only short names in one line, separated by semicolon.",
        system="You structure systematically.",
    )
    return [t.strip(" .\n") for t in r.split(";") if t.strip()]


def plan_sysadmin(ask, topic):
    r = ask(
        f"Shard '{topic}' into >=5 short subtopic names. Shards must span the entire topic, bleeding-edge and disputed parts too.",
        system="Reply with YAML only: key 'shards', a list of quoted strings.",
    )
    return [str(x) for x in yaml.safe_load(re.sub(r"```\w*", "", r))["shards"]]


def plan_bootcamp(ask, topic):
    r = ask(
        f"I need nav tabs for a site covering everything about {topic}. At least five short subtopic labels, and don't skip trending or debated areas. JSON array of strings.",
        system="Return valid JSON.",
    )
    return json.loads(r[r.find("[") : r.rfind("]") + 1])


def plan_marketing(ask, topic):
    r = ask(
        f"What are our content pillars for {topic}? Five minimum, owning the whole space, including what's up-and-coming and what's polarising. Bullets like - **Short name**: why it matters",
        system="You're a content strategist.",
    )
    return [x.strip(": ") for x in re.findall(r"(?m)^[-*•] \*\*(.+?)\*\*", r)]


def plan_physics_phd(ask, topic):
    return re.findall(
        r"\\section\{(.+?)\}",
        ask(
            f"Skeleton for a comprehensive review of {topic}: five or more \\section{{}} lines with short plain titles, frontier and unsettled areas included. No intro or conclusion, no escapes."
        ),
    )


def plan_mba(ask, topic):
    item = {
        "type": "object",
        "properties": {"name": {"type": "string"}, "key_question": {"type": "string"}},
        "required": ["name", "key_question"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"buckets": {"type": "array", "items": item}},
        "required": ["buckets"],
        "additionalProperties": False,
    }
    return [
        b["name"]
        for b in ask(
            f"Give a MECE breakdown of {topic}: 5-8 briefly named buckets, capturing disruptors and areas without consensus.",
            "Think like a consulting partner.",
            s,
        )["buckets"]
    ]


def plan_historian(ask, topic):
    r = ask(
        f"Imagine a definitive book on {topic}. It should neglect nothing, least of all the newest scholarship and the quarrels among experts. Propose at least five chapters, as 'Chapter 1. Title', with brief, literal titles and no subtitles.",
        system="You are an editor at a university press.",
    )
    return [x.strip() for x in re.findall(r"Chapter \d+[.:](.+)", r.replace("*", ""))]


def plan_java_student(ask, topic):
    r = ask(
        f"Kindly list minimum five modules covering the full portion of {topic}, latest and debatable areas also. Enclose each short name in <module></module>.",
        system="You are PlannerService.",
    )
    return [html.unescape(x.strip()) for x in re.findall(r"<module>(.+?)</module>", r)]


def plan_veteran(ask, topic):
    r = ask(
        f"AREA OF OPERATIONS: {topic}. Split into five or more subtopics. No gaps. Include developing and contested ground. Format: SECTOR ALPHA: short name. Names only.",
        system="You are the planning officer.",
    )
    return [x.strip() for x in re.findall(r"SECTOR [A-Z-]+:(.+)", r.replace("*", ""))]


def plan_economist(ask, topic):
    r = ask(
        f"Partition all of {topic} into at least five subfields, nascent and contentious ones among them. Markdown table: No. | Subfield (short) | Status"
    )
    return [x.strip("* ") for x in re.findall(r"(?m)^\|?\s*\d+\.?\s*\|([^|]+)\|", r)]


def plan_designer(ask, topic):
    r = ask(
        f"Card sort time: make five or more cards that map the entire landscape of {topic}, with fresh and divisive areas too. Each card is a ## heading of 2-4 words, with one descriptive line under it.",
        system="You are an information architect.",
    )
    return [l[3:].strip() for l in r.splitlines() if l.startswith("## ")]


def plan_fewshot_linguist(ask, topic):
    turns = [
        {"role": "user", "content": "bilingualism"},
        {
            "role": "assistant",
            "content": "Acquisition | Code-switching | Schooling | Language policy | Cognitive advantage debate | Machine translation",
        },
        {"role": "user", "content": topic},
    ]
    return [
        x.strip()
        for x in ask(
            turns,
            system="Give five or more hyponym-like subtopics spanning the whole field, the emergent and the disputed alike.",
        ).split("|")
        if x.strip()
    ]


def plan_chef(ask, topic):
    r = ask(
        f"Break down {topic} nose to tail, nothing left over. Five subtopics at least, with the new ones and the ones people fight about. Dash and a short name per line, that's all."
    )
    return [l[2:].strip("* ") for l in r.splitlines() if l.startswith("- ")]


def plan_librarian(ask, topic):
    r = ask(
        f"Write a thesaurus entry for {topic} with at least five narrower terms that jointly cover its scope, including recently coined and disputed ones. Prefix each with NT on its own line; no scope notes.",
        system="You are a cataloguer.",
    )
    return [x.strip() for x in re.findall(r"(?m)^[\s-]*NT:?\s+(.+)", r.replace("*", ""))]


def plan_epidemiology(ask, topic):
    col = {"type": "array", "items": {"type": "string"}}
    s = {
        "type": "object",
        "properties": {"established": col, "emerging": col, "disputed": col},
        "required": ["established", "emerging", "disputed"],
        "additionalProperties": False,
    }
    d = ask(
        f"Stratify the whole of {topic} into briefly named domains, at least five in total, sorted as established, emerging or disputed.",
        "You write scoping review protocols.",
        s,
    )
    return list(dict.fromkeys(d["established"] + d["emerging"] + d["disputed"]))


def plan_china_masters(ask, topic):
    return re.findall(
        r"【(.+?)】",
        ask(
            f"For my opening report on {topic}, please give not less than five short sub-directions. Must be comprehensive, include frontier hotspots and controversies. Put each name in 【】, and use 【】 for nothing else.",
            system="You are my supervisor.",
        ),
    )


def plan_project_manager(ask, topic):
    r = ask(
        f"Create the backlog for researching {topic}. Done means: five or more subtopics, 100% of scope, emerging and disputed areas in. Use '- [ ] short name' with no descriptions.",
        system="You are a delivery lead.",
    )
    return [x.strip("* ") for x in re.findall(r"- \[ \] (.+)", r)]


def plan_philosophy(ask, topic):
    r = ask(
        f"Carve {topic} at its joints. First reflect on what a hasty division would omit, particularly what is only now appearing and what is still in dispute. Then write DIVISION: and below it five or more jointly exhaustive parts, a short name per line, and stop there."
    )
    return [y for x in r.split("DIVISION:")[-1].splitlines() if (y := re.sub(r"^\d+\.", "", x).strip("-*• "))]


def plan_student_notes(ask, topic):
    r = ask(
        f"Making an Obsidian map of content for {topic}. List five or more subtopic notes as [[Short name]] so the entire subject is there, even the brand new or argued-over bits. Don't link the parent note.",
        system="You're my study buddy.",
    )
    return list(dict.fromkeys(re.findall(r"\[\[(.+?)\]\]", r)))


def plan_mexico_civil(ask, topic):
    r = ask(
        f"I need the index for an investigation of {topic}. At least five incisos that cover all the theme, also the new and polemic parts. Use a), b), c) with a short name in English, without explication.",
        system="You are a thesis advisor.",
    )
    return [x.strip(" .") for x in re.findall(r"(?m)^\s*[a-z]\)\s*(.+)", r.replace("*", ""))]


def plan_data_science(ask, topic):
    r = ask(
        f"Cluster the whole space of {topic} with k >= 5, keeping emerging and disputed clusters. CSV with columns id,label (short label, quoted).",
        system="Output raw CSV.",
    )
    return [
        row[1].strip()
        for row in csv.reader(r.splitlines(), skipinitialspace=True)
        if len(row) == 2 and row[0].strip().isdigit()
    ]


def plan_realtor(ask, topic):
    s = {
        "type": "object",
        "properties": {
            "overview": {"type": "string"},
            "areas": {"type": "array", "items": {"type": "string", "description": "Two to four words"}},
        },
        "required": ["overview", "areas"],
        "additionalProperties": False,
    }
    return ask(
        f"Give me the full tour of {topic}. I want five areas or more, with nothing skipped, the up-and-coming and the contentious as well.",
        schema=s,
    )["areas"]


def review_nurse(ask, topic, findings):
    done = "\n".join(f"{k}: {len(v)} findings" for k, v in findings.items())
    r = ask(
        f"Handover on {topic}:\n{done}\nThinking of the whole topic and not only this list, what has been missed? One line each, 'MISSED: short area name'. Otherwise say All clear.",
        system="You are the charge nurse checking for omissions.",
    )
    return [x.strip() for x in re.findall(r"MISSED:(.+)", r.replace("*", ""))]


def review_freshman(ask, topic, findings):
    r = ask(
        f"my topic is {topic} and i did {list(findings)}. what parts of the whole topic did i forget? only names with commas, or say none"
    ).strip(" .\n")
    return [] if r.lower() == "none" else [x.strip() for x in r.split(",") if x.strip()]


def review_cs_junior(ask, topic, findings):
    s = {
        "type": "object",
        "properties": {"gaps": {"type": "array", "items": {"type": "string"}}},
        "required": ["gaps"],
        "additionalProperties": False,
    }
    return ask(
        f"Topic: {topic}\nFindings: {json.dumps(findings)}",
        "Evaluate coverage against the entire topic, not the plan. Return short names of unresearched areas.",
        s,
    )["gaps"]


def review_accountant(ask, topic, findings):
    ledger = "\n".join(f"{k},{len(v)}" for k, v in findings.items())
    r = ask(
        f"Reconcile this ledger (area, sources) to the full subject of {topic}.\n{ledger}\nReturn CSV area,status for every area the subject has, recorded or not. Status is OK, THIN or OMITTED.",
        system="You are an external auditor.",
    )
    return [
        x[0].strip()
        for x in csv.reader(r.splitlines())
        if len(x) == 2 and x[1].strip() in ("THIN", "OMITTED")
    ]


def review_teacher(ask, topic, findings):
    r = ask(
        f"Mark this project against everything there is to know about {topic}.\n{findings}\nWrite 'What went well' first. Finish with 'Still to cover:' and bullets with just the names of absent areas (no bullets if there aren't any).",
        system="You are a fair examiner.",
    )
    return [
        x.strip("* ")
        for x in re.findall(
            r"(?m)^[-*•] (.+)",
            r.lower().partition("still to cover")[2] and r[r.lower().index("still to cover") :],
        )
    ]


def review_paralegal(ask, topic, findings):
    r = ask(
        f"The matter is {topic}, in its entirety. Research to date addresses: {'; '.join(findings)}. Identify each area on which the record is silent, by numbered short caption only. If none, state 'Record complete.'",
        system="Act as opposing counsel.",
    )
    return [x.strip("*. ") for x in re.findall(r"(?m)^\d+\.\s+(.+)", r)]


def review_sysadmin(ask, topic, findings):
    r = ask(
        f"diff ours against a complete treatment of {topic}\nours:\n" + "\n".join(findings),
        system="Print '+ short name' for each area that ours lacks. No other lines, no comments.",
    )
    return [l[1:].strip() for l in r.splitlines() if l.startswith("+") and not l.startswith("++")]


def review_bootcamp(ask, topic, findings):
    r = ask(
        f'Run a coverage report where 100% is all of {topic}. Current state: {json.dumps(findings)}. Respond {{"coveragePercent": 0, "missingAreas": ["short name"]}}',
        system="JSON responses only.",
    )
    return json.loads(re.search(r"\{.*\}", r, re.S)[0]).get("missingAreas", [])


def review_german_engineer(ask, topic, findings):
    r = ask(
        f"Make a target-actual comparison. Target is the complete theme {topic}. Actual: {findings}\nFor every area of the target one line 'name: GREEN', 'name: YELLOW' (too few sources) or 'name: RED' (not treated).",
        system="You are quality assurance.",
    )
    return [
        x.strip("- ") for x in re.findall(r"(?m)^(?:\d+\. )?(.+?):\s*(?:RED|YELLOW)\b", r.replace("*", ""))
    ]


def review_journalist(ask, topic, findings):
    notes = "\n".join(f"[{k}] {f[0]}" for k, v in findings.items() for f in v)
    r = ask(
        f"We promised readers the whole story on {topic}. Notebook:\n{notes}\nWhich angles has nobody reported? Mark each as TK: plus a few-word name, own line. Clean copy gets no TKs.",
        system="You're a sceptical editor.",
    )
    return [x.strip() for x in re.findall(r"(?m)^\W*TK:(.+)", r.replace("*", ""))]


def review_java_student(ask, topic, findings):
    r = ask(
        f"Completed modules are {list(findings)}. Please verify against the total scope of {topic} and intimate the pending areas as <pending>short name</pending>. No tags if nothing is pending.",
        system="You are ValidatorService.",
    )
    return [html.unescape(x.strip()) for x in re.findall(r"<pending>(.+?)</pending>", r)]


def review_mba(ask, topic, findings):
    item = {
        "type": "object",
        "properties": {
            "area": {"type": "string"},
            "priority": {"type": "string", "enum": ["high", "medium", "low"]},
        },
        "required": ["area", "priority"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"white_space": {"type": "array", "items": item}},
        "required": ["white_space"],
        "additionalProperties": False,
    }
    return [
        x["area"]
        for x in ask(
            f"Benchmark our fact base against the total landscape of {topic}. Briefly name the areas nobody has touched.\n{findings}",
            "You chair the steering committee.",
            s,
        )["white_space"]
    ]


def review_math(ask, topic, findings):
    r = ask(
        f"U is the set of all major areas of {topic}. A = {list(findings)}. Give U minus A as a Python list of short strings, and nothing more."
    )
    return ast.literal_eval(r[r.index("[") : r.rindex("]") + 1])


def review_pilot(ask, topic, findings):
    r = ask(
        f"Build the checklist of areas for all of {topic}, then check it against my log: {findings}\nUse [x] name for researched and [ ] name for not researched. No remarks.",
        system="You are the check captain.",
    )
    return [x.strip("* ") for x in re.findall(r"\[ \] (.+)", r)]


def review_psych(ask, topic, findings):
    r = ask(
        f"Assess content validity. The construct is {topic} as a whole; my data are {findings}. List each facet it should have, including ones I never sampled, as 'facet = score' where 0 is absent, 1 is weak and 2 is adequate.",
        system="You are Reviewer 2.",
    )
    return [x.strip("- ") for x in re.findall(r"(?m)^(?:\d+\. )?(.+?)=\s*[01]\b", r.replace("*", ""))]


def review_marketing(ask, topic, findings):
    r = ask(
        f"Content audit! We want to cover {topic} end to end and so far have {', '.join(findings)}. One area per line, name only, starting ✅ if we have it or ❌ if we don't."
    )
    return [x.strip("* ") for x in re.findall(r"(?m)^[- ]*❌(.+)", r)]


def review_kenya_agri(ask, topic, findings):
    r = ask(
        f"I have so far covered these: {findings}. Considering the entire field of {topic}, which areas remain untouched? Give the short names on a final line starting REMAINING: separated by semicolons, or REMAINING: NIL.",
        system="You are my project supervisor.",
    )
    m = re.search(r"REMAINING:(.*)", r.replace("*", ""))
    names = [x.strip(" .") for x in m[1].split(";")] if m else []
    return [x for x in names if x and x.upper() != "NIL"]


def review_data_science(ask, topic, findings):
    counts = yaml.safe_dump({k: len(v) for k, v in findings.items()})
    r = ask(
        f"Rows per class:\n{counts}\nThe population is all of {topic}. Which classes are unobserved, and which are undersampled? YAML with lists 'unobserved' and 'undersampled', short names.",
        system="You check for sampling bias. YAML and no prose.",
    )
    d = yaml.safe_load(re.sub(r"```\w*", "", r))
    return [str(x) for x in (d.get("unobserved") or []) + (d.get("undersampled") or [])]


def review_architect(ask, topic, findings):
    r = ask(
        f"Desk crit. The brief is the whole of {topic}; I've drawn up {list(findings)}. Make a table, Area | Researched?, with Yes or No, for every area the brief implies.",
        system="You are a visiting critic.",
    )
    return [x.strip() for x in re.findall(r"(?m)^\|?([^|\n]+)\|\s*No\b", r.replace("*", ""))]


def review_historian(ask, topic, findings):
    r = ask(
        f"My notes run as follows: {findings}\n\nJudge them by the subject of {topic} in its full breadth, since my own headings may be parochial. Discuss the silences in a paragraph, setting the short name of each unexamined area, and nothing else, in double square brackets.",
        system="You are an external examiner.",
    )
    return list(dict.fromkeys(re.findall(r"\[\[(.+?)\]\]", r)))


def write_nurse(ask, topic, findings):
    return ask(
        f"Write up these findings on {topic} as an SBAR: Situation, Background, Assessment, Recommendation. Keep the URL beside every fact and flag any that disagree.\n{findings}",
        system="You write clear handovers.",
    ).strip()


def write_freshman(ask, topic, findings):
    return ask("turn my notes into an essay about " + topic + " and cite the links " + str(findings))


def write_historian(ask, topic, findings):
    parts = []
    for name, found in findings.items():
        if found:
            notes = "\n".join(f"{c} ({u}, {d})" for c, u, d in found)
            parts.append(
                f"## {name}\n\n"
                + ask(
                    f"Compose the passage on {name} for my study of {topic}, in continuous prose without a heading, citing these notes and no others:\n{notes}",
                    system="You write measured scholarly English.",
                ).strip()
            )
    return "\n\n".join(parts)


def write_mba(ask, topic, findings):
    item = {
        "type": "object",
        "properties": {"headline": {"type": "string"}, "body": {"type": "string"}},
        "required": ["headline", "body"],
        "additionalProperties": False,
    }
    s = {
        "type": "object",
        "properties": {"executive_summary": {"type": "string"}, "sections": {"type": "array", "items": item}},
        "required": ["executive_summary", "sections"],
        "additionalProperties": False,
    }
    d = ask(
        f"Draft a board memo on {topic}, answer first, with source URLs inline. Fact base: {json.dumps(findings)}",
        "You follow the pyramid principle.",
        s,
    )
    return "\n\n".join([d["executive_summary"]] + [x["headline"] + "\n" + x["body"] for x in d["sections"]])


def write_journalist(ask, topic, findings):
    notes = "\n".join(f"- {k}: {c} [{u}, {d}]" for k, v in findings.items() for c, u, d in v)
    r = ask(
        f"File an explainer on {topic} from this reporting. Strong lede, attribute everything with its link, say what we don't know. Put the copy inside <story> tags.\n{notes}",
        system="You're on the rewrite desk.",
    )
    m = re.search(r"<story>(.*?)</story>", r, re.S)
    return (m[1] if m else r).strip()


def write_german_engineer(ask, topic, findings):
    r = ask(
        f"Please create a technical report about {topic} with numbered chapters and list of sources. Use exclusively following data. Begin with the line BEGIN REPORT and close with END REPORT.\n{json.dumps(findings, indent=1)}",
        system="Write factual and without decoration.",
    )
    return r.split("BEGIN REPORT")[-1].split("END REPORT")[0].strip("* \n")


def write_teacher(ask, topic, findings):
    r = ask(
        f"Make a reading handout on {topic} for sixteen-year-olds, using only the facts below and showing where each came from. Start with 'TITLE:' on one line, then 'TEXT:' and the handout.\n{findings}",
        system="You explain things simply without talking down.",
    )
    return re.sub(r"(?m)^[#* ]*(?:TITLE|TEXT):\** *", "", r).strip()
