import ast
import configparser
import csv
import html
import io
import json
import re
import tomllib
import xml.etree.ElementTree as ET

import yaml


def research_pipes(ask, topic, subtopic, known):
    p = f"Research {subtopic} (part of {topic}). One finding per line: claim | url | date. NONE if nothing."
    if known:
        p += f"\nAlready have these, get more: {known}"
    rows = [[c.strip() for c in l.split("|")] for l in ask(p).splitlines()]
    return [(r[0].lstrip("-* "), r[1], r[2]) for r in rows if len(r) == 3 and r[1].startswith("http")]


def research_librarian(ask, topic, subtopic, known):
    system = """You are a reference librarian helping a patron who will check everything you hand over.
Consult the web rather than your memory. Record each item on a card, like so:

Statement: what the source says, in a sentence
Location: its web address
Published: its date, or n.d.

Leave a blank line between cards. Plain text, please. An honest "I found nothing" is better than a doubtful card."""
    p = f"The patron is studying {topic} and today would like material on {subtopic}."
    if known:
        p += " They have seen the following and would like something further:\n" + "\n".join(
            f"{c} ({u})" for c, u, _ in known
        )
    cards = re.findall(r"Statement:\s*(.+)\s+Location:\s*(\S+)\s+Published:\s*(.+)", ask(p, system))
    return [tuple(x.strip() for x in card) for card in cards]


def research_xml(ask, topic, subtopic, known):
    p = f"<topic>{topic}</topic>\n<assignment>{subtopic}</assignment>\n"
    if known:
        p += f"<prior>{json.dumps(known)}</prior>\nExtend the prior work without duplicating it.\n"
    p += "Investigate the assignment. Emit valid XML: <findings><finding><claim/><url/><date/></finding></findings>, with the leaves filled in. Escape ampersands. The root may be empty."
    m = re.search(r"<findings>.*</findings>", ask(p, "You are a search subagent."), re.S)
    if not m:
        return []
    return [tuple(f.findtext(k, "").strip() for k in ("claim", "url", "date")) for f in ET.fromstring(m[0])]


def research_jsonl(ask, topic, subtopic, known):
    s = 'Search worker. Output JSON Lines, each {"fact": str, "link": str, "when": str}. No hits = no lines.'
    p = f"project={topic}\nquery={subtopic}"
    if known:
        p += f"\nseen={known}\nreturn unseen facts only"
    out = []
    for line in ask(p, s).splitlines():
        try:
            d = json.loads(line)
            out.append((d["fact"], d["link"], d.get("when") or ""))
        except (ValueError, KeyError, TypeError):
            continue
    return out


def research_student(ask, topic, subtopic, known):
    p = f"hi! im doing a paper on {topic}, can you look up some facts about {subtopic}? just bullets with the plain link in brackets at the end like\n- fact (https://...)"
    if known:
        p += "\ni already got these so different ones pls: " + "; ".join(k[0] for k in known)
    return re.findall(r"^[-*•] +(.+?)\s*\((https?://\S+)\)", ask(p), re.M)


def research_yaml(ask, topic, subtopic, known):
    s = "You collect evidence from the web. Answer in a fenced yaml block holding a list of mappings with keys claim, source, published. Double-quote all values. Use [] when there is no evidence."
    p = yaml.safe_dump({"overall_goal": topic, "your_part": subtopic})
    if known:
        p += yaml.safe_dump({"find_more_than_these": [list(k) for k in known]})
    m = re.search(r"```ya?ml\n(.*?)```", ask(p, s), re.S)
    return (
        [(d["claim"], d["source"], str(d.get("published") or "")) for d in (yaml.safe_load(m[1]) or [])]
        if m
        else []
    )


def research_schema_basic(ask, topic, subtopic, known):
    item = {
        "type": "object",
        "properties": {k: {"type": "string"} for k in ("claim", "source_url", "date")},
        "required": ["claim", "source_url", "date"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"findings": {"type": "array", "items": item}},
        "required": ["findings"],
        "additionalProperties": False,
    }
    p = f"Goal: a report on {topic}.\nYour subtopic: {subtopic}."
    if known:
        p += f"\nEarlier findings: {known}\nCoverage is thin, so add to them."
    return [
        (f["claim"], f["source_url"], f["date"])
        for f in ask(p, "Search the web and report sourced findings.", schema)["findings"]
    ]


def research_excel(ask, topic, subtopic, known):
    p = f"I keep a spreadsheet about {topic} and the {subtopic} tab needs filling from online sources. Give me CSV with the header finding,url,date and put quotes round every data field. Header alone if you come up empty."
    if known:
        p += f" Rows that are in there already (I need new ones): {known}"
    return [
        tuple(c.strip() for c in r)
        for r in csv.reader(io.StringIO(ask(p)))
        if len(r) == 3 and r[1].strip().startswith("http")
    ]


def research_table(ask, topic, subtopic, known):
    p = f"## Engagement\n{topic}\n\n## Workstream\n{subtopic}\n\n## Deliverable\nA markdown table of desk research with columns #, Insight, Source URL, Date."
    if known:
        p += "\n\n## Already in the deck (go beyond this)\n" + "\n".join(f"- {c}" for c, _, _ in known)
    out = []
    for line in ask(
        p, "You are an associate at a strategy consultancy. Never present an unsourced number."
    ).splitlines():
        c = [x.strip() for x in line.strip().strip("|").split("|")]
        if len(c) == 4 and (u := re.search(r"https?://[^\s)\]>]+", c[2])):
            out.append((c[1].replace("**", ""), u[0], c[3]))
    return out


def research_tsv(ask, topic, subtopic, known):
    p = f"url<TAB>date<TAB>claim, real tabs, no header, no chatter. search: {subtopic} / {topic}"
    if known:
        p += f"\nmore, excluding {[k[0] for k in known]}"
    rows = (l.split("\t") for l in ask(p).splitlines() if l.startswith("http"))
    return [(r[2].strip(), r[0], r[1].strip()) for r in rows if len(r) == 3]


def research_footnotes(ask, topic, subtopic, known):
    p = f"Read up on {subtopic} for an encyclopedia entry on {topic}. Write standalone sentences, one to a line, each ending in a footnote marker such as [1]. Underneath put the heading References, then lines of the form [1] URL."
    if known:
        p += "\nThe stub so far says this; supply additions only:\n" + " ".join(k[0] for k in known)
    t = ask(p, "Keep a neutral point of view. No original research.")
    refs = dict(re.findall(r"^\[(\d+)\]:?\s*(https?://\S+)", t, re.M))
    return [(c.strip("-* "), refs[n]) for c, n in re.findall(r"^([^\[\n]+)\[(\d+)\]", t, re.M) if n in refs]


def research_links(ask, topic, subtopic, known):
    p = f"This week's newsletter is on {topic}. Dig up good links about {subtopic}. Make each a markdown link whose text is the whole takeaway sentence: [takeaway](url)."
    if known:
        p += f" We ran these last time, so fresh ones please: {[k[:2] for k in known]}"
    return re.findall(
        r"\[([^\]]+)\]\((https?://[^\s)]+)\)", ask(p, "You scout links for a small newsletter.")
    )


def research_nurse(ask, topic, subtopic, known):
    p = f"Situation: I need evidence on {subtopic}.\nBackground: it is for a teaching session on {topic}.\n"
    p += (
        f"Assessment: what I have isn't enough: {known}\n"
        if known
        else "Assessment: starting from scratch.\n"
    )
    p += "Request: search, and chart each new finding on one line as FINDING: ... SOURCE: <url> DATE: ...\nWrite NIL if there are none."
    return [
        tuple(x.strip(" ;,") for x in m)
        for m in re.findall(r"FINDING:(.+?)SOURCE:\s*<?([^\s>]+)>?\s+DATE:(.*)", ask(p).replace("**", ""))
    ]


def research_python(ask, topic, subtopic, known):
    p = f"Look online for {subtopic!r} in the context of {topic!r}. Your answer goes to ast.literal_eval, so make it a list of (claim, url, date) string tuples, or []."
    if known:
        p += f"\nprevious = {known!r}\nI want ones not in previous."
    m = re.search(r"\[\s*\(.*\)\s*,?\s*\]", ask(p), re.S)
    return [tuple(map(str, t)) for t in ast.literal_eval(m[0])] if m else []


def research_schema_pages(ask, topic, subtopic, known):
    page = {
        "type": "object",
        "properties": {
            "address": {"type": "string"},
            "key_points": {"type": "array", "items": {"type": "string"}},
        },
        "required": ["address", "key_points"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"pages": {"type": "array", "items": page}},
        "required": ["pages"],
        "additionalProperties": False,
    }
    p = f"Which web pages best explain {subtopic}, for someone studying {topic}? Pull the key points from each."
    if known:
        p += f" Go past what I've noted: {known}"
    return [(k, g["address"]) for g in ask(p, schema=schema)["pages"] for k in g["key_points"]]


def research_attrs(ask, topic, subtopic, known):
    s = 'Think aloud as much as you like while searching. Only elements like <fact src="URL" date="DATE">one sentence</fact> are kept. Write none if you have no source.'
    p = f"Cover {subtopic}; colleagues have the rest of {topic}."
    if known:
        p += "\nKept so far, now deepen it:\n" + "\n".join(
            f'<fact src="{u}" date="{d}">{c}</fact>' for c, u, d in known
        )
    return [
        (html.unescape(c.strip()), u, d)
        for u, d, c in re.findall(r'<fact src="(.*?)" date="(.*?)">(.*?)</fact>', ask(p, s), re.S)
    ]


def research_fewshot(ask, topic, subtopic, known):
    p = f"Same again, using search, for {subtopic} (within {topic})."
    if known:
        p += f" Give me others besides {known}."
    msgs = [
        {"role": "user", "content": "Sourced facts on the Moon (within astronomy), as fact => url lines."},
        {
            "role": "assistant",
            "content": "The Moon is about 384,400 km from Earth. => https://science.nasa.gov/moon/facts/",
        },
        {"role": "user", "content": p},
    ]
    return [(c.strip("- "), u) for c, u in re.findall(r"^(.+?)=>\s*(http\S+)", ask(msgs), re.M)]


def research_lawyer(ask, topic, subtopic, known):
    s = """You act as research clerk. The following terms govern your response.

(a) Every proposition shall be supported by a web source you have actually consulted.
(b) Each shall occupy one numbered line, thus: 1. Proposition. See URL (date).
(c) Where authorities conflict, both shall be set out.
(d) Absent any authority, state "No authority located." and nothing further."""
    p = f"Matter: {topic}\nIssue: {subtopic}"
    if known:
        p += f"\nAlready of record, and to be supplemented: {known}"
    return re.findall(r"^\d+\.\s+(.+?)\s+See (http\S+) \((.*?)\)", ask(p, s), re.M)


def research_toml(ask, topic, subtopic, known):
    p = f"Gather web evidence for my site's data file.\nSection: {topic}\nPage: {subtopic}\nReply with a ```toml block of [[note]] tables, each with string keys text, url and date. Leave the block empty if there's none."
    if known:
        p += f"\nExisting notes, to be added to: {known}"
    m = re.search(r"```toml(.*?)```", ask(p), re.S)
    return [(n["text"], n["url"], str(n["date"])) for n in tomllib.loads(m[1]).get("note", [])] if m else []


def research_by_source(ask, topic, subtopic, known):
    s = "Organise your notes by source: a line '### ' plus the bare URL, followed by dash bullets of what that page claims. No closing summary."
    p = f"Take reading notes on {subtopic} for my {topic} thesis."
    if known:
        p += f" My supervisor wants more than this: {known}"
    url, out = None, []
    for line in ask(p, s).splitlines():
        if line.startswith("#"):
            url = line.lstrip("# ").strip() if "http" in line else None
        elif url and line.startswith("- "):
            out.append((line[2:].strip(), url))
    return out


def research_json_array(ask, topic, subtopic, known):
    p = f'Return ONLY a JSON array of {{"claim": "", "url": "", "date": ""}} objects. NO markdown!! Empty array if no results.\n\nSearch for: {subtopic}\nMain topic: {topic}'
    if known:
        p += "\nDO NOT repeat these, find NEW ones: " + json.dumps(known)
    m = re.search(r"\[\s*\{.*\}\s*\]", ask(p, "You are a helpful research assistant."), re.S)
    return [(d["claim"], d["url"], d.get("date") or "") for d in json.loads(m[0])] if m else []


def research_schema_confidence(ask, topic, subtopic, known):
    props = {
        "assertion": {"type": "string"},
        "citation": {"type": "string", "description": "Full URL"},
        "confidence": {"type": "string", "enum": ["high", "medium", "low"]},
    }
    schema = {
        "type": "object",
        "properties": {
            "evidence": {
                "type": "array",
                "items": {
                    "type": "object",
                    "properties": props,
                    "required": list(props),
                    "additionalProperties": False,
                },
            }
        },
        "required": ["evidence"],
        "additionalProperties": False,
    }
    p = f"Appraise the online evidence concerning {subtopic} as it bears on {topic}."
    if known:
        p += f" Identify material additional to {known}."
    return [
        (e["assertion"], e["citation"])
        for e in ask(p, "You are a cautious evidence appraiser.", schema)["evidence"]
    ]


def research_reporter(ask, topic, subtopic, known):
    p = f"On deadline. Story's about {topic}, your angle is {subtopic}. Get me facts I can print. File them one to a line as fact -- URL -- date."
    if known:
        p += " Desk has these, need more: " + " / ".join(k[0] for k in known)
    return [
        (c.strip("-* "), u, d.strip())
        for c, u, d in re.findall(
            r"^(.+?) (?:--|—) (http\S+) (?:--|—) (.+)$",
            ask(p, "You're a newsroom researcher. If you can't stand it up, leave it out."),
            re.M,
        )
    ]


def research_ris(ask, topic, subtopic, known):
    p = f"Run a literature search on {subtopic} ({topic}) and export as RIS for Zotero. Per record: TY, N1 (a one-sentence finding), UR, DA, ER."
    if known:
        p += f" The library holds these already; locate others: {known}"
    recs = [dict(re.findall(r"^(\w\w) +- +(.*\S)", b, re.M)) for b in re.split(r"(?m)^ER +-", ask(p))]
    return [(r["N1"], r["UR"], r.get("DA", "")) for r in recs if "N1" in r and "UR" in r]


def research_teacher(ask, topic, subtopic, known):
    p = f"My Year 9 class is doing {topic} next week. Could you find a few true, checkable things about {subtopic}? Put each fact on a numbered line, with just its web address on the line underneath. Thank you so much."
    if known:
        p += "\nThey've met these already, so some extras would be lovely:\n" + "\n".join(k[0] for k in known)
    return [
        (c.strip(), u) for c, u in re.findall(r"^\d+[.)] (.+)\n\s*(http\S+)", ask(p).replace("**", ""), re.M)
    ]


def research_sentinel(ask, topic, subtopic, known):
    s = "Search first. Then print BEGIN_RESULTS, then records as claim ||| url ||| date, then END_RESULTS. Zero records is valid."
    p = f"TASK {subtopic}\nPARENT {topic}" + (
        f"\nCACHED {known}\nFetch what the cache lacks." if known else ""
    )
    body = ask(p, s).rpartition("BEGIN_RESULTS")[2].partition("END_RESULTS")[0]
    return [tuple(x.strip() for x in l.split("|||")) for l in body.splitlines() if l.count("|||") == 2]


def research_ini(ask, topic, subtopic, known):
    p = f"Look up {subtopic} as it relates to {topic}. INI output: sections [f1], [f2]... with claim=, url=, date= (single-line values, unquoted). Wrap it in a code fence."
    if known:
        p += f" Need more on top of {known}"
    m = re.search(r"```\w*\n(\[.*?)```", ask(p), re.S)
    c = configparser.ConfigParser(interpolation=None)
    c.read_string(m[1] if m else "")
    return [(c[s]["claim"], c[s]["url"], c[s].get("date", "")) for s in c.sections()]


def research_loose(ask, topic, subtopic, known):
    p = f"What does the web say about {subtopic}, in terms of {topic}? Keep each point on a single line, raw URL last."
    if known:
        p += f" What else is there, apart from {known}?"
    return [
        (c.strip("-*•(:—– ").replace("**", ""), u.rstrip(")."))
        for c, u in re.findall(r"^(?:\d+\. )?(.{15,}?)(https?://\S+)", ask(p), re.M)
    ]


def research_schema_status(ask, topic, subtopic, known):
    hit = {
        "type": "object",
        "properties": {
            "text": {"type": "string"},
            "href": {"type": "string"},
            "published": {"type": ["string", "null"]},
        },
        "required": ["text", "href", "published"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {
            "status": {"type": "string", "enum": ["ok", "empty"]},
            "hits": {"type": "array", "items": hit},
        },
        "required": ["status", "hits"],
        "additionalProperties": False,
    }
    r = ask(
        json.dumps(
            {"topic": topic, "focus": subtopic, **({"have_already_need_more": known} if known else {})}
        ),
        "You receive a job as JSON. Search for its focus; every hit is one factual statement with its page.",
        schema,
    )
    return [(h["text"], h["href"], h["published"] or "") for h in r["hits"]]


def research_timeline(ask, topic, subtopic, known):
    p = f"I'm assembling a chronology of what has been published on {subtopic}, one strand of {topic}. Search, and list oldest first:\n[publication date] what was reported <url>\nUse [undated] where you must."
    if known:
        p += "\nFill in around these:\n" + "\n".join(f"[{d}] {c} <{u}>" for c, u, d in known)
    return [
        (c, u, d)
        for d, c, u in re.findall(r"\[([^\]]+)\]\s+(.+?)\s*<(http[^>]+)>", ask(p, "You are an archivist."))
    ]


def research_html(ask, topic, subtopic, known):
    p = f'Need an HTML snippet for our intranet page on {topic}, section "{subtopic}". Research it, then give items like <li>Fact. <a href="URL">source</a></li>.'
    if known:
        p += f" Additional items only, the page has: {known}"
    return [
        (html.unescape(c.strip()), html.unescape(u))
        for c, u in re.findall(r'<li>(.*?)<a href="(.*?)"', ask(p), re.S)
    ]


def research_numbered_keys(ask, topic, subtopic, known):
    s = "Your reply fills a form. The fields are CLAIM_1=, URL_1=, CLAIM_2=, URL_2= and so on up to 6, each on its own line, without quotes. Omit fields you cannot fill from a search."
    p = f"Subject of enquiry: {subtopic}, under {topic}." + (
        f" Previous submission (further items required): {known}" if known else ""
    )
    d = dict(re.findall(r"^(\w+_\d+)\s*=\s*(.*\S)", ask(p, s), re.M))
    return [(v, d["URL" + k[5:]]) for k, v in d.items() if k.startswith("CLAIM") and "URL" + k[5:] in d]


def research_quotes(ask, topic, subtopic, known):
    p = f"I distrust paraphrase. Find short verbatim sentences about {subtopic} (I'm writing on {topic}). Set each as a blockquote line starting with >, and on the next line an em dash, the URL, a comma and the date."
    if known:
        p += f"\nIn my notebook already; bring me others: {known}"
    return [
        (c.strip('"“” '), u, d.strip())
        for c, u, d in re.findall(r"^> *(.+)\n[>\s]*— *(http\S+), *(.+)", ask(p), re.M)
    ]


def research_esl(ask, topic, subtopic, known):
    p = f"Please search informations about {subtopic}. The big theme is {topic}. Write every result in one line in this order: link ; date ; sentence. If you not find, write only NO DATA."
    if known:
        p += f" These I have from before, I need other ones: {known}"
    return [
        (c.strip(), u, d.strip())
        for u, d, c in re.findall(
            r"(http[^\s;]+)\s*;([^;\n]*);(.+)", ask(p, "You are expert of research. Use simple English.")
        )
    ]


def research_url_map(ask, topic, subtopic, known):
    s = "After searching, put inside <answer> tags one JSON object mapping each source URL to the single most useful claim on that page. {} is acceptable."
    p = f"{topic} > {subtopic}" + (
        f"\nMapped before; expand to other pages: {json.dumps({u: c for c, u, _ in known})}" if known else ""
    )
    m = re.search(r"<answer>.*?(\{.*\}).*?</answer>", ask(p, s), re.S)
    return [(c, u) for u, c in json.loads(m[1]).items()] if m else []


def research_schema_short(ask, topic, subtopic, known):
    row = {
        "type": "object",
        "properties": {"c": {"type": "string"}, "u": {"type": "string"}},
        "required": ["c", "u"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"r": {"type": "array", "items": row}},
        "required": ["r"],
        "additionalProperties": False,
    }
    return [
        (x["c"], x["u"])
        for x in ask(
            f"websearch {subtopic} ({topic}). c=claim u=url" + (f". add to {known}" if known else ""),
            schema=schema,
        )["r"]
    ]


def research_debate(ask, topic, subtopic, known):
    p = f"Cut evidence cards on {subtopic}. This season's resolution concerns {topic}. Both sides, please. Each card is two lines:\nTAG: the claim\nCITE: the URL"
    if known:
        p += f"\nOur box has these, so cut new ones: {known}"
    return [
        (c.strip(), u)
        for c, u in re.findall(
            r"TAG: *(.+)\s+CITE: *(http\S+)",
            ask(p, "You coach policy debate. Fabricated evidence gets the team disqualified.").replace(
                "*", ""
            ),
        )
    ]


def research_intel(ask, topic, subtopic, known):
    s = "Open-source analyst. Grade each source A (reliable) to D (doubtful). Report lines: GRADE // statement // URL // date. Negative result: NSTR."
    p = f"Requirement: {subtopic}. Wider tasking: {topic}." + (
        f" Current holdings: {known}. Collect further." if known else ""
    )
    rows = [l.split(" // ") for l in ask(p, s).splitlines()]
    return [tuple(x.strip() for x in r[1:]) for r in rows if len(r) == 4 and r[2].startswith("http")]


def research_sql(ask, topic, subtopic, known):
    p = f"Research {subtopic} for our database on {topic}. One statement per fact:\nINSERT INTO facts VALUES ('claim', 'url', 'date');\nDouble any apostrophes. Use '' for an unknown date."
    if known:
        p += f"\nTable currently contains {known}; insert new rows only."
    return [
        tuple(x.replace("''", "'") for x in m)
        for m in re.findall(r"VALUES\s*\('(.+?)',\s*'(http.+?)',\s*'(.*?)'\);", ask(p))
    ]


def research_faq(ask, topic, subtopic, known):
    p = f"We're drafting an FAQ on {topic}. Look into {subtopic} and give entries of three lines: Q: a reader's question, A: a factual answer that makes sense without the question, Link: where you read it."
    if known:
        p += f" Readers want more than the present answers: {[k[0] for k in known]}"
    return [
        (a.strip(), u)
        for a, u in re.findall(
            r"^A: (.+)\s+Link: (http\S+)", ask(p, "You write for a help centre.").replace("**", ""), re.M
        )
    ]


def research_long_brief(ask, topic, subtopic, known):
    p = f"""You are one of several researchers contributing to a report on {topic}. The others cannot see your work, and the editor will see only what you return, so every finding has to stand by itself.

Your share is {subtopic}. Begin with a broad search, then narrow down. Prefer primary sources and keep figures with their units. If two sources disagree, give both: resolving that is the editor's job.

Finish with a section headed "## Findings", with bullets in this form:
- The finding (Source: URL, Date: date)
If the searches yield nothing, leave that section empty and say why above it."""
    if known:
        p += f"\n\nA first pass produced the following, which the editor judged too little. Build on it.\n{known}"
    return re.findall(r"^[-*] (.+?)\s*\(Source: (\S+), Date: (.*?)\)", ask(p).split("## Findings")[-1], re.M)


def research_logfmt(ask, topic, subtopic, known):
    s = 'You are a search probe. Emit logfmt, an event per fact: url=... date="..." msg="the fact". No inner double quotes. On a miss emit status=empty.'
    p = f'target="{subtopic}" scope="{topic}"' + (
        f"\nlogged already, look for more: {known}" if known else ""
    )
    return [(c, u.strip('"'), d) for u, d, c in re.findall(r'url=(\S+) date="(.*?)" msg="(.*)"', ask(p, s))]


def research_rules(ask, topic, subtopic, known):
    p = (
        f"Found so far: {known}\nKeep going.\n\n" if known else ""
    ) + f"Find reliable sources on {subtopic} for a briefing about {topic}."
    s = "Separate results with a line of three dashes. A result is exactly three unlabelled lines: the claim, the URL, the date (or unknown). Start with a separator."
    blocks = [[l.strip() for l in b.splitlines() if l.strip()] for b in re.split(r"(?m)^---\s*$", ask(p, s))]
    return [tuple(b[:3]) for b in blocks if len(b) >= 3 and b[1].startswith("http")]


def research_schema_columns(ask, topic, subtopic, known):
    schema = {
        "type": "object",
        "properties": {
            k: {"type": "array", "items": {"type": "string"}} for k in ("claims", "urls", "dates")
        },
        "required": ["claims", "urls", "dates"],
        "additionalProperties": False,
    }
    p = (
        f"Building a dataframe on {topic}. Search {subtopic} and fill three equal-length columns, aligned by index."
        + (f" Append-only; existing rows: {known}" if known else "")
    )
    r = ask(p, schema=schema)
    return list(zip(r["claims"], r["urls"], r["dates"]))


def research_bibtex(ask, topic, subtopic, known):
    p = f"Find citable web sources for the subsection on {subtopic} in my survey of {topic}. BibTeX @misc entries, one field per line: note = {{the main finding}}, url = {{...}}, year = {{...}}. No LaTeX escapes."
    if known:
        p += f" Reviewer 2 says these are insufficient: {known}"
    es = [dict(re.findall(r"(\w+)\s*=\s*\{(.*)\}", e)) for e in ask(p).split("@misc")[1:]]
    return [(e["note"], e["url"], e.get("year", "")) for e in es if "note" in e and "url" in e]


def research_slack(ask, topic, subtopic, known):
    p = f"can someone get me up to speed on {subtopic}? it's for the {topic} thing" + (
        f"\nseen these, anything else? {known}" if known else ""
    )
    t = ask(p, "You're our Slack research bot. Search, then post each fact as: • fact <url|source>")
    return re.findall(r"•\s*(.+?)\s*<(http[^|>]+)", t)


def research_according(ask, topic, subtopic, known):
    p = f'I use a screen reader, so no tables or symbols. Please look up {subtopic}, as part of {topic}. Give each fact its own paragraph, a full sentence that begins "According to", then the full web address, then a comma, then the fact.'
    if known:
        p += " Tell me things other than these. " + " ".join(k[0] for k in known)
    return [(c.strip(), u) for u, c in re.findall(r"According to (http\S+?) ?, (.+)", ask(p))]


def research_nested(ask, topic, subtopic, known):
    p = f"For my Obsidian vault, note [[{topic}/{subtopic}]]. Search and outline exactly like this:\n- claim\n  - source:: url\n  - date:: date"
    if known:
        p += f"\nGrow the note past its current contents: {known}"
    return [
        tuple(x.strip() for x in m)
        for m in re.findall(r"^- (.+)\n\s+- source:: (\S+)\s+- date::(.*)", ask(p), re.M)
    ]


def research_factcheck(ask, topic, subtopic, known):
    s = "You are a fact checker. Prefix a line with VERIFIED: if a page you found supports it, or UNVERIFIED: otherwise. Verified lines end with @ and the URL."
    p = f"What can be established about {subtopic}? The piece is on {topic}." + (
        f" Cleared earlier: {known}. Establish more." if known else ""
    )
    return re.findall(r"\bVERIFIED:\s*(.+?)\s*@\s*(http\S+)", ask(p, s).replace("**", ""))


def research_followup_turn(ask, topic, subtopic, known):
    msgs = [
        {
            "role": "user",
            "content": f'Source some facts on {subtopic} for a podcast episode about {topic}. Format: a json code block with {{"facts": [[claim, url, date], ...]}}, list empty if you strike out.',
        }
    ]
    if known:
        msgs += [
            {"role": "assistant", "content": "```json\n" + json.dumps({"facts": known}) + "\n```"},
            {"role": "user", "content": "Good start. Search again and send just the new ones."},
        ]
    blocks = re.findall(r"```json(.*?)```", ask(msgs, "You are the show's producer."), re.S)
    return [tuple(str(x or "") for x in f) for f in json.loads(blocks[-1])["facts"]] if blocks else []


def route_yesno(ask, query):
    return (
        ask(f"Can this be answered with a single fact? yes or no only.\n\n{query}")
        .strip()
        .lower()
        .startswith("yes")
    )


def route_nurse(ask, query):
    s = "You do triage for a research desk. GREEN means one quick fact will settle it. RED means it needs a full work-up and report. Give the colour and nothing else."
    return "GREEN" in ask(f"Presenting complaint: {query}", s).upper()


def route_digit(ask, query):
    return (
        re.search(r"[01]", ask(f"{query}\n\n^ print 1 if that's a one-fact lookup, 0 if it's a broad topic"))[
            0
        ]
        == "1"
    )


def route_tags(ask, query):
    t = ask(
        f"<query>{query}</query>\nWeigh up in <reasoning> tags whether this seeks one fact or a wide survey. Then write <route>lookup</route> or <route>report</route>."
    )
    return re.search(r"<route>\s*(\w+)", t)[1] == "lookup"


def route_schema_bool(ask, query):
    schema = {
        "type": "object",
        "properties": {"is_simple": {"type": "boolean"}},
        "required": ["is_simple"],
        "additionalProperties": False,
    }
    return ask(
        query,
        "A query is simple when one fact answers it, and not when it calls for a report. Decide which this is.",
        schema,
    )["is_simple"]


def route_exam(ask, query):
    t = ask(
        f'The request "{query}" is best described as:\n(A) a broad subject requiring a report\n(B) a question with one factual answer\nWrite the letter only.'
    )
    return re.search(r"\b[AB]\b", t)[0] == "B"


def route_fewshot(ask, query):
    msgs = []
    for q, a in [
        ("How tall is Kilimanjaro?", "fact"),
        ("the future of urban transport", "topic"),
        ("Why do empires fall?", "topic"),
        ("boiling point of ethanol", "fact"),
    ]:
        msgs += [{"role": "user", "content": q}, {"role": "assistant", "content": a}]
    return (
        ask(msgs + [{"role": "user", "content": query}], "Label each message fact or topic.").strip().lower()
        == "fact"
    )


def route_json(ask, query):
    t = ask(
        f'Input: {query}\nRespond as {{"needs_report": true|false, "why": "..."}}. It is false when one fact would do.',
        "You are a request router that speaks JSON.",
    )
    return not json.loads(t[t.index("{") : t.rindex("}") + 1])["needs_report"]


def route_scale(ask, query):
    t = ask(
        f"Rate breadth from 1 (one specific fact) to 5 (a whole field, needing a report). Just the number.\nRequest: {query}"
    )
    return int(re.search(r"[1-5]", t)[0]) <= 2


def route_last_line(ask, query):
    s = """You sit in front of an expensive research pipeline. Sending it a trivia question wastes money, but giving a one-line answer to a broad subject lets the user down, which is worse.

Think about what a satisfying answer would look like. Then, alone on your final line, write DIRECT if it is one fact, or PIPELINE if it is a report."""
    return "DIRECT" in ask(query, s).strip().splitlines()[-1]


def route_yaml(ask, query):
    t = ask(
        f"Ticket: {query}",
        "Classify tickets. Reply in bare YAML with one key, kind, set to single_fact or broad_topic.",
    )
    return yaml.safe_load(re.sub(r"```\w*", "", t))["kind"] == "single_fact"


def route_library(ask, query):
    t = ask(
        f"A patron asks: “{query}”\nIs that ready reference (a single fact), or a research consultation (a whole subject)? Reply with only the service name.",
        "You staff the library's front desk.",
    )
    return "ready reference" in t.lower()


def route_schema_enum(ask, query):
    schema = {
        "type": "object",
        "properties": {
            "rationale": {"type": "string"},
            "path": {"type": "string", "enum": ["quick_answer", "full_report"]},
        },
        "required": ["rationale", "path"],
        "additionalProperties": False,
    }
    return (
        ask(f"Choose how to handle this. Quick answers are for lone facts.\n{query}", schema=schema)["path"]
        == "quick_answer"
    )


def route_python(ask, query):
    return "True" in ask(
        f'def asks_for_one_fact(q): """False for broad topics that need a report."""\n\n>>> asks_for_one_fact({query!r})\n\nGive only the value this should print.'
    )


def route_emoji(ask, query):
    return "🎯" in ask(
        f"react with one emoji: 🎯 if this wants one exact fact, 📚 if it's a big topic\n{query}"
    )


def route_checkbox(ask, query):
    t = ask(
        f"INTAKE FORM\nEnquiry: {query}\n\nCopy out both lines and mark one with an x.\n[ ] Single fact\n[ ] Full report"
    )
    return bool(re.search(r"\[x\]\s*single", t, re.I))


def route_probability(ask, query):
    t = ask(
        query,
        "Do not answer the user. Estimate the probability that they want just one fact rather than a wide-ranging report. Output a decimal between 0 and 1, alone.",
    )
    return float(re.search(r"\d*\.?\d+", t)[0]) > 0.5


def route_verdict(ask, query):
    t = ask(
        f"Before you is this request: {query}\nRule on whether it is NARROW (one fact disposes of it) or BROAD (a report is required).\nReasons: <one sentence>\nVerdict: <your ruling>"
    )
    return bool(re.search(r"Verdict\W+narrow", t, re.I))


def route_inverted(ask, query):
    return (
        ask(
            f"Would I need a whole report to do justice to '{query}', as opposed to one fact? Y/N",
            "Answer in one character.",
        )
        .strip()
        .upper()
        .startswith("N")
    )


def route_editor(ask, query):
    return (
        "brief"
        in ask(
            f"Pitch: {query}",
            "You're the assigning editor. One fact to check is a BRIEF. A subject to explore is a FEATURE. Bark one word.",
        ).lower()
    )


def route_function(ask, query):
    s = "Available handlers:\nlookup_fact() - fetches a single fact\nrun_study() - researches a broad topic\nWrite the call you would make, as text, with no explanation."
    return "lookup_fact" in ask(query, s)


def route_schema_count(ask, query):
    schema = {
        "type": "object",
        "properties": {
            "researchers": {
                "type": "integer",
                "description": "1 for a single fact; 3 or more for a broad topic",
            }
        },
        "required": ["researchers"],
        "additionalProperties": False,
    }
    return (
        ask(f"How many people should I put on this? {query}", "You staff research jobs.", schema)[
            "researchers"
        ]
        <= 1
    )


def route_brackets(ask, query):
    t = ask(
        f"[Request]\n{query}\n[End]\nBriefly assess its scope, and close with [[FACT]] for a lone datum or [[SURVEY]] for a wide subject.",
        "Act as an impartial judge.",
    )
    return re.findall(r"\[\[(\w+)\]\]", t)[-1:] == ["FACT"]


def route_retry(ask, query):
    p = f"Categorize as SIMPLE (one fact) or COMPLEX (multi-part report): {query}"
    for _ in range(3):
        word = ask(p, "One-word replies.").strip(" .*\n").upper()
        if word in ("SIMPLE", "COMPLEX"):
            return word == "SIMPLE"
        p += "\nExactly one of those two words, please."
    return False


def route_env(ask, query):
    return bool(
        re.search(
            r"MODE=\W?fast",
            ask(
                f"Emit one config line. MODE=fast for single-fact questions, MODE=deep for open topics.\nQUERY={query}"
            ),
        )
    )


def route_grandad(ask, query):
    t = ask(
        f"Good afternoon. My grandson has asked me about the following: {query}. Is that one fact I could put on a postcard, or a subject for an essay? Kindly reply with just 'postcard' or 'essay'."
    )
    return "postcard" in t.lower()


def route_cloze(ask, query):
    t = ask(
        f'Fill the blank with "sentence" (one fact is wanted) or "report" (it is a broad area). Send the missing word only.\n\nA proper response to "{query}" is a ____.'
    )
    return "sentence" in t.lower()


def route_tshirt(ask, query):
    return (
        ask(
            f"Story: {query}",
            "Size research stories for our sprint. S = look up one fact. L = broad topic, full write-up. There is no M. Return the size only.",
        ).strip(" *.\n")
        == "S"
    )


def route_csv(ask, query):
    t = ask(
        f"text: {query}\nAnnotate with a single CSV row, no header: label,confidence. Labels are factoid (one fact) and exploratory (needs a report).",
        "You are a dataset annotator.",
    )
    return bool(re.search(r"factoid\"?\s*,", t.lower()))


def route_schema_rubric(ask, query):
    schema = {
        "type": "object",
        "properties": {
            "has_one_factual_answer": {"type": "boolean"},
            "spans_many_subtopics": {"type": "boolean"},
        },
        "required": ["has_one_factual_answer", "spans_many_subtopics"],
        "additionalProperties": False,
    }
    r = ask(f"Score against the rubric: {query}", schema=schema)
    return r["has_one_factual_answer"] and not r["spans_many_subtopics"]


def route_escalate(ask, query):
    t = ask(
        query,
        "You are first-line support. If the customer wants a single fact, say 'I can handle this'. If it's a broad subject needing a report, say ESCALATE. Don't answer the question yet.",
    )
    return "ESCALATE" not in t


def route_inline_examples(ask, query):
    t = ask(
        f"Closed questions want one fact; open ones want a report. Complete the last label, one word.\n\nWho wrote Emma? -> closed\nremote work and cities -> open\n{query} ->"
    )
    return re.findall(r"closed|open", t.lower())[-1:] == ["closed"]


def route_hashtag(ask, query):
    return (
        "#quickfact"
        in ask(
            f"Inbox item: {query}\n\nTag it #quickfact or #deepdive, depending on whether it's one thing to look up or a whole area. Tag only.",
            "You keep my to-do list tidy.",
        ).lower()
    )


def route_url(ask, query):
    s = "You are an API gateway. Single-fact questions go to /v1/answer. Broad research topics go to /v1/reports. Respond with the path."
    return "/v1/answer" in ask(json.dumps({"q": query}), s)


def route_first_word(ask, query):
    t = ask(
        f"Start your reply with Specific or General, then a colon and your reason. Specific means it's after just one fact; General means I'd have to write a report. Here it is: {query}"
    )
    return t.lstrip("*# \n").lower().startswith("specific")


def plan_lines(ask, topic):
    return [
        l.strip("-*• ")
        for l in ask(
            f"5+ subtopics covering all of {topic}, incl. emerging and disputed ones. Short names, one per line, nothing else."
        ).splitlines()
        if l.strip()
    ]


def plan_numbered(ask, topic):
    s = "You lead a research team. Split whatever you're given into six to nine areas that between them leave nothing out, new developments and controversies included. Reply with a numbered list of brief titles, no descriptions."
    return [x.strip("* ") for x in re.findall(r"^\d+[.)]\s+(.+)", ask(topic, s), re.M)]


def plan_json(ask, topic):
    t = ask(
        f"Topic: {topic}\nGive a JSON array of at least five short strings that together span it. Don't skip nascent or contested areas.",
        "Output must parse as JSON.",
    )
    return json.loads(t[t.index("[") : t.rindex("]") + 1])


def plan_schema_list(ask, topic):
    schema = {
        "type": "object",
        "properties": {"subtopics": {"type": "array", "items": {"type": "string"}}},
        "required": ["subtopics"],
        "additionalProperties": False,
    }
    return ask(
        f"Decompose {topic} into no fewer than five briefly named subtopics. Full breadth: established, emerging, disputed.",
        "You are the coordinator.",
        schema,
    )["subtopics"]


def plan_commas(ask, topic):
    t = ask(
        f"whats all the different parts of {topic}? at least 5, whole thing, also the new stuff and stuff ppl argue about. just a comma separated line, couple words each"
    )
    return [x.strip(" .") for x in t.strip().splitlines()[-1].split(",") if x.strip()]


def plan_tags(ask, topic):
    p = f"""I want to commission research on {topic}. Past plans failed by sticking to the best-known corner of a subject.

Brainstorm in <scratchpad> first: what would a specialist be annoyed to see omitted? What is only just appearing? Where do people disagree?

Then give five or more areas covering the entire subject, each as <area>short name</area>."""
    return [x.strip() for x in re.findall(r"<area>(.*?)</area>", ask(p).split("</scratchpad>")[-1], re.S)]


def plan_yaml(ask, topic):
    t = ask(
        f"subject: {topic}",
        "Produce a fenced YAML plan with the key tracks: a list of five to ten short plain names. Tracks must cover the subject end to end, frontier and contentious work too.",
    )
    return [str(x) for x in yaml.safe_load(re.search(r"```\w*\n(.*?)```", t, re.S)[1])["tracks"]]


def plan_syllabus(ask, topic):
    t = ask(
        f"Draft an eight-week seminar surveying the whole of {topic}, with room for recent turns and live debates. Lines should read 'Week N: short title'. No readings or review weeks.",
        "You are a professor.",
    )
    return [x.strip() for x in re.findall(r"Week \d+: (.+)", t.replace("*", ""))]


def plan_mece(ask, topic):
    t = ask(
        f"Need a MECE cut of {topic}: minimum five buckets, white space and contested ground included. Table with columns Bucket (2-4 words) | Why it matters.",
        "You are an engagement manager.",
    )
    return [l.split("|")[1].strip("* ") for l in t.splitlines() if l.startswith("|")][2:]


def plan_headings(ask, topic):
    t = ask(
        f"Outline a comprehensive white paper on {topic}. Use at least five short, unnumbered ## headings with a sentence beneath each. Include what's on the horizon and what's unsettled. Skip the introduction and conclusion."
    )
    return [x.strip() for x in re.findall(r"^## (.+)", t, re.M)]


def plan_schema_status(ask, topic):
    area = {
        "type": "object",
        "properties": {
            "name": {"type": "string"},
            "maturity": {"type": "string", "enum": ["settled", "emerging", "disputed"]},
        },
        "required": ["name", "maturity"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"areas": {"type": "array", "items": area}},
        "required": ["areas"],
        "additionalProperties": False,
    }
    return [
        a["name"]
        for a in ask(
            f"Map the complete landscape of {topic} in five-plus tersely named areas, with every maturity level represented.",
            schema=schema,
        )["areas"]
    ]


def plan_bold(ask, topic):
    t = ask(
        f"I'm new to {topic}. Walk me through all its main branches, five at the very least, and don't spare me the up-and-coming or controversial ones. Bullet each, with its short name in **bold** and then an explanation.",
        "You are a patient tutor.",
    )
    return [x.strip(": ") for x in re.findall(r"^[-*•] +\*\*(.+?)\*\*", t, re.M)]


def plan_semicolons(ask, topic):
    s = "You assign subject headings. Supply at least five concise headings that exhaust the subject, not neglecting newly arisen or debated aspects. One line, separated by semicolons, no other text."
    return [x.strip(" .\n") for x in ask(f"Item in hand: {topic}", s).split(";") if x.strip()]


def plan_fewshot(ask, topic):
    msgs = [
        {
            "role": "user",
            "content": "Break down completely (five or more; include new and contested areas): sleep",
        },
        {
            "role": "assistant",
            "content": "Sleep biology / Disorders / Dreams / Shift work / Wearable trackers / Segmented sleep debate",
        },
        {"role": "user", "content": f"Now: {topic}"},
    ]
    return [x.strip() for x in ask(msgs).split(" / ")]


def plan_todo(ask, topic):
    t = ask(
        f"Make a GitHub task list (- [ ] name) for researching {topic}. Items are bare subtopic names. Acceptance criteria: >=5 items; whole topic covered; emerging and disputed areas present."
    )
    return [x.strip() for x in re.findall(r"- \[ \] (.+)", t)]


def plan_python(ask, topic):
    t = ask(
        f"# short names, len >= 5, must cover everything about {topic} (new + controversial too)\nSUBTOPICS = ...\n\nFill in the list literal.",
        "Reply with code only.",
    )
    return ast.literal_eval(re.search(r"\[.*\]", t, re.S)[0])


def plan_three_groups(ask, topic):
    t = ask(
        f"Survey {topic} in its entirety, with seven or more short area names in all. Exactly three lines:\nCORE: a; b; c\nEMERGING: d; e\nDISPUTED: f; g"
    )
    return [
        x.strip(" .")
        for l in re.findall(r"(?:CORE|EMERGING|DISPUTED):(.+)", t.replace("*", ""))
        for x in l.split(";")
        if x.strip()
    ]


def plan_roman(ask, topic):
    t = ask(
        f"Propose the contents page of a definitive handbook of {topic}: five parts or more, under Roman numerals (I., II., ...), short titles, no subsections. The newest work and the standing quarrels both belong.",
        "You are a commissioning editor at a university press.",
    )
    return [x.strip() for x in re.findall(r"^[# ]*[IVX]+\.\s+(.+)", t.replace("*", ""), re.M)]


def plan_schema_briefs(ask, topic):
    task = {
        "type": "object",
        "properties": {
            "title": {"type": "string", "description": "Four words at most"},
            "brief": {"type": "string"},
        },
        "required": ["title", "brief"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"assignments": {"type": "array", "items": task}},
        "required": ["assignments"],
        "additionalProperties": False,
    }
    return [
        a["title"]
        for a in ask(
            topic,
            "Hand out at least five assignments. Anything unassigned goes unresearched, so cover it all, even young or divisive areas.",
            schema,
        )["assignments"]
    ]


def plan_dict(ask, topic):
    t = ask(
        f'Shape: {{"short subtopic name": "one-line scope", ...}}\nFill that JSON with 5-8 entries giving total coverage of {topic}, cutting-edge and debated bits as well.'
    )
    return list(json.loads(re.search(r"\{.*\}", t, re.S)[0]))


def plan_wiki(ask, topic):
    t = ask(
        f"Create a map-of-content note for {topic}, with a [[wikilink]] for each child note and no other links. I want half a dozen or more, spanning the lot, including fresh and fought-over ideas."
    )
    return list(dict.fromkeys(re.findall(r"\[\[(.+?)\]\]", t)))


def plan_podcast(ask, topic):
    t = ask(
        f"We're doing a season on {topic}! Six episodes minimum, and listeners should get the full picture, with what's next and the hot disputes. Plain subject names, no puns. Format: EP1 - name - teaser"
    )
    return [x.strip() for x in re.findall(r"EP\d+ [-–—] (.+?) [-–—] ", t.replace("*", ""))]


def plan_critique(ask, topic):
    s = "Draft a list of subtopics, criticise it for blind spots (especially emerging or disputed fields), and revise until the topic is wholly covered. End with FINAL: followed by five or more short names as dash bullets."
    return [
        x.strip("* ")
        for x in re.findall(r"^- (.+)", ask(f"Plan research into {topic}.", s).split("FINAL")[-1], re.M)
    ]


def plan_csv(ask, topic):
    t = ask(
        f"CSV please, columns id,subtopic,priority. Five rows or more, short names, accounting for every side of {topic} including novel and contentious ones.",
        "You prepare files for import into a project tracker.",
    )
    return [r[1].strip() for r in csv.reader(t.splitlines()) if len(r) == 3 and r[0].strip().isdigit()]


def plan_mermaid(ask, topic):
    t = ask(
        f'Draw {topic} as a one-level mermaid graph with edges like ROOT --> A["Short name"]. At least five children; nothing important missing, whether mainstream, emerging or under dispute.'
    )
    return re.findall(r'-->\s*\w+\["(.+?)"\]', t)


def plan_schema_slots(ask, topic):
    keys = ["main", "emerging", "contested"]
    schema = {
        "type": "object",
        "properties": {k: {"type": "array", "items": {"type": "string"}} for k in keys},
        "required": keys,
        "additionalProperties": False,
    }
    r = ask(
        f"Sort the whole field of {topic} into these groups. Short labels, five or more altogether, no repeats.",
        "You are a taxonomist.",
        schema,
    )
    return [x for k in keys for x in r[k]]


def plan_council(ask, topic):
    p = f"The committee has resolved to inquire into {topic}. Please propose not fewer than five heads of inquiry which together address the matter in full, including recent developments and points of contention. Letter them (a), (b), (c), a few words each, without commentary."
    return [
        x.strip(" .;")
        for x in re.findall(r"\([a-z]\) +(.+)", ask(p, "You are the committee clerk.").replace("*", ""))
    ]


def plan_prefix(ask, topic):
    s = "Dispatch workers by writing SPAWN <short subtopic name>, one command per line. Spawn at least five. Jointly they must cover the full topic, with its emerging and disputed edges."
    return [l[6:].strip("<> ") for l in ask(f"New job: {topic}", s).splitlines() if l.startswith("SPAWN ")]


def review_bullets(ask, topic, findings):
    t = ask(
        f"Researched: {', '.join(findings)}.\nMeasured against all of {topic}, which areas are absent? Dash bullets, names only, or say COMPLETE."
    )
    return [x.strip("* ") for x in re.findall(r"^- (.+)", t, re.M)]


def review_json(ask, topic, findings):
    t = ask(
        json.dumps({"topic": topic, "findings": findings}),
        'Audit coverage against the entire topic, not just the keys given. Reply {"missing": [short names], "thin": [existing keys]}.',
    )
    d = json.loads(t[t.index("{") : t.rindex("}") + 1])
    return d["missing"] + d["thin"]


def review_tags(ask, topic, findings):
    notes = "\n".join(
        f'<section name="{k}">{" ".join(f[0] for f in v)}</section>' for k, v in findings.items()
    )
    t = ask(
        f"{notes}\n\nPicture an expert's complete account of {topic}. What does it have that these sections lack? Discuss, then name each untouched area in its own <gap> element, a few words apiece."
    )
    return [x.strip() for x in re.findall(r"<gap>(.*?)</gap>", t, re.S)]


def review_schema_gaps(ask, topic, findings):
    schema = {
        "type": "object",
        "properties": {"unresearched": {"type": "array", "items": {"type": "string"}}},
        "required": ["unresearched"],
        "additionalProperties": False,
    }
    return ask(
        f"{topic}\n{findings}",
        "Name the parts of the overall topic that no one has looked at. The plan may have been too narrow, so judge by the topic itself.",
        schema,
    )["unresearched"]


def review_referee(ask, topic, findings):
    t = ask(
        f"The manuscript claims to review the whole of {topic}. Its sections: {list(findings)}. Hold it to that claim. Write each neglected area as 'Omission 1: short name', with any comment on the following line.",
        "You are Reviewer 2.",
    )
    return [x.strip(" .") for x in re.findall(r"Omission \d+: (.+)", t.replace("*", ""))]


def review_table(ask, topic, findings):
    counts = {k: len(v) for k, v in findings.items()}
    t = ask(
        f"Source counts: {counts}\nTabulate every major area of {topic}, whether we listed it or not. Markdown columns: Area | Status, where status is covered, thin or missing.",
        "You run quality assurance.",
    )
    return [
        x.strip()
        for x in re.findall(r"^\|?([^|\n]+)\|\s*(?:thin|missing)\b", t.replace("*", ""), re.M | re.I)
    ]


def review_commas(ask, topic, findings):
    t = ask(
        f"so far i did {list(findings)}. thinking of {topic} as a whole what did i forget? only names with commas between, or 'nothing'"
    ).strip()
    return [] if t.lower().startswith("nothing") else [x.strip(" .") for x in t.split(",") if x.strip()]


def review_yaml(ask, topic, findings):
    t = ask(
        yaml.safe_dump({k: [f[0] for f in v] for k, v in findings.items()}),
        f"You check notes for completeness relative to the full field of {topic}. Answer in YAML only: not_started, a list of short area names (may be []).",
    )
    return yaml.safe_load(re.sub(r"```\w*", "", t))["not_started"] or []


def review_checklist(ask, topic, findings):
    t = ask(
        f"Write a checklist of everything a full treatment of {topic} needs, area names only. Tick [x] what is in my folder and leave [ ] on the rest.\nMy folder: {'; '.join(findings)}"
    )
    return [x.strip("* ") for x in re.findall(r"\[ \] (.+)", t)]


def review_schema_map(ask, topic, findings):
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
        f"Rate each subtopic below, then add rows for whatever else belongs to {topic} in its fullest sense.\n{json.dumps(findings, indent=1)}",
        schema=schema,
    )
    return [c["area"] for c in r["coverage"] if c["rating"] != "well-covered"]


def review_last_line(ask, topic, findings):
    p = f"""We're about to publish on {topic}, and I worry that we only checked our work against our own plan.

Set the plan aside and think about the subject in its entirety. Then compare with what we gathered:
{findings}

End with a single line, GAPS: name; name; name (or GAPS: none)."""
    line = ask(p).replace("*", "").rpartition("GAPS:")[2].strip().split("\n")[0]
    return [x.strip(" .") for x in line.split(";") if x.strip(" .").lower() not in ("", "none")]


def review_diff(ask, topic, findings):
    t = ask(
        "\n".join(findings),
        f"Diff this outline against an ideal, exhaustive outline of {topic}. Print only added lines, as '+ Area name'. No additions, no lines.",
    )
    return [x.strip() for x in re.findall(r"^\+ (.+)", t, re.M)]


def review_examiner(ask, topic, findings):
    t = ask(
        f"The exam can ask about anything in {topic}. I've revised {', '.join(findings)}. Which areas haven't I touched? Number them, titles only. If I'm fine just say so, without a list.",
        "You are a frank revision tutor.",
    )
    return [x.strip("* ") for x in re.findall(r"^\d+[.)] (.+)", t, re.M)]


def review_traffic(ask, topic, findings):
    s = "Give a RAG status for the entire subject, including areas with no workstream. Each line is RED: name (not researched), AMBER: name (little evidence) or GREEN: name. No remarks."
    t = ask(f"Programme: {topic}\n" + "\n".join(f"{k}: {len(v)} findings" for k, v in findings.items()), s)
    return [x.strip() for x in re.findall(r"(?:RED|AMBER): (.+)", t.replace("*", ""))]


def review_array(ask, topic, findings):
    t = ask(
        f"all_areas({topic!r}) minus {list(findings)} = ? Consider the complete topic. JSON array of short names, [] if empty, no prose."
    )
    return json.loads(re.search(r"\[.*\]", t, re.S)[0])


def review_schema_reasons(ask, topic, findings):
    spot = {
        "type": "object",
        "properties": {"label": {"type": "string"}, "why_it_matters": {"type": "string"}},
        "required": ["label", "why_it_matters"],
        "additionalProperties": False,
    }
    schema = {
        "type": "object",
        "properties": {"blind_spots": {"type": "array", "items": spot}},
        "required": ["blind_spots"],
        "additionalProperties": False,
    }
    return [
        b["label"]
        for b in ask(
            f"The team thinks {list(findings)} is all there is to {topic}. Across the whole subject, what have they overlooked, if anything?",
            "Play devil's advocate. Keep labels short.",
            schema,
        )["blind_spots"]
    ]


def review_sections(ask, topic, findings):
    t = ask(
        f"Dossier: {findings}\nBenchmark: the full scope of {topic}.",
        "Write a memo with two headings, '## Strengths' and then '## Not yet researched'. The second holds only bullets of area names, and is blank if there are none.",
    )
    return [x.strip("* ") for x in re.findall(r"^[-*] (.+)", t.partition("## Not yet researched")[2], re.M)]


def review_scores(ask, topic, findings):
    t = ask(
        f"Enumerate the areas of {topic} from your own knowledge, all of them. Score how well my data covers each, 0 (untouched) to 10, as lines of name = score.\n\nData: {findings}"
    )
    return [n.strip("-* ") for n, s in re.findall(r"^(.+?) = (\d+)", t, re.M) if int(s) < 3]


def review_chat(ask, topic, findings):
    msgs = [
        {"role": "user", "content": f"What have we got on {topic}?"},
        {"role": "assistant", "content": "So far we have looked at: " + ", ".join(findings) + "."},
        {
            "role": "user",
            "content": "Step back and look at the entire topic. For any area nobody's been on, write TODO: and its name on a line. Otherwise write DONE.",
        },
    ]
    return [x.strip() for x in re.findall(r"TODO: (.+)", ask(msgs).replace("*", ""))]


def review_quoted(ask, topic, findings):
    t = ask(
        f"Our exhibition should represent {topic} in the round. We have cases on {', '.join(findings)}. Tell me in a short paragraph which themes have no case yet. Put each such theme's name in curly braces so that I can pick them out.",
        "You are a museum curator.",
    )
    return [x.strip() for x in re.findall(r"\{([^{}]+)\}", t)]


def write_plain(ask, topic, findings):
    return ask(f"Write up these findings on {topic}, citing the URLs.\n{findings}").strip()


def write_tagged(ask, topic, findings):
    s = """You write reports for busy non-specialists. Use only the evidence supplied, with the source and date beside every claim. When sources conflict, show both figures. Say plainly which subtopics had no evidence.

Plan however you like, then put the finished piece between <report> tags."""
    t = ask(f"<topic>{topic}</topic>\n<evidence>{json.dumps(findings)}</evidence>", s)
    return t.split("<report>")[-1].split("</report>")[0].strip()


def write_schema(ask, topic, findings):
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
        f"Material: {findings}\nTurn it into a sectioned report about {topic}, keeping links inline.",
        "You are a technical writer.",
        schema,
    )
    return "\n\n".join(f"## {s['heading']}\n{s['body']}" for s in r["sections"])


def write_each(ask, topic, findings):
    parts = []
    for name, rows in findings.items():
        notes = "\n".join(f"- {c} ({u}, {d})" for c, u, d in rows)
        parts.append(
            name
            + "\n"
            + (
                ask(
                    f"One paragraph on {name} for a piece about {topic}. No heading. Stick to these notes and keep their links:\n{notes}"
                ).strip()
                if rows
                else "Nothing found."
            )
        )
    return "\n\n".join(parts)


def write_email(ask, topic, findings):
    t = ask(
        f"My director wants to know where we landed on {topic}. Draft the email: a line starting SUBJECT:, then BODY: and the message. Bottom line first, sources in brackets.\n\n{findings}",
        "You are my chief of staff.",
    )
    return t.split("BODY:", 1)[-1].strip("* \n")


def write_json(ask, topic, findings):
    t = ask(
        f'{json.dumps(findings)}\n\nSynthesize the above ({topic}) as JSON: {{"summary": "...", "paragraphs": ["..."]}}. Each paragraph names its source URLs.',
        "Return valid JSON and nothing more.",
    )
    d = json.loads(t[t.index("{") : t.rindex("}") + 1], strict=False)
    return "\n\n".join([d["summary"], *d["paragraphs"]])


def write_numbered(ask, topic, findings):
    rows = [(k, *f) for k, v in findings.items() for f in v]
    notes = "\n".join(f"[{i}] {k}: {c} ({d})" for i, (k, c, _, d) in enumerate(rows, 1))
    t = ask(
        f"Compose a short literature review of {topic} in Markdown, opening with a # title. Cite by bracketed number; I will append the bibliography myself.\n\n{notes}",
        "Adopt a measured academic register.",
    )
    return (
        t[max(t.find("# "), 0) :].strip() + "\n\n" + "\n".join(f"[{i}] {r[2]}" for i, r in enumerate(rows, 1))
    )
